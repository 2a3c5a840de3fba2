//! The tables of games.

use serde::Deserialize;

use super::facts::GameFacts;
use super::{HeapGame, NAME};
use crate::figure::Table;
use crate::locale::Language;
use crate::solvers::SolverError;
use crate::solvers::heaps::{Column, space_label, table_of};

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) enum TableKind {
    /// How often each game's rule and normal play disagree.
    Comparison {},
}

const POSITIONS: Column<GameFacts> = ("heap-game.positions", |game| Some(game.solved_positions()));
const DISAGREEMENTS: Column<GameFacts> = ("heap-game.disagreements", |game| {
    Some(game.rule.as_ref()?.disagreements)
});
const LOST: Column<GameFacts> = ("heap-game.lost_in_normal", |game| {
    let zeros = || game.grundy().iter().filter(|value| **value == 0).count() as u64;
    Some(game.normal.as_ref().map_or_else(zeros, |play| play.lost))
});
const PERIOD: Column<GameFacts> = ("heap-game.period", |game| Some(game.values.period? as u64));

impl TableKind {
    pub(super) fn fill(
        &self,
        solved: &HeapGame,
        language: &Language,
    ) -> Result<Table, SolverError> {
        let Self::Comparison {} = self;
        let games = solved.games.iter().filter(|(_, game)| game.rule.is_some());
        let rows = labelled(games, language);
        if rows.is_empty() {
            let hint = "give a game a `rule`: an expression that is true where `heaps` is lost";
            return Err(SolverError::new("no game has a rule to compare", hint));
        }
        let columns = [POSITIONS, DISAGREEMENTS];
        Ok(table_of("heap-game.heaps", rows, &columns, language))
    }
}

/// Lists every game, and leaves out the columns that none of them has.
pub(super) fn overview(solved: &HeapGame, language: &Language) -> Table {
    let games = &solved.games;
    let mut columns = vec![POSITIONS, LOST, DISAGREEMENTS, PERIOD];
    columns.retain(|(_, number)| games.values().any(|game| number(game).is_some()));
    let rows = labelled(games.iter(), language);
    table_of("heap-game.game", rows, &columns, language)
}

/// Gives each game a label such as "2 heaps of 0 to 50 (guess)". The name in brackets is there if
/// `[labels]` translates it, or if the size alone would not tell the games apart.
fn labelled<'a>(
    games: impl Iterator<Item = (&'a String, &'a GameFacts)> + Clone,
    language: &Language,
) -> Vec<(String, &'a GameFacts)> {
    let size = |game: &GameFacts| (game.heaps, game.max);
    let row = |(name, game): (&String, &'a GameFacts)| {
        let space = space_label(NAME, game.heaps, game.max, language);
        let mut others = games.clone().filter(|(other, _)| *other != name);
        let needs_name = others.any(|(_, it)| size(it) == size(game) || it.rules != game.rules);
        match language.label(name) {
            label if needs_name || label != name => (format!("{space} ({label})"), game),
            _ => (space, game),
        }
    };
    games.clone().map(row).collect()
}
