//! A formula as it is written, and as it is made ready for the conversion to MathML.

use std::sync::Arc;

use super::{Kind, Location, Node, Offsets};
use crate::base::source::{Source, Span};
use crate::locale::Placeholder;

#[derive(Clone, Default)]
pub(crate) struct Formula {
    pub latex: String,
    pub is_display: bool,
    /// The position of the LaTeX in the file, after the dollar signs.
    pub start: usize,
    pub prepared: Prepared,
    /// It could not be prepared, which has been reported.
    pub is_broken: bool,
}

/// A `\fact{name}` in a formula.
#[derive(Clone)]
pub(crate) struct Operand {
    pub placeholder: Placeholder,
    /// A negative value needs brackets here, as in (−3)² or 5 − (−3).
    pub needs_brackets: bool,
    /// A power or a factorial follows, so a value with a unit needs brackets too, as in (3 cm)².
    pub is_base: bool,
    /// Where it stands in the LaTeX.
    pub span: Span,
}

/// LaTeX with its macros expanded and its equations numbered. It is empty for a formula with an error.
#[derive(Clone, Default)]
pub(crate) struct Prepared {
    pub latex: String,
    /// Maps positions in `latex` to those in the formula as written.
    pub offsets: Offsets,
    /// Each stand-in, with its position in the formula as written.
    pub stand_ins: Vec<(StandIn, usize)>,
}

/// Something that the converter must not read or cannot write. A long number takes its place until the MathML is made.
#[derive(Clone)]
pub(crate) enum StandIn {
    /// The value of the operand with this index.
    Value(usize),
    /// The LaTeX of the argument of `\operatorname`.
    OperatorName(String),
    /// The number of an equation, and its `\label`.
    Tag(String, Option<String>),
    /// A `\ref` or `\eqref`. `tag` is the number of the equation that it names.
    Reference {
        label: String,
        tag: String,
        has_brackets: bool,
    },
    /// The start of a `\boxed` group.
    Frame,
}

impl Formula {
    /// Returns where a part of the LaTeX stands in `file`.
    pub(crate) fn locate(&self, file: &Arc<Source>, part: Span) -> Location {
        // A fault inside a macro may lie past the end of the formula as it is written.
        let in_file = |at: usize| self.start + at.min(self.latex.len());
        Location::new(file, in_file(part.start)..in_file(part.end))
    }
}

impl Node {
    /// Returns the operands of a formula, in order.
    pub(crate) fn operands(&self) -> impl Iterator<Item = &Operand> {
        self.children.iter().filter_map(|child| match &child.kind {
            Kind::Operand(operand) => Some(&**operand),
            _ => None,
        })
    }
}
