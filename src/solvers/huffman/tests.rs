//! Tests from a module's TOML to its facts, errors and drawings.

use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;
use crate::base::diagnostic::Code;
use crate::facts::Fact;

fn try_solve(input: &str) -> Result<Huffman, Vec<SolverError>> {
    Huffman::solve(toml::from_str(input).unwrap(), &Progress::hidden())
}

fn solve(source: &str) -> Huffman {
    try_solve(&format!("sources.s = {{ {source} }}")).unwrap()
}

fn facts(source: &str) -> Value {
    json!(Fact::from_serialize(&solve(source)).unwrap())["sources"]["s"].take()
}

fn weights(weights: impl IntoIterator<Item = u64>) -> String {
    let entries: Vec<String> = ('а'..)
        .zip(weights)
        .map(|(symbol, weight)| format!("'{symbol}' = {weight}"))
        .collect();
    format!("weights = {{ {} }}", entries.join(", "))
}

fn fibonacci(count: usize) -> String {
    weights(
        std::iter::successors(Some((1, 1)), |&(a, b)| Some((b, a + b)))
            .map(|(a, _)| a)
            .take(count),
    )
}

fn draw(huffman: &Huffman, figure: &str) -> Result<String, SolverError> {
    let kind: FigureKind = toml::from_str(figure).unwrap();
    Ok(kind.draw(huffman, &Language::embedded("en"))?.to_html(""))
}

fn card(huffman: &Huffman) -> Result<Card, SolverError> {
    let keys: CardKeys = toml::from_str("").unwrap();
    keys.export(huffman, &Language::embedded("en"))
}

const OF_ONE_SOURCE: [&str; 5] = ["queue-to-tree", "merges", "tree", "message", "kraft"];

#[test]
fn the_textbook_source_has_its_published_sizes() {
    let facts = facts("weights = { a = 45, b = 13, c = 12, d = 16, e = 9, f = 5 }");
    let sizes = ["symbols", "total_bits", "fixed_bits", "average_bits"].map(|name| &facts[name]);
    assert_eq!(json!(sizes), json!([6, 224, 300, 2.24]));
    assert_eq!(facts["merged_weights"], json!([14, 25, 30, 55, 100]));
    assert_eq!(
        facts["rarest"],
        json!({ "label": "f", "weight": 5, "code": "1100" })
    );
    assert!((facts["entropy"].as_f64().unwrap() - 2.21988).abs() < 1e-5);
}

#[test]
fn a_text_is_counted_by_scalar_values() {
    let facts = facts(r#"text = "😀q\u0301 😀\n""#);
    assert_eq!(
        facts["weights"],
        json!({ "😀": 2, "q": 1, "\u{301}": 1, " ": 1, "\n": 1 })
    );
    assert_eq!(
        json!([&facts["total_bits"], &facts["round_trip"]]),
        json!([14, true])
    );
}

#[test]
fn a_lone_symbol_gets_one_bit() {
    let facts = facts("text = 'aaaa'");
    let read = [
        "codes",
        "total_bits",
        "fixed_bits",
        "entropy",
        "kraft_sum",
        "complete",
        "round_trip",
    ];
    assert_eq!(
        json!(read.map(|name| &facts[name])),
        json!([{ "a": "0" }, 4, 4, 0.0, 0.5, false, true])
    );
    assert_eq!(
        card(&solve("text = 'aaaa'")).unwrap().data["sources"][0]["steps"][0]["bits"],
        json!(["0"])
    );
}

#[test]
fn any_text_is_a_key_and_a_weight_may_be_zero() {
    let facts = facts("weights = { '' = 0, '$tuple' = 1, 'a.b' = 5 }");
    assert_eq!(
        facts["codes"],
        json!({ "": "00", "$tuple": "01", "a.b": "1" })
    );
}

#[test]
fn nonsense_is_refused_at_its_key_and_all_together() {
    let max = i64::MAX;
    let cases = [
        ("sources.a = {}".into(), "sources.a", "no symbols"),
        ("sources.b.text = ''".into(), "sources.b", "no symbols"),
        ("sources.c.weights = {}".into(), "sources.c", "no symbols"),
        (
            "sources.d = { text = 'x', weights = { x = 1 } }".into(),
            "sources.d",
            "both",
        ),
        (
            "sources.e.weights = { x = 1, y = -2 }".into(),
            "sources.e.weights.y",
            "negative weight -2",
        ),
        ("sources.f.weights = { x = 0 }".into(), "sources.f", "zero"),
        (
            format!("sources.g.weights = {{ x = {max}, y = {max}, z = {max} }}"),
            "sources.g.weights",
            "64 bits",
        ),
        (
            format!("sources.h.weights = {{ x = {}, y = 1, z = 1 }}", max - 2),
            "sources.h.weights",
            "64 bits",
        ),
        (
            "spaces.a = { symbols = -1, max = 3 }".into(),
            "spaces.a.symbols",
            "at least 2",
        ),
        (
            "spaces.b = { symbols = 9, max = 3 }".into(),
            "spaces.b.symbols",
            "limit of 8",
        ),
        (
            "spaces.c = { symbols = 3, max = 0 }".into(),
            "spaces.c.max",
            "from 1",
        ),
        (
            format!("spaces.d = {{ symbols = 8, max = {max} }}"),
            "spaces.d",
            "2^24",
        ),
        (
            "spaces.e = { symbols = 7, max = 30 }".into(),
            "spaces.e",
            "2^32",
        ),
    ];
    let input: Vec<&str> = cases
        .iter()
        .map(|(line, ..): &(String, _, _)| line.as_str())
        .collect();
    let errors = try_solve(&input.join("\n")).err().unwrap();
    assert_eq!(errors.len(), cases.len());
    for (error, (_, keys, words)) in errors.iter().zip(&cases) {
        assert!(
            error.keys.join(".") == *keys && error.message.contains(words),
            "{error:?}"
        );
    }
    assert!(try_solve("").is_err());
}

#[test]
fn a_large_source_has_its_facts_but_no_drawings() {
    let text: String = ('一'..).take(4096).collect();
    let huffman = solve(&format!("text = '{text}'"));
    assert_eq!(huffman.sources[0].total_bits, 4096 * 12);
    for kind in OF_ONE_SOURCE {
        let error = draw(&huffman, &format!("{kind}.source = 's'")).unwrap_err();
        assert!(error.message.contains("too large to read"), "{kind}");
    }
    assert!(card(&huffman).is_err());
    assert_eq!(facts(&fibonacci(80))["complete"], true);
}

#[test]
fn drawings_reach_the_limits_that_they_name() {
    let fits =
        |kind: &str, source: String| draw(&solve(&source), &format!("{kind}.source = 's'")).is_ok();
    assert_eq!(
        [12, 13].map(|symbols| fits("tree", fibonacci(symbols))),
        [true, false]
    );
    assert_eq!(
        [8, 9].map(|symbols| fits("kraft", fibonacci(symbols))),
        [true, false]
    );
    assert_eq!(
        [10, 11].map(|symbols| fits("merges", weights(vec![1; symbols]))),
        [true, false]
    );
    assert_eq!(
        [31, 32].map(|symbols| card(&solve(&weights(vec![1; symbols]))).is_ok()),
        [true, false]
    );
}

#[test]
fn a_figure_that_names_what_is_not_there_is_refused_at_that_key() {
    let huffman = solve("weights = { a = 1, b = 2 }");
    let at = |figure| draw(&huffman, figure).unwrap_err().keys.join(".");
    assert_eq!(at("tree = { source = 's', symbol = 'z' }"), "symbol");
    assert_eq!(at("message.source = 's'"), "source");
    assert_eq!(
        [
            at("lengths.sources = ['s', 't']"),
            at("lengths.sources = []")
        ],
        ["sources.1", "sources"]
    );
}

#[test]
fn blanks_and_markup_are_drawn_as_text_that_can_be_seen() {
    let huffman = solve(r#"text = "< \n<""#);
    for kind in OF_ONE_SOURCE {
        let html = draw(&huffman, &format!("{kind}.source = 's'")).unwrap();
        assert!(
            [">&lt;</text>", ">␣</text>", ">↵</text>"]
                .iter()
                .all(|label| html.contains(label)),
            "{html}"
        );
    }
    let table = TableKind::Codes { source: "s".into() }
        .fill(&huffman, &Language::embedded("en"))
        .unwrap();
    let rows: Vec<String> = table.rows.iter().map(|row| row.join("|")).collect();
    assert_eq!(
        rows,
        [
            "<|0|2|2",
            "␣ (space)|10|1|2",
            "↵ (line break)|11|1|2",
            "Total||4|6"
        ]
    );
}

#[test]
fn the_card_grows_code_words_from_their_ends() {
    let data = card(&solve("weights = { a = 4, b = 2, c = 1 }"))
        .unwrap()
        .data;
    let each = |key| {
        data["sources"][0]["steps"]
            .as_array()
            .unwrap()
            .iter()
            .map(|step| step[key].clone())
            .collect()
    };
    let (bits, next): (Value, Value) = (each("bits"), each("next"));
    assert_eq!(
        bits,
        json!([["", "", ""], ["", "1", "0"], ["1", "01", "00"]])
    );
    assert_eq!(next, json!([[2, 1], [3, 0], []]));
}

proptest! {
    #![proptest_config(crate::testing::seeded(32))]

    #[test]
    fn any_text_gets_a_sound_code_and_is_drawn_or_refused(text in prop::collection::vec(any::<char>(), 1..14)) {
        let escaped: String = text.iter().map(|&c| format!("\\U{:08X}", u32::from(c))).collect();
        let source = format!("text = \"{escaped}\"");
        let (facts, huffman) = (facts(&source), solve(&source));
        let bits: usize = text.iter().map(|c| facts["codes"][c.to_string()].as_str().unwrap().len()).sum();
        prop_assert!(facts["total_bits"] == bits && facts["round_trip"] == true && facts["prefix_free"] == true);
        let drawn = OF_ONE_SOURCE.map(|kind| draw(&huffman, &format!("{kind}.source = 's'")).err());
        prop_assert!(drawn.into_iter().flatten().chain(card(&huffman).err()).all(|error| error.code == Code::Limit));
    }
}
