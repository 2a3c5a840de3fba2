//! The card. Every step of every source is computed here, so that the script only shows them.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Huffman;
use super::facts::{SourceFacts, title};
use super::forest::{self, BAND, Forest, LABEL_DROP, RADIUS, bit_label_place, half_width};
use super::label::with_name;
use crate::figure::{PHONE_WIDTH, Point};
use crate::locale::Language;
use crate::solvers::{Card, SolverError};

const MAX_SOURCES: usize = 12;
/// The inner width of a card on the narrowest phone. A tree wider than the phone itself scrolls.
const PREFERRED_WIDTH: i32 = 280;
const MAX_WIDTH: i32 = 3 * PHONE_WIDTH;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CardKeys {
    sources: Option<Vec<String>>,
}

/// The state after some number of merges.
#[derive(Serialize)]
struct MergeStep {
    /// The centres of the nodes made so far.
    places: Vec<Point>,
    height: i32,
    /// The two nodes that the next merge takes.
    next: Vec<usize>,
    /// The end of each symbol's code word, as far as it is known.
    bits: Vec<String>,
    status: String,
    description: String,
}

impl CardKeys {
    pub(super) fn export(
        &self,
        huffman: &Huffman,
        language: &Language,
    ) -> Result<Card, SolverError> {
        let sources = huffman.chosen(self.sources.as_deref())?;
        if sources.len() > MAX_SOURCES {
            let message = format!(
                "this card has {} sources, past the limit of {MAX_SOURCES}",
                sources.len()
            );
            return Err(
                SolverError::limit(message, "list the ones to play with under `sources`")
                    .at(&["sources"]),
            );
        }
        let mut views = Vec::new();
        let mut traces = Vec::new();
        for source in sources {
            let forest = Forest::new(source, PREFERRED_WIDTH, MAX_WIDTH, language)?;
            let steps: Vec<MergeStep> = (0..source.symbols)
                .map(|merges| step(source, &forest, merges, language))
                .collect();
            let symbols = (0..source.symbols).map(|symbol| {
                let name = with_name(source.symbol(symbol), language);
                json!({ "name": name, "path": source.tree.path(symbol) })
            });
            let symbols: Value = symbols.collect();
            views.push(view(source, &forest, &steps, language));
            traces.push(json!({ "width": forest.width, "steps": steps, "symbols": symbols }));
        }
        let view =
            json!({ "sources": views, "band": BAND, "radius": RADIUS, "label_drop": LABEL_DROP });
        Ok(Card {
            view,
            data: json!({ "sources": traces }),
        })
    }
}

fn step(source: &SourceFacts, forest: &Forest, merges: usize, language: &Language) -> MergeStep {
    let tree = &source.tree;
    let places = forest.spacing.places(tree, merges);
    let is_last = merges + 1 == source.symbols;
    let bits = source.codes.values().enumerate().map(|(symbol, word)| {
        let to_come = tree
            .path(symbol)
            .iter()
            .filter(|&&node| node >= places.len())
            .count();
        word[to_come..].to_owned()
    });
    let merged = forest::sum(tree, merges, language).map(|sum| {
        let values = [
            ("step", merges.into()),
            ("steps", (source.symbols - 1).into()),
            ("sum", sum.into()),
        ];
        language.message("huffman.status.merged", &values)
    });
    let done = is_last.then(|| {
        let sizes = [
            ("bits", source.total_bits.into()),
            ("fixed", source.fixed_bits.into()),
        ];
        language.message("huffman.status.done", &sizes)
    });
    let status = match (merged, done) {
        (Some(merged), Some(done)) => format!("{merged} {done}"),
        (Some(only), None) | (None, Some(only)) => only,
        (None, None) => language.word("huffman.status.start"),
    };
    MergeStep {
        height: forest::height(&places),
        next: if is_last {
            Vec::new()
        } else {
            tree.queue(merges)[..2].to_vec()
        },
        bits: bits.collect(),
        status,
        description: forest::describe(source, merges, language),
        places,
    }
}

/// Returns the template's data for one source. Each node is drawn around its own centre, with its
/// branches below it, so that a step only has to move it.
fn view(source: &SourceFacts, forest: &Forest, steps: &[MergeStep], language: &Language) -> Value {
    let tree = &source.tree;
    let first = &steps[0];
    let finished = &steps[steps.len() - 1].places;
    // Parents come first, so that each node covers the end of the branch above it.
    let nodes = (0..finished.len()).rev().map(|node| {
        let children = tree.children(node).into_iter().flatten();
        let branches = children.enumerate().map(|(bit, child)| {
            let x = finished[child].0 - finished[node].0;
            let y = finished[child].1 - finished[node].1;
            let (bit_x, bit_y) = bit_label_place((0, 0), (x, y));
            json!({ "to": child, "x": x, "y": y, "bit": bit, "bit_x": bit_x, "bit_y": bit_y })
        });
        let weight = language.show(tree.weight(node));
        let (x, y) = first.places.get(node).copied().unwrap_or_default();
        json!({
            "index": node,
            "x": x,
            "y": y,
            "half_width": half_width(&weight),
            "weight": weight,
            "label": if node < source.symbols { source.label(node) } else { String::new() },
            "is_next": first.next.contains(&node),
            "branches": branches.collect::<Value>(),
        })
    });
    let symbols = tree.queue(0).into_iter().map(|symbol| {
        let label = source.label(symbol);
        let name = with_name(source.symbol(symbol), language);
        let note = name.strip_prefix(&label).unwrap_or_default();
        json!({ "index": symbol, "note": note, "label": label, "bits": first.bits[symbol] })
    });
    json!({
        "title": title(source, language),
        "width": forest.width,
        "scrolls": forest.width > PHONE_WIDTH,
        "first": first,
        "nodes": nodes.collect::<Value>(),
        "symbols": symbols.collect::<Value>(),
    })
}
