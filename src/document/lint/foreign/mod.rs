//! Warns of other tools' syntax, which would be published as it is, and says what to write instead.
//!
//! For `{{< ref "a.md" >}}` it says that the shortcode is shown as text, and how to write a link. This file checks
//! prose, `code` and `html` check what they are named for, and `includes` respells other tools' includes as ours.

mod code;
mod html;
mod includes;

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::text::has_byte;
use crate::document::dialect::attributes;
use crate::document::dialect::foreign::{Advice, REACH, directive};
use crate::document::tree::{Excerpt, Kind, Location, Node, Syntax};

/// These start a directive only at the start of a line.
const STARTS_A_LINE: [char; 3] = ['-', 'i', '#'];

pub(super) fn check(node: &Node, report: &mut Vec<Diagnostic>) {
    match &node.kind {
        Kind::Text(text) if text.is_prose => in_text(node.excerpt(), text.syntax, report),
        Kind::CodeBlock(block) => code::check(node, block, report),
        Kind::StartTag(_) | Kind::RawTag => report.extend(html::in_tag(node)),
        Kind::HtmlBlock => report.extend(html::in_comment(node)),
        _ => {}
    }
}

fn in_text(excerpt: Excerpt<'_>, syntax: Syntax, report: &mut Vec<Diagnostic>) {
    let is_sign = |byte| matches!(byte, b'{' | b'(' | b'[' | b'\\' | b'$' | b'@' | b':');
    let may_be_directive = |line: &str| line.starts_with(STARTS_A_LINE);
    if !has_byte(excerpt.text, is_sign) && !excerpt.text.split('\n').any(may_be_directive) {
        return;
    }
    let (mut read, mut starts_line) = (0, true);
    for (at, byte) in excerpt.text.bytes().enumerate() {
        let is_first = std::mem::replace(&mut starts_line, byte == b'\n');
        if !(is_sign(byte) || is_first && STARTS_A_LINE.contains(&char::from(byte))) {
            continue;
        }
        // Markdown has taken the escapes out of the text, so the file is read.
        let (before, rest) = excerpt.split_file(at);
        let start = before.len();
        if start < read || !rest.starts_with(char::from(byte)) {
            continue;
        }
        let rest = &rest[..rest.floor_char_boundary(REACH)];
        let is_escaped = (before.len() - before.trim_end_matches('\\').len()) % 2 == 1;
        let recognised = match byte {
            // mdBook doubles the backslash.
            b'(' | b'[' if before.ends_with('\\') => latex_brackets(rest),
            _ if is_escaped => None,
            b'{' => directive(rest).or_else(|| attribute_list(before, rest)),
            _ if syntax != Syntax::Plain => markdown_in_html(before, rest),
            b'$' => spaced_formula(rest, &excerpt.text[at..]),
            _ => other_markup(before, rest),
        };
        if let Some((length, advice)) = recognised {
            read = start + length;
            let location = Location::new(excerpt.source, start - usize::from(is_escaped)..read);
            let remedy = includes::remedy(&rest[..length], excerpt.source.path(), false);
            report.push(shown_as_text(&location, advice, remedy));
        }
    }
}

/// A remedy that is `tailored` to the text takes the place of the general one.
fn shown_as_text(
    location: &Location,
    (what, remedy): Advice,
    tailored: Option<String>,
) -> Diagnostic {
    let message = format!("{what} is not understood, and is shown as text");
    let remedy = tailored.as_deref().unwrap_or(remedy);
    location.warning(Code::ForeignSyntax, &message, remedy)
}

fn attribute_list(before: &str, text: &str) -> Option<(usize, Advice)> {
    let (inside, after) = text[1..].split_once('}')?;
    let is_in_word = |c: char| c.is_alphanumeric() || "-_.:".contains(c);
    let is_word =
        |word: &str| word.starts_with(char::is_alphabetic) && word.chars().all(is_in_word);
    if after.starts_with('`') && is_word(inside) {
        let remedy = "write a link as `[words](page.md#id)` or `[](#id)`, and a formula as `$…$`";
        return Some((inside.len() + 2, ("this MyST role", remedy)));
    }
    // A set such as {x=1} is prose, unless it follows a link or an image.
    let may_assign =
        before.ends_with([')', ']']) || inside.starts_with(':') || inside.contains("=\"");
    let is_attribute = |item: &attributes::Attribute<'_>| match item.value {
        Some(_) => may_assign && is_word(item.key),
        None => item.key.strip_prefix(['#', '.']).is_some_and(is_word),
    };
    let items = attributes::parse(inside.strip_prefix(':').unwrap_or(inside));
    let remedy = "put it right after a link, an image, code or emphasis, at the end of a heading or a cell, or on a paragraph's last line";
    let is_doubled = before.ends_with('{') || inside.contains('{');
    (!items.is_empty() && !is_doubled && items.iter().all(is_attribute))
        .then_some((inside.len() + 2, ("this list of attributes", remedy)))
}

/// `text` starts after the backslash of `\(` or `\[`.
fn latex_brackets(text: &str) -> Option<(usize, Advice)> {
    let is_inline = text.starts_with('(');
    let (inside, _) = text[1..].split_once(if is_inline { "\\)" } else { "\\]" })?;
    // A reference such as \[1\] has its brackets escaped for a good reason.
    let is_formula = inside.contains(char::is_alphanumeric)
        && (is_inline || inside.contains(['\\', '^', '_', '=', '+']));
    let advice = match is_inline {
        true => (
            "a formula between `\\(` and `\\)`",
            "write it as `$…$`; plain brackets need no backslash",
        ),
        false => ("a formula between `\\[` and `\\]`", "write it as `$$…$$`"),
    };
    is_formula.then_some((inside.len() + 3, advice))
}

/// Finds LaTeX between dollar signs that Markdown took for text. `run` is the same text without its escapes.
fn spaced_formula(text: &str, run: &str) -> Option<(usize, Advice)> {
    if let Some(latex) = text.strip_prefix("$$").filter(|_| run.starts_with("$$"))
        && latex.starts_with(['\\', '\n'])
        && latex.contains(['\\', '='])
    {
        let remedy = "close the formula with `$$`, pair its braces, and indent all its lines alike; `\\$` is a dollar sign";
        return Some((2, ("a `$$` without its partner", remedy)));
    }
    let (inside, _) = text[1..].split_once('$')?;
    let latex = inside.trim();
    let mut words = latex.split(|c: char| !c.is_alphabetic());
    let is_short = !latex.is_empty() && words.all(|word| word.chars().count() < 2);
    let is_latex = latex.contains(['\\', '^'])
        || is_short && inside.starts_with(' ') && inside.ends_with(' ')
        || is_short && latex.starts_with(char::is_alphabetic);
    let is_in_run = run.bytes().take(REACH).skip(1).any(|byte| byte == b'$');
    let remedy = "write `$x$`, with no space inside the dollar signs; `\\$` is a dollar sign";
    let advice = ("a formula with a space next to its `$`", remedy);
    let is_spaced = latex != inside && !inside.ends_with('\\');
    (is_latex && is_in_run && is_spaced).then_some((inside.len() + 2, advice))
}

/// MkDocs reads on in Markdown after a tag, where CommonMark waits for an empty line.
fn markdown_in_html(before: &str, text: &str) -> Option<(usize, Advice)> {
    let line = text.lines().next()?;
    let length = if line.starts_with("##") && line.trim_start_matches('#').starts_with(' ') {
        line.len()
    } else if line.starts_with('(') && before.ends_with(']') {
        line.find(')')? + 1
    } else {
        let (latex, after) = line.strip_prefix('$')?.split_once('$')?;
        let is_price = after.starts_with(|c: char| c.is_ascii_digit() || c == '{');
        (latex == latex.trim() && !is_price && !latex.contains('<')).then_some(latex.len() + 2)?
    };
    let remedy = "put an empty line between it and the tags around it, or use a block such as `:::figure[Caption]`";
    Some((length, ("Markdown in a block of HTML", remedy)))
}

fn other_markup(before: &str, text: &str) -> Option<(usize, Advice)> {
    let line = text.lines().next()?;
    let starts = |openings: &[&str]| openings.iter().any(|opening| line.starts_with(opening));
    let has_from = || line.contains(" from '") || line.contains(" from \"");
    let mut length = line.len();
    let advice = if starts(&["\\begin{"]) {
        length = text.find("\\end{").unwrap_or(length);
        ("LaTeX outside a formula", "put `$$` before and after it")
    } else if starts(&["[!"]) && before.trim_end_matches(' ').ends_with('>') && !starts(&["[!["]) {
        let remedy = "write `> [!NOTE]`, `TIP`, `IMPORTANT`, `WARNING` or `CAUTION` alone on its line, or `:::note[Title]`; in a MkDocs project, write `!!! note`, or switch on the plugin `gh-admonitions` and do not indent the alert";
        ("this alert", remedy)
    } else if starts(&["[TOC]", "[[toc]]", "[[TOC]]", "[[_TOC_]]"]) {
        let remedy = "delete it: the page lists its headings by itself";
        ("this table of contents", remedy)
    } else if starts(&["[TAGS]"]) && starts_line(before) {
        ("this list of tags", html::TAGS)
    } else if starts(&["["]) && before.ends_with("\n*") && line.contains("]:") {
        let remedy = "write `<abbr title=\"…\">` where it is used";
        ("this abbreviation", remedy)
    } else if starts(&["--8<--"]) && !before.ends_with(';') {
        let remedy = "write `--8<-- \"path\"` on a line of its own, or list the paths between two lines of `--8<--`";
        ("this snippet", remedy)
    } else if starts(&["import "]) && has_from() && before.ends_with('\n') {
        let remedy = "delete it, and write the component as a block such as `:::tab[Name]`";
        ("this MDX import", remedy)
    } else if starts(&[
        "@fig-", "@tbl-", "@thm-", "@lem-", "@def-", "@exm-", "@exr-", "@sec-", "@eq-",
    ]) && !before.ends_with(char::is_alphanumeric)
    {
        let remedy = "write `[](#id)`, or `$\\eqref{id}$` for an equation";
        return Some((4, ("this Quarto reference", remedy)));
    } else {
        return None;
    };
    Some((length, advice))
}

/// Tells whether only indentation and the marks of quotes stand on the last line of `before`.
fn starts_line(before: &str) -> bool {
    before.trim_end_matches([' ', '\t', '>']).ends_with('\n')
}
