//! The variable `site`, and what link previews need.

use icu_locale::{LanguageIdentifier, LocaleExpander};
use tera::Value;

use super::assets::Assets;
use super::templates::table;
use crate::base::url;
use crate::files::defaults::ASSETS;
use crate::locale::LanguageId;
use crate::project::Address;
use crate::resolve::{CONTACT, Scope};

pub(super) fn site(scope: Scope<'_>, assets: &Assets, language: LanguageId) -> Value {
    let (project, settings) = (scope.project, &scope.project.settings);
    let (frame, base_url) = (&settings.frame, settings.base_url.as_str());
    let page =
        |name: &str| Some(scope.url(&scope.index.entries[scope.index.id_of(name)?], language));
    let published = |address: &String| {
        let file = project.static_files.get(address);
        let name = file.and_then(|file| file.strip_prefix(&project.files.in_theme(ASSETS)));
        let hashed = name.and_then(|name| assets.get(name));
        hashed.cloned().unwrap_or_else(|| url::encode(address))
    };
    // An address has either a path from the site's root, or a full URL.
    let path_and_url = |address: &Address| match address {
        Address::External(url) => (None, Some(url.clone())),
        Address::Static(path) => (Some(published(path)), None),
        Address::Page { name, .. } => (page(name), None),
    };
    let mut links = Vec::new();
    for link in &frame.links {
        let (path, url) = path_and_url(&link.address);
        links.push(table([
            ("label", project.label(&link.label, language).text.into()),
            ("path", path.into()),
            ("url", url.into()),
        ]));
    }
    let image = frame.image.as_ref().map(path_and_url);
    let image = image.and_then(|(path, url)| url.or_else(|| Some(format!("{base_url}{}", path?))));
    let resource = |address: &Address| {
        let (path, url) = path_and_url(address);
        let is_module = path.iter().chain(&url).any(|it| it.ends_with(".mjs"));
        table([
            ("path", path.into()),
            ("url", url.into()),
            ("is_module", is_module.into()),
        ])
    };
    let (logo, logo_url) = frame.logo.as_ref().map(path_and_url).unwrap_or_default();
    table([
        (
            "title",
            project.label(&settings.title, language).text.into(),
        ),
        ("base_url", base_url.into()),
        ("contact", settings.contact.as_deref().into()),
        ("has_contact_page", page(CONTACT).is_some().into()),
        ("contact_path", page(CONTACT).into()),
        ("search", settings.search.into()),
        ("version", settings.publishing.version.as_deref().into()),
        ("logo", logo.into()),
        ("logo_url", logo_url.into()),
        ("icon", frame.icon.as_ref().map(resource).into()),
        (
            "styles",
            Vec::from_iter(frame.styles.iter().map(resource)).into(),
        ),
        (
            "scripts",
            Vec::from_iter(frame.scripts.iter().map(resource)).into(),
        ),
        ("description", frame.description.as_deref().into()),
        (
            "copyright",
            frame.copyright.as_deref().map(Value::safe_string).into(),
        ),
        ("image", image.into()),
        ("repository", frame.repository.as_deref().into()),
        ("links", links.into()),
        ("extra", Value::from_serializable(&frame.extra)),
    ])
}

/// Returns a language in Open Graph's form, which needs a region: `de_DE` for `de`, `zh_TW` for `zh-Hant`.
pub(super) fn open_graph_locale(tag: &str) -> Option<String> {
    let mut id: LanguageIdentifier = tag.parse().ok()?;
    LocaleExpander::new_extended().maximize(&mut id);
    Some(format!("{}_{}", id.language, id.region?))
}
