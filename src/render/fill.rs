//! Fills the holes of one page in one language.

use std::collections::HashMap;

use super::index::Entry;
use super::prose_links::{Target, Targets};
use super::templates::Templates;
use crate::base::diagnostic::{Code, Diagnostic, Report, Severity, suggest};
use crate::base::text::escape;
use crate::base::url;
use crate::facts::Fact;
use crate::locale::Language;
use crate::locale::Placeholder;
use crate::module::Outcome;
use crate::prose::{Document, Fragment, Hole, Kind, misplaced_placeholder, numbers};
use crate::site::{Page, State};

pub(super) struct Filler<'a> {
    pub(super) targets: Targets<'a>,
    pub(super) entry: &'a Entry<'a>,
    pub(super) document: &'a Document,
    /// The language of the page's address, and the one that its text is in.
    language: usize,
    written_in: usize,
    is_stale: bool,
    /// Cards need them; titles and summaries have none.
    pub(super) templates: Option<&'a Templates>,
    filled: Vec<Option<String>>,
    /// The name of each number printed, by its plain digits.
    printed: HashMap<String, &'a str>,
    pub(super) cards: Vec<&'static str>,
    /// The files that it links to: their paths in the output and in the site.
    pub(super) attachments: Vec<(String, String)>,
    pub(super) report: Vec<Diagnostic>,
}

impl<'a> Filler<'a> {
    pub(super) fn new(
        targets: Targets<'a>,
        page: &'a Page,
        entry: &'a Entry<'a>,
        language: usize,
    ) -> Self {
        let edition = &page.editions[language];
        Self {
            targets,
            entry,
            document: &edition.document,
            language,
            written_in: edition.written_in,
            is_stale: edition.state == State::Stale && edition.written_in == language,
            templates: None,
            filled: vec![None; edition.document.holes.len()],
            printed: HashMap::new(),
            cards: Vec::new(),
            attachments: Vec::new(),
            report: Vec::new(),
        }
    }

    /// The language that numbers, labels and cards are in.
    pub(super) fn voice(&self) -> &'a Language {
        &self.targets.content.languages[self.written_in]
    }

    pub(super) fn fill(&mut self, fragment: &Fragment) -> String {
        fragment.fill(|number, html| *html += self.hole(number))
    }

    /// Fills what no fragment has asked for yet, so that every hole is checked, and looks for typed numbers.
    pub(super) fn finish(&mut self) {
        self.fill_every_hole();
        self.check_labels();
        for (typed, span) in &self.document.typed {
            let Some(name) = numbers::readings(typed)
                .iter()
                .find_map(|reading| self.printed.get(reading))
            else {
                continue;
            };
            let warning = Diagnostic::warning(
                Code::TypedNumber,
                format!("{typed} is typed here, and is also the value of `{name}`"),
            );
            let hint = format!(
                "write `{{{{ {name} }}}}`, which cannot go out of date; if you mean another number, spell it out"
            );
            self.report
                .push(warning.at(&self.document.source, span.clone()).hint(hint));
        }
    }

    /// Whether a fact, claim, figure or linked file that the text needs no longer exists.
    pub(super) fn cites_what_is_gone(mut self) -> bool {
        self.fill_every_hole();
        // A value that has changed its kind or its plural form is the source's doing too; a wrong count of forms is not.
        self.report.iter().any(|found| found.is_error() && found.0.code != Code::PluralForms)
            || self
                .document
                .holes
                .iter()
                .any(|(hole, _)| matches!(hole, Hole::Value(placeholder) if self.has_outgrown(placeholder)))
    }

    fn fill_every_hole(&mut self) {
        for number in 0..self.filled.len() {
            self.hole(number);
        }
    }

    fn fact(&self, name: &str) -> Option<&'a Fact> {
        self.entry.module?.facts()?.look_up(name).ok()
    }

    fn has_outgrown(&self, placeholder: &Placeholder) -> bool {
        let fact = self.fact(&placeholder.name);
        self.voice().check_forms(placeholder).is_ok()
            && fact.is_some_and(|fact| self.voice().expand(placeholder, fact).is_err())
    }

    fn hole(&mut self, number: usize) -> &str {
        if self.filled[number].is_none() {
            let (hole, span) = &self.document.holes[number];
            let html = self
                .resolve(hole, number)
                .map_err(|error| error.or_at(&self.document.source, span.clone()));
            let unchanged = || {
                if let Hole::Link { url, .. } = hole {
                    escape(url).into_owned()
                } else {
                    String::new()
                }
            };
            self.filled[number] = Some(self.report.keep(html).unwrap_or_else(unchanged));
        }
        self.filled[number].as_deref().unwrap_or_default()
    }

    fn resolve(&mut self, hole: &'a Hole, number: usize) -> Result<String, Diagnostic> {
        match hole {
            Hole::Word(key) => Ok(escape(&self.voice().word(key)).into_owned()),
            Hole::Value(placeholder) => self.value(placeholder),
            Hole::Operand {
                placeholder,
                is_bound,
            } => {
                let printed = self.value(placeholder)?;
                let is_negative = self
                    .fact(&placeholder.name)
                    .and_then(Fact::as_f64)
                    .is_some()
                    && printed.contains(['-', '−']);
                let printed = if is_negative {
                    printed.replace('-', "−")
                } else {
                    printed
                };
                Ok(if is_negative && *is_bound {
                    format!("({printed})")
                } else {
                    printed
                })
            }
            Hole::Lookalike(name) if self.fact(name).is_some() => Err(misplaced_placeholder(name)),
            Hole::Lookalike(_) | Hole::Unused => Ok(String::new()),
            Hole::Claim(name) => {
                let claims = self
                    .outcome(Kind::Claim, name)?
                    .map(|outcome| &outcome.claims);
                match claims.filter(|claims| !claims.contains_key(name)) {
                    Some(claims) => Err(unknown_claim(name, claims.keys())),
                    None => Ok(format!("#claim-{}", url::encode(name))),
                }
            }
            Hole::Exhibit {
                kind,
                name,
                caption,
            } => self.exhibit(*kind, name, caption, number),
            Hole::Link { url, raw: false } => self.link(url),
            Hole::Link { url, raw: true } => self
                .link(url)
                .map_err(|error| error.with_severity(Severity::Warning)),
        }
    }

    /// `None` if the module failed, which is reported already.
    pub(super) fn outcome(
        &self,
        kind: Kind,
        name: &str,
    ) -> Result<Option<&'a Outcome>, Diagnostic> {
        self.entry
            .module
            .map(|module| module.outcome.as_ref())
            .ok_or_else(|| {
                Diagnostic::error(
                    Code::UnknownName,
                    format!(
                        "`{}` needs a module, and this page has none",
                        kind.spell(name)
                    ),
                )
                .hint(format!(
                    "add content/modules/{}.toml; to show braces as text, write `\\{{{{`",
                    self.entry.name
                ))
            })
    }

    fn value(&mut self, placeholder: &'a Placeholder) -> Result<String, Diagnostic> {
        self.voice().check_forms(placeholder)?;
        let facts = self
            .outcome(Kind::Value, &placeholder.name)?
            .map(|outcome| &outcome.facts);
        let Some(facts) = facts.filter(|facts| !facts.has_failed(&placeholder.name)) else {
            return Ok(String::new());
        };
        let fact = facts.look_up(&placeholder.name)?;
        if !self.document.typed.is_empty() {
            let numbers = fact
                .as_list()
                .unwrap_or(std::slice::from_ref(fact))
                .iter()
                .filter_map(Fact::as_decimal);
            if let Fact::Tuple(heaps) = fact {
                let spelled: Vec<String> = heaps.iter().map(Fact::to_string).collect();
                self.printed
                    .entry(spelled.join("-"))
                    .or_insert(&placeholder.name);
            }
            for number in numbers {
                self.printed
                    .entry(number.absolute.to_string())
                    .or_insert(&placeholder.name);
            }
        }
        Ok(escape(&self.voice().expand(placeholder, fact)?).into_owned())
    }

    fn link(&mut self, written: &str) -> Result<String, Diagnostic> {
        let (path, query, fragment) = url::split(written.trim());
        let target = self
            .targets
            .find(self.entry, self.language, &url::decode(path))?;
        let anchor = match &target {
            _ if fragment.is_empty() => None,
            Target::Page(page, language) => {
                let seen_in = if *language == self.language {
                    self.written_in
                } else {
                    *language
                };
                let anchor = self
                    .targets
                    .anchor(page, *language, &url::decode(fragment), seen_in);
                // An edit to the source never breaks a translation.
                let may_drift =
                    self.is_stale || page.heads.get(*language).is_some_and(|head| head.is_stale);
                anchor.or_else(|error| if may_drift { Ok(None) } else { Err(error) })?
            }
            Target::File(..) => Some(fragment.to_owned()),
        };
        if let Target::File(path, Some(file)) = &target {
            self.attachments.push((path.clone(), file.clone()));
        }
        let here = self.targets.folder_of(self.entry, self.language);
        let path = if path.is_empty() && anchor.is_some() {
            String::new()
        } else {
            self.targets.url(&here, &target)
        };
        Ok(escape(&format!(
            "{path}{query}{}",
            anchor.map(|id| format!("#{id}")).unwrap_or_default()
        ))
        .into_owned())
    }
}

pub(super) fn unknown_claim<'a>(name: &str, known: impl Iterator<Item = &'a String>) -> Diagnostic {
    Diagnostic::error(
        Code::UnknownName,
        format!("the module has no claim `{name}`"),
    )
    .hint(suggest(name, known.map(String::as_str)))
}
