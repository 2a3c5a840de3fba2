//! The author's rule for the lost positions, and its comparison with the solved game.
//!
//! The rule is evaluated on every position, on all cores.

use serde::Serialize;

use super::tuple;
use crate::base::parallel;
use crate::base::progress::Progress;
use crate::facts::{Fault, Predicate, Tuple};
use crate::solvers::SolverError;

/// How many positions one thread takes at a time.
const CHUNK: usize = 1 << 12;
/// How many positions are compared between two checks for an error.
const BATCH: usize = 1 << 18;

pub(super) struct Rule(Predicate);

#[derive(Serialize)]
pub(super) struct RuleFacts {
    pub disagreements: u64,
    counterexample: Option<Tuple>,
    /// If the rule wrongly calls the counterexample lost, the position that a winning move reaches.
    winning_move: Option<Tuple>,
}

#[derive(Default)]
struct Tally {
    disagreements: u64,
    /// The stones and the index of the smallest counterexample.
    smallest: Option<(u64, usize)>,
}

impl Tally {
    fn add(&mut self, other: Self) {
        self.disagreements += other.disagreements;
        self.smallest = self.smallest.into_iter().chain(other.smallest).min();
    }
}

impl Rule {
    /// Parses the rule. It is also tried on the smallest and the largest position, so that most
    /// errors show before the game is solved.
    pub(super) fn new(text: &str, maxima: &[u64]) -> Result<Self, SolverError> {
        let predicate = Predicate::parse(text, "heaps", maxima);
        let rule = Self(predicate.map_err(|fault| error("in the rule", fault))?);
        rule.says_lost(&vec![0; maxima.len()])?;
        rule.says_lost(maxima)?;
        Ok(rule)
    }

    fn says_lost(&self, heaps: &[u64]) -> Result<bool, SolverError> {
        let place = || format!("in the rule, for heaps = {heaps:?}");
        self.0.holds(heaps).map_err(|fault| error(&place(), fault))
    }

    /// Compares the rule with the `count` solved positions of normal play. `solved` gives the heaps
    /// of the position with an index, and whether it is lost. Fails at the first position for which
    /// the rule cannot be evaluated.
    pub(super) fn compare(
        &self,
        count: usize,
        solved: impl Fn(usize) -> (Vec<u64>, bool) + Sync,
        winning_moves: impl Fn(&[u64]) -> Vec<Vec<u64>>,
        progress: &Progress,
    ) -> Result<RuleFacts, SolverError> {
        let mut total = Tally::default();
        for start in (0..count).step_by(BATCH) {
            let end = count.min(start + BATCH);
            let tally = |first: usize| self.tally(&solved, first..end.min(first + CHUNK));
            for tally in parallel::map((start..end).step_by(CHUNK), tally) {
                total.add(tally?);
            }
            progress.advance((end - start) as u64);
        }
        let smallest = total.smallest.map(|(_, index)| solved(index).0);
        let winning_move = smallest
            .iter()
            .flat_map(|heaps| winning_moves(heaps))
            .next();
        Ok(RuleFacts {
            disagreements: total.disagreements,
            counterexample: smallest.map(tuple),
            winning_move: winning_move.map(tuple),
        })
    }

    fn tally(
        &self,
        solved: impl Fn(usize) -> (Vec<u64>, bool),
        indices: std::ops::Range<usize>,
    ) -> Result<Tally, SolverError> {
        let mut tally = Tally::default();
        for index in indices {
            let (heaps, is_lost) = solved(index);
            if self.says_lost(&heaps)? != is_lost {
                tally.add(Tally {
                    disagreements: 1,
                    smallest: Some((heaps.iter().sum(), index)),
                });
            }
        }
        Ok(tally)
    }
}

impl RuleFacts {
    /// Says where the rule of the game `name` first goes wrong, if it does.
    pub(super) fn explain(&self, name: &str) -> Option<String> {
        let heaps = &self.counterexample.as_ref()?.items;
        let truth = match &self.winning_move {
            Some(left) => format!("lost, but the move to {:?} wins", left.items),
            None => "won, but it has no winning move".to_owned(),
        };
        Some(format!(
            "the smallest counterexample to the rule of `{name}` is heaps = {heaps:?}: \
             the rule calls it {truth}"
        ))
    }
}

fn error(place: &str, fault: Fault) -> SolverError {
    let details = *fault.diagnostic.0;
    let message = format!("{place}: {}", details.message);
    SolverError {
        code: details.code,
        ..SolverError::new(message, details.hint.unwrap_or_default())
    }
}
