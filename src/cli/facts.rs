//! `facts`: every name that a page may use.

use std::fmt::Write;

use super::{Console, Failure, conclude};
use crate::base::diagnostic::{Code, Diagnostic, suggest};
use crate::facts::Fact;
use crate::locale::{Language, LanguageId};
use crate::pipeline::{NoCache, Pipeline};

/// A longer list is shown by its start alone, so that the other names can still be found.
const ITEMS_SHOWN: usize = 50;

pub(super) fn run(
    site: &Pipeline,
    name: &str,
    json: bool,
    language: Option<&str>,
    console: &Console,
) -> Result<(), Failure> {
    let mut report = Vec::new();
    let files = site.layout.files(&site.edits, &mut report);
    let Some(mut project) = (site.layout.reader)(&site.layout, files, &mut report) else {
        return Err(Failure::Site(report));
    };
    if !json {
        project = project.with_words(&mut report);
    }
    // Warnings about the rest of the site are not this command's business.
    report.retain(Diagnostic::is_error);
    let language = language
        .map_or(Ok(LanguageId::SOURCE), |tag| project.language_named(tag))
        .map_err(Failure::Call)?;
    let name = crate::base::text::composed(name.trim_end_matches(".toml"));
    let Some((_, module)) = site
        .solve(&project, |found| found == name, &NoCache, &mut report)
        .pop()
    else {
        let hint = suggest(
            &name,
            project.module_files().into_iter().map(|(name, _)| name),
        );
        return Err(Failure::Call(
            Diagnostic::error(
                Code::UnknownName,
                format!("this site has no module `{name}`"),
            )
            .hint(hint),
        ));
    };
    // The facts are shown even under a false claim: they are what its author needs to see.
    match module.facts() {
        Some(facts) if json => console.result(String::from_utf8_lossy(&facts.to_json()))?,
        Some(facts) => {
            let mut lines = String::new();
            facts.entries().for_each(|(name, fact)| {
                list(name, fact, &project.languages[language], &mut lines)
            });
            console.result(lines)?;
        }
        None => {}
    }
    conclude(report, console)
}

fn list(name: &str, fact: &Fact, language: &Language, lines: &mut String) {
    let is_long = fact
        .as_list()
        .is_some_and(|items| items.len() > ITEMS_SHOWN);
    if let Some(printed) = (!is_long).then(|| language.print(fact).ok()).flatten() {
        let _ = writeln!(lines, "{name} = {}", printed.replace('\n', " "));
    }
    for (key, entry) in fact.as_table().into_iter().flat_map(|table| table.iter()) {
        list(&format!("{name}.{key}"), entry, language, lines);
    }
    if let Fact::List(items) = fact {
        items
            .iter()
            .take(ITEMS_SHOWN)
            .enumerate()
            .for_each(|(index, item)| list(&format!("{name}.{index}"), item, language, lines));
        if is_long {
            let _ = writeln!(lines, "… and so on, up to {name}.{}", items.len() - 1);
        }
    }
}
