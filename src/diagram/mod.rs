//! Draws Mermaid diagrams, and says them in words.
//!
//! `layout` has the library merman read the source and place its shapes. We do not publish that SVG: `svg` copies
//! its shapes and words into one that the theme colours, and `outline` lists what it shows. `masks` keeps words from
//! being read as syntax on the way.
//!
//! `graph LR; a[Start] -->|yes| b[End]` gives two boxes with an arrow, and the line "Start → End: yes".

#![cfg_attr(not(feature = "diagrams"), allow(dead_code))]

#[cfg(feature = "diagrams")]
mod layout;
mod masks;
#[cfg(feature = "diagrams")]
mod outline;
#[cfg(feature = "diagrams")]
mod svg;
#[cfg(all(test, feature = "diagrams"))]
mod tests;

pub(crate) use masks::{as_words, unmasked};

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits::DIAGRAM_BYTES;

/// Stands in a diagram's shapes for the start of each id. No XML has this character.
const ID_START: &str = "\0";

pub(crate) struct Diagram {
    /// Its `accTitle`, or else its title.
    pub title: Option<String>,
    /// Its `accDescr`.
    pub description: Option<String>,
    pub outline: Vec<Line>,
    /// The left, top, width and height, in units of which a letter is 16 high.
    pub view_box: [i32; 4],
    shapes: String,
    /// The source has links, which were left out.
    pub had_links: bool,
}

/// A line of the outline, such as a class, with the lines under it, such as its members.
pub(crate) struct Line {
    pub text: String,
    pub under: Vec<Line>,
}

/// Why a diagram stays as code.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub diagnostic: Diagnostic,
    /// The line of the source, counted from 0.
    pub line: Option<usize>,
}

pub(crate) fn draw(source: &str) -> Result<Diagram, Fault> {
    if unmasked(source).len() > DIAGRAM_BYTES {
        let limit = DIAGRAM_BYTES >> 10;
        let message = format!("this diagram is larger than the limit of {limit} KiB");
        let diagnostic = Diagnostic::error(Code::Limit, message).hint("split it into several");
        return Err(Fault {
            diagnostic,
            line: None,
        });
    }
    #[cfg(feature = "diagrams")]
    return layout::draw(masks::with_tags_as_words(source));
    #[cfg(not(feature = "diagrams"))]
    Err(Fault::new(
        "this proofpress was built without the feature `diagrams`",
        "install it with its default features",
    ))
}

impl Diagram {
    /// Returns the content of its `<svg>`. Each id starts with `name`, so that a page can have a diagram twice.
    pub(crate) fn shapes(&self, name: &str) -> String {
        self.shapes.replace(ID_START, name)
    }

    /// Returns its title, its description and every line of its outline.
    pub(crate) fn texts(&self) -> Vec<&str> {
        let named = self.title.iter().chain(&self.description);
        named
            .map(String::as_str)
            .chain(texts(&self.outline))
            .collect()
    }
}

fn texts(lines: &[Line]) -> Vec<&str> {
    let with_inner = lines.iter().map(|it| [vec![&*it.text], texts(&it.under)]);
    with_inner.flatten().flatten().collect()
}

impl Fault {
    fn new(reason: &str, hint: &str) -> Self {
        let message = format!("this diagram is shown as code: {reason}");
        Self {
            diagnostic: Diagnostic::warning(Code::Diagram, message).hint(hint),
            line: None,
        }
    }
}
