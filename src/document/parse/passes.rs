//! Runs the dialect's passes over the nodes of a text, and answers what they ask about the page.

use super::Context;
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Source;
use crate::document::dialect::inlines::Page;
use crate::document::tree::{Kind, Location, Node, Nodes, Target};

impl Context<'_> {
    pub(super) fn run_passes(&mut self, body: Nodes, footnotes: Nodes) -> (Nodes, Nodes) {
        let Some(first) = body.first() else {
            return (body, footnotes);
        };
        let (location, all) = (first.location.clone(), body.into_iter().chain(footnotes));
        let mut root = Node::new(Kind::Quote, location, Vec::from_iter(all));
        for pass in &self.options.dialect.passes {
            pass(&mut root, self);
        }
        let is_footnote = |node: &Node| matches!(node.kind, Kind::Footnote { .. });
        let (footnotes, body): (Vec<_>, Vec<_>) = root.children.into_iter().partition(is_footnote);
        (body.into(), footnotes.into())
    }
}

impl Page for Context<'_> {
    fn report(&mut self, found: Diagnostic) {
        self.report.push(found);
    }

    fn target_of(&mut self, url: &str, is_image: bool, location: &Location) -> Target {
        self.target(url, is_image, location)
    }

    fn file(&mut self, path: &str, from: &Location) -> Option<Source> {
        let from = from.source.path();
        let path = "../".repeat(from.matches('/').count()) + path;
        let loader = self.options.loader?;
        let loader = loader.unrestricted().unwrap_or(loader);
        loader.load(from, &path, "", &mut self.includes.files).ok()
    }

    fn language(&self, location: &Location) -> Option<&str> {
        let loader = self.options.loader?;
        let loader = loader.unrestricted().unwrap_or(loader);
        loader.language_of(location.source.path())
    }
}
