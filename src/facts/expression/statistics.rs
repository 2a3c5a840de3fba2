//! Sums, extremes and statistics of lists of numbers.

use std::cmp::Ordering;

use super::arithmetic::{fraction, whole};
use super::compare::order;
use super::fault::{does_not_take, error};
use super::run::Run;
use super::syntax::Function;
use super::value::{Computed, Value};
use crate::base::diagnostic::Diagnostic;
use crate::facts::floats::add;

/// Computes a sum, an extreme or a statistic, of one list or of all the arguments. These have been
/// read.
pub(super) fn summarize<'a>(
    run: &mut Run<'a>,
    function: Function,
    mut arguments: Vec<Value<'a>>,
) -> Computed<'a> {
    let list = match &arguments[..] {
        [only] if only.list_length().is_some() => arguments.remove(0),
        _ => Value::list(arguments),
    };
    if function == Function::Sum && list.list_length() == Some(0) {
        let hint = "check the filter against the data; where nothing is a right answer, write sum([0] + list)";
        return Err(of_nothing(function).hint(hint));
    }
    match function {
        Function::Sum => sum(run, &list),
        Function::Greatest => extreme(run, function, &list, Ordering::Greater),
        Function::Least => extreme(run, function, &list, Ordering::Less),
        Function::Mean => Value::finite(mean(&sample(run, function, &list)?)),
        Function::Median => Value::finite(quantile(&mut sample(run, function, &list)?, 0.5)),
        _ => match &sample(run, function, &list)?[..] {
            [_] => Err(error(
                "`stdev` needs at least two numbers",
                "one measurement has no spread: repeat it",
            )),
            sample => Value::finite(standard_deviation(sample)),
        },
    }
}

pub(super) fn quantile_of<'a>(
    run: &mut Run<'a>,
    list: &Value<'a>,
    share: &Value<'a>,
) -> Computed<'a> {
    if list.list_length().is_none() {
        return Err(does_not_take(Function::Quantile, list.kind()));
    }
    let Ok(share @ 0.0..=1.0) = fraction(share) else {
        let message = "`quantile` takes a share from 0 to 1";
        return Err(error(message, "write 0.95 for the 95th percentile"));
    };
    Value::finite(quantile(&mut sample(run, Function::Quantile, list)?, share))
}

/// Reads a list that must hold numbers only, and at least one. Returns whether they are all whole.
fn check_numbers<'a>(
    run: &mut Run<'a>,
    function: Function,
    list: &Value<'a>,
) -> Result<bool, Diagnostic> {
    let length = list.list_length().unwrap_or(0);
    if length == 0 {
        return Err(of_nothing(function));
    }
    run.budget.spend(2 * length)?;
    let mut are_whole = true;
    for position in 0..length {
        match run.read_item(list, position) {
            Value::Int(_) => {}
            Value::Float(_) => are_whole = false,
            other => return Err(no_number(function, position, &other)),
        }
    }
    Ok(are_whole)
}

fn numbers<'a>(run: &mut Run<'a>, list: &Value<'a>) -> impl Iterator<Item = Value<'a>> {
    (0..list.list_length().unwrap_or(0)).map(move |position| run.read_item(list, position))
}

fn sample<'a>(
    run: &mut Run<'a>,
    function: Function,
    list: &Value<'a>,
) -> Result<Vec<f64>, Diagnostic> {
    check_numbers(run, function, list)?;
    let length = list.list_length().unwrap_or(0);
    run.budget.hold(length * size_of::<f64>())?;
    run.budget.spend(2 * length)?;
    numbers(run, list).map(|number| fraction(&number)).collect()
}

/// Fractions are added from left to right, as `+` adds them.
fn sum<'a>(run: &mut Run<'a>, list: &Value<'a>) -> Computed<'a> {
    if check_numbers(run, Function::Sum, list)? {
        let wide = |number| match number {
            Value::Int(whole) => i128::from(whole),
            _ => 0,
        };
        return whole(numbers(run, list).map(wide).sum());
    }
    let plus = |total, number| fraction(&number).map(|number| add(total, number));
    Value::finite(numbers(run, list).try_fold(0.0, plus)?)
}

fn extreme<'a>(
    run: &mut Run<'a>,
    function: Function,
    list: &Value<'a>,
    wanted: Ordering,
) -> Computed<'a> {
    let are_whole = check_numbers(run, function, list)?;
    let mut best = run.read_item(list, 0);
    for number in numbers(run, list) {
        if !are_whole {
            fraction(&number)?;
        }
        if order(&number, &best)? == wanted {
            best = number;
        }
    }
    Ok(best)
}

fn of_nothing(function: Function) -> Diagnostic {
    let name = function.signature().bare_name();
    error(
        format!("`{name}` runs over nothing here: the list is empty"),
        "check the filter against the data",
    )
}

fn no_number(function: Function, position: usize, item: &Value<'_>) -> Diagnostic {
    let (name, kind) = (function.signature().bare_name(), item.kind());
    let hint = match item {
        Value::Null => "leave out the empty values with list.filter(x, x != null)",
        Value::Text(_) => "choose a column of numbers, or convert text with list.map(x, double(x))",
        _ => {
            "pick the numbers first, as in rows.map(row, row.seconds) or table.map(key, table[key])"
        }
    };
    error(
        format!("`{name}` takes a list of numbers, and item {position} is {kind}"),
        hint,
    )
}

/// A number held as the sum of two floats, which has about twice the digits of one.
#[derive(Clone, Copy, Default)]
struct Wide {
    high: f64,
    low: f64,
}

impl Wide {
    /// Knuth's two-sum keeps what the addition rounds away.
    fn plus(self, term: f64) -> Self {
        let high = self.high + term;
        let term_kept = high - self.high;
        let lost = (self.high - (high - term_kept)) + (term - term_kept);
        let low = self.low + lost;
        Self { high, low }
    }

    fn plus_square_of(self, term: Self) -> Self {
        let square = term.high * term.high;
        let lost = libm::fma(term.high, term.high, -square);
        self.plus(square).plus(lost + 2.0 * term.high * term.low)
    }

    fn over(self, divisor: f64) -> Self {
        let high = (self.high + self.low) / divisor;
        let low = (libm::fma(-high, divisor, self.high) + self.low) / divisor;
        Self { high, low }
    }

    /// One step of Newton's method corrects the last digit.
    fn square_root(self) -> f64 {
        let root = self.high.sqrt();
        if root == 0.0 {
            return 0.0;
        }
        root + (libm::fma(-root, root, self.high) + self.low) / (2.0 * root)
    }
}

/// Returns a power of two near the largest magnitude. Dividing by it keeps sums and squares in range.
fn scale_of(sample: &[f64]) -> f64 {
    let largest = sample
        .iter()
        .fold(f64::MIN_POSITIVE, |largest, x| largest.max(x.abs()));
    libm::scalbn(1.0, libm::ilogb(largest))
}

fn scaled_mean(sample: &[f64], scale: f64) -> Wide {
    let total = sample
        .iter()
        .fold(Wide::default(), |total, x| total.plus(x / scale));
    total.over(sample.len() as f64)
}

fn mean(sample: &[f64]) -> f64 {
    let scale = scale_of(sample);
    let mean = scaled_mean(sample, scale);
    (mean.high + mean.low) * scale
}

/// Returns the standard deviation of a sample, which divides by one less than its size.
fn standard_deviation(sample: &[f64]) -> f64 {
    let scale = scale_of(sample);
    let mean = scaled_mean(sample, scale);
    let mut squares = Wide::default();
    for x in sample {
        let deviation = Wide::default()
            .plus(x / scale)
            .plus(-mean.high)
            .plus(-mean.low);
        squares = squares.plus_square_of(deviation);
    }
    squares.over(sample.len() as f64 - 1.0).square_root() * scale
}

/// Interpolates between the two nearest ranks: definition 7 of Hyndman and Fan (1996).
fn quantile(sample: &mut [f64], share: f64) -> f64 {
    let rank = share * (sample.len() - 1) as f64;
    let (_, &mut below, higher) = sample.select_nth_unstable_by(rank as usize, f64::total_cmp);
    let above = higher.iter().copied().reduce(f64::min).unwrap_or(below);
    match rank.fract() {
        0.0 => below,
        0.5 => below.midpoint(above),
        weight => below + (above - below) * weight,
    }
}
