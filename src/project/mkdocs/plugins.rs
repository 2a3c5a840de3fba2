//! `plugins` and `markdown_extensions`: which are carried out, and what is lost with each of the others.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use super::yaml::Node;
use crate::base::diagnostic::{Code, Diagnostic, Report};
use crate::document::Dialect;
use crate::files::join;
use crate::project::foreign::{Loss, not_carried_out};
use crate::project::{Layout, RedirectRule};

const CARRIED_OUT: &str = "search redirects i18n literate-nav section-index exclude include-markdown macros \
    mermaid2 gh-admonitions mike llmstxt git-revision-date-localized";
/// These change how the pages look or are delivered, and none of their text.
const ONLY_LOOKS: &str = "minify minify_html glightbox social privacy offline optimize typeset info \
    git-revision-date git-authors git-committers toggle-sidebar open-in-new-tab htmlproofer";
/// These arrange the navigation by files beside the pages.
const NAVIGATION: &str = "awesome-pages awesome-nav";

/// The name, the place of the name, and the options of each plugin that is switched on.
pub(super) struct Plugins<'a>(Vec<(String, &'a Node, &'a Node)>);

impl<'a> Plugins<'a> {
    pub(super) fn read(config: &'a Node, report: &mut Vec<Diagnostic>) -> Self {
        let mut plugins = Self(listed(config, "plugins", "material/", report));
        let is_on = |options: &Node| {
            options
                .get("enabled")
                .is_none_or(|it| it.flag() != Ok(false))
        };
        plugins.0.retain(|(_, _, options)| is_on(options));
        for (name, place, options) in &plugins.0 {
            let is_in = |names: &str| names.split_whitespace().any(|it| it == name);
            let loss = if is_in(ONLY_LOOKS) || is_in(NAVIGATION) {
                Loss::Looks
            } else {
                Loss::Content
            };
            if !is_in(CARRIED_OUT) {
                let mut found = not_carried_out(&format!("the plugin `{name}`"), loss);
                if is_in(NAVIGATION) {
                    found = found.hint("the navigation loses the order, the titles and the hiding of pages that it sets, as in `.pages` or `.nav.yml`: list the pages under `nav`");
                }
                report.push(place.mark(found));
            }
            let code = ["module_name", "modules", "include_yaml"].map(|key| options.get(key));
            for code in code.into_iter().flatten().filter(|_| name == "macros") {
                report.push(code.mark(not_carried_out("this source of macros", Loss::Content)));
            }
        }
        plugins
    }

    /// Returns the options of a plugin that is switched on.
    pub(super) fn get(&self, name: &str) -> Option<&'a Node> {
        self.0.iter().find(|it| it.0 == name).map(|it| it.2)
    }

    /// `files` has each file by its path within the folder of the pages.
    pub(super) fn redirects(
        &self,
        files: &BTreeMap<String, String>,
        report: &mut Vec<Diagnostic>,
    ) -> Vec<RedirectRule> {
        let maps = self.get("redirects").and_then(|it| it.get("redirect_maps"));
        let entries = maps
            .and_then(|it| report.keep(it.entries()))
            .unwrap_or_default();
        let rule = |(old, link): &(Node, Node)| {
            if files.contains_key(&old.text()?) {
                let message = "this page still exists, so it is published and does not redirect";
                let warning = Diagnostic::warning(Code::SameUrl, message);
                return Err(old.mark(warning.hint("delete the page, or this line")));
            }
            Ok(RedirectRule {
                old: old.text()?,
                link: link.text()?,
                source: link.source.clone(),
                span: link.span.clone(),
            })
        };
        entries
            .iter()
            .filter_map(|it| report.keep(rule(it)))
            .collect()
    }

    /// Returns the dialect that the extensions make, with the plugins that add syntax.
    pub(super) fn dialect(
        &self,
        config: &'a Node,
        layout: &Layout,
        report: &mut Vec<Diagnostic>,
    ) -> Dialect {
        let mut listed = listed(
            config,
            "markdown_extensions",
            "markdown.extensions.",
            report,
        );
        for (name, place, options) in &self.0 {
            if ["macros", "include-markdown", "mermaid2", "gh-admonitions"].contains(&&**name) {
                listed.push((format!("plugin:{name}"), *place, *options));
            }
        }
        let always =
            ["toc", "tables", "fenced_code"].map(|name| (name.to_owned(), Map::new().into()));
        let mut extensions: Map<String, Value> = always.into_iter().collect();
        for (name, _, options) in &listed {
            // An extension that is listed twice has the options of both.
            let known = extensions
                .entry(name.clone())
                .or_insert_with(|| Map::new().into());
            if let (Value::Object(known), Value::Object(options)) = (known, options.json()) {
                known.extend(options);
            }
        }
        let (dialect, unknown) = Dialect::mkdocs(&extensions, &config.json(), layout.folder());
        for (name, is_partly_read) in unknown {
            let place = listed
                .iter()
                .find(|it| it.0 == name)
                .map_or(config, |it| it.1);
            let part = if is_partly_read { "a part of " } else { "" };
            let what = match name.strip_prefix("plugin:") {
                Some(plugin) => format!("{part}the plugin `{plugin}`"),
                None => format!("{part}the extension `{name}`"),
            };
            report.push(place.mark(not_carried_out(&what, Loss::Content)));
        }
        let blogs = self.0.iter().filter(|it| it.0 == "blog");
        let post_folder = |(_, _, options): &(_, _, &Node)| {
            let folder = options.get("post_dir").and_then(|it| it.text().ok());
            let folder = folder.as_deref().unwrap_or("{blog}/posts");
            let blog = options.get("blog_dir").and_then(|it| it.text().ok());
            let folder = folder.replace("{blog}", blog.as_deref().unwrap_or("blog"));
            join("", &folder).unwrap_or_default()
        };
        Dialect {
            post_folders: blogs.map(post_folder).collect(),
            ..dialect
        }
    }
}

/// Reads the list under `key`. A name may start with `prefix`, which means nothing.
fn listed<'a>(
    config: &'a Node,
    key: &str,
    prefix: &str,
    report: &mut Vec<Diagnostic>,
) -> Vec<(String, &'a Node, &'a Node)> {
    let named = config.get(key).and_then(|it| report.keep(it.named()));
    let with_name = |(name, options): (&'a Node, &'a Node)| {
        Some((
            name.text().ok()?.trim_start_matches(prefix).to_owned(),
            name,
            options,
        ))
    };
    named.into_iter().flatten().filter_map(with_name).collect()
}
