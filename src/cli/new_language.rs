//! `new language`: lists a language in the settings, and writes the files to translate.

use toml_edit::{DocumentMut, Item, Table, value};

use super::review::Review;
use super::{Console, Failure, conclude, read_to_translate};
use crate::base::diagnostic::{Code, Diagnostic, count};
use crate::base::source::Source;
use crate::files::{Edits, defaults};
use crate::locale::words::key_parts;
use crate::locale::{Locale, tag};
use crate::output::authoring::Editor;
use crate::pipeline::Pipeline;
use crate::project::Project;
use crate::translation::starting_copy::plural_comment;

/// For a language that is listed already, writes the files that it lacks.
pub(super) fn run(site: &Pipeline, typed: &str, console: &Console) -> Result<(), Failure> {
    let locale = Locale::new(typed).map_err(Failure::Call)?;
    let editor = Editor::lock(&site.layout.root)?;
    let (project, mut report) = read_to_translate(site)?;
    report
        .retain(|found| found.is_error() && found.0.file.as_deref() == Some(&site.layout.settings));
    conclude(report, console)?;
    let was_listed = project.language_named(typed).is_ok();
    let mut edits = Edits::new();
    if !was_listed {
        let settings = with_language(&project.settings.source, locale.tag())?;
        edits.insert(site.layout.settings.clone(), Some(settings));
    }
    // Read again, so that files which were there before the language was listed are found under any spelling.
    let mut report = Vec::new();
    let project = site
        .layout
        .read(&edits, &mut report)
        .ok_or(Failure::Site(report))?;
    let language = project.language_named(typed)?;
    let (folder, review) = (&project.inventory[language], Review::new(site, &project));
    let mut files = 0;
    if folder.words.is_none() && !language.is_source() {
        edits.insert(
            project.word_files[language].path().to_owned(),
            Some(words_to_translate(&project, &locale)),
        );
        files += 1;
    }
    for page in review
        .pages
        .iter()
        .filter(|page| !folder.pages.contains_key(&page.name))
    {
        let ([text, copy], proposal) = (
            review.paths(page, language),
            review.original(page).starting_copy(&locale),
        );
        // A file that is no page, such as a second one for the same address, is someone's work too.
        if !project.files.on_disk(&text).exists() {
            edits.insert(copy, Some(proposal.copy.text().to_owned()));
            edits.insert(text, Some(proposal.text.text().to_owned()));
            files += 1;
        }
    }
    if was_listed && files == 0 {
        let error = Diagnostic::error(
            Code::Exists,
            format!(
                "the site has the language `{}` already, with all its files",
                locale.tag()
            ),
        );
        return Err(Failure::Call(
            error.hint("`proofpress status` shows what needs work"),
        ));
    }
    editor.write(&edits)?;
    console.info(&format!(
        "Wrote {} to translate in {}.\nPlural forms: {}.\nPreview with `proofpress serve`; when a page is done, run `proofpress accept {} PAGE`.",
        count(files, "file"),
        folder.folder,
        locale.explain_forms(),
        locale.tag()
    ));
    Ok(())
}

fn with_language(settings: &Source, tag: &str) -> Result<String, Diagnostic> {
    let unusable = || {
        Diagnostic::error(Code::Syntax, "`languages` cannot be extended")
            .in_file(settings.path())
            .hint("add the tag by hand")
    };
    let mut document: DocumentMut = settings.text().parse().map_err(|_| unusable())?;
    let languages = document
        .get_mut("languages")
        .and_then(Item::as_array_mut)
        .ok_or_else(unusable)?;
    // A list with one tag on each line stays so, and a comment stays with the tag before it.
    let indent = languages
        .iter()
        .last()
        .and_then(|last| last.decor().prefix()?.as_str()?.rsplit_once('\n'))
        .map(|(_, indent)| indent.to_owned());
    let mut added = toml_edit::Value::from(tag).decorated(" ", "");
    if let Some((indent, trailing)) = indent
        .zip(languages.trailing().as_str())
        .filter(|_| languages.trailing_comma())
    {
        added = added.decorated(format!("{}\n{indent}", trailing.trim_end()), "");
        languages.set_trailing("\n");
    }
    languages.push_formatted(added);
    Ok(document.to_string())
}

/// Each word is left empty, under a comment with the original, so that none passes for translated.
fn words_to_translate(project: &Project, locale: &Locale) -> String {
    let embedded = defaults::words(tag::primary(locale.tag()));
    let mut document: DocumentMut = embedded
        .or(defaults::words("en"))
        .unwrap_or_default()
        .parse()
        .unwrap_or_default();
    document.remove("labels");
    document.remove("navigation");
    for (key, word) in project.languages.source().words() {
        let mut sections = key_parts(key);
        let last = sections.pop().unwrap_or(key);
        let table = sections
            .into_iter()
            .try_fold(document.as_table_mut(), |table, section| {
                table
                    .entry(section)
                    .or_insert(Item::Table(Table::new()))
                    .as_table_mut()
            });
        let Some(table) = table.filter(|table| embedded.is_none() || !table.contains_key(last))
        else {
            continue;
        };
        table[last] = value("");
        if let Some(mut key) = table.key_mut(last) {
            let above = key
                .leaf_decor()
                .prefix()
                .and_then(|prefix| prefix.as_str())
                .unwrap_or_default()
                .to_owned();
            key.leaf_decor_mut().set_prefix(format!(
                "{above}# \"{}\"\n",
                word.as_written().replace(char::is_control, " ")
            ));
        }
    }
    document["language_name"] = value(locale.own_name());
    format!(
        "{}# A word that is left empty is shown in English.\n\n{document}",
        plural_comment(locale)
    )
}
