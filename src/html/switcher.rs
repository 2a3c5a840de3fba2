//! Writes the items of the language switcher. A template's loop would take a third of a build with many languages.

use super::variables::Variables;
use crate::base::text::escape;
use crate::locale::{Language, LanguageId, PerLanguage};
use crate::resolve::{Entry, Scope};

/// For each language, its link's attributes from the site's root on, and its name.
pub(super) struct Switcher(PerLanguage<[String; 2]>);

impl Switcher {
    pub(super) fn new(scope: Scope<'_>, variables: &Variables, entry: &Entry<'_>) -> Self {
        let item = |(id, language): (LanguageId, &Language)| {
            let attributes = [&scope.url(entry, id), "\" lang=\"", language.tag(), "\""];
            [
                attributes.concat(),
                escape(&variables.in_language[id].name).into_owned(),
            ]
        };
        Self(scope.project.languages.iter().map(item).collect())
    }

    /// `root` is the way from the page to the site's root.
    pub(super) fn to_html(&self, current: LanguageId, root: &str) -> String {
        let mut html = String::with_capacity(self.0.values().len() * 128);
        for (id, [attributes, name]) in self.0.iter() {
            let end = if id == current {
                " aria-current=\"page\">"
            } else {
                ">"
            };
            html.extend(["\n<li><a href=\"", root, attributes, end, name, "</a></li>"]);
        }
        html
    }
}
