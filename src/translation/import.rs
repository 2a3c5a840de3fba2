//! Writes the entries of a PO file into a translated page, and records what they were translated from.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::alignment::{Alignment, Group, Status};
use super::checks::line_of;
use super::export::Message;
use super::includes::{self, Insertion};
use super::incoming::Findings;
use super::matching::matched;
use super::merge::merge;
use super::original::Original;
use super::outline::{Outline, Place, Role, Unit};
use super::plan::Fill;
use super::po::Located;
use super::record::{Pair, Record, Stamp, stamp};
use super::splice::{Edited, Edits, Part};
use super::status::align;
use super::{Proposal, Stored, inline, starting_copy};
use crate::base::diagnostic::{Code, Diagnostic, Report, Severity};
use crate::base::source::Source;
use crate::document::Location;
use crate::locale::Locale;

/// An entry that changes a group.
struct Change<'a> {
    located: &'a Located,
    /// This is absent where the entry only confirms a stale translation.
    parts: Option<Vec<Part>>,
    /// The entry translates today's source text.
    is_current: bool,
}

type Changes<'a> = HashMap<usize, Change<'a>>;

impl Original<'_> {
    /// Returns the page's new files, or `None` if the entries change nothing. `path` is that of the translation.
    pub(crate) fn import(
        &self,
        files: Stored,
        path: &str,
        locale: &Locale,
        entries: &[&Located],
        findings: &mut Findings,
    ) -> Option<Proposal> {
        let stored = files.clone();
        let parsed = findings
            .report
            .keep(self.parse_or_copy(files, path, locale))?;
        let mut alignment = parsed.alignment;
        alignment.correct_guesses(entries, findings);
        findings.report.extend(alignment.stale_code());
        let messages = alignment.messages();
        let mut changes = Changes::new();
        for (message, located) in matched(&alignment, &messages, entries, findings) {
            changes.extend(
                change(&alignment, message, located, findings)
                    .map(|change| (message.index, change)),
            );
        }
        if changes.is_empty() {
            // Where only code or markup has changed, or text is gone, there is no entry for a translator to confirm.
            let needs_no_words = alignment.is_stale()
                && !parsed.is_untouched
                && messages
                    .iter()
                    .all(|message| !alignment.is_changed(message.group));
            let unsure = alignment
                .groups
                .iter()
                .find(|group| !is_sure(&alignment, group));
            if let Some(group) = unsure.filter(|_| needs_no_words) {
                let message = "this page stays stale: it has text of a translator's own, and no entry changes it";
                let hint = "make the changes that `proofpress status` shows by hand, and run `proofpress accept`";
                findings.report.push(
                    alignment
                        .place_of(group)
                        .warning(Code::TranslationState, message, hint)
                        .with_severity(Severity::Note),
                );
            }
            if !needs_no_words || unsure.is_some() {
                return with_hand_edits(&alignment, stored);
            }
        }
        findings.changed += changes.len();
        report_removals(&alignment, findings);

        let adapted = self.read(starting_copy::with_forms_of(locale, self.document));
        let adapted = self
            .write_out(&adapted, &includes::insertions(&adapted))
            .unwrap_or(adapted);
        let spliced = merge(
            &alignment,
            &Outline::of(&adapted, locale),
            &fills(&alignment, &changes),
        );
        let merged = Outline::of(&self.read(spliced.source.clone().named(path)), locale);
        let units = units_by_group(&spliced, &merged, &changes, &mut findings.report);
        let (copy, mut record) = self.copy_after(&alignment, &changes, &units);
        let text = self.with_includes(&merged.source, &parsed.insertions, &mut findings.report);
        check(
            &alignment,
            merged,
            &changes,
            &mut record,
            &mut findings.report,
        );
        let copy = Source::new(path, record.after(copy.text()));
        Some(Proposal { text, copy })
    }

    /// Puts back the includes whose text is unchanged: the page's `own` ones, and those that the source has gained.
    fn with_includes(
        &self,
        merged: &Arc<Source>,
        own: &[Insertion],
        report: &mut Vec<Diagnostic>,
    ) -> Source {
        let known: HashSet<&str> = own
            .iter()
            .map(|insertion| insertion.directive.text())
            .collect();
        let in_source = includes::insertions(self.document);
        let gained = in_source
            .iter()
            .filter(|insertion| !known.contains(insertion.directive.text()));
        let mut page = includes::put_back(merged, own.iter().chain(gained), true);
        if page.text() != merged.text() {
            // A directive means something else in code, or where the language has a file of that name.
            let read = self.read(page.clone());
            if includes::written_out(&read.source, &includes::insertions(&read)).text()
                != merged.text()
            {
                page = includes::put_back(merged, own.iter(), false);
            }
        }
        let is_shared = |insertion: &Insertion| {
            in_source
                .iter()
                .any(|other| other.target == insertion.target)
        };
        for insertion in own.iter().filter(|insertion| {
            !is_shared(insertion) && !page.text().contains(insertion.directive.text())
        }) {
            if let Some((file, _)) = &insertion.target {
                let message =
                    format!("the page now holds this text itself, and no longer includes {file}");
                let note =
                    Diagnostic::warning(Code::Include, message).with_severity(Severity::Note);
                report.push(insertion.directive.mark(note));
            }
        }
        page
    }

    /// Returns today's source, with its earlier text wherever the translation is still of that, and the record.
    fn copy_after(
        &self,
        alignment: &Alignment,
        changes: &Changes<'_>,
        units: &HashMap<usize, Vec<Stamp>>,
    ) -> (Source, Record) {
        let Alignment {
            old,
            new,
            own,
            groups,
            ..
        } = alignment;
        let (mut record, mut edits) = (self.empty_record(), Edits::of(new));
        for (index, group) in groups.iter().enumerate() {
            let change = changes.get(&index);
            match change.and_then(|change| change.parts.as_ref()) {
                Some(parts) => drop(record.imported.insert(stamp(&joined(parts)))),
                None => record
                    .imported
                    .extend(alignment.record.imported.get(&stamp(&own.text(&group.own)))),
            }
            let mut source = new.stamps(&group.new);
            match (change, group.status) {
                (Some(change), _) if change.is_current => {}
                (Some(Change { located, .. }), _) => {
                    let parts = paragraphs(
                        &located.entry.source,
                        &new.units[group.new[0]],
                        &located.location,
                    );
                    source = parts.iter().map(|part| stamp(&part.text)).collect();
                    edits.replace(&group.new, parts);
                }
                (None, Status::Stale) => {
                    let (added, kept): (Vec<usize>, Vec<usize>) = group
                        .new
                        .iter()
                        .partition(|unit| group.added.contains(unit));
                    edits.replace(&added, Vec::new());
                    edits.replace(&kept, old.pick(&group.old).map(Part::of).collect());
                    if alignment.is_ahead(group) {
                        continue;
                    }
                    source = alignment.old_stamps(group);
                    record.unknown.extend(
                        source
                            .iter()
                            .filter(|stamp| alignment.record.unknown.contains(stamp)),
                    );
                }
                (None, Status::Untranslated) => {
                    let units = new.pick(&group.new).filter(|unit| unit.words > 0);
                    record.untranslated.extend(units.map(|unit| unit.stamp));
                }
                (None, _) => {}
            }
            let own = units.get(&index).cloned().unwrap_or_default();
            record
                .pairs
                .extend((source.len() + own.len() > 0).then_some(Pair { source, own }));
        }
        let insertions = includes::insertions(self.document);
        (
            includes::put_back(&Arc::new(edits.apply().source), insertions.iter(), false),
            record,
        )
    }
}

/// Returns the page as it is, with a record that has seen its hand edits, if there are any.
///
/// `accept` would otherwise take such an edit for the answer to a later change in the source.
fn with_hand_edits(alignment: &Alignment, stored: Stored) -> Option<Proposal> {
    let is_edited = |group: &Group| {
        group.status == Status::Translated
            && !group.is_recorded
            && !group.old.is_empty()
            && group.own.len() == group.old.len()
    };
    let (copy, mut record) = Record::split(stored.copy?);
    if record.pairs.is_empty() || !alignment.groups.iter().any(is_edited) {
        return None;
    }
    (record.pairs, record.unconfirmed) = (alignment.old_pairs(), alignment.unconfirmed());
    let copy = Source::new(copy.path(), record.after(copy.text()));
    Some(Proposal {
        text: stored.text?,
        copy,
    })
}

/// Tells whether a group's text is known to translate its source and nothing else, so that it may go with that.
///
/// The second of two paragraphs for one may be a note that was taken for a half.
fn is_sure(alignment: &Alignment, group: &Group) -> bool {
    let Alignment { own, record, .. } = alignment;
    let is_known = (group.is_recorded && !record.is_copied)
        || record.imported.contains(&stamp(&own.text(&group.own)));
    group.own.is_empty()
        || group.status == Status::Moved
        || alignment.copied_unit(group).is_some()
        || (is_known && group.own.len() <= group.old.len())
}

/// Tells of each translation that goes with its source, and refuses to remove one that may be more than that.
fn report_removals(alignment: &Alignment, findings: &mut Findings) {
    let is_removed = |group: &&Group| group.status == Status::Obsolete && !group.own.is_empty();
    for group in alignment.groups.iter().filter(is_removed) {
        findings.removed += 1;
        let diagnostic = if findings.overwrite || is_sure(alignment, group) {
            let note = Diagnostic::warning(
                Code::Orphan,
                "the source no longer has this segment, so its translation is removed",
            );
            note.with_severity(Severity::Note)
                .hint(format!("it said: {}", alignment.own.text(&group.own)))
        } else {
            Diagnostic::error(Code::Conflict, "this text seems to translate what the source has dropped, but it was written by hand or may hold a note")
                .hint("delete what is no longer needed, and import again; --overwrite removes all of it")
        };
        findings
            .report
            .push(alignment.place_of(group).mark(diagnostic));
    }
}

/// Returns the stamps of each group's units in the merged page, and refuses an entry that has not become one unit a paragraph.
fn units_by_group(
    spliced: &Edited,
    merged: &Outline,
    changes: &Changes<'_>,
    report: &mut Vec<Diagnostic>,
) -> HashMap<usize, Vec<Stamp>> {
    let mut stamps: HashMap<usize, Vec<Stamp>> = HashMap::new();
    for (key, group) in &spliced.keys {
        let unit = merged
            .units
            .iter()
            .find(|unit| matches!(&unit.place, Place::Front(known) if known == key));
        stamps
            .entry(*group)
            .or_default()
            .extend(unit.map(|unit| unit.stamp));
    }
    let mut units = Vec::from_iter(merged.units.iter().filter(|unit| unit.block().is_some()));
    units.sort_by_key(|unit| unit.location.span().start);
    for (span, group) in &spliced.spans {
        let first = units.partition_point(|unit| unit.location.span().end <= span.start);
        let inside = &units[first
            ..units
                .partition_point(|unit| unit.location.span().start < span.end)
                .max(first)];
        stamps
            .entry(*group)
            .or_default()
            .extend(inside.iter().map(|unit| unit.stamp));
        let is_whole = |unit: &Unit| {
            let unit = unit.location.span();
            let around = [span.start..unit.start, unit.end..span.end]
                .map(|gap| merged.source.text().get(gap));
            around
                .iter()
                .all(|gap| gap.is_some_and(|gap| gap.is_empty() || gap.contains(['<', '{'])))
        };
        if let Some(change) = changes.get(group).filter(|change| change.parts.is_some())
            && !matches!(inside, [unit] if is_whole(unit))
        {
            let error = Diagnostic::error(
                Code::TranslationDiffers,
                "this translation would change the layout of the page",
            );
            let hint = "look for a bracket, a quote or a tag that is not closed, and put `\\` before one that is meant as text";
            report.push(change.located.location.mark(error.hint(hint)));
        }
    }
    stamps
}

/// Holds the merged page against the source's change, as `accept` does, and notes the links that no one has confirmed.
fn check(
    before: &Alignment,
    merged: Outline,
    changes: &Changes<'_>,
    record: &mut Record,
    report: &mut Vec<Diagnostic>,
) {
    let known = Record {
        pairs: before.old_pairs(),
        ..before.record.clone()
    };
    let after = align(
        [before.old.clone(), before.new.clone()],
        merged,
        known,
        HashSet::new(),
    );
    record.unconfirmed = after.unconfirmed();
    let current = changes.values().filter(|change| change.is_current);
    let lines: HashSet<_> = current
        .map(|change| line_of(&change.located.location))
        .collect();
    let is_of_an_entry = |found: &Diagnostic| {
        let (file, place) = (found.0.file.as_deref(), found.0.place.as_ref());
        file.zip(place)
            .is_some_and(|(file, place)| lines.contains(&(file, place.line)))
    };
    let found = after.objections().into_iter().chain(after.differences());
    report.extend(found.filter(|found| found.0.code == Code::TypedNumber && is_of_an_entry(found)));
}

fn change<'a>(
    alignment: &Alignment,
    message: &Message<'_>,
    located: &'a Located,
    findings: &mut Findings,
) -> Option<Change<'a>> {
    let (group, is_current) = (message.group, located.entry.source == message.source);
    let parts = paragraphs(
        &located.entry.translation,
        &alignment.new.units[group.new[0]],
        &located.location,
    );
    if let Some(current) = alignment.translation_of(group) {
        if current == located.entry.translation || current == joined(&parts) {
            let is_new = alignment.record.is_copied && located.entry.is_edited();
            let confirms = is_current && (is_new || group.status != Status::Translated);
            return confirms.then_some(Change {
                located,
                parts: None,
                is_current,
            });
        }
        let place = || {
            let location = alignment.place_of(group);
            let (file, line) = line_of(&location);
            format!("{file}:{line}")
        };
        if !findings.may_replace(located, &current, place, &alignment.record) {
            return None;
        }
    } else if group.status == Status::Omitted && !located.entry.is_edited() {
        findings.overtaken += 1;
        return None;
    }
    Some(Change {
        located,
        parts: Some(parts),
        is_current,
    })
}

/// Returns the paragraphs of an entry's text, as Markdown that stays text in the place of `unit`.
fn paragraphs(text: &str, unit: &Unit, origin: &Location) -> Vec<Part> {
    let text = text.replace(|c: char| c.is_control() && c != '\n' && c != '\t', " ");
    let lines: Vec<&str> = text.lines().collect();
    let is_blank = |line: &&str| line.trim().is_empty();
    let mut paragraphs: Vec<String> = lines
        .split(is_blank)
        .filter(|lines| !lines.is_empty())
        .map(|lines| lines.join("\n"))
        .collect();
    if unit.role != Role::Html {
        paragraphs = paragraphs
            .iter()
            .map(|paragraph| inline::unwrapped(paragraph))
            .collect();
    }
    let escaped = |paragraph: &String| match unit.role {
        Role::Text => inline::as_paragraph(paragraph),
        Role::Cell => inline::as_cell(paragraph),
        _ => paragraph.clone(),
    };
    let mut paragraphs: Vec<String> = paragraphs.iter().map(escaped).collect();
    match unit.role {
        Role::Text => {}
        Role::Html => paragraphs = vec![paragraphs.join("\n")],
        _ if unit.block().is_none() || unit.role == Role::Caption => {
            paragraphs = vec![paragraphs.join(" ").replace('\n', " ")]
        }
        _ => {}
    }
    paragraphs
        .into_iter()
        .map(|paragraph| Part::new(paragraph, origin))
        .collect()
}

fn joined(parts: &[Part]) -> String {
    Vec::from_iter(parts.iter().map(|part| part.text.as_str())).join("\n\n")
}

fn fills(alignment: &Alignment, changes: &Changes<'_>) -> Vec<Fill> {
    let fill = |(index, group)| match changes.get(&index) {
        Some(Change {
            parts: Some(parts), ..
        }) => Fill::Text(parts.clone()),
        Some(change) => Fill::Keep(Some(change.located.location.clone())),
        None if alignment
            .repeated(group, &alignment.new, &group.new)
            .is_some() =>
        {
            Fill::Keep(None)
        }
        None if group.status == Status::Untranslated => Fill::Source,
        None => Fill::Keep(None),
    };
    alignment.groups.iter().enumerate().map(fill).collect()
}
