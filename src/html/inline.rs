//! Writes icons, styled text and lists of attributes.

use super::body::{Writer, split_title};
use super::formulas::take_attribute;
use super::grammars::highlighted;
use crate::base::diagnostic::{Code, Severity};
use crate::base::text::escape;
use crate::document::{Icon, Kind, Picture, Style, TOC_LABEL};
use crate::resolve::Element;

impl Icon {
    /// The class `twemoji` is the one that style sheets for MkDocs select.
    pub(super) fn to_html(&self) -> String {
        match (&self.picture, &self.label) {
            (Picture::Emoji(emoji), _) => format!(r#"<span class="emoji">{emoji}</span>"#),
            (Picture::Svg(svg), label) => {
                let role = label
                    .as_ref()
                    .map_or(r#"aria-hidden="true""#.into(), |label| {
                        format!(r#"role="img" aria-label="{}""#, escape(label))
                    });
                // The icon in another page's title has its size and colour without a style sheet.
                let tag = svg.split('>').next().unwrap_or_default();
                let mut opening = "<svg".to_owned();
                for (name, value) in [
                    ("width", "1em"),
                    ("height", "1em"),
                    ("fill", "currentColor"),
                ] {
                    if !tag.contains(&format!(" {name}=")) {
                        opening += &format!(r#" {name}="{value}""#);
                    }
                }
                let svg = svg.replacen("<svg", &opening, 1);
                format!(r#"<span class="icon twemoji" {role}>{svg}</span>"#)
            }
        }
    }
}

/// Returns the list of attributes that ends a block's text.
pub(crate) fn own_attributes<'e, 'a>(block: &'e Element<'a>) -> Option<&'e Element<'a>> {
    block
        .children
        .iter()
        .find_map(|child| match child.node.kind {
            Kind::Attributes { of_block: true } => Some(child),
            Kind::Marked(_) => own_attributes(child),
            _ => None,
        })
}

/// Returns the words that stand for a heading in the contents.
pub(super) fn toc_label<'e, 'a>(heading: &'e Element<'a>) -> &'e [Element<'a>] {
    let is_label =
        |it: &&Element<'_>| matches!(&it.node.kind, Kind::Attribute(name) if &**name == TOC_LABEL);
    let label = own_attributes(heading).and_then(|list| list.children.iter().find(is_label));
    &label.unwrap_or(heading).children
}

impl Writer<'_> {
    pub(super) fn styled(&mut self, style: Style, children: &[Element<'_>]) {
        let ((tag, class), (words, title)) = (style.tag(), split_title(children));
        let class = class.map_or(String::new(), |class| format!(r#" class="{class}""#));
        self.wrap(&format!("<{tag}{class}"), title, ">");
        self.wrap("", words, &format!("</{tag}>"));
    }

    pub(super) fn inline_code(&mut self, element: &Element<'_>) {
        let language = element
            .children
            .first()
            .map(|it| it.node.text().to_lowercase());
        self.push("<code>");
        match language.and_then(|language| highlighted(element.code(), &language)) {
            Some(html) => self.push(&html),
            None => super::unbroken::push_code(&mut self.body.html, element.code()),
        }
        self.push("</code>");
    }

    /// Adds a list's attributes to the first tag that was written from `start` on.
    pub(super) fn add_attributes(&mut self, start: usize, list: &Element<'_>) {
        let items = list
            .children
            .iter()
            .filter_map(|item| match &item.node.kind {
                Kind::Attribute(name) if &**name != TOC_LABEL => Some((&**name, item)),
                _ => None,
            });
        let written = self.body.html.split_off(start);
        let Some((tag, rest)) = written.split_once('>') else {
            let message = "the template writes the page's title, which takes only an id";
            let note = |(_, it): (_, &Element<'_>)| {
                it.node
                    .location
                    .warning(Code::Unsupported, message, "style `h1` in a style sheet")
            };
            return self.report.extend(
                items
                    .take(1)
                    .map(|it| note(it).with_severity(Severity::Note)),
            );
        };
        let end = if tag.ends_with(" /") { " />" } else { ">" };
        let mut tag = std::borrow::Cow::Borrowed(tag.trim_end_matches(" /"));
        for (name, item) in items {
            self.within_markup(&item.children);
            let mut value = self.body.html.split_off(start);
            if name == "style" {
                // With an id in its selector, the rule wins over the theme's, as the attribute would.
                let attribute = self
                    .body
                    .formula_styles
                    .attribute_for(":not(#none)", &value);
                take_attribute(&mut tag, " data-style=\"");
                tag = format!("{tag} {attribute}").into();
                continue;
            }
            match (name, take_attribute(&mut tag, &format!(" {name}=\""))) {
                ("class", Some(classes)) => value = format!("{classes} {value}"),
                // The evidence links back to a claim by the id that it had.
                ("id", Some(id)) => tag = format!(r#"<span id="{id}"></span>{tag}"#).into(),
                _ => {}
            }
            tag = format!(r#"{tag} {name}="{value}""#).into();
        }
        write!(self, "{tag}{end}{rest}");
    }
}
