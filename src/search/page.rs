//! Collects the searchable text of a page from its tree, and from what its template wrote around it.

use super::text::{Block, Reader};
use crate::document::{Kind, Syntax};
use crate::html::HtmlPage;
use crate::resolve::{Element, Resolution, ResolvedPage};

/// The blocks of a page's text. They share one allocation, since those of all pages are held at once.
#[derive(Clone)]
pub(crate) struct PageText {
    text: Box<str>,
    /// The heading level of each block, and its end in `text`.
    blocks: Box<[(Option<u8>, u32)]>,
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

    pub(super) fn blocks(&self) -> impl Iterator<Item = (Option<u8>, &str)> {
        self.blocks.iter().scan(0, |start, &(heading, end)| {
            let start = std::mem::replace(start, end as usize);
            Some((heading, &self.text[start..end as usize]))
        })
    }
}

impl From<Vec<Block>> for PageText {
    fn from(blocks: Vec<Block>) -> Self {
        let mut text = String::new();
        let append = |block: Block| {
            text += &block.text;
            (block.heading, text.len() as u32)
        };
        let blocks = blocks.into_iter().map(append).collect();
        Self {
            text: text.into(),
            blocks,
        }
    }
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
        Kind::Heading(heading) => reader.block(Some(heading.level), |reader| {
            read_elements(reader, children)
        }),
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
        Kind::Footnote { .. } => reader.block(None, |reader| read_footnote(reader, children)),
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

/// A footnote's last paragraph ends in the arrow that leads back to the text.
fn read_footnote(reader: &mut Reader, blocks: &[Element<'_>]) {
    match blocks.split_last() {
        Some((last, others)) if matches!(last.node.kind, Kind::Paragraph) => {
            read_elements(reader, others);
            read_elements(reader, &last.children);
        }
        _ => read_elements(reader, blocks),
    }
    reader.text(" ↑");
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
