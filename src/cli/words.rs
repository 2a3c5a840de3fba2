//! Gathers the texts of a site that belong to no page, for `export`, `import` and `status`.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use crate::locale::LanguageId;
use crate::project::inventory::INDEX;
use crate::project::{Page, Project, settings};
use crate::resolve::{humanised, without_number_prefix};
use crate::translation::words::{Name, Words};

pub(super) fn of<'a>(project: &'a Project, pages: &[Arc<Page>], language: LanguageId) -> Words<'a> {
    Words {
        source: project.languages.source(),
        language: &project.languages[language],
        coverage: &project.coverage[language],
        names: names(project, pages, language),
    }
}

/// Returns the title, the header's links, the summary's captions, and the folders that have no page to name them.
fn names(project: &Project, pages: &[Arc<Page>], language: LanguageId) -> Vec<Name> {
    let name = |text: &str, file: &str| Name {
        text: text.to_owned(),
        file: file.to_owned(),
        suggestion: None,
    };
    let links = project.settings.frame.links.iter().map(|link| &link.label);
    let in_settings = [&project.settings.title].into_iter().chain(links);
    let mut names = Vec::from_iter(in_settings.map(|text| name(text, settings::PATH)));
    let (summary, own_summary) = (
        project.summaries.source().as_ref(),
        project.summaries[language].as_ref(),
    );
    if let Some(summary) = summary {
        let own_summary =
            own_summary.filter(|own| own.captions().count() == summary.captions().count());
        let mut own = own_summary.into_iter().flat_map(|own| own.captions());
        names.extend(summary.captions().map(|item| Name {
            suggestion: own.next().map(|own| own.label.clone()),
            ..name(&item.label, summary.source.path())
        }));
    }
    let folders = pages.iter().flat_map(|page| {
        page.name
            .match_indices('/')
            .map(|(at, _)| &page.name[..=at])
    });
    for folder in BTreeSet::from_iter(folders) {
        let bare = folder.trim_end_matches('/');
        if !project.has_page(&format!("{folder}{INDEX}")) && !project.has_page(bare) {
            let last = bare.rsplit('/').next().unwrap_or(bare);
            let label = summary.and_then(|summary| summary.label_of(folder));
            let text = label.map_or_else(|| humanised(without_number_prefix(last)), str::to_owned);
            names.push(name(
                &text,
                &format!("{}{folder}", project.folders.source().path),
            ));
        }
    }
    let mut seen = HashSet::new();
    names.retain(|name| name.text.contains(char::is_alphabetic) && seen.insert(name.text.clone()));
    names
}
