//! `llms.txt`: a site's name, its description, and lists of links to the Markdown copies of its pages.

use std::collections::{BTreeMap, HashSet};

use indexmap::IndexMap;

use super::convert::escaped;
use crate::base::url;
use crate::files::Contents;
use crate::html::File;
use crate::locale::LanguageId;
use crate::project::routes::markdown_file;
use crate::project::{LlmsTxt, NavKind};
use crate::resolve::{EntryId, Scope};

const NAME: &str = "llms.txt";

/// The pages under each heading, each with a description that replaces its summary.
type Sections<'a> = IndexMap<String, Vec<(EntryId, &'a str)>>;

/// Returns a list for each language: the source's at the root, and the others in their folders. `files` has the copies.
pub(crate) fn llms_files(scope: Scope<'_>, files: &BTreeMap<String, Contents>) -> Vec<File> {
    let (project, mut made) = (scope.project, Vec::new());
    let Some(settings) = &project.settings.publishing.llms_txt else {
        return made;
    };
    for language in project.languages.ids() {
        let title = project.label(&project.settings.title, language).text;
        let mut list = format!("# {}\n", escaped(&title));
        let summary = &scope.index.entries[scope.index.home()].heads[language].summary;
        let description = project
            .settings
            .frame
            .description
            .as_ref()
            .unwrap_or(summary);
        if !description.is_empty() {
            list += &format!("\n> {}\n", escaped(description).trim());
        }
        if let Some(text) = &settings.introduction {
            list += &format!("\n{}\n", text.trim());
        }
        let mut full = list.clone();
        for (heading, pages) in sections(scope, settings, language) {
            list += &format!("\n## {}\n\n", escaped(&heading));
            full += &format!("\n# {}\n", escaped(&heading));
            for (id, description) in pages {
                let path = markdown_file(&scope.address(&scope.index.entries[id], language));
                let Some(copy) = files.get(&path).and_then(Contents::held) else {
                    continue;
                };
                list += &line(scope, id, language, description);
                if settings.full_text.is_some() {
                    full.extend(["\n", &String::from_utf8_lossy(copy)]);
                }
            }
        }
        let address = |name: &str| match language.is_source() {
            true => name.to_owned(),
            false => project.routes.file(name, language),
        };
        made.push(File::new(address(NAME), list, NAME));
        made.extend((settings.full_text.iter()).map(|name| File::new(address(name), &full, name)));
    }
    // A site's own file of that name wins.
    made.retain(|file| !project.static_files.contains_key(&file.path));
    made
}

/// Returns the item of a list that leads to a page's copy.
pub(super) fn line(scope: Scope<'_>, id: EntryId, language: LanguageId, words: &str) -> String {
    let entry = &scope.index.entries[id];
    let (head, base_url) = (&entry.heads[language], &scope.project.settings.base_url);
    let path = url::encode(&markdown_file(&scope.address(entry, language)));
    let link = format!(
        "[{}]({}{path})",
        escaped(&head.title.text),
        base_url.as_str()
    );
    match (words, &*head.summary) {
        ("", "") => format!("- {link}\n"),
        ("", summary) => format!("- {link}: {}\n", escaped(summary)),
        (words, _) => format!("- {link}: {}\n", words.trim().replace('\n', " ")),
    }
}

fn sections<'a>(scope: Scope<'_>, settings: &'a LlmsTxt, language: LanguageId) -> Sections<'a> {
    if settings.sections.is_empty() {
        return of_navigation(scope, language);
    }
    let found = |(name, words): &'a (String, String)| Some((scope.index.id_of(name)?, &**words));
    let sections = settings.sections.iter().map(|(heading, pages)| {
        let heading = scope.project.label(heading, language).text;
        (heading, pages.iter().filter_map(found).collect())
    });
    sections.collect()
}

/// Each part, and each chapter at the top that holds others, is a section. The other pages share one.
fn of_navigation<'a>(scope: Scope<'_>, language: LanguageId) -> Sections<'a> {
    let chapters = &scope.index.navigation.book.chapters;
    let others = &scope.project.languages[language].word("pages");
    let (mut part, mut heading, mut placed) = (None, others, Vec::new());
    for chapter in &chapters[1..] {
        let label = &chapter.labels[language].text;
        match chapter.kind {
            _ if chapter.parent != 0 => {}
            NavKind::Part => part = Some(label),
            NavKind::Separator => part = None,
            _ if chapter.children.is_empty() => heading = part.unwrap_or(others),
            _ => heading = part.unwrap_or(label),
        }
        placed.extend(chapter.page.map(|id| (heading, id)));
    }
    placed.extend((0..scope.index.entries.len()).map(|id| (others, id)));
    let (mut sections, mut seen) = (Sections::new(), HashSet::new());
    for (heading, id) in placed {
        if scope.index.entries[id].has_page && seen.insert(id) {
            sections.entry(heading.clone()).or_default().push((id, ""));
        }
    }
    sections
}
