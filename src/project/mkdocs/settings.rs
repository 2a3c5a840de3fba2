//! The plain settings of `mkdocs.yml`, and those of its theme.

use std::collections::BTreeMap;

use super::theme;
use super::yaml::Node;
use crate::base::diagnostic::{Code, Diagnostic, Report, Severity};
use crate::base::url;
use crate::files::join;
use crate::files::toml_text::unknown_key;
use crate::project::foreign::{Loss, not_carried_out};
use crate::project::{Address, Layout, Settings};

const CARRIED_OUT: &str = "site_name site_url site_description docs_dir site_dir nav use_directory_urls \
    exclude_docs draft_docs not_in_nav repo_url edit_uri edit_uri_template copyright extra extra_css \
    extra_javascript INHERIT theme plugins markdown_extensions";
const ONLY_LOOKS: &str = "site_author repo_name remote_branch remote_name dev_addr strict validation watch google_analytics";
const CONTENT: &str = "hooks extra_templates";
/// Material reads these keys of `extra` itself.
const OF_MATERIAL: [&str; 4] = ["social", "analytics", "consent", "alternate"];

/// `files` has each file by its path within `docs`, the folder of the pages.
pub(super) fn read(
    config: &Node,
    layout: &Layout,
    docs: &str,
    files: &BTreeMap<String, String>,
    settings: &mut Settings,
    report: &mut Vec<Diagnostic>,
) {
    report_the_rest(config, layout, report);
    let mut text = |key| config.get(key).and_then(|it| report.keep(it.text()));
    let frame = &mut settings.frame;
    settings.title = text("site_name").unwrap_or_default();
    (frame.description, frame.copyright) = (text("site_description"), text("copyright"));
    let is_on_the_web =
        |url: &String| matches!(url::scheme(url).as_deref(), Some("https" | "http"));
    frame.repository = text("repo_url").filter(is_on_the_web);
    let edit_url = edit_url(
        frame.repository.as_deref(),
        text("edit_uri"),
        text("edit_uri_template"),
    );
    (frame.edit_url, frame.edit_from) = (edit_url.filter(is_on_the_web), docs.to_owned());
    let site_url = text("site_url").filter(|it| !it.is_empty());
    if let Some((written, place)) = site_url.zip(config.get("site_url")) {
        let error = |hint: String| {
            Diagnostic::error(Code::BadValue, "this is not a site's address").hint(hint)
        };
        let parsed = written.parse().map_err(|hint| place.mark(error(hint)));
        settings.base_url = report.keep(parsed).unwrap_or_default();
    }
    if config.get("site_name").is_none() {
        let error = Diagnostic::error(Code::MissingKey, "`site_name` is missing");
        report.push(config.mark(error.hint("add `site_name: My site`")));
    }
    if let Some(serde_json::Value::Object(extra)) = config.get("extra").map(as_written) {
        frame.extra = extra;
    }

    theme::read(config, frame);
    let mut of_theme = |key| report.keep(address(config.get("theme")?.get(key)?, files));
    (frame.logo, frame.icon) = (of_theme("logo"), of_theme("favicon"));
    for (key, addresses) in [
        ("extra_css", &mut frame.styles),
        ("extra_javascript", &mut frame.scripts),
    ] {
        let items = config.get(key).and_then(|it| report.keep(it.items()));
        for item in items.unwrap_or_default() {
            addresses.extend(report.keep(address(item.get("path").unwrap_or(item), files)));
            if let Some(kind) = item.get("type") {
                report.push(kind.mark(not_carried_out("a script's `type`", Loss::Looks)));
            }
        }
    }
}

/// Returns the address of another site, or of one of the `files`.
fn address(node: &Node, files: &BTreeMap<String, String>) -> Result<Address, Diagnostic> {
    let written = node.text()?;
    if written.starts_with("//")
        || matches!(url::scheme(&written).as_deref(), Some("https" | "http"))
    {
        return Ok(Address::External(written));
    }
    let path = join("", &url::decode(url::split(&written).0)).filter(|it| files.contains_key(it));
    path.map(Address::Static).ok_or_else(|| {
        let message = format!("there is no file `{written}` among the pages, so it is left out");
        node.mark(
            Diagnostic::warning(Code::MissingFile, message).hint("its path starts from `docs_dir`"),
        )
    })
}

/// Returns the address of "Edit this page", with `{path}` where the file's path within `docs_dir` goes.
fn edit_url(
    repository: Option<&str>,
    uri: Option<String>,
    template: Option<String>,
) -> Option<String> {
    let host = repository.and_then(|it| it.split('/').nth(2));
    let uri = uri.or_else(|| match host? {
        "github.com" | "gitlab.com" => Some("edit/master/docs".into()),
        "bitbucket.org" => Some("src/default/docs".into()),
        _ => None,
    });
    let of_uri = |uri: String| format!("{}/{{path}}", uri.trim_end_matches('/'));
    let template = template.map(|it| it.replace("{path!q}", "{path}"));
    let template = template.or(uri.filter(|it| !it.is_empty()).map(of_uri))?;
    Some(match template.chars().next()? {
        _ if url::scheme(&template).is_some() => template,
        '?' | '#' => format!("{}{template}", repository?),
        '/' => format!("{}//{}{template}", repository?.split('/').next()?, host?),
        _ => format!("{}/{template}", repository?.trim_end_matches('/')),
    })
    .filter(|url| url.contains("{path}"))
}

/// Reports the settings that are not carried out. Those that change only the looks share one note.
fn report_the_rest(config: &Node, layout: &Layout, report: &mut Vec<Diagnostic>) {
    let keys = |node: Option<&Node>| {
        let entries = node.and_then(|it| it.entries().ok()).unwrap_or_default();
        Vec::from_iter(
            entries
                .iter()
                .filter_map(|(key, _)| Some((key.text().ok()?, key.clone()))),
        )
    };
    let mut looks = Vec::new();
    for (name, key) in keys(Some(config)) {
        let is_in = |names: &str| names.split_whitespace().any(|it| it == name);
        if is_in(ONLY_LOOKS) {
            looks.push((name, key));
        } else if is_in(CONTENT) {
            report.push(key.mark(not_carried_out(&format!("`{name}`"), Loss::Content)));
        } else if !is_in(CARRIED_OUT) {
            let unknown = unknown_key(&name, CARRIED_OUT.split_whitespace());
            report.push(key.mark(unknown.with_severity(Severity::Warning)));
        }
    }
    for (name, key) in keys(config.get("theme")) {
        if name == "custom_dir" {
            report.push(key.mark(not_carried_out("the theme's `custom_dir`", Loss::Content)));
        } else if let Some(name) = theme::left_out(config, &name) {
            looks.push((name, key));
        }
    }
    let extra = keys(config.get("extra"))
        .into_iter()
        .filter(|it| OF_MATERIAL.contains(&&*it.0));
    looks.extend(extra.map(|(name, key)| (format!("extra.{name}"), key)));
    if let Some((_, first)) = looks.first() {
        let names = Vec::from_iter(looks.iter().map(|(name, _)| format!("`{name}`")));
        let what = format!("what is set as {}", names.join(", "));
        report.push(first.mark(not_carried_out(&what, Loss::Looks)));
    }
    if let Some(place) = config.get("site_dir")
        && let Err(error) = place.text().and_then(|it| layout.path(&it))
    {
        let hint = "the site is published to `site` instead; `--out` takes any folder";
        report.push(place.mark(error.with_severity(Severity::Warning).hint(hint)));
    }
}

/// Returns a value in which a number such as the version `1.10` is text, since it would print as 1.1.
fn as_written(node: &Node) -> serde_json::Value {
    let entry = |(key, value): &(Node, Node)| (key.text().unwrap_or_default(), as_written(value));
    let written = node
        .source
        .text()
        .get(node.span.clone())
        .unwrap_or_default();
    match (node.items(), node.entries(), node.json()) {
        (Ok(items), ..) => items.iter().map(as_written).collect(),
        (_, Ok(entries), _) => entries.iter().map(entry).collect(),
        (.., value)
            if value.is_number()
                && written.parse::<f64>().is_ok()
                && node.text().is_ok_and(|it| it != written) =>
        {
            written.into()
        }
        (.., value) => value,
    }
}
