//! The current version of everything that a page can read, as a hash of its content.

use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;
use std::time::SystemTime;

use xxhash_rust::xxh3::Xxh3;

use super::file_versions::FileVersions;
use crate::base::dependency::Dependency;
use crate::base::digest::{Digest, digest};
use crate::base::parallel;
use crate::html::Theme;
use crate::module::{Module, Modules};
use crate::project::Project;
use crate::project::names::INDEX;
use crate::resolve::{CONTACT, Chapter, Entry, EntryId, Index, Row};

/// What does not exist has no version.
#[derive(Default)]
pub(super) struct Versions {
    files: FileVersions,
    known: HashMap<Dependency, Digest>,
    templates: Digest,
}

impl Versions {
    pub(super) fn of(&self, dependency: &Dependency) -> Option<Digest> {
        match dependency {
            Dependency::File(path) => self.files.of(path),
            _ => self.known.get(dependency).copied(),
        }
    }

    /// Hashes the listed files and `other_files` before any page reads them, so that no edit is missed.
    pub(super) fn with_sources(
        &self,
        project: &Project,
        modules: &Modules,
        other_files: &BTreeSet<String>,
        job_version: impl Fn(&str) -> Option<Digest>,
    ) -> Self {
        let files = &project.files;
        let unlisted = other_files
            .iter()
            .map(String::as_str)
            .filter(|path| !files.exists(path));
        let paths: Vec<&str> = files.under("").chain(unlisted).collect();
        let mut versions = Self {
            files: self.files.refreshed(files, &paths, SystemTime::now()),
            known: HashMap::new(),
            templates: 0,
        };

        versions.templates = versions.of_files(files.under(&files.in_theme("templates/")));
        versions.set(Dependency::Listing, Vec::from_iter(files.under("")));
        let folders = Vec::from_iter(project.inventory.values().map(|it| &it.folder));
        // These have been read already, and the files may have changed since.
        let words = project.word_files.values().map(|file| file.text());
        let settings = project.settings.other_sources.iter();
        let settings = settings
            .chain([&project.settings.source])
            .map(|it| it.text());
        let as_read = Vec::from_iter(words.chain(settings));
        versions.set(Dependency::Settings, (as_read, folders));
        for name in project.inventory.source().pages.keys() {
            let paths = project
                .inventory
                .values()
                .map(|it| (it.pages.get(name), it.copies.get(name)));
            let prepared = project.inventory.source().prepared.get(name);
            let prepared = prepared.map(|it| (it.text.text(), &it.tab_title));
            versions.set(
                Dependency::PageFiles(name.clone()),
                (Vec::from_iter(paths), prepared, modules.contains_key(name)),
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
        for entry in &index.entries {
            let category = entry.module.map(|module| &module.category);
            self.set(
                Dependency::Entry(entry.name.clone()),
                (entry.has_page, category, &entry.heads),
            );
        }
        self.add_navigation(index, theme.templates.read_catalogue());
    }

    /// A page's navigation has only what it shows of the others, so their headings and text do not count.
    fn add_navigation(&mut self, index: &Index<'_>, all_read_catalogue: bool) {
        let navigation = &index.navigation;
        let links: Vec<Digest> = index.entries.iter().map(link_version).collect();
        let of_links = |ids: &[EntryId]| Vec::from_iter(ids.iter().map(|id| links[*id]));
        let groups = navigation.catalogue.values();
        let catalogue = digest(Vec::from_iter(groups.map(|modules| of_links(modules))));
        let of_chapter = |chapter: &Chapter| {
            let leads_to = chapter.first_page.map(|id| &index.entries[id].name);
            let shape = (&chapter.kind, &chapter.number, chapter.children.is_empty());
            let heads = chapter.page.map(|id| index.entries[id].heads.values());
            let markup = Vec::from_iter(heads.into_iter().flatten().map(|head| &head.title.pieces));
            digest((&chapter.labels, markup, leads_to, shape))
        };
        let chapters: Vec<Digest> = navigation.book.chapters.iter().map(of_chapter).collect();
        let of_place = |(id, entry): (EntryId, &Entry<'_>)| {
            let place = &navigation.places[id];
            let lists = [
                &place.ancestors[..],
                &place.children[..],
                place.previous.as_slice(),
                place.next.as_slice(),
            ];
            let sidebar = rows_version(index, &chapters, &index.sidebar(id));
            let catalogue = (all_read_catalogue || entry.name == INDEX).then_some(catalogue);
            let version = digest((lists.map(of_links), sidebar, catalogue));
            (Dependency::Navigation(entry.name.clone()), version)
        };
        let versions = parallel::map(index.entries.iter().enumerate(), of_place);
        self.known.extend(versions);
    }

    fn set(&mut self, dependency: Dependency, content: impl Hash) {
        self.known.insert(dependency, digest(content));
    }

    fn of_files<'a>(&self, paths: impl Iterator<Item = &'a str>) -> Digest {
        digest(Vec::from_iter(
            paths.map(|path| (path, self.files.of(path))),
        ))
    }
}

/// Covers what a template gets in a link to the entry.
fn link_version(entry: &Entry<'_>) -> Digest {
    let heads = entry.heads.values();
    let shown = heads.map(|head| {
        let languages = [head.written_in, head.title_in, head.summary_in];
        (&head.title, &head.summary, &head.picture, languages)
    });
    let category = entry.module.map(|module| &module.category);
    digest((&entry.name, category, Vec::from_iter(shown)))
}

/// `chapters` has the version of each chapter's line, by its id.
fn rows_version(index: &Index<'_>, chapters: &[Digest], rows: &[Row]) -> Digest {
    let mut hasher = Xxh3::new();
    for row in rows {
        match row {
            Row::More(page) => index.entries[*page].name.hash(&mut hasher),
            Row::Chapter {
                id,
                is_open,
                inside,
            } => {
                let inside = (!inside.is_empty()).then(|| rows_version(index, chapters, inside));
                (chapters[*id], is_open, inside).hash(&mut hasher);
            }
        }
    }
    hasher.digest128()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn settings_that_are_saved_during_a_build_count_as_changed_in_the_next() {
        let root = tempfile::tempdir().unwrap();
        let write = |path: &str, text: &str| std::fs::write(root.path().join(path), text).unwrap();
        let settings = "title = \"A\"\nbase_url = \"https://example.org/\"\nlanguages = [\"en\"]\n";
        std::fs::create_dir_all(root.path().join("content/en")).unwrap();
        write("content/site.toml", settings);
        write("content/en/ui.toml", "back = \"A\"\n");
        let layout = crate::project::open(root.path()).unwrap();
        let read = || layout.read(&Default::default(), &mut Vec::new()).unwrap();
        let version = |project: &Project| {
            let versions = Versions::default().with_sources(
                project,
                &Modules::new(),
                &BTreeSet::new(),
                |_| None,
            );
            versions.of(&Dependency::Settings)
        };
        for (path, text) in [
            ("content/site.toml", &*settings.replace('A', "B")),
            ("content/en/ui.toml", "back = \"B\"\n"),
        ] {
            let before = read();
            write(path, text);
            assert_ne!(version(&before), version(&read()), "{path}");
        }
    }
}
