//! Follows every link that the templates wrote. Links in prose are checked earlier, where their lines are known.

use std::cell::LazyCell;
use std::collections::{BTreeMap, HashSet};

use crate::base::diagnostic::{Code, Diagnostic, Report};
use crate::base::html_events::{self, Event};
use crate::base::parallel;
use crate::base::text::has_byte;
use crate::base::url;
use crate::base::url::scheme;
use crate::files::{Contents, join, parent};
use crate::html::{CITATION, HtmlPage, Templates, Theme};
use crate::project::routes::html_file;

const LONGEST_CANDIDATE: usize = 1024;

/// The links within the site that the templates wrote on one page.
#[derive(Clone)]
pub(crate) struct TemplateLinks {
    pub page: String,
    /// The links share one allocation, with one on each line.
    links: Box<str>,
}

type Files = BTreeMap<String, Contents>;
type Paths<'a> = HashSet<&'a str, foldhash::fast::FixedState>;

impl TemplateLinks {
    /// Leaves out the links that are plainly sound, since the others are held until all pages are written.
    pub(crate) fn of(page: &HtmlPage, theme: &Theme) -> Self {
        let (before, after) = page.frame();
        let root = url::to_root(&page.file.path);
        let own_ids = LazyCell::new(|| ids(page.file.contents.held().unwrap_or_default()));
        let is_sound = |link: &str| match link.strip_prefix('#') {
            // The links back to the text are sound, unless a template chose to leave the text out.
            Some(id) => id.starts_with(CITATION) || own_ids.contains(url::decode(id).as_bytes()),
            None => link
                .strip_prefix(&root)
                .is_some_and(|url| theme.is_asset(url)),
        };
        let mut links = String::new();
        for part in [before, after.unwrap_or_default()] {
            each_candidate(part, &mut |link| {
                if !is_sound(link) {
                    links.extend(link.split('\n').chain(["\n"]));
                }
            });
        }
        Self {
            page: page.file.path.clone(),
            links: links.as_str().into(),
        }
    }

    fn broken(&self, files: &Files, paths: &Paths<'_>, site_path: &str) -> Vec<(&str, &str)> {
        let html_of = |page: &str| files.get(page).and_then(Contents::held).unwrap_or_default();
        let ids_in = |page: &str| ids(html_of(page));
        let own_ids = LazyCell::new(|| ids_in(&self.page));
        let leads_somewhere = |link: &str| {
            let (path, _, fragment) = url::split(link);
            let target = if path.is_empty() {
                Some(self.page.clone())
            } else {
                target(&self.page, path, site_path, paths)
            };
            let Some(target) = target else { return false };
            if fragment.is_empty() || fragment == "top" {
                return true;
            }
            let id = url::decode(fragment);
            if target == self.page {
                return own_ids.contains(id.as_bytes());
            }
            !target.ends_with(".html") || ids_in(&target).contains(id.as_bytes())
        };
        let true_links = LazyCell::new(|| {
            let mut links = HashSet::new();
            each_local_link(html_of(&self.page), &mut |link| {
                links.extend(link.lines().map(str::to_owned))
            });
            links
        });
        let is_broken = |link: &&str| !leads_somewhere(link) && true_links.contains(*link);
        let broken = self.links.lines().filter(is_broken);
        broken.map(|link| (self.page.as_str(), link)).collect()
    }
}

/// Reports each link that leads nowhere, once. A link from the server's root must start with `site_path`.
pub(crate) fn check(
    files: &Files,
    pages: &[TemplateLinks],
    site_path: &str,
    templates: &Templates,
    report: &mut Vec<Diagnostic>,
) {
    let paths: Paths<'_> = files.keys().map(String::as_str).collect();
    let broken = parallel::map(pages, |page| {
        Vec::from_iter(page.broken(files, &paths, site_path))
    });
    let had_errors = report.has_errors();
    let mut seen = HashSet::new();
    for (page, url) in broken.into_iter().flatten() {
        let written = url.trim_start_matches("../");
        // An earlier error can break a link of the default theme, which is no news to anyone.
        if seen.insert(written) && (!had_errors || templates.mention(written)) {
            let message =
                format!("a template links from {page} to `{url}`, which is not in the site");
            let error = Diagnostic::error(Code::BrokenLink, message)
                .hint("start the address with `{{ root }}`, and put the file into static/");
            report.push(templates.locate(error, written));
        }
    }
}

/// Returns the file that a link on `page` leads to.
fn target(page: &str, link: &str, prefix: &str, paths: &Paths<'_>) -> Option<String> {
    let path = if link.starts_with('/') {
        join("", &url::decode(link.strip_prefix(prefix)?))?
    } else {
        join(parent(page), &url::decode(link))?
    };
    if paths.contains(path.as_str()) {
        return Some(path);
    }
    let index = html_file(&path);
    paths.contains(index.as_str()).then_some(index)
}

/// Finds every local link, and also what only looks like one, as in a comment. It is many times faster than reading
/// the HTML, which is then needed only for a link that seems broken.
fn each_candidate(html: &[u8], follow: &mut impl FnMut(&str)) {
    for at in memchr::memchr_iter(b'=', html) {
        let before = html[..at].trim_ascii_end();
        let is_named = |name: &[u8]| {
            before[before.len().saturating_sub(name.len())..].eq_ignore_ascii_case(name)
        };
        if !is_named(b"href") && !is_named(b"src") {
            continue;
        }
        let link = attribute_value(html[at + 1..].trim_ascii_start());
        let link = str::from_utf8(link).unwrap_or_default();
        // Only the tokenizer knows entities. It also keeps one long word with many `=` to linear time.
        let is_odd = |byte| byte == b'&' || byte < b' ';
        let is_local = is_local(link);
        if link.len() > LONGEST_CANDIDATE || (is_local && has_byte(link, is_odd)) {
            return each_local_link(html, follow);
        }
        if is_local {
            follow(link.trim());
        }
    }
}

/// Returns the value that starts `html`, as it is written.
fn attribute_value(html: &[u8]) -> &[u8] {
    let value = match html {
        [quote @ (b'"' | b'\''), rest @ ..] => memchr::memchr(*quote, rest).map(|end| &rest[..end]),
        _ => html
            .split(|byte| byte.is_ascii_whitespace() || *byte == b'>')
            .next(),
    };
    value.unwrap_or_default()
}

fn is_local(link: &str) -> bool {
    !link.starts_with("https://") && !link.starts_with("//") && scheme(link).is_none()
}

fn each_local_link(html: &[u8], follow: &mut impl FnMut(&str)) {
    let mut is_link = false;
    html_events::read(html, &mut |event| match event {
        Event::AttributeName { name } => is_link = name == b"href" || name == b"src",
        Event::AttributeValue { value } if is_link => {
            let link = String::from_utf8_lossy(value);
            if is_local(&link) {
                follow(link.trim());
            }
        }
        _ => {}
    });
}

/// Finds the ids by searching, which is many times faster than reading the prose as HTML.
fn ids(html: &[u8]) -> HashSet<&[u8]> {
    let values = memchr::memmem::find_iter(html, b"id=")
        .filter(|at| *at > 0 && html[at - 1].is_ascii_whitespace());
    values.map(|at| attribute_value(&html[at + 3..])).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::matching;

    const MARKUP: &str = r#"(<a |<img |<!--|-->|<script>|</script>|href|SRC|data-src|=|=|"|'| |\n|>|x|\.\./y|&amp;|https://z){0,30}"#;

    proptest! {
        #![proptest_config(crate::testing::seeded(2000))]

        #[test]
        fn every_link_is_a_candidate(start in matching("<a (href|src) ?= ?[\"']?"), rest in matching(MARKUP)) {
            let html = start + &rest + "'\">";
            let (mut links, mut candidates) = (HashSet::new(), HashSet::from([String::new()]));
            each_local_link(html.as_bytes(), &mut |link| links.extend([link.to_owned()]));
            each_candidate(html.as_bytes(), &mut |link| candidates.extend([link.to_owned()]));
            prop_assert!(links.is_subset(&candidates), "{links:?} {candidates:?}");
        }
    }
}
