//! Writes `data/NAME.json` for each module that a published page rests on, and copies its public files.
//!
//! The JSON has the module's public facts whole, and of the others only what the pages show. If a
//! page prints `{{ rows.1.name }}` of a private file, that is `{"rows": [null, {"name": "Ada"}]}`.

use std::io::{self, BufWriter};

use indexmap::IndexMap;

use super::File;
use crate::base::url;
use crate::facts::{Fact, Style};
use crate::files::Contents;
use crate::module::{Module, Origin, Outcome};
use crate::project::routes;
use crate::resolve::{Scope, ShownParts};

/// `shown` is what all the published pages show.
pub(crate) fn facts_files(scope: Scope<'_>, mut shown: IndexMap<String, ShownParts>) -> Vec<File> {
    let cited = Vec::from_iter(shown.keys().filter_map(|name| scope.modules.get(name)));
    for name in cited.into_iter().flat_map(|module| &module.upstream) {
        let outcome = scope.modules.get(name).and_then(|it| it.outcome.as_ref());
        if outcome.is_some_and(|outcome| outcome.public.has_any()) {
            shown.entry(name.clone()).or_default();
        }
    }
    let mut files = Vec::new();
    for (name, module) in scope.modules {
        if let (Some(outcome), Some(parts)) = (&module.outcome, shown.get(name))
            && scope.publishes_facts(name)
        {
            let path = routes::facts(name);
            let mut entries = entries(outcome, parts);
            files.extend(link_origins(scope, module, outcome, &path, &mut entries));
            files.push(File::with_contents(
                path,
                json(entries),
                module.source.path(),
            ));
        }
    }
    files
}

/// Returns the top level of the JSON: the public facts, then what is shown of the others.
fn entries(outcome: &Outcome, shown: &ShownParts) -> IndexMap<String, Fact> {
    let (facts, public) = (&outcome.facts, &outcome.public);
    let whole = facts.entries().filter(|(name, _)| public.has(name));
    let mut entries: IndexMap<_, _> = whole
        .map(|(name, fact)| (name.to_owned(), fact.clone()))
        .collect();
    let paths = shown
        .values
        .iter()
        .map(|name| Vec::from_iter(name.split('.')));
    let paths = Vec::from_iter(paths.filter(|path| !public.has(path[0])));
    let paths = Vec::from_iter(paths.iter().map(Vec::as_slice));
    entries.extend(children_at(&paths, |name| facts.root(name)));

    let mut sections: IndexMap<&str, IndexMap<String, Fact>> = IndexMap::new();
    for ((section, name), data) in &shown.exhibits {
        let section = sections.entry(section).or_default();
        section.insert(name.clone(), data.clone());
    }
    for (section, exhibits) in sections {
        entries.insert(section.to_owned(), Fact::table(exhibits));
    }
    entries
}

/// Returns each child that some of `paths` lead into, with only the parts that they lead to.
fn children_at<'a>(
    paths: &[&[&str]],
    child: impl Fn(&str) -> Option<&'a Fact>,
) -> IndexMap<String, Fact> {
    let mut by_key: IndexMap<&str, Vec<&[&str]>> = IndexMap::new();
    for (key, rest) in paths.iter().filter_map(|path| path.split_first()) {
        by_key.entry(key).or_default().push(rest);
    }
    let children = by_key.into_iter();
    children
        .filter_map(|(key, paths)| Some((key.to_owned(), parts_at(child(key)?, &paths))))
        .collect()
}

fn parts_at(fact: &Fact, paths: &[&[&str]]) -> Fact {
    if paths.iter().any(|path| path.is_empty()) {
        return as_printed(fact);
    }
    let children = children_at(paths, |key| fact.child(key));
    if fact.as_table().is_some() {
        return Fact::table(children);
    }
    // An item keeps its index, so that its name is the same as on the page.
    let mut items = Vec::new();
    for (key, item) in children {
        let index: usize = key.parse().unwrap_or_default();
        items.resize(items.len().max(index + 1), Fact::Null);
        items[index] = item;
    }
    Fact::List(items.into())
}

/// Drops what a format hides from the reader: the further digits of a number, or the time of a date.
fn as_printed(fact: &Fact) -> Fact {
    let style = fact.format().style;
    if let Some(mut number) = fact.as_decimal() {
        if style == Style::Percent {
            number.multiply_pow10(-2);
        }
        let digits = number.to_string();
        let whole = digits.parse().map(Fact::Int);
        return whole.unwrap_or_else(|_| digits.parse().map_or(Fact::Null, Fact::Float));
    }
    match fact.plain() {
        Fact::Text(date) if style == Style::Date => {
            String::from_iter(date.chars().take("2026-09-01".len())).into()
        }
        Fact::List(items) | Fact::Tuple(items) => {
            Fact::List(items.iter().map(as_printed).collect())
        }
        Fact::Table(_) => Fact::Null,
        plain => plain.clone(),
    }
}

/// Puts a link in place of each entry of `from` that is published by itself, and returns their files.
fn link_origins(
    scope: Scope<'_>,
    module: &Module,
    outcome: &Outcome,
    path: &str,
    entries: &mut IndexMap<String, Fact>,
) -> Vec<File> {
    let mut files = Vec::new();
    for (name, origin) in &module.shared {
        let target = scope.published_at(origin);
        let link = |target: &String| url::relative(path, target).into();
        let link = target.as_ref().map_or(Fact::Null, link);
        let mut entry = IndexMap::from([("$ref".to_owned(), link)]);
        // The other module's JSON lacks the private values that this module's pages print.
        let printed = entries.get(name).filter(|_| !outcome.public.has(name));
        entry.extend(
            printed
                .and_then(|it| Some(it.as_table()?.to_map()))
                .unwrap_or_default(),
        );
        entries.insert(name.clone(), Fact::table(entry));
        if let (Origin::File { path, contents }, Some(target)) = (origin, target) {
            files.push(File::with_contents(target, Contents::clone(contents), path));
        }
    }
    files
}

/// Many modules may share one large tree of facts, so the JSON is made only as it is written.
fn json(entries: IndexMap<String, Fact>) -> Contents {
    Contents::generated(move |writer| {
        let mut buffered = BufWriter::new(writer);
        serde_json::to_writer_pretty(&mut buffered, &entries)?;
        io::Write::write_all(&mut buffered, b"\n")?;
        io::Write::flush(&mut buffered)
    })
}
