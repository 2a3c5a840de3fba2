//! Reads facts from JSON, TOML, YAML, CSV and text. A `DataFile` is a path with its settings, and each format
//! has a file or folder of its own.
//!
//! The CSV text `name,n⏎a,1` and the JSON `[{"name": "a", "n": 1}]` both give the fact `rows.0.n`.
//! Nothing is rounded, dropped or guessed: each of those is an error at its line.

mod csv;
mod file;
mod json;
mod json_errors;
mod number;
#[cfg(test)]
mod tests;
mod toml;
mod yaml;

use indexmap::IndexMap;

pub(crate) use self::csv::CsvSettings;
pub(crate) use self::file::DataFile;
use super::Fact;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Source;
use crate::files::strip_ending;

/// How a file, or what a command prints, is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Output {
    #[default]
    Data,
    Text,
}

/// Returns the facts `text` and `lines`. The line breaks at the end are no part of them.
pub(crate) fn text(text: &str) -> Fact {
    let text = text.trim_end_matches('\n');
    let facts = [("text", text.into()), ("lines", Fact::list(text.lines()))];
    Fact::table(
        facts
            .map(|(name, fact): (&str, Fact)| (name.to_owned(), fact))
            .into(),
    )
}

/// Reads the table of facts in a data file, whose ending tells its format.
fn read(source: &Source, settings: &CsvSettings) -> Result<Fact, Vec<Diagnostic>> {
    let ends_in = |ending| strip_ending(source.path(), &[ending]).is_some();
    if ends_in("json") {
        json(source)
    } else if ends_in("toml") {
        Ok(toml::read(source)?)
    } else if ends_in("yaml") || ends_in("yml") {
        named(yaml::parse(source)?, source, "YAML")
    } else if is_csv(source.path()) {
        Ok(csv::read(source, settings)?)
    } else {
        Err(Diagnostic::error(
            Code::Data,
            "the name of a data file must end in .json, .toml, .yaml, .csv or .tsv",
        )
        .in_file(source.path())
        .hint("add `output = \"text\"` to read it as text, or save it in one of these formats; from a spreadsheet, choose “CSV UTF-8”")
        .into())
    }
}

fn is_csv(path: &str) -> bool {
    strip_ending(path, &["csv", "tsv"]).is_some()
}

/// Reads the table of facts in JSON text. A list at the top is named `rows`.
pub(crate) fn json(source: &Source) -> Result<Fact, Vec<Diagnostic>> {
    named(json::parse(source)?, source, "JSON")
}

fn named(top: Fact, source: &Source, format: &str) -> Result<Fact, Vec<Diagnostic>> {
    match top {
        table @ Fact::Table(_) => Ok(table),
        list @ Fact::List(_) => Ok(Fact::table(IndexMap::from([("rows".to_owned(), list)]))),
        other => {
            let text = source.text();
            let start = text.len() - text.trim_start().len();
            let message = format!(
                "this {format} is only {}, and facts need names",
                other.kind()
            );
            let error = Diagnostic::error(Code::Data, message)
                .at(source, start..text.len())
                .hint(format!("give it a name: {{\"value\": {other}}}"));
            Err(error.into())
        }
    }
}

fn repeated_key(key: &str) -> Diagnostic {
    let message = format!("the key `{}` stands twice", brief(key));
    Diagnostic::error(Code::Data, message).hint("delete or rename one of the two")
}

/// Shortens text from a file to one line for a message.
fn brief(text: &str) -> String {
    const SHOWN: usize = 60;
    let mut characters = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let start: String = characters.by_ref().take(SHOWN).collect();
    if characters.next().is_some() {
        start + "…"
    } else {
        start
    }
}
