//! `import`: writes the translations of a PO file to their language's folder.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use super::export::translated_language;
use super::review::{Proposals, Review};
use super::{Console, Failure, conclude, read_to_translate, words};
use crate::base::diagnostic::{Code, Diagnostic, Report, count};
use crate::base::source::Source;
use crate::files::{Edits, decode};
use crate::locale::{self, LanguageId};
use crate::output::authoring::Editor;
use crate::pipeline::Pipeline;
use crate::project::COPIES;
use crate::project::Project;
use crate::project::names::page_name;
use crate::translation::export::{EXPORTED_FOR, split_context};
use crate::translation::incoming::{Findings, check_complete};
use crate::translation::po::{self, Located};
use crate::translation::{Proposal, words::CONTEXT};

const MAX_FILE_BYTES: u64 = 64 << 20;

/// The entries of a file, sorted by what they translate.
#[derive(Default)]
struct Sorted<'a> {
    by_page: HashMap<String, Vec<&'a Located>>,
    words: Vec<&'a Located>,
}

/// Nothing is written unless every check passes.
pub(super) fn run(
    site: &Pipeline,
    file: &Path,
    overwrite: bool,
    console: &Console,
) -> Result<(), Failure> {
    let file = Arc::new(read(file)?);
    let editor = Editor::lock(&site.layout.root)?;
    let (project, _) = read_to_translate(site)?;
    let mut entries = po::read(&file)?;
    let header = take_header(&mut entries, &file)?;
    let language = language_of(&header, &project)?;
    check_complete(&entries, entries.last().unwrap_or(&header))?;
    let mut sorted = sort(&entries)?;

    let review = Review::new(site, &project);
    let mut findings = Findings {
        overwrite,
        ..Findings::default()
    };
    let proposals = import_pages(&review, language, &mut sorted, &mut findings);
    let new_words = import_words(&review, language, &sorted.words, &mut findings);
    let mut report = findings.report;
    report.extend(review.check(&proposals, Some(file.path())));
    conclude(report, console)?;

    let pages = proposals
        .iter()
        .map(|(&(page, _), proposal)| (review.paths(&review.pages[page], language), proposal));
    let words = new_words
        .iter()
        .map(|proposal| (word_paths(&project, language), proposal));
    let edits = pages
        .chain(words)
        .flat_map(|(paths, proposal)| in_safe_order(&project, paths, proposal));
    let edits = Edits::from_iter(edits);
    let written = HashSet::<&str>::from_iter(editor.write(&edits)?);
    let is_written = |(page, _): &&(usize, LanguageId)| {
        written.contains(review.paths(&review.pages[*page], language)[0].as_str())
    };
    let pages_written = proposals.keys().filter(is_written).count();
    let folder = &project.inventory[language].folder;
    console.info(&format!(
        "Imported {} into {folder}.",
        count(findings.changed, "translation")
    ));
    let fuzzy = entries
        .iter()
        .filter(|located| located.entry.is_fuzzy)
        .count();
    if fuzzy > 0 {
        console.info(&format!(
            "Passed over {} still marked as fuzzy, or “Needs work”.",
            count(fuzzy, "translation")
        ));
    }
    if findings.changed == 0 && pages_written > 0 {
        let pages = count(pages_written, "page");
        console.info(&format!(
            "Updated {pages} whose source changed only in code, in markup or by losing text."
        ));
    }
    if findings.removed > 0 {
        console.info(&format!(
            "Removed {} that the source no longer has.",
            count(findings.removed, "segment")
        ));
    }
    if findings.overtaken > 0 {
        let kept = count(findings.overtaken, "translation");
        console.info(&format!(
            "Kept {kept} that changed in the site since the export, and not in this file."
        ));
    }
    Ok(())
}

/// A page goes before a record that it already has, so a run that is killed leaves it stale and never wrongly current.
/// A first record goes before its page, which would otherwise stay untracked.
fn in_safe_order(
    project: &Project,
    [text, copy]: [String; 2],
    proposal: &Proposal,
) -> [(String, Option<String>); 2] {
    let is_first_record = !project.files.exists(&copy);
    let mut files = [(text, &proposal.text), (copy, &proposal.copy)];
    if is_first_record {
        files.reverse();
    }
    files.map(|(path, source)| (path, Some(source.text().to_owned())))
}

pub(super) fn read(path: &Path) -> Result<Source, Failure> {
    let name = path.display().to_string();
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
    let size = read.map_err(|error| {
        let error = Diagnostic::error(Code::Io, format!("cannot read this file: {error}"));
        Failure::Call(
            error
                .in_file(&name)
                .hint("name the PO file that came back from the translator"),
        )
    })?;
    if size as u64 > MAX_FILE_BYTES {
        let message = format!(
            "this PO file is larger than the limit of {} MiB",
            MAX_FILE_BYTES >> 20
        );
        let error = Diagnostic::error(Code::Limit, message).in_file(name);
        return Err(error
            .hint("remove its obsolete entries, or edit the pages by hand")
            .into());
    }
    Ok(decode(&name, bytes)?)
}

fn take_header(entries: &mut Vec<Located>, file: &Source) -> Result<Located, Diagnostic> {
    let is_header =
        |located: &Located| located.entry.context.is_none() && located.entry.source.is_empty();
    let position = entries.iter().position(is_header).ok_or_else(|| {
        let error = Diagnostic::error(
            Code::Syntax,
            "this file has no header, which would name its language",
        );
        error
            .at(file, 0..0)
            .hint("start from a file that `proofpress export LANG` wrote")
    })?;
    Ok(entries.remove(position))
}

/// Tools respell `Language` in their own way, so the export's own field decides between varieties.
fn language_of(header: &Located, project: &Project) -> Result<LanguageId, Diagnostic> {
    let refuse = |message: String| {
        let hint = "export a file for the language that you mean, and translate that one";
        header.location.error(Code::Language, &message, hint)
    };
    let base = |tag: &str| {
        tag.split(['-', '_', '.', '@'])
            .next()
            .map(str::to_lowercase)
    };
    let tag = match (
        header.entry.field("Language"),
        header.entry.field(EXPORTED_FOR),
    ) {
        (Some(named), Some(exported)) => {
            let listed = project.language_named(named).ok();
            if base(named) != base(exported)
                || (listed.is_some() && listed != project.language_named(exported).ok())
            {
                return Err(refuse(format!(
                    "this file was exported for `{exported}`, but says that it is in `{named}`"
                )));
            }
            exported
        }
        // gettext adds a country, an encoding or a variant, as in `cs_CZ.UTF-8`.
        (Some(tag), None) | (None, Some(tag)) => {
            let shorter = tag
                .rmatch_indices(['-', '_', '.', '@'])
                .map(|(at, _)| &tag[..at]);
            let mut spellings = [tag].into_iter().chain(shorter);
            spellings
                .find(|tag| project.language_named(tag).is_ok())
                .unwrap_or(tag)
        }
        (None, None) => return Err(refuse("this file's header has no `Language`".to_owned())),
    };
    translated_language(project, tag).map_err(|error| header.location.mark(error))
}

fn sort(entries: &[Located]) -> Result<Sorted<'_>, Diagnostic> {
    let mut sorted = Sorted::default();
    for located in entries {
        let context = located.entry.context.as_deref().unwrap_or_default();
        if context.starts_with(CONTEXT) {
            sorted.words.push(located);
            continue;
        }
        let (file, _) = split_context(context);
        let is_inside = file
            .split(['/', '\\'])
            .all(|part| !["", ".", ".."].contains(&part) && !part.ends_with(':'));
        let Some(name) = page_name(file).filter(|_| is_inside) else {
            let message = format!("this entry's context, `{context}`, is no page of the site");
            let hint = "leave each `msgctxt` as `proofpress export` wrote it";
            return Err(located.location.error(Code::OutsideSite, &message, hint));
        };
        sorted.by_page.entry(name).or_default().push(located);
    }
    Ok(sorted)
}

fn import_pages(
    review: &Review<'_>,
    language: LanguageId,
    sorted: &mut Sorted<'_>,
    findings: &mut Findings,
) -> Proposals {
    let locale = &review.project.languages[language].locale;
    let pages_named = sorted.by_page.len();
    let mut proposals = Proposals::new();
    for (id, page) in review.pages.iter().enumerate() {
        if let Some(entries) = sorted.by_page.remove(&page.name)
            && let Some(files) = findings.report.keep(review.files(page, language))
        {
            let [path, _] = review.paths(page, language);
            let proposal = review
                .original(page)
                .import(files, &path, locale, &entries, findings);
            proposals.extend(proposal.map(|proposal| ((id, language), proposal)));
        }
    }
    // A page may have gone since the export, but a file with none of ours is another site's.
    for (name, entries) in &sorted.by_page {
        let reason = format!("this site has no page `{name}`");
        if sorted.by_page.len() == pages_named {
            let error = Diagnostic::error(Code::OutsideSite, reason)
                .hint("import the file into the site that it was exported from");
            findings.report.push(entries[0].location.mark(error));
        } else {
            entries
                .iter()
                .for_each(|located| findings.leave_out(located, &reason));
        }
    }
    proposals
}

fn word_paths(project: &Project, language: LanguageId) -> [String; 2] {
    let record = project.storage.file(&format!("{COPIES}ui.txt"), language);
    [project.word_files[language].path().to_owned(), record]
}

fn import_words(
    review: &Review<'_>,
    language: LanguageId,
    entries: &[&Located],
    findings: &mut Findings,
) -> Option<Proposal> {
    let (project, words) = (
        review.project,
        words::of(review.project, &review.pages, language),
    );
    let read = |path: &String| {
        project
            .files
            .exists(path)
            .then(|| project.files.text(path))
            .transpose()
    };
    let [path, record] = word_paths(project, language);
    let file = findings
        .report
        .keep(read(&path))?
        .unwrap_or_else(|| Source::new(path, ""));
    let record = findings.report.keep(read(&record))?;
    let proposal = words.import(&file, record, entries, findings)?;

    let locales = [LanguageId::SOURCE, language].map(|id| project.languages[id].locale.clone());
    let mut found = Vec::new();
    let loaded = locale::words::load(
        &locales,
        vec![project.word_files.source().clone(), proposal.text.clone()],
        &[],
        &|_| false,
        &mut found,
    );
    findings
        .report
        .extend(found.into_iter().filter(Diagnostic::is_error));
    findings.report.extend(words.new_facts(&loaded[1].0));
    Some(proposal)
}
