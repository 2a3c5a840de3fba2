//! What any page needs to know of the others: where they are, what they are called, and their anchors.

use std::collections::{BTreeSet, HashMap, HashSet};

use indexmap::IndexMap;
use rayon::prelude::*;

use super::fill::Filler;
use super::prose_links::Targets;
use crate::base::diagnostic::Diagnostic;
use crate::files::parent;
use crate::html::plain_text;
use crate::memo::{Digest, digest};
use crate::module::Module;
use crate::site::inventory::{INDEX, page_folder};
use crate::site::{Content, Page, State};

/// A page, or a folder that has none of its own. Those that are pages come first, in the same order.
pub(super) struct Entry<'a> {
    pub name: String,
    /// Its address within a language, such as `guide/setup/`.
    pub folder: String,
    pub module: Option<&'a Module>,
    pub weight: Option<i64>,
    /// One for each language.
    pub heads: Vec<Head>,
}

#[derive(Default, Hash)]
pub(super) struct Head {
    pub title: String,
    pub summary: String,
    /// The module's picture, as SVG.
    pub picture: Option<String>,
    /// The index of the language that the text is in.
    pub written_in: usize,
    pub is_stale: bool,
    pub ids: BTreeSet<String>,
    pub heading_ids: Vec<String>,
}

pub(super) struct Index<'a> {
    pub entries: Vec<Entry<'a>>,
    pub by_folder: HashMap<String, usize>,
}

impl<'a> Index<'a> {
    /// Also puts the source text in place of each stale translation that cites something that is gone.
    pub(super) fn build(
        content: &Content,
        modules: &'a IndexMap<String, Module>,
        pages: &mut [Page],
        report: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut entries: Vec<Entry<'a>> = pages
            .iter()
            .map(|page| Entry::of_page(page, modules.get(&page.name)))
            .collect();
        let taken: HashSet<&str> = entries.iter().map(|entry| entry.folder.as_str()).collect();
        let above = entries.iter().flat_map(|entry| {
            entry
                .folder
                .match_indices('/')
                .map(|(slash, _)| &entry.folder[..=slash])
        });
        let bare: BTreeSet<String> = above
            .chain([""])
            .filter(|folder| !taken.contains(folder))
            .map(str::to_owned)
            .collect();
        entries.extend(
            bare.into_iter()
                .map(|folder| Entry::of_folder(folder, content)),
        );
        let by_folder = entries
            .iter()
            .enumerate()
            .map(|(number, entry)| (entry.folder.clone(), number))
            .collect();
        let mut index = Self { entries, by_folder };
        let targets = Targets {
            content,
            modules,
            index: &index,
        };
        let described = pages
            .par_iter_mut()
            .zip(&index.entries)
            .map(|(page, entry)| {
                let mut report = Vec::new();
                (
                    (0..content.languages.len())
                        .map(|language| describe(page, entry, language, targets, &mut report))
                        .collect(),
                    report,
                )
            });
        let (heads, reports): (Vec<Vec<Head>>, Vec<_>) = described.unzip();
        index
            .entries
            .iter_mut()
            .zip(heads)
            .for_each(|(entry, heads)| entry.heads = heads);
        report.extend(reports.into_iter().flatten());
        index
    }

    /// Of all that one page can show of the others.
    pub(super) fn digest(&self) -> Digest {
        digest(Vec::from_iter(
            self.entries
                .iter()
                .map(|entry| (&entry.folder, entry.weight, &entry.heads)),
        ))
    }

    /// The entry of the folder that holds this one; the home page has none.
    pub(super) fn parent_of(&self, entry: &Entry<'_>) -> Option<usize> {
        let above = parent(entry.folder.strip_suffix('/')?);
        self.by_folder
            .get(&if above.is_empty() {
                String::new()
            } else {
                format!("{above}/")
            })
            .copied()
    }
}

impl<'a> Entry<'a> {
    fn of_page(page: &Page, module: Option<&'a Module>) -> Self {
        let weight = module
            .and_then(|module| module.weight)
            .or(page.source().front.weight);
        Self {
            name: page.name.clone(),
            folder: page_folder(&page.name),
            module,
            weight,
            heads: Vec::new(),
        }
    }

    fn of_folder(folder: String, content: &Content) -> Self {
        let head = |written_in| Head {
            title: default_title(&folder, content),
            written_in,
            ..Head::default()
        };
        let heads = (0..content.languages.len()).map(head).collect();
        Self {
            name: format!("{folder}{INDEX}"),
            folder,
            module: None,
            weight: None,
            heads,
        }
    }
}

/// `getting-started` as "Getting started".
pub(crate) fn humanised(name: &str) -> String {
    let mut letters = name
        .chars()
        .map(|c| if c == '-' || c == '_' { ' ' } else { c });
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}

fn default_title(folder: &str, content: &Content) -> String {
    folder
        .rsplit('/')
        .nth(1)
        .map_or_else(|| content.settings.title.clone(), humanised)
}

fn describe(
    page: &mut Page,
    entry: &Entry<'_>,
    language: usize,
    targets: Targets<'_>,
    report: &mut Vec<Diagnostic>,
) -> Head {
    if page.editions[language].state == State::Stale
        && Filler::new(targets, page, entry, language).cites_what_is_gone()
    {
        page.editions[language].document = page.source().clone();
        page.editions[language].written_in = 0;
    }
    let edition = &page.editions[language];
    let document = &edition.document;
    // Errors in the title and summary are reported when the page itself is filled.
    let mut filler = Filler::new(targets, page, entry, language);
    let title = document
        .title
        .as_ref()
        .map(|title| plain_text(&filler.fill(title)));
    Head {
        title: title.unwrap_or_else(|| default_title(&entry.folder, targets.content)),
        summary: plain_text(&filler.fill(&document.summary)),
        picture: filler.picture(report),
        written_in: edition.written_in,
        is_stale: edition.state == State::Stale,
        ids: document.ids.iter().cloned().collect(),
        heading_ids: document
            .headings
            .iter()
            .map(|heading| heading.id.clone())
            .collect(),
    }
}
