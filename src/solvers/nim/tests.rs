use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;

fn solve(input: &str) -> Result<Nim, Vec<SolverError>> {
    Nim::solve(toml::from_str(input).unwrap(), &Progress::hidden())
}

fn facts(input: &str) -> Value {
    serde_json::to_value(crate::facts::Fact::from_serialize(&solve(input).unwrap()).unwrap())
        .unwrap()
}

fn draw(nim: &Nim, keys: &str) -> Result<Figure, SolverError> {
    let kind: FigureKind = toml::from_str(keys).unwrap();
    kind.draw(nim, &Language::embedded("en"))
}

fn deal(nim: &Nim, keys: &str) -> Result<Card, SolverError> {
    let keys: CardKeys = toml::from_str(keys).unwrap();
    keys.export(nim, &Language::embedded("en"))
}

/// Decides whether a position is lost from the definition alone.
fn is_lost(heaps: &[u64], misere: bool) -> bool {
    if heaps.iter().all(|size| *size == 0) {
        return !misere;
    }
    let wins = |heap: usize, left| {
        is_lost(
            &[&heaps[..heap], &[left], &heaps[heap + 1..]].concat(),
            misere,
        )
    };
    !(0..heaps.len()).any(|heap| (0..heaps[heap]).any(|left| wins(heap, left)))
}

#[test]
fn a_space_has_the_counts_found_by_trying_every_move() {
    let expected = json!({
        "heaps": 3, "max": 10, "digits": 4, "positions": 1331,
        "moves_compared": true, "move_disagreements": 0,
        "normal": { "lost": 91, "disagreements": 0, "by_winning_moves": [91, 1092, 0, 148], "won_with_even_moves": 0 },
        "misere": {
            "lost": 91, "disagreements": 8, "by_winning_moves": [92, 1089, 3, 147], "won_with_even_moves": 4,
            "single_stone_disagreements": 8, "misere_rule_disagreements": 0,
        },
    });
    assert_eq!(
        facts("spaces.a = { heaps = 3, max = 10 }")["spaces"]["a"],
        expected
    );
}

#[test]
fn spaces_keep_the_order_of_the_input() {
    let nim = solve(
        "[spaces]\nz = { heaps = 4, max = 7 }\na = { heaps = 1, max = 0 }\nm = { heaps = 5, max = 5 }",
    );
    let lost: Vec<_> = nim
        .unwrap()
        .spaces
        .into_iter()
        .map(|(name, space)| (name, space.normal.lost))
        .collect();
    assert_eq!(
        lost,
        [("z".into(), 512), ("a".into(), 1), ("m".into(), 976)]
    );
}

#[test]
fn a_position_is_judged_in_both_games() {
    let expected = json!({
        "heaps": [2, 1, 1], "binary_sum": 2, "rule_moves": [[0, 1, 1]],
        "normal": { "lost": false, "winning_moves": [[0, 1, 1]] },
        "misere": { "lost": false, "winning_moves": [[1, 1, 1]] },
    });
    assert_eq!(facts("positions.a = [2, 1, 1]")["positions"]["a"], expected);
}

#[test]
fn all_faults_of_the_input_come_together_each_at_its_key() {
    let input = format!(
        "[spaces]
        fine = {{ heaps = 3, max = 4095 }}
        negative = {{ heaps = 0, max = -1 }}
        wide = {{ heaps = 65, max = 0 }}
        vast = {{ heaps = 9, max = 9223372036854775807 }}
        heavy = {{ heaps = 36, max = 1 }}
        [positions]
        none = []
        owing = [1, -2]
        far = [9223372036854775807, 9223372036854775807]
        many = {:?}",
        [0; 65]
    );
    let expected = [
        ("spaces.negative.heaps", "0 heaps"),
        ("spaces.negative.max", "-1 stones"),
        ("spaces.wide.heaps", "limit of 64 heaps"),
        ("spaces.vast.max", "limit of 2^36 positions"),
        ("spaces.heavy.heaps", "limit of 2 GiB"),
        ("positions.none", "no heaps"),
        ("positions.owing.1", "-2 stones"),
        ("positions.far", "limit of 2^30 positions"),
        ("positions.many", "limit of 64 heaps"),
    ];
    let errors = solve(&input).err().unwrap();
    assert_eq!(errors.len(), expected.len());
    for (error, (keys, words)) in errors.iter().zip(expected) {
        assert!(
            error.keys.join(".") == keys && error.message.contains(words),
            "{error:?}"
        );
    }
}

#[test]
fn the_overview_has_the_counts_of_each_space() {
    let nim = solve("spaces.a = { heaps = 3, max = 8 }").unwrap();
    assert_eq!(
        nim.overview(&Language::embedded("en")).unwrap().rows[0][1..],
        ["729", "67", "0", "8"]
    );
}

#[test]
fn the_verdicts_stand_side_by_side() {
    let nim = solve("[positions]\npair = [1, 1]\nodd = [1, 1, 1]").unwrap();
    let kind: TableKind = toml::from_str("[verdicts]\npositions = ['pair', 'odd']").unwrap();
    let rows = kind.fill(&nim, &Language::embedded("en")).unwrap().rows;
    assert_eq!(rows, [["1-1", "lost", "won"], ["1-1-1", "won", "lost"]]);
}

#[test]
fn only_the_position_before_a_winning_move_has_a_red_column() {
    let nim = solve("positions.deal = [7, 5, 3]").unwrap();
    let panels = draw(&nim, "[winning-moves]\nposition = 'deal'")
        .unwrap()
        .panels;
    let seen = panels.iter().map(|panel| {
        let svg = panel.svg.to_decoration();
        (
            panel.heading.as_deref().unwrap(),
            svg.matches("red-wash").count(),
            svg.matches("<circle").count(),
        )
    });
    let expected = [
        ("7-5-3: won", 1, 15),
        ("6-5-3: lost", 0, 15),
        ("7-4-3: lost", 0, 15),
        ("7-5-2: lost", 0, 15),
    ];
    assert_eq!(seen.collect::<Vec<_>>(), expected);
    assert!(
        panels[0].description.contains("111, 101, and 011"),
        "{}",
        panels[0].description
    );
}

#[test]
fn the_distribution_shows_every_space_in_both_games() {
    let nim = solve("[spaces]\na = { heaps = 3, max = 10 }\nb = { heaps = 64, max = 0 }").unwrap();
    let figure = draw(&nim, "[distribution]").unwrap();
    assert_eq!((figure.panels.len(), figure.legend.len()), (2, 2));
    let numbers = "Normal play. 0: 91; 1: 1092; 2: 0; 3: 148. Misère. 0: 92; 1: 1089; 2: 3; 3: 147";
    assert!(
        figure.panels[0].description.ends_with(numbers),
        "{}",
        figure.panels[0].description
    );
}

#[test]
fn what_cannot_be_drawn_or_dealt_is_refused() {
    let nim = solve(
        "spaces.a = { heaps = 2, max = 3 }\n[positions]\nbig = [1024]\nempty = [0]\nsmall = [1]",
    )
    .unwrap();
    let errors = [
        (
            draw(&nim, "[lost-pattern]\nspace = 'a'").err(),
            "three heaps",
        ),
        (
            draw(&nim, "[columns]\npositions = ['big']").err(),
            "10 binary digits",
        ),
        (
            draw(&nim, "[columns]\npositions = ['smal']").err(),
            "no position `smal`",
        ),
        (draw(&nim, "[columns]\npositions = []").err(), "empty"),
        (
            draw(&solve("").unwrap(), "[distribution]").err(),
            "no space",
        ),
        (deal(&nim, "position = 'empty'").err(), "no stones"),
        (deal(&nim, "position = 'big'").err(), "31 stones"),
        (
            deal(&nim, "position = 'small'\nheaps = 999999999999").err(),
            "8 heaps",
        ),
        (
            deal(&nim, "position = 'small'\nheaps = 6\nmax = 7").err(),
            "65536 positions",
        ),
    ];
    for (error, words) in errors {
        assert!(
            error
                .as_ref()
                .is_some_and(|error| error.message.contains(words)),
            "{words}: {error:?}"
        );
    }
}

#[test]
fn the_card_exports_the_solved_game_of_a_space_that_fits_its_deal() {
    let nim = solve("positions.deal = [3, 1]").unwrap();
    let Card { data, view } = deal(&nim, "position = 'deal'\nheaps = 3\nmax = 2").unwrap();
    for (play, misere) in [("normal", false), ("misere", true)] {
        let label = |index: u64| {
            if is_lost(&[index % 4, index / 4 % 4, index / 16], misere) {
                '1'
            } else {
                '0'
            }
        };
        assert_eq!(data["lost"][play], (0..64).map(label).collect::<String>());
    }
    assert_eq!(
        view["heaps"][1]["stones"],
        json!(["Take 1\u{a0}stone from heap 2", "", ""])
    );
}

proptest! {
    #![proptest_config(crate::testing::seeded(48))]

    #[test]
    fn the_rule_recommends_just_the_moves_that_win(heaps in prop::collection::vec(0..14u64, 1..5)) {
        let position = &facts(&format!("positions.a = {heaps:?}"))["positions"]["a"];
        prop_assert_eq!(&position["rule_moves"], &position["normal"]["winning_moves"]);
    }

    #[test]
    fn a_diagram_frames_each_odd_column(heaps in prop::collection::vec(prop_oneof![0..4u64, 0..70u64], 1..4)) {
        let nim = solve(&format!("positions.a = {heaps:?}")).unwrap();
        let odd = (0..7).filter(|digit| heaps.iter().filter(|size| *size >> digit & 1 == 1).count() % 2 == 1);
        let figure = draw(&nim, "[columns]\npositions = ['a']").unwrap();
        prop_assert_eq!(figure.panels[0].svg.to_decoration().matches("red-wash").count(), odd.count());
        let emblem = draw(&nim, "[emblem]\nposition = 'a'");
        prop_assert_eq!(emblem.is_ok(), heaps.iter().all(|size| *size < 32));
    }
}
