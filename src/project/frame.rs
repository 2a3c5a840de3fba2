//! The settings for what stands around every page: the logo, the header's links, and link previews.

use serde::Deserialize;
use serde_json::Value;
use toml::Spanned;

use super::inventory::{page_folder, page_name};
use super::settings::checked_text;
use crate::base::diagnostic::{Code, Diagnostic, Report, suggest};
use crate::base::url;
use crate::files::toml_text::Sections;
use crate::files::{Files, join};

pub(crate) struct Frame {
    /// The path within `static/`.
    pub logo: Option<String>,
    pub image: Option<Address>,
    pub repository: Option<String>,
    edit_url: Option<String>,
    pub links: Vec<HeaderLink>,
    pub extra: Value,
}

pub(crate) struct HeaderLink {
    pub label: String,
    pub address: Address,
}

pub(crate) enum Address {
    External(String),
    /// A path within `static/`.
    Static(String),
    Page {
        folder: String,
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
    pub(super) fn read(
        keys: &mut Sections<'_>,
        files: &Files,
        report: &mut Vec<Diagnostic>,
    ) -> Self {
        let in_static = |path: &str| static_file(files, path);
        let image = |address: &str| match url::scheme(address) {
            Some(_) => web_address(address).map(Address::External),
            None => in_static(address).map(Address::Static),
        };
        let extra: toml::Table = keys.take("extra", report).unwrap_or_default();
        Self {
            logo: checked_text(keys, "logo", "a file in static/", in_static, report),
            image: checked_text(keys, "image", "an image of this site", image, report),
            repository: checked_text(keys, "repository", "an address", web_address, report),
            edit_url: checked_text(keys, "edit_url", "an address to edit at", edit_url, report),
            links: header_links(keys, files, report),
            extra: plain_value(extra.into()),
        }
    }

    /// Returns where the page in the file `path`, such as `content/en/nim.md`, can be edited.
    pub(crate) fn edit_url(&self, path: &str) -> Option<String> {
        let within_language = path.splitn(3, '/').nth(2)?;
        let address = self
            .edit_url
            .as_ref()?
            .replace("{path}", &url::encode(path));
        Some(address.replace("{page}", &url::encode(within_language)))
    }
}

fn header_links(
    keys: &mut Sections<'_>,
    files: &Files,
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
            (None, Some(name)) => Ok(Address::Page {
                folder: page_folder(&name),
                if_missing,
            }),
            _ => static_file(files, url.get_ref())
                .map(Address::Static)
                .map_err(|_| if_missing),
        };
        links.extend(report.keep(address.map(|address| HeaderLink { label, address })));
    }
    links
}

/// The path may be written from the site's folder, from its root address, or from `static/`.
fn static_file(files: &Files, written: &str) -> Result<String, String> {
    let path = join("", &written.replace('\\', "/")).unwrap_or_default();
    let spellings = [Some(path.as_str()), path.strip_prefix("static/")];
    let found = spellings
        .into_iter()
        .flatten()
        .find(|path| files.exists(&format!("static/{path}")));
    found
        .map(str::to_owned)
        .ok_or_else(|| match files.names_in("static/").next() {
            Some(_) => format!(
                "name a file in static/; {}",
                suggest(&path, files.names_in("static/"))
            ),
            None => "put the file into static/, and write its name here".into(),
        })
}

fn web_address(address: &str) -> Result<String, String> {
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
