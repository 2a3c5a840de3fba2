//! A module's `[values]`, and the `Evaluator` that computes them and every other expression of the
//! module's file.
//!
//! With `total = "sum(columns.seconds)"`, the evaluator adds `total` to the facts. `value_reads`
//! notes that it rests on `columns.seconds`, so that the evidence of a claim on `total` can name
//! the rows. `typed_numbers` finds numbers typed into texts and units, and `spans` points an error
//! at its place within the quotes.

mod evaluator;
mod spans;
mod typed_numbers;
mod value_reads;

pub(super) use evaluator::Evaluator;
