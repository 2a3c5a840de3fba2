//! Makes the node of a formula, with a child for each `\fact{name}` in it.

use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::document::math::{Fault, broken};
use crate::document::tree::{Formula, Kind, Location, Node, Operand};
use crate::locale::{Placeholder, placeholder};

const FACT: &str = "\\fact{";

/// `location` includes the dollar signs. The LaTeX itself is checked later, by `passes` and `to_mathml`.
pub(super) fn node(latex: &str, is_display: bool, location: Location) -> Result<Node, Diagnostic> {
    let quoted = super::prices::without_backticks(latex);
    let start = location.span().start + 1 + usize::from(is_display) + usize::from(quoted.is_some());
    starting_at(start, quoted.unwrap_or(latex), is_display, location)
}

/// Returns the paragraph that a `math` fence stands for.
pub(super) fn fenced(latex: &str, location: Location) -> Result<Node, Diagnostic> {
    let start = location.span().start + location.text().find('\n').map_or(0, |end| end + 1);
    let formula = starting_at(start, latex, true, location.clone())?;
    Ok(Node::new(Kind::Paragraph, location, [formula]))
}

fn starting_at(
    start: usize,
    latex: &str,
    is_display: bool,
    location: Location,
) -> Result<Node, Diagnostic> {
    let formula = Formula {
        latex: latex.to_owned(),
        is_display,
        start,
        ..Formula::default()
    };
    let locate = |span| formula.locate(&location.source, span);
    let names = names(latex).map_err(|(error, span)| locate(span).mark(error))?;
    let children = Vec::from_iter(
        names
            .into_iter()
            .map(|(kind, span)| Node::leaf(kind, locate(span))),
    );
    Ok(Node::new(Kind::Formula(formula.into()), location, children))
}

/// Finds each `{{name}}` and each `\fact{name}`.
fn names(latex: &str) -> Result<Vec<(Kind, Span)>, Fault> {
    let mut names = Vec::new();
    for placeholder::Found { span, parsed } in placeholder::find(latex, |_| false) {
        names.extend(
            parsed
                .ok()
                .map(|value| (Kind::BracedName(value.name.into()), span)),
        );
    }
    for (start, _) in latex.match_indices(FACT) {
        let operand = operand(latex, start)?;
        let span = operand.span.clone();
        names.push((Kind::Operand(operand.into()), span));
    }
    Ok(names)
}

fn operand(latex: &str, start: usize) -> Result<Operand, Fault> {
    /// After one of these, a minus sign needs no brackets.
    const OPENINGS: &str = r"= < > ( [ { , ; & \le \leq \ge \geq \ne \neq \approx \to";
    let inside = start + FACT.len();
    let next_brace = latex[inside..].find(['{', '}']).map(|at| inside + at);
    let Some(close) = next_brace.filter(|at| latex[*at..].starts_with('}')) else {
        let reason = "this `\\fact` is not closed";
        return Err(broken(reason, "write `\\fact{name}`", start..inside));
    };
    let (span, forms) = (start..close + 1, Vec::new());
    let name =
        placeholder::parse_name(&latex[inside..close]).map_err(|error| (error, span.clone()))?;
    let (before, after) = (latex[..start].trim_end(), &latex[span.end..]);
    let starts_term = before.is_empty() || OPENINGS.split(' ').any(|sign| before.ends_with(sign));
    let is_base = after.trim_start_matches([' ', '}']).starts_with(['^', '!']);
    Ok(Operand {
        placeholder: Placeholder { name, forms },
        needs_brackets: !starts_term || is_base,
        is_base,
        span,
    })
}

pub(crate) fn misplaced_placeholder(name: &str) -> Diagnostic {
    let hint = format!("write `\\fact{{{name}}}` here");
    broken("a placeholder does not work inside a formula", &hint, 0..0).0
}
