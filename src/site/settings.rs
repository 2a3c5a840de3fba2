//! `content/site.toml`.

use std::str::FromStr;
use std::sync::Arc;

use toml::Spanned;

use crate::base::diagnostic::{Code, Diagnostic, Report};
use crate::base::url::scheme;
use crate::files::Files;
use crate::files::toml_text::{Sections, TomlText};
use crate::locale::{Locale, PerLanguage};

pub(crate) const PATH: &str = "content/site.toml";
const FORMAT: i64 = 1;
const KEYS: [&str; 7] = [
    "format",
    "title",
    "base_url",
    "languages",
    "contact",
    "search",
    "raw_html",
];

pub(crate) struct Settings {
    pub title: String,
    pub base_url: BaseUrl,
    pub locales: PerLanguage<Arc<Locale>>,
    pub contact: Option<String>,
    pub search: bool,
    pub raw_html: bool,
}

/// The address of the site's root, ending in `/`.
#[derive(Clone, Debug, Default)]
pub(crate) struct BaseUrl(String);

impl FromStr for BaseUrl {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let rest = ["https://", "http://"]
            .iter()
            .find_map(|scheme| typed.trim().strip_prefix(scheme));
        match rest.filter(|rest| !rest.is_empty() && !rest.starts_with('/')) {
            Some(rest) if !rest.contains(|c: char| c.is_control() || "?#\"<>\\".contains(c)) => {
                Ok(Self(format!("{}/", typed.trim().trim_end_matches('/').replace(' ', "%20"))))
            }
            _ => {
                Err("write the full address of the site, such as https://example.org/ or https://example.org/docs/"
                    .into())
            }
        }
    }
}

impl BaseUrl {
    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }

    /// Returns what follows the host, such as `/` or `/docs/`.
    pub(crate) fn path(&self) -> &str {
        self.0
            .match_indices('/')
            .nth(2)
            .map_or("/", |(at, _)| &self.0[at..])
    }
}

impl Settings {
    /// With errors in it, the settings are still given as long as there is a source language.
    pub(super) fn read(files: &Files, report: &mut Vec<Diagnostic>) -> Option<Self> {
        if !files.exists(PATH) {
            let error =
                Diagnostic::error(Code::MissingFile, "a site needs this file").in_file(PATH);
            report.push(error.hint("`proofpress init DIR` starts a site, with this file in it"));
            return None;
        }
        let source = report.keep(files.text(PATH))?;
        let toml = TomlText::whole(&source);
        let mut keys = Sections {
            toml,
            table: report.keep(toml.parse())?,
        };
        if let Some(format) = keys
            .take::<Spanned<i64>>("format", report)
            .filter(|format| *format.get_ref() != FORMAT)
        {
            let error = Diagnostic::error(
                Code::Format,
                format!("this site has format {format}, and this proofpress reads format {FORMAT}"),
            );
            report.push(toml.locate(
                error.hint("install a newer proofpress, or write `format = 1`"),
                format.span(),
            ));
            return None;
        }
        let unknown = toml.unknown_keys(&keys.table, &KEYS);
        for (key, example) in [
            ("title", "\"My site\""),
            ("base_url", "\"https://example.org/\""),
            ("languages", "[\"en\"]"),
        ] {
            let misspelled = crate::base::diagnostic::nearest(
                key,
                keys.table.keys().map(|key| key.get_ref().as_ref()),
            )
            .is_some();
            let error = Diagnostic::error(Code::MissingKey, format!("`{key}` is missing"))
                .hint(format!("add `{key} = {example}`"));
            report.extend((!misspelled).then(|| toml.locate(error, 0..0)));
        }
        report.extend(unknown);
        let bad = |what: &str, value: &Spanned<String>, hint: String| {
            toml.locate(
                Diagnostic::error(Code::BadValue, format!("this is not {what}")).hint(hint),
                value.span(),
            )
        };
        let base_url = keys
            .take("base_url", report)
            .and_then(|url: Spanned<String>| {
                report.keep(
                    url.get_ref()
                        .parse()
                        .map_err(|hint| bad("a site's address", &url, hint)),
                )
            });
        let contact = keys
            .take("contact", report)
            .and_then(|url: Spanned<String>| {
                let usable = matches!(
                    scheme(url.get_ref()).as_deref(),
                    Some("mailto" | "https" | "http" | "tel")
                );
                let hint = "start it with `mailto:`, `https://` or `tel:`";
                report.keep(
                    usable
                        .then(|| url.get_ref().clone())
                        .ok_or_else(|| bad("an address to write to", &url, hint.into())),
                )
            });
        let title = keys
            .take("title", report)
            .and_then(|title: Spanned<String>| {
                let named = Some(title.get_ref().clone()).filter(|title| !title.trim().is_empty());
                report.keep(
                    named.ok_or_else(|| bad("a title", &title, "give the site a name".into())),
                )
            });
        Some(Self {
            title: title.unwrap_or_default(),
            base_url: base_url.unwrap_or_default(),
            contact,
            search: keys
                .take("search", report)
                .unwrap_or(cfg!(feature = "search")),
            raw_html: keys.take("raw_html", report).unwrap_or(false),
            locales: locales(toml, &keys.take("languages", report)?, report)?,
        })
    }
}

fn locales(
    toml: TomlText<'_>,
    tags: &Spanned<Vec<Spanned<String>>>,
    report: &mut Vec<Diagnostic>,
) -> Option<PerLanguage<Arc<Locale>>> {
    let mut locales: Vec<Arc<Locale>> = Vec::new();
    for typed in tags.get_ref() {
        let Some(locale) = report
            .keep(Locale::new(typed.get_ref()).map_err(|error| toml.locate(error, typed.span())))
        else {
            locales.first()?;
            continue;
        };
        if locales.iter().any(|known| known.tag() == locale.tag()) {
            report.push(
                toml.locate(
                    Diagnostic::error(Code::Language, format!("`{typed}` is listed twice"))
                        .hint("delete one"),
                    typed.span(),
                ),
            );
            continue;
        }
        if !locale.plurals.has_rules() {
            let warning = Diagnostic::warning(
                Code::Language,
                format!("there are no plural rules for `{typed}`: every number takes one form"),
            );
            report.push(toml.locate(
                warning.hint("word sentences so that the number stands alone"),
                typed.span(),
            ));
        }
        locales.push(Arc::new(locale));
    }
    if locales.is_empty() {
        report.push(
            toml.locate(
                Diagnostic::error(Code::Language, "a site needs a language")
                    .hint("write `[\"en\"]`, for example"),
                tags.span(),
            ),
        );
    }
    (!locales.is_empty()).then(|| locales.into_iter().collect())
}
