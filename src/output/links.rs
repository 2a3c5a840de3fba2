//! Follows every link that the templates wrote. Links in prose are checked earlier, where their lines are known.

use std::cell::LazyCell;
use std::collections::{BTreeMap, HashSet};
use std::convert::Infallible;

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span as TokenSpan, Tokenizer};
use rayon::prelude::*;

use crate::base::diagnostic::{Code, Diagnostic, Report};
use crate::base::url;
use crate::base::url::scheme;
use crate::files::{Contents, join, parent};
use crate::html::{CITATION, HtmlPage, Templates, Theme};

/// The links within the site that the templates wrote on one page.
#[derive(Clone)]
pub(crate) struct TemplateLinks {
    page: String,
    /// The links share one allocation, with one on each line.
    links: Box<str>,
}

type Files = BTreeMap<String, Contents>;

impl TemplateLinks {
    /// Leaves out the links that are plainly sound, since the others are held until all pages are written.
    pub(crate) fn of(page: &HtmlPage, theme: &Theme) -> Self {
        let (before, after) = page.frame();
        let root = "../".repeat(page.file.path.matches('/').count());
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
            each_local_link(part, &mut |link| {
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

    fn broken(&self, files: &Files, paths: &HashSet<&str>, site_path: &str) -> Vec<(&str, &str)> {
        let ids_in = |page: &str| ids(files.get(page).and_then(Contents::held).unwrap_or_default());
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
        let broken = self.links.lines().filter(|link| !leads_somewhere(link));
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
    let paths: HashSet<&str> = files.keys().map(String::as_str).collect();
    let broken: Vec<_> = pages
        .par_iter()
        .flat_map_iter(|page| page.broken(files, &paths, site_path))
        .collect();
    let had_errors = report.has_errors();
    let mut seen = HashSet::new();
    for (page, url) in broken {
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
fn target(page: &str, link: &str, prefix: &str, paths: &HashSet<&str>) -> Option<String> {
    let path = if link.starts_with('/') {
        join("", &url::decode(link.strip_prefix(prefix)?))?
    } else {
        join(parent(page), &url::decode(link))?
    };
    if paths.contains(path.as_str()) {
        return Some(path);
    }
    let index = if path.is_empty() {
        "index.html".to_owned()
    } else {
        path + "/index.html"
    };
    paths.contains(index.as_str()).then_some(index)
}

fn each_local_link(html: &[u8], follow: &mut impl FnMut(&str)) {
    let mut is_link = false;
    let mut emitter = CallbackEmitter::new(
        |event: CallbackEvent<'_>, _: TokenSpan<()>| -> Option<Infallible> {
            match event {
                CallbackEvent::AttributeName { name } => {
                    is_link = name == b"href" || name == b"src"
                }
                CallbackEvent::AttributeValue { value } if is_link => {
                    let link = String::from_utf8_lossy(value);
                    if !link.starts_with("https://")
                        && !link.starts_with("//")
                        && scheme(&link).is_none()
                    {
                        follow(link.trim());
                    }
                }
                _ => {}
            }
            None
        },
    );
    emitter.naively_switch_states(true);
    let Ok(()) = Tokenizer::new_with_emitter(html, emitter).finish();
}

/// Finds the ids by searching, which is many times faster than reading the prose as HTML.
fn ids(html: &[u8]) -> HashSet<&[u8]> {
    let values = memchr::memmem::find_iter(html, b"id=")
        .filter(|at| *at > 0 && html[at - 1].is_ascii_whitespace());
    let values = values.filter_map(|at| match &html[at + 3..] {
        [quote @ (b'"' | b'\''), rest @ ..] => rest.split(|byte| byte == quote).next(),
        bare => bare
            .split(|byte| byte.is_ascii_whitespace() || *byte == b'>')
            .next(),
    });
    values.collect()
}
