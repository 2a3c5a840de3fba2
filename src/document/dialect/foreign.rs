//! The directives of other tools that we do not carry out, such as `{% if x %}`. They are no placeholders either.

/// How far the end of a directive is looked for, which keeps many unclosed ones to linear time.
pub(crate) const REACH: usize = 1000;

/// What some syntax is called, and the remedy.
pub(crate) type Advice = (&'static str, &'static str);

const INCLUDE: &str = "write `{{#include path}}` inside a code block; `path:3:10` takes some lines, and `{2,4-5}` after the fence marks some";
const MISPLACED: &str = "write `{{#include path}}` on one line, outside HTML comments and titles";
const TITLE: &str = "set `title` in the front matter";
const MDBOOK: &str =
    "write out what it stands for; only includes such as `{{#include path}}` are understood";
const SHORTCODE: &str =
    "write a link as `[words](page.md)`, a callout as `:::note`, and a file as `{{#include path}}`";
const TEMPLATE: &str =
    "pages are not templates: write the text out, or use `{{#include path}}`; `\\{%` shows the tag";
const COMMENT: &str = "write `<!-- comment -->`";

/// The opening, the closing, the name and the remedy of each directive. The first that fits is taken.
const DIRECTIVES: [(&str, &str, &str, &str); 12] = [
    ("{{#include", "", "this include", MISPLACED),
    ("{{#rustdoc_include", "", "this include", MISPLACED),
    ("{{#playground", "}}", "mdBook's `playground`", INCLUDE),
    ("{{#title", "}}", "mdBook's `title`", TITLE),
    ("{{#", "}}", "this mdBook directive", MDBOOK),
    ("{{<", ">}}", "this shortcode", SHORTCODE),
    ("{{%", "%}}", "this shortcode", SHORTCODE),
    ("{%", "%}", "this template tag", TEMPLATE),
    ("{* ", "*}", "this include", INCLUDE),
    ("{!", "!}", "this include", INCLUDE),
    ("{/*", "*/}", "this MDX comment", COMMENT),
    ("{# ", "#}", "this template comment", COMMENT),
];

/// Returns the length of the directive that `text` starts with, and the advice for it.
pub(crate) fn directive(text: &str) -> Option<(usize, Advice)> {
    let text = &text[..text.floor_char_boundary(REACH)];
    DIRECTIVES
        .iter()
        .find_map(|&(opening, closing, what, remedy)| {
            // mdBook also allows a space before the `#`.
            let spaced = || {
                text.strip_prefix("{{ ")?
                    .strip_prefix(opening.strip_prefix("{{")?)
            };
            let inside = text
                .strip_prefix(opening)
                .or_else(|| spaced().filter(|_| opening.contains('#')))?;
            let length = text.len() - inside.len() + inside.find(closing)? + closing.len();
            Some((length, (what, remedy)))
        })
}

/// Returns the advice for a line of code that is all an include of another tool.
pub(crate) fn include(line: &str) -> Option<Advice> {
    let (length, advice) = line.starts_with('{').then(|| directive(line))??;
    (length == line.len() && advice.1 == INCLUDE).then_some(advice)
}

/// The first and the last line.
pub(crate) type Lines = (u32, u32);

/// Returns `4` for `hl[` in the options `ln[3:5] hl[4]` of an include.
pub(crate) fn option<'a>(options: &'a str, opening: &str) -> Option<&'a str> {
    Some(options.split_once(opening)?.1.split_once(']')?.0)
}

/// Reads `1,3:5` or `1 3-5`.
pub(crate) fn ranges(list: Option<&str>) -> Option<Vec<Lines>> {
    let range = |written: &str| {
        let (first, last) = written.split_once([':', '-']).unwrap_or((written, written));
        let (first, last) = (first.trim().parse().ok()?, last.trim().parse().ok()?);
        (1..=last).contains(&first).then_some((first, last))
    };
    list.into_iter()
        .flat_map(|list| list.split([',', ' ']))
        .filter(|it| !it.is_empty())
        .map(range)
        .collect()
}
