//! The playable card: its first state, and the solved tables that its script plays from.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::game::{LabelTable, Moves, Octal, Play, binary_sum, positions_up_to};
use super::positions::PositionFacts;
use super::{HeapGame, Rules, tuple};
use crate::base::ordering::Order as _;
use crate::facts::Fact;
use crate::locale::Language;
use crate::solvers::heaps::{MAX_CARD_HEAPS, MAX_CARD_POSITIONS, MAX_CARD_STONES};
use crate::solvers::{Card, SolverError, named};

const MAX_BOARD: u64 = 15;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CardKeys {
    /// The name of the starting position.
    position: String,
    board: Option<Board>,
    /// The most heaps and stones that a reader may set. Both grow to fit the deal.
    heaps: Option<usize>,
    #[serde(default)]
    max: u64,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum Board {
    Stones,
    /// Two heaps are the column and the row of a piece.
    Queen,
    /// The heaps of an octal game are rows, in which a move leaves a gap.
    Pins,
}

impl CardKeys {
    pub(super) fn export(
        &self,
        solved: &HeapGame,
        language: &Language,
    ) -> Result<Card, SolverError> {
        let deal = named(&solved.positions, "position", &self.position)?;
        let rules = &solved.game_of(deal).rules;
        let board = self.board(rules).map_err(|error| error.at(&["board"]))?;
        let heaps = self.heaps.unwrap_or(0).max(deal.sizes().len());
        let max = self.max.max(deal.largest());
        self.check_deal(deal, rules)?;
        check_size(board, heaps, max).map_err(|error| error.at(&["position"]))?;

        let mut view = first_state(deal, heaps, max, language);
        let mut data = match rules {
            Rules::Moves(moves) => {
                view["moves"] = list_moves(moves, language).into();
                tables(moves, max)
            }
            Rules::Octal(octal) => {
                let grundy = octal.values(max as usize, &|_| ());
                view["moves"] = list_takes(octal, language).into();
                view["values"] = list_values(deal.sizes(), &grundy, language).into();
                json!({ "digits": octal.digits(), "grundy": grundy })
            }
        };
        view["board"] = json!(board);
        data["board"] = json!(board);
        data["deal"] = json!(deal.sizes());
        data["heaps"] = json!(heaps);
        data["max"] = json!(max);
        Ok(Card { view, data })
    }

    fn board(&self, rules: &Rules) -> Result<Board, SolverError> {
        let (message, hint) = match (rules, self.board) {
            (Rules::Octal(_), None | Some(Board::Pins)) => return Ok(Board::Pins),
            (Rules::Moves(_), None | Some(Board::Stones)) => return Ok(Board::Stones),
            (Rules::Moves(moves), Some(Board::Queen)) if moves.heaps() == 2 => {
                return Ok(Board::Queen);
            }
            (Rules::Octal(_), _) => ("an octal game is played with pins", "remove `board`"),
            (_, Some(Board::Queen)) => ("a queen needs a game of two heaps", "remove `board`"),
            _ => (
                "pins are for an octal game",
                "remove `board`, or use `octal`",
            ),
        };
        Err(SolverError::new(message, hint))
    }

    fn check_deal(&self, deal: &PositionFacts, rules: &Rules) -> Result<(), SolverError> {
        let can_move = match rules {
            Rules::Moves(moves) if self.heaps.is_some_and(|heaps| heaps != moves.heaps()) => {
                let message = "the moves of this game fix its number of heaps";
                return Err(SolverError::new(message, "remove `heaps`").at(&["heaps"]));
            }
            Rules::Moves(moves) => moves.can_move(deal.sizes()),
            Rules::Octal(octal) => octal.options(deal.sizes()).next().is_some(),
        };
        if !can_move {
            let message = format!("the position `{}` has no move to play", self.position);
            return Err(SolverError::new(message, "deal larger heaps").at(&["position"]));
        }
        Ok(())
    }
}

fn check_size(board: Board, heaps: usize, max: u64) -> Result<(), SolverError> {
    let limit = if heaps > MAX_CARD_HEAPS {
        format!("{MAX_CARD_HEAPS} heaps")
    } else if board == Board::Queen && max > MAX_BOARD {
        format!("{MAX_BOARD} stones a heap on a queen's board")
    } else if max > MAX_CARD_STONES {
        format!("{MAX_CARD_STONES} stones a heap")
    } else if board != Board::Pins && positions_up_to(&vec![max; heaps]) > MAX_CARD_POSITIONS {
        format!("{MAX_CARD_POSITIONS} positions")
    } else {
        return Ok(());
    };
    Err(SolverError::limit(
        format!("the card (heaps = {heaps}, max = {max}) is past the limit of {limit}"),
        "deal a smaller position, or lower the card's `heaps` or `max`",
    ))
}

/// Returns the moves, and a character for each position in dictionary order: `1` if it is lost.
fn tables(moves: &Moves, max: u64) -> Value {
    let [normal, misere] = [Play::Normal, Play::Misere].map(|play| {
        let table = LabelTable::solve(moves, &vec![max; moves.heaps()], play, &|_| ());
        let label = |index| if table.is_lost_at(index) { '1' } else { '0' };
        (0..table.positions()).map(label).collect::<String>()
    });
    json!({
        "moves": moves.takes(),
        "repeat": moves.repeats(),
        "lost": { "normal": normal, "misere": misere },
    })
}

fn list_moves(moves: &Moves, language: &Language) -> String {
    let mut takes = moves.takes().to_vec();
    takes.order_by_key(|take| take.iter().copied().fold(0, u64::saturating_add));
    let takes = Fact::list(takes.into_iter().map(tuple));
    let key = if moves.repeats() {
        "heap-game.repeated_moves"
    } else {
        "heap-game.moves"
    };
    language.message(key, &[("moves", takes)])
}

fn list_takes(octal: &Octal, language: &Language) -> String {
    let allowed = (1_u64..)
        .zip(octal.digits())
        .filter(|(_, digit)| **digit > 0);
    let takes = allowed.map(|(take, _)| take.into()).collect();
    language.message("heap-game.throws", &[("moves", Fact::List(takes))])
}

fn list_values(heaps: &[u64], grundy: &[u32], language: &Language) -> String {
    let rows = heaps.iter().filter(|size| **size > 0);
    let values = rows.map(|size| grundy[*size as usize].into()).collect();
    let sum = binary_sum(heaps, grundy).into();
    let filled = [("values", Fact::List(values)), ("sum", sum)];
    language.message("heap-game.card.values", &filled)
}

/// Returns the card's first state. It holds every heap and stone that a reader may set, so that the
/// script only shows and hides them.
fn first_state(deal: &PositionFacts, heaps: usize, max: u64, language: &Language) -> Value {
    let heap = |heap: usize| {
        let named = |key| language.message(key, &[("heap", (heap + 1).into())]);
        json!({
            "name": named("heap-game.card.heap"),
            "row_name": named("heap-game.card.row"),
            "size": deal.sizes().get(heap).copied().unwrap_or(0),
        })
    };
    json!({
        "heaps": (0..heaps).map(heap).collect::<Value>(),
        "max": max,
        "sizes": (0..=max).map(|size| language.show(size)).collect::<Value>(),
        "queen": language.message("heap-game.card.queen", &[("position", deal.heaps.clone().into())]),
        "lost": deal.normal.lost,
    })
}
