//! A chart of how far the heuristics fall short of the optimum, over a whole space.

use crate::figure::{Chart, Figure, Series};
use crate::locale::Language;
use crate::solvers::SolverError;
use crate::solvers::knapsack::packing::CargoCensus;

pub(super) fn draw(census: &CargoCensus, language: &Language) -> Result<Figure, SolverError> {
    let quarter = |from: i32| {
        language.message(
            "knapsack.quarter",
            &[("from", from.into()), ("to", (from + 25).into())],
        )
    };
    let series = [
        ("knapsack.guarded", &census.guarded),
        ("knapsack.greedy", &census.greedy),
    ]
    .map(|(key, score)| Series::new(language.word(key), score.losses_by_quarter));
    let chart = Chart {
        x: [0, 25, 50, 75].map(|from| quarter(from).into()).into(),
        series: series.into(),
        x_title: language.word("knapsack.share"),
        y_title: language.word("knapsack.cargos_lost"),
        logarithmic: false,
    };
    Ok(chart.bars(language)?)
}
