//! Checks the references that modules and interface words make to the rest of the site.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::sync::Arc;

use super::citations::modules_in_use;
use super::evidence::CASE_WORDS;
use crate::base::diagnostic::{Code, Diagnostic, suggest};
use crate::facts::Facts;
use crate::locale::Language;
use crate::locale::words::Word;
use crate::module::{Module, Modules};
use crate::project::{Page, Project};

pub(crate) fn check_modules(
    project: &Project,
    modules: &Modules,
    pages: &[Arc<Page>],
    report: &mut Vec<Diagnostic>,
) {
    let in_use = LazyCell::new(|| modules_in_use(modules, pages));
    let in_use_by_drafts = LazyCell::new(|| modules_in_use(modules, &drafts(project, pages)));
    let is_used = |name: &str| in_use.contains(name) || in_use_by_drafts.contains(name);
    for (name, module) in modules {
        if !project.has_page(name) && module.outcome.is_some() && !is_used(name) {
            let hint = format!(
                "write {}{name}.md, or cite it on some page, as in `{{{{ @{name}.NAME }}}}`",
                project.inventory.source().folder
            );
            let warning =
                Diagnostic::warning(Code::NoPage, format!("the module `{name}` has no page"));
            report.push(warning.at(&module.source, 0..0).hint(hint));
        }
        for (other, span) in &module.related {
            if !modules.contains_key(other) {
                let hint = suggest(other, modules.keys().map(String::as_str));
                let error =
                    Diagnostic::error(Code::BrokenLink, format!("there is no module `{other}`"));
                report.push(error.at(&module.source, span.clone()).hint(hint));
            }
        }
    }
    refuse_added_facts(project, modules, report);
    // After a module has failed, nobody knows which facts it would have had.
    if let Some(facts) = modules
        .values()
        .map(Module::facts)
        .collect::<Option<Vec<_>>>()
    {
        let outcomes = modules.values().flat_map(|module| &module.outcome);
        let cards = outcomes.flat_map(|outcome| outcome.exhibits.cards.keys());
        check_words(
            project,
            &facts,
            &cards.map(String::as_str).collect(),
            report,
        );
    }
}

/// Reads the pages that are not `published` again, since a build keeps nothing of them.
fn drafts(project: &Project, published: &[Arc<Page>]) -> Vec<Arc<Page>> {
    let published: HashSet<&String> = published.iter().map(|page| &page.name).collect();
    let names = project.inventory.source().pages.keys();
    let drafts = names.filter(|name| !published.contains(name));
    Vec::from_iter(drafts.map(|name| Page::read(project, name, false).page))
}

/// A translation comes from outside, so it may not make an interface word print a private fact.
///
/// Otherwise `back = "{{ rows.0.salary }}"` in one language's `ui.toml` would publish that salary.
fn refuse_added_facts(project: &Project, modules: &Modules, report: &mut Vec<Diagnostic>) {
    let is_private = |name: &str| {
        let root = name.split('.').next().unwrap_or_default();
        let mut outcomes = modules.values().flat_map(|module| &module.outcome);
        outcomes.any(|outcome| !outcome.public.has(root))
    };
    let in_source: HashSet<_> = facts_in_words(project.languages.source())
        .map(|(key, name, _)| (key, name))
        .collect();
    for (key, name, word) in project.languages.values().flat_map(facts_in_words) {
        if !in_source.contains(&(key, name)) && is_private(name) {
            let message = format!("the original of `{key}` does not print `{{{{ {name} }}}}`");
            let error = Diagnostic::error(Code::TranslationDiffers, message)
                .hint("remove it, or add it to the source language's ui.toml first");
            report.push(error.at(&word.source, word.span.clone()));
        }
    }
}

/// Returns each placeholder that names a fact, as the word's key, the fact's name and the word.
fn facts_in_words(language: &Language) -> impl Iterator<Item = (&str, &str, &Word)> {
    let words = language.words().filter(|(_, word)| word.reads_facts);
    words.flat_map(|(key, word)| word.placeholders().map(move |it| (key, &*it.name, word)))
}

/// An interface word is shown on many pages, so one module that has each of its facts is enough.
fn check_words(
    project: &Project,
    all_facts: &[&Facts],
    cards: &HashSet<&str>,
    report: &mut Vec<Diagnostic>,
) {
    let is_known = |name: &str| {
        all_facts
            .iter()
            .any(|facts| facts.look_up(name).is_ok() || facts.has_failed(name))
    };
    // A card fills its own words, from its data or in its script, and so does the evidence.
    let is_filled_elsewhere = |key: &str| {
        let card = key.split_once(".card.");
        key.starts_with(CASE_WORDS) || card.is_some_and(|(card, _)| cards.contains(card))
    };
    for (key, name, word) in project.languages.values().flat_map(facts_in_words) {
        if !is_filled_elsewhere(key) && !is_known(name) {
            let known = all_facts.iter().flat_map(|facts| facts.entries());
            let message = format!("no module has a value named `{name}`");
            let error = Diagnostic::error(Code::UnknownName, message)
                .hint(suggest(name, known.map(|(known, _)| known)));
            report.push(error.at(&word.source, word.span.clone()));
        }
    }
}
