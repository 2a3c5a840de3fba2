//! Which file is which page of which language. A reader fills this in.

use std::collections::{BTreeMap, HashMap};

use super::Project;
use crate::base::diagnostic::{Code, Diagnostic, Report};
use crate::base::source::Source;
use crate::locale::{LanguageId, PerLanguage};
use crate::translation::{Catalog, Stored};

/// The folder, within a language, of the texts that its pages were translated from.
pub(crate) const COPIES: &str = ".source/";

/// How a kind of project keeps the files of its languages.
pub(crate) trait Storage: Send + Sync {
    /// Returns where a language has, or would have, its own file at `path`, such as `guide/plan.png`.
    fn file(&self, path: &str, language: LanguageId) -> String;

    /// Does the opposite of `file`. A file that all languages share gives no language, and its address.
    fn locate(&self, file: &str) -> Option<(Option<LanguageId>, String)>;

    /// Says why the commands that work on a translation's files, such as `accept`, cannot be used.
    fn refusal(&self) -> Option<Diagnostic> {
        None
    }

    /// Reads a page's translation, and the source text that it was accepted for. By default each is a file.
    fn translation(
        &self,
        project: &Project,
        name: &str,
        language: LanguageId,
        report: &mut Vec<Diagnostic>,
    ) -> Stored {
        let inventory = &project.inventory[language];
        let (files, page) = (&project.files, inventory.pages.get(name));
        let text = page.and_then(|path| report.keep(files.text(path)));
        // A copy holds its page, what that includes and a record, so it has the limit of a data file.
        let copy = inventory.copies.get(name).filter(|_| text.is_some());
        let copy = copy.and_then(|path| report.keep(files.data(path, None)));
        Stored { text, copy }
    }
}

/// The files of one language.
#[derive(Default)]
pub(crate) struct Inventory {
    /// The folder that they lie in, for messages. `Storage` makes the path of a file.
    pub folder: String,
    /// The path of its `ui.toml`.
    pub words: Option<String>,
    /// The path of each page's file, by the page's name.
    pub pages: BTreeMap<String, String>,
    /// The path of the source text that each page was accepted for, by the page's name.
    pub copies: BTreeMap<String, String>,
    /// The pages that the reader has worked on, by their names. Their files are not read again.
    pub prepared: HashMap<String, Prepared>,
    /// The translations of a language that keeps them all in one PO file, which is then the file of each page.
    pub catalog: Option<Catalog>,
}

pub(crate) struct Prepared {
    pub text: Source,
    /// What a browser's tab shows in place of the titles of the page and the site.
    pub tab_title: Option<String>,
}

impl Inventory {
    /// Of two files for one page, such as `index.md` and `README.md`, the second is an error.
    pub(super) fn add_page(&mut self, name: String, file: &str, report: &mut Vec<Diagnostic>) {
        let first = self.pages.entry(name).or_insert_with(|| file.to_owned());
        report.extend((first != file).then(|| same_url(first, file)));
    }

    /// Returns the paths of the copies whose page is gone, both here and from the `source` language.
    pub(crate) fn stray_copies(&self, source: &Self) -> impl Iterator<Item = &str> {
        let is_gone =
            |name: &String| !self.pages.contains_key(name) && !source.pages.contains_key(name);
        let strays = self.copies.iter().filter(move |(name, _)| is_gone(name));
        strays.map(|(_, path)| path.as_str())
    }

    /// Returns the paths of the translations whose page is gone from the `source` language.
    pub(crate) fn orphans(&self, source: &Self) -> impl Iterator<Item = &str> {
        let is_gone = |(name, _): &(&String, _)| !source.pages.contains_key(*name);
        self.pages.iter().filter(is_gone).map(|(_, path)| &**path)
    }
}

/// Warns of the translations and copies that a renamed or deleted page has left behind.
pub(super) fn warn_of_orphans(all: &PerLanguage<Inventory>, report: &mut Vec<Diagnostic>) {
    let source = all.source();
    let warning = |file: &str, message| Diagnostic::warning(Code::Orphan, message).in_file(file);
    for own in all.values() {
        for orphan in own.orphans(source) {
            let message = "the source page of this translation is gone, so it is not published";
            report.push(warning(orphan, message).hint(format!(
                "give it, and its copy under {COPIES}, the name of its page in {}, or delete both",
                source.folder
            )));
        }
        // A renamed translation that leaves its copy behind is no longer known to be stale.
        let lacks_a_copy = own.pages.keys().any(|it| !own.copies.contains_key(it));
        for copy in own.stray_copies(source).filter(|_| lacks_a_copy) {
            let message = "this records the source of a translation that is gone";
            report.push(warning(copy, message).hint(
                "if the page was renamed, rename this file in the same way; otherwise delete it",
            ));
        }
    }
}

pub(crate) fn same_url(first: &str, second: &str) -> Diagnostic {
    let message = format!("{first} and {second} would be published at one address");
    Diagnostic::error(Code::SameUrl, message)
        .in_file(second)
        .hint(
            "rename or delete one; letter case alone does not tell addresses apart on every server",
        )
}
