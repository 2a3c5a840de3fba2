//! Cuts a terminal session into its commands, each with the lines below it.
//!
//! A command starts at `$ `. It goes on over lines that start with `> `, and for as long as a shell would wait for
//! more: after a `\`, `|` or `&&`, within quotes, and to the end of a here-document.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

/// The prompts that a page may show: `$ `, `(venv) me@host:~$ `, `PS C:\> ` and `C:\> `.
static PROMPT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(?:\(\S+\) )?(?:(?:\S+@\S+)?\$ |(?:PS(?: [^>]*)?|[A-Z]:\\[^>]*)> ?)")
        .expect("the pattern is valid")
});

/// The end of a command is looked for in this many lines, which keeps many unclosed ones to linear time.
const LONGEST_COMMAND: usize = 1000;

/// A line of a session that its reader would type.
#[derive(Clone, Copy)]
pub(crate) struct Typed {
    /// The length of its prompt.
    pub prompt: usize,
    pub grammar: &'static str,
}

/// The indices of a command's lines, and of those that it should print.
pub(super) struct Exchange {
    pub command: String,
    pub first_line: usize,
    pub output: Range<usize>,
}

/// Why a session cannot be run: the index of the line, the message and the remedy.
pub(super) type Fault = (usize, &'static str, &'static str);

pub(super) fn is_command(line: &str) -> bool {
    line.starts_with("$ ")
}

/// Tells whether a line starts with a prompt such as `PS>` or `PS C:\>`.
pub(super) fn is_powershell(line: &str) -> bool {
    line.starts_with("PS>") || line.starts_with("PS ") && line.contains(":\\") && line.contains('>')
}

pub(super) fn continuation(line: &str) -> Option<&str> {
    line.strip_prefix("> ").or((line == ">").then_some(""))
}

pub(super) fn exchanges(lines: &[&str]) -> Result<Vec<Exchange>, Fault> {
    if let Some(at) = lines.iter().position(|line| is_powershell(line)) {
        let hint = "take `run` off this block, or write it for a POSIX shell, with `$ ` before each command";
        return Err((
            at,
            "this is a PowerShell prompt, and PowerShell sessions cannot be run",
            hint,
        ));
    }
    let mut at = lines.iter().position(|line| !line.is_empty()).unwrap_or(0);
    if !lines.get(at).is_some_and(|line| is_command(line)) {
        let hint = "put `$ ` before each command, or mark a script `sh run`";
        return Err((at, "a session that runs must start with a command", hint));
    }
    let mut exchanges = Vec::new();
    while at < lines.len() {
        let first_line = at;
        let (parts, is_ended) = command(&lines[at][2..], &lines[at + 1..]);
        if !is_ended {
            return Err((
                first_line,
                "this command never ends",
                "close its quotes or its here-document",
            ));
        }
        at += parts.len();
        let next = (at..lines.len())
            .find(|at| is_command(lines[*at]))
            .unwrap_or(lines.len());
        exchanges.push(Exchange {
            command: parts.join("\n"),
            first_line,
            output: at..next,
        });
        at = next;
    }
    Ok(exchanges)
}

/// Tells of each line whether it is typed or printed. The session need not be one that can run.
pub(crate) fn typed(lines: &[&str]) -> Vec<Option<Typed>> {
    let mut all = Vec::new();
    while let [line, below @ ..] = &lines[all.len()..] {
        let Some(prompt) = PROMPT.find(line) else {
            all.push(None);
            continue;
        };
        let below = &below[..below.len().min(LONGEST_COMMAND)];
        let first = &line[prompt.end()..];
        let is_posix = prompt.as_str().ends_with("$ ");
        let (parts, grammar) = match is_posix.then(|| command(first, below)) {
            Some((parts, true)) => (parts, "bash"),
            // A stray quote must not take the other commands with it.
            Some(_) => {
                let reach = below
                    .iter()
                    .take_while(|line| !PROMPT.is_match(line))
                    .count();
                (command(first, &below[..reach]).0, "bash")
            }
            None => (windows_command(first, below), "powershell"),
        };
        for (part, line) in parts.iter().zip(&lines[all.len()..]) {
            all.push(Some(Typed {
                prompt: line.len() - part.len(),
                grammar,
            }));
        }
    }
    all
}

/// Returns the lines of a command without their prompts, and whether it ends.
fn command<'a>(first: &'a str, below: &[&'a str]) -> (Vec<&'a str>, bool) {
    let (mut parts, mut open) = (vec![first], Open::default());
    open.read(first);
    // A here-document may have lines that start with `>`, so the first continued line decides for all.
    let has_prompts = below
        .first()
        .is_some_and(|line| continuation(line).is_some());
    for line in below {
        let Some(more) = continuation(line)
            .filter(|_| has_prompts)
            .or(open.waits().then_some(*line))
        else {
            break;
        };
        open.read(more);
        parts.push(more);
    }
    (parts, !open.waits())
}

/// Such a command goes on over lines that start with `>> `, and after a backtick, `^` or `|`.
fn windows_command<'a>(first: &'a str, below: &[&'a str]) -> Vec<&'a str> {
    let mut parts = vec![first];
    for line in below {
        let waits = parts[parts.len() - 1].ends_with(['`', '^', '|']);
        let Some(more) = line.strip_prefix(">> ").or(waits.then_some(*line)) else {
            break;
        };
        parts.push(more);
    }
    parts
}

/// What the lines of a command have left open.
#[derive(Default)]
struct Open {
    quote: Option<char>,
    /// The words that end its here-documents.
    delimiters: Vec<String>,
    is_continued: bool,
}

impl Open {
    fn waits(&self) -> bool {
        self.quote.is_some() || !self.delimiters.is_empty() || self.is_continued
    }

    fn read(&mut self, line: &str) {
        if !self.delimiters.is_empty() && self.quote.is_none() && !self.is_continued {
            if line.trim_start_matches('\t') == self.delimiters[0] {
                self.delimiters.remove(0);
            }
            return;
        }
        self.is_continued = false;
        let mut characters = line.char_indices();
        while let Some((at, c)) = characters.next() {
            let (before, rest) = line.split_at(at);
            match (self.quote, c) {
                (Some(quote), _) if c == quote => self.quote = None,
                (None | Some('"'), '\\') => self.is_continued = characters.next().is_none(),
                (Some(_), _) => {}
                (None, '\'' | '"') => self.quote = Some(c),
                (None, '#') if before.is_empty() || before.ends_with(' ') => return,
                (None, '|') if rest.trim_end() == "|" => self.is_continued = true,
                (None, '&') if rest.trim_end() == "&&" => self.is_continued = true,
                (None, '<') => self.delimiters.extend(delimiter(before, rest)),
                _ => {}
            }
        }
    }
}

/// Reads `<<EOF` or `<<-'EOF'`, but neither `<<<` nor the shift in `$((1 << 4))`.
fn delimiter(before: &str, rest: &str) -> Option<String> {
    let is_arithmetic = before.matches("((").count() > before.matches("))").count();
    let word = rest
        .strip_prefix("<<")
        .filter(|_| !before.ends_with('<') && !is_arithmetic)?;
    let word = word
        .trim_start_matches(['-', ' '])
        .split([' ', ';', '|', '&', '<', '>', ')'])
        .next()?;
    Some(word.replace(['\'', '"', '\\'], "")).filter(|word| !word.is_empty())
}
