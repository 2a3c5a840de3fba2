//! Finds the files that pages include, and the places that they link to.

use super::names::{page_name, spellings, stem};
use super::{COPIES, Project, routes};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Source;
use crate::base::url;
use crate::document::Loader;
use crate::files::{folder_and_name, join, parent};
use crate::locale::LanguageId;

impl Loader for Project {
    fn language_of(&self, path: &str) -> Option<&str> {
        let located = self.storage.locate(path).filter(|_| !path.contains(COPIES));
        let language = located.and_then(|(language, _)| language);
        Some(self.settings.locales[language.unwrap_or(LanguageId::SOURCE)].tag())
    }

    fn destination(&self, from: &str, link: &str) -> Option<String> {
        if url::scheme(link).is_some() || link.starts_with("//") {
            return None;
        }
        let (page, (path, query, _)) = (page_name(&self.within_language(from))?, url::split(link));
        let (path, address) = (
            url::decode(path),
            self.routes.within_language(&page).concat(),
        );
        // As in `resolve`, a path is followed from the page's file, or else from its address.
        let places = match path.strip_prefix('/') {
            _ if path.is_empty() => [Some(page), None],
            Some(from_root) => [join("", from_root), None],
            None => [parent(&page), folder_and_name(&address).0].map(|it| join(it, &path)),
        };
        let names = places.iter().flatten().map(|place| routes::page_at(place));
        let is_page = |name: &String| spellings(name).any(|it| self.has_page(&it));
        let name = names
            .clone()
            .find(is_page)
            .or_else(|| names.clone().next())?;
        Some(format!("/{}{query}", stem(&name)))
    }

    /// A translation includes the source language's file unless it has its own.
    fn load(
        &self,
        from: &str,
        path: &str,
        _part: &str,
        tried: &mut Vec<String>,
    ) -> Result<Source, Diagnostic> {
        let mut beside = |file: &str| {
            tried.extend(join(parent(file), &path.replace('\\', "/")));
            self.files.beside(file, path)
        };
        let found = match self.in_source_language(from) {
            Some(original) if from.contains(COPIES) => beside(&original),
            Some(original) => beside(from).or_else(|error| beside(&original).map_err(|_| error)),
            None => beside(from),
        }?;
        // A checkout in CI keeps its token there.
        if found
            .split('/')
            .any(|name| name.eq_ignore_ascii_case(".git"))
        {
            let error = Diagnostic::error(Code::Include, "git's own files cannot be included");
            return Err(
                error.hint("they may hold passwords; copy what you want to show into another file")
            );
        }
        self.files.text_as_written(&found)
    }
}

impl Project {
    /// Returns the path that a file of another language would have in the source language.
    fn in_source_language(&self, file: &str) -> Option<String> {
        let (language, within) = self.storage.locate(file)?;
        let within = within.strip_prefix(COPIES).unwrap_or(&within);
        (!language?.is_source()).then(|| self.storage.file(within, LanguageId::SOURCE))
    }
}
