//! The counts of cases under Evidence, held against listing every case.

use std::collections::BTreeSet;

use crate::support::{Site, assert_has};

/// A case as a list of numbers, which only the same case shares.
type Case = Vec<u64>;

/// A module's input, a true condition on its results, and every case that it holds.
struct Input {
    definition: String,
    condition: String,
    cases: BTreeSet<Case>,
}

/// Builds a page that cites each of `claims`, and returns it.
fn page(solver: &str, rest: &str, claims: &[String]) -> String {
    let mut module = format!("solver = \"{solver}\"\n{rest}\n[claims]\n");
    let mut page = "+++\ntitle = \"Cases\"\n+++\n\n".to_owned();
    for (number, claim) in claims.iter().enumerate() {
        module += &format!("c{number} = \"{claim}\"\n");
        page += &format!("[It holds](claim:c{number}).\n");
    }
    let site = Site::new(&["en"]);
    site.write("content/modules/m.toml", module)
        .write("content/en/m.md", page)
        .run("build")
        .exits(0);
    site.read("public/en/m/index.html")
}

/// Returns what the evidence says of a claim's cases, such as "Checked on 3 trees".
fn checked(page: &str, number: usize) -> String {
    let (_, item) = page.split_once(&format!("id=\"claim-c{number}\"")).unwrap();
    let (_, summary) = item.split_once("class=\"checked\">").unwrap();
    summary.split('<').next().unwrap().replace('\u{a0}', " ")
}

/// Makes a claim of each combination of `inputs`, and compares its count with their cases.
fn assert_every_combination_is_counted(solver: &str, inputs: &[Input]) {
    let combination = |bits: usize| {
        let chosen = (0..inputs.len()).filter(move |place| bits >> place & 1 == 1);
        chosen.map(|place| &inputs[place])
    };
    let claim =
        |bits| Vec::from_iter(combination(bits).map(|input| &*input.condition)).join(" && ");
    let claims: Vec<String> = (1..1 << inputs.len()).map(claim).collect();
    let definitions = Vec::from_iter(inputs.iter().map(|input| &*input.definition)).join("\n");
    let page = page(solver, &format!("[input]\n{definitions}"), &claims);
    for (number, claim) in claims.iter().enumerate() {
        let cases: BTreeSet<_> = combination(number + 1)
            .flat_map(|input| &input.cases)
            .collect();
        let count = checked(&page, number).replace(|c: char| !c.is_ascii_digit(), "");
        assert_eq!(count, cases.len().to_string(), "{claim}");
    }
}

/// Returns every list of `length` numbers from `least` to `most`.
fn lists(length: usize, least: u64, most: u64) -> Vec<Case> {
    if length == 0 {
        return vec![Vec::new()];
    }
    let extend = |start: Case| (least..=most).map(move |last| [&start[..], &[last]].concat());
    let shorter = lists(length - 1, least, most);
    shorter.into_iter().flat_map(extend).collect()
}

#[test]
fn nim_counts_a_position_once_in_nested_spaces_and_by_name() {
    let space = |name: &str, heaps, max| Input {
        definition: format!("spaces.{name} = {{ heaps = {heaps}, max = {max} }}"),
        condition: format!("spaces.{name}.normal.disagreements == 0"),
        cases: lists(heaps, 0, max).into_iter().collect(),
    };
    let position = |name: &str, heaps: &[u64]| Input {
        definition: format!("positions.{name} = {heaps:?}"),
        condition: format!("!positions.{name}.normal.lost"),
        cases: [heaps.to_vec()].into(),
    };
    let inputs = [
        space("small", 3, 2),
        space("large", 3, 4),
        space("flat", 2, 4),
        position("between", &[4, 1, 1]),
        position("again", &[4, 1, 1]),
        position("outside", &[1, 5]),
    ];
    assert_every_combination_is_counted("nim", &inputs);
}

#[test]
fn huffman_counts_a_table_of_weights_once_and_a_source_once() {
    let space = |name: &str, symbols, max| Input {
        definition: format!("spaces.{name} = {{ symbols = {symbols}, max = {max} }}"),
        condition: format!("spaces.{name}.disagreements == 0"),
        cases: BTreeSet::from_iter(lists(symbols, 1, max).into_iter().filter(|w| w.is_sorted())),
    };
    let spaces = [
        space("a", 3, 5),
        space("twice", 3, 5),
        space("within", 3, 2),
        space("other", 4, 3),
    ];
    assert_every_combination_is_counted("huffman", &spaces);

    let source = |name: &str, text: &str| Input {
        definition: format!("sources.{name}.text = '{text}'"),
        condition: format!("sources.{name}.round_trip"),
        cases: [text.bytes().map(u64::from).collect()].into(),
    };
    let sources = [source("a", "abb"), source("b", "abb"), source("c", "bab")];
    assert_every_combination_is_counted("huffman", &sources);
}

#[test]
fn knapsack_counts_a_cargo_once_where_spaces_overlap() {
    let case = |capacity, weights: &[u64], values: &[u64]| [&[capacity], weights, values].concat();
    let space = |name: &str, items, max_weight, max_value, capacity| {
        let mut cases = BTreeSet::new();
        for weights in lists(items, 1, max_weight) {
            for values in lists(items, 1, max_value) {
                cases.insert(case(capacity, &weights, &values));
            }
        }
        Input {
            definition: format!(
                "spaces.{name} = {{ items = {items}, max_weight = {max_weight}, \
                 max_value = {max_value}, capacity = {capacity} }}"
            ),
            condition: format!("spaces.{name}.disagreements == 0"),
            cases,
        }
    };
    let cargo = |name: &str, weights: &[u64], values: &[u64]| Input {
        definition: format!(
            "cargos.{name} = {{ capacity = 4, weights = {weights:?}, values = {values:?} }}"
        ),
        condition: format!("cargos.{name}.optimal.value > 0"),
        cases: [case(4, weights, values)].into(),
    };
    let inputs = [
        space("square", 2, 3, 3, 4),
        space("heavy", 2, 4, 2, 4),
        space("precious", 2, 2, 5, 4),
        space("roomy", 2, 3, 3, 5),
        space("longer", 3, 2, 2, 4),
        cargo("inside", &[4, 1], &[2, 1]),
        cargo("weightless", &[0, 1], &[2, 1]),
    ];
    assert_every_combination_is_counted("knapsack", &inputs);
}

#[test]
fn alpha_beta_counts_an_ordering_once_whichever_order_its_tree_is_given_in() {
    let orderings = |name: &str, [a, b, c, d]: [u64; 4]| {
        let mut cases = BTreeSet::new();
        for left in [[a, b], [b, a]] {
            for right in [[c, d], [d, c]] {
                cases.extend([[left, right].concat(), [right, left].concat()]);
            }
        }
        Input {
            definition: format!(
                "trees.{name}.leaves = [[{a}, {b}], [{c}, {d}]]\norderings.{name}.tree = '{name}'"
            ),
            condition: format!("orderings.{name}.disagreements == 0"),
            cases,
        }
    };
    let inputs = [
        orderings("given", [1, 2, 3, 4]),
        orderings("reordered", [4, 3, 1, 2]),
        orderings("another", [1, 3, 2, 4]),
    ];
    assert_every_combination_is_counted("alpha-beta", &inputs);
}

#[test]
fn a_claim_counts_only_the_trees_that_it_read_and_the_overview_describes_them() {
    let module = "[input]
        growth.long = { branching = 2, depth = 12, seed = 1 }
        growth.short = { branching = 2, depth = 3, seed = 1 }
        trees.deep = { branching = 2, depth = 12, seed = 1 }
        trees.rising.leaves = [1, 2]
        trees.falling.leaves = [2, 1]
        [values]
        series = 'growth.long.trees'
        last = 'series[growth.long.depth - 1]'";
    let expected = [
        ("growth.long.trees[4].value > 0", "Checked on 1 tree"),
        ("last.visited.worst <= last.leaves", "Checked on 1 tree"),
        (
            "series[0].value > 0 && last.value > 0",
            "Checked on 2 trees",
        ),
        ("last.value == trees.deep.value", "Checked on 1 tree"),
        (
            "growth.all(g, growth[g].trees.all(t, t.value > 0))",
            "Checked on 12 trees",
        ),
        // A generated tree of two leaves is one of the two that are written out.
        (
            "series[0].value + trees.rising.value + trees.falling.value == 6",
            "Checked on 2 trees",
        ),
        (
            "growth.long.depth == 12 && growth.short.new_trees == 0",
            "Holds",
        ),
    ];
    let page = page(
        "alpha-beta",
        module,
        &expected.map(|(claim, _)| claim.to_owned()),
    );
    for (number, (claim, count)) in expected.iter().enumerate() {
        assert_eq!(checked(&page, number), *count, "{claim}");
    }
    assert_has(&page, ">Written by hand<");
    assert_has(
        &page.replace('\u{a0}', " "),
        ">Generated, 2 moves a turn (deepest of the series)<",
    );
}

#[test]
fn a_space_that_was_only_passed_over_is_not_counted() {
    let module = "[input.spaces]\nsmall = { heaps = 3, max = 3 }\nlarge = { heaps = 2, max = 256 }";
    let claims = [
        "spaces.filter(s, spaces[s].moves_compared).all(s, spaces[s].move_disagreements == 0)",
        "spaces.all(s, spaces[s].move_disagreements == null || spaces[s].move_disagreements == 0)",
        "spaces.all(s, spaces[s].heaps != 3 || spaces[s].normal.lost == 16)",
    ];
    let page = page("nim", module, &claims.map(str::to_owned));
    for (number, claim) in claims.iter().enumerate() {
        assert_eq!(checked(&page, number), "Checked on 64 positions", "{claim}");
    }
}
