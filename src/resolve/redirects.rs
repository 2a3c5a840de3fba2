//! Redirects from old addresses: those of `[redirects]`, and the `aliases` of the pages.
//!
//! Both are an old address and a link. `"old/" = "guide.md#linux"` is a link from the home page,
//! and an alias is an empty link on its own page. Each is followed once in every language.

use std::collections::HashSet;
use std::sync::Arc;

use super::links::Links;
use super::lookup::{Lookup, Scope};
use super::shown::Shown;
use crate::base::diagnostic::{Code, Diagnostic, Report};
use crate::base::url;
use crate::document::Document;
use crate::files::{join, parent};
use crate::locale::LanguageId;
use crate::project::names::page_name;
use crate::project::routes::{Routes, html_file};
use crate::project::{Page, RedirectRule};

pub(crate) struct Redirect {
    /// The path in the output of the page that redirects.
    pub file: String,
    pub language: LanguageId,
    /// The URL from the site's root, or the full URL of another site.
    pub target: String,
    /// A home page that only leads to a page beside it is a copy of that file, as a book's first chapter is in mdBook.
    pub copy_of: Option<String>,
    /// Names it in the messages of others, as in "the alias `old` in content/en/nim.md".
    pub origin: String,
    /// The error to report if something else is published at this address.
    pub if_taken: Diagnostic,
}

/// `pages` are those that the scope's index was built from. A file that a redirect leads to is noted in `shown`.
pub(crate) fn redirects(
    scope: Scope<'_>,
    pages: &[Arc<Page>],
    shown: &mut Shown,
    report: &mut Vec<Diagnostic>,
) -> Vec<Redirect> {
    let (lookup, project, index) = (&Lookup::new(scope), scope.project, scope.index);
    let (mut all, mut done) = (Vec::new(), HashSet::new());
    let mut add = |kind: &str, from, rule: &RedirectRule, language| {
        let locate = |error: Diagnostic| error.at(&rule.source, rule.span.clone());
        let file = report.keep(old_file(&rule.old, language, &project.routes).map_err(locate))?;
        // The old address `/de/old/` leads to the German page, wherever it is listed.
        let language = project.routes.split(&file).map_or(language, |it| it.0);
        let links = Links {
            lookup,
            from,
            language,
            written_in: LanguageId::SOURCE,
        };
        let target = match url::scheme(&rule.link).as_deref() {
            Some("https" | "http") => rule.link.trim().to_owned(),
            _ => {
                let link = report.keep(links.follow(&rule.link).map_err(locate))?;
                shown.add_link(&link);
                link.url()
            }
        };
        let is_home = file == html_file(&project.routes.file("", language));
        let page = Some(url::decode(&target)).filter(|it| is_home && it.ends_with(".html"));
        let copy_of = page.filter(|it| parent(it) == parent(&file));
        let name = format!("the {kind} `{}`", rule.old);
        let message = format!("{name} takes an address that is in use");
        // An old address from the root comes up again in each language, and the first one counts.
        let is_new = done.insert((file.clone(), &from.name, rule.link.clone()));
        is_new.then(|| {
            all.push(Redirect {
                file,
                language,
                target,
                copy_of,
                origin: format!("{name} in {}", rule.source.path()),
                if_taken: locate(Diagnostic::error(Code::SameUrl, message)),
            })
        })
    };
    for language in project.languages.ids() {
        for rule in &project.settings.redirects {
            add("redirect", &index.entries[index.home()], rule, language);
        }
        for (page, entry) in pages.iter().zip(&index.entries) {
            let translation = page.document(entry.heads[language].written_in);
            for rule in aliases(&page.source).chain(aliases(translation)) {
                add("alias", entry, &rule, language);
            }
        }
    }
    // A redirect may take the place of a folder's list of pages, so two of them could go round in a circle.
    let base_url = project.settings.base_url.as_str();
    let target = |it: &Redirect| {
        let from_root = it.target.strip_prefix(base_url).unwrap_or(&it.target);
        html_file(&url::decode(url::split(from_root).0))
    };
    let targets: HashSet<String> = all.iter().map(target).collect();
    let hint = "change or remove it: a redirect leads to this address";
    let led_to = all.extract_if(.., |it| targets.contains(&it.file));
    report.extend(led_to.map(|it| it.if_taken.hint(hint)));
    all
}

fn aliases(document: &Document) -> impl Iterator<Item = RedirectRule> {
    document.front.aliases.iter().map(|alias| RedirectRule {
        old: alias.clone(),
        link: String::new(),
        source: document.source.clone(),
        span: document.front.find_key(&document.source, alias),
    })
}

/// Returns the file of an old address. It lies within the language, or at the site's root after a leading `/`.
fn old_file(old: &str, language: LanguageId, routes: &Routes) -> Result<String, Diagnostic> {
    let is_odd =
        |part: &str| part.starts_with('.') || part.contains([':', '?', '#', '*', '\\', '\0']);
    let path = join("", &url::decode(old)).filter(|_| !old.is_empty());
    let Some(path) = path.filter(|path| !path.split('/').any(is_odd)) else {
        return Err(Diagnostic::error(Code::BadValue, format!("`{old}` cannot be an address in this site"))
            .hint("write `old-name` for an address in every language, or `/old/path/` for one from the site's root; \
                   list each address by itself, with no `*` and no `#section`"));
    };
    let path = page_name(&path).map_or(path, |name| routes.within_language(&name).concat());
    Ok(html_file(&match old.starts_with('/') {
        true => path,
        false => routes.file(&path, language),
    }))
}
