//! Resolves the nodes of one page in one language.

use std::cell::OnceCell;
use std::collections::HashSet;

use fixed_decimal::Sign;

use super::element::{Address, Element, Resolution, plain_text};
use super::typed_numbers::NamesByValue;
use super::{Attachment, Entry, Lookup, Shown, Title};
use crate::base::diagnostic::{Code, Diagnostic, Report, Severity, suggest};
use crate::base::url;
use crate::document::{
    Citation, Document, Kind, Marking, Node, Operand, Target, misplaced_placeholder,
};
use crate::facts::Fact;
use crate::locale::placeholder::Constant;
use crate::locale::{Language, LanguageId, Placeholder};
use crate::module::{Module, Outcome};
use crate::project::Page;
use crate::translation::State;

pub(super) struct Resolver<'a> {
    pub lookup: &'a Lookup<'a>,
    pub entry: &'a Entry<'a>,
    pub module: Option<&'a Module>,
    pub document: &'a Document,
    pub source: &'a Document,
    /// The files that the source links to or shows, once a translation has asked.
    pub source_files: OnceCell<HashSet<String>>,
    /// The language of the page's address.
    pub language: LanguageId,
    /// The language that the document is in.
    pub written_in: LanguageId,
    pub is_stale: bool,
    /// The numbers that the page's placeholders print.
    pub printed: NamesByValue,
    pub attachments: Vec<Attachment>,
    pub shown: Shown,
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
            source: &page.source,
            source_files: OnceCell::new(),
            language,
            written_in,
            is_stale: page.editions[written_in].state == State::Stale,
            printed: NamesByValue::default(),
            attachments: Vec::new(),
            shown: Shown::default(),
            report: Vec::new(),
        }
    }

    pub(super) fn text_language(&self) -> &'a Language {
        &self.lookup.scope.project.languages[self.written_in]
    }

    pub(super) fn resolve(&mut self, nodes: &'a [Node]) -> Vec<Element<'a>> {
        nodes.iter().map(|node| self.element(node)).collect()
    }

    /// Resolves inline nodes, and returns their words without markup.
    pub(super) fn plain_text(&mut self, nodes: &'a [Node]) -> String {
        plain_text(&self.resolve(nodes))
    }

    pub(super) fn title(&mut self, nodes: &'a [Node]) -> Title {
        Title::of(&self.resolve(nodes))
    }

    fn element(&mut self, node: &'a Node) -> Element<'a> {
        let language_around = self.written_in;
        if matches!(node.kind, Kind::Marked(Marking::Untranslated)) {
            self.written_in = LanguageId::SOURCE;
        }
        let children = self.resolve(&node.children);
        let resolution = self
            .resolution(node)
            .map_err(|error| node.location.mark(error));
        self.written_in = language_around;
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
            Kind::Marked(Marking::Untranslated) => {
                Resolution::Language(&self.text_language().locale)
            }
            Kind::Formula(_) => Resolution::Formula(OnceCell::new()),
            Kind::Exhibit(exhibit) => {
                let drawn = self.exhibit(node, exhibit)?.unwrap_or(Resolution::None);
                // The module's JSON has an exhibit once, in the source language.
                if let Some(cited) = self.find_cited(&exhibit.name)
                    && self.language.is_source()
                {
                    self.shown.add_exhibit(cited, &drawn);
                }
                drawn
            }
            Kind::Link(_) if let Some(written) = node.reference() => {
                self.reference(node, written)?
            }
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

    fn claim(&self, written: &str) -> Result<String, Diagnostic> {
        let name = match self.cited(Citation::Claim, written)? {
            Some(cited) if !cited.outcome.claims.contains_key(cited.name) => {
                return Err(unknown_claim(cited.name, cited.outcome));
            }
            Some(cited) if cited.module_name == self.entry.name => cited.name,
            _ => written,
        };
        Ok(format!("#claim-{}", url::encode(name)))
    }

    fn fact(&self, written: &str) -> Option<&'a Fact> {
        let cited = self.find_cited(written)?;
        cited.outcome.facts.look_up(cited.name).ok()
    }

    /// Returns the constant that a placeholder declares, unless the module has a fact of that name.
    pub(super) fn constant<'p>(&self, placeholder: &'p Placeholder) -> Option<Constant<'p>> {
        placeholder
            .constant()
            .filter(|_| self.fact(&placeholder.name).is_none())
    }

    fn value(&mut self, placeholder: &'a Placeholder) -> Result<String, Diagnostic> {
        let (name, language) = (&placeholder.name, self.text_language());
        language.check_forms(placeholder)?;
        if let Some(constant) = self.constant(placeholder) {
            return language.expand_constant(placeholder, &constant);
        }
        if name.starts_with(char::is_numeric)
            && !name.contains(char::is_alphabetic)
            && self.fact(name).is_none()
        {
            return Err(misspelled_constant(name));
        }
        let cited = self.cited(Citation::Value, name)?;
        let Some(cited) = cited.filter(|cited| !cited.outcome.facts.has_failed(cited.name)) else {
            return Ok(String::new());
        };
        let with_remedy = |error: Diagnostic| {
            let views = cited.outcome.views.as_ref();
            match views.and_then(|views| views.remedy_for_empty(cited.name)) {
                Some(remedy) => error.hint(remedy),
                None => error,
            }
        };
        let fact = cited
            .outcome
            .facts
            .look_up(cited.name)
            .map_err(with_remedy)?;
        if !self.document.typed_numbers.is_empty() {
            self.printed.add_printed(name, fact);
        }
        self.shown.add_value(cited);
        language.expand(placeholder, fact).map_err(with_remedy)
    }

    fn operand(&mut self, operand: &'a Operand) -> Result<String, Diagnostic> {
        let printed = self.value(&operand.placeholder)?;
        let fact = self.fact(&operand.placeholder.name);
        let number = match operand.placeholder.constant() {
            Some(Constant::Number(number)) => Some(number),
            _ => fact.and_then(Fact::as_decimal),
        };
        let is_negative = number.is_some_and(|number| number.sign == Sign::Negative);
        let has_unit = fact.is_some_and(|fact| fact.format().has_unit());
        let printed = if is_negative {
            printed.replacen('-', "−", 1)
        } else {
            printed
        };
        let needs_brackets = is_negative && operand.needs_brackets || has_unit && operand.is_base;
        Ok(if needs_brackets {
            format!("({printed})")
        } else {
            printed
        })
    }

    /// Resolves the texts of the front matter, so that those which are never shown are checked too.
    pub(super) fn check_phrases(&mut self) {
        for phrase in self.document.phrases.iter() {
            self.resolve(phrase);
        }
    }

    /// Tells whether a value has changed its kind, or come to need a plural form that is not given.
    pub(super) fn no_longer_fits(&self, node: &Node) -> bool {
        let placeholder = match &node.kind {
            Kind::Value(placeholder) => placeholder,
            Kind::Marked(Marking::Untranslated) => return false,
            _ => return node.children.iter().any(|child| self.no_longer_fits(child)),
        };
        let Some(fact) = self.fact(&placeholder.name) else {
            return false;
        };
        let language = self.text_language();
        language.check_forms(placeholder).is_ok() && language.expand(placeholder, fact).is_err()
    }
}

fn misspelled_constant(name: &str) -> Diagnostic {
    let hint = format!(
        "write a number without grouping and with a point, as in `{{{{ 1500 }}}}` or `{{{{ 2.5 }}}}`, in every \
         language; `{{{{ \"{name}\" }}}}` prints it letter for letter"
    );
    Diagnostic::error(
        Code::UnknownName,
        format!("`{name}` is neither a constant nor the name of a value"),
    )
    .hint(hint)
}

pub(super) fn unknown_claim(name: &str, outcome: &Outcome) -> Diagnostic {
    Diagnostic::error(
        Code::UnknownName,
        format!("the module has no claim `{name}`"),
    )
    .hint(suggest(name, outcome.claims.keys().map(String::as_str)))
}
