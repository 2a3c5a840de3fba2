//! Sets the MathML of formulas into a page.

use std::collections::HashSet;

use xxhash_rust::xxh3::xxh3_64;

use super::body::Writer;
use crate::document::formula::Formula;
use crate::resolve::Element;

/// A Content-Security-Policy blocks `style` attributes, so those of formulas move to this style sheet.
#[derive(Default)]
pub(super) struct FormulaStyles {
    pub css: String,
    known: HashSet<u32>,
}

impl Writer<'_> {
    pub(super) fn formula(&mut self, formula: &Formula, element: &Element<'_>) {
        let mathml = match element.mathml() {
            Ok(mathml) => self.body.formula_styles.extract(mathml),
            Err(error) => return self.report.push(error.clone()),
        };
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
    /// Returns the MathML with a `data-style` in place of each `style` attribute.
    fn extract(&mut self, mathml: &str) -> String {
        let mut pieces = mathml.split(" style=\"");
        let mut result = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let is_in_tag = result.rfind('<') > result.rfind('>');
            match piece.split_once('"').filter(|_| is_in_tag) {
                Some((style, rest)) => result += &format!(" {}{rest}", self.attribute_for(style)),
                None => result += &format!(" style=\"{piece}"),
            }
        }
        result
    }

    fn attribute_for(&mut self, style: &str) -> String {
        let hash = xxh3_64(style.as_bytes()) as u32;
        let attribute = format!("data-style=\"{hash:08x}\"");
        if self.known.insert(hash) {
            self.css += &format!("math [{attribute}] {{ {style} }}\n");
        }
        attribute
    }
}
