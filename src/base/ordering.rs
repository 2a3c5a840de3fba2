//! A stable sort for lists on which no build spends its time.
//!
//! The standard library's sort is large, and is compiled anew for each caller, as a `BTreeMap` is for each type of
//! item. This one calls it once, on positions.

use std::cmp::Ordering;

pub(crate) trait Order<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_by(|left, right| key(left).cmp(&key(right)));
    }

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        for (left, right) in swaps(self.len(), &|left, right| {
            compare(&self[left], &self[right])
        }) {
            self.swap(left, right);
        }
    }
}

/// Returns the items in order, each once, as a `BTreeSet` would hold them.
pub(crate) fn distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.order();
    items.dedup();
    items
}

/// Returns the swaps that put `count` items in order.
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    let mut sources = Vec::from_iter(0..count);
    sources.sort_by(|left, right| compare(*left, *right));
    let mut swaps = Vec::new();
    // Each swap fills one place, and carries the item from the start of its cycle on to the next.
    for start in 0..count {
        let mut place = start;
        while let source = std::mem::replace(&mut sources[place], place)
            && source != start
        {
            swaps.push((place, source));
            place = source;
        }
    }
    swaps
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]

        #[test]
        fn it_agrees_with_the_standard_stable_sort(keys in prop::collection::vec(0..8, 0..40)) {
            let mut ours = Vec::from_iter(keys.iter().enumerate());
            let mut expected = ours.clone();
            ours.order_by_key(|(_, key)| *key);
            expected.sort_by_key(|(_, key)| *key);
            prop_assert_eq!(ours, expected);
            prop_assert_eq!(distinct(&keys), Vec::from_iter(std::collections::BTreeSet::from_iter(&keys)));
        }
    }
}
