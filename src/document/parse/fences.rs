//! Makes the node of a code block from its code and the options after its fence.

use std::ops::RangeInclusive;

use super::Context;
use crate::base::diagnostic::{Code, Diagnostic, count};
use crate::document::dialect::foreign;
use crate::document::tree::{CodeBlock, Excerpt, LineKind, Location};
use crate::files::conflict_marker;

impl Context<'_> {
    pub(super) fn code_block(
        &mut self,
        info: &str,
        written: Excerpt<'_>,
        location: &Location,
    ) -> CodeBlock {
        let code = self.code(written, true);
        let fence = self.options.dialect.fence(info, code);
        let (mut block, mut warnings) = (fence.block, fence.warnings);
        // With another tool's include, the marks count the lines of a file that is not here. `lint` warns of that.
        let is_unread = |line: &str| foreign::include(line.trim()).is_some();
        if !fence.marks.is_empty() && !written.text.lines().any(is_unread) {
            mark_lines(&mut block, &fence.marks, &mut warnings);
        }
        if conflict_marker(&block.code).is_some() {
            let warning = Diagnostic::warning(Code::Conflict, "this code has git conflict markers");
            warnings.push(warning.hint(
                "resolve the conflict; if they are meant, put a space before each line of the code",
            ));
        }
        self.report
            .extend(warnings.into_iter().map(|it| location.mark(it)));
        block
    }
}

/// The marks count the lines that are not hidden.
fn mark_lines(block: &mut CodeBlock, marks: &[(&str, LineKind)], warnings: &mut Vec<Diagnostic>) {
    block
        .lines
        .resize(block.code.lines().count(), LineKind::Plain);
    let mut shown = Vec::from_iter(block.lines.iter_mut().filter(|it| **it != LineKind::Hidden));
    let length = shown.len();
    for (list, kind) in marks {
        for mark in list.split([' ', ',']).filter(|it| !it.is_empty()) {
            let range = line_range(mark).filter(|range| *range.start() <= length);
            for number in range
                .clone()
                .into_iter()
                .flatten()
                .take_while(|it| *it <= length)
            {
                *shown[number - 1] = *kind;
            }
            let effect = match range {
                Some(range) if *range.end() <= length => continue,
                Some(_) => format!("only as far as line {length}"),
                None => "nothing".to_owned(),
            };
            let message = format!(
                "this code has {}, so `{mark}` marks {effect}",
                count(length, "line")
            );
            warnings.push(
                Diagnostic::warning(Code::Block, message).hint("count from 1, as in `{2,4-5}`"),
            );
        }
    }
}

fn line_range(written: &str) -> Option<RangeInclusive<usize>> {
    let (first, last) = written.split_once('-').unwrap_or((written, written));
    let (first, last) = (first.parse().ok()?, last.parse().ok()?);
    (1..=last).contains(&first).then_some(first..=last)
}
