//! One page in every language of the site.

use std::sync::Arc;

use super::{Content, State, translation};
use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::source::Source;
use crate::prose::Document;

#[derive(Clone)]
pub(crate) struct Page {
    pub name: String,
    /// One for each language, the source first.
    pub editions: Vec<Edition>,
}

#[derive(Clone)]
pub(crate) struct Edition {
    pub state: State,
    /// The translation, or the source's document where it stands in.
    pub document: Arc<Document>,
    /// The index of the language that `document` is written in.
    pub written_in: usize,
    /// The source text that a stale translation was made from.
    pub made_from: Option<Arc<Source>>,
}

impl Page {
    /// `None` for a draft. A source that cannot be read gives an empty page, so that links to it stay good.
    pub(super) fn read(
        content: &Content,
        name: &str,
        path: &str,
        is_module: bool,
        report: &mut Vec<Diagnostic>,
    ) -> Option<Self> {
        let options = content.prose_options(is_module);
        let mut found = Vec::new();
        let text = found
            .keep(content.files.text(path))
            .unwrap_or_else(|| Source::new(path, ""));
        let source = Arc::new(Document::parse(Arc::new(text), options, &mut found));
        if source.front.draft {
            return None;
        }
        let original = translation::Original::new(&source, options, !found.has_errors());
        report.append(&mut found);
        let translations = (1..content.languages.len())
            .map(|language| original.edition(content, language, name, report));
        let first = Edition {
            state: State::Current,
            document: source.clone(),
            written_in: 0,
            made_from: None,
        };
        Some(Self {
            name: name.to_owned(),
            editions: std::iter::once(first).chain(translations).collect(),
        })
    }

    pub(crate) fn source(&self) -> &Arc<Document> {
        &self.editions[0].document
    }
}
