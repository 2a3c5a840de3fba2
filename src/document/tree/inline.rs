//! What the inline nodes beyond CommonMark hold.

use std::borrow::Cow;

/// The attribute with the words that stand for a heading in the contents.
pub(crate) const TOC_LABEL: &str = "data-toc-label";

/// How a stretch of text is set apart.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Style {
    Highlighted,
    Underlined,
    Superscript,
    Subscript,
    /// Its last child is the `Attribute` with its meaning.
    Abbreviation,
    /// Keys that are pressed together. Its children are each `Key`, and the signs between them.
    Keys,
    Key,
    // These three are an editor's marks.
    Inserted,
    Deleted,
    Comment,
}

/// A picture in a line of text, which a page names as in `:smile:` or `:material-check:`.
#[derive(Clone, Hash)]
pub(crate) struct Icon {
    pub picture: Picture,
    /// What a screen reader says for it. An icon beside words has none.
    pub label: Option<String>,
}

#[derive(Clone, Hash)]
pub(crate) enum Picture {
    Emoji(&'static str),
    Svg(Cow<'static, str>),
}

impl Style {
    /// Returns the name of its HTML tag, and its class if it has one.
    pub(crate) fn tag(self) -> (&'static str, Option<&'static str>) {
        match self {
            Self::Highlighted => ("mark", Some("highlighted")),
            Self::Underlined => ("ins", None),
            Self::Superscript => ("sup", None),
            Self::Subscript => ("sub", None),
            Self::Abbreviation => ("abbr", None),
            Self::Keys => ("span", Some("keys")),
            Self::Key => ("kbd", None),
            Self::Inserted => ("ins", Some("critic")),
            Self::Deleted => ("del", Some("critic")),
            Self::Comment => ("span", Some("critic comment")),
        }
    }
}
