//! Spells the includes of MkDocs' plugins, `{* path ln[1:9] hl[3:5] *}` and `{!> path[ln:1-9]!}`, as ours.

use crate::document::dialect::foreign::{Lines, option, ranges};

/// Returns the advice for such a `directive` in the file `page`, unless it is too odd to rewrite.
pub(super) fn remedy(directive: &str, page: &str, is_in_code: bool) -> Option<String> {
    let inside = directive.strip_prefix('{')?.strip_suffix('}')?;
    let is_listing = inside.starts_with('*');
    let inside = inside.strip_prefix(['*', '!'])?.strip_suffix(['*', '!'])?;
    let inside = inside.trim_start_matches(['>', '+', '-']).trim();
    let (path, options) = inside.split_at(inside.find([' ', '[']).unwrap_or(inside.len()));
    // These plugins start from the project's folder, and often climb out of it.
    let path = path.trim_start_matches("../").trim_start_matches("./");
    if path.is_empty() {
        return None;
    }
    let from_page = "../".repeat(page.matches('/').count()) + path;
    let shown = ranges(option(options, "ln[").or(option(options, "[ln:")))?;
    let include = |part: &str| format!("{{{{#include {from_page}{part}}}}}");
    let parts = shown
        .iter()
        .map(|(first, last)| include(&format!(":{first}:{last}")));
    let mut text = match shown[..] {
        [] => include(""),
        _ => Vec::from_iter(parts).join("\n"),
    };
    if is_listing && !is_in_code {
        text = format!("```{}\n{text}\n```", fence_info(path, options, &shown)?);
    }
    Some(format!(
        "the path starts from the page's folder and must lie inside the site, \
         so keep the file as {path} in the site's folder, and write:\n{text}"
    ))
}

fn fence_info(path: &str, options: &str, shown: &[Lines]) -> Option<String> {
    let mut info = match path.rsplit_once('.') {
        Some((_, "py")) => "python".to_owned(),
        Some((_, ending)) => ending.to_owned(),
        None => "text".to_owned(),
    };
    if let Some(title) = option(options, "title[") {
        info += &format!(" title={title}");
    }
    let marked = renumbered(ranges(option(options, "hl["))?, shown)?;
    if !marked.is_empty() {
        let spell = |(first, last): Lines| match first == last {
            true => first.to_string(),
            false => format!("{first}-{last}"),
        };
        let marks = Vec::from_iter(marked.into_iter().map(spell));
        info += &format!(" {{{}}}", marks.join(","));
    }
    Some(info)
}

/// The plugin's marks count the lines of the file, and ours those that are shown.
fn renumbered(marked: Vec<Lines>, shown: &[Lines]) -> Option<Vec<Lines>> {
    if shown.is_empty() {
        return Some(marked);
    }
    let (mut renumbered, mut above) = (Vec::new(), 0_u32);
    for &(start, end) in shown {
        let through = above.checked_add(end - start + 1)?;
        let place = |line: u32| above + (line.clamp(start, end) - start + 1);
        let overlapping = marked
            .iter()
            .filter(|(first, last)| *first <= end && *last >= start);
        renumbered.extend(overlapping.map(|(first, last)| (place(*first), place(*last))));
        above = through;
    }
    Some(renumbered)
}
