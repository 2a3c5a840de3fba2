//! Rewrites the LaTeX that the converter lacks, drops or does not escape.

use super::latex::{self, Input, Part, environment, text_of, with_depths};
use super::mathml::StandIns;
use super::{Fault, missing_argument};
use crate::document::tree::StandIn;

/// Each environment on the left is set as the one on the right, with these columns.
const ENVIRONMENTS: [(&str, &str, Option<&str>); 5] = [
    ("displaymath", "equation*", None),
    ("flalign", "align", None),
    ("flalign*", "align*", None),
    ("smallmatrix", "subarray", Some("cccccccccc")),
    ("split", "aligned", None),
];

pub(super) fn rewrite(parts: Vec<Part>, stand_ins: &mut StandIns) -> Result<Vec<Part>, Fault> {
    let (mut input, mut output) = (Input(parts.into()), Vec::new());
    while let Some(part) = input.next() {
        let at = part.at;
        let argument = |input: &mut Input| input.argument().ok_or_else(|| missing_argument(&part));
        match part.text() {
            "\\boxed" => {
                let mut inside = vec![Part::token("\\displaystyle", at)];
                inside.extend(with_rows(rewrite(argument(&mut input)?, stand_ins)?));
                let frame = stand_ins.add(StandIn::Frame, at);
                output.push(Part::group(vec![frame, Part::group(inside, at)], at));
            }
            "\\eqref" | "\\ref" => {
                let label = text_of(&argument(&mut input)?);
                let reference = StandIn::Reference {
                    label,
                    tag: String::new(),
                    has_brackets: part.text() == "\\eqref",
                };
                output.push(Part::group(vec![stand_ins.add(reference, at)], at));
            }
            // The converter writes an operator's name unescaped, so it is converted apart.
            "\\operatorname" | "\\operatornamewithlimits" => {
                let command = format!("{}{}", part.text(), if input.take("*") { "*" } else { "" });
                let name = StandIn::OperatorName(latex::write(&argument(&mut input)?).0);
                output.push(Part::token(&command, at));
                output.push(Part::group(vec![stand_ins.add(name, at)], at));
            }
            "\\begin" | "\\end" => {
                let name = argument(&mut input)?;
                output.extend(environment_edge(part, name));
            }
            "\\\\" | "\\newline" => {
                skip_row_spacing(&mut input);
                output.push(Part::token("\\\\", at));
            }
            _ if part.is_group() => {
                let inside = with_rows(rewrite(part.inside, stand_ins)?);
                output.push(Part { inside, ..part });
            }
            _ => output.push(part),
        }
    }
    Ok(output)
}

/// Returns a `\begin` or `\end` with the name of an environment that the converter has.
fn environment_edge(edge: Part, name: Vec<Part>) -> Vec<Part> {
    let (at, written) = (edge.at, text_of(&name));
    let Some((_, known, columns)) = ENVIRONMENTS.iter().find(|(other, ..)| *other == written)
    else {
        let name_at = at + edge.text().len();
        return vec![edge, Part::group(name, name_at)];
    };
    let mut parts = Vec::from(Part::command(edge.text(), known, at));
    if let (Some(columns), "\\begin") = (columns, edge.text()) {
        parts.push(Part::group(vec![Part::token(columns, at)], at));
    }
    parts
}

/// Takes the `[2pt]` of `\\[2pt]`, which the converter would print.
fn skip_row_spacing(input: &mut Input) {
    let ahead: String = input.0.iter().take(12).map(Part::text).collect();
    let inside = ahead.strip_prefix('[').unwrap_or_default();
    let (length, _) = inside.split_once(']').unwrap_or_default();
    let unit = length.trim_start_matches(|c: char| c.is_ascii_digit() || "-. ".contains(c));
    if unit != length && ["pt", "em", "ex", "mm", "cm", "px"].contains(&unit) {
        input.optional_argument();
    }
}

/// Sets the lines of `a \\ b` as rows. Outside an environment the converter would run them together.
pub(super) fn with_rows(parts: Vec<Part>) -> Vec<Part> {
    let last = parts
        .iter()
        .rposition(|part| !part.is_space() && part.text() != "\\\\");
    let has = |text: &str| {
        with_depths(&parts[..last.unwrap_or(0)])
            .any(|(depth, part)| depth == 0 && part.text() == text)
    };
    match (has("\\\\"), has("&")) {
        (true, true) => environment("aligned", parts),
        (true, false) => environment("gathered", parts),
        (false, _) => parts,
    }
}
