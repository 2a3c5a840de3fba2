//! The scratch folder of one page, with its shell.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::sync::LazyLock;
use std::time::Instant;
use std::{env, fs, io};

use regex::Regex;
use tempfile::TempDir;

use super::settings::{CONSOLE, FILE, Settings};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::text::composed;
use crate::facts::command::{Allowance, Session, Stop};

/// These make a transcript hold on another machine, and keep Python's two streams in order.
const ENVIRONMENT: [(&str, &str); 7] = [
    ("LC_ALL", "C.UTF-8"),
    ("LANG", "C.UTF-8"),
    ("TZ", "UTC"),
    ("TERM", "dumb"),
    ("NO_COLOR", "1"),
    ("COLUMNS", "80"),
    ("PYTHONUNBUFFERED", "1"),
];
/// The shell tells of each command's end on a descriptor of its own, which a command's `exec >log` leaves alone.
const SET_UP: &str =
    "exec 9>&1; shopt -s expand_aliases 2>/dev/null; proofpress_status() { return $1; }\n";

pub(super) struct Terminal<'a> {
    /// It comes first, so that it is killed before its folder is deleted.
    shell: Option<Session>,
    settings: &'a Settings,
    site: &'a Path,
    /// The canonical path of the scratch folder.
    folder: PathBuf,
    _scratch: TempDir,
    /// The shell prints this after each command. It has the folder's random name, so no command prints it by chance.
    marker: String,
    last_status: i32,
    left: Allowance,
}

/// What a command printed, as a terminal would show it, and its exit status.
pub(super) struct Printed {
    pub lines: Vec<String>,
    pub status: i32,
}

impl<'a> Terminal<'a> {
    pub(super) fn open(settings: &'a Settings, site: &'a Path) -> Result<Self, Diagnostic> {
        let scratch = tempfile::Builder::new()
            .prefix("proofpress-")
            .tempdir()
            .map_err(failed)?;
        let folder = scratch.path().canonicalize().map_err(failed)?;
        Ok(Self {
            shell: None,
            settings,
            site,
            marker: format!("\u{1}{}:", folder.file_name().unwrap_or_default().display()),
            folder,
            _scratch: scratch,
            last_status: 0,
            left: allowance(settings),
        })
    }

    /// Each block has the limits to itself.
    pub(super) fn start_block(&mut self) {
        self.left = allowance(self.settings);
    }

    pub(super) fn save(&self, name: &str, text: &str) -> Result<(), Diagnostic> {
        let file = self.folder.join(name);
        let made = file.parent().map_or(Ok(()), fs::create_dir_all);
        made.and_then(|()| fs::write(file, text)).map_err(failed)
    }

    /// Runs a command in the page's shell. After an `exit`, the next command gets a new one.
    pub(super) fn type_in(&mut self, command: &str) -> Result<Printed, Diagnostic> {
        let mut shell = match self.shell.take() {
            Some(shell) => shell,
            None => {
                let mut shell = self.start(CONSOLE, "")?;
                shell.send(SET_UP);
                shell
            }
        };
        // `$?` must be that of the page's last command, and not of our `printf`.
        let status = match self.last_status {
            0 => String::new(),
            status => format!("proofpress_status {status};"),
        };
        let (quoted, marker) = (command.replace('\'', r"'\''"), &self.marker[1..]);
        shell.send(&format!(
            "{status}eval '{quoted}' </dev/null 9>&-;printf '\\1{marker}%d\\n' $? >&9\n"
        ));
        let (bytes, stop) = shell.read(&self.marker, &mut self.left).map_err(failed)?;
        self.shell = matches!(stop, Stop::Marker(_)).then_some(shell);
        let printed = self.printed(&bytes, stop)?;
        self.last_status = printed.status;
        Ok(printed)
    }

    /// Gives `code` to its language's command. Its file lies beside the saved ones, so that it can import them.
    pub(super) fn run(&mut self, language: &str, code: &str) -> Result<Printed, Diagnostic> {
        let ending = if language == "python" { "py" } else { language };
        let file = format!("proofpress_block.{ending}");
        self.save(&file, code)?;
        let read = self
            .start(language, &file)?
            .read(&self.marker, &mut self.left);
        fs::remove_file(self.folder.join(file)).ok();
        let (bytes, stop) = read.map_err(failed)?;
        self.printed(&bytes, stop)
    }

    fn start(&self, language: &str, file: &str) -> Result<Session, Diagnostic> {
        let words = &self.settings.commands[language];
        let program = &words[0];
        let mut command = match program.contains('/') {
            true => Command::new(self.site.join(program)),
            false => Command::new(program),
        };
        command.args(words[1..].iter().map(|word| word.replace(FILE, file)));
        for name in ["LANGUAGE", "CDPATH", "BASH_ENV", "OLDPWD"] {
            command.env_remove(name);
        }
        command
            .current_dir(&self.folder)
            .env("PWD", &self.folder)
            .env("PROOFPRESS_SITE", self.site);
        command.envs(ENVIRONMENT).envs(&self.settings.env);
        let first = self.settings.program_folders(self.site);
        if !first.is_empty() {
            let own = self.settings.env.get("PATH").map(Into::into);
            let usual = own.or_else(|| env::var_os("PATH")).unwrap_or_default();
            let path = env::join_paths(first.into_iter().chain(env::split_paths(&usual)));
            command.env(
                "PATH",
                path.map_err(|error| failed(io::Error::other(error)))?,
            );
        }
        Session::start(command, language == CONSOLE).map_err(|error| {
            let what = if language == CONSOLE {
                "shell"
            } else {
                "program"
            };
            let message = match error.kind() {
                io::ErrorKind::NotFound => {
                    format!("the {what} `{program}` was not found, so this block cannot run")
                }
                _ => format!("cannot start the {what} `{program}`: {error}"),
            };
            let hint = format!(
                "install it, or name another as `command` under `[run.{language}]` in the settings"
            );
            Diagnostic::error(Code::Run, message).hint(hint)
        })
    }

    fn printed(&self, bytes: &[u8], stop: Stop) -> Result<Printed, Diagnostic> {
        let past =
            |message: String, hint: &str| Err(Diagnostic::error(Code::Limit, message).hint(hint));
        let status = match stop {
            Stop::Marker(status) => status.parse().unwrap_or(-1),
            Stop::Exited(status) => number(status),
            Stop::TimedOut => {
                let seconds = self.settings.timeout.as_secs_f64();
                let message =
                    format!("this block timed out: it was stopped at the limit of {seconds} s");
                return past(
                    message,
                    "if it needs longer, set `timeout` under `[run]` in the settings, in seconds",
                );
            }
            Stop::TooMuchOutput => {
                let message = format!(
                    "this block printed more than the limit of {} MiB",
                    limits::BLOCK_OUTPUT_BYTES >> 20
                );
                return past(
                    message,
                    "look for an endless loop, or send the output to a file",
                );
            }
        };
        let mut text = anstream::adapter::strip_str(&String::from_utf8_lossy(bytes)).to_string();
        // These paths differ from run to run, or from machine to machine.
        for folder in [self.folder.as_path(), self.site] {
            if folder.parent().is_some() {
                text = without_folder(&text, &folder.to_string_lossy());
            }
        }
        let mut lines = Vec::from_iter(composed(&text).lines().map(as_shown));
        while lines.pop_if(|line| line.is_empty()).is_some() {}
        Ok(Printed { lines, status })
    }
}

/// Writes `[..]` for a folder's path, but not where it is only a part of another, as `/src` is of `a/src` and `/srcs`.
fn without_folder(text: &str, folder: &str) -> String {
    let is_name = |c: char| c.is_alphanumeric() || "_-".contains(c);
    let (mut result, mut copied) = (String::new(), 0);
    for (start, _) in text.match_indices(folder) {
        let end = start + folder.len();
        let is_inner = text[..start].ends_with(is_name) && folder.matches('/').count() == 1;
        if !is_inner && !text[end..].starts_with(is_name) {
            result.extend([&text[copied..start], "[..]"]);
            copied = end;
        }
    }
    result + &text[copied..]
}

/// A carriage return starts the line anew, and a shell at a prompt names no line in its messages.
fn as_shown(line: &str) -> String {
    static LINE_NUMBER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^bash: (eval: )?line \d+: ").expect("the pattern is valid"));
    let line = line.trim_end().rsplit('\r').next().unwrap_or_default();
    match line.starts_with("bash: ") {
        true => LINE_NUMBER.replace(line, "bash: ").into_owned(),
        false => line.to_owned(),
    }
}

/// As in a shell, a program that a signal killed has the status 128 plus the signal.
fn number(status: ExitStatus) -> i32 {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return 128 + signal;
    }
    status.code().unwrap_or(-1)
}

fn allowance(settings: &Settings) -> Allowance {
    Allowance {
        deadline: Instant::now() + settings.timeout,
        bytes: limits::BLOCK_OUTPUT_BYTES,
    }
}

fn failed(error: io::Error) -> Diagnostic {
    Diagnostic::error(
        Code::Run,
        format!("cannot work in this page's scratch folder: {error}"),
    )
    .hint("check the file's name, and the free space in the folder for temporary files")
}
