//! Where the facts behind a page are published.

use indexmap::IndexSet;
use serde::Serialize;

use super::lookup::Scope;
use super::resolver::Resolver;
use crate::base::url;
use crate::document::Node;
use crate::files::folder_and_name;
use crate::module::Origin;
use crate::project::routes;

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
        match origin {
            Origin::Module(name) => self.publishes_facts(name).then(|| routes::facts(name)),
            Origin::File { path, .. } => {
                (self.project.address_of_file(path)).or_else(|| Some(routes::data_file(path)))
            }
        }
    }
}

/// Returns the facts of the other modules that the page cites, and what these and its own read through `from`.
///
/// It also notes that the page rests on those modules.
pub(super) fn downloads(resolver: &mut Resolver<'_>) -> Vec<Download> {
    let (lookup, own) = (resolver.lookup, resolver.entry.name.as_str());
    let citations = resolver.document.nodes().filter_map(Node::citation);
    let cited =
        citations.filter_map(|(_, written)| Some(resolver.citations.find(written)?.module_name));
    let names: IndexSet<&str> = std::iter::once(own).chain(cited).collect();
    let mut origins = Vec::new();
    for name in names {
        let Some(module) = lookup.module(name) else {
            continue;
        };
        resolver.shown.add_module(name);
        if lookup.publishes_facts(name) {
            origins.push(Origin::Module(name.to_owned()));
            origins.extend(module.shared.iter().map(|(_, origin)| origin.clone()));
        }
    }
    let mut downloads = Vec::new();
    for origin in origins {
        if matches!(&origin, Origin::Module(name) if name == own || !lookup.publishes_facts(name)) {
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
