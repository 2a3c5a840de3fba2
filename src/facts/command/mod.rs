//! Reads facts from a program that prints JSON or text.
//!
//! `run` starts the program in a `process_group`, so that its children can be killed with it, and
//! `capture` reads its output up to the limit. `command = ["python3", "count.py"]` that prints
//! `{"n": 3}` gives the fact `n`. A `session` runs the blocks of a page in such a group.

mod capture;
#[cfg(target_os = "linux")]
mod linux;
#[cfg_attr(not(unix), path = "process_group_windows.rs")]
mod process_group;
mod session;
#[cfg(all(test, target_os = "linux"))]
mod tests;

use std::io::{Seek, Write};
use std::path::{self, Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{io, thread};

use self::capture::{Capture, Captured};
use self::process_group::ProcessGroup;
pub(crate) use self::session::{Allowance, Session, Stop};
use super::data::Output;
use super::{Fact, data};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::files::decode;

/// The longest pause between two looks at a running program.
const POLL: Duration = Duration::from_millis(10);
/// How much a message shows of the end of standard error.
const MAX_TAIL_BYTES: usize = 4096;
const MAX_TAIL_LINES: usize = 20;

struct Finished {
    outcome: Outcome,
    stdout: Captured,
    stderr: Captured,
}

enum Outcome {
    Exited(ExitStatus),
    TimedOut,
    TooMuchOutput,
}

/// Runs `words` in `folder` without a shell, and then kills every process that it started.
///
/// The caller gives the error its place.
pub(crate) fn run(
    words: &[String],
    folder: &Path,
    timeout: Duration,
    output: Output,
) -> Result<Fact, Diagnostic> {
    let (program, arguments) = match words {
        [program, arguments @ ..] if !program.is_empty() => (program, arguments),
        _ => {
            let hint =
                "write the program and then its arguments: command = [\"python3\", \"facts.py\"]";
            return Err(
                Diagnostic::error(Code::Command, "this command names no program").hint(hint),
            );
        }
    };
    let finished = execute(program, arguments, folder, Stdio::null(), timeout)
        .map_err(|error| cannot_run(program, folder, &error))?;
    let name = printable(&words.join(" "));
    check_outcome(&name, &finished, timeout)
        .and_then(|()| match output {
            Output::Data => parse(&name, finished.stdout.bytes),
            Output::Text => text(&name, finished.stdout.bytes),
        })
        .map_err(|failure| with_stderr(failure, &finished.stderr.bytes))
}

/// Like `run`, but the program reads `input`, and its output is returned as it is. `words` must not be empty.
///
/// The outer error says that it did not start, and the inner one that it failed.
pub(crate) fn filter(
    words: &[String],
    folder: &Path,
    input: &[u8],
    timeout: Duration,
) -> io::Result<Result<Vec<u8>, Diagnostic>> {
    let mut stdin = tempfile::tempfile()?;
    stdin.write_all(input)?;
    stdin.rewind()?;
    let finished = execute(&words[0], &words[1..], folder, stdin.into(), timeout)?;
    Ok(
        match check_outcome(&printable(&words.join(" ")), &finished, timeout) {
            Ok(()) => Ok(finished.stdout.bytes),
            Err(failure) => Err(with_stderr(failure, &finished.stderr.bytes)),
        },
    )
}

fn execute(
    program: &str,
    arguments: &[String],
    folder: &Path,
    stdin: Stdio,
    timeout: Duration,
) -> io::Result<Finished> {
    let mut command = Command::new(locate(program, folder)?);
    let (stdout, stdout_pipe) = Capture::start(usize::MAX)?;
    let (stderr, stderr_pipe) = Capture::start(MAX_TAIL_BYTES)?;
    command
        .args(arguments)
        .current_dir(folder)
        .stdin(stdin)
        .stdout(stdout_pipe)
        .stderr(stderr_pipe);
    let group = ProcessGroup::spawn(command)?;
    let outcome = wait(group, [&stdout, &stderr], timeout)?;
    Ok(Finished {
        outcome,
        stdout: stdout.finish(),
        stderr: stderr.finish(),
    })
}

/// Checks that the command exited with status 0, within the limits on time and output.
fn check_outcome(name: &str, finished: &Finished, timeout: Duration) -> Result<(), Diagnostic> {
    let limit = limits::DATA_BYTES >> 20;
    let (code, what, hint) = match finished.outcome {
        _ if finished.stdout.is_over_limit() => (
            Code::Limit,
            format!("printed more than the limit of {limit} MiB"),
            "print only the facts that the pages use, and look for an endless loop",
        ),
        Outcome::TimedOut => {
            let seconds = timeout.as_secs_f64();
            (
                Code::Limit,
                format!("timed out: it was stopped at the limit of {seconds} s"),
                "if it needs longer, set `timeout` in this module, in seconds",
            )
        }
        Outcome::Exited(status) if !finished.stderr.is_over_limit() => {
            if status.success() {
                return Ok(());
            }
            (
                Code::Command,
                process_group::describe(status),
                "run it yourself in the folder of this module, and mend it until it exits with status 0",
            )
        }
        Outcome::Exited(_) | Outcome::TooMuchOutput => (
            Code::Limit,
            format!("wrote more than the limit of {limit} MiB to standard error"),
            "make it log less, and look for an endless loop",
        ),
    };
    Err(Diagnostic::error(code, format!("`{name}` {what}")).hint(hint))
}

/// Resolves a program against `folder`. A bare name is left for the system to find on the `PATH`.
fn locate(program: &str, folder: &Path) -> io::Result<PathBuf> {
    if program.contains(path::is_separator) {
        path::absolute(folder.join(program))
    } else {
        Ok(program.into())
    }
}

/// Waits for the program and then kills its group, closing the pipes that a grandchild may hold.
fn wait(
    mut group: ProcessGroup,
    captures: [&Capture; 2],
    timeout: Duration,
) -> io::Result<Outcome> {
    let started = Instant::now();
    loop {
        if let Some(status) = group.try_wait()? {
            return Ok(Outcome::Exited(status));
        }
        if captures.iter().any(|capture| capture.is_over_limit()) {
            return Ok(Outcome::TooMuchOutput);
        }
        if started.elapsed() >= timeout {
            return Ok(Outcome::TimedOut);
        }
        thread::sleep((started.elapsed() / 8).clamp(POLL / 50, POLL));
    }
}

fn text(name: &str, output: Vec<u8>) -> Result<Fact, Diagnostic> {
    if output.trim_ascii().is_empty() {
        let hint = "only standard output is read; to read both streams, run [\"sh\", \"-c\", \"PROGRAM 2>&1\"]";
        return Err(
            Diagnostic::error(Code::Command, format!("`{name}` printed nothing")).hint(hint),
        );
    }
    let source =
        decode("output", output).map_err(|error| in_output(name, &error).hint("print UTF-8"))?;
    Ok(data::text(
        &anstream::adapter::strip_str(source.text()).to_string(),
    ))
}

fn parse(name: &str, output: Vec<u8>) -> Result<Fact, Diagnostic> {
    const ONLY_JSON: &str = "for text, add `output = \"text\"`; or print one JSON value to standard output, and all else to standard error";
    if output.trim_ascii().is_empty() {
        return Err(Diagnostic::error(
            Code::Command,
            format!("`{name}` printed nothing, where JSON was expected"),
        )
        .hint(ONLY_JSON));
    }
    let source = decode("output", output)
        .map_err(|error| in_output(name, &error).hint("print JSON in UTF-8"))?;
    data::json(&source).map_err(|errors| {
        let error = &errors[0];
        let remedy = error.0.hint.as_deref().unwrap_or_default();
        let remedy = if error.0.code == Code::Syntax {
            format!("{ONLY_JSON}; {remedy}")
        } else {
            remedy.to_owned()
        };
        in_output(name, error).hint(remedy)
    })
}

/// Rewords an error in the command's output. The line and column go into the message, since there
/// is no file to point at.
fn in_output(name: &str, error: &Diagnostic) -> Diagnostic {
    let why = printable(&error.0.message.replacen("this file", "it", 1));
    let message = match &error.0.place {
        Some(at) => {
            let excerpt = printable(&at.excerpt);
            format!(
                "in the output of `{name}`, at line {}, column {}: {why}\n  {excerpt}",
                at.line, at.column
            )
        }
        None => format!("in the output of `{name}`: {why}"),
    };
    let code = match error.0.code {
        Code::Limit => Code::Limit,
        _ => Code::Command,
    };
    Diagnostic::error(code, message)
}

fn cannot_run(program: &str, folder: &Path, error: &io::Error) -> Diagnostic {
    let name = printable(program);
    let has_folder = program.contains(path::is_separator);
    let is_there = folder.join(program).is_file();
    let is_missing = error.kind() == io::ErrorKind::NotFound;
    let remedy = if !is_missing {
        format!("make it executable, or name its interpreter first: [\"python3\", \"{name}\"]")
    } else if is_there && has_folder {
        "its `#!` line must name a program that exists, and end in LF, not CRLF".into()
    } else if is_there {
        format!("for the file beside this module, write \"./{name}\"")
    } else if program.contains(' ') {
        "there is no shell, so give each word on its own: [\"python3\", \"facts.py\"]".into()
    } else if has_folder {
        "paths start from the folder of this module".into()
    } else {
        "install it, or check its spelling and the PATH".into()
    };
    let message = if is_missing && !(is_there && has_folder) {
        format!("the program `{name}` was not found")
    } else {
        format!("cannot run `{name}`: {error}")
    };
    Diagnostic::error(Code::Command, message).hint(remedy)
}

/// Appends the last lines of standard error to the message.
fn with_stderr(mut failure: Diagnostic, stderr: &[u8]) -> Diagnostic {
    let text = String::from_utf8_lossy(&stderr[stderr.len().saturating_sub(MAX_TAIL_BYTES)..]);
    let lines: Vec<String> = text
        .split(['\n', '\r'])
        .map(printable)
        .filter(|line| !line.trim().is_empty())
        .collect();
    if !lines.is_empty() {
        let is_cut = lines.len() > MAX_TAIL_LINES || stderr.len() > MAX_TAIL_BYTES;
        let heading = if is_cut {
            "the end of its standard error"
        } else {
            "its standard error"
        };
        let tail = lines[lines.len().saturating_sub(MAX_TAIL_LINES)..].join("\n  ");
        failure.0.message = format!("{}\n{heading}:\n  {tail}", failure.0.message);
    }
    failure
}

/// Strips colour sequences and control characters, which would act on the reader's terminal.
fn printable(text: &str) -> String {
    let plain = anstream::adapter::strip_str(text).to_string();
    plain
        .chars()
        .map(|c| if matches!(c, '\t' | '\n') { ' ' } else { c })
        .filter(|c| !c.is_control())
        .collect()
}
