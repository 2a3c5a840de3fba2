//! Puts the diagnostics of a run into their final form.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use crate::base::diagnostic::{Code, Diagnostic, count};
use crate::base::ordering::Order as _;

/// Leaves one diagnostic for each fault, and sorts them by place.
pub(crate) fn settle(report: &mut Vec<Diagnostic>) {
    deduplicate(report);
    report.order_by(|left, right| rank(left).cmp(&rank(right)));
    merge_repeats(report);
}

fn rank(found: &Diagnostic) -> (Option<&str>, Option<(usize, usize)>, &str) {
    let position = found.0.place.as_ref().map(|it| (it.line, it.column));
    (found.0.file.as_deref(), position, &found.0.message)
}

fn place(found: &Diagnostic) -> (Option<String>, Option<(usize, usize)>) {
    (found.0.file.clone(), rank(found).1)
}

/// A fault can be found many times, since a source page is resolved for every language that lacks it.
fn deduplicate(report: &mut Vec<Diagnostic>) {
    let differences = report
        .iter()
        .filter(|found| found.is_error() && found.0.code == Code::TranslationDiffers);
    let explained: HashSet<_> = differences.map(place).collect();
    let (mut seen, mut places) = (HashSet::new(), HashSet::new());
    // Of the messages about one typed number the gravest is kept, and then the latest, which knows its value.
    report.reverse();
    report.order_by_key(|found| Reverse(found.0.severity));
    report.retain(|found| match found.0.code {
        Code::UnknownName if explained.contains(&place(found)) => false,
        Code::TranslationDiffers if !found.is_error() && explained.contains(&place(found)) => false,
        Code::TypedNumber => places.insert((found.0.code, place(found))),
        // Tera words one fault differently for each kind of page.
        Code::Template if found.0.place.is_some() => places.insert((found.0.code, place(found))),
        _ => seen.insert(found.clone()),
    });
}

/// Pages that come from another tool all have that tool's keys, so each such key gets one warning.
/// Their links out of the site get one note.
fn merge_repeats(report: &mut Vec<Diagnostic>) {
    let is_merged = |found: &Diagnostic| match found.0.code {
        Code::UnknownKey => !found.is_error(),
        Code::BrokenLink => found.is_note(),
        _ => false,
    };
    let mut places: HashMap<String, usize> = HashMap::new();
    for found in report.iter().filter(|found| is_merged(found)) {
        *places.entry(found.0.message.clone()).or_default() += 1;
    }
    report.retain_mut(|found| {
        if !is_merged(found) {
            return true;
        }
        let Some(total) = places.remove(&found.0.message) else {
            return false;
        };
        if total > 1 {
            found.0.message += &format!(", here and in {}", count(total - 1, "more place"));
        }
        true
    });
}
