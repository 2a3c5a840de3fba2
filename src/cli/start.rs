//! `init`, `new module` and `eject`. None of them overwrites a file.

use std::path::Path;

use super::{Console, Failure, read_project};
use crate::base::diagnostic::{Code, Diagnostic, suggest};
use crate::base::text::composed;
use crate::files::{Edits, defaults};
use crate::locale::tag;
use crate::module;
use crate::output::authoring::{Editor, create};
use crate::pipeline::Pipeline;
use crate::project::inventory::page_folder;
use crate::project::settings;
use crate::resolve::humanised;

const EXAMPLE: &str = "dice";

pub(super) fn site(folder: &Path, console: &Console) -> Result<(), Failure> {
    if folder.join(settings::PATH).exists() {
        return Err(exists(
            &folder.join(settings::PATH).display().to_string(),
            "there is a site here already: choose another folder",
        ));
    }
    let name = std::path::absolute(folder)
        .ok()
        .and_then(|folder| Some(humanised(&folder.file_name()?.to_string_lossy())));
    let settings = include_str!("starter/site.toml")
        .replace("\"My site\"", &quoted(name.as_deref().unwrap_or("My site")));
    let files = [
        (settings::PATH.to_owned(), settings),
        (
            "content/en/index.md".to_owned(),
            include_str!("starter/index.md").to_owned(),
        ),
        (
            ".github/workflows/pages.yml".to_owned(),
            include_str!("starter/pages.yml").to_owned(),
        ),
        (".gitignore".to_owned(), "/public/\n".to_owned()),
    ];
    let files = Vec::from_iter(files.into_iter().chain(module_files(
        EXAMPLE,
        "Two dice",
        "content/en/",
        "en",
    )));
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
    let editor = Editor::lock(&site.root)?;
    let (project, _) = read_project(site)?;
    let source = project.folders.source();
    let files = module_files(
        &name,
        &humanised(&name),
        &source.path,
        project.languages.source().tag(),
    );
    let address = page_folder(&name).to_lowercase();
    let page = source
        .pages
        .iter()
        .find(|(other, _)| page_folder(other).to_lowercase() == address)
        .map(|(_, path)| path);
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

fn module_files(name: &str, title: &str, pages: &str, tag: &str) -> [(String, String); 3] {
    let named = |text: &str| text.replace("NAME", name);
    let mut page = named(&include_str!("starter/module.md").replace("\"TITLE\"", &quoted(title)));
    // The example is English, and other languages have other counts of plural forms.
    if tag::primary(tag) != "en" {
        page = page.replace(": way / ways }}", " }} ways");
    }
    [
        (
            format!("{}{name}.toml", module::FOLDER),
            named(include_str!("starter/module.toml")),
        ),
        (
            format!("{}{name}.csv", module::FOLDER),
            include_str!("starter/module.csv").to_owned(),
        ),
        (format!("{pages}{name}.md"), page),
    ]
}

pub(super) fn eject(
    site: &Pipeline,
    typed: Option<&str>,
    console: &Console,
) -> Result<(), Failure> {
    let all = defaults::all();
    let Some(typed) = typed.map(|typed| typed.replace('\\', "/")) else {
        console.result(
            all.iter()
                .map(|(path, _)| format!("{path}\n"))
                .collect::<String>(),
        )?;
        return Ok(());
    };
    let typed = typed.trim_start_matches("./");
    let matching: Vec<_> = all
        .iter()
        .filter(|(path, _)| path == typed || path.ends_with(&format!("/{typed}")))
        .collect();
    let [(path, bytes)] = matching[..] else {
        let file = typed.rsplit('/').next().unwrap_or_default();
        let alike: Vec<&str> = all
            .iter()
            .map(|(path, _)| path.as_str())
            .filter(|path| path.ends_with(file))
            .collect();
        let hint = suggest(
            typed,
            if alike.is_empty() {
                all.iter().map(|(path, _)| path.as_str()).collect()
            } else {
                alike
            },
        );
        let error = Diagnostic::error(
            Code::UnknownName,
            format!("`{typed}` does not name one default file"),
        );
        return Err(Failure::Call(
            error.hint(format!("{hint} `proofpress eject` lists them all")),
        ));
    };
    if !create(&site.root.join(path), bytes)? {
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
