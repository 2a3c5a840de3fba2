//! Converts prepared LaTeX to MathML, and puts in what the converter must not read or cannot write.

use std::sync::LazyLock;

use math_core::{LatexError, LatexToMathML, MathDisplay};

use super::latex::Part;
use super::numbering::Labels;
use super::{Fault, broken};
use crate::base::source::Span;
use crate::base::text::escape;
use crate::base::url;
use crate::document::tree::Offsets;

static CONVERTER: LazyLock<LatexToMathML> = LazyLock::new(LatexToMathML::default);

/// A stand-in is this prefix and an index. The converter keeps a number whole, wherever it stands.
const PREFIX: &str = "9731904";
const INDEX_DIGITS: usize = 5;

/// Something that a number takes the place of during the conversion.
pub(super) enum StandIn {
    /// The value of the operand with this index.
    Value(usize),
    /// The LaTeX of the argument of `\operatorname`.
    OperatorName(String),
    Tag {
        text: String,
        label: Option<String>,
    },
    Reference {
        label: String,
        has_brackets: bool,
    },
    /// The start of a `\boxed` group.
    Frame,
}

/// Each stand-in of a formula, with its position in the formula as written.
#[derive(Default)]
pub(super) struct StandIns(pub Vec<(StandIn, usize)>);

impl StandIns {
    /// Returns the token to write in its place.
    pub(super) fn add(&mut self, stand_in: StandIn, at: usize) -> Part {
        self.0.push((stand_in, at));
        Part::token(number(self.0.len() - 1), at)
    }
}

fn number(index: usize) -> String {
    format!("{PREFIX}{index:0INDEX_DIGITS$}")
}

pub(super) fn has_stand_in(latex: &str) -> bool {
    latex.contains(PREFIX)
}

/// A formula that is ready for the converter.
pub(super) struct Prepared {
    pub latex: String,
    /// Maps positions in `latex` to those in the formula as written.
    pub offsets: Offsets,
    pub stand_ins: StandIns,
}

impl Prepared {
    pub(super) fn to_mathml(
        &self,
        is_display: bool,
        values: &[String],
        labels: Option<&Labels>,
    ) -> Result<String, Fault> {
        if self.latex.trim().is_empty() {
            return Ok(String::new());
        }
        let display = if is_display {
            MathDisplay::Block
        } else {
            MathDisplay::Inline
        };
        let converted = CONVERTER.convert_with_local_state(&self.latex, display);
        let mut mathml = escape_strays(&converted.map_err(|error| self.explain(&error))?.mathml);
        // The values are the first stand-ins, so they go in last, and none is searched for a stand-in.
        let mut places: Vec<(Span, &str)> = Vec::new();
        for (index, (stand_in, at)) in self.stand_ins.0.iter().enumerate().rev() {
            let number = number(index);
            let misplaced = || {
                let hint =
                    "write `\\%` for a per cent sign before it, and keep it out of font commands";
                (
                    broken("a value or a reference cannot stand here").hint(hint),
                    *at..*at + 1,
                )
            };
            if !mathml.contains(&number) {
                return Err(misplaced());
            }
            match stand_in {
                StandIn::Value(operand) => {
                    let value = values.get(*operand).map_or("", String::as_str);
                    places.extend(
                        mathml
                            .match_indices(&number)
                            .map(|(at, _)| (at..at + number.len(), value)),
                    );
                }
                _ => {
                    mathml = stand_in
                        .written_into(&mathml, &number, labels)
                        .map_err(|reason| (broken(&reason).hint(GENERAL_HINT), *at..*at + 1))?
                }
            }
        }
        places.sort_by_key(|(span, _)| std::cmp::Reverse(span.start));
        for (span, value) in places {
            mathml.replace_range(span, &escape(value));
        }
        Ok(mathml)
    }

    fn explain(&self, error: &LatexError) -> Fault {
        let reason = error.error_message();
        let start = self.offsets.in_file(error.0.start);
        let culprit = self.latex.get(error.0.clone()).unwrap_or_default();
        (
            broken(&reason).hint(remedy(&reason, culprit)),
            start..start + error.0.len(),
        )
    }
}

impl StandIn {
    fn written_into(
        &self,
        mathml: &str,
        number: &str,
        labels: Option<&Labels>,
    ) -> Result<String, String> {
        Ok(match self {
            Self::Value(_) => mathml.to_owned(),
            Self::OperatorName(latex) => mathml.replace(number, &escape(&operator_name(latex)?)),
            Self::Frame => mathml.replace(
                &format!("<mrow><mn>{number}</mn>"),
                "<mrow class=\"boxed\">",
            ),
            Self::Tag { text, label } => {
                let id = label
                    .as_ref()
                    .map(|label| format!(" id=\"{}\"", escape(label)));
                let tag = format!("<mtext{}>({})", id.unwrap_or_default(), escape(text));
                mathml.replace(&format!("<mtext>({number})"), &tag)
            }
            Self::Reference {
                label,
                has_brackets,
            } => {
                let tag = escape(
                    labels
                        .and_then(|labels| labels.get(label))
                        .map_or("", String::as_str),
                );
                let tag = if *has_brackets {
                    format!("({tag})")
                } else {
                    tag.into_owned()
                };
                let link = format!("<a href=\"#{}\">{tag}</a>", url::encode(label));
                let alone = mathml.replace(
                    &format!("<mn>{number}</mn>"),
                    &format!("<mtext>{link}</mtext>"),
                );
                alone.replace(number, &link)
            }
        })
    }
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
        Some("alignat" | "alignedat") => {
            "write `align` or `aligned` in its place, without the count of columns".into()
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
