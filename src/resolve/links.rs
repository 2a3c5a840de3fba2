//! Follows a link to a page, an anchor or a file that is really published.
//!
//! On the German page `guide/setup`, the link `../nim.md#rule` leads to the page `nim`, whose heading
//! "The rule" is there called "Die Regel". So the result is `de/nim/` and `#die-regel`.

use super::index::Entry;
use super::lookup::Lookup;
use crate::base::dependency::Dependency;
use crate::base::diagnostic::{Code, Diagnostic, nearest, suggest};
use crate::base::url;
use crate::files::{folder_and_name, join, parent};
use crate::locale::LanguageId;
use crate::project::names::page_name;
use crate::project::{LEAVES_SITE, routes, summary};
use crate::translation::State;

/// The place that links are followed from.
pub(super) struct Links<'a> {
    pub lookup: &'a Lookup<'a>,
    pub from: &'a Entry<'a>,
    /// The language of the page's address.
    pub language: LanguageId,
    /// The language of the text that the links stand in.
    pub written_in: LanguageId,
}

/// Where a link leads.
pub(super) struct Link<'a> {
    pub address: String,
    /// The query and the anchor, each with its sign, as in `?a=1#rule`.
    pub suffix: String,
    pub target: Destination<'a>,
}

pub(super) enum Destination<'a> {
    /// A page, and the language that it is shown in.
    Page(&'a Entry<'a>, LanguageId),
    /// The file of the project at this path.
    File(String),
    /// The JSON of the module of this name.
    Facts(String),
    Sitemap,
}

impl<'a> Link<'a> {
    fn new(address: &str, target: Destination<'a>) -> Self {
        let (address, suffix) = (address.to_owned(), String::new());
        Self {
            address,
            suffix,
            target,
        }
    }

    /// Returns the URL from the site's root.
    pub(super) fn url(&self) -> String {
        url::encode(&self.address) + &self.suffix
    }
}

impl<'a> Links<'a> {
    /// Follows a local link as it is written.
    pub(super) fn follow(&self, written: &str) -> Result<Link<'a>, Diagnostic> {
        let (path, query, fragment) = url::split(written.trim());
        let link = self.find(&url::decode(path).replace('\\', "/"))?;
        // In `#rule:~:text=odd`, the browser looks for the words by itself.
        let (fragment, words) = fragment.split_at(fragment.find(":~:").unwrap_or(fragment.len()));
        let anchor = match link.target {
            _ if fragment.is_empty() => None,
            Destination::Page(page, shown_in) => {
                self.anchor(page, shown_in, &url::decode(fragment))?
            }
            _ => Some(fragment.to_owned()),
        };
        let anchor = anchor.or((!words.is_empty()).then(String::new));
        let suffix = anchor.map_or_else(|| query.to_owned(), |id| format!("{query}#{id}{words}"));
        Ok(Link { suffix, ..link })
    }

    /// Warns of a link whose anchor means another heading on GitHub.
    pub(super) fn doubt(&self, link: &Link<'_>, written: &str) -> Option<Diagnostic> {
        let Destination::Page(page, language) = link.target else {
            return None;
        };
        let mut doubtful = page.heads.get(language)?.anchors.doubtful.iter();
        let (id, other) = doubtful.find(|(id, _)| *id == *url::decode(url::split(written).2))?;
        let message = format!("`#{id}` leads to another heading here than on GitHub");
        let hint = format!(
            "write `#{other}` for the one on GitHub, or give the heading an id with `{{#id}}`"
        );
        Some(Diagnostic::warning(Code::BrokenLink, message).hint(hint))
    }

    /// Returns the URL that leads from this page along `link`. One that was `written` as `#rule` stays so short.
    pub(super) fn relative(&self, link: &Link<'_>, written: &str) -> String {
        if url::split(written.trim()).0.is_empty() && link.suffix.contains('#') {
            return link.suffix.clone();
        }
        let here = self.lookup.scope.address(self.from, self.language);
        url::relative(&here, &link.address) + &link.suffix
    }

    /// Tells whether the text that the links stand in is a translation of an earlier source.
    pub(super) fn is_stale(&self) -> bool {
        let head = self.from.heads.get(self.language);
        head.is_some_and(|head| head.state == State::Stale && !head.written_in.is_source())
    }

    /// Returns the id that `anchor` stands for on a page, or `None` for the top of the page.
    fn anchor(
        &self,
        page: &Entry<'_>,
        language: LanguageId,
        anchor: &str,
    ) -> Result<Option<String>, Diagnostic> {
        // The anchors are not known yet while the titles are being resolved.
        let Some(shown) = page.heads.get(language) else {
            return Ok(None);
        };
        if anchor == "top" || shown.anchors.contains(anchor) || self.is_claim_anchor(page, anchor) {
            return Ok(Some(anchor.to_owned()));
        }
        // GitHub keeps a hyphen for each space, so its id for "Cats & dogs" is `cats--dogs`.
        let words: Vec<&str> = anchor.split('-').filter(|word| !word.is_empty()).collect();
        let as_ours = words.join("-");
        if shown.anchors.contains(&as_ours) {
            return Ok(Some(as_ours));
        }
        // The link's writer may have seen the page in another language, or kept the source's anchor when
        // translating. The third heading there is then the third here, if both have equally many.
        let seen_in = if language == self.language {
            self.written_in
        } else {
            language
        };
        let is_foreign = shown.written_in != seen_in;
        let seen = page.heads.get(seen_in).filter(|_| is_foreign);
        let seen = &seen.unwrap_or(page.heads.source()).anchors.headings;
        let headings = &shown.anchors.headings;
        if let Some(place) = seen.iter().position(|id| id == anchor || *id == as_ours) {
            let heading = headings.get(place).filter(|_| seen.len() == headings.len());
            return Ok(heading.map(ToString::to_string));
        }
        // An edit to the source never breaks a translation.
        if is_foreign || self.is_stale() || shown.state == State::Stale {
            return Ok(None);
        }
        let message = format!("the page `{}` has no anchor `#{anchor}`", page.name);
        let hint = suggest(anchor, headings.iter().map(|id| id.as_str()));
        Err(Diagnostic::error(Code::BrokenLink, message).hint(hint))
    }

    /// Any claim passes on the page of a module that failed, since that error is reported already.
    fn is_claim_anchor(&self, page: &Entry<'_>, anchor: &str) -> bool {
        let has = |name: &str| {
            let outcome = self.lookup.module(&page.name)?.outcome.as_ref();
            Some(outcome.is_none_or(|outcome| outcome.claims.contains_key(name)))
        };
        anchor.strip_prefix("claim-").and_then(has) == Some(true)
    }

    fn find(&self, path: &str) -> Result<Link<'a>, Diagnostic> {
        let found = match path.strip_prefix('/') {
            _ if path.is_empty() => Some(self.page(self.from, self.language)),
            Some(from_root) => join("", from_root).and_then(|path| self.at_root(&path)),
            None => join(parent(&self.from.name), path)
                .and_then(|path| self.in_language(self.language, &path))
                .or_else(|| self.on_disk(path))
                .or_else(|| self.in_browser(path)),
        };
        found.ok_or_else(|| self.not_found(path))
    }

    fn page(&self, page: &'a Entry<'a>, language: LanguageId) -> Link<'a> {
        let address = self.lookup.scope.address(page, language);
        Link::new(&address, Destination::Page(page, language))
    }

    /// Finds the page or file at `path` within a language. A translation has the source's image unless it has its own.
    fn in_language(&self, language: LanguageId, path: &str) -> Option<Link<'a>> {
        if let Some(page) = self.lookup.entry(&routes::page_at(path)) {
            return Some(self.page(page, language));
        }
        let mut languages = [language, LanguageId::SOURCE].into_iter();
        languages.find_map(|it| self.attachment(self.lookup.scope.project.storage.file(path, it)))
    }

    /// Follows a path from the page's file, as an editor's preview would. It may climb out of its language.
    fn on_disk(&self, path: &str) -> Option<Link<'a>> {
        let storage = &self.lookup.scope.project.storage;
        let folder = storage.file(folder_and_name(&self.from.name).0, LanguageId::SOURCE);
        let file = join(&folder, path)?;
        match storage.locate(&file)? {
            (Some(language), within) => self.in_language(language, &within),
            (None, _) => self.attachment(file),
        }
    }

    /// Follows a path from the page's address, as a browser would. Hugo and MkDocs let one link in this way.
    fn in_browser(&self, path: &str) -> Option<Link<'a>> {
        let path = self
            .beside_address(path)
            .filter(|_| page_name(path).is_none())?;
        self.in_language(self.language, &path)
    }

    /// Returns `None` if the path climbs out of the language.
    fn beside_address(&self, path: &str) -> Option<String> {
        let routes = &self.lookup.scope.project.routes;
        let address = routes.within_language(&self.from.name).concat();
        join(folder_and_name(&address).0, path)
    }

    /// Follows a link that starts with `/`. It stays in the reader's language, unless it names another.
    fn at_root(&self, path: &str) -> Option<Link<'a>> {
        let project = self.lookup.scope.project;
        if let Some(name) = routes::facts_at(path).filter(|it| self.lookup.publishes_facts(it)) {
            return Some(Link::new(path, Destination::Facts(name.to_owned())));
        }
        if path == routes::SITEMAP {
            return Some(Link::new(path, Destination::Sitemap));
        }
        if let Some((named, rest)) = project.routes.split(path) {
            let in_named = self.in_language(named, rest);
            return in_named.or_else(|| self.static_file(path));
        }
        // A source language at the root has no prefix, but its tag still names it.
        let (first, rest) = path.split_once('/').unwrap_or((path, ""));
        let in_source = || self.in_language(LanguageId::SOURCE, rest);
        self.static_file(path)
            .or_else(|| self.in_language(self.language, path))
            .or_else(|| (first == project.languages.source().tag()).then(in_source)?)
    }

    /// An asset is published under a hashed name, so a link to it needs a copy under its plain one.
    fn static_file(&self, address: &str) -> Option<Link<'a>> {
        self.lookup.record(Dependency::Listing);
        let file = self.lookup.scope.project.static_files.get(address)?.clone();
        Some(Link::new(address, Destination::File(file)))
    }

    /// A Markdown file is one only if it is static. Otherwise a link could give a draft away.
    fn attachment(&self, file: String) -> Option<Link<'a>> {
        let project = self.lookup.scope.project;
        let address = project.address_of_file(&file)?;
        let is_static = project.static_files.get(&address) == Some(&file);
        let exists = (is_static || page_name(&file).is_none()) && self.lookup.file_exists(&file);
        exists.then(|| Link::new(&address, Destination::File(file)))
    }

    fn not_found(&self, path: &str) -> Diagnostic {
        self.lookup.record(Dependency::Listing);
        let project = self.lookup.scope.project;
        if path.ends_with(".html") && self.beside_address(path).is_none() {
            return Diagnostic::error(Code::BrokenLink, LEAVES_SITE)
                .hint("write the whole URL, so that it works wherever this site is published");
        }
        let message = format!("there is no page or file `{path}`");
        let error = Diagnostic::error(Code::BrokenLink, message);
        let within = join(parent(&self.from.name), path).unwrap_or_default();
        if page_name(&within).is_some_and(|name| project.has_page(&name)) {
            return error
                .hint("that page is a draft, or lies under one: publish it, or remove the link");
        }
        if within == summary::NAME && project.nav.source().is_some() {
            return error.hint("the summary makes the sidebar, and is no page: remove the link");
        }
        let (folder, file) = folder_and_name(&within);
        let folder = project.storage.file(folder, LanguageId::SOURCE);
        let beside = project.files.names_in(&folder);
        match nearest(file, beside).filter(|near| *near != file) {
            Some(near) => error.hint(format!("did you mean `{}{near}`?", path.strip_suffix(file).unwrap_or_default())),
            None if path.starts_with('/') => error.hint(
                "`/` stands for the top of this site: name a page or a static file from there, or write a whole URL",
            ),
            None => error.hint(
                "name a page or a file by its path from this one, as in `../other.md`; if a script writes it, run that first",
            ),
        }
    }
}
