//! Admonitions, tabs, and the blocks of `pymdownx.blocks`.

use crate::base::source::Span;
use crate::document::dialect::Dialect;
use crate::document::dialect::blocks::{
    BlockStart, Opening, refused, split_fence, split_name, unknown,
};
use crate::document::tree::{Block, BlockKind, Fold, Kind, Node};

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

/// Reads `!!! note "Title"`, `???` or `???+` for one that folds, and `=== "Name"`, just as their extensions do.
pub(super) fn callout(line: &str) -> Option<Opening> {
    let ((mark, 3), rest) = split_fence(line)? else {
        return None;
    };
    let after = rest.trim_start_matches(['+', '!']);
    let flags = &rest[..rest.len() - after.len()];
    let (classes, quoted) = after.split_at(after.find('"').unwrap_or(after.len()));
    let title = match quoted {
        "" => line.len()..line.len(),
        _ => quoted_title(line, quoted).filter(|_| classes.ends_with(' '))?,
    };
    let is_in_class = |c: char| c.is_alphanumeric() || "_- ".contains(c);
    let classes = classes
        .chars()
        .all(is_in_class)
        .then(|| classes.to_lowercase())?;
    let mut classes = classes.split_whitespace();
    let (kind, name) = match (mark, flags, classes.next()) {
        (b'=', _, None) if !quoted.is_empty() => (BlockKind::Tab, None),
        (b'?', "" | "+", name) if name.is_some() || !quoted.is_empty() => {
            (BlockKind::Details, name)
        }
        (b'!', "", Some(name)) => (BlockKind::Note, Some(name)),
        _ => return None,
    };
    let mut opening = Opening::new(kind, title, None);
    let block = &mut opening.block;
    if let Some(name) = name {
        let label = if quoted == "\"\"" { "" } else { name };
        set_type(block, name, capitalised(label));
    }
    block.classes.extend(classes.map(str::to_owned));
    match (kind, flags.contains('+')) {
        (BlockKind::Tab, true) => block.classes.push("selected".into()),
        (_, true) => block.fold = Fold::Open,
        _ => {}
    }
    opening.starts_row = flags.contains('!');
    Some(opening)
}

/// Makes a block a callout of a type such as `info`. Its kind is the nearest of ours, and any other type is a note.
pub(super) fn set_type(block: &mut Block, name: &str, label: String) {
    let own = own_callout(name);
    let nearest = BLOCK_NAMES
        .iter()
        .find(|(_, names)| names.split(' ').any(|it| it == name));
    block.kind = own.or(nearest.map(|it| it.0)).unwrap_or(BlockKind::Note);
    block
        .classes
        .extend(own.is_none().then(|| format!("callout-{name}")));
    block.label = Some(label);
}

fn own_callout(name: &str) -> Option<BlockKind> {
    BlockKind::all().find(|kind| kind.is_callout() && kind.name().eq_ignore_ascii_case(name))
}

fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

/// Turns `see-also` into "See Also".
pub(super) fn title_case(name: &str) -> String {
    Vec::from_iter(name.split(['-', '_']).map(capitalised)).join(" ")
}

/// Splits `/// note | Title` into its name, and a note with that title.
pub(super) fn split_slashes(line: &str) -> Option<(&str, Opening)> {
    let (fence, rest) = split_fence(line).filter(|((mark, _), _)| *mark == b'/')?;
    let (name, rest) = split_name(rest.trim_start());
    let title = match rest.trim_start() {
        "" => "",
        rest => rest.strip_prefix('|')?.trim_start(),
    };
    let title = line.len() - title.len()..line.len();
    (!name.is_empty()).then(|| (name, Opening::new(BlockKind::Note, title, Some(fence))))
}

/// Reads a `callout` in our own dialect, which warns of a title that has lost its quotes.
pub(crate) fn admonition(line: &str, dialect: &Dialect) -> Option<BlockStart> {
    let ((mark @ (b'!' | b'?' | b'='), 3), rest) = split_fence(line)? else {
        return None;
    };
    let (name, after) = split_name(rest.trim_start_matches(['+', '!']).trim_start());
    let is_layout = |class| matches!(class, "inline" | "end" | "annotate");
    let is_clear = after.ends_with('"') || after.split_whitespace().all(is_layout);
    let (reason, hint) = match callout(line).filter(|_| is_clear) {
        Some(opening) => return Some(BlockStart::Block(opening)),
        None if mark == b'=' && name.is_empty() && after.starts_with(['"', '“', '„', '«']) => {
            (
                "this name is not between straight quotes",
                "write `=== \"Name\"`",
            )
        }
        None if mark != b'=' && dialect.block_kind(name).is_some() => (
            "this title is not between straight quotes",
            "write `!!! note \"Title\"`",
        ),
        None => return None,
    };
    Some(refused(None, reason, hint))
}

/// Reads `/// note | Title` in our own dialect, where the name may be that of any of our blocks.
pub(crate) fn slashes(line: &str, dialect: &Dialect) -> Option<BlockStart> {
    let (name, mut opening) = split_slashes(line).filter(|_| line.contains("/ "))?;
    let (name, block) = (name.to_lowercase(), &mut opening.block);
    match dialect.block_kind(&name) {
        _ if name == "admonition" => block.label = Some(String::new()),
        Some(kind) if kind.is_callout() || name == "example" => {
            set_type(block, &name, title_case(&name))
        }
        Some(kind) => *block = Block::new(kind, None),
        None => return Some(unknown(&name, opening.fence)),
    }
    Some(BlockStart::Block(opening))
}

/// In our own dialect, a callout that has one of our names has the page's language's word for it.
pub(crate) fn translated_labels(node: &mut Node) {
    if let Kind::Block(block) = &mut node.kind {
        block.label.take_if(|label| own_callout(label).is_some());
    }
}

/// Returns the span of what is inside `quoted`, which ends `line`.
fn quoted_title(line: &str, quoted: &str) -> Option<Span> {
    quoted.strip_prefix('"')?.strip_suffix('"')?;
    Some(line.len() - quoted.len() + 1..line.len() - 1)
}
