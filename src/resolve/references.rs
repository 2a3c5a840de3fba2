//! Gives words to a link that has none: "Theorem 1", a heading's text, or a page's title.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use super::element::Resolution;
use super::resolver::Resolver;
use super::{Entry, Title};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::url;
use crate::document::{BlockKind, Kind, Node};
use crate::locale::{Language, LanguageId};
use crate::project::{Page, Project};
use crate::translation::State;

/// Returns what a block is called in `language`, such as "Note" or "Theorem 1".
pub(crate) fn block_name(language: &Language, kind: BlockKind, number: Option<u32>) -> String {
    let name = language.word(&format!("blocks.{}", kind.name()));
    match number {
        Some(number) => {
            let values = [
                ("name", name.as_str().into()),
                ("number", i64::from(number).into()),
            ];
            language.message("blocks.numbered", &values)
        }
        None => name,
    }
}

/// Returns each id that some reference names. Only the headings with these ids need their text kept.
pub(super) fn referred_ids<'a>(project: &Project, pages: &'a [Arc<Page>]) -> HashSet<&'a str> {
    let mut ids = HashSet::new();
    for page in pages {
        for language in project.languages.ids() {
            ids.extend(
                page.document(language)
                    .references
                    .iter()
                    .map(String::as_str),
            );
        }
    }
    ids
}

impl<'a> Resolver<'a> {
    /// Returns the words of each heading and unnumbered block of the page whose id is `referred` to.
    pub(super) fn anchor_texts(&mut self, referred: &HashSet<&str>) -> BTreeMap<String, Title> {
        let mut texts = BTreeMap::new();
        if referred.is_empty() {
            return texts;
        }
        for node in self.document.nodes() {
            let (id, text) = match &node.kind {
                Kind::Heading(heading) if referred.contains(&*heading.id) => {
                    (&heading.id, self.title(&node.children))
                }
                Kind::Block(block) => match (
                    block
                        .id
                        .as_ref()
                        .filter(|id| referred.contains(id.as_str())),
                    node.title(),
                ) {
                    (Some(id), Some(title)) => (id, self.title(&title.children)),
                    (Some(id), None) => (
                        id,
                        block_name(self.text_language(), block.kind, None).into(),
                    ),
                    (None, _) => continue,
                },
                _ => continue,
            };
            texts.insert(id.clone(), text);
        }
        texts
    }

    pub(super) fn reference(
        &mut self,
        node: &Node,
        written: &str,
    ) -> Result<Resolution<'a>, Diagnostic> {
        let address = self.link(written)?;
        let (path, _, fragment) = url::split(written.trim());
        let id = url::decode(fragment);
        let page = self.linked_page(path);
        let words = page.and_then(|(page, language)| self.words_for(page, language, &id));
        if words.is_none() {
            let warning = Diagnostic::warning(
                Code::Link,
                "this link has no words, and what it leads to has no name",
            )
            .hint("write some between the square brackets");
            self.report.push(node.location.mark(warning));
        }
        Ok(Resolution::Reference {
            url: address,
            words: words.unwrap_or_default(),
        })
    }

    fn words_for(&self, page: &Entry<'_>, language: LanguageId, id: &str) -> Option<Title> {
        // The heads are not known yet while the titles are being resolved.
        let Some(shown) = page.heads.get(language) else {
            return Some(Title::default());
        };
        let seen = &page.heads[self.written_in];
        if let Some((kind, number)) = shown
            .anchors
            .numbered
            .get(id)
            .or(seen.anchors.numbered.get(id))
        {
            return Some(block_name(self.text_language(), *kind, Some(*number)).into());
        }
        let text = [seen, shown, page.heads.source()]
            .into_iter()
            .find_map(|head| head.anchor_texts.get(id));
        // An edit to the source never breaks a translation, so the link then leads to the page's top.
        let is_top = id.is_empty()
            || id == "top"
            || self.is_stale
            || shown.state == State::Stale
            || shown.written_in != self.written_in;
        text.or(is_top.then_some(&seen.title)).cloned()
    }
}
