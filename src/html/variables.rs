//! The template variables that many pages share. `docs/templates.md` describes them.

use indexmap::IndexMap;
use rayon::prelude::*;
use tera::{Context, Value};

use super::assets::Assets;
use super::templates::table;
use crate::base::url;
use crate::facts::Facts;
use crate::locale::{Language, LanguageId, PerLanguage};
use crate::resolve::{CONTACT, Entry, EntryId, Scope, humanised};

pub(super) struct Variables {
    site: Value,
    assets: Value,
    pub in_language: PerLanguage<LanguageVariables>,
}

pub(super) struct LanguageVariables {
    pub language: Value,
    pub words: Value,
    /// Some interface word has a placeholder for a fact, so a module's page needs words of its own.
    pub words_read_facts: bool,
    /// The link to each entry of the index, by its id.
    pub links: Vec<Value>,
    pub catalogue: Value,
}

impl Variables {
    pub(super) fn new(scope: Scope<'_>, assets: &Assets) -> Self {
        let settings = &scope.content.settings;
        let site = table([
            ("title", settings.title.as_str().into()),
            ("base_url", settings.base_url.as_str().into()),
            ("contact", settings.contact.as_deref().into()),
            (
                "has_contact_page",
                scope.index.id_of(CONTACT).is_some().into(),
            ),
            ("search", settings.search.into()),
        ]);
        let ids: Vec<LanguageId> = scope.content.languages.ids().collect();
        let in_language: Vec<_> = ids
            .into_par_iter()
            .map(|id| LanguageVariables::new(scope, id))
            .collect();
        Self {
            site,
            assets: assets.clone().into(),
            in_language: in_language.into_iter().collect(),
        }
    }

    /// Returns what every template gets. `root` leads from the page to the site's root.
    pub(super) fn context(&self, language: LanguageId, root: String) -> Context {
        let mut context = Context::new();
        context.insert_value("site", self.site.clone());
        context.insert_value("assets", self.assets.clone());
        context.insert_value("language", self.in_language[language].language.clone());
        context.insert_value("ui", self.in_language[language].words.clone());
        context.insert_value("root", root.into());
        context
    }
}

impl LanguageVariables {
    fn new(scope: Scope<'_>, id: LanguageId) -> Self {
        let language = &scope.content.languages[id];
        let mut variables = Self {
            language: table([
                ("tag", language.tag().into()),
                ("name", language.name().into()),
                ("dir", language.locale.direction().into()),
            ]),
            words: words(language, None),
            words_read_facts: language
                .words()
                .any(|(_, word)| word.reads_facts && word.placeholders().next().is_some()),
            links: scope
                .index
                .entries
                .iter()
                .map(|entry| link(scope, entry, id))
                .collect(),
            catalogue: Value::none(),
        };
        let mut groups = Vec::new();
        for (category, modules) in &scope.index.navigation[id].catalogue {
            let name = match category {
                Some(category) => category_name(category, language),
                None => language.word("catalogue"),
            };
            groups.push(table([
                ("category", name.into()),
                ("modules", variables.links_to(modules)),
            ]));
        }
        variables.catalogue = groups.into();
        variables
    }

    pub(super) fn links_to(&self, entries: &[EntryId]) -> Value {
        entries
            .iter()
            .map(|id| self.links[*id].clone())
            .collect::<Vec<_>>()
            .into()
    }
}

fn link(scope: Scope<'_>, entry: &Entry<'_>, language: LanguageId) -> Value {
    let (head, languages) = (&entry.heads[language], &scope.content.languages);
    let category = entry.module.and_then(|module| module.category.as_deref());
    table([
        (
            "path",
            url::encode(&scope.folder_of(entry, language)).into(),
        ),
        ("title", head.title.as_str().into()),
        ("summary", head.summary.as_str().into()),
        ("lang", languages[head.written_in].tag().into()),
        ("dir", languages[head.written_in].locale.direction().into()),
        (
            "category",
            category
                .map(|category| category_name(category, &languages[language]))
                .into(),
        ),
        (
            "picture",
            head.picture.as_deref().map(Value::safe_string).into(),
        ),
    ])
}

pub(super) fn category_name(category: &str, language: &Language) -> String {
    let translated = language.try_message(&format!("categories.{category}"), |_| None);
    translated.unwrap_or_else(|| humanised(category))
}

/// Returns the interface words as nested tables. Placeholders that `facts` cannot fill stay as written.
pub(super) fn words(language: &Language, facts: Option<&Facts>) -> Value {
    let mut texts = Vec::new();
    for (key, word) in language.words() {
        let facts = facts.filter(|_| word.reads_facts);
        let filled = language.try_message(key, |name| facts?.look_up(name).ok().cloned());
        texts.push((key, filled.unwrap_or_else(|| word.as_written())));
    }
    nested(texts)
}

/// Turns dotted keys into tables within tables.
fn nested(entries: Vec<(&str, String)>) -> Value {
    let mut table: IndexMap<String, Value> = IndexMap::new();
    let mut sections: IndexMap<&str, Vec<(&str, String)>> = IndexMap::new();
    for (key, text) in entries {
        match key.split_once('.') {
            Some((section, rest)) => sections.entry(section).or_default().push((rest, text)),
            None => drop(table.insert(key.to_owned(), text.into())),
        }
    }
    for (section, entries) in sections {
        table.insert(section.to_owned(), nested(entries));
    }
    table.into()
}
