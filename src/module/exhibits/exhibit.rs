//! One figure, table or card. It is read once, and drawn for each language.

use indexmap::IndexMap;
use toml::Spanned;

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::{Source, Span};
use crate::facts::Evaluated;
use crate::files::toml_text::TomlText;
use crate::locale::Language;
use crate::module::values::Evaluator;
use crate::solvers::{SolverError, View};

/// A page's labels for one figure or table.
pub(crate) type Labels = IndexMap<String, String>;

type Draw<T> = Box<dyn Fn(&Language, &Labels) -> Result<T, SolverError> + Send + Sync>;

pub(crate) struct Exhibit<T> {
    draw: Draw<T>,
    /// The keys that a page may give labels for.
    pub label_keys: Vec<String>,
    /// Where the value of each key stands in the module, for errors that only drawing finds.
    pub(super) key_spans: Vec<(String, Span)>,
}

impl<T: 'static> Exhibit<T> {
    pub(super) fn new(
        label_keys: Vec<String>,
        draw: impl Fn(&Language, &Labels) -> Result<T, SolverError> + Send + Sync + 'static,
    ) -> Self {
        Self {
            draw: Box::new(draw),
            label_keys,
            key_spans: Vec::new(),
        }
    }

    pub(super) fn of_solver(view: View<T>) -> Self {
        Self::new(Vec::new(), move |language, _| view(language))
    }

    /// Draws the exhibit. An error points into `module` if one of its keys is at fault. Otherwise
    /// the caller gives it a place.
    pub(crate) fn draw(
        &self,
        language: &Language,
        labels: &Labels,
        module: &Source,
    ) -> Result<T, Diagnostic> {
        (self.draw)(language, labels).map_err(|failure| {
            let span = self
                .key_spans
                .iter()
                .find(|(key, _)| failure.keys.first() == Some(key));
            let error = Diagnostic::from(failure);
            match span {
                Some((_, span)) => error.at(module, span.clone()),
                None => error,
            }
        })
    }
}

/// Evaluates the numbers of a chart or the rows of a table, which must come from the facts.
pub(super) fn evaluate_data(
    toml: TomlText<'_>,
    evaluator: &Evaluator<'_>,
    text: &Spanned<String>,
    report: &mut Vec<Diagnostic>,
) -> Option<Evaluated> {
    let evaluated = evaluator.evaluate(text, report)?;
    if evaluated.provenance.is_constant {
        report.push(toml.locate(shows_no_fact("this"), text.span()));
    }
    Some(evaluated)
}

pub(crate) fn shows_no_fact(subject: &str) -> Diagnostic {
    let message =
        format!("{subject} reads no fact, so it would show the same whatever the facts are");
    Diagnostic::error(Code::Expression, message)
        .hint("keep the numbers in a data file, and name them here; `proofpress facts MODULE` lists the facts")
}
