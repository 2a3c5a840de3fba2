//! Finds the period of the Grundy values, if the computed values prove that it holds for all sizes.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Period {
    pub length: usize,
    /// The first size from which it holds.
    pub from: usize,
    /// The largest size whose value the proof needs.
    pub proved_at: usize,
}

impl Period {
    /// In a subtraction game, a value follows from the `largest_take` values before it. Once so
    /// many in a row repeat, all do.
    pub(crate) fn of_subtraction(length: usize, from: usize, largest_take: usize) -> Self {
        Self {
            length,
            from,
            proved_at: (from + length - 1).saturating_add(largest_take),
        }
    }

    /// The theorem of Guy and Smith: if G(n + p) = G(n) for n0 <= n < 2 n0 + p + t, then it holds
    /// for all n >= n0. Here n0 >= 1, and t is the largest take.
    pub(crate) fn of_octal(length: usize, from: usize, largest_take: usize) -> Self {
        Self {
            length,
            from,
            proved_at: 2 * from.max(1) + 2 * length + largest_take - 1,
        }
    }

    /// Returns the sizes below `from` whose values break the pattern that later sizes repeat.
    pub(crate) fn exceptions(self, values: &[u32]) -> Vec<usize> {
        let settled = |size: usize| size + (self.from - size).next_multiple_of(self.length);
        let differs = |size: &usize| values[*size] != values[settled(*size)];
        (0..self.from).filter(differs).collect()
    }
}

/// Returns the least period that `values` prove. `candidate` makes a period from its length and
/// the size from which the values repeat.
///
/// Every period is a multiple of the least and starts at the same size, so no other is proved
/// sooner.
pub(crate) fn proved_period(
    values: &[u32],
    candidate: impl Fn(usize, usize) -> Period,
) -> Option<Period> {
    let repeats = repeats_at_the_end(values);
    (1..values.len())
        .map(|length| candidate(length, values.len() - length - repeats[length]))
        .find(|period| period.proved_at < values.len())
}

/// For each shift s, returns how many of the last values equal the value s places before them. This
/// is Gusfield's Z algorithm, run from the end, and takes linear time.
fn repeats_at_the_end(values: &[u32]) -> Vec<usize> {
    let from_end = |place: usize| values[values.len() - 1 - place];
    let mut repeats = vec![0; values.len()];
    // Of the runs found so far, the one that reaches furthest back.
    let mut run = 0..0;
    for shift in 1..values.len() {
        let mut count = 0;
        if run.contains(&shift) {
            count = repeats[shift - run.start].min(run.end - shift);
        }
        while shift + count < values.len() && from_end(count) == from_end(shift + count) {
            count += 1;
        }
        if shift + count > run.end {
            run = shift..shift + count;
        }
        repeats[shift] = count;
    }
    repeats
}
