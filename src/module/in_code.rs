//! Fills facts into code and addresses, letter for letter and in no locale.
//!
//! `pip install tool=={{ @tool.version }}` gives `pip install tool==1.4.0`. Pages and the blocks that
//! run both take their text from here, so what runs is what the reader sees.

use super::{Module, Modules};
use crate::base::diagnostic::{Code, Diagnostic, Report, nearest};
use crate::document::{Braces, Location};
use crate::facts::{Fact, Style};

/// The modules that the code of one page can name.
#[derive(Clone, Copy)]
pub(crate) struct CodeFacts<'a> {
    pub modules: &'a Modules,
    /// The name of the page, and so of its own module.
    pub page: &'a str,
}

impl CodeFacts<'_> {
    /// Returns `None` if a fact cannot be had. `text` was written somewhere within `location`.
    pub(crate) fn fill(
        self,
        text: &str,
        location: &Location,
        report: &mut Vec<Diagnostic>,
    ) -> Option<String> {
        self.fill_with(text, location, report, |_, value| value)
    }

    /// Like `fill`. `in_place` takes a placeholder as it is written and its value, and returns what stands for it.
    pub(crate) fn fill_with(
        self,
        text: &str,
        location: &Location,
        report: &mut Vec<Diagnostic>,
        in_place: impl Fn(&str, String) -> String,
    ) -> Option<String> {
        let (mut filled, mut copied, mut is_whole) = (String::new(), 0, true);
        for Braces {
            span,
            name,
            is_escaped,
        } in Braces::all_in(text)
        {
            let mark = |found: Diagnostic| {
                let exact = location.source.find(&text[span.clone()], location.span());
                found.or_at(&location.source, exact.unwrap_or(location.span()))
            };
            if is_escaped {
                if name.starts_with('@') || self.is_own(&name) {
                    filled += &text[copied..span.start - 1];
                    copied = span.start;
                }
            } else if let Some((module, name)) = self.module_of(&name) {
                let value = literal(module, name).and_then(|it| report.keep(it.map_err(mark)));
                is_whole &= value.is_some();
                filled += &text[copied..span.start];
                filled += &in_place(&text[span.clone()], value.unwrap_or_default());
                copied = span.end;
            } else {
                report.extend(self.doubt(&name).map(mark));
            }
        }
        is_whole.then(|| filled + &text[copied..])
    }

    /// Returns the fact `@MODULE.name` as text. Where there is none, the page's own citation of it says why.
    pub(crate) fn text(self, written: &str) -> Option<String> {
        let (module, name) = self.module_of(written)?;
        literal(module, name)?.ok()
    }

    pub(crate) fn names_a_module(self, written: &str) -> bool {
        self.module_of(written).is_some()
    }

    fn module_of<'w>(&self, written: &'w str) -> Option<(&Module, &'w str)> {
        readings(written).find_map(|(module, name)| Some((self.modules.get(module)?, name)))
    }

    fn is_own(self, name: &str) -> bool {
        let facts = self.modules.get(self.page).and_then(Module::facts);
        facts.is_some_and(|facts| facts.look_up(name).is_ok())
    }

    /// Warns of braces that stay, although they look as if they were meant to be filled.
    fn doubt(self, name: &str) -> Option<Diagnostic> {
        let meant = if self.is_own(name) {
            format!("@{}.{name}", self.page)
        } else {
            let (module, rest) = readings(name).last()?;
            let module = nearest(module, self.modules.keys().map(String::as_str))?;
            format!("@{module}.{rest}")
        };
        let message = format!("`{{{{ {name} }}}}` is not filled in here, and shows as braces");
        let hint =
            format!("write `{{{{ {meant} }}}}` for the value, or `\\{{{{` to keep the braces");
        Some(Diagnostic::warning(Code::Placeholder, message).hint(hint))
    }
}

/// Returns each way to read `@module.name`, the longest module first, since a module's name may have dots.
pub(crate) fn readings(written: &str) -> impl Iterator<Item = (&str, &str)> {
    let path = written.strip_prefix('@').unwrap_or_default();
    path.rmatch_indices('.')
        .map(|(dot, _)| (&path[..dot], &path[dot + 1..]))
}

/// Returns `None` if the module or the value failed, which is reported already.
fn literal(module: &Module, name: &str) -> Option<Result<String, Diagnostic>> {
    let facts = module.facts().filter(|facts| !facts.has_failed(name))?;
    Some(
        facts
            .look_up(name)
            .and_then(|fact| match (fact.plain(), fact.as_decimal()) {
                (_, Some(number)) if fact.format().style == Style::Percent => {
                    Ok(format!("{number}%"))
                }
                (_, Some(number)) => Ok(number.to_string()),
                (Fact::Text(text), _) => Ok(text.to_string()),
                (Fact::Bool(value), _) => Ok(value.to_string()),
                _ => {
                    let message =
                        format!("`{name}` is {}, which cannot stand in code", fact.kind());
                    Err(Diagnostic::error(Code::Unprintable, message)
                        .hint("name a text or a number"))
                }
            }),
    )
}
