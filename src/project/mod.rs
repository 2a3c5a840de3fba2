//! What a site is made from: its settings, pages, navigation, static files and modules.
//!
//! Each kind of project has one reader, and only the reader knows how that kind names its files.
//! `mkdocs`, `mdbook` and `bare` read other kinds, with what `foreign` shares. `native` is the reader of our own:
//!
//! ```text
//! Layout     before anything is read   the inputs are content/, templates/ and static/; the output is public/
//! Inventory  which pages there are     the page `guide/setup` is, in German, content/de/guide/setup.md
//! Storage    where any file belongs    a German `guide/plan.png` would be content/de/guide/plan.png
//! Routes     where it is published     that page is at de/guide/setup/
//! Dialect    how its Markdown is read  our own, with the blocks of docs/blocks.md
//! Nav        the order of the pages    from content/en/SUMMARY.md, which `summary` parses
//! ```
//!
//! A page is known by its name, such as `guide/setup`, which is the same in every language and
//! says nothing of its file or its address. `Page::read` parses one with its translations.

mod bare;
mod code;
mod docs_folder;
mod foreign;
mod frame;
mod includes;
mod inventory;
mod layout;
mod mdbook;
mod mkdocs;
pub(crate) mod names;
pub(crate) mod native;
mod nav;
mod page;
mod publishing;
pub(crate) mod routes;
pub(crate) mod settings;
pub(crate) mod summary;
mod used_words;

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::path::Path;

pub(crate) use foreign::{LEAVES_SITE, pass_over};
pub(crate) use frame::{Address, Frame};
pub(crate) use inventory::{COPIES, Inventory, Storage, same_url};
pub(crate) use layout::{Layout, MANIFEST};
pub(crate) use nav::{Label, Nav, NavItem, NavKind};
pub(crate) use page::{Page, ParsedPage, translation_warnings};
pub(crate) use publishing::LlmsTxt;
use routes::Routes;
pub(crate) use settings::{BaseUrl, RedirectRule, Settings};

use crate::base::diagnostic::{Code, Diagnostic, Report, suggest};
use crate::base::source::Source;
use crate::document::{Dialect, Options};
use crate::files::Files;
use crate::locale::words::{self, Coverage};
use crate::locale::{Language, LanguageId, PerLanguage};
use crate::module;

/// Each recognises one kind of project in a folder, given its canonical path. The first that does so reads it.
const READERS: [fn(&Path) -> Option<Layout>; 3] = [native::layout, mkdocs::layout, mdbook::layout];

/// The ids that `templates/module.html` gives to its own sections.
const MODULE_IDS: &[&str] = &["evidence", "related"];

/// Finds out which kind of project is in `folder`. Any other folder of Markdown is a site with no settings.
pub(crate) fn open(folder: &Path) -> Result<Layout, Diagnostic> {
    let real = folder.canonicalize().map_err(|_| no_site(folder))?;
    let layout = recognise(&real).or_else(|| bare::layout(&real));
    layout.ok_or_else(|| no_site(folder))
}

/// Returns the nearest folder from `here` upward that holds a project. One with its settings is preferred.
pub(crate) fn nearest(here: &Path) -> Result<(&Path, Layout), Diagnostic> {
    let projects = here
        .ancestors()
        .filter_map(|it| Some((it, recognise(&it.canonicalize().ok()?)?)));
    let nearest = projects.min_by_key(|(_, layout)| lacks_settings(layout));
    nearest.ok_or_else(|| no_site(here))
}

/// A folder of our own kind's name may belong to another tool, so a kind whose settings are there comes first.
fn recognise(folder: &Path) -> Option<Layout> {
    READERS
        .iter()
        .filter_map(|it| it(folder))
        .min_by_key(lacks_settings)
}

pub(crate) fn lacks_settings(layout: &Layout) -> bool {
    !layout.root.join(&layout.settings).is_file()
}

fn no_site(folder: &Path) -> Diagnostic {
    let message = format!("there is no site in {}", folder.display());
    Diagnostic::error(Code::NoSite, message).hint(native::HOW_TO_START)
}

pub(crate) struct Project {
    pub files: Files,
    pub settings: Settings,
    pub inventory: PerLanguage<Inventory>,
    pub storage: Box<dyn Storage>,
    pub routes: Routes,
    pub dialect: Dialect,
    /// The source language's gives the order of the pages. Those of the others give only their labels.
    pub nav: PerLanguage<Option<Nav>>,
    /// The path of each file that is published whether or not a page links to it, by its address.
    pub static_files: BTreeMap<String, String>,
    /// The folder of the modules, with its closing `/`.
    pub module_folder: String,
    /// A reader leaves this and the next two empty, and `with_words` fills them.
    pub languages: PerLanguage<Language>,
    pub coverage: PerLanguage<Coverage>,
    /// Each language's `ui.toml` as it was read. Its text is empty where there is none.
    pub word_files: PerLanguage<Source>,
}

impl Project {
    /// Loads the interface words. `facts --json` does without, since that can take longer than solving.
    pub(crate) fn with_words(mut self, report: &mut Vec<Diagnostic>) -> Self {
        let read = |(language, inventory): (LanguageId, &Inventory)| {
            let own = inventory.words.as_ref().map(|path| self.files.text(path));
            own.and_then(|own| report.keep(own))
                .unwrap_or_else(|| Source::new(self.storage.file("ui.toml", language), ""))
        };
        self.word_files = self.inventory.iter().map(read).collect();
        let locales = self.settings.locales.values().as_slice();
        let own = self.word_files.values().cloned().collect();
        let loaded = {
            // Most sites lack no word, and then the modules' files need not be read for this.
            let used = LazyCell::new(|| self.used_words());
            words::load(
                locales,
                own,
                &self.own_theme(),
                &|key| used.contains(key),
                report,
            )
        };
        let (languages, coverage): (Vec<_>, Vec<_>) = loaded.into_iter().unzip();
        Self {
            languages: languages.into_iter().collect(),
            coverage: coverage.into_iter().collect(),
            ..self
        }
    }

    /// Tells whether the source language has a page of this name, even as a draft.
    pub(crate) fn has_page(&self, name: &str) -> bool {
        self.inventory.source().pages.contains_key(name)
    }

    /// Returns the path of a file within its language: `guide/a.md` for the page `guide/a`, in any language.
    pub(crate) fn within_language(&self, file: &str) -> String {
        self.storage.locate(file).unwrap_or_default().1
    }

    /// Returns where a file is published once something links to it, if it lies where a link can reach it.
    pub(crate) fn address_of_file(&self, file: &str) -> Option<String> {
        Some(match self.storage.locate(file)? {
            (Some(language), within) => self.routes.file(&within, language),
            (None, address) => address,
        })
    }

    /// Translates the name of a folder, a part or a header link through `[navigation]` in `ui.toml`.
    pub(crate) fn label(&self, text: &str, id: LanguageId) -> Label {
        let (language, key) = (&self.languages[id], format!("navigation.{text}"));
        match language.try_message(&key, |_| None) {
            Some(own) if language.locale_of(&key).tag() == language.tag() => Label::new(&own, id),
            other => Label::new(other.as_deref().unwrap_or(text), LanguageId::SOURCE),
        }
    }

    /// Returns the name and path of each file that may be a module.
    pub(crate) fn module_files(&self) -> Vec<(&str, &str)> {
        let pages = &self.inventory.source().pages;
        module::candidates(&self.files, &self.module_folder, pages)
    }

    pub(crate) fn document_options(&self, has_module: bool) -> Options<'_> {
        Options {
            dialect: &self.dialect,
            loader: Some(self),
            raw_html: self.settings.raw_html,
            macros: Some(&self.settings.macros),
            reserved_ids: if has_module { MODULE_IDS } else { &[] },
        }
    }

    /// Returns the language that a command's argument names.
    pub(crate) fn language_named(&self, typed: &str) -> Result<LanguageId, Diagnostic> {
        self.settings.language(typed).ok_or_else(|| {
            let hint = suggest(typed, self.settings.locales.values().map(|it| it.tag()));
            let message = format!("this site has no language `{typed}`");
            Diagnostic::error(Code::Language, message).hint(hint)
        })
    }
}
