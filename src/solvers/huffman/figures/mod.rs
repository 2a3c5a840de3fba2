//! The figures that a Huffman module can ask for under `[figures.NAME]`.
//!
//! Each kind has a file: `kind = "merges"` draws the queue after each merge, `"tree"` the finished
//! tree, `"message"` the coded text, `"kraft"` each word's share, and `"queue-to-tree"` the
//! `emblem`. `"lengths"` is a chart.

mod emblem;
mod kraft;
mod merges;
mod message;
mod tree;

use serde::Deserialize;

use super::Huffman;
use super::facts::{SourceFacts, title};
use super::label::{visible, with_name};
use crate::base::diagnostic::suggest;
use crate::facts::Fact;
use crate::figure::{Chart, Figure, Series, max_width};
use crate::locale::Language;
use crate::solvers::SolverError;

/// The font size of symbols and bits.
const FONT_SIZE: i32 = 13;

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) enum FigureKind {
    QueueToTree {
        source: String,
    },
    Merges {
        source: String,
    },
    Tree {
        source: String,
        symbol: Option<String>,
    },
    Message {
        source: String,
    },
    Kraft {
        source: String,
    },
    Lengths {
        sources: Option<Vec<String>>,
    },
}

impl FigureKind {
    pub(super) fn draw(
        &self,
        huffman: &Huffman,
        language: &Language,
    ) -> Result<Figure, SolverError> {
        match self {
            Self::QueueToTree { source } => emblem::draw(huffman.source(source)?, language),
            Self::Merges { source } => merges::draw(huffman.source(source)?, language),
            Self::Tree { source, symbol } => {
                let source = huffman.source(source)?;
                tree::draw(source, traced(source, symbol.as_deref())?, language)
            }
            Self::Message { source } => message::draw(huffman.source(source)?, language),
            Self::Kraft { source } => kraft::draw(huffman.source(source)?, language),
            Self::Lengths { sources } => lengths(&huffman.chosen(sources.as_deref())?, language),
        }
    }
}

/// Returns the symbol whose path is highlighted: the named one, or else the rarest.
fn traced(source: &SourceFacts, symbol: Option<&str>) -> Result<usize, SolverError> {
    let Some(symbol) = symbol else {
        return Ok(source.rarest.index);
    };
    source.weights.get_index_of(symbol).ok_or_else(|| {
        let hint = suggest(symbol, source.weights.keys().map(String::as_str));
        SolverError::new(
            format!("the source has no symbol `{}`", visible(symbol)),
            hint,
        )
        .at(&["symbol"])
    })
}

/// Draws the bits per symbol of each source: fixed-length, Huffman's, and the entropy.
fn lengths(sources: &[&SourceFacts], language: &Language) -> Result<Figure, SolverError> {
    let series = |key: &str, bits: fn(&SourceFacts) -> f64| {
        let values = sources.iter().map(|source| Fact::rounded(bits(source), 2));
        Series::new(language.word(key), values)
    };
    let chart = Chart {
        x: sources
            .iter()
            .map(|source| title(source, language).into())
            .collect(),
        series: vec![
            series("huffman.fixed", |source| source.fixed_length.into()),
            series("huffman.average", |source| source.average_bits),
            series("huffman.entropy", |source| source.entropy),
        ],
        x_title: String::new(),
        y_title: language.word("huffman.per_symbol"),
        logarithmic: false,
    };
    Ok(chart.bars_in_rows(None, language)?)
}

fn check_symbol_limit(source: &SourceFacts, symbols: usize) -> Result<(), SolverError> {
    if source.symbols > symbols {
        Err(SolverError::too_large(format!("{symbols} symbols")))
    } else {
        Ok(())
    }
}

/// Returns the width of the widest label.
fn label_width(source: &SourceFacts) -> i32 {
    let labels = source.codes.keys().map(|symbol| visible(symbol));
    max_width(labels, FONT_SIZE + 1)
}

/// Returns the width of the widest code word.
fn word_width(source: &SourceFacts) -> i32 {
    max_width(source.codes.values(), FONT_SIZE + 1)
}

/// Lists symbols for a text alternative, as in "a: 0; b: 110". `value` turns a symbol's code word
/// into the text after its colon.
fn list_symbols(
    source: &SourceFacts,
    symbols: &[usize],
    language: &Language,
    value: impl Fn(&str) -> String,
) -> Fact {
    let pair = |&at: &usize| {
        format!(
            "{}: {}",
            with_name(source.symbol(at), language),
            value(&source.codes[at])
        )
    };
    symbols
        .iter()
        .map(pair)
        .collect::<Vec<_>>()
        .join("; ")
        .into()
}
