//! Turns the texts of the front matter into nodes.

use std::sync::Arc;

use indexmap::IndexMap;

use super::Context;
use crate::base::source::Source;
use crate::document::source::Spliced;
use crate::document::tree::{Citation, Excerpt, FrontMatter, Location, Nodes, Phrases, Syntax};

impl Context<'_> {
    pub(super) fn phrases(&mut self, page: &Arc<Source>, front: &FrontMatter) -> Phrases {
        // TOML and YAML give no positions here, so a text is searched for. One with escapes is placed at its key.
        let locate = |key: &str, text: &str| {
            let span = page.find(text, front.span.clone());
            Location::new(page, span.unwrap_or_else(|| front.find_key(page, key)))
        };
        let title = front.title.as_ref().filter(|text| !text.trim().is_empty());
        let title = title.map(|text| self.title(text, locate("title", text)));
        let summary = front.summary.as_ref().or(front.description.as_ref());
        let summary = summary.map(|text| self.phrase_at(text, &locate("summary", text)));
        let mut all = |texts: &IndexMap<String, String>| {
            let parse = |(key, text): (&String, &String)| {
                (key.clone(), self.phrase_at(text, &locate(key, text)))
            };
            texts.iter().map(parse).collect()
        };
        let figures = front.figures.iter().map(|it| (Citation::Figure, it));
        let exhibits = figures.chain(front.tables.iter().map(|it| (Citation::Table, it)));
        let labels = exhibits.map(|(kind, (name, texts))| ((kind, name.clone()), all(texts)));
        Phrases {
            title,
            summary: summary.unwrap_or_default(),
            labels: labels.collect(),
            claims: all(&front.claims),
        }
    }

    fn phrase_at(&mut self, text: &str, location: &Location) -> Nodes {
        let excerpt = match location.text() == text {
            true => Excerpt::copied(text, &location.source, location.span().start),
            false => Excerpt::pinned(text, location),
        };
        self.phrase(excerpt, Syntax::Plain).into()
    }

    /// A title with `$`, `*`, `<` or a backtick is read like a heading, unless that gives a message, as `Vec<T>` does.
    fn title(&mut self, text: &str, location: Location) -> Nodes {
        if !text.contains(['$', '*', '<', '`']) || text.trim().contains('\n') {
            return self.phrase_at(text, &location);
        }
        // Nodes point into a file, so a title that is written with escapes gets one of its own.
        let mut written = location.clone();
        if written.text() != text {
            let mut decoded = Spliced::default();
            decoded.push_stand_in(text.trim(), location.clone());
            let file = Arc::new(decoded.into_source(location.source.path()));
            written = Location::new(&file, 0..text.len());
        }
        let mut heading = Spliced::default();
        heading.push_stand_in("# ", written.clone());
        heading.push_file(&written);
        heading.push_stand_in(" #", written);
        let reported = self.report.len();
        let (mut blocks, _) = self.markdown(heading);
        match (self.report.split_off(reported).len(), &mut *blocks) {
            (0, [heading]) if !heading.children.is_empty() => std::mem::take(&mut heading.children),
            _ => self.phrase_at(text, &location),
        }
    }
}
