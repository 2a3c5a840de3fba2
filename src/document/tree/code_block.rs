//! A block of code, and what sets some of its lines apart.

use crate::base::source::Span;

#[derive(Clone, Default)]
pub(crate) struct CodeBlock {
    /// The text after the opening fence.
    pub info: String,
    /// The code, with its includes expanded and its hidden lines in place.
    pub code: String,
    pub language: String,
    /// The code is the source of a Mermaid diagram, which is drawn in its place.
    pub is_diagram: bool,
    pub title: Option<String>,
    pub id: Option<String>,
    pub classes: Vec<String>,
    pub execution: super::Execution,
    /// The kind of each line. It may be empty if all are plain.
    pub lines: Vec<LineKind>,
    pub numbers: Option<LineNumbers>,
    /// The kinds of token, such as `comment`, in which `(1)` points to an annotation.
    pub annotated: &'static [&'static str],
    /// The annotations are the items of the numbered list that follows the block. A pass counts them.
    pub annotations: usize,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum LineKind {
    #[default]
    Plain,
    Marked,
    Added,
    /// It is shown, but neither copied nor run.
    Removed,
    /// Readers see it only if they ask.
    Hidden,
}

/// Only the numbers that are multiples of `step` are shown, and none if `first` is 0.
#[derive(Clone, Copy)]
pub(crate) struct LineNumbers {
    pub first: u32,
    pub step: u32,
}

impl CodeBlock {
    /// The lines are counted from 0.
    pub(crate) fn kind_of(&self, line: usize) -> LineKind {
        self.lines.get(line).copied().unwrap_or_default()
    }

    pub(crate) fn without_hidden_lines(&self) -> String {
        let lines = self.code.split_inclusive('\n').enumerate();
        let shown = lines.filter(|(index, _)| self.kind_of(*index) != LineKind::Hidden);
        shown.map(|(_, line)| line).collect()
    }

    /// Finds each `(1)` or `(1)!` in `text` that has an annotation, with its number. The call `f(1)` is none.
    pub(crate) fn markers(&self, text: &str) -> impl Iterator<Item = (Span, usize)> {
        text.match_indices('(').filter_map(|(start, _)| {
            let inside = &text[start + 1..];
            let after = inside.trim_start_matches(|c: char| c.is_ascii_digit());
            let number = inside[..inside.len() - after.len()].parse().ok()?;
            let rest = after.strip_prefix(")!").or_else(|| {
                let is_call = text[..start].ends_with(|c: char| c.is_ascii_alphanumeric());
                after.strip_prefix(')').filter(|_| !is_call)
            })?;
            (1..=self.annotations)
                .contains(&number)
                .then_some((start..text.len() - rest.len(), number))
        })
    }
}
