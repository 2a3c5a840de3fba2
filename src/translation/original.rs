//! Today's source page, and what is found by holding a translation against it.

use std::sync::{Arc, OnceLock};

use super::alignment::{Alignment, Standing, Work};
use super::comparison::{Comparison, is_misspelling};
use super::outline::Outline;
use super::record::{Record, stamp};
use super::starting_copy::{self, MARK, is_outdated, is_untouched};
use super::{Change, Edition, Proposal, State, Stored, wording};
use crate::base::diagnostic::{Code, Diagnostic, Report, Severity};
use crate::base::source::Source;
use crate::document::{Document, Kind, Node, Options, PageParts, descendants};
use crate::locale::Locale;

pub(crate) struct Original<'a> {
    pub(super) document: &'a Document,
    pub(super) locale: &'a Locale,
    options: Options<'a>,
    /// A source with errors may have lost citations, and a comparison would blame the translations.
    has_errors: bool,
    wording: OnceLock<String>,
    outline: OnceLock<Arc<Outline>>,
}

/// A translation as it is written, lined up with the source.
struct Parsed {
    document: Document,
    /// The source text that a stale translation was made from.
    made_from: Option<Document>,
    alignment: Alignment,
    /// The page was started from a copy of an earlier source, of which nothing else is known.
    is_overtaken: bool,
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
            wording: OnceLock::new(),
            outline: OnceLock::new(),
        }
    }

    /// Parses and checks a translation, and returns what readers see of it.
    pub(crate) fn assess(
        &self,
        files: Stored,
        locale: &Locale,
        report: &mut Vec<Diagnostic>,
    ) -> Edition {
        let mut found = Vec::new();
        let parsed = self.parse(files, locale, &mut found);
        let Some(parsed) = parsed.filter(|parsed| !parsed.document.front.draft) else {
            return Edition::missing();
        };
        let is_broken = found.has_errors();
        let mut differences = self.differences(&parsed, locale, is_broken);
        report.append(&mut found);
        // The source may move on while a page is being translated, and that must not break the build.
        let is_behind = parsed.is_overtaken && differences.has_errors();
        for difference in differences
            .iter_mut()
            .filter(|found| parsed.is_overtaken && !is_misspelling(found))
        {
            difference.0.severity = Severity::Warning;
        }
        report.append(&mut differences);
        if is_behind {
            report.push(behind(&parsed.document.source));
            return Edition::missing();
        }
        let Parsed {
            mut document,
            made_from,
            alignment,
            ..
        } = parsed;
        let mut translation = if is_broken || self.has_errors || alignment.is_shown_as_written() {
            for missing in alignment.missing_ids() {
                document.adopt_heading_id(missing.position, missing.id);
            }
            (is_broken || made_from.is_none()).then_some(document)
        } else {
            alignment.shown(self.options)
        };
        if let Some(translation) = translation
            .as_mut()
            .filter(|translation| !translation.included.is_empty())
        {
            translation.mark_included(&self.document.included);
        }
        Edition {
            state: match (&alignment.record, made_from) {
                (None, _) => State::Untracked,
                (_, Some(_)) => State::Stale,
                (_, None) => State::Current,
            },
            translation: translation.map(Box::new),
            left: alignment.work_left(),
            changes: changes(&alignment),
        }
    }

    /// Returns the files of a page once it is accepted, and reports what speaks against that.
    ///
    /// Sentences that it repeats stay untranslated, unless it `is_complete`.
    pub(crate) fn accept(
        &self,
        text: Source,
        copy: Option<Source>,
        is_complete: bool,
        locale: &Locale,
        report: &mut Vec<Diagnostic>,
    ) -> Proposal {
        let mut record = Record::default();
        if is_untouched(&text) {
            let error = Diagnostic::error(
                Code::TranslationState,
                "this page is still the untranslated copy",
            );
            let hint =
                "translate it first; if it really is the same in this language, delete this line";
            report.push(error.hint(hint).at(&text, mark_in(&text)));
        }
        let files = Stored {
            text: Some(text.clone()),
            copy,
        };
        if let Some(Parsed {
            alignment,
            is_overtaken,
            ..
        }) = self.parse(files, locale, &mut Vec::new())
        {
            report.extend(alignment.objections());
            let differences = alignment.segment_differences().into_iter();
            report.extend(differences.filter(|found| found.0.code == Code::TypedNumber));
            if is_overtaken {
                let message = "the source has changed since this page was copied from it";
                let hint = format!(
                    "read your translation once more beside {}",
                    self.document.source.path()
                );
                report.push(
                    Diagnostic::warning(Code::TranslationState, message)
                        .hint(hint)
                        .in_file(text.path()),
                );
            }
            if !is_complete {
                record.untranslated = alignment.seemingly_untranslated();
            }
            if let Some(known) = alignment
                .record
                .as_ref()
                .filter(|known| !known.imported.is_empty())
            {
                let present = alignment
                    .groups
                    .iter()
                    .map(|group| stamp(&alignment.own.text(&group.own)));
                record.imported = present
                    .filter(|stamp| known.imported.contains(stamp))
                    .collect();
            }
        }
        let copy = Source::new(text.path(), record.after(self.document.source.text()));
        Proposal { text, copy }
    }

    /// Returns what translating the whole page takes.
    pub(crate) fn work(&self) -> Work {
        self.outline().units.iter().map(Work::of).sum()
    }

    /// Lines up a translation, or else a copy of the source in which all is untranslated.
    pub(super) fn align(
        &self,
        files: Stored,
        locale: &Locale,
    ) -> Result<Alignment, Vec<Diagnostic>> {
        let mut errors = Vec::new();
        let parsed = self.parse(files, locale, &mut errors);
        errors.retain(Diagnostic::is_error);
        if let Some(parsed) = parsed {
            return if errors.is_empty() {
                Ok(parsed.alignment)
            } else {
                Err(errors)
            };
        }
        let outline = self.outline();
        let untranslated = outline
            .units
            .iter()
            .map(|unit| stamp(&unit.text()))
            .collect();
        let record = Record {
            untranslated,
            ..Record::default()
        };
        let copy = self.outline_of(
            starting_copy::with_forms_of(locale, self.document),
            self.locale,
        );
        Ok(Alignment::new(outline.clone(), outline, copy, Some(record)))
    }

    pub(super) fn outline_of(&self, text: Source, locale: &Locale) -> Outline {
        Outline::of(
            &Document::parse(Arc::new(text), self.options, &mut Vec::new()),
            locale,
        )
    }

    fn outline(&self) -> Arc<Outline> {
        self.outline
            .get_or_init(|| Arc::new(Outline::of(self.document, self.locale)))
            .clone()
    }

    /// Returns `None` if not a word is translated.
    fn parse(
        &self,
        files: Stored,
        locale: &Locale,
        report: &mut Vec<Diagnostic>,
    ) -> Option<Parsed> {
        let text = files
            .text
            .filter(|text| !is_blank(text) && !is_untouched(text))?;
        let mut found = Vec::new();
        let document = Document::parse(Arc::new(text), self.options, &mut found);
        let (copy, record) = files
            .copy
            .filter(|copy| !is_blank(copy))
            .map(Record::split)
            .unzip();
        if copy.is_none() && self.is_repeated_by(&document) {
            return None;
        }
        report.append(&mut found);
        let is_overtaken = copy.is_none() && is_outdated(&document.source, self.document, locale);
        // The copy's includes are found from the page that it was made of.
        let copy = copy
            .filter(|copy| !self.says_the_same_as(copy))
            .map(|copy| copy.named(self.document.source.path()));
        let made_from =
            copy.map(|copy| Document::parse(Arc::new(copy), self.options, &mut Vec::new()));
        let old = made_from.as_ref().map_or_else(
            || self.outline(),
            |old| Arc::new(Outline::of(old, self.locale)),
        );
        let mut alignment =
            Alignment::new(old, self.outline(), Outline::of(&document, locale), record);
        if is_overtaken {
            alignment.doubt();
        }
        Some(Parsed {
            document,
            made_from,
            alignment,
            is_overtaken,
        })
    }

    fn differences(&self, parsed: &Parsed, locale: &Locale, has_errors: bool) -> Vec<Diagnostic> {
        if parsed.made_from.is_none() && self.has_errors {
            return Vec::new();
        }
        let comparison = Comparison {
            translation: &parsed.document,
            made_from: parsed.made_from.as_ref().unwrap_or(self.document),
            current: self.document,
            alignment: &parsed.alignment,
            source_locale: self.locale,
            locale,
        };
        let mut found = comparison.differences(has_errors);
        if !has_errors && !self.has_errors {
            let is_new = |new: &Diagnostic| {
                !found
                    .iter()
                    .any(|known| known.0.code == new.0.code && known.location() == new.location())
            };
            let by_segment: Vec<_> = parsed
                .alignment
                .segment_differences()
                .into_iter()
                .filter(is_new)
                .collect();
            found.extend(by_segment);
        }
        found
    }

    /// Tells whether a translation is only a copy of the source. The titles rule most out quickly.
    fn is_repeated_by(&self, translation: &Document) -> bool {
        title_words(translation) == title_words(self.document)
            && self.says_the_same_as(&translation.source)
    }

    fn says_the_same_as(&self, other: &Source) -> bool {
        let (source, front) = (&self.document.source, &self.document.front);
        // The wording is older than the key `description`.
        let has_its_summary = || {
            let other =
                PageParts::of(other, &mut Vec::new()).read_front_matter(other, &mut Vec::new());
            let words = |text: Option<&String>| {
                Vec::from_iter(text.into_iter().flat_map(|text| text.split_whitespace())).join(" ")
            };
            front.summary.is_some()
                || words(other.description.as_ref()) == words(front.description.as_ref())
        };
        other.text() == source.text()
            || (wording(other) == *self.wording.get_or_init(|| wording(source))
                && has_its_summary())
    }
}

fn behind(translation: &Source) -> Diagnostic {
    let message = "the source has changed since this page was copied from it, and is shown until the two agree";
    let warning = Diagnostic::warning(Code::TranslationState, message)
        .hint("mend what the other messages about this page name");
    warning.at(translation, mark_in(translation))
}

fn mark_in(copy: &Source) -> std::ops::Range<usize> {
    copy.find(MARK, 0..copy.text().len()).unwrap_or(0..0)
}

fn changes(alignment: &Alignment) -> Vec<Change> {
    let groups = alignment.groups.iter();
    let changed =
        groups.filter(|group| alignment.is_changed(group) && group.standing != Standing::Departed);
    let change = changed.map(|group| Change {
        line: alignment
            .new
            .pick(&group.new)
            .next()
            .map(|unit| unit.location.source.place(unit.location.span()).line),
        old: alignment.old.text(&group.old),
        new: alignment.new.text(&group.new),
    });
    change.collect()
}

fn is_blank(source: &Source) -> bool {
    source.text().trim().is_empty()
}

fn title_words(document: &Document) -> Vec<&str> {
    let nodes = descendants(document.title().unwrap_or_default());
    let texts = nodes.filter(|node| matches!(node.kind, Kind::Text(_)));
    texts.map(Node::text).collect()
}
