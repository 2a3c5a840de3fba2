//! Tests of expressions: examples here, random ones in `properties`, which compares with the plain
//! evaluator in `oracle`.
mod oracle;
mod properties;
mod statistics;

use serde_json::json;

use super::reads::Recorder;
use super::run::Run;
use super::value::Value;
use super::{Evaluated, Expression, Fault};
use crate::facts::{Fact, Facts};

fn facts() -> Facts {
    let tree = json!({
        "n": 3, "big": i64::MAX, "word": "three", "none": [], "gap": null, "deal": { "$tuple": [7, 5, 3] },
        "rows": [{ "x": 1, "os": "linux" }, { "x": 2, "os": "macOS 15" }, { "x": 4, "os": "linux" }],
        "spaces": { "b": { "lost": 4 }, "a": { "lost": 7 } }, "lists": [1],
    });
    Facts::new(Fact::from_serialize(&tree).unwrap())
}

fn evaluate(text: &str) -> Result<Evaluated, Fault> {
    Expression::parse(text)?.evaluate(&facts())
}

fn value_of(text: &str) -> String {
    let evaluated = evaluate(text).unwrap_or_else(|fault| panic!("{text}: {}", fault.diagnostic));
    evaluated.fact.to_string()
}

fn reads_of(text: &str, facts: &Facts) -> String {
    let evaluated = Expression::parse(text).unwrap().evaluate(facts);
    let reads = evaluated.unwrap().reads;
    reads
        .keys()
        .map(|path| path.join("."))
        .collect::<Vec<_>>()
        .join(" ")
}

fn many_rows(count: i64) -> Facts {
    let rows: Vec<_> = (0..count).map(|v| json!({ "v": v })).collect();
    let tree = json!({ "rows": rows, "column": (0..count).collect::<Vec<_>>() });
    Facts::new(Fact::from_serialize(&tree).unwrap())
}

/// Counts the steps of a true condition over `many_rows`.
fn steps(text: &str, count: i64) -> usize {
    let (expression, facts) = (Expression::parse(text).unwrap(), many_rows(count));
    let roots = expression
        .roots_in(&facts)
        .unwrap()
        .into_iter()
        .map(Value::of);
    let mut run = Run::new(
        &expression,
        roots.collect(),
        Recorder::default(),
        &facts.rankings,
    );
    assert_eq!(expression.compute(&mut run).unwrap().0, Fact::Bool(true));
    run.budget.steps()
}

#[test]
fn expressions_give_exact_values_in_the_order_of_the_facts() {
    for (text, expected) in [
        ("pow(2, 62) + n", "4611686018427387907"),
        ("n / 2.0 + 1", "2.5"),
        ("1 + 2 * 3 - 8 / 2 / 2 - -1", "6"),
        ("true || false && false", "true"),
        ("false ? 1 : n > 2 == true ? 2 : 3", "2"),
        (
            "[0x1F, 1e3, .5, 2u, -9223372036854775808,] // a comment",
            "[31,1000.0,0.5,2,-9223372036854775808]",
        ),
        (
            r#"'\x41\u00e9\101' + r'\d' + '''it's''' + "\"""#,
            r#""AéA\\dit's\"""#,
        ),
        ("spaces.map(name, spaces[name].lost)", "[4,7]"),
        ("rows.map(row, row.x > 1, row.x * 2)", "[4,8]"),
        ("math.greatest(deal) - math.least(2, n)", "5"),
        ("big == 9223372036854775806", "false"),
        (
            "gap == null && n != null && size(word) + rows.size() == 8",
            "true",
        ),
        (
            "[div(-7, 2), -7 % 2, log(1000, 10), log(1)]",
            "[-3,-1,3.0,0.0]",
        ),
        ("lists.size() + lists.range(4).sum()", "7"),
        ("{'z': 1, 'a': 2}", r#"{"z":1,"a":2}"#),
        (
            "{'z': 1, 'a': 2}.map(k, k) + {10: 0, 9: 0}.map(k, k)",
            r#"["a","z",9,10]"#,
        ),
        (
            "rows.sortBy(r, -r.x).groupBy(r, r.x > 1).map(k, k)",
            "[true,false]",
        ),
        ("has(spaces.q) ? spaces.q : 0", "0"),
        ("'q' in spaces && spaces['q'].lost > 0", "false"),
        ("rows.filter(r, has(r.q)).map(r, r.q)", "[]"),
        ("size(none) > 0 ? none[0] : 0", "0"),
        (
            "[rows.maxBy(r, r.x).x, rows.minBy(r, r.x).x, deal.last()]",
            "[4,1,3]",
        ),
        (
            "spaces.keys() + [spaces.maxBy(s, spaces[s].lost)]",
            r#"["b","a","a"]"#,
        ),
        (
            "[rows[1].os.find('[0-9]+'), word.find('t(.)r')]",
            r#"["15","h"]"#,
        ),
        (
            "rows.fit(r, r.x, 3 * r.x - 1).map(k, k)",
            r#"["slope","intercept","r2"]"#,
        ),
        (
            "rows.fit(r, r.x, 3 * r.x - 1) == {'slope': 3, 'intercept': -1, 'r2': 1}",
            "true",
        ),
        (
            "[0.1 + 0.2 > 0.3, 0.1 * 3 == 0.3, 0.1 * 3 - 0.3 > 0, 421.1 - 421 > 0.1]",
            "[false,true,false,false]",
        ),
        (
            "[1.0000000000001 > 1, 1e15 + 1 > 1e15, 1e-30 > 0]",
            "[true,true,true]",
        ),
        (
            "[int(0.29 * 100), int(28.9999999), math.ceil(0.07 * 100), math.round(1.005 * 100)]",
            "[29,28,7.0,101.0]",
        ),
        (
            "[string(0.1 * 3), size([0.1 * 3, 0.3, null, 0.4].distinct())]",
            r#"["0.3",3]"#,
        ),
        ("sum(lists.range(100000).map(i, 0.01)) == 1000", "true"),
        (
            "['run10', 'run9', 'lz4'].sortBy(t, natural(t))",
            r#"["lz4","run9","run10"]"#,
        ),
    ] {
        assert_eq!(value_of(text), expected, "{text}");
    }
    let chosen = evaluate("n > 0 ? deal : deal").unwrap().fact;
    assert!(matches!(chosen, Fact::Tuple(_)));
}

#[test]
fn nothing_holds_by_accident_and_the_error_marks_its_cause() {
    for (text, marked, expected) in [
        ("true || m == 1", "m", "no value named `m`"),
        (
            "true || spaces.a.lots == 1",
            "spaces.a.lots",
            "did you mean `spaces.a.lost`",
        ),
        (
            "rows.sortBy(r, r.x).all(row, true || row.y == 1)",
            "row.y",
            "`row.y`",
        ),
        ("true || deal[3] == 1", "deal[3]", "list of 3 items"),
        ("true || sise(deal) == 1", "sise", "did you mean `size`"),
        ("max(deal)", "max", "math.greatest(numbers)"),
        ("n.pow(2, 3)", "pow", "write `pow(base, exponent)`"),
        ("deal.sum(1)", "sum(1)", "does not take 1 argument"),
        (
            "true || none.all(x, false)",
            "none.all(x, false)",
            "over nothing",
        ),
        (
            "deal.filter(x, x > 9).all(x, false)",
            "deal.filter(x, x > 9).all(x, false)",
            "over nothing",
        ),
        ("1 + mean(none)", "mean(none)", "over nothing"),
        (
            "median(rows.map(r, r.os))",
            "median(rows.map(r, r.os))",
            "item 0 is text",
        ),
        (
            "rows.one(r, r.x > 1).x",
            "rows.one(r, r.x > 1)",
            "2 matches",
        ),
        ("true || n != 'x'", "n != 'x'", "a number with text"),
        (
            "deal != ['7', '5', '3']",
            "deal != ['7', '5', '3']",
            "a number with text",
        ),
        ("!(word in deal)", "(word in deal)", "text with a number"),
        ("true && n", "n", "where true or false is needed"),
        ("big + 1 > 0 || true", "big + 1", "64 bits"),
        ("pow(2, 63) > 0", "pow(2, 63)", "64 bits"),
        ("9223372036854775808 > 0", "9223372036854775808", "64 bits"),
        ("[0, 1].all(x, 1 / x == 5)", "1 / x", "divides by zero"),
        (
            "big == double(big)",
            "big == double(big)",
            "would be rounded",
        ),
        ("gap != 0", "gap != 0", "an empty value with a number"),
        ("0.0 / 0.0 != 1.0", "0.0 / 0.0", "not a finite number"),
        (
            "word.matches('(')",
            "word.matches('(')",
            "not a regular expression: unclosed group",
        ),
        ("pow(gap, 2)", "pow(gap, 2)", "leave such rows out"),
        ("rows.all(r, (r.x) >= r.x)", "(r.x) >= r.x", "with itself"),
        ("none.last()", "none.last()", "empty list"),
        ("none.maxBy(x, x)", "none.maxBy(x, x)", "empty list"),
        (
            "word.find('[0-9]')",
            "word.find('[0-9]')",
            "finds nothing in \"three\"",
        ),
        ("rows.fit(r, 1, r.x)", "rows.fit(r, 1, r.x)", "differ in x"),
        ("rows.fit(r, r.x, r.os)", "r.os", "this is text"),
        ("rows.fit(r, r.x)", ")", "rows.fit(r, r.x, r.y)"),
        (
            "deal.map(d, rows.one(r, r.x == d))",
            "rows.one(r, r.x == d)",
            "no match where `r.x` is 7",
        ),
        (
            "rows.map(a, rows.one(r, r.os == a.os))",
            "rows.one(r, r.os == a.os)",
            "2 matches where `r.os` is \"linux\"",
        ),
        (
            "[1].map(a, [1, gap].one(b, b == a))",
            "b == a",
            "an empty value with a number",
        ),
        ("n = 3", "=", "at `= 3`"),
        ("word == “three”", "“", "straight quotes"),
    ] {
        let fault = evaluate(text)
            .err()
            .unwrap_or_else(|| panic!("{text} has a value"));
        let message = fault.diagnostic.to_string();
        assert!(message.contains(expected), "{text}: {message}");
        assert_eq!(&text[fault.span], marked);
    }
}

#[test]
fn a_slip_stops_and_its_twin_passes() {
    for (slip, message, twin) in [
        ("deal.map(x, x / 2)", "7 / 2 gives 3", "6 / n"),
        ("sum(none)", "over nothing", "sum([0] + none)"),
        (
            "rows.exists(r, r.os == 'Linux')",
            "have \"linux\"",
            "rows.exists(r, r.os == string('Linux'))",
        ),
        (
            "rows.all(r, 'linxu' != r.os)",
            "have \"linux\"",
            "rows.all(r, 'windows' != r.os)",
        ),
        (
            "rows.exists(r, r.os in ['bsd', 'macos-15'])",
            "have \"macOS 15\"",
            "rows.exists(r, r.os == 'macOS 14')",
        ),
        (
            "'línux ' in rows.map(r, r.os)",
            "have \"linux\"",
            "'linux' in rows.map(r, r.os)",
        ),
        (
            "'Linux' in rows.groupBy(r, r.os)",
            "have \"linux\"",
            "'bsd' in rows.groupBy(r, r.os)",
        ),
        (
            "rows.map(r, {'on': r.os}).exists(r, r.on == 'Linux')",
            "have \"linux\"",
            "rows.map(r, {'on': r.os})[0].on == 'bsd'",
        ),
        ("'A' in spaces.keys()", "have \"a\"", "'c' in spaces"),
        (
            "rows.exists(r, r.os.startsWith('Mac'))",
            "have \"macOS 15\"",
            "rows.exists(r, r.os.startsWith('mac'))",
        ),
    ] {
        let found = evaluate(slip)
            .err()
            .map(|fault| fault.diagnostic.to_string());
        assert!(
            found.as_ref().is_some_and(|found| found.contains(message)),
            "{slip}: {found:?}"
        );
        value_of(twin);
    }
}

#[test]
fn reads_are_the_values_that_were_really_used() {
    for (text, expected) in [
        (
            "spaces.all(name, spaces[name].lost > n)",
            "spaces.b.lost n spaces.a.lost",
        ),
        ("rows.exists(r, r.x == 2)", "rows.0.x rows.1.x"),
        (
            "rows.sortBy(r, -r.x)[0].os",
            "rows.0.x rows.1.x rows.2.x rows.2.os",
        ),
        (
            "rows.reverse().slice(0, 1).all(r, true || n > 0)",
            "rows.size()",
        ),
        ("size(spaces) + size(rows[0].os)", "spaces.size() rows.0.os"),
        (
            "has(spaces.q) || spaces.a.exists(k, k == 'won')",
            "spaces.keys() spaces.a.keys()",
        ),
        ("deal[0] < sum(deal)", "deal"),
        ("deal.last()", "deal.size() deal.2"),
        ("true || n > 0", ""),
    ] {
        assert_eq!(reads_of(text, &facts()), expected, "{text}");
    }
    let all = "rows.all(r, r.v >= 0)";
    assert!(reads_of(all, &many_rows(1000)).ends_with("rows.998.v rows.999.v"));
    assert_eq!(reads_of(all, &many_rows(1001)), "rows");
}

#[test]
fn what_a_loop_does_not_change_is_computed_once() {
    let text = "rows.all(r, r.v <= math.greatest(column) && [1, 2].all(k, k < sum(column.map(v, v * k) + [3]) || true))";
    assert!(steps(text, 2000) <= 2 * steps(text, 1000));
    let quadratic = "rows.all(r, column.all(v, v + r.v >= 0))";
    assert!(steps(quadratic, 200) > 3 * steps(quadratic, 100));
}

#[test]
fn the_longest_chains_and_the_deepest_nesting_fit_a_threads_stack() {
    let chain = |terms| vec!["n"; terms].join(" + ");
    assert_eq!(value_of(&chain(401)), "1203");
    let too_long = evaluate(&chain(402)).err().unwrap().diagnostic.to_string();
    assert!(
        too_long.contains("400 operators in one chain"),
        "{too_long}"
    );
    assert_eq!(
        value_of(&format!("deal{}", ".map(x, x)".repeat(400))),
        "[7,5,3]"
    );
    let nested = |depth| format!("{}true{}", "lists.all(x, ".repeat(depth), ")".repeat(depth));
    assert_eq!(value_of(&nested(100)), "true");
    assert!(evaluate(&nested(101)).is_err());
}

#[test]
fn a_lookup_by_one_takes_linear_time() {
    for text in [
        "rows.map(a, rows.one(b, b.v == a.v).v) == column",
        "rows.map(a, rows.one(b, b.v >= 0 && a.v % 2 == b.v % 2 && div(a.v, 2) == div(b.v, 2)).v) == column",
        "column.map(v, rows.filter(b, b.v >= 0).one(b, string(b.v) == string(v)).v) == column",
        "column.map(v, rows.one(b, b.v / 10.0 == v * 0.1).v) == column",
    ] {
        assert!(steps(text, 2000) <= 2 * steps(text, 1000) + 100, "{text}");
    }
}
