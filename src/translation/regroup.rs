//! Lets a translation follow a paragraph that the source has moved, joined to another, or split.

use std::collections::HashMap;

use super::alignment::{Alignment, Group, Status};
use super::diff::Vocabulary;
use super::outline::{Role, Unit};
use super::token::Token;
use crate::base::ordering::Order as _;

/// How many changed groups before and after its place the words of a lost paragraph are looked for.
const REACH: usize = 100;

pub(super) fn follow_edits(alignment: &mut Alignment) {
    alignment.follow_moves();
    alignment.follow_joins_and_splits();
    alignment.follow_words();
}

impl Alignment {
    /// Lets a segment that has moved in the source keep its translation.
    fn follow_moves(&mut self) {
        let mut removed: HashMap<u64, Vec<usize>> = HashMap::new();
        for (index, group) in self.groups.iter().enumerate().rev() {
            if let ([old], [], [_, ..]) = (&group.old[..], &group.new[..], &group.own[..]) {
                removed
                    .entry(self.old.units[*old].content)
                    .or_default()
                    .push(index);
            }
        }
        for index in 0..self.groups.len() {
            let group = &self.groups[index];
            if let ([], [new], []) = (&group.old[..], &group.new[..], &group.own[..])
                && let Some(from) = removed
                    .get_mut(&self.new.units[*new].content)
                    .and_then(Vec::pop)
            {
                self.groups[from].status = Status::Moved;
                self.groups[index].old = self.groups[from].old.clone();
                self.groups[index].own = self.groups[from].own.clone();
                self.groups[index].has_moved = true;
                self.groups[index].added.clear();
            }
        }
    }

    /// Makes one group of two where the source has joined or split paragraphs, so that the translation is kept whole.
    fn follow_joins_and_splits(&mut self) {
        for group in std::mem::take(&mut self.groups) {
            match self.groups.pop() {
                Some(mut last)
                    if self.is_part_of(&group, &last) || self.is_part_of(&last, &group) =>
                {
                    last.old.extend(group.old);
                    last.new.extend(group.new);
                    last.own.extend(group.own);
                    last.added.extend(group.added);
                    self.groups.push(last);
                }
                last => self.groups.extend(last.into_iter().chain([group])),
            }
        }
    }

    /// Tells whether a paragraph that the source has lost went into `whole`, or one that it has gained came from there.
    fn is_part_of(&self, part: &Group, whole: &Group) -> bool {
        let (lone, from, to) = match (&part.old[..], &part.new[..], &part.own[..]) {
            ([old], [], [_, ..]) => (
                &self.old.units[*old],
                (&self.old, &whole.old),
                (&self.new, &whole.new),
            ),
            ([], [new], []) => (
                &self.new.units[*new],
                (&self.new, &whole.new),
                (&self.old, &whole.old),
            ),
            _ => return false,
        };
        let is_alike = |unit: &Unit| {
            (unit.role, unit.nesting, unit.in_footnote)
                == (Role::Text, lone.nesting, lone.in_footnote)
        };
        let stays = |group: &Group| !group.has_moved && group.status != Status::Moved;
        let is_complete = [&whole.old, &whole.new, &whole.own]
            .iter()
            .all(|side| !side.is_empty());
        if !(is_complete
            && stays(part)
            && stays(whole)
            && is_alike(lone)
            && from.0.pick(from.1).all(is_alike))
        {
            return false;
        }
        // The translator may also have worked a new paragraph into its neighbour.
        let has_only = |token: &Token| {
            self.own.tokens(&whole.own).any(|own| own == token)
                && !from.0.tokens(from.1).any(|known| known == token)
        };
        let mut required = lone
            .tokens
            .iter()
            .filter(|token| token.is_required())
            .peekable();
        if part.own.is_empty()
            && required.peek().is_some()
            && required.all(has_only)
            && !self.is_changed(whole)
        {
            return true;
        }
        let words = Vocabulary::of(&lone.lines);
        words.is_mostly_in(&Vocabulary::of(&to.0.text(to.1)))
            && !words.is_mostly_in(&Vocabulary::of(&from.0.text(from.1)))
    }

    /// Gives the translation of a lost paragraph to the changed one that now has its words, wherever that stands.
    fn follow_words(&mut self) {
        let is_prose = |unit: &Unit| unit.role == Role::Text && !unit.in_footnote;
        let is_open = |group: &Group| {
            !group.new.is_empty()
                && group.old.is_empty() == group.own.is_empty()
                && self.is_changed(group)
                && self.new.pick(&group.new).all(is_prose)
        };
        let open = (0..self.groups.len()).filter(|at| is_open(&self.groups[*at]));
        let texts = |at: usize| {
            (
                at,
                self.old.text(&self.groups[at].old),
                self.new.text(&self.groups[at].new),
            )
        };
        let texts = Vec::from_iter(open.map(texts));
        let open = Vec::from_iter(
            texts
                .iter()
                .map(|(at, old, new)| (*at, Vocabulary::of(old), Vocabulary::of(new))),
        );
        let mut sent: HashMap<usize, Vec<usize>> = HashMap::new();
        for (from, lost) in self.groups.iter().enumerate() {
            if !lost.new.is_empty()
                || lost.own.is_empty()
                || lost.status == Status::Moved
                || !self.old.pick(&lost.old).all(is_prose)
            {
                continue;
            }
            let (text, place) = (
                self.old.text(&lost.old),
                open.partition_point(|(at, ..)| *at < from),
            );
            let (words, near) = (
                Vocabulary::of(&text),
                &open[place.saturating_sub(REACH)..open.len().min(place + REACH)],
            );
            let takers = near
                .iter()
                .filter(|(_, old, new)| words.is_mostly_in(new) && !words.is_mostly_in(old));
            if let Some((to, ..)) = takers.max_by_key(|(.., new)| words.likeness(new)) {
                sent.entry(*to).or_default().push(from);
            }
        }
        // The taker is written anew in its place, from all the parts, which leave theirs.
        let mut takers = HashMap::new();
        for (to, senders) in sent {
            let mut taker = Group {
                new: std::mem::take(&mut self.groups[to].new),
                has_moved: true,
                ..Group::default()
            };
            for from in senders.into_iter().chain([to]) {
                self.groups[from].status = Status::Moved;
                taker.old.extend(&self.groups[from].old);
                taker.own.extend(&self.groups[from].own);
            }
            taker.old.order();
            taker.own.order();
            takers.insert(to, taker);
        }
        let groups = std::mem::take(&mut self.groups).into_iter().enumerate();
        self.groups.extend(
            groups
                .flat_map(|(at, group)| [Some(group), takers.remove(&at)])
                .flatten(),
        );
    }
}
