//! Asks git when files were last changed. One `git log` serves them all, and is read only as far as needed.

use std::collections::{BTreeSet, HashMap};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::{Files, site_path};
use crate::base::text::composed;

/// Starts each commit in the log.
const COMMIT: char = '\u{1}';

/// The repository that holds a project, at one commit.
#[derive(Hash)]
pub(crate) struct Checkout {
    top: PathBuf,
    is_shallow: bool,
    commit: String,
}

#[derive(Clone, Default)]
pub(crate) struct History {
    /// The day of each file's last change, as in `2026-09-01`, in UTC.
    pub days: HashMap<String, String>,
    /// The clone lacks older commits, so a file without a day was changed before all those with one.
    pub is_cut: bool,
}

fn git(folder: &Path) -> Command {
    let mut command = Command::new("git");
    command.current_dir(folder).env("TZ", "UTC");
    // A partial clone would otherwise fetch what it lacks from the network.
    command.env("GIT_NO_LAZY_FETCH", "1");
    command.stdin(Stdio::null()).stderr(Stdio::null());
    command
}

impl Files {
    /// Returns `None` if git is missing, or knows no commit here.
    pub(crate) fn checkout(&self) -> Option<Checkout> {
        let question = "rev-parse --show-toplevel --is-shallow-repository HEAD".split(' ');
        let answer = git(&self.root).args(question).output().ok()?;
        let text = String::from_utf8_lossy(&answer.stdout);
        let mut lines = text.lines().filter(|_| answer.status.success());
        Some(Checkout {
            top: Path::new(lines.next()?).canonicalize().ok()?,
            is_shallow: lines.next()? == "true",
            commit: lines.next()?.to_owned(),
        })
    }

    /// A file that is only moved keeps its day. A link has the day of the file that it leads to.
    pub(crate) fn history(&self, checkout: &Checkout, paths: &BTreeSet<&str>) -> History {
        // These are the paths that have no day yet, by their names at the commit that is being read.
        let mut waiting: HashMap<String, Vec<&str>> = HashMap::new();
        for path in paths {
            if let Ok(real) = self.on_disk(path).canonicalize() {
                let name = composed(&site_path(&checkout.top, &real)).into_owned();
                waiting.entry(name).or_default().push(path);
            }
        }
        // The flags overrule the repository's own settings, which could even name a program to check signatures.
        let flags = "log -z -c -M100% --root --date-order --name-status --no-relative --no-show-signature \
                     --date=short-local --format=%x01%ad:%P";
        let log = git(&checkout.top)
            .args(flags.split_whitespace().chain([&*checkout.commit, "--"]))
            .stdout(Stdio::piped())
            .spawn();
        let Ok(mut log) = log else {
            return History::default();
        };
        let fields = log.stdout.take().into_iter();
        let fields = fields.flat_map(|out| BufReader::new(out).split(0).map_while(Result::ok));
        let fields = fields.map(|it| composed(&String::from_utf8_lossy(&it)).into_owned());
        let history = read_log(fields, waiting, checkout.is_shallow);
        // Its output is closed by now, so git ends even if it has more to tell.
        log.wait().ok();
        history
    }
}

/// The log has a field for each commit, newest first, and then a status and a path for each file that it changed.
fn read_log(
    mut fields: impl Iterator<Item = String>,
    mut waiting: HashMap<String, Vec<&str>>,
    is_shallow: bool,
) -> History {
    let (mut history, mut day) = (History::default(), String::new());
    // Two files may swap names in one commit, so the old names count only from the next.
    let mut moved = Vec::new();
    while let Some(field) = fields.next() {
        let status = field.trim_start();
        if let Some((date, parents)) = status
            .strip_prefix(COMMIT)
            .and_then(|it| it.split_once(':'))
        {
            for (name, paths) in moved.drain(..) {
                Vec::extend(waiting.entry(name).or_default(), paths);
            }
            // The oldest commit of a shallow clone seems to add every file.
            history.is_cut = is_shallow && parents.trim().is_empty();
            if waiting.is_empty() || history.is_cut {
                break;
            }
            date.clone_into(&mut day);
        } else if status == "R100" {
            let (old, new) = (fields.next(), fields.next().unwrap_or_default());
            moved.extend(old.zip(waiting.remove(&new)));
        } else if !status.is_empty() {
            let paths = fields.next().and_then(|name| waiting.remove(&name));
            let dated = |path: &str| (path.to_owned(), day.clone());
            history.days.extend(paths.into_iter().flatten().map(dated));
        }
    }
    history
}
