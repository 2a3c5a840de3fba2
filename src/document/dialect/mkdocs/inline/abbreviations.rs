//! A line `*[HTML]: Hypertext Markup Language` explains that word wherever the page has it.

use std::collections::BTreeMap;

use crate::document::dialect::Dialect;
use crate::document::dialect::foreign::REACH;
use crate::document::dialect::inlines::{Found, Inlines, is_word, replace};
use crate::document::dialect::mkdocs::extensions::Extension;
use crate::document::tree::{Kind, Node, Style, walk_mut};

/// The meaning of each abbreviation.
type Glossary = BTreeMap<String, Vec<Node>>;

pub(in super::super) fn abbr(dialect: &mut Dialect, extension: &mut Extension<'_>) {
    let listed = extension.options["glossary"].as_object().cloned();
    dialect.passes.push(Box::new(move |root, _| {
        let mut glossary = Glossary::new();
        for (word, meaning) in listed.iter().flatten() {
            let meaning = meaning.as_str().unwrap_or_default();
            let meaning = Node::stand_in(meaning, root.location.clone(), false);
            glossary.insert(word.clone(), vec![meaning]);
        }
        let mut has_lines = false;
        replace(root, &|it| it.contains('*'), &mut |inlines| {
            let found = definitions(inlines, &mut glossary);
            has_lines |= !found.is_empty();
            found
        });
        if has_lines {
            walk_mut(std::slice::from_mut(root), &mut drop_empty_paragraphs);
        }
        glossary.remove("");
        if !glossary.is_empty() {
            replace(root, &|_| true, &mut |it| uses(it, &glossary));
        }
    }));
}

fn definitions(inlines: &Inlines<'_>, glossary: &mut Glossary) -> Found {
    let (text, mut found) = (&inlines.text, Found::new());
    let stars = text.match_indices('*').map(|(at, _)| at);
    let starts = Vec::from_iter(stars.filter(|at| *at == 0 || inlines.starts_line(*at)));
    for (index, &start) in starts.iter().enumerate() {
        let lines = &text[start..starts.get(index + 1).map_or(text.len(), |it| *it)];
        // The word in its brackets is a link if the page also defines one of that name.
        let colons = lines.match_indices(':');
        let colon = colons
            .take_while(|(at, _)| *at < REACH)
            .find_map(|(at, _)| {
                let head = inlines.written(start..start + at);
                let word = head.strip_prefix("*[")?.trim_end().strip_suffix(']')?;
                (!word.contains('\n')).then(|| (word.trim().to_owned(), at))
            });
        let Some((word, colon)) = colon else {
            continue;
        };
        let rest = lines[colon + 1..].trim_start();
        let (from, meaning) = (start + lines.len() - rest.len(), rest.lines().next());
        let meaning = meaning.unwrap_or_default();
        let end = from + meaning.len();
        match meaning.trim_end() {
            "" | "''" | "\"\"" => glossary.remove(&word),
            _ => glossary.insert(word, inlines.words(from..end)),
        };
        found.push((
            start..text.len() - text[end..].trim_start().len(),
            Vec::new(),
        ));
    }
    found
}

fn drop_empty_paragraphs(node: &mut Node) {
    let is_empty = |it: &Node| matches!(it.kind, Kind::Paragraph) && it.children.is_empty();
    if node.children.iter().any(is_empty) {
        node.edit_children(|children| children.retain(|it| !is_empty(it)));
    }
}

fn uses(inlines: &Inlines<'_>, glossary: &Glossary) -> Found {
    let (text, mut found, mut read) = (&inlines.text, Found::new(), 0);
    for (start, first) in text.char_indices() {
        if start < read || text[..start].ends_with(is_word) {
            continue;
        }
        let rest = &text[start..];
        let alike = glossary.range(first.to_string()..);
        let alike = alike.take_while(|(word, _)| word.starts_with(first));
        let stands_here = |word: &str| {
            rest.strip_prefix(word)
                .is_some_and(|it| !it.starts_with(is_word))
        };
        // Of "HTML" and "HTML 5", the longer sorts last.
        if let Some((word, meaning)) = alike.filter(|(word, _)| stands_here(word)).last() {
            read = start + word.len();
            let mut children = inlines.slice(start..read);
            let title = Kind::Attribute("title".into());
            children.extend(inlines.node(start..read, title, meaning.clone()).1);
            found.push(inlines.node(start..read, Kind::Styled(Style::Abbreviation), children));
        }
    }
    found
}
