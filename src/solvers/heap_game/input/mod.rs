//! Checks a module's `[input]` against the limits, before anything is solved.
//!
//! `rules` reads the `moves` or the `octal` code of a game, and this file reads the rest.
//! `games.g = { octal = "0.77", max = 100 }` becomes a `Game` with one heap of up to 100 stones.

mod rules;

use indexmap::IndexMap;
use serde::Deserialize;

use super::Rules;
use super::game::positions_up_to;
use super::rule::Rule;
use crate::base::diagnostic::count;
use crate::solvers::heaps::MAX_HEAPS;
use crate::solvers::{SolverError, both, check_each, fail_on, named};

const MAX_POSITIONS: u64 = 1 << 28;
/// A single heap has a lower limit, since the facts hold a Grundy value for each of its sizes.
const MAX_ONE_HEAP: u64 = 1 << 20;
/// The limit for octal games and repeated moves. A larger heap has more moves there, so the time
/// grows with the square of `max`.
const MAX_QUADRATIC: u64 = 200_000;
const MAX_SUMS: u64 = 40;
const MAX_OCTAL_POSITION: u64 = 1000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Input {
    #[serde(default)]
    games: IndexMap<String, GameKeys>,
    #[serde(default)]
    positions: IndexMap<String, PositionKeys>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GameKeys {
    heaps: Option<i64>,
    max: i64,
    moves: Option<Vec<Vec<i64>>>,
    repeat: Option<bool>,
    octal: Option<String>,
    sums: Option<i64>,
    rule: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PositionKeys {
    game: String,
    heaps: Vec<i64>,
}

/// Input that is within the limits.
pub(super) struct Checked {
    pub games: IndexMap<String, Game>,
    pub positions: IndexMap<String, Position>,
}

pub(super) struct Game {
    pub rules: Rules,
    /// The largest size of each heap. All are the same.
    pub maxima: Vec<u64>,
    /// The most stones in the positions of several heaps that are searched to check the Grundy
    /// values.
    pub sums: Option<u64>,
    pub rule: Option<Rule>,
}

pub(super) struct Position {
    pub game: String,
    pub heaps: Vec<u64>,
}

impl Input {
    pub(super) fn check(self) -> Result<Checked, Vec<SolverError>> {
        let mut errors = Vec::new();
        let declared = self.games.keys().map(|name| (name.clone(), ())).collect();
        let games = check_each("games", self.games, &mut errors, |keys, _| keys.check());
        let positions = check_each("positions", self.positions, &mut errors, |keys, _| {
            named(&declared, "game", &keys.game)?;
            // A game with an error of its own has been reported already.
            let game = games.get(&keys.game).ok_or_else(Vec::new)?;
            keys.check(game).map_err(Vec::from)
        });
        fail_on(errors).map(|()| Checked { games, positions })
    }
}

impl GameKeys {
    fn check(&self) -> Result<Game, Vec<SolverError>> {
        let max = stones(self.max).map_err(|error| vec![error.at(&["max"])]);
        let (rules, max) = both(rules::check(self), max)?;
        let maxima = match &rules {
            Rules::Moves(moves) => vec![max; moves.heaps()],
            Rules::Octal(_) => vec![max],
        };
        check_size(&rules, &maxima).map_err(|error| error.at(&["max"]))?;
        let sums = self.sums.map(|sums| check_sums(sums, &rules, max));
        let sums = sums.transpose().map_err(|error| vec![error.at(&["sums"])]);
        let rule = self.rule.as_ref().map(|text| Rule::new(text, &maxima));
        let rule = rule.transpose().map_err(|error| vec![error.at(&["rule"])]);
        let (sums, rule) = both(sums, rule)?;
        Ok(Game {
            rules,
            maxima,
            sums,
            rule,
        })
    }
}

fn check_size(rules: &Rules, maxima: &[u64]) -> Result<(), SolverError> {
    let past = |limit: String, hint: &str| {
        let message = format!("this game is past the limit of {limit}");
        Err(SolverError::limit(message, hint))
    };
    if let [max] = *maxima {
        let (limit, kind) = match rules {
            Rules::Octal(_) => (MAX_QUADRATIC, "an octal game"),
            Rules::Moves(moves) if moves.repeats() => (MAX_QUADRATIC, "one heap with `repeat`"),
            Rules::Moves(_) => (MAX_ONE_HEAP, "one heap"),
        };
        if max > limit {
            return past(format!("{limit} stones for {kind}"), "lower `max`");
        }
    }
    if positions_up_to(maxima) > MAX_POSITIONS {
        let hint = "lower `max` or `heaps`: a game holds (max + 1)^heaps positions";
        return past(format!("2^{} positions", MAX_POSITIONS.ilog2()), hint);
    }
    Ok(())
}

fn check_sums(sums: i64, rules: &Rules, max: u64) -> Result<u64, SolverError> {
    let sums = stones(sums)?;
    if matches!(rules, Rules::Moves(_)) {
        let hint = "remove it: a game with `moves` is always solved on whole positions";
        return Err(SolverError::new("`sums` is for an octal game", hint));
    }
    if sums > MAX_SUMS {
        let message = format!("`sums` is past the limit of {MAX_SUMS} stones");
        return Err(SolverError::limit(message, "lower `sums`"));
    }
    if sums > max {
        let message = format!("`sums` needs heaps of {sums}, and this game's `max` is {max}");
        return Err(SolverError::new(message, "lower `sums`, or raise `max`"));
    }
    Ok(sums)
}

impl PositionKeys {
    fn check(&self, game: &Game) -> Result<Position, SolverError> {
        let max = game.maxima[0];
        let mut heaps = Vec::new();
        for (heap, &size) in self.heaps.iter().enumerate() {
            let at_heap = |error: SolverError| error.at(&["heaps", &heap.to_string()]);
            let size = stones(size).map_err(at_heap)?;
            if size > max {
                let message = format!("the game `{}` has heaps of up to {max}", self.game);
                let hint = "use a smaller heap, or raise the game's `max`";
                return Err(at_heap(SolverError::new(message, hint)));
            }
            heaps.push(size);
        }
        self.check_shape(&heaps, &game.rules)
            .map_err(|error| error.at(&["heaps"]))?;
        Ok(Position {
            game: self.game.clone(),
            heaps,
        })
    }

    fn check_shape(&self, heaps: &[u64], rules: &Rules) -> Result<(), SolverError> {
        let hint = "list the size of each heap, as in [7, 5]";
        let is_large = heaps.len() > MAX_HEAPS || heaps.iter().sum::<u64>() > MAX_OCTAL_POSITION;
        match rules {
            _ if heaps.is_empty() => Err(SolverError::new("this position has no heaps", hint)),
            Rules::Moves(moves) if moves.heaps() != heaps.len() => {
                let (own, game) = (count(heaps.len(), "heap"), &self.game);
                let message = format!(
                    "this position has {own}, and the game `{game}` has {}",
                    moves.heaps()
                );
                Err(SolverError::new(message, hint))
            }
            Rules::Octal(_) if is_large => Err(SolverError::limit(
                format!(
                    "this position is past the limit of {MAX_HEAPS} heaps \
                     and {MAX_OCTAL_POSITION} stones in all"
                ),
                "use smaller or fewer heaps",
            )),
            _ => Ok(()),
        }
    }
}

fn stones(size: i64) -> Result<u64, SolverError> {
    u64::try_from(size).map_err(|_| {
        let message = format!("there cannot be {size} stones");
        SolverError::new(message, "write 0 or more")
    })
}
