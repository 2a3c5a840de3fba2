//! The general kinds of figure, `bars` and `lines`, over any facts.

use indexmap::IndexMap;
use serde::Deserialize;
use toml::Spanned;

use super::Exhibit;
use super::claims::Evaluator;
use crate::base::diagnostic::{Code, Diagnostic, Report, count};
use crate::facts::Fact;
use crate::figure::{Chart, Figure, Series};
use crate::files::toml_text::{TomlText, Value};

pub(super) const KINDS: [&str; 2] = ["bars", "lines"];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys<Y> {
    kind: Kind,
    x: Option<Spanned<String>>,
    y: Y,
    scale: Option<Scale>,
    digits: Option<u8>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Bars,
    Lines,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Scale {
    Linear,
    Log,
}

pub(super) fn read(
    toml: TomlText<'_>,
    keys: Value<'_>,
    evaluator: &Evaluator<'_>,
    report: &mut Vec<Diagnostic>,
) -> Option<Exhibit<Figure>> {
    let keys: Keys<IndexMap<String, Spanned<String>>> = match keys
        .get_ref()
        .get("y")
        .is_some_and(|y| y.get_ref().is_table())
    {
        true => report.keep(toml.read(keys))?,
        false => {
            let Keys {
                kind,
                x,
                y,
                scale,
                digits,
            } = report.keep(toml.read(keys))?;
            Keys {
                kind,
                x,
                y: [("y".to_owned(), y)].into(),
                scale,
                digits,
            }
        }
    };
    let mut x = match &keys.x {
        Some(text) => Some(report_list(
            toml,
            text,
            evaluator.evaluate(text, report)?.fact,
            report,
        )?),
        None => None,
    };
    let mut series = Vec::new();
    for (name, text) in &keys.y {
        let fact = evaluator.evaluate(text, report)?.fact;
        let fact = keys
            .digits
            .map_or_else(|| fact.clone(), |digits| fact.rounded(digits));
        for (name, values) in report
            .keep(split(name, &fact, &mut x).map_err(|error| toml.locate(error, text.span())))?
        {
            series.push((name, values));
        }
    }
    let (x, kind, logarithmic) = (
        x.unwrap_or_default(),
        keys.kind,
        keys.scale == Some(Scale::Log),
    );
    let label_keys = ["x", "y"]
        .map(str::to_owned)
        .into_iter()
        .chain(series.iter().map(|(name, _)| name.clone()))
        .collect();
    Some(Exhibit::new(
        label_keys,
        Box::new(move |language, labels| {
            let label = |key: &str| labels.get(key).cloned();
            let series = series.iter().map(|(key, values)| Series {
                name: label(key).unwrap_or_else(|| key.clone()),
                values: values.clone(),
            });
            let (x_title, y_title) = (
                label("x").unwrap_or_default(),
                label("y").unwrap_or_default(),
            );
            let chart = Chart {
                x: x.clone(),
                series: series.collect(),
                x_title,
                y_title,
                logarithmic,
            };
            let panel = match kind {
                Kind::Bars => chart.bars(language)?,
                Kind::Lines => chart.lines(language)?,
            };
            Ok(Figure {
                panels: vec![panel],
                legend: chart.legend(),
            })
        }),
    ))
}

fn report_list(
    toml: TomlText<'_>,
    text: &Spanned<String>,
    fact: Fact,
    report: &mut Vec<Diagnostic>,
) -> Option<Vec<Fact>> {
    let error = || {
        Diagnostic::error(Code::BadValue, format!("`x` is {}", fact.kind()))
            .hint("give it a list of numbers or of text")
    };
    report.keep(
        fact.as_list()
            .map(<[Fact]>::to_vec)
            .ok_or_else(|| toml.locate(error(), text.span())),
    )
}

/// Returns the series in one fact: a list of numbers, a table of such lists, or a table of numbers whose keys are the `x`.
fn split(
    name: &str,
    fact: &Fact,
    x: &mut Option<Vec<Fact>>,
) -> Result<Vec<(String, Vec<Fact>)>, Diagnostic> {
    let values = match fact.as_table() {
        Some(table)
            if !table.is_empty() && table.values().all(|entry| entry.as_list().is_some()) =>
        {
            let each = table.iter().map(|(name, list)| split(name, list, x));
            return each
                .collect::<Result<Vec<_>, _>>()
                .map(|series| series.concat());
        }
        Some(table) => {
            let keys =
                x.get_or_insert_with(|| table.keys().map(|key| key.as_str().into()).collect());
            let by_key = keys.iter().map(|key| match key {
                Fact::Text(key) => table.get(&**key).cloned(),
                number => table.get(&number.to_string()).cloned(),
            });
            by_key
                .collect::<Option<Vec<_>>>()
                .filter(|found| found.len() == table.len())
                .ok_or_else(|| {
                    Diagnostic::error(
                        Code::BadValue,
                        format!(
                            "the keys of `{name}` are not the chart's `x`, {}",
                            Fact::List(keys[..].into())
                        ),
                    )
                    .hint("give every series the same keys, or give lists")
                })?
        }
        None => fact.as_list().map(<[Fact]>::to_vec).unwrap_or_default(),
    };
    let expected = x
        .get_or_insert_with(|| (0..values.len()).map(Fact::from).collect())
        .len();
    let fault = match values.iter().position(|value| value.as_f64().is_none()) {
        Some(index) => format!("item {index} of `{name}` is {}", values[index].kind()),
        None if values.is_empty() => format!("`{name}` is {fact}, not a list of numbers"),
        None if values.len() != expected => {
            format!(
                "`{name}` has {}, but the chart has {expected}",
                count(values.len(), "value")
            )
        }
        None => return Ok(vec![(name.to_owned(), values)]),
    };
    Err(Diagnostic::error(Code::BadValue, fault)
        .hint("a chart takes lists of numbers, all as long as `x`"))
}
