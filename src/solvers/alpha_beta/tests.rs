//! Tests from a module's TOML to its facts, errors and drawings.

use serde_json::{Value, json};

use super::*;

const TEXTBOOK: &str = "trees.t.leaves = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]";

fn solve(input: &str) -> Result<AlphaBeta, Vec<SolverError>> {
    AlphaBeta::solve(toml::from_str(input).unwrap(), &Progress::hidden())
}

fn facts(input: &str) -> Value {
    serde_json::to_value(solve(input).unwrap()).unwrap()
}

/// Returns the errors of `input`, each as "keys: message; hint".
fn errors(input: &str) -> Vec<String> {
    let all = solve(input).err().unwrap();
    all.iter()
        .map(|error| {
            format!(
                "{}: {}; {}",
                error.keys.join("."),
                error.message,
                error.hint
            )
        })
        .collect()
}

fn figure(input: &str, keys: &str) -> Result<Figure, SolverError> {
    let kind: FigureKind = toml::from_str(keys).unwrap();
    kind.draw(&solve(input).unwrap(), &Language::embedded("en"))
}

/// Returns the heights of the blocks of a tree of depth 1: the leaves, then the root.
fn heights(leaves: &str) -> Vec<i32> {
    let html = figure(&format!("trees.t.leaves = {leaves}"), "tree.tree = 't'")
        .unwrap()
        .to_html("");
    html.split("<rect")
        .skip(1)
        .map(|rect| rect.split('"').nth(7).unwrap().parse().unwrap())
        .collect()
}

#[test]
fn a_tree_has_its_documented_facts() {
    let expected = json!({
        "value": 3, "leaves": 9, "depth": 2, "moves": [3, 2, 2], "generated": false,
        "branches": [
            { "replies": [3, 12, 8], "searched": 3 },
            { "replies": [2, 4, 6], "searched": 1 },
            { "replies": [14, 5, 2], "searched": 3 },
        ],
        "visited": { "given": 7, "best": 5, "worst": 9 },
        "found": { "given": 3, "best": 3, "worst": 3 },
    });
    assert_eq!(facts(TEXTBOOK)["trees"]["t"], expected);
}

#[test]
fn orderings_of_two_by_two_are_as_counted_by_hand() {
    // With (3, 4) first, either leaf of (1, 2) cuts off. With (1, 2) first, nothing does.
    let expected = json!({
        "count": 8, "leaves": 4, "disagreements": 0, "fewest": 3, "most": 4, "average": 3.5,
        "by_visited": [0, 0, 0, 4, 4], "tree": "t", "repeated": false,
    });
    assert_eq!(
        facts("trees.t.leaves = [[1, 2], [3, 4]]\norderings.o.tree = 't'")["orderings"]["o"],
        expected
    );
}

#[test]
fn growth_holds_the_seeded_tree_of_each_depth() {
    let facts = facts(
        "growth.g = { branching = 3, depth = 5, seed = -2 }\ntrees.t = { branching = 3, depth = 4, seed = -2 }",
    );
    assert_eq!(facts["growth"]["g"]["trees"].as_array().unwrap().len(), 5);
    assert_eq!(facts["growth"]["g"]["trees"][3], facts["trees"]["t"]);
}

#[test]
fn a_tree_with_one_leaf_examines_it() {
    let lone = [
        "leaves = 1",
        "branching = 1, depth = 100, seed = 0",
        "branching = 9223372036854775807, depth = 0, seed = 0",
    ];
    for keys in lone {
        let tree = &facts(&format!("trees.t = {{ {keys} }}"))["trees"]["t"];
        assert_eq!(
            [&tree["value"], &tree["leaves"], &tree["visited"]["worst"]],
            [1, 1, 1],
            "{keys}"
        );
    }
}

#[test]
fn nonsense_is_refused_at_its_key_with_a_remedy() {
    let cases = [
        ("", ": there is no tree to search"),
        ("trees.t = {}", "trees.t: this tree has no `leaves`"),
        (
            "trees.t.leaves = [[1], [2, []]]",
            "trees.t.leaves.1.1: this node is empty",
        ),
        (
            "trees.t = { leaves = [1], seed = 1 }",
            "trees.t: this tree is both",
        ),
        (
            "trees.t = { branching = 2 }",
            "trees.t: this tree has no `depth` and no `seed`",
        ),
        (
            "trees.t = { branching = 0, depth = 1, seed = 1 }",
            "trees.t.branching: `branching` cannot be 0",
        ),
        (
            "trees.t = { branching = 2, depth = -1, seed = 1 }",
            "trees.t.depth: `depth` cannot be -1",
        ),
        (
            "trees.t = { branching = 1, depth = 101, seed = 1 }",
            "trees.t.depth: this tree is nested deeper than the limit of 100",
        ),
        (
            "trees.t = { branching = 2, depth = 25, seed = 1 }",
            "limit of 2^24 (16777216); lower `depth` to 24",
        ),
        (
            "trees.t = { branching = 2, depth = 4294967296, seed = 1 }",
            "trees.t.depth: this tree has 2^4294967296",
        ),
        (
            "trees.t = { branching = 16777217, depth = 1, seed = 1 }",
            "trees.t.branching: this tree has 16777217^1",
        ),
        (
            "growth.g = { branching = 2, depth = 0, seed = 1 }",
            "growth.g.depth: `depth` cannot be 0",
        ),
        (
            "trees.tree.leaves = [1]\norderings.o.tree = 'tre'",
            "orderings.o.tree: the module's input has no tree `tre`",
        ),
        (
            "trees.t = { branching = 3, depth = 3, seed = 1 }\norderings.o.tree = 't'",
            "the limit is 2^28",
        ),
        (
            "trees.t = { branching = 2, depth = 24, seed = 1 }\norderings.o.tree = 't'",
            "the limit is 2^28",
        ),
    ];
    for (input, expected) in cases {
        let found = errors(input);
        assert!(
            found.len() == 1 && found[0].contains(expected),
            "{input}: {found:?}"
        );
    }
}

#[test]
fn all_faults_come_together_and_none_twice() {
    let input = "trees.a.leaves = [[], []]\ntrees.b = { branching = 0, depth = -1, seed = 0 }\norderings.o.tree = 'a'";
    assert_eq!(errors(input).len(), 4);
}

#[test]
fn a_written_tree_may_be_a_hundred_deep() {
    let nested = |depth| {
        format!(
            "trees.t.leaves = {}7{}",
            "[".repeat(depth),
            "]".repeat(depth)
        )
    };
    assert_eq!(facts(&nested(100))["trees"]["t"]["depth"], 100);
    assert!(errors(&nested(101))[0].contains("limit of 100"));
}

#[test]
fn blocks_are_as_tall_as_their_values() {
    assert_eq!(heights("[1, 4, 2]"), [9, 36, 18, 36]);
    assert_eq!(heights("[-3, 0, -2]"), [9, 36, 18, 36]);
    assert_eq!(
        heights("[-9223372036854775808, 9223372036854775807]"),
        [2, 36, 36]
    );
}

#[test]
fn a_cut_off_is_crossed_bounded_and_described() {
    let figure = figure(TEXTBOOK, "tree.tree = 't'").unwrap();
    let html = figure.to_html("");
    assert_eq!(
        (
            html.matches("\"cross\"").count(),
            html.matches(">≤2<").count()
        ),
        (2, 1)
    );
    let description = &figure.panels[0].description;
    assert!(
        description.contains("((3; 12; 8); (2; 4; 6); (14; 5; 2))")
            && description.ends_with("5 and 6.")
    );
}

#[test]
fn a_tree_too_large_to_read_keeps_its_facts_and_is_not_drawn() {
    let long = format!("leaves = [{}]", "1000000000, ".repeat(20));
    for keys in [
        "branching = 33, depth = 1, seed = 1",
        "branching = 1, depth = 7, seed = 1",
        &long,
    ] {
        let error = figure(&format!("trees.t = {{ {keys} }}"), "orders.tree = 't'")
            .err()
            .unwrap();
        assert!(error.message.contains("too large to read"), "{keys}");
    }
    assert!(
        figure(
            "trees.t = { branching = 2, depth = 5, seed = 1 }",
            "orders.tree = 't'"
        )
        .is_ok()
    );
}

#[test]
fn the_cards_steps_tell_the_textbook_search() {
    let keys: CardKeys = toml::from_str("tree = 't'").unwrap();
    let card = keys
        .export(&solve(TEXTBOOK).unwrap(), &Language::embedded("en"))
        .unwrap();
    let frames = card.data["orders"][0]["frames"]["alpha-beta"]
        .as_array()
        .unwrap();
    let cuts: Vec<_> = frames.iter().filter(|frame| frame["count"] != 0).collect();
    let told = |frame: &Value| {
        json!(["say", "alpha", "beta", "count", "examined"].map(|key| frame[key].clone()))
    };
    assert_eq!(
        cuts.into_iter().map(told).collect::<Vec<_>>(),
        [json!(["cut_min", "3", "2", 2, 4])]
    );
    assert_eq!(
        told(frames.last().unwrap()),
        json!(["done", "3", "+∞", 0, 7])
    );
}
