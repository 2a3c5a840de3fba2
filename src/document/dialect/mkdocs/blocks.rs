//! Admonitions, tabs, and the blocks of `pymdownx.blocks`.

use crate::base::source::Span;
use crate::document::dialect::Dialect;
use crate::document::dialect::blocks::{
    BlockStart, Opening, refused, split_fence, split_name, unknown,
};
use crate::document::tree::{BlockKind, Fold};

pub(crate) const BLOCK_NAMES: [(BlockKind, &str); 5] = [
    (
        BlockKind::Note,
        "admonition info abstract summary tldr todo",
    ),
    (BlockKind::Note, "question help faq quote cite seealso"),
    (BlockKind::Tip, "hint success check done"),
    (BlockKind::Warning, "attention"),
    (BlockKind::Caution, "danger error failure fail missing bug"),
];

/// Reads `!!! note "Title"`, and `???` or `???+` for one that folds.
pub(crate) fn admonition(line: &str, dialect: &Dialect) -> Option<BlockStart> {
    let ((mark @ (b'!' | b'?'), 3), rest) = split_fence(line)? else {
        return None;
    };
    let (name, after) = split_name(rest.trim_start_matches('+').trim_start());
    let (classes, quoted) = after.split_at(after.find('"').unwrap_or(after.len()));
    let is_layout = |class| matches!(class, "inline" | "end" | "annotate");
    let title = match quoted {
        "" if rest.is_empty() => return None,
        "" => classes
            .split_whitespace()
            .all(is_layout)
            .then_some(line.len()..line.len()),
        _ => quoted_title(line, quoted),
    };
    let Some(kind) = dialect.block_kind(name) else {
        return title.map(|_| unknown(name, None));
    };
    let Some(title) = title else {
        let reason = "this title is not between straight quotes";
        return Some(refused(None, reason, "write `!!! note \"Title\"`"));
    };
    let mut opening = Opening::new(kind, title, None);
    match (mark, rest.starts_with('+')) {
        (b'?', true) => opening.block.fold = Fold::Open,
        (b'?', false) => opening.block.fold = Fold::Closed,
        _ => {}
    }
    Some(BlockStart::Block(opening))
}

/// Reads `=== "Name"`, and `===!` for a tab that starts a new row.
pub(crate) fn tab(line: &str, _: &Dialect) -> Option<BlockStart> {
    let rest = line.strip_prefix("===")?;
    let quoted = rest.trim_start_matches(['!', '+']).trim_start();
    let Some(title) = quoted_title(line, quoted) else {
        let reason = "this name is not between straight quotes";
        let is_tab = quoted.starts_with(['"', '“', '„', '«']);
        return is_tab.then(|| refused(None, reason, "write `=== \"Name\"`"));
    };
    let mut opening = Opening::new(BlockKind::Tab, title, None);
    opening.starts_row = rest.starts_with('!');
    Some(BlockStart::Block(opening))
}

/// Reads `/// note | Title`.
pub(crate) fn slashes(line: &str, dialect: &Dialect) -> Option<BlockStart> {
    let (fence, rest) = split_fence(line).filter(|((mark, _), _)| *mark == b'/')?;
    let (name, rest) = split_name(rest.strip_prefix(' ')?.trim_start());
    let title = match rest.trim_start() {
        "" => "",
        rest => rest.strip_prefix('|')?.trim_start(),
    };
    let title = line.len() - title.len()..line.len();
    Some(match dialect.block_kind(name) {
        Some(kind) => BlockStart::Block(Opening::new(kind, title, Some(fence))),
        None => unknown(name, Some(fence)),
    })
}

/// Returns the span of what is inside `quoted`, which ends `line`.
fn quoted_title(line: &str, quoted: &str) -> Option<Span> {
    quoted.strip_prefix('"')?.strip_suffix('"')?;
    Some(line.len() - quoted.len() + 1..line.len() - 1)
}
