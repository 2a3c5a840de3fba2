//! A site as it stands on the disk: its settings, languages and pages.

mod file_names;
pub(crate) mod frame;
mod includes;
pub(crate) mod inventory;
mod page;
pub(crate) mod settings;
pub(crate) mod summary;

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use inventory::{Folder, INDEX, page_folder};
pub(crate) use page::{Page, ParsedPage, translation_warnings};
use rayon::prelude::*;
pub(crate) use settings::{BaseUrl, Settings};
use summary::Summary;

use crate::base::diagnostic::{Code, Diagnostic, Report, suggest};
use crate::document::Options;
use crate::files::{Edits, Files};
use crate::locale::words::{self, Coverage};
use crate::locale::{Language, LanguageId, PerLanguage, tag};
use crate::module;

/// The ids that `templates/module.html` gives to its own sections.
const MODULE_IDS: &[&str] = &["evidence", "related"];

pub(crate) struct Project {
    pub files: Files,
    pub settings: Settings,
    pub languages: PerLanguage<Language>,
    pub coverage: PerLanguage<Coverage>,
    pub folders: PerLanguage<Folder>,
    pub summaries: PerLanguage<Option<Summary>>,
    /// The text of each language's `ui.toml` as it was read.
    pub word_files: Vec<Option<String>>,
}

/// A name in the navigation.
#[derive(Hash)]
pub(crate) struct Label {
    pub text: String,
    pub written_in: LanguageId,
}

impl Label {
    pub(crate) fn new(text: &str, written_in: LanguageId) -> Self {
        Self {
            text: text.to_owned(),
            written_in,
        }
    }
}

impl Project {
    /// Returns `None` if the settings cannot be read, since nothing else can be checked without them.
    pub(crate) fn read(root: &Path, report: &mut Vec<Diagnostic>) -> Option<Self> {
        Self::read_edited(root, &Edits::new(), report)
    }

    /// Reads the site as it would be after `edits`.
    pub(crate) fn read_edited(
        root: &Path,
        edits: &Edits,
        report: &mut Vec<Diagnostic>,
    ) -> Option<Self> {
        let files = Files::list(root, report).edited(edits);
        Some(Self::without_languages(files, report)?.with_languages(report))
    }

    /// Reads enough for solving, which is often quicker than reading every language's words.
    pub(crate) fn without_languages(files: Files, report: &mut Vec<Diagnostic>) -> Option<Self> {
        let settings = Settings::read(&files, report)?;
        let folders = inventory::take(&files, &settings, report);
        file_names::check(&files, report);
        let read_summary = |folder: &Folder| {
            let source = report.keep(files.text(folder.summary.as_ref()?))?;
            Some(Summary::parse(source, report))
        };
        let summaries = folders.values().map(read_summary).collect();
        Some(Self {
            files,
            settings,
            languages: PerLanguage::default(),
            coverage: PerLanguage::default(),
            folders,
            summaries,
            word_files: Vec::new(),
        })
    }

    pub(crate) fn with_languages(self, report: &mut Vec<Diagnostic>) -> Self {
        let read_words = |folder: &Folder| report.keep(self.files.text(folder.words.as_ref()?));
        let own_words: Vec<_> = self.folders.values().map(read_words).collect();
        let texts = own_words
            .iter()
            .map(|file| Some(file.as_ref()?.text().to_owned()));
        let word_files = texts.collect();
        let locales = self.settings.locales.values().as_slice();
        let theme = self
            .files
            .under("templates/")
            .chain(self.files.under("static/assets/cards/"));
        let theme = Vec::from_iter(theme.filter_map(|path| self.files.text(path).ok()));
        let (languages, coverage): (Vec<_>, Vec<_>) =
            words::load(locales, own_words, &theme, report)
                .into_iter()
                .unzip();
        Self {
            languages: languages.into_iter().collect(),
            coverage: coverage.into_iter().collect(),
            word_files,
            ..self
        }
    }

    /// Tells whether the source language has a page of this name, even as a draft.
    pub(crate) fn has_page(&self, name: &str) -> bool {
        self.folders.source().pages.contains_key(name)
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
        module::candidates(&self.files, &self.folders.source().pages)
    }

    /// Returns every page that is no draft and lies under none, sorted by name, for a command that solves nothing.
    pub(crate) fn pages(&self, report: &mut Vec<Diagnostic>) -> Vec<Arc<Page>> {
        self.pages_with(|name| Page::read(self, name, false), report)
    }

    /// Like `pages`, with `read` to give the page of each name.
    pub(crate) fn pages_with(
        &self,
        read: impl Fn(&str) -> ParsedPage + Sync,
        report: &mut Vec<Diagnostic>,
    ) -> Vec<Arc<Page>> {
        let names = self.folders.source().pages.par_iter();
        let parsed: Vec<ParsedPage> = names.map(|(name, _)| read(name)).collect();
        let drafts = parsed.iter().filter(|it| it.page.source.front.draft);
        let drafts: HashSet<String> = drafts.map(|it| page_folder(&it.page.name)).collect();
        if drafts.contains("") {
            let message = "the home page is a draft, so no page under it is published";
            let warning = Diagnostic::warning(Code::Navigation, message)
                .hint("remove `draft` here, and put it on the pages that should stay out");
            report.push(warning.in_file(&self.folders.source().pages[INDEX]));
        }
        let mut pages = Vec::new();
        for parsed in parsed {
            // A draft at `plans/` takes `plans/`, `plans/2027/` and all else below it out.
            let folder = page_folder(&parsed.page.name);
            let above = folder.match_indices('/').map(|(at, _)| &folder[..=at]);
            if !above.chain([""]).any(|folder| drafts.contains(folder)) {
                report.extend(parsed.report);
                pages.push(parsed.page);
            }
        }
        pages
    }

    pub(crate) fn document_options(&self, has_module: bool) -> Options<'_> {
        Options {
            dialect: Default::default(),
            loader: Some(self),
            raw_html: self.settings.raw_html,
            macros: Some(&self.settings.macros),
            reserved_ids: if has_module { MODULE_IDS } else { &[] },
        }
    }

    /// Returns the language that a command's argument names.
    pub(crate) fn language_named(&self, typed: &str) -> Result<LanguageId, Diagnostic> {
        let (locales, tag) = (
            &self.settings.locales,
            tag::canonical(typed).unwrap_or_default(),
        );
        locales.find(|locale| locale.tag() == tag).ok_or_else(|| {
            let hint = suggest(typed, locales.values().map(|locale| locale.tag()));
            Diagnostic::error(
                Code::Language,
                format!("this site has no language `{typed}`"),
            )
            .hint(hint)
        })
    }
}
