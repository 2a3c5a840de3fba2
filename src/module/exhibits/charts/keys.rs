//! The keys of a chart, and which kind of chart takes which.

use indexmap::IndexMap;
use serde::Deserialize;
use serde::de::IgnoredAny;
use toml::Spanned;

use super::{TITLES, bad};
use crate::base::diagnostic::{Code, Diagnostic, Report};
use crate::base::source::Span;
use crate::facts::{Fact, Style};
use crate::figure::ChartKind::{self, Area, Bars, Heatmap, Histogram, Lines, Scatter};
use crate::figure::{ChartOptions, Guide, MAX_BARS, as_number};
use crate::files::toml_text::{TomlText, Value};
use crate::module::format::WithFormat;
use crate::module::values::Evaluator;

const WITH_AXES: &[ChartKind] = &[Bars, Lines, Area, Scatter, Histogram];
const WITH_POINTS: &[ChartKind] = &[Bars, Lines, Area, Scatter];

/// The keys that only some kinds take.
const LIMITED: [(&str, &[ChartKind]); 10] = [
    ("value", &[Heatmap]),
    ("series", WITH_AXES),
    ("error", WITH_POINTS),
    ("stack", &[Bars, Area]),
    ("trend", WITH_POINTS),
    ("x_range", WITH_AXES),
    ("y_range", WITH_AXES),
    ("guides", WITH_AXES),
    ("x_scale", &[Lines, Area, Scatter]),
    ("bins", &[Histogram]),
];

/// The keys of a chart. Those that name columns are only accepted here, and `ColumnReader` reads
/// them, since each may be a text or a table.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Keys {
    pub kind: ChartKind,
    pub rows: Option<Spanned<String>>,
    pub x: Option<IgnoredAny>,
    y: Option<Spanned<IgnoredAny>>,
    #[serde(rename = "value")]
    _value: Option<IgnoredAny>,
    #[serde(rename = "series")]
    _series: Option<IgnoredAny>,
    error: Option<IgnoredAny>,
    stack: Option<Spanned<bool>>,
    #[serde(default)]
    trend: bool,
    x_range: Option<Spanned<Vec<toml::Value>>>,
    y_range: Option<Spanned<Vec<toml::Value>>>,
    #[serde(default)]
    guides: IndexMap<String, Spanned<GuideKeys>>,
    scale: Option<Scale>,
    x_scale: Option<Scale>,
    bins: Option<Spanned<usize>>,
    format: Option<Spanned<Style>>,
    digits: Option<Spanned<u8>>,
    significant: Option<Spanned<u8>>,
    unit: Option<Spanned<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { y = \"limit\" }")]
struct GuideKeys {
    x: Option<Spanned<String>>,
    y: Option<Spanned<String>>,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Scale {
    Linear,
    Log,
}

impl Keys {
    /// Asks for the keys that this kind of chart needs, and refuses those that it would have to ignore.
    pub(super) fn check(&self, toml: TomlText<'_>, table: &Value<'_>) -> Result<(), Diagnostic> {
        let refuse = |message: &str, hint: &str, span| Err(toml.locate(bad(message, hint), span));
        let needed: &[&str] = match self.kind {
            Heatmap => &["x", "y", "value"],
            Histogram if self.y.is_some() => &[],
            Histogram => &["x"],
            _ if self.rows.is_some() || self.x_scale == Some(Scale::Log) => &["x", "y"],
            _ => &["y"],
        };
        if let Some(key) = needed
            .iter()
            .find(|key| table.get_ref().get(**key).is_none())
        {
            let error = Diagnostic::error(Code::MissingKey, format!("the key `{key}` is missing"));
            let hint = match self.rows {
                Some(_) => format!("add `{key} = \"…\"`, with the name of a column of the rows"),
                None => format!("add `{key} = \"…\"`, with an expression for a list"),
            };
            return Err(toml.locate(error.hint(hint), table.span()));
        }
        for (key, kinds) in LIMITED {
            if let Some(entry) = table
                .get_ref()
                .get(key)
                .filter(|_| !kinds.contains(&self.kind))
            {
                let kinds = Vec::from_iter(
                    kinds
                        .iter()
                        .map(|kind| format!("`{kind:?}`").to_lowercase()),
                );
                let message = format!("this kind of chart has no `{key}`");
                return refuse(
                    &message,
                    &format!("remove it; it is for {}", kinds.join(", ")),
                    entry.span(),
                );
            }
        }
        if let (Histogram, Some(_), Some(y)) = (self.kind, &self.x, &self.y) {
            let hint = "remove `y`, or use `kind = \"bars\"` for counts that you have already";
            return refuse(
                "a histogram counts the numbers in `x` by itself",
                hint,
                y.span(),
            );
        }
        let rivals = [
            ("error", self.error.is_some()),
            ("trend", self.trend),
            ("scale = \"log\"", self.is_logarithmic()),
        ];
        if let Some(stack) = self.stack.as_ref().filter(|stack| *stack.get_ref())
            && let Some((rival, _)) = rivals.into_iter().find(|(_, is_given)| *is_given)
        {
            let message = format!(
                "`{rival}` would mislead in a stack, where each series rests on the others"
            );
            return refuse(&message, "remove one of the two", stack.span());
        }
        match &self.bins {
            Some(bins) if !(1..=MAX_BARS).contains(bins.get_ref()) => {
                let message = format!("a histogram has 1 to {MAX_BARS} bins");
                refuse(
                    &message,
                    "without `bins`, they get round edges",
                    bins.span(),
                )
            }
            _ => Ok(()),
        }
    }

    pub(super) fn is_logarithmic(&self) -> bool {
        self.scale == Some(Scale::Log)
    }

    /// Returns the format of the values.
    pub(super) fn format(&self) -> WithFormat<()> {
        WithFormat {
            value: (),
            format: self.format.clone(),
            digits: self.digits.clone(),
            significant: self.significant.clone(),
            unit: self.unit.clone(),
        }
    }

    /// Returns the chart's options. The trend and the guides are labelled with their keys, which
    /// are translated when the chart is drawn.
    pub(super) fn options(
        &self,
        toml: TomlText<'_>,
        evaluator: &Evaluator<'_>,
        report: &mut Vec<Diagnostic>,
    ) -> Option<ChartOptions> {
        let mut range = |given: &Option<Spanned<Vec<toml::Value>>>, takes_dates| {
            let read = |given: &Spanned<Vec<_>>| {
                range(given.get_ref(), takes_dates)
                    .map_err(|error| toml.locate(error, given.span()))
            };
            report.keep(given.as_ref().map(read).transpose())
        };
        let (x_range, y_range) = (
            range(&self.x_range, self.kind != Histogram)?,
            range(&self.y_range, false)?,
        );
        let guides = self.guides.iter();
        let guides = guides.map(|(name, keys)| {
            keys.get_ref()
                .read(name, keys.span(), toml, evaluator, report)
        });
        Some(ChartOptions {
            logarithmic_x: self.x_scale == Some(Scale::Log),
            bins: self.bins.as_ref().map(|bins| *bins.get_ref()),
            stack: self.stack.as_ref().is_some_and(|stack| *stack.get_ref()),
            trend: self.trend.then(|| "trend".to_owned()),
            x_range,
            y_range,
            guides: guides.collect::<Option<_>>()?,
            value_title: String::new(),
        })
    }
}

impl GuideKeys {
    fn read(
        &self,
        name: &str,
        span: Span,
        toml: TomlText<'_>,
        evaluator: &Evaluator<'_>,
        report: &mut Vec<Diagnostic>,
    ) -> Option<Guide> {
        let refuse = |message: &str, hint: &str, span| Err(toml.locate(bad(message, hint), span));
        let text = report.keep(match (&self.x, &self.y) {
            _ if TITLES.contains(&name) => refuse(
                &format!("`{name}` is the title of an axis, and cannot name a guide"),
                &format!("write `guides = {{ limit = {{ {name} = \"…\" }} }}`"),
                span,
            ),
            (Some(text), None) | (None, Some(text)) => Ok(text),
            _ => refuse(
                "a guide has either an `x` or a `y`",
                &format!("write `{name} = {{ y = \"…\" }}`"),
                span,
            ),
        })?;
        let (is_x, at) = (self.x.is_some(), evaluator.evaluate(text, report)?.fact);
        let fits = if is_x { as_number(&at) } else { at.as_f64() }.is_some();
        report.keep(match fits {
            true => Ok(()),
            false => refuse(
                &format!("a guide cannot stand at {at}"),
                "give one number, or for `x` a date",
                text.span(),
            )
            .map(drop),
        })?;
        Some(Guide {
            label: name.to_owned(),
            is_x,
            at,
        })
    }
}

fn range(ends: &[toml::Value], takes_dates: bool) -> Result<[Fact; 2], Diagnostic> {
    let end = |end: &toml::Value| match end {
        toml::Value::Integer(whole) => Fact::Int(*whole),
        toml::Value::Float(number) if number.is_finite() => Fact::Float(*number),
        toml::Value::String(date) if takes_dates => date.as_str().into(),
        toml::Value::Datetime(date) if takes_dates => date.to_string().into(),
        _ => Fact::Null,
    };
    let ends = <[Fact; 2]>::try_from(Vec::from_iter(ends.iter().map(end))).ok();
    let rises = |[start, end]: &[Fact; 2]| {
        as_number(start).is_some_and(|start| Some(start) < as_number(end))
    };
    ends.filter(rises).ok_or_else(|| {
        let hint = "write it as `[300, 450]`, or for dates along `x` as `[\"2020-01-01\", \"2025-12-31\"]`";
        bad("a range has two ends, of which the first is less", hint)
    })
}
