//! The site's templates over the default ones, and Tera's errors as diagnostics.

use std::collections::BTreeMap;

use tera::{Context, ErrorKind, Tera, Value};

use crate::base::diagnostic::{Code, Diagnostic, Report, lookalike, suggest};
use crate::base::source::Source;
use crate::files::{Files, decode, defaults};

const FOLDER: &str = "templates/";
/// Under this prefix a site's template reaches the default one that it replaces.
const DEFAULT: &str = "default/";
const BUILT_IN: &str = " (built in)";
/// Tera recurses once for each `elif`.
const MAX_ELIFS: usize = 1000;
const HINT: &str = "docs/templates.md lists the templates, their blocks and their variables";

pub(crate) struct Templates {
    tera: Tera,
    /// The text of each template, by Tera's name for it.
    sources: BTreeMap<String, Source>,
}

impl Templates {
    /// If the site's own templates are broken, the defaults serve, so that the pages are still checked.
    pub(super) fn load(files: &Files, report: &mut Vec<Diagnostic>) -> Option<Self> {
        let folder = files.in_theme(FOLDER);
        let mut own = BTreeMap::new();
        for path in files.under(&folder) {
            if let Some(source) = report.keep(files.text(path)) {
                own.insert(path[folder.len()..].to_owned(), source);
            }
        }
        report
            .keep(Self::compile(own))
            .or_else(|| report.keep(Self::compile(BTreeMap::new())))
    }

    /// Compiles the default templates alone.
    #[cfg(test)]
    pub(super) fn defaults() -> Self {
        Self::compile(BTreeMap::new()).unwrap()
    }

    fn compile(mut sources: BTreeMap<String, Source>) -> Result<Self, Diagnostic> {
        for (path, bytes) in defaults::all() {
            let Some(name) = path.strip_prefix(FOLDER) else {
                continue;
            };
            let default = format!("{DEFAULT}{name}");
            let is_extended = sources.values().any(|it| it.text().contains(&default));
            let source = || decode(&format!("{path}{BUILT_IN}"), bytes.to_vec());
            // A default that is replaced outright is left out, since it might not fit the site's other templates.
            if is_extended {
                sources.insert(default, source()?);
            } else if !sources.contains_key(name) {
                sources.insert(name.to_owned(), source()?);
            }
        }
        if let Some((source, at)) = sources.values().find_map(|source| {
            Some((
                source,
                source.text().match_indices("elif").nth(MAX_ELIFS)?.0,
            ))
        }) {
            let error = Diagnostic::error(
                Code::Limit,
                format!("this template has more than the limit of {MAX_ELIFS} `elif`"),
            );
            return Err(error
                .at(source, at..at + 4)
                .hint("look the value up in a table"));
        }
        let mut tera = Tera::new();
        tera.autoescape_on([""]);
        let texts = sources.iter().map(|(name, source)| (name, source.text()));
        let compiled = tera
            .set_fallback_prefixes([DEFAULT])
            .and_then(|()| tera.add_raw_templates(texts));
        let templates = Self { tera, sources };
        compiled.map_err(|error| templates.explain(&error))?;
        Ok(templates)
    }

    pub(super) fn render(&self, name: &str, context: &Context) -> Result<String, Diagnostic> {
        self.tera
            .render(name, context)
            .map_err(|error| self.explain(&error))
    }

    pub(super) fn are_all_default(&self) -> bool {
        self.own().next().is_none()
    }

    /// Tells whether one of the site's own templates has this word, and so may need a variable that is costly to make.
    pub(crate) fn mention(&self, word: &str) -> bool {
        self.own().any(|source| source.text().contains(word))
    }

    /// Tells whether a page other than the home page may show the catalogue.
    pub(crate) fn read_catalogue(&self) -> bool {
        self.mention("catalogue") || self.mention("home.html")
    }

    /// Points `diagnostic` at the first of the site's own templates that has `text`.
    pub(crate) fn locate(&self, diagnostic: Diagnostic, text: &str) -> Diagnostic {
        match self
            .own()
            .find_map(|source| Some((source, source.find(text, 0..source.text().len())?)))
        {
            Some((source, span)) => diagnostic.at(source, span),
            None => diagnostic.in_file(FOLDER),
        }
    }

    fn own(&self) -> impl Iterator<Item = &Source> {
        let sources = self.sources.values();
        sources.filter(|source| !source.path().ends_with(BUILT_IN))
    }

    fn explain(&self, error: &tera::Error) -> Diagnostic {
        let failure = |message: &str| Diagnostic::error(Code::Template, message).hint(HINT);
        let at = |diagnostic: Diagnostic, name: &str, text: &str| match self.sources.get(name) {
            Some(source) => diagnostic.at(
                source,
                source.find(text, 0..source.text().len()).unwrap_or(0..0),
            ),
            None => self.locate(diagnostic, text),
        };
        match error.kind() {
            ErrorKind::SyntaxError(fault) | ErrorKind::RenderingError(fault) => {
                match self.sources.get(fault.filename()) {
                    Some(source) => {
                        let span = fault.span().range.clone();
                        let is_syntax = matches!(error.kind(), ErrorKind::SyntaxError(_));
                        let hint =
                            lookalike(&source.place(span.clone()).excerpt).filter(|_| is_syntax);
                        failure(fault.message())
                            .hint(hint.unwrap_or(HINT))
                            .at(source, span)
                    }
                    None => failure(fault.message()).in_file(FOLDER),
                }
            }
            ErrorKind::MissingParent { current, parent } => {
                let hint = suggest(parent, self.sources.keys().map(String::as_str));
                at(
                    failure(&format!("there is no template `{parent}` to extend")).hint(hint),
                    current,
                    parent,
                )
            }
            ErrorKind::CircularExtend { tpl, .. } => {
                let hint = format!(
                    "to build on the default template, extend \"{DEFAULT}{}\"",
                    tpl.trim_start_matches(DEFAULT)
                );
                at(
                    failure("this template extends itself").hint(hint),
                    tpl,
                    "extends",
                )
            }
            ErrorKind::CircularInclude { tpl, .. } => {
                at(failure("this template includes itself"), tpl, "include")
            }
            _ => self.explain_text(&error.to_string()),
        }
    }

    /// Tera gives some errors only as text, with ` --> name:line:column` or the faulty name in it.
    fn explain_text(&self, text: &str) -> Diagnostic {
        let message = text
            .lines()
            .next()
            .unwrap_or_default()
            .trim_start_matches("error: ");
        let diagnostic = Diagnostic::error(Code::Template, message).hint(HINT);
        let arrow = text.lines().find_map(|line| {
            let mut parts = line.trim().strip_prefix("--> ")?.rsplitn(3, ':').skip(1);
            let (line, source) = (
                parts.next()?.parse::<usize>().ok()?,
                self.sources.get(parts.next()?)?,
            );
            Some((
                source,
                source
                    .text()
                    .split_inclusive('\n')
                    .take(line.saturating_sub(1))
                    .map(str::len)
                    .sum::<usize>(),
            ))
        });
        match arrow {
            Some((source, _))
                if message.starts_with("Block") && source.path().ends_with(BUILT_IN) =>
            {
                let hint = format!(
                    "{} fills that block: keep it in the template that you replaced, or replace that one too",
                    source.path()
                );
                self.locate(diagnostic.hint(hint), "")
            }
            Some((source, start)) => diagnostic.at(source, start..source.text().len()),
            None => self.locate(
                diagnostic,
                message.split(['`', '\'']).nth(1).unwrap_or_default(),
            ),
        }
    }
}

/// Makes a table for Tera, whose values are shared and not copied.
pub(super) fn table<const N: usize>(entries: [(&'static str, Value); N]) -> Value {
    table_of(&mut entries.into_iter())
}

/// Tera copies any map into one of its own. A hash map would have its keys hashed twice, so this is a sorted one.
fn table_of(entries: &mut dyn Iterator<Item = (&'static str, Value)>) -> Value {
    let mut table = BTreeMap::new();
    for (place, (name, value)) in entries.enumerate() {
        table.insert(InOrder(place, name), value);
    }
    table.into()
}

/// A key that sorts by its place in the table.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct InOrder(usize, &'static str);

impl From<InOrder> for tera::value::Key<'static> {
    fn from(key: InOrder) -> Self {
        key.1.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_keeps_its_keys_in_the_order_given() {
        let table = table([("title", 1.into()), ("dir", 2.into()), ("path", 3.into())]);
        let json = serde_json::to_string(&table).unwrap();
        assert_eq!(json, r#"{"title":1,"dir":2,"path":3}"#);
    }
}
