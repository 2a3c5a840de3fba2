//! The files that are no page's own: the root, the 404 page, redirects, the sitemap and `robots.txt`.

use std::fmt::Write;

use tera::{Context, Value};

use super::templates::table;
use super::{File, HtmlPage, Renderer};
use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::ordering::Order as _;
use crate::base::text::escape;
use crate::base::url;
use crate::locale::LanguageId;
use crate::project::routes::{SITEMAP, html_file};
use crate::resolve::{Redirect, Scope};

/// The sitemap protocol allows this many addresses in one file.
const SITEMAP_URLS: usize = 50_000;

impl Renderer<'_> {
    /// Returns the 404 page, and the root page that leads to the languages unless the source is at the root.
    pub(crate) fn root_pages(&self, report: &mut Vec<Diagnostic>) -> Vec<HtmlPage> {
        let mut homes: Vec<Value> = Vec::new();
        for variables in self.variables.in_language.values() {
            homes.push(table([
                ("language", variables.language.clone()),
                ("ui", variables.words.clone()),
            ]));
        }
        // A server shows the 404 page at any address, so its links start from the server's root.
        let server_root = self.scope.project.settings.base_url.path();
        let mut templates = vec![("404.html", "404.html", server_root)];
        if !self.scope.project.routes.prefixes.source().is_empty() {
            templates.insert(0, ("root.html", "index.html", ""));
        }
        let mut pages = Vec::new();
        for (template, path, root) in templates {
            let mut context = self.variables.context(LanguageId::SOURCE, root.to_owned());
            context.insert_value("homes", homes.clone().into());
            if template == "404.html" {
                let index = self.scope.index;
                let is_documentation = index.navigation.places[index.home()].has_sidebar;
                context.insert("is_not_found", &true);
                context.insert("is_documentation", &is_documentation);
            }
            pages.extend(report.keep(self.bare_page(template, &context, path, path)));
        }
        pages
    }

    pub(crate) fn redirect(&self, redirect: &Redirect) -> Result<HtmlPage, Diagnostic> {
        let Redirect { file, target, .. } = redirect;
        let root = url::to_root(file);
        let starts = match url::scheme(target) {
            Some(_) => ["", ""],
            None => [&root, self.scope.project.settings.base_url.as_str()],
        };
        let [href, url] = starts.map(|start| format!("{start}{target}"));
        let mut context = self.variables.context(redirect.language, root);
        context.insert("target", target);
        context.insert("href", &href);
        context.insert("url", url.split('#').next().unwrap_or_default());
        self.bare_page("redirect.html", &context, file, &redirect.origin)
    }

    fn bare_page(
        &self,
        template: &str,
        context: &Context,
        path: &str,
        origin: &str,
    ) -> Result<HtmlPage, Diagnostic> {
        let html = self.theme.templates.render(template, context)?;
        Ok(HtmlPage::new(path, &html, "", origin))
    }
}

/// Returns `robots.txt` and the sitemap, which leaves out each page whose file `is_replaced`.
pub(crate) fn text_files(scope: Scope<'_>, is_replaced: impl Fn(&str) -> bool) -> Vec<File> {
    let base_url = &scope.project.settings.base_url.in_ascii();
    let robots = format!("User-agent: *\nAllow: /\n\nSitemap: {base_url}{SITEMAP}\n");
    let mut files = vec![File::new("robots.txt", robots, "robots.txt")];
    let mut paths = Vec::new();
    for entry in &scope.index.entries {
        // The pages name their translations themselves, so the sitemap does not repeat that.
        for (language, head) in entry.heads.iter() {
            let address = scope.address(entry, language);
            if head.written_in == language && !is_replaced(&html_file(&address)) {
                paths.push(url::encode(&address));
            }
        }
    }
    // A sitemap must have full addresses.
    paths.retain(|_| !base_url.starts_with('/'));
    paths.order();
    files.extend(sitemaps(base_url, &paths));
    files
}

fn sitemaps(base_url: &str, paths: &[String]) -> Vec<File> {
    if paths.len() <= SITEMAP_URLS {
        return vec![sitemap(SITEMAP, ["urlset", "url"], base_url, paths)];
    }
    let part = |(number, paths)| {
        sitemap(
            &format!("sitemap-{number}.xml"),
            ["urlset", "url"],
            base_url,
            paths,
        )
    };
    let mut files = Vec::from_iter((1..).zip(paths.chunks(SITEMAP_URLS)).map(part));
    let parts: Vec<String> = files.iter().map(|file| file.path.clone()).collect();
    files.push(sitemap(
        SITEMAP,
        ["sitemapindex", "sitemap"],
        base_url,
        &parts,
    ));
    files
}

/// `outer` and `inner` are the names of the XML elements for the list and for each path.
fn sitemap(name: &str, [outer, inner]: [&str; 2], base_url: &str, paths: &[String]) -> File {
    let mut xml = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    xml += &format!("<{outer} xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">\n");
    let base_url = escape(base_url);
    for path in paths {
        let _ = writeln!(xml, "<{inner}><loc>{base_url}{path}</loc></{inner}>");
    }
    File::new(name, format!("{xml}</{outer}>\n"), name)
}
