//! Reads a number as it is written, or refuses it.
//!
//! The caller has checked the syntax, and gives each error its place.

use super::brief;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::facts::{Fact, past_64_bits};

/// Reads a number in base ten, which is whole if it has only digits after its sign.
pub(super) fn decimal(text: &str) -> Result<Fact, Diagnostic> {
    let unsigned = text.trim_start_matches('-');
    if unsigned.bytes().all(|byte| byte.is_ascii_digit()) {
        whole(text, 10)
    } else {
        float(text)
    }
}

pub(super) fn whole(digits: &str, radix: u32) -> Result<Fact, Diagnostic> {
    let prefix = match radix {
        2 => "0b",
        8 => "0o",
        16 => "0x",
        _ => "",
    };
    match i64::from_str_radix(digits, radix) {
        Ok(whole) => Ok(Fact::Int(whole)),
        Err(_) => Err(past_64_bits(&format_args!("{prefix}{}", brief(digits)))),
    }
}

pub(super) fn float(text: &str) -> Result<Fact, Diagnostic> {
    match text.parse::<f64>() {
        Ok(value) if value.is_finite() && (value != 0.0 || spells_zero(text)) => {
            Ok(Fact::Float(value))
        }
        _ if is_not_finite(text) => Err(not_finite(text)),
        _ => Err(out_of_range(text)),
    }
}

/// Tells a true zero from a number so small that it was rounded to zero.
fn spells_zero(text: &str) -> bool {
    let mantissa = text.split(['e', 'E']).next().unwrap_or_default();
    !mantissa.contains(|c| matches!(c, '1'..='9'))
}

fn out_of_range(text: &str) -> Diagnostic {
    let message = format!("{} is past the limit of 64 bits for decimals", brief(text));
    Diagnostic::error(Code::Limit, message).hint(
        "their size goes from about 1e-323 to 1e308; change the unit, or give this one as text",
    )
}

/// Returns whether this is how some program prints NaN or an infinity.
pub(super) fn is_not_finite(word: &str) -> bool {
    let word = word.trim_start_matches(['+', '-']);
    ["nan", "inf", "infinity", "∞"]
        .iter()
        .any(|known| word.eq_ignore_ascii_case(known))
}

pub(super) fn not_finite(word: &str) -> Diagnostic {
    Diagnostic::error(
        Code::Data,
        format!(
            "`{}` is not a finite number, so it cannot be a fact",
            brief(word)
        ),
    )
    .hint("mend the calculation that gave it, or leave the value out")
}
