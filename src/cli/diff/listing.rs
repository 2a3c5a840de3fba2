//! Writes the changes for a terminal, for a pull request's summary, or for a program.

use super::{Change, PointChange};
use crate::base::diagnostic::count;
use crate::document::Citation;
use crate::translation::diff;
use indexmap::IndexSet;
use serde_json::json;

/// The lines of one table, figure or card that are listed. The JSON has them all.
const LINES_SHOWN: usize = 20;
/// GitHub refuses the summary of a step that is larger than 1 MiB.
const MARKDOWN_BYTES: usize = 1_000_000;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Style {
    Text,
    Markdown,
    Json,
}

/// `is_whole` is false if a module failed, so that `changes` may lack some.
pub(super) fn write(changes: &[Change<'_>], style: Style, is_whole: bool) -> String {
    if style == Style::Json {
        let list: serde_json::Value = changes.iter().map(as_json).collect();
        return format!("{list:#}\n");
    }
    if changes.is_empty() && is_whole {
        return "No value, claim, table or figure has changed.\n".to_owned();
    }
    let mut listing = String::new();
    if !is_whole {
        listing += "This list is incomplete, since a module could not be computed.\n\n";
    }
    for (done, change) in changes.iter().enumerate() {
        let entry = entry(change, style);
        if style == Style::Markdown && listing.len() + entry.len() > MARKDOWN_BYTES {
            let rest = count(changes.len() - done, "change");
            return format!("{listing}\nLeft out for length: {rest}.\n");
        }
        listing += &entry;
    }
    listing
}

fn as_json(change: &Change<'_>) -> serde_json::Value {
    let mentions = change.mentions.iter();
    let pages: IndexSet<&str> = mentions.clone().map(|at| at.page.as_str()).collect();
    let sentences =
        mentions.map(|at| json!({ "file": at.file, "line": at.line, "text": at.sentence }));
    let points = change.points.iter();
    let points =
        points.map(|it| json!({ "series": it.series, "x": it.x, "old": it.old, "new": it.new }));
    json!({
        "module": change.item.module,
        "name": change.item.name,
        "old": change.old,
        "new": change.new,
        "pages": pages,
        "kind": change.item.kind.name(),
        "false": change.is_false,
        "points": Vec::from_iter(points),
        "sentences": Vec::from_iter(sentences),
    })
}

fn entry(change: &Change<'_>, style: Style) -> String {
    let (outer, inner) = match style {
        Style::Markdown => ("- ", "  - "),
        _ => ("", "    "),
    };
    let mut entry = format!("{outer}{}\n", headline(change, style));
    for line in changed_lines(change, style) {
        entry += &format!("{inner}{line}\n");
    }
    for mention in change.mentions {
        let place = style.quote(&format!("{}:{}", mention.file, mention.line));
        entry += &format!("{inner}{place}: {}\n", style.quote(&mention.sentence));
    }
    entry
}

fn headline(change: &Change<'_>, style: Style) -> String {
    let (item, quote) = (&change.item, |text: &str| style.quote(text));
    let name = quote(&format!("{}.{}", item.module, item.name));
    let subject = match item.kind {
        Citation::Value => name,
        _ if change.is_false => format!("false claim {name}"),
        kind => format!("{} {name}", kind.name()),
    };
    let is_one_line = matches!(item.kind, Citation::Value | Citation::Claim);
    match (&change.old, &change.new) {
        (Some(old), Some(new)) if is_one_line && old == new => format!("{subject}: {}", quote(new)),
        (Some(old), Some(new)) if is_one_line => {
            format!("{subject}: {} → {}", quote(old), quote(new))
        }
        (None, Some(new)) if is_one_line => format!("{subject} added: {}", quote(new)),
        (Some(old), None) if is_one_line => format!("{subject} dropped: {}", quote(old)),
        (None, _) => format!("{subject} added"),
        (_, None) => format!("{subject} dropped"),
        _ if change.points.is_empty() => format!("{subject} changed"),
        _ => {
            let added = change.points.iter().filter(|it| it.old.is_none()).count();
            let dropped = change.points.iter().filter(|it| it.new.is_none()).count();
            let changed = change.points.len() - added - dropped;
            let added = count(added, "point");
            format!("{subject} changed: {added} added, {dropped} dropped, {changed} changed")
        }
    }
}

/// Returns the lines in which an exhibit differs.
fn changed_lines(change: &Change<'_>, style: Style) -> Vec<String> {
    let is_exhibit = !matches!(change.item.kind, Citation::Value | Citation::Claim);
    let (true, Some(old), Some(new)) = (is_exhibit, &change.old, &change.new) else {
        return Vec::new();
    };
    if !change.points.is_empty() {
        let lines = change.points.iter().map(|point| point_line(point, style));
        return first_lines(lines, "more point");
    }
    let [old, new] = [old, new].map(|text| Vec::from_iter(text.split('\n')));
    let mut lines = Vec::new();
    for step in diff::steps(&old, &new)
        .into_iter()
        .filter(|step| !step.is_equal)
    {
        lines.extend(old[step.old].iter().map(|line| ("was", line)));
        lines.extend(new[step.new].iter().map(|line| ("now", line)));
    }
    let lines = lines.iter();
    first_lines(
        lines.map(|(when, line)| format!("{when} {}", style.quote(line))),
        "more line",
    )
}

/// Returns a line such as `Oil, 2024: 5.1 → 5.3`.
fn point_line(point: &PointChange<'_>, style: Style) -> String {
    let place = match point.series {
        "" => style.quote(point.x),
        series => style.quote(&format!("{series}, {}", point.x)),
    };
    match [point.old, point.new].map(|value| value.map(|it| style.quote(it))) {
        [Some(old), Some(new)] => format!("{place}: {old} → {new}"),
        [Some(old), None] => format!("{place} dropped: {old}"),
        [None, new] => format!("{place} added: {}", new.unwrap_or_default()),
    }
}

/// Returns the lines that there is room for, and then one that counts the others as `noun`.
fn first_lines(lines: impl ExactSizeIterator<Item = String>, noun: &str) -> Vec<String> {
    let left_out = lines.len().saturating_sub(LINES_SHOWN);
    let rest = (left_out > 0).then(|| format!("and {}", count(left_out, noun)));
    lines.take(LINES_SHOWN).chain(rest).collect()
}

impl Style {
    /// Puts the site's text on one line, where nothing in it can act as markup or steer a terminal.
    ///
    /// Markdown gets a code span, since GitHub finds addresses, mentions and emoji even in escaped text.
    fn quote(self, text: &str) -> String {
        let pieces = text.split(char::is_control).map(str::trim);
        let line = Vec::from_iter(pieces.filter(|piece| !piece.is_empty())).join(" ");
        if self != Self::Markdown {
            return line;
        }
        let longest_run = line.split(|c| c != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(longest_run + 1);
        let padding = if longest_run > 0 || line.is_empty() {
            " "
        } else {
            ""
        };
        format!("{fence}{padding}{line}{padding}{fence}")
    }
}
