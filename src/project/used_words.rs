//! Which of the built-in words a site can show. Its translators are asked for no others.

use std::collections::HashSet;

use super::Project;
use crate::base::source::Source;
use crate::files::toml_text::TomlText;
use crate::locale::words::is_read_by;

/// For each built-in solver, its words under `[evidence.limits]`. Its others are in the section of its name.
const SOLVERS: [(&str, &[&str]); 5] = [
    ("alpha-beta", &["tree", "series", "orderings"]),
    ("heap-game", &["position", "positions", "heaps", "sums"]),
    ("huffman", &["weights"]),
    ("knapsack", &["cargo", "cargos"]),
    ("nim", &["position", "positions", "heaps"]),
];

/// What decides whether a word is used. It is read from the settings and the modules' files, and nothing is solved.
pub(crate) struct UsedWords<'a> {
    project: &'a Project,
    theme: Vec<Source>,
    modules: Vec<ModuleKeys>,
}

struct ModuleKeys {
    solver: String,
    category: String,
    sections: HashSet<String>,
}

impl Project {
    pub(crate) fn used_words(&self) -> UsedWords<'_> {
        let read = |(_, path)| {
            let source = self.files.text(path).ok()?;
            let table = TomlText::whole(&source).parse().ok()?;
            let text = |key: &str| Some(table.get(key)?.get_ref().as_str()?.to_owned());
            Some(ModuleKeys {
                solver: text("solver").unwrap_or_default(),
                category: text("category").unwrap_or_default(),
                sections: table.keys().map(|key| key.get_ref().to_string()).collect(),
            })
        };
        UsedWords {
            project: self,
            theme: self.own_theme(),
            modules: self.module_files().into_iter().filter_map(read).collect(),
        }
    }

    /// Returns the site's own templates and card scripts, which may read any word.
    pub(super) fn own_theme(&self) -> Vec<Source> {
        let cards = self
            .files
            .under(&self.files.in_theme("static/assets/cards/"));
        let paths = self
            .files
            .under(&self.files.in_theme("templates/"))
            .chain(cards);
        Vec::from_iter(paths.filter_map(|path| self.files.text(path).ok()))
    }
}

impl UsedWords<'_> {
    pub(crate) fn contains(&self, key: &str) -> bool {
        // A solver's card has words such as `undo`, which the script of any other card may hold too.
        self.is_shown(key) || (!key.contains(".card.") && is_read_by(&self.theme, key))
    }

    /// Tells whether the program or the default theme may show the word. Any page may gain a block, and any build a version.
    fn is_shown(&self, key: &str) -> bool {
        let (settings, pages) = (
            &self.project.settings,
            &self.project.inventory.source().pages,
        );
        let any = |test: &dyn Fn(&ModuleKeys) -> bool| self.modules.iter().any(test);
        let has = |section: &str| any(&|it| it.sections.contains(section));
        let solves = |solver: &str| any(&|it| it.solver == solver);
        let plays = |solver: &str| any(&|it| it.solver == solver && it.sections.contains("cards"));
        let is_solver = |name: &str| SOLVERS.iter().any(|(solver, _)| *solver == name);
        match Vec::from_iter(key.splitn(3, '.'))[..] {
            [solver, "card", _] if is_solver(solver) => plays(solver),
            [solver, _, ..] if is_solver(solver) => solves(solver),
            ["evidence", "limits", name] if name != "rows" => SOLVERS
                .iter()
                .any(|(solver, limits)| limits.contains(&name) && solves(solver)),
            ["card", "needs_script" | "not_loaded" | "bad_link"] => has("cards"),
            ["card", "undone" | "restored" | "no_game" | "next_game"] => {
                plays("nim") || plays("heap-game")
            }
            ["chart", _] => has("figures"),
            ["categories", ..] => any(&|it| key.strip_prefix("categories.") == Some(&it.category)),
            ["evidence" | "checked", _, ..] | ["catalogue" | "back" | "related" | "yes" | "no"] => {
                !self.modules.is_empty()
            }
            // The drawer has a button to close it too.
            ["search", name] => settings.search || name == "close",
            ["notice", _] | ["languages"] => settings.locales.len() > 1,
            ["contact"] => pages
                .keys()
                .any(|name| super::names::stem(name) == "contact"),
            // The built-in footer is never shown.
            ["footer"] => self.project.word_files.source().text().contains("footer"),
            ["contact_address"] => settings.contact.is_some(),
            ["frame", "updated"] => settings.publishing.last_updated,
            ["frame", "edit"] => settings.frame.edit_url.is_some(),
            ["frame", "repository"] => settings.frame.repository.is_some(),
            _ => true,
        }
    }
}
