//! The files that stand around a version's folder. They are written last, when the other versions are known.

use serde::Serialize;
use tera::Context;

use super::variables::Variables;
use super::{Templates, Theme};
use crate::base::diagnostic::Diagnostic;
use crate::base::url;
use crate::locale::LanguageId;
use crate::project::BaseUrl;
use crate::resolve::Scope;

/// The list of the versions, for readers without scripts.
pub(crate) const LIST_PAGE: &str = "versions.html";
/// Every page of every version loads this, so a later build can show their notices without touching them.
pub(crate) const NOTICES: &str = "versions.css";
/// The links of a version's pages that lead out of its folder, from its root.
pub(super) const LINKS: [&str; 3] = ["../", "../versions.html", "../versions.css"];

/// The theme of the version that was built, for pages that lie outside its folder.
pub(crate) struct VersionPages {
    pub version: String,
    templates: Templates,
    context: Context,
    base_url: BaseUrl,
}

impl VersionPages {
    /// Returns `None` unless the site is built as a version.
    pub(crate) fn new(scope: Scope<'_>, theme: Theme) -> Option<Self> {
        let settings = &scope.project.settings;
        Some(Self {
            version: settings.publishing.version.clone()?,
            context: Variables::new(scope, &theme.assets)
                .context(LanguageId::SOURCE, String::new()),
            templates: theme.templates,
            base_url: settings.base_url.clone(),
        })
    }

    /// Returns a page for `file` that leads to `address` in `version`. `file` starts from the folder of all versions.
    pub(crate) fn redirect(
        &self,
        file: &str,
        version: &str,
        address: &str,
    ) -> Result<String, Diagnostic> {
        let path = format!("{version}/{address}");
        let own_folder = url::encode(&format!("{}/", self.version));
        let all_versions = self.base_url.as_str().strip_suffix(&own_folder);
        let mut context = self.context_of(file);
        context.insert("target", &url::encode(address));
        context.insert("href", &url::relative(file, &path));
        context.insert(
            "url",
            &(all_versions.unwrap_or_default().to_owned() + &url::encode(&path)),
        );
        self.templates.render("redirect.html", &context)
    }

    pub(crate) fn list(&self, versions: &impl Serialize) -> Result<String, Diagnostic> {
        let mut context = self.context_of(LIST_PAGE);
        context.insert("versions", versions);
        self.templates.render(LIST_PAGE, &context)
    }

    fn context_of(&self, file: &str) -> Context {
        let mut context = self.context.clone();
        context.insert("root", &url::relative(file, &format!("{}/", self.version)));
        context
    }
}

/// Returns the style sheet that shows the notices of the `older` versions. Pages of earlier releases rely on its selector.
pub(crate) fn notices<'a>(older: impl Iterator<Item = &'a str>) -> String {
    let rule = |name| {
        format!("[hidden][data-version-notice=\"{name}\"] {{ display: block !important; }}\n")
    };
    let comment = "/* proofpress writes this file. It shows the notice on the pages of each older version. */\n";
    [comment.to_owned()]
        .into_iter()
        .chain(older.map(rule))
        .collect()
}
