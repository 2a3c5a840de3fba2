//! Each page as Markdown, and `llms.txt`, which lists these copies.
//!
//! A copy is made from the page's HTML, and never from its source. So it has what the page shows and
//! no more, and a new kind of node needs nothing here.
//!
//! ```text
//! tree       reads the HTML, and drops what is hidden     <p>It is <em>5</em>.<!-- or 6 --></p>
//! convert    writes the rest as Markdown                  It is *5*.
//! llms_txt   lists the copies                             - [Nim](https://example.org/nim/index.md)
//! ```

mod convert;
mod llms_txt;
mod tree;

use std::collections::HashMap;

pub(crate) use llms_txt::llms_files;

use super::File;
use super::body::Body;
use super::formulas::FormulaStyles;
use super::highlight::without_colours;
use crate::base::text::escape;
use crate::base::url;
use crate::document::{Kind, math};
use crate::files::{folder_and_name, join};
use crate::locale::LanguageId;
use crate::project::routes::markdown_file;
use crate::resolve::{Element, EntryId, ResolvedPage, Scope};

/// Returns the copy of a page. The home page lists the catalogue, and a folder without a `page` the pages inside it.
pub(super) fn copy(
    scope: Scope<'_>,
    id: EntryId,
    language: LanguageId,
    page: Option<&ResolvedPage<'_>>,
    body: &Body,
    origin: &str,
) -> File {
    let entry = &scope.index.entries[id];
    let (head, address) = (&entry.heads[language], scope.address(entry, language));
    let title = body.title.clone();
    let title = title.unwrap_or_else(|| escape(&head.title.text).into_owned());
    // A `description` is for lists of pages, and the page itself need not show it.
    let has_summary = page.is_some_and(|page| page.document.front.summary.is_some());
    let summary = escape(if has_summary { &head.summary } else { "" });
    // A command's own span holds plain text once its tokens have lost theirs.
    let text = without_colours(&without_colours(&body.html));
    let mut html = format!("<h1>{title}</h1><p>{summary}</p>{text}");
    if let Some(page) = page.filter(|page| page.document.uses.formulas) {
        html = with_latex(&html, page);
    }
    let (base_url, path) = (
        scope.project.settings.base_url.as_str(),
        url::encode(&address),
    );
    let tree = tree::Tree::read(&html, &body.formula_styles);
    let mut text = convert::to_markdown(tree.root(), &|link| absolute(base_url, &path, link));
    let navigation = &scope.index.navigation;
    let catalogue = navigation.catalogue.values().flatten();
    let catalogue = catalogue.filter(|_| id == scope.index.home());
    let children = navigation.places[id].children.iter();
    let listed = catalogue.chain(children.filter(|_| page.is_none()));
    let list = String::from_iter(listed.map(|id| llms_txt::line(scope, *id, language, "")));
    if !list.is_empty() {
        text.extend(["\n", &list]);
    }
    File::new(markdown_file(&address), text, origin)
}

/// Returns the full address of a link on the page at `path`, since a copy is often read far from its site.
fn absolute(base_url: &str, path: &str, link: &str) -> String {
    let (own, _, _) = url::split(link);
    let target = match join(folder_and_name(path).0, own) {
        _ if link.starts_with('/') || url::scheme(link).is_some() => return link.to_owned(),
        None => return link.to_owned(),
        Some(_) if own.is_empty() => path.to_owned(),
        Some(folder) if own.ends_with('/') && !folder.is_empty() => folder + "/",
        Some(file) => file,
    };
    format!("{base_url}{target}{}", &link[own.len()..])
}

/// Gives each formula its LaTeX as `alttext`, with the macros expanded and the values filled in.
fn with_latex(html: &str, page: &ResolvedPage<'_>) -> String {
    let mut latex = HashMap::new();
    let mut note = |element: &Element<'_>| {
        if let (Kind::Formula(formula), Ok(mathml)) = (&element.node.kind, element.mathml()) {
            let operands = element
                .children
                .iter()
                .filter(|it| matches!(it.node.kind, Kind::Operand(_)));
            let values = Vec::from_iter(operands.map(|it| it.value().to_owned()));
            let text = math::to_latex(&formula.prepared, &values);
            latex.insert(FormulaStyles::default().extract(mathml), text);
        }
    };
    let title = page.title.iter().flatten();
    for element in title.chain(&page.body).chain(&page.footnotes) {
        element.walk(&mut note);
    }
    let with_text = |piece: &str| {
        let (before, mathml) = piece.split_at(piece.rfind("<math")?);
        let (text, rest) = (escape(latex.get(mathml)?), &mathml["<math".len()..]);
        Some(format!("{before}<math alttext=\"{text}\"{rest}"))
    };
    let pieces = html.split_inclusive("</math>");
    (pieces.map(|piece| with_text(piece).unwrap_or_else(|| piece.to_owned()))).collect()
}
