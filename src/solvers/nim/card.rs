//! The playable card: its first state, and the solved tables that its script plays from.

use serde::Deserialize;
use serde_json::{Value, json};

use super::facts::PositionFacts;
use super::game::{LabelTable, Play};
use super::{Nim, binary};
use crate::locale::Language;
use crate::solvers::heaps::{
    MAX_CARD_HEAPS, MAX_CARD_POSITIONS, MAX_CARD_STONES, largest, positions_up_to,
};
use crate::solvers::{Card, SolverError, named};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CardKeys {
    /// The name of the starting position.
    position: String,
    /// The most heaps and stones that a reader may set. Both grow to fit the deal.
    #[serde(default)]
    heaps: usize,
    #[serde(default)]
    max: u64,
}

impl CardKeys {
    pub(super) fn export(&self, nim: &Nim, language: &Language) -> Result<Card, SolverError> {
        let deal = named(&nim.positions, "position", &self.position)?;
        let largest = largest(deal.sizes());
        if largest == 0 {
            let message = format!(
                "the position `{}` has no stones to play with",
                self.position
            );
            return Err(
                SolverError::new(message, "deal a position with at least one stone")
                    .at(&["position"]),
            );
        }
        let heaps = self.heaps.max(deal.sizes().len());
        let max = self.max.max(largest);
        if heaps > MAX_CARD_HEAPS
            || max > MAX_CARD_STONES
            || positions_up_to(&vec![max; heaps]) > MAX_CARD_POSITIONS
        {
            let limit = format!(
                "{MAX_CARD_HEAPS} heaps, {MAX_CARD_STONES} stones a heap and {MAX_CARD_POSITIONS} positions"
            );
            let message =
                format!("the card (heaps = {heaps}, max = {max}) is past the limit of {limit}");
            let hint = "deal a smaller position, or lower the card's `heaps` or `max`";
            return Err(SolverError::limit(message, hint).at(&["position"]));
        }
        let lost = json!({
            "normal": labels(heaps, max, Play::Normal),
            "misere": labels(heaps, max, Play::Misere),
        });
        Ok(Card {
            view: first_state(deal, heaps, max, language),
            data: json!({ "deal": deal.sizes(), "heaps": heaps, "max": max, "lost": lost }),
        })
    }
}

/// Returns a character for each position, which is `1` if it is lost. The heaps are the digits of a
/// position's index, with the first heap lowest.
fn labels(heaps: usize, max: u64, play: Play) -> String {
    let maxima = vec![max; heaps];
    let table = LabelTable::solve(&maxima, play).expect("a card's limit is below a table's");
    let label = |index: u64| {
        let position: Vec<u64> = (0..heaps as u32)
            .map(|heap| index / (max + 1).pow(heap) % (max + 1))
            .collect();
        if table.is_lost(&position) { '1' } else { '0' }
    };
    (0..positions_up_to(&maxima)).map(label).collect()
}

/// Returns the card's first state. It holds every heap and stone that a reader may set, so that the
/// script only shows and hides them.
fn first_state(deal: &PositionFacts, heaps: usize, max: u64, language: &Language) -> Value {
    let places = binary::places(max);
    let is_odd = |place: u64| deal.binary_sum & place != 0;
    let cells = |size: u64| -> Value {
        places
            .iter()
            .map(|&place| json!({ "digit": binary::digit(size, place), "odd": is_odd(place) }))
            .collect()
    };
    let heap = |heap: usize| {
        let size = deal.sizes().get(heap).copied().unwrap_or(0);
        let take = |left: u64| {
            let count = size.checked_sub(left).filter(|count| *count > 0)?;
            Some(language.message(
                "nim.card.take",
                &[("count", count.into()), ("heap", (heap + 1).into())],
            ))
        };
        json!({
            "name": language.message("nim.card.heap", &[("heap", (heap + 1).into())]),
            "dealt": heap < deal.sizes().len(),
            "size": size,
            "stones": (0..max).map(|left| take(left).unwrap_or_default()).collect::<Value>(),
            "shown_size": language.show(size),
            "cells": cells(size),
        })
    };
    let column = |&place: &u64| json!({ "worth": language.show(place), "odd": is_odd(place) });
    json!({
        "heaps": (0..heaps).map(heap).collect::<Value>(),
        "sizes": (0..=max).map(|size| language.show(size)).collect::<Value>(),
        "columns": places.iter().map(column).collect::<Value>(),
        "sum": cells(deal.binary_sum),
        "lost": deal.normal.lost,
    })
}
