//! The reader of a book in mdBook's format: `book.toml`, `src/SUMMARY.md`, and the translations in `po/`.
//!
//! It works as mdBook does. The summary says which files are chapters, and the preprocessors change their text in
//! turn, one of them for the includes. `src/guide/setup.md` is then published at `guide/setup.html`, and with
//! `po/de.po` at `de/guide/setup.html` too.
//!
//! `config` reads the settings, `redirects` one table of them, and `preprocessors` runs other programs.

mod config;
mod preprocessors;
mod redirects;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use toml::Spanned;

use self::config::{Config, GETTEXT, INDEX, LINKS, MERMAID};
use super::foreign::{self, Loss, not_carried_out};
use super::inventory::{Inventory, Prepared, Storage};
use super::names::{self, page_name};
use super::routes::Routes;
use super::{Address, BaseUrl, Layout, Nav, NavItem, Project, RedirectRule, Settings, summary};
use crate::base::diagnostic::{Code, Diagnostic, Report, Severity};
use crate::base::parallel;
use crate::base::source::Source;
use crate::base::url;
use crate::document::mdbook;
use crate::files::Files;
use crate::locale::{LanguageId, Locale, PerLanguage};
use crate::translation::Catalog;

const SETTINGS: &str = "book.toml";

/// A line of the summary. It has a text if it leads to a page.
struct Chapter {
    item: NavItem,
    number: Vec<u32>,
    text: Option<Source>,
    tab_title: Option<String>,
}

impl Chapter {
    fn new(item: NavItem, number: Vec<u32>) -> Self {
        Self {
            item,
            number,
            text: None,
            tab_title: None,
        }
    }

    /// Returns its path as a preprocessor knows it, with `index.md` for `README.md`.
    fn path(&self) -> Option<String> {
        Some(self.item.page()? + ".md")
    }
}

/// The folder of each language's own files: `src/`, and then `po/de/` and so on.
struct Folders(PerLanguage<String>);

impl Storage for Folders {
    fn file(&self, path: &str, language: LanguageId) -> String {
        format!("{}{path}", self.0[language])
    }

    fn locate(&self, file: &str) -> Option<(Option<LanguageId>, String)> {
        let within = self
            .0
            .iter()
            .filter_map(|(id, folder)| Some((Some(id), file.strip_prefix(folder)?.to_owned())));
        within.last()
    }

    fn refusal(&self) -> Option<Diagnostic> {
        let error = Diagnostic::error(
            Code::Language,
            "a book keeps its translations in PO files, which this command does not work on",
        );
        Some(error.hint("edit po/LANG.po, or make it with mdbook-i18n-helpers; `proofpress check` reads it where it lies"))
    }
}

pub(super) fn layout(folder: &Path) -> Option<Layout> {
    folder.join(SETTINGS).is_file().then_some(())?;
    // What is wrong with the file is reported when the book is read.
    let text = Files::list(folder, &[], &Default::default(), &mut Vec::new()).text(SETTINGS);
    let config = text
        .ok()
        .and_then(|text| Config::parse(&text, &mut Vec::new()));
    let Some(Config {
        src,
        po_dir,
        build_dir,
        ..
    }) = &config
    else {
        return Some(foreign::layout(folder, SETTINGS, &[], "book", read));
    };
    let inputs = Vec::from_iter(
        [src]
            .into_iter()
            .chain(po_dir)
            .map(|it| it.get_ref().as_str()),
    );
    let mut layout = foreign::layout(folder, SETTINGS, &inputs, build_dir.get_ref(), read);
    if layout.path(&layout.output).is_err() {
        layout.output = "book".into();
    }
    Some(layout)
}

fn read(layout: &Layout, files: Files, report: &mut Vec<Diagnostic>) -> Option<Project> {
    let source = Arc::new(report.keep(foreign::text(&files, &layout.settings))?);
    let config = Config::parse(&source, report)?;
    let book = BookReader {
        layout,
        config,
        source,
    };
    let [src, output] =
        [&book.config.src, &book.config.build_dir].map(|it| report.keep(book.folder(it)));
    let (src, output) = (src?, output?);
    let is_static = |file: &&str| page_name(file).is_none() && !file.starts_with(&output);
    let with_address = |file: &str| (file[src.len()..].to_owned(), file.to_owned());
    let mut static_files = files
        .under(&src)
        .filter(is_static)
        .map(with_address)
        .collect();

    let po_dir = match &book.config.po_dir {
        Some(folder) => Some(report.keep(book.folder(folder))?),
        None => None,
    };
    let stems = po_dir.iter().flat_map(|folder| {
        files
            .names_in(folder)
            .filter_map(|name| name.strip_suffix(".po"))
    });
    let stems = Vec::from_iter(stems.filter(|stem| !stem.contains('/')));
    let po_dir = po_dir
        .clone()
        .unwrap_or_else(|| format!("{}po/", layout.folder()));
    let locales = book.locales(&po_dir, &stems, report)?;
    let mut settings = book.settings(locales, &src, &files, &mut static_files, report);
    let module_folder =
        foreign::apply_own_settings(&mut settings, layout, &files, &static_files, report);

    // A language's addresses are spelled as its file's name is.
    let stem_of = |id| {
        stems
            .iter()
            .copied()
            .find(|stem| settings.language(stem) == Some(id))
    };
    let (mut prefixes, mut folders, mut inventories) = (Vec::new(), Vec::new(), Vec::new());
    for (id, locale) in settings.locales.iter() {
        let stem = stem_of(id).filter(|_| !id.is_source());
        let prefix = format!("{}/", stem.unwrap_or(locale.tag()));
        let folder = if id.is_source() {
            src.clone()
        } else {
            format!("{po_dir}{prefix}")
        };
        let words = Some(format!("{folder}ui.toml")).filter(|path| files.exists(path));
        inventories.push((
            Inventory {
                folder: folder.clone(),
                words,
                ..Inventory::default()
            },
            stem.map(|stem| format!("{po_dir}{stem}.po")),
        ));
        prefixes.push(if id.is_source() && settings.source_at_root {
            String::new()
        } else {
            prefix
        });
        folders.push(folder);
    }
    let (inventories, catalogs): (Vec<_>, Vec<_>) = inventories.into_iter().unzip();
    let summary = report.keep(foreign::text(&files, &format!("{src}{}", summary::NAME)))?;
    let mut project = Project {
        files,
        settings,
        inventory: inventories.into_iter().collect(),
        storage: Box::new(Folders(folders.into_iter().collect())),
        routes: Routes {
            prefixes: prefixes.into_iter().collect(),
            page_ending: ".html",
        },
        dialect: mdbook::dialect(book.config.switches.clone()),
        nav: PerLanguage::default(),
        static_files,
        module_folder,
        languages: PerLanguage::default(),
        coverage: PerLanguage::default(),
        word_files: PerLanguage::default(),
    };
    let chapters = book.chapters(&project, &summary, report);
    let chapters = book.preprocess(chapters, &project, report);
    book.add_chapters(&mut project, chapters, summary, report);
    add_translations(&mut project, &catalogs, report);
    Some(project)
}

struct BookReader<'a> {
    layout: &'a Layout,
    config: Config,
    /// `book.toml`.
    source: Arc<Source>,
}

impl BookReader<'_> {
    /// Returns the path from the repository's root of a folder that the settings name, with its closing `/`.
    fn folder(&self, written: &Spanned<String>) -> Result<String, Diagnostic> {
        let path = self
            .layout
            .path(written.get_ref())
            .map(|it| foreign::with_slash(&it));
        path.map_err(|error| error.at(&self.source, written.span()))
    }

    /// Returns the book's own language, and then that of each PO file.
    fn locales(
        &self,
        po_dir: &str,
        stems: &[&str],
        report: &mut Vec<Diagnostic>,
    ) -> Option<PerLanguage<Arc<Locale>>> {
        let (own, span) = self
            .config
            .language
            .as_ref()
            .map_or(("en", 0..0), |it| (it.get_ref().as_str(), it.span()));
        let own = Locale::new(own).or_else(|error| {
            report.push(
                error
                    .with_severity(Severity::Warning)
                    .at(&self.source, span),
            );
            Locale::new("en")
        });
        let mut locales = vec![Arc::new(report.keep(own)?)];
        for stem in stems {
            let locale = Locale::new(stem).and_then(|locale| {
                match locales.iter().any(|it| it.tag() == locale.tag()) {
                    true => Err(Diagnostic::error(
                        Code::Language,
                        format!("the book has the language `{stem}` already"),
                    )
                    .hint("`language` in book.toml names the language of the chapters themselves")),
                    false => Ok(Arc::new(locale)),
                }
            });
            locales.extend(report.keep(locale.map_err(|mut error| {
                error.0.message += ", so this file is not read";
                error
                    .with_severity(Severity::Warning)
                    .in_file(format!("{po_dir}{stem}.po"))
            })));
        }
        Some(locales.into_iter().collect())
    }

    /// Adds the further style sheets and scripts, and the icon, to `static_files`.
    fn settings(
        &self,
        locales: PerLanguage<Arc<Locale>>,
        src: &str,
        files: &Files,
        static_files: &mut BTreeMap<String, String>,
        report: &mut Vec<Diagnostic>,
    ) -> Settings {
        let (config, source, folder) = (&self.config, &self.source, self.layout.folder());
        let title = config
            .title
            .clone()
            .filter(|it| !it.trim().is_empty())
            .unwrap_or_else(|| "Book".into());
        let mut settings = foreign::settings(source.clone(), title, locales);
        settings.search &= config.has_search;
        if let Some(address) = &config.site_url {
            settings.base_url = address
                .parse()
                .unwrap_or_else(|_| BaseUrl::at_path(address));
        }
        settings.redirects =
            redirects::rules(&config.redirects, settings.base_url.path(), source, report);
        let frame = &mut settings.frame;
        (frame.description, frame.edit_from) = (config.description.clone(), folder.to_owned());
        (frame.repository, frame.edit_url) = (config.repository.clone(), config.edit_url.clone());
        let mut publish = |written: &Spanned<String>| {
            let file = self
                .layout
                .path(written.get_ref())
                .and_then(|path| files.beside("", &path));
            let file = report.keep(file.map_err(|error| error.at(source, written.span())))?;
            let address = file
                .strip_prefix(src)
                .or(file.strip_prefix(folder))
                .unwrap_or(&file)
                .to_owned();
            static_files.insert(address.clone(), file);
            Some(Address::Static(address))
        };
        settings.frame.styles = config.styles.iter().filter_map(&mut publish).collect();
        settings.frame.scripts = config.scripts.iter().filter_map(&mut publish).collect();
        let in_theme = |name: &&str| files.beside(source.path(), &format!("theme/{name}")).ok();
        if let Some(icon) = ["favicon.svg", "favicon.png"].iter().find_map(in_theme) {
            let address = icon[folder.len() + "theme/".len()..].to_owned();
            static_files.insert(address.clone(), icon);
            settings.frame.icon = Some(Address::Static(address));
        }
        let own_looks = THEME.split(' ').filter_map(|name| in_theme(&name));
        report.extend(
            own_looks
                .map(|file| not_carried_out("this part of a theme", Loss::Looks).in_file(file)),
        );
        let not_found = Some(format!("{src}404.md")).filter(|file| files.exists(file));
        report.extend(
            not_found.map(|file| {
                not_carried_out("a book's own error page", Loss::Content).in_file(file)
            }),
        );
        settings
    }

    /// Reads the summary and the files that it names.
    fn chapters(
        &self,
        project: &Project,
        summary: &Source,
        report: &mut Vec<Diagnostic>,
    ) -> Vec<Chapter> {
        let (items, numbers) =
            summary::numbered_items(summary, pulldown_cmark::Options::empty(), report);
        let mut chapters = Vec::from_iter(
            items
                .into_iter()
                .zip(numbers)
                .map(|(item, number)| Chapter::new(item, number)),
        );
        for Chapter { item, text, .. } in &mut chapters {
            let Some(file) = item
                .file()
                .map(|path| project.storage.file(&path, LanguageId::SOURCE))
            else {
                continue;
            };
            if project.files.exists(&file) {
                *text = report.keep(project.files.text(&file));
            } else if self.config.creates_missing {
                // mdBook would write this file.
                let warning = Diagnostic::warning(
                    Code::MissingFile,
                    format!("there is no file {file}, so this chapter is empty"),
                );
                report.push(
                    warning
                        .hint("write it, or leave the round brackets empty for a draft")
                        .at(summary, item.span.clone()),
                );
                *text = Some(Source::new(file, format!("# {}\n", item.label)));
            }
        }
        chapters
    }

    fn preprocess(
        &self,
        mut chapters: Vec<Chapter>,
        project: &Project,
        report: &mut Vec<Diagnostic>,
    ) -> Vec<Chapter> {
        let expand = |chapter: &mut Chapter| {
            let mut found = Vec::new();
            if let Some(text) = chapter.text.take() {
                let (text, title) = mdbook::expand(text, project, &mut found);
                (chapter.text, chapter.tab_title) = (Some(text), title);
            }
            found
        };
        for program in &self.config.preprocessors {
            let outcome = match &*program.name {
                INDEX | GETTEXT | MERMAID => Ok(()),
                LINKS => {
                    report.extend(parallel::map(&mut chapters, expand).concat());
                    Ok(())
                }
                name if !self.layout.allow_commands => {
                    let message = format!(
                        "the preprocessor `{name}` did not run, so what it would write is missing"
                    );
                    Err(Diagnostic::warning(Code::Command, message)
                        .hint("it is a program: if you trust this book, pass --allow-commands"))
                }
                _ => {
                    let (folder, src) = (
                        self.layout.root.join(self.layout.folder()),
                        &project.inventory.source().folder,
                    );
                    program
                        .run(&chapters, &folder, self.source.text(), src)
                        .map(|changed| chapters = changed)
                }
            };
            report.keep(outcome.map_err(|error| error.at(&self.source, program.span.clone())));
        }
        chapters
    }

    fn add_chapters(
        &self,
        project: &mut Project,
        chapters: Vec<Chapter>,
        summary: Source,
        report: &mut Vec<Diagnostic>,
    ) {
        let (inventory, mut items, mut numbers) = (
            &mut project.inventory[LanguageId::SOURCE],
            Vec::new(),
            Vec::new(),
        );
        for Chapter {
            item,
            number,
            text,
            tab_title,
        } in chapters
        {
            if let (Some(name), Some(text)) = (item.page(), text)
                && report
                    .keep(
                        project
                            .routes
                            .check_prefix(&name)
                            .map_err(|error| error.in_file(text.path())),
                    )
                    .is_some()
            {
                inventory.add_page(name.clone(), text.path(), report);
                inventory
                    .prepared
                    .insert(name, Prepared { text, tab_title });
            }
            items.push(item);
            numbers.extend(self.config.has_numbers.then_some(number));
        }
        // A book without an `index.md` opens at its first chapter.
        let (redirects, home) = (&mut project.settings.redirects, "index.html");
        if let Some(first) = items.iter().find(|it| {
            it.page()
                .is_some_and(|name| inventory.pages.contains_key(&name))
        }) && !inventory.pages.contains_key(names::INDEX)
            && redirects.iter().all(|it| it.old != home)
        {
            let link = url::encode(&first.file().unwrap_or_default());
            redirects
                .iter_mut()
                .filter(|it| it.link == home)
                .for_each(|it| it.link = link.clone());
            redirects.push(RedirectRule {
                old: home.into(),
                link,
                source: Arc::new(summary.clone()),
                span: first.span.clone(),
            });
        }
        let mut nav = Nav::new(summary, items, false);
        nav.numbers = numbers;
        project.nav = project.inventory.ids().map(|_| None).collect();
        project.nav[LanguageId::SOURCE] = Some(nav);
    }
}

/// The files of `theme/` that change mdBook's own theme.
const THEME: &str = "index.hbs head.hbs header.hbs book.js highlight.js highlight.css css/general.css css/chrome.css css/variables.css";

/// `files` has the PO file of each language that has one.
fn add_translations(project: &mut Project, files: &[Option<String>], report: &mut Vec<Diagnostic>) {
    let read = |file: &Option<String>| {
        let mut found = Vec::new();
        let text = file.as_ref().map(|file| {
            project
                .files
                .text(file)
                .map_err(|it| it.with_severity(Severity::Warning))
        });
        let text = text.and_then(|text| found.keep(text));
        (text.map(|text| Catalog::read(text, &mut found)), found)
    };
    let catalogs = parallel::map(files.iter(), read);
    let languages = Vec::from_iter(project.inventory.ids());
    for ((language, file), (catalog, found)) in languages.into_iter().zip(files).zip(catalogs) {
        report.extend(found);
        let (Some(file), Some(catalog), Some(nav)) = (file, catalog, project.nav.source()) else {
            continue;
        };
        // A chapter without a label goes by its title.
        let translate = |item: &NavItem| {
            let label = catalog
                .label(&item.label)
                .or_else(|| item.is_caption().then(|| item.label.clone()));
            NavItem {
                label: label.unwrap_or_default(),
                ..item.clone()
            }
        };
        project.nav[language] = Some(Nav::new(
            nav.source.clone(),
            nav.items.iter().map(translate).collect(),
            false,
        ));
        let pages = project
            .inventory
            .source()
            .pages
            .keys()
            .map(|name| (name.clone(), file.clone()))
            .collect();
        let inventory = &mut project.inventory[language];
        (inventory.pages, inventory.catalog) = (pages, Some(catalog));
    }
}
