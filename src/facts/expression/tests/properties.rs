//! Compares the evaluator with the plain one in `oracle`.

use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value as Json, json};

use super::super::compiled::Compiled;
use super::super::reads::Recorder;
use super::super::run::Run;
use super::super::syntax::{LOOPS, SIGNATURES};
use super::super::value::Value;
use super::oracle::Term;
use super::{Expression, Fact, Facts};
use crate::facts::{Predicate, Rankings};

const BINARY: [&str; 15] = [
    "+", "-", "*", "/", "%", "==", "!=", "<", "<=", ">", ">=", "in", "&&", "||", "index",
];

/// Empty, null, mixed, huge and ordinary values.
fn awkward_values() -> Vec<Json> {
    let values = json!([
        null, true, false, 0, 1, -1, 2, 7, -3, i64::MAX, i64::MIN, (1_i64 << 53) + 1, 0.0, 0.5, -2.5, 2.0, 1e300,
        "", "a", "12", "true", "añb", [], [3, 1, 2, 1], [2, 0.5, 2.0], [i64::MAX, 1], [i64::MAX, 0.5], [1, null],
        [1, "a"], ["b", "a"], [[1], [], [1]], [null], {}, { "a": 1, "b": [2] }, { "a": "x" },
    ]);
    values.as_array().unwrap().clone()
}

/// Evaluates without the look into every branch, which the plain evaluator does not have.
fn unchecked(text: &str, names: &Json) -> Option<Json> {
    let expression = Expression::parse(text).ok()?;
    let tree = Fact::from_serialize(names).unwrap();
    let roots = expression
        .roots()
        .map(|name| tree.child(name).map(Value::of));
    let rankings = Rankings::default();
    let mut run = Run::new(
        &expression,
        roots.collect::<Option<_>>()?,
        Recorder::default(),
        &rankings,
    );
    Some(json!(expression.compute(&mut run).ok()?.0))
}

/// Fractions may differ in their last digits, since the two evaluators round in other places.
fn is_close(a: &Json, b: &Json) -> bool {
    match (a, b) {
        (Json::Array(a), Json::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_close(a, b))
        }
        _ if a.is_f64() && b.is_f64() => {
            let (a, b) = (a.as_f64().unwrap(), b.as_f64().unwrap());
            (a - b).abs() <= 1e-12 * a.abs().max(1.0)
        }
        // Text keeps the order of a table's keys, which `==` ignores.
        _ => format!("{a}") == format!("{b}"),
    }
}

/// Returns whether the term has a value.
fn assert_agrees(term: &Term, names: &Json) -> bool {
    let expected = term.value(names.as_object().unwrap());
    let found = unchecked(&term.text(), names);
    let agrees = match (&found, &expected) {
        (Some(found), Some(expected)) => is_close(found, expected),
        _ => found == expected,
    };
    assert!(
        agrees,
        "{} over {names}: {found:?}, not {expected:?}",
        term.text()
    );
    expected.is_some()
}

fn name(name: &str) -> Term {
    Term::Name(name.into())
}

/// Calls `function` on the arguments as facts, and as literals.
fn assert_call_agrees(function: &'static str, arguments: &[&Json]) -> bool {
    let names = ["p", "q", "r"].into_iter().zip(arguments);
    let facts: Json = names
        .clone()
        .map(|(name, value)| (name, (*value).clone()))
        .collect();
    let literals = arguments
        .iter()
        .map(|value| Term::Literal((*value).clone()));
    assert_agrees(&Term::Call(function, literals.collect()), &json!({}));
    assert_agrees(
        &Term::Call(function, names.map(|(fact, _)| name(fact)).collect()),
        &facts,
    )
}

#[test]
fn every_function_and_operator_agrees_on_awkward_arguments_called_both_ways() {
    let values = awkward_values();
    let mut calls: Vec<&'static str> = BINARY.to_vec();
    for signature in &SIGNATURES {
        let bare = signature.bare_name();
        calls.extend([signature.name, bare, format!(".{bare}").leak()]);
    }
    calls.sort_unstable();
    calls.dedup();
    for function in calls {
        let is_operator = BINARY.contains(&function);
        let exists = is_operator || SIGNATURES.iter().any(|known| known.name == function);
        // A call that does not exist is refused whatever its arguments, so a few of them are enough.
        let seconds = if exists { &values[..] } else { &values[3..5] };
        let mut has_a_value = false;
        for a in &values {
            has_a_value |= !is_operator && assert_call_agrees(function, &[a]);
            for b in seconds {
                has_a_value |= assert_call_agrees(function, &[a, b]);
                if !is_operator && (function == ".slice" || *b == 1) {
                    has_a_value |= assert_call_agrees(function, &[a, b, &json!(2)]);
                }
            }
        }
        assert_eq!(has_a_value, exists, "{function}");
    }
    for a in &values {
        for operator in ["!", "-", ".a", "has"] {
            assert_call_agrees(operator, &[a]);
        }
        assert_call_agrees("?:", &[a, &json!(1), &json!("a")]);
    }
}

#[test]
fn every_loop_agrees_on_awkward_ranges_and_bodies() {
    let values = awkward_values();
    let is_one = Term::Call("==", vec![name("x"), Term::Literal(json!(1))]);
    let constants = values.iter().cloned().map(Term::Literal);
    let bodies: Vec<Term> = constants.chain([name("x"), is_one]).collect();
    for (kind, _) in LOOPS
        .iter()
        .filter(|(kind, _)| !["existsOne", "fit"].contains(kind))
    {
        for range in &values {
            for body in &bodies {
                for range_term in [name("p"), Term::Literal(range.clone())] {
                    let term = Term::Loop(kind, "x".into(), range_term.into(), body.clone().into());
                    assert_agrees(&term, &json!({ "p": range }));
                }
            }
        }
        assert!(Expression::parse(&format!("{kind}([1], x, true)")).is_err());
    }
}

fn call(function: &'static str, arguments: Vec<BoxedStrategy<Term>>) -> BoxedStrategy<Term> {
    arguments
        .prop_map(move |terms| Term::Call(function, terms))
        .boxed()
}

fn each(
    kinds: &'static [&'static str],
    range: BoxedStrategy<Term>,
    body: BoxedStrategy<Term>,
) -> BoxedStrategy<Term> {
    (select(kinds), select(&["x", "y"][..]), range, body)
        .prop_map(|(kind, variable, range, body)| {
            Term::Loop(kind, variable.into(), range.into(), body.into())
        })
        .boxed()
}

/// Well-typed terms with loops in loops, whose variables hide each other and the facts `x` and `y`.
fn nested_terms() -> BoxedStrategy<Term> {
    let constants = (0..4).prop_map(|whole| Term::Literal(json!(whole)));
    let mut number =
        prop_oneof![2 => select(&["x", "y"][..]).prop_map(name), 1 => constants].boxed();
    let of_rows = Term::Call(".a", vec![name("row")]);
    let column = Term::Loop("map", "row".into(), name("rows").into(), of_rows.into());
    let mut list = select(vec![name("p"), name("q"), column]).boxed();
    for _ in 0..4 {
        let (n, l) = (|| number.clone(), || list.clone());
        let comparison = prop_oneof![call("<", vec![n(), n()]), call("in", vec![n(), l()])].boxed();
        let truth = prop_oneof![
            comparison.clone(),
            call("||", vec![comparison.clone(), comparison.clone()]),
            each(&["all", "exists", "exists_one"], l(), comparison),
        ]
        .boxed();
        let next_number = prop_oneof![
            n(),
            call("+", vec![n(), n()]),
            call("-", vec![n(), n()]),
            call("sum", vec![l()]),
            call("size", vec![l()]),
            call("index", vec![l(), Just(Term::Literal(json!(0))).boxed()]),
            call("?:", vec![truth.clone(), n(), n()]),
        ];
        list = prop_oneof![
            2 => each(&["map", "sortBy"], l(), n()),
            1 => each(&["filter"], l(), truth),
            1 => call("+", vec![l(), l()]),
            1 => call("[]", vec![n(), n()]),
            1 => call(".reverse", vec![l()]),
        ]
        .boxed();
        number = next_number.boxed();
    }
    prop_oneof![number, list].boxed()
}

/// Conditions on the list `h` and the variables `x` and `y`, with all that a compiled rule may use.
fn rules() -> BoxedStrategy<Term> {
    let constants = (0..4).prop_map(|whole| Term::Literal(json!(whole)));
    let of_list = select(&["sum", "math.least", "math.greatest"][..])
        .prop_map(|function| Term::Call(function, vec![name("h")]));
    let mut number =
        prop_oneof![select(&["x", "y"][..]).prop_map(name), constants, of_list].boxed();
    let any = |names: &'static [&'static str], terms: Vec<BoxedStrategy<Term>>| {
        (select(names), terms)
            .prop_map(|(name, terms)| Term::Call(name, terms))
            .boxed()
    };
    let comparison = |n: &BoxedStrategy<Term>| {
        any(
            &["==", "!=", "<", "<=", ">", ">="],
            vec![n.clone(), n.clone()],
        )
    };
    let binary = &[
        "+",
        "-",
        "*",
        "/",
        "%",
        "div",
        "sum",
        "math.least",
        "math.bitAnd",
        "math.bitOr",
        "math.bitXor",
    ];
    for _ in 0..2 {
        let n = || number.clone();
        number = prop_oneof![
            n(),
            any(binary, vec![n(), n()]),
            any(&["-", "math.abs"], vec![n()]),
            call("?:", vec![comparison(&number), n(), n()]),
        ]
        .boxed();
    }
    let truth = || comparison(&number);
    let list = prop_oneof![
        Just(name("h")),
        call("[]", vec![number.clone(), number.clone()])
    ];
    prop_oneof![
        any(&["&&", "||"], vec![truth(), truth()]),
        call("!", vec![truth()]),
        call("in", vec![number.clone(), list.clone().boxed()]),
        each(&["all", "exists"], list.boxed(), truth()),
    ]
    .boxed()
}

/// Turns each number that lies under none of the paths `read` into text.
fn spoil_unread(value: &mut Json, path: &str, read: &[String]) {
    if read.iter().any(|known| known == path) {
        return;
    }
    match value {
        Json::Array(items) => {
            for (index, item) in items.iter_mut().enumerate() {
                spoil_unread(item, &format!("{path}.{index}"), read);
            }
        }
        Json::Object(table) => {
            for (key, entry) in table {
                spoil_unread(entry, &format!("{path}.{key}"), read);
            }
        }
        _ => *value = json!("unread"),
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(400))]

    #[test]
    fn nested_loops_agree_and_rest_only_on_what_they_read(
        term in nested_terms(),
        p in prop::collection::vec(-3..6, 1..5),
        q in prop::collection::vec(-3..6, 1..4),
    ) {
        let rows = json!([{ "a": 2, "b": 0 }, { "a": 1, "b": 5 }]);
        let mut names = json!({ "p": p, "q": q, "x": 1, "y": 4, "rows": rows });
        // The plain evaluator knows nothing of ties that a list keeps, nor of the look into every branch.
        let facts = Facts::new(Fact::from_serialize(&names).unwrap());
        let evaluated = Expression::parse(&term.text()).unwrap().evaluate(&facts);
        let message = evaluated.as_ref().err().map(|fault| fault.diagnostic.to_string()).unwrap_or_default();
        prop_assume!(!message.contains("that tie") && !message.contains("with itself"));
        let has_a_value = assert_agrees(&term, &names);
        prop_assert_eq!(evaluated.is_ok(), has_a_value, "{}", term.text());
        if let Ok(evaluated) = evaluated {
            let read: Vec<String> = evaluated.reads.keys().map(|path| format!(".{}", path.join("."))).collect();
            spoil_unread(&mut names, "", &read);
            prop_assert_eq!(term.value(names.as_object().unwrap()), Some(json!(evaluated.fact)));
        }
    }

    #[test]
    fn a_compiled_rule_agrees_with_the_evaluator(
        term in rules(),
        heaps in prop::collection::vec(prop_oneof![9 => 0..9_u64, 1 => Just(i64::MAX as u64)], 2),
    ) {
        let text = format!("[h[0]].all(x, [h[1]].exists(y, {}))", term.text());
        let Ok(rule) = Predicate::parse(&text, "h", &heaps) else { return Ok(()) };
        let compiled = Compiled::new(&Expression::parse(&text).unwrap().tree, 2).unwrap();
        let (quick, expected) = (compiled.holds(&heaps), rule.evaluate(&heaps).ok());
        let is_huge = heaps.contains(&(i64::MAX as u64));
        prop_assert!(quick == expected || (is_huge && quick.is_none()), "{text}");
    }

    #[test]
    fn a_join_finds_what_a_filter_finds(keys in prop::collection::vec((0..4, 0..3), 1..6)) {
        let rows: Vec<Json> = keys.iter().zip(0..).map(|((a, b), id)| json!({ "a": a, "b": b, "id": id })).collect();
        let joined = unchecked("rows.map(p, rows.one(q, q.a == p.a && p.b == q.b).id)", &json!({ "rows": rows }));
        let are_distinct = keys.iter().all(|key| keys.iter().filter(|other| *other == key).count() == 1);
        prop_assert_eq!(joined, are_distinct.then(|| (0..keys.len()).collect()));
    }

    #[test]
    fn an_item_is_taken_by_rank_exactly_if_none_shares_it(points in prop::collection::vec(0..5, 1..6), place in 0..6_usize) {
        let text = format!("lists.range(size(p)).sortBy(i, p[i]).reverse().map(i, i)[{place}]");
        let above = |own: i32| points.iter().filter(|other| **other > own).count();
        let is_alone = |own: i32| points.iter().filter(|other| **other == own).count() == 1;
        let expected = points.iter().position(|own| is_alone(*own) && above(*own) == place);
        prop_assert_eq!(unchecked(&text, &json!({ "p": points })), expected.map(Json::from));
    }

    #[test]
    fn any_text_parses_or_gets_a_place_inside_it(text in r#"([a-c0-9 .,:?!<=&|+*/%(){}\[\]'"\\é\n-]|r'|0x|1e|map|math|has){0,12}"#) {
        if let Err(fault) = Expression::parse(&text) {
            prop_assert!(text.get(fault.span).is_some());
        }
    }
}
