//! `accept`: records which source text a translation was made from.

use rayon::prelude::*;

use super::{Console, Failure, conclude, read_content};
use crate::base::diagnostic::{Code, Diagnostic, Report, count, suggest};
use crate::base::source::Source;
use crate::base::text::composed;
use crate::output::authoring;
use crate::pipeline::Pipeline;
use crate::prose::Document;
use crate::site::comparison::Comparison;
use crate::site::inventory::{COPIES, page_name};
use crate::site::starting_copy::{MARK, is_outdated, is_untouched};
use crate::site::{Content, Page, State};

/// Without `names`, every translated page is meant. Nothing is written unless all can be accepted.
pub(super) fn run(
    site: &Pipeline,
    language: Option<&str>,
    names: &[String],
    console: &Console,
) -> Result<(), Failure> {
    let (content, _) = read_content(site)?;
    let languages = match language
        .map(|tag| content.language_named(tag))
        .transpose()
        .map_err(Failure::Call)?
    {
        Some(0) => {
            let error = Diagnostic::error(
                Code::Language,
                "this is the source language, which is translated from nothing",
            );
            return Err(Failure::Call(
                error.hint("name the language of the translation"),
            ));
        }
        Some(language) => language..language + 1,
        None => 1..content.languages.len(),
    };
    let pages = content.pages(&mut Vec::new());
    let named = names
        .iter()
        .map(|name| find(&content, &pages, name, languages.start))
        .collect::<Result<Vec<_>, _>>()
        .map_err(Failure::Call)?;
    let chosen: Vec<(&Page, usize)> = match names {
        [] => {
            let all = languages
                .clone()
                .flat_map(|language| pages.iter().map(move |page| (page, language)));
            all.filter(|(page, language)| {
                matches!(
                    page.editions[*language].state,
                    State::Stale | State::Untracked
                )
            })
            .collect()
        }
        _ => named
            .into_iter()
            .map(|page| (page, languages.start))
            .collect(),
    };
    conclude(
        chosen
            .par_iter()
            .flat_map_iter(|(page, language)| objections(&content, page, *language))
            .collect(),
        console,
    )?;
    for (page, language) in &chosen {
        let (source, folders) = (&page.source().source, &content.inventory.folders);
        let beside = || {
            format!(
                "{}{COPIES}{}",
                folders[*language].path,
                &source.path()[folders[0].path.len()..]
            )
        };
        let copy = folders[*language]
            .copies
            .get(&page.name)
            .cloned()
            .unwrap_or_else(beside);
        authoring::replace(&content.files.on_disk(&copy), source.text().as_bytes())?;
    }
    console.info(&format!("Accepted {}.", count(chosen.len(), "translation")));
    let folders = &content.inventory.folders;
    let is_copy = |page: &Page, language: usize| {
        page.editions[language].state == State::Missing
            && folders[language].pages.contains_key(&page.name)
    };
    let passed_over = languages
        .map(|language| pages.iter().filter(|page| is_copy(page, language)).count())
        .sum();
    if names.is_empty() && passed_over > 0 {
        console.info(&format!(
            "Passed over {} that `proofpress status` shows as missing.",
            count(passed_over, "file")
        ));
    }
    Ok(())
}

/// A page may be named as `nim`, `nim.md` or `content/de/nim.md`.
fn find<'a>(
    content: &Content,
    pages: &'a [Page],
    typed: &str,
    language: usize,
) -> Result<&'a Page, Diagnostic> {
    let path = composed(typed).replace('\\', "/");
    let folder = &content.inventory.folders[language].path;
    let path = path
        .split_once(folder.as_str())
        .map_or(path.as_str(), |(_, within)| within);
    let names = [
        page_name(path),
        page_name(&format!("{path}.md")),
        page_name(&format!("{}/index.md", path.trim_end_matches('/'))),
    ];
    pages
        .iter()
        .find(|page| names.iter().flatten().any(|name| *name == page.name))
        .ok_or_else(|| {
            Diagnostic::error(
                Code::UnknownName,
                format!("this site has no page `{typed}`"),
            )
            .hint(suggest(path, pages.iter().map(|page| page.name.as_str())))
        })
}

/// Accepting a translation that does not match today's source would break the next build.
fn objections(content: &Content, page: &Page, language: usize) -> Vec<Diagnostic> {
    let folder = &content.inventory.folders[language];
    let Some(path) = folder.pages.get(&page.name) else {
        let error = Diagnostic::error(
            Code::MissingFile,
            format!(
                "there is no translation of `{}` in {}",
                page.name, folder.path
            ),
        );
        return vec![error.hint(format!(
            "`proofpress new language {}` writes a copy to translate",
            content.languages[language].tag()
        ))];
    };
    let mut report = Vec::new();
    let parse =
        |source: Source| Document::parse(source.into(), content.prose_options(false), &mut report);
    let read = [page.source().source.path(), path].map(|path| content.files.text(path));
    match read {
        [_, Ok(translation)] if is_untouched(&translation) => {
            let marker = translation
                .find(MARK, 0..translation.text().len())
                .unwrap_or(0..0);
            let error = Diagnostic::error(
                Code::TranslationState,
                "this page is still the untranslated copy",
            )
            .at(&translation, marker);
            vec![error.hint(
                "translate it first; if it really is the same in this language, delete this line",
            )]
        }
        [Ok(source), Ok(translation)] => {
            let [source, translation] = [source, translation].map(parse);
            let locales = [0, language].map(|language| &*content.languages[language].locale);
            let differences = Comparison {
                translation: &translation,
                sources: [&source; 2],
                locales,
            }
            .differences(!report.has_errors());
            if !folder.copies.contains_key(&page.name)
                && is_outdated(&translation.source, &source, locales[1])
            {
                let warning = Diagnostic::warning(
                    Code::TranslationState,
                    "the source has changed since this page was copied from it",
                );
                report.push(warning.in_file(path).hint(format!(
                    "read your translation once more beside {}",
                    source.source.path()
                )));
            }
            report.into_iter().chain(differences).collect()
        }
        unreadable => unreadable.into_iter().filter_map(Result::err).collect(),
    }
}
