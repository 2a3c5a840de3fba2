//! Gathers the texts of a site that belong to no page, for `export`, `import` and `status`.

use std::collections::HashSet;
use std::sync::Arc;

use crate::base::ordering::distinct;
use crate::files::folder_and_name;
use crate::locale::LanguageId;
use crate::project::names::{INDEX, folders_above, spellings};
use crate::project::{Page, Project};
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
    let mut names =
        Vec::from_iter(in_settings.map(|text| name(text, project.settings.source.path())));
    let (summary, own_summary) = (
        project.nav.source().as_ref(),
        project.nav[language].as_ref(),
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
    let folders = pages.iter().flat_map(|it| folders_above(&it.name).skip(1));
    for folder in distinct(folders) {
        let page = format!("{folder}/{INDEX}");
        if !spellings(&page).any(|it| project.has_page(&it)) {
            let label = summary.and_then(|summary| summary.label_of(&page)).cloned();
            let text = label
                .unwrap_or_else(|| humanised(without_number_prefix(folder_and_name(folder).1)));
            let file = project
                .storage
                .file(&format!("{folder}/"), LanguageId::SOURCE);
            names.push(name(&text, &file));
        }
    }
    let mut seen = HashSet::new();
    names.retain(|name| name.text.contains(char::is_alphabetic) && seen.insert(name.text.clone()));
    names
}
