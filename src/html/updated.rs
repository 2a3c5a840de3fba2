//! A page's date, in its language.

use tera::Value;

use super::templates::table;
use crate::facts::Date;
use crate::locale::{DateLength, Language};

/// Returns the variable `page.updated`, for a day such as `2026-09-01`.
pub(super) fn variable(day: &str, language: &Language) -> Option<Value> {
    let date = language.locale.date(Date::parse(day)?, DateLength::Long);
    let text = language.message("frame.updated", &[("date", date.as_str().into())]);
    Some(table([("date", day.into()), ("text", text.into())]))
}
