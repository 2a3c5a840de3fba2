//! Publishes one version among others.
//!
//! ```text
//! 1.2/             the site, as an output folder of its own
//! latest/          an alias: a redirect for each page, likewise with its own manifest
//! guide/ …         the same at the root, if this version is the current one
//! versions.json    with versions.html and versions.css, which every version's pages link to
//! ```

use std::fs;
use std::io;
use std::path::Path;

use super::lock::Lock;
use super::manifest::{Manifest, is_publishable};
use super::moves::is_page;
use super::stage::STAGING;
use super::version_list::{LIST, VersionList};
use super::{Files, Folder, Published, Update, apply, destination};
use crate::base::diagnostic::{Code, Diagnostic, count};
use crate::base::parallel;
use crate::files::Contents;
use crate::html::versions::{LIST_PAGE, NOTICES, VersionPages, notices};
use crate::project::Layout;

const HOME: &str = "index.html";

/// A site that was built as a version.
pub(crate) struct Version<'a> {
    pub files: &'a Files,
    pub pages: &'a VersionPages,
    pub aliases: &'a [String],
    /// The alias that marks the current version.
    pub current_alias: &'a str,
}

/// Brings the version's folder, its aliases and the root of `out` up to date. It adds its warnings to `report`.
pub(crate) fn publish_version(
    version: &Version<'_>,
    out: &Path,
    layout: &Layout,
    report: &mut Vec<Diagnostic>,
) -> Result<Published, Vec<Diagnostic>> {
    let root = Folder {
        path: destination::resolve(out, layout)?,
        shown: out,
    };
    let _lock = Lock::take(&root)?;
    let (name, before) = (&version.pages.version, VersionList::read(&root)?);
    let mut list = before.clone();
    let refuse = |message: String| {
        let hint =
            format!("choose another name, or take the old one out of {LIST} and delete its folder");
        Diagnostic::error(Code::OutputFolder, message)
            .hint(hint)
            .in_file(root.show(LIST))
    };
    list.add(name, version.aliases).map_err(refuse)?;
    let mut root_manifest = Manifest::read(&root)?;

    let was_listed = |name: &str| before.names().any(|it| it == name);
    let (mut links, mut redirects) = (Vec::new(), Vec::new());
    for alias in list.aliases_of(name) {
        if alias.contains('/') || !is_publishable(alias) {
            return Err(refuse(format!("the alias `{alias}` is no name of a folder")).into());
        }
        // An alias that mike made as a link stays one.
        match was_listed(alias) && root.path.join(alias).is_symlink() {
            true => links.push(alias),
            false => redirects.push((alias, version.redirects(&format!("{alias}/"))?)),
        }
    }
    let redirects = redirects.iter().map(|(alias, files)| (*alias, files));
    let folders = Vec::from_iter([(name, version.files)].into_iter().chain(redirects));
    let shown = Vec::from_iter(folders.iter().map(|(name, _)| out.join(name)));
    let (mut locks, mut updates) = (Vec::new(), Vec::new());
    for ((name, files), shown) in folders.into_iter().zip(&shown) {
        let folder = inner_folder(&root, name, shown)?;
        locks.push(Lock::take(&folder)?);
        let mut manifest = Manifest::read(&folder)?;
        // What mike published under this name is replaced, and so are the root's files that lie here.
        if was_listed(name) {
            manifest.adopt(files_in(&folder.path));
        } else {
            let inside =
                |path: &String| Some(path.strip_prefix(name)?.strip_prefix('/')?.to_owned());
            manifest.adopt(root_manifest.paths.iter().filter_map(inside));
        }
        updates.push(Update {
            folder,
            files,
            manifest,
        });
    }

    let root_files = version.root_files(&root, &list, &mut root_manifest, report)?;
    let at_root = |inner: &str| root.path.join(inner);
    updates.push(Update {
        folder: root.clone(),
        files: &root_files,
        manifest: root_manifest,
    });
    let published = apply(&updates)?;
    for alias in links {
        relink(&at_root(alias), name, &at_root(STAGING))
            .map_err(|error| root.failure("write", alias, &error))?;
    }
    Ok(published)
}

impl Version<'_> {
    /// Returns the files of a folder that leads to this version. `folder` is empty, or ends in `/`.
    fn redirects(&self, folder: &str) -> Result<Files, Diagnostic> {
        let leading = parallel::map(self.files, |(path, contents)| {
            if is_page(path) && path != "404.html" {
                let address = path
                    .strip_suffix(HOME)
                    .filter(|it| it.is_empty() || it.ends_with('/'));
                let (file, version) = (format!("{folder}{path}"), &self.pages.version);
                let page = self.pages.redirect(&file, version, address.unwrap_or(path));
                return Some(page.map(|page| (path.clone(), page.into_bytes().into())));
            }
            // No program that asks for these would follow a redirect page.
            let is_copied =
                !path.contains('/') || path.starts_with(".well-known/") || path.ends_with(".md");
            is_copied.then(|| Ok((path.clone(), contents.clone())))
        });
        let mut files = Files::new();
        for file in leading.into_iter().flatten() {
            files.extend([file?]);
        }
        Ok(files)
    }

    /// Returns the files at the root, and narrows its `manifest` to those that this build may replace or delete.
    fn root_files(
        &self,
        root: &Folder<'_>,
        list: &VersionList,
        manifest: &mut Manifest,
        report: &mut Vec<Diagnostic>,
    ) -> Result<Files, Diagnostic> {
        let current = list.current(self.current_alias);
        let is_current = current == self.pages.version;
        let mut files = if is_current {
            self.redirects("")?
        } else {
            Files::new()
        };
        let text = |text: String| Contents::from(text.into_bytes());
        files.insert(HOME.into(), text(self.pages.redirect(HOME, current, "")?));

        let is_in_a_version = |path: &str| {
            let top = path.split('/').next().unwrap_or_default();
            list.names().any(|name| name.eq_ignore_ascii_case(top))
        };
        manifest.paths.retain(|path| !is_in_a_version(path));
        files.retain(|path, _| !is_in_a_version(path));
        let is_foreign = |path: &String| {
            !manifest.paths.contains(path) && root.path.join(path).symlink_metadata().is_ok()
        };
        let foreign = files.extract_if(.., |path, _| is_foreign(path));
        let foreign = Vec::from_iter(foreign.map(|(path, _)| path));
        report.extend(warn_of_kept_pages(root, foreign, current, list));

        files.insert(LIST.into(), text(list.to_json()));
        files.insert(LIST_PAGE.into(), text(self.pages.list(&list.shown())?));
        files.insert(NOTICES.into(), text(notices(list.older_than(current))));
        manifest.paths.insert(LIST.into());
        manifest.has_versions = true;
        if !is_current {
            let others = manifest
                .paths
                .extract_if(.., |path| !files.contains_key(path));
            manifest.kept = others.collect();
        }
        Ok(files)
    }
}

/// A page at the root that no build wrote is kept. That of `mike set-default` still works if it leads to an alias.
fn warn_of_kept_pages(
    root: &Folder<'_>,
    mut kept: Vec<String>,
    current: &str,
    list: &VersionList,
) -> Option<Diagnostic> {
    let home = fs::read_to_string(root.path.join(HOME)).unwrap_or_default();
    let mut names = list
        .aliases_of(current)
        .iter()
        .map(String::as_str)
        .chain([current]);
    let leads_there = names.any(|name| home.contains(&format!("\"{name}/\"")));
    kept.retain(|path| is_page(path) && path != "404.html" && !(path == HOME && leads_there));
    let message = format!(
        "no build wrote {} at the root, so readers are not led to version {current} from there",
        count(kept.len(), "page")
    );
    let warning = Diagnostic::warning(Code::ForeignFile, message).in_file(root.show(kept.first()?));
    Some(warning.hint(
        "delete what is no longer wanted, such as this one, and build the current version again",
    ))
}

fn inner_folder<'a>(
    root: &Folder<'_>,
    name: &str,
    shown: &'a Path,
) -> Result<Folder<'a>, Diagnostic> {
    let path = root.path.join(name);
    if path.symlink_metadata().is_ok_and(|found| !found.is_dir()) {
        let message =
            format!("this is a file or a link, and it stands where the folder of `{name}` must go");
        let error = Diagnostic::error(Code::ForeignFile, message).in_file(root.show(name));
        return Err(error.hint("move or delete it, or choose another name"));
    }
    Ok(Folder { path, shown })
}

/// Returns the paths of the plain files in a folder, without following a link.
fn files_in(folder: &Path) -> impl Iterator<Item = String> {
    let entries = walkdir::WalkDir::new(folder).into_iter().flatten();
    let files = entries.filter(|entry| entry.file_type().is_file());
    files.map(move |entry| crate::files::site_path(folder, entry.path()))
}

/// Makes `link` lead to the version beside it, in one step. The new link is made at `staged` first.
fn relink(link: &Path, version: &str, staged: &Path) -> io::Result<()> {
    #[cfg(unix)]
    use std::os::unix::fs::symlink;
    #[cfg(windows)]
    use std::os::windows::fs::symlink_dir as symlink;
    if fs::read_link(link)? == Path::new(version) {
        return Ok(());
    }
    symlink(version, staged)?;
    fs::rename(staged, link)
}
