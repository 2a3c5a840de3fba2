//! Any game with heaps, from its moves or its octal code: solved, compared with a rule, and played.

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

use indexmap::IndexMap;
use serde::Serialize;

use self::facts::GameFacts;
use self::game::{Moves, Octal};
use self::positions::PositionFacts;
use super::{Card, Cases, FactPaths, SolverError, Topic};
use crate::base::progress::Progress;
use crate::facts::Tuple;
use crate::figure::{Figure, Table};
use crate::locale::Language;

#[derive(Serialize)]
pub(crate) struct HeapGame {
    games: IndexMap<String, GameFacts>,
    positions: IndexMap<String, PositionFacts>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Rules {
    Moves(Moves),
    Octal(Octal),
}

impl Topic for HeapGame {
    const NAME: &'static str = "heap-game";
    type Input = input::Input;
    type Figure = figures::FigureKind;
    type Table = tables::TableKind;
    type Card = card::CardKeys;

    fn solve(input: Self::Input, progress: &Progress) -> Result<Self, Vec<SolverError>> {
        let input = input.check()?;
        progress.expect(input.games.values().map(facts::steps_to_solve).sum());
        // Games are solved one at a time, so that only one table is in memory.
        let mut games = IndexMap::new();
        for (name, game) in input.games {
            let facts = GameFacts::solve(game, progress)
                .map_err(|error| vec![error.at(&["games", &name, "rule"])])?;
            games.insert(name, facts);
        }
        let mut positions = IndexMap::new();
        for (name, position) in input.positions {
            let game = &games[&position.game];
            positions.insert(name, PositionFacts::solve(position, game));
        }
        Ok(Self { games, positions })
    }

    fn figure(&self, figure: &Self::Figure, language: &Language) -> Result<Figure, SolverError> {
        figure.draw(self, language)
    }

    fn table(&self, table: &Self::Table, language: &Language) -> Result<Table, SolverError> {
        table.fill(self, language)
    }

    fn card(&self, card: &Self::Card, language: &Language) -> Result<Card, SolverError> {
        card.export(self, language)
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

impl HeapGame {
    fn game_of(&self, position: &PositionFacts) -> &GameFacts {
        &self.games[&position.game]
    }
}

/// Returns a position that prints as 7-5-3, or as 0 if no heap is left.
fn tuple(mut heaps: Vec<u64>) -> Tuple {
    if heaps.is_empty() {
        heaps.push(0);
    }
    Tuple { items: heaps }
}

/// Returns a name for a game's positions, such as "2 heaps of 0 to 20".
fn space_label(heaps: usize, max: u64, language: &Language) -> String {
    let values = [("heaps", heaps.into()), ("max", max.into())];
    language.message("heap-game.space", &values)
}
