//! Collects the searchable text of a page from its tree, and from what its template wrote around it.

use std::sync::Arc;

use super::text::{self, Heading, Reader};
use crate::document::{Kind, Picture, Syntax};
use crate::html::{HtmlPage, own_attributes};
use crate::resolve::{Element, Resolution, ResolvedPage};

/// The sections of a page. The first has the page's title as its heading.
#[derive(Clone, Default)]
pub(crate) struct PageText(Arc<[Section]>);

#[derive(Default)]
pub(super) struct Section {
    /// The fragment that leads to the section, which is empty for the top of the page.
    pub id: String,
    pub heading: String,
    /// Each block stands on a line.
    pub text: String,
}

impl PageText {
    /// The template decides with `data-pagefind-body` whether the page's content is indexed at all.
    pub(crate) fn of(html: &HtmlPage, page: Option<&ResolvedPage<'_>>) -> Self {
        let is_excluded = page.is_some_and(|page| page.document.front.is_unsearched);
        if is_excluded || !text::has_body(html.file.contents.held().unwrap_or_default()) {
            return Self::default();
        }
        let (before, after) = html.frame();
        let mut reader = Reader::default();
        reader.read_frame(before);
        if let Some(after) = after {
            if let Some(page) = page {
                read_elements(&mut reader, &page.body);
                read_elements(&mut reader, &page.footnotes);
            }
            reader.read_frame(after);
        }
        reader.finish()
    }

    /// There are none if the page has no text to find.
    pub(super) fn sections(&self) -> &[Section] {
        &self.0
    }
}

impl Section {
    /// Counts the bytes of its heading and text.
    pub(super) fn len(&self) -> usize {
        self.heading.len() + self.text.len()
    }
}

impl From<Vec<Section>> for PageText {
    fn from(sections: Vec<Section>) -> Self {
        Self(sections.into())
    }
}

fn read_elements(reader: &mut Reader, elements: &[Element<'_>]) {
    for (index, element) in elements.iter().enumerate() {
        // A block holds its list of attributes, and that of anything else follows it.
        let own = own_attributes(element).filter(|_| element.node.kind.is_block());
        let next = (elements.get(index + 1))
            .filter(|it| matches!(it.node.kind, Kind::Attributes { of_block: false }));
        if !own.into_iter().chain(next).any(has_hidden) {
            read_element(reader, element);
        }
    }
}

fn has_hidden(list: &Element<'_>) -> bool {
    list.children.iter().any(|item| {
        let value = item.children.first().map_or("", |it| it.node.text());
        matches!(&item.node.kind, Kind::Attribute(name) if name.eq_ignore_ascii_case("hidden"))
            && text::hides(value.as_bytes())
    })
}

fn read_element(reader: &mut Reader, element: &Element<'_>) {
    let (node, children) = (element.node, &element.children);
    match &node.kind {
        // The template shows the title.
        Kind::Heading(heading) if heading.is_title => {}
        Kind::Heading(heading) => {
            let (level, id) = (heading.shown_level(), Some(heading.id.as_str().into()));
            reader.block(Some(Heading { level, id }), |reader| {
                read_elements(reader, children);
            });
        }
        Kind::CodeBlock(block) if block.execution.is_hidden => {}
        Kind::CodeBlock(block) if let Resolution::Diagram(diagram) = &element.resolution => {
            for text in diagram.texts().into_iter().chain(block.title.as_deref()) {
                reader.block(None, |reader| reader.text(text));
            }
        }
        Kind::CodeBlock(block) => {
            let code = element.code_block(block).without_hidden_lines();
            for text in block.title.iter().chain([&code]) {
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
        Kind::Code(_) => reader.text(element.code()),
        Kind::Value(_) => reader.text(element.value()),
        Kind::Link(_) if children.is_empty() => reader.text(element.value()),
        Kind::Icon(icon) if let Picture::Emoji(emoji) = icon.picture => reader.text(emoji),
        Kind::Break | Kind::Image(_) | Kind::Icon(_) => reader.text(" "),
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
