//! Rewrites the LaTeX that the converter lacks, drops or does not escape.

use super::latex::{self, Input, Part, environment, text_of, with_depths};
use super::mathml::StandIns;
use super::{Fault, missing_argument};
use crate::document::tree::StandIn;

/// Each environment on the left is set as the one on the right, with these columns.
const ENVIRONMENTS: [(&str, &str, Option<&str>); 8] = [
    ("alignat", "align", None),
    ("alignat*", "align*", None),
    ("alignedat", "aligned", None),
    ("displaymath", "equation*", None),
    ("flalign", "align", None),
    ("flalign*", "align*", None),
    ("smallmatrix", "subarray", Some("cccccccccc")),
    ("split", "aligned", None),
];

/// The commands whose argument is text.
const TEXT: [&str; 7] = [
    r"\text", r"\textbf", r"\textit", r"\textrm", r"\textsc", r"\textsf", r"\texttt",
];
/// The commands that have a form with a star, apart from `\operatorname`.
const STARRED: [&str; 3] = [r"\tag", r"\hspace", r"\\"];
/// How the names of the commands that take a delimiter start.
const SIZES: [&str; 5] = [r"\left", r"\right", r"\middle", r"\big", r"\Big"];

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
            "\\operatorname" | "\\operatornamewithlimits" => {
                let has_star = input.take("*") || part.text() != "\\operatorname";
                let name = argument(&mut input)?;
                let has_limits = input.take("\\limits") || (!input.take("\\nolimits") && has_star);
                output.extend(operator(name, has_limits, at, stand_ins)?);
            }
            command if TEXT.contains(&command) => {
                output.extend(text(&part, argument(&mut input)?, stand_ins)?);
            }
            command if takes_delimiter(command) => {
                output.push(part);
                for (sign, angle) in [("<", "\\langle"), (">", "\\rangle")] {
                    if input.take(sign) {
                        output.push(Part::token(angle, at));
                        break;
                    }
                }
            }
            "\\begin" | "\\end" => {
                let name = argument(&mut input)?;
                // The converter needs no count of the columns.
                if part.text() == "\\begin" && text_of(&name).trim_end_matches('*').ends_with("at")
                {
                    argument(&mut input)?;
                }
                output.extend(environment_edge(part, name));
            }
            "\\\\" | "\\newline" => {
                skip_row_spacing(&mut input);
                output.push(Part::token("\\\\", at));
            }
            // The converter would take the star of `\approx*m` for a part of the command's name.
            "*" if output
                .last()
                .map(Part::text)
                .is_some_and(|last| last.starts_with('\\') && !STARRED.contains(&last)) =>
            {
                output.extend([Part::token(" ", at), part]);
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

/// Tells `\left` and `\bigl` from `\leftarrow` and `\bigcup`.
fn takes_delimiter(command: &str) -> bool {
    let mut endings = SIZES.iter().filter_map(|size| command.strip_prefix(size));
    endings.any(|ending| ["", "l", "r", "m"].contains(&ending.trim_start_matches('g')))
}

fn operator(
    name: Vec<Part>,
    has_limits: bool,
    at: usize,
    stand_ins: &mut StandIns,
) -> Result<Vec<Part>, Fault> {
    // The converter takes only text for a name, so one with a font such as `\mathbf` is set as a formula.
    // Its limits then stand beside it.
    if latex::write(&name).0.contains("\\math") {
        let upright = vec![
            Part::token("\\mathrm", at),
            Part::group(rewrite(name, stand_ins)?, at),
        ];
        return Ok(vec![Part::token("\\mathop", at), Part::group(upright, at)]);
    }
    // The converter writes the name unescaped, so it is converted apart.
    let name = stand_ins.add(StandIn::OperatorName(latex::write(&name).0), at);
    let command = if has_limits {
        "\\operatorname*"
    } else {
        "\\operatorname"
    };
    Ok(vec![Part::token(command, at), Part::group(vec![name], at)])
}

/// Ends a text before each formula in it: `\text{if $n$ is}` becomes `{\text{if }{n}\text{ is}}`.
fn text(command: &Part, inside: Vec<Part>, stand_ins: &mut StandIns) -> Result<Vec<Part>, Fault> {
    let is_edge = |part: &Part| matches!(part.text(), "$" | "\\(" | "\\)");
    let is_paired = inside.iter().filter(|part| is_edge(part)).count() % 2 == 0;
    let (mut output, at) = (Vec::new(), command.at);
    for (index, piece) in inside.split(|part| is_paired && is_edge(part)).enumerate() {
        let mut piece = rewrite(piece.to_vec(), stand_ins)?;
        if index % 2 == 0 {
            output.push(command.clone());
            // The converter drops a space after any command. LaTeX keeps one after a sign such as `\%`.
            for next in 1..piece.len() {
                let is_sign = matches!(piece[next - 1].text().as_bytes(), [b'\\', sign] if sign.is_ascii_punctuation());
                if is_sign && piece[next].is_space() {
                    piece[next].text = "~".into();
                }
            }
        }
        output.push(Part::group(piece, at + command.text().len()));
    }
    Ok(match output.len() {
        2 => output,
        _ => vec![Part::group(output, at)],
    })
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
