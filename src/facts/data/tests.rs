use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;
use crate::base::diagnostic::Code;

pub(super) fn read(source: &Source) -> Result<Fact, Vec<Diagnostic>> {
    super::read(source, &CsvSettings::default())
}

pub(super) fn facts(path: &str, text: &str) -> Value {
    serde_json::to_value(
        read(&Source::new(path, text)).unwrap_or_else(|errors| panic!("{text}\n{}", errors[0])),
    )
    .unwrap()
}

#[track_caller]
pub(super) fn assert_refused(path: &str, text: &str, line: usize, words: &str) {
    let errors = read(&Source::new(path, text)).expect_err(text);
    let shown = errors[0].to_string();
    assert!(
        shown.starts_with(&format!("{path}:{line}:")),
        "{text}\n{shown}"
    );
    assert!(
        shown.contains(words) && shown.contains("help:"),
        "{text}\n{shown}"
    );
}

#[test]
fn the_ending_tells_the_format_in_any_case() {
    assert_eq!(facts("a.JSON", "[1]"), json!({"rows": [1]}));
    assert_eq!(facts("a.Toml", "a = 1"), json!({"a": 1}));
    assert_eq!(facts("a.TSV", "a\n1")["rows"], json!([{"a": 1}]));
    assert!(
        read(&Source::new("a.xlsx", "")).unwrap_err()[0]
            .to_string()
            .contains(".csv")
    );
}

#[test]
fn whole_numbers_are_exact_or_refused() {
    let extremes = json!({"a": [i64::MAX, i64::MIN]});
    assert_eq!(
        facts(
            "a.json",
            r#"{"a": [9223372036854775807, -9223372036854775808]}"#
        ),
        extremes
    );
    assert_eq!(
        facts(
            "a.toml",
            "a = [0x7fff_ffff_ffff_ffff, -9_223_372_036_854_775_808]"
        ),
        extremes
    );
    for number in [
        "9223372036854775808",
        "-9223372036854775809",
        &"9".repeat(400),
        "1e400",
        "1e-400",
    ] {
        assert_refused("a.json", &format!("[\n{number}]"), 2, "64 bits");
        assert_refused("a.toml", &format!("\na = {number}"), 2, "64 bits");
        assert_refused("a.csv", &format!("a\n{number}"), 2, "64 bits");
    }
}

#[test]
fn what_is_not_finite_is_refused() {
    for word in ["NaN", "Infinity", "-Infinity", "nan", "-inf"] {
        assert_refused("a.json", &format!("[\n{word}]"), 2, "not a finite number");
        assert_refused("a.csv", &format!("a\n1\n{word}"), 3, "not a finite number");
    }
    for word in ["nan", "+inf", "-inf"] {
        assert_refused("a.toml", &format!("\na = {word}"), 2, "not a finite number");
    }
}

#[test]
fn nesting_passes_up_to_the_limit() {
    let lists = |depth| format!("{}{}", "[".repeat(depth), "]".repeat(depth));
    let tables = |depth| format!("{}1{}", "{\"a\":".repeat(depth), "}".repeat(depth));
    let sections = |depth| format!("[{}]", vec!["a"; depth].join("."));
    let files = |n| {
        [
            ("a.json", lists(n)),
            ("a.json", tables(n)),
            ("a.toml", format!("a = {}", lists(n))),
            ("a.toml", sections(n)),
        ]
    };
    for (path, text) in files(100) {
        assert!(read(&Source::new(path, text)).is_ok());
    }
    for (path, text) in files(101).into_iter().chain(files(10_000)) {
        assert_refused(path, &text, 1, "limit of 100");
    }
}

#[test]
fn escaped_accents_are_composed_like_typed_ones() {
    assert_eq!(
        facts("a.json", r#"{"e\u0301": "\u0438\u0306\ud83d\ude00"}"#),
        json!({"é": "й😀"})
    );
    assert_eq!(
        facts("a.toml", r#""e\u0301" = "\u0438\u0306""#),
        json!({"é": "й"})
    );
    assert_refused("a.json", "{\"é\": 1,\n\"e\\u0301\": 2}", 2, "twice");
    assert_refused("a.toml", "\"é\" = 1\n\"e\\u0301\" = 2", 2, "twice");
}

#[test]
fn toml_dates_are_text() {
    let text = "day = 1979-05-27\nat = 1979-05-27T07:32:00Z\nx = 1_000.5";
    assert_eq!(
        facts("a.toml", text),
        json!({"day": "1979-05-27", "at": "1979-05-27T07:32:00Z", "x": 1000.5})
    );
}

#[test]
fn toml_values_are_counted_before_they_are_read() {
    let source = Source::new("a.toml", "a = '[,,=]' # ,,\nb = [1, 2]");
    assert!(toml::check_size(&source, 4).is_ok());
    assert!(
        toml::check_size(&source, 3)
            .unwrap_err()
            .to_string()
            .starts_with("a.toml:2:7: error: this file is past")
    );
}

#[test]
fn slips_in_json_get_their_remedy() {
    for (text, line, words) in [
        ("", 1, "write a table"),
        ("\n3", 2, "{\"value\": 3}"),
        ("[1,\n2,\n]", 2, "delete this comma"),
        ("{\n'a': 1}", 2, "straight double quotes"),
        ("{\n“a”: 1}", 2, "straight double quotes"),
        ("{\n// note\n}", 2, "no comments"),
        ("{\"a\":\u{a0}1}", 1, "kind of space"),
        ("```json\n[]\n```", 1, "backticks"),
        ("[True]", 1, "true, false or null"),
        ("[007]", 1, "code in double quotes"),
        ("{\"a\": 1,5}", 1, "has a point"),
        ("{\"a\": 1\n\"b\": 2}", 2, "missing comma"),
        ("{}\n{}", 2, "one value only"),
        ("[1,\n2\n\n", 2, "cut short"),
        ("[\"a\nb\"]", 1, "closing quote"),
        ("[\n\"C:\\data\"]", 2, "backslash"),
        ("[\"\\ud83d\"]", 1, "incomplete"),
        ("{\"a\": 1,\n\"a\": 1}", 2, "twice"),
    ] {
        assert_refused("a.json", text, line, words);
    }
}

#[test]
fn json_errors_point_at_the_start_of_the_fault() {
    for (text, column, words) in [
        (r#"["я\"", 1e-400]"#, 9, "64 bits"),
        (r#"{"a": [], "a" : 1}"#, 11, "twice"),
        ("[0.0.1]", 2, "code in double quotes"),
        ("[2024-01-31]", 2, "a date"),
        ("[1, tru]", 5, "`tru`"),
        ("[1,,x]", 4, "write a number"),
        ("[1 , ]", 4, "delete this comma"),
        ("{\"a\" 1}", 6, "colon"),
        ("[\"a\tb\"]", 4, "escape such as"),
    ] {
        assert_refused("a.json", text, 1, words);
        let error = json::parse(&Source::new("a.json", text)).unwrap_err();
        assert_eq!(
            error.location().unwrap(),
            format!("a.json:1:{column}"),
            "{text}"
        );
    }
}

#[test]
fn json_zeros_and_large_decimals_keep_their_kind() {
    let rows = &facts("a.json", "[-0, 0.0, 0e-400, 1e19]")["rows"];
    assert_eq!(*rows, json!([0, 0.0, 0.0, 1e19]));
}

fn any_json() -> impl Strategy<Value = Value> {
    let text = "[a-cя😀\"\\\\/\n\t\u{1}]{0,5}";
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        any::<f64>().prop_map(Value::from),
        text.prop_map(Value::from),
    ];
    leaf.prop_recursive(4, 40, 5, move |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..5).prop_map(Value::from),
            prop::collection::vec((text, inner), 0..5).prop_map(Value::from_iter),
        ]
    })
}

proptest! {
    #![proptest_config(crate::testing::seeded(1000))]

    #[test]
    fn json_reads_back_as_serde_wrote_it(value in any_json()) {
        prop_assert_eq!(facts("a.json", &format!("[{value},{value:#}]")), json!({"rows": [value, value]}));
    }

    #[test]
    fn damaged_json_passes_only_where_serde_agrees(
        value in any_json(), at: prop::sample::Index, patch in "[\\[\\]{},:\"\\\\0.e+ я-]{0,2}", cut in 0..2_usize,
    ) {
        let mut text = format!("[{value}]");
        let at = text.floor_char_boundary(at.index(text.len()));
        text.replace_range(at..text.ceil_char_boundary(at + cut), &patch);
        let theirs = serde_json::from_str::<Value>(&text);
        match json::parse(&Source::new("a.json", text.as_str())) {
            Ok(_) => prop_assert!(theirs.is_ok(), "{}", text),
            Err(error) => prop_assert!(theirs.is_err() || error.0.code != Code::Syntax, "{}", text),
        }
    }
}
