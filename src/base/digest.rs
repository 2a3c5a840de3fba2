//! A hash that stands for a value, to tell later whether it has changed.

use std::hash::Hash;

use xxhash_rust::xxh3::Xxh3;

pub(crate) type Digest = u128;

/// Hashes a value. The result may differ between platforms and compilers, so use it only where a
/// mismatch just means redoing work.
pub(crate) fn digest(value: impl Hash) -> Digest {
    let mut hasher = Xxh3::new();
    value.hash(&mut hasher);
    hasher.digest128()
}
