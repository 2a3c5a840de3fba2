//! Waits until a file that the site is made from is saved.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::base::diagnostic::{Code, Diagnostic};
use crate::files::{INPUT_FOLDERS, is_litter};

/// An editor saves in several steps, such as write, rename and delete, within about this time.
const SETTLING: Duration = Duration::from_millis(5);
/// A steady stream of changes must not put the rebuild off for ever.
const LONGEST_SETTLING: Duration = Duration::from_millis(500);

/// Watches folders and never single files, since saving by rename replaces the file.
pub(crate) struct Watcher {
    root: PathBuf,
    watcher: RecommendedWatcher,
    events: Receiver<Event>,
    /// The files outside the input folders that the site reads or looks for, and the folders above them.
    elsewhere: BTreeSet<PathBuf>,
}

impl Watcher {
    pub(crate) fn new(root: &Path) -> Result<Self, Diagnostic> {
        let (sender, events) = channel();
        let forward =
            move |event: notify::Result<Event>| drop(event.map(|event| sender.send(event)));
        // Reading a file is an event too, unless it is masked, and would rebuild without end.
        let changes_only = Config::default().with_event_kinds(EventKindMask::CORE);
        let start = || {
            let mut watcher = Self {
                root: root.to_owned(),
                watcher: RecommendedWatcher::new(forward, changes_only)?,
                events,
                elsewhere: BTreeSet::new(),
            };
            // The site's own folder may be replaced too, which only the one above it can see.
            if let Some(above) = root.parent() {
                let _ = watcher.watcher.watch(above, RecursiveMode::NonRecursive);
            }
            watcher.watch_root().map(|()| watcher)
        };
        start().map_err(|error: notify::Error| {
            Diagnostic::error(Code::Io, format!("cannot watch the site's files: {error}"))
                .hint("close other programs that watch files, and try again")
        })
    }

    fn watch_root(&mut self) -> notify::Result<()> {
        let root = self.root.clone();
        let _ = self.watcher.unwatch(&root);
        self.watcher.watch(&root, RecursiveMode::NonRecursive)?;
        // The next call of `follow` watches these afresh.
        self.elsewhere.clear();
        INPUT_FOLDERS
            .iter()
            .try_for_each(|folder| self.watch_input(&root.join(folder)))
    }

    fn watch_input(&mut self, folder: &Path) -> notify::Result<()> {
        if folder.is_dir() {
            self.watcher.watch(folder, RecursiveMode::Recursive)
        } else {
            Ok(())
        }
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
            self.watch_afresh(&path);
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

    /// A watch stays with a folder that is moved away, so the one that now has the name needs its own.
    fn watch_afresh(&mut self, path: &Path) {
        let is_watched_already = self.is_in_input_folder(path);
        if !is_watched_already && path.is_dir() {
            let _ = self.watcher.unwatch(path);
            let _ = self.watcher.watch(path, RecursiveMode::NonRecursive);
        }
    }

    /// Returns after a save, or with `false` if watching has ended.
    pub(crate) fn wait(&mut self) -> bool {
        loop {
            let Ok(event) = self.events.recv() else {
                return false;
            };
            if self.take(&event) {
                break;
            }
        }
        let start = Instant::now();
        while let Ok(event) = self.events.recv_timeout(SETTLING) {
            self.take(&event);
            if start.elapsed() > LONGEST_SETTLING {
                break;
            }
        }
        true
    }

    /// Tells whether the event calls for a rebuild. A folder that has just appeared is watched from now on.
    fn take(&mut self, event: &Event) -> bool {
        let mut is_relevant = event.need_rescan();
        for path in &event.paths {
            if *path == self.root {
                let _ = self.watch_root();
                is_relevant = true;
            }
            if INPUT_FOLDERS
                .iter()
                .any(|folder| *path == self.root.join(folder))
            {
                let _ = self.watch_input(path);
            }
            if self.elsewhere.contains(path) {
                let below = self
                    .elsewhere
                    .iter()
                    .filter(|known| known.starts_with(path));
                for known in Vec::from_iter(below.cloned()) {
                    self.watch_afresh(&known);
                }
            }
            is_relevant |= self.elsewhere.contains(path) || self.is_content(path);
        }
        is_relevant
    }

    fn is_in_input_folder(&self, path: &Path) -> bool {
        let within = path.strip_prefix(&self.root).unwrap_or(path);
        INPUT_FOLDERS
            .iter()
            .any(|folder| within.starts_with(folder))
    }

    fn is_content(&self, path: &Path) -> bool {
        let within = path.strip_prefix(&self.root).unwrap_or(path);
        let is_ignored = within.iter().any(|part| is_litter(&part.to_string_lossy()));
        self.is_in_input_folder(path) && !is_ignored
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_that_are_no_longer_read_are_forgotten() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap();
        let mut watcher = Watcher::new(&root).unwrap();
        for name in ["data/a.csv", "runs/b.csv", "data/c.csv"] {
            watcher.follow(&BTreeSet::from([name.into(), "content/en/a.md".into()]));
        }
        let followed = ["data", "data/c.csv"].map(|path| root.join(path));
        assert_eq!(watcher.elsewhere, BTreeSet::from(followed));
    }
}
