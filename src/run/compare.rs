//! Holds printed lines against stated ones, in which `[..]` is any text within a line and `...` any lines.

const ANY_TEXT: &str = "[..]";
const ANY_LINES: &str = "...";
/// Past this many pairs of lines, a difference is not narrowed down.
const MOST_PAIRS: usize = 4_000_000;

/// One line of a diff. The numbers are indices of stated lines.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Change<'a> {
    Kept(usize),
    Removed(usize),
    Added(&'a str),
}

fn line_matches(stated: &str, printed: &str) -> bool {
    let Some((first, others)) = stated.split_once(ANY_TEXT) else {
        return stated == printed;
    };
    let (middle, last) = others.rsplit_once(ANY_TEXT).unwrap_or(("", others));
    let rest = printed
        .strip_prefix(first)
        .and_then(|rest| rest.strip_suffix(last));
    let after = |rest: usize, part: &str| {
        Some(rest + printed[rest..printed.len() - last.len()].find(part)? + part.len())
    };
    rest.is_some()
        && middle
            .split(ANY_TEXT)
            .try_fold(first.len(), after)
            .is_some()
}

pub(super) fn matches(stated: &[&str], printed: &[&str]) -> bool {
    // On a mismatch, the latest `...` takes one line more.
    let (mut s, mut p, mut retry) = (0, 0, None);
    while p < printed.len() {
        match (stated.get(s), retry) {
            (Some(&ANY_LINES), _) => (s, retry) = (s + 1, Some((s + 1, p))),
            (Some(line), _) if line_matches(line, printed[p]) => (s, p) = (s + 1, p + 1),
            (_, Some((after, from))) => (s, p, retry) = (after, from + 1, Some((after, from + 1))),
            (_, None) => return false,
        }
    }
    stated[s..].iter().all(|line| *line == ANY_LINES)
}

/// Returns the changes that make `stated` match, keeping as many of its lines and wildcards as can be.
pub(super) fn changes<'a>(stated: &[&str], printed: &[&'a str]) -> Vec<Change<'a>> {
    if matches(stated, printed) {
        return (0..stated.len()).map(Change::Kept).collect();
    }
    let (mut changes, mut s, mut p) = (Vec::new(), 0, 0);
    for (next_s, next_p) in pairs(stated, printed)
        .into_iter()
        .chain([(stated.len(), printed.len())])
    {
        let gap = &printed[p..next_p];
        let added = |lines: &[&'a str]| Vec::from_iter(lines.iter().copied().map(Change::Added));
        match (s..next_s).find(|at| stated[*at] == ANY_LINES) {
            // Each false line beside a `...` is replaced by one printed line, and the `...` takes the others.
            Some(dots) => {
                let (first, rest) = gap.split_at(gap.len().min(dots - s));
                changes.extend((s..dots).map(Change::Removed).chain(added(first)));
                changes.push(Change::Kept(dots));
                let last = &rest[rest.len().saturating_sub(next_s - dots - 1)..];
                changes.extend((dots + 1..next_s).map(Change::Removed).chain(added(last)));
            }
            None => changes.extend((s..next_s).map(Change::Removed).chain(added(gap))),
        }
        changes.extend((next_s < stated.len()).then_some(Change::Kept(next_s)));
        (s, p) = (next_s + 1, next_p + 1);
    }
    changes
}

/// Returns the longest run of pairs that match, in order. A wildcard is no equality, so a diff library cannot do this.
fn pairs(stated: &[&str], printed: &[&str]) -> Vec<(usize, usize)> {
    let width = printed.len() + 1;
    if (stated.len() + 1).saturating_mul(width) > MOST_PAIRS {
        return Vec::new();
    }
    let is_pair =
        |s: usize, p: usize| stated[s] != ANY_LINES && line_matches(stated[s], printed[p]);
    let mut longest = vec![0_u32; (stated.len() + 1) * width];
    for s in (0..stated.len()).rev() {
        for p in (0..printed.len()).rev() {
            let at = s * width + p;
            longest[at] = match is_pair(s, p) {
                true => longest[at + width + 1] + 1,
                false => longest[at + width].max(longest[at + 1]),
            };
        }
    }
    let (mut pairs, mut s, mut p) = (Vec::new(), 0, 0);
    while s < stated.len() && p < printed.len() {
        if is_pair(s, p) {
            pairs.push((s, p));
            (s, p) = (s + 1, p + 1);
        } else if longest[(s + 1) * width + p] >= longest[s * width + p + 1] {
            s += 1;
        } else {
            p += 1;
        }
    }
    pairs
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        #[test]
        fn wildcards_match_as_a_regular_expression_does_and_the_changes_mend(
            stated in prop::collection::vec(r"\.\.\.|(a|b|\[\.\.\]){0,4}", 0..5),
            printed in prop::collection::vec("[ab]{0,3}", 0..6),
        ) {
            let stated = Vec::from_iter(stated.iter().map(String::as_str));
            let printed = Vec::from_iter(printed.iter().map(String::as_str));
            let pattern = String::from_iter(stated.iter().map(|line| match *line {
                "..." => "(.*\n)*".to_owned(),
                line => line.replace("[..]", ".*") + "\n",
            }));
            let text = String::from_iter(printed.iter().map(|line| format!("{line}\n")));
            let pattern = regex::Regex::new(&format!("^{pattern}$")).unwrap();
            prop_assert_eq!(matches(&stated, &printed), pattern.is_match(&text));
            let mended = changes(&stated, &printed).into_iter().filter_map(|change| match change {
                Change::Kept(at) => Some(stated[at]),
                Change::Added(line) => Some(line),
                Change::Removed(_) => None,
            });
            prop_assert!(matches(&Vec::from_iter(mended), &printed));
        }
    }
}
