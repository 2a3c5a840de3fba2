//! Quarto's blocks: `::: {.callout-note title="Title"}`, `::: {.panel-tabset}` and `::: {#thm-name}`.

use super::Dialect;
use super::blocks::{BlockStart, Colons};
use crate::document::tree::BlockKind;

pub(super) const BLOCK_NAMES: [(BlockKind, &str); 9] = [
    (BlockKind::Note, "remark"),
    (BlockKind::Theorem, "thm proposition prp corollary cor"),
    (BlockKind::Lemma, "lem"),
    (BlockKind::Definition, "def"),
    (BlockKind::Example, "exm"),
    (BlockKind::Exercise, "exr"),
    (BlockKind::Solution, "sol"),
    (BlockKind::Figure, "fig"),
    (BlockKind::Table, "tbl"),
];

/// Reads a block whose kind is told by a class, or by the start of its id.
pub(super) fn div(line: &str, dialect: &Dialect) -> Option<BlockStart> {
    let line = Colons::read(line)?;
    if line.names().any(|name| name == "panel-tabset") {
        return Some(BlockStart::Tabset(line.fence));
    }
    let by_name = |name: &str| dialect.block_kind(name.trim_start_matches("callout-"));
    let by_id = || dialect.block_kind(line.id?.split_once('-')?.0);
    let kind = match line.name {
        "" => line.names().find_map(by_name).or_else(by_id),
        name => name.strip_prefix("callout-").and_then(by_name),
    };
    Some(line.open(kind?, true))
}
