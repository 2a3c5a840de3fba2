//! The rules of a game in which a move takes fixed numbers of stones from the heaps.

use crate::base::ordering::Order as _;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Moves {
    /// What each move takes from each heap. They are sorted, and no two are the same.
    takes: Vec<Vec<u64>>,
    /// Whether every whole multiple of a move is a move.
    repeat: bool,
}

impl Moves {
    /// There must be 1 to 255 moves of one length, and each must take something.
    pub(crate) fn new(mut takes: Vec<Vec<u64>>, repeat: bool) -> Self {
        takes.order_by(|first, second| second.cmp(first));
        takes.dedup();
        Self { takes, repeat }
    }

    pub(crate) fn takes(&self) -> &[Vec<u64>] {
        &self.takes
    }

    pub(crate) fn repeats(&self) -> bool {
        self.repeat
    }

    pub(crate) fn heaps(&self) -> usize {
        self.takes[0].len()
    }

    pub(crate) fn can_move(&self, heaps: &[u64]) -> bool {
        self.takes.iter().any(|take| self.times(take, heaps) > 0)
    }

    /// Returns how many times a player may take `take` from `heaps` in one turn. Without `repeat`
    /// that is 0 or 1.
    pub(super) fn times(&self, take: &[u64], heaps: &[u64]) -> u64 {
        let fits = |(size, taken): (&u64, &u64)| size.checked_div(*taken);
        let times = heaps.iter().zip(take).filter_map(fits).min().unwrap_or(0);
        if self.repeat { times } else { times.min(1) }
    }

    /// Returns the positions one move away. A position that two moves reach is listed twice.
    pub(crate) fn options<'a>(&'a self, heaps: &'a [u64]) -> impl Iterator<Item = Vec<u64>> + 'a {
        self.takes.iter().flat_map(move |take| {
            (1..=self.times(take, heaps)).map(move |times| {
                let pairs = heaps.iter().zip(take);
                pairs.map(|(size, taken)| size - times * taken).collect()
            })
        })
    }
}
