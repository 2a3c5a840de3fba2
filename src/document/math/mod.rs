//! Turns LaTeX into MathML. It knows formulas, and nothing of the pages that they stand in.
//!
//! A `Typesetter` takes formulas in reading order. For each it parses the LaTeX (`latex`), expands `macros`,
//! respells what the converter lacks (`rewrite`), and numbers the `equations`. Once the values are known, `mathml`
//! converts the result: `10^{\fact{n}}` with the value 3 gives `<msup><mn>10</mn><mn>3</mn></msup>`. `text` writes that
//! as `10^3`, for places where no markup can stand.

mod equations;
mod latex;
mod macros;
mod mathml;
mod rewrite;
mod text;

use std::collections::BTreeMap;

use equations::Equations;
use latex::Part;
pub(crate) use macros::Macros;
use mathml::StandIns;
pub(crate) use mathml::{to_latex, to_mathml};
pub(crate) use text::{bracketed, characters, to_text};

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::source::Span;
use crate::document::tree::{Prepared, StandIn};

/// The converter recurses in more ways than `nesting` can see, so the length is bounded too.
const MAX_BYTES: usize = 8 << 10;

/// An error, and its span within the LaTeX.
pub(crate) type Fault = (Diagnostic, Span);

/// What a run of formulas shares: the macros so far, and the count of equations.
#[derive(Default)]
pub(crate) struct Typesetter {
    pub macros: Macros,
    /// How much the macros have written so far.
    macro_bytes: usize,
    equations: Equations,
}

impl Typesetter {
    /// `operands` has the position of each `\fact{name}`, in order.
    pub(crate) fn prepare(&mut self, written: &str, operands: &[usize]) -> Result<Prepared, Fault> {
        check_size(written)?;
        let mut stand_ins = StandIns::default();
        let stand_in = |(index, at): (usize, &usize)| stand_ins.add(StandIn::Value(index), *at);
        let values = Vec::from_iter(operands.iter().enumerate().map(stand_in));
        let parts = with_values(latex::parse(written), &values);
        let parts = self.macros.expand(parts, &mut self.macro_bytes)?;
        check_size(&latex::write(&parts).0).map_err(|(error, _)| (error, 0..written.len()))?;
        let parts = rewrite::rewrite(parts, &mut stand_ins)?;
        let (latex, offsets) = latex::write(&self.equations.number(parts, &mut stand_ins)?);
        let stand_ins = stand_ins.0;
        Ok(Prepared {
            latex,
            offsets,
            stand_ins,
        })
    }

    /// Returns the number or tag of each equation so far, by its label.
    pub(crate) fn tags(&self) -> &BTreeMap<String, String> {
        &self.equations.tags
    }

    /// The macros have written too much, so every further formula would be refused.
    pub(crate) fn is_past_limit(&self) -> bool {
        self.macro_bytes > macros::MAX_PAGE_BYTES
    }
}

/// Puts a stand-in in place of each `\fact{name}`, since a value must not be read as LaTeX.
fn with_values(parts: Vec<Part>, values: &[Part]) -> Vec<Part> {
    let (mut input, mut output) = (parts.into_iter(), Vec::new());
    while let Some(mut part) = input.next() {
        if let Ok(index) = values.binary_search_by_key(&part.at, |value| value.at) {
            // The group with the name follows the command.
            input.next();
            part = Part::group(vec![values[index].clone()], part.at);
        } else if part.is_group() {
            part.inside = with_values(part.inside, values);
        }
        output.push(part);
    }
    output
}

fn check_size(latex: &str) -> Result<(), Fault> {
    let error = if nesting(latex) > limits::NESTING {
        limits::too_deep("this formula")
    } else if latex.len() > MAX_BYTES {
        let limit = MAX_BYTES >> 10;
        let message = format!("this formula is longer than the limit of {limit} KiB");
        Diagnostic::error(Code::Limit, message).hint("split it into several")
    } else {
        return Ok(());
    };
    Err((error, 0..latex.len()))
}

pub(crate) fn broken(reason: &str, hint: &str, span: Span) -> Fault {
    let message = format!("this formula is broken: {reason}");
    (Diagnostic::error(Code::Formula, message).hint(hint), span)
}

fn missing_argument(command: &Part) -> Fault {
    let name = command.text();
    let hint = format!("write `{name}{{…}}`, and close each brace");
    broken(
        &format!("`{name}` lacks an argument"),
        &hint,
        command.span(),
    )
}

/// Returns the deepest level of groups, and of commands that take the next command as their argument.
fn nesting(latex: &str) -> usize {
    let (mut groups, mut chain, mut deepest) = (0_usize, 0, 0);
    let mut rest = latex;
    while let Some(c) = rest.chars().next() {
        rest = &rest[c.len_utf8()..];
        let letters = rest.bytes().take_while(u8::is_ascii_alphabetic);
        let (command, after) = rest.split_at(if c == '\\' { letters.count() } else { 0 });
        match (c, command) {
            ('{', _) | (_, "left" | "begin") => (groups, chain) = (groups + 1, 0),
            ('}', _) | (_, "right" | "end") => (groups, chain) = (groups.saturating_sub(1), 0),
            ('\\' | '^' | '_', _) => chain += 1,
            (' ' | '[', _) => {}
            _ => chain = 0,
        }
        deepest = deepest.max(groups + chain / 2);
        rest = after;
    }
    deepest
}
