//! LaTeX formulas, the `\fact{name}` values in them, and their conversion to MathML.

mod latex;
mod macros;
mod mathml;
mod numbering;
mod rewrite;

use std::sync::{Arc, OnceLock};

use latex::Part;
pub(crate) use macros::Macros;
use mathml::{Prepared, StandIn, StandIns};
use numbering::{Labels, Numbering};

use super::builder::Builder;
use super::{Kind, Location, Node};
use crate::base::diagnostic::{Code, Diagnostic, suggest};
use crate::base::html_events::{self, Event};
use crate::base::limits;
use crate::base::source::Span;
use crate::locale::{Placeholder, placeholder};

/// The converter recurses in more ways than `nesting` can see, so the length is bounded too.
const MAX_BYTES: usize = 8 << 10;
const FACT: &str = "\\fact{";

pub(crate) struct Formula {
    pub latex: String,
    pub is_display: bool,
    /// The position of the LaTeX in the file, after the dollar signs.
    pub(super) start: usize,
    prepared: Prepared,
    labels: Arc<OnceLock<Labels>>,
}

/// What the formulas of one page share.
#[derive(Default)]
pub(super) struct PageFormulas {
    pub macros: Macros,
    /// How much the macros have written so far.
    macro_bytes: usize,
    numbering: Numbering,
    /// A formula may refer to a later one, so the labels are shared once the whole page is parsed.
    labels: Arc<OnceLock<Labels>>,
    references: Vec<(String, Location)>,
}

pub(crate) struct Operand {
    pub placeholder: Placeholder,
    /// A negative value needs brackets here, as in (−3)² or 5 − (−3).
    pub needs_brackets: bool,
    /// A power or a factorial follows, so a value with a unit needs brackets too, as in (3 cm)².
    pub is_base: bool,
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
    let prepared = check_size(latex).and_then(|()| {
        let references = references(latex)?;
        Ok((builder.formulas.prepare(latex, &references)?, references))
    });
    let (prepared, references) = prepared
        .map_err(|(error, within)| builder.report(error, in_file(within)))
        .ok()?;
    for (stand_in, at) in &prepared.stand_ins.0 {
        note_label(builder, stand_in, in_file(*at..*at + 1));
    }
    let leaf = |(kind, within)| Node::leaf(kind, builder.location(in_file(within)));
    let children: Vec<Node> = references.into_iter().map(leaf).collect();
    let labels = builder.formulas.labels.clone();
    let formula = Formula {
        latex: latex.to_owned(),
        is_display,
        start,
        prepared,
        labels,
    };
    Some(Node::new(
        Kind::Formula(formula.into()),
        builder.location(span),
        children,
    ))
}

/// Makes a label an anchor of the page, and keeps a reference to check at the page's end.
fn note_label(builder: &mut Builder<'_>, stand_in: &StandIn, span: Span) {
    match stand_in {
        StandIn::Tag {
            label: Some(label), ..
        } if !builder.anchors.ids.insert(label.clone()) => {
            let error = Diagnostic::error(
                Code::DuplicateId,
                format!("the id `{label}` is taken on this page"),
            );
            builder.report(error.hint("choose another label"), span);
        }
        StandIn::Reference { label, .. } => {
            let location = builder.location(span);
            builder.formulas.references.push((label.clone(), location));
        }
        _ => {}
    }
}

impl PageFormulas {
    pub(super) fn are_past_limit(&self) -> bool {
        self.macro_bytes > macros::PAGE_BYTES
    }

    fn prepare(&mut self, written: &str, references: &[(Kind, Span)]) -> Result<Prepared, Fault> {
        let mut stand_ins = StandIns::default();
        let mut numbers = Vec::new();
        for (_, span) in references
            .iter()
            .filter(|(kind, _)| matches!(kind, Kind::Operand(_)))
        {
            numbers.push(stand_ins.add(StandIn::Value(numbers.len()), span.start));
        }
        let parts = self.macros.expand(
            with_values(latex::parse(written), &numbers),
            &mut self.macro_bytes,
        )?;
        let whole = |(error, _): Fault| (error, 0..written.len());
        check_size(&latex::write(&parts).0).map_err(whole)?;
        let parts = rewrite::rewrite(parts, &mut stand_ins)?;
        let (latex, offsets) = latex::write(&self.numbering.number(parts, &mut stand_ins)?);
        Ok(Prepared {
            latex,
            offsets,
            stand_ins,
        })
    }

    /// Shares the page's labels with its formulas, and returns an error for each reference to none of them.
    pub(super) fn finish(self) -> Vec<Diagnostic> {
        let labels = self.labels.get_or_init(|| self.numbering.labels);
        let mut known: Vec<&str> = labels.keys().map(String::as_str).collect();
        known.sort_unstable();
        let mut errors = Vec::new();
        for (label, location) in self
            .references
            .iter()
            .filter(|(label, _)| !labels.contains_key(label))
        {
            let hint = match known[..] {
                [] => format!("write `\\label{{{label}}}` in the equation"),
                _ => suggest(label, known.iter().copied()),
            };
            let error = Diagnostic::error(
                Code::Formula,
                format!("no equation of this page has the label `{label}`"),
            );
            errors.push(location.mark(error.hint(hint)));
        }
        errors
    }
}

/// Puts a number in place of each `\fact{name}`, since a value must not be read as LaTeX.
fn with_values(parts: Vec<Part>, numbers: &[Part]) -> Vec<Part> {
    let (mut input, mut output) = (parts.into_iter(), Vec::new());
    while let Some(part) = input.next() {
        let number = numbers.binary_search_by_key(&part.at(), Part::at);
        output.push(match (part, number) {
            (
                Part::Group {
                    parts,
                    at,
                    is_closed,
                },
                _,
            ) => Part::Group {
                parts: with_values(parts, numbers),
                at,
                is_closed,
            },
            (token, Ok(index)) => {
                // The group with the name follows the command.
                input.next();
                Part::group(vec![numbers[index].clone()], token.at())
            }
            (token, Err(_)) => token,
        });
    }
    output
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
        is_base: is_base(&latex[span.end..]),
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
    let mathml = formula
        .prepared
        .to_mathml(formula.is_display, values, formula.labels.get());
    mathml.map_err(|(error, within)| {
        // A fault inside a macro may lie past the end of the formula as it is written.
        let in_file = |at: usize| formula.start + at.min(formula.latex.len());
        let span = in_file(within.start)..in_file(within.end);
        Location::new(&node.location.source, span).mark(error)
    })
}

/// Reports what `to_mathml` would, for a command that knows no values. Any other node passes.
pub(crate) fn check(node: &Node) -> Result<(), Diagnostic> {
    to_mathml(node, &vec![String::new(); operands(node).count()]).map(drop)
}

/// Returns the characters that the converter's MathML shows.
pub(crate) fn characters(mathml: &str) -> String {
    let mut text = String::new();
    html_events::read(mathml.as_bytes(), &mut |event| {
        if let Event::String { value } = event {
            text += &String::from_utf8_lossy(value);
        }
    });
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
    !starts_term || is_base(after)
}

fn is_base(after: &str) -> bool {
    after.trim_start_matches([' ', '}']).starts_with(['^', '!'])
}

fn missing_argument(command: &Part) -> Fault {
    let name = command.text();
    let error = broken(&format!("`{name}` lacks an argument"))
        .hint(format!("write `{name}{{…}}`, and close each brace"));
    (error, command.at()..command.at() + name.len())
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
