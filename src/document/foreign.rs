//! Warns of other tools' syntax, which would be published as it is, and says what to write instead.

mod code;
mod html;
mod includes;

pub(super) use code::in_code;
pub(super) use html::{REDIRECT, in_comment, in_tag, is_local_redirect};

use super::builder::{Builder, Excerpt};
use super::{Syntax, attributes};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::text::has_byte;

/// How far the end of a directive is looked for, which keeps many unclosed ones to linear time.
const REACH: usize = 1000;

const INCLUDE: &str = "write `{{#include path}}` inside a code block; `path:3:10` takes some lines, and `{2,4-5}` after the fence marks some";

/// What some syntax is called, and the remedy.
type Advice = (&'static str, &'static str);

/// The opening, the closing and the advice of each directive. The first that fits is taken.
const DIRECTIVES: [(&str, &str, Advice); 12] = [
    (
        "{{#include",
        "",
        (
            "this include",
            "write `{{#include path}}` on one line, outside HTML comments and titles",
        ),
    ),
    (
        "{{#rustdoc_include",
        "}}",
        ("mdBook's `rustdoc_include`", INCLUDE),
    ),
    ("{{#playground", "}}", ("mdBook's `playground`", INCLUDE)),
    (
        "{{#title",
        "}}",
        ("mdBook's `title`", "set `title` in the front matter"),
    ),
    (
        "{{#",
        "}}",
        (
            "this mdBook directive",
            "write out what it stands for; only `{{#include path}}` is understood",
        ),
    ),
    ("{{<", ">}}", ("this shortcode", SHORTCODE)),
    ("{{%", "%}}", ("this shortcode", SHORTCODE)),
    (
        "{%",
        "%}",
        (
            "this template tag",
            "pages are not templates: write the text out, or use `{{#include path}}`; `\\{%` shows the tag",
        ),
    ),
    ("{* ", "*}", ("this include", INCLUDE)),
    ("{!", "!}", ("this include", INCLUDE)),
    (
        "{/*",
        "*/}",
        ("this MDX comment", "write `<!-- comment -->`"),
    ),
    (
        "{# ",
        "#}",
        ("this template comment", "write `<!-- comment -->`"),
    ),
];
const SHORTCODE: &str =
    "write a link as `[words](page.md)`, a callout as `:::note`, and a file as `{{#include path}}`";

/// These start a directive only at the start of a line.
const STARTS_A_LINE: [char; 3] = ['-', 'i', '#'];

/// Reports each directive in `excerpt`, and returns their positions so that none is taken for a placeholder.
pub(super) fn in_text(builder: &mut Builder<'_>, excerpt: Excerpt<'_>) -> Vec<usize> {
    let is_sign = |byte| matches!(byte, b'{' | b'(' | b'[' | b'\\' | b'$' | b'@' | b':');
    if !has_byte(excerpt.text, |byte| is_sign(byte) | (byte == b'\n'))
        && !excerpt.text.starts_with(STARTS_A_LINE)
    {
        return Vec::new();
    }
    let source = builder.source.clone();
    let mut found = Vec::new();
    let mut read = 0;
    let mut starts_line = true;
    for (at, byte) in excerpt.text.bytes().enumerate() {
        let is_first = std::mem::replace(&mut starts_line, byte == b'\n');
        if !(is_sign(byte) || is_first && STARTS_A_LINE.contains(&char::from(byte))) {
            continue;
        }
        // Markdown has taken the escapes out of the text, so the file is read.
        let start = (excerpt.offset)(at);
        let Some((before, rest)) = source.text().split_at_checked(start) else {
            continue;
        };
        if start < read || !rest.starts_with(char::from(byte)) {
            continue;
        }
        let rest = &rest[..rest.floor_char_boundary(REACH)];
        let is_escaped = (before.len() - before.trim_end_matches('\\').len()) % 2 == 1;
        let recognised = match byte {
            // mdBook doubles the backslash.
            b'(' | b'[' if before.ends_with('\\') => latex_brackets(rest),
            _ if is_escaped => None,
            b'{' => directive(rest)
                .or_else(|| attribute_list(before, rest))
                .or_else(|| heading_list(before, rest)),
            _ if excerpt.syntax != Syntax::Plain => markdown_in_html(before, rest),
            b'$' => spaced_formula(rest, &excerpt.text[at..]),
            _ => other_markup(before, rest),
        };
        if let Some((length, advice)) = recognised {
            let remedy = includes::remedy(&rest[..length], source.path(), false);
            let warning = shown_as_text(advice).hint(remedy.unwrap_or_else(|| advice.1.to_owned()));
            builder.report(warning, start - usize::from(is_escaped)..start + length);
            found.push(at);
            read = start + length;
        }
    }
    found
}

fn shown_as_text((what, remedy): Advice) -> Diagnostic {
    Diagnostic::warning(
        Code::ForeignSyntax,
        format!("{what} is not understood, and is shown as text"),
    )
    .hint(remedy)
}

fn directive(text: &str) -> Option<(usize, Advice)> {
    let tight = text.replacen("{{ #", "{{#", usize::from(text.starts_with("{{ #")));
    DIRECTIVES.iter().find_map(|(opening, closing, advice)| {
        let inside = tight.strip_prefix(opening)?;
        Some((
            text.len() - inside.len() + inside.find(closing)? + closing.len(),
            *advice,
        ))
    })
}

fn attribute_list(before: &str, text: &str) -> Option<(usize, Advice)> {
    let (inside, after) = text[1..].split_once('}')?;
    let is_word = |word: &str| {
        word.starts_with(char::is_alphabetic)
            && word
                .chars()
                .all(|c| c.is_alphanumeric() || "-_.:".contains(c))
    };
    if after.starts_with('`') && is_word(inside) {
        return Some((
            inside.len() + 2,
            (
                "this MyST role",
                "write a link as `[words](page.md#id)` or `[](#id)`, and a formula as `$…$`",
            ),
        ));
    }
    // A set such as {x=1} is prose, unless it follows a link or an image.
    let may_assign =
        before.ends_with([')', ']']) || inside.starts_with(':') || inside.contains("=\"");
    let is_attribute = |item: &attributes::Attribute<'_>| match item.value {
        Some(_) => may_assign && is_word(item.key),
        None => item.key.strip_prefix(['#', '.']).is_some_and(is_word),
    };
    let items = attributes::parse(inside.strip_prefix(':').unwrap_or(inside));
    let remedy = "delete it; only `{#id}` is read, after a heading, a figure, or an image that is alone in its paragraph";
    (!items.is_empty() && !inside.contains('{') && items.iter().all(is_attribute))
        .then_some((inside.len() + 2, ("this list of attributes", remedy)))
}

/// At the end of a heading, even a malformed list is no prose. One that is understood has been taken out by now.
fn heading_list(before: &str, text: &str) -> Option<(usize, Advice)> {
    let mut lines = text.lines();
    let list = lines.next()?.trim_end_matches([' ', '\t', '#']);
    let inside = list[1..].strip_suffix('}')?.trim();
    let first = attributes::parse(inside).into_iter().next()?;
    let is_list = inside == "-"
        || first.key.starts_with(['#', ':'])
        || first
            .key
            .strip_prefix('.')
            .is_some_and(|class| class.starts_with(char::is_alphabetic))
        || first.value.is_some();
    if !is_list || inside.starts_with('{') || before.ends_with('{') {
        return None;
    }
    let start = before
        .rsplit('\n')
        .next()?
        .trim_start_matches([' ', '\t', '>']);
    let has_hashes = start.starts_with('#') && start.trim_start_matches('#').starts_with(' ');
    let is_underlined = lines.next().is_some_and(|line| {
        line.starts_with(['=', '-']) && line.trim_end().trim_matches(['=', '-']).is_empty()
    });
    let remedy = "after a heading, write only `{#id}`, with letters, digits, `-`, `_` and `.` in the id; `\\{` shows a brace";
    (has_hashes || is_underlined).then_some((list.len(), ("this list of attributes", remedy)))
}

/// `text` starts after the backslash of `\(` or `\[`.
fn latex_brackets(text: &str) -> Option<(usize, Advice)> {
    let is_inline = text.starts_with('(');
    let (inside, _) = text[1..].split_once(if is_inline { "\\)" } else { "\\]" })?;
    // A reference such as \[1\] has its brackets escaped for a good reason.
    let is_formula = inside.contains(char::is_alphanumeric)
        && (is_inline || inside.contains(['\\', '^', '_', '=', '+']));
    let advice = if is_inline {
        (
            "a formula between `\\(` and `\\)`",
            "write it as `$…$`; plain brackets need no backslash",
        )
    } else {
        ("a formula between `\\[` and `\\]`", "write it as `$$…$$`")
    };
    is_formula.then_some((inside.len() + 3, advice))
}

/// Finds LaTeX between dollar signs that Markdown took for text. `run` is the same text without its escapes.
fn spaced_formula(text: &str, run: &str) -> Option<(usize, Advice)> {
    if text.starts_with("$$")
        && (text[2..].starts_with(['\\', '\n']) && run.starts_with("$$"))
        && text[2..].contains(['\\', '='])
    {
        return Some((
            2,
            (
                "a `$$` without its partner",
                "close the formula with `$$`, pair its braces, and indent all its lines alike; `\\$` is a dollar sign",
            ),
        ));
    }
    let (inside, _) = text[1..].split_once('$')?;
    let latex = inside.trim();
    let is_short = !latex.is_empty()
        && latex
            .split(|c: char| !c.is_alphabetic())
            .all(|word| word.chars().count() < 2);
    let is_latex = latex.contains(['\\', '^'])
        || is_short && inside.starts_with(' ') && inside.ends_with(' ')
        || is_short && latex.starts_with(char::is_alphabetic);
    let is_in_run = run
        .get(1..run.floor_char_boundary(REACH))
        .is_some_and(|near| near.contains('$'));
    (is_latex && is_in_run && latex != inside && !inside.ends_with('\\')).then_some((
        inside.len() + 2,
        (
            "a formula with a space next to its `$`",
            "write `$x$`, with no space inside the dollar signs; `\\$` is a dollar sign",
        ),
    ))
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
    let follows_word = before.ends_with(char::is_alphanumeric);
    let advice = if starts(&["\\begin{"]) {
        let end = text.find("\\end{").unwrap_or(line.len());
        return Some((
            end,
            ("LaTeX outside a formula", "put `$$` before and after it"),
        ));
    } else if starts(&["[!"]) && before.trim_end_matches(' ').ends_with('>') && !starts(&["[!["]) {
        (
            "this alert",
            "write `> [!NOTE]`, `TIP`, `IMPORTANT`, `WARNING` or `CAUTION` alone on its line, or `:::note[Title]`",
        )
    } else if starts(&["[TOC]", "[[toc]]", "[[TOC]]", "[[_TOC_]]"]) {
        (
            "this table of contents",
            "delete it: the page lists its headings by itself",
        )
    } else if starts(&["[TAGS]"]) && starts_line(before) {
        ("this list of tags", html::TAGS)
    } else if starts(&[": ", ":\t"]) && starts_line(before) {
        let remedy = "write each entry as `- **term**: definition`, or use `<dl>`, `<dt>` and `<dd>`; `\\:` starts a line with a colon";
        return Some((1, ("this definition list", remedy)));
    } else if starts(&["["]) && before.ends_with("\n*") && line.contains("]:") {
        (
            "this abbreviation",
            "write `<abbr title=\"…\">` where it is used",
        )
    } else if starts(&["--8<--"]) {
        (
            "this snippet",
            "write `--8<-- \"path\"` on a line of its own, one for each file",
        )
    } else if starts(&["import "])
        && (line.contains(" from '") || line.contains(" from \""))
        && before.ends_with('\n')
    {
        (
            "this MDX import",
            "delete it, and write the component as a block such as `:::tab[Name]`",
        )
    } else if starts(&[
        "@fig-", "@tbl-", "@thm-", "@lem-", "@def-", "@exm-", "@exr-", "@sec-", "@eq-",
    ]) && !follows_word
    {
        return Some((
            4,
            (
                "this Quarto reference",
                "write `[](#id)`, or `$\\eqref{id}$` for an equation",
            ),
        ));
    } else if starts(&[":material-", ":fontawesome-", ":octicons-"]) {
        return Some((
            line[1..].find(':')? + 2,
            ("this icon", "use an emoji or an image"),
        ));
    } else if let Some(length) = emoji_name(before, line) {
        let remedy = "type the emoji itself; if the text is meant, put `\\` before it";
        return Some((length, ("this name of an emoji", remedy)));
    } else {
        return None;
    };
    Some((line.len(), advice))
}

/// Tells whether only indentation and the marks of quotes stand on the last line of `before`.
fn starts_line(before: &str) -> bool {
    before.trim_end_matches([' ', '\t', '>']).ends_with('\n')
}

/// Returns the length of the `:name:` that `line` starts with, if it stands as a word of its own.
fn emoji_name(before: &str, line: &str) -> Option<usize> {
    let (name, after) = line.strip_prefix(':')?.split_once(':')?;
    let is_name = name.len() > 2
        && name.starts_with(|c: char| c.is_ascii_lowercase())
        && name
            .chars()
            .all(|c| matches!(c, 'a'..='z' | '0'..='9' | '_'));
    let starts_word = before.chars().next_back().is_none_or(char::is_whitespace);
    let after = after.trim_start_matches(['.', ',', '!', '?']);
    let ends_word = after.chars().next().is_none_or(char::is_whitespace);
    (is_name && starts_word && ends_word).then_some(name.len() + 2)
}
