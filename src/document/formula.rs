//! LaTeX formulas, the `\fact{name}` values in them, and their conversion to MathML.

use std::cmp::Reverse;
use std::sync::LazyLock;

use html5gum::{Token, Tokenizer};
use math_core::{LatexToMathML, MathDisplay};

use super::builder::Builder;
use super::{Kind, Location, Node};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::source::Span;
use crate::base::text::escape;
use crate::locale::{Placeholder, placeholder};

/// The converter recurses in more ways than `nesting` can see, so the length is bounded too.
const MAX_BYTES: usize = 8 << 10;
const FACT: &str = "\\fact{";

static CONVERTER: LazyLock<LatexToMathML> = LazyLock::new(LatexToMathML::default);

pub(crate) struct Formula {
    pub latex: String,
    pub is_display: bool,
    /// The position of the LaTeX in the file, after the dollar signs.
    pub(super) start: usize,
}

pub(crate) struct Operand {
    pub placeholder: Placeholder,
    /// A negative value needs brackets here, as in (−3)² or 5 − (−3).
    pub needs_brackets: bool,
    /// The span of the `\fact{name}` within the LaTeX.
    pub(super) span: Span,
}

/// An error, and its span within the LaTeX.
type Fault = (Diagnostic, Span);

/// Returns the node of a formula. Its LaTeX is checked in full only by `to_mathml`.
pub(super) fn parse(
    builder: &mut Builder<'_>,
    latex: &str,
    is_display: bool,
    span: Span,
) -> Option<Node> {
    let start = span.start + 1 + usize::from(is_display);
    let in_file = |within: Span| start + within.start..start + within.end;
    builder.has_formulas = true;
    match check_size(latex).and_then(|()| references(latex)) {
        Ok(references) => {
            let leaf = |(kind, within)| Node::leaf(kind, builder.location(in_file(within)));
            let children: Vec<Node> = references.into_iter().map(leaf).collect();
            let formula = Formula {
                latex: latex.to_owned(),
                is_display,
                start,
            };
            Some(Node::new(
                Kind::Formula(formula.into()),
                builder.location(span),
                children,
            ))
        }
        Err((error, within)) => {
            builder.report(error, in_file(within));
            None
        }
    }
}

fn check_size(latex: &str) -> Result<(), Fault> {
    if nesting(latex) > limits::NESTING {
        return Err((limits::too_deep("this formula"), 0..latex.len()));
    }
    if latex.len() > MAX_BYTES {
        let message = format!(
            "this formula is longer than the limit of {} KiB",
            MAX_BYTES >> 10
        );
        let error = Diagnostic::error(Code::Limit, message).hint("split it into several");
        return Err((error, 0..latex.len()));
    }
    Ok(())
}

/// Finds each `{{name}}` and each `\fact{name}`.
fn references(latex: &str) -> Result<Vec<(Kind, Span)>, Fault> {
    let mut references = Vec::new();
    for placeholder::Found { span, parsed } in placeholder::find(latex, |_| false) {
        let Ok(Placeholder { name, .. }) = parsed else {
            continue;
        };
        if latex[span.clone()].starts_with("{{ ") {
            return Err((misplaced_placeholder(&name), span));
        }
        references.push((Kind::BracedName(name.into()), span));
    }
    for (start, _) in latex.match_indices(FACT) {
        let operand = operand(latex, start)?;
        let span = operand.span.clone();
        references.push((Kind::Operand(operand.into()), span));
    }
    Ok(references)
}

fn operand(latex: &str, start: usize) -> Result<Operand, Fault> {
    let inside = start + FACT.len();
    let next_brace = latex[inside..].find(['{', '}']).map(|at| inside + at);
    let Some(close) = next_brace.filter(|at| latex[*at..].starts_with('}')) else {
        let error = broken("this `\\fact` is not closed").hint("write `\\fact{name}`");
        return Err((error, start..inside));
    };
    let span = start..close + 1;
    let name =
        placeholder::parse_name(&latex[inside..close]).map_err(|error| (error, span.clone()))?;
    Ok(Operand {
        placeholder: Placeholder {
            name,
            forms: Vec::new(),
        },
        needs_brackets: needs_brackets(&latex[..span.start], &latex[span.end..]),
        span,
    })
}

pub(super) fn operands(formula: &Node) -> impl Iterator<Item = &Operand> {
    formula
        .children
        .iter()
        .filter_map(|child| match &child.kind {
            Kind::Operand(operand) => Some(&**operand),
            _ => None,
        })
}

/// Converts a formula node. `values` has the printed value of each of its operands, in order.
pub(crate) fn to_mathml(node: &Node, values: &[String]) -> Result<String, Diagnostic> {
    let Kind::Formula(formula) = &node.kind else {
        return Ok(String::new());
    };
    convert(formula, operands(node).zip(values)).map_err(|(error, within)| {
        let span = formula.start + within.start..formula.start + within.end;
        Location::new(&node.location.source, span).mark(error)
    })
}

/// Reports what `to_mathml` would, for a command that knows no values. Any other node passes.
pub(crate) fn check(node: &Node) -> Result<(), Diagnostic> {
    to_mathml(node, &vec![String::new(); operands(node).count()]).map(drop)
}

fn convert<'a>(
    formula: &Formula,
    operands: impl Iterator<Item = (&'a Operand, &'a String)>,
) -> Result<String, Fault> {
    // A value must not be read as LaTeX, so a number stands in for it during the conversion.
    // The number is as long as the `\fact`, which keeps the converter's offsets right.
    let mut latex = formula.latex.clone();
    let mut stand_ins = Vec::new();
    for (index, (operand, value)) in operands.enumerate() {
        let number = format!("97{index:0width$}", width = operand.span.len() - 4);
        latex.replace_range(operand.span.clone(), &format!("{{{number}}}"));
        stand_ins.push(StandIn {
            number,
            operand,
            value,
        });
    }
    let display = if formula.is_display {
        MathDisplay::Block
    } else {
        MathDisplay::Inline
    };
    let converted = CONVERTER.convert_with_local_state(&latex, display).map_err(|error| {
        let hint = "check the spelling and the braces; a dollar sign that starts no formula is written `\\$`";
        (broken(&error.error_message()).hint(hint), error.0.clone())
    })?;
    with_values(converted.mathml, stand_ins)
}

struct StandIn<'a> {
    number: String,
    operand: &'a Operand,
    value: &'a str,
}

fn with_values(mut mathml: String, mut stand_ins: Vec<StandIn<'_>>) -> Result<String, Fault> {
    // A short number may be the start of a long one, so the long ones are blanked out first.
    stand_ins.sort_by_key(|stand_in| Reverse(stand_in.number.len()));
    let mut places = Vec::new();
    for StandIn {
        number,
        operand,
        value,
    } in stand_ins
    {
        let found: Vec<usize> = mathml.match_indices(&number).map(|(at, _)| at).collect();
        let [start] = found[..] else {
            let hint =
                "write `\\%` for a per cent sign before it, and keep it out of font commands";
            return Err((
                broken("a value cannot stand here").hint(hint),
                operand.span.clone(),
            ));
        };
        let span = start..start + number.len();
        mathml.replace_range(span.clone(), &" ".repeat(number.len()));
        places.push((span, value));
    }
    places.sort_by_key(|(span, _)| Reverse(span.start));
    for (span, value) in places {
        mathml.replace_range(span, &escape(value));
    }
    Ok(mathml)
}

/// Returns the characters that the converter's MathML shows.
pub(crate) fn characters(mathml: &str) -> String {
    let mut text = String::new();
    for token in Tokenizer::new(mathml).flatten() {
        if let Token::String(piece) = token {
            text += &String::from_utf8_lossy(&piece);
        }
    }
    text
}

pub(crate) fn misplaced_placeholder(name: &str) -> Diagnostic {
    broken("a placeholder does not work inside a formula")
        .hint(format!("write `\\fact{{{name}}}` here"))
}

/// Tells whether a minus sign between these two texts would change the meaning.
fn needs_brackets(before: &str, after: &str) -> bool {
    const OPENINGS: &str = r"= < > ( [ { , ; & \le \leq \ge \geq \ne \neq \approx \to";
    let before = before.trim();
    let starts_term =
        before.is_empty() || OPENINGS.split(' ').any(|opening| before.ends_with(opening));
    !starts_term || after.trim_start_matches([' ', '}']).starts_with(['^', '!'])
}

fn broken(reason: &str) -> Diagnostic {
    Diagnostic::error(Code::Formula, format!("this formula is broken: {reason}"))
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
