//! The plugins mike, llmstxt and git-revision-date-localized, and Material's `extra.version`.

use std::collections::BTreeMap;

use super::exclusions::glob;
use super::plugins::Plugins;
use super::yaml::Node;
use crate::base::diagnostic::{Code, Diagnostic, Report};
use crate::files::join;
use crate::project::foreign::{Loss, not_carried_out};
use crate::project::names::page_name;
use crate::project::publishing::{LlmsTxt, Publishing};

const DATES: &str = "git-revision-date-localized";

/// Each file by its path within the folder of the pages.
type Files = BTreeMap<String, String>;

pub(super) fn read(
    config: &Node,
    plugins: &Plugins<'_>,
    files: &Files,
    report: &mut Vec<Diagnostic>,
) -> Publishing {
    report_the_rest(plugins, report);
    let default = || config.get("extra")?.get("version")?.get("default");
    let default = default().and_then(|it| it.items().map_or(Some(it), <[Node]>::first));
    let excluded = plugins.get(DATES).and_then(|it| it.get("exclude"));
    let mut publishing = Publishing {
        current_alias: default.and_then(|it| report.keep(it.text())),
        last_updated: plugins.get(DATES).is_some(),
        llms_txt: (plugins.get("llmstxt")).map(|options| llms_txt(options, files, report)),
        ..Publishing::default()
    };
    let excluded = excluded.and_then(|it| report.keep(it.items()));
    for pattern in excluded.unwrap_or_default() {
        let names = report.keep(matching(pattern, files));
        publishing.undated.extend(names.unwrap_or_default());
    }
    publishing
}

fn llms_txt(options: &Node, files: &Files, report: &mut Vec<Diagnostic>) -> LlmsTxt {
    let address = |node: &Node| {
        let error = Diagnostic::error(Code::BadValue, "this is no file inside the site");
        let path = join("", &node.text()?).filter(|path| !path.is_empty());
        path.ok_or_else(|| node.mark(error.hint("write a name such as `llms-full.txt`")))
    };
    let mut llms_txt = LlmsTxt {
        introduction: (options.get("markdown_description")).and_then(|it| report.keep(it.text())),
        full_text: (options.get("full_output")).and_then(|it| report.keep(address(it))),
        sections: Vec::new(),
    };
    let sections = options.get("sections");
    let sections = sections.and_then(|it| report.keep(it.entries()));
    for (heading, items) in sections.unwrap_or_default() {
        let mut listed = indexmap::IndexMap::new();
        for (pattern, words) in report.keep(items.named()).unwrap_or_default() {
            let names = report.keep(matching(pattern, files)).unwrap_or_default();
            if names.is_empty() {
                let message = "no page has this path, so llms.txt lacks it";
                let warning = Diagnostic::warning(Code::MissingFile, message);
                report.push(pattern.mark(warning.hint("its path starts from `docs_dir`")));
            }
            // A path without a description stands in for its own.
            let words = words.text().ok().filter(|_| words.span != pattern.span);
            let words = words.unwrap_or_default();
            listed.extend(names.into_iter().map(|name| (name, words.clone())));
        }
        let heading = report.keep(heading.text()).unwrap_or_default();
        (llms_txt.sections).push((heading, listed.into_iter().collect()));
    }
    llms_txt
}

/// Returns the names of the pages that a pattern such as `guide/*.md` stands for.
fn matching(pattern: &Node, files: &Files) -> Result<Vec<String>, Diagnostic> {
    let path = pattern.text()?;
    if files.contains_key(&*path) {
        return Ok(Vec::from_iter(page_name(&path)));
    }
    let pattern = glob(pattern)?;
    let found = files.keys().filter(|path| pattern.is_match(path));
    Ok(found.filter_map(|path| page_name(path)).collect())
}

/// Reports each option that asks for something else than what is done.
fn report_the_rest(plugins: &Plugins<'_>, report: &mut Vec<Diagnostic>) {
    for (plugin, carried_out) in [
        ("mike", "version_selector=true css_dir javascript_dir"),
        (
            "llmstxt",
            "markdown_description sections full_output autoclean",
        ),
        (
            DATES,
            "exclude type=date timezone=UTC strict enable_git_follow=true enable_parallel_processing \
             enable_creation_date=false fallback_to_build_date=false",
        ),
    ] {
        let options = plugins.get(plugin).and_then(|it| it.entries().ok());
        for (key, value) in options.unwrap_or_default() {
            let name = key.text().unwrap_or_default();
            let with_value = format!("{name}={}", value.text().unwrap_or_default());
            let mut known = carried_out.split_whitespace().chain(["enabled"]);
            let loss = match &*name {
                _ if known.any(|it| it == name || it == with_value) => continue,
                "preprocess" | "deploy_prefix" => Loss::Content,
                _ => Loss::Looks,
            };
            report.push(key.mark(not_carried_out(&format!("`{name}` of {plugin}"), loss)));
        }
    }
}
