//! `init`, `new module` and `eject`. None of them overwrites a file.

use std::path::Path;

use super::{Console, Failure, read_project};
use crate::base::diagnostic::{Code, Diagnostic, suggest};
use crate::base::ordering::distinct;
use crate::base::text::composed;
use crate::files::{Edits, defaults, folder_and_name, parent};
use crate::locale::{LanguageId, built_in, tag};
use crate::output::authoring::{Editor, create};
use crate::pipeline::Pipeline;
use crate::project::names::stem;
use crate::project::native::{CONTENT, MODULES, SETTINGS, words_file};
use crate::resolve::humanised;

const EXAMPLE: &str = "dice";

pub(super) fn site(folder: &Path, console: &Console) -> Result<(), Failure> {
    if folder.join(SETTINGS).exists() {
        return Err(exists(
            &folder.join(SETTINGS).display().to_string(),
            "there is a site here already: choose another folder",
        ));
    }
    let name = std::path::absolute(folder)
        .ok()
        .and_then(|folder| Some(humanised(&folder.file_name()?.to_string_lossy())));
    let settings = include_str!("starter/site.toml")
        .replace("\"My site\"", &quoted(name.as_deref().unwrap_or("My site")));
    let files = [
        (SETTINGS.to_owned(), settings),
        (
            format!("{CONTENT}en/index.md"),
            include_str!("starter/index.md").to_owned(),
        ),
        (
            ".github/workflows/pages.yml".to_owned(),
            include_str!("starter/pages.yml").to_owned(),
        ),
        (".gitignore".to_owned(), "/public/\n".to_owned()),
    ];
    let page = format!("{CONTENT}en/{EXAMPLE}.md");
    let example = module_files(EXAMPLE, "Two dice", MODULES, page, "en");
    let files = Vec::from_iter(files.into_iter().chain(example));
    let is_new = |path: &str| folder.join(path).symlink_metadata().is_err();
    let new_files = files.iter().filter(|(path, _)| is_new(path));
    let editor = Editor::lock(folder)?;
    let edits: Edits = new_files
        .map(|(path, text)| (path.clone(), Some(text.clone())))
        .collect();
    editor.write(&edits)?;
    for (path, _) in &files {
        let verb = if edits.contains_key(path) {
            "Wrote"
        } else {
            "Kept your"
        };
        console.info(&format!("{verb} {}", folder.join(path).display()));
    }
    console.info(&format!(
        "Next: go to {} and run `proofpress serve`.",
        folder.display()
    ));
    Ok(())
}

pub(super) fn module(site: &Pipeline, name: &str, console: &Console) -> Result<(), Failure> {
    let name = composed(name);
    if name.eq_ignore_ascii_case("readme")
        || !name.starts_with(char::is_alphanumeric)
        || !name
            .chars()
            .all(|c| c.is_alphanumeric() || c == '-' || c == '_')
    {
        let error = Diagnostic::error(
            Code::BadValue,
            format!("`{name}` cannot be the name of a module"),
        );
        return Err(Failure::Call(
            error.hint("use letters, digits and hyphens, as in `coin-flips`"),
        ));
    }
    let editor = Editor::lock(&site.layout.root)?;
    let (project, _) = read_project(site)?;
    let page = project
        .storage
        .file(&format!("{name}.md"), LanguageId::SOURCE);
    let (folder, tag) = (&project.module_folder, project.languages.source().tag());
    let files = module_files(&name, &humanised(&name), folder, page, tag);
    let is_at_name = |other: &str| stem(other).to_lowercase() == stem(&name).to_lowercase();
    let mut pages = project.inventory.source().pages.iter();
    let page = pages.find_map(|(other, path)| is_at_name(other).then_some(path));
    if let Some(taken) = page.or_else(|| {
        files
            .iter()
            .map(|(path, _)| path)
            .find(|path| project.files.on_disk(path).exists())
    }) {
        return Err(exists(taken, "choose another name"));
    }
    for path in editor.write(
        &files
            .into_iter()
            .map(|(path, text)| (path, Some(text)))
            .collect(),
    )? {
        console.info(&format!("Wrote {path}"));
    }
    Ok(())
}

fn module_files(
    name: &str,
    title: &str,
    folder: &str,
    page_file: String,
    tag: &str,
) -> [(String, String); 3] {
    let named = |text: &str| text.replace("NAME", name);
    let mut page = named(&include_str!("starter/module.md").replace("\"TITLE\"", &quoted(title)));
    // The example is English, and other languages have other counts of plural forms.
    if tag::primary(tag) != "en" {
        page = page.replace(": way / ways }}", " }} ways");
    }
    [
        (
            format!("{folder}{name}.toml"),
            named(include_str!("starter/module.toml")),
        ),
        (
            format!("{folder}{name}.csv"),
            include_str!("starter/module.csv").to_owned(),
        ),
        (page_file, page),
    ]
}

pub(super) fn eject(
    site: &Pipeline,
    typed: Option<&str>,
    console: &Console,
) -> Result<(), Failure> {
    let typed = typed.map(|typed| typed.replace('\\', "/"));
    // The words are written under the tag that was typed, such as `zh-TW`.
    let typed_tag = typed.as_deref().and_then(|it| it.rsplit('/').nth(1));
    let typed_tag = typed_tag.filter(|tag| built_in::matching(tag).is_some());
    let tags = distinct(built_in::tags().map(|tag| -> &str { tag }).chain(typed_tag));
    let words = Vec::from_iter(tags.into_iter().map(|tag| {
        let text = built_in::document(tag).to_string();
        (words_file(tag), text)
    }));
    let words = words
        .iter()
        .map(|(path, text)| (path.clone(), text.as_bytes()));
    let mut all = Vec::from_iter(words);
    for (path, bytes) in defaults::all() {
        all.push((path, bytes));
    }
    let paths = all.iter().map(|(path, _)| path.as_str());
    let Some(typed) = typed else {
        console.result(String::from_iter(paths.map(|path| format!("{path}\n"))))?;
        return Ok(());
    };
    let typed = typed.trim_start_matches("./");
    let is_meant = |path: &str| path == typed || path.ends_with(&format!("/{typed}"));
    let matching = Vec::from_iter(all.iter().filter(|(path, _)| is_meant(path)));
    let [(path, bytes)] = matching[..] else {
        let is_alike = |path: &str| path.ends_with(folder_and_name(typed).1);
        let has_alike = paths.clone().any(is_alike);
        let hint = suggest(typed, paths.filter(|path| is_alike(path) || !has_alike));
        let message = format!("`{typed}` does not name one default file");
        let error = Diagnostic::error(Code::UnknownName, message);
        let hint = format!("{hint} `proofpress eject` lists them all");
        return Err(Failure::Call(error.hint(hint)));
    };
    let path = &match path
        .strip_prefix(CONTENT)
        .filter(|_| site.layout.is_foreign)
    {
        // The project's reader knows where a language keeps its words.
        Some(words) => {
            let (project, _) = read_project(site)?;
            let language = project
                .language_named(parent(words))
                .map_err(Failure::Call)?;
            project.storage.file("ui.toml", language)
        }
        None => site.layout.theme_folder() + path,
    };
    if !create(&site.layout.root.join(path), bytes)? {
        return Err(exists(
            path,
            "move it away first, if you want the default again",
        ));
    }
    console.info(&format!("Wrote {path}"));
    Ok(())
}

fn quoted(text: &str) -> String {
    toml_edit::Value::from(text).to_string()
}

fn exists(path: &str, hint: &str) -> Failure {
    Failure::Call(
        Diagnostic::error(Code::Exists, "this file exists, and is never overwritten")
            .in_file(path)
            .hint(hint),
    )
}
