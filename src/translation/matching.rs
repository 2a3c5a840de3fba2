//! Finds the segment that each entry of a PO file is meant for, though the page may have changed since the export.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::alignment::{Alignment, Group, Status};
use super::diff::Vocabulary;
use super::export::{Message, split_context};
use super::incoming::Findings;
use super::outline::Unit;
use super::po::Located;
use crate::base::diagnostic::Code;
use crate::base::ordering::Order as _;

/// Two texts that share this many of their words, in percent, count as versions of one.
const LEAST_LIKENESS: u32 = 40;
/// How many segments before and after its place an entry is looked for.
const REACH: usize = 500;

impl Alignment {
    /// Corrects two guesses by what the entries say.
    ///
    /// A short segment that an unaccepted page repeats is no name, if its entry is open. And text that seemed to translate
    /// a new segment is kept apart, if the entry has quite other words: it may be a note, or half of the paragraph before.
    pub(super) fn correct_guesses(&mut self, entries: &[&Located], findings: &mut Findings) {
        let finished = entries.iter().filter(|located| located.entry.is_finished());
        let by_source: HashMap<&str, &str> = finished
            .map(|Located { entry, .. }| (entry.source.as_str(), entry.translation.as_str()))
            .collect();
        for mut group in std::mem::take(&mut self.groups) {
            let is_open =
                |unit: &Unit| unit.words > 0 && !by_source.contains_key(unit.text().as_str());
            if self.record.is_copied
                && group.status == Status::Translated
                && self.copied_unit(&group).is_some_and(is_open)
            {
                group.status = Status::Untranslated;
            }
            let is_guessed = group.old.is_empty() && group.status == Status::Stale;
            let is_replaced = || {
                let own = self.own.text(&group.own);
                let likeness = |entry| Vocabulary::of(entry).likeness(&Vocabulary::of(&own));
                let entry = by_source.get(self.new.text(&group.new).as_str());
                entry.is_some_and(|entry| *entry != own && likeness(entry) < LEAST_LIKENESS)
            };
            let is_in_body = self.own.pick(&group.own).all(|unit| unit.block().is_some());
            if !(is_guessed && is_in_body && is_replaced()) {
                self.groups.push(group);
                continue;
            }
            let message =
                "this text was written by hand, and stays beside the imported translation";
            let (place, hint) = (self.place_of(&group), "delete it if both say the same");
            let warning = place.warning(Code::TranslationState, message, hint);
            findings.report.push(warning);
            self.groups.push(Group {
                own: group.own.clone(),
                place: group.place,
                ..Group::default()
            });
            self.groups.push(Group {
                own: Vec::new(),
                status: Status::Untranslated,
                ..group
            });
        }
    }
}

/// Pairs each finished entry with its message, or with the one that its source text has since become.
pub(super) fn matched<'m, 'e>(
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
            None => left_over.extend(located.entry.is_edited().then_some(located)),
        }
    }
    let mut open: Vec<&Message<'_>> = free
        .into_values()
        .filter(|message| message.group.status != Status::Translated)
        .collect();
    open.order_by_key(|message| message.index);
    let by_old_text: HashMap<String, usize> = (0..)
        .zip(&open)
        .map(|(at, message)| (alignment.old.text(&message.group.old), at))
        .collect();
    let words: Vec<_> = open
        .iter()
        .map(|message| Vocabulary::of(&message.source))
        .collect();
    let mut claims = Vec::new();
    for (entry, located) in left_over.iter().enumerate() {
        if let Some(at) = by_old_text.get(&located.entry.source) {
            claims.push((Reverse(u32::MAX), entry, *at));
            continue;
        }
        // On a long page, only the segments at about the same place are compared.
        let (own_words, middle) = (
            Vocabulary::of(&located.entry.source),
            entry * open.len() / left_over.len(),
        );
        let near = middle.saturating_sub(REACH)..open.len().min(middle + REACH);
        let candidates = near.map(|at| (Reverse(own_words.likeness(&words[at])), entry, at));
        claims.extend(candidates.filter(|(likeness, ..)| likeness.0 >= LEAST_LIKENESS));
    }
    claims.order();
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
