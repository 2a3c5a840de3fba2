//! Seeded property tests on one page and its translation.

mod random_edits;
mod round_trips;

use std::collections::HashMap;
use std::sync::Arc;

use super::incoming::Findings;
use super::po::{self, Entry};
use super::{Edition, Original, Stored, export};
use crate::base::diagnostic::{Code, Diagnostic, Report};
use crate::base::source::Source;
use crate::document::{Document, Loader, Options};
use crate::locale::Locale;

const PATH: &str = "content/de/a.md";

/// One page of a site, and its German files.
#[derive(Default)]
struct Folder {
    source: String,
    text: Option<String>,
    copy: Option<String>,
    /// The files that the pages may include, by their paths.
    files: HashMap<String, String>,
}

impl Loader for Folder {
    fn load(
        &self,
        from: &str,
        name: &str,
        _: &str,
        _: &mut Vec<String>,
    ) -> Result<Source, Diagnostic> {
        let paths = [from.replace("a.md", name), format!("content/en/{name}")];
        let found = paths
            .iter()
            .find_map(|path| Some(Source::new(path, self.files.get(path)?)));
        found.ok_or_else(|| Diagnostic::error(Code::MissingFile, name))
    }
}

impl Folder {
    fn with<T>(&self, work: impl FnOnce(Original<'_>, Stored, &Locale) -> T) -> T {
        let [english, german] = ["en", "de"].map(|tag| Locale::new(tag).unwrap());
        let source = Arc::new(Source::new("content/en/a.md", self.source.as_str()));
        let options = Options {
            loader: Some(self),
            ..Options::default()
        };
        let mut report = Vec::new();
        let document = Document::parse(source, options, &mut report);
        assert!(!report.has_errors(), "{report:?}");
        let [text, copy] =
            [&self.text, &self.copy].map(|text| Some(Source::new(PATH, text.as_deref()?)));
        work(
            Original::new(&document, &english, options, false),
            Stored { text, copy },
            &german,
        )
    }

    /// Exports the page, lets `translate` change each entry, and imports the file.
    fn exchange(&mut self, mut translate: impl FnMut(&mut Entry)) -> Vec<Diagnostic> {
        let file = self.with(|original, files, locale| {
            let entries = original.export(files, PATH, locale, "a.md", |_| String::new());
            export::file("T", locale, entries.unwrap())
        });
        let mut entries = po::read(&Arc::new(Source::new("de.po", file)))
            .unwrap()
            .split_off(1);
        entries
            .iter_mut()
            .for_each(|located| translate(&mut located.entry));
        let mut findings = Findings::default();
        let entries = Vec::from_iter(&entries);
        let proposal = self.with(|original, files, locale| {
            original.import(files, PATH, locale, &entries, &mut findings)
        });
        if let Some(proposal) = proposal.filter(|_| !findings.report.has_errors()) {
            (self.text, self.copy) = (
                Some(proposal.text.text().into()),
                Some(proposal.copy.text().into()),
            );
        }
        findings.report.retain(|found| !found.is_note());
        findings.report
    }

    fn assess(&self) -> Edition {
        let mut report = Vec::new();
        let edition =
            self.with(|original, files, locale| original.assess(files, locale, &mut report));
        assert!(!report.has_errors(), "{report:?}");
        edition
    }
}
