//! The template variables that many pages share. `docs/templates.md` describes them.

use std::sync::OnceLock;

use indexmap::IndexMap;
use tera::{Context, Value};

use super::assets::Assets;
use super::frame;
use super::sidebar::Crumbs;
use super::templates::table;
use crate::base::parallel;
use crate::base::url;
use crate::facts::Facts;
use crate::locale::{Language, LanguageId, PerLanguage};
use crate::project::names::INDEX;
use crate::resolve::{EntryId, Scope, humanised};

pub(super) struct Variables {
    assets: Value,
    pub in_language: PerLanguage<LanguageVariables>,
}

pub(super) struct LanguageVariables {
    site: Value,
    pub language: Value,
    /// What the language calls itself.
    pub name: String,
    pub words: Value,
    /// Some interface word has a placeholder for a fact, so a module's page needs words of its own.
    pub words_read_facts: bool,
    /// The words of a page on which nothing was checked.
    pub words_without_footer: OnceLock<Value>,
    pub crumbs: Crumbs,
    catalogue: OnceLock<Value>,
}

impl Variables {
    pub(super) fn new(scope: Scope<'_>, assets: &Assets) -> Self {
        let ids = scope.project.languages.ids();
        let in_language = parallel::map(ids, |id| LanguageVariables::new(scope, assets, id));
        Self {
            assets: assets.clone().into(),
            in_language: in_language.into_iter().collect(),
        }
    }

    /// Returns what every template gets. `root` leads from the page to the site's root.
    pub(super) fn context(&self, language: LanguageId, root: String) -> Context {
        let mut context = Context::new();
        context.insert_value("site", self.in_language[language].site.clone());
        context.insert_value("assets", self.assets.clone());
        context.insert_value("language", self.in_language[language].language.clone());
        context.insert_value("ui", self.in_language[language].words.clone());
        context.insert_value("root", root.into());
        context
    }
}

impl LanguageVariables {
    fn new(scope: Scope<'_>, assets: &Assets, id: LanguageId) -> Self {
        let language = &scope.project.languages[id];
        Self {
            site: frame::site(scope, assets, id),
            language: table([
                ("tag", language.tag().into()),
                ("name", language.name().into()),
                (
                    "path",
                    url::encode(&scope.project.routes.page(INDEX, id)).into(),
                ),
                ("dir", language.locale.direction().into()),
                ("og_locale", frame::open_graph_locale(language.tag()).into()),
            ]),
            name: language.name(),
            words: words(language, None),
            words_read_facts: language
                .words()
                .any(|(_, word)| word.reads_facts && word.placeholders().next().is_some()),
            words_without_footer: OnceLock::new(),
            crumbs: Crumbs::default(),
            catalogue: OnceLock::new(),
        }
    }

    /// Makes the catalogue once, for templates that show it on any page.
    pub(super) fn shared_catalogue(&self, scope: Scope<'_>, id: LanguageId) -> Value {
        self.catalogue.get_or_init(|| catalogue(scope, id)).clone()
    }
}

pub(super) fn catalogue(scope: Scope<'_>, id: LanguageId) -> Value {
    let language = &scope.project.languages[id];
    let group = |(category, modules): (&Option<&str>, &Vec<EntryId>)| {
        let name = match category {
            Some(category) => category_name(category, language),
            None => language.word("catalogue"),
        };
        table([
            ("category", name.into()),
            ("modules", links_to(scope, modules, id)),
        ])
    };
    Vec::from_iter(scope.index.navigation.catalogue.iter().map(group)).into()
}

pub(super) fn links_to(scope: Scope<'_>, entries: &[EntryId], language: LanguageId) -> Value {
    Vec::from_iter(entries.iter().map(|id| link(scope, *id, language))).into()
}

pub(super) fn link(scope: Scope<'_>, id: EntryId, language: LanguageId) -> Value {
    let entry = &scope.index.entries[id];
    let (head, languages) = (&entry.heads[language], &scope.project.languages);
    let category = entry.module.and_then(|module| module.category.as_deref());
    table([
        ("path", scope.url(entry, language).into()),
        ("title", head.title.text.as_str().into()),
        ("title_html", head.title.to_value()),
        ("summary", head.summary.as_str().into()),
        ("lang", languages[head.title_in].tag().into()),
        ("dir", languages[head.title_in].locale.direction().into()),
        ("summary_lang", languages[head.summary_in].tag().into()),
        (
            "summary_dir",
            languages[head.summary_in].locale.direction().into(),
        ),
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
