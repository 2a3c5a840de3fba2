//! Gives each page the day on which its text was last changed, for `last_updated`.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::Cache;
use crate::base::diagnostic::{Code, Diagnostic, count};
use crate::base::digest::digest;
use crate::locale::LanguageId;
use crate::project::{Page, Project};
use crate::resolve::Index;

pub(super) fn add(
    index: &mut Index<'_>,
    project: &Project,
    pages: &[Arc<Page>],
    cache: &dyn Cache,
    report: &mut Vec<Diagnostic>,
) {
    let settings = &project.settings.publishing;
    if !settings.last_updated {
        return;
    }
    let mut note = |message: &str, hint: &str| {
        let note = Diagnostic::note(Code::Unsupported, message).hint(hint);
        report.push(note.in_file(project.settings.source.path()));
    };
    let Some(checkout) = project.files.checkout() else {
        let message = "the pages get no dates, because git finds no commit here";
        return note(
            message,
            "install git, and build in a clone of the repository",
        );
    };
    let in_all = |page| (project.languages.ids()).flat_map(move |id| files_of(page, id));
    let paths = BTreeSet::from_iter(pages.iter().map(|page| &**page).flat_map(in_all));
    let read = || project.files.history(&checkout, &paths);
    let history = cache.history(digest((&checkout, &paths)), &read);

    let mut unknown = 0;
    let all = pages.iter().zip(&mut index.entries);
    for (page, entry) in all.filter(|(page, _)| !settings.undated.contains(&page.name)) {
        for language in project.languages.ids() {
            let head = &mut entry.heads[language];
            let files = files_of(page, head.written_in);
            let mut days = files.map(|path| history.days.get(path)).peekable();
            // A page that was never committed has no date, whatever it includes.
            if history.is_cut || days.peek() != Some(&None) {
                head.updated = days.flatten().max().cloned();
            }
            unknown += usize::from(history.is_cut && head.updated.is_none());
        }
    }
    if unknown > 0 {
        let message = format!(
            "this clone is too shallow to date {}",
            count(unknown, "page")
        );
        let hint = "run `git fetch --unshallow`; in CI, set `fetch-depth: 0` or `GIT_DEPTH: 0`";
        note(&message, hint);
    }
}

/// Returns the files that a page's text comes from, its own first.
fn files_of(page: &Page, language: LanguageId) -> impl Iterator<Item = &str> {
    let shown = page.document(language);
    let source = shown.shows_untranslated().then_some(&page.source);
    let documents = [shown].into_iter().chain(source);
    let texts = documents.clone().flat_map(|it| it.source.paths());
    let included = documents.flat_map(|it| &it.included);
    texts.chain(
        included
            .chain(&page.editions[language].included)
            .map(String::as_str),
    )
}
