//! Finds every place where each spelling stands.
//!
//! Each thread reads a run of sections into a table of its own, and the tables are joined in order. So the result does
//! not depend on the number of threads.

use std::collections::HashMap;
use std::ops::Range;

use foldhash::fast::RandomState;
use indexmap::IndexMap;
use smol_str::{SmolStr, StrExt};

use super::page::Section;
use super::terms;
use crate::base::parallel;

/// With fewer sections, joining a thread's table would cost more than the thread saves.
const FEWEST_SECTIONS_IN_RUN: usize = 1024;
/// The positions left free after a block, so that no phrase runs on into the next.
const GAP: u32 = 4;

#[derive(Default)]
pub(super) struct Postings {
    /// By spelling in lower case.
    pub places: IndexMap<SmolStr, Places, RandomState>,
    pub sizes: Vec<Size>,
}

/// The number of words in a section.
pub(super) struct Size {
    pub heading: u32,
    pub text: u32,
}

/// A word's position counts from the start of its section's heading.
#[derive(Clone, Copy, Default, Eq, Ord, PartialEq, PartialOrd)]
pub(super) struct Place {
    pub section: u32,
    pub position: u32,
}

/// A list of places in rising order, at two or three bytes each.
#[derive(Default)]
pub(super) struct Places {
    pub count: u32,
    first: Place,
    last: Place,
    /// The way from each place to the next, in numbers of seven bits a byte. An even number is twice a step within the
    /// section. An odd one is twice a step to a later section, plus one, and the position there follows it.
    steps: Vec<u8>,
}

impl Postings {
    pub(super) fn of(sections: &[&Section]) -> Self {
        let run = sections.len().div_ceil(parallel::threads());
        let run = run.max(FEWEST_SECTIONS_IN_RUN);
        let read = |(number, sections): (usize, &[&Section])| {
            let mut reader = Reader::default();
            for (number, section) in ((number * run) as u32..).zip(sections) {
                reader.read_section(number, section);
            }
            reader.postings
        };
        let tables = parallel::map(sections.chunks(run).enumerate(), read);
        tables.into_iter().reduce(Self::join).unwrap_or_default()
    }

    fn join(mut self, later: Self) -> Self {
        self.sizes.extend(later.sizes);
        for (spelling, places) in later.places {
            self.places.entry(spelling).or_default().append(&places);
        }
        self
    }
}

#[derive(Default)]
struct Reader {
    postings: Postings,
    /// Most words come again and again, so each is taken apart once. This has its range in `spellings`.
    known: HashMap<SmolStr, Range<u32>, RandomState>,
    /// The number of a spelling in the postings, and its offset from the start of its word.
    spellings: Vec<(u32, u32)>,
    next: Place,
}

impl Reader {
    fn read_section(&mut self, number: u32, section: &Section) {
        self.next = Place {
            section: number,
            position: 0,
        };
        let heading = self.read_block(&section.heading);
        let blocks = section.text.split('\n');
        let text = blocks.map(|block| self.read_block(block)).sum();
        self.postings.sizes.push(Size { heading, text });
    }

    /// Returns the number of positions that the block's words take.
    fn read_block(&mut self, block: &str) -> u32 {
        let (start, places) = (self.next.position, &mut self.postings.places);
        for word in terms::words(block) {
            let range = self.known.get(word).cloned().unwrap_or_else(|| {
                let first = self.spellings.len() as u32;
                terms::spellings(word, |spelling, offset| {
                    let entry = places.entry(spelling.to_lowercase_smolstr());
                    self.spellings.push((entry.index() as u32, offset));
                    entry.or_default();
                });
                let range = first..self.spellings.len() as u32;
                self.known.insert(word.into(), range.clone());
                range
            });
            let Place { section, position } = self.next;
            for &(number, offset) in &self.spellings[range.start as usize..range.end as usize] {
                let position = position + offset;
                places[number as usize].push(Place { section, position });
                self.next.position = position + 1;
            }
        }
        let taken = self.next.position - start;
        self.next.position += GAP;
        taken
    }
}

impl Places {
    #[inline]
    fn push(&mut self, place: Place) {
        if self.count == 0 {
            self.first = place;
        } else if place.section == self.last.section {
            self.write(2 * (place.position - self.last.position));
        } else {
            self.write(2 * (place.section - self.last.section) + 1);
            self.write(place.position);
        }
        self.last = place;
        self.count += 1;
    }

    fn append(&mut self, later: &Self) {
        self.push(later.first);
        self.steps.extend(&later.steps);
        self.last = later.last;
        self.count += later.count - 1;
    }

    #[inline]
    fn write(&mut self, mut number: u32) {
        while number >= 0x80 {
            self.steps.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.steps.push(number as u8);
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Place> {
        let mut bytes = self.steps.iter();
        let mut read = move || {
            let (mut number, mut shift) = (0, 0);
            loop {
                let byte = bytes.next()?;
                number |= u32::from(byte & 0x7f) << shift;
                shift += 7;
                if *byte < 0x80 {
                    return Some(number);
                }
            }
        };
        std::iter::successors(Some(self.first), move |last| {
            let step = read()?;
            let (section, position) = match step % 2 {
                0 => (last.section, last.position + step / 2),
                _ => (last.section + step / 2, read()?),
            };
            Some(Place { section, position })
        })
    }
}
