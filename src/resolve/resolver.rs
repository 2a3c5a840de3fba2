//! Resolves the nodes of one page in one language.

use std::cell::OnceCell;
use std::collections::HashMap;

use super::element::{Address, Element, Resolution, plain_text};
use super::{Attachment, Entry, Lookup};
use crate::base::diagnostic::{Code, Diagnostic, Report, Severity, suggest};
use crate::base::url;
use crate::document::formula::{Operand, misplaced_placeholder};
use crate::document::{Citation, Document, Kind, Node, Target, numbers};
use crate::facts::Fact;
use crate::locale::{Language, LanguageId, Placeholder};
use crate::module::{Module, Outcome};
use crate::site::Page;
use crate::translation::State;

pub(super) struct Resolver<'a> {
    pub lookup: &'a Lookup<'a>,
    pub entry: &'a Entry<'a>,
    pub module: Option<&'a Module>,
    pub document: &'a Document,
    /// The language of the page's address.
    pub language: LanguageId,
    /// The language that the document is in.
    pub written_in: LanguageId,
    pub is_stale: bool,
    /// The name of each number that the page prints, by its plain digits.
    printed: HashMap<String, &'a str>,
    pub attachments: Vec<Attachment>,
    pub report: Vec<Diagnostic>,
}

impl<'a> Resolver<'a> {
    pub(super) fn new(
        lookup: &'a Lookup<'a>,
        entry: &'a Entry<'a>,
        page: &'a Page,
        language: LanguageId,
        written_in: LanguageId,
    ) -> Self {
        Self {
            lookup,
            entry,
            module: lookup.module(&entry.name),
            document: page.document(written_in),
            language,
            written_in,
            is_stale: page.editions[written_in].state == State::Stale,
            printed: HashMap::new(),
            attachments: Vec::new(),
            report: Vec::new(),
        }
    }

    pub(super) fn text_language(&self) -> &'a Language {
        &self.lookup.scope.content.languages[self.written_in]
    }

    pub(super) fn resolve(&mut self, nodes: &'a [Node]) -> Vec<Element<'a>> {
        nodes.iter().map(|node| self.element(node)).collect()
    }

    /// Resolves inline nodes, and returns their words without markup.
    pub(super) fn plain_text(&mut self, nodes: &'a [Node]) -> String {
        plain_text(&self.resolve(nodes))
    }

    fn element(&mut self, node: &'a Node) -> Element<'a> {
        let children = self.resolve(&node.children);
        let resolution = self
            .resolution(node)
            .map_err(|error| node.location.mark(error));
        Element {
            node,
            resolution: self.report.keep(resolution).unwrap_or(Resolution::None),
            children,
        }
    }

    fn resolution(&mut self, node: &'a Node) -> Result<Resolution<'a>, Diagnostic> {
        Ok(match &node.kind {
            Kind::Value(placeholder) => Resolution::Value(self.value(placeholder)?),
            Kind::Operand(operand) => Resolution::Value(self.operand(operand)?),
            Kind::BracedName(name) if self.fact(name).is_some() => {
                return Err(misplaced_placeholder(name));
            }
            Kind::Formula(_) => Resolution::Formula(OnceCell::new()),
            Kind::Exhibit(exhibit) => self.exhibit(node, exhibit)?.unwrap_or(Resolution::None),
            Kind::Link(target) | Kind::Image(target) | Kind::Address(target) => {
                Resolution::Address(self.address(node, target))
            }
            _ => Resolution::None,
        })
    }

    /// An address that leads nowhere is reported, and stays as it is written.
    fn address(&mut self, node: &Node, target: &'a Target) -> Address<'a> {
        let (written, resolved) = match target {
            Target::External(url) => return Address::External(url),
            Target::Claim(name) => (name, self.claim(name)),
            Target::Local(url) => (url, self.link(url)),
            Target::Raw(url) => (
                url,
                self.link(url)
                    .map_err(|error| error.with_severity(Severity::Warning)),
            ),
        };
        let resolved = self
            .report
            .keep(resolved.map_err(|error| node.location.mark(error)));
        Address::Local(resolved.unwrap_or_else(|| written.clone()))
    }

    fn claim(&self, name: &str) -> Result<String, Diagnostic> {
        match self.outcome(Citation::Claim, name)? {
            Some(outcome) if !outcome.claims.contains_key(name) => {
                Err(unknown_claim(name, outcome))
            }
            _ => Ok(format!("#claim-{}", url::encode(name))),
        }
    }

    /// Returns the solved module that a citation needs, or `None` if its failure is reported already.
    pub(super) fn outcome(
        &self,
        kind: Citation,
        name: &str,
    ) -> Result<Option<&'a Outcome>, Diagnostic> {
        let Some(module) = self.module else {
            let message = format!(
                "`{}` needs a module, and this page has none",
                kind.spell(name)
            );
            let hint = format!(
                "add content/modules/{}.toml; to show braces as text, write `\\{{{{`",
                self.entry.name
            );
            return Err(Diagnostic::error(Code::UnknownName, message).hint(hint));
        };
        Ok(module.outcome.as_ref())
    }

    fn fact(&self, name: &str) -> Option<&'a Fact> {
        self.module?.facts()?.look_up(name).ok()
    }

    fn value(&mut self, placeholder: &'a Placeholder) -> Result<String, Diagnostic> {
        let (name, language) = (&placeholder.name, self.text_language());
        language.check_forms(placeholder)?;
        let outcome = self.outcome(Citation::Value, name)?;
        let Some(outcome) = outcome.filter(|outcome| !outcome.facts.has_failed(name)) else {
            return Ok(String::new());
        };
        let fact = outcome.facts.look_up(name)?;
        if !self.document.typed_numbers.is_empty() {
            self.note_printed(name, fact);
        }
        language.expand(placeholder, fact)
    }

    fn operand(&mut self, operand: &'a Operand) -> Result<String, Diagnostic> {
        let printed = self.value(&operand.placeholder)?;
        let is_number = self
            .fact(&operand.placeholder.name)
            .and_then(Fact::as_f64)
            .is_some();
        if !is_number || !printed.contains(['-', '−']) {
            return Ok(printed);
        }
        let negative = printed.replace('-', "−");
        Ok(if operand.needs_brackets {
            format!("({negative})")
        } else {
            negative
        })
    }

    fn note_printed(&mut self, name: &'a str, fact: &Fact) {
        if let Fact::Tuple(items) = fact {
            let spelled: Vec<String> = items.iter().map(Fact::to_string).collect();
            self.printed.entry(spelled.join("-")).or_insert(name);
        }
        let items = fact.as_list().unwrap_or(std::slice::from_ref(fact));
        for number in items.iter().filter_map(Fact::as_decimal) {
            self.printed
                .entry(number.absolute.to_string())
                .or_insert(name);
        }
    }

    /// Resolves the texts of the front matter, so that those which are never shown are checked too.
    pub(super) fn check_phrases(&mut self) {
        for phrase in self.document.phrases.iter() {
            self.resolve(phrase);
        }
    }

    /// Warns of each typed number that a placeholder resolved so far has printed too.
    pub(super) fn check_typed_numbers(&mut self) {
        for typed in &self.document.typed_numbers {
            let readings = numbers::readings(&typed.text);
            let Some(name) = readings
                .iter()
                .find_map(|reading| self.printed.get(reading))
            else {
                continue;
            };
            let message = format!(
                "{} is typed here, and is also the value of `{name}`",
                typed.text
            );
            let hint = format!(
                "write `{{{{ {name} }}}}`, which cannot go out of date; if you mean another number, spell it out"
            );
            self.report.push(
                typed
                    .location
                    .mark(Diagnostic::warning(Code::TypedNumber, message).hint(hint)),
            );
        }
    }

    /// Tells whether a fact, claim, exhibit or linked file that the text needs no longer exists.
    pub(super) fn cites_what_is_gone(mut self) -> bool {
        self.check_phrases();
        self.resolve(&self.document.body);
        self.resolve(&self.document.footnotes);
        // A wrong count of plural forms is the translator's fault, and must stay an error.
        let is_gone = |found: &Diagnostic| found.is_error() && found.0.code != Code::PluralForms;
        self.report.iter().any(is_gone)
            || self.document.nodes().any(|node| self.no_longer_fits(node))
    }

    /// Tells whether a value has changed its kind, or come to need a plural form that is not given.
    fn no_longer_fits(&self, node: &Node) -> bool {
        let Kind::Value(placeholder) = &node.kind else {
            return false;
        };
        let Some(fact) = self.fact(&placeholder.name) else {
            return false;
        };
        let language = self.text_language();
        language.check_forms(placeholder).is_ok() && language.expand(placeholder, fact).is_err()
    }
}

pub(super) fn unknown_claim(name: &str, outcome: &Outcome) -> Diagnostic {
    Diagnostic::error(
        Code::UnknownName,
        format!("the module has no claim `{name}`"),
    )
    .hint(suggest(name, outcome.claims.keys().map(String::as_str)))
}
