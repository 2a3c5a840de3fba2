//! Prepares a page's formulas in reading order, since they share macros, equation numbers and labels.

use crate::base::diagnostic::{Code, Diagnostic, Report, suggest};
use crate::document::math::{self, Macros, Typesetter};
use crate::document::tree::{Document, Kind, Location, Node, StandIn};

pub(super) fn prepare(
    document: &mut Document,
    macros: Option<&Macros>,
    report: &mut Vec<Diagnostic>,
) {
    let mut typesetter = Typesetter::default();
    typesetter.macros = macros.cloned().unwrap_or_default();
    let (source, front) = (&document.source, &document.front);
    for (name, body) in &front.macros {
        if let Err(message) = typesetter.macros.add(name, body) {
            let location = Location::new(source, front.find_key(source, name));
            report.push(location.error(Code::BadValue, &message, "correct this macro"));
        }
    }
    let mut has_formulas = false;
    document.walk_mut(|node| {
        if !matches!(node.kind, Kind::Formula(_)) || typesetter.is_past_limit() {
            return;
        }
        let operands = Vec::from_iter(node.operands().map(|operand| operand.span.start));
        if let Kind::Formula(formula) = &mut node.kind {
            let prepared = typesetter.prepare(&formula.latex, &operands);
            let file = &node.location.source;
            let prepared = prepared.map_err(|(error, span)| formula.locate(file, span).mark(error));
            formula.is_broken = prepared.is_err();
            formula.prepared = report.keep(prepared).unwrap_or_default();
            has_formulas = true;
        }
    });
    document.uses.formulas = has_formulas;
    // A formula may refer to a later one, so the references are filled in when all are numbered.
    if has_formulas && !typesetter.is_past_limit() {
        document.walk_mut(|node| fill_references(node, &typesetter, report));
    }
}

fn fill_references(node: &mut Node, typesetter: &Typesetter, report: &mut Vec<Diagnostic>) {
    let (Kind::Formula(formula), tags) = (&mut node.kind, typesetter.tags()) else {
        return;
    };
    for (stand_in, at) in &mut formula.prepared.stand_ins {
        match stand_in {
            StandIn::Reference { label, tag, .. } if tags.contains_key(label) => {
                tag.clone_from(&tags[label])
            }
            StandIn::Reference { label, .. } => {
                let hint = match tags.is_empty() {
                    true => format!("write `\\label{{{label}}}` in the equation"),
                    false => suggest(label, tags.keys().map(String::as_str)),
                };
                let message = format!("no equation of this page has the label `{label}`");
                let at = formula.start + *at;
                let location = Location::new(&node.location.source, at..at + 1);
                report.push(location.error(Code::Formula, &message, &hint));
            }
            _ => {}
        }
    }
}

impl Node {
    /// Converts a formula. `values` has the printed value of each of its operands, in order.
    ///
    /// Any other node gives nothing. So does a missing value, so a formula can be checked without its values.
    pub(crate) fn to_mathml(&self, values: &[String]) -> Result<String, Diagnostic> {
        let Kind::Formula(formula) = &self.kind else {
            return Ok(String::new());
        };
        let mathml = math::to_mathml(&formula.prepared, formula.is_display, values);
        mathml.map_err(|(error, span)| formula.locate(&self.location.source, span).mark(error))
    }
}
