//! The settings, and how they are written in `site.toml`. `docs/settings.md` lists them.

use std::collections::BTreeMap;
use std::str::FromStr;
use std::sync::Arc;

use toml::Spanned;

use super::frame::Frame;
use super::publishing::Publishing;
use crate::base::diagnostic::{Code, Diagnostic, Report, nearest};
use crate::base::source::{Source, Span};
use crate::base::url::scheme;
use crate::document::TypedNumbers;
use crate::document::math::Macros;
use crate::files::toml_text::{Sections, TomlText};
use crate::locale::{LanguageId, Locale, PerLanguage, tag};

/// The version of the files of a site. `proofpress upgrade` rewrites those of an earlier one.
pub(crate) const FORMAT: i64 = 2;
const KEYS: &str = "format title base_url languages source_at_root redirects contact search raw_html smart_punctuation \
    logo favicon accent tabs image repository edit_url links extra typed_numbers macros run llms_txt last_updated";

pub(crate) struct Settings {
    /// The file as it was read.
    pub source: Arc<Source>,
    /// The other files that the settings came from.
    pub other_sources: Vec<Arc<Source>>,
    pub title: String,
    pub base_url: BaseUrl,
    pub locales: PerLanguage<Arc<Locale>>,
    pub contact: Option<String>,
    pub search: bool,
    pub raw_html: bool,
    pub smart_punctuation: bool,
    pub macros: Macros,
    pub run: crate::run::Settings,
    pub frame: Frame,
    pub publishing: Publishing,
    /// Where this is absent, a page that cites its module denies typed numbers.
    pub typed_numbers: Option<TypedNumbers>,
    pub source_at_root: bool,
    pub redirects: Vec<RedirectRule>,
}

/// An old address and the link that it leads to, both as they are written.
pub(crate) struct RedirectRule {
    pub old: String,
    pub link: String,
    pub source: Arc<Source>,
    pub span: Span,
}

/// The address of the site's root, ending in `/`.
#[derive(Clone, Debug)]
pub(crate) struct BaseUrl(String);

/// Another tool's project need not name its address. It is then taken to be at its server's root.
impl Default for BaseUrl {
    fn default() -> Self {
        Self("/".into())
    }
}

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
    /// Returns an address of which only the path is known, such as `/docs/`.
    pub(super) fn at_path(path: &str) -> Self {
        let parts = path.split('/').filter(|part| !part.is_empty());
        Self(parts.fold("/".into(), |path, part| {
            path + &crate::base::url::encode(part) + "/"
        }))
    }

    /// Returns the address of a folder inside this one.
    pub(crate) fn inner(&self, folder: &str) -> Self {
        Self(format!("{}{}/", self.0, crate::base::url::encode(folder)))
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }

    /// Returns the address with its other characters percent-encoded, as the sitemap protocol demands.
    pub(crate) fn in_ascii(&self) -> String {
        percent_encoding::utf8_percent_encode(&self.0, percent_encoding::CONTROLS).to_string()
    }

    /// Returns what follows the host, such as `/` or `/docs/`.
    pub(crate) fn path(&self) -> &str {
        self.0
            .match_indices('/')
            .nth(if self.0.starts_with('/') { 0 } else { 2 })
            .map_or("/", |(at, _)| &self.0[at..])
    }
}

impl Settings {
    /// With errors in it, the settings are still given as long as there is a source language.
    ///
    /// A logo or a header link may name one of `static_files`.
    pub(super) fn parse(
        source: Source,
        static_files: &BTreeMap<String, String>,
        report: &mut Vec<Diagnostic>,
    ) -> Option<Self> {
        let source = Arc::new(source);
        let toml = TomlText::whole(&source);
        let table = report.keep(toml.parse())?;
        let keys = &mut Sections { toml, table };
        let mut settings = Self::new(source.clone(), PerLanguage::default());
        let missing = missing_keys(keys);
        settings.take_keys(keys, &[], &source, static_files, report)?;
        report.extend(missing);
        settings.locales.get(LanguageId::SOURCE)?;
        Some(settings)
    }

    pub(super) fn new(source: Arc<Source>, locales: PerLanguage<Arc<Locale>>) -> Self {
        Self {
            source,
            other_sources: Vec::new(),
            title: String::new(),
            base_url: BaseUrl::default(),
            locales,
            contact: None,
            search: cfg!(feature = "search"),
            raw_html: false,
            smart_punctuation: false,
            macros: Macros::default(),
            run: Default::default(),
            frame: Frame::default(),
            publishing: Publishing::default(),
            typed_numbers: None,
            source_at_root: false,
            redirects: Vec::new(),
        }
    }

    /// Puts the keys of `source` over the settings. Returns `None` if they are of another format.
    ///
    /// `taken` names the keys that the caller reads itself, so that a misspelt one gets its suggestion.
    pub(super) fn take_keys(
        &mut self,
        keys: &mut Sections<'_>,
        taken: &[&str],
        source: &Arc<Source>,
        static_files: &BTreeMap<String, String>,
        report: &mut Vec<Diagnostic>,
    ) -> Option<()> {
        check_format(keys, report)?;
        let toml = keys.toml;
        let known = Vec::from_iter(KEYS.split(' ').chain(taken.iter().copied()));
        report.extend(toml.unknown_keys(&keys.table, &known));
        let base_url = keys.take_text("base_url", "a site's address", str::parse, report);
        set(&mut self.base_url, base_url);
        set(
            &mut self.title,
            keys.take_text("title", "a title", parse_title, report),
        );
        self.contact = keys.take_text("contact", "an address to write to", parse_contact, report);
        set(&mut self.search, keys.take("search", report));
        set(&mut self.raw_html, keys.take("raw_html", report));
        set(
            &mut self.smart_punctuation,
            keys.take("smart_punctuation", report),
        );
        set(&mut self.macros, keys.take("macros", report));
        self.typed_numbers = keys.take("typed_numbers", report).or(self.typed_numbers);
        set(
            &mut self.source_at_root,
            keys.take("source_at_root", report),
        );
        self.run = crate::run::Settings::read(keys, report);
        self.frame.take_keys(keys, static_files, report);
        self.publishing.take_keys(keys, report);
        let tags = keys.take("languages", report);
        set(
            &mut self.locales,
            tags.and_then(|tags| locales(toml, &tags, report)),
        );
        for (old, link) in keys.entries("redirects", report) {
            let (span, old) = (old.span().start..link.span().end, old.into_inner());
            if let Some(link) = report.keep(toml.read(link)) {
                let source = source.clone();
                self.redirects.push(RedirectRule {
                    old,
                    link,
                    source,
                    span,
                });
            }
        }
        Some(())
    }

    /// Finds a language by its tag in any spelling, such as `pt_br`.
    pub(super) fn language(&self, typed: &str) -> Option<LanguageId> {
        let tag = tag::canonical(typed)?;
        self.locales.find(|locale| locale.tag() == tag)
    }
}

fn check_format(keys: &mut Sections<'_>, report: &mut Vec<Diagnostic>) -> Option<()> {
    let format = keys.take::<Spanned<i64>>("format", report);
    let Some(format) = format.filter(|format| *format.get_ref() != FORMAT) else {
        return Some(());
    };
    let message =
        format!("this site has format {format}, and this proofpress reads format {FORMAT}");
    let hint = if (1..FORMAT).contains(format.get_ref()) {
        "run `proofpress upgrade`, which rewrites the site's files and lists each change".to_owned()
    } else {
        format!("install a newer proofpress, or write `format = {FORMAT}`")
    };
    let error = Diagnostic::error(Code::Format, message).hint(hint);
    report.push(keys.toml.locate(error, format.span()));
    None
}

fn set<T>(setting: &mut T, written: Option<T>) {
    if let Some(written) = written {
        *setting = written;
    }
}

fn missing_keys(keys: &Sections<'_>) -> Vec<Diagnostic> {
    let mut report = Vec::new();
    for (key, example) in [
        ("title", "\"My site\""),
        ("base_url", "\"https://example.org/\""),
        ("languages", "[\"en\"]"),
    ] {
        // A misspelled key is reported as unknown, and not as missing too.
        if nearest(key, keys.table.keys().map(|key| key.get_ref().as_ref())).is_none() {
            let error = Diagnostic::error(Code::MissingKey, format!("`{key}` is missing"));
            let error = error.hint(format!("add `{key} = {example}`"));
            report.push(keys.toml.locate(error, 0..0));
        }
    }
    report
}

fn parse_title(title: &str) -> Result<String, String> {
    if title.trim().is_empty() {
        return Err("give the site a name".into());
    }
    Ok(title.to_owned())
}

fn parse_contact(url: &str) -> Result<String, String> {
    match scheme(url).as_deref() {
        Some("mailto" | "https" | "http" | "tel") => Ok(url.to_owned()),
        _ => Err("start it with `mailto:`, `https://` or `tel:`".into()),
    }
}

fn locales(
    toml: TomlText<'_>,
    tags: &Spanned<Vec<Spanned<String>>>,
    report: &mut Vec<Diagnostic>,
) -> Option<PerLanguage<Arc<Locale>>> {
    let mut locales: Vec<Arc<Locale>> = Vec::new();
    for typed in tags.get_ref() {
        let mut tell = |found| report.push(toml.locate(found, typed.span()));
        match Locale::new(typed.get_ref()) {
            Err(error) => {
                tell(error);
                locales.first()?;
            }
            Ok(locale) if locales.iter().any(|known| known.tag() == locale.tag()) => {
                let message = format!("`{typed}` is listed twice");
                tell(Diagnostic::error(Code::Language, message).hint("delete one"));
            }
            Ok(locale) => {
                if !locale.plurals.has_rules() {
                    let message = format!(
                        "there are no plural rules for `{typed}`: every number takes one form"
                    );
                    let hint = "word sentences so that the number stands alone";
                    tell(Diagnostic::warning(Code::Language, message).hint(hint));
                }
                locales.push(Arc::new(locale));
            }
        }
    }
    if locales.is_empty() {
        let error = Diagnostic::error(Code::Language, "a site needs a language");
        report.push(toml.locate(error.hint("write `[\"en\"]`, for example"), tags.span()));
    }
    (!locales.is_empty()).then(|| locales.into_iter().collect())
}
