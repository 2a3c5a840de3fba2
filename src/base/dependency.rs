//! What a page read while it was parsed and rendered.
//!
//! The stages only record this. The preview uses it to know what to watch and what to redo.

/// One thing that a result was made from. Its absence counts as much as its content.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Dependency {
    /// The bytes of the file at this path in the site.
    File(String),
    /// The names of all the site's files.
    Listing,
    /// The settings and the interface words.
    Settings,
    /// The templates, and the published names of the assets.
    Theme,
    /// Which files hold the page of this name, and whether it has a module.
    PageFiles(String),
    /// The facts, claims and exhibits of the module of this name.
    Module(String),
    /// The title, state and anchors of the page of this name, in every language.
    Entry(String),
    /// The pages above, inside and beside the page of this name, its sidebar, and the catalogue.
    Navigation(String),
}
