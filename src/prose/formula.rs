//! LaTeX to MathML, with a hole for each `\fact{name}`.

use std::sync::LazyLock;

use math_core::{LatexToMathML, MathDisplay};

use super::builder::Builder;
use super::{Hole, Placeholder, placeholder};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::source::Span;

/// The converter recurses in more ways than `nesting` can see.
const MOST_BYTES: usize = 8 << 10;
const FACT: &str = "\\fact{";

static CONVERTER: LazyLock<LatexToMathML> = LazyLock::new(LatexToMathML::default);

pub(super) fn convert(builder: &mut Builder<'_>, latex: &str, display: bool, span: Span) -> String {
    let start = span.start + 1 + usize::from(display);
    builder.document.has_formulas = true;
    match mathml(builder, latex, display, start) {
        Ok(mathml) if display => format!(r#"<span class="formula" tabindex="0">{mathml}</span>"#),
        Ok(mathml) => mathml,
        Err((error, within)) => {
            builder.complain(error, start + within.start..start + within.end);
            String::new()
        }
    }
}

fn mathml(
    builder: &mut Builder<'_>,
    latex: &str,
    display: bool,
    start: usize,
) -> Result<String, (Diagnostic, Span)> {
    if nesting(latex) > limits::NESTING {
        return Err((limits::too_deep("this formula"), 0..latex.len()));
    }
    if latex.len() > MOST_BYTES {
        let error = Diagnostic::error(
            Code::Limit,
            format!(
                "this formula is longer than the limit of {} KiB",
                MOST_BYTES >> 10
            ),
        );
        return Err((error.hint("split it into several"), 0..latex.len()));
    }
    for placeholder::Found { span, parsed } in placeholder::find(latex, |_| false) {
        let Ok(Placeholder { name, .. }) = parsed else {
            continue;
        };
        if latex[span.clone()].starts_with("{{ ") {
            return Err((misplaced_placeholder(&name), span));
        }
        builder.hole(Hole::Lookalike(name), start + span.start..start + span.end);
    }
    // Each fact becomes a number of the same length, so that the converter's offsets stay right.
    let (mut numbered, mut typed, mut facts) = (latex.to_owned(), latex.to_owned(), Vec::new());
    for (at, _) in latex.match_indices(FACT) {
        let unclosed = || {
            (
                broken("this `\\fact` is not closed").hint("write `\\fact{name}`"),
                at..at + FACT.len(),
            )
        };
        let end = latex[at + FACT.len()..]
            .find(['{', '}'])
            .map(|end| at + FACT.len() + end)
            .filter(|end| latex[*end..].starts_with('}'))
            .ok_or_else(unclosed)?;
        let name = placeholder::parse_name(&latex[at + FACT.len()..end])
            .map_err(|error| (error, at..end + 1))?;
        let number = format!("97{:0width$}", facts.len(), width = end - at - 3);
        numbered.replace_range(at..=end, &format!("{{{number}}}"));
        typed.replace_range(at..=end, &" ".repeat(end + 1 - at));
        let hole = builder.hole(
            Hole::Operand {
                placeholder: Placeholder {
                    name,
                    forms: Vec::new(),
                },
                is_bound: is_bound(&latex[..at], &latex[end + 1..]),
            },
            start + at..start + end + 1,
        );
        facts.push((number, hole, at..end + 1));
    }
    builder.note_numbers(&typed.replace("{,}", ",").replace("\\,", " "), |at| {
        start + at
    });
    let display = if display {
        MathDisplay::Block
    } else {
        MathDisplay::Inline
    };
    let converted = CONVERTER.convert_with_local_state(&numbered, display).map_err(|error| {
        let hint = "check the spelling and the braces; a dollar sign that starts no formula is written `\\$`";
        (broken(&error.error_message()).hint(hint), error.0.clone())
    })?;
    let mut mathml = converted.mathml;
    // Longest first, since a short number may be the start of a long one.
    facts.sort_by_key(|(number, ..)| std::cmp::Reverse(number.len()));
    for (number, hole, span) in facts {
        if mathml.matches(&number).count() != 1 {
            return Err((
                broken("a value cannot stand here").hint(
                    "write `\\%` for a per cent sign before it, and keep it out of font commands",
                ),
                span,
            ));
        }
        mathml = mathml.replace(&number, &hole);
    }
    Ok(without_inline_styles(
        &mathml,
        &mut builder.document.formula_styles,
    ))
}

pub(crate) fn misplaced_placeholder(name: &str) -> Diagnostic {
    broken("a placeholder does not work inside a formula")
        .hint(format!("write `\\fact{{{name}}}` here"))
}

/// Whether a minus sign between these two would change the meaning, as in −3² or 5 − −3.
fn is_bound(before: &str, after: &str) -> bool {
    let openings = [
        "=", "<", ">", "(", "[", "{", ",", ";", "&", "\\le", "\\leq", "\\ge", "\\geq", "\\ne",
        "\\neq", "\\approx", "\\to",
    ];
    let starts_term = before.trim().is_empty()
        || openings
            .iter()
            .any(|opening| before.trim_end().ends_with(opening));
    !starts_term || after.trim_start_matches([' ', '}']).starts_with(['^', '!'])
}

fn broken(reason: &str) -> Diagnostic {
    Diagnostic::error(Code::Formula, format!("this formula is broken: {reason}"))
}

/// The deepest level of groups, and of commands that take the next command as their argument.
fn nesting(latex: &str) -> usize {
    let (mut groups, mut chain, mut deepest) = (0_usize, 0, 0);
    let mut rest = latex;
    while let Some(c) = rest.chars().next() {
        let name = rest[c.len_utf8()..]
            .split(|c: char| !c.is_ascii_alphabetic())
            .next()
            .filter(|_| c == '\\')
            .unwrap_or_default();
        match (c, name) {
            ('{', _) | (_, "left" | "begin") => (groups, chain) = (groups + 1, 0),
            ('}', _) | (_, "right" | "end") => (groups, chain) = (groups.saturating_sub(1), 0),
            ('\\' | '^' | '_', _) => chain += 1,
            (' ' | '[', _) => {}
            _ => chain = 0,
        }
        deepest = deepest.max(groups + chain / 2);
        rest = &rest[c.len_utf8() + name.len()..];
    }
    deepest
}

/// A Content-Security-Policy blocks `style` attributes, so their rules move to a style sheet.
fn without_inline_styles(mathml: &str, sheet: &mut String) -> String {
    let mut pieces = mathml.split(" style=\"");
    let mut result = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let in_tag = result.rfind('<') > result.rfind('>');
        match piece.split_once('"').filter(|_| in_tag) {
            Some((style, rest)) => {
                let name = format!(
                    "data-style=\"{:08x}\"",
                    xxhash_rust::xxh3::xxh3_64(style.as_bytes()) as u32
                );
                if !sheet.contains(&name) {
                    *sheet += &format!("math [{name}] {{ {style} }}\n");
                }
                result += &format!(" {name}{rest}");
            }
            None => result += &format!(" style=\"{piece}"),
        }
    }
    result
}
