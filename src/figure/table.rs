//! Tables of printed facts.

/// A table of formatted text. The first cell of each row is that row's header.
pub(crate) struct Table {
    pub head: Vec<String>,
    pub rows: Vec<Vec<String>>,
}
