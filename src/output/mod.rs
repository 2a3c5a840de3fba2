//! The finished site in memory, the check of its links, and all writing to the disk.

pub(crate) mod authoring;
pub(crate) mod links;
pub(crate) mod publish;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use crate::base::diagnostic::Diagnostic;
use crate::site::inventory::same_url;

/// A file on its way into the output.
#[derive(Clone)]
pub(crate) struct File {
    pub path: String,
    pub bytes: Vec<u8>,
    /// What it was made from, to name in an error.
    pub origin: Arc<str>,
}

impl File {
    pub(crate) fn new(path: impl Into<String>, bytes: impl Into<Vec<u8>>, origin: &str) -> Self {
        Self {
            path: path.into(),
            bytes: bytes.into(),
            origin: origin.into(),
        }
    }
}

/// Files by their `/`-separated paths, no two of which clash on any file system.
#[derive(Default)]
pub(crate) struct Tree {
    pub files: BTreeMap<String, Vec<u8>>,
    /// By the path in lower case.
    origins: HashMap<String, Arc<str>>,
}

impl Tree {
    /// Adding the same file again is harmless: many pages may show one image.
    pub(crate) fn add(&mut self, file: File, report: &mut Vec<Diagnostic>) {
        match self
            .origins
            .insert(file.path.to_lowercase(), file.origin.clone())
        {
            Some(_) if self.files.get(&file.path) == Some(&file.bytes) => {}
            Some(first) => report.push(same_url(&first, &file.origin)),
            None => drop(self.files.insert(file.path, file.bytes)),
        }
    }

    /// One error for each file that stands where another needs a folder, and for folders that differ by case alone.
    pub(crate) fn check_folders(&self, report: &mut Vec<Diagnostic>) {
        let origin = |path: &str| self.origins.get(&path.to_lowercase());
        let mut folders: HashMap<String, (&str, &str)> = HashMap::new();
        for path in self.files.keys() {
            let clash = path
                .match_indices('/')
                .map(|(slash, _)| &path[..slash])
                .find_map(|folder| {
                    let lower = folder.to_lowercase();
                    let blocker = self.origins.get(&lower);
                    let (spelling, first) = *folders.entry(lower).or_insert((folder, path));
                    blocker.or_else(|| origin(first).filter(|_| spelling != folder))
                });
            report.extend(clash.and_then(|other| Some(same_url(other, origin(path)?))));
        }
    }
}
