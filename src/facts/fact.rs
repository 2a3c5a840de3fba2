//! The tree of facts that every source yields.

use std::fmt;
use std::sync::Arc;

use fixed_decimal::{Decimal, FloatPrecision, SignDisplay};
use indexmap::IndexMap;
use serde::{Serialize, Serializer};

use super::FactTable;
use super::format::{Format, Formatted, Precision};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;

/// A value in the tree of facts. It is cheap to clone, and its floats are finite.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Fact {
    #[default]
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    /// A number or a date with a format. Only printing sees the format.
    Formatted(Arc<Formatted>),
    Text(Text),
    List(Arc<[Fact]>),
    /// A list that prints as 7-5-3.
    Tuple(Arc<[Fact]>),
    Table(FactTable),
}

// Large data is mostly facts, so their size decides how much memory it takes.
const _: () = assert!(size_of::<Fact>() <= 24);

/// A text that is cheap to clone. Up to 23 bytes are stored inline, without an allocation.
pub(crate) type Text = smol_str::SmolStr;

/// A list that prints joined by hyphens. In a solver's output it becomes a `Fact::Tuple`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Tuple {
    #[serde(rename = "$tuple")]
    pub items: Vec<u64>,
}

impl Fact {
    /// Converts a solver's output.
    pub(crate) fn from_serialize(output: &impl Serialize) -> Result<Self, Diagnostic> {
        let json = serde_json::to_value(output).map_err(|error| {
            Diagnostic::error(
                Code::Solver,
                format!("the solver's output is not a tree of facts: {error}"),
            )
            .hint("return tables with text keys, lists, text and numbers of up to 64 bits")
        })?;
        Self::from_output(json, 0)
    }

    fn from_output(json: serde_json::Value, depth: usize) -> Result<Self, Diagnostic> {
        use serde_json::Value;
        if depth > limits::NESTING {
            return Err(limits::too_deep("the solver's output"));
        }
        let inner = |value| Self::from_output(value, depth + 1);
        Ok(match json {
            Value::Null => Self::Null,
            Value::Bool(value) => Self::Bool(value),
            Value::Number(number) => match (number.as_i64(), number.as_f64()) {
                (Some(whole), _) => Self::Int(whole),
                (None, Some(float)) if number.is_f64() => Self::Float(float),
                _ => return Err(past_64_bits(&number)),
            },
            Value::String(text) => Self::Text(text.into()),
            Value::Array(items) => {
                Self::List(items.into_iter().map(inner).collect::<Result<_, _>>()?)
            }
            Value::Object(mut table) => {
                if let Some(Value::Array(items)) = table.get_mut("$tuple") {
                    let items = items.drain(..).map(inner).collect::<Result<_, _>>()?;
                    return Ok(Self::Tuple(items));
                }
                let mut entries = IndexMap::with_capacity(table.len());
                for (key, value) in table {
                    entries.insert(key, inner(value)?);
                }
                Self::table(entries)
            }
        })
    }

    pub(crate) fn list(items: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }

    pub(crate) fn table(entries: IndexMap<String, Fact>) -> Self {
        Self::Table(entries.into())
    }

    pub(crate) fn as_list(&self) -> Option<&[Fact]> {
        match self {
            Self::List(items) | Self::Tuple(items) => Some(items),
            _ => None,
        }
    }

    pub(crate) fn as_table(&self) -> Option<&FactTable> {
        if let Self::Table(table) = self {
            Some(table)
        } else {
            None
        }
    }

    /// Returns the fact without its format. It is never `Formatted`.
    pub(crate) fn plain(&self) -> &Self {
        match self {
            Self::Formatted(formatted) => &formatted.plain,
            _ => self,
        }
    }

    pub(crate) fn format(&self) -> &Format {
        match self {
            Self::Formatted(formatted) => &formatted.format,
            _ => &Format::NONE,
        }
    }

    /// Returns this number or date in another format. `Format::apply` checks that it is one.
    pub(crate) fn with_format(&self, format: Format) -> Self {
        let plain = match (self.plain(), format.precision) {
            // A whole number that prints as 2.00 becomes a float, so that expressions and the JSON
            // treat it as one too.
            (&Self::Int(whole), Precision::Digits(1..)) if fits_a_float(whole) => {
                Self::Float(whole as f64)
            }
            (plain, _) => plain.clone(),
        };
        if format == Format::NONE {
            return plain;
        }
        Self::Formatted(Arc::new(Formatted { plain, format }))
    }

    /// Returns this number or date with one part of its format changed.
    pub(crate) fn reformatted(&self, change: impl FnOnce(&mut Format)) -> Self {
        let mut format = self.format().clone();
        change(&mut format);
        self.with_format(format)
    }

    /// Returns a number that prints with `digits` decimal places.
    pub(crate) fn rounded(value: f64, digits: u8) -> Self {
        Self::Float(value).reformatted(|format| format.precision = Precision::Digits(digits))
    }

    pub(crate) fn as_f64(&self) -> Option<f64> {
        match *self.plain() {
            Self::Int(whole) => Some(whole as f64),
            Self::Float(value) => Some(value),
            _ => None,
        }
    }

    /// Returns a number with the digits that a reader sees.
    pub(crate) fn as_decimal(&self) -> Option<Decimal> {
        let exact = match *self.plain() {
            Self::Int(whole) => whole.into(),
            Self::Float(value) => Decimal::try_from_f64(value, FloatPrecision::RoundTrip).ok()?,
            _ => return None,
        };
        let shown = self.format().round(exact);
        Some(shown.with_sign_display(SignDisplay::Negative))
    }

    /// Returns the number of items or entries, if this is a list or a table.
    pub(crate) fn length(&self) -> Option<usize> {
        let entries = self.as_table().map(FactTable::len);
        entries.or(self.as_list().map(<[Self]>::len))
    }

    /// Returns the entry of a table, or the item of a list if `key` is an index.
    pub(crate) fn child(&self, key: &str) -> Option<&Fact> {
        match self {
            Self::Table(table) => table.get(key),
            _ => self.as_list()?.get(key.parse::<usize>().ok()?),
        }
    }

    /// Returns what sort of fact this is, for messages.
    pub(crate) fn kind(&self) -> &'static str {
        match self {
            Self::Null => "an empty value",
            Self::Bool(_) => "true or false",
            Self::Int(_) | Self::Float(_) => "a number",
            Self::Formatted(_) => self.plain().kind(),
            Self::Text(_) => "text",
            Self::List(_) | Self::Tuple(_) => "a list",
            Self::Table(_) => "a table",
        }
    }
}

/// Returns whether a float keeps every digit of a whole number of this size.
pub(crate) fn fits_a_float(whole: i64) -> bool {
    whole.unsigned_abs() <= 1 << 53
}

pub(crate) fn past_64_bits(number: &dyn fmt::Display) -> Diagnostic {
    Diagnostic::error(
        Code::Limit,
        format!("{number} is past the limit of 64 bits for whole numbers"),
    )
    .hint(format!(
        "whole numbers are never rounded, and go up to {}; give a larger one as text",
        i64::MAX
    ))
}

impl Serialize for Fact {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_none(),
            Self::Bool(value) => value.serialize(serializer),
            Self::Int(value) => value.serialize(serializer),
            Self::Float(value) => value.serialize(serializer),
            Self::Formatted(_) => self.plain().serialize(serializer),
            Self::Text(text) => serializer.serialize_str(text),
            Self::List(items) | Self::Tuple(items) => items.serialize(serializer),
            Self::Table(table) => table.serialize(serializer),
        }
    }
}

/// A fact displays as JSON for messages, and a long one is cut short.
impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut buffer = [0; 160];
        let mut free = &mut buffer[..];
        let fits = serde_json::to_writer(&mut free, self).is_ok();
        let unused = free.len();
        let json = String::from_utf8_lossy(&buffer[..buffer.len() - unused]);
        let ellipsis = if fits { "" } else { "…" };
        write!(f, "{json}{ellipsis}")
    }
}

macro_rules! from_whole_numbers {
    ($($whole:ty),*) => {$(
        /// A number past `i64` becomes a float. Solvers refuse input that would give one.
        impl From<$whole> for Fact {
            fn from(value: $whole) -> Self {
                let wide = i128::try_from(value).unwrap_or(i128::MAX);
                i64::try_from(wide).map_or(Self::Float(value as f64), Self::Int)
            }
        }
    )*};
}
from_whole_numbers!(i32, i64, u32, u64, usize);

impl From<&str> for Fact {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Fact {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl From<Tuple> for Fact {
    fn from(tuple: Tuple) -> Self {
        Self::Tuple(tuple.items.into_iter().map(Self::from).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_is_half_up_padded_and_never_minus_zero() {
        let shown = |value, digits| {
            Fact::rounded(value, digits)
                .as_decimal()
                .unwrap()
                .to_string()
        };
        assert_eq!(
            [
                shown(0.125, 2),
                shown(1.0, 1),
                shown(-0.004, 2),
                shown(2.5, 0)
            ],
            ["0.13", "1.0", "0.00", "3"]
        );
    }

    #[test]
    fn a_whole_number_past_64_bits_is_refused_not_rounded() {
        assert_eq!(
            Fact::from_serialize(&i64::MAX).unwrap(),
            Fact::Int(i64::MAX)
        );
        assert!(
            Fact::from_serialize(&u64::MAX)
                .unwrap_err()
                .to_string()
                .contains("64 bits")
        );
    }
}
