//! `diff`: what a change did to the values, claims and exhibits that the pages show.

mod listing;
mod points;

use std::path::Path;

use indexmap::IndexSet;
pub(super) use listing::Style;
use points::PointChange;

use super::{Console, Failure, conclude};
use crate::base::diagnostic::Diagnostic;
use crate::base::ordering::Order as _;
use crate::document::Citation;
use crate::figure::DataPoint;
use crate::module::{Module, Modules};
use crate::pipeline::{NoCache, Pipeline};
use crate::project::{self, Project};
use crate::resolve::{self, Index, Item, Mention, Mentions, Scope};

/// One checkout of the site, solved.
struct Checkout {
    project: Project,
    modules: Modules,
    mentions: Mentions,
    /// The errors of its modules.
    errors: Vec<Diagnostic>,
}

/// An item that differs. A side on which it does not exist is `None`.
struct Change<'a> {
    item: Item,
    old: Option<String>,
    new: Option<String>,
    /// It is a claim that is false in the new site, and is listed even if its expression is the same.
    is_false: bool,
    /// The points in which a chart differs, if both sites have it.
    points: Vec<PointChange<'a>>,
    mentions: &'a [Mention],
}

/// A module that failed may or may not have had an item.
struct Unknown;

pub(super) fn run(
    site: &Pipeline,
    old_folder: &Path,
    style: Style,
    console: &Console,
) -> Result<(), Failure> {
    let hint = "give the folder of the earlier checkout's site";
    let mut layout = project::open(old_folder).map_err(|error| Failure::Call(error.hint(hint)))?;
    layout.allow_commands = site.layout.allow_commands;
    let old_site = Pipeline {
        layout,
        ..site.clone()
    };
    let in_old = |errors| in_folder(errors, old_folder);
    let old = Checkout::read(&old_site).map_err(|errors| Failure::Site(in_old(errors)))?;
    let new = Checkout::read(site).map_err(Failure::Site)?;

    let listing = listing::write(
        &changes(&old, &new),
        style,
        old.is_whole() && new.is_whole(),
    );
    console.result(listing)?;

    // The change may be what mends the old site, so its errors matter only where they leave a gap.
    let mut errors = new.errors;
    if !old.is_whole() {
        errors.extend(in_old(old.errors));
    }
    conclude(errors, console)
}

fn in_folder(mut errors: Vec<Diagnostic>, folder: &Path) -> Vec<Diagnostic> {
    for file in errors.iter_mut().filter_map(|error| error.0.file.as_mut()) {
        *file = folder.join(&*file).display().to_string();
    }
    errors
}

fn changes<'a>(old: &'a Checkout, new: &'a Checkout) -> Vec<Change<'a>> {
    let items: IndexSet<Item> = new.items().chain(old.items()).collect();
    let mut items = Vec::from_iter(items);
    items.order_by(|a, b| a.module.cmp(&b.module));
    let mut changes = Vec::new();
    for item in items {
        let (Ok(before), Ok(after)) = (old.shown(&item), new.shown(&item)) else {
            continue;
        };
        let is_false = new.is_false(&item);
        let charts = old.points(&item).zip(new.points(&item));
        let points = charts.map_or_else(Vec::new, |(old, new)| points::compare(old, new));
        if before != after || is_false || !points.is_empty() {
            let mentions = new.mentions.get(&item).or(old.mentions.get(&item));
            changes.push(Change {
                item,
                old: before,
                new: after,
                is_false,
                points,
                mentions: mentions.map_or(&[], Vec::as_slice),
            });
        }
    }
    changes
}

impl Checkout {
    /// Errors in the pages are left to `check`: a sentence with one is still worth showing.
    fn read(site: &Pipeline) -> Result<Self, Vec<Diagnostic>> {
        let mut report = Vec::new();
        let Some(project) = site.layout.read(&site.edits, &mut report) else {
            return Err(report);
        };
        let mut errors = Vec::new();
        let modules = site.solve(&project, |_| true, &NoCache, &mut errors);
        errors.retain(Diagnostic::is_error);
        let pages = project.pages(&mut report);
        let index = Index::build(&project, &modules, &pages, &mut report);
        let scope = Scope {
            project: &project,
            modules: &modules,
            index: &index,
        };
        let mentions = resolve::mentions(scope, &pages);
        resolve::add_sentences(&modules, || &mentions, &mut errors);
        Ok(Self {
            project,
            modules,
            mentions,
            errors,
        })
    }

    /// Tells whether every module and every value could be computed.
    fn is_whole(&self) -> bool {
        let mut facts = self.modules.values().map(Module::facts);
        facts.all(|facts| facts.is_some_and(|facts| facts.failed.is_empty()))
    }

    fn points(&self, item: &Item) -> Option<&[DataPoint]> {
        Some(&self.mentions.get(item)?[0].points)
    }

    fn is_false(&self, item: &Item) -> bool {
        let outcome = self
            .modules
            .get(&item.module)
            .and_then(|it| it.outcome.as_ref());
        item.kind == Citation::Claim
            && outcome.is_some_and(|it| it.false_claims.contains_key(&item.name))
    }

    /// Returns all that the pages cite, and the claims that they do not.
    fn items(&self) -> impl Iterator<Item = Item> {
        let claims = self.modules.iter().flat_map(|(module_name, module)| {
            let names = module
                .outcome
                .iter()
                .flat_map(|outcome| outcome.claims.keys());
            names.map(|name| Item::claim(module_name, name))
        });
        self.mentions.keys().cloned().chain(claims)
    }

    /// Returns a value as the source language prints it, a claim's expression, or an exhibit's lines.
    fn shown(&self, item: &Item) -> Result<Option<String>, Unknown> {
        let Some(module) = self.modules.get(&item.module) else {
            return Ok(None);
        };
        let outcome = module.outcome.as_ref().ok_or(Unknown)?;
        Ok(match item.kind {
            Citation::Value if outcome.facts.has_failed(&item.name) => return Err(Unknown),
            Citation::Value => {
                let fact = outcome.facts.look_up(&item.name).ok();
                fact.map(|fact| self.project.languages.source().show(fact.clone()))
            }
            Citation::Claim => {
                let claim = outcome.claims.get(&item.name);
                claim.map(|claim| claim.expression.trim().to_owned())
            }
            _ => self
                .mentions
                .get(item)
                .map(|mentions| mentions[0].lines.join("\n")),
        })
    }
}
