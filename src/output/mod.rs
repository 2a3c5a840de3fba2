//! The finished site, the check of its links, and all writing to the disk.

pub(crate) mod authoring;
pub(crate) mod links;
pub(crate) mod publish;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use crate::base::diagnostic::Diagnostic;
use crate::files::Contents;
use crate::html::File;
use crate::project::same_url;
use crate::resolve::Redirect;
use crate::search::Texts;

/// The files of the site, by their `/`-separated paths. No two of them clash on any file system.
#[derive(Default)]
pub(crate) struct Output {
    pub files: BTreeMap<String, Contents>,
    pub texts: Texts,
    /// What each file was made from, by its path in lower case.
    origins: HashMap<String, Arc<str>>,
    /// The error to report if the address of a redirect is in use, by the origin of its file.
    redirects: HashMap<String, Diagnostic>,
    /// The page that is published in place of a redirect, by the path of that.
    copies: HashMap<String, String>,
}

impl Output {
    pub(crate) fn new(redirects: Vec<Redirect>) -> Self {
        let copies = redirects
            .iter()
            .filter_map(|it| Some((it.file.clone(), it.copy_of.clone()?)))
            .collect();
        let redirects = redirects.into_iter().map(|it| (it.origin, it.if_taken));
        Self {
            redirects: redirects.collect(),
            copies,
            ..Self::default()
        }
    }

    pub(crate) fn add_all(&mut self, files: Vec<File>, report: &mut Vec<Diagnostic>) {
        files.into_iter().for_each(|file| self.add(file, report));
    }

    /// Adding the same file again is harmless: many pages may show one image.
    pub(crate) fn add(&mut self, mut file: File, report: &mut Vec<Diagnostic>) {
        if let Some(page) = self
            .copies
            .get(&file.path)
            .and_then(|it| self.files.get(it))
        {
            file.contents = page.clone();
        }
        let (lower, known) = (file.path.to_lowercase(), self.files.get(&file.path));
        match self.origins.insert(lower, file.origin.clone()) {
            Some(_) if known.is_some_and(|known| known.is_same_as(&file.contents)) => {}
            Some(first) => self.report_clash(&first, &file.origin, report),
            None => drop(self.files.insert(file.path, file.contents)),
        }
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
                file_in_the_way.or_else(|| (spelling != folder).then(|| origin(first_file))?)
            });
            if let Some((other, own)) = clash.and_then(|other| Some((other, origin(path)?))) {
                self.report_clash(other, own, report);
            }
        }
    }

    /// Where a redirect clashes with anything, the redirect is at fault. That is told once, not for each language.
    fn report_clash(&self, first: &str, second: &str, report: &mut Vec<Diagnostic>) {
        let blamed = [(second, first), (first, second)]
            .into_iter()
            .find_map(|(own, other)| Some((self.redirects.get(own)?, other)));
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
