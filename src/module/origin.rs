//! Where a module's facts come from: a solver, a data file or a command.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rayon::prelude::*;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::base::diagnostic::{Code, Diagnostic, Report, suggest};
use crate::base::progress::Progress;
use crate::base::source::{Source, Span};
use crate::facts::{Fact, command, data};
use crate::files::toml_text::Sections;
use crate::files::{Files, parent, strip_ending};
use crate::memo::{Digest, Memo, digest};
use crate::solvers::{Registered, Solved};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);

pub(super) enum Origin {
    Solver(Spanned<String>),
    /// The file's path in the site.
    Data(String),
    /// `inputs` are the files of the site that its words name.
    Command {
        words: Spanned<Vec<String>>,
        timeout: Duration,
        inputs: Vec<String>,
    },
}

impl Origin {
    pub(super) fn parse(
        sections: &mut Sections<'_>,
        path: &str,
        files: &Files,
        report: &mut Vec<Diagnostic>,
    ) -> Option<Self> {
        let toml = sections.toml;
        let span_of = |key: &str| sections.table.get_key_value(key).map(|(key, _)| key.span());
        let given: Vec<(&str, Span)> = ["solver", "data", "command"]
            .into_iter()
            .filter_map(|key| Some((key, span_of(key)?)))
            .collect();
        let [(kind, _)] = given[..] else {
            let error = Diagnostic::error(
                Code::MissingKey,
                "a module needs exactly one of `solver`, `data` and `command`",
            )
            .hint("put one above the first [section], such as `data = \"results.csv\"`");
            // With a misspelled key, that error says it all.
            if !given.is_empty() || report.is_empty() {
                report
                    .push(toml.locate(error, given.last().map_or(0..0, |(_, span)| span.clone())));
            }
            return None;
        };
        for (key, owner) in [("input", "solver"), ("timeout", "command")] {
            let stray = Diagnostic::error(
                Code::UnknownKey,
                format!("`{key}` goes only with `{owner}`"),
            )
            .hint("remove it");
            report.extend(
                span_of(key)
                    .filter(|_| kind != owner)
                    .map(|span| toml.locate(stray, span)),
            );
        }
        match kind {
            "solver" => sections.take(kind, report).map(Self::Solver),
            "data" => {
                let name: Spanned<String> = sections.take(kind, report)?;
                report
                    .keep(
                        files
                            .beside(path, name.get_ref())
                            .map_err(|error| toml.locate(error, name.span())),
                    )
                    .map(Self::Data)
            }
            _ => {
                let words: Spanned<Vec<String>> = sections.take(kind, report)?;
                let timeout = sections.take::<Spanned<f64>>("timeout", report).map_or(
                    Ok(DEFAULT_TIMEOUT),
                    |seconds| {
                        let error = Diagnostic::error(Code::BadValue, "this is no time to wait")
                            .hint("give seconds, such as `timeout = 300`");
                        let sensible = Duration::try_from_secs_f64(seconds.get_ref().min(1e9))
                            .ok()
                            .filter(|time| !time.is_zero());
                        sensible.ok_or_else(|| toml.locate(error, seconds.span()))
                    },
                );
                let inputs = words
                    .get_ref()
                    .iter()
                    .filter_map(|word| files.beside(path, word).ok())
                    .collect();
                Some(Self::Command {
                    words,
                    timeout: report.keep(timeout)?,
                    inputs,
                })
            }
        }
    }

    /// The site's files that the facts are known to depend on.
    pub(super) fn inputs(&self) -> &[String] {
        match self {
            Self::Solver(_) => &[],
            Self::Data(path) => std::slice::from_ref(path),
            Self::Command { inputs, .. } => inputs,
        }
    }
}

/// What a preview keeps of solving.
#[derive(Default)]
pub(crate) struct Solutions {
    /// By the path of the module or data file.
    pub solved: Memo<Solved>,
    inputs: Mutex<BTreeSet<String>>,
}

impl Solutions {
    /// The data files and scripts that builds have read, wherever in the site they are.
    pub(crate) fn inputs(&self) -> MutexGuard<'_, BTreeSet<String>> {
        self.inputs.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Each data file once, however many modules read it. One that failed is absent.
pub(super) type DataFiles = HashMap<String, Solved>;

pub(crate) struct Origins<'a> {
    pub files: &'a Files,
    pub solvers: &'a [Arc<dyn Registered>],
    pub allow_commands: bool,
    pub progress: &'a Progress,
    pub kept: Option<&'a Solutions>,
}

impl Origins<'_> {
    pub(super) fn read_data<'a>(
        &self,
        origins: impl Iterator<Item = &'a Origin>,
        report: &mut Vec<Diagnostic>,
    ) -> DataFiles {
        let mut paths = BTreeSet::new();
        for origin in origins {
            if let Some(kept) = self.kept {
                kept.inputs().extend(origin.inputs().iter().cloned());
            }
            if let Origin::Data(path) = origin {
                paths.insert(path);
            }
        }
        let read = |path: &str| {
            let source = self.files.data(path)?;
            self.remembered(
                path,
                || digest(source.text()),
                || data::read(&source).map(plain),
            )
        };
        let read: Vec<_> = paths
            .into_par_iter()
            .map(|path| (path, read(path)))
            .collect();
        read.into_iter()
            .filter_map(|(path, solved)| Some((path.clone(), report.keep(solved)?)))
            .collect()
    }

    pub(super) fn solve(
        &self,
        origin: &Origin,
        module: &Source,
        sections: &mut Sections<'_>,
        data: &DataFiles,
        report: &mut Vec<Diagnostic>,
    ) -> Option<Solved> {
        let toml = sections.toml;
        match origin {
            Origin::Data(path) => data.get(path).cloned(),
            Origin::Solver(name) => {
                let Some(solver) = self
                    .solvers
                    .iter()
                    .rfind(|solver| solver.name() == name.get_ref())
                else {
                    let hint = suggest(
                        name.get_ref(),
                        self.solvers.iter().map(|solver| solver.name()),
                    );
                    let error = Diagnostic::error(
                        Code::UnknownName,
                        format!("there is no solver `{name}`"),
                    )
                    .hint(hint);
                    report.push(toml.locate(error, name.span()));
                    return None;
                };
                let input = sections
                    .table
                    .remove("input")
                    .unwrap_or_else(|| Spanned::new(name.span(), DeValue::Table(DeTable::new())));
                let describe = || {
                    digest(format!(
                        "{name} {:?}",
                        toml.read::<toml::Value>(input.clone())
                    ))
                };
                report.keep(self.remembered(module.path(), describe, || {
                    solver.solve(toml, input.clone(), self.progress)
                }))
            }
            Origin::Command {
                words,
                timeout,
                inputs,
            } => {
                let folder = parent(module.path());
                // Read before the run, so that an edit to the script during it is not missed.
                let script = self
                    .kept
                    .and(inputs.first())
                    .and_then(|path| self.files.bytes(path).ok());
                let describe = || {
                    let companions = self
                        .companions(folder, inputs)
                        .map(|path| digest(self.files.bytes(path).ok()));
                    digest((module.text(), &script, Vec::from_iter(companions)))
                };
                let run = || {
                    self.run(words.get_ref(), folder, *timeout)
                        .map_err(|error| toml.locate(error, words.span()).into())
                };
                report.keep(self.remembered(module.path(), describe, run))
            }
        }
    }

    /// What a script is likely to read or import: its arguments, and data and scripts of its kind beside its module.
    fn companions<'a>(
        &'a self,
        folder: &str,
        inputs: &'a [String],
    ) -> impl Iterator<Item = &'a str> {
        let kind = inputs
            .first()
            .and_then(|script| script.rsplit('.').next())
            .unwrap_or_default();
        let beside = self.files.under(&format!("{folder}/"));
        let beside =
            beside.filter(move |path| strip_ending(path, &[kind, "json", "csv", "tsv"]).is_some());
        beside
            .filter(|path| inputs.first().is_none_or(|script| script != path))
            .chain(inputs.iter().skip(1).map(String::as_str))
    }

    fn run(&self, words: &[String], folder: &str, timeout: Duration) -> Result<Solved, Diagnostic> {
        if !self.allow_commands {
            return Err(Diagnostic::error(
                Code::Command,
                "this module runs a command, and commands are not allowed",
            )
            .hint("if you trust this site, add --allow-commands"));
        }
        command::run(words, &self.files.on_disk(folder), timeout).map(plain)
    }

    fn remembered(
        &self,
        path: &str,
        describe: impl Fn() -> Digest,
        solve: impl FnOnce() -> Result<Solved, Vec<Diagnostic>>,
    ) -> Result<Solved, Vec<Diagnostic>> {
        let Some(kept) = self.kept else {
            return solve();
        };
        if let Some(solved) = kept.solved.get(path, describe()) {
            return Ok(solved);
        }
        let solved = solve()?;
        // Described again, because what a command itself writes must not make it run once more.
        kept.solved.put(path, describe(), &solved);
        Ok(solved)
    }
}

fn plain(facts: Fact) -> Solved {
    Solved { facts, views: None }
}
