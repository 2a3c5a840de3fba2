//! Follows every link that the templates wrote. Links in prose are checked earlier, where their lines are known.

use std::collections::{BTreeMap, HashSet};
use std::convert::Infallible;

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span as TokenSpan, Tokenizer};
use rayon::prelude::*;

use crate::base::url;
use crate::base::url::scheme;
use crate::files::{join, parent};

/// A page, and the links within the site that its templates wrote.
#[derive(Clone)]
pub(crate) struct Laid {
    pub path: String,
    /// One on each line.
    links: Box<str>,
}

impl Laid {
    /// `prose` is the part of `html` to pass over.
    pub(crate) fn new(path: &str, html: &str, prose: &str) -> Self {
        // Searching for all of the prose would take longer than reading it.
        let opening = &prose.as_bytes()[..prose.len().min(32)];
        let start = memchr::memmem::find_iter(html.as_bytes(), opening)
            .find(|at| html.as_bytes()[*at..].starts_with(prose.as_bytes()));
        let (before, after) = start.map_or((html, ""), |start| {
            (&html[..start], &html[start + prose.len()..])
        });
        let mut links = String::new();
        for part in [before, after] {
            each_local_link(part.as_bytes(), &mut |link| {
                links.extend(link.split('\n').chain(["\n"]))
            });
        }
        Self {
            path: path.to_owned(),
            links: links.into(),
        }
    }
}

pub(crate) struct Broken<'a> {
    pub page: &'a str,
    pub url: &'a str,
}

/// `prefix` is the path of the site's address, which a link from the server's root must start with.
pub(crate) fn broken<'a>(
    files: &BTreeMap<String, Vec<u8>>,
    pages: &'a [Laid],
    prefix: &str,
) -> Vec<Broken<'a>> {
    let paths: &HashSet<&str> = &files.keys().map(String::as_str).collect();
    let each = pages.par_iter().flat_map_iter(|page| {
        let html = files.get(&page.path).map_or(&[][..], Vec::as_slice);
        let mut own_ids = None;
        let is_broken = move |link: &&str| {
            let (path, _, fragment) = url::split(link);
            let target = if path.is_empty() {
                Some(page.path.clone())
            } else {
                target(&page.path, path, prefix, paths)
            };
            !target.is_some_and(|target| match fragment {
                "" | "top" => true,
                _ if target == page.path => own_ids
                    .get_or_insert_with(|| ids(html))
                    .contains(url::decode(fragment).as_bytes()),
                _ => {
                    !target.ends_with(".html")
                        || ids(&files[&target]).contains(url::decode(fragment).as_bytes())
                }
            })
        };
        page.links.lines().filter(is_broken).map(|link| Broken {
            page: &page.path,
            url: link,
        })
    });
    each.collect()
}

fn target(page: &str, link: &str, prefix: &str, paths: &HashSet<&str>) -> Option<String> {
    let path = match link.starts_with('/') {
        true => join("", &url::decode(link.strip_prefix(prefix)?))?,
        false => join(parent(page), &url::decode(link))?,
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

/// Found by searching, which is many times faster than reading the prose as HTML.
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
