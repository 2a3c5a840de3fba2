//! Facts, whatever their source, and expressions over them.
//!
//! A `Fact` is a tree like JSON. `data` reads one from a file, and `command` from a program's
//! output. `Facts` (in `names`) is all that one module offers its page. `expression` computes new
//! facts from those, and a `Format` says how a number prints.
//!
//! For the CSV file `name,seconds⏎a,1.5`, `facts.look_up("rows.0.seconds")` is `Fact::Float(1.5)`,
//! and so is the expression `sum(columns.seconds)`.

pub(crate) mod command;
pub(crate) mod data;
mod date;
mod expression;
mod fact;
mod fit;
mod floats;
mod format;
mod names;
mod ranking;
mod table;
mod text_order;
mod typed;

pub(crate) use date::Date;
pub(crate) use expression::{
    Definitions, Evaluated, Expression, Fault, Order, PassedOn, Predicate, Provenance, Reads,
};
pub(crate) use fact::{Fact, Text, Tuple, fits_a_float, past_64_bits};
pub(crate) use fit::Fit;
pub(crate) use format::{Format, Precision, Style, group_alike, is_grouped};
pub(crate) use names::Facts;
use names::unknown_child;
pub(crate) use ranking::Rankings;
pub(crate) use table::{FactTable, SharedKeys};
pub(crate) use text_order::{TextOrder, instant};
pub(crate) use typed::Typed;
