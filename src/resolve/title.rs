//! A title or a heading as it is shown away from its place: in the sidebar, the contents or a reference.

use super::element::{Element, Resolution, plain_text};
use crate::document::{Icon, Kind};

/// The HTML tags that a title takes along. Links, images and footnotes stay behind, since it stands in a link itself.
const TAGS: [&str; 13] = [
    "b", "code", "del", "em", "i", "kbd", "mark", "s", "small", "strong", "sub", "sup", "var",
];

#[derive(Clone, Default, Hash)]
pub(crate) struct Title {
    /// The words on one line, for places where no markup can stand: `Why 10^3 cups`.
    pub text: String,
    /// The words with their formulas and markup. This is empty where there are none.
    pub pieces: Vec<Piece>,
}

/// Each `Start` has its `End`.
#[derive(Clone, Hash)]
pub(crate) enum Piece {
    Text(String),
    MathMl(String),
    Icon(Box<Icon>),
    Start(&'static str),
    End(&'static str),
}

impl From<String> for Title {
    fn from(text: String) -> Self {
        let pieces = Vec::new();
        Self { text, pieces }
    }
}

impl Title {
    pub(crate) fn of(elements: &[Element<'_>]) -> Self {
        let mut title = Self::from(plain_text(elements));
        title.add(elements);
        if title.pieces.iter().all(|it| matches!(it, Piece::Text(_))) {
            title.pieces = Vec::new();
        }
        title
    }

    fn add(&mut self, elements: &[Element<'_>]) {
        let mut open = Vec::new();
        for element in elements {
            let (children, mathml) = (&element.children, element.mathml().unwrap_or_default());
            let text = |text: &str| Piece::Text(text.to_owned());
            match &element.node.kind {
                Kind::Text(_) => self.pieces.push(text(element.node.text())),
                Kind::Break => self.pieces.push(text(" ")),
                Kind::Code(_) => self.wrap("code", |title| title.pieces.push(text(element.code()))),
                Kind::Emphasis => self.wrap("em", |title| title.add(children)),
                Kind::Strong => self.wrap("strong", |title| title.add(children)),
                Kind::Strikethrough => self.wrap("del", |title| title.add(children)),
                Kind::Styled(style) => self.wrap(style.tag().0, |title| title.add(children)),
                Kind::Icon(icon) => self.pieces.push(Piece::Icon(icon.clone())),
                Kind::Formula(formula)
                    if !formula.is_display
                        && !mathml.contains("<a ")
                        && !mathml.contains(" id=") =>
                {
                    self.pieces.push(Piece::MathMl(mathml.to_owned()));
                }
                Kind::Link(_) | Kind::Marked(_)
                    if !matches!(element.resolution, Resolution::Reference { .. }) =>
                {
                    self.add(children)
                }
                _ => match element.html_tag() {
                    Some((name, true))
                        if let Some(tag) = TAGS.into_iter().find(|tag| *tag == name) =>
                    {
                        self.pieces.push(Piece::Start(tag));
                        open.push(tag);
                    }
                    Some((name, _)) => self
                        .pieces
                        .extend(open.pop_if(|tag| *tag == name).map(Piece::End)),
                    None => self
                        .pieces
                        .push(text(&plain_text(std::slice::from_ref(element)))),
                },
            }
        }
        self.pieces.extend(open.into_iter().rev().map(Piece::End));
    }

    fn wrap(&mut self, tag: &'static str, add_inside: impl FnOnce(&mut Self)) {
        self.pieces.push(Piece::Start(tag));
        add_inside(self);
        self.pieces.push(Piece::End(tag));
    }
}
