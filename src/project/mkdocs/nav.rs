//! The order of the pages: `nav`, or the file of the plugin `literate-nav`.

use html5gum::Token;

use super::languages::Languages;
use super::plugins::Plugins;
use super::theme;
use super::yaml::Node;
use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::html_events::tokens;
use crate::base::source::Source;
use crate::base::url;
use crate::files::folder_and_name;
use crate::locale::{LanguageId, PerLanguage};
use crate::project::foreign::{Loss, not_carried_out};
use crate::project::names::{INDEX, page_name};
use crate::project::{Nav, NavItem, NavKind, Project, summary};

pub(super) fn read(
    config: &Node,
    plugins: &Plugins<'_>,
    languages: &Languages<'_>,
    project: &Project,
    report: &mut Vec<Diagnostic>,
) -> PerLanguage<Option<Nav>> {
    let written = literate(plugins, project, report).or_else(|| {
        let (nav, mut items) = (config.get("nav")?, Vec::new());
        let has_indexes = theme::features(config).any(|it| it == theme::INDEXES)
            || plugins.get("section-index").is_some();
        for item in report.keep(nav.items())? {
            report.keep(add(item, String::new(), 0, has_indexes, &mut items));
        }
        Some((Source::clone(&nav.source), items))
    });
    let in_language = |id: LanguageId| {
        let (source, items) = written.as_ref()?;
        let words = languages.nav_translations(&project.settings.locales[id]);
        let translate = |item: &NavItem| {
            let own = words.and_then(|words| words.get(&item.label)?.text().ok());
            // A translated page whose label is not translated goes by its own title.
            let kept = (id.is_source() || item.is_caption()).then(|| item.label.clone());
            NavItem {
                label: as_text(&own.or(kept).unwrap_or_default()),
                ..item.clone()
            }
        };
        let items = items.iter().map(translate).collect();
        let mut nav = Nav::new(source.clone(), items, false);
        nav.may_repeat = true;
        (id.is_source() || words.is_some()).then_some(nav)
    };
    project.inventory.ids().map(in_language).collect()
}

/// MkDocs takes a label as HTML, so `<code>Vec&lt;T&gt;</code>` reads `Vec<T>`. Without an end tag, a `<` is text.
fn as_text(label: &str) -> String {
    let html = match label.contains("</") {
        true => label.to_owned(),
        false => label.replace('<', "&lt;"),
    };
    let text = |token| match token {
        Token::String(text) => Some(String::from_utf8_lossy(&text).into_owned()),
        _ => None,
    };
    tokens(&html, false).filter_map(text).collect()
}

fn literate(
    plugins: &Plugins<'_>,
    project: &Project,
    report: &mut Vec<Diagnostic>,
) -> Option<(Source, Vec<NavItem>)> {
    let name = plugins
        .get("literate-nav")?
        .get("nav_file")
        .and_then(|it| it.text().ok());
    let name = page_name(name.as_deref().unwrap_or(summary::NAME))?;
    let pages = &project.inventory.source().pages;
    for (_, file) in pages
        .iter()
        .filter(|(it, _)| it.ends_with(&format!("/{name}")))
    {
        let what = "the navigation of a single folder";
        let note = not_carried_out(what, Loss::Looks);
        report.push(note.in_file(file));
    }
    let nav = summary::parse(report.keep(project.files.text(pages.get(&name)?))?, report);
    Some((nav.source, nav.items))
}

/// Adds `page.md`, `Label: page.md` or `Label: [items]`. With `has_indexes`, a section is its own index page.
fn add(
    node: &Node,
    label: String,
    depth: usize,
    has_indexes: bool,
    items: &mut Vec<NavItem>,
) -> Result<(), Diagnostic> {
    if let Ok(entries) = node.entries() {
        let depth = depth + usize::from(!label.is_empty());
        items.extend((!label.is_empty()).then(|| item(NavKind::Unlinked, label, depth - 1, node)));
        let mut entries = entries.iter();
        return entries
            .try_for_each(|(label, it)| add(it, label.text()?, depth, has_indexes, items));
    }
    let Ok(inside) = node.items() else {
        let link = node.text()?;
        let kind = match url::scheme(&link).as_deref() {
            Some("https" | "http" | "mailto") => NavKind::External(link),
            None if link.starts_with('/') && page_name(&link).is_none() => NavKind::External(link),
            _ => NavKind::Page(url::split(&link).0.to_owned()),
        };
        items.push(item(kind, label, depth, node));
        return Ok(());
    };
    let section = items.len();
    items.push(item(NavKind::Unlinked, label, depth, node));
    inside
        .iter()
        .try_for_each(|it| add(it, String::new(), depth + 1, has_indexes, items))?;
    let first = items
        .get(section + 1)
        .filter(|it| it.label.is_empty())
        .and_then(NavItem::page);
    if has_indexes && first.is_some_and(|name| folder_and_name(&name).1 == INDEX) {
        let index = items.remove(section + 1);
        (items[section].kind, items[section].span) = (index.kind, index.span);
    }
    Ok(())
}

fn item(kind: NavKind, label: String, depth: usize, place: &Node) -> NavItem {
    let span = place.span.clone();
    NavItem {
        kind,
        label,
        depth,
        span,
    }
}
