//! Waits until a file that the site is made from is saved.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use notify::event::ModifyKind;
use notify::{
    Config, ErrorKind, Event, EventKind, EventKindMask, PollWatcher, RecommendedWatcher,
    RecursiveMode,
};

use crate::base::diagnostic::{Code, Diagnostic};
use crate::files::is_litter;
use crate::project::Layout;

/// An editor saves in several steps, such as write, rename and delete, within about this time.
const SETTLING: Duration = Duration::from_millis(5);
/// A steady stream of changes must not put the rebuild off for ever.
const LONGEST_SETTLING: Duration = Duration::from_millis(500);

const POLL_INTERVAL: Duration = Duration::from_millis(250);

/// Watches folders and never single files, since saving by rename replaces the file.
pub(crate) struct Watcher<'a> {
    root: PathBuf,
    inputs: Vec<PathBuf>,
    /// This is absent only at the start.
    backend: Option<Box<dyn notify::Watcher>>,
    is_polling: bool,
    /// The backend's errors come this way too, such as the system's limit of watches.
    sender: Sender<notify::Result<Event>>,
    events: Receiver<notify::Result<Event>>,
    /// The files outside the input folders that the site reads or looks for, and the folders above them.
    elsewhere: HashSet<PathBuf>,
    warn: Box<dyn Fn(Diagnostic) + 'a>,
}

impl<'a> Watcher<'a> {
    /// Polls if `poll` asks for it, or else from the moment that the system refuses to watch, which `warn` is told.
    pub(crate) fn new(layout: &Layout, poll: bool, warn: impl Fn(Diagnostic) + 'a) -> Self {
        let (sender, events) = channel();
        let mut watcher = Self {
            root: layout.root.clone(),
            inputs: layout
                .inputs
                .iter()
                .map(|it| layout.root.join(it))
                .collect(),
            backend: None,
            is_polling: poll,
            sender,
            events,
            elsewhere: HashSet::new(),
            warn: Box::new(warn),
        };
        watcher.start();
        watcher
    }

    fn start(&mut self) {
        // Reading a file is an event too, unless it is masked, and would rebuild without end.
        let config = Config::default()
            .with_event_kinds(EventKindMask::CORE)
            .with_poll_interval(POLL_INTERVAL);
        let backend = match self.is_polling {
            true => start_backend::<PollWatcher>,
            false => start_backend::<RecommendedWatcher>,
        };
        match backend(self.sender.clone(), config) {
            Ok(backend) => self.backend = Some(backend),
            Err(error) => return drop(self.sender.send(Err(error))),
        }
        // The site's own folder may be replaced too, which only the one above it can see.
        if let Some(above) = self.root.clone().parent().filter(|_| !self.is_polling) {
            self.watch(above, RecursiveMode::NonRecursive);
        }
        self.watch_root();
    }

    fn watch_root(&mut self) {
        let root = self.root.clone();
        self.watch(&root, RecursiveMode::NonRecursive);
        // The next call of `follow` watches these afresh.
        self.elsewhere.clear();
        for folder in self.inputs.clone() {
            self.watch(&folder, RecursiveMode::Recursive);
        }
    }

    /// A watch stays with a folder that is moved away, so the one that now has the name gets a new one.
    fn watch(&mut self, folder: &Path, mode: RecursiveMode) {
        if let Some(backend) = self.backend.as_mut().filter(|_| folder.is_dir()) {
            // An input folder's watches may be shared with a link to it, so they are only added to.
            if mode == RecursiveMode::NonRecursive {
                let _ = backend.unwatch(folder);
            }
            if let Err(error) = backend.watch(folder, mode) {
                let _ = self.sender.send(Err(error));
            }
        }
    }

    /// Returns whether the error ended watching by the system. A folder that is gone or unreadable does not.
    fn fall_back(&mut self, error: &notify::Error) -> bool {
        let is_refusal = self.backend.is_none() || matches!(error.kind, ErrorKind::MaxFilesWatch);
        if self.is_polling || !is_refusal {
            return false;
        }
        let message =
            format!("the system cannot watch all of the site's files, so they are polled: {error}");
        let hint = "`serve --poll` asks for that; on Linux, raise `fs.inotify.max_user_watches` to avoid it";
        (self.warn)(Diagnostic::warning(Code::Io, message).hint(hint));
        self.is_polling = true;
        self.start();
        true
    }

    /// Also watches these files of the site, which need not exist, and the targets of those that are links.
    ///
    /// Those of the last call are forgotten. Their folders keep their watches, which a link to them may share.
    pub(crate) fn follow(&mut self, paths: &BTreeSet<String>) {
        let before = std::mem::take(&mut self.elsewhere);
        for path in paths {
            let file = self.root.join(path);
            let may_be_linked = !self.is_content(&file) || file.is_symlink();
            if let Some(target) = may_be_linked.then(|| file.canonicalize().ok()).flatten() {
                self.follow_file(&target);
            }
            if may_be_linked {
                self.follow_file(&file);
            }
        }
        for path in Vec::from_iter(self.elsewhere.difference(&before).cloned()) {
            self.watch_elsewhere(&path);
        }
    }

    /// Any folder above the file may be deleted, made again or swapped, so each is followed.
    fn follow_file(&mut self, file: &Path) {
        for path in file.ancestors() {
            let is_inside = path.starts_with(&self.root) && path != self.root;
            if !is_inside || self.is_content(path) || !self.elsewhere.insert(path.to_owned()) {
                break;
            }
        }
    }

    fn watch_elsewhere(&mut self, path: &Path) {
        if !self.is_in_input_folder(path) {
            self.watch(path, RecursiveMode::NonRecursive);
        }
    }

    /// Returns after a save.
    pub(crate) fn wait(&mut self) {
        while self.events.recv().is_ok_and(|event| !self.take(&event)) {}
        let start = Instant::now();
        while let Ok(event) = self.events.recv_timeout(SETTLING) {
            self.take(&event);
            if start.elapsed() > LONGEST_SETTLING {
                break;
            }
        }
    }

    /// Tells whether the event calls for a rebuild. A folder that has just appeared is watched from now on.
    fn take(&mut self, event: &notify::Result<Event>) -> bool {
        let event = match event {
            Ok(event) => event,
            // A save may have been missed before polling began.
            Err(error) => return self.fall_back(error),
        };
        let mut is_relevant = event.need_rescan();
        for path in &event.paths {
            // A poll also reports a folder whose entries have changed, which needs no new watch.
            let is_touched = matches!(event.kind, EventKind::Modify(ModifyKind::Metadata(_)));
            if is_touched && path.is_dir() {
                continue;
            }
            if *path == self.root {
                self.watch_root();
                is_relevant = true;
            }
            if self.inputs.contains(path) {
                self.watch(path, RecursiveMode::Recursive);
            }
            if self.elsewhere.contains(path) {
                let below = self
                    .elsewhere
                    .iter()
                    .filter(|known| known.starts_with(path));
                for known in Vec::from_iter(below.cloned()) {
                    self.watch_elsewhere(&known);
                }
            }
            is_relevant |= self.elsewhere.contains(path) || self.is_content(path);
        }
        is_relevant
    }

    fn is_in_input_folder(&self, path: &Path) -> bool {
        self.inputs.iter().any(|input| path.starts_with(input))
    }

    fn is_content(&self, path: &Path) -> bool {
        let within = path.strip_prefix(&self.root).unwrap_or(path);
        let is_ignored = within.iter().any(|part| is_litter(&part.to_string_lossy()));
        self.is_in_input_folder(path) && !is_ignored
    }
}

fn start_backend<W: notify::Watcher + 'static>(
    sender: Sender<notify::Result<Event>>,
    config: Config,
) -> notify::Result<Box<dyn notify::Watcher>> {
    Ok(Box::new(W::new(sender, config)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn at_the_limit_of_watches_it_warns_once_and_polls() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("content")).unwrap();
        let layout = crate::project::open(folder.path()).unwrap();
        let warnings = std::cell::Cell::new(0);
        let mut watcher = Watcher::new(&layout, false, |_| warnings.set(warnings.get() + 1));
        for _ in 0..2 {
            let limit = notify::Error::new(ErrorKind::MaxFilesWatch);
            watcher.sender.send(Err(limit)).unwrap();
        }
        watcher.wait();
        assert!(watcher.is_polling && warnings.get() == 1);
    }

    #[test]
    fn files_that_are_no_longer_read_are_forgotten() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("content")).unwrap();
        let layout = crate::project::open(folder.path()).unwrap();
        let mut watcher = Watcher::new(&layout, false, drop);
        for name in ["data/a.csv", "runs/b.csv", "data/c.csv"] {
            watcher.follow(&BTreeSet::from([name.into(), "content/en/a.md".into()]));
        }
        let followed = ["data", "data/c.csv"].map(|path| layout.root.join(path));
        assert_eq!(watcher.elsewhere, HashSet::from(followed));
    }
}
