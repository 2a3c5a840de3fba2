//! Takes a segment's inline Markdown out of its file, and fits such text into another.

use crate::base::source::Span;
use crate::base::text::has_byte;
use crate::document::{Kind, Location, Node};

/// What opens a block when it starts a line.
const OPENERS: [&str; 13] = [
    ">", ": ", "- ", "+ ", "* ", "```", "~~~", ":::", "!!! ", "??? ", "???+ ", "=== ", "/// ",
];
const LONGEST_ENTITY: usize = 34;

/// Returns where inline nodes are written, without the white space around them.
pub(super) fn locate(nodes: &[Node]) -> Option<Location> {
    let (first, last) = (nodes.first()?, nodes.last()?);
    let source = &first.location.source;
    let (file, mut start, mut end) = (
        source.text(),
        first.location.span().start,
        last.location.span().end,
    );
    // A text node leaves out the backslash of an opening escape, and the rest of a closing entity.
    if matches!(first.kind, Kind::Text(_)) && file[..start].ends_with('\\') {
        start -= 1;
    }
    if matches!(last.kind, Kind::Text(_)) {
        end = end_of_entity(file, start..end).unwrap_or(end);
    }
    let text = file.get(start..end)?;
    let span = end - text.trim_ascii_start().len()..start + text.trim_ascii_end().len();
    (!span.is_empty()).then(|| Location::new(source, span))
}

fn end_of_entity(file: &str, span: Span) -> Option<usize> {
    let name_start = span.start + file.get(span.clone())?.rfind('&')? + 1;
    let mut name = file[name_start..].bytes().take(LONGEST_ENTITY);
    let name_end =
        name_start + name.position(|byte| !byte.is_ascii_alphanumeric() && byte != b'#')?;
    file[name_end..]
        .starts_with(';')
        .then(|| span.end.max(name_end + 1))
}

/// Returns what must start a further line of the text at `location`, to stay in its quotes and lists.
pub(super) fn indentation(location: &Location) -> String {
    let before = &location.source.text()[..location.span().start];
    let line = &before[before.rfind('\n').map_or(0, |end| end + 1)..];
    let text = line.trim_start_matches(|c: char| c.is_ascii_digit() || " \t>-+*.)".contains(c));
    let markers = line[..line.len() - text.len()].chars();
    let mut indentation: String = markers
        .map(|c| if c == '>' || c == '\t' { c } else { ' ' })
        .collect();
    if text.starts_with("[^") {
        indentation += "    ";
    } else if let Some(definition) = text.strip_prefix(": ") {
        indentation += &" ".repeat(text.len() - definition.trim_start().len());
    }
    indentation
}

/// Returns the text at `location` with its line breaks, but without the markers of the blocks around it.
pub(super) fn lines(location: &Location) -> String {
    let Some((first, rest)) = location.text().split_once('\n') else {
        return location.text().to_owned();
    };
    let quotes = indentation(location).matches('>').count();
    let mut text = first.to_owned();
    for line in rest.split('\n') {
        let mut line = line.trim_ascii_start();
        for _ in 0..quotes {
            line = line.strip_prefix('>').unwrap_or(line).trim_ascii_start();
        }
        text.push('\n');
        text += line;
    }
    text
}

/// Returns Markdown in the one spelling that every way of wrapping it shares.
pub(super) fn unwrapped(lines: &str) -> String {
    if !lines.contains('\n') && !lines.contains("  ") {
        return lines.trim_ascii().to_owned();
    }
    // A paragraph's list of attributes needs its own line.
    if let Some((text, list)) = lines.trim_ascii().rsplit_once('\n')
        && let Some(inside) = list.strip_prefix('{').and_then(|it| it.strip_suffix('}'))
        && !inside.starts_with('{')
        && (inside.trim_start().starts_with([':', '.', '#']) || inside.contains('='))
    {
        return format!("{}\n{list}", joined(text));
    }
    joined(lines)
}

fn joined(lines: &str) -> String {
    let mut text = String::new();
    let (mut in_code, mut in_formula) = (false, false);
    for line in lines.trim_ascii().split('\n') {
        let line_start = text.len();
        if has_byte(line, |it| it == b'`') || line.contains("  ") {
            for c in line.trim_ascii().chars() {
                in_code ^= c == '`';
                if c != ' ' || in_code || !text.ends_with(' ') {
                    text.push(c);
                }
            }
        } else {
            text += line.trim_ascii();
        }
        in_formula ^= line.contains('$') && line.matches("$$").count() % 2 == 1;
        let backslashes = text[line_start..]
            .bytes()
            .rev()
            .take_while(|byte| *byte == b'\\');
        // In a formula, `%` starts a comment that ends with its line.
        text += match backslashes.count() % 2 == 1 || (in_formula && line.contains('%')) {
            true => "\n",
            false if line.ends_with("  ") && !in_code && !in_formula => "\\\n",
            false => " ",
        };
    }
    text.trim_ascii_end().to_owned()
}

/// Escapes what would start a list, a heading or another block, as the German "1. Mai" would.
pub(super) fn as_paragraph(text: &str) -> String {
    let escaped = |line: &str| {
        let padded = format!("{line} ");
        let digits = line.bytes().take_while(u8::is_ascii_digit).count();
        let is_numbered = digits > 0
            && [". ", ") "]
                .iter()
                .any(|mark| padded[digits..].starts_with(mark));
        let is_heading = line.starts_with('#') && padded.trim_start_matches('#').starts_with(' ');
        let is_rule = !line.is_empty() && line.chars().all(|c| "-=*_ ".contains(c));
        if is_numbered {
            format!("{}\\{}", &line[..digits], &line[digits..])
        } else if is_heading || is_rule || OPENERS.iter().any(|opener| padded.starts_with(opener)) {
            format!("\\{line}")
        } else {
            line.to_owned()
        }
    };
    text.split('\n').map(escaped).collect::<Vec<_>>().join("\n")
}

/// Escapes each bar, which would end a table's cell.
pub(super) fn as_cell(text: &str) -> String {
    text.replace("\\|", "|").replace('|', "\\|")
}
