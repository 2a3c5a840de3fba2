//! Writes titles with their formulas and markup.

use tera::Value;

use super::body::Writer;
use super::formulas::FormulaStyles;
use crate::base::text::escape;
use crate::document::Kind;
use crate::resolve::{Element, Piece, ResolvedPage, Title};

impl Title {
    /// A formula keeps its colours and sizes only if `styles` are those of the page.
    pub(super) fn to_html(&self, styles: &mut FormulaStyles) -> String {
        if self.pieces.is_empty() {
            return escape(&self.text).into_owned();
        }
        let html = self.pieces.iter().map(|piece| match piece {
            Piece::Text(text) => escape(text).into_owned(),
            Piece::MathMl(mathml) => styles.extract(mathml),
            Piece::Icon(icon) => icon.to_html(),
            Piece::Start(tag) => format!("<{tag}>"),
            Piece::End(tag) => format!("</{tag}>"),
        });
        html.collect()
    }

    pub(super) fn to_value(&self) -> Value {
        match self.pieces[..] {
            [] => self.text.as_str().into(),
            _ => Value::safe_string(&self.to_html(&mut FormulaStyles::default())),
        }
    }
}

impl Writer<'_> {
    /// Writes the page's own title like any heading, with its links, images and footnotes, unless it is only words.
    pub(super) fn own_title(&mut self, page: &ResolvedPage<'_>) {
        let is_title =
            |it: &&Element<'_>| matches!(&it.node.kind, Kind::Heading(it) if it.is_title);
        let heading = || Some(&page.body.iter().find(is_title)?.children);
        let first = page.document.first_heading();
        let is_only_shown = first.is_some_and(|(_, heading)| heading.is_only_shown);
        let written = page.title.as_ref().filter(|_| !is_only_shown);
        let title = match written.or_else(heading).map(Vec::as_slice) {
            // The template tells the title's language.
            Some([only]) if matches!(only.node.kind, Kind::Marked(_)) => &only.children,
            title => title.unwrap_or_default(),
        };
        if is_only_shown
            || !title
                .iter()
                .all(|it| matches!(it.node.kind, Kind::Text(_) | Kind::Value(_)))
        {
            self.wrap("", title, "");
            self.body.title = Some(std::mem::take(&mut self.body.html));
        }
    }
}
