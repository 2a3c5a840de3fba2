//! `[run]` in the settings.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;

use crate::base::diagnostic::{Code, Diagnostic, Report};
use crate::files::toml_text::Sections;

/// This key stands for every language of terminal sessions.
pub(super) const CONSOLE: &str = "console";
pub(super) const FILE: &str = "{file}";
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);

#[derive(Clone, Hash)]
pub(crate) struct Settings {
    /// How long one block may take.
    pub(super) timeout: Duration,
    pub(super) env: BTreeMap<String, String>,
    /// Folders to put first on the `PATH`, from the site's folder.
    path: Vec<String>,
    /// The command of each language.
    pub(super) commands: BTreeMap<String, Vec<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Language {
    command: Vec<String>,
}

impl Default for Settings {
    fn default() -> Self {
        let commands = [
            (CONSOLE, "bash"),
            ("sh", "sh -e {file}"),
            ("bash", "bash -e {file}"),
            ("python", "python3 {file}"),
            ("js", "node {file}"),
        ];
        let words = |command: &str| Vec::from_iter(command.split(' ').map(str::to_owned));
        Self {
            timeout: DEFAULT_TIMEOUT,
            env: BTreeMap::new(),
            path: Vec::new(),
            commands: commands
                .map(|(name, command)| (name.to_owned(), words(command)))
                .into(),
        }
    }
}

impl Settings {
    /// Returns the folders in which blocks and modules look for a program first.
    pub(crate) fn program_folders(&self, site: &Path) -> Vec<PathBuf> {
        self.path.iter().map(|folder| site.join(folder)).collect()
    }

    pub(crate) fn read(keys: &mut Sections<'_>, report: &mut Vec<Diagnostic>) -> Self {
        let (mut settings, toml) = (Self::default(), keys.toml);
        for (key, value) in keys.entries("run", report) {
            let span = value.span();
            let refusal = |message: &str, hint: &str| {
                toml.locate(
                    Diagnostic::error(Code::BadValue, message).hint(hint),
                    span.clone(),
                )
            };
            let read = match key.get_ref().as_str() {
                "env" => toml.read(value).map(|env| settings.env = env),
                "path" => toml.read(value).map(|path| settings.path = path),
                "timeout" => toml.read(value).and_then(|seconds: f64| {
                    if !(seconds > 0.0 && seconds <= 1e9) {
                        return Err(refusal("this is no time to wait", "give seconds, such as `timeout = 300`"));
                    }
                    settings.timeout = Duration::from_secs_f64(seconds);
                    Ok(())
                }),
                name if !value.get_ref().is_table() => Err(refusal(
                    &format!("`{name}` is no setting of `[run]`"),
                    "write `timeout`, `env`, `path`, or a section such as `[run.ruby]` with a `command`",
                )),
                name => toml.read(value).and_then(|Language { command }| {
                    let has_file = command.iter().any(|word| word.contains(FILE));
                    if command.is_empty() || has_file == (name == CONSOLE) {
                        let hint = "write `[\"ruby\", \"{file}\"]` for a language, or a shell such as `[\"sh\"]` for `console`";
                        return Err(refusal("this command could not run a block", hint));
                    }
                    settings.commands.insert(name.to_lowercase(), command);
                    Ok(())
                }),
            };
            report.keep(read);
        }
        settings
    }
}
