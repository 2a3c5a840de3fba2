//! Gathers the text of a page that is worth finding, block by block.
//!
//! It reads the HTML that others wrote: templates, tags in Markdown, static files and MathML.

use crate::base::html_events::{self, Event};

const BODY: &[u8] = b"data-pagefind-body";
const IGNORE: &[u8] = b"data-pagefind-ignore";

/// A heading, a paragraph, a cell or the like.
#[derive(Debug, PartialEq)]
pub(super) struct Block {
    pub heading: Option<Heading>,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Heading {
    pub level: u8,
    pub id: Option<String>,
}

#[derive(Clone, Default)]
struct Element {
    name: String,
    in_body: bool,
    ignored: bool,
    in_formula: bool,
    heading: Option<Heading>,
}

/// Keeps the text within `data-pagefind-body` and outside `data-pagefind-ignore`.
#[derive(Default)]
pub(super) struct Reader {
    open: Vec<Element>,
    /// The element whose start tag is being read.
    starting: Element,
    /// The attribute that is being read is the id of a heading.
    in_heading_id: bool,
    text: String,
    /// Where in `text` the last formula began.
    formula_start: usize,
    blocks: Vec<Block>,
}

/// Returns the text of an HTML file that was not rendered from a page.
pub(super) fn blocks(html: &[u8]) -> Vec<Block> {
    let mut reader = Reader::default();
    if memchr::memmem::find(html, BODY).is_some() {
        reader.read_html(html);
    }
    reader.finish()
}

impl Reader {
    /// Reads a part of the page. Its tags may be closed by a later part.
    pub(super) fn read_html(&mut self, html: &[u8]) {
        html_events::read(html, &mut |event| self.read(&event));
    }

    pub(super) fn text(&mut self, text: &str) {
        if self
            .open
            .last()
            .is_some_and(|element| element.in_body && !element.ignored)
        {
            self.text += text;
        }
    }

    /// Makes a block of its own of the text that `read` adds.
    pub(super) fn block(&mut self, heading: Option<Heading>, read: impl FnOnce(&mut Self)) {
        self.end_block();
        let (depth, element) = (self.open.len(), self.child(b""));
        self.open.push(Element {
            heading: heading.or(element.heading),
            ..element
        });
        read(self);
        self.end_block();
        self.open.truncate(depth);
    }

    pub(super) fn finish(mut self) -> Vec<Block> {
        self.end_block();
        self.blocks
    }

    fn read(&mut self, event: &Event<'_>) {
        match *event {
            Event::OpenStartTag { name } => self.starting = self.child(name),
            Event::AttributeName { name } => {
                self.starting.in_body |= name == BODY;
                self.starting.ignored |= name == IGNORE;
                self.in_heading_id =
                    name == b"id" && level(self.starting.name.as_bytes()).is_some();
            }
            Event::AttributeValue { value } if self.in_heading_id => {
                if let Some(heading) = &mut self.starting.heading {
                    heading.id = Some(String::from_utf8_lossy(value).into_owned());
                }
            }
            // A displayed formula is noise in an excerpt, but a sentence needs its inline ones.
            Event::AttributeValue { value: b"block" } if self.starting.name == "math" => {
                self.omit_formula()
            }
            Event::CloseStartTag { self_closing } => {
                self.note_formula();
                let element = std::mem::take(&mut self.starting);
                self.separate(&element);
                if !self_closing && !is_void(&element.name) {
                    self.open.push(element);
                }
            }
            Event::EndTag { name } => {
                if let Some(depth) = self
                    .open
                    .iter()
                    .rposition(|element| element.name.as_bytes() == name)
                {
                    self.separate(&self.open[depth].clone());
                    self.open.truncate(depth);
                }
            }
            Event::String { value } => self.text(&String::from_utf8_lossy(value)),
            _ => {}
        }
    }

    fn child(&self, name: &[u8]) -> Element {
        let outermost = Element::default();
        let parent = self.open.last().unwrap_or(&outermost);
        let own = level(name).map(|level| Heading { level, id: None });
        let heading = own.or_else(|| parent.heading.clone());
        let name = String::from_utf8_lossy(name).into_owned();
        Element {
            in_body: parent.in_body,
            ignored: parent.ignored || is_never_prose(&name),
            in_formula: parent.in_formula || name == "math",
            heading,
            name,
        }
    }

    /// Leaves an ellipsis, so that the sentence which leads to the formula does not seem to end without it.
    fn omit_formula(&mut self) {
        if self.starting.in_body && !self.starting.ignored {
            let earlier = self
                .blocks
                .last_mut()
                .filter(|block| block.heading.is_none() && self.text.trim().is_empty());
            earlier
                .map_or(&mut self.text, |block| &mut block.text)
                .push_str(" … ");
        }
        self.starting.ignored = true;
    }

    /// A power or a fraction would read as another number on one line, so its whole formula is left out.
    fn note_formula(&mut self) {
        match self.starting.name.as_str() {
            "math" => self.formula_start = self.text.len(),
            "mfrac" | "mover" | "mroot" | "msqrt" | "msubsup" | "msup" | "mtable" | "munder"
            | "munderover"
                if self.starting.in_formula && self.starting.in_body && !self.starting.ignored =>
            {
                self.text
                    .truncate(self.text.floor_char_boundary(self.formula_start));
                self.text.push('…');
                self.starting.ignored = true;
                for element in self.open.iter_mut().filter(|it| it.in_formula) {
                    element.ignored = true;
                }
            }
            _ => {}
        }
    }

    /// Parts the words on the two sides of a start or end tag, unless its element is inline.
    fn separate(&mut self, element: &Element) {
        match element.name.as_str() {
            "br" | "img" | "sup" => self.text.push(' '),
            "a" | "abbr" | "b" | "bdi" | "cite" | "code" | "data" | "del" | "dfn" | "em" | "i"
            | "ins" | "kbd" | "mark" | "q" | "s" | "samp" | "small" | "span" | "strong" | "sub"
            | "time" | "u" | "var" | "wbr" => {}
            _ if element.in_formula => {}
            _ => self.end_block(),
        }
    }

    fn end_block(&mut self) {
        let text = self.text.trim();
        if !text.is_empty() {
            self.blocks.push(Block {
                heading: self.open.last().and_then(|it| it.heading.clone()),
                text: text.to_owned(),
            });
        }
        self.text.clear();
    }
}

fn level(name: &[u8]) -> Option<u8> {
    match name {
        [b'h', level @ b'1'..=b'6'] => Some(level - b'0'),
        _ => None,
    }
}

fn is_void(name: &str) -> bool {
    matches!(
        name,
        "area"
            | "br"
            | "col"
            | "embed"
            | "hr"
            | "img"
            | "input"
            | "link"
            | "meta"
            | "source"
            | "wbr"
    )
}

fn is_never_prose(name: &str) -> bool {
    matches!(
        name,
        "form" | "iframe" | "nav" | "noscript" | "script" | "style" | "svg" | "template"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(body: &str) -> Vec<String> {
        let html = format!("<p>before</p><main data-pagefind-body>{body}</main><p>after</p>");
        blocks(html.as_bytes())
            .into_iter()
            .map(|block| block.text)
            .collect()
    }

    #[test]
    fn a_page_without_the_mark_has_no_text() {
        assert_eq!(
            blocks(b"<p>Write data-pagefind-body in the template.</p>"),
            []
        );
    }

    #[test]
    fn blocks_and_breaks_part_words_but_emphasis_does_not() {
        let found = texts(
            "<p>un<em>like</em>ly &lt;b&gt;<br>x</p><table><tr><th>a</th><td>b</td></tr></table>",
        );
        assert_eq!(found, ["unlikely <b> x", "a", "b"]);
    }

    #[test]
    fn what_is_ignored_ends_with_its_element() {
        let body = "<div data-pagefind-ignore><div>a</div><p>b</div>c<img data-pagefind-ignore>d\
                    <svg><path/><text>e</text></svg><script>'</main>'</script>f";
        assert_eq!(texts(body), ["c d", "f"]);
    }

    #[test]
    fn only_inline_formulas_are_kept() {
        let body = r#"<p>If <math><mi>a</mi><mo>=</mo><mn>0</mn></math>:<math display="block"><mi>b</mi></math></p>"#;
        assert_eq!(texts(body), ["If a=0: …"]);
        assert_eq!(
            texts(r#"<p>It is</p><p><math display="block"><mi>b</mi></math></p>"#),
            ["It is … "]
        );
    }

    #[test]
    fn a_formula_that_would_be_false_on_one_line_is_left_out() {
        let power = "<mn>4</mn><mo>=</mo><msup><mn>2</mn><mn>2</mn></msup><mo>+</mo><mn>0</mn>";
        let body = format!("<p>So <math>{power}</math>, and <math><mi>x</mi></math>.</p>");
        assert_eq!(texts(&body), ["So …, and x."]);
    }

    #[test]
    fn headings_keep_their_level_and_id() {
        let found = blocks(b"<div data-pagefind-body>a<h2 id=x class=y>b <em id=z>c</em></h2>d");
        let (level, id) = (2, Some("x".to_owned()));
        assert_eq!(
            Vec::from_iter(found.into_iter().map(|block| block.heading)),
            [None, Some(Heading { level, id }), None]
        );
    }
}
