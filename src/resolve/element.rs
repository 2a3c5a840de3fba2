//! The tree of a resolved page: each node of the document, with what it stands for.

use std::cell::OnceCell;
use std::sync::Arc;

use super::Title;
use crate::base::diagnostic::Diagnostic;
use crate::diagram::Diagram;
use crate::document::{CodeBlock, Kind, Node, Picture, Style, math};
use crate::figure::{Figure, Table};
use crate::locale::Locale;
use crate::module::Card;

pub(crate) struct Element<'a> {
    pub node: &'a Node,
    pub resolution: Resolution<'a>,
    pub children: Vec<Element<'a>>,
}

/// What resolving added to a node.
pub(crate) enum Resolution<'a> {
    /// The node needs nothing from outside the page, or its error is reported.
    None,
    /// A value as the page's language prints it, or inline code with its facts filled in.
    Value(String),
    /// A code block with its facts filled in.
    Code(Box<CodeBlock>),
    Diagram(Arc<Diagram>),
    Address(Address<'a>),
    /// The language of a segment that stands untranslated.
    Language(&'a Locale),
    /// A link that takes its words from what it leads to. The URL is relative to the page.
    Reference {
        url: String,
        words: Title,
    },
    /// The MathML is made when it is first asked for.
    Formula(OnceCell<Result<String, Diagnostic>>),
    Figure(Box<Figure>),
    Table(Box<Table>),
    Card {
        card: Box<Card>,
        number: usize,
        has_script: bool,
    },
}

pub(crate) enum Address<'a> {
    /// A URL that is ready to write: one relative to the page, or one with its facts filled in.
    Local(String),
    /// An address as its writer typed it, which may still need percent-encoding.
    External(&'a str),
}

impl<'a> Element<'a> {
    /// Returns the MathML of a formula, with its values in place.
    pub(crate) fn mathml(&self) -> Result<&str, &Diagnostic> {
        let Resolution::Formula(mathml) = &self.resolution else {
            return Ok("");
        };
        let convert = || {
            let operands = self
                .children
                .iter()
                .filter(|child| matches!(child.node.kind, Kind::Operand(_)));
            let values: Vec<String> = operands.map(|operand| operand.value().to_owned()).collect();
            self.node.to_mathml(&values)
        };
        mathml.get_or_init(convert).as_deref()
    }

    /// Returns the printed value of a placeholder or the words of a reference. It is empty after an error.
    pub(crate) fn value(&self) -> &str {
        match &self.resolution {
            Resolution::Value(printed) => printed,
            Resolution::Reference { words, .. } => &words.text,
            _ => "",
        }
    }

    /// Returns the text of inline code, as the reader sees it.
    pub(crate) fn code(&self) -> &str {
        match &self.resolution {
            Resolution::Value(filled) => filled,
            _ => self.node.code_or_address().unwrap_or_default(),
        }
    }

    /// Returns this element's code block, which is `written` in the page, as the reader sees it.
    pub(crate) fn code_block<'e>(&'e self, written: &'e CodeBlock) -> &'e CodeBlock {
        match &self.resolution {
            Resolution::Code(filled) => filled,
            _ => written,
        }
    }

    /// Returns the words of the image that is all of `content`, without its title.
    pub(crate) fn image_words(content: &[Self]) -> &[Self] {
        match content {
            [image, lists @ ..]
                if matches!(image.node.kind, Kind::Image(_))
                    && lists
                        .iter()
                        .all(|it| matches!(it.node.kind, Kind::Attributes { .. })) =>
            {
                match &image.children[..] {
                    [words @ .., last] if matches!(last.node.kind, Kind::Attribute(_)) => words,
                    words => words,
                }
            }
            _ => &[],
        }
    }

    /// Returns the name of the HTML tag that this is, and whether it is a start tag.
    pub(super) fn html_tag(&self) -> Option<(&'a str, bool)> {
        match &self.node.kind {
            Kind::StartTag(name) => Some((name, true)),
            Kind::EndTag(name) => Some((name, false)),
            Kind::RawTag => {
                let tag = self.node.text();
                let mut words = tag.trim_start_matches(['<', '/']).split([' ', '>']);
                Some((words.next()?, !tag.starts_with("</")))
            }
            _ => None,
        }
    }

    /// Calls `visit` on this element and on all inside it, in reading order.
    pub(crate) fn walk<'e>(&'e self, visit: &mut impl FnMut(&'e Element<'a>)) {
        visit(self);
        for child in &self.children {
            child.walk(visit);
        }
    }
}

/// Returns the words of inline elements on one line, for a place where no markup can stand.
pub(crate) fn plain_text(elements: &[Element<'_>]) -> String {
    let mut text = String::new();
    write_text(elements, false, &mut text);
    let on_one_line = |c: char| match c {
        '\n' => ' ',
        _ if c.is_ascii_control() && c != '\t' => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.trim().chars().map(on_one_line).collect()
}

/// Appends the words of inline elements. `with_images` includes the text alternatives of images.
pub(crate) fn write_text(elements: &[Element<'_>], with_images: bool, text: &mut String) {
    let mut script = None;
    for element in elements {
        // `10<sup>3</sup>` must not read as 103. `H<sub>2</sub>O` reads well as H2O.
        match element.html_tag() {
            Some(("sup", true)) => script = Some((text.len(), "^")),
            Some(("sub", true)) if text.ends_with(char::is_numeric) => {
                script = Some((text.len(), "_"))
            }
            Some(("sup" | "sub", false)) if let Some((start, sign)) = script.take() => {
                let inside = math::bracketed(&text.split_off(start));
                text.extend([sign, &inside]);
            }
            _ => {}
        }
        match &element.node.kind {
            Kind::Text(_) => *text += element.node.text(),
            Kind::Code(_) => *text += element.code(),
            Kind::Break => text.push('\n'),
            Kind::Value(_) => *text += element.value(),
            Kind::Link(_) if element.children.is_empty() => *text += element.value(),
            Kind::Formula(_) => *text += &math::to_text(element.mathml().unwrap_or_default()),
            Kind::Icon(icon) if let Picture::Emoji(emoji) = icon.picture => *text += emoji,
            Kind::Styled(Style::Superscript) => {
                let inside = plain_text(&element.children);
                let is_ordinal = ["st", "nd", "rd", "th"].contains(&&*inside);
                *text += &if is_ordinal {
                    inside
                } else {
                    format!("^{}", math::bracketed(&inside))
                };
            }
            Kind::Image(_) if !with_images => {}
            Kind::Attribute(_) | Kind::RawTag => {}
            _ => write_text(&element.children, with_images, text),
        }
    }
}
