//! Turns `[output.html.redirect]` into our rules.
//!
//! mdBook writes `"/old/a.html" = "../b.html"`, whose target starts from the old address. Ours start from the home page.

use std::collections::HashMap;
use std::sync::Arc;

use toml::Spanned;

use crate::base::diagnostic::Diagnostic;
use crate::base::source::Source;
use crate::base::url;
use crate::files::{join, parent};
use crate::project::RedirectRule;
use crate::project::foreign::{Loss, not_carried_out};

/// `site_path` is the path at which the book is served, such as `/docs/`.
pub(super) fn rules(
    written: &[(Spanned<String>, String)],
    site_path: &str,
    source: &Arc<Source>,
    report: &mut Vec<Diagnostic>,
) -> Vec<RedirectRule> {
    let (of_sections, of_pages): (Vec<_>, Vec<_>) = written
        .iter()
        .partition(|(old, _)| old.get_ref().contains('#'));
    for (old, _) in of_sections {
        report.push(
            not_carried_out("a redirect from a section", Loss::Content).at(source, old.span()),
        );
    }
    let rule = |(old, target): &(Spanned<String>, String)| {
        let (span, old) = (old.span(), old.get_ref().trim_start_matches('/').to_owned());
        let link = match target.strip_prefix(site_path) {
            Some(within) => Some(within.to_owned()),
            None if url::scheme(target).is_some() || target.starts_with('/') => None,
            None => join(parent(&old), target),
        };
        RedirectRule {
            link: link.unwrap_or_else(|| target.clone()),
            old,
            source: source.clone(),
            span,
        }
    };
    let mut rules = Vec::from_iter(of_pages.into_iter().map(rule));
    // A redirect to another leads straight to the end of the chain.
    let links: HashMap<String, String> = rules
        .iter()
        .map(|it| (it.old.clone(), it.link.clone()))
        .collect();
    for rule in &mut rules {
        let next = |link: &String| {
            let (path, _, _) = url::split(link);
            let target = links.get(path)?;
            Some(format!(
                "{target}{}",
                if target.contains('#') {
                    ""
                } else {
                    &link[path.len()..]
                }
            ))
        };
        let chain = std::iter::successors(next(&rule.link), next).take(LONGEST_CHAIN);
        rule.link = chain.last().unwrap_or(rule.link.clone());
    }
    rules
}

/// Browsers give up after as many. A circle is then reported as a dead link.
const LONGEST_CHAIN: usize = 20;
