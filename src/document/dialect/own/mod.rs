//! Our own dialect, which `docs/pages.md` and `docs/blocks.md` describe.
//!
//! It reads the common spellings of the other tools through their parts, and adds a few of its own, such as
//! `:::note[Title]{#id}`, `{2,4-5}` after a fence, and `{#id}` after a figure.

mod figures;

use pulldown_cmark::Options;

use super::attributes::{Attribute, is_letter};
use super::blocks::{BlockStart, Colons, unknown};
use super::mkdocs::inline::{attribute_lists, emoji, keys};
use super::{
    Dialect, FenceInfo, Titles, fences, foreign, github, mdbook, mkdocs, numbered_id, quarto,
};
use crate::base::diagnostic::{Code, Diagnostic, nearest};
use crate::base::source::Span;
use crate::base::url::scheme;
use crate::document::tree::{Braces, Citation, Excerpt, Formula, Kind, LineKind, Node, Target};

pub(super) fn dialect() -> Dialect {
    let anchors = [mdbook::ANCHORS, mkdocs::ANCHORS];
    Dialect {
        extensions: github::EXTENSIONS | Options::ENABLE_MATH | Options::ENABLE_DEFINITION_LIST,
        structure: None,
        titles: Titles::Own,
        post_folders: Vec::new(),
        blocks: vec![
            Box::new(quarto::div),
            Box::new(block),
            Box::new(mkdocs::admonition),
            Box::new(mkdocs::slashes),
        ],
        block_names: [&mkdocs::BLOCK_NAMES[..], &quarto::BLOCK_NAMES].concat(),
        closing_fences: b":/",
        includes: vec![
            (mdbook::INCLUDE, Box::new(mdbook::include)),
            (mkdocs::SCISSORS, Box::new(mkdocs::snippet)),
        ],
        select: Box::new(move |file, include, report| {
            mdbook::select(file, include, &anchors, report)
        }),
        fence_options: vec![Box::new(fence_option), Box::new(fences::common_option)],
        code: Box::new(|info| {
            fences::hide_lines(&mut info.block, info.hidden_prefix);
            info.block.annotated = &["comment"];
            info.block.is_diagram = info.block.language.eq_ignore_ascii_case("mermaid");
        }),
        preprocessors: Vec::new(),
        inline: vec![Box::new(github::addresses), Box::new(equation_references)],
        is_placeholder: |text| foreign::directive(text.split_file(0).1).is_none(),
        rewrites: vec![Box::new(figures::ids), Box::new(mkdocs::translated_labels)],
        passes: vec![
            keys::pass(keys::Keys::default()),
            emoji::pass(emoji::Names {
                has_icons: true,
                folders: Vec::new(),
                stand_apart: true,
            }),
            attribute_lists::pass(attribute_lists::Lists::Evident),
            Box::new(figures::with_attributes),
        ],
        formula_brackets: Default::default(),
        // Published links rely on the names of icons and keys.
        words_for_id: Box::new(|node| {
            matches!(node.kind, Kind::Icon(_) | Kind::Styled(_)).then(|| node.text().to_owned())
        }),
        hidden_in_heading: mkdocs::toc_label,
        heading_id: Box::new(heading_id),
        link: Box::new(link),
        warns_of_foreign_syntax: true,
    }
}

/// Reads `:::note[Title]{#id}`, and `:::note Title` as Docusaurus writes it.
fn block(line: &str, dialect: &Dialect) -> Option<BlockStart> {
    let line = Colons::read(line)?;
    let kind = line.names().find_map(|name| dialect.block_kind(name));
    Some(match kind {
        Some(kind) => line.open(kind, false),
        None => unknown(line.names().next().unwrap_or(line.rest), Some(line.fence)),
    })
}

/// Reads `{2,4-5}`, `ins={2}`, `del={1}` and `hidelines=!`.
fn fence_option<'a>(option: &Attribute<'a>, info: &mut FenceInfo<'a>) -> bool {
    let is_lines = option.key.starts_with(|c: char| c.is_ascii_digit());
    match (option.key, option.value) {
        ("filename", Some(title)) if !title.is_empty() => info.block.title = Some(title.to_owned()),
        (lines, None) if is_lines && info.written.contains('{') => {
            info.marks.push((lines, LineKind::Marked))
        }
        ("ins", Some(lines)) => info.marks.push((lines, LineKind::Added)),
        ("del", Some(lines)) => info.marks.push((lines, LineKind::Removed)),
        ("hidelines", Some(prefix)) => info.hidden_prefix = Some(prefix),
        _ => return false,
    }
    true
}

/// As in LaTeX, `\eqref{name}` needs no dollar signs.
fn equation_references(text: Excerpt<'_>) -> Vec<(Span, Node)> {
    let (mut found, mut from) = (Vec::new(), 0);
    while text.text[from..].contains('\\')
        && let Some(start) = text.text[from..].find("\\eqref{").map(|at| from + at)
        && let Some(close) = text.text[start..].find('}')
        && !text.split_file(start).0.ends_with('\\')
    {
        from = start + close + 1;
        let formula = Formula {
            latex: text.text[start..from].to_owned(),
            start: text.in_file(start),
            ..Formula::default()
        };
        let node = Node::leaf(Kind::Formula(formula.into()), text.locate(start..from));
        found.push((start..from, node));
    }
    found
}

/// Joins the words in lower case with hyphens, in any script: `złożoność`, and then `złożoność-1`.
///
/// Published links rely on this spelling.
fn heading_id(words: &str, tries: usize) -> String {
    let words = words.to_lowercase();
    let words = words.split(|c: char| c.is_whitespace() || "-–—".contains(c));
    let words = words.map(|word| word.replace(|c| !is_letter(c) && c != '_', ""));
    let slug = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-");
    numbered_id(&slug, tries)
}

fn link(url: &str) -> Result<Target, Diagnostic> {
    if url.matches("{{").count() > Braces::facts_in(url).len() {
        let message = "this placeholder does not work in an address";
        let hint = "write the real address, or a fact with its module, as in `{{ @MODULE.name }}`; an address that truly has a brace takes %7B for it";
        return Err(Diagnostic::error(Code::Link, message).hint(hint));
    }
    match scheme(url) {
        Some(scheme)
            if let Some(meant) = nearest(&scheme, Citation::SCHEMES.map(Citation::name)) =>
        {
            let message = format!("`{scheme}:` is not known here");
            let hint = format!("did you mean `{meant}:`, in a Markdown link?");
            Err(Diagnostic::error(Code::Link, message).hint(hint))
        }
        None if !url.is_empty() && !url.starts_with("//") => Ok(Target::Local(url.to_owned())),
        _ => Ok(Target::External(url.to_owned())),
    }
}
