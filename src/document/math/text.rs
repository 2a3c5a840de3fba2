//! Writes MathML as plain text, for a browser's tab, a link preview or a text alternative.

use crate::base::html_events::{self, Event};

/// Returns the characters that MathML shows, one after another: `103` for 10³. Ids are made from these.
pub(crate) fn characters(mathml: &str) -> String {
    let mut text = String::new();
    html_events::read(mathml.as_bytes(), &mut |event| {
        if let Event::String { value } = event {
            text += &String::from_utf8_lossy(value);
        }
    });
    text
}

/// Returns a formula as one would type it on a line: `10^3`, `1/2`, `√(n+1)`.
pub(crate) fn to_text(mathml: &str) -> String {
    // The texts of the children of each open element, below those of the elements around it.
    let mut open: Vec<Vec<String>> = vec![Vec::new()];
    let mut barless = Vec::new();
    html_events::read(mathml.as_bytes(), &mut |event| {
        let text = match event {
            Event::CloseStartTag { self_closing } if !self_closing => return open.push(Vec::new()),
            Event::CloseStartTag { .. } => String::new(),
            // A binomial coefficient is a fraction without a bar.
            Event::AttributeName {
                name: b"linethickness",
            } => return barless.push(open.len()),
            Event::String { value } => String::from_utf8_lossy(value).into_owned(),
            Event::EndTag { name } => {
                let children = open.pop().unwrap_or_default();
                let is_stack = barless.pop_if(|depth| *depth == open.len()).is_some();
                element(if is_stack { b"mtr" } else { name }, &children)
            }
            _ => return,
        };
        open.last_mut()
            .into_iter()
            .for_each(|parent| parent.push(text.clone()));
    });
    Vec::from_iter(open.concat().concat().split_whitespace()).join(" ")
}

fn element(name: &[u8], children: &[String]) -> String {
    let part = |index: usize| bracketed(children[index].trim());
    let gap = if children.concat().starts_with(' ') {
        " "
    } else {
        ""
    };
    // The space after a script keeps it from the next symbol, as in `x^2 y`. `row` drops it where none is needed.
    match (name, children) {
        // A prime or an accent needs no sign before it.
        (b"msup" | b"mover" | b"munder", [base, mark]) if is_accent(mark) => {
            format!("{base}{mark}")
        }
        (b"msup" | b"mover", [_, _]) => format!("{gap}{}^{} ", part(0), part(1)),
        (b"msub" | b"munder", [_, _]) => format!("{gap}{}_{} ", part(0), part(1)),
        (b"msubsup" | b"munderover", [_, _, _]) => {
            format!("{gap}{}_{}^{} ", part(0), part(1), part(2))
        }
        (b"mfrac", [_, _]) => format!(" {}/{} ", part(0), part(1)),
        (b"mroot", [_, _]) => format!("{}^(1/{}) ", part(0), part(1)),
        (b"msqrt", _) => format!("√{} ", bracketed(row(children).trim())),
        (b"mtr", _) => children.join(" "),
        (b"mtable", _) => children.join("; "),
        (b"mo", [name]) if name.starts_with(char::is_alphabetic) => format!(" {name} "),
        (b"mspace", _) => " ".to_owned(),
        (b"mtext", _) => children.concat(),
        _ => row(children),
    }
}

fn is_accent(text: &str) -> bool {
    !text.contains(|c: char| c.is_ascii_alphanumeric() || "+−∞∗".contains(c) || c.is_lowercase())
}

/// Joins the parts of a row. A space between two stays only where letters or digits would run together.
fn row(parts: &[String]) -> String {
    parts.iter().fold(String::new(), |row, part| {
        let (left, right) = (row.trim_end_matches(' '), part.trim_start_matches(' '));
        let are_apart = left.ends_with(|c: char| !c.is_alphanumeric() && c != ',')
            || right.starts_with(|c: char| !c.is_alphanumeric() && c != '√');
        match are_apart {
            true => format!("{left}{right}"),
            false => format!("{row}{part}"),
        }
    })
}

/// Puts brackets around all but one symbol, number or word: `n` and `2.5` stay, and `2n` becomes `(2n)`.
pub(crate) fn bracketed(text: &str) -> String {
    let is_number = text.chars().all(|c| c.is_numeric() || c == '.');
    let is_word = text.chars().all(char::is_alphabetic);
    let inside = text
        .strip_prefix('(')
        .and_then(|rest| rest.strip_suffix(')'));
    let has_them = inside.is_some_and(|inside| !inside.contains(['(', ')']));
    match is_number || is_word || has_them || text.chars().count() == 1 {
        true => text.to_owned(),
        false => format!("({text})"),
    }
}
