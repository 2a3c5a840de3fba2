//! What a page gets once the modules are solved: the texts that it includes, and in a translation its source's blocks.

use std::sync::Arc;

use super::{ParsedPage, Project};
use crate::base::dependency::Dependency;
use crate::base::diagnostic::{Code, Diagnostic, Report, Severity, count};
use crate::document::{Document, Kind, Node};
use crate::module::{CodeFacts, Modules, readings};
use crate::run;
use crate::translation::State;

impl ParsedPage {
    pub(crate) fn completed(mut self, project: &Project, modules: &Modules) -> Self {
        let Some(page) = Arc::get_mut(&mut self.page).filter(|it| !it.source.front.draft) else {
            return self;
        };
        let report = &mut self.report;
        let watched = project.watched_by(&page.source, report);
        page.dependencies
            .extend(watched.into_iter().map(Dependency::File));

        let included = Vec::from_iter(page.source.nodes().filter_map(Node::included_fact));
        let names = included.iter().flat_map(|name| readings(name));
        page.dependencies
            .extend(names.map(|(module, _)| Dependency::Module(module.to_owned())));
        let included = Vec::from_iter(included.into_iter().map(str::to_owned));
        let facts = CodeFacts {
            modules,
            page: &page.name,
        };
        let text_of = |directive: &Node| {
            let name = directive.included_fact()?;
            included
                .iter()
                .any(|it| it == name)
                .then(|| facts.text(name))?
        };
        let options = project.document_options(modules.contains_key(&page.name));
        for language in project.languages.ids() {
            let edition = &mut page.editions[language];
            let is_stale = edition.state == State::Stale;
            if let Some(translation) = edition.translation.as_deref_mut() {
                let found = show_blocks_of(&page.source, translation);
                let severity = if is_stale {
                    Severity::Warning
                } else {
                    Severity::Error
                };
                report.extend(found.map(|it| it.with_severity(severity)));
                if !included.is_empty() {
                    translation.include_texts(options, &text_of, report);
                }
            }
        }
        if !included.is_empty() {
            page.source.include_texts(options, &text_of, report);
        }
        self
    }
}

impl Project {
    /// Returns the paths of the files that a page names under `watch`.
    pub(crate) fn watched_by(&self, page: &Document, report: &mut Vec<Diagnostic>) -> Vec<String> {
        let (source, front) = (&page.source, &page.front);
        let path = |name: &String| {
            let found = self.files.beside(source.path(), name);
            report.keep(found.map_err(|error| error.at(source, front.find_key(source, name))))
        };
        front.watch.iter().filter_map(path).collect()
    }
}

/// Only the source's blocks run, so they take the places of the translation's. If those cannot be told, it shows
/// only the blocks that it has copied exactly.
fn show_blocks_of(source: &Document, translation: &mut Document) -> Option<Diagnostic> {
    let originals = Vec::from_iter(run::blocks(source));
    let own = run::blocks(translation).count();
    let mut in_order = originals.iter().filter(|_| own == originals.len());
    translation.walk_mut(|node| {
        let Kind::CodeBlock(block) = &mut node.kind else {
            return;
        };
        if !block.execution.takes_part() {
            return;
        }
        let mut copies = originals.iter().filter(|(_, it)| it.code == block.code);
        match in_order.next().or_else(|| copies.next()) {
            Some((original, _)) => *node = (*original).clone(),
            None => block.execution.is_hidden = true,
        }
    });
    (own != originals.len()).then(|| {
        let message = format!(
            "this page has {} with `run`, `save` or `output`, and its source has {}",
            count(own, "block"),
            originals.len()
        );
        Diagnostic::error(Code::TranslationDiffers, message)
            .in_file(translation.source.path())
            .hint(
                "copy these blocks from the source as they are, with the words after their fences",
            )
    })
}
