//! `accept`: records which source text a translation was made from.

use std::sync::Arc;

use rayon::prelude::*;

use super::{Console, Failure, conclude, read_content};
use crate::base::diagnostic::{Code, Diagnostic, Report, count, suggest};
use crate::base::source::Source;
use crate::base::text::composed;
use crate::document::{Document, formula};
use crate::locale::LanguageId;
use crate::output::authoring;
use crate::pipeline::Pipeline;
use crate::site::inventory::{COPIES, page_name};
use crate::site::{Content, Page};
use crate::translation::starting_copy::{MARK, is_outdated, is_untouched};
use crate::translation::{Comparison, State};

/// Without `names`, every translated page is meant. Nothing is written unless all can be accepted.
pub(super) fn run(
    site: &Pipeline,
    language: Option<&str>,
    names: &[String],
    console: &Console,
) -> Result<(), Failure> {
    let (content, _) = read_content(site)?;
    let languages = chosen_languages(&content, language).map_err(Failure::Call)?;
    let pages = content.pages(&mut Vec::new());
    let mut chosen: Vec<(&Page, LanguageId)> = Vec::new();
    let mut passed_over = 0;
    for language in languages {
        for name in names {
            chosen.push((
                find(&content, &pages, name, language).map_err(Failure::Call)?,
                language,
            ));
        }
        for page in pages.iter().filter(|_| names.is_empty()) {
            match page.editions[language].state {
                State::Stale | State::Untracked => chosen.push((page, language)),
                State::Missing if content.folders[language].pages.contains_key(&page.name) => {
                    passed_over += 1
                }
                State::Missing | State::Current => {}
            }
        }
    }
    let objections = chosen
        .par_iter()
        .flat_map_iter(|(page, language)| objections(&content, page, *language));
    conclude(objections.collect(), &content, console)?;
    for (page, language) in &chosen {
        let copy = content.files.on_disk(&copy_path(&content, page, *language));
        authoring::replace(&copy, page.source.source.text().as_bytes())?;
    }
    console.info(&format!("Accepted {}.", count(chosen.len(), "translation")));
    if passed_over > 0 {
        console.info(&format!(
            "Passed over {} that `proofpress status` shows as missing.",
            count(passed_over, "file")
        ));
    }
    Ok(())
}

fn chosen_languages(content: &Content, tag: Option<&str>) -> Result<Vec<LanguageId>, Diagnostic> {
    let Some(tag) = tag else {
        return Ok(content.languages.translated_ids().collect());
    };
    let language = content.language_named(tag)?;
    if language.is_source() {
        return Err(Diagnostic::error(
            Code::Language,
            "this is the source language, which is translated from nothing",
        )
        .hint("name the language of the translation"));
    }
    Ok(vec![language])
}

/// Returns where the copy of a page's source is, or else where it belongs.
fn copy_path(content: &Content, page: &Page, language: LanguageId) -> String {
    let folder = &content.folders[language];
    let within = &page.source.source.path()[content.folders.source().path.len()..];
    folder
        .copies
        .get(&page.name)
        .cloned()
        .unwrap_or_else(|| format!("{}{COPIES}{within}", folder.path))
}

/// A page may be named as `nim`, `nim.md` or `content/de/nim.md`.
fn find<'a>(
    content: &Content,
    pages: &'a [Arc<Page>],
    typed: &str,
    language: LanguageId,
) -> Result<&'a Page, Diagnostic> {
    let path = composed(typed).replace('\\', "/");
    let folder = content.folders[language].path.as_str();
    let path = path
        .split_once(folder)
        .map_or(path.as_str(), |(_, within)| within);
    let files = [
        path.to_owned(),
        format!("{path}.md"),
        format!("{}/index.md", path.trim_end_matches('/')),
    ];
    let names: Vec<String> = files.iter().filter_map(|file| page_name(file)).collect();
    match pages.iter().find(|page| names.contains(&page.name)) {
        Some(page) => Ok(page),
        None => Err(Diagnostic::error(
            Code::UnknownName,
            format!("this site has no page `{typed}`"),
        )
        .hint(suggest(path, pages.iter().map(|page| page.name.as_str())))),
    }
}

/// Accepting a translation that does not match today's source would break the next build.
fn objections(content: &Content, page: &Page, language: LanguageId) -> Vec<Diagnostic> {
    let folder = &content.folders[language];
    let Some(path) = folder.pages.get(&page.name) else {
        let message = format!(
            "there is no translation of `{}` in {}",
            page.name, folder.path
        );
        let hint = format!(
            "`proofpress new language {}` writes a copy to translate",
            content.languages[language].tag()
        );
        return vec![Diagnostic::error(Code::MissingFile, message).hint(hint)];
    };
    match [page.source.source.path(), path].map(|path| content.files.text(path)) {
        [_, Ok(translation)] if is_untouched(&translation) => {
            let mark = translation
                .find(MARK, 0..translation.text().len())
                .unwrap_or(0..0);
            let error = Diagnostic::error(
                Code::TranslationState,
                "this page is still the untranslated copy",
            )
            .hint(
                "translate it first; if it really is the same in this language, delete this line",
            );
            vec![error.at(&translation, mark)]
        }
        [Ok(source), Ok(translation)] => compare(content, page, language, [source, translation]),
        unreadable => unreadable.into_iter().filter_map(Result::err).collect(),
    }
}

/// `texts` holds the source and the translation.
fn compare(
    content: &Content,
    page: &Page,
    language: LanguageId,
    texts: [Source; 2],
) -> Vec<Diagnostic> {
    let mut report = Vec::new();
    let [source, translation] = texts
        .map(|text| Document::parse(text.into(), content.document_options(false), &mut report));
    report.extend(
        source
            .nodes()
            .chain(translation.nodes())
            .filter_map(|node| formula::check(node).err()),
    );
    let locale = &content.languages[language].locale;
    let comparison = Comparison {
        translation: &translation,
        made_from: &source,
        current: &source,
        source_locale: &content.languages.source().locale,
        locale,
    };
    report.extend(comparison.differences(report.has_errors()));
    let is_tracked = content.folders[language].copies.contains_key(&page.name);
    if !is_tracked && is_outdated(&translation.source, &source, locale) {
        let warning = Diagnostic::warning(
            Code::TranslationState,
            "the source has changed since this page was copied from it",
        )
        .hint(format!(
            "read your translation once more beside {}",
            source.source.path()
        ));
        report.push(warning.in_file(translation.source.path()));
    }
    report
}
