//! What the readers of other tools' projects share.
//!
//! Such a project is read where it lies. Its files are named from the repository that holds it, so
//! `docs/mkdocs.yml` may include `../README.md`, and nothing beyond. `proofpress.toml` may stand
//! beside the tool's file, and its settings win.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::layout::Reader;
use super::names::page_name;
use super::{Layout, Settings};
use crate::base::diagnostic::{Code, Diagnostic, Report, Severity};
use crate::base::source::Source;
use crate::document::TypedNumbers;
use crate::files::toml_text::{Sections, TomlText};
use crate::files::{Edits, Files, folder_and_name, join, site_path, strip_ending};
use crate::locale::{Locale, PerLanguage};

pub(super) const OWN_SETTINGS: &str = "proofpress.toml";
/// Books that are published side by side link to each other, as with `../std/index.html`.
pub(crate) const LEAVES_SITE: &str = "this link leads out of the site and cannot be checked";
const OWN_THEME: [&str; 2] = ["proofpress/templates", "proofpress/static"];

/// What is lost where a setting is not carried out.
#[derive(Clone, Copy)]
pub(super) enum Loss {
    Looks,
    Content,
}

/// `settings`, `inputs` and `output` are written from `folder`, as the tool's own file has them.
///
/// An input or an output outside the repository is left out. The reader reports it, since it knows the line.
pub(super) fn layout(
    folder: &Path,
    settings: &str,
    inputs: &[&str],
    output: &str,
    reader: Reader,
) -> Layout {
    let root = folder
        .ancestors()
        .find(|it| it.join(".git").exists())
        .unwrap_or(folder);
    let within = site_path(root, folder);
    let mut layout = Layout {
        root: root.to_owned(),
        inputs: Vec::new(),
        settings: join(&within, settings).unwrap_or_default(),
        output: output.to_owned(),
        is_foreign: true,
        allow_commands: false,
        reader,
    };
    let files = layout.files(&Edits::new(), &mut Vec::new());
    let own = own_settings(&layout, &files).and_then(Result::ok);
    let keys = own
        .as_ref()
        .and_then(|own| own.text().parse::<toml::Table>().ok());
    let named = keys.as_ref().and_then(|keys| keys.get("modules")?.as_str());
    // Many repositories have a `modules` of another kind, which should not even be listed.
    let entries = folder
        .join("modules")
        .read_dir()
        .into_iter()
        .flatten()
        .flatten();
    let mut names = entries.map(|entry| entry.file_name());
    let has_toml = names.any(|name| strip_ending(&name.to_string_lossy(), &["toml"]).is_some());
    let modules = named.or(has_toml.then_some("modules"));
    let inputs = inputs.iter().copied().chain(modules).chain(OWN_THEME);
    layout.inputs = inputs.filter_map(|input| layout.path(input).ok()).collect();
    layout
}

impl Layout {
    /// Returns the folder of the settings from the root: "", or a path with its closing `/`.
    pub(crate) fn folder(&self) -> &str {
        folder_and_name(&self.settings).0
    }

    /// Another tool may have a use for `templates/` and `static/`, so there ours lie in `proofpress/`.
    pub(crate) fn theme_folder(&self) -> String {
        match self.is_foreign {
            true => format!("{}proofpress/", self.folder()),
            false => String::new(),
        }
    }

    /// Returns the path of `proofpress.toml`, whether or not it exists.
    pub(crate) fn own_settings(&self) -> String {
        format!("{}{OWN_SETTINGS}", self.folder())
    }

    /// Returns the path from the root of one that is written in the settings.
    pub(super) fn path(&self, written: &str) -> Result<String, Diagnostic> {
        let written = written.replace('\\', "/");
        let is_absolute = written.starts_with('/') || written.contains(':');
        let is_gits = |path: &String| path.split('/').any(|it| it.eq_ignore_ascii_case(".git"));
        let path = join(self.folder(), &written).filter(|path| !is_absolute && !is_gits(path));
        path.ok_or_else(|| {
            Diagnostic::error(
                Code::OutsideSite,
                "this leads outside the repository's files",
            )
            .hint("name a folder inside the repository, by its path from this file")
        })
    }
}

/// Adds the closing `/` to the path of a folder, unless it is the root.
pub(super) fn with_slash(folder: &str) -> String {
    format!("{folder}/").trim_start_matches('/').to_owned()
}

/// Reads a file that lies in none of the inputs. The preview watches it, whether or not it exists.
pub(super) fn text(files: &Files, path: &str) -> Result<Source, Diagnostic> {
    files.text(&files.beside("", path)?)
}

fn own_settings(layout: &Layout, files: &Files) -> Option<Result<Source, Diagnostic>> {
    let read = text(files, &layout.own_settings());
    Some(read).filter(|read| !matches!(read, Err(error) if error.0.code == Code::MissingFile))
}

/// Returns the settings that other tools have in common. `source` is the tool's own file.
pub(super) fn settings(
    source: Arc<Source>,
    title: String,
    locales: PerLanguage<Arc<Locale>>,
) -> Settings {
    Settings {
        title,
        source_at_root: true,
        raw_html: true,
        typed_numbers: Some(TypedNumbers::Allow),
        ..Settings::new(source, locales)
    }
}

/// Puts `proofpress.toml`, if there is one, over the settings. Returns the folder of the modules.
pub(super) fn apply_own_settings(
    settings: &mut Settings,
    layout: &Layout,
    files: &Files,
    static_files: &BTreeMap<String, String>,
    report: &mut Vec<Diagnostic>,
) -> String {
    let mut modules = None;
    if let Some(source) = own_settings(layout, files).and_then(|read| report.keep(read)) {
        let source = Arc::new(source);
        let toml = TomlText::whole(&source);
        if let Some(table) = report.keep(toml.parse()) {
            let keys = &mut Sections { toml, table };
            let folder = |path: &str| {
                layout
                    .path(path)
                    .map_err(|it| it.0.hint.unwrap_or_default())
            };
            modules = keys.take_text("modules", "a folder of the repository", folder, report);
            settings.take_keys(keys, &["modules"], &source, static_files, report);
        }
        settings.other_sources.push(source);
    }
    with_slash(&modules.unwrap_or_else(|| format!("{}modules", layout.folder())))
}

/// `what` is the subject of the sentence, such as "the plugin `blog`".
pub(super) fn not_carried_out(what: &str, loss: Loss) -> Diagnostic {
    let found = Diagnostic::warning(Code::Unsupported, format!("{what} is not carried out"));
    match loss {
        Loss::Looks => found
            .with_severity(Severity::Note)
            .hint("no page loses any of its text"),
        Loss::Content => {
            found.hint("what it adds or changes is missing: compare the pages that rely on it")
        }
    }
}

/// Makes a warning of each error that the project's own tool would pass over, such as a dead link.
///
/// A false claim, a faulty placeholder, a broken setting and a path that leaves the repository stay errors.
pub(crate) fn pass_over<'a>(report: impl IntoIterator<Item = &'a mut Diagnostic>) {
    use Code::{
        BadValue, Block, BrokenLink, DuplicateId, Footnote, Formula, Include, Link, MissingFile,
        RawHtml, ScriptUrl, Syntax, TranslationDiffers, UnknownKey,
    };
    for found in report.into_iter().filter(|found| found.is_error()) {
        let is_passed_over = match found.0.code {
            BrokenLink | Link | ScriptUrl | RawHtml | Formula | Block | Include | Footnote
            | DuplicateId | TranslationDiffers => true,
            BadValue | MissingFile | Syntax | UnknownKey => {
                found.0.file.as_deref().and_then(page_name).is_some()
            }
            Code::Limit => found.0.message.starts_with("this formula"),
            _ => false,
        };
        if found.0.message == LEAVES_SITE {
            found.0.severity = Severity::Note;
        } else if is_passed_over {
            found.0.severity = Severity::Warning;
        }
    }
}
