//! Resolves a link or image of the prose to a page, an anchor or a file that is really published.

use indexmap::IndexMap;

use super::index::{Entry, Index};
use crate::base::diagnostic::{Code, Diagnostic, nearest, suggest};
use crate::base::url;
use crate::files::{folder_and_name, join, parent};
use crate::module::Module;
use crate::site::Content;
use crate::site::inventory::{page_folder, page_name};

/// All that a link may lead to.
#[derive(Clone, Copy)]
pub(super) struct Targets<'a> {
    pub content: &'a Content,
    pub modules: &'a IndexMap<String, Module>,
    pub index: &'a Index<'a>,
}

pub(super) enum Target<'a> {
    /// In the language of this index.
    Page(&'a Entry<'a>, usize),
    /// Its path in the output, and the file to copy there unless it is published anyway.
    File(String, Option<String>),
}

impl<'a> Targets<'a> {
    /// `path` is decoded, and stands on the page `from` in the language of that index.
    pub(super) fn find(
        self,
        from: &'a Entry<'a>,
        language: usize,
        path: &str,
    ) -> Result<Target<'a>, Diagnostic> {
        if path.is_empty() {
            return Ok(Target::Page(from, language));
        }
        let path = path.replace('\\', "/");
        let found = match path.strip_prefix('/') {
            Some(from_root) => join("", from_root).and_then(|path| self.at_root(language, &path)),
            None => join(parent(&from.name), &path)
                .and_then(|path| self.in_language(language, &path))
                .or_else(|| self.elsewhere(from, &path)),
        };
        found.ok_or_else(|| self.missing(from, &path))
    }

    /// The facts of a draft stay out with its page.
    pub(super) fn publishes_facts(self, name: &str) -> bool {
        let has_page = self
            .index
            .by_folder
            .get(&page_folder(name))
            .is_some_and(|entry| self.index.entries[*entry].module.is_some());
        self.modules.contains_key(name)
            && (has_page || !self.content.inventory.folders[0].pages.contains_key(name))
    }

    fn in_language(self, language: usize, path: &str) -> Option<Target<'a>> {
        let name = page_name(path);
        let folder = page_folder(name.as_deref().unwrap_or(if path.is_empty() {
            "index"
        } else {
            path.trim_end_matches(".html")
        }));
        if let Some(number) = self.index.by_folder.get(&folder) {
            return Some(Target::Page(&self.index.entries[*number], language));
        }
        // A translation uses the source's image unless it has its own.
        [language, 0]
            .into_iter()
            .filter(|_| name.is_none())
            .find_map(|language| {
                let file = format!("{}{path}", self.content.inventory.folders[language].path);
                self.content.files.exists(&file).then(|| {
                    Target::File(
                        format!("{}/{path}", self.content.languages[language].tag()),
                        Some(file),
                    )
                })
            })
    }

    fn at_root(self, language: usize, path: &str) -> Option<Target<'a>> {
        let is_facts = path
            .strip_prefix("data/")
            .and_then(|file| file.strip_suffix(".json"))
            .is_some_and(|name| self.publishes_facts(name));
        if is_facts || path == "sitemap.xml" {
            return Some(Target::File(path.to_owned(), None));
        }
        let (first, rest) = path.split_once('/').unwrap_or((path, ""));
        match self
            .content
            .languages
            .iter()
            .position(|language| language.tag() == first)
        {
            Some(named) => self
                .in_language(named, rest)
                .or_else(|| self.in_static(path)),
            None => self
                .in_static(path)
                .or_else(|| self.in_language(language, path)),
        }
    }

    /// An asset is copied once more without its hash, since prose names it so.
    fn in_static(self, path: &str) -> Option<Target<'a>> {
        let file = format!("static/{path}");
        self.content
            .files
            .exists(&file)
            .then(|| Target::File(path.to_owned(), path.starts_with("assets/").then_some(file)))
    }

    /// A path that climbs out of its language's folder, as an editor's preview would follow it.
    fn elsewhere(self, from: &Entry<'_>, path: &str) -> Option<Target<'a>> {
        let folders = &self.content.inventory.folders;
        let file = join(&format!("{}{}", folders[0].path, parent(&from.name)), path)?;
        if let Some(language) = folders
            .iter()
            .position(|folder| file.starts_with(&folder.path))
        {
            return self.in_language(language, &file[folders[language].path.len()..]);
        }
        match file.strip_prefix("content/") {
            Some(within) if page_name(within).is_none() && self.content.files.exists(&file) => {
                Some(Target::File(within.to_owned(), Some(file)))
            }
            _ => self.in_static(file.strip_prefix("static/")?),
        }
    }

    fn missing(self, from: &Entry<'_>, path: &str) -> Diagnostic {
        let folder = &self.content.inventory.folders[0];
        let within = join(parent(&from.name), path).unwrap_or_default();
        let hint = if page_name(&within).is_some_and(|name| folder.pages.contains_key(&name)) {
            "that page is a draft: publish it, or remove the link".to_owned()
        } else {
            let (above, file) = folder_and_name(&within);
            let beside = self
                .content
                .files
                .names_in(&format!("{}{above}", folder.path));
            match nearest(file, beside).filter(|near| *near != file) {
                Some(near) => format!("did you mean `{}{near}`?", path.strip_suffix(file).unwrap_or_default()),
                None => "name a page by its file, as in `other.md`, or a file beside this page; one that starts with `/` is in static/".into(),
            }
        };
        Diagnostic::error(
            Code::BrokenLink,
            format!("there is no page or file `{path}`"),
        )
        .hint(hint)
    }

    /// The id that `anchor` stands for on a page. `None` leads to its top.
    ///
    /// The link's writer saw the page in the language `written_in`. Where another is shown, a heading is found by its place.
    pub(super) fn anchor(
        self,
        page: &Entry<'_>,
        language: usize,
        anchor: &str,
        written_in: usize,
    ) -> Result<Option<String>, Diagnostic> {
        // While titles are filled, the anchors are not known yet.
        let Some(shown) = page.heads.get(language) else {
            return Ok(None);
        };
        let claims = page
            .module
            .map(|module| module.outcome.as_ref().map(|outcome| &outcome.claims));
        let is_claim = anchor
            .strip_prefix("claim-")
            .zip(claims)
            .is_some_and(|(name, claims)| claims.is_none_or(|claims| claims.contains_key(name)));
        if is_claim || anchor == "top" || shown.ids.contains(anchor) {
            return Ok(Some(anchor.to_owned()));
        }
        if shown.written_in != written_in {
            let seen = &page.heads[written_in].heading_ids;
            let place = seen
                .iter()
                .position(|id| id == anchor)
                .filter(|_| seen.len() == shown.heading_ids.len());
            return Ok(place.map(|place| shown.heading_ids[place].clone()));
        }
        let hint = suggest(anchor, shown.heading_ids.iter().map(String::as_str));
        Err(Diagnostic::error(
            Code::BrokenLink,
            format!("the page `{}` has no anchor `#{anchor}`", page.name),
        )
        .hint(hint))
    }

    /// Where a page lies in the output.
    pub(super) fn folder_of(self, entry: &Entry<'_>, language: usize) -> String {
        format!(
            "{}/{}",
            self.content.languages[language].tag(),
            entry.folder
        )
    }

    pub(super) fn url(self, from: &str, target: &Target<'_>) -> String {
        match target {
            Target::Page(entry, language) => url::relative(from, &self.folder_of(entry, *language)),
            Target::File(path, _) => url::relative(from, path),
        }
    }
}
