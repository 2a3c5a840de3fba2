//! Records which facts an evaluation reads. `rows[0].name` reads that one cell, and not all of
//! `rows`.

use std::collections::HashSet;

use indexmap::{IndexMap, IndexSet};

use crate::facts::Fact;

/// The facts that an expression read, by their paths, in the order of reading.
///
/// No path lies under another. A path ends in `size()` or `keys()` where only that much of a list
/// or table was read. One with more than `MOST_CHILDREN` parts in use counts as read whole.
pub(crate) type Reads = IndexMap<Vec<String>, Fact>;

const MOST_CHILDREN: usize = 1000;
/// Past this many places, a fact whose path has two keys or more counts as read whole too.
const MOST_PLACES: usize = 100_000;

/// The id of a fact's place in the recorder. It is `None` if reading the fact needs no record.
pub(super) type Origin = Option<u32>;

/// How much of a fact was read.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Aspect {
    Whole,
    Size,
    Keys,
    /// A loop ran over it. That is listed only if the loop read nothing inside.
    Members,
}

struct Place<'a> {
    fact: &'a Fact,
    parent: Origin,
    /// Its position in its parent, or among the roots.
    position: usize,
    /// The position and id of each child in use, by position. Searching it is faster than hashing.
    children: Vec<(usize, u32)>,
    is_read_whole: bool,
}

#[derive(Default)]
pub(super) struct Recorder<'a> {
    places: Vec<Place<'a>>,
    reads: IndexSet<(u32, Aspect)>,
}

impl<'a> Recorder<'a> {
    pub(super) fn root(&mut self, position: usize, fact: &'a Fact) -> Origin {
        Some(self.add(None, position, fact))
    }

    fn add(&mut self, parent: Origin, position: usize, fact: &'a Fact) -> u32 {
        self.places.push(Place {
            fact,
            parent,
            position,
            children: Vec::new(),
            is_read_whole: false,
        });
        self.places.len() as u32 - 1
    }

    fn place(&self, id: u32) -> &Place<'a> {
        &self.places[id as usize]
    }

    /// Returns the origin of `fact`, which stands at `position` in `parent`.
    pub(super) fn child(&mut self, parent: Origin, position: usize, fact: &'a Fact) -> Origin {
        let id = parent.filter(|id| !self.place(*id).is_read_whole)?;
        let children = &self.place(id).children;
        let slot = match children.binary_search_by_key(&position, |(known, _)| *known) {
            Ok(found) => return Some(children[found].1),
            Err(slot) => slot,
        };
        let is_crowded = self.places.len() >= MOST_PLACES && self.place(id).parent.is_some();
        if is_crowded || children.len() == MOST_CHILDREN {
            self.record(parent, Aspect::Whole);
            return None;
        }
        let child = self.add(parent, position, fact);
        self.places[id as usize]
            .children
            .insert(slot, (position, child));
        Some(child)
    }

    pub(super) fn record(&mut self, origin: Origin, aspect: Aspect) {
        if let Some(id) = origin.filter(|id| !self.place(*id).is_read_whole) {
            self.places[id as usize].is_read_whole = aspect == Aspect::Whole;
            self.reads.insert((id, aspect));
        }
    }

    pub(super) fn finish(&self, roots: &IndexSet<String>) -> Reads {
        let above = |id: u32| self.lineage(id).skip(1);
        let read_inside: HashSet<u32> = self.reads.iter().flat_map(|(id, _)| above(*id)).collect();
        let mut reads = Reads::new();
        for &(id, aspect) in &self.reads {
            let mut wholes = self.lineage(id).skip(usize::from(aspect == Aspect::Whole));
            let is_covered = wholes.any(|whole| self.place(whole).is_read_whole);
            if is_covered || (aspect == Aspect::Members && read_inside.contains(&id)) {
                continue;
            }
            let mut path: Vec<String> = self.lineage(id).map(|id| self.key(id, roots)).collect();
            path.reverse();
            let (suffix, fact) = part_read(self.place(id).fact, aspect);
            path.extend(suffix.map(str::to_owned));
            reads.insert(path, fact);
        }
        reads
    }

    /// Returns a place, then those above it.
    fn lineage(&self, id: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(id), |id| self.place(*id).parent)
    }

    fn key(&self, id: u32, roots: &IndexSet<String>) -> String {
        let place = self.place(id);
        let Some(parent) = place.parent else {
            return roots[place.position].clone();
        };
        let table = self.place(parent).fact.as_table();
        match table.and_then(|table| table.get_index(place.position)) {
            Some((key, _)) => key.clone(),
            None => place.position.to_string(),
        }
    }
}

/// Returns what an aspect adds to a fact's path, and the value that was read.
fn part_read(fact: &Fact, aspect: Aspect) -> (Option<&'static str>, Fact) {
    match (aspect, fact) {
        (Aspect::Whole, _) => (None, fact.clone()),
        (Aspect::Keys | Aspect::Members, Fact::Table(table)) => {
            (Some("keys()"), Fact::list(table.keys().map(String::as_str)))
        }
        _ => (Some("size()"), fact.length().unwrap_or(0).into()),
    }
}
