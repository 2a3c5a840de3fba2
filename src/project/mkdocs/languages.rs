//! A project's languages: those of the plugin `i18n`, or else the one of the theme.

use std::sync::Arc;

use super::plugins::Plugins;
use super::yaml::Node;
use crate::base::diagnostic::{Code, Diagnostic, Report, Severity};
use crate::locale::{Locale, PerLanguage};
use crate::project::foreign::{Loss, not_carried_out};

#[derive(Default)]
pub(super) struct Languages<'a> {
    /// Each language with its code as it is written, and its entry in the plugin. The default one is first.
    built: Vec<(Arc<Locale>, String, Option<&'a Node>)>,
    /// The codes of the languages with `build: false`, whose files are not published.
    pub unbuilt: Vec<String>,
    pub has_folders: bool,
}

impl<'a> Languages<'a> {
    pub(super) fn read(
        config: &Node,
        plugins: &Plugins<'a>,
        report: &mut Vec<Diagnostic>,
    ) -> Option<Self> {
        let mut languages = Self::default();
        if let Some(plugin) = plugins.get("i18n") {
            let structure = plugin
                .get("docs_structure")
                .and_then(|it| report.keep(it.text()));
            languages.has_folders = structure.as_deref() == Some("folder");
            for entry in report.keep(plugin.get("languages").unwrap_or(plugin).items())? {
                languages.add(entry, report)?;
            }
        }
        if languages.built.is_empty() {
            let theme = config.get("theme");
            let named = theme.and_then(|it| it.get("language").or(it.get("locale")));
            let as_warning = |error: Diagnostic| error.with_severity(Severity::Warning);
            let named = named.and_then(|it| report.keep(locale(it).map_err(as_warning)));
            let locale = named.or_else(|| Locale::new("en").ok())?;
            let code = locale.tag().to_owned();
            languages.built.push((Arc::new(locale), code, None));
        }
        Some(languages)
    }

    fn add(&mut self, entry: &'a Node, report: &mut Vec<Diagnostic>) -> Option<()> {
        let name = entry.get("locale").unwrap_or(entry);
        let code = report.keep(name.text())?;
        let mut flag = |key| entry.get(key).and_then(|it| report.keep(it.flag()));
        let (is_default, is_built) = (flag("default") == Some(true), flag("build") != Some(false));
        // The locale "null" only adds a link to the language menu.
        if code == "null" || !is_built && !is_default {
            self.unbuilt.push(code);
            return Some(());
        }
        let locale = Arc::new(report.keep(locale(name))?);
        if self
            .built
            .iter()
            .any(|(known, ..)| known.tag() == locale.tag())
        {
            let error = Diagnostic::error(Code::Language, format!("`{code}` is listed twice"));
            report.push(name.mark(error.hint("delete one")));
            return None;
        }
        for (key, _) in entry.entries().unwrap_or_default() {
            let text = key.text().unwrap_or_default();
            if !["locale", "name", "default", "build", "nav_translations"].contains(&&*text) {
                let loss = if text == "nav" {
                    Loss::Content
                } else {
                    Loss::Looks
                };
                report.push(key.mark(not_carried_out(&format!("a language's own `{text}`"), loss)));
            }
        }
        let place = if is_default { 0 } else { self.built.len() };
        self.built.insert(place, (locale, code, Some(entry)));
        Some(())
    }

    pub(super) fn locales(&self) -> PerLanguage<Arc<Locale>> {
        self.built
            .iter()
            .map(|(locale, ..)| locale.clone())
            .collect()
    }

    /// A language that only `proofpress.toml` lists goes by its tag.
    pub(super) fn code_of(&self, locale: &Locale) -> String {
        let known = self.built.iter().find(|(it, ..)| it.tag() == locale.tag());
        known.map_or(locale.tag(), |(_, code, _)| code).to_owned()
    }

    pub(super) fn nav_translations(&self, locale: &Locale) -> Option<&'a Node> {
        let (_, _, entry) = self
            .built
            .iter()
            .find(|(it, ..)| it.tag() == locale.tag())?;
        (*entry)?.get("nav_translations")
    }
}

fn locale(name: &Node) -> Result<Locale, Diagnostic> {
    Locale::new(&name.text()?).map_err(|error| name.mark(error))
}
