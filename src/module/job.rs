//! The costly step of a module: running its solver or command, or parsing its data file.

use std::env::consts::EXE_SUFFIX;
use std::path::{PathBuf, is_separator};

use super::source::Command;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::progress::Progress;
use crate::base::source::Source;
use crate::facts::data::DataFile;
use crate::facts::{Fact, command};
use crate::files::toml_text::{TomlText, Value};
use crate::files::{Files, parent, strip_ending};
use crate::solvers::{RegisteredSolver, Solved};

/// One run of a solver or a command, or one reading of a data file. It can list its settings and
/// files, so that the preview knows when to reuse a result.
pub(crate) enum Job<'a> {
    Data(&'a DataFile),
    Solver {
        module: &'a Source,
        solver: &'a RegisteredSolver,
        input: Value<'a>,
    },
    Command {
        module: &'a Source,
        command: &'a Command,
    },
}

pub(crate) type JobResult = Result<Solved, Vec<Diagnostic>>;

/// What a job needs to run.
pub(crate) struct Environment<'a> {
    pub files: &'a Files,
    pub allow_commands: bool,
    /// A command's program is looked for in these folders before those of the `PATH`.
    pub path: Vec<PathBuf>,
    pub progress: &'a Progress,
}

impl Job<'_> {
    pub(crate) fn run(&self, environment: &Environment<'_>) -> JobResult {
        match self {
            Self::Data(file) => file.read(environment.files).map(without_views),
            Self::Solver {
                module,
                solver,
                input,
            } => (solver.solve)(TomlText::whole(module), input.clone(), environment.progress),
            Self::Command { module, command } => {
                let facts = run_command(command, module, environment);
                Ok(without_views(
                    facts.map_err(|error| error.at(module, command.words.span()))?,
                ))
            }
        }
    }

    /// Returns a name that no other job has.
    pub(crate) fn name(&self) -> &str {
        match self {
            Self::Data(file) => &file.name,
            Self::Solver { module, .. } => module.path(),
            Self::Command { command, .. } => &command.name,
        }
    }

    /// Returns a text that changes with every setting that can change the result.
    pub(crate) fn settings(&self) -> String {
        match self {
            Self::Data(file) => file.name.clone(),
            Self::Solver {
                module,
                solver,
                input,
            } => {
                let input = TomlText::whole(module).read::<toml::Value>(input.clone());
                format!("{} {input:?}", solver.name)
            }
            Self::Command { module, .. } => module.text().to_owned(),
        }
    }

    /// Returns the data file or the script.
    pub(crate) fn main_file(&self) -> Option<&str> {
        match self {
            Self::Data(file) => Some(&file.path),
            Self::Solver { .. } => None,
            Self::Command { command, .. } => command.inputs.first().map(String::as_str),
        }
    }

    /// Returns the files that a command is likely to read: those among its arguments, and the data
    /// files and scripts of the same language in its module's folder.
    pub(crate) fn other_files<'a>(&'a self, files: &'a Files) -> Vec<&'a str> {
        let Self::Command { module, command } = self else {
            return Vec::new();
        };
        let script = self.main_file().unwrap_or_default();
        let endings = [
            script.rsplit('.').next().unwrap_or_default(),
            "json",
            "csv",
            "tsv",
        ];
        let beside = files.under(&format!("{}/", parent(module.path())));
        let companions =
            beside.filter(|path| *path != script && strip_ending(path, &endings).is_some());
        let arguments = command.inputs.iter().skip(1).map(String::as_str);
        companions.chain(arguments).collect()
    }
}

fn run_command(
    command: &Command,
    module: &Source,
    environment: &Environment<'_>,
) -> Result<Fact, Diagnostic> {
    if !environment.allow_commands {
        return Err(Diagnostic::error(
            Code::Command,
            "this module runs a command, and commands are not allowed",
        )
        .hint("if you trust this site, add --allow-commands"));
    }
    let folder = environment.files.on_disk(parent(module.path()));
    let mut words = command.words.get_ref().clone();
    if let Some(program) = words
        .first_mut()
        .filter(|name| !name.contains(is_separator))
    {
        let name = format!("{program}{EXE_SUFFIX}");
        let mut own = environment.path.iter().map(|folder| folder.join(&name));
        if let Some(file) = own.find(|file| file.is_file()) {
            *program = file.to_string_lossy().into_owned();
        }
    }
    command::run(&words, &folder, command.timeout, command.output)
}

fn without_views(facts: Fact) -> Solved {
    Solved {
        facts,
        notes: Vec::new(),
        views: None,
    }
}
