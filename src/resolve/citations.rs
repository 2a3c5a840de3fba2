//! Finds the module that a citation means: the page's own, or the one named after an `@`.

use std::collections::HashSet;
use std::sync::Arc;

use super::lookup::Lookup;
use crate::base::diagnostic::{Code, Diagnostic, suggest};
use crate::document::Citation;
use crate::facts::Fact;
use crate::locale::Placeholder;
use crate::locale::placeholder::Constant;
use crate::module::{Module, Modules, Outcome, readings};
use crate::project::Page;

/// Something that a page cites, in a module that was solved.
#[derive(Clone, Copy)]
pub(super) struct Cited<'a> {
    pub module_name: &'a str,
    pub module: &'a Module,
    pub outcome: &'a Outcome,
    /// The name within the module.
    pub name: &'a str,
}

/// Looks up the names that one page cites.
#[derive(Clone, Copy)]
pub(super) struct Citations<'a> {
    pub lookup: &'a Lookup<'a>,
    /// The name of the page, and so of its own module.
    pub page: &'a str,
    pub module: Option<&'a Module>,
}

impl<'a> Citations<'a> {
    pub(super) fn fact(&self, written: &'a str) -> Option<&'a Fact> {
        let cited = self.find(written)?;
        cited.outcome.facts.look_up(cited.name).ok()
    }

    /// Returns the constant that a placeholder declares, unless the module has a fact of that name.
    pub(super) fn constant(&self, placeholder: &'a Placeholder) -> Option<Constant<'a>> {
        let constant = placeholder.constant()?;
        self.fact(&placeholder.name).is_none().then_some(constant)
    }

    /// Returns `None` if the module failed, which is reported already.
    pub(super) fn cited(
        &self,
        kind: Citation,
        written: &'a str,
    ) -> Result<Option<Cited<'a>>, Diagnostic> {
        match self.module_of(written) {
            Some(_) => Ok(self.find(written)),
            None if written.starts_with('@') => Err(self.unknown_module(kind, written)),
            None => Err(self.no_module(kind, written)),
        }
    }

    /// Returns `None` if the module failed or does not exist.
    pub(super) fn find(&self, written: &'a str) -> Option<Cited<'a>> {
        let (module_name, module, name) = self.module_of(written)?;
        Some(Cited {
            module_name,
            module,
            outcome: module.outcome.as_ref()?,
            name,
        })
    }

    /// Returns the module's name, the module, and the name within it.
    fn module_of(&self, written: &'a str) -> Option<(&'a str, &'a Module, &'a str)> {
        if !written.starts_with('@') || self.is_own(written) {
            return Some((self.page, self.module?, written));
        }
        readings(written)
            .find_map(|(module, name)| Some((module, self.lookup.module(module)?, name)))
    }

    /// A name of the page's own module may start with `@` too, as keys in JSON-LD do.
    fn is_own(&self, written: &str) -> bool {
        let Some(outcome) = self.module.and_then(|module| module.outcome.as_ref()) else {
            return false;
        };
        let root = written.split('.').next().unwrap_or_default();
        outcome.facts.root(root).is_some()
            || outcome.claims.contains_key(written)
            || outcome.exhibits.has(written)
    }

    fn unknown_module(&self, kind: Citation, written: &str) -> Diagnostic {
        let modules = self.lookup.scope.modules;
        let typed = written[1..].split('.').next().unwrap_or_default();
        if modules.contains_key(typed) {
            let message = format!("`{written}` names a module, and no {} in it", kind.name());
            let hint = format!("write `{}`", kind.spell(&format!("@{typed}.NAME")));
            return Diagnostic::error(Code::UnknownName, message).hint(hint);
        }
        let hint = suggest(typed, modules.keys().map(String::as_str));
        Diagnostic::error(Code::UnknownName, format!("there is no module `{typed}`")).hint(hint)
    }

    fn no_module(&self, kind: Citation, written: &str) -> Diagnostic {
        let message = format!(
            "`{}` needs a module, and this page has none",
            kind.spell(written)
        );
        let modules = self.lookup.scope.modules;
        let root = written.split('.').next().unwrap_or_default();
        let hint = if root != written && modules.contains_key(root) {
            format!("write `{}`", kind.spell(&format!("@{written}")))
        } else {
            format!(
                "add {}{}.toml, or name a module, as in `{}`; to show braces as text, write `\\{{{{`",
                self.lookup.scope.project.module_folder,
                self.page,
                kind.spell(&format!("@MODULE.{written}"))
            )
        };
        Diagnostic::error(Code::UnknownName, message).hint(hint)
    }
}

pub(super) fn unknown_claim(name: &str, outcome: &Outcome) -> Diagnostic {
    let hint = suggest(name, outcome.claims.keys().map(String::as_str));
    Diagnostic::error(
        Code::UnknownName,
        format!("the module has no claim `{name}`"),
    )
    .hint(hint)
}

/// Returns the names of the modules that another module reads, or that a page cites after an `@`.
pub(super) fn modules_in_use<'a>(modules: &'a Modules, pages: &[Arc<Page>]) -> HashSet<&'a str> {
    let read = modules.values().flat_map(|module| &module.upstream);
    let mut in_use: HashSet<&str> = read.map(String::as_str).collect();
    for node in pages.iter().flat_map(|page| page.source.nodes()) {
        let in_code = node.facts_in_code();
        let in_code = in_code.iter().map(|(name, _)| name.as_str());
        for written in in_code.chain(node.citation().map(|(_, name)| name)) {
            let mut names = readings(written).map(|(module, _)| module);
            in_use.extend(names.find_map(|name| Some(modules.get_key_value(name)?.0.as_str())));
        }
    }
    in_use
}
