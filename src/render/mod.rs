//! From pages and solved modules to the files of the site.

mod assets;
mod evidence;
mod exhibits;
mod fill;
mod index;
mod layout;
mod navigation;
mod prose_links;
mod site_files;
mod templates;
mod variables;

use std::collections::{BTreeSet, HashSet};

use index::Index;
pub(crate) use index::humanised;
use indexmap::IndexMap;
use layout::Layout;
pub(crate) use layout::Sheaf;
use prose_links::Targets;
use rayon::prelude::*;
use templates::Templates;

use crate::base::diagnostic::{Code, Diagnostic, Report, suggest};
use crate::memo::{Recall, recalled};
use crate::module::Module;
use crate::output::{File, Tree, links};
use crate::site::{Content, Page};

pub(crate) struct Rendered {
    pub tree: Tree,
    pub pages: usize,
}

pub(crate) fn render(
    content: &Content,
    modules: &IndexMap<String, Module>,
    mut pages: Vec<Page>,
    recall: Option<&Recall<'_, Sheaf>>,
    report: &mut Vec<Diagnostic>,
) -> Option<Rendered> {
    check_modules(content, modules, report);
    check_words(content, modules, report);
    let templates = Templates::load(&content.files, report)?;
    let mut tree = Tree::default();
    let is_needed = needed_assets(content, modules, &pages);
    let assets = assets::publish(&content.files, is_needed, &mut tree, report);
    let index = Index::build(content, modules, &mut pages, report);
    let layout = Layout::new(
        Targets {
            content,
            modules,
            index: &index,
        },
        &templates,
        &assets,
    );

    // Each page is dropped as soon as it is laid out, which keeps the peak of memory near the size of the output.
    let folders = (pages.len()..index.entries.len())
        .into_par_iter()
        .map(|number| layout.entry(number, None));
    let surroundings = recall.map_or(0, |_| crate::memo::digest((index.digest(), &assets)));
    let pages = pages.into_par_iter().enumerate().map(|(number, page)| {
        recalled(recall, &page.name, surroundings, || {
            let mut sheaf = layout.entry(number, Some(&page));
            layout.redirects(number, &page, &mut sheaf);
            sheaf
        })
    });
    let published = modules
        .iter()
        .filter(|(name, _)| layout.targets.publishes_facts(name));
    let data = Vec::from_iter(published)
        .into_par_iter()
        .filter_map(|(name, module)| {
            let file = File::new(
                format!("data/{name}.json"),
                module.facts()?.to_json(),
                module.source.path(),
            );
            Some(Sheaf {
                files: vec![file],
                ..Sheaf::default()
            })
        });
    let sheaves: Vec<Sheaf> = pages.chain(folders).chain(data).collect();

    let (mut laid, mut attachments) = (Vec::new(), BTreeSet::new());
    for mut sheaf in sheaves.into_iter().chain([layout.site_files()]) {
        report.append(&mut sheaf.report);
        attachments.extend(sheaf.attachments);
        laid.append(&mut sheaf.laid);
        sheaf
            .files
            .into_iter()
            .for_each(|file| tree.add(file, report));
    }
    for (path, file) in attachments {
        if let Some(bytes) = report.keep(content.files.bytes(&file)) {
            tree.add(File::new(path, bytes, &file), report);
        }
    }
    tree.check_folders(report);
    // After another error, a link may be broken only because its target was not made.
    if !report
        .iter()
        .any(|found| [Code::Template, Code::SameUrl].contains(&found.0.code))
    {
        check_template_links(&tree, &laid, content, &templates, report);
    }
    Some(Rendered {
        tree,
        pages: index.entries.len() * content.languages.len(),
    })
}

fn needed_assets(
    content: &Content,
    modules: &IndexMap<String, Module>,
    pages: &[Page],
) -> impl Fn(&str) -> bool + use<> {
    let with_cards = modules
        .values()
        .filter_map(|module| module.outcome.as_ref())
        .filter(|outcome| !outcome.exhibits.cards.is_empty());
    let cards: HashSet<&str> = with_cards
        .filter_map(|outcome| Some(outcome.views.as_ref()?.solver()))
        .collect();
    let has_formulas = pages
        .iter()
        .flat_map(|page| &page.editions)
        .any(|edition| edition.document.has_formulas);
    let search = content.settings.search;
    move |name| match name.strip_prefix("cards/") {
        Some(file) => cards.iter().any(|solver| file.starts_with(solver)),
        None if name == "card.js" => !cards.is_empty(),
        None if name.starts_with("math") => has_formulas,
        None if name.starts_with("search") => search,
        None => true,
    }
}

fn check_modules(
    content: &Content,
    modules: &IndexMap<String, Module>,
    report: &mut Vec<Diagnostic>,
) {
    let source = &content.inventory.folders[0];
    for (name, module) in modules {
        if !source.pages.contains_key(name) && module.outcome.is_some() {
            let warning =
                Diagnostic::warning(Code::NoPage, format!("the module `{name}` has no page"))
                    .at(&module.source, 0..0);
            report.push(warning.hint(format!("write {}{name}.md", source.path)));
        }
        for (other, span) in module
            .related
            .iter()
            .filter(|(other, _)| !modules.contains_key(other))
        {
            let error =
                Diagnostic::error(Code::BrokenLink, format!("there is no module `{other}`"))
                    .at(&module.source, span.clone());
            report.push(error.hint(suggest(other, modules.keys().map(String::as_str))));
        }
    }
}

/// An interface word is shown on many pages, so each of its placeholders needs only one module that has the fact.
fn check_words(
    content: &Content,
    modules: &IndexMap<String, Module>,
    report: &mut Vec<Diagnostic>,
) {
    let Some(facts) = modules
        .values()
        .map(Module::facts)
        .collect::<Option<Vec<_>>>()
    else {
        return;
    };
    for (_, word) in content
        .languages
        .iter()
        .flat_map(|language| language.words())
        .filter(|(_, word)| word.reads_facts)
    {
        for name in word.placeholders().map(|placeholder| &placeholder.name) {
            if facts
                .iter()
                .all(|facts| facts.look_up(name).is_err() && !facts.has_failed(name))
            {
                let hint = suggest(
                    name,
                    facts
                        .iter()
                        .flat_map(|facts| facts.entries().map(|(known, _)| known)),
                );
                let error = Diagnostic::error(
                    Code::UnknownName,
                    format!("no module has a value named `{name}`"),
                );
                report.push(error.at(&word.source, word.span.clone()).hint(hint));
            }
        }
    }
}

fn check_template_links(
    tree: &Tree,
    laid: &[links::Laid],
    content: &Content,
    templates: &Templates,
    report: &mut Vec<Diagnostic>,
) {
    let had_errors = report.has_errors();
    let mut seen = HashSet::new();
    for links::Broken { page, url } in
        links::broken(&tree.files, laid, content.settings.base_url.path())
    {
        let written = url.trim_start_matches("../");
        if seen.insert(written.to_owned()) && (!had_errors || templates.mention(written)) {
            let error = Diagnostic::error(
                Code::BrokenLink,
                format!("a template links from {page} to `{url}`, which is not in the site"),
            );
            report.push(templates.locate(
                error.hint("start the address with `{{ root }}`, and put the file into static/"),
                written,
            ));
        }
    }
}
