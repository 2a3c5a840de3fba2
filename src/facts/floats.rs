//! Compares and adds floats as a reader expects. Their digits past the 14th are noise, as in
//! 0.30000000000000004.

pub(super) const RELIABLE_DIGITS: i16 = 14;

/// A float holds every whole number up to this exactly.
const EXACT_WHOLES: f64 = (1_u64 << 53) as f64;

/// The powers of ten that a float holds exactly.
const POWERS: [f64; 23] = [
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16,
    1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
];

/// Tells whether two numbers are less than half a unit of their 14th digit apart.
pub(super) fn agree(a: f64, b: f64) -> bool {
    let (gap, size) = ((a - b).abs(), a.abs().max(b.abs()));
    let last_place = || libm::exp10(libm::log10(size).floor() + 1.0 - f64::from(RELIABLE_DIGITS));
    a == b || (gap < size * 1e-13 && gap < last_place() / 2.0 && (gap < 0.5 || size > EXACT_WHOLES))
}

/// Removes the noise before a number is rounded. `0.29 * 100` is 28.999999999999996, which `floor`
/// would make 28. This returns 29, and likewise for halves. Other numbers stay as they are.
pub(super) fn snapped(number: f64) -> f64 {
    let half = (number * 2.0).round() / 2.0;
    if agree(number, half) { half } else { number }
}

/// Adds as on paper if both numbers are decimals of up to 15 digits.
///
/// Otherwise `421.1 - 421.0` would be 0.10000000000002274, with its noise moved up into the digits that count.
pub(super) fn add(a: f64, b: f64) -> f64 {
    let size = a.abs().max(b.abs());
    let fitting = POWERS.partition_point(|power| size * power < 1e15);
    let scale = POWERS[fitting.saturating_sub(1)];
    let (whole_a, whole_b) = ((a * scale).round(), (b * scale).round());
    if whole_a / scale == a && whole_b / scale == b {
        (whole_a + whole_b) / scale
    } else if agree(a, -b) {
        0.0
    } else {
        a + b
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(2000))]

        #[test]
        fn decimals_add_as_whole_numbers_do(a in -99_999_999..99_999_999_i64, b in -99_999..99_999_i64, places in 0..12) {
            let decimal = |whole: i64| format!("{whole}e-{places}").parse::<f64>().unwrap();
            prop_assert_eq!(add(decimal(a), decimal(b)), decimal(a + b));
        }

        #[test]
        fn the_fourteenth_digit_counts_and_the_sixteenth_does_not(digits in 10_i64.pow(13)..10_i64.pow(14) - 1, exponent in -40..-2) {
            let number = |digits: i64, more: &str| format!("{digits}.{more}e{exponent}").parse::<f64>().unwrap();
            prop_assert!(!agree(number(digits, "0"), number(digits + 1, "0")));
            prop_assert!(agree(number(digits, "49"), number(digits, "51")));
        }
    }
}
