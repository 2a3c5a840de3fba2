//! Decides which units of a translation stand for which of its source.
//!
//! This is the search of Gale and Church (1993) for the cheapest run of matches, joins and splits.
//! Lengths guide it as they do there, and so do the tokens that every language shares.

use super::outline::{Outline, Role, Unit};
use super::revision::Slot;
use crate::base::source::Span;

/// The most units that are joined into one, or that one is split into.
const LONGEST_RUN: usize = 12;
/// How far the search strays from the diagonal, beyond the difference in length.
const BAND: usize = 16;
/// A page that needs a larger search is compared as a whole.
const MOST_CELLS: usize = 1 << 20;

// A token that has moved to the next paragraph must cost less than a join and a split that would excuse it.
const REQUIRED_TOKEN: f32 = 3.5;
const OTHER_TOKEN: f32 = 0.5;
const JOIN: f32 = 3.0;
const FURTHER_JOIN: f32 = 1.0;
const OTHER_ROLE: f32 = 3.0;
const LEFT_OUT: f32 = 5.5;
/// The translation already follows a unit that was added or removed.
const AHEAD: f32 = 1.0;
const LENGTH: f32 = 2.0;
/// A match that costs no more than this needs no search for a better one.
const PLAINLY_RIGHT: f32 = 1.6;

/// Some slots, and the units of the translation that stand for them. Either may be empty.
pub(super) struct Bead {
    pub slots: Span,
    pub units: Span,
}

/// What the search knows of a unit, or of a run of them.
#[derive(Clone, Copy, Default)]
struct Profile {
    count: usize,
    length: f32,
    required: u128,
    others: u128,
    content: u64,
    roles: u8,
    footnotes: usize,
    stands_alone: bool,
}

impl Profile {
    fn of(unit: &Unit) -> Self {
        let bits = |is_required| {
            let tokens = unit
                .tokens
                .iter()
                .filter(|token| token.is_required() == is_required);
            tokens.fold(0, |bits, token| bits | token.bit())
        };
        Self {
            count: 1,
            length: unit.lines.chars().count() as f32,
            required: bits(true),
            others: bits(false),
            content: unit.content,
            roles: 1 << unit.role as u8,
            footnotes: usize::from(unit.in_footnote),
            stands_alone: matches!(unit.role, Role::Verbatim | Role::Caption)
                || unit.block().is_none(),
        }
    }

    fn and(self, other: Self) -> Self {
        Self {
            count: self.count + other.count,
            length: self.length + other.length,
            required: self.required | other.required,
            others: self.others | other.others,
            content: self.content ^ other.content,
            roles: self.roles | other.roles,
            footnotes: self.footnotes + other.footnotes,
            stands_alone: self.stands_alone || other.stands_alone,
        }
    }

    /// Returns how unlikely `own` is as the translation of this. `ratio` is that of the pages' lengths.
    fn cost(self, own: Self, ratio: f32) -> f32 {
        let both = self.and(own);
        let tokens = REQUIRED_TOKEN * (self.required ^ own.required).count_ones() as f32;
        match (self.count, own.count) {
            (0, 0) => return 0.0,
            (0, _) | (_, 0) => return LEFT_OUT + tokens,
            _ => {}
        }
        let apart = 1 << Role::Verbatim as u8 | 1 << Role::Caption as u8;
        let is_possible = (both.count == 2 || !both.stands_alone)
            && (self.roles ^ own.roles) & apart == 0
            && (both.footnotes == 0 || both.footnotes == both.count);
        if !is_possible {
            return f32::INFINITY;
        }
        if both.content == 0 && both.count == 2 && self.roles == own.roles {
            return 0.0;
        }
        let joins = match both.count {
            2 => 0.0,
            count => JOIN + FURTHER_JOIN * (count - 3) as f32,
        };
        // Short texts vary more in length, which the added constant allows for.
        let lengths = ((own.length + 30.0) / (self.length * ratio + 30.0))
            .ln()
            .abs();
        let roles = if self.roles == own.roles {
            0.0
        } else {
            OTHER_ROLE
        };
        let others = (self.others ^ own.others).count_ones().min(2) as f32;
        tokens + joins + roles + LENGTH * lengths + OTHER_TOKEN * others
    }
}

struct Search {
    /// The old and the new unit of each slot.
    slots: Vec<[Profile; 2]>,
    units: Vec<Profile>,
    ratio: f32,
}

/// Returns beads that cover the slots, and the units of `own` from its first in order.
pub(super) fn beads(slots: &[Slot], old: &Outline, new: &Outline, own: &Outline) -> Vec<Bead> {
    let profile = |outline: &Outline, index: Option<usize>| {
        index
            .map(|index| Profile::of(&outline.units[index]))
            .unwrap_or_default()
    };
    let slots: Vec<_> = slots
        .iter()
        .map(|slot| [profile(old, slot.old), profile(new, slot.new)])
        .collect();
    let first = own.first_in_order();
    let units: Vec<_> = own.units[first..].iter().map(Profile::of).collect();
    let own_length: f32 = units.iter().map(|unit| unit.length).sum();
    let old_length: f32 = slots.iter().map(|[old, _]| old.length).sum();
    let ratio = ((own_length + 1.0) / (old_length + 1.0)).clamp(0.3, 1.5);
    let mut beads = Search {
        slots,
        units,
        ratio,
    }
    .run();
    for bead in &mut beads {
        bead.units = first + bead.units.start..first + bead.units.end;
    }
    beads
}

impl Search {
    fn run(&self) -> Vec<Bead> {
        let (slots, units) = (self.slots.len(), self.units.len());
        let one_to_one = || {
            (0..slots).map(|at| Bead {
                slots: at..at + 1,
                units: at..at + 1,
            })
        };
        let is_plain = |(slot, unit): (&[Profile; 2], &Profile)| {
            slot[0].count == slot[1].count && self.cost(*slot, *unit) <= PLAINLY_RIGHT
        };
        if slots == units && self.slots.iter().zip(&self.units).all(is_plain) {
            return one_to_one().collect();
        }
        let changed = self
            .slots
            .iter()
            .filter(|[old, new]| old.count != new.count)
            .count();
        let band = BAND + slots.abs_diff(units).max(changed);
        match (slots + 1) * (2 * band + 1).min(units + 1) <= MOST_CELLS {
            true => self.cheapest(band),
            false if slots == units => one_to_one().collect(),
            false => vec![Bead {
                slots: 0..slots,
                units: 0..units,
            }],
        }
    }

    /// A translation may follow the old text or the new one.
    fn cost(&self, [old, new]: [Profile; 2], own: Profile) -> f32 {
        let ahead = if old.count == new.count { 0.0 } else { AHEAD };
        old.cost(own, self.ratio)
            .min(ahead + new.cost(own, self.ratio))
    }

    fn cheapest(&self, band: usize) -> Vec<Bead> {
        let row = |slot: usize| slot.saturating_sub(band)..(slot + band).min(self.units.len()) + 1;
        // Each cell has the least cost of reaching it, and the slots and units of the last bead on that way.
        let mut table: Vec<Vec<(f32, usize, usize)>> = Vec::new();
        for i in 0..=self.slots.len() {
            table.push(Vec::new());
            for j in row(i) {
                let mut best = (if i + j == 0 { 0.0 } else { f32::INFINITY }, 0, 0);
                self.try_beads(i, j, |slots, units, cost| {
                    let column = (j - units).checked_sub(row(i - slots).start);
                    let before = column.and_then(|column| table[i - slots].get(column));
                    if let Some((so_far, ..)) = before.filter(|before| before.0 + cost < best.0) {
                        best = (so_far + cost, slots, units);
                    }
                });
                table[i].push(best);
            }
        }
        let (mut beads, mut i, mut j) = (Vec::new(), self.slots.len(), self.units.len());
        while i + j > 0 {
            let (_, slots, units) = table[i][j - row(i).start];
            beads.push(Bead {
                slots: i - slots..i,
                units: j - units..j,
            });
            (i, j) = (i - slots, j - units);
        }
        beads.reverse();
        beads
    }

    /// Calls `offer` with the size and cost of each bead that ends after `i` slots and `j` units.
    fn try_beads(&self, i: usize, j: usize, mut offer: impl FnMut(usize, usize, f32)) {
        let nothing = Profile::default();
        let (last_slot, last_unit) = (self.slots[..i].last(), self.units[..j].last());
        if let (Some(slot), Some(unit)) = (last_slot, last_unit) {
            let mut units = nothing;
            for earlier in self.units[..j].iter().rev().take(LONGEST_RUN) {
                units = units.and(*earlier);
                offer(1, units.count, self.cost(*slot, units));
            }
            let mut slots = *slot;
            for (count, earlier) in (2..=LONGEST_RUN).zip(self.slots[..i - 1].iter().rev()) {
                slots = [slots[0].and(earlier[0]), slots[1].and(earlier[1])];
                // A join neither starts nor ends with a unit that was added or removed.
                if [slot, earlier]
                    .iter()
                    .all(|[old, new]| old.count == new.count)
                {
                    offer(count, 1, self.cost(slots, *unit));
                }
            }
        }
        if let Some(slot) = last_slot {
            offer(1, 0, self.cost(*slot, nothing));
        }
        if let Some(unit) = last_unit {
            offer(0, 1, self.cost([nothing; 2], *unit));
        }
    }
}
