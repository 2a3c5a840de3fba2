//! The hash of each file's content. A file is read again only if the system says that it may have changed.

use std::collections::HashMap;
use std::fs::Metadata;
use std::time::{Duration, SystemTime};

use crate::base::digest::{Digest, digest};
use crate::base::limits;
use crate::base::parallel;
use crate::files::Files;

/// Some file systems count time in steps this long, so a second save within it may leave the same stamp.
const CLOCK_STEP: Duration = Duration::from_secs(2);

const UNREADABLE: Version = Version {
    stamp: None,
    content: 0,
};

#[derive(Default)]
pub(super) struct FileVersions(HashMap<String, Version>);

#[derive(Clone, Copy)]
struct Version {
    /// This is absent if the file was too fresh for its stamp to prove anything.
    stamp: Option<Stamp>,
    content: Digest,
}

#[derive(Clone, Copy, PartialEq)]
struct Stamp {
    size: u64,
    changed: SystemTime,
    identity: (u64, u64),
}

impl FileVersions {
    /// A file that was not looked at has no version, so what read it is made again in the next build.
    pub(super) fn of(&self, path: &str) -> Option<Digest> {
        Some(self.0.get(path)?.content)
    }

    /// Returns the versions of `paths` alone. `now` must not lie after this call.
    pub(super) fn refreshed(&self, files: &Files, paths: &[&str], now: SystemTime) -> Self {
        let entry = |path: &&str| {
            let version = self.current(files, path, now).unwrap_or(UNREADABLE);
            ((*path).to_owned(), version)
        };
        Self(parallel::map(paths, entry).into_iter().collect())
    }

    fn current(&self, files: &Files, path: &str, now: SystemTime) -> Option<Version> {
        let metadata = files.on_disk(path).metadata().ok()?;
        let stamp = Stamp::of(&metadata).filter(|stamp| stamp.is_settled(now));
        let is_unchanged = |known: &&Version| stamp.is_some() && known.stamp == stamp;
        if let Some(known) = self.0.get(path).filter(is_unchanged) {
            return Some(*known);
        }
        // A page can only link to a file that is past the limit for text, so such a file need not be read.
        let content = match metadata.len() {
            size if size > limits::TEXT_BYTES => digest(size),
            _ => digest(files.bytes(path).ok()?),
        };
        Some(Version { stamp, content })
    }
}

impl Stamp {
    /// Takes the time of the last change of status, which tools that copy a file's times cannot set.
    #[cfg(unix)]
    fn of(metadata: &Metadata) -> Option<Self> {
        use std::os::unix::fs::MetadataExt;
        let (seconds, nanoseconds) = (metadata.ctime(), metadata.ctime_nsec());
        let age = Duration::new(seconds.try_into().ok()?, nanoseconds.try_into().ok()?);
        Some(Self {
            size: metadata.len(),
            changed: SystemTime::UNIX_EPOCH.checked_add(age)?,
            identity: (metadata.dev(), metadata.ino()),
        })
    }

    /// Other systems give no time that can be trusted so far, so every file is read.
    #[cfg(not(unix))]
    fn of(_: &Metadata) -> Option<Self> {
        None
    }

    fn is_settled(&self, now: SystemTime) -> bool {
        now.duration_since(self.changed)
            .is_ok_and(|age| age > CLOCK_STEP)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PAGE: &str = "content/a.md";

    fn site() -> (tempfile::TempDir, Files) {
        let root = tempfile::tempdir().unwrap();
        std::fs::create_dir(root.path().join("content")).unwrap();
        std::fs::write(root.path().join(PAGE), "5").unwrap();
        let files = crate::project::open(root.path())
            .unwrap()
            .files(&Default::default(), &mut Vec::new());
        (root, files)
    }

    #[cfg(unix)]
    #[test]
    fn only_a_settled_file_is_spared_from_being_read() {
        let (_root, files) = site();
        let written = files.on_disk(PAGE).metadata().unwrap().modified().unwrap();
        for (now, is_read) in [(written, true), (written + 100 * CLOCK_STEP, false)] {
            let mut versions = FileVersions::default().refreshed(&files, &[PAGE], now);
            let true_version = versions.of(PAGE);
            versions.0.get_mut(PAGE).unwrap().content = 0;
            let again = versions.refreshed(&files, &[PAGE], now).of(PAGE);
            assert_eq!(again == true_version, is_read);
        }
    }

    #[test]
    fn a_file_of_the_same_size_and_date_has_another_version_and_a_dropped_one_has_none() {
        let (root, files) = site();
        let written = files.on_disk(PAGE).metadata().unwrap().modified().unwrap();
        let later = written + 100 * CLOCK_STEP;
        let before = FileVersions::default().refreshed(&files, &[PAGE], later);

        let copy = root.path().join("copy");
        std::fs::write(&copy, "6").unwrap();
        let opened = std::fs::File::options().write(true).open(&copy);
        opened.unwrap().set_modified(written).unwrap();
        std::fs::rename(copy, files.on_disk(PAGE)).unwrap();
        let after = before.refreshed(&files, &[PAGE], later);
        assert_ne!(after.of(PAGE).unwrap(), before.of(PAGE).unwrap());
        assert!(after.refreshed(&files, &[], later).0.is_empty());
    }
}
