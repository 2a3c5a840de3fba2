//! Decides which folders may be published to.

use std::io;
use std::path::{self, Component, Path, PathBuf};

use crate::base::diagnostic::{Code, Diagnostic};
use crate::project::Layout;

/// Refuses an output folder that would mix with the site's sources.
pub(crate) fn check_destination(out: &Path, layout: &Layout) -> Result<(), Diagnostic> {
    resolve(out, layout).map(drop)
}

/// Returns where `out` really is or will be, if it is allowed.
pub(super) fn resolve(out: &Path, layout: &Layout) -> Result<PathBuf, Diagnostic> {
    let Layout { root, output, .. } = layout;
    let refuse = |why: &str| {
        let message = format!("cannot publish to {}: {why}", out.display());
        let hint = format!("give `--out` a folder of its own, such as `{output}`");
        Diagnostic::error(Code::OutputFolder, message).hint(hint)
    };
    let path = real_path(out).map_err(|error| refuse(&error.to_string()))?;
    if path == *root {
        return Err(refuse("it is the site's own folder"));
    }
    if root.starts_with(&path) {
        return Err(refuse("the site's own folder is inside it"));
    }
    for name in &layout.inputs {
        let input = real_path(&root.join(name)).unwrap_or_else(|_| root.join(name));
        // A bare folder of Markdown is all input, so its output has to lie inside it.
        let is_bare = layout.is_foreign && input == root.join(layout.folder());
        if path.starts_with(&input) && !is_bare {
            return Err(refuse(&format!(
                "it is inside {name}/, which the site is made from"
            )));
        }
        if input.starts_with(&path) {
            return Err(refuse(&format!("{name}/ is a link to a folder inside it")));
        }
    }
    if path.ends_with(".git") {
        return Err(refuse("it is git's own folder"));
    }
    Ok(path)
}

/// Canonicalises the path of a folder whose last parts need not exist.
fn real_path(folder: &Path) -> io::Result<PathBuf> {
    let mut real = PathBuf::new();
    for part in path::absolute(folder)?.components() {
        if part == Component::ParentDir {
            real.pop();
            continue;
        }
        real.push(part);
        if matches!(part, Component::Prefix(_)) {
            continue;
        }
        let unfit = |why| Err(io::Error::other(format!("{} {why}", real.display())));
        match real.canonicalize() {
            Ok(target) if target.is_dir() => real = target,
            Ok(_) => return unfit("is a file, not a folder"),
            Err(_) if real.is_symlink() => return unfit("is a link that leads nowhere"),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(error),
        }
    }
    Ok(real)
}
