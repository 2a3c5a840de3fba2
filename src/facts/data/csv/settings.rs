//! The `[csv]` section, which answers what a file leaves in ambiguity.

use encoding_rs::Encoding;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::numbers::DecimalMark;

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct CsvSettings {
    #[serde(deserialize_with = "delimiter")]
    pub(super) delimiter: Option<u8>,
    pub(super) decimal: Option<DecimalMark>,
    #[serde(deserialize_with = "encoding")]
    pub encoding: Option<&'static Encoding>,
    /// The line that names the columns, or 0 if none does.
    pub(super) header: Option<usize>,
    /// How many rows to leave out below the names, and at the end.
    pub(super) skip: Option<usize>,
    pub(super) footer: Option<usize>,
    pub(super) totals: Option<Totals>,
    pub(super) missing: Vec<String>,
    pub(super) text: Vec<String>,
}

/// What becomes of the rows that are labelled as totals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Totals {
    Drop,
    Keep,
}

fn delimiter<'de, D: Deserializer<'de>>(value: D) -> Result<Option<u8>, D::Error> {
    let text = String::deserialize(value)?;
    match text.as_bytes() {
        [byte] if !b"\"\r\n".contains(byte) => Ok(Some(*byte)),
        _ => Err(D::Error::custom(format!(
            "{text:?}, expected one ASCII character, such as \";\", or \"\\t\" for a tab"
        ))),
    }
}

fn encoding<'de, D: Deserializer<'de>>(value: D) -> Result<Option<&'static Encoding>, D::Error> {
    let label = String::deserialize(value)?;
    let unknown = || format!("{label:?}, expected an encoding's name, such as \"windows-1252\"");
    let encoding = Encoding::for_label_no_replacement(label.as_bytes());
    Ok(Some(encoding.ok_or_else(|| D::Error::custom(unknown()))?))
}
