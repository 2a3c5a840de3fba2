//! Writes the entries of a PO file into a translated page, and records what they were translated from.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::alignment::{Alignment, Standing};
use super::diff::Vocabulary;
use super::export::{Message, split_context};
use super::incoming::Findings;
use super::merge::{Fill, merge};
use super::outline::{Outline, Role, Unit};
use super::po::Located;
use super::record::{Record, stamp};
use super::splice::{Edits, Part, Spliced};
use super::{Original, Proposal, Stored, inline, starting_copy};
use crate::base::diagnostic::{Code, Diagnostic, Report};
use crate::base::source::Source;
use crate::document::Location;
use crate::locale::Locale;

/// An entry whose source text is gone goes to a segment that shares this many of its words, in percent.
const LEAST_LIKENESS: u32 = 40;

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
        let alignment = findings.report.keep(self.align(files, locale))?;
        findings.report.extend(alignment.stale_code());
        let messages = alignment.messages();
        let mut changes = Changes::new();
        for (message, located) in matched(&alignment, &messages, entries, findings) {
            changes.extend(
                change(&alignment, message, located, findings)
                    .map(|change| (message.index, change)),
            );
        }
        // Where only code or markup has changed, or text is gone, there is no entry for a translator to confirm.
        let needs_no_words = !Arc::ptr_eq(&alignment.old, &alignment.new)
            && messages.iter().all(|message| {
                message.group.standing == Standing::Translated
                    || !alignment.is_changed(message.group)
            });
        if changes.is_empty() && !needs_no_words {
            return None;
        }
        findings.changed += changes.len();
        let is_removed = |group: &&super::alignment::Group| {
            group.standing == Standing::Obsolete && !group.own.is_empty()
        };
        findings.removed += alignment.groups.iter().filter(is_removed).count();

        let adapted = self.outline_of(starting_copy::with_forms_of(locale, self.document), locale);
        let spliced = merge(&alignment, &adapted, &fills(&alignment, &changes));
        let copy = Source::new(path, copy_after(&alignment, &changes));
        let text = self.check(
            spliced,
            path,
            &alignment,
            &changes,
            locale,
            &mut findings.report,
        );
        Some(Proposal { text, copy })
    }

    /// Holds the merged page against the source's change, as `accept` does, and returns its text.
    fn check(
        &self,
        spliced: Spliced,
        path: &str,
        before: &Alignment,
        changes: &Changes<'_>,
        locale: &Locale,
        report: &mut Vec<Diagnostic>,
    ) -> Source {
        let text = spliced.source.named(path);
        let own = self.outline_of(text.clone(), locale);
        let mut spans: Vec<_> = own
            .units
            .iter()
            .filter(|unit| unit.block().is_some())
            .map(|unit| unit.location.span())
            .collect();
        spans.sort_by_key(|span| span.start);
        for (span, group) in &spliced.spans {
            let Some(change) = changes.get(group).filter(|change| change.parts.is_some()) else {
                continue;
            };
            let inside = &spans[spans.partition_point(|unit| unit.end <= span.start)
                ..spans.partition_point(|unit| unit.start < span.end)];
            let is_whole = |unit: &std::ops::Range<usize>| {
                let around =
                    [span.start..unit.start, unit.end..span.end].map(|gap| text.text().get(gap));
                around
                    .iter()
                    .all(|gap| gap.is_some_and(|gap| gap.is_empty() || gap.contains(['<', '{'])))
            };
            if !matches!(inside, [unit] if is_whole(unit)) {
                let error = Diagnostic::error(
                    Code::TranslationDiffers,
                    "this translation would change the layout of the page",
                );
                let hint = "look for a bracket, a quote or a tag that is not closed, and put `\\` before one that is meant as text";
                report.push(change.located.location.mark(error.hint(hint)));
            }
        }
        let after = Alignment::new(
            before.old.clone(),
            before.new.clone(),
            own,
            before.record.clone(),
        );
        let current = changes.values().filter(|change| change.is_current);
        let lines: HashSet<_> = current
            .map(|change| line_of(&change.located.location))
            .collect();
        let is_of_an_entry = |found: &Diagnostic| {
            let (file, place) = (found.0.file.as_deref(), found.0.place.as_ref());
            file.zip(place)
                .is_some_and(|(file, place)| lines.contains(&(file, place.line)))
        };
        let found = after
            .objections()
            .into_iter()
            .chain(after.segment_differences());
        report.extend(
            found.filter(|found| found.0.code == Code::TypedNumber && is_of_an_entry(found)),
        );
        text
    }
}

fn line_of(location: &Location) -> (&str, usize) {
    (
        location.source.path(),
        location.source.place(location.span()).line,
    )
}

/// Pairs each finished entry with its message, or with the one that its source text has since become.
fn matched<'m, 'e>(
    alignment: &Alignment,
    messages: &'m [Message<'m>],
    entries: &[&'e Located],
    findings: &mut Findings,
) -> Vec<(&'m Message<'m>, &'e Located)> {
    let mut free: HashMap<_, _> = messages
        .iter()
        .map(|message| ((message.source.as_str(), message.occurrence), message))
        .collect();
    let (mut pairs, mut left_over) = (Vec::new(), Vec::new());
    for &located in entries {
        let (_, occurrence) = split_context(located.entry.context.as_deref().unwrap_or_default());
        match free.remove(&(located.entry.source.as_str(), occurrence)) {
            _ if !located.entry.is_finished() => {}
            Some(message) => pairs.push((message, located)),
            None => left_over.push(located),
        }
    }
    let mut open: Vec<&Message<'_>> = free
        .into_values()
        .filter(|message| message.group.standing != Standing::Translated)
        .collect();
    open.sort_by_key(|message| message.index);
    let old_texts: Vec<String> = open
        .iter()
        .map(|message| alignment.old.text(&message.group.old))
        .collect();
    let words: Vec<_> = open
        .iter()
        .map(|message| Vocabulary::of(&message.source))
        .collect();
    let mut claims = Vec::new();
    for (entry, located) in left_over.iter().enumerate() {
        let own_words = Vocabulary::of(&located.entry.source);
        let likeness = |at: usize| {
            if old_texts[at] == located.entry.source {
                u32::MAX
            } else {
                own_words.likeness(&words[at])
            }
        };
        let candidates = (0..open.len())
            .map(|at| (likeness(at), at))
            .filter(|(likeness, _)| *likeness >= LEAST_LIKENESS);
        claims.extend(candidates.map(|(likeness, at)| (std::cmp::Reverse(likeness), entry, at)));
    }
    claims.sort_unstable();
    let (mut placed, mut taken) = (HashSet::new(), HashSet::new());
    for (_, entry, at) in claims {
        if !placed.contains(&entry) && taken.insert(at) {
            placed.insert(entry);
            pairs.push((open[at], left_over[entry]));
        }
    }
    for entry in (0..left_over.len()).filter(|entry| !placed.contains(entry)) {
        findings.leave_out(left_over[entry], "the source no longer has this text");
    }
    pairs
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
            let confirms = is_current && group.standing != Standing::Translated;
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
        if !findings.may_replace(
            located,
            &current,
            place,
            alignment.record.as_ref().unwrap_or(&Record::default()),
        ) {
            return None;
        }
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
        None if group.standing == Standing::Untranslated => Fill::Source,
        None => Fill::Keep(None),
    };
    alignment.groups.iter().enumerate().map(fill).collect()
}

/// Returns today's source, with its earlier text wherever the translation is still of that.
fn copy_after(alignment: &Alignment, changes: &Changes<'_>) -> String {
    let Alignment {
        old,
        new,
        own,
        groups,
        ..
    } = alignment;
    let known = alignment.record.clone().unwrap_or_default().imported;
    let mut record = Record::default();
    let mut edits = Edits::of(new);
    let parts_of = |outline: &Outline, units: &[usize]| outline.pick(units).map(Part::of).collect();
    for (index, group) in groups.iter().enumerate() {
        let change = changes.get(&index);
        match change.and_then(|change| change.parts.as_ref()) {
            Some(parts) => drop(record.imported.insert(stamp(&joined(parts)))),
            None => record
                .imported
                .extend(known.get(&stamp(&own.text(&group.own))).cloned()),
        }
        match (change, group.standing) {
            (Some(change), _) if change.is_current => {}
            (Some(Change { located, .. }), _) => {
                edits.replace(
                    &group.new,
                    paragraphs(
                        &located.entry.source,
                        &new.units[group.new[0]],
                        &located.location,
                    ),
                );
            }
            (None, Standing::Stale | Standing::Outdated) => {
                // Where the earlier text is not known, any other than today's keeps the segment stale.
                let is_known = alignment.is_changed(group) && !group.old.is_empty();
                edits.replace(
                    &group.new,
                    if is_known {
                        parts_of(old, &group.old)
                    } else {
                        parts_of(own, &group.own)
                    },
                );
            }
            (None, Standing::Untranslated | Standing::Omitted) => {
                let units = new.pick(&group.new).filter(|unit| unit.words > 0);
                record
                    .untranslated
                    .extend(units.map(|unit| stamp(&unit.text())));
            }
            (None, _) => {}
        }
    }
    record.after(edits.apply().source.text())
}
