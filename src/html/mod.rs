//! Writes the markup of the site: resolved pages through their templates, and the files around them.

mod assets;
mod blocks;
mod body;
mod cards;
mod code;
mod diagrams;
mod evidence;
mod exhibits;
mod facts_files;
mod footer;
mod formulas;
mod frame;
mod grammars;
mod highlight;
mod inline;
mod markdown;
mod markings;
mod page;
mod sidebar;
mod site_files;
mod switcher;
mod templates;
#[cfg(test)]
mod tests;
mod title;
mod unbroken;
mod updated;
mod variables;
pub(crate) mod versions;

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use assets::Assets;
pub(crate) use evidence::CITATION;
pub(crate) use facts_files::facts_files;
pub(crate) use inline::own_attributes;
pub(crate) use markdown::llms_files;
pub(crate) use page::Renderer;
pub(crate) use site_files::text_files;
pub(crate) use templates::Templates;

use crate::base::diagnostic::Diagnostic;
use crate::files::Contents;
use crate::module::Modules;
use crate::project::{Page, Project};

/// A file on its way into the output.
#[derive(Clone)]
pub(crate) struct File {
    pub path: String,
    pub contents: Contents,
    /// What the file was made from, to name in an error.
    pub origin: Arc<str>,
}

impl File {
    pub(crate) fn new(path: impl Into<String>, bytes: impl AsRef<[u8]>, origin: &str) -> Self {
        Self::with_contents(path, Contents::Held(bytes.as_ref().into()), origin)
    }

    pub(crate) fn with_contents(path: impl Into<String>, contents: Contents, origin: &str) -> Self {
        Self {
            path: path.into(),
            contents,
            origin: origin.into(),
        }
    }
}

/// A page that a template wrote.
pub(crate) struct HtmlPage {
    pub file: File,
    /// Where the page's own content lies in the file, unless the template changed it or left it out.
    content: Option<Range<usize>>,
    /// What stands before the content, if lists were cut out of it.
    opening: Option<Vec<u8>>,
    /// The style sheet of the page's formulas.
    pub style_sheet: Option<File>,
    /// The page as Markdown.
    pub copy: Option<File>,
}

impl HtmlPage {
    fn new(path: &str, html: &str, content: &str, origin: &str) -> Self {
        Self {
            file: File::new(path, html, origin),
            content: find(html.as_bytes(), content),
            opening: None,
            style_sheet: None,
            copy: None,
        }
    }

    /// Returns a page with no frame to read, whether for its links or for its text.
    fn whole(path: &str, html: &str, origin: &str) -> Self {
        Self {
            content: Some(0..html.len()),
            ..Self::new(path, html, "", origin)
        }
    }

    /// Leaves lists that we wrote out of the frame. Their links are sound, and following them on every page would be slow.
    /// They come in the order of the default theme, and one that a template has moved ahead stays in.
    fn skipping(self, lists: [&str; 2]) -> Self {
        let (mut opening, mut rest) = (Vec::new(), self.frame().0);
        for list in lists {
            let found = find(rest, list).unwrap_or_default();
            opening.extend(&rest[..found.start]);
            rest = &rest[found.end..];
        }
        opening.extend(rest);
        let opening = Some(opening);
        Self { opening, ..self }
    }

    /// Returns what the template wrote before and after the page's content.
    ///
    /// The second part is absent if the content is not in the page as it was given.
    pub(crate) fn frame(&self) -> (&[u8], Option<&[u8]>) {
        let html = self.file.contents.held().unwrap_or_default();
        let (before, after) = match &self.content {
            Some(content) => (&html[..content.start], Some(&html[content.end..])),
            None => (html, None),
        };
        (self.opening.as_deref().unwrap_or(before), after)
    }
}

/// Finds a long part of a page. Searching for all of it would take longer than searching for its opening.
fn find(html: &[u8], part: &str) -> Option<Range<usize>> {
    let part = Some(part.as_bytes()).filter(|part| !part.is_empty())?;
    let mut candidates = memchr::memmem::find_iter(html, &part[..part.len().min(32)]);
    let start = candidates.find(|at| html[*at..].starts_with(part))?;
    Some(start..start + part.len())
}

/// The templates and assets that pages are rendered with.
pub(crate) struct Theme {
    pub templates: Templates,
    pub assets: Assets,
    asset_urls: HashSet<String, foldhash::fast::FixedState>,
}

impl Theme {
    /// Returns the theme, and the static files as they are published.
    pub(crate) fn load(
        project: &Project,
        modules: &Modules,
        pages: &[Arc<Page>],
        report: &mut Vec<Diagnostic>,
    ) -> Option<(Self, Vec<File>)> {
        let templates = Templates::load(&project.files, report)?;
        let features = Features::of(project, modules, pages);
        let (assets, files) = assets::load(project, |name| features.need(name), report);
        let outside = versions::LINKS.iter().filter(|_| features.version);
        let asset_urls = assets
            .values()
            .cloned()
            .chain(outside.map(|&link| link.into()))
            .collect();
        let theme = Self {
            templates,
            assets,
            asset_urls,
        };
        Some((theme, files))
    }

    /// `url` starts from the site's root.
    pub(crate) fn is_asset(&self, url: &str) -> bool {
        self.asset_urls.contains(url)
    }
}

/// The parts of the default theme that a site uses. Only their assets are published.
struct Features {
    /// The solvers whose cards some module sets up.
    cards: HashSet<&'static str>,
    has_cards: bool,
    has_claims: bool,
    formulas: bool,
    /// The assets of blocks that no page needs.
    unused: Vec<&'static str>,
    search: bool,
    version: bool,
    /// The project has styles or scripts that were written for another tool's theme.
    has_foreign_files: bool,
}

impl Features {
    fn of(project: &Project, modules: &Modules, pages: &[Arc<Page>]) -> Self {
        let frame = &project.settings.frame;
        let outcomes = modules
            .values()
            .filter_map(|module| module.outcome.as_ref());
        let has_claims = outcomes.clone().any(|outcome| !outcome.claims.is_empty());
        let with_cards = outcomes.filter(|outcome| !outcome.exhibits.cards.is_empty());
        let has_formulas = |page: &Arc<Page>| {
            project
                .languages
                .ids()
                .any(|language| page.document(language).uses.formulas)
        };
        Self {
            has_cards: with_cards.clone().next().is_some(),
            has_claims,
            cards: with_cards
                .filter_map(|outcome| Some(outcome.views.as_ref()?.solver()))
                .collect(),
            unused: blocks::unused_assets(project, pages),
            formulas: pages.iter().any(has_formulas),
            search: project.settings.search,
            version: project.settings.publishing.version.is_some(),
            has_foreign_files: !frame.styles.is_empty() || !frame.scripts.is_empty(),
        }
    }

    fn need(&self, asset: &str) -> bool {
        match asset.strip_prefix("cards/") {
            Some(file) => self.cards.iter().any(|solver| file.starts_with(solver)),
            None if asset.starts_with("card.") || asset.starts_with("card/") => self.has_cards,
            None if asset.starts_with("evidence.") => self.has_claims,
            None if asset.starts_with("math") => self.formulas,
            None if asset.starts_with("version-menu.") => self.version,
            None if asset.starts_with("search") => self.search,
            None if asset.starts_with("other-themes.") => self.has_foreign_files,
            None => !self.unused.contains(&asset),
        }
    }
}
