//! `new language`: lists a language in the settings, and writes the files to translate.

mod settings;

use std::collections::HashMap;

use toml_edit::{DocumentMut, Item, Table, value};

use super::review::Review;
use super::{Console, Failure, conclude, read_project};
use crate::base::diagnostic::{Code, Diagnostic, count};
use crate::files::{Edits, join};
use crate::locale::words::key_parts;
use crate::locale::{LanguageId, Locale, built_in};
use crate::output::authoring::Editor;
use crate::pipeline::Pipeline;
use crate::project::Project;
use crate::translation::Catalog;
use crate::translation::starting_copy::{plural_comment, with_forms_of};

/// For a language that is listed already, writes the files that it lacks.
pub(super) fn run(site: &Pipeline, typed: &str, console: &Console) -> Result<(), Failure> {
    let locale = Locale::new(typed).map_err(Failure::Call)?;
    let editor = Editor::lock(&site.layout.root)?;
    let (project, mut report) = read_project(site)?;
    report
        .retain(|found| found.is_error() && found.0.file.as_deref() == Some(&site.layout.settings));
    conclude(report, console)?;
    if project.storage.refusal().is_some() {
        return start_catalog(site, &project, &locale, editor, console);
    }
    let was_listed = project.language_named(typed).is_ok();
    let mut edits = Edits::new();
    if !was_listed {
        let (path, text) = settings::with_language(&site.layout, &project, &locale)?;
        edits.insert(path, Some(text));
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
            Some(words_to_translate(&project, language)),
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
            // The notes for the translator are front matter of ours, which another tool would show as text.
            let own = if site.layout.is_foreign {
                with_forms_of(&locale, &page.source)
            } else {
                proposal.text
            };
            edits.insert(text, Some(own.text().to_owned()));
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
    if edits.contains_key(&site.layout.own_settings())
        && site.layout.own_settings() != site.layout.settings
    {
        console.info("Listed the language in proofpress.toml. MkDocs itself takes the new files for ordinary pages, until its plugin i18n lists the language too.");
    }
    console.info(&format!(
        "Wrote {} to translate in {}.\nPlural forms: {}.\nPreview with `proofpress serve`; when a page is done, run `proofpress accept {} PAGE`.",
        count(files, "file"),
        folder.folder,
        locale.explain_forms(),
        locale.tag()
    ));
    Ok(())
}

/// A book's language is one PO file. A book that has none yet gets the preprocessor that reads them.
fn start_catalog(
    site: &Pipeline,
    project: &Project,
    locale: &Locale,
    editor: Editor,
    console: &Console,
) -> Result<(), Failure> {
    let (settings, folder) = (project.settings.source.text(), site.layout.folder());
    let keys: DocumentMut = settings.parse().unwrap_or_default();
    let gettext = keys.get("preprocessor").and_then(|it| it.get("gettext"));
    let po_dir = gettext
        .and_then(|it| it.get("po-dir")?.as_str())
        .unwrap_or("po");
    let path = join(folder, &format!("{po_dir}/{}.po", locale.tag())).unwrap_or_default();
    if project.language_named(locale.tag()).is_ok() || project.files.on_disk(&path).exists() {
        let error = Diagnostic::error(
            Code::Exists,
            format!("the book has the language `{}` already", locale.tag()),
        );
        return Err(Failure::Call(
            error.hint("`proofpress status` shows what needs work"),
        ));
    }
    let labels = project.nav.source().iter().flat_map(|nav| &nav.items);
    let pages = labels
        .clone()
        .filter_map(|item| project.inventory.source().prepared.get(&item.page()?));
    let file = Catalog::starting_file(
        locale,
        labels.map(|item| &*item.label),
        pages.map(|it| &it.text),
    );
    let mut edits = Edits::from([(path.clone(), Some(file))]);
    if gettext.is_none() {
        let section = "[preprocessor.gettext]\nafter = [\"links\"]\noptional = true\n";
        edits.insert(
            site.layout.settings.clone(),
            Some(format!("{settings}\n{section}")),
        );
    }
    editor.write(&edits)?;
    let files = Vec::from_iter(edits.into_keys()).join(" and ");
    console.info(&format!(
        "Wrote {files}.\nTranslate the entries of {path}, and preview with `proofpress serve`."
    ));
    Ok(())
}

/// Lists the words that the site uses, each under a comment with the original.
/// One that is not built in is left empty, so that it does not pass for translated.
fn words_to_translate(project: &Project, id: LanguageId) -> String {
    let (language, used) = (&project.languages[id], project.used_words());
    let known: HashMap<_, _> = language.words().collect();
    // The English file has the comments that explain the words.
    let mut document = built_in::document("en");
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
        let Some(table) = table else { continue };
        if !used.contains(key) {
            table.remove(last);
            // An implicit table has no heading once it is empty.
            table.set_implicit(true);
            continue;
        }
        let own = known
            .get(key)
            .filter(|it| it.locale.tag() == language.tag());
        let is_missing = project.coverage[id].missing.iter().any(|it| it == key);
        let own = own.filter(|_| !is_missing).map(|it| it.as_written());
        table[last] = value(own.unwrap_or_default());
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
    document["language_name"] = value(language.name());
    format!(
        "{}# A word that is left empty is shown in English, unless proofpress has it in your language.\n\
         # Those that are filled in are model-translated: please correct them.\n\n{document}",
        plural_comment(&language.locale)
    )
}
