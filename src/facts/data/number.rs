//! Numbers that are kept as written or refused. The callers have checked their syntax, and place the errors.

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
    i64::from_str_radix(digits, radix)
        .map(Fact::Int)
        .map_err(|_| {
            let prefix = match radix {
                2 => "0b",
                8 => "0o",
                16 => "0x",
                _ => "",
            };
            past_64_bits(&format_args!("{prefix}{}", brief(digits)))
        })
}

pub(super) fn float(text: &str) -> Result<Fact, Diagnostic> {
    let is_zero = || {
        !text
            .bytes()
            .take_while(|byte| !b"eE".contains(byte))
            .any(|byte| matches!(byte, b'1'..=b'9'))
    };
    match text.parse::<f64>() {
        Ok(value) if value.is_finite() && (value != 0.0 || is_zero()) => Ok(Fact::Float(value)),
        _ if is_not_finite(text) => Err(not_finite(text)),
        _ => Err(Diagnostic::error(
            Code::Limit,
            format!("{} is past the limit of 64 bits for decimals", brief(text)),
        )
        .hint(
            "their size goes from about 1e-323 to 1e308; change the unit, or give this one as text",
        )),
    }
}

/// Whether this is how some program prints NaN or an infinity.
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
