//! Gathers the text of a page that is worth finding, section by section.
//!
//! It reads the HTML that others wrote: templates, tags in Markdown, static files and MathML.

use smol_str::SmolStr;

use super::page::{PageText, Section};
use crate::base::html_events::{self, Event, is_void};
use crate::base::text::byte_set;

const BODY: &[u8] = b"data-pagefind-body";
const IGNORE: &[u8] = b"data-pagefind-ignore";

#[derive(Clone)]
pub(super) struct Heading {
    pub level: u8,
    pub id: Option<SmolStr>,
}

#[derive(Clone, Default)]
struct Element {
    name: SmolStr,
    in_body: bool,
    ignored: bool,
    /// Its own tag has `hidden`, which counts once the tag is complete.
    hidden: bool,
    in_formula: bool,
    heading: Option<Heading>,
}

/// Keeps the text within `data-pagefind-body` and outside `data-pagefind-ignore` and `hidden`.
#[derive(Default)]
pub(super) struct Reader {
    open: Vec<Element>,
    /// The element whose start tag is being read.
    starting: Element,
    /// The attribute that is being read is the id of a heading.
    in_heading_id: bool,
    /// The attribute that is being read is `hidden`.
    in_hidden: bool,
    /// The block that is being read: a heading, a paragraph, a cell or the like.
    text: String,
    /// Where in `text` the last formula began.
    formula_start: usize,
    sections: Vec<Section>,
}

/// A page without the mark has no text to find, and need not be read.
pub(super) fn has_body(html: &[u8]) -> bool {
    memchr::memmem::find(html, BODY).is_some()
}

/// Returns the text of an HTML file that was not rendered from a page.
pub(super) fn of_file(html: &[u8]) -> PageText {
    let mut reader = Reader::default();
    reader.read_frame(html);
    reader.finish()
}

impl Reader {
    /// Reads a part of the page. Its tags may be closed by a later part.
    pub(super) fn read_html(&mut self, html: &[u8]) {
        html_events::read(html, &mut |event| self.read(&event));
    }

    /// Reads what a template wrote. What stands outside the marked element has no text to find, so it is skipped.
    pub(super) fn read_frame(&mut self, html: &[u8]) {
        if self.open.last().is_some_and(|element| element.in_body) {
            return self.read_html(html);
        }
        let Some(mark) = memchr::memmem::find(html, BODY) else {
            return;
        };
        // The mark may stand in a comment.
        let comment = memchr::memmem::find(&html[..mark], b"<!--");
        let start = comment.or_else(|| memchr::memrchr(b'<', &html[..mark]));
        self.read_html(&html[start.unwrap_or(0)..]);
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

    pub(super) fn finish(mut self) -> PageText {
        self.end_block();
        for section in &mut self.sections {
            section.text.shrink_to_fit();
        }
        self.sections.into()
    }

    fn read(&mut self, event: &Event<'_>) {
        match *event {
            Event::OpenStartTag { name } => self.starting = self.child(name),
            Event::AttributeName { name } => {
                self.starting.in_body |= name == BODY;
                self.starting.ignored |= name == IGNORE;
                self.in_hidden = name == b"hidden";
                self.starting.hidden |= self.in_hidden;
                self.in_heading_id =
                    name == b"id" && level(self.starting.name.as_bytes()).is_some();
            }
            Event::AttributeValue { value } if self.in_hidden => {
                self.starting.hidden = hides(value);
            }
            Event::AttributeValue { value } if self.in_heading_id => {
                if let Some(heading) = &mut self.starting.heading {
                    heading.id = Some(String::from_utf8_lossy(value).into());
                }
            }
            // A displayed formula is noise in an excerpt, but a sentence needs its inline ones.
            Event::AttributeValue { value: b"block" } if self.starting.name == "math" => {
                self.omit_formula()
            }
            Event::CloseStartTag { self_closing } => {
                self.starting.ignored |= self.starting.hidden;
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
        let name = SmolStr::new(String::from_utf8_lossy(name));
        Element {
            in_body: parent.in_body,
            ignored: parent.ignored || is_never_prose(&name),
            hidden: false,
            in_formula: parent.in_formula || name == "math",
            heading,
            name,
        }
    }

    /// Leaves an ellipsis, so that the sentence which leads to the formula does not seem to end without it.
    fn omit_formula(&mut self) {
        if self.starting.in_body && !self.starting.ignored {
            match self.sections.last_mut().map(|section| &mut section.text) {
                Some(earlier) if !earlier.is_empty() && self.text.trim().is_empty() => {
                    earlier.push_str(" …");
                }
                _ => self.text.push_str(" … "),
            }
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
            let heading = self.open.last().and_then(|it| it.heading.as_ref());
            let line = place_for(heading, &mut self.sections);
            line.reserve(text.len() + 1);
            if !line.is_empty() {
                line.push('\n');
            }
            push_with_single_spaces(line, text);
        }
        self.text.clear();
    }
}

fn push_with_single_spaces(line: &mut String, mut text: &str) {
    // Most white space is one space between words, which is copied with them.
    const BREAKS: [bool; 256] = byte_set(b"\t\n\x0c\r");
    let is_odd = |pair: &[u8]| BREAKS[usize::from(pair[1])] || pair == b"  ";
    while let Some(at) = text.as_bytes().windows(2).position(is_odd) {
        let (words, rest) = text.split_at(at + 1);
        line.extend([words.trim_ascii_end(), " "]);
        text = rest.trim_ascii_start();
    }
    line.push_str(text);
}

/// Returns the string that takes a block, which may be the heading of a new section.
fn place_for<'a>(heading: Option<&Heading>, sections: &'a mut Vec<Section>) -> &'a mut String {
    if sections.is_empty() {
        sections.push(Section::default());
    }
    let last = sections.len() - 1;
    match heading {
        Some(Heading { level: 1, .. }) if sections[0].heading.is_empty() => {
            &mut sections[0].heading
        }
        Some(Heading { id: Some(id), .. }) => {
            sections.push(Section {
                id: id.to_string(),
                ..Section::default()
            });
            &mut sections[last + 1].heading
        }
        // A heading without an id cannot be led to, so it is text of the section before it.
        _ => &mut sections[last].text,
    }
}

/// Tells whether this value of the attribute `hidden` keeps a text from those who search for it.
pub(super) fn hides(value: &[u8]) -> bool {
    !value.eq_ignore_ascii_case(b"until-found")
}

fn level(name: &[u8]) -> Option<u8> {
    match name {
        [b'h', level @ b'1'..=b'6'] => Some(level - b'0'),
        _ => None,
    }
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
        let page = of_file(html.as_bytes());
        page.sections()[0].text.lines().map(Into::into).collect()
    }

    #[test]
    fn a_page_without_the_mark_has_no_text() {
        let page = of_file(b"<p>Write data-pagefind-body in the template.</p>");
        assert!(page.sections().is_empty());
        let page = of_file(b"<!-- <b>old</b> <main data-pagefind-body> --><p>Text</p>");
        assert!(page.sections().is_empty());
    }

    #[test]
    fn blocks_and_breaks_part_words_but_emphasis_does_not() {
        let found = texts(
            "<p>un<em>like</em>ly &lt;b&gt;<br>x</p><table><tr><th>a</th><td>b</td></tr></table>",
        );
        assert_eq!(found, ["unlikely <b> x", "a", "b"]);
    }

    proptest::proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        #[test]
        fn any_run_of_white_space_is_one_space(text in "a[aя \t\n\r\x0b\x0c]{0,20}я") {
            let mut line = String::new();
            push_with_single_spaces(&mut line, &text);
            assert_eq!(line, Vec::from_iter(text.split_ascii_whitespace()).join(" "));
        }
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
            ["It is …"]
        );
    }

    #[test]
    fn a_formula_that_would_be_false_on_one_line_is_left_out() {
        let power = "<mn>4</mn><mo>=</mo><msup><mn>2</mn><mn>2</mn></msup><mo>+</mo><mn>0</mn>";
        let body = format!("<p>So <math>{power}</math>, and <math><mi>x</mi></math>.</p>");
        assert_eq!(texts(&body), ["So …, and x."]);
    }

    #[test]
    fn the_first_h1_is_the_title_and_a_heading_with_an_id_starts_a_section() {
        let page = of_file(
            b"<div data-pagefind-body>a<h1 id=t>T</h1><h2 id=x class=y>b <em id=z>c</em></h2>d<h3>e</h3>",
        );
        let sections = page.sections().iter();
        assert_eq!(
            Vec::from_iter(sections.map(|it| [&it.id, &it.heading, &it.text])),
            [["", "T", "a"], ["x", "b c", "d\ne"]]
        );
    }
}
