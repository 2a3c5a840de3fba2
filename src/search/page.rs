//! Collects the searchable text of a page from its tree, and from what its template wrote around it.

use std::sync::Arc;

use serde::Serialize;

use super::text::{Block, Heading, Reader};
use crate::document::{Kind, Syntax};
use crate::html::HtmlPage;
use crate::resolve::{Element, Resolution, ResolvedPage};

/// The sections of a page. The first has the page's title as its heading.
#[derive(Clone)]
pub(crate) struct PageText(Arc<[Section]>);

#[derive(Clone, Serialize)]
pub(super) struct Section {
    /// The fragment that leads to the section, which is empty for the top of the page.
    id: Box<str>,
    pub heading: Box<str>,
    /// Each block stands on a line.
    pub text: Box<str>,
}

impl PageText {
    /// The template decides with `data-pagefind-body` whether the page's content is indexed at all.
    pub(crate) fn of(html: &HtmlPage, page: Option<&ResolvedPage<'_>>) -> Self {
        let (before, after) = html.frame();
        let mut reader = Reader::default();
        reader.read_html(before);
        if let Some(after) = after {
            if let Some(page) = page {
                read_elements(&mut reader, &page.body);
                read_elements(&mut reader, &page.footnotes);
            }
            reader.read_html(after);
        }
        reader.finish().into()
    }

    /// There are none if the page has no text to find.
    pub(super) fn sections(&self) -> &[Section] {
        &self.0
    }

    /// Counts the bytes of all sections.
    pub(super) fn len(&self) -> usize {
        let lengths = self.0.iter().map(|it| it.heading.len() + it.text.len());
        lengths.sum()
    }
}

impl From<Vec<Block>> for PageText {
    fn from(mut blocks: Vec<Block>) -> Self {
        if blocks.is_empty() {
            return Self(Arc::default());
        }
        let is_title = |block: &Block| block.heading.as_ref().is_some_and(|it| it.level == 1);
        let title = blocks.iter().position(is_title).map(|at| blocks.remove(at));
        let mut sections = vec![Section {
            id: "".into(),
            heading: title.map(|title| title.text.into()).unwrap_or_default(),
            text: "".into(),
        }];
        // A heading without an id cannot be led to, so it is text of the section before it.
        let id_of = |block: &Block| block.heading.as_ref().and_then(|it| it.id.clone());
        for mut run in blocks.chunk_by(|_, next| id_of(next).is_none()) {
            if let Some(id) = id_of(&run[0]) {
                sections.push(Section {
                    id: id.into(),
                    heading: one_line(&run[0].text).into(),
                    text: "".into(),
                });
                run = &run[1..];
            }
            let lines: Vec<String> = run.iter().map(|block| one_line(&block.text)).collect();
            let last = sections.len() - 1;
            sections[last].text = lines.join("\n").into();
        }
        Self(sections.into())
    }
}

fn one_line(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for word in text.split_ascii_whitespace() {
        line.extend([word, " "]);
    }
    line.pop();
    line
}

fn read_elements(reader: &mut Reader, elements: &[Element<'_>]) {
    for element in elements {
        read_element(reader, element);
    }
}

fn read_element(reader: &mut Reader, element: &Element<'_>) {
    let (node, children) = (element.node, &element.children);
    match &node.kind {
        // The template shows the title.
        Kind::Heading(heading) if heading.is_title => {}
        Kind::Heading(heading) => {
            let (level, id) = (heading.shown_level(), Some(heading.id.clone()));
            reader.block(Some(Heading { level, id }), |reader| {
                read_elements(reader, children);
            });
        }
        Kind::CodeBlock(block) => {
            for text in block.title.iter().chain([&block.code]) {
                reader.block(None, |reader| reader.text(text));
            }
        }
        // The name and number of a block are left out, since "Note" would find every page.
        Kind::Block(_) => reader.block(None, |reader| {
            read_elements(reader, children);
            read_elements(reader, Element::image_words(children));
        }),
        Kind::Exhibit(_) => {
            for label in labels(&element.resolution) {
                reader.block(None, |reader| reader.text(label));
            }
            reader.block(None, |reader| read_elements(reader, children));
        }
        Kind::Footnote { .. } => reader.block(None, |reader| read_elements(reader, children)),
        // An HTML block may open a tag that a later one closes.
        Kind::HtmlBlock => read_elements(reader, children),
        kind if kind.is_block() => reader.block(None, |reader| read_elements(reader, children)),

        Kind::Text(text) if text.syntax == Syntax::Plain => reader.text(node.text()),
        Kind::Text(_) => reader.read_html(node.text().replace('<', "&lt;").as_bytes()),
        Kind::Code(code) => reader.text(code),
        Kind::Value(_) => reader.text(element.value()),
        Kind::Link(_) if children.is_empty() => reader.text(element.value()),
        Kind::Break | Kind::Image(_) => reader.text(" "),
        Kind::FootnoteReference { number, .. } => reader.text(&format!(" {number} ")),
        Kind::Formula(_) => reader.read_html(element.mathml().unwrap_or_default().as_bytes()),
        Kind::StartTag(name) => reader.read_html(format!("<{name}>").as_bytes()),
        Kind::EndTag(name) => reader.read_html(format!("</{name}>").as_bytes()),
        Kind::RawTag => {
            let markup = children
                .iter()
                .filter(|part| matches!(part.node.kind, Kind::Text(_)));
            reader.read_html(
                markup
                    .map(|part| part.node.text())
                    .collect::<String>()
                    .as_bytes(),
            );
        }
        Kind::Attribute(_) => {}
        _ => read_elements(reader, children),
    }
}

/// Returns the words that a figure or table shows outside its drawings. A card has none to find.
fn labels<'a>(exhibit: &'a Resolution<'_>) -> Vec<&'a String> {
    match exhibit {
        Resolution::Figure(figure) => {
            let headings = figure
                .panels
                .iter()
                .filter_map(|panel| panel.heading.as_ref());
            figure
                .legend
                .iter()
                .map(|key| &key.label)
                .chain(headings)
                .collect()
        }
        Resolution::Table(table) => table
            .head
            .iter()
            .chain(table.rows.iter().flatten())
            .collect(),
        _ => Vec::new(),
    }
}
