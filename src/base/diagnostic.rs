//! Errors and warnings as data. `cli::console` prints them.

use std::fmt;

pub(crate) use super::code::Code;
use crate::base::source::{Place, Source, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Severity {
    Warning,
    Error,
}

impl Severity {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

/// One error or warning about a site. It prints as `file:line:column: error: message`, then its remedy.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic(pub(crate) Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Details {
    pub severity: Severity,
    /// Names the kind of problem for programs; listed in `docs/messages.md`.
    pub code: Code,
    pub message: String,
    pub hint: Option<String>,
    pub file: Option<String>,
    pub place: Option<Place>,
}

impl Diagnostic {
    pub(crate) fn error(code: Code, message: impl Into<String>) -> Self {
        let message = message.into();
        Self(Box::new(Details {
            severity: Severity::Error,
            code,
            message,
            hint: None,
            file: None,
            place: None,
        }))
    }

    pub(crate) fn warning(code: Code, message: impl Into<String>) -> Self {
        Self::error(code, message).with_severity(Severity::Warning)
    }

    pub(crate) fn with_severity(mut self, severity: Severity) -> Self {
        self.0.severity = severity;
        self
    }

    pub(crate) fn hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    pub(crate) fn at(mut self, source: &Source, span: Span) -> Self {
        self.0.place = Some(source.place(span));
        self.in_file(source.path())
    }

    /// Like `at`, unless it already points into some file.
    pub(crate) fn or_at(self, source: &Source, span: Span) -> Self {
        if self.0.file.is_some() {
            self
        } else {
            self.at(source, span)
        }
    }

    /// For a problem with a file as a whole.
    pub(crate) fn in_file(mut self, path: impl Into<String>) -> Self {
        self.0.file = Some(path.into());
        self
    }

    /// Whether this stops the build, which a warning does not.
    pub fn is_error(&self) -> bool {
        self.0.severity == Severity::Error
    }

    /// `file:line:column`, or as much of it as is known.
    pub(crate) fn location(&self) -> Option<String> {
        let file = self.0.file.as_ref()?;
        Some(self.0.place.as_ref().map_or_else(
            || file.clone(),
            |at| format!("{file}:{}:{}", at.line, at.column),
        ))
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(location) = self.location() {
            write!(f, "{location}: ")?;
        }
        write!(f, "{}: {}", self.0.severity.name(), self.0.message)?;
        self.0
            .hint
            .iter()
            .try_for_each(|hint| write!(f, "\n  help: {hint}"))
    }
}

impl From<Diagnostic> for Vec<Diagnostic> {
    fn from(diagnostic: Diagnostic) -> Self {
        vec![diagnostic]
    }
}

/// Where a stage leaves its diagnostics while it goes on with what it can still do.
pub(crate) trait Report {
    /// The value, or `None` with the failure recorded.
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

/// Keeps the time for many errors among many names linear.
const MOST_COMPARED: usize = 500;

/// The known name that `typed` is most likely a slip for.
pub(crate) fn nearest<'a>(
    typed: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let allowed = (typed.chars().count() / 3).clamp(1, 4);
    // An edit changes at most two bits of this, which rules out most names far faster than measuring does.
    let letters = |text: &str| {
        text.chars()
            .flat_map(char::to_lowercase)
            .fold(0_u64, |set, c| set | 1 << (c as u32 % 61))
    };
    let own = letters(&typed);
    known
        .into_iter()
        .take(MOST_COMPARED)
        .filter(|name| name.len().abs_diff(typed.len()) <= 4 * allowed && name.len() < 200)
        .filter(|name| (letters(name) ^ own).count_ones() as usize <= 2 * allowed)
        .map(|name| (strsim::osa_distance(&typed, &name.to_lowercase()), name))
        .filter(|(distance, _)| *distance <= allowed)
        .min()
        .map(|(_, name)| name)
}

/// A remedy for an unknown name: the nearest known one, or else the choice.
pub(crate) fn suggest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const SHOWN: usize = 16;
    let known: Vec<&str> = known.into_iter().take(MOST_COMPARED).collect();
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
    format!(
        "choose from {}{}",
        names.join(", "),
        if known.len() > SHOWN { ", …" } else { "" }
    )
}

/// The remedy for a line of code that has what a word processor puts in for a space or a quote.
pub(crate) fn lookalike(line: &str) -> Option<&'static str> {
    if line.contains(['\u{a0}', '\u{202f}']) {
        return Some("this line has a no-break space: delete its spaces and type them again");
    }
    line.contains(['“', '”', '‘', '’'])
        .then_some("type straight quotes in place of the curly ones")
}

/// `1 page`, `2 pages`.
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
