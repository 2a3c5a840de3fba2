//! A module's `from`: further files, commands and modules, whose facts stand under names of their own.

use std::sync::Arc;

use toml::Spanned;
use toml::de::DeValue;

use super::source::{FactSource, SourceKeys};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::files::toml_text::{Sections, TomlText, Value};
use crate::files::{Contents, Files};

const KEYS: [&str; 8] = [
    "data", "csv", "command", "timeout", "watch", "module", "publish", "output",
];

pub(super) struct FromEntry {
    pub name: Spanned<String>,
    pub source: FactSource,
    /// Whether its facts are public. It is `None` if the source is a module and the entry does not
    /// say, since that module then decides.
    pub publish: Option<bool>,
}

/// A source of facts that is published by itself, so that a module which reads it need only link to it.
#[derive(Clone)]
pub(crate) enum Origin {
    File {
        path: String,
        contents: Arc<Contents>,
    },
    Module(String),
}

/// Reads the entries of the module at `path`. Returns `None` if one of them is wrong.
///
/// `publish` is the module's own setting, which holds for the files and commands that have none.
pub(super) fn parse(
    sections: &mut Sections<'_>,
    path: &str,
    files: &Files,
    publish: bool,
    report: &mut Vec<Diagnostic>,
) -> Option<Vec<FromEntry>> {
    let (toml, mut errors) = (sections.toml, Vec::new());
    let mut entries = Vec::new();
    for (name, keys) in sections.entries("from", &mut errors) {
        let mut own_errors = Vec::new();
        entries.extend(entry(name, keys, toml, path, files, &mut own_errors));
        errors.append(&mut own_errors);
    }
    for entry in &mut entries {
        if !matches!(entry.source, FactSource::Module(_)) {
            entry.publish.get_or_insert(publish);
        }
    }
    let is_whole = errors.is_empty();
    report.append(&mut errors);
    is_whole.then_some(entries)
}

fn entry(
    name: Spanned<String>,
    keys: Value<'_>,
    toml: TomlText<'_>,
    path: &str,
    files: &Files,
    report: &mut Vec<Diagnostic>,
) -> Option<FromEntry> {
    if !is_identifier(name.get_ref()) {
        let message = format!("an expression could not use the name `{name}`");
        let error = Diagnostic::error(Code::BadValue, message)
            .hint("use the letters a to z, digits and `_`, and start with a letter");
        report.push(toml.locate(error, name.span()));
        return None;
    }
    let span = keys.span();
    let DeValue::Table(table) = keys.into_inner() else {
        let message = format!("`from.{name}` does not say what kind of source it is");
        let hint = format!(
            "write `from.{name} = {{ data = \"FILE\" }}`, or `command` or `module` for `data`"
        );
        report.push(toml.locate(Diagnostic::error(Code::BadValue, message).hint(hint), span));
        return None;
    };
    report.extend(toml.unknown_keys(&table, &KEYS));
    let mut sections = Sections { toml, table };
    let source = FactSource::parse(
        &mut sections,
        SourceKeys::From(name.span()),
        path,
        files,
        report,
    )?;
    let publish = sections.take("publish", report);
    Some(FromEntry {
        name,
        source,
        publish,
    })
}

fn is_identifier(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}
