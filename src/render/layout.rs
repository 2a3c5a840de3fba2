//! Lays one page out in one language: its prose filled, its variables gathered, its template run.

use indexmap::IndexMap;
use tera::{Context, Value};

use super::assets::{Assets, hashed};
use super::evidence;
use super::fill::Filler;
use super::index::Entry;
use super::navigation::{CONTACT, Navigation, category_name};
use super::prose_links::Targets;
use super::templates::{Templates, table};
use super::variables::{Variables, words};
use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::url;
use crate::html::plain_text;
use crate::module::Module;
use crate::output::File;
use crate::output::links::Laid;
use crate::site::{Page, State};

pub(super) struct Layout<'a> {
    pub targets: Targets<'a>,
    pub templates: &'a Templates,
    pub assets: &'a Assets,
    pub variables: Variables,
    navigation: Vec<Navigation>,
    templates_read_facts: bool,
    /// For each language, whether some interface word has a placeholder for a fact.
    words_read_facts: Vec<bool>,
}

/// What laying out adds to the output.
#[derive(Clone, Default)]
pub(crate) struct Sheaf {
    pub(super) files: Vec<File>,
    pub(super) attachments: Vec<(String, String)>,
    pub(super) laid: Vec<Laid>,
    pub(super) report: Vec<Diagnostic>,
}

/// What a page's own text contributes.
#[derive(Default)]
struct Prose {
    content: String,
    contents: Vec<Value>,
    styles: Vec<String>,
    scripts: Vec<String>,
}

impl<'a> Layout<'a> {
    pub(super) fn new(targets: Targets<'a>, templates: &'a Templates, assets: &'a Assets) -> Self {
        use rayon::prelude::*;
        let languages = &targets.content.languages;
        let reads_facts = |language: &crate::locale::Language| {
            language
                .words()
                .any(|(_, word)| word.reads_facts && word.placeholders().next().is_some())
        };
        Self {
            targets,
            templates,
            assets,
            variables: Variables::new(targets, assets),
            navigation: (0..languages.len())
                .into_par_iter()
                .map(|language| Navigation::new(targets, language))
                .collect(),
            templates_read_facts: templates.mention("facts"),
            words_read_facts: languages.iter().map(reads_facts).collect(),
        }
    }

    /// The entry of this number in every language. A folder without a page of its own has no `page`.
    pub(super) fn entry(&self, number: usize, page: Option<&Page>) -> Sheaf {
        let entry = &self.targets.index.entries[number];
        let mut sheaf = Sheaf::default();
        let facts = entry
            .module
            .and_then(Module::facts)
            .filter(|_| self.templates_read_facts);
        let facts = facts
            .map(|facts| Value::from_serializable(&facts.entries().collect::<IndexMap<_, _>>()));
        let translations = self.translations(entry);
        for language in 0..entry.heads.len() {
            let folder = self.targets.folder_of(entry, language);
            let mut context = self.variables.context(language, url::to_root(&folder));
            context.insert_value("translations", translations.clone());
            context.insert_value("facts", facts.clone().into());
            context.insert_value("module", Value::none());
            self.add_navigation(&mut context, number, language);
            let prose = page
                .map(|page| self.prose(page, entry, language, &mut context, &mut sheaf))
                .unwrap_or_default();
            let content = Value::safe_string(&prose.content);
            context.insert_value("content", content.clone());
            context.insert_value("page", self.page(entry, page, language, prose));
            let Some(html) = sheaf
                .report
                .keep(self.templates.render(template_for(entry), &context))
            else {
                continue;
            };
            let path = format!("{folder}index.html");
            sheaf.laid.push(Laid::new(
                &path,
                &html,
                content.as_str().unwrap_or_default(),
            ));
            let origin = page.map_or(folder.as_str(), |page| {
                page.editions[language].document.source.path()
            });
            // A copy has no spare capacity, which adds up over thousands of pages.
            sheaf.files.push(File::new(path, html.as_bytes(), origin));
        }
        sheaf
    }

    fn prose(
        &self,
        page: &Page,
        entry: &Entry<'_>,
        language: usize,
        context: &mut Context,
        sheaf: &mut Sheaf,
    ) -> Prose {
        let mut filler = Filler::new(self.targets, page, entry, language);
        filler.templates = Some(self.templates);
        let document = filler.document;
        let mut prose = Prose {
            content: filler.fill(&document.body),
            ..Prose::default()
        };
        for heading in document
            .headings
            .iter()
            .filter(|heading| (2..=3).contains(&heading.level))
        {
            let text = plain_text(&filler.fill(&heading.text));
            prose.contents.push(table([
                ("level", heading.level.into()),
                ("id", heading.id.as_str().into()),
                ("text", text.into()),
            ]));
        }
        if let Some(module) = entry.module {
            context.insert_value("module", self.module(module, entry, language, &mut filler));
            if let Some(facts) = module.facts().filter(|_| self.words_read_facts[language]) {
                context.insert_value(
                    "ui",
                    words(&self.targets.content.languages[language], Some(facts)),
                );
            }
        }
        filler.finish();
        let assets = |names: Vec<String>| {
            names
                .iter()
                .filter_map(|name| self.assets.get(name).cloned())
                .collect::<Vec<_>>()
        };
        let of_cards = |ending: &'static str| {
            filler
                .cards
                .iter()
                .map(move |solver| format!("cards/{solver}.{ending}"))
        };
        prose.scripts = assets(of_cards("js").collect());
        prose.styles = assets(
            document
                .has_formulas
                .then(|| "math.css".to_owned())
                .into_iter()
                .chain(of_cards("css"))
                .collect(),
        );
        if !document.formula_styles.is_empty() {
            let path = hashed("formulas.css", document.formula_styles.as_bytes());
            sheaf.files.push(File::new(
                &path,
                document.formula_styles.as_str(),
                document.source.path(),
            ));
            prose.styles.push(path);
        }
        sheaf.attachments.append(&mut filler.attachments);
        sheaf.report.append(&mut filler.report);
        prose
    }

    fn module(
        &self,
        module: &Module,
        entry: &Entry<'_>,
        language: usize,
        filler: &mut Filler<'_>,
    ) -> Value {
        let (index, voice) = (self.targets.index, filler.voice());
        let related = module.related.iter().filter_map(|(name, _)| {
            index
                .by_folder
                .get(&crate::site::inventory::page_folder(name))
                .copied()
        });
        let claims = module
            .outcome
            .as_ref()
            .map(|outcome| evidence::list(outcome, filler))
            .unwrap_or_default();
        let overview = module
            .outcome
            .as_ref()
            .and_then(|outcome| outcome.views.as_ref()?.overview(voice));
        let category = module
            .category
            .as_deref()
            .map(|category| category_name(category, &self.targets.content.languages[language]));
        table([
            ("category", category.into()),
            (
                "picture",
                entry.heads[language]
                    .picture
                    .as_deref()
                    .map(Value::safe_string)
                    .into(),
            ),
            ("claims", Value::from_serializable(&claims)),
            (
                "overview",
                overview
                    .map(|table| {
                        Value::safe_string(&table.to_html(&voice.word("evidence.overview")))
                    })
                    .into(),
            ),
            (
                "facts_path",
                url::encode(&format!("data/{}.json", entry.name)).into(),
            ),
            ("related", self.navigation[language].list(related)),
        ])
    }

    fn page(&self, entry: &Entry<'_>, page: Option<&Page>, language: usize, prose: Prose) -> Value {
        let (head, edition) = (
            &entry.heads[language],
            page.map(|page| &page.editions[language]),
        );
        let state = if head.written_in == language {
            edition.map_or(State::Current, |edition| edition.state)
        } else {
            State::Missing
        };
        let path = |language| url::encode(&self.targets.folder_of(entry, language));
        let notice = self.targets.content.languages[language].locale_of(if state == State::Stale {
            "notice.stale"
        } else {
            "notice.missing"
        });
        let extra = edition.map(|edition| &edition.document.front.extra);
        table([
            ("name", entry.name.as_str().into()),
            ("title", head.title.as_str().into()),
            (
                "title_id",
                edition
                    .and_then(|edition| edition.document.title_id.as_deref())
                    .into(),
            ),
            ("summary", head.summary.as_str().into()),
            ("contents", prose.contents.into()),
            (
                "language",
                self.variables.languages[head.written_in].clone(),
            ),
            ("ui", self.variables.words[head.written_in].clone()),
            ("state", state.name().into()),
            (
                "notice_language",
                table([
                    ("tag", notice.tag().into()),
                    ("dir", notice.direction().into()),
                ]),
            ),
            ("path", path(language).into()),
            ("source_path", path(0).into()),
            (
                "canonical",
                format!(
                    "{}{}",
                    self.targets.content.settings.base_url.as_str(),
                    path(head.written_in)
                )
                .into(),
            ),
            ("is_contact", (entry.folder == CONTACT).into()),
            ("styles", prose.styles.into()),
            ("scripts", prose.scripts.into()),
            (
                "extra",
                extra.map_or_else(|| table([]), Value::from_serializable),
            ),
        ])
    }

    fn translations(&self, entry: &Entry<'_>) -> Value {
        let each = entry.heads.iter().enumerate().map(|(language, head)| {
            table([
                ("language", self.variables.languages[language].clone()),
                (
                    "path",
                    url::encode(&self.targets.folder_of(entry, language)).into(),
                ),
                ("translated", (head.written_in == language).into()),
            ])
        });
        each.collect::<Vec<_>>().into()
    }

    fn add_navigation(&self, context: &mut Context, number: usize, language: usize) {
        let (index, navigation) = (self.targets.index, &self.navigation[language]);
        let mut above: Vec<usize> = std::iter::successors(Some(number), |inner| {
            index.parent_of(&index.entries[*inner])
        })
        .skip(1)
        .collect();
        above.reverse();
        let [previous, next] = navigation.neighbours[number]
            .map(|neighbour| neighbour.map(|number| navigation.links[number].clone()));
        context.insert_value("breadcrumbs", navigation.list(above));
        context.insert_value(
            "children",
            navigation.list(navigation.children[number].iter().copied()),
        );
        context.insert_value("previous", previous.into());
        context.insert_value("next", next.into());
        context.insert_value("catalogue", navigation.catalogue.clone());
    }
}

fn template_for(entry: &Entry<'_>) -> &'static str {
    match entry.module {
        _ if entry.folder.is_empty() => "home.html",
        Some(_) => "module.html",
        None => "page.html",
    }
}
