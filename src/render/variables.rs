//! The template variables that many pages share. `docs/templates.md` describes them.

use indexmap::IndexMap;
use tera::{Context, Value};

use super::assets::Assets;
use super::navigation::CONTACT;
use super::prose_links::Targets;
use super::templates::table;
use crate::facts::Facts;
use crate::locale::Language;

pub(super) struct Variables {
    site: Value,
    assets: Value,
    /// One for each language, like `words`.
    pub languages: Vec<Value>,
    pub words: Vec<Value>,
}

impl Variables {
    pub(super) fn new(targets: Targets<'_>, assets: &Assets) -> Self {
        let (settings, languages) = (&targets.content.settings, &targets.content.languages);
        let site = table([
            ("title", settings.title.as_str().into()),
            ("base_url", settings.base_url.as_str().into()),
            ("contact", settings.contact.as_deref().into()),
            (
                "has_contact_page",
                targets.index.by_folder.contains_key(CONTACT).into(),
            ),
            ("search", settings.search.into()),
        ]);
        let describe = |language: &Language| {
            table([
                ("tag", language.tag().into()),
                ("name", language.name().into()),
                ("dir", language.locale.direction().into()),
            ])
        };
        Self {
            site,
            assets: assets.clone().into(),
            languages: languages.iter().map(describe).collect(),
            words: languages
                .iter()
                .map(|language| words(language, None))
                .collect(),
        }
    }

    /// What every template gets. `root` leads from the page to the site's root.
    pub(super) fn context(&self, language: usize, root: String) -> Context {
        let mut context = Context::new();
        context.insert_value("site", self.site.clone());
        context.insert_value("assets", self.assets.clone());
        context.insert_value("language", self.languages[language].clone());
        context.insert_value("ui", self.words[language].clone());
        context.insert_value("root", root.into());
        context
    }
}

/// The interface words as nested tables. A word whose placeholders `facts` cannot fill keeps them as written.
pub(super) fn words(language: &Language, facts: Option<&Facts>) -> Value {
    let said = language.words().map(|(key, word)| {
        let filled = language.try_message(key, |name| {
            facts
                .filter(|_| word.reads_facts)?
                .look_up(name)
                .ok()
                .cloned()
        });
        (key, filled.unwrap_or_else(|| word.as_written()))
    });
    nested(said.collect())
}

fn nested(entries: Vec<(&str, String)>) -> Value {
    let mut table: IndexMap<String, Value> = IndexMap::new();
    let mut sections: IndexMap<&str, Vec<(&str, String)>> = IndexMap::new();
    for (key, text) in entries {
        match key.split_once('.') {
            Some((section, rest)) => sections.entry(section).or_default().push((rest, text)),
            None => drop(table.insert(key.to_owned(), text.into())),
        }
    }
    table.extend(
        sections
            .into_iter()
            .map(|(section, entries)| (section.to_owned(), nested(entries))),
    );
    table.into()
}
