//! The settings for what is published with the pages: their version, their dates, and `llms.txt`.

use std::collections::BTreeSet;

use crate::base::diagnostic::Diagnostic;
use crate::files::toml_text::Sections;

#[derive(Default)]
pub(crate) struct Publishing {
    /// The version that is being built, from `--as-version`.
    pub version: Option<String>,
    /// The alias that marks the current version, if that is not `latest`.
    pub current_alias: Option<String>,
    pub last_updated: bool,
    /// The names of the pages that get no date.
    pub undated: BTreeSet<String>,
    pub llms_txt: Option<LlmsTxt>,
}

#[derive(Default)]
pub(crate) struct LlmsTxt {
    /// Markdown that stands before the lists of pages.
    pub introduction: Option<String>,
    /// Each heading with its pages, as a name and a description. Without any, the navigation gives them.
    pub sections: Vec<(String, Vec<(String, String)>)>,
    /// The address of a file that has the whole text of the listed pages.
    pub full_text: Option<String>,
}

impl Publishing {
    /// Puts the keys that are written over these settings.
    pub(super) fn take_keys(&mut self, keys: &mut Sections<'_>, report: &mut Vec<Diagnostic>) {
        let last_updated = keys.take("last_updated", report);
        self.last_updated = last_updated.unwrap_or(self.last_updated);
        if let Some(is_on) = keys.take::<bool>("llms_txt", report) {
            self.llms_txt = is_on.then(|| self.llms_txt.take().unwrap_or_default());
        }
    }
}
