//! The keys `format`, `digits`, `significant` and `unit`, which values, columns and axes share.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;

use crate::base::diagnostic::{Code, Diagnostic, Report};
use crate::base::source::Span;
use crate::facts::{Fact, Format, Precision, Style};
use crate::files::toml_text::{TomlText, Value};

pub(super) const KEYS: [&str; 4] = ["format", "digits", "significant", "unit"];

/// A float has no more digits than this.
const MAX_SIGNIFICANT: u8 = 17;

/// A `value` with its format, as a module writes it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an expression in straight quotes")]
pub(super) struct WithFormat<V = Spanned<String>> {
    pub value: V,
    pub format: Option<Spanned<Style>>,
    pub digits: Option<Spanned<u8>>,
    pub significant: Option<Spanned<u8>>,
    pub unit: Option<Spanned<String>>,
}

impl<V> WithFormat<V> {
    pub(super) fn bare(value: V) -> Self {
        Self {
            value,
            format: None,
            digits: None,
            significant: None,
            unit: None,
        }
    }

    /// Reads `"…"` or `{ value = "…", … }`.
    pub(super) fn read(toml: TomlText<'_>, value: Value<'_>) -> Result<Self, Diagnostic>
    where
        V: DeserializeOwned,
    {
        if value.get_ref().is_str() {
            toml.read(value).map(Self::bare)
        } else {
            toml.read(value)
        }
    }

    /// Returns the value and the keys of its format apart.
    pub(super) fn split(self) -> (V, WithFormat<()>) {
        let format = WithFormat {
            value: (),
            format: self.format,
            digits: self.digits,
            significant: self.significant,
            unit: self.unit,
        };
        (self.value, format)
    }

    pub(super) fn has_format(&self) -> bool {
        self.format.is_some() || self.precision_span().is_some() || self.unit.is_some()
    }

    fn precision_span(&self) -> Option<Span> {
        let key = self.digits.as_ref().or(self.significant.as_ref());
        key.map(Spanned::span)
    }

    /// Returns the format, unless its keys contradict each other.
    pub(super) fn checked(&self, toml: TomlText<'_>) -> Result<Format, Diagnostic> {
        let refuse = |message: &str, hint: &str, span| {
            let error = Diagnostic::error(Code::BadValue, message).hint(hint);
            Err(toml.locate(error, span))
        };
        let precision = match (&self.digits, &self.significant) {
            (None, None) => Precision::Exact,
            (Some(digits), None) => Precision::Digits(*digits.get_ref()),
            (None, Some(digits)) if (1..=MAX_SIGNIFICANT).contains(digits.get_ref()) => {
                Precision::Significant(*digits.get_ref())
            }
            (None, Some(digits)) => {
                let message = format!("`significant` counts from 1 to {MAX_SIGNIFICANT} digits");
                return refuse(&message, "3 suits most measurements", digits.span());
            }
            (Some(_), Some(second)) => {
                return refuse(
                    "`digits` and `significant` both say how to round",
                    "keep one: `digits` counts decimal places, `significant` all digits",
                    second.span(),
                );
            }
        };
        let style = self.format.as_ref().map(|style| *style.get_ref());
        let unit = self.unit.as_ref();
        let for_numbers = self.precision_span().or(unit.map(Spanned::span));
        if let (Some(Style::Date), Some(span)) = (style, for_numbers) {
            return refuse("a date has no digits and no unit", "remove this key", span);
        }
        let unit = unit.map(|unit| unit.get_ref().trim());
        Ok(Format {
            style: style.unwrap_or_default(),
            precision,
            unit: unit.filter(|unit| !unit.is_empty()).map(Into::into),
        })
    }

    /// Returns `fact` in this format. An error in the fact is placed at `span`.
    pub(super) fn apply(
        &self,
        toml: TomlText<'_>,
        fact: &Fact,
        span: Span,
        report: &mut Vec<Diagnostic>,
    ) -> Option<Fact> {
        let format = report.keep(self.checked(toml))?;
        let formatted =
            report.keep(format.apply(fact).map_err(|error| toml.locate(error, span)))?;
        self.warn_of_zero(toml, &formatted, report);
        Some(formatted)
    }

    /// Warns if rounding makes a number in `formatted` read as nothing or as all: 0.00, or 100%.
    pub(super) fn warn_of_zero(
        &self,
        toml: TomlText<'_>,
        formatted: &Fact,
        report: &mut Vec<Diagnostic>,
    ) {
        let (key, digits) = match (&self.digits, &self.significant) {
            (Some(digits), _) => ("digits", digits),
            (_, Some(digits)) => ("significant", digits),
            _ => return,
        };
        if let Some((exact, shown, hint)) = first_misleading(formatted) {
            let message = format!("with `{key} = {digits}`, {exact} prints as {shown}");
            let warning = Diagnostic::warning(Code::RoundsToZero, message).hint(hint);
            report.push(toml.locate(warning, digits.span()));
        }
    }
}

/// Finds a number that only rounding makes zero or 100%. Returns it, what it prints as, and the remedy.
fn first_misleading(fact: &Fact) -> Option<(f64, String, &'static str)> {
    match fact {
        Fact::List(items) => items.iter().find_map(first_misleading),
        Fact::Table(table) => table.values().find_map(first_misleading),
        _ => {
            let (exact, shown) = (fact.as_f64()?, fact.as_decimal()?);
            let format = fact.format();
            let is_percent = format.style == Style::Percent || format.unit.as_deref() == Some("%");
            let rounded = shown.absolute.clone().trimmed_end();
            let hint = if shown.is_zero() {
                "write `significant = 2` in its place, or use a smaller unit"
            } else if is_percent && rounded == 100_u8.into() {
                "show more digits, or print the share that is left"
            } else {
                return None;
            };
            let unrounded = fact.reformatted(|format| format.precision = Precision::Exact);
            let sign = if is_percent { "%" } else { "" };
            (unrounded.as_decimal()?.absolute != rounded)
                .then(|| (exact, format!("{shown}{sign}"), hint))
        }
    }
}
