//! Compares the output folder with the site, without changing it or following a link.

use std::collections::{BTreeMap, HashMap};
use std::fs::{self, File, FileType};
use std::io::{self, BufRead, BufReader, Write};

use super::Folder;
use super::manifest::{Manifest, is_publishable};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::parallel;
use crate::base::text::composed;
use crate::files::Contents;

/// What a build must write and delete.
#[derive(Default)]
pub(super) struct Plan<'a> {
    pub changes: Vec<Change<'a>>,
    /// Old entries that stand where something new must go, and so are deleted first.
    pub in_the_way: Removal,
    /// Old entries that the site no longer has, which are deleted last.
    pub obsolete: Removal,
    errors: Vec<Diagnostic>,
}

/// A file to write.
pub(super) struct Change<'a> {
    pub path: &'a str,
    pub contents: &'a Contents,
    /// The topmost folder on its path that does not exist, or else the path itself.
    pub new_root: &'a str,
}

#[derive(Default)]
pub(super) struct Removal {
    pub files: Vec<String>,
    /// The folders come innermost first, and each is deleted only if it is empty.
    pub folders: Vec<String>,
}

/// A file or folder that the site or the manifest has.
#[derive(Default)]
struct Node<'a> {
    path: &'a str,
    contents: Option<&'a Contents>,
    holds_site_files: bool,
    /// Whether the manifest lists it.
    is_listed: bool,
    /// They are boxed because a map takes room for eleven at once, and most folders have one.
    children: BTreeMap<&'a str, Box<Node<'a>>>,
}

/// Arranges the site's paths as a tree, and refuses those that cannot be published.
fn site_tree(files: &BTreeMap<String, Contents>) -> Result<Node<'_>, Diagnostic> {
    let mut root = Node::default();
    for (path, contents) in files {
        if !is_publishable(path) {
            let message = format!("{path} cannot be the name of a published file");
            return Err(Diagnostic::error(Code::OutputPath, message)
                .hint("rename the file or the alias that gives it"));
        }
        // In sorted order, a file comes before those that would need it to be a folder.
        let mut clash = None;
        let node = root.descend(path, |ancestor| {
            ancestor.holds_site_files = true;
            if ancestor.contents.is_some() {
                clash.get_or_insert(ancestor.path);
            }
        });
        node.contents = Some(contents);
        if let Some(file) = clash {
            let message = format!("{file} would be both a file and the folder of {path}");
            return Err(Diagnostic::error(Code::SameUrl, message).hint("rename one of the two"));
        }
    }
    Ok(root)
}

impl<'a> Node<'a> {
    /// Returns the node of `path`, made if need be. `visit` sees each folder on the way.
    fn descend(&mut self, path: &'a str, mut visit: impl FnMut(&mut Self)) -> &mut Self {
        let mut node = self;
        let mut start = 0;
        for name in path.split('/') {
            visit(node);
            let end = start + name.len();
            node = node.children.entry(name).or_default();
            node.path = &path[..end];
            start = end + 1;
        }
        node
    }

    fn is_wanted(&self) -> bool {
        self.contents.is_some() || self.holds_site_files
    }

    /// Plans to write every file at or under this node.
    fn write_all(&self, new_root: &'a str, changes: &mut Vec<Change<'a>>) {
        if let Some(contents) = self.contents {
            changes.push(Change {
                path: self.path,
                contents,
                new_root,
            });
        }
        for child in self.children.values() {
            child.write_all(new_root, changes);
        }
    }
}

impl Removal {
    fn append(&mut self, other: Self) {
        self.files.extend(other.files);
        self.folders.extend(other.folders);
    }
}

impl<'a> Plan<'a> {
    pub(super) fn new(
        folder: &Folder<'_>,
        files: &'a BTreeMap<String, Contents>,
        manifest: &'a Manifest,
    ) -> Result<Self, Vec<Diagnostic>> {
        let mut root = site_tree(files)?;
        for path in &manifest.paths {
            root.descend(path, |_| {}).is_listed = true;
        }
        let plan = Planner { folder, manifest }.plan_folder(&root);
        if plan.errors.is_empty() {
            Ok(plan)
        } else {
            Err(plan.errors)
        }
    }

    fn merge(mut self, mut other: Self) -> Self {
        self.changes.append(&mut other.changes);
        self.in_the_way.append(other.in_the_way);
        self.obsolete.append(other.obsolete);
        self.errors.append(&mut other.errors);
        self
    }
}

struct Planner<'a> {
    folder: &'a Folder<'a>,
    manifest: &'a Manifest,
}

impl Planner<'_> {
    /// Plans for the children of a folder that is on the disk.
    ///
    /// It works from a listing, which spells each name as the disk does and shows links as links.
    fn plan_folder<'a>(&self, node: &Node<'a>) -> Plan<'a> {
        let mut entries = match self.entries(node.path) {
            Ok(entries) => entries,
            Err(error) => {
                return Plan {
                    errors: vec![error],
                    ..Plan::default()
                };
            }
        };
        let variants = self.take_variants(node, &mut entries);
        let plans = parallel::map(&node.children, |(&name, child)| {
            let mut plan = Plan::default();
            let outcome = match (variants.get(name), entries.get(name)) {
                (Some((variant, kind)), _) => {
                    self.replace(child, &joined(node.path, variant), *kind, &mut plan)
                }
                (None, Some(&kind)) => self.compare(child, kind, &mut plan),
                (None, None) => {
                    child.write_all(child.path, &mut plan.changes);
                    Ok(())
                }
            };
            plan.errors.extend(outcome.err());
            plan
        });
        plans.into_iter().fold(Plan::default(), Plan::merge)
    }

    /// Takes out the entries that this disk cannot tell from a wanted name.
    ///
    /// On macOS or Windows, `Guide` is such a variant of `guide`.
    fn take_variants<'a>(
        &self,
        node: &Node<'a>,
        entries: &mut BTreeMap<String, FileType>,
    ) -> HashMap<&'a str, (String, FileType)> {
        let folded = |name: &str| composed(name).to_lowercase();
        let is_wanted = |name: &str| {
            node.children
                .get(name)
                .is_some_and(|child| child.is_wanted())
        };
        let unwanted = entries.keys().filter(|name| !is_wanted(name));
        let unwanted: HashMap<_, _> = unwanted.map(|name| (folded(name), name.clone())).collect();
        let mut variants = HashMap::new();
        if unwanted.is_empty() {
            return variants;
        }
        for (&name, child) in &node.children {
            if child.is_wanted()
                && !entries.contains_key(name)
                && let Some(variant) = unwanted.get(&folded(name))
                && self.folder.path.join(child.path).symlink_metadata().is_ok()
                && let Some(entry) = entries.remove_entry(variant)
            {
                variants.insert(name, entry);
            }
        }
        variants
    }

    /// Plans for a node whose name is taken on the disk by an entry of this `kind`.
    fn compare<'a>(
        &self,
        node: &Node<'a>,
        kind: FileType,
        plan: &mut Plan<'a>,
    ) -> Result<(), Diagnostic> {
        match node.contents {
            Some(contents) if kind.is_file() => {
                if self.has_content(node.path, contents).unwrap_or(false) {
                    return Ok(());
                }
                if !node.is_listed {
                    return Err(self.foreign_file(node.path, kind, node.path));
                }
                node.write_all(node.path, &mut plan.changes);
            }
            None if kind.is_dir() && !node.children.is_empty() => {
                *plan = self.plan_folder(node);
                if !node.holds_site_files {
                    plan.obsolete.folders.push(node.path.to_owned());
                }
            }
            _ if node.is_wanted() => self.replace(node, node.path, kind, plan)?,
            _ if node.is_listed && kind.is_file() => plan.obsolete.files.push(node.path.to_owned()),
            _ => {}
        }
        Ok(())
    }

    /// Plans to delete the entry at `path`, and to write `node` in its place.
    fn replace<'a>(
        &self,
        node: &Node<'a>,
        path: &str,
        kind: FileType,
        plan: &mut Plan<'a>,
    ) -> Result<(), Diagnostic> {
        node.write_all(node.path, &mut plan.changes);
        self.clear(path, kind, node.path, &mut plan.in_the_way)
    }

    /// Plans to delete `path`, if builds wrote all the files in it.
    fn clear(
        &self,
        path: &str,
        kind: FileType,
        wanted: &str,
        removal: &mut Removal,
    ) -> Result<(), Diagnostic> {
        let is_listed = |path: &str| self.manifest.paths.contains(path);
        if kind.is_file() && (is_listed(path) || is_listed(&composed(path))) {
            removal.files.push(path.to_owned());
        } else if kind.is_dir() && is_publishable(path) {
            for (name, kind) in self.entries(path)? {
                self.clear(&joined(path, &name), kind, wanted, removal)?;
            }
            removal.folders.push(path.to_owned());
        } else {
            return Err(self.foreign_file(path, kind, wanted));
        }
        Ok(())
    }

    fn entries(&self, path: &str) -> Result<BTreeMap<String, FileType>, Diagnostic> {
        let read = || -> io::Result<_> {
            let mut entries = BTreeMap::new();
            for entry in fs::read_dir(self.folder.path.join(path))? {
                let entry = entry?;
                let name = entry.file_name().to_string_lossy().into_owned();
                entries.insert(name, entry.file_type()?);
            }
            Ok(entries)
        };
        read().map_err(|error| self.folder.failure("read", path, &error))
    }

    /// Compares a file with `contents`. A stored hash would miss a file that was edited by hand.
    fn has_content(&self, path: &str, contents: &Contents) -> io::Result<bool> {
        const CHUNK: usize = 1 << 18;
        let file = File::open(self.folder.path.join(path))?;
        let capacity = contents
            .held()
            .map_or(CHUNK, |bytes| bytes.len().clamp(1, CHUNK));
        let mut comparison = Comparison(BufReader::with_capacity(capacity, file));
        contents.write_to(&mut comparison)?;
        Ok(comparison.0.fill_buf()?.is_empty())
    }

    fn foreign_file(&self, path: &str, kind: FileType, wanted: &str) -> Diagnostic {
        let what = if kind.is_symlink() { "link" } else { "file" };
        Diagnostic::error(
            Code::ForeignFile,
            format!("no build wrote this {what}, and it stands where {wanted} must go"),
        )
        .in_file(self.folder.show(path))
        .hint("move or delete it, or publish to another folder with `--out`")
    }
}

/// A writer that takes only the bytes which come next in a file.
struct Comparison(BufReader<File>);

impl Write for Comparison {
    fn write(&mut self, expected: &[u8]) -> io::Result<usize> {
        let found = self.0.fill_buf()?;
        let length = found.len().min(expected.len());
        if found[..length] != expected[..length] {
            return Err(io::ErrorKind::Other.into());
        }
        self.0.consume(length);
        Ok(length)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn joined(folder: &str, name: &str) -> String {
    if folder.is_empty() {
        name.to_owned()
    } else {
        format!("{folder}/{name}")
    }
}
