//! Keeps a translation from publishing a file that its source does not, such as a private data file.

use std::cell::OnceCell;
use std::collections::HashSet;

use super::links::{Destination, Link, Links};
use crate::base::diagnostic::{Code, Diagnostic, Severity};
use crate::document::{Document, Kind, Target};
use crate::files::strip_ending;

const PICTURES: &[&str] = &["avif", "gif", "jpeg", "jpg", "png", "webp"];

/// The files that a source page links to or shows. They are found when a translation first asks.
pub(super) struct SourceFiles<'a>(pub &'a Document, pub OnceCell<HashSet<String>>);

impl SourceFiles<'_> {
    /// A translation may also link to any static file, and to its own language's pictures.
    pub(super) fn check(&self, link: &Link<'_>, links: &Links<'_>) -> Result<(), Diagnostic> {
        let Destination::File(file) = &link.target else {
            return Ok(());
        };
        let project = links.lookup.scope.project;
        let is_own = |(language, _)| language == Some(links.language);
        if links.written_in.is_source()
            || project.static_files.get(&link.address) == Some(file)
            || strip_ending(file, PICTURES).is_some()
                && project.storage.locate(file).is_some_and(is_own)
            || self
                .1
                .get_or_init(|| linked_files(self.0, links))
                .contains(file)
        {
            return Ok(());
        }
        let message =
            format!("the source does not link to {file}, so a translation may not publish it");
        let error =
            Diagnostic::error(Code::TranslationDiffers, message).hint("use the source's address");
        // An edit to the source never breaks a translation.
        Err(match links.is_stale() {
            true => error.with_severity(Severity::Warning),
            false => error,
        })
    }
}

fn linked_files(source: &Document, links: &Links<'_>) -> HashSet<String> {
    let urls = source.nodes().filter_map(|node| match &node.kind {
        Kind::Link(target) | Kind::Image(target) | Kind::Address(target) => match &**target {
            Target::Local(url) | Target::Raw(url) => Some(url),
            _ => None,
        },
        _ => None,
    });
    let file = |url: &String| match links.follow(url).ok()?.target {
        Destination::File(file) => Some(file),
        _ => None,
    };
    urls.chain(&source.front.image).filter_map(file).collect()
}
