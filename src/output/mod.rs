//! The finished site, the check of its links, and all writing to the disk.

pub(crate) mod authoring;
pub(crate) mod links;
pub(crate) mod publish;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use crate::base::diagnostic::Diagnostic;
use crate::files::Contents;
use crate::html::File;
use crate::project::inventory::same_url;
use crate::search::Texts;

/// The files of the site, by their `/`-separated paths. No two of them clash on any file system.
#[derive(Default)]
pub(crate) struct Output {
    pub files: BTreeMap<String, Contents>,
    pub texts: Texts,
    /// What each file was made from, by its path in lower case.
    origins: HashMap<String, Arc<str>>,
    /// The error for each alias whose address turns out to be in use, by its origin. It is reported once.
    aliases: HashMap<Arc<str>, Diagnostic>,
}

impl Output {
    /// Adding the same file again is harmless: many pages may show one image.
    pub(crate) fn add(&mut self, file: File, report: &mut Vec<Diagnostic>) {
        if let Some(error) = file.if_taken.clone() {
            self.aliases.insert(file.origin.clone(), error);
        }
        match self
            .origins
            .insert(file.path.to_lowercase(), file.origin.clone())
        {
            Some(_) if self.has(&file) => {}
            Some(first) => self.report_clash(&first, &file.origin, report),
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
                self.report_clash(other, own, report);
            }
        }
    }

    /// Where an alias clashes with anything, the alias is at fault.
    fn report_clash(&self, first: &str, second: &str, report: &mut Vec<Diagnostic>) {
        let blamed = [(second, first), (first, second)]
            .into_iter()
            .find_map(|(alias, other)| Some((self.aliases.get(alias)?, other)));
        let Some((error, other)) = blamed else {
            return report.push(same_url(first, second));
        };
        let is_told = |found: &Diagnostic| {
            (&found.0.message, &found.0.file) == (&error.0.message, &error.0.file)
        };
        if !report.iter().any(is_told) {
            report.push(error.clone().hint(format!(
                "change or remove it: it clashes with {other}, and not every server tells letter case apart"
            )));
        }
    }
}
