//! A plain evaluator over JSON, written from docs/expressions.md. It shares no code with the real one.
//!
//! `None` stands for any error.

use std::cmp::Ordering;

use serde_json::{Map, Value as Json, json};

#[derive(Clone, Debug)]
pub(super) enum Term {
    Literal(Json),
    Name(String),
    /// An operator, a function, or a method, whose name starts with a dot.
    Call(&'static str, Vec<Term>),
    /// A loop's name, its variable, what it runs over, and its body.
    Loop(&'static str, String, Box<Term>, Box<Term>),
}

impl Term {
    pub(super) fn text(&self) -> String {
        let (name, terms) = match self {
            Self::Literal(json) => return format!("({json})"),
            Self::Name(name) => return name.clone(),
            Self::Loop(name, variable, range, body) => {
                return format!("{}.{name}({variable}, {})", range.text(), body.text());
            }
            Self::Call(name, terms) => (*name, terms),
        };
        let texts: Vec<String> = terms.iter().map(Self::text).collect();
        match (name, &texts[..]) {
            ("[]", _) => format!("[{}]", texts.join(", ")),
            ("?:", [a, b, c]) => format!("({a} ? {b} : {c})"),
            ("index", [a, b]) => format!("{a}[{b}]"),
            (".a", [a]) => format!("{a}.a"),
            ("has", [a]) => format!("has({a}.a)"),
            ("!" | "-", [a]) => format!("({name}{a})"),
            (_, [first, rest @ ..]) if name.starts_with('.') => {
                format!("{first}{name}({})", rest.join(", "))
            }
            (_, [a, b]) if name.len() <= 2 => format!("({a} {name} {b})"),
            _ => format!("{name}({})", texts.join(", ")),
        }
    }

    fn is_null(&self) -> bool {
        matches!(self, Self::Literal(Json::Null))
    }

    pub(super) fn value(&self, names: &Map<String, Json>) -> Option<Json> {
        let (name, terms) = match self {
            Self::Literal(json) => return Some(json.clone()),
            Self::Name(name) => return names.get(name).cloned(),
            Self::Loop(name, variable, range, body) => {
                let body = |member: &Json| {
                    let mut names = names.clone();
                    names.insert(variable.clone(), member.clone());
                    body.value(&names)
                };
                return each(name, members(&range.value(names)?)?, body);
            }
            Self::Call(name, terms) => (*name, &terms[..]),
        };
        let truth = |term: &Term| term.value(names)?.as_bool();
        match (name, terms) {
            ("&&", [a, b]) => Some(json!(truth(a)? && truth(b)?)),
            ("||", [a, b]) => Some(json!(truth(a)? || truth(b)?)),
            ("?:", [a, b, c]) => if truth(a)? { b } else { c }.value(names),
            ("==" | "!=", [a, b]) if a.is_null() || b.is_null() => Some(json!(
                (a.value(names)? == b.value(names)?) == (name == "==")
            )),
            ("in", [a, b]) if a.is_null() => {
                Some(json!(members(&b.value(names)?)?.contains(&Json::Null)))
            }
            _ => {
                let values: Option<Vec<Json>> =
                    terms.iter().map(|term| term.value(names)).collect();
                call(name, &values?)
            }
        }
    }
}

fn members(range: &Json) -> Option<Vec<Json>> {
    match range {
        Json::Object(table) => Some(table.keys().map(|key| json!(key)).collect()),
        _ => range.as_array().cloned(),
    }
}

fn each(name: &str, members: Vec<Json>, body: impl Fn(&Json) -> Option<Json>) -> Option<Json> {
    if name == "all" || name == "exists" {
        for member in &members {
            if body(member)?.as_bool()? == (name == "exists") {
                return Some(json!(name == "exists"));
            }
        }
        return (name == "exists" || !members.is_empty()).then(|| json!(name == "all"));
    }
    let results: Vec<Json> = members.iter().map(body).collect::<Option<_>>()?;
    match name {
        "map" => return Some(json!(results)),
        "sortBy" => return sort(members, results),
        "maxBy" | "minBy" => {
            let sorted = sort(results.clone(), results.clone())?;
            let sorted = sorted.as_array()?;
            let best = if name == "maxBy" {
                sorted.last()?
            } else {
                sorted.first()?
            };
            let ranked = members.iter().zip(&results);
            let mut winners = ranked
                .filter(|(_, key)| equal(key, best) == Some(true))
                .map(|(member, _)| member);
            let winner = if name == "maxBy" {
                winners.next_back()?
            } else {
                winners.next()?
            };
            return winners
                .all(|other| equal(winner, other) == Some(true))
                .then(|| winner.clone());
        }
        _ => {}
    }
    let mut groups: Vec<(Json, Vec<Json>)> = Vec::new();
    for (member, key) in members.into_iter().zip(&results) {
        match groups.iter_mut().find(|(known, _)| known == key) {
            Some((_, group)) => group.push(member),
            None => groups.push((key.clone(), vec![member])),
        }
    }
    let are_all = |test: fn(&Json) -> bool| results.iter().all(test);
    if name == "groupBy" {
        let text = |key: &Json| key.as_str().map_or(key.to_string(), str::to_owned);
        let table = groups.iter().map(|(key, group)| (text(key), json!(group)));
        let are_keys =
            are_all(Json::is_string) || are_all(Json::is_i64) || are_all(Json::is_boolean);
        return are_keys.then(|| Json::Object(table.collect()));
    }
    let kept = groups
        .into_iter()
        .find(|(key, _)| *key == json!(true))
        .unwrap_or_default()
        .1;
    match name {
        _ if !are_all(Json::is_boolean) => None,
        "filter" => Some(json!(kept)),
        "exists_one" => Some(json!(kept.len() == 1)),
        _ => (kept.len() == 1).then(|| kept[0].clone()),
    }
}

fn sort(mut items: Vec<Json>, mut keys: Vec<Json>) -> Option<Json> {
    for a in &keys {
        for b in &keys {
            sure_order(a, b)?;
        }
    }
    for _ in 0..keys.len() {
        for at in 1..keys.len() {
            if order(&keys[at - 1], &keys[at])?.is_gt() {
                keys.swap(at - 1, at);
                items.swap(at - 1, at);
            }
        }
    }
    Some(json!(items))
}

fn int(value: &Json) -> Option<i128> {
    value.as_i64().map(i128::from)
}

fn from_int(value: i128) -> Option<Json> {
    i64::try_from(value).ok().map(Json::from)
}

fn float(value: &Json) -> Option<f64> {
    value
        .as_f64()
        .filter(|_| int(value).is_none_or(|whole| whole.abs() <= 1 << 53))
}

fn from_float(value: f64) -> Option<Json> {
    value.is_finite().then(|| json!(value))
}

fn order(a: &Json, b: &Json) -> Option<Ordering> {
    match (a, b) {
        (Json::String(a), Json::String(b)) => Some(a.chars().cmp(b.chars())),
        (Json::Bool(a), Json::Bool(b)) => Some(a.cmp(b)),
        _ if a.is_i64() && b.is_i64() => Some(int(a).cmp(&int(b))),
        _ => float(a)?.partial_cmp(&float(b)?),
    }
}

fn has_digits(value: &Json) -> bool {
    value
        .as_str()
        .is_some_and(|text| text.contains(char::is_numeric))
}

/// No text of the tests is a date.
fn sure_order(a: &Json, b: &Json) -> Option<Ordering> {
    order(a, b).filter(|_| !has_digits(a) && !has_digits(b))
}

fn equal(a: &Json, b: &Json) -> Option<bool> {
    let (pairs, lengths): (Vec<_>, _) = match (a, b) {
        (Json::Null, Json::Null) => return Some(true),
        (Json::Array(a), Json::Array(b)) => (a.iter().zip(b).collect(), [a.len(), b.len()]),
        (Json::Object(a), Json::Object(b)) => {
            let shared = a.iter().filter_map(|(key, a)| Some((a, b.get(key)?)));
            (shared.collect(), [a.len(), b.len()])
        }
        _ => return Some(order(a, b)?.is_eq()),
    };
    let answers: Vec<bool> = pairs
        .iter()
        .map(|(a, b)| equal(a, b))
        .collect::<Option<_>>()?;
    Some(lengths == [pairs.len(); 2] && !answers.contains(&false))
}

fn call(name: &str, values: &[Json]) -> Option<Json> {
    use Json::{Array, Bool, Object, String as Text};
    Some(match (name, values) {
        ("[]", _) => json!(values),
        ("!", [Bool(a)]) => json!(!a),
        ("==", [a, b]) => json!(equal(a, b)?),
        ("!=", [a, b]) => json!(!equal(a, b)?),
        ("<", [a, b]) => json!(sure_order(a, b)?.is_lt()),
        ("<=", [a, b]) => json!(sure_order(a, b)?.is_le()),
        (">", [a, b]) => json!(sure_order(a, b)?.is_gt()),
        (">=", [a, b]) => json!(sure_order(a, b)?.is_ge()),
        ("in", [a, b]) => {
            let answers: Option<Vec<bool>> = members(b)?.iter().map(|b| equal(a, b)).collect();
            json!(answers?.contains(&true))
        }
        ("index", [Array(a), b]) => a.get(usize::try_from(int(b)?).ok()?)?.clone(),
        ("index", [Object(a), Text(b)]) => a.get(b)?.clone(),
        (".a", [Object(a)]) => a.get("a")?.clone(),
        ("has", [Object(a)]) => json!(a.contains_key("a")),
        ("+", [a, b]) if has_digits(a) && has_digits(b) => return None,
        (".keys", [Object(a)]) => json!(Vec::from_iter(a.keys())),
        (".last", [Array(a)]) => a.last()?.clone(),
        ("natural", [Text(a)]) => json!(a),
        (".find", [Text(a), Text(b)]) => a.contains(b).then(|| json!(b))?,
        ("+", [Text(a), Text(b)]) => json!(format!("{a}{b}")),
        ("+", [Array(a), Array(b)]) => json!([&a[..], b].concat()),
        ("size" | ".size", [Text(a)]) => json!(a.chars().count()),
        ("size" | ".size", [a]) => json!(members(a)?.len()),
        (".contains", [Text(a), Text(b)]) => json!(a.contains(b)),
        (".startsWith", [Text(a), Text(b)]) => json!(a.starts_with(b)),
        (".endsWith", [Text(a), Text(b)]) => json!(a.ends_with(b)),
        // The patterns of the tests are plain text.
        ("matches" | ".matches", [Text(a), Text(b)]) => json!(a.contains(b)),
        ("string", [Text(a)]) => json!(a),
        ("string", [a]) if a.is_f64() => json!(a.as_f64()?.to_string()),
        ("string", [a]) if a.is_i64() || a.is_boolean() => json!(a.to_string()),
        ("bool", [Bool(a)]) => json!(a),
        ("bool", [Text(a)]) => json!(a.parse::<bool>().ok()?),
        ("int", [Text(a)]) => from_int(a.parse().ok()?)?,
        ("double", [Text(a)]) => from_float(a.parse().ok()?)?,
        ("uint", [_]) => call("int", values).filter(|whole| whole.is_u64())?,
        ("quantile" | ".quantile", [Array(a), share]) => quantile(a, float(share)?)?,
        ("sum" | "mean" | "median" | "stdev" | "math.greatest" | "math.least", [Array(a)]) => {
            summary(name, a)?
        }
        ("sum" | "mean" | "median" | "stdev" | "math.greatest" | "math.least", _) => {
            summary(name, values)?
        }
        (".sum" | ".mean" | ".median" | ".stdev", [a]) => {
            call(&name[1..], std::slice::from_ref(a))?
        }
        (_, [Array(items), rest @ ..]) => on_list(name, items, rest)?,
        _ if values.iter().all(Json::is_i64) => on_wholes(name, values)?,
        _ => on_fractions(name, values)?,
    })
}

fn on_list(name: &str, items: &[Json], rest: &[Json]) -> Option<Json> {
    let mut result = Vec::new();
    match (name, rest) {
        (".sort", []) => return sort(items.to_vec(), items.to_vec()),
        (".join", [] | [Json::String(_)]) => {
            let texts: Vec<&str> = items.iter().map(Json::as_str).collect::<Option<_>>()?;
            return Some(json!(
                texts.join(rest.first().and_then(Json::as_str).unwrap_or(""))
            ));
        }
        (".reverse", []) => result.extend(items.iter().rev()),
        (".slice", [a, b]) => result.extend(items.get(a.as_u64()? as usize..b.as_u64()? as usize)?),
        (".flatten", []) => {
            for item in items {
                result.extend(
                    item.as_array()
                        .map_or(std::slice::from_ref(item), Vec::as_slice),
                );
            }
        }
        (".distinct", []) => {
            for item in items {
                let mut is_new = true;
                for known in result
                    .iter()
                    .filter(|known: &&&Json| known.is_null() == item.is_null())
                {
                    is_new = is_new && !equal(item, known)?;
                }
                result.extend(is_new.then_some(item));
            }
        }
        _ => return None,
    }
    Some(json!(result))
}

fn on_wholes(name: &str, values: &[Json]) -> Option<Json> {
    let wholes: Vec<i128> = values.iter().filter_map(int).collect();
    from_int(match (name, &wholes[..]) {
        ("+", [a, b]) => a + b,
        ("-", [a, b]) => a - b,
        ("-", [a]) => -a,
        ("*", [a, b]) => a * b,
        ("/", [a, b]) if a.checked_rem(*b)? != 0 => return None,
        ("/" | "div", [a, b]) => a.checked_div(*b)?,
        ("%", [a, b]) => a.checked_rem(*b)?,
        ("pow", [_, ..=-1]) => return None,
        ("pow", [0 | 1, 1..=i128::MAX]) => wholes[0],
        ("pow", [-1, b]) => 1 - 2 * (b % 2),
        ("pow", [a, b]) => a.checked_pow(u32::try_from(*b).ok()?)?,
        ("math.bitAnd", [a, b]) => a & b,
        ("math.bitOr", [a, b]) => a | b,
        ("math.bitXor", [a, b]) => a ^ b,
        ("math.abs", [a]) => a.abs(),
        ("math.sign", [a]) => a.signum(),
        ("int" | "math.round" | "math.floor" | "math.ceil" | "math.trunc", [a]) => *a,
        ("lists.range", [a @ 0..1_000_000]) => return Some((0..*a as i64).collect()),
        _ => return on_fractions(name, values),
    })
}

fn on_fractions(name: &str, values: &[Json]) -> Option<Json> {
    let convert = if name.len() == 1 { float } else { Json::as_f64 };
    let numbers: Vec<f64> = values.iter().map(convert).collect::<Option<_>>()?;
    from_float(match (name, &numbers[..]) {
        ("+", [a, b]) => a + b,
        ("-", [a, b]) => a - b,
        ("-", [a]) => -a,
        ("*", [a, b]) => a * b,
        ("/", [a, b]) => a / b,
        ("pow", [a, b]) => a.powf(*b),
        ("log", [a]) => a.ln(),
        ("log", [a, b]) if *b > 0.0 => a.ln() / b.ln(),
        ("double", [a]) => *a,
        ("int", [a]) => return from_int(*a as i128),
        ("math.sqrt", [a]) => a.sqrt(),
        ("math.abs", [a]) => a.abs(),
        ("math.sign", [a]) => f64::from(i8::from(*a > 0.0) - i8::from(*a < 0.0)),
        ("math.round", [a]) => a.round(),
        ("math.floor", [a]) => a.floor(),
        ("math.ceil", [a]) => a.ceil(),
        ("math.trunc", [a]) => a.trunc(),
        _ => return None,
    })
}

fn summary(name: &str, items: &[Json]) -> Option<Json> {
    if items.is_empty() || !items.iter().all(Json::is_number) {
        return None;
    }
    let floats = || items.iter().map(float).collect::<Option<Vec<f64>>>();
    let count = items.len() as f64;
    match name {
        "sum" if items.iter().all(Json::is_i64) => from_int(items.iter().filter_map(int).sum()),
        "sum" => from_float(floats()?.iter().sum()),
        "mean" => from_float(floats()?.iter().sum::<f64>() / count),
        "median" => quantile(items, 0.5),
        "stdev" if count < 2.0 => None,
        "stdev" => {
            let mean = summary("mean", items)?.as_f64()?;
            let norm = floats()?
                .iter()
                .fold(0.0_f64, |norm, x| norm.hypot(x - mean));
            from_float(norm / (count - 1.0).sqrt())
        }
        _ => {
            let sorted = sort(items.to_vec(), items.to_vec())?;
            let sorted = sorted.as_array()?;
            let best = if name == "math.least" {
                sorted.first()?
            } else {
                sorted.last()?
            };
            items
                .iter()
                .find(|item| equal(item, best) == Some(true))
                .cloned()
        }
    }
}

fn quantile(items: &[Json], share: f64) -> Option<Json> {
    let mut sorted: Vec<f64> = items.iter().map(float).collect::<Option<_>>()?;
    sorted.sort_by(f64::total_cmp);
    let rank = share * sorted.len().checked_sub(1)? as f64;
    if !(0.0..=1.0).contains(&share) {
        return None;
    }
    let (below, above) = (sorted[rank.floor() as usize], sorted[rank.ceil() as usize]);
    from_float(below * (1.0 - rank.fract()) + above * rank.fract())
}
