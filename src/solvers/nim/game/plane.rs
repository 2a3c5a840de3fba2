//! Storage for one bit for each position of a tile.

use std::ops::{Deref, DerefMut};

/// The words in the widest vector. Planes are a whole number of vectors long, so no loop has a
/// remainder.
pub(super) const VECTOR_WORDS: usize = 8;

pub(super) type Vector = [u64; VECTOR_WORDS];

/// A buffer of words that starts on a cache line, so that no vector straddles two lines.
pub(super) struct Plane {
    words: Vec<u64>,
    start: usize,
}

impl Plane {
    pub(super) fn zeroed(len: usize) -> Self {
        let mut words = vec![0; len + VECTOR_WORDS];
        let start = words
            .as_ptr()
            .align_offset(size_of::<Vector>())
            .min(VECTOR_WORDS);
        words.truncate(start + len);
        Self { words, start }
    }
}

impl Deref for Plane {
    type Target = [u64];

    #[inline(always)]
    fn deref(&self) -> &[u64] {
        &self.words[self.start..]
    }
}

impl DerefMut for Plane {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u64] {
        &mut self.words[self.start..]
    }
}

#[inline(always)]
pub(super) fn vectors(words: &[u64]) -> &[Vector] {
    words.as_chunks().0
}

#[inline(always)]
pub(super) fn vectors_mut(words: &mut [u64]) -> &mut [Vector] {
    words.as_chunks_mut().0
}
