//! `accept`: records which source text a translation was made from.

use std::sync::Arc;

use super::export::translated_language;
use super::review::{Proposals, Review};
use super::{Console, Failure, conclude, read_to_translate};
use crate::base::diagnostic::{Code, Diagnostic, Report, count, suggest};
use crate::base::parallel;
use crate::base::text::composed;
use crate::files::Edits;
use crate::locale::LanguageId;
use crate::output::authoring::Editor;
use crate::pipeline::Pipeline;
use crate::project::names::page_name;
use crate::project::{Page, Project};
use crate::translation::{Assurances, Proposal, State};

/// Without `names`, every translated page is meant. None is accepted unless all can be.
pub(super) fn run(
    site: &Pipeline,
    language: Option<&str>,
    names: &[String],
    assured: Assurances,
    console: &Console,
) -> Result<(), Failure> {
    let editor = Editor::lock(&site.layout.root)?;
    let (project, _) = read_to_translate(site)?;
    let languages = match language {
        Some(tag) => vec![translated_language(&project, tag).map_err(Failure::Call)?],
        None => project.languages.translated_ids().collect(),
    };
    let review = Review::new(site, &project);
    let mut chosen: Vec<(usize, LanguageId)> = Vec::new();
    let mut passed_over = 0;
    for language in languages {
        for name in names {
            chosen.push((
                find(&project, &review.pages, name, language).map_err(Failure::Call)?,
                language,
            ));
        }
        for (id, page) in review.pages.iter().enumerate().filter(|_| names.is_empty()) {
            let edition = &page.editions[language];
            match edition.state {
                State::Stale | State::Untracked => chosen.push((id, language)),
                State::Current
                    if edition.has_unaccepted_edits
                        || (assured.complete && edition.left.segments > 0) =>
                {
                    chosen.push((id, language))
                }
                State::Missing if project.inventory[language].pages.contains_key(&page.name) => {
                    passed_over += 1
                }
                State::Missing | State::Current => {}
            }
        }
    }
    let propose = |&(id, language): &(usize, LanguageId)| {
        let mut report = Vec::new();
        let proposal = propose(&review, &review.pages[id], language, assured, &mut report);
        (proposal.map(|proposal| ((id, language), proposal)), report)
    };
    let (mut proposals, mut found) = (Proposals::new(), Vec::new());
    for (proposal, report) in parallel::map(&chosen, propose) {
        proposals.extend(proposal);
        found.extend(report);
    }
    let mut report = review.check(&proposals, None);
    report.extend(found);
    let copy_path = |&(id, language): &(usize, LanguageId)| {
        review.paths(&review.pages[id], language)[1].clone()
    };
    if report.has_errors() {
        report.retain(|found| !found.is_note());
        // Without a record of the translation as it is now, the edit that this refusal asks for would not be noticed.
        let with_pairs = |key @ &(id, language): &(usize, LanguageId)| {
            let page = Some(&review.pages[id])
                .filter(|page| page.editions[language].state == State::Stale)?;
            let (files, locale) = (
                review.files(page, language).ok()?,
                &project.languages[language].locale,
            );
            Some((
                copy_path(key),
                Some(review.original(page).with_pairs(files, locale)?),
            ))
        };
        let edits = Edits::from_iter(chosen.iter().filter_map(with_pairs));
        report.keep(editor.write(&edits));
    }
    conclude(report, console)?;
    let copies = proposals
        .iter()
        .map(|(key, proposal)| (copy_path(key), Some(proposal.copy.text().to_owned())));
    editor.write(&Edits::from_iter(copies))?;
    console.info(&format!(
        "Accepted {}.",
        count(proposals.len(), "translation")
    ));
    let unfinished = proposals
        .values()
        .filter(|proposal| proposal.is_unfinished())
        .count();
    if unfinished > 0 {
        console.info(&format!(
            "Sentences of the source are left in {}, and readers are told so. If they are meant to stay, accept with --complete.",
            count(unfinished, "page")
        ));
    }
    if passed_over > 0 {
        console.info(&format!(
            "Passed over {} that `proofpress status` shows as missing.",
            count(passed_over, "file")
        ));
    }
    Ok(())
}

fn propose(
    review: &Review<'_>,
    page: &Page,
    language: LanguageId,
    assured: Assurances,
    report: &mut Vec<Diagnostic>,
) -> Option<Proposal> {
    let (files, locale) = (
        report.keep(review.files(page, language))?,
        &review.project.languages[language].locale,
    );
    let Some(text) = files.text else {
        let message = format!(
            "there is no translation of `{}` in {}",
            page.name, review.project.inventory[language].folder
        );
        let hint = format!(
            "`proofpress new language {}` writes a copy to translate",
            locale.tag()
        );
        report.push(Diagnostic::error(Code::MissingFile, message).hint(hint));
        return None;
    };
    Some(
        review
            .original(page)
            .accept(text, files.copy, assured, locale, report),
    )
}

/// A page may be named as `nim`, `nim.md` or `content/de/nim.md`.
fn find(
    project: &Project,
    pages: &[Arc<Page>],
    typed: &str,
    language: LanguageId,
) -> Result<usize, Diagnostic> {
    let path = composed(typed).replace('\\', "/");
    let folder = project.inventory[language].folder.as_str();
    let path = path
        .split_once(folder)
        .map_or(path.as_str(), |(_, within)| within);
    let files = [
        path.to_owned(),
        format!("{path}.md"),
        format!("{}/index.md", path.trim_end_matches('/')),
    ];
    let names: Vec<String> = files.iter().filter_map(|file| page_name(file)).collect();
    match pages.iter().position(|page| names.contains(&page.name)) {
        Some(page) => Ok(page),
        None => Err(Diagnostic::error(
            Code::UnknownName,
            format!("this site has no page `{typed}`"),
        )
        .hint(suggest(path, pages.iter().map(|page| page.name.as_str())))),
    }
}
