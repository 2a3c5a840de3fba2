//! Changes to our own modules. One that makes a sentence false must stop the build, and one that
//! only changes a number must print the right one.

use std::fs;
use std::path::Path;

use crate::support::{Site, assert_has};

/// Returns a site of one of our modules and its English page, with the largest inputs cut down.
fn site_of(module: &str) -> Site {
    let read = |path: String| {
        fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
    };
    let definition = read(format!("content/modules/{module}.toml"))
        .replace("related = ", "# related = ")
        .replace("max = 1023", "max = 3")
        .replace("max = 500", "max = 100")
        .replace("sums = 30", "sums = 16")
        .replace("depth = 14", "depth = 6");
    let site = Site::new(&["en"]);
    site.write(&format!("content/modules/{module}.toml"), definition);
    // The pages of the other heap games link to this one.
    site.write("content/en/nim.md", "# Nim\n\n## Red columns\n");
    let page = format!("content/en/{module}.md");
    site.write(&page, read(page.clone()));
    site
}

/// Makes each change by itself, and expects the claim beside it to be false.
fn assert_each_change_stops(module: &str, changes: &[(&str, &str, &str)]) {
    site_of(module).run("build --strict").succeeds_cleanly();
    for (old, new, claim) in changes {
        site_of(module)
            .edit(&format!("content/modules/{module}.toml"), old, new)
            .run("build")
            .says(&format!("the claim `{claim}` is false"))
            .exits(1);
    }
}

/// Returns the page after one change, with its lines joined and plain spaces.
fn page_after(module: &str, old: &str, new: &str) -> String {
    let site = site_of(module);
    site.edit(&format!("content/modules/{module}.toml"), old, new)
        .run("build --strict")
        .succeeds_cleanly();
    site.read(&format!("public/en/{module}/index.html"))
        .replace(['\n', '\u{a0}'], " ")
}

#[test]
fn a_false_sentence_about_nim_stops_the_build() {
    let changes = [
        ("deal = [7, 5, 3]", "deal = [7, 5, 2]", "deal-won"),
        (
            "[cards.nim]\nposition = \"deal\"",
            "[cards.nim]\nposition = \"balanced\"",
            "deal-won",
        ),
        (
            "balanced = [6, 4, 2]",
            "balanced = [6, 4, 3]",
            "balanced-lost",
        ),
        (
            "[\"deal\", \"balanced\"]",
            "[\"deal\", \"narrow\"]",
            "balanced-lost",
        ),
        ("narrow = [6, 4, 1]", "narrow = [1, 4, 6]", "one-way"),
        ("narrow = [6, 4, 1]", "narrow = [7, 5, 3]", "one-way"),
        ("heaps = 5\nmax = 5", "heaps = 6\nmax = 2", "five-moves"),
        ("heaps = 3\nmax = 10", "heaps = 4\nmax = 5", "misere-two"),
        ("heaps = 3\nmax = 12", "heaps = 1\nmax = 12", "lost-count"),
        ("heaps = 3\nmax = 7", "heaps = 3\nmax = 6", "full-count"),
        ("empty = [0, 0, 0]", "empty = [1, 0, 0]", "empty-won"),
        ("two_ones = [1, 1]", "two_ones = [2, 2]", "verdicts-swap"),
        ("fork = [2, 1, 1]", "fork = [3, 2]", "moves-differ"),
    ];
    assert_each_change_stops("nim", &changes);
}

#[test]
fn a_false_sentence_about_alpha_beta_stops_the_build() {
    let small = "[[3, 12, 8], [2, 4, 6], [14, 5, 2]]";
    let deep = "deep = { branching = 2, depth = 4, seed = 1 }";
    let changes = [
        (
            small,
            "[[3, 12, 8], [2, 4, 6], [14, 5, 9]]",
            "first-is-best",
        ),
        // The second branch is searched to its end, and only the third is cut.
        (
            small,
            "[[3, 12, 8], [4, 6, 2], [1, 5, 14]]",
            "second-is-cut",
        ),
        // The reply that cuts is as good as the first move, not worse.
        (
            small,
            "[[3, 12, 8], [3, 1, 6], [14, 5, 2]]",
            "second-is-cut",
        ),
        (
            "[cards.alpha-beta]\ntree = \"game\"",
            "[cards.alpha-beta]\ntree = \"small\"",
            "order-matters",
        ),
        (
            "game = { tree = \"game\" }",
            "game = { tree = \"small\" }",
            "never-wrong",
        ),
        ("small = { tree = \"small\" }\n", "", "never-wrong"),
        (deep, "deep = { leaves = [[1, 2], [3, 4]] }", "never-wrong"),
        (
            "branching = 3, depth = 10",
            "branching = 3, depth = 1",
            "worst-still-skips",
        ),
        (
            "kind = \"growth\", growth = \"three\"",
            "kind = \"growth\", growth = \"two\"",
            "worst-still-skips",
        ),
    ];
    assert_each_change_stops("alpha-beta", &changes);
}

#[test]
fn a_false_sentence_about_huffman_stops_the_build() {
    let changes = [
        ("abracadabra", "abcdabcda", "shorter"),
        ("abracadabra", "abcde", "common-is-short"),
        ("to be or not to be", "aaaa", "kraft"),
        ("a = 4, b = 2", "a = 5, b = 2", "halves"),
        ("a = 99, b = 1", "a = 9, b = 1", "lopsided"),
        ("a = 99, b = 1", "a = 999, b = 1, c = 1", "lopsided"),
    ];
    assert_each_change_stops("huffman", &changes);
}

#[test]
fn a_false_sentence_about_the_knapsack_stops_the_build() {
    let ship = "weights = [3, 7, 1, 4, 5]\nvalues = [9, 23, 2, 10, 16]";
    let trap = "capacity = 100\nweights = [1, 100]\nvalues = [2, 100]";
    let changes = [
        ("capacity = 9", "capacity = 8", "greedy-loses"),
        (
            "[cards.knapsack]\ncargo = \"ship\"",
            "[cards.knapsack]\ncargo = \"trap\"",
            "greedy-loses",
        ),
        // A second best load takes the best bargain.
        (
            ship,
            "weights = [7, 2, 4, 1, 3]\nvalues = [18, 8, 22, 8, 10]",
            "first-pick-stays",
        ),
        // The last crate is as good a bargain as the one that is left behind.
        (
            ship,
            "weights = [7, 4, 5]\nvalues = [21, 11, 15]",
            "first-pick-stays",
        ),
        (
            ship,
            "weights = [3, 7, 1, 5, 4]\nvalues = [9, 23, 2, 16, 10]",
            "last-is-taken",
        ),
        // The ship is no bigger; the trap is no nastier; it has a third crate.
        (
            trap,
            "capacity = 8\nweights = [1, 8]\nvalues = [2, 15]",
            "trap",
        ),
        (
            trap,
            "capacity = 100\nweights = [40, 100]\nvalues = [45, 100]",
            "trap",
        ),
        (
            trap,
            "capacity = 100\nweights = [1, 100, 100]\nvalues = [2, 100, 1]",
            "trap",
        ),
    ];
    assert_each_change_stops("knapsack", &changes);
}

#[test]
fn a_false_sentence_about_wythoffs_game_stops_the_build() {
    let changes = [
        ("heaps = [9, 6]", "heaps = [5, 3]", "deal-won"),
        ("heaps = [9, 6]", "heaps = [9, 3]", "one-way"),
        ("a * a <= n * (a + n)", "a * a < n * (a + n)", "formula"),
        ("div(8 * math", "div(7 * math", "closer-fails"),
    ];
    assert_each_change_stops("wythoff", &changes);
}

#[test]
fn a_false_sentence_about_kayles_stops_the_build() {
    let changes = [
        ("heaps = [10]", "heaps = [5, 5]", "deal-won"),
        ("heaps = [4, 4]", "heaps = [4, 1]", "twins-lost"),
        ("heaps = [6, 5, 2]", "heaps = [6, 5, 3]", "one-way"),
        ("max = 100\n", "max = 400\n", "too-short"),
        ("octal = \"0.07\"", "octal = \"0.77\"", "dawson"),
    ];
    assert_each_change_stops("kayles", &changes);
}

#[test]
fn the_reply_on_the_page_is_the_one_that_cuts() {
    let page = page_after("alpha-beta", "[2, 4, 6], [14", "[2, 1, 6], [14");
    assert_has(&page, "MIN has a reply that scores 2.");
}

#[test]
fn an_input_that_is_given_twice_adds_nothing_to_the_totals() {
    let again =
        "[input.spaces]\nagain = { symbols = 5, max = 12 }\nless = { symbols = 6, max = 7 }";
    let page = page_after("huffman", "[input.spaces]", again);
    // C(22, 3) + C(19, 4) + C(16, 5) + C(13, 6) tables.
    assert_has(&page, "went through 11,500 tables");
    assert_has(&page, "shortest code on 111 tables");

    let again =
        "[input.spaces.again]\nitems = 3\nmax_weight = 2\nmax_value = 6\ncapacity = 6\n[values]";
    // 36^3 + 12^4 cargos.
    assert_has(
        &page_after("knapsack", "[values]", again),
        "67,392 small cargos",
    );

    let again = "[input.growth]\nagain = { branching = 5, depth = 3, seed = 1 }";
    // The three series have the depths 6, 10 and 6.
    assert_has(
        &page_after("alpha-beta", "[input.growth]", again),
        "counted in 22 trees",
    );
}
