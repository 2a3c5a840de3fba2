//! Guesses which units of a translation stand for which of its source.
//!
//! This is the search of Gale and Church (1993) for the cheapest run of matches, joins and splits.
//! Lengths guide it as they do there, and so do the tokens that every language shares.

use std::collections::HashSet;

use super::band::{self, Landmark, Offer};
use super::outline::{Nesting, Outline, Role, Unit};
use super::revision::Slot;

/// The most units that are joined into one, or that one is split into.
const MAX_RUN: usize = 12;

// A token that has moved to the next paragraph must cost less than a join and a split that would excuse it.
const REQUIRED_TOKEN: f32 = 3.5;
const OTHER_TOKEN: f32 = 0.5;
const JOIN: f32 = 3.0;
const FURTHER_JOIN: f32 = 1.0;
const OTHER_ROLE: f32 = 5.0;
const OTHER_NESTING: f32 = 2.5;
const LEFT_OUT: f32 = 5.5;
/// The translation already follows a unit that was added or removed.
const AHEAD: f32 = 1.0;
const LENGTH: f32 = 2.0;
/// A run stands where the record has one, and only its words were edited.
const AS_RECORDED: f32 = -0.5;
/// A match that costs no more than this needs no search for a better one.
const PLAINLY_RIGHT: f32 = 1.6;

/// Some slots, and the units of the translation that stand for them, by their indices. Either may be empty.
#[derive(Default)]
pub(super) struct Bead {
    pub slots: Vec<usize>,
    pub units: Vec<usize>,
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
    nestings: u8,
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
            tokens.fold(0, |bits, token| bits | 1 << (token.digest() % 128))
        };
        Self {
            count: 1,
            length: unit.lines.chars().count() as f32,
            required: bits(true),
            others: bits(false),
            content: unit.content,
            roles: 1 << unit.role as u8,
            nestings: 1 << unit.nesting as u8,
            footnotes: usize::from(unit.in_footnote),
            stands_alone: !matches!(unit.role, Role::Text | Role::Html),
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
            nestings: self.nestings | other.nestings,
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
        // A quote or a callout beside a paragraph is a translator's note, and no half of that paragraph.
        let in_box = 1 << Nesting::Box as u8;
        let mixes_a_box =
            own.nestings & in_box != 0 && own.nestings != in_box && own.nestings != self.nestings;
        let is_possible = (both.count == 2 || !both.stands_alone)
            && !mixes_a_box
            && (self.roles ^ own.roles) & apart == 0
            && (both.footnotes == 0 || both.footnotes == both.count);
        if !is_possible {
            return f32::INFINITY;
        }
        if both.content == 0 && both.count == 2 && self.roles == own.roles {
            return 0.0;
        }
        // Short texts vary more in length, which the added constant allows for.
        let lengths = ((own.length + 30.0) / (self.length * ratio + 30.0))
            .ln()
            .abs();
        let roles = if self.roles == own.roles && (self.nestings ^ own.nestings) & in_box == 0 {
            0.0
        } else {
            OTHER_ROLE
        };
        let nestings = OTHER_NESTING * f32::from(self.nestings != own.nestings);
        let others = (self.others ^ own.others).count_ones().min(2) as f32;
        tokens + joins(both.count) + roles + nestings + LENGTH * lengths + OTHER_TOKEN * others
    }
}

/// Returns the cost of a bead's size alone.
fn joins(units: usize) -> f32 {
    match units {
        ..=2 => 0.0,
        _ => JOIN + FURTHER_JOIN * (units - 3) as f32,
    }
}

/// What is known of a page before any guess.
pub(super) struct Guesser<'a> {
    pub slots: &'a [Slot],
    pub old: &'a Outline,
    pub new: &'a Outline,
    pub own: &'a Outline,
    /// The first and the last slot, and the first and the last unit, of each recorded pair that was edited in place.
    pub edited: HashSet<[usize; 4]>,
    /// Whether each unit was there before the source changed, and so translates nothing that it has gained.
    pub settled: Vec<bool>,
    /// The length of the translation, divided by that of its source.
    pub ratio: f32,
}

struct Search<'a> {
    known: &'a Guesser<'a>,
    open: &'a Bead,
    /// The old and the new unit of each slot.
    slots: Vec<[Profile; 2]>,
    units: Vec<Profile>,
}

/// Returns the ratio of a translation's length to that of the source text which has about as many units.
pub(super) fn ratio(old: &Outline, new: &Outline, own: &Outline) -> f32 {
    let distance = |source: &Outline| source.units.len().abs_diff(own.units.len());
    let source = if distance(new) < distance(old) {
        new
    } else {
        old
    };
    let length = |outline: &Outline| {
        outline
            .units
            .iter()
            .map(|unit| unit.lines.chars().count())
            .sum::<usize>() as f32
    };
    ((length(own) + 1.0) / (length(source) + 1.0)).clamp(0.3, 1.5)
}

impl Guesser<'_> {
    /// Cuts the `open` slots and units into beads.
    pub(super) fn guess(&self, open: &Bead) -> Vec<Bead> {
        if open.slots.is_empty() && open.units.is_empty() {
            return Vec::new();
        }
        let sides = |slot: &usize| {
            let Slot { old, new } = self.slots[*slot];
            [
                old.map(|old| &self.old.units[old]),
                new.map(|new| &self.new.units[new]),
            ]
        };
        let slots = Vec::from_iter(open.slots.iter().map(sides));
        let search = Search {
            known: self,
            open,
            slots: slots
                .iter()
                .map(|sides| sides.map(|unit| unit.map(Profile::of).unwrap_or_default()))
                .collect(),
            units: self.own.pick(&open.units).map(Profile::of).collect(),
        };
        let is_plain = |(slot, unit): (&[Profile; 2], &Profile)| {
            slot[0].count == slot[1].count && search.cost(*slot, *unit) <= PLAINLY_RIGHT
        };
        let path = if slots.len() == open.units.len()
            && search.slots.iter().zip(&search.units).all(is_plain)
        {
            (0..slots.len())
                .map(|at| (at..at + 1, at..at + 1))
                .collect()
        } else {
            let distance = |side: usize| {
                slots
                    .iter()
                    .filter_map(|sides| sides[side])
                    .count()
                    .abs_diff(open.units.len())
            };
            let side = usize::from(distance(1) < distance(0));
            let landmark = |unit: Option<&Unit>| Landmark {
                signature: unit.map_or(0, Unit::signature),
                length: unit.map_or(0.0, |unit| unit.lines.chars().count() as f32),
            };
            let left = Vec::from_iter(slots.iter().map(|sides| landmark(sides[side])));
            let right = Vec::from_iter(self.own.pick(&open.units).map(Some).map(landmark));
            band::cheapest(&left, &right, |i, j, offer| search.try_beads(i, j, offer))
        };
        let beads = path.into_iter().map(|(slots, units)| Bead {
            slots: open.slots[slots].to_vec(),
            units: open.units[units].to_vec(),
        });
        beads.collect()
    }
}

impl Search<'_> {
    /// A translation may follow the old text or the new one.
    fn cost(&self, [old, new]: [Profile; 2], own: Profile) -> f32 {
        let (ahead, ratio) = (
            if old.count == new.count { 0.0 } else { AHEAD },
            self.known.ratio,
        );
        old.cost(own, ratio).min(ahead + new.cost(own, ratio))
    }

    /// Offers the size and cost of each bead that ends after `i` slots and `j` units.
    fn try_beads(&self, i: usize, j: usize, offer: Offer<'_>) {
        let nothing = Profile::default();
        let (last_slot, last_unit) = (self.slots[..i].last(), self.units[..j].last());
        if let Some(slot) = last_slot {
            offer(1, 0, self.cost(*slot, nothing));
        }
        if let Some(unit) = last_unit {
            offer(0, 1, self.cost([nothing; 2], *unit));
        }
        let (Some(slot), Some(unit)) = (last_slot, last_unit) else {
            return;
        };
        let (open, edited) = (self.open, &self.known.edited);
        let mut offer = |count: usize, slots: [Profile; 2], units: Profile| {
            let ends = [
                open.slots[i - count],
                open.slots[i - 1],
                open.units[j - units.count],
                open.units[j - 1],
            ];
            let discount = match !edited.is_empty() && edited.contains(&ends) {
                true => AS_RECORDED - joins(slots[0].count + units.count),
                false => 0.0,
            };
            offer(count, units.count, self.cost(slots, units) + discount);
        };
        // No run goes on once it is far longer than its match.
        let is_too_long =
            |run: Profile, other: f32| run.stands_alone || run.length > 4.0 * other + 60.0;
        let mut units = nothing;
        for (earlier, index) in self.units[..j].iter().zip(&open.units).rev().take(MAX_RUN) {
            if slot[0].count == 0 && self.known.settled[*index] {
                break;
            }
            units = units.and(*earlier);
            offer(1, *slot, units);
            if is_too_long(units, slot[0].length.max(slot[1].length)) {
                break;
            }
        }
        let mut slots = *slot;
        for (count, earlier) in (2..=MAX_RUN).zip(self.slots[..i - 1].iter().rev()) {
            if slot[0].count == 0 || is_too_long(slots[0], unit.length) {
                break;
            }
            slots = [slots[0].and(earlier[0]), slots[1].and(earlier[1])];
            // A join neither starts nor ends with a unit that was added.
            if earlier[0].count > 0 {
                offer(count, slots, *unit);
            }
        }
    }
}
