//! The tables of games.

use serde::Deserialize;

use super::facts::GameFacts;
use super::{HeapGame, space_label};
use crate::facts::Fact;
use crate::figure::Table;
use crate::locale::Language;
use crate::solvers::SolverError;

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) enum TableKind {
    /// How often each game's rule and normal play disagree.
    Comparison {},
}

/// A heading's key in `ui.toml`, and the number under it, if the game has one.
type Column = (&'static str, fn(&GameFacts) -> Option<u64>);

const POSITIONS: Column = ("heap-game.positions", |game| Some(game.solved_positions()));
const DISAGREEMENTS: Column = ("heap-game.disagreements", |game| {
    Some(game.rule.as_ref()?.disagreements)
});
const LOST: Column = ("heap-game.lost_in_normal", |game| {
    let zeros = || game.grundy().iter().filter(|value| **value == 0).count() as u64;
    Some(game.normal.as_ref().map_or_else(zeros, |play| play.lost))
});
const PERIOD: Column = ("heap-game.period", |game| Some(game.values.period? as u64));

impl TableKind {
    pub(super) fn fill(
        &self,
        solved: &HeapGame,
        language: &Language,
    ) -> Result<Table, SolverError> {
        let Self::Comparison {} = self;
        let games = solved.games.iter().filter(|(_, game)| game.rule.is_some());
        let label = |name: &str, game: &GameFacts| {
            let space = space_label(game.heaps, game.max, language);
            let is_alike =
                |(_, other): &(_, &GameFacts)| (other.heaps, other.max) == (game.heaps, game.max);
            match games.clone().filter(is_alike).count() {
                1 => space,
                _ => format!("{space} ({name})"),
            }
        };
        let rows = Vec::from_iter(games.clone().map(|(name, game)| (label(name, game), game)));
        if rows.is_empty() {
            let hint = "give a game a `rule`: an expression that is true where `heaps` is lost";
            return Err(SolverError::new("no game has a rule to compare", hint));
        }
        let columns = [POSITIONS, DISAGREEMENTS];
        Ok(of_games("heap-game.heaps", &rows, &columns, language))
    }
}

/// Names the games as the evidence does, and leaves out the columns that none of them has.
pub(super) fn overview(solved: &HeapGame, language: &Language) -> Table {
    let games = &solved.games;
    let mut columns = vec![POSITIONS, LOST, DISAGREEMENTS, PERIOD];
    columns.retain(|(_, number)| games.values().any(|game| number(game).is_some()));
    let rows = Vec::from_iter(games.iter().map(|(name, game)| (name.clone(), game)));
    of_games("heap-game.game", &rows, &columns, language)
}

fn of_games(
    first_heading: &str,
    rows: &[(String, &GameFacts)],
    columns: &[Column],
    language: &Language,
) -> Table {
    let keys = [first_heading]
        .into_iter()
        .chain(columns.iter().map(|(key, _)| *key));
    let row = |(label, game): &(String, &GameFacts)| {
        let cell = |(_, number): &Column| number(game).map_or(Fact::Null, Fact::from);
        [Fact::from(label.as_str())]
            .into_iter()
            .chain(columns.iter().map(cell))
            .collect()
    };
    let head = keys.map(|key| language.word(key)).collect();
    Table::of_facts(head, rows.iter().map(row), language)
}
