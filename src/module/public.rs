//! Which facts of a module may be published even where no page shows them.

use std::collections::HashMap;

/// The top-level names of a module that are public. All others are private.
///
/// With `data = "staff.csv"` and `from.prices = { data = "prices.csv", publish = true }`, only
/// `prices` is public.
pub(crate) struct Public {
    /// Whether the facts of the module's own solver, file or command are public.
    own: bool,
    /// The same for each entry of `from` and each value.
    named: HashMap<String, bool>,
}

impl Public {
    pub(super) fn new(own: bool, from: impl Iterator<Item = (String, bool)>) -> Self {
        let named = from.collect();
        Self { own, named }
    }

    /// A value is public if its module is, and if it was computed from public facts alone.
    pub(super) fn add_value<'a>(&mut self, name: &str, mut reads: impl Iterator<Item = &'a str>) {
        let is_public = self.own && reads.all(|root| self.has(root));
        self.named.insert(name.to_owned(), is_public);
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.named.get(name).copied().unwrap_or(self.own)
    }

    pub(crate) fn has_all(&self) -> bool {
        self.own && self.named.values().all(|is_public| *is_public)
    }

    pub(crate) fn has_any(&self) -> bool {
        self.own || self.named.values().any(|is_public| *is_public)
    }
}
