//! Finds the ids that mean one heading here and another on GitHub.
//!
//! We give `## --help` and then `## help` the ids `help` and `help-1`. GitHub gives them `--help` and `help`.

use std::collections::HashMap;

use super::anchors::words;
use crate::document::dialect::{Titles, mdbook};
use crate::document::tree::{Document, Kind};

pub(super) fn find(document: &mut Document, rule: Titles) {
    // The ids differ in this way only after two headings have asked for the same one.
    let has_repeat = document.anchors.ids.iter().any(|id| id.ends_with("-1"));
    if rule != Titles::Own || !has_repeat {
        return;
    }
    let (mut tries, mut theirs, mut ours) = (HashMap::new(), HashMap::new(), Vec::new());
    for node in document.nodes() {
        if let Kind::Heading(heading) = &node.kind
            && !heading.is_id_chosen
        {
            // mdBook has GitHub's rule.
            let words = words(&node.children, Default::default());
            let tries = tries.entry(mdbook::heading_id(&words, 0)).or_insert(0);
            theirs.insert(mdbook::heading_id(&words, *tries), &heading.id);
            *tries += 1;
            ours.push(&heading.id);
        }
    }
    let other = |id: &String| Some((id.into(), (*theirs.get(id).filter(|it| **it != id)?).into()));
    document.anchors.doubtful = ours.into_iter().filter_map(other).collect();
}
