//! The reader of a MkDocs project.
//!
//! ```yaml
//! site_name: Tools              # `settings`, with the theme, the repository, and extra styles and scripts
//! exclude_docs: drafts/         # `exclusions`
//! nav: [index.md]               # `nav`
//! plugins: [i18n, redirects]    # `plugins`, and `languages` for i18n
//! markdown_extensions: [abbr]   # these make the `Dialect`
//! ```
//!
//! `yaml` reads the file. Whatever is not carried out gets one message at its line.

mod exclusions;
mod languages;
mod nav;
mod plugins;
mod publishing;
mod settings;
mod theme;
mod yaml;

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::Arc;

use exclusions::Exclusions;
use languages::Languages;
use plugins::Plugins;
use yaml::Node;

use super::docs_folder::DocsFolder;
use super::{Layout, Project, foreign};
use crate::base::diagnostic::{Code, Diagnostic, Report};
use crate::base::source::Source;
use crate::files::{Edits, Files};

pub(super) fn layout(folder: &Path) -> Option<Layout> {
    let name = ["mkdocs.yml", "mkdocs.yaml"]
        .into_iter()
        .find(|it| folder.join(it).is_file())?;
    let first = foreign::layout(folder, name, &[], "site", read);
    // A fault in the file is reported when the project is read. Until then the defaults serve.
    let config = load(
        &first,
        &first.files(&Edits::new(), &mut Vec::new()),
        &mut Vec::new(),
    )
    .ok();
    let path = |key| {
        config
            .as_ref()?
            .get(key)?
            .text()
            .ok()
            .filter(|it| first.path(it).is_ok())
    };
    let (docs, output) = (path("docs_dir"), path("site_dir"));
    let (docs, output) = (
        docs.as_deref().unwrap_or("docs"),
        output.as_deref().unwrap_or("site"),
    );
    Some(foreign::layout(folder, name, &[docs], output, read))
}

fn load(
    layout: &Layout,
    files: &Files,
    sources: &mut Vec<Arc<Source>>,
) -> Result<Node, Diagnostic> {
    yaml::load(files, &files.beside("", &layout.settings)?, sources)
}

fn read(layout: &Layout, files: Files, report: &mut Vec<Diagnostic>) -> Option<Project> {
    let mut sources = Vec::new();
    let config = &report.keep(load(layout, &files, &mut sources))?;
    let folder = report.keep(docs_folder(config, layout))?;
    let plugins = Plugins::read(config, report);
    let languages = Languages::read(config, &plugins, report)?;
    let exclusions = Exclusions::read(config, &plugins, report);
    let all = files.names_in(&folder).filter(|it| !exclusions.has(it));
    let all: BTreeMap<_, _> = all
        .map(|it| (it.to_owned(), format!("{folder}{it}")))
        .collect();

    let mut settings = foreign::settings(sources.remove(0), String::new(), languages.locales());
    settings.other_sources = sources;
    settings::read(config, layout, &folder, &all, &mut settings, report);
    settings.publishing = publishing::read(config, &plugins, &all, report);
    settings.redirects = plugins.redirects(&all, report);
    let module_folder = foreign::apply_own_settings(&mut settings, layout, &files, &all, report);

    let docs = DocsFolder {
        folder,
        codes: settings
            .locales
            .values()
            .map(|it| languages.code_of(it))
            .collect(),
        has_language_folders: languages.has_folders,
        irregular: HashMap::new(),
    };
    let is_built = |path: &str| {
        languages
            .unbuilt
            .iter()
            .all(|it| docs.without_code(path, it).is_none())
    };
    let wanted = all.iter().filter(|(within, _)| is_built(within));
    let wanted = Vec::from_iter(wanted.map(|(_, file)| file.clone()));
    let has_folders = config
        .get("use_directory_urls")
        .and_then(|it| report.keep(it.flag()));
    let page_ending = if has_folders == Some(false) {
        ".html"
    } else {
        "/"
    };
    let project = docs.into_project(files, settings, &wanted, page_ending, report);
    Some(Project {
        nav: nav::read(config, &plugins, &languages, &project, report),
        dialect: plugins.dialect(config, layout, report),
        module_folder,
        ..project
    })
}

/// Returns the folder of the pages, with its closing `/`.
fn docs_folder(config: &Node, layout: &Layout) -> Result<String, Diagnostic> {
    let place = config.get("docs_dir");
    let written = place.map_or(Ok("docs".to_owned()), Node::text)?;
    let mark = |error| place.unwrap_or(config).mark(error);
    let folder = layout.path(&written).map_err(mark)?;
    let (message, hint) = if !layout.root.join(&folder).is_dir() {
        (
            format!("there is no folder `{written}`"),
            "name the folder of the pages as `docs_dir`",
        )
    } else if foreign::with_slash(&folder) == layout.folder() {
        (
            format!("`{written}` would publish the settings too"),
            "keep the pages in a folder of their own",
        )
    } else if !layout.inputs.contains(&folder) {
        (
            "the folder of the pages has changed".to_owned(),
            "start proofpress again",
        )
    } else {
        return Ok(foreign::with_slash(&folder));
    };
    Err(mark(Diagnostic::error(Code::BadValue, message).hint(hint)))
}
