//! Resolves a link or image to a page, an anchor or a file that is really published.

use super::resolver::Resolver;
use super::{Attachment, Entry, Lookup};
use crate::base::dependency::Dependency;
use crate::base::diagnostic::{Code, Diagnostic, Severity, nearest, suggest};
use crate::base::url;
use crate::document::{Kind, Target};
use crate::files::{folder_and_name, join, parent, strip_ending};
use crate::locale::LanguageId;
use crate::project::inventory::{INDEX, page_folder, page_name};
use crate::project::summary;
use crate::translation::State;

enum Destination<'a> {
    Page(&'a Entry<'a>, LanguageId),
    /// A file that is published anyway, by its path in the output.
    Published(String),
    /// The JSON of the module of this name.
    Facts(String),
    Attachment(Attachment),
}

impl<'a> Resolver<'a> {
    /// Returns the URL, relative to this page, for a local address as it is written.
    pub(super) fn link(&mut self, written: &str) -> Result<String, Diagnostic> {
        let (path, query, fragment) = url::split(written.trim());
        let scope = self.lookup.scope;
        let mut anchor = (!fragment.is_empty()).then(|| fragment.to_owned());
        let target = match self
            .lookup
            .find(self.entry, self.language, &url::decode(path))?
        {
            Destination::Page(page, language) => {
                if anchor.is_some() {
                    anchor = self.anchor(page, language, &url::decode(fragment))?;
                }
                scope.folder_of(page, language)
            }
            Destination::Published(path) => path,
            Destination::Facts(name) => {
                self.shown.add_module(&name);
                format!("data/{name}.json")
            }
            Destination::Attachment(attachment) => {
                self.check_may_attach(&attachment.file)?;
                self.attachments.push(attachment.clone());
                attachment.path
            }
        };
        let relative = url::relative(&scope.folder_of(self.entry, self.language), &target);
        Ok(match anchor {
            Some(id) if path.is_empty() => format!("{query}#{id}"),
            Some(id) => format!("{relative}{query}#{id}"),
            None => format!("{relative}{query}"),
        })
    }

    /// A translation publishes only the files that its source does, and pictures from its own folder.
    fn check_may_attach(&self, file: &str) -> Result<(), Diagnostic> {
        let folder = &self.lookup.scope.project.folders[self.language].path;
        let is_picture =
            strip_ending(file, &["avif", "gif", "jpeg", "jpg", "png", "webp"]).is_some();
        let attached = |written: &str| match self.lookup.find(
            self.entry,
            self.language,
            &url::decode(url::split(written.trim()).0),
        ) {
            Ok(Destination::Attachment(attachment)) => Some(attachment.file),
            _ => None,
        };
        let source_files = || {
            let addresses = self.source.nodes().filter_map(|node| match &node.kind {
                Kind::Link(target) | Kind::Image(target) | Kind::Address(target) => match &**target
                {
                    Target::Local(url) | Target::Raw(url) => Some(url),
                    _ => None,
                },
                _ => None,
            });
            addresses
                .chain(&self.source.front.image)
                .filter_map(|url| attached(url))
                .collect()
        };
        if self.written_in.is_source()
            || file.starts_with("static/")
            || (is_picture && file.starts_with(folder))
            || self.source_files.get_or_init(source_files).contains(file)
        {
            return Ok(());
        }
        let message =
            format!("the source does not link to {file}, so a translation may not publish it");
        let error =
            Diagnostic::error(Code::TranslationDiffers, message).hint("use the source's address");
        // An edit to the source never breaks a translation.
        Err(if self.is_stale {
            error.with_severity(Severity::Warning)
        } else {
            error
        })
    }

    /// Returns the page that a path leads to, as it is written in a link, and the language that it is shown in.
    pub(super) fn linked_page(&self, path: &str) -> Option<(&'a Entry<'a>, LanguageId)> {
        match self
            .lookup
            .find(self.entry, self.language, &url::decode(path))
        {
            Ok(Destination::Page(page, language)) => Some((page, language)),
            _ => None,
        }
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
        // Where the link's writer saw the page in another language, a heading is found by its place.
        let seen_in = if language == self.language {
            self.written_in
        } else {
            language
        };
        let headings = &shown.anchors.headings;
        if shown.written_in != seen_in {
            let seen = &page.heads[seen_in].anchors.headings;
            let place = seen
                .iter()
                .position(|id| id == anchor || *id == as_ours)
                .filter(|_| seen.len() == headings.len());
            return Ok(place
                .and_then(|place| headings.get(place))
                .map(ToString::to_string));
        }
        // A translator keeps a link's address, which may name the source's heading.
        let original = &page.heads[LanguageId::SOURCE].anchors.headings;
        let place = original
            .iter()
            .position(|id| id == anchor || *id == as_ours);
        if let Some(place) = place {
            return Ok(headings
                .get(place)
                .filter(|_| original.len() == headings.len())
                .map(ToString::to_string));
        }
        // An edit to the source never breaks a translation.
        if self.is_stale || shown.state == State::Stale {
            return Ok(None);
        }
        let message = format!("the page `{}` has no anchor `#{anchor}`", page.name);
        let hint = suggest(anchor, headings.iter().map(|id| id.as_str()));
        Err(Diagnostic::error(Code::BrokenLink, message).hint(hint))
    }

    /// Any claim passes on the page of a module that failed, since that error is reported already.
    fn is_claim_anchor(&self, page: &Entry<'_>, anchor: &str) -> bool {
        let Some(name) = anchor.strip_prefix("claim-") else {
            return false;
        };
        let Some(module) = self.lookup.module(&page.name) else {
            return false;
        };
        module
            .outcome
            .as_ref()
            .is_none_or(|outcome| outcome.claims.contains_key(name))
    }
}

impl<'a> Lookup<'a> {
    /// Follows a decoded `path` that stands on the page `from` in `language`.
    fn find(
        &self,
        from: &'a Entry<'a>,
        language: LanguageId,
        path: &str,
    ) -> Result<Destination<'a>, Diagnostic> {
        if path.is_empty() {
            return Ok(Destination::Page(from, language));
        }
        let path = path.replace('\\', "/");
        let found = match path.strip_prefix('/') {
            Some(from_root) => join("", from_root).and_then(|path| self.at_root(language, &path)),
            None => join(parent(&from.name), &path)
                .and_then(|path| self.in_language(language, &path))
                .or_else(|| self.outside_language(from, &path))
                .or_else(|| self.beside_address(from, language, &path)),
        };
        found.ok_or_else(|| self.not_found(from, &path))
    }

    /// Follows a path as a browser would from the page's address, which is how Hugo and MkDocs let one link.
    fn beside_address(
        &self,
        from: &Entry<'_>,
        language: LanguageId,
        path: &str,
    ) -> Option<Destination<'a>> {
        let path = join(&from.folder, path).filter(|_| page_name(path).is_none())?;
        self.in_language(language, &path)
    }

    fn in_language(&self, language: LanguageId, path: &str) -> Option<Destination<'a>> {
        let markdown_name = page_name(path);
        let name = match &markdown_name {
            Some(name) => name,
            None if path.is_empty() => INDEX,
            None => path.trim_end_matches(".html"),
        };
        if let Some(id) = self.entry_id(&page_folder(name)) {
            return Some(Destination::Page(&self.scope.index.entries[id], language));
        }
        if markdown_name.is_some() {
            return None;
        }
        // A translation uses the source's image unless it has its own.
        [language, LanguageId::SOURCE]
            .into_iter()
            .find_map(|language| self.beside_pages(language, path))
    }

    fn beside_pages(&self, language: LanguageId, path: &str) -> Option<Destination<'a>> {
        let project = self.scope.project;
        let file = format!("{}{path}", project.folders[language].path);
        let path = format!("{}/{path}", project.languages[language].tag());
        self.file_exists(&file)
            .then_some(Destination::Attachment(Attachment { path, file }))
    }

    fn at_root(&self, language: LanguageId, path: &str) -> Option<Destination<'a>> {
        let module = path
            .strip_prefix("data/")
            .and_then(|file| file.strip_suffix(".json"));
        if let Some(name) = module.filter(|name| self.publishes_facts(name)) {
            return Some(Destination::Facts(name.to_owned()));
        }
        if path == "sitemap.xml" {
            return Some(Destination::Published(path.to_owned()));
        }
        let (first, rest) = path.split_once('/').unwrap_or((path, ""));
        match self
            .scope
            .project
            .languages
            .find(|language| language.tag() == first)
        {
            Some(named) => self
                .in_language(named, rest)
                .or_else(|| self.in_static(path)),
            None => self
                .in_static(path)
                .or_else(|| self.in_language(language, path)),
        }
    }

    fn in_static(&self, path: &str) -> Option<Destination<'a>> {
        let (file, path) = (format!("static/{path}"), path.to_owned());
        if !self.file_exists(&file) {
            return None;
        }
        // An asset is published under a hashed name, so it is copied once more under the name in the link.
        Some(if path.starts_with("assets/") {
            Destination::Attachment(Attachment { path, file })
        } else {
            Destination::Published(path)
        })
    }

    /// Follows a path that climbs out of its language's folder, as an editor's preview would.
    fn outside_language(&self, from: &Entry<'_>, path: &str) -> Option<Destination<'a>> {
        let folders = &self.scope.project.folders;
        let file = join(
            &format!("{}{}", folders.source().path, parent(&from.name)),
            path,
        )?;
        if let Some(language) = folders.find(|folder| file.starts_with(&folder.path)) {
            return self.in_language(language, &file[folders[language].path.len()..]);
        }
        match file.strip_prefix("content/") {
            Some(within) if page_name(within).is_none() && self.file_exists(&file) => {
                Some(Destination::Attachment(Attachment {
                    path: within.to_owned(),
                    file,
                }))
            }
            _ => self.in_static(file.strip_prefix("static/")?),
        }
    }

    fn not_found(&self, from: &Entry<'_>, path: &str) -> Diagnostic {
        self.record(Dependency::Listing);
        let project = self.scope.project;
        let error = Diagnostic::error(
            Code::BrokenLink,
            format!("there is no page or file `{path}`"),
        );
        let within = join(parent(&from.name), path).unwrap_or_default();
        if page_name(&within).is_some_and(|name| project.has_page(&name)) {
            return error
                .hint("that page is a draft, or lies under one: publish it, or remove the link");
        }
        if within == summary::NAME && project.summaries.source().is_some() {
            return error.hint("the summary makes the sidebar, and is no page: remove the link");
        }
        let (folder, file) = folder_and_name(&within);
        let beside = project
            .files
            .names_in(&format!("{}{folder}", project.folders.source().path));
        match nearest(file, beside).filter(|near| *near != file) {
            Some(near) => error.hint(format!("did you mean `{}{near}`?", path.strip_suffix(file).unwrap_or_default())),
            None => error.hint(
                "name a page by its file, as in `other.md`, or a file beside this page; one that starts with `/` is in static/",
            ),
        }
    }
}
