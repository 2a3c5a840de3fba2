use proptest::prelude::*;
use serde_json::json;

use super::*;
use crate::base::source::Source;
use crate::files::toml_text::TomlText;
use crate::solvers::RegisteredSolver;

fn solved(capacity: u64, weights: &[u64], values: &[u64]) -> Knapsack {
    let input = json!({ "cargos": { "a": { "capacity": capacity, "weights": weights, "values": values } } });
    Knapsack::solve(serde_json::from_value(input).unwrap(), &Progress::hidden()).unwrap()
}

/// Returns the errors of a module file, as they are printed.
fn errors(text: &str) -> Vec<String> {
    let source = Source::new("m.toml", text);
    let toml = TomlText::whole(&source);
    let input = toml.parse().unwrap().remove("input").unwrap();
    let solver = RegisteredSolver::built_in(NAME, Knapsack::solve);
    let errors = (solver.solve)(toml, input, &Progress::hidden())
        .err()
        .unwrap_or_default();
    errors
        .iter()
        .map(|error| format!("{} {error}", error.location().unwrap()))
        .collect()
}

fn cargo_errors(capacity: &str, weights: &str, values: &str) -> Vec<String> {
    errors(&format!(
        "[input.cargos.a]\ncapacity = {capacity}\nweights = [{weights}]\nvalues = [{values}]"
    ))
}

#[track_caller]
fn assert_errors(errors: &[String], expected: &[(&str, &str)]) {
    assert_eq!(errors.len(), expected.len(), "{errors:?}");
    for (error, (place, words)) in errors.iter().zip(expected) {
        assert!(
            error.starts_with(&format!("m.toml:{place}")) && error.contains(words),
            "{error}"
        );
    }
}

/// Returns every figure and table of the cargo `a`, and then its card's data.
fn views(knapsack: &Knapsack) -> Vec<Result<String, SolverError>> {
    let (english, a) = (Language::embedded("en"), || "a".to_owned());
    let figures = [
        FigureKind::Ships { cargo: a() },
        FigureKind::LastCell { cargo: a() },
        FigureKind::Trace { cargo: a() },
    ];
    let tables = [
        TableKind::Items { cargo: a() },
        TableKind::Cells { cargo: a() },
    ];
    let figures = figures.iter().map(|kind| {
        kind.draw(knapsack, &english)
            .map(|figure| figure.to_html(""))
    });
    let tables = tables
        .iter()
        .map(|kind| kind.fill(knapsack, &english).map(|table| table.to_html("")));
    let card = CardKeys { cargo: a() }
        .export(knapsack, &english)
        .map(|card| card.data.to_string());
    figures.chain(tables).chain([card]).collect()
}

#[test]
fn the_facts_have_their_documented_names() {
    let facts = serde_json::to_value(solved(50, &[30, 20, 10], &[120, 100, 60])).unwrap();
    let expected = json!({
        "capacity": 50, "weights": [30, 20, 10], "values": [120, 100, 60],
        "optimal": { "value": 220, "weight": 50, "items": [1, 2] },
        "greedy": { "value": 160, "weight": 30, "items": [2, 3] },
        "greedy_order": [3, 2, 1], "best_loads": [[1, 2]],
        "best_single": { "value": 120, "weight": 30, "items": [1] },
    });
    assert_eq!(facts["cargos"]["a"], expected);
}

#[test]
fn all_nonsense_is_reported_together_at_its_place() {
    let expected = [
        ("2:12", "capacity of `a` is negative"),
        ("4:", "2 weights but 1 value"),
        ("3:15", "item 2"),
        ("4:11", "negative value"),
    ];
    assert_errors(&cargo_errors("-1", "1, -2", "-3"), &expected);
    let past = format!("{}, 1", i64::MAX);
    assert_errors(
        &cargo_errors("1", &past, &past),
        &[("3:", "64 bits"), ("4:", "64 bits")],
    );
    assert_errors(&errors("[input]"), &[("1:", "nothing to solve")]);
}

#[test]
fn the_limit_on_cells_is_exact() {
    assert_errors(&cargo_errors("2147483647", "1, 2", "1, 2"), &[]);
    assert_errors(
        &cargo_errors("2147483648", "1, 2", "1, 2"),
        &[("2:", "limit of 2^32")],
    );
    assert_errors(
        &cargo_errors(&i64::MAX.to_string(), "1, 2, 3", "1, 2, 3"),
        &[("2:", "limit of 2^32")],
    );
}

#[test]
fn a_space_has_limits_of_its_own() {
    let space = |items: i64, max: i64, capacity: i64| {
        errors(&format!(
            "[input.spaces.s]\nitems = {items}\nmax_weight = {max}\nmax_value = {max}\ncapacity = {capacity}"
        ))
    };
    assert_errors(&space(2, 2, 2), &[]);
    assert_errors(&space(0, 2, 2), &[("2:", "`items`")]);
    assert_errors(
        &space(i64::MAX, i64::MAX, i64::MAX),
        &[("1:", "2^24 cargos")],
    );
    assert_errors(&space(1, 1, 1 << 30), &[("1:", "2^16")]);
    assert_errors(&space(i64::MAX, 1, 5), &[("1:", "2^32 subsets")]);
}

#[test]
fn a_large_cargo_has_facts_but_no_figures() {
    let knapsack = solved(1_000_000, &[1; 101], &[2; 101]);
    assert_eq!(knapsack.cargos["a"].optimal.value, 202);
    for view in views(&knapsack) {
        assert!(view.unwrap_err().message.contains("too large to read"));
    }
}

#[test]
fn figures_and_the_card_tell_the_textbook_story() {
    // This is Cormen's cargo, with the weights in tens.
    let views: Vec<String> = views(&solved(5, &[1, 2, 3], &[60, 100, 120]))
        .into_iter()
        .map(Result::unwrap)
        .collect();
    assert!(
        views[0].contains("Greedy. Crates: 1 and 2. Mass: 3. Value: 160."),
        "{}",
        views[0]
    );
    assert!(
        views[1].contains("Leave crate 3: 160. Take crate 3: 100 + 120 = 220"),
        "{}",
        views[1]
    );
    assert_eq!(views[2].matches(r#"height="22" class="blue""#).count(), 2);
    let data: serde_json::Value = serde_json::from_str(&views[5]).unwrap();
    assert_eq!(data["cells"][3], json!([0, 60, 100, 160, 180, 220]));
    let trace = [(3, 5, true), (2, 2, true), (1, 0, false)];
    assert_eq!(
        data["trace"],
        json!(trace.map(|(row, room, taken)| json!({ "row": row, "room": room, "taken": taken })))
    );
}

proptest! {
    #![proptest_config(crate::testing::seeded(64))]

    #[test]
    fn any_cargo_is_shown_or_refused_with_a_reason(
        capacity in prop_oneof![0..12_u64, 0..1_u64 << 28],
        items in prop::collection::vec((prop_oneof![0..6_u64, 0..1_u64 << 59], prop_oneof![9 => 0..9_u64, 1 => 0..1_u64 << 59]), 0..14),
    ) {
        let (weights, values): (Vec<u64>, Vec<u64>) = items.into_iter().unzip();
        for error in views(&solved(capacity, &weights, &values)).into_iter().filter_map(Result::err) {
            let reason = if weights.is_empty() { "no items" } else { "too large" };
            prop_assert!(error.message.contains(reason));
        }
    }
}
