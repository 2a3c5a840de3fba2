//! Solves a checked game into the facts that pages may name.

use serde::Serialize;

use super::game::{
    LabelTable, Moves, Octal, Period, Play, Sums, compare_sums, one_heap_values, positions_up_to,
    proved_period,
};
use super::input::Game;
use super::rule::RuleFacts;
use super::{Rules, tuple};
use crate::base::progress::Progress;
use crate::facts::Tuple;
use crate::solvers::SolverError;

/// More lost positions than this are counted, but not listed.
const MAX_LISTED: u64 = 10_000;

/// The facts of one game. Those that do not apply to its kind of rules are empty.
#[derive(Serialize)]
pub(super) struct GameFacts {
    #[serde(skip)]
    pub rules: Rules,
    pub heaps: usize,
    pub max: u64,
    moves: Option<Vec<Tuple>>,
    octal: Option<String>,
    positions: Option<u64>,
    pub normal: Option<Counts>,
    pub misere: Option<Counts>,
    #[serde(flatten)]
    pub values: Values,
    pub sums: Option<Sums>,
    pub rule: Option<RuleFacts>,
}

/// The counts over all positions, in normal play or in misère.
#[derive(Serialize)]
pub(super) struct Counts {
    pub lost: u64,
    pub by_winning_moves: Vec<u64>,
    lost_positions: Option<Vec<Tuple>>,
}

/// The Grundy values of one heap, and what they prove.
#[derive(Default, Serialize)]
pub(super) struct Values {
    pub grundy: Option<Vec<u32>>,
    largest_take: Option<usize>,
    pub period: Option<usize>,
    pub period_from: Option<usize>,
    period_proved_at: Option<usize>,
    pub exceptions: Option<Vec<usize>>,
}

/// Returns how far solving `game` advances the progress bar.
pub(super) fn steps_to_solve(game: &Game) -> u64 {
    let passes = [
        2 * u64::from(matches!(game.rules, Rules::Moves(_))),
        u64::from(game.maxima.len() == 1),
        u64::from(game.rule.is_some()),
    ];
    positions_up_to(&game.maxima) * passes.iter().sum::<u64>()
}

impl GameFacts {
    /// Solves the game. It fails only if the author's `rule` cannot be evaluated.
    pub(super) fn solve(game: Game, progress: &Progress) -> Result<Self, SolverError> {
        let mut facts = Self {
            rules: game.rules.clone(),
            heaps: game.maxima.len(),
            max: game.maxima[0],
            moves: None,
            octal: None,
            positions: None,
            normal: None,
            misere: None,
            values: Values::default(),
            sums: None,
            rule: None,
        };
        match &game.rules {
            Rules::Moves(moves) => facts.solve_moves(moves, &game, progress)?,
            Rules::Octal(octal) => facts.solve_octal(octal, &game, progress)?,
        }
        Ok(facts)
    }

    fn solve_moves(
        &mut self,
        moves: &Moves,
        game: &Game,
        progress: &Progress,
    ) -> Result<(), SolverError> {
        let advance = |solved| progress.advance(solved);
        self.moves = Some(moves.takes().iter().rev().cloned().map(tuple).collect());
        self.positions = Some(positions_up_to(&game.maxima));
        for (play, counts) in [
            (Play::Normal, &mut self.normal),
            (Play::Misere, &mut self.misere),
        ] {
            let table = LabelTable::solve(moves, &game.maxima, play, &advance);
            *counts = Some(Counts::of(&table));
            if let (Play::Normal, Some(rule)) = (play, &game.rule) {
                let solved = |index| (table.position(index), table.is_lost_at(index));
                let winning = |heaps: &[u64]| table.winning_moves(heaps);
                self.rule = Some(rule.compare(table.positions(), solved, winning, progress)?);
            }
        }
        if self.heaps == 1 {
            let grundy = one_heap_values(moves, self.max as usize, &advance);
            // With `repeat`, a heap reaches every smaller one that is a multiple of the move away.
            // All those have different values, so there is no period.
            self.values = if moves.repeats() {
                Values {
                    grundy: Some(grundy),
                    ..Values::default()
                }
            } else {
                let takes = moves.takes().iter().map(|take| take[0]);
                let largest_take = takes.max().and_then(|take| take.try_into().ok());
                let largest_take = largest_take.unwrap_or(usize::MAX);
                Values::with_period(grundy, largest_take, Period::of_subtraction)
            };
        }
        Ok(())
    }

    fn solve_octal(
        &mut self,
        octal: &Octal,
        game: &Game,
        progress: &Progress,
    ) -> Result<(), SolverError> {
        let digits: String = octal.digits().iter().map(u8::to_string).collect();
        self.octal = Some(format!("0.{digits}"));
        let grundy = octal.values(self.max as usize, &|solved| progress.advance(solved));
        if let Some(rule) = &game.rule {
            let solved = |size: usize| (vec![size as u64], grundy[size] == 0);
            let winning = |heaps: &[u64]| octal.winning_moves(heaps, &grundy);
            self.rule = Some(rule.compare(grundy.len(), solved, winning, progress)?);
        }
        self.sums = game.sums.map(|stones| compare_sums(octal, stones, &grundy));
        self.values = Values::with_period(grundy, octal.largest_take(), Period::of_octal);
        Ok(())
    }

    /// Returns the Grundy values. The list is empty for a game with several heaps.
    pub(super) fn grundy(&self) -> &[u32] {
        self.values.grundy.as_deref().unwrap_or_default()
    }

    /// Returns how many positions were solved. Those of an octal game are its single heaps.
    pub(super) fn solved_positions(&self) -> u64 {
        self.positions.unwrap_or(self.max + 1)
    }
}

impl Counts {
    fn of(table: &LabelTable<'_>) -> Self {
        let lost = table.lost().count() as u64;
        let list = || table.lost().map(|index| tuple(table.position(index)));
        Self {
            lost,
            by_winning_moves: table.by_winning_moves(),
            lost_positions: (lost <= MAX_LISTED).then(|| list().collect()),
        }
    }
}

impl Values {
    fn with_period(
        grundy: Vec<u32>,
        largest_take: usize,
        candidate: fn(usize, usize, usize) -> Period,
    ) -> Self {
        let period = proved_period(&grundy, |length, from| {
            candidate(length, from, largest_take)
        });
        Self {
            largest_take: Some(largest_take),
            period: period.map(|period| period.length),
            period_from: period.map(|period| period.from),
            period_proved_at: period.map(|period| period.proved_at),
            exceptions: period.map(|period| period.exceptions(&grundy)),
            grundy: Some(grundy),
        }
    }
}
