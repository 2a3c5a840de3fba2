//! Facts from a program that prints JSON.

mod capture;
#[cfg_attr(not(unix), path = "family_windows.rs")]
mod family;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(all(test, target_os = "linux"))]
mod tests;

use std::io;
use std::path::{self, Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use self::capture::Capture;
use self::family::Family;
use super::{Fact, data};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::files::decode;

/// The longest pause between two looks at a running program.
const POLL: Duration = Duration::from_millis(10);
/// What a message shows of standard error.
const TAIL_BYTES: usize = 4096;
const TAIL_LINES: usize = 20;

enum End {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
}

/// Runs `words` in `folder`, without a shell, and ends every process that it started. The error has no place.
pub(crate) fn run(words: &[String], folder: &Path, timeout: Duration) -> Result<Fact, Diagnostic> {
    let Some((program, arguments)) = words
        .split_first()
        .filter(|(program, _)| !program.is_empty())
    else {
        return Err(
            Diagnostic::error(Code::Command, "this command names no program").hint(
                "write the program and then its arguments: command = [\"python3\", \"facts.py\"]",
            ),
        );
    };
    let cannot_run = |error| cannot_run(program, folder, &error);
    let mut command = Command::new(locate(program, folder).map_err(cannot_run)?);
    command
        .args(arguments)
        .current_dir(folder)
        .stdin(Stdio::null());
    let (output, output_pipe) = Capture::start(usize::MAX).map_err(cannot_run)?;
    let (errors, error_pipe) = Capture::start(TAIL_BYTES).map_err(cannot_run)?;
    command.stdout(output_pipe).stderr(error_pipe);

    let end = wait(
        Family::spawn(command).map_err(cannot_run)?,
        [&output, &errors],
        timeout,
    )
    .map_err(cannot_run)?;
    let (output, errors) = (output.finish(), errors.finish());
    let name = printable(&words.join(" "));
    let limit = limits::DATA_BYTES >> 20;
    let failure = match end {
        _ if output.is_flooded() => {
            Diagnostic::error(Code::Limit, format!("`{name}` printed more than the limit of {limit} MiB"))
                .hint("print only the facts that the pages use, and look for an endless loop")
        }
        End::TimedOut => {
            let seconds = timeout.as_secs_f64();
            Diagnostic::error(Code::Limit, format!("`{name}` timed out: it was stopped at the limit of {seconds} s"))
                .hint("if it needs longer, set `timeout` in this module, in seconds")
        }
        End::Exited(status) if !errors.is_flooded() && !status.success() => {
            Diagnostic::error(Code::Command, format!("`{name}` {}", family::describe(status)))
                .hint("run it yourself in the folder of this module, and mend it until it exits with status 0")
        }
        End::Exited(_) if !errors.is_flooded() => match parse(&name, output.bytes) {
            Ok(facts) => return Ok(facts),
            Err(failure) => failure,
        },
        End::Exited(_) | End::Flooded => {
            Diagnostic::error(Code::Limit, format!("`{name}` wrote more than the limit of {limit} MiB to standard error"))
                .hint("make it log less, and look for an endless loop")
        }
    };
    Err(with_tail(failure, &errors.bytes))
}

/// A bare name is left for the system to find on the `PATH`.
fn locate(program: &str, folder: &Path) -> io::Result<PathBuf> {
    if program.contains(path::is_separator) {
        path::absolute(folder.join(program))
    } else {
        Ok(program.into())
    }
}

/// The family is ended on return, which closes the pipes that a grandchild may hold.
fn wait(mut family: Family, captures: [&Capture; 2], timeout: Duration) -> io::Result<End> {
    let started = Instant::now();
    loop {
        if let Some(status) = family.try_wait()? {
            return Ok(End::Exited(status));
        }
        if captures.iter().any(|capture| capture.is_flooded()) {
            return Ok(End::Flooded);
        }
        if started.elapsed() >= timeout {
            return Ok(End::TimedOut);
        }
        thread::sleep((started.elapsed() / 8).clamp(POLL / 50, POLL));
    }
}

fn parse(name: &str, output: Vec<u8>) -> Result<Fact, Diagnostic> {
    const ONLY_JSON: &str =
        "print one JSON value to standard output, and all else to standard error";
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

/// Moves the place into the message, as the output is no file that anyone could open.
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
    Diagnostic::error(
        if error.0.code == Code::Limit {
            Code::Limit
        } else {
            Code::Command
        },
        message,
    )
}

fn cannot_run(program: &str, folder: &Path, error: &io::Error) -> Diagnostic {
    let name = printable(program);
    let (has_folder, is_there) = (
        program.contains(path::is_separator),
        folder.join(program).is_file(),
    );
    let is_missing = error.kind() == io::ErrorKind::NotFound;
    let remedy = match (is_missing, is_there, has_folder) {
        (true, true, false) => format!("for the file beside this module, write \"./{name}\""),
        (true, true, true) => {
            "its `#!` line must name a program that exists, and end in LF, not CRLF".to_owned()
        }
        (true, false, _) if program.contains(' ') => {
            "there is no shell, so give each word on its own: [\"python3\", \"facts.py\"]"
                .to_owned()
        }
        (true, false, true) => "paths start from the folder of this module".to_owned(),
        (true, false, false) => "install it, or check its spelling and the PATH".to_owned(),
        (false, ..) => {
            format!("make it executable, or name its interpreter first: [\"python3\", \"{name}\"]")
        }
    };
    let message = match is_missing && !(is_there && has_folder) {
        true => format!("the program `{name}` was not found"),
        false => format!("cannot run `{name}`: {error}"),
    };
    Diagnostic::error(Code::Command, message).hint(remedy)
}

fn with_tail(mut failure: Diagnostic, errors: &[u8]) -> Diagnostic {
    let text = String::from_utf8_lossy(&errors[errors.len().saturating_sub(TAIL_BYTES)..]);
    let lines: Vec<String> = text
        .split(['\n', '\r'])
        .map(printable)
        .filter(|line| !line.trim().is_empty())
        .collect();
    if !lines.is_empty() {
        let is_cut = lines.len() > TAIL_LINES || errors.len() > TAIL_BYTES;
        let heading = if is_cut {
            "the end of its standard error"
        } else {
            "its standard error"
        };
        let tail = lines[lines.len().saturating_sub(TAIL_LINES)..].join("\n  ");
        failure.0.message = format!("{}\n{heading}:\n  {tail}", failure.0.message);
    }
    failure
}

/// Without colour sequences and control characters, which would act on the reader's terminal.
fn printable(text: &str) -> String {
    let plain = anstream::adapter::strip_str(text).to_string();
    plain
        .chars()
        .map(|c| if matches!(c, '\t' | '\n') { ' ' } else { c })
        .filter(|c| !c.is_control())
        .collect()
}
