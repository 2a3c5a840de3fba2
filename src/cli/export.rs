//! `export`: writes a language's pages and interface words as one PO file.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use super::review::Review;
use super::{Console, Failure, conclude, read_to_translate, words};
use crate::base::diagnostic::{Code, Diagnostic, Report, count};
use crate::base::parallel;
use crate::locale::{LanguageId, Locale};
use crate::output::authoring;
use crate::pipeline::{NoCache, Pipeline};
use crate::project::{Page, Project};
use crate::resolve::{self, Index, Lookup, Scope};
use crate::translation::export;
use crate::translation::po::{self, Entry, Located};

pub(super) fn run(
    site: &Pipeline,
    tag: &str,
    out: Option<&Path>,
    console: &Console,
) -> Result<(), Failure> {
    let (project, mut report) = read_to_translate(site)?;
    let language = translated_language(&project, tag).map_err(Failure::Call)?;
    let modules = site.solve(&project, |_| true, &NoCache, &mut report);
    report.retain(Diagnostic::is_error);
    let review = Review::new(site, &project);
    let index = Index::build(&project, &modules, &review.pages, &mut Vec::new());
    let scope = Scope {
        project: &project,
        modules: &modules,
        index: &index,
    };
    let locale = &project.languages[language].locale;

    let of_page = |(page, entry): (&Arc<Page>, _)| {
        let (original, lookup) = (review.original(page), Lookup::new(scope));
        let [path, _] = review.paths(page, language);
        let print = resolve::source_words(&lookup, entry, page);
        original.export(
            review.files(page, language)?,
            &path,
            locale,
            &review.file_name(page),
            print,
        )
    };
    let exported = parallel::map(review.pages.iter().zip(&index.entries), of_page);
    let mut entries: Vec<Entry> = exported
        .into_iter()
        .filter_map(|entries| report.keep(entries))
        .flatten()
        .collect();
    let (words, used) = (
        words::of(&project, &review.pages, language),
        project.used_words(),
    );
    entries.extend(words.export(|key| used.contains(key)));
    conclude(report, console)?;
    if let Some(file) = out {
        keep_work_in(file, &mut entries, &words.texts()).map_err(Failure::Call)?;
    }

    let open = entries.iter().filter(|entry| !entry.is_finished()).count();
    let summary = format!(
        "Exported {}, of which {open} to translate.",
        count(entries.len(), "text")
    );
    let po = export::file(&project.settings.title, locale, entries);
    match out {
        Some(file) => authoring::replace(file, po.as_bytes())?,
        None => console.file(po.as_bytes())?,
    }
    console.info(&summary);
    Ok(())
}

/// Refuses to overwrite a file that has anything which the new `entries` and the site's `interface` words lack.
///
/// A translator's comments, and drafts that are marked as needing work, are carried over.
fn keep_work_in(
    file: &Path,
    entries: &mut [Entry],
    interface: &[String],
) -> Result<(), Diagnostic> {
    if !file.is_file() || file.metadata().is_ok_and(|old| old.len() == 0) {
        return Ok(());
    }
    let old = super::import::read(file).ok().map(Arc::new);
    let old = old.and_then(|old| po::read(&old).ok());
    let Some(old) = old.filter(|old| !old.is_empty()) else {
        let error = Diagnostic::error(
            Code::Exists,
            "this file is no PO file that can be read, so it is not overwritten",
        );
        return Err(error
            .in_file(file.display().to_string())
            .hint("give --out another name, such as `cs.po`"));
    };
    let words = |text: &str| String::from_iter(text.split_whitespace());
    let in_site: HashSet<String> = entries
        .iter()
        .map(|entry| &entry.translation)
        .chain(interface)
        .map(|text| words(text))
        .collect();
    let key = |entry: &Entry| (entry.context.clone(), entry.source.clone());
    let mut by_key: HashMap<_, _> = entries
        .iter_mut()
        .map(|entry| (key(entry), entry))
        .collect();
    for Located {
        entry: old,
        location,
    } in old.iter().filter(|old| !old.entry.source.is_empty())
    {
        let text = words(&old.translation);
        let is_work = old.is_edited() && !text.is_empty() && !in_site.contains(&text);
        match by_key.get_mut(&key(old)) {
            Some(new) if !is_work || (old.is_fuzzy && !new.is_finished()) => {
                let own = old
                    .comments
                    .iter()
                    .filter(|comment| !comment.starts_with(export::EXPORTED));
                new.comments.extend(own.cloned());
                if is_work {
                    new.mark_as_exported();
                    (new.translation, new.is_fuzzy) = (old.translation.clone(), true);
                }
            }
            _ if is_work => {
                let error = Diagnostic::error(
                    Code::Exists,
                    "the site lacks this translation, so the file is not overwritten",
                );
                let hint = format!(
                    "run `proofpress import {}` first. If that leaves this entry out, give --out another name, or delete the file",
                    file.display()
                );
                return Err(location.mark(error.hint(hint)));
            }
            _ => {}
        }
    }
    Ok(())
}

/// Returns the language that a tag names, which must not be the source language.
pub(super) fn translated_language(project: &Project, tag: &str) -> Result<LanguageId, Diagnostic> {
    let language = project
        .language_named(tag)
        .map_err(|error| match Locale::new(tag) {
            Ok(locale) => {
                let choice = error.0.hint.clone().unwrap_or_default();
                error.hint(format!(
                    "`proofpress new language {}` adds it; or else {choice}",
                    locale.tag()
                ))
            }
            Err(_) => error,
        })?;
    if language.is_source() {
        let error = Diagnostic::error(
            Code::Language,
            "this is the source language, which is translated from nothing",
        );
        return Err(error.hint("name the language of the translation"));
    }
    Ok(language)
}
