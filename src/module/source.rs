//! Where a module's facts come from: a solver, a data file, a command or another module.

use std::time::Duration;

use toml::Spanned;

use crate::base::diagnostic::{Code, Diagnostic, Report};
use crate::base::source::Span;
use crate::facts::data::{DataFile, Output};
use crate::files::toml_text::Sections;
use crate::files::{Files, parent};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);

pub(super) enum FactSource {
    Solver(Spanned<String>),
    Data(DataFile),
    Command(Command),
    Module(Spanned<String>),
}

#[derive(Clone)]
pub(crate) struct Command {
    /// The name of its job. Commands of one name give the same facts.
    pub(super) name: String,
    pub(super) words: Spanned<Vec<String>>,
    pub(super) timeout: Duration,
    pub(super) output: Output,
    /// The files of the site that its words and `watch` name. The first is taken for its script.
    pub(super) inputs: Vec<String>,
}

/// Where a source is named: at the top of the module, or in an entry of `from`.
pub(super) enum SourceKeys {
    Top,
    /// In the entry of `from` whose name is here.
    From(Span),
}

impl FactSource {
    /// Reads the keys that name the source, from the module at `path`.
    pub(super) fn parse(
        sections: &mut Sections<'_>,
        keys: SourceKeys,
        path: &str,
        files: &Files,
        report: &mut Vec<Diagnostic>,
    ) -> Option<Self> {
        let key = only_source_key(sections, keys, report)?;
        match key {
            "solver" => sections.take(key, report).map(Self::Solver),
            "module" => sections.take(key, report).map(Self::Module),
            "data" => data_file(sections, path, files, report).map(Self::Data),
            _ => Command::parse(sections, path, files, report).map(Self::Command),
        }
    }

    /// Returns the site's files that the facts are known to depend on.
    pub(super) fn inputs(&self) -> &[String] {
        match self {
            Self::Solver(_) | Self::Module(_) => &[],
            Self::Data(file) => std::slice::from_ref(&file.path),
            Self::Command(command) => &command.inputs,
        }
    }
}

impl Command {
    fn parse(
        sections: &mut Sections<'_>,
        module: &str,
        files: &Files,
        report: &mut Vec<Diagnostic>,
    ) -> Option<Self> {
        let words: Spanned<Vec<String>> = sections.take("command", report)?;
        let timeout = timeout(sections, report)?;
        let output = output(sections, report)?;
        let arguments = words.get_ref().iter();
        let mut inputs: Vec<String> = arguments
            .filter_map(|word| files.beside(module, word).ok())
            .collect();
        let watched: Vec<Spanned<String>> = sections.take("watch", report).unwrap_or_default();
        for name in watched {
            let path = files.beside(module, name.get_ref());
            inputs.extend(
                report.keep(path.map_err(|error| sections.toml.locate(error, name.span()))),
            );
        }
        Some(Self {
            name: format!(
                "{:?} in {} for {timeout:?} as {output:?}",
                words.get_ref(),
                parent(module)
            ),
            words,
            timeout,
            output,
            inputs,
        })
    }

    pub(super) fn add_inputs(&mut self, inputs: &[String]) {
        for input in inputs {
            if !self.inputs.contains(input) {
                self.inputs.push(input.clone());
            }
        }
    }
}

impl SourceKeys {
    pub(super) fn names(&self) -> [&'static str; 3] {
        match self {
            Self::Top => ["solver", "data", "command"],
            Self::From(_) => ["data", "command", "module"],
        }
    }

    /// Returns the error for naming no source or several, and the span to use if none is named.
    fn not_exactly_one(self) -> (Diagnostic, Span) {
        let (message, hint, span) = match self {
            Self::Top => (
                "a module needs exactly one of `solver`, `data` and `command`",
                "put one above the first [section], such as `data = \"results.csv\"`; `from` reads several sources",
                0..0,
            ),
            Self::From(span) => (
                "an entry of `from` needs exactly one of `data`, `command` and `module`",
                "give each source its own entry, as in `from.before = { data = \"before.json\" }`",
                span,
            ),
        };
        (
            Diagnostic::error(Code::MissingKey, message).hint(hint),
            span,
        )
    }
}

/// Returns the key that names the source.
fn only_source_key(
    sections: &Sections<'_>,
    keys: SourceKeys,
    report: &mut Vec<Diagnostic>,
) -> Option<&'static str> {
    let given: Vec<(&str, Span)> = keys
        .names()
        .into_iter()
        .filter_map(|key| Some((key, span_of(sections, key)?)))
        .collect();
    let [(source_key, _)] = given[..] else {
        // If no source is named and there is an error already, that is a misspelt key, which
        // explains this too.
        if !given.is_empty() || report.is_empty() {
            let (error, start) = keys.not_exactly_one();
            let span = given.last().map_or(start, |(_, span)| span.clone());
            report.push(sections.toml.locate(error, span));
        }
        return None;
    };
    report.extend(stray_keys(sections, Some(source_key)));
    Some(source_key)
}

/// Returns an error for each key that belongs to another kind of source than `source_key`.
pub(super) fn stray_keys(sections: &Sections<'_>, source_key: Option<&str>) -> Vec<Diagnostic> {
    let owners = [
        ("input", "solver"),
        ("timeout", "command"),
        ("watch", "command"),
        ("csv", "data"),
        (
            "output",
            if source_key == Some("data") {
                "data"
            } else {
                "command"
            },
        ),
    ];
    let mut errors = Vec::new();
    for (key, owner) in owners {
        if let Some(span) = span_of(sections, key).filter(|_| source_key != Some(owner)) {
            let error = Diagnostic::error(
                Code::UnknownKey,
                format!("`{key}` goes only with `{owner}`"),
            );
            let hint = if sections.table.contains_key("from") && owner != "solver" {
                format!("move it into the entry of `from` that has `{owner}`, or remove it")
            } else {
                "remove it".to_owned()
            };
            errors.push(sections.toml.locate(error.hint(hint), span));
        }
    }
    errors
}

fn span_of(sections: &Sections<'_>, key: &str) -> Option<Span> {
    Some(sections.table.get_key_value(key)?.0.span())
}

/// Reads `data` and `csv`.
fn data_file(
    sections: &mut Sections<'_>,
    module: &str,
    files: &Files,
    report: &mut Vec<Diagnostic>,
) -> Option<DataFile> {
    let name: Spanned<String> = sections.take("data", report)?;
    let toml = sections.toml;
    let path = files.beside(module, name.get_ref());
    let path = report.keep(path.map_err(|error| toml.locate(error, name.span())))?;
    let csv = sections.table.remove("csv");
    let span = csv.as_ref().map_or(name.span(), Spanned::span);
    let csv = report.keep(csv.map(|value| toml.read(value)).transpose())?;
    let output = output(sections, report)?;
    report.keep(DataFile::new(path, csv, output).map_err(|error| toml.locate(error, span)))
}

fn output(sections: &mut Sections<'_>, report: &mut Vec<Diagnostic>) -> Option<Output> {
    match sections.table.contains_key("output") {
        true => sections.take("output", report),
        false => Some(Output::Data),
    }
}

fn timeout(sections: &mut Sections<'_>, report: &mut Vec<Diagnostic>) -> Option<Duration> {
    let Some(seconds) = sections.take::<Spanned<f64>>("timeout", report) else {
        return Some(DEFAULT_TIMEOUT);
    };
    match Duration::try_from_secs_f64(seconds.get_ref().min(1e9)) {
        Ok(timeout) if !timeout.is_zero() => Some(timeout),
        _ => {
            let error = Diagnostic::error(Code::BadValue, "this is no time to wait")
                .hint("give seconds, such as `timeout = 300`");
            report.push(sections.toml.locate(error, seconds.span()));
            None
        }
    }
}
