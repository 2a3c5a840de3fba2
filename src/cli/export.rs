//! `export`: writes a language's pages and interface words as one PO file.

use std::path::Path;

use rayon::prelude::*;

use super::review::Review;
use super::{Console, Failure, conclude, read_content};
use crate::base::diagnostic::{Code, Diagnostic, Report, count};
use crate::locale::{LanguageId, Locale};
use crate::output::authoring;
use crate::pipeline::{NoCache, Pipeline};
use crate::resolve::{self, Index, Lookup, Scope};
use crate::site::{Content, Page};
use crate::translation::export;
use crate::translation::po::Entry;
use crate::translation::words::Words;

pub(super) fn run(
    site: &Pipeline,
    tag: &str,
    out: Option<&Path>,
    console: &Console,
) -> Result<(), Failure> {
    let (content, mut report) = read_content(site)?;
    let language = translated_language(&content, tag).map_err(Failure::Call)?;
    let modules = site.solve(&content, |_| true, &NoCache, &mut report);
    report.retain(Diagnostic::is_error);
    let review = Review::new(site, &content);
    let index = Index::build(&content, &modules, &review.pages, &mut Vec::new());
    let scope = Scope {
        content: &content,
        modules: &modules,
        index: &index,
    };
    let locale = &content.languages[language].locale;

    let of_page = |(page, entry): (&std::sync::Arc<Page>, _)| {
        let lookup = Lookup::new(scope);
        let print = resolve::source_words(&lookup, entry, page);
        review.original(page).export(
            review.files(page, language)?,
            locale,
            review.file_name(page),
            print,
        )
    };
    let exported: Vec<_> = review
        .pages
        .par_iter()
        .zip(&index.entries)
        .map(of_page)
        .collect();
    let mut entries: Vec<Entry> = exported
        .into_iter()
        .filter_map(|entries| report.keep(entries))
        .flatten()
        .collect();
    entries.extend(words(&content, language).export());
    conclude(report, console)?;

    let open = entries.iter().filter(|entry| !entry.is_finished()).count();
    let summary = format!(
        "Exported {}, of which {open} to translate.",
        count(entries.len(), "text")
    );
    let po = export::file(&content.settings.title, locale, entries);
    match out {
        Some(file) => authoring::replace(file, po.as_bytes())?,
        None => console.result(po)?,
    }
    console.info(&summary);
    Ok(())
}

pub(super) fn words(content: &Content, language: LanguageId) -> Words<'_> {
    Words {
        source: content.languages.source(),
        language: &content.languages[language],
        coverage: &content.coverage[language],
    }
}

/// Returns the language that a tag names, which must not be the source language.
pub(super) fn translated_language(content: &Content, tag: &str) -> Result<LanguageId, Diagnostic> {
    let language = content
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
