//! Resolves the facts in code and in addresses.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::citations::Citations;
use super::element::{Address, Resolution};
use super::resolver::Resolver;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::url::scheme;
use crate::document::{Braces, CodeBlock, Kind, Node, Target};
use crate::module::CodeFacts;

const NOT_IN_URLS: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'\\');

impl<'a> Resolver<'a> {
    pub(super) fn code_facts(&self) -> CodeFacts<'a> {
        CodeFacts {
            modules: self.lookup.scope.modules,
            page: self.citations.page,
        }
    }

    /// Returns the node's code or address with its facts, which then count as shown. It is `None` if nothing changes.
    pub(super) fn filled(&mut self, node: &Node) -> Option<String> {
        let written = node.code_or_address().filter(|it| it.contains("{{"))?;
        if matches!(&node.kind, Kind::CodeBlock(block) if block.execution.is_hidden) {
            return None;
        }
        for Braces { name, .. } in Braces::facts_in(written) {
            let citations: Citations<'_> = self.citations;
            if let Some(cited) = citations.find(&name) {
                self.shown.add_value(cited);
            }
        }
        let filled = self
            .code_facts()
            .fill(written, &node.location, &mut self.report);
        Some(filled.unwrap_or_default()).filter(|filled| filled != written)
    }

    /// Like `filled`. A fact of several lines gives them all the kind of the line that names it.
    pub(super) fn filled_block(
        &mut self,
        node: &Node,
        block: &CodeBlock,
    ) -> Option<Box<CodeBlock>> {
        let (code, facts) = (self.filled(node)?, self.code_facts());
        let kinds = block
            .code
            .lines()
            .zip(&block.lines)
            .flat_map(|(line, kind)| {
                let filled = facts.fill(line, &node.location, &mut Vec::new());
                std::iter::repeat_n(*kind, filled.unwrap_or_default().split('\n').count())
            });
        Some(Box::new(CodeBlock {
            code,
            lines: kinds.collect(),
            ..block.clone()
        }))
    }

    /// Resolves an address that names a fact.
    pub(super) fn address_with_facts(
        &mut self,
        node: &Node,
        target: &Target,
    ) -> Result<Resolution<'a>, Diagnostic> {
        let written = node.code_or_address().unwrap_or_default();
        let is_known = |name: &str| self.code_facts().names_a_module(name);
        if let Some(unknown) = Braces::facts_in(written)
            .iter()
            .find(|it| !is_known(&it.name))
        {
            let message = format!("`{}` names no module of this site", unknown.name);
            let hint = "check its spelling; an address that truly has a brace takes %7B for it";
            return Err(Diagnostic::error(Code::Link, message).hint(hint));
        }
        let filled = self.filled(node).unwrap_or_default();
        let url = utf8_percent_encode(&filled, NOT_IN_URLS).to_string();
        let start = |url: &str| (scheme(url), url.starts_with("//"));
        let is_script = matches!(
            scheme(&url).as_deref(),
            Some("javascript" | "vbscript" | "data")
        );
        if !url.is_empty() && (start(&url) != start(written) || is_script) {
            let message = "a fact may not give an address its scheme, or be part of a script";
            let hint =
                "write the start of the address in the page, as in `https://{{ @MODULE.host }}/`";
            return Err(Diagnostic::error(Code::Placeholder, message).hint(hint));
        }
        if url.is_empty() || matches!(target, Target::External(_)) || start(&url) != (None, false) {
            return Ok(Resolution::Address(Address::Local(url)));
        }
        // A translation may publish the file if its source has the same address.
        let is_the_sources = |it: &Node| it.code_or_address() == Some(written);
        let link = match self.source().nodes().any(is_the_sources) {
            true => self.links().follow(&url)?,
            false => self.follow(&url)?,
        };
        self.shown.add_link(&link);
        let url = self.links().relative(&link, &url);
        Ok(Resolution::Address(Address::Local(url)))
    }
}
