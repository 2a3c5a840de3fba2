//! How the index is written: JSON, which every host compresses, in files that are named after their contents.

use serde::Serialize;
use xxhash_rust::xxh3::Xxh3;

use super::FOLDER;
use crate::files::Contents;

/// A file's path from the site's root, and its contents.
pub(super) type File = (String, Contents);

pub(super) fn json(value: &impl Serialize) -> Contents {
    let bytes = serde_json::to_vec(value);
    bytes
        .expect("the index has only lists, strings and numbers")
        .into()
}

/// Returns a name for these contents, which is the same on every machine.
pub(super) fn name<T: AsRef<[u8]>>(pieces: impl IntoIterator<Item = T>) -> String {
    let mut hasher = Xxh3::new();
    for piece in pieces {
        hasher.update(piece.as_ref());
        hasher.update(b"\xff");
    }
    format!("{:010x}", hasher.digest() >> 24)
}

/// The files of a series share a name, as a list of a name for each would be a long download.
pub(super) fn path(kind: &str, name: &str, number: usize) -> String {
    format!("{FOLDER}{kind}/{name}-{number}.json")
}

/// Writes numbers as letters that JSON need not escape, which `unpack` in `files.js` reads.
///
/// Each letter has five bits, the lowest first. A number's last letter counts from `;`, and the others from `]`.
/// So 0, 31, 32 is `;Z]<`.
pub(super) fn pack(numbers: impl IntoIterator<Item = u32>) -> String {
    let mut packed = Vec::new();
    for number in numbers {
        push(&mut packed, number);
    }
    text(packed)
}

pub(super) fn text(packed: Vec<u8>) -> String {
    String::from_utf8(packed).expect("packed numbers are ASCII")
}

#[inline]
pub(super) fn push(packed: &mut Vec<u8>, mut number: u32) {
    while number >= 32 {
        packed.push(b']' + (number % 32) as u8);
        number /= 32;
    }
    packed.push(b';' + number as u8);
}

/// Turns rising numbers into the gaps between them, which are shorter to write: 3, 4, 9 into 3, 1, 5.
pub(super) fn gaps(numbers: impl Iterator<Item = u32>) -> impl Iterator<Item = u32> {
    numbers.scan(0, |last, number| {
        Some(number - std::mem::replace(last, number))
    })
}
