//! Where a module's facts come from: a solver, a data file or a command.

use std::time::Duration;

use toml::Spanned;

use crate::base::diagnostic::{Code, Diagnostic, Report};
use crate::base::source::Span;
use crate::facts::data::DataFile;
use crate::files::Files;
use crate::files::toml_text::Sections;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);

pub(super) enum FactSource {
    Solver(Spanned<String>),
    Data(DataFile),
    Command(Command),
}

pub(crate) struct Command {
    pub(super) words: Spanned<Vec<String>>,
    pub(super) timeout: Duration,
    /// The files of the site that its words name. The first is taken for its script.
    pub(super) inputs: Vec<String>,
}

impl FactSource {
    /// Reads the keys that name the source, from the module at `path`.
    pub(super) fn parse(
        sections: &mut Sections<'_>,
        path: &str,
        files: &Files,
        report: &mut Vec<Diagnostic>,
    ) -> Option<Self> {
        let key = only_source_key(sections, report)?;
        match key {
            "solver" => sections.take(key, report).map(Self::Solver),
            "data" => data_file(sections, path, files, report).map(Self::Data),
            _ => {
                let words: Spanned<Vec<String>> = sections.take(key, report)?;
                let timeout = timeout(sections, report)?;
                let inputs = words
                    .get_ref()
                    .iter()
                    .filter_map(|word| files.beside(path, word).ok())
                    .collect();
                Some(Self::Command(Command {
                    words,
                    timeout,
                    inputs,
                }))
            }
        }
    }

    /// Returns the site's files that the facts are known to depend on.
    pub(super) fn inputs(&self) -> &[String] {
        match self {
            Self::Solver(_) => &[],
            Self::Data(file) => std::slice::from_ref(&file.path),
            Self::Command(command) => &command.inputs,
        }
    }
}

/// Returns which of `solver`, `data` and `command` is given, and reports keys that belong to another.
fn only_source_key(sections: &Sections<'_>, report: &mut Vec<Diagnostic>) -> Option<&'static str> {
    let span_of = |key: &str| Some(sections.table.get_key_value(key)?.0.span());
    let given: Vec<(&str, Span)> = ["solver", "data", "command"]
        .into_iter()
        .filter_map(|key| Some((key, span_of(key)?)))
        .collect();
    let [(source_key, _)] = given[..] else {
        // Where a key is misspelled, that error says it all.
        if !given.is_empty() || report.is_empty() {
            let error = Diagnostic::error(
                Code::MissingKey,
                "a module needs exactly one of `solver`, `data` and `command`",
            )
            .hint("put one above the first [section], such as `data = \"results.csv\"`");
            let span = given.last().map_or(0..0, |(_, span)| span.clone());
            report.push(sections.toml.locate(error, span));
        }
        return None;
    };
    for (key, owner) in [("input", "solver"), ("timeout", "command"), ("csv", "data")] {
        if let Some(span) = span_of(key).filter(|_| source_key != owner) {
            let error = Diagnostic::error(
                Code::UnknownKey,
                format!("`{key}` goes only with `{owner}`"),
            );
            report.push(sections.toml.locate(error.hint("remove it"), span));
        }
    }
    Some(source_key)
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
    report.keep(DataFile::new(path, csv).map_err(|error| toml.locate(error, span)))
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
