//! Solves a whole space in both games, and keeps only the counts.
//!
//! Once a tile is labelled, vector passes count its winning moves in binary, and only then are its
//! labels compared with Bouton's rule. A space uses two threads, one for each game, so more cores
//! help only across spaces and modules.

use fearless_simd::Level;

use super::move_count::MoveCount;
use super::rule::Comparison;
use super::sweep::sweep;
use super::{Play, Space};
use crate::base::parallel;

/// The number of words between two reports of progress, which is a few milliseconds of work.
const WORDS_BETWEEN_REPORTS: usize = 1 << 20;

/// The counts over a whole space, in both games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Census {
    pub(crate) normal: Tally,
    pub(crate) misere: Tally,
}

/// What was measured on every position of a space, in one game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tally {
    pub(crate) lost: u64,
    /// The number of positions with each number of winning moves, from 0 to the number of heaps. In
    /// misère, index 0 also counts the empty position, which is won.
    pub(crate) by_winning_moves: Vec<u64>,
    /// The number of positions whose label differs from the plain xor rule.
    pub(crate) disagreements: u64,
    /// Those of `disagreements` whose heaps all hold 0 or 1.
    pub(crate) single_stone_disagreements: u64,
    /// The number of positions whose label differs from Bouton's misère rule.
    pub(crate) misere_rule_disagreements: u64,
}

/// Solves `space` in both games. `progress` receives numbers of newly labelled positions, which add
/// up to twice the positions of the space.
pub(crate) fn census(space: Space, progress: &(dyn Fn(u64) + Sync)) -> Census {
    let level = Level::new();
    let plays = [Play::Normal, Play::Misere];
    let mut tallies = parallel::map(plays, |play| tally(space, play, level, progress));
    let (normal, misere) = (tallies.remove(0), tallies.remove(0));
    Census { normal, misere }
}

fn tally(space: Space, play: Play, level: Level, progress: &(dyn Fn(u64) + Sync)) -> Tally {
    let layout = space.layout();
    let mut count = MoveCount::new(space.playable_heaps());
    let mut comparison = Comparison::new(&layout);
    let mut reported = 0;
    let mut unreported_words = 0;
    sweep(&layout, play, level, |tile| {
        count.add(level, tile);
        comparison.add(level, tile);
        unreported_words += layout.words;
        if unreported_words >= WORDS_BETWEEN_REPORTS {
            let counted: u64 = count.by_winning_moves.iter().sum();
            progress(counted - reported);
            reported = counted;
            unreported_words = 0;
        }
    });
    progress(space.positions() - reported);

    let MoveCount {
        lost,
        mut by_winning_moves,
    } = count;
    by_winning_moves.resize(space.heaps() + 1, 0);
    Tally {
        lost,
        by_winning_moves,
        disagreements: comparison.disagreements.with_plain_rule,
        single_stone_disagreements: comparison.disagreements.on_single_stones,
        misere_rule_disagreements: comparison.disagreements.with_misere_rule,
    }
}

#[cfg(test)]
mod tests;
