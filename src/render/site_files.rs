//! The files that belong to no page: the root, the 404 page, redirects, the sitemap and `robots.txt`.

use std::collections::HashSet;
use std::fmt::Write;

use tera::{Context, Value};

use super::layout::{Layout, Sheaf};
use super::prose_links::Targets;
use super::templates::table;
use crate::base::diagnostic::{Code, Diagnostic, Report};
use crate::base::text::escape;
use crate::base::url;
use crate::files::{join, strip_ending};
use crate::output::File;
use crate::output::links::Laid;
use crate::site::Page;

/// The most addresses that the sitemap protocol allows in one file.
const SITEMAP_URLS: usize = 50_000;

impl Layout<'_> {
    /// A file of the same name in `static/` takes the place of any of these.
    pub(super) fn site_files(&self) -> Sheaf {
        let content = self.targets.content;
        let base_url = &content.settings.base_url;
        let languages = self.variables.languages.iter().zip(&self.variables.words);
        let languages: Vec<Value> = languages
            .map(|(language, words)| table([("language", language.clone()), ("ui", words.clone())]))
            .collect();
        let mut sheaf = Sheaf::default();
        // A server shows the 404 page at any address, so its links start from the server's root.
        for (template, path, root) in [
            ("root.html", "index.html", ""),
            ("404.html", "404.html", base_url.path()),
        ] {
            let mut context = self.variables.context(0, root.to_owned());
            context.insert_value("homes", languages.clone().into());
            self.add(&mut sheaf, template, &context, path, path);
        }
        sheaf.files.push(File::new(
            "robots.txt",
            format!(
                "User-agent: *\nAllow: /\n\nSitemap: {}sitemap.xml\n",
                base_url.as_str()
            ),
            "robots.txt",
        ));
        sheaf.files.extend(sitemaps(self.targets));
        let is_replaced = |path: &str| content.files.exists(&format!("static/{path}"));
        sheaf.files.retain(|file| !is_replaced(&file.path));
        sheaf.laid.retain(|page| !is_replaced(&page.path));
        sheaf
    }

    /// An alias is within each language, or with a leading `/` at the site's root.
    pub(super) fn redirects(&self, number: usize, page: &Page, sheaf: &mut Sheaf) {
        let mut done = HashSet::new();
        for (language, edition) in page.editions.iter().enumerate() {
            for document in [page.source(), &edition.document] {
                for alias in &document.front.aliases {
                    let path = alias_path(alias, self.targets.content.languages[language].tag());
                    let path = path.map_err(|error| {
                        error.at(
                            &document.source,
                            document.front.find_key(&document.source, alias),
                        )
                    });
                    let Some(path) = sheaf
                        .report
                        .keep(path)
                        .filter(|path| done.insert(path.clone()))
                    else {
                        continue;
                    };
                    // `/de/old/` leads to the German page, whichever file lists it.
                    let named = self
                        .targets
                        .content
                        .languages
                        .iter()
                        .position(|known| path.split('/').next() == Some(known.tag()));
                    let language = named.unwrap_or(language);
                    let mut context = self.variables.context(language, url::to_root(&path));
                    context.insert(
                        "target",
                        &url::encode(
                            &self
                                .targets
                                .folder_of(&self.targets.index.entries[number], language),
                        ),
                    );
                    self.add(
                        sheaf,
                        "redirect.html",
                        &context,
                        &path,
                        &format!("the alias `{alias}` in {}", document.source.path()),
                    );
                }
            }
        }
    }

    fn add(&self, sheaf: &mut Sheaf, template: &str, context: &Context, path: &str, origin: &str) {
        if let Some(html) = sheaf.report.keep(self.templates.render(template, context)) {
            sheaf.laid.push(Laid::new(path, &html, ""));
            sheaf.files.push(File::new(path, html, origin));
        }
    }
}

fn alias_path(alias: &str, tag: &str) -> Result<String, Diagnostic> {
    let decoded = url::decode(alias);
    let is_plain = |path: &String| {
        !path.is_empty()
            && !path.contains([':', '?', '#', '\\', '\0'])
            && !path.split('/').any(|part| part.starts_with('.'))
    };
    let path = join("", strip_ending(&decoded, &["md"]).unwrap_or(&decoded)).filter(is_plain).ok_or_else(|| {
        Diagnostic::error(Code::BadValue, format!("`{alias}` cannot be an address in this site"))
            .hint("write `old-name` for an address in every language, or `/old/path/` for one from the site's root")
    })?;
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

/// The pages name their translations themselves, so the sitemap does not repeat that.
fn sitemaps(targets: Targets<'_>) -> Vec<File> {
    let base_url = targets.content.settings.base_url.as_str();
    let mut paths: Vec<String> = Vec::new();
    for entry in &targets.index.entries {
        let translated = entry
            .heads
            .iter()
            .enumerate()
            .filter(|(language, head)| head.written_in == *language);
        paths.extend(
            translated.map(|(language, _)| url::encode(&targets.folder_of(entry, language))),
        );
    }
    paths.sort();
    let listing = |name: &str, outer: &str, inner: &str, paths: &[String]| {
        let mut xml = format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<{outer} xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">\n"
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
    let mut files: Vec<File> = (1..)
        .zip(paths.chunks(SITEMAP_URLS))
        .map(|(part, paths)| listing(&format!("sitemap-{part}.xml"), "urlset", "url", paths))
        .collect();
    let parts: Vec<String> = files.iter().map(|file| file.path.clone()).collect();
    files.push(listing("sitemap.xml", "sitemapindex", "sitemap", &parts));
    files
}
