//! The settings for what stands around every page: the logo, the colour, the header's links, and link previews.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;
use toml::Spanned;

use super::names::page_name;
use crate::base::colour::Colour;
use crate::base::diagnostic::{Code, Diagnostic, Report, suggest};
use crate::base::url;
use crate::files::join;
use crate::files::toml_text::Sections;

#[derive(Default)]
pub(crate) struct Frame {
    pub logo: Option<Address>,
    /// The colour that the logo was drawn to lie on.
    pub logo_paper: Option<Colour>,
    pub accent: Option<Colour>,
    /// The top of the navigation is a row of tabs.
    pub has_tabs: bool,
    /// The icon of the browser's tab.
    pub icon: Option<Address>,
    pub image: Option<Address>,
    /// Describes a page that has no summary.
    pub description: Option<String>,
    /// HTML for the foot of every page.
    pub copyright: Option<String>,
    pub repository: Option<String>,
    pub edit_url: Option<String>,
    /// The folder that `{path}` starts from in `edit_url`.
    pub edit_from: String,
    pub links: Vec<HeaderLink>,
    /// The project's own style sheets and scripts, for every page.
    pub styles: Vec<Address>,
    pub scripts: Vec<Address>,
    pub extra: serde_json::Map<String, Value>,
}

pub(crate) struct HeaderLink {
    pub label: String,
    pub address: Address,
}

pub(crate) enum Address {
    External(String),
    /// The address of a static file.
    Static(String),
    Page {
        name: String,
        /// The error to report if the site has no such page, which is not known yet.
        if_missing: Diagnostic,
    },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a link with a `label` and a `url`")]
struct WrittenLink {
    label: String,
    url: Spanned<String>,
}

impl Frame {
    /// Puts the keys that are written over these settings.
    pub(super) fn take_keys(
        &mut self,
        keys: &mut Sections<'_>,
        files: &BTreeMap<String, String>,
        report: &mut Vec<Diagnostic>,
    ) {
        let in_static = |path: &str| static_file(files, path).map(Address::Static);
        let image = |address: &str| match url::scheme(address) {
            Some(_) => web_address(address).map(Address::External),
            None => in_static(address),
        };
        let extra: toml::Table = keys.take("extra", report).unwrap_or_default();
        self.extra
            .extend(extra.into_iter().map(|(key, it)| (key, plain_value(it))));
        let logo = keys.take_text("logo", "a file in static/", in_static, report);
        if logo.is_some() {
            (self.logo, self.logo_paper) = (logo, None);
        }
        let icon = keys.take_text("favicon", "a file in static/", in_static, report);
        self.icon = icon.or(self.icon.take());
        let accent = keys.take_text("accent", "a colour", str::parse, report);
        self.accent = accent.or(self.accent);
        self.has_tabs = keys.take("tabs", report).unwrap_or(self.has_tabs);
        self.image = keys.take_text("image", "an image of this site", image, report);
        let repository = keys.take_text("repository", "an address", web_address, report);
        self.repository = repository.or(self.repository.take());
        if let Some(url) = keys.take_text("edit_url", "an address to edit at", edit_url, report) {
            (self.edit_url, self.edit_from) = (Some(url), String::new());
        }
        self.links = header_links(keys, files, report);
    }

    /// Tells whether the logo, the icon, the image or a header link is the static file at this address.
    pub(super) fn names(&self, address: &str) -> bool {
        let links = self.links.iter().map(|link| &link.address);
        let mut all = links.chain(&self.logo).chain(&self.icon).chain(&self.image);
        all.any(|it| matches!(it, Address::Static(named) if named == address))
    }

    /// Returns where a page can be edited, given its file and its path within its language.
    pub(crate) fn edit_url(&self, file: &str, within_language: &str) -> Option<String> {
        let address = self.edit_url.as_ref()?;
        let file = file.strip_prefix(&self.edit_from).unwrap_or(file);
        let address = address.replace("{path}", &url::encode(file));
        Some(address.replace("{page}", &url::encode(within_language)))
    }
}

fn header_links(
    keys: &mut Sections<'_>,
    files: &BTreeMap<String, String>,
    report: &mut Vec<Diagnostic>,
) -> Vec<HeaderLink> {
    let written: Vec<WrittenLink> = keys.take("links", report).unwrap_or_default();
    let mut links = Vec::new();
    for WrittenLink { label, url } in written {
        let error = |code, message: &str, hint: &str| {
            let error = Diagnostic::error(code, message).hint(hint);
            keys.toml.locate(error, url.span())
        };
        let hint = "give a full address, a page as in `guide/setup.md`, or a file in static/";
        let message = format!("there is no page or file `{url}`");
        let if_missing = error(Code::BrokenLink, &message, hint);
        let page = join("", url.get_ref()).and_then(|path| page_name(&path));
        let address = match (url::scheme(url.get_ref()).as_deref(), page) {
            _ if label.trim().is_empty() => Err(error(
                Code::BadValue,
                "this link has an empty label",
                "write the words that the header shows",
            )),
            (Some("https" | "http" | "mailto"), _) => Ok(Address::External(url.to_string())),
            (None, Some(name)) => Ok(Address::Page { name, if_missing }),
            _ => static_file(files, url.get_ref())
                .map(Address::Static)
                .map_err(|_| if_missing),
        };
        links.extend(report.keep(address.map(|address| HeaderLink { label, address })));
    }
    links
}

/// Returns the address of a static file, which may be named by its address or by its path in the site.
fn static_file(files: &BTreeMap<String, String>, written: &str) -> Result<String, String> {
    let path = join("", &written.replace('\\', "/")).unwrap_or_default();
    let by_path = || files.iter().find(|(_, file)| **file == path);
    match files.get_key_value(&path).or_else(by_path) {
        Some((address, _)) => Ok(address.clone()),
        None if files.is_empty() => {
            Err("put the file into static/, and write its name here".into())
        }
        None => {
            let hint = suggest(&path, files.keys().map(String::as_str));
            Err(format!("name a file in static/; {hint}"))
        }
    }
}

pub(super) fn web_address(address: &str) -> Result<String, String> {
    match url::scheme(address).as_deref() {
        Some("https" | "http") => Ok(address.trim().to_owned()),
        _ => Err("write the full address, with `https://`".into()),
    }
}

fn edit_url(address: &str) -> Result<String, String> {
    if !address.contains("{path}") && !address.contains("{page}") {
        return Err("write `{path}` where the path of the page's file goes, as in https://example.org/edit/main/{path}".into());
    }
    web_address(address)
}

/// Converts TOML for the templates, which get a date as its text.
fn plain_value(value: toml::Value) -> Value {
    match value {
        toml::Value::String(text) => text.into(),
        toml::Value::Integer(number) => number.into(),
        toml::Value::Float(number) => number.into(),
        toml::Value::Boolean(truth) => truth.into(),
        toml::Value::Datetime(date) => date.to_string().into(),
        toml::Value::Array(items) => items.into_iter().map(plain_value).collect(),
        toml::Value::Table(table) => table
            .into_iter()
            .map(|(key, value)| (key, plain_value(value)))
            .collect(),
    }
}
