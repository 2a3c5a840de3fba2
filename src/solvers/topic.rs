//! What a built-in solver implements.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::base::diagnostic::{Code, suggest};
use crate::base::progress::Progress;
use crate::figure::{Figure, Table};
use crate::locale::Language;

/// A solved module. What it serialises are its facts.
pub(crate) trait Topic: Serialize + Send + Sync + Sized + 'static {
    /// As in `solver = "nim"`. Also names its section of `ui.toml` and its card's files.
    const NAME: &'static str;
    /// The module's `[input]`.
    type Input: DeserializeOwned;
    /// An enum with a struct variant for each `kind` under `[figures.NAME]`; the other keys are its fields.
    type Figure: DeserializeOwned + Send + Sync;
    /// Likewise for `[tables.NAME]`.
    type Table: DeserializeOwned + Send + Sync;
    /// The keys under `[cards.NAME]`.
    type Card: DeserializeOwned + Send + Sync;

    /// Refuses all that is wrong with the input together, before taking memory for any of it.
    fn solve(input: Self::Input, progress: &Progress) -> Result<Self, Vec<SolverError>>;

    fn figure(&self, figure: &Self::Figure, language: &Language) -> Result<Figure, SolverError>;

    fn table(&self, table: &Self::Table, language: &Language) -> Result<Table, SolverError>;

    fn card(&self, card: &Self::Card, language: &Language) -> Result<Card, SolverError>;

    /// What was searched, shown under the evidence.
    fn overview(&self, language: &Language) -> Option<Table>;

    /// How many cases stand behind the facts under `group.name`, such as `spaces.three_heaps`.
    fn cases(&self, group: &str, name: &str) -> Option<Cases>;
}

pub(crate) struct Cases {
    pub count: u64,
    /// A key of `ui.toml` whose word takes `{{ count }}`, as in "1,331 positions".
    pub unit: &'static str,
}

pub(crate) struct Card {
    /// The variable `card` of `templates/cards/SOLVER.html`, which holds the first state.
    pub view: serde_json::Value,
    /// The tables or traces that `static/assets/cards/SOLVER.js` plays from.
    pub data: serde_json::Value,
}

/// Why a solver will not solve an input or draw a figure.
#[derive(Debug)]
pub(crate) struct SolverError {
    pub code: Code,
    pub message: String,
    pub hint: String,
    /// The keys that lead to the fault, from `[input]` or from the figure's own table.
    /// A figure's refusal without them is reported where a page asks for the figure.
    pub keys: Vec<String>,
}

impl SolverError {
    pub(crate) fn new(message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self {
            code: Code::Solver,
            message: message.into(),
            hint: hint.into(),
            keys: Vec::new(),
        }
    }

    /// Input past a limit, which `message` names.
    pub(crate) fn limit(message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self {
            code: Code::Limit,
            ..Self::new(message, hint)
        }
    }

    /// `most` is what can still be shown, such as "32 leaves".
    pub(crate) fn too_large(most: impl AsRef<str>) -> Self {
        let message = format!(
            "this figure would be too large to read: the limit is {}",
            most.as_ref()
        );
        Self::limit(
            message,
            "draw a smaller input, or leave the figure out; the facts are there either way",
        )
    }

    /// List indices count as keys.
    pub(crate) fn at(self, keys: &[&str]) -> Self {
        Self {
            keys: keys.iter().map(|key| (*key).to_owned()).collect(),
            ..self
        }
    }
}

/// The input that a figure names under `key`, as in `space = "three_heaps"`.
pub(crate) fn named<'a, T>(
    inputs: &'a indexmap::IndexMap<String, T>,
    key: &str,
    name: &str,
) -> Result<&'a T, SolverError> {
    inputs.get(name).ok_or_else(|| {
        SolverError::new(
            format!("the module's input has no {key} `{name}`"),
            suggest(name, inputs.keys().map(String::as_str)),
        )
        .at(&[key])
    })
}

/// The inputs that a figure lists under `key`, as in `positions = ["deal"]`. `noun` is what one of them is called.
pub(crate) fn each_named<'a, T>(
    inputs: &'a indexmap::IndexMap<String, T>,
    key: &str,
    noun: &str,
    names: &[String],
) -> Result<Vec<&'a T>, SolverError> {
    let find = |(index, name): (usize, &String)| {
        named(inputs, noun, name).map_err(|refusal| refusal.at(&[key, &index.to_string()]))
    };
    names.iter().enumerate().map(find).collect()
}
