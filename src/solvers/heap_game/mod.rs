//! Any game with heaps, from its moves or its octal code: solved, compared with a rule, and played.
//!
//! `input` checks the games, `game` solves them, and `facts` and `positions` name the results.
//! `rule` compares the author's guess at the lost positions with the solved game. With
//! `games.g = { moves = [[1], [3], [4]], max = 100 }`, the fact `games.g.period` is 7.

mod card;
mod cases;
mod facts;
mod figures;
mod game;
mod input;
mod positions;
mod rule;
mod tables;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use indexmap::IndexMap;
use serde::Serialize;

use self::card::CardKeys;
use self::facts::GameFacts;
use self::figures::FigureKind;
use self::game::{Moves, Octal};
use self::input::Input;
use self::positions::PositionFacts;
use self::tables::TableKind;
use super::heaps::tuple;
use super::{Card, Cases, FactPaths, SolverError, View, ViewKeys, Views, solve_each};
use crate::base::diagnostic::Diagnostic;
use crate::base::progress::Progress;
use crate::figure::{Figure, Table};
use crate::locale::Language;

pub(super) const NAME: &str = "heap-game";

#[derive(Serialize)]
pub(crate) struct HeapGame {
    games: IndexMap<String, GameFacts>,
    positions: IndexMap<String, PositionFacts>,
}

/// How a game's moves are given.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Rules {
    Moves(Moves),
    Octal(Octal),
}

impl HeapGame {
    pub(super) fn solve(input: Input, progress: &Progress) -> Result<Self, Vec<SolverError>> {
        let input = input.check()?;
        progress.expect(input.games.values().map(facts::steps_to_solve).sum());
        // Games are solved one at a time, so that only one table is in memory.
        let mut games = IndexMap::new();
        for (name, game) in input.games {
            let facts = GameFacts::solve(game, progress)
                .map_err(|error| vec![error.at(&["games", &name, "rule"])])?;
            games.insert(name, facts);
        }
        let positions = solve_each(input.positions, |position| {
            let game = &games[&position.game];
            PositionFacts::solve(position, game)
        });
        Ok(Self { games, positions })
    }

    fn game_of(&self, position: &PositionFacts) -> &GameFacts {
        &self.games[&position.game]
    }
}

impl Views for HeapGame {
    fn solver(&self) -> &'static str {
        NAME
    }

    fn figure(self: Arc<Self>, keys: ViewKeys<'_>) -> Result<View<Figure>, Diagnostic> {
        keys.bind(self, FigureKind::draw)
    }

    fn table(self: Arc<Self>, keys: ViewKeys<'_>) -> Result<View<Table>, Diagnostic> {
        keys.bind(self, TableKind::fill)
    }

    fn card(self: Arc<Self>, keys: ViewKeys<'_>) -> Result<View<Card>, Diagnostic> {
        keys.bind(self, CardKeys::export)
    }

    fn overview(&self, language: &Language) -> Option<Table> {
        (!self.games.is_empty()).then(|| tables::overview(self, language))
    }

    fn cases(&self, paths: &FactPaths, language: &Language) -> Vec<Cases> {
        vec![cases::positions_read(self, paths, language)]
    }

    fn remedy_for_empty(&self, name: &str) -> Option<String> {
        let (name, fact) = name.strip_prefix("games.")?.split_once('.')?;
        let game = self.games.get(name)?;
        let needs_period =
            ["period", "period_from", "period_proved_at", "exceptions"].contains(&fact);
        match &game.rules {
            Rules::Octal(_) if fact == "normal.lost" => Some(format!(
                "an octal game has no `normal`; to count its lost sizes, define the value \
                 `size(games.{name}.grundy.filter(v, v == 0))`"
            )),
            _ if !needs_period || game.values.period.is_some() => None,
            _ if game.heaps > 1 => Some("only a game of one heap has a period".into()),
            Rules::Moves(moves) if moves.repeats() => {
                Some("with `repeat`, the values grow without end and have no period".into())
            }
            _ => Some(format!(
                "the sizes up to {} prove no period; try a larger `max` under `[input.games.{name}]`",
                game.max
            )),
        }
    }

    fn explain(&self, paths: &FactPaths) -> Vec<String> {
        let reads_rule_of = |name: &str| {
            let rule = ["games", name, "rule"];
            let leads_to_rule = |path: &Vec<String>| path.iter().zip(rule).all(|(a, b)| a == b);
            paths.iter().any(leads_to_rule)
        };
        let read = self.games.iter().filter(|(name, _)| reads_rule_of(name));
        read.filter_map(|(name, game)| game.rule.as_ref()?.explain(name))
            .collect()
    }
}
