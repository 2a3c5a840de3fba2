//! The current version of everything that a page can read, as a hash of its content.

use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;

use rayon::prelude::*;
use xxhash_rust::xxh3::Xxh3;

use crate::base::dependency::Dependency;
use crate::base::limits;
use crate::files::Files;
use crate::html::Theme;
use crate::module::{Module, Modules};
use crate::resolve::{CONTACT, EntryId, Index};
use crate::site::{Content, settings};

pub(super) type Digest = u128;

pub(super) fn digest(value: impl Hash) -> Digest {
    let mut hasher = Xxh3::new();
    value.hash(&mut hasher);
    hasher.digest128()
}

/// What does not exist has no version.
#[derive(Default)]
pub(super) struct Versions {
    known: HashMap<Dependency, Digest>,
    templates: Digest,
}

impl Versions {
    pub(super) fn of(&self, dependency: &Dependency) -> Option<Digest> {
        self.known.get(dependency).copied()
    }

    /// Hashes the listed files and `other_files` before any page reads them, so that no edit is missed.
    pub(super) fn of_sources(
        content: &Content,
        modules: &Modules,
        other_files: &BTreeSet<String>,
        job_version: impl Fn(&str) -> Option<Digest>,
    ) -> Self {
        let files = &content.files;
        let unlisted = other_files
            .iter()
            .map(String::as_str)
            .filter(|path| !files.exists(path));
        let paths: Vec<&str> = files.under("").chain(unlisted).collect();
        let of_file = |path: &&str| {
            let dependency = Dependency::File((*path).to_owned());
            Some((dependency, file_version(files, path)?))
        };
        let mut versions = Self {
            known: paths.par_iter().filter_map(of_file).collect(),
            templates: 0,
        };

        versions.templates = versions.of_files(files.under("templates/"));
        versions.set(Dependency::Listing, Vec::from_iter(files.under("")));
        let words = content
            .folders
            .values()
            .filter_map(|folder| folder.words.as_deref());
        let folders: Vec<&String> = content
            .folders
            .values()
            .map(|folder| &folder.path)
            .collect();
        versions.set(
            Dependency::Settings,
            (versions.of_files(words.chain([settings::PATH])), folders),
        );
        for name in content.folders.source().pages.keys() {
            let paths = content
                .folders
                .values()
                .map(|folder| (folder.pages.get(name), folder.copies.get(name)));
            versions.set(
                Dependency::PageFiles(name.clone()),
                (Vec::from_iter(paths), modules.contains_key(name)),
            );
        }
        // A module that failed still has the versions of its last jobs that succeeded.
        let own_version = |module: &Module| {
            let jobs = Vec::from_iter(module.jobs.iter().map(|job| job_version(job)));
            digest((module.source.text(), jobs, module.outcome.is_some()))
        };
        for (name, module) in modules {
            let upstream = module.upstream.iter().filter_map(|name| modules.get(name));
            let state = Vec::from_iter(upstream.chain([module]).map(own_version));
            versions.set(Dependency::Module(name.clone()), state);
        }
        versions
    }

    pub(super) fn add_layout(&mut self, index: &Index<'_>, theme: &Theme) {
        self.set(
            Dependency::Theme,
            (
                self.templates,
                &theme.assets,
                index.id_of(CONTACT).is_some(),
            ),
        );
        let mut entries = Vec::new();
        for entry in &index.entries {
            let category = entry.module.map(|module| &module.category);
            let version = digest((&entry.name, category, &entry.heads));
            self.known
                .insert(Dependency::Entry(entry.folder.clone()), version);
            entries.push(version);
        }
        let of_entries = |ids: &[EntryId]| Vec::from_iter(ids.iter().map(|id| entries[*id]));
        let groups = index
            .navigation
            .values()
            .flat_map(|navigation| navigation.catalogue.values());
        let catalogue = digest(Vec::from_iter(groups.map(|modules| of_entries(modules))));
        for (id, entry) in index.entries.iter().enumerate() {
            let mut lists = vec![of_entries(&index.ancestors(id))];
            for place in index
                .navigation
                .values()
                .map(|navigation| &navigation.places[id])
            {
                lists.extend(
                    [
                        &place.children[..],
                        place.previous.as_slice(),
                        place.next.as_slice(),
                    ]
                    .map(of_entries),
                );
            }
            self.set(
                Dependency::Navigation(entry.folder.clone()),
                (lists, catalogue),
            );
        }
    }

    fn set(&mut self, dependency: Dependency, content: impl Hash) {
        self.known.insert(dependency, digest(content));
    }

    fn of_files<'a>(&self, paths: impl Iterator<Item = &'a str>) -> Digest {
        digest(Vec::from_iter(paths.map(|path| {
            (path, self.of(&Dependency::File(path.to_owned())))
        })))
    }
}

/// A page can only link to a file that is past the limit for text, so such a file need not be read.
fn file_version(files: &Files, path: &str) -> Option<Digest> {
    let size = files.on_disk(path).metadata().ok()?.len();
    if size > limits::TEXT_BYTES {
        return Some(digest(size));
    }
    Some(digest(files.bytes(path).ok()?))
}
