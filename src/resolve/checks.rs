//! Checks the references that modules and interface words make to the rest of the site.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::sync::Arc;

use super::cited::modules_in_use;
use super::evidence::CASE_WORDS;
use crate::base::diagnostic::{Code, Diagnostic, suggest};
use crate::facts::Facts;
use crate::module::{Module, Modules};
use crate::site::{Content, Page};

pub(crate) fn check_modules(
    content: &Content,
    modules: &Modules,
    pages: &[Arc<Page>],
    report: &mut Vec<Diagnostic>,
) {
    let in_use = LazyCell::new(|| modules_in_use(modules, pages));
    for (name, module) in modules {
        if !content.has_page(name) && module.outcome.is_some() && !in_use.contains(name.as_str()) {
            let hint = format!(
                "write {}{name}.md, or cite it on some page, as in `{{{{ @{name}.NAME }}}}`",
                content.folders.source().path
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
    // After a module has failed, nobody knows which facts it would have had.
    if let Some(facts) = modules
        .values()
        .map(Module::facts)
        .collect::<Option<Vec<_>>>()
    {
        let outcomes = modules.values().flat_map(|module| &module.outcome);
        let cards = outcomes.flat_map(|outcome| outcome.exhibits.cards.keys());
        check_words(
            content,
            &facts,
            &cards.map(String::as_str).collect(),
            report,
        );
    }
}

/// An interface word is shown on many pages, so one module that has each of its facts is enough.
fn check_words(
    content: &Content,
    all_facts: &[&Facts],
    cards: &HashSet<&str>,
    report: &mut Vec<Diagnostic>,
) {
    let is_known = |name: &str| {
        all_facts
            .iter()
            .any(|facts| facts.look_up(name).is_ok() || facts.has_failed(name))
    };
    let words = content
        .languages
        .values()
        .flat_map(|language| language.words());
    // A card fills its own words, from its data or in its script, and so does the evidence.
    let is_filled_elsewhere = |key: &str| {
        let card = key.split_once(".card.");
        key.starts_with(CASE_WORDS) || card.is_some_and(|(card, _)| cards.contains(card))
    };
    for (_, word) in words.filter(|(key, word)| word.reads_facts && !is_filled_elsewhere(key)) {
        for placeholder in word
            .placeholders()
            .filter(|placeholder| !is_known(&placeholder.name))
        {
            let name = &placeholder.name;
            let known = all_facts
                .iter()
                .flat_map(|facts| facts.entries())
                .map(|(known, _)| known);
            let error = Diagnostic::error(
                Code::UnknownName,
                format!("no module has a value named `{name}`"),
            );
            report.push(
                error
                    .at(&word.source, word.span.clone())
                    .hint(suggest(name, known)),
            );
        }
    }
}
