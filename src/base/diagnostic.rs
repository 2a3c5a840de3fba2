//! Errors and warnings are data, which the command line and the preview print.

use std::fmt;

pub(crate) use super::code::Code;
use crate::base::source::{Place, Source, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Severity {
    /// Something that needs no action. `--strict` passes it.
    Note,
    Warning,
    Error,
}

impl Severity {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

/// One error, warning or note about a site. It prints as `file:line:column: error: message`, then its remedy.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic(pub(crate) Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Details {
    pub severity: Severity,
    /// The kind of problem, for programs. `docs/messages.md` lists the codes.
    pub code: Code,
    pub message: String,
    pub hint: Option<String>,
    pub file: Option<String>,
    pub place: Option<Place>,
}

impl Diagnostic {
    pub(crate) fn error(code: Code, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, code, message.into())
    }

    pub(crate) fn warning(code: Code, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, code, message.into())
    }

    pub(crate) fn note(code: Code, message: impl Into<String>) -> Self {
        Self::new(Severity::Note, code, message.into())
    }

    /// Being `cold` keeps the compiler from spending its time on the code that leads here.
    #[cold]
    #[inline(never)]
    fn new(severity: Severity, code: Code, message: String) -> Self {
        Self(Box::new(Details {
            severity,
            code,
            message,
            hint: None,
            file: None,
            place: None,
        }))
    }

    pub(crate) fn with_severity(mut self, severity: Severity) -> Self {
        self.0.severity = severity;
        self
    }

    pub(crate) fn is_note(&self) -> bool {
        self.0.severity == Severity::Note
    }

    pub(crate) fn hint(self, hint: impl Into<String>) -> Self {
        self.with_hint(hint.into())
    }

    #[inline(never)]
    fn with_hint(mut self, hint: String) -> Self {
        self.0.hint = Some(hint);
        self
    }

    pub(crate) fn at(mut self, source: &Source, span: Span) -> Self {
        let (source, span) = source.trace(span);
        self.0.place = Some(source.place(span));
        self.in_file(source.path())
    }

    /// Points at `span`, unless the diagnostic already points into some file.
    pub(crate) fn or_at(self, source: &Source, span: Span) -> Self {
        if self.0.file.is_some() {
            self
        } else {
            self.at(source, span)
        }
    }

    /// Points at a file as a whole.
    pub(crate) fn in_file(mut self, path: impl Into<String>) -> Self {
        self.0.file = Some(path.into());
        self
    }

    /// Returns whether this stops the build, which a warning does not.
    pub fn is_error(&self) -> bool {
        self.0.severity == Severity::Error
    }

    /// Returns `file:line:column`, or as much of it as is known.
    pub(crate) fn location(&self) -> Option<String> {
        let file = self.0.file.as_ref()?;
        Some(match &self.0.place {
            Some(place) => format!("{file}:{}:{}", place.line, place.column),
            None => file.clone(),
        })
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(location) = self.location() {
            write!(f, "{location}: ")?;
        }
        write!(f, "{}: {}", self.0.severity.name(), self.0.message)?;
        if let Some(hint) = &self.0.hint {
            write!(f, "\n  help: {hint}")?;
        }
        Ok(())
    }
}

impl From<Diagnostic> for Vec<Diagnostic> {
    fn from(diagnostic: Diagnostic) -> Self {
        vec![diagnostic]
    }
}

/// A list in which a stage collects diagnostics, so that it can go on after an error.
pub(crate) trait Report {
    /// Returns the value, or records the failure and returns `None`.
    fn keep<T>(&mut self, result: Result<T, impl Into<Vec<Diagnostic>>>) -> Option<T>;
    fn has_errors(&self) -> bool;
}

impl Report for Vec<Diagnostic> {
    fn keep<T>(&mut self, result: Result<T, impl Into<Vec<Diagnostic>>>) -> Option<T> {
        result.map_err(|failure| self.extend(failure.into())).ok()
    }

    fn has_errors(&self) -> bool {
        self.iter().any(Diagnostic::is_error)
    }
}

/// The most names that a suggestion compares. It keeps many errors from taking quadratic time.
const MOST_COMPARED: usize = 500;

/// Returns the known name that `typed` is most likely a misspelling of.
pub(crate) fn nearest<'a>(
    typed: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    nearest_of(typed, &mut known.into_iter())
}

fn nearest_of<'a>(typed: &str, known: &mut dyn Iterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let (length, typed_letters) = (typed.chars().count(), letter_set(&typed));
    let max_edits = (length / 3).clamp(1, 4);
    // These two tests rule out most names far faster than the edit distance does.
    let could_be_near = |name: &&str| {
        name.len() < 200
            && name.chars().count().abs_diff(length) <= max_edits
            && (letter_set(name) ^ typed_letters).count_ones() as usize <= 2 * max_edits
    };
    let candidates = known.take(MOST_COMPARED).filter(could_be_near);
    let (edits, name) = candidates
        .map(|name| (strsim::osa_distance(&typed, &name.to_lowercase()), name))
        .min()?;
    (edits <= max_edits).then_some(name)
}

/// Hashes the letters of `text` into a bit set. One edit changes at most two of its bits.
fn letter_set(text: &str) -> u64 {
    let letters = text.chars().flat_map(char::to_lowercase);
    letters.fold(0, |set, letter| set | 1 << (letter as u32 % 61))
}

/// Returns a hint for an unknown name: the nearest known name, or else a list of them.
pub(crate) fn suggest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    suggest_from(typed, &mut known.into_iter())
}

fn suggest_from(typed: &str, known: &mut dyn Iterator<Item = &str>) -> String {
    // Every list of settings fits.
    const SHOWN: usize = 32;
    let known: Vec<&str> = known.take(MOST_COMPARED).collect();
    if let Some(name) = nearest(typed, known.iter().copied()) {
        return format!("did you mean `{name}`?");
    }
    if known.is_empty() {
        return "there are none to choose from: add it or remove the reference".into();
    }
    let names: Vec<String> = known
        .iter()
        .take(SHOWN)
        .map(|name| format!("`{name}`"))
        .collect();
    let more = if known.len() > SHOWN { ", …" } else { "" };
    format!("choose from {}{more}", names.join(", "))
}

/// Returns a hint if a line of code has a word processor's no-break spaces or curly quotes.
pub(crate) fn lookalike(line: &str) -> Option<&'static str> {
    if line.contains(['\u{a0}', '\u{202f}']) {
        return Some("this line has a no-break space: delete its spaces and type them again");
    }
    line.contains(['“', '”', '‘', '’'])
        .then_some("type straight quotes in place of the curly ones")
}

/// Returns a number with its English noun, such as `1 page` or `2 pages`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_gets_the_nearest_name_and_a_stranger_the_choice() {
        assert_eq!(
            suggest("singel", ["double", "single"]),
            "did you mean `single`?"
        );
        assert_eq!(
            suggest("zebra", ["double", "single"]),
            "choose from `double`, `single`"
        );
    }
}
