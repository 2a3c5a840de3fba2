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
use crate::base::diagnostic::{Code, Diagnostic, Report};
use crate::base::ordering::Order as _;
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
        let parsed = self.parse_or_copy(files.clone(), path, locale);
        let parsed = findings.report.keep(parsed)?;
        let mut alignment = parsed.alignment;
        alignment.correct_guesses(entries, findings);
        findings.report.extend(alignment.stale_code());
        let messages = alignment.messages();
        let mut changes = Changes::new();
        for (message, located) in matched(&alignment, &messages, entries, findings) {
            let change = change(&alignment, message, located, findings);
            changes.extend(change.map(|change| (message.index, change)));
        }
        if changes.is_empty()
            && (parsed.is_untouched || !follows_without_entries(&alignment, findings))
        {
            return with_hand_edits(&alignment, files);
        }
        findings.changed += changes.len();
        report_removals(&alignment, findings);

        let adapted = self.read(starting_copy::with_forms_of(locale, self.document));
        let whole = self.write_out(&adapted, &includes::insertions(&adapted));
        let source = self.outline_of(&whole.unwrap_or(adapted), locale);
        let edited = merge(&alignment, &source, &fills(&alignment, &changes));
        let merged = self.outline_of(&self.read(edited.source.clone().named(path)), locale);
        let report = &mut findings.report;
        let units = units_by_group(&edited, &merged, &changes, report);
        let (copy, mut record) = self.copy_after(&alignment, &changes, &units);
        let text = self.with_includes(&merged.source, &parsed.insertions, report);
        record.unconfirmed = checked(&alignment, merged, &changes, report).unconfirmed();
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
                let note = Diagnostic::note(Code::Include, message);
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
        let (old, new) = (&alignment.old, &alignment.new);
        let (mut record, mut edits) = (self.empty_record(), Edits::of(new));
        for (index, group) in alignment.groups.iter().enumerate() {
            let change = changes.get(&index);
            match change.and_then(|change| change.parts.as_ref()) {
                Some(parts) => drop(record.imported.insert(stamp(&joined(parts)))),
                None => record.imported.extend(alignment.imported(group)),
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
                    if alignment.earlier_text(group).is_none() {
                        record.unknown.extend(&source);
                    }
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

/// Tells whether the source has changed only in code, in markup or by losing text, which no entry can confirm.
///
/// A page with text of a translator's own is left alone even then.
fn follows_without_entries(alignment: &Alignment, findings: &mut Findings) -> bool {
    let mut groups = alignment.groups.iter();
    let needs_entry = |group| alignment.has_words(group) && alignment.is_changed(group);
    if !alignment.is_stale() || groups.clone().any(needs_entry) {
        return false;
    }
    let message =
        "this page stays stale: it has text of a translator's own, and no entry changes it";
    let hint =
        "make the changes that `proofpress status` shows by hand, and run `proofpress accept`";
    let unsure = groups.find(|group| !is_sure(alignment, group));
    let note = unsure.map(|group| alignment.note(group, Code::TranslationState, message, hint));
    findings.report.extend(note);
    unsure.is_none()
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
    let is_accepted = group.is_recorded && !alignment.record.is_copied;
    let is_known = is_accepted || alignment.imported(group).is_some();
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
            let message = "the source no longer has this segment, so its translation is removed";
            let hint = format!("it said: {}", alignment.own.text(&group.own));
            alignment.note(group, Code::Orphan, message, &hint)
        } else {
            let message = "this text seems to translate what the source has dropped, but it was written by hand or may hold a note";
            let hint =
                "delete what is no longer needed, and import again; --overwrite removes all of it";
            alignment
                .place_of(group)
                .error(Code::Conflict, message, hint)
        };
        findings.report.push(diagnostic);
    }
}

/// Returns the stamps of each group's units in the merged page, and refuses an entry that has not become one unit a paragraph.
fn units_by_group(
    edited: &Edited,
    merged: &Outline,
    changes: &Changes<'_>,
    report: &mut Vec<Diagnostic>,
) -> HashMap<usize, Vec<Stamp>> {
    let mut stamps: HashMap<usize, Vec<Stamp>> = HashMap::new();
    for (key, group) in &edited.keys {
        let has_key = |unit: &&Unit| matches!(&unit.place, Place::Front(known) if known == key);
        let units = merged.units.iter().filter(has_key);
        stamps.insert(*group, units.map(|unit| unit.stamp).collect());
    }
    let mut units = Vec::from_iter(merged.units.iter().filter(|unit| unit.block().is_some()));
    units.order_by_key(|unit| unit.location.span().start);
    for (span, group) in &edited.spans {
        let first = units.partition_point(|unit| unit.location.span().end <= span.start);
        let end = units.partition_point(|unit| unit.location.span().start < span.end);
        let (inside, known) = (&units[first..end.max(first)], stamps.entry(*group));
        known.or_default().extend(inside.iter().map(|it| it.stamp));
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
            let message = "this translation would change the layout of the page";
            let hint = "look for a bracket, a quote or a tag that is not closed, and put `\\` before one that is meant as text";
            let entry = &change.located.location;
            report.push(entry.error(Code::TranslationDiffers, message, hint));
        }
    }
    stamps
}

/// Lines up the merged page, and holds its numbers against the source's change, as `accept` does.
fn checked(
    before: &Alignment,
    merged: Outline,
    changes: &Changes<'_>,
    report: &mut Vec<Diagnostic>,
) -> Alignment {
    let (sources, mut record) = (
        [before.old.clone(), before.new.clone()],
        before.record.clone(),
    );
    record.pairs = before.old_pairs();
    let after = align(sources, merged, record, HashSet::new());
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
    after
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
    let paragraph = |lines: &[&str]| match unit.role {
        Role::Html => lines.join("\n"),
        Role::Text => inline::as_paragraph(&inline::unwrapped(&lines.join("\n"))),
        Role::Cell => inline::as_cell(&inline::unwrapped(&lines.join("\n"))),
        _ => inline::unwrapped(&lines.join("\n")),
    };
    let filled = lines.split(is_blank).filter(|lines| !lines.is_empty());
    let mut paragraphs = Vec::from_iter(filled.map(paragraph));
    if unit.role == Role::Html {
        paragraphs = vec![paragraphs.join("\n")];
    } else if unit.block().is_none() || unit.role == Role::Caption {
        paragraphs = vec![paragraphs.join(" ").replace('\n', " ")];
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
    let is_todays = |it: &Group| alignment.repeated(it, &alignment.new, &it.new).is_some();
    let fill = |(index, group): (usize, &Group)| match changes.get(&index) {
        Some(change) if let Some(parts) = &change.parts => Fill::Text(parts.clone()),
        Some(change) => Fill::Keep(Some(change.located.location.clone())),
        None if group.status == Status::Untranslated && !is_todays(group) => Fill::Source,
        None => Fill::Keep(None),
    };
    alignment.groups.iter().enumerate().map(fill).collect()
}
