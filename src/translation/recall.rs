//! Finds the recorded pairs again in today's files, and leaves only the rest to be guessed.
//!
//! With the record `A = a1 + a2` and the source `[A, N]`, the translation `[a1, a2]` gives `A → a1 a2` and nothing for
//! `N`, where a guess would pair `a2` with `N`. A pair holds while its translated units are unedited, wherever they stand.

use std::collections::{HashMap, HashSet};

use super::diff;
use super::outline::Outline;
use super::pairing::{self, Bead, Guesser};
use super::record::{Pair, Stamp};
use super::revision::Slot;
use crate::base::ordering::Order as _;

pub(super) struct Recalled {
    /// These cover the slots and the translation's units, both in order.
    pub beads: Vec<Bead>,
    /// A pair that stands in another order than its source is two beads: one of its slots, and one of its units.
    pub parted: Vec<(usize, usize)>,
    /// The index of the recorded pair that each old unit is in.
    pub pair_of_old: Vec<Option<usize>>,
}

pub(super) fn recall(pairs: &[Pair], slots: &[Slot], [old, new, own]: [&Outline; 3]) -> Recalled {
    let olds = locate(pairs.iter().map(|pair| &pair.source[..]), old);
    let owns = locate(pairs.iter().map(|pair| &pair.own[..]), own);
    let mut slot_of = vec![None; old.units.len()];
    for (at, slot) in slots.iter().enumerate() {
        if let Some(old) = slot.old {
            slot_of[old] = Some(at);
        }
    }
    let is_unedited = pairs
        .iter()
        .flat_map(|pair| &pair.own)
        .eq(own.units.iter().map(|unit| &unit.stamp));
    let mut repeats: HashMap<Stamp, usize> = HashMap::new();
    for unit in own.units.iter().filter(|_| !is_unedited) {
        *repeats.entry(unit.stamp).or_default() += 1;
    }
    let mut guesser = Guesser {
        slots,
        old,
        new,
        own,
        edited: HashSet::new(),
        settled: vec![false; own.units.len()],
        ratio: 1.0,
    };
    let (mut held, mut pair_of_old) = (Vec::new(), vec![None; old.units.len()]);
    for (index, ((pair, olds), units)) in pairs.iter().zip(olds).zip(owns).enumerate() {
        olds.iter().for_each(|old| pair_of_old[*old] = Some(index));
        // Of two equal units on an edited page, either may be the new one.
        let is_itself = |unit: &usize| {
            pair.own.contains(&own.units[*unit].stamp)
                && repeats.get(&own.units[*unit].stamp) < Some(&2)
        };
        for unit in &units {
            guesser.settled[*unit] |= is_itself(unit);
        }
        let is_whole = |found: &[usize], count: usize| {
            found.len() == count && found.windows(2).all(|two| two[0] + 1 == two[1])
        };
        if !is_whole(&olds, pair.source.len())
            || !is_whole(&units, pair.own.len())
            || units.first() < Some(&own.first_in_order())
        {
            continue;
        }
        let slots = match olds
            .first()
            .zip(olds.last())
            .map(|(first, last)| (slot_of[*first], slot_of[*last]))
        {
            Some((Some(first), Some(last))) => Vec::from_iter(first..=last),
            None => Vec::new(),
            _ => continue,
        };
        if units.iter().all(is_itself) {
            held.push(Bead { slots, units });
        } else if let (Some(first), Some(last)) = (slots.first(), slots.last()) {
            guesser
                .edited
                .insert([*first, *last, units[0], units[units.len() - 1]]);
        }
    }
    let (beads, parted) = fill_in(held, guesser);
    Recalled {
        beads,
        parted,
        pair_of_old,
    }
}

/// Returns where the recorded units of each pair are now. One that was edited in place is found too.
fn locate<'a>(pairs: impl Iterator<Item = &'a [Stamp]>, outline: &Outline) -> Vec<Vec<usize>> {
    let pairs = Vec::from_iter(pairs);
    let (recorded, present) = (
        pairs.concat(),
        Vec::from_iter(outline.units.iter().map(|unit| unit.stamp)),
    );
    let steps = diff::steps(&recorded, &present);
    let arrived = steps
        .iter()
        .filter(|step| !step.is_equal)
        .flat_map(|step| step.new.clone());
    let mut arrived: HashMap<Stamp, usize> = arrived.map(|at| (present[at], at)).collect();
    let mut found = Vec::new();
    for step in &steps {
        for (offset, stamp) in recorded[step.old.clone()].iter().enumerate() {
            let moved = if step.is_equal {
                None
            } else {
                arrived.remove(stamp)
            };
            found.push(
                moved.or((step.old.len() == step.new.len()).then_some(step.new.start + offset)),
            );
        }
    }
    let mut found = found.into_iter();
    pairs
        .iter()
        .map(|stamps| found.by_ref().take(stamps.len()).flatten().collect())
        .collect()
}

/// Guesses between the `held` beads that are in order, and puts the others where their slots and their units stand.
fn fill_in(mut held: Vec<Bead>, mut guesser: Guesser<'_>) -> (Vec<Bead>, Vec<(usize, usize)>) {
    let (slot_count, unit_count) = (guesser.slots.len(), guesser.own.units.len());
    let (mut slot_is_held, mut unit_is_held) = (vec![false; slot_count], vec![false; unit_count]);
    // A record that was merged by hand may name a unit twice.
    held.retain(|bead| {
        let is_free = !bead.slots.iter().any(|at| slot_is_held[*at])
            && !bead.units.iter().any(|at| unit_is_held[*at]);
        bead.slots
            .iter()
            .for_each(|at| slot_is_held[*at] |= is_free);
        bead.units
            .iter()
            .for_each(|at| unit_is_held[*at] |= is_free);
        is_free
    });
    held.order_by_key(|bead| bead.slots.first().copied());
    let by_slot = Vec::from_iter(
        held.iter()
            .filter(|bead| !bead.slots.is_empty())
            .map(|bead| bead.units[0]),
    );
    let mut by_unit = by_slot.clone();
    by_unit.order();
    let mut is_in_order = vec![false; unit_count];
    for (at, _) in diff::matches(&by_slot, &by_unit) {
        is_in_order[by_slot[at]] = true;
    }
    let (fixed, loose): (Vec<_>, Vec<_>) = held
        .into_iter()
        .partition(|bead| is_in_order[bead.units[0]]);
    if fixed.len() < slot_count {
        guesser.ratio = pairing::ratio(guesser.old, guesser.new, guesser.own);
    }

    let (mut beads, mut from) = (Vec::new(), (0, guesser.own.first_in_order()));
    let end = Bead {
        slots: vec![slot_count],
        units: vec![unit_count],
    };
    for bead in fixed.into_iter().chain([end]) {
        let open = Bead {
            slots: (from.0..bead.slots[0])
                .filter(|at| !slot_is_held[*at])
                .collect(),
            units: (from.1..bead.units[0])
                .filter(|at| !unit_is_held[*at])
                .collect(),
        };
        beads.extend(guesser.guess(&open));
        from = (
            bead.slots[0] + bead.slots.len(),
            bead.units[0] + bead.units.len(),
        );
        beads.push(bead);
    }
    let (mut beads, parted) = with_loose(beads, &loose);
    beads.pop();
    (beads, parted)
}

/// Adds the slots and the units of each `loose` bead, which are sorted by slot, before the first bead that follows them.
fn with_loose(beads: Vec<Bead>, loose: &[Bead]) -> (Vec<Bead>, Vec<(usize, usize)>) {
    let mut by_slot = (0..loose.len())
        .filter(|at| !loose[*at].slots.is_empty())
        .peekable();
    let mut by_unit = Vec::from_iter(0..loose.len());
    by_unit.order_by_key(|at| loose[*at].units[0]);
    let mut by_unit = by_unit.into_iter().peekable();
    let (mut all, mut places) = (Vec::new(), vec![(None, 0); loose.len()]);
    for bead in beads {
        while let Some(at) = by_unit.next_if(|at| loose[*at].units.first() < bead.units.first()) {
            places[at].1 = all.len();
            all.push(Bead {
                units: loose[at].units.clone(),
                ..Bead::default()
            });
        }
        while let Some(at) = by_slot.next_if(|at| loose[*at].slots.first() < bead.slots.first()) {
            places[at].0 = Some(all.len());
            all.push(Bead {
                slots: loose[at].slots.clone(),
                ..Bead::default()
            });
        }
        all.push(bead);
    }
    (
        all,
        places
            .into_iter()
            .filter_map(|(slots, units)| Some((slots?, units)))
            .collect(),
    )
}
