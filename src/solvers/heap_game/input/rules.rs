//! Reads a game's rules: its `moves`, or its `octal` code.

use super::{GameKeys, MAX_HEAPS};
use crate::base::diagnostic::count;
use crate::solvers::heap_game::Rules;
use crate::solvers::heap_game::game::{Moves, Octal};
use crate::solvers::{SolverError, fail_on};

/// The table counts a position's winning moves in one byte, so there cannot be more moves than
/// this.
const MAX_MOVES: usize = 255;
const MAX_DIGITS: usize = 64;

pub(super) fn check(keys: &GameKeys) -> Result<Rules, Vec<SolverError>> {
    match (&keys.moves, &keys.octal) {
        (Some(moves), None) => check_moves(keys, moves).map(Rules::Moves),
        (None, Some(code)) => Ok(Rules::Octal(check_octal(keys, code)?)),
        (Some(_), Some(_)) => {
            let error = SolverError::new("this game has both `moves` and `octal`", "keep one");
            Err(vec![error.at(&["octal"])])
        }
        (None, None) => Err(vec![SolverError::new(
            "this game has neither `moves` nor `octal`",
            "say what a move takes, as in `moves = [[1], [3], [4]]` or `octal = \"0.77\"`",
        )]),
    }
}

fn check_moves(keys: &GameKeys, moves: &[Vec<i64>]) -> Result<Moves, Vec<SolverError>> {
    let heaps = check_heaps(keys.heaps.unwrap_or(1)).map_err(|error| vec![error.at(&["heaps"])])?;
    if moves.is_empty() {
        let hint = "list what each move takes from each heap, as in [[1, 0], [0, 1]]";
        let error = SolverError::new("this game has no moves", hint);
        return Err(vec![error.at(&["moves"])]);
    }
    if moves.len() > MAX_MOVES {
        let message = format!("this game is past the limit of {MAX_MOVES} moves");
        let hint = "list fewer; `repeat = true` allows every multiple of a move";
        return Err(vec![SolverError::limit(message, hint).at(&["moves"])]);
    }
    let mut takes = Vec::new();
    let mut errors = Vec::new();
    for (index, take) in moves.iter().enumerate() {
        match check_move(take, heaps) {
            Ok(take) => takes.push(take),
            Err(error) => errors.push(error.at(&["moves", &index.to_string()])),
        }
    }
    fail_on(errors)?;
    Ok(Moves::new(takes, keys.repeat.unwrap_or(false)))
}

fn check_heaps(heaps: i64) -> Result<usize, SolverError> {
    if heaps < 1 {
        let message = format!("a game cannot have {heaps} heaps");
        return Err(SolverError::new(message, "set `heaps` to 1 or more"));
    }
    if heaps > MAX_HEAPS as i64 {
        let message = format!("this game is past the limit of {MAX_HEAPS} heaps");
        return Err(SolverError::limit(message, "lower `heaps`"));
    }
    Ok(heaps as usize)
}

fn check_move(take: &[i64], heaps: usize) -> Result<Vec<u64>, SolverError> {
    if take.len() != heaps {
        let (numbers, heaps) = (count(take.len(), "number"), count(heaps, "heap"));
        return Err(SolverError::new(
            format!("this move has {numbers}, and the game has {heaps}"),
            "give one number for each heap, with 0 for a heap that stays as it is, or set `heaps`",
        ));
    }
    if take.iter().any(|taken| *taken < 0) {
        return Err(SolverError::new(
            "this move adds stones to a heap",
            "write how many stones it takes from each heap: 0 or more",
        ));
    }
    if take.iter().all(|taken| *taken == 0) {
        return Err(SolverError::new(
            "this move takes nothing, so the game would never end",
            "take at least one stone, or remove the move",
        ));
    }
    Ok(take.iter().map(|taken| taken.unsigned_abs()).collect())
}

fn check_octal(keys: &GameKeys, code: &str) -> Result<Octal, SolverError> {
    if keys.heaps.is_some_and(|heaps| heaps != 1) {
        let hint = "remove `heaps`; a position under [input.positions] may have several";
        return Err(SolverError::new("an octal game starts from one heap", hint).at(&["heaps"]));
    }
    if keys.repeat == Some(true) {
        let hint = "remove `repeat`, and write a digit for each number of stones";
        return Err(SolverError::new("an octal game has no `repeat`", hint).at(&["repeat"]));
    }
    read_code(code).map_err(|error| error.at(&["octal"]))
}

fn read_code(code: &str) -> Result<Octal, SolverError> {
    let form = "write `0.` and a digit for each number of stones that a move takes, as in \"0.77\"";
    let digits = match code.trim().split_once('.') {
        Some(("" | "0", digits)) => digits,
        Some(("4", _)) => {
            let message = "the 4 before the point is a move that takes nothing";
            return Err(SolverError::new(message, form));
        }
        _ => return Err(SolverError::new("this is not an octal code", form)),
    };
    let read = |digit: char| {
        let value = digit.to_digit(8).map(|value| value as u8);
        value.ok_or_else(|| {
            SolverError::new(
                format!("an octal code cannot have the digit `{digit}`"),
                "use 0 to 7: add 1 if the move may leave no heap, 2 if one, and 4 if two",
            )
        })
    };
    let octal = Octal::new(digits.chars().map(read).collect::<Result<_, _>>()?);
    match octal.largest_take() {
        0 => Err(SolverError::new("this code allows no move", form)),
        1..=MAX_DIGITS => Ok(octal),
        _ => Err(SolverError::limit(
            format!("this code is past the limit of {MAX_DIGITS} digits"),
            "use fewer digits",
        )),
    }
}
