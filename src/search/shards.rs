//! Writes the terms of a language in sorted files. The browser finds a term's file from the first term of each.
//!
//! An entry of a shard is `[term, stems, forms, sections, positions]`:
//!
//! - `stems` and `forms` are terms, set apart by spaces. `heaps` has the stem `heap`, whose entry has the form `heaps`.
//! - `sections` has for each section that has the term: four times the gap to the last one, plus one if the term is in
//!   the heading, plus two if a count follows. Without a count, the term is there once.
//! - `positions` has the gaps between the term's positions in each of those sections. For a very common term it is the
//!   number of a file that has them, which only a phrase needs.

use std::cmp::Ordering;

use serde::Serialize;
use smol_str::SmolStr;

use super::format::{self, File};
use super::postings::{Place, Places, Postings, Size};
use super::stems::Stems;
use super::terms::{fold, letters};
use crate::base::parallel;
use crate::files::Contents;

const SHARD_BYTES: usize = 12 << 10;
/// A term that stands more often has its positions in a file of their own.
const MOST_POSITIONS_IN_SHARD: usize = 4096;
/// One thread stems so many words at a time.
const WORDS_IN_RUN: usize = 512;
/// A typo is corrected only to a word of this many letters.
const SPELLING_LETTERS: std::ops::RangeInclusive<usize> = 4..=40;

/// What the browser needs to find the files.
#[derive(Serialize)]
pub(super) struct Listing {
    name: String,
    /// The first term of each shard.
    shards: Vec<SmolStr>,
    /// The first term of each list of spellings.
    spellings: Vec<SmolStr>,
    endings: Vec<(SmolStr, SmolStr)>,
}

/// One spelling, with what is derived from it.
struct Word<'a> {
    spelling: &'a str,
    places: &'a Places,
    term: SmolStr,
    stems: Vec<SmolStr>,
}

/// Files a word under its term, or under one of its stems.
#[derive(Clone, Copy)]
struct Row<'a> {
    key: &'a str,
    word: &'a Word<'a>,
}

/// The rows that share a key.
#[derive(Clone, Copy)]
struct Entry<'a>(&'a [Row<'a>]);

#[derive(Serialize)]
#[serde(untagged)]
enum Positions {
    Here(String),
    InFile(usize),
}

pub(super) fn write(postings: &Postings, stems: &Stems, files: &mut Vec<File>) -> Listing {
    let words = words(postings, stems);
    let keys = words.iter().flat_map(|word| {
        let keys = [&word.term].into_iter().chain(&word.stems);
        keys.map(move |key| Row { key, word })
    });
    let mut rows = Vec::from_iter(keys);
    rows.sort_unstable_by(|a, b| {
        as_javascript_sorts(a.key, b.key).then_with(|| a.word.spelling.cmp(b.word.spelling))
    });
    let entries = Vec::from_iter(rows.chunk_by(|a, b| a.key == b.key).map(Entry));

    let shards = cut(&entries, |entry| entry.rough_bytes());
    let written = parallel::map(&shards, |(first, entries)| {
        shard(*first, entries, &postings.sizes)
    });
    let (terms, positions): (Vec<_>, Vec<_>) = written.into_iter().unzip();
    let spelled = Vec::from_iter(entries.iter().filter_map(|entry| entry.spelling()));
    let lists = cut(&spelled, |(_, (spelling, _))| spelling.len() + 7);
    let spellings = lists
        .iter()
        .map(|(_, list)| format::json(&Vec::from_iter(list.iter().map(|(_, counted)| counted))));

    let mut all = Vec::from_iter(terms.into_iter().enumerate().map(|it| ("terms", it)));
    all.extend(positions.into_iter().flatten().map(|it| ("positions", it)));
    all.extend(spellings.enumerate().map(|it| ("spellings", it)));
    let name = format::name(all.iter().filter_map(|(_, (_, contents))| contents.held()));
    for (kind, (number, contents)) in all {
        files.push((format::path(kind, &name, number), contents));
    }
    let stemmed = words
        .iter()
        .filter_map(|word| Some((&*word.term, &**word.stems.first()?)));
    Listing {
        name,
        shards: shards.iter().map(|(_, it)| it[0].key().into()).collect(),
        spellings: lists.iter().map(|(_, it)| it[0].0.into()).collect(),
        endings: stems.endings(stemmed),
    }
}

fn words<'a>(postings: &'a Postings, stems: &Stems) -> Vec<Word<'a>> {
    let word = |number| {
        let (spelling, places) = postings.places.get_index(number)?;
        let term = Some(fold(spelling)).filter(|term| !term.is_empty())?;
        let mut stems = stems.of_spelling(spelling);
        stems.retain(|stem| *stem != term && !stem.is_empty());
        stems.shrink_to_fit();
        Some(Word {
            spelling,
            places,
            term,
            stems,
        })
    };
    let count = postings.places.len();
    let run =
        |first: usize| Vec::from_iter((first..count.min(first + WORDS_IN_RUN)).filter_map(word));
    let runs = parallel::map((0..count).step_by(WORDS_IN_RUN), run);
    runs.into_iter().flatten().collect()
}

/// JavaScript compares UTF-16, where U+E000 to U+FFFF come last. In UTF-8 these start with the byte EE or EF.
fn as_javascript_sorts(a: &str, b: &str) -> Ordering {
    let rank = |byte: u8| if byte | 1 == 0xef { byte + 0x10 } else { byte };
    let (mut a, mut b) = (a.as_bytes(), b.as_bytes());
    while let ([first, a_rest @ ..], [second, b_rest @ ..]) = (a, b) {
        if first != second {
            return rank(*first).cmp(&rank(*second));
        }
        (a, b) = (a_rest, b_rest);
    }
    a.len().cmp(&b.len())
}

/// Cuts a list into runs that fill one file each, and returns each with the number of its first item.
fn cut<T>(items: &[T], bytes: impl Fn(&T) -> usize) -> Vec<(usize, &[T])> {
    let (mut runs, mut start, mut filled) = (Vec::new(), 0, 0);
    for (at, size) in items.iter().map(bytes).enumerate() {
        if filled + size > SHARD_BYTES && at > start {
            runs.push((start, &items[start..at]));
            (start, filled) = (at, 0);
        }
        filled += size;
    }
    runs.extend((start < items.len()).then(|| (start, &items[start..])));
    runs
}

/// Returns a shard and its files of positions, which are numbered as their entries are.
fn shard(
    first: usize,
    entries: &[Entry<'_>],
    sizes: &[Size],
) -> (Contents, Vec<(usize, Contents)>) {
    let (mut apart, mut places) = (Vec::new(), Vec::new());
    let written = (first..).zip(entries).map(|(number, entry)| {
        places.clear();
        for word in entry.words() {
            for place in word.places.iter() {
                places.push(place);
            }
        }
        // This sort merges runs that are in order already, as each spelling's places are.
        places.sort();
        let (sections, positions) = pack(&places, sizes);
        let positions = if places.len() > MOST_POSITIONS_IN_SHARD {
            apart.push((number, format::json(&positions)));
            Positions::InFile(number)
        } else {
            Positions::Here(positions)
        };
        let stems = spaced(entry.words().flat_map(|word| &word.stems));
        let others = entry.0.iter().filter(|row| row.word.term != row.key);
        let forms = spaced(others.map(|row| &row.word.term));
        (entry.key(), stems, forms, sections, positions)
    });
    (format::json(&Vec::from_iter(written)), apart)
}

fn pack(places: &[Place], sizes: &[Size]) -> (String, String) {
    let [mut sections, mut positions] = [(); 2].map(|()| Vec::with_capacity(2 * places.len()));
    let mut last = 0;
    for run in places.chunk_by(|a, b| a.section == b.section) {
        let Place { section, position } = run[0];
        let in_heading = u32::from(position < sizes[section as usize].heading);
        let is_counted = run.len() > 1;
        format::push(
            &mut sections,
            4 * (section - last) + 2 * u32::from(is_counted) + in_heading,
        );
        if is_counted {
            format::push(&mut sections, run.len() as u32);
        }
        for gap in format::gaps(run.iter().map(|place| place.position)) {
            format::push(&mut positions, gap);
        }
        last = section;
    }
    (format::text(sections), format::text(positions))
}

fn spaced<'a>(terms: impl Iterator<Item = &'a SmolStr>) -> String {
    let mut terms = Vec::from_iter(terms.map(SmolStr::as_str));
    terms.sort_unstable();
    terms.dedup();
    terms.join(" ")
}

impl<'a> Entry<'a> {
    fn key(self) -> &'a str {
        self.0[0].key
    }

    /// Returns the spellings of the term. There are none if it is only a stem.
    fn words(self) -> impl Iterator<Item = &'a Word<'a>> {
        let own = self.0.iter().filter(|row| row.word.term == row.key);
        own.map(|row| row.word)
    }

    fn count(self) -> u32 {
        self.words().map(|word| word.places.count).sum()
    }

    fn rough_bytes(self) -> usize {
        16 + self.key().len() * (1 + self.0.len()) + 3 * self.count() as usize
    }

    /// Returns the term with its commonest spelling and how often it stands, if a typo may be corrected to it.
    fn spelling(self) -> Option<(&'a str, (&'a str, u32))> {
        let commonest = self.words().max_by_key(|word| word.places.count)?.spelling;
        let length = letters(commonest.trim_start_matches('-'))?.chars().count();
        (SPELLING_LETTERS.contains(&length)).then(|| (self.key(), (commonest, self.count())))
    }
}
