//! Warns of names that Windows cannot hold, since git then fails to check the site out there.

use std::collections::HashSet;

use crate::base::diagnostic::{Code, Diagnostic};

const FORBIDDEN: [char; 8] = ['<', '>', ':', '"', '|', '?', '*', '\\'];

/// A folder is reported once, at its first file.
pub(super) fn check<'a>(paths: impl Iterator<Item = &'a str>, report: &mut Vec<Diagnostic>) {
    let mut seen = HashSet::new();
    for path in paths {
        let mut end = 0;
        for name in path.split('/') {
            end += name.len();
            if let Some(remedy) = remedy(name).filter(|_| seen.insert(&path[..end])) {
                let message = format!("Windows cannot hold a file or folder named `{name}`");
                let warning = Diagnostic::warning(Code::FileName, message).hint(remedy);
                report.push(warning.in_file(path));
            }
            end += 1;
        }
    }
}

fn remedy(name: &str) -> Option<String> {
    if let Some(letter) = name
        .chars()
        .find(|c| FORBIDDEN.contains(c) || c.is_ascii_control())
    {
        return Some(format!("rename it without {letter:?}"));
    }
    if name.ends_with(['.', ' ']) {
        return Some("rename it, so that it does not end in a dot or a space".into());
    }
    let stem = name.split('.').next()?.trim_end();
    is_device(stem).then(|| format!("rename it: `{stem}` is the name of a device there"))
}

fn is_device(stem: &str) -> bool {
    matches!(
        stem.to_ascii_lowercase().as_bytes(),
        b"con"
            | b"prn"
            | b"aux"
            | b"nul"
            | [b'c', b'o', b'm', b'1'..=b'9']
            | [b'l', b'p', b't', b'1'..=b'9']
    )
}
