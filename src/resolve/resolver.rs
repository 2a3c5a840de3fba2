//! Resolves the nodes of one page in one language.

use std::cell::OnceCell;

use fixed_decimal::Sign;

use super::citations::{Citations, unknown_claim};
use super::element::{Address, Element, Resolution, plain_text};
use super::exhibits::Drawer;
use super::index::Entry;
use super::links::{Link, Links};
use super::lookup::Lookup;
use super::names_by_value::NamesByValue;
use super::references::reference;
use super::shown::Shown;
use super::source_files::SourceFiles;
use super::title::Title;
use crate::base::diagnostic::{Code, Diagnostic, Report, Severity};
use crate::base::digest::{Digest, digest};
use crate::base::url;
use crate::document::{
    Citation, Document, Exhibit, Kind, Marking, Node, Operand, Target, misplaced_placeholder,
};
use crate::facts::Fact;
use crate::locale::placeholder::Constant;
use crate::locale::{Language, LanguageId, Placeholder};
use crate::project::Page;
use crate::translation::State;

pub(super) struct Resolver<'a> {
    pub lookup: &'a Lookup<'a>,
    pub entry: &'a Entry<'a>,
    pub citations: Citations<'a>,
    pub document: &'a Document,
    source_files: SourceFiles<'a>,
    /// The language of the page's address.
    pub language: LanguageId,
    /// The language that the document is in.
    pub written_in: LanguageId,
    pub is_stale: bool,
    /// The numbers that the page's placeholders print.
    pub printed: NamesByValue,
    /// A digest of where the links so far lead, and of the words that they took from there.
    pub link_digest: Digest,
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
            citations: Citations {
                lookup,
                page: &entry.name,
                module: lookup.module(&entry.name),
            },
            document: page.document(written_in),
            source_files: SourceFiles(&page.source, OnceCell::new()),
            language,
            written_in,
            is_stale: page.editions[written_in].state == State::Stale,
            printed: NamesByValue::default(),
            link_digest: 0,
            shown: Shown::default(),
            report: Vec::new(),
        }
    }

    pub(super) fn text_language(&self) -> &'a Language {
        &self.lookup.scope.project.languages[self.written_in]
    }

    /// Returns the page in the source language.
    pub(super) fn source(&self) -> &'a Document {
        self.source_files.0
    }

    pub(super) fn links(&self) -> Links<'a> {
        Links {
            lookup: self.lookup,
            from: self.entry,
            language: self.language,
            written_in: self.written_in,
        }
    }

    pub(super) fn follow(&mut self, written: &str) -> Result<Link<'a>, Diagnostic> {
        let link = self.links().follow(written)?;
        self.source_files.check(&link, &self.links())?;
        self.shown.add_link(&link);
        Ok(link)
    }

    /// Returns the URL, relative to this page, for a local address as it is written.
    fn link(&mut self, written: &str, node: &Node) -> Result<String, Diagnostic> {
        let link = self.follow(written)?;
        let doubt = self.links().doubt(&link, written);
        self.report.extend(doubt.map(|it| node.location.mark(it)));
        Ok(self.links().relative(&link, written))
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
        let resolution = self.report.keep(resolution).unwrap_or(Resolution::None);
        match &resolution {
            Resolution::Address(Address::Local(url)) => self.note_link(url, None),
            Resolution::Reference { url, words } => self.note_link(url, Some(words)),
            _ => {}
        }
        Element {
            node,
            resolution,
            children,
        }
    }

    fn note_link(&mut self, url: &str, words: Option<&Title>) {
        self.link_digest = digest((self.link_digest, url, words));
    }

    fn resolution(&mut self, node: &'a Node) -> Result<Resolution<'a>, Diagnostic> {
        Ok(match &node.kind {
            // The included text follows this node.
            Kind::Value(placeholder) if node.included_fact().is_some() => {
                self.value(placeholder).map(|_| Resolution::None)?
            }
            Kind::CodeBlock(block) => {
                let filled = self.filled_block(node, block);
                let drawn = self.diagram(node, block).map(Resolution::Diagram);
                let shown = drawn.or(filled.map(Resolution::Code));
                shown.unwrap_or(Resolution::None)
            }
            Kind::Code(_) => self
                .filled(node)
                .map_or(Resolution::None, Resolution::Value),
            Kind::Link(target) | Kind::Image(target) | Kind::Address(target)
                if !node.facts_in_code().is_empty() =>
            {
                self.address_with_facts(node, target)?
            }
            Kind::Value(placeholder) => Resolution::Value(self.value(placeholder)?),
            Kind::Operand(operand) => Resolution::Value(self.operand(operand)?),
            Kind::BracedName(name) if self.citations.fact(name).is_some() => {
                return Err(misplaced_placeholder(name));
            }
            Kind::Marked(Marking::Untranslated) => {
                Resolution::Language(&self.text_language().locale)
            }
            Kind::Formula(_) => Resolution::Formula(OnceCell::new()),
            Kind::Exhibit(exhibit) => self.exhibit(node, exhibit)?.unwrap_or(Resolution::None),
            Kind::Link(_) if let Some(written) = node.reference() => {
                let link = self.follow(written)?;
                reference(&self.links(), &link, node, written, &mut self.report)
            }
            Kind::Link(target) | Kind::Image(target) | Kind::Address(target) => {
                Resolution::Address(self.address(node, target))
            }
            _ => Resolution::None,
        })
    }

    /// Returns `None` if the module or the exhibit failed, which is reported already.
    fn exhibit(
        &mut self,
        node: &Node,
        exhibit: &'a Exhibit,
    ) -> Result<Option<Resolution<'a>>, Diagnostic> {
        let (kind, written) = (exhibit.kind, exhibit.name.as_str());
        let Some(cited) = self.citations.cited(kind, written)? else {
            return Ok(None);
        };
        let name = if kind == Citation::Card {
            cited.name
        } else {
            written
        };
        let drawn = self.drawer(kind, name).exhibit(kind, cited, node)?;
        // The module's JSON has an exhibit once, in the source language.
        if let Some(drawn) = drawn.as_ref().filter(|_| self.language.is_source()) {
            self.shown.add_exhibit(cited, drawn);
        }
        Ok(drawn)
    }

    /// Prepares to draw an exhibit, with the labels that the front matter has under `name`.
    pub(super) fn drawer(&mut self, kind: Citation, name: &str) -> Drawer<'_> {
        let written = self.document.phrases.labels.get(&(kind, name.to_owned()));
        let labels = written.into_iter().flatten();
        Drawer {
            labels: labels
                .map(|(key, label)| (key.clone(), self.plain_text(label)))
                .collect(),
            lookup: self.lookup,
            document: self.document,
            language: self.text_language(),
            report: &mut self.report,
        }
    }

    /// An address that leads nowhere is reported, and stays as it is written.
    fn address(&mut self, node: &Node, target: &'a Target) -> Address<'a> {
        let (written, resolved) = match target {
            Target::External(url) => return Address::External(url),
            Target::Claim(name) => (name, self.claim(name)),
            Target::Local(url) => (url, self.link(url, node)),
            Target::Raw(url) => (
                url,
                self.link(url, node)
                    .map_err(|error| error.with_severity(Severity::Warning)),
            ),
        };
        let resolved = self
            .report
            .keep(resolved.map_err(|error| node.location.mark(error)));
        Address::Local(resolved.unwrap_or_else(|| written.clone()))
    }

    fn claim(&self, written: &'a str) -> Result<String, Diagnostic> {
        let name = match self.citations.cited(Citation::Claim, written)? {
            Some(cited) if !cited.outcome.claims.contains_key(cited.name) => {
                return Err(unknown_claim(cited.name, cited.outcome));
            }
            Some(cited) if cited.module_name == self.entry.name => cited.name,
            _ => written,
        };
        Ok(format!("#claim-{}", url::encode(name)))
    }

    fn value(&mut self, placeholder: &'a Placeholder) -> Result<String, Diagnostic> {
        let (name, language) = (&placeholder.name, self.text_language());
        language.check_forms(placeholder)?;
        if let Some(constant) = self.citations.constant(placeholder) {
            return language.expand_constant(placeholder, &constant);
        }
        if name.starts_with(char::is_numeric)
            && !name.contains(char::is_alphabetic)
            && self.citations.fact(name).is_none()
        {
            return Err(misspelled_constant(name));
        }
        let cited = self.citations.cited(Citation::Value, name)?;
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
        let fact = self.citations.fact(&operand.placeholder.name);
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

    /// Tells whether a value has changed its kind, or come to need a plural form that is not given.
    pub(super) fn no_longer_fits(&self, node: &'a Node) -> bool {
        let placeholder = match &node.kind {
            Kind::Value(placeholder) => placeholder,
            Kind::Marked(Marking::Untranslated) => return false,
            _ => return node.children.iter().any(|child| self.no_longer_fits(child)),
        };
        let Some(fact) = self.citations.fact(&placeholder.name) else {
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
