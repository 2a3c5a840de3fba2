//! The preview: the last good build, served from memory, with the latest messages over it.

mod cache;
mod file_versions;
mod server;
mod versions;
mod watcher;

use std::borrow::Cow;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

pub(crate) use cache::PreviewCache;
pub(crate) use watcher::Watcher;

use crate::base::text::escape;
use crate::pipeline::Built;
use crate::search;

/// Messages that a page shows at most; the terminal has them all.
const MESSAGES_SHOWN: usize = 50;

#[derive(Clone, Default)]
pub(crate) struct Preview {
    shown: Arc<Mutex<Shown>>,
    changed: Arc<Condvar>,
}

#[derive(Default)]
pub(crate) struct Messages {
    pub are_errors: bool,
    pub headline: String,
    pub texts: Vec<String>,
}

#[derive(Clone, Default)]
struct Shown {
    /// Differs after every build, across restarts too, so that an open page knows when to reload.
    version: String,
    site: Option<Arc<Snapshot>>,
    overlay: Arc<str>,
}

struct Snapshot {
    built: Built,
    /// Indexing waits until the reader searches, so that it does not delay a save.
    search: OnceLock<Arc<search::Index>>,
    /// The last index that was made, whose parts this one may reuse.
    earlier_search: Arc<search::Index>,
}

impl Preview {
    /// Without `built`, the last good site stays.
    pub(crate) fn show(&self, built: Option<Built>, messages: Messages) {
        let last = self.shown().site;
        let fresh = built.map(|built| {
            Arc::new(Snapshot {
                built,
                search: OnceLock::new(),
                earlier_search: last
                    .as_deref()
                    .map(Snapshot::latest_search)
                    .unwrap_or_default(),
            })
        });
        let site = fresh.or(last);
        let version = std::time::UNIX_EPOCH
            .elapsed()
            .unwrap_or_default()
            .as_nanos()
            .to_string();
        let shown = Shown {
            version,
            site,
            overlay: messages.to_html().into(),
        };
        // The old site is freed only once the new one can be served.
        let _old = std::mem::replace(&mut *self.lock(), shown);
        self.changed.notify_all();
    }

    fn shown(&self) -> Shown {
        self.lock().clone()
    }

    /// Waits for a version other than the one that was `seen`, as long as its `patience` lasts.
    fn version_after(&self, seen: &str, patience: Duration) -> String {
        let is_old = |shown: &mut Shown| shown.version == seen;
        drop(
            self.changed
                .wait_timeout_while(self.lock(), patience, is_old),
        );
        self.lock().version.clone()
    }

    fn lock(&self) -> MutexGuard<'_, Shown> {
        self.shown.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Snapshot {
    /// A large file that has changed on the disk is absent until the next good build.
    fn file(&self, path: &str) -> Option<Cow<'_, [u8]>> {
        if let Some(contents) = self.built.output.files.get(path) {
            return contents.read().ok();
        }
        path.strip_prefix(search::FOLDER)?;
        let index = || {
            Arc::new(
                self.built
                    .search_index(&self.earlier_search)
                    .unwrap_or_default(),
            )
        };
        self.search.get_or_init(index).files.get(path)?.read().ok()
    }

    fn latest_search(&self) -> Arc<search::Index> {
        self.search.get().unwrap_or(&self.earlier_search).clone()
    }
}

impl Messages {
    fn to_html(&self) -> String {
        if self.texts.is_empty() {
            return String::new();
        }
        let texts: String = self
            .texts
            .iter()
            .take(MESSAGES_SHOWN)
            .map(|text| format!("<pre>{}</pre>", escape(text)))
            .collect();
        let (state, advice) = if self.are_errors {
            (
                r#" open role="alert""#,
                ": the page behind is the last good one",
            )
        } else {
            ("", "")
        };
        format!(
            r#"<details id="proofpress-messages" lang="en" dir="ltr"{state}><summary>{}{advice}</summary>{texts}</details>"#,
            self.headline
        )
    }
}
