//! Results to standard output; progress and diagnostics to standard error.

use std::borrow::Cow;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
use regex::{Captures, Regex};
use serde_json::json;

use super::arguments::MessageFormat;
use crate::base::diagnostic::{Code, Diagnostic, Severity, count};
use crate::base::text::has_byte;

#[derive(Clone)]
pub(super) struct Console {
    pub format: MessageFormat,
    pub quiet: bool,
    /// What GitHub needs in front of a path of the site: its folder within the repository.
    site_in_repository: PathBuf,
}

// There is nowhere to report a failure to write to standard error, so those results are dropped.
impl Console {
    pub(super) fn new(format: MessageFormat, quiet: bool) -> Self {
        Self {
            format,
            quiet,
            site_in_repository: PathBuf::new(),
        }
    }

    pub(super) fn enter_site(&mut self, root: &Path) {
        let workspace = std::env::var_os("GITHUB_WORKSPACE").map(PathBuf::from);
        let repository = root
            .ancestors()
            .find(|folder| folder.join(".git").exists())
            .map(Path::to_owned);
        let tops = [workspace, repository, std::env::current_dir().ok()]
            .into_iter()
            .flatten();
        self.site_in_repository = tops
            .filter_map(|top| Some(root.strip_prefix(top.canonicalize().ok()?).ok()?.to_owned()))
            .next()
            .unwrap_or_default();
    }

    /// Prints lines for people, or JSON.
    pub(super) fn result(&self, text: impl AsRef<str>) -> Result<(), Diagnostic> {
        self.file(harmless(text.as_ref()).as_bytes())
    }

    /// Prints the bytes of a file as they are. A closed pipe is the reader's choice, and no error.
    pub(super) fn file(&self, bytes: &[u8]) -> Result<(), Diagnostic> {
        let mut stdout = std::io::stdout().lock();
        match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
            Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(Diagnostic::error(
                Code::Io,
                format!("cannot write the result: {error}"),
            )
            .hint("check the free space on the disk")),
            _ => Ok(()),
        }
    }

    /// A line for people, left out where a program reads standard error.
    pub(super) fn info(&self, line: &str) {
        if !self.quiet && self.format != MessageFormat::Json {
            let _ = writeln!(std::io::stderr(), "{}", harmless(line));
        }
    }

    pub(super) fn report(&self, report: &[Diagnostic]) {
        let styled =
            anstream::AutoStream::choice(&std::io::stderr()) != anstream::ColorChoice::Never;
        let mut stream = BufWriter::new(anstream::stderr());
        for diagnostic in report {
            let _ = match self.format {
                MessageFormat::Human => writeln!(stream, "{}\n", human(diagnostic, styled)),
                MessageFormat::Json => {
                    writeln!(stream, "{}", harmless(&as_json(diagnostic).to_string()))
                }
                MessageFormat::Github => writeln!(stream, "{}", self.annotation(diagnostic)),
            };
        }
    }

    /// A workflow command, which GitHub shows on its line of a pull request.
    fn annotation(&self, diagnostic: &Diagnostic) -> String {
        let details = &diagnostic.0;
        let data = |text: &str| harmless(text).replace('%', "%25").replace('\n', "%0A");
        let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
        let file = details.file.as_ref().map(|file| {
            self.site_in_repository
                .join(file)
                .to_string_lossy()
                .replace('\\', "/")
        });
        let (line, column) = details
            .place
            .as_ref()
            .map_or((1, 1), |place| (place.line, place.column));
        let place = file
            .map(|file| format!("file={},line={line},col={column},", property(&file)))
            .unwrap_or_default();
        let hint = details
            .hint
            .as_ref()
            .map(|hint| format!("\nhelp: {hint}"))
            .unwrap_or_default();
        format!(
            "::{} {place}title={}::{}",
            if diagnostic.is_note() {
                "notice"
            } else {
                details.severity.name()
            },
            details.code.name(),
            data(&format!("{}{hint}", details.message))
        )
    }
}

/// Escapes what a terminal or a CI service would obey: control characters, `::error::` at the start of a line,
/// and `##[error]`. The escapes are those of JSON, which therefore keeps its meaning.
fn harmless(text: &str) -> Cow<'_, str> {
    static OBEYED: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m)[\x00-\x08\x0b-\x1f\x7f-\x9f]|^([\s&&[^\x00-\x08\x0a-\x1f\x85]]*)::([a-zA-Z])|##([a-z]*)\[").expect("the pattern is valid")
    });
    let is_suspect = |byte| matches!(byte, 0..=8 | 0x0b..=0x1f | 0x7f | 0xc2);
    if !has_byte(text, is_suspect) && !text.contains("::") && !text.contains("##") {
        return text.into();
    }
    OBEYED.replace_all(text, |found: &Captures<'_>| {
        match (found.get(1), found.get(3)) {
            (Some(indent), _) => format!("{}\\u003a:{}", indent.as_str(), &found[2]),
            (_, Some(service)) => format!("##{}\\u005b", service.as_str()),
            _ => found[0]
                .chars()
                .map(|c| format!("\\u{:04x}", u32::from(c)))
                .collect(),
        }
    })
}

/// Returns a phrase such as "2 errors and 1 warning", or nothing.
pub(super) fn tally(report: &[Diagnostic]) -> String {
    let mut parts = Vec::new();
    for severity in [Severity::Error, Severity::Warning, Severity::Note] {
        let number = report
            .iter()
            .filter(|found| found.0.severity == severity)
            .count();
        parts.extend((number > 0).then(|| count(number, severity.name())));
    }
    match &parts[..] {
        [errors, warnings, notes] => format!("{errors}, {warnings} and {notes}"),
        _ => parts.join(" and "),
    }
}

pub(super) fn human(diagnostic: &Diagnostic, styled: bool) -> String {
    let details = &diagnostic.0;
    let level = match details.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let (message, hint) = (
        harmless(&details.message),
        details.hint.as_deref().map(harmless),
    );
    let (title, more) = message.split_once('\n').unwrap_or((&message, ""));
    let mut group =
        annotate_snippets::Group::with_title(level.primary_title(title).id(details.code.name()));
    let file = harmless(details.file.as_deref().unwrap_or_default());
    let file = &*file;
    match &details.place {
        Some(place) => {
            let snippet = Snippet::source(&place.excerpt)
                .path(file)
                .line_start(place.line);
            group = group
                .element(snippet.annotation(AnnotationKind::Primary.span(place.marked.clone())));
        }
        None if !file.is_empty() => group = group.element(Origin::path(file)),
        None => {}
    }
    group = group.elements(more.lines().map(|line| Level::NOTE.no_name().message(line)));
    group = group.elements(hint.map(|hint| Level::HELP.message(hint)));
    let text = if styled {
        Renderer::styled()
    } else {
        Renderer::plain()
    }
    .render(&[group]);
    // The renderer makes the excerpt's control characters harmless itself.
    let text = text.replace("##[", "##\\u005b");
    // The renderer counts the column within the excerpt, which may be a part of a long line.
    let Some(place) = &details.place else {
        return text;
    };
    let at = |column: usize| format!("{file}:{}:{column}", place.line);
    text.replacen(
        &at(place.excerpt[..place.marked.start].chars().count() + 1),
        &at(place.column),
        1,
    )
}

fn as_json(diagnostic: &Diagnostic) -> serde_json::Value {
    let (details, place) = (&diagnostic.0, diagnostic.0.place.as_ref());
    json!({
        "severity": details.severity.name(),
        "code": details.code.name(),
        "message": details.message,
        "hint": details.hint,
        "file": details.file,
        "line": place.map(|place| place.line),
        "column": place.map(|place| place.column),
        "end_column": place.map(|place| place.column + place.excerpt[place.marked.clone()].chars().count()),
    })
}
