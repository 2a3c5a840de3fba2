//! The text that pulldown-cmark reads: a page's body with its includes, and with the scanner's edits.

use std::collections::BTreeMap;

use super::builder::Builder;
use super::includes;
use super::scanner::{self, Edit, Mark};
use super::spliced::Spliced;
use crate::base::source::Span;

/// Returns the text, and what its stand-ins mean, by their position in it.
pub(super) fn prepare(builder: &mut Builder<'_>, body: Span) -> (Spliced, BTreeMap<usize, Mark>) {
    let mut written = Spliced::default();
    written.push_file(builder.location(body));
    let written = includes::expand(builder, written);
    let scan = scanner::scan(&written.text);
    for (fault, span) in scan.faults {
        builder.report_at(fault, &written.locate(span));
    }
    let mut marks = BTreeMap::new();
    if scan.edits.is_empty() {
        return (written, marks);
    }
    let (mut edited, mut copied) = (Spliced::default(), 0);
    for Edit { span, text, mark } in scan.edits {
        edited.push_part(&written, copied..span.start);
        marks.extend(mark.map(|mark| (edited.text.len(), mark)));
        copied = span.end;
        edited.push_stand_in(&text, written.locate(span));
    }
    edited.push_part(&written, copied..written.text.len());
    (edited, marks)
}
