//! Where each position is stored: in which bit of which word of which tile. A *box* is all the
//! positions up to a size for each heap.
//!
//! A tile is a run of words small enough to stay in the cache. Each heap is an axis, of one of four
//! kinds:
//!
//! | Axis | Runs across | For 6 heaps of 0–15 |
//! |---|---|---|
//! | packed | the bits of a word | heap 0 |
//! | split | the bits that are left, then tiles | heap 1, four sizes a word |
//! | near | the words of a tile | heaps 2 and 3 |
//! | far | tiles | heaps 4 and 5 |
//!
//! A move always leads to an earlier tile, an earlier word of the tile or a lower bit of the word.

use std::ops::Range;

use super::plane::VECTOR_WORDS;

const WORD_BITS: usize = u64::BITS as usize;

/// A tile takes further axes while it stays within this many words.
const TILE_WORDS: usize = 1024;

/// One digit of a mixed-radix index.
#[derive(Clone, Copy, Debug)]
pub(super) struct Digit {
    pub(super) radix: usize,
    pub(super) stride: usize,
}

impl Digit {
    pub(super) fn of(self, index: usize) -> usize {
        index / self.stride % self.radix
    }
}

/// Where one heap's size puts a position. The size is split into three digits, which choose the
/// bit, the word and the tile. The lower digits have a power of two as their radix, so the xor of
/// sizes can be taken digit by digit.
#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    /// How many sizes the heap takes.
    pub(super) side: u64,
    pub(super) bit: Digit,
    pub(super) word: Digit,
    pub(super) tile: Digit,
}

/// The assignment of the positions of a box to bits, words and tiles.
#[derive(Clone, Debug)]
pub(super) struct BitLayout {
    pub(super) axes: Vec<Axis>,
    /// The index of the split axis. Those before it are packed.
    pub(super) split: usize,
    pub(super) near: Range<usize>,
    /// The bits in use in a word.
    pub(super) bits: usize,
    /// The words in use in a tile.
    pub(super) words: usize,
    pub(super) tiles: usize,
}

impl BitLayout {
    /// Lays out a box. `sides` must descend, which bounds the size of a tile, and must multiply to
    /// at most 2^36.
    pub(super) fn new(sides: &[u64]) -> Self {
        let mut layout = Self {
            axes: Vec::new(),
            split: 0,
            near: 0..0,
            bits: 1,
            words: 1,
            tiles: 1,
        };
        let lone_heap = sides.len() == 1;
        let mut sides = sides.iter().copied().peekable();

        while let Some(side) = sides.next_if(|&side| side <= (WORD_BITS / layout.bits) as u64) {
            layout.push(side, side as usize, 1);
        }
        layout.split = layout.axes.len();
        let side = sides.next().unwrap_or(1);
        let in_word = 1 << (WORD_BITS / layout.bits).ilog2();
        // A lone heap has no other heap to fill a tile with, so its own line runs across the tile's
        // words.
        let in_tile = if lone_heap && side > 1 { TILE_WORDS } else { 1 };
        layout.push(side, in_word, in_tile);

        let first_near = layout.axes.len();
        while let Some(side) =
            sides.next_if(|&side| layout.words == 1 || side <= (TILE_WORDS / layout.words) as u64)
        {
            layout.push(side, 1, side as usize);
        }
        layout.near = first_near..layout.axes.len();
        for side in sides {
            layout.push(side, 1, 1);
        }
        layout
    }

    /// Adds an axis of `side` sizes, which spans `in_word` sizes in a word and `in_tile` words in a
    /// tile.
    fn push(&mut self, side: u64, in_word: usize, in_tile: usize) {
        let digit = |radix: usize, total: &mut usize| {
            let stride = *total;
            *total *= radix;
            Digit { radix, stride }
        };
        let tiles = side.div_ceil((in_word * in_tile) as u64) as usize;
        self.axes.push(Axis {
            side,
            bit: digit(in_word, &mut self.bits),
            word: digit(in_tile, &mut self.words),
            tile: digit(tiles, &mut self.tiles),
        });
    }

    pub(super) fn far(&self) -> Range<usize> {
        self.near.end..self.axes.len()
    }

    /// Returns the number of words in a tile, rounded up to whole vectors.
    pub(super) fn padded_words(&self) -> usize {
        self.words.next_multiple_of(VECTOR_WORDS)
    }

    /// Returns whether a word holds a single line, or a piece of one.
    pub(super) fn has_one_line_a_word(&self) -> bool {
        self.axes[0].bit.radix == self.bits
    }

    /// Returns what `bit` adds to the size of each heap.
    pub(super) fn sizes_at_bit(&self, bit: usize) -> impl Iterator<Item = u64> {
        self.axes.iter().map(move |axis| axis.bit.of(bit) as u64)
    }

    /// Returns what `word` adds to the size of each heap.
    pub(super) fn sizes_at_word(&self, word: usize) -> impl Iterator<Item = u64> {
        self.axes
            .iter()
            .map(move |axis| (axis.word.of(word) * axis.bit.radix) as u64)
    }

    /// Returns the mask of the bits in use that satisfy `wanted`.
    pub(super) fn bits_where(&self, wanted: impl Fn(usize) -> bool) -> u64 {
        (0..self.bits)
            .filter(|&bit| wanted(bit))
            .map(|bit| 1 << bit)
            .sum()
    }

    /// Returns the word and the bit of a position. Words are counted through all tiles, without
    /// their padding.
    pub(super) fn locate(&self, sizes: impl Iterator<Item = u64>) -> (usize, usize) {
        let mut word = 0;
        let mut bit = 0;
        for (axis, size) in self.axes.iter().zip(sizes) {
            let in_word = (size % axis.bit.radix as u64) as usize;
            let upper = (size / axis.bit.radix as u64) as usize;
            let in_tile = upper % axis.word.radix;
            let tile = upper / axis.word.radix;
            word += tile * axis.tile.stride * self.words + in_tile * axis.word.stride;
            bit += in_word * axis.bit.stride;
        }
        (word, bit)
    }
}

impl Axis {
    /// Returns how many of the heap's sizes one tile spans.
    pub(super) fn sizes_in_tile(&self) -> u64 {
        (self.bit.radix * self.word.radix) as u64
    }
}

/// Returns a word with its lowest `count` bits set, for `count` up to 64.
pub(super) fn low_bits(count: usize) -> u64 {
    ((1u128 << count) - 1) as u64
}
