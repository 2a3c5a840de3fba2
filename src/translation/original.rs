//! Today's source page, and how a translation's files are read and lined up with it.

use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

use super::alignment::{Alignment, Work};
use super::includes::{self, AsInSource, Insertion};
use super::outline::Outline;
use super::record::{Record, Stamp};
use super::splice::Part;
use super::status::align;
use super::token::TokenKind;
use super::{Proposal, Stored, markup, starting_copy};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Source;
use crate::document::{Document, Options};
use crate::locale::Locale;

pub(crate) struct Original<'a> {
    pub(super) document: &'a Document,
    pub(super) locale: &'a Locale,
    pub(super) options: Options<'a>,
    /// A source with errors may have lost citations, and a comparison would blame the translations.
    pub(super) has_errors: bool,
    /// This holds nothing if the page includes no prose.
    written_out: OnceLock<Option<Document>>,
    outline: OnceLock<Arc<Outline>>,
}

/// A translation, lined up with the source. Its document has its includes written out.
pub(super) struct Parsed {
    pub document: Document,
    pub insertions: Vec<Insertion>,
    pub alignment: Alignment,
    /// The page was never accepted, and not a word of it is translated.
    pub is_untouched: bool,
    /// It has its own text for something that the source includes, and the record cannot tell what that was made from.
    pub lacks_included: bool,
}

impl<'a> Original<'a> {
    pub(crate) fn new(
        document: &'a Document,
        locale: &'a Locale,
        options: Options<'a>,
        has_errors: bool,
    ) -> Self {
        Self {
            document,
            locale,
            options,
            has_errors,
            written_out: OnceLock::new(),
            outline: OnceLock::new(),
        }
    }

    /// Returns what translating the whole page takes.
    pub(crate) fn work(&self) -> Work {
        self.outline().units.iter().map(Work::of).sum()
    }

    /// Returns the page for a translator into `locale`, and the record of what it was copied from.
    pub(crate) fn starting_copy(&self, locale: &Locale) -> Proposal {
        let (source, outline) = (&self.document.source, self.outline());
        let text = starting_copy::text(
            self.document,
            locale,
            &starting_copy::plural_comment(locale),
        );
        let mut record = Record {
            is_copied: true,
            ..self.empty_record()
        };
        // These stamps let a change in a listing's file be noticed.
        record.untranslated.extend(
            outline
                .units
                .iter()
                .filter(|unit| unit.is_listing)
                .map(|unit| unit.stamp),
        );
        let [text, copy] =
            [text, record.after(source.text())].map(|text| Source::new(source.path(), text));
        Proposal { text, copy }
    }

    /// Returns a record that has only what today's source includes.
    pub(super) fn empty_record(&self) -> Record {
        Record {
            included: includes::texts(&includes::insertions(self.document)),
            ..Record::default()
        }
    }

    /// Returns today's source with its includes written out.
    pub(super) fn whole(&self) -> &Document {
        let write_out = || self.write_out(self.document, &includes::insertions(self.document));
        self.written_out
            .get_or_init(write_out)
            .as_ref()
            .unwrap_or(self.document)
    }

    pub(super) fn outline(&self) -> Arc<Outline> {
        self.outline
            .get_or_init(|| Arc::new(self.outline_of(self.whole(), self.locale)))
            .clone()
    }

    /// Returns the outline of any version of this page, in which two links are the same if they lead to the same place.
    pub(super) fn outline_of(&self, document: &Document, locale: &Locale) -> Outline {
        let (mut outline, page) = (Outline::of(document, locale), self.document.source.path());
        let tokens = outline.units.iter_mut().flat_map(|unit| &mut unit.tokens);
        for link in tokens.filter(|token| token.kind == TokenKind::Link) {
            link.destination =
                (self.options.loader).and_then(|it| it.destination(page, &link.value));
        }
        outline
    }

    /// Parses a text that a translator may have written. `copy` is the text of its file under `.source/`.
    pub(super) fn read_with(
        &self,
        text: Arc<Source>,
        copy: &str,
        report: &mut Vec<Diagnostic>,
    ) -> Document {
        let (source, page) = (self.document, text.path());
        let loader = self.options.loader.map(|loader| AsInSource {
            loader,
            source,
            page,
            copy,
        });
        let options = Options {
            loader: loader.as_ref().map(|loader| loader as _),
            ..self.options
        };
        Document::parse(text.clone(), options, report)
    }

    pub(super) fn read(&self, text: impl Into<Arc<Source>>) -> Document {
        self.read_with(text.into(), "", &mut Vec::new())
    }

    /// Returns `None` if there is nothing to insert.
    pub(super) fn write_out(&self, page: &Document, insertions: &[Insertion]) -> Option<Document> {
        (!insertions.is_empty()).then(|| Document {
            included: page.included.clone(),
            ..self.read(includes::written_out(&page.source, insertions))
        })
    }

    /// Lines up a translation, or else a copy of the source at `path` in which all is untranslated.
    pub(super) fn parse_or_copy(
        &self,
        files: Stored,
        path: &str,
        locale: &Locale,
    ) -> Result<Parsed, Vec<Diagnostic>> {
        let mut errors = Vec::from_iter(files.lacks_record());
        let comments = |text: &Source| text.text().matches("<!--").count();
        // An untouched copy is made afresh, unless a translator has left a comment in it.
        let is_worth_keeping = |parsed: &Parsed| {
            !parsed.is_untouched
                || comments(&parsed.document.source) > comments(&parsed.alignment.old.source)
        };
        let parsed = self
            .parse(files, locale, &mut errors)
            .filter(is_worth_keeping);
        errors.retain(Diagnostic::is_error);
        if !errors.is_empty() {
            return Err(errors);
        }
        Ok(parsed.unwrap_or_else(|| {
            let (outline, mut record) = (self.outline(), self.empty_record());
            record.untranslated.extend(
                outline
                    .units
                    .iter()
                    .filter(|unit| unit.words > 0)
                    .map(|unit| unit.stamp),
            );
            let text = starting_copy::with_forms_of(locale, self.document).named(path);
            let copy = Some((Source::clone(&self.document.source), record));
            let parsed = self.line_up(text, copy, "", locale, &mut Vec::new());
            Parsed {
                is_untouched: true,
                ..parsed
            }
        }))
    }

    /// Returns `None` if there is no text. The faults of an untouched copy are not reported.
    pub(super) fn parse(
        &self,
        files: Stored,
        locale: &Locale,
        report: &mut Vec<Diagnostic>,
    ) -> Option<Parsed> {
        let is_filled = |file: &Source| !file.text().trim().is_empty();
        let (text, copy) = (files.text.filter(is_filled)?, files.copy.filter(is_filled));
        let (written, mut found) = (copy.as_ref().map_or("", Source::text), Vec::new());
        let parsed = self.line_up(
            text,
            copy.clone().map(Record::split),
            written,
            locale,
            &mut found,
        );
        report.extend(found.into_iter().filter(|_| !parsed.is_untouched));
        Some(parsed)
    }

    /// `written` is the whole file of the copy, with its record.
    fn line_up(
        &self,
        text: Source,
        copy: Option<(Source, Record)>,
        written: &str,
        locale: &Locale,
        report: &mut Vec<Diagnostic>,
    ) -> Parsed {
        let has_old_mark = starting_copy::old_mark(&text).is_some();
        let page = self.read_with(Arc::new(text), written, report);
        let insertions = includes::insertions(&page);
        let targets: HashSet<_> = page.includes.iter().filter_map(includes::target).collect();
        let document = self.write_out(&page, &insertions).unwrap_or(page);
        let own = self.outline_of(&document, locale);
        let (copy, record) = copy.unzip();
        let mut record = record.unwrap_or_else(Record::copied);
        let mut earlier = SourceCopy {
            own: &own,
            targets: &targets,
            lacks_included: false,
        };
        let made_from = copy.and_then(|copy| earlier.read(self, copy, &mut record));
        let lacks_included = earlier.lacks_included;
        let (made_from, old) = made_from.map_or_else(
            || (None, self.outline()),
            |(document, old)| (Some(document), Arc::new(old)),
        );

        let mut added = markup::added(&document, self.whole());
        if let Some(old) = made_from.as_ref().filter(|_| !added.is_empty()) {
            // The source has dropped this. It is no fault of the translator's, and `shown` leaves it out.
            let dropped: HashSet<String> = markup::added(old, self.whole())
                .into_iter()
                .map(|(_, markup)| markup)
                .collect();
            added.retain(|(_, markup)| !dropped.contains(markup));
        }
        report.extend(added.into_iter().map(|(node, _)| markup::refusal(node)));

        let shared = self
            .document
            .includes
            .iter()
            .filter_map(|include| include.file.clone())
            .collect();
        let is_unaccepted = record.is_copied || (has_old_mark && record.pairs.is_empty());
        let alignment = align([old, self.outline()], own, record, shared);
        Parsed {
            is_untouched: is_unaccepted && alignment.has_no_word_of_its_own(),
            document,
            insertions,
            alignment,
            lacks_included,
        }
    }
}

/// Reads the copy of the source as it was when the translation was made.
///
/// What the translation includes from the source's own files is always up to date, so there today's text counts.
struct SourceCopy<'a> {
    /// The files and parts that the translation includes.
    targets: &'a HashSet<(String, String)>,
    own: &'a Outline,
    lacks_included: bool,
}

impl SourceCopy<'_> {
    /// Returns `None` if the copy says the same as today's source.
    fn read(
        &mut self,
        original: &Original<'_>,
        copy: Source,
        record: &mut Record,
    ) -> Option<(Document, Outline)> {
        let (source, today) = (original.document, original.outline());
        if copy.text() == source.source.text() {
            let mut insertions = includes::insertions(source);
            if !self.restore(&mut insertions, record)
                && self.changed_listings(&today, record).is_empty()
            {
                return None;
            }
        }
        // The copy's includes are found from the page that it was made of.
        let page = original.read(copy.named(source.source.path()));
        let mut insertions = includes::insertions(&page);
        self.restore(&mut insertions, record);
        let document = original.write_out(&page, &insertions).unwrap_or(page);
        let mut old = original.outline_of(&document, original.locale);
        // The earlier code is not stored, so any other hash stands for it.
        for index in self.changed_listings(&old, record) {
            old.units[index].content ^= 1;
        }
        if !old.says_the_same_as(&today) {
            return Some((document, old));
        }
        // A segment may be spelled in another way now, and is no more translated for that.
        let listed = old
            .units
            .iter()
            .filter(|unit| record.untranslated.contains(&unit.stamp));
        let listed: HashSet<u64> = listed.map(|unit| unit.content).collect();
        let respelled = today
            .units
            .iter()
            .filter(|unit| listed.contains(&unit.content));
        record.untranslated.extend(respelled.map(|unit| unit.stamp));
        None
    }

    /// Gives the recorded text to each insertion that the translation does not share. Returns whether one has changed.
    fn restore(&mut self, insertions: &mut [Insertion], record: &Record) -> bool {
        let mut has_changed = false;
        for insertion in insertions {
            if insertion
                .target
                .as_ref()
                .is_some_and(|target| self.targets.contains(target))
            {
                continue;
            }
            match record.included.get(insertion.key()) {
                Some(text) if *text == insertion.text() => {}
                Some(text) => {
                    (insertion.parts, has_changed) =
                        (vec![Part::new(text, &insertion.directive)], true)
                }
                None => self.lacks_included = true,
            }
        }
        has_changed
    }

    /// Returns the listings whose code the record does not know, unless the translation shows that very code.
    fn changed_listings(&mut self, source: &Outline, record: &Record) -> Vec<usize> {
        let is_listing = |index: &usize| source.units[*index].is_listing;
        let mut listings = Vec::from_iter((0..source.units.len()).filter(is_listing));
        if !listings.is_empty() {
            let recorded = record
                .pairs
                .iter()
                .flat_map(|pair| pair.source.iter().copied());
            let known: HashSet<Stamp> = recorded
                .chain(self.own.units.iter().map(|unit| unit.stamp))
                .chain(record.untranslated.iter().copied())
                .collect();
            listings.retain(|index| !known.contains(&source.units[*index].stamp));
        }
        if record.pairs.is_empty() && !record.is_copied {
            self.lacks_included |= !std::mem::take(&mut listings).is_empty();
        }
        listings
    }
}
