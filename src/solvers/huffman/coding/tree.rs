//! Huffman's algorithm.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A Huffman tree. Its nodes are numbered with the symbols first, and then one node for each merge,
/// in the order of the merges.
pub(crate) struct CodeTree {
    weights: Vec<u64>,
    /// The two children of each merge, for the bits 0 and 1.
    merges: Vec<[usize; 2]>,
}

impl CodeTree {
    /// Runs Huffman's algorithm. Of two equal weights the lower node leaves the queue first, and
    /// the first to leave gets the bit 0. There must be at least one symbol, and the sum of the
    /// weights must fit a `u64`. Another rule for ties may give other words, but never another cost.
    pub(crate) fn new(weights: &[u64]) -> Self {
        let mut queue: BinaryHeap<_> = weights.iter().copied().zip(0..).map(Reverse).collect();
        let mut tree = Self {
            weights: weights.to_vec(),
            merges: Vec::new(),
        };
        while let Some(Reverse((first, zero))) = queue.pop() {
            let Some(Reverse((second, one))) = queue.pop() else {
                break;
            };
            queue.push(Reverse((first + second, tree.weights.len())));
            tree.weights.push(first + second);
            tree.merges.push([zero, one]);
        }
        tree
    }

    pub(crate) fn symbols(&self) -> usize {
        self.merges.len() + 1
    }

    pub(crate) fn root(&self) -> usize {
        self.weights.len() - 1
    }

    pub(crate) fn weight(&self, node: usize) -> u64 {
        self.weights[node]
    }

    /// Returns the children for the bits 0 and 1, or `None` if `node` is a symbol.
    pub(crate) fn children(&self, node: usize) -> Option<[usize; 2]> {
        node.checked_sub(self.symbols())
            .map(|merge| self.merges[merge])
    }

    /// Returns the children of `node`, each with the bit on its branch.
    pub(crate) fn branches(&self, node: usize) -> impl Iterator<Item = (usize, &'static str)> {
        self.children(node).into_iter().flatten().zip(["0", "1"])
    }

    /// Returns the node that merge number `step` creates. Merges count from 1, so step 0 has none.
    pub(crate) fn made_by(&self, step: usize) -> Option<usize> {
        step.checked_sub(1).map(|merge| self.symbols() + merge)
    }

    /// Returns the queue after `step` merges, lightest first.
    pub(crate) fn queue(&self, step: usize) -> Vec<usize> {
        let merged = self.merges[..step].as_flattened();
        let mut queue: Vec<usize> = (0..self.symbols() + step)
            .filter(|node| !merged.contains(node))
            .collect();
        queue.sort_by_cached_key(|&node| self.weights[node]);
        queue
    }

    /// Returns the nodes from `symbol` up to the root.
    pub(crate) fn path(&self, symbol: usize) -> Vec<usize> {
        let parent = |node: &usize| {
            let merge = self.merges.iter().position(|pair| pair.contains(node))?;
            Some(self.symbols() + merge)
        };
        std::iter::successors(Some(symbol), parent).collect()
    }

    /// Returns each symbol's code word. If there is only one symbol it gets `0`, since an empty
    /// word would not show how often it occurs.
    pub(crate) fn words(&self) -> Vec<String> {
        if self.merges.is_empty() {
            return vec!["0".into()];
        }
        let mut words = vec![String::new(); self.weights.len()];
        for (merge, &[zero, one]) in self.merges.iter().enumerate().rev() {
            let prefix = std::mem::take(&mut words[self.symbols() + merge]);
            words[zero] = prefix.clone() + "0";
            words[one] = prefix + "1";
        }
        words.truncate(self.symbols());
        words
    }

    /// Decodes the digits `b'0'` and `b'1'` by walking down from the root. An incomplete word gives
    /// `None`.
    pub(crate) fn decode(
        &self,
        mut bits: impl Iterator<Item = u8>,
    ) -> impl Iterator<Item = Option<usize>> {
        std::iter::from_fn(move || {
            let first = bits.next()?;
            let Some(children) = self.children(self.root()) else {
                return Some((first == b'0').then_some(0));
            };
            let mut node = children[usize::from(first == b'1')];
            while let Some(children) = self.children(node) {
                let Some(bit) = bits.next() else {
                    return Some(None);
                };
                node = children[usize::from(bit == b'1')];
            }
            Some(Some(node))
        })
    }
}
