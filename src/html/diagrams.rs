//! Sets a diagram into a page, above a fold that says the same in words.

use super::body::Writer;
use crate::base::text::escape;
use crate::diagram::{Diagram, Line};
use crate::document::CodeBlock;

/// The size of a diagram's letters in pixels, where it has room and where it has none. It then scrolls.
const LETTERS: [i32; 2] = [15, 11];

impl Writer<'_> {
    pub(super) fn diagram(&mut self, diagram: &Diagram, block: &CodeBlock) {
        self.body.diagrams += 1;
        let [unnamed, as_text] =
            ["blocks.diagram", "blocks.diagram_text"].map(|key| self.language.word(key));
        let name = diagram.title.as_deref().or(block.title.as_deref());
        let name = escape(name.unwrap_or(&unnamed));
        let [left, top, width, height] = diagram.view_box;
        let [widest, narrowest] = LETTERS.map(|size| width * size / 16);
        let tallest = height * LETTERS[0] / 16;
        self.start_line();
        self.push(r#"<figure class="diagram""#);
        if let Some(id) = &block.id {
            write!(self, r#" id="{}""#, escape(id));
        }
        // The empty picture holds the frame open, since a page may have no `style` that says how far.
        write!(
            self,
            r#"><div class="scroll" tabindex="0" role="group" aria-label="{}"><div><svg width="{narrowest}" height="0" aria-hidden="true"></svg><svg role="img" aria-label="{name}" width="{widest}" height="{tallest}" viewBox="{left} {top} {width} {height}">"#,
            escape(&unnamed)
        );
        let description = diagram.description.as_deref().map(escape);
        if let Some(description) = &description {
            write!(self, "<desc>{description}</desc>");
        }
        self.push(&diagram.shapes(&format!("diagram:{}:", self.body.diagrams)));
        write!(
            self,
            "</svg></div></div>\n<details><summary>{}</summary>",
            escape(&as_text)
        );
        for text in diagram.title.iter().chain(&diagram.description) {
            write!(self, r#"<p dir="auto">{}</p>"#, escape(text));
        }
        self.outline(&diagram.outline);
        self.push("</details>");
        if let Some(title) = &block.title {
            write!(self, "<figcaption>{}</figcaption>", escape(title));
        }
        self.push("</figure>\n");
    }

    /// An arrow is not mirrored in text that runs from right to left, so each line runs from the left.
    fn outline(&mut self, lines: &[Line]) {
        if lines.is_empty() {
            return;
        }
        self.push(r#"<ul dir="ltr">"#);
        for line in lines {
            write!(self, "<li>{}", escape(&line.text));
            self.outline(&line.under);
            self.push("</li>");
        }
        self.push("</ul>");
    }
}
