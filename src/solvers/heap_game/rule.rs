//! The author's rule for the lost positions, and its comparison with the solved game.

use rayon::prelude::*;
use serde::Serialize;

use super::tuple;
use crate::base::progress::Progress;
use crate::facts::{Fault, Predicate, Tuple};
use crate::solvers::SolverError;

/// How many positions one thread takes at a time.
const CHUNK: usize = 1 << 12;
/// How many positions are compared between two checks for an error.
const BATCH: usize = 1 << 18;

pub(super) struct Rule(Predicate);

/// The verdicts of a solved game in normal play, by the index of a position.
pub(super) trait Verdicts: Sync {
    fn count(&self) -> usize;
    fn heaps_at(&self, index: usize) -> Vec<u64>;
    fn lost_at(&self, index: usize) -> bool;
    fn winning_move(&self, heaps: &[u64]) -> Option<Vec<u64>>;
}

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

    /// Compares the rule with every solved position. Fails at the first one for which the rule
    /// cannot be evaluated.
    pub(super) fn compare(
        &self,
        solved: &impl Verdicts,
        progress: &Progress,
    ) -> Result<RuleFacts, SolverError> {
        let mut total = Tally::default();
        for start in (0..solved.count()).step_by(BATCH) {
            let end = solved.count().min(start + BATCH);
            let chunks = (start..end).into_par_iter().step_by(CHUNK);
            let tallies: Vec<_> = chunks
                .map(|first| self.tally(solved, first..end.min(first + CHUNK)))
                .collect();
            for tally in tallies {
                total.add(tally?);
            }
            progress.advance((end - start) as u64);
        }
        let smallest = total.smallest.map(|(_, index)| solved.heaps_at(index));
        let winning_move = smallest
            .as_ref()
            .and_then(|heaps| solved.winning_move(heaps));
        Ok(RuleFacts {
            disagreements: total.disagreements,
            counterexample: smallest.map(tuple),
            winning_move: winning_move.map(tuple),
        })
    }

    fn tally(
        &self,
        solved: &impl Verdicts,
        indices: std::ops::Range<usize>,
    ) -> Result<Tally, SolverError> {
        let mut tally = Tally::default();
        for index in indices {
            let heaps = solved.heaps_at(index);
            if self.says_lost(&heaps)? != solved.lost_at(index) {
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
