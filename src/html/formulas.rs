//! Sets the MathML of formulas into a page.

use std::borrow::Cow;
use std::collections::HashMap;

use xxhash_rust::xxh3::xxh3_64;

use super::body::Writer;
use crate::base::text::escape;
use crate::document::Formula;
use crate::resolve::Element;

/// A Content-Security-Policy blocks `style` attributes, so those of formulas and of lists of attributes move to this style sheet.
#[derive(Default)]
pub(super) struct FormulaStyles {
    pub css: String,
    /// The style that each value of `data-style` stands for.
    known: HashMap<String, String>,
}

impl Writer<'_> {
    pub(super) fn formula(&mut self, formula: &Formula, element: &Element<'_>) {
        let mathml = match element.mathml() {
            Ok(mathml) if !formula.is_broken => self.body.formula_styles.extract(mathml),
            // In another tool's project this is only a warning, so readers get the source.
            faulty => {
                self.report.extend(faulty.err().cloned());
                format!("<code>{}</code>", escape(formula.latex.trim()))
            }
        };
        self.body.may_be_wide = true;
        if formula.is_display {
            write!(
                self,
                r#"<span class="formula" tabindex="0">{mathml}</span>"#
            );
        } else {
            self.push(&mathml);
        }
    }

    /// Reports the broken formulas in an element that is shown only as plain text.
    pub(super) fn check_formulas(&mut self, element: &Element<'_>) {
        element.walk(&mut |inner| self.report.extend(inner.mathml().err().cloned()));
    }
}

impl FormulaStyles {
    /// Returns the MathML with a `data-style` in place of each tag's attributes of style.
    pub(super) fn extract(&mut self, mathml: &str) -> String {
        let mut result = String::with_capacity(mathml.len());
        // A `<` in text is escaped, so each piece is a tag and the text after it.
        for piece in mathml.split_inclusive('<') {
            let tag = piece.split_once('>').map_or("", |(tag, _)| tag);
            let tag = tag.trim_end_matches('/');
            result += &self.restyled(tag);
            result += &piece[tag.len()..];
        }
        result
    }

    /// MathML Core allows `displaystyle` and `scriptlevel` on any element, but HTML checkers do not,
    /// so each becomes the property that it stands for.
    fn restyled<'a>(&mut self, tag: &'a str) -> Cow<'a, str> {
        let mut tag = Cow::Borrowed(tag);
        let declarations = [
            take_attribute(&mut tag, " displaystyle=\"").map(|value| {
                let style = if value == "true" { "normal" } else { "compact" };
                format!("math-style: {style}")
            }),
            take_attribute(&mut tag, " scriptlevel=\"").map(|level| format!("math-depth: {level}")),
            take_attribute(&mut tag, " style=\""),
        ];
        let style = Vec::from_iter(declarations.into_iter().flatten()).join("; ");
        if style.is_empty() {
            return tag;
        }
        format!("{tag} {}", self.attribute_for("math ", &style)).into()
    }

    /// Returns the attribute that gives `style` to an element. Its rule's selector starts with `scope`.
    pub(super) fn attribute_for(&mut self, scope: &str, style: &str) -> String {
        let hash = xxh3_64(format!("{scope}{style}").as_bytes()) as u32;
        let attribute = format!("data-style=\"{hash:08x}\"");
        if self
            .known
            .insert(format!("{hash:08x}"), style.into())
            .is_none()
        {
            self.css += &format!("{scope}[{attribute}] {{ {style} }}\n");
        }
        attribute
    }

    pub(super) fn get(&self, hash: &str) -> Option<&str> {
        Some(self.known.get(hash)?)
    }
}

/// Removes the attribute that starts with `opening` from a tag, and returns its value.
pub(super) fn take_attribute(tag: &mut Cow<'_, str>, opening: &str) -> Option<String> {
    let (before, rest) = tag.split_once(opening)?;
    let (value, after) = rest.split_once('"')?;
    let value = value.to_owned();
    *tag = format!("{before}{after}").into();
    Some(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn attributes_of_style_move_to_the_sheet_and_text_stays() {
        let mut styles = FormulaStyles::default();
        let text = r#"<mtext>a > b style="c" scriptlevel="1"</mtext>"#;
        let tag = r#"<mfrac displaystyle="false" scriptlevel="1" id="a" style="color: red"/>"#;
        let mathml = styles.extract(&format!("{tag}{text}{tag}"));
        let (attribute, rule) = styles.css["math [".len()..].split_once(']').unwrap();
        let tag = format!(r#"<mfrac id="a" {attribute}/>"#);
        assert_eq!(mathml, format!("{tag}{text}{tag}"));
        assert_eq!(
            rule,
            " { math-style: compact; math-depth: 1; color: red }\n"
        );
    }
}
