//! The facts of a source and of a space.

use indexmap::IndexMap;
use serde::Serialize;

use super::coding::{
    CheckCounts, CodeTree, KraftSum, WeightSpace, cost, entropy, fixed_length, is_prefix_free,
};
use super::input::{Frequencies, fit_fact};
use super::label::visible;
use crate::base::ordering::Order as _;
use crate::base::progress::Progress;
use crate::locale::Language;
use crate::solvers::SolverError;

/// The facts of a text or a table of weights, and of its Huffman code.
#[derive(Serialize)]
pub(super) struct SourceFacts {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    pub symbols: usize,
    pub total_weight: u64,
    pub total_bits: u64,
    pub fixed_length: u32,
    pub fixed_bits: u64,
    pub average_bits: f64,
    pub entropy: f64,
    pub weights: IndexMap<String, u64>,
    pub codes: IndexMap<String, String>,
    commonest: Symbol,
    pub rarest: Symbol,
    merged_weights: Vec<u64>,
    prefix_free: bool,
    kraft_sum: f64,
    complete: bool,
    round_trip: bool,
    #[serde(skip)]
    pub tree: CodeTree,
}

#[derive(Serialize)]
pub(super) struct Symbol {
    #[serde(skip)]
    pub index: usize,
    label: String,
    weight: u64,
    code: String,
}

impl SourceFacts {
    pub(super) fn solve(
        Frequencies { weights, text }: Frequencies,
        name: &str,
    ) -> Result<Self, Vec<SolverError>> {
        let table: Vec<u64> = weights.values().copied().collect();
        let symbols = table.len();
        let total_weight: u64 = table.iter().sum();
        let fixed_length = fixed_length(symbols);
        let fixed_bits = fit_fact(
            u128::from(total_weight) * u128::from(fixed_length),
            "fixed-length size",
            name,
        )?;
        let tree = CodeTree::new(&table);
        let words = tree.words();
        let total_bits = fit_fact(cost(&table, &words), "coded size", name)?;
        let kraft_sum = KraftSum::of(&words);
        let first_of_weight = |weight: Option<&u64>| {
            let index = table
                .iter()
                .position(|other| Some(other) == weight)
                .unwrap_or(0);
            Symbol {
                index,
                label: visible(&weights.keys()[index]),
                weight: table[index],
                code: words[index].clone(),
            }
        };
        let round_trip = match &text {
            Some(text) => round_trips(&tree, &words, &indices(text, &weights)),
            None => round_trips(&tree, &words, &Vec::from_iter(0..symbols)),
        };
        Ok(Self {
            text,
            symbols,
            total_weight,
            total_bits,
            fixed_length,
            fixed_bits,
            average_bits: total_bits as f64 / total_weight as f64,
            entropy: entropy(&table),
            commonest: first_of_weight(table.iter().max()),
            rarest: first_of_weight(table.iter().min()),
            merged_weights: (symbols..=tree.root())
                .map(|node| tree.weight(node))
                .collect(),
            prefix_free: is_prefix_free(&words),
            kraft_sum: kraft_sum.to_f64(),
            complete: kraft_sum.is_one(),
            round_trip,
            codes: weights.keys().cloned().zip(words).collect(),
            weights,
            tree,
        })
    }

    pub(super) fn symbol(&self, index: usize) -> &str {
        self.weights
            .get_index(index)
            .map_or("", |(symbol, _)| symbol)
    }

    /// Returns the symbol as it is drawn.
    pub(super) fn label(&self, index: usize) -> String {
        visible(self.symbol(index))
    }

    /// Returns the symbols in the order of their code words, which is their order in the tree.
    pub(super) fn in_code_order(&self) -> Vec<usize> {
        let mut order = Vec::from_iter(0..self.symbols);
        order.order_by_key(|&index| &self.codes[index]);
        order
    }
}

/// Returns the index in `weights` of each character of `text`.
pub(super) fn indices(text: &str, weights: &IndexMap<String, u64>) -> Vec<usize> {
    text.chars()
        .filter_map(|symbol| weights.get_index_of(&*symbol.encode_utf8(&mut [0; 4])))
        .collect()
}

/// Returns whether `message` is unchanged after it is encoded and decoded.
fn round_trips(tree: &CodeTree, words: &[String], message: &[usize]) -> bool {
    let bits = message.iter().flat_map(|&symbol| words[symbol].bytes());
    let expected = message.iter().copied().map(Some);
    tree.decode(bits).eq(expected)
}

/// The facts of an exhaustive search of one space.
#[derive(Serialize)]
pub(super) struct SpaceFacts {
    #[serde(flatten)]
    pub space: WeightSpace,
    /// The number of lists of word lengths tried on each table.
    pub codes: usize,
    #[serde(flatten)]
    pub tally: CheckCounts,
    /// Whether another space holds all of its tables. Of two equal spaces, only the second counts
    /// as repeated.
    repeated: bool,
}

impl SpaceFacts {
    pub(super) fn solve(space: WeightSpace, repeated: bool, progress: &Progress) -> Self {
        let candidates = space.candidates();
        let steps = |tables: u64| tables * candidates.len() as u64;
        progress.expect(steps(space.size().unwrap_or(0)));
        Self {
            space,
            repeated,
            codes: candidates.len(),
            tally: space.search(&candidates, |tables| progress.advance(steps(tables))),
        }
    }
}

const TITLE_CHARACTERS: usize = 24;
const TITLE_WEIGHTS: usize = 8;

/// Returns the title of a source: the start of its text or its weights, which need no translation
/// and cannot go out of date.
pub(super) fn title(source: &SourceFacts, language: &Language) -> String {
    let Some(text) = &source.text else {
        let mut weights: Vec<_> = source
            .weights
            .values()
            .take(TITLE_WEIGHTS)
            .map(|w| language.show(*w))
            .collect();
        if source.symbols > TITLE_WEIGHTS {
            weights.push("…".into());
        }
        return language.message(
            "huffman.weights_title",
            &[("weights", weights.join(", ").into())],
        );
    };
    let start: String = text.chars().take(TITLE_CHARACTERS).collect();
    let words: Vec<String> = start
        .split(' ')
        .map(|word| {
            if word.is_empty() {
                "".into()
            } else {
                visible(word)
            }
        })
        .collect();
    let shown = words.join(" ") + if start.len() < text.len() { "…" } else { "" };
    language.message("huffman.text_title", &[("text", shown.into())])
}
