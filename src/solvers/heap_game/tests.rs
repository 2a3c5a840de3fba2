use proptest::collection::vec;
use proptest::prelude::*;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::game::oracle;
use super::*;
use crate::facts::Fact;
use crate::solvers::nim::Nim;
use crate::testing::seeded;

fn facts_of<Input: DeserializeOwned, Solved: Serialize>(
    solve: fn(Input, &Progress) -> Result<Solved, Vec<SolverError>>,
    input: Value,
) -> Value {
    let solved = solve(serde_json::from_value(input).unwrap(), &Progress::hidden());
    serde_json::to_value(Fact::from_serialize(&solved.unwrap()).unwrap()).unwrap()
}

fn game(keys: Value) -> Value {
    facts_of(HeapGame::solve, json!({ "games": { "g": keys } }))["games"]["g"].take()
}

/// Up to five moves for one to three heaps. Small numbers make many of them overlap.
fn moves() -> impl Strategy<Value = Vec<Vec<u64>>> {
    let take =
        |heaps| vec(0..4_u64, heaps).prop_filter("takes", |take| take.iter().any(|n| *n > 0));
    (1..4_usize).prop_flat_map(move |heaps| vec(take(heaps), 1..6))
}

/// Returns the least period of `values` and the size from which it holds, if the sizes up to `max`
/// prove it. `values` reach far past `max`. `last_needed` gives the largest size that a proof reads.
fn provable_period(
    values: &[u32],
    max: usize,
    last_needed: impl Fn(usize, usize) -> usize,
) -> Option<(usize, usize)> {
    let with_start = |period: usize| {
        let last_break = (0..values.len() - period).rfind(|&at| values[at] != values[at + period]);
        (period, last_break.map_or(0, |at| at + 1))
    };
    (1..=max)
        .map(with_start)
        .find(|&(period, from)| last_needed(period, from) <= max)
}

fn reported_period(facts: &Value) -> Option<(usize, usize)> {
    let number = |key: &str| Some(facts[key].as_u64()? as usize);
    number("period").zip(number("period_from"))
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn random_moves_agree_with_a_plain_search(moves in moves(), repeat: bool, max in 0..8_u64) {
        let maxima = vec![max; moves[0].len()];
        let facts = facts_of(HeapGame::solve, json!({
            "games": { "g": { "heaps": maxima.len(), "max": max, "moves": moves, "repeat": repeat } },
            "positions": { "p": { "game": "g", "heaps": maxima } },
        }));
        for play in ["normal", "misere"] {
            let solved = oracle::solve(&moves, repeat, &maxima, play == "misere");
            let lost: Vec<_> = solved.keys().filter(|heaps| solved[*heaps].0).collect();
            let mut counts = Vec::new();
            for (_, winning) in solved.values() {
                counts.resize(counts.len().max(winning.len() + 1), 0);
                counts[winning.len()] += 1;
            }
            let expected = json!({ "lost": lost.len(), "by_winning_moves": counts, "lost_positions": lost });
            prop_assert_eq!(&facts["games"]["g"][play], &expected);
            let (lost, winning) = &solved[&maxima];
            let expected = json!({ "lost": lost, "winning_moves": winning });
            prop_assert_eq!(&facts["positions"]["p"][play], &expected);
        }
    }

    #[test]
    fn a_wrong_rule_gets_its_smallest_counterexample(moves in moves(), repeat: bool, modulus in 1..5_u64) {
        let heaps = moves[0].len();
        let rule = format!("(sum(heaps) + heaps[0]) % {modulus} == 0");
        let facts = game(json!({ "heaps": heaps, "max": 5, "moves": moves, "repeat": repeat, "rule": rule }));
        let solved = oracle::solve(&moves, repeat, &vec![5; heaps], false);
        let stones = |heaps: &[u64]| heaps.iter().sum::<u64>();
        let is_wrong = |heaps: &&Vec<u64>| (stones(heaps) + heaps[0]).is_multiple_of(modulus) != solved[*heaps].0;
        let wrong: Vec<_> = solved.keys().filter(is_wrong).collect();
        let smallest = wrong.iter().min_by_key(|heaps| stones(heaps));
        let expected = json!({
            "disagreements": wrong.len(),
            "counterexample": smallest,
            "winning_move": smallest.and_then(|heaps| solved[*heaps].1.first()),
        });
        prop_assert_eq!(&facts["rule"], &expected);
    }

    #[test]
    fn one_heap_has_the_plain_values_and_just_the_provable_periods(
        moves in vec(vec(prop_oneof![4 => 1..9_u64, 1 => 60..70_u64], 1), 1..4),
        repeat: bool,
        max in 0..200_u64,
    ) {
        let facts = game(json!({ "max": max, "moves": moves, "repeat": repeat }));
        let longer = oracle::one_heap_values(&moves, repeat, if repeat { max } else { 800 });
        prop_assert_eq!(&facts["grundy"], &json!(longer[..=max as usize]));
        // A value follows from those one move before it, so that many repeats in a row are a proof.
        let largest_take = moves.iter().flatten().copied().max().unwrap() as usize;
        let last_needed = |period, from| from + period + largest_take - 1;
        let expected = if repeat { None } else { provable_period(&longer, max as usize, last_needed) };
        prop_assert_eq!(reported_period(&facts), expected);
    }

    #[test]
    fn octal_games_have_the_plain_values_and_just_the_provable_periods(
        digits in vec(0..8_u8, 1..4).prop_filter("moves", |digits| digits.iter().any(|n| *n > 0)),
        max in 9..80_usize,
    ) {
        let code: String = digits.iter().map(u8::to_string).collect();
        let facts = game(json!({ "octal": format!("0.{code}"), "max": max, "sums": 9 }));
        let longer = oracle::octal_values(&digits, 300);
        prop_assert_eq!(&facts["grundy"], &json!(longer[..=max]));
        prop_assert_eq!(&facts["sums"]["disagreements"], &json!(0));
        // The bound is that of Guy and Smith (1956).
        let largest_take = digits.iter().rposition(|digit| *digit > 0).unwrap() + 1;
        let last_needed = |period, from: usize| 2 * from.max(1) + 2 * period + largest_take - 1;
        prop_assert_eq!(reported_period(&facts), provable_period(&longer, max, last_needed));
    }

    #[test]
    fn nim_given_as_rules_agrees_with_the_nim_solver(heaps in 1..5_usize, max in 0..7_u64) {
        let take_from = |heap| Vec::from_iter((0..heaps).map(|other| u64::from(other == heap)));
        let moves: Vec<_> = (0..heaps).map(take_from).collect();
        let xor = (0..heaps).fold("0".to_owned(), |sum, heap| format!("math.bitXor({sum}, heaps[{heap}])"));
        let rule = format!("{xor} == 0");
        let facts = game(json!({ "heaps": heaps, "max": max, "moves": moves, "repeat": true, "rule": rule }));
        let nim = facts_of(Nim::solve, json!({ "spaces": { "s": { "heaps": heaps, "max": max } } }));
        prop_assert_eq!(&facts["rule"]["disagreements"], &json!(0));
        for play in ["normal", "misere"] {
            let expected = &nim["spaces"]["s"][play];
            let mut counts = expected["by_winning_moves"].as_array().unwrap().clone();
            while counts.last() == Some(&json!(0)) {
                counts.pop();
            }
            prop_assert_eq!(&facts[play]["lost"], &expected["lost"]);
            prop_assert_eq!(&facts[play]["by_winning_moves"], &json!(counts));
        }
    }
}

#[test]
fn a_rule_is_compared_with_every_position_of_a_large_game() {
    let keys = json!({ "heaps": 2, "max": 600, "moves": [[1, 0], [0, 1]], "repeat": true,
        "rule": "heaps[0] != heaps[1]" });
    assert_eq!(game(keys)["rule"]["disagreements"], 601 * 601);
}

#[test]
fn the_rule_of_an_octal_game_is_about_one_heap() {
    let facts = game(json!({ "octal": ".77", "max": 20, "rule": "heaps[0] % 5 == 0" }));
    let expected = json!({ "disagreements": 4, "counterexample": [5], "winning_move": [2, 2] });
    assert_eq!(facts["rule"], expected);
}
