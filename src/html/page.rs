//! Gathers the variables of one page in one language, and runs its template.

use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;

use indexmap::IndexMap;
use tera::{Context, Value};

use super::assets::hashed;
use super::blocks;
use super::body::{self, Body};
use super::highlight::CodeCache;
use super::sidebar::{Hrefs, Sidebar};
use super::switcher::Switcher;
use super::templates::table;
use super::variables::{Variables, catalogue, category_name, link, links_to, words};
use super::{File, HtmlPage, Theme, footer, markdown, updated, versions};
use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::digest::Digest;
use crate::base::url;
use crate::document::Kind;
use crate::locale::LanguageId;
use crate::module::Module;
use crate::project::names::{INDEX, stem};
use crate::project::routes;
use crate::resolve::{CONTACT, Element, Entry, EntryId, ResolvedPage, Row, Scope, Title};
use crate::translation::State;

pub(crate) struct Renderer<'a> {
    pub scope: Scope<'a>,
    pub theme: &'a Theme,
    pub(super) variables: Variables,
    /// Converting a module's facts is costly, so it is done only if some template mentions them.
    templates_read_facts: bool,
    templates_read_catalogue: bool,
    templates_are_default: bool,
    has_own_footer: bool,
}

/// Renders one entry of the index, with the variables that all its languages share.
pub(crate) struct EntryRenderer<'a> {
    site: &'a Renderer<'a>,
    id: EntryId,
    entry: &'a Entry<'a>,
    facts: Value,
    translations: Value,
    switcher: Switcher,
    code: CodeCache,
    sidebar: Vec<Row>,
    hrefs: Hrefs,
    /// The last text that was written from the source, which stands in for each missing translation.
    source_text: RefCell<Option<Rc<Text>>>,
}

/// A page's own text, and the variables that follow from it.
struct Text {
    link_digest: Digest,
    body: Body,
    content: Value,
    contents: Value,
}

impl<'a> Renderer<'a> {
    pub(crate) fn new(scope: Scope<'a>, theme: &'a Theme) -> Self {
        Self {
            scope,
            theme,
            variables: Variables::new(scope, &theme.assets),
            templates_read_catalogue: theme.templates.read_catalogue(),
            templates_are_default: theme.templates.are_all_default(),
            has_own_footer: footer::is_own(scope.project),
            templates_read_facts: theme.templates.mention("facts"),
        }
    }

    pub(crate) fn entry(&'a self, id: EntryId) -> EntryRenderer<'a> {
        let entry = &self.scope.index.entries[id];
        let facts = entry
            .module
            .and_then(Module::facts)
            .filter(|_| self.templates_read_facts);
        let facts = facts
            .map(|facts| Value::from_serializable(&facts.entries().collect::<IndexMap<_, _>>()));
        let (mut translations, mut switcher) = (Vec::new(), Switcher::default());
        for (language, head) in entry.heads.iter() {
            let variables = &self.variables.in_language[language];
            let url = self.scope.url(entry, language);
            switcher.add(
                &url,
                self.scope.project.languages[language].tag(),
                &variables.name,
            );
            translations.push(table([
                ("language", variables.language.clone()),
                ("path", url.into()),
                ("translated", (head.written_in == language).into()),
            ]));
        }
        EntryRenderer {
            site: self,
            id,
            entry,
            facts: facts.into(),
            translations: translations.into(),
            switcher,
            code: CodeCache::default(),
            sidebar: self.scope.index.sidebar(id),
            hrefs: Hrefs::default(),
            source_text: RefCell::default(),
        }
    }
}

impl EntryRenderer<'_> {
    /// A folder without a page of its own has no `page`.
    pub(crate) fn render(
        &self,
        language: LanguageId,
        page: Option<&ResolvedPage<'_>>,
        report: &mut Vec<Diagnostic>,
    ) -> Option<HtmlPage> {
        let templates = &self.site.theme.templates;
        let scope = self.site.scope;
        let address = scope.address(self.entry, language);
        let root = url::to_root(&address);
        let origin = &match page {
            Some(page) => page.document.source.path().to_owned(),
            None => scope
                .project
                .storage
                .file(self.entry.name.trim_end_matches(INDEX), language),
        };
        let text = self.text(page, report);
        let body = &text.body;
        let css = &body.formula_styles.css;
        let style_sheet = (!css.is_empty())
            .then(|| File::new(hashed("formulas.css", css.as_bytes()), css.as_str(), origin));

        let mut context = self.site.variables.context(language, root.clone());
        context.insert_value("translations", self.translations.clone());
        let switcher = self.switcher.to_html(language, &root);
        context.insert_value("switcher", Value::safe_string(&switcher));
        context.insert_value("facts", self.facts.clone());
        context.insert_value("ui", self.words(language, page));
        context.insert_value("content", text.content.clone());
        let claims = body.citations.claims(
            page.map_or(&[], |page| &page.evidence),
            &self.entry.heads[language].title.text,
        );
        let has_formulas = page.is_some_and(|page| page.document.uses.formulas);
        let variable = |has_formulas| {
            self.page(
                language,
                page,
                &text,
                style_sheet.as_ref(),
                claims.clone(),
                has_formulas,
            )
        };
        context.insert_value("page", variable(has_formulas));
        let sidebar = Sidebar {
            scope,
            page: self.id,
            address: &address,
            language,
            hrefs: &self.hrefs,
        };
        let sections = sidebar.sections(&self.sidebar);
        context.insert_value("tabs", sidebar.tabs(&sections));
        let crumbs = &self.site.variables.in_language[language].crumbs;
        context.insert_value("breadcrumbs", sidebar.breadcrumbs(crumbs));
        let sidebar = sidebar.to_html(&self.sidebar, &sections);
        context.insert_value("sidebar", Value::safe_string(&sidebar));
        self.add_navigation(&mut context, language, &body.html);
        self.add_module(&mut context, language, page, claims.clone());

        let mut html = report.keep(templates.render(self.template(), &context))?;
        // Only now is it known whether the page shows the title of another that has a formula.
        let may_lack_styles = !has_formulas && self.site.theme.assets.contains_key("math.css");
        if may_lack_styles && memchr::memmem::find(html.as_bytes(), b"<math").is_some() {
            context.insert_value("page", variable(true));
            html = report.keep(templates.render(self.template(), &context))?;
        }
        let copy = || markdown::copy(scope, self.id, language, page, body, origin);
        let path = routes::html_file(&address);
        // Where the source stands in for a translation, the default templates write the links that they wrote for the
        // source, and mark no text for search.
        let is_stand_in = self.entry.heads[language].written_in != language;
        let html = match is_stand_in && self.site.templates_are_default {
            true => HtmlPage::whole(&path, &html, origin),
            false => {
                HtmlPage::new(&path, &html, &body.html, origin).skipping([&switcher, &sidebar])
            }
        };
        let has_copy = scope.project.settings.publishing.llms_txt.is_some();
        Some(HtmlPage {
            style_sheet,
            copy: has_copy.then(copy),
            ..html
        })
    }

    fn text(&self, page: Option<&ResolvedPage<'_>>, report: &mut Vec<Diagnostic>) -> Rc<Text> {
        let mut write = || {
            let templates = &self.site.theme.templates;
            let body = page.map(|page| body::write(page, templates, &self.code, report));
            let body = body.unwrap_or_default();
            let with_contents =
                page.filter(|it| !it.document.front.hide.iter().any(|it| it == "toc"));
            Rc::new(Text {
                link_digest: page.map_or(0, |page| page.link_digest),
                content: Value::safe_string(&body.html),
                contents: with_contents.map(contents).unwrap_or_default().into(),
                body,
            })
        };
        let Some(source) = page.filter(|page| !page.is_translated) else {
            return write();
        };
        let mut last = self.source_text.borrow_mut();
        last.take_if(|text| text.link_digest != source.link_digest);
        last.get_or_insert_with(write).clone()
    }

    fn template(&self) -> &'static str {
        match self.entry.module {
            _ if self.entry.name == INDEX => "home.html",
            Some(_) => "module.html",
            None => "page.html",
        }
    }

    fn page(
        &self,
        language: LanguageId,
        page: Option<&ResolvedPage<'_>>,
        Text { body, contents, .. }: &Text,
        style_sheet: Option<&File>,
        claims: Value,
        has_formulas: bool,
    ) -> Value {
        let (site, entry, head) = (self.site, self.entry, &self.entry.heads[language]);
        let project = site.scope.project;
        let text_variables = &site.variables.in_language[head.written_in];
        let document = page.map(|page| page.document);
        let state = if head.written_in == language {
            head.state
        } else {
            State::Missing
        };
        let notice = if state == State::Stale {
            "notice.stale"
        } else {
            "notice.missing"
        };
        let notice = project.languages[language].locale_of(notice);
        let canonical =
            project.settings.base_url.as_str().to_owned() + &site.scope.url(entry, head.written_in);

        let file = document.map(|document| document.source.path());
        let edit_url = file.and_then(|it| {
            project
                .settings
                .frame
                .edit_url(it, &project.within_language(it))
        });

        let if_other = |language: LanguageId| {
            let variables = &site.variables.in_language[language];
            (language != head.written_in).then(|| variables.language.clone())
        };

        let prepared = project.inventory.source().prepared.get(&entry.name);
        let tab_title = prepared
            .and_then(|it| it.tab_title.as_deref())
            .filter(|_| head.title_in.is_source());
        let title = body.title.as_deref().map(Value::safe_string);
        let assets = &site.theme.assets;
        let asset_if = |is_needed: bool, name| assets.get(name).filter(|_| is_needed).cloned();
        let has_evidence = page.is_some_and(|page| !page.evidence.is_empty());
        let uses = document.map(|document| document.uses).unwrap_or_default();
        let hide = document.map_or(&[][..], |document| &document.front.hide);
        // In documentation, as in other tools, a `description` is only for lists and search engines.
        let has_sidebar = !self.sidebar.is_empty();
        let hides_summary = has_sidebar && document.is_some_and(|it| it.front.summary.is_none());
        let mut styles = Vec::from_iter(asset_if(has_formulas, "math.css"));
        styles.extend(blocks::asset_urls(uses, "css", assets));
        styles.extend(asset_if(!body.cards.is_empty(), "card.css"));
        styles.extend(self.card_assets(body, "css"));
        styles.extend(asset_if(has_evidence, "evidence.css"));
        styles.extend(asset_if(has_sidebar, "docs.css"));
        styles.extend(asset_if(has_sidebar, "sidebar.css"));
        let mut scripts = self.card_assets(body, "js");
        scripts.extend(asset_if(contents.len() > Some(1), "contents.js"));
        scripts.extend(blocks::asset_urls(uses, "js", assets));
        scripts.extend(asset_if(!body.citations.is_empty(), "evidence.js"));
        scripts.extend(asset_if(body.may_be_wide, "print.js"));
        styles.extend(style_sheet.map(|file| file.path.clone()));
        let publishing = &project.settings.publishing;
        if publishing.version.is_some() {
            scripts.extend(assets.get("version-menu.js").cloned());
            styles.extend(assets.get("version-menu.css").cloned());
            styles.push(format!("../{}", versions::NOTICES));
        }
        let copy = || url::encode(&routes::markdown_file(&site.scope.address(entry, language)));
        let updated = |day| updated::variable(day, &project.languages[language]);

        table([
            ("name", entry.name.as_str().into()),
            ("title", head.title.text.as_str().into()),
            ("tab_title", tab_title.into()),
            ("title_html", title.unwrap_or_else(|| head.title.to_value())),
            (
                "title_id",
                document.and_then(|document| document.title_id()).into(),
            ),
            ("summary", head.summary.as_str().into()),
            ("hides_summary", hides_summary.into()),
            ("contents", contents.clone()),
            ("hide", hide.to_vec().into()),
            ("language", text_variables.language.clone()),
            ("title_language", if_other(head.title_in).into()),
            ("summary_language", if_other(head.summary_in).into()),
            ("ui", text_variables.words.clone()),
            ("state", state.name().into()),
            (
                "notice_language",
                table([
                    ("tag", notice.tag().into()),
                    ("dir", notice.direction().into()),
                ]),
            ),
            ("path", site.scope.url(entry, language).into()),
            (
                "source_path",
                site.scope.url(entry, LanguageId::SOURCE).into(),
            ),
            ("canonical", canonical.into()),
            ("edit_url", edit_url.into()),
            ("updated", head.updated.as_deref().and_then(updated).into()),
            (
                "markdown_path",
                publishing.llms_txt.is_some().then(copy).into(),
            ),
            ("image", page.and_then(|page| page.image.as_deref()).into()),
            ("is_contact", (stem(&entry.name) == CONTACT).into()),
            ("claims", claims),
            (
                "downloads",
                Value::from_serializable(&page.map_or(&[][..], |page| &page.downloads)),
            ),
            ("evidence_id", self.evidence_id(language).into()),
            ("styles", styles.into()),
            ("scripts", scripts.into()),
            (
                "extra",
                document.map_or_else(
                    || table([]),
                    |document| Value::from_serializable(&document.front.extra),
                ),
            ),
        ])
    }

    /// A page without a module may have given the usual id to a heading of its own.
    fn evidence_id(&self, language: LanguageId) -> &'static str {
        let ids = &self.entry.heads[language].anchors;
        if self.entry.module.is_none() && ids.contains("evidence") {
            "page:evidence"
        } else {
            "evidence"
        }
    }

    fn card_assets(&self, body: &Body, ending: &str) -> Vec<String> {
        let names = body
            .cards
            .iter()
            .map(|card| format!("cards/{card}.{ending}"));
        names
            .filter_map(|name| self.site.theme.assets.get(&name).cloned())
            .collect()
    }

    fn add_navigation(&self, context: &mut Context, language: LanguageId, text: &str) {
        let scope = self.site.scope;
        let place = &scope.index.navigation.places[self.id];
        let link = |id: EntryId| link(scope, id, language);
        let children = links_to(scope, &place.children, language);
        let unlisted = match self.unlisted(&place.children, language, text) {
            left if left == place.children => children.clone(),
            left => links_to(scope, &left, language),
        };
        context.insert_value("children", children);
        context.insert_value("unlisted_children", unlisted);
        context.insert_value("previous", place.previous.map(link).into());
        context.insert_value("next", place.next.map(link).into());
        if self.site.templates_read_catalogue {
            let variables = &self.site.variables.in_language[language];
            context.insert_value("catalogue", variables.shared_catalogue(scope, language));
        } else if self.entry.name == INDEX {
            context.insert_value("catalogue", catalogue(scope, language));
        }
    }

    /// Returns the children that are left to list. A text that links to most of them is their list already.
    fn unlisted(&self, children: &[EntryId], language: LanguageId, text: &str) -> Vec<EntryId> {
        let scope = self.site.scope;
        // A front page that was written to stand beside its own navigation gets no list, unless the sidebar is cut.
        let is_front =
            self.entry.name == INDEX && self.entry.has_page && scope.project.nav.source().is_some();
        let is_whole =
            !self.sidebar.is_empty() && !self.sidebar.iter().any(|it| matches!(it, Row::More(_)));
        if children.is_empty() || (is_front && is_whole) {
            return Vec::new();
        }
        let here = scope.address(self.entry, language);
        let links = text.split("href=\"").skip(1);
        let links: HashSet<&str> = links.filter_map(|it| it.split(['"', '#']).next()).collect();
        let mut left = children.to_vec();
        left.retain(|id| {
            let address = scope.address(&scope.index.entries[*id], language);
            !links.contains(&*url::relative(&here, &address))
        });
        if 2 * left.len() > children.len() {
            return children.to_vec();
        }
        left
    }

    fn add_module(
        &self,
        context: &mut Context,
        id: LanguageId,
        page: Option<&ResolvedPage<'_>>,
        claims: Value,
    ) {
        let (Some(module), Some(page)) = (self.entry.module, page) else {
            return context.insert_value("module", Value::none());
        };
        let language = &self.site.scope.project.languages[id];
        let category = module
            .category
            .as_deref()
            .map(|category| category_name(category, language));
        let value = table([
            ("category", category.into()),
            (
                "picture",
                self.entry.heads[id]
                    .picture
                    .as_deref()
                    .map(Value::safe_string)
                    .into(),
            ),
            ("claims", claims),
            ("overview", overview(module, page).into()),
            (
                "facts_path",
                url::encode(&routes::facts(&self.entry.name)).into(),
            ),
            (
                "is_public",
                module
                    .outcome
                    .as_ref()
                    .is_some_and(|it| it.public.has_all())
                    .into(),
            ),
            ("related", links_to(self.site.scope, &page.related, id)),
        ]);
        context.insert_value("module", value);
    }

    /// Returns the interface words, with this page's facts and its footer.
    fn words(&self, language: LanguageId, page: Option<&ResolvedPage<'_>>) -> Value {
        let project = self.site.scope.project;
        let variables = &self.site.variables.in_language[language];
        let facts = self.entry.module.and_then(Module::facts);
        let words = match facts.filter(|_| variables.words_read_facts) {
            None => variables.words.clone(),
            facts => words(&project.languages[language], facts),
        };
        if self.site.has_own_footer {
            return words;
        }
        let statement = footer::statement(project, language, page);
        let with_footer = || footer::in_words(&words, &statement);
        match facts.is_none() && statement.is_empty() {
            true => variables
                .words_without_footer
                .get_or_init(with_footer)
                .clone(),
            false => with_footer(),
        }
    }
}

/// Returns the table of what a built-in solver searched.
fn overview(module: &Module, page: &ResolvedPage<'_>) -> Option<Value> {
    let table = module
        .outcome
        .as_ref()?
        .views
        .as_ref()?
        .overview(page.text_language)?;
    Some(Value::safe_string(
        &table.to_html(&page.text_language.word("evidence.overview")),
    ))
}

/// Returns the headings of the page's two highest levels, which are usually the second and third.
fn contents(page: &ResolvedPage<'_>) -> Vec<Value> {
    let mut headings = Vec::new();
    let mut visit = |element: &Element<'_>| {
        if let Kind::Heading(heading) = &element.node.kind
            && !heading.is_title
        {
            let words = Title::of(super::inline::toc_label(element));
            headings.push((heading.shown_level(), heading.id.clone(), words));
        }
    };
    for element in page.body.iter().chain(&page.footnotes) {
        element.walk(&mut visit);
    }
    let top = headings.iter().map(|it| it.0).min().unwrap_or_default();
    headings.retain(|it| it.0 <= top + 1);
    let line = |(level, id, words): (_, String, Title)| {
        table([
            ("level", Value::from(level)),
            ("is_inner", (level > top).into()),
            ("id", id.into()),
            ("html", words.to_value()),
            ("text", words.text.into()),
        ])
    };
    headings.into_iter().map(line).collect()
}
