//! The finished site, the check of its links, and all writing to the disk.

pub(crate) mod authoring;
pub(crate) mod links;
pub(crate) mod publish;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use crate::base::diagnostic::Diagnostic;
use crate::files::Contents;
use crate::html::File;
use crate::search::Texts;
use crate::site::inventory::same_url;

/// The files of the site, by their `/`-separated paths. No two of them clash on any file system.
#[derive(Default)]
pub(crate) struct Output {
    pub files: BTreeMap<String, Contents>,
    pub texts: Texts,
    /// What each file was made from, by its path in lower case.
    origins: HashMap<String, Arc<str>>,
}

impl Output {
    /// Adding the same file again is harmless: many pages may show one image.
    pub(crate) fn add(&mut self, file: File, report: &mut Vec<Diagnostic>) {
        match self
            .origins
            .insert(file.path.to_lowercase(), file.origin.clone())
        {
            Some(_) if self.has(&file) => {}
            Some(first) => report.push(same_url(&first, &file.origin)),
            None => drop(self.files.insert(file.path, file.contents)),
        }
    }

    fn has(&self, file: &File) -> bool {
        let known = self.files.get(&file.path);
        known.is_some_and(|known| known.is_same_as(&file.contents))
    }

    /// Reports each file that stands where another needs a folder, and folders that differ by case alone.
    pub(crate) fn check_folders(&self, report: &mut Vec<Diagnostic>) {
        let origin = |path: &str| self.origins.get(&path.to_lowercase());
        // Each folder has the spelling that it was first seen with, and the file that had it.
        let mut seen: HashMap<String, (&str, &str)> = HashMap::new();
        for path in self.files.keys() {
            let mut folders = path.match_indices('/').map(|(slash, _)| &path[..slash]);
            let clash = folders.find_map(|folder| {
                let lower = folder.to_lowercase();
                let file_in_the_way = self.origins.get(&lower);
                let (spelling, first_file) = *seen.entry(lower).or_insert((folder, path));
                file_in_the_way.or_else(|| {
                    if spelling == folder {
                        None
                    } else {
                        origin(first_file)
                    }
                })
            });
            if let Some((other, own)) = clash.and_then(|other| Some((other, origin(path)?))) {
                report.push(same_url(other, own));
            }
        }
    }
}
