//! A number that a module's author typed into a text or a unit, such as the 40 of `'40 runs'`. It
//! would not follow the data, so a page that shows it is told.

use super::Fact;
use crate::base::source::Span;

#[derive(Clone, PartialEq)]
pub(crate) struct Typed {
    pub word: String,
    /// The place in the module's file.
    pub span: Span,
    pub is_unit: bool,
    /// The name of that module, if another one has read the number through `from`.
    pub module: Option<String>,
}

impl Typed {
    /// Tells whether printing `fact` would show the word.
    pub(crate) fn is_in(&self, fact: &Fact) -> bool {
        match fact.plain() {
            Fact::List(items) | Fact::Tuple(items) => items.iter().any(|item| self.is_in(item)),
            Fact::Table(table) => table.values().any(|entry| self.is_in(entry)),
            Fact::Text(text) => !self.is_unit && text.contains(&self.word),
            _ => {
                let unit = fact.format().unit.as_ref();
                self.is_unit && unit.is_some_and(|unit| unit.contains(&self.word))
            }
        }
    }
}
