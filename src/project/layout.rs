//! What is known of a project before it is read: enough to watch it, and to keep the output out of it.

use std::path::PathBuf;

use super::Project;
use crate::base::diagnostic::Diagnostic;
use crate::files::{Edits, Files};

/// The file in an output folder that lists what builds wrote there.
pub(crate) const MANIFEST: &str = ".proofpress-manifest.json";

#[derive(Clone)]
pub(crate) struct Layout {
    /// The canonical path of the folder that every file is named from. Nothing outside it is read.
    pub root: PathBuf,
    /// The folders and files that the project is made from, without a closing `/`.
    pub inputs: Vec<String>,
    pub settings: String,
    /// Where `build` publishes without `--out`.
    pub output: String,
    /// It is another tool's project, so what that tool passes over is only a warning.
    pub is_foreign: bool,
    /// The project may name programs to run, such as a module's command.
    pub allow_commands: bool,
    pub reader: Reader,
}

/// Gives `None` if the settings cannot be read, since nothing else can be checked without them.
pub(super) type Reader = fn(&Layout, Files, &mut Vec<Diagnostic>) -> Option<Project>;

impl Layout {
    /// Lists the files as they would be after `edits`. The disk does not change.
    pub(crate) fn files(&self, edits: &Edits, report: &mut Vec<Diagnostic>) -> Files {
        let mut files = Files::list(&self.root, &self.inputs, edits, report);
        files.theme_folder = self.theme_folder();
        files
    }

    /// Reads the project as it would be after `edits`.
    pub(crate) fn read(&self, edits: &Edits, report: &mut Vec<Diagnostic>) -> Option<Project> {
        let mut project = (self.reader)(self, self.files(edits, report), report)?;
        let folder = project.files.in_theme("static/");
        let own = project.files.names_in(&folder).filter(|_| self.is_foreign);
        project
            .static_files
            .extend(own.map(|name| (name.to_owned(), format!("{folder}{name}"))));
        if project.settings.smart_punctuation {
            project.dialect.add_smart_punctuation();
        }
        Some(project.with_words(report))
    }
}
