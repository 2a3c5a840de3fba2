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
    /// Data files and scripts outside the input folders.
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
            watcher.watcher.watch(root, RecursiveMode::NonRecursive)?;
            INPUT_FOLDERS
                .iter()
                .try_for_each(|folder| watcher.watch_input(&root.join(folder)))
                .map(|()| watcher)
        };
        start().map_err(|error: notify::Error| {
            Diagnostic::error(Code::Io, format!("cannot watch the site's files: {error}"))
                .hint("close other programs that watch files, and try again")
        })
    }

    fn watch_input(&mut self, folder: &Path) -> notify::Result<()> {
        if folder.is_dir() {
            self.watcher.watch(folder, RecursiveMode::Recursive)
        } else {
            Ok(())
        }
    }

    /// Also watches these files of the site.
    pub(crate) fn follow(&mut self, paths: &BTreeSet<String>) {
        for file in paths.iter().map(|path| self.root.join(path)) {
            if !self.is_input(&file) {
                let _ = self.watcher.watch(
                    file.parent().unwrap_or(&self.root),
                    RecursiveMode::NonRecursive,
                );
                self.elsewhere.insert(file);
            }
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

    /// Whether the event calls for a rebuild. An input folder that has just appeared is watched from now on.
    fn take(&mut self, event: &Event) -> bool {
        for path in &event.paths {
            if INPUT_FOLDERS
                .iter()
                .any(|folder| *path == self.root.join(folder))
            {
                let _ = self.watch_input(path);
            }
        }
        event.need_rescan() || event.paths.iter().any(|path| self.is_input(path))
    }

    fn is_input(&self, path: &Path) -> bool {
        let within = path.strip_prefix(&self.root).unwrap_or(path);
        let is_content = INPUT_FOLDERS
            .iter()
            .any(|folder| within.starts_with(folder));
        self.elsewhere.contains(path)
            || (is_content && !within.iter().any(|part| is_litter(&part.to_string_lossy())))
    }
}
