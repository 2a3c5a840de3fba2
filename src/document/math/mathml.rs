//! Converts prepared LaTeX to MathML, and puts in what the converter must not read or cannot write.

use std::sync::LazyLock;

use math_core::{LatexError, LatexToMathML, MathCoreConfig, MathDisplay};

use super::latex::Part;
use super::{Fault, broken};
use crate::base::ordering::Order as _;
use crate::base::source::Span;
use crate::base::text::escape;
use crate::base::url;
use crate::document::tree::{Prepared, StandIn};

static CONVERTER: LazyLock<LatexToMathML> = LazyLock::new(|| {
    // This admits `\widetilde` and its like, which not every font can stretch.
    let config = MathCoreConfig {
        allow_unreliable_rendering: true,
        ..MathCoreConfig::default()
    };
    LatexToMathML::new(config).expect("only a macro in the settings can fail, and there is none")
});

/// A stand-in is this prefix and an index. The converter keeps a number whole, wherever it stands.
const PREFIX: &str = "9731904";
const INDEX_DIGITS: usize = 5;

/// Each stand-in of a formula, with its position in the formula as written.
#[derive(Default)]
pub(super) struct StandIns(pub Vec<(StandIn, usize)>);

impl StandIns {
    /// Returns the token to write in its place.
    pub(super) fn add(&mut self, stand_in: StandIn, at: usize) -> Part {
        self.0.push((stand_in, at));
        Part::token(&number(self.0.len() - 1), at)
    }
}

fn number(index: usize) -> String {
    format!("{PREFIX}{index:0INDEX_DIGITS$}")
}

pub(super) fn has_stand_in(latex: &str) -> bool {
    latex.contains(PREFIX)
}

/// Converts a formula. `values` has the printed value of each of its operands, in order.
pub(crate) fn to_mathml(
    formula: &Prepared,
    is_display: bool,
    values: &[String],
) -> Result<String, Fault> {
    if formula.latex.trim().is_empty() {
        return Ok(String::new());
    }
    let display = match is_display {
        true => MathDisplay::Block,
        false => MathDisplay::Inline,
    };
    let converted = CONVERTER.convert_with_local_state(&formula.latex, display);
    let mut mathml = escape_strays(&converted.map_err(|error| explain(formula, &error))?.mathml);
    // A value may look like a stand-in, so the values go in only when all stand-ins have been found.
    let mut places: Vec<(Span, &str)> = Vec::new();
    for (index, (stand_in, at)) in formula.stand_ins.iter().enumerate().rev() {
        let (number, span) = (number(index), *at..*at + 1);
        if !mathml.contains(&number) {
            let hint =
                "write `\\%` for a per cent sign before it, and keep it out of font commands";
            return Err(broken(
                "a value or a reference cannot stand here",
                hint,
                span,
            ));
        }
        mathml = match stand_in {
            // The values are the first stand-ins, so nothing moves after their places are noted.
            StandIn::Value(operand) => {
                let value = values.get(*operand).map_or("", String::as_str);
                let found = mathml.match_indices(&number);
                places.extend(found.map(|(at, _)| (at..at + number.len(), value)));
                continue;
            }
            StandIn::OperatorName(latex) => {
                let name = operator_name(latex).map_err(|why| broken(&why, GENERAL_HINT, span))?;
                mathml.replace(&number, &escape(&name))
            }
            StandIn::Frame => {
                let start = format!("<mrow><mn>{number}</mn>");
                mathml.replace(&start, "<mrow class=\"boxed\">")
            }
            StandIn::Tag(text, label) => {
                let id = label.as_ref().map(|id| format!(" id=\"{}\"", escape(id)));
                let tag = format!("<mtext{}>({})", id.unwrap_or_default(), escape(text));
                mathml.replace(&format!("<mtext>({number})"), &tag)
            }
            StandIn::Reference {
                label,
                tag,
                has_brackets,
            } => {
                let (open, close) = if *has_brackets { ("(", ")") } else { ("", "") };
                let (id, tag) = (url::encode(label), escape(tag));
                let link = format!("<a href=\"#{id}\">{open}{tag}{close}</a>");
                let alone = format!("<mn>{number}</mn>");
                let mathml = mathml.replace(&alone, &format!("<mtext>{link}</mtext>"));
                mathml.replace(&number, &link)
            }
        };
    }
    places.order_by_key(|(span, _)| std::cmp::Reverse(span.start));
    for (span, value) in places {
        mathml.replace_range(span, &escape(value));
    }
    Ok(mathml)
}

/// Returns a formula as LaTeX on one line, with no comments and no macros, and with its values in place.
pub(crate) fn to_latex(formula: &Prepared, values: &[String]) -> String {
    let as_text = |text: &str| {
        let letters = text.chars().map(|letter| match letter {
            '%' | '$' | '&' | '#' | '_' | '{' | '}' => format!("\\{letter}"),
            '\\' => "\\backslash ".into(),
            _ => letter.into(),
        });
        String::from_iter(letters)
    };
    let mut latex = formula.latex.clone();
    // The values are the first stand-ins, so they go in last.
    for (index, (stand_in, _)) in formula.stand_ins.iter().enumerate().rev() {
        let text = match stand_in {
            StandIn::Value(operand) => as_text(values.get(*operand).map_or("", String::as_str)),
            StandIn::OperatorName(name) => name.clone(),
            StandIn::Frame => "\\boxed".into(),
            StandIn::Reference {
                tag,
                has_brackets: true,
                ..
            } => format!("({})", as_text(tag)),
            StandIn::Reference { tag, .. } | StandIn::Tag(tag, _) => as_text(tag),
        };
        latex = latex.replace(&number(index), &text);
    }
    latex.trim().replace('\n', " ")
}

fn explain(formula: &Prepared, error: &LatexError) -> Fault {
    let reason = error.error_message();
    let start = formula.offsets.original(error.0.start);
    let culprit = formula.latex.get(error.0.clone()).unwrap_or_default();
    let span = start..start + error.0.len();
    broken(&reason, &remedy(&reason, culprit), span)
}

/// Converted alone, the name is all that stands between the two tags of one `<mo>`.
fn operator_name(latex: &str) -> Result<String, String> {
    let converted = CONVERTER
        .convert_with_local_state(&format!("\\operatorname{{{latex}}}"), MathDisplay::Inline);
    let mathml = converted.map_err(|error| error.error_message())?.mathml;
    let inside = mathml
        .strip_prefix("<math><mo")
        .and_then(|rest| rest.strip_suffix("</mo></math>"));
    let name = inside.and_then(|inside| inside.split_once('>'));
    name.map(|(_, name)| name.to_owned())
        .ok_or_else(|| "this is no name of an operator".to_owned())
}

/// Escapes a `<` or `&` that the converter wrote as the one character of an element.
fn escape_strays(mathml: &str) -> String {
    mathml.replace("<<", "&lt;<").replace("&<", "&amp;<")
}

const GENERAL_HINT: &str =
    "check the spelling and the braces; a dollar sign that starts no formula is written `\\$`";

fn remedy(reason: &str, culprit: &str) -> String {
    let environment = reason
        .strip_prefix("Unknown environment \"")
        .and_then(|rest| rest.split('"').next());
    match environment.map(|name| name.trim_end_matches('*')) {
        Some("eqnarray") => {
            "write `align` in its place, with `&=` for `&=&`, and `&` for `& &`".into()
        }
        Some("tabular") => "write `array` in its place, or a table in Markdown".into(),
        Some(_) => {
            "use `align`, `gather`, `cases`, `array` or a matrix; a drawing goes into an image"
                .into()
        }
        None if reason.starts_with("Not valid in text mode") => match culprit {
            "_" => "write `\\_` for an underscore in text".into(),
            _ => format!("end the `\\text{{…}}` before `{culprit}`, and start another after it"),
        },
        None if reason.starts_with("Unknown command") => format!(
            "check the spelling; if it is a macro of yours, define it with `\\newcommand{{{culprit}}}{{…}}` or under \
             [macros]; a dollar sign that starts no formula is written `\\$`"
        ),
        None => GENERAL_HINT.into(),
    }
}
