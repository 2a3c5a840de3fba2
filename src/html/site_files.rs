//! The files that are no page's own: the root, the 404 page, redirects, the sitemap and `robots.txt`.

use std::collections::HashSet;
use std::fmt::Write;

use tera::{Context, Value};

use super::templates::table;
use super::{File, HtmlPage, Renderer};
use crate::base::diagnostic::{Code, Diagnostic, Report};
use crate::base::text::escape;
use crate::base::url;
use crate::files::{join, strip_ending};
use crate::locale::LanguageId;
use crate::project::Page;
use crate::resolve::{Entry, Scope};

/// The sitemap protocol allows this many addresses in one file.
const SITEMAP_URLS: usize = 50_000;

impl Renderer<'_> {
    /// Returns the root page and the 404 page.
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
        let mut pages = Vec::new();
        for (template, path, root) in [
            ("root.html", "index.html", ""),
            ("404.html", "404.html", server_root),
        ] {
            let mut context = self.variables.context(LanguageId::SOURCE, root.to_owned());
            context.insert_value("homes", homes.clone().into());
            pages.extend(report.keep(self.bare_page(template, &context, path, path)));
        }
        pages.retain(|page| !is_replaced(self.scope, &page.file));
        pages
    }

    /// Returns a redirect for each alias of a page, in each language.
    pub(crate) fn redirects(
        &self,
        entry: &Entry<'_>,
        page: &Page,
        report: &mut Vec<Diagnostic>,
    ) -> Vec<HtmlPage> {
        let (mut redirects, mut done) = (Vec::new(), HashSet::new());
        for (language, head) in entry.heads.iter() {
            let tag = self.scope.project.languages[language].tag();
            for document in [&page.source, page.document(head.written_in)] {
                let source = &document.source;
                for alias in &document.front.aliases {
                    let locate = |error: Diagnostic| {
                        error.at(source, document.front.find_key(source, alias))
                    };
                    let Some(path) = report.keep(alias_path(alias, tag).map_err(locate)) else {
                        continue;
                    };
                    if done.insert(path.clone()) {
                        let origin = format!("the alias `{alias}` in {}", source.path());
                        let message =
                            format!("the alias `{alias}` takes an address that is in use");
                        let if_taken = locate(Diagnostic::error(Code::SameUrl, message));
                        if let Some(mut redirect) =
                            report.keep(self.redirect(entry, language, &path, &origin))
                        {
                            redirect.file.if_taken = Some(if_taken);
                            redirects.push(redirect);
                        }
                    }
                }
            }
        }
        redirects
    }

    fn redirect(
        &self,
        entry: &Entry<'_>,
        language: LanguageId,
        path: &str,
        origin: &str,
    ) -> Result<HtmlPage, Diagnostic> {
        // The alias `/de/old/` leads to the German page, whichever file lists it.
        let first_folder = path.split('/').next();
        let named = self
            .scope
            .project
            .languages
            .find(|known| first_folder == Some(known.tag()));
        let language = named.unwrap_or(language);
        let mut context = self.variables.context(language, url::to_root(path));
        context.insert("target", &self.path_of(entry, language));
        self.bare_page("redirect.html", &context, path, origin)
    }

    fn bare_page(
        &self,
        template: &str,
        context: &Context,
        path: &str,
        origin: &str,
    ) -> Result<HtmlPage, Diagnostic> {
        Ok(HtmlPage::new(
            path,
            &self.theme.templates.render(template, context)?,
            "",
            origin,
        ))
    }
}

/// Returns the file of an alias. It lies within the language, or at the site's root after a leading `/`.
fn alias_path(alias: &str, tag: &str) -> Result<String, Diagnostic> {
    let decoded = url::decode(alias);
    let path = join("", strip_ending(&decoded, &["md"]).unwrap_or(&decoded)).unwrap_or_default();
    let is_hidden = path.split('/').any(|part| part.starts_with('.'));
    if path.is_empty() || is_hidden || path.contains([':', '?', '#', '\\', '\0']) {
        return Err(Diagnostic::error(Code::BadValue, format!("`{alias}` cannot be an address in this site"))
            .hint("write `old-name` for an address in every language, or `/old/path/` for one from the site's root"));
    }
    let file = if strip_ending(&path, &["html", "htm"]).is_some() {
        path
    } else {
        format!("{path}/index.html")
    };
    Ok(if alias.starts_with('/') {
        file
    } else {
        format!("{tag}/{file}")
    })
}

/// Returns `robots.txt` and the sitemap.
pub(crate) fn text_files(scope: Scope<'_>) -> Vec<File> {
    let base_url = &scope.project.settings.base_url.in_ascii();
    let robots = format!("User-agent: *\nAllow: /\n\nSitemap: {base_url}sitemap.xml\n");
    let mut files = vec![File::new("robots.txt", robots, "robots.txt")];
    files.extend(sitemaps(scope));
    files.retain(|file| !is_replaced(scope, file));
    files
}

/// A file of the same name in `static/` takes the place of one that would be made.
fn is_replaced(scope: Scope<'_>, file: &File) -> bool {
    scope.project.files.exists(&format!("static/{}", file.path))
}

/// The pages name their translations themselves, so the sitemap does not repeat that.
fn sitemaps(scope: Scope<'_>) -> Vec<File> {
    let base_url = &scope.project.settings.base_url.in_ascii();
    let mut paths = Vec::new();
    for entry in &scope.index.entries {
        let translated = entry
            .heads
            .iter()
            .filter(|(language, head)| head.written_in == *language);
        paths
            .extend(translated.map(|(language, _)| url::encode(&scope.folder_of(entry, language))));
    }
    paths.sort();
    let listing = |name: &str, outer: &str, inner: &str, paths: &[String]| {
        let mut xml = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
        let _ = writeln!(
            xml,
            "<{outer} xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">"
        );
        for path in paths {
            let _ = writeln!(
                xml,
                "<{inner}><loc>{}{path}</loc></{inner}>",
                escape(base_url)
            );
        }
        File::new(name, format!("{xml}</{outer}>\n"), name)
    };
    if paths.len() <= SITEMAP_URLS {
        return vec![listing("sitemap.xml", "urlset", "url", &paths)];
    }
    let mut files = Vec::new();
    for (part, paths) in (1..).zip(paths.chunks(SITEMAP_URLS)) {
        files.push(listing(
            &format!("sitemap-{part}.xml"),
            "urlset",
            "url",
            paths,
        ));
    }
    let parts: Vec<String> = files.iter().map(|file| file.path.clone()).collect();
    files.push(listing("sitemap.xml", "sitemapindex", "sitemap", &parts));
    files
}
