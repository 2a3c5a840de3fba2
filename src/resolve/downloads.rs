//! Where the facts behind a page are published.

use indexmap::IndexSet;
use serde::Serialize;

use super::Scope;
use super::resolver::Resolver;
use crate::base::url;
use crate::document::Node;
use crate::files::folder_and_name;
use crate::module::Origin;

/// A file that a page's evidence links to.
#[derive(PartialEq, Serialize)]
pub(crate) struct Download {
    name: String,
    /// The URL from the site's root.
    path: String,
}

impl Scope<'_> {
    /// Returns the path in the output, or `None` for the module of a draft.
    ///
    /// A file gets the address that a page's link to it would get, so that it is published only once.
    pub(crate) fn published_at(self, origin: &Origin) -> Option<String> {
        let file = match origin {
            Origin::Module(name) => {
                return self
                    .publishes_facts(name)
                    .then(|| format!("data/{name}.json"));
            }
            Origin::File { path, .. } => path,
        };
        let project = self.project;
        if let Some(id) = project
            .folders
            .find(|folder| file.starts_with(&folder.path))
        {
            let within = &file[project.folders[id].path.len()..];
            return Some(format!("{}/{within}", project.languages[id].tag()));
        }
        let within = file
            .strip_prefix("content/")
            .or(file.strip_prefix("static/"));
        Some(within.map_or_else(|| format!("data/files/{file}"), str::to_owned))
    }
}

impl Resolver<'_> {
    /// Returns the facts of the other modules that the page cites, and what these and its own read through `from`.
    ///
    /// It also notes that the page rests on those modules.
    pub(super) fn downloads(&mut self) -> Vec<Download> {
        let (lookup, own) = (self.lookup, self.entry.name.as_str());
        let citations = self.document.nodes().filter_map(Node::citation);
        let cited =
            citations.filter_map(|(_, written)| Some(self.find_cited(written)?.module_name));
        let names: IndexSet<&str> = std::iter::once(own).chain(cited).collect();
        let mut origins = Vec::new();
        for name in names {
            let Some(module) = lookup.module(name) else {
                continue;
            };
            self.shown.add_module(name);
            if lookup.publishes_facts(name) {
                origins.push(Origin::Module(name.to_owned()));
                origins.extend(module.shared.iter().map(|(_, origin)| origin.clone()));
            }
        }
        let mut downloads = Vec::new();
        for origin in origins {
            if matches!(&origin, Origin::Module(name) if name == own || !lookup.publishes_facts(name))
            {
                continue;
            }
            let download = lookup.scope.published_at(&origin).map(|path| Download {
                name: folder_and_name(&path).1.to_owned(),
                path: url::encode(&path),
            });
            downloads.extend(download.filter(|download| !downloads.contains(download)));
        }
        downloads
    }
}
