//! Gives words to a link that has none: "Theorem 1", a heading's text, or a page's title.

use super::element::Resolution;
use super::index::Entry;
use super::links::{Destination, Link, Links};
use super::title::Title;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::url;
use crate::document::{BlockKind, Node};
use crate::locale::{Language, LanguageId};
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

/// Resolves a link that is `written` without words.
pub(super) fn reference(
    links: &Links<'_>,
    link: &Link<'_>,
    node: &Node,
    written: &str,
    report: &mut Vec<Diagnostic>,
) -> Resolution<'static> {
    let id = url::decode(url::split(written.trim()).2);
    let words = match link.target {
        Destination::Page(page, language) => words_for(links, page, language, &id),
        _ => None,
    };
    if words.is_none() {
        let message = "this link has no words, and what it leads to has no name";
        let warning = Diagnostic::warning(Code::Link, message);
        report.push(
            node.location
                .mark(warning.hint("write some between the square brackets")),
        );
    }
    Resolution::Reference {
        url: links.relative(link, written),
        words: words.unwrap_or_default(),
    }
}

fn words_for(links: &Links<'_>, page: &Entry<'_>, language: LanguageId, id: &str) -> Option<Title> {
    // The heads are not known yet while the titles are being resolved.
    let Some(shown) = page.heads.get(language) else {
        return Some(Title::default());
    };
    let seen = &page.heads[links.written_in];
    if let Some((kind, number)) = shown
        .anchors
        .numbered
        .get(id)
        .or(seen.anchors.numbered.get(id))
    {
        return Some(
            block_name(
                &links.lookup.scope.project.languages[links.written_in],
                *kind,
                Some(*number),
            )
            .into(),
        );
    }
    let text = [seen, shown, page.heads.source()]
        .into_iter()
        .find_map(|head| head.anchor_texts.get(id));
    // An edit to the source never breaks a translation, so the link then leads to the page's top.
    let is_top = id.is_empty()
        || id == "top"
        || links.is_stale()
        || shown.state == State::Stale
        || shown.written_in != links.written_in;
    text.or(is_top.then_some(&seen.title)).cloned()
}
