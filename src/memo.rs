//! What a preview keeps between builds, each result under a hash of everything that went into it.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Mutex, MutexGuard, PoisonError};

use xxhash_rust::xxh3::Xxh3;

pub(crate) type Digest = u128;

pub(crate) fn digest(value: impl Hash) -> Digest {
    let mut hasher = Xxh3::new();
    value.hash(&mut hasher);
    hasher.digest128()
}

/// One result for each name, so that an edit replaces the old one.
pub(crate) struct Memo<T>(Mutex<HashMap<String, (Digest, T)>>);

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: Clone> Memo<T> {
    pub(crate) fn get(&self, name: &str, inputs: Digest) -> Option<T> {
        self.lock()
            .get(name)
            .filter(|(known, _)| *known == inputs)
            .map(|(_, result)| result.clone())
    }

    pub(crate) fn put(&self, name: &str, inputs: Digest, result: &T) {
        self.lock()
            .insert(name.to_owned(), (inputs, result.clone()));
    }

    /// Changes whenever a result is replaced.
    pub(crate) fn digest(&self) -> Digest {
        self.lock()
            .iter()
            .fold(0, |all, (name, (inputs, _))| all ^ digest((name, inputs)))
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<String, (Digest, T)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A memo of results for pages, with the digest of each page's inputs in this build.
pub(crate) struct Recall<'a, T> {
    pub memo: &'a Memo<T>,
    pub inputs: &'a HashMap<String, Digest>,
}

/// The kept result for a page, unless its inputs or `context` have changed.
pub(crate) fn recalled<T: Clone>(
    recall: Option<&Recall<'_, T>>,
    name: &str,
    context: Digest,
    make: impl FnOnce() -> T,
) -> T {
    let Some((memo, inputs)) =
        recall.and_then(|recall| Some((recall.memo, digest((recall.inputs.get(name)?, context)))))
    else {
        return make();
    };
    memo.get(name, inputs).unwrap_or_else(|| {
        let result = make();
        memo.put(name, inputs, &result);
        result
    })
}
