//! Compares the output folder with the site, without changing it or following a link.

use std::collections::{BTreeMap, HashMap};
use std::fs::{self, File, FileType};
use std::io::{self, Read};

use rayon::prelude::*;

use super::Folder;
use super::manifest::{Manifest, is_publishable};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::text::composed;

#[derive(Default)]
pub(super) struct Plan<'a> {
    pub changes: Vec<Change<'a>>,
    /// Stands where something new must go.
    pub in_the_way: Removal,
    pub obsolete: Removal,
    errors: Vec<Diagnostic>,
}

/// A file to write.
pub(super) struct Change<'a> {
    pub path: &'a str,
    pub bytes: &'a [u8],
    /// The topmost folder on its path that does not exist, or else the path itself.
    pub top: &'a str,
}

#[derive(Default)]
pub(super) struct Removal {
    pub files: Vec<String>,
    /// Innermost first, and deleted only if empty.
    pub folders: Vec<String>,
}

/// A name that the site or the manifest has.
#[derive(Default)]
struct Node<'a> {
    path: &'a str,
    bytes: Option<&'a [u8]>,
    holds_site_files: bool,
    is_listed: bool,
    children: BTreeMap<&'a str, Node<'a>>,
}

pub(super) fn plan<'a>(
    folder: &Folder<'_>,
    files: &'a BTreeMap<String, Vec<u8>>,
    manifest: &'a Manifest,
) -> Result<Plan<'a>, Vec<Diagnostic>> {
    let mut root = Node::default();
    for (path, bytes) in files {
        if !is_publishable(path) {
            return Err(Diagnostic::error(
                Code::OutputPath,
                format!("{path} cannot be the name of a published file"),
            )
            .hint("rename the file or the alias that gives it")
            .into());
        }
        // In sorted order, a file comes before those that would need it to be a folder.
        let mut clash = None;
        let node = root.descend(path, |above| {
            above.holds_site_files = true;
            clash = clash.or(above.bytes.map(|_| above.path));
        });
        node.bytes = Some(bytes);
        if let Some(file) = clash {
            return Err(Diagnostic::error(
                Code::SameUrl,
                format!("{file} would be both a file and the folder of {path}"),
            )
            .hint("rename one of the two")
            .into());
        }
    }
    manifest
        .paths
        .iter()
        .for_each(|path| root.descend(path, |_| {}).is_listed = true);
    let plan = Survey { folder, manifest }.inside(&root);
    if plan.errors.is_empty() {
        Ok(plan)
    } else {
        Err(plan.errors)
    }
}

impl<'a> Node<'a> {
    /// The node of `path`, made if need be. `visit` sees each folder on the way.
    fn descend(&mut self, path: &'a str, mut visit: impl FnMut(&mut Self)) -> &mut Self {
        let mut end = 0;
        path.split('/').fold(self, |node, name| {
            visit(node);
            end += name.len() + 1;
            node.children.entry(name).or_insert_with(|| Self {
                path: &path[..end - 1],
                ..Self::default()
            })
        })
    }

    fn is_wanted(&self) -> bool {
        self.bytes.is_some() || self.holds_site_files
    }

    fn write_all(&self, top: &'a str, changes: &mut Vec<Change<'a>>) {
        changes.extend(self.bytes.map(|bytes| Change {
            path: self.path,
            bytes,
            top,
        }));
        self.children
            .values()
            .for_each(|child| child.write_all(top, changes));
    }
}

impl Plan<'_> {
    fn merge(mut self, mut other: Self) -> Self {
        self.changes.append(&mut other.changes);
        for (ours, theirs) in [
            (&mut self.in_the_way, other.in_the_way),
            (&mut self.obsolete, other.obsolete),
        ] {
            ours.files.extend(theirs.files);
            ours.folders.extend(theirs.folders);
        }
        self.errors.append(&mut other.errors);
        self
    }
}

struct Survey<'a> {
    folder: &'a Folder<'a>,
    manifest: &'a Manifest,
}

impl Survey<'_> {
    /// `node` is a folder on the disk. Its listing gives each name as it is spelt there, and shows links as links.
    fn inside<'a>(&self, node: &Node<'a>) -> Plan<'a> {
        let mut entries = match self.entries(node.path) {
            Ok(entries) => entries,
            Err(error) => {
                return Plan {
                    errors: vec![error],
                    ..Plan::default()
                };
            }
        };
        let twins = self.take_twins(node, &mut entries);
        let plans = node.children.par_iter().map(|(&name, child)| {
            let mut plan = Plan::default();
            let outcome = match (twins.get(name), entries.get(name)) {
                (Some((twin, kind)), _) => {
                    self.replace(child, &joined(node.path, twin), *kind, &mut plan)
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
        plans.reduce(Plan::default, Plan::merge)
    }

    /// Takes out the entries that this disk does not tell from a wanted name: `Nim` for `nim`, on macOS or Windows.
    fn take_twins<'a>(
        &self,
        node: &Node<'a>,
        entries: &mut BTreeMap<String, FileType>,
    ) -> HashMap<&'a str, (String, FileType)> {
        let folded = |name: &str| composed(name).to_lowercase();
        let unwanted = entries.keys().filter(|name| {
            !node
                .children
                .get(name.as_str())
                .is_some_and(Node::is_wanted)
        });
        let unwanted: HashMap<_, _> = unwanted.map(|name| (folded(name), name.clone())).collect();
        let mut twins = HashMap::new();
        for (&name, child) in node
            .children
            .iter()
            .filter(|(_, child)| !unwanted.is_empty() && child.is_wanted())
        {
            if !entries.contains_key(name)
                && let Some(twin) = unwanted.get(&folded(name))
                && self.folder.path.join(child.path).symlink_metadata().is_ok()
            {
                twins.extend(entries.remove_entry(twin).map(|entry| (name, entry)));
            }
        }
        twins
    }

    fn compare<'a>(
        &self,
        node: &Node<'a>,
        kind: FileType,
        plan: &mut Plan<'a>,
    ) -> Result<(), Diagnostic> {
        match node.bytes {
            Some(bytes) if kind.is_file() => match self.holds(node.path, bytes) {
                Ok(true) => {}
                _ if node.is_listed => node.write_all(node.path, &mut plan.changes),
                _ => return Err(self.foreign(node.path, kind, node.path)),
            },
            None if kind.is_dir() && !node.children.is_empty() => {
                *plan = self.inside(node);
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
            return Err(self.foreign(path, kind, wanted));
        }
        Ok(())
    }

    fn entries(&self, path: &str) -> Result<BTreeMap<String, FileType>, Diagnostic> {
        let named = |entry: io::Result<fs::DirEntry>| {
            entry.and_then(|entry| {
                Ok((
                    entry.file_name().to_string_lossy().into_owned(),
                    entry.file_type()?,
                ))
            })
        };
        let entries = fs::read_dir(self.folder.path.join(path))
            .and_then(|entries| entries.map(named).collect());
        entries.map_err(|error| self.folder.failure("read", path, &error))
    }

    /// The bytes are compared, not a record of them, so that a file edited by hand is mended.
    fn holds(&self, path: &str, bytes: &[u8]) -> io::Result<bool> {
        const CHUNK: usize = 1 << 18;
        let mut file = File::open(self.folder.path.join(path))?;
        let mut buffer = vec![0; bytes.len().clamp(1, CHUNK)];
        for expected in bytes.chunks(CHUNK) {
            let found = &mut buffer[..expected.len()];
            file.read_exact(found)?;
            if found != expected {
                return Ok(false);
            }
        }
        Ok(file.read(&mut buffer)? == 0)
    }

    fn foreign(&self, path: &str, kind: FileType, wanted: &str) -> Diagnostic {
        let what = if kind.is_symlink() { "link" } else { "file" };
        Diagnostic::error(
            Code::ForeignFile,
            format!("no build wrote this {what}, and it stands where {wanted} must go"),
        )
        .in_file(self.folder.show(path))
        .hint("move or delete it, or publish to another folder with `--out`")
    }
}

fn joined(folder: &str, name: &str) -> String {
    if folder.is_empty() {
        name.to_owned()
    } else {
        format!("{folder}/{name}")
    }
}
