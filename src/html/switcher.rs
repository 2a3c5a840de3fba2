//! Writes the items of the language switcher. A template's loop would take a third of a build with many languages.

use std::cell::RefCell;

use crate::base::text::escape;
use crate::locale::{LanguageId, PerLanguage};

#[derive(Default)]
pub(super) struct Switcher {
    /// For each language, its link's attributes from the site's root on, and its name.
    links: Vec<[String; 2]>,
    /// Most of a page's languages have the same way to the root, and so the same list.
    last: RefCell<Option<List>>,
}

struct List {
    root: String,
    html: String,
    /// Where the attributes of each language's link end.
    ends: PerLanguage<usize>,
}

impl Switcher {
    /// Adds the next language.
    pub(super) fn add(&mut self, url: &str, tag: &str, name: &str) {
        let attributes = [url, "\" lang=\"", tag, "\""].concat();
        self.links.push([attributes, escape(name).into_owned()]);
    }

    /// `root` is the way from the page to the site's root.
    pub(super) fn to_html(&self, current: LanguageId, root: &str) -> String {
        let last = self.last.take().filter(|it| it.root == root);
        let list = last.unwrap_or_else(|| self.list(root));
        let (before, after) = list.html.split_at(list.ends[current]);
        let html = [before, " aria-current=\"page\"", after].concat();
        self.last.replace(Some(list));
        html
    }

    fn list(&self, root: &str) -> List {
        let mut html = String::new();
        let item = |[attributes, name]: &[String; 2]| {
            html.extend(["\n<li><a href=\"", root, attributes]);
            let end = html.len();
            html.extend([">", name, "</a></li>"]);
            end
        };
        let (ends, root) = (self.links.iter().map(item).collect(), root.to_owned());
        List { root, html, ends }
    }
}
