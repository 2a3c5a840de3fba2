//! Positions counted by their winning moves, normal play beside misère.

use crate::facts::Fact;
use crate::figure::{Chart, Figure, Series};
use crate::locale::Language;
use crate::solvers::SolverError;
use crate::solvers::nim::facts::{Counts, SpaceFacts};
use crate::solvers::nim::space_label;

pub(super) fn draw<'a>(
    spaces: impl IntoIterator<Item = &'a SpaceFacts>,
    language: &Language,
) -> Result<Figure, SolverError> {
    let series = |key: &str, counts: &Counts| {
        Series::new(language.word(key), counts.by_winning_moves.iter().copied())
    };
    let mut figure = Figure {
        panels: Vec::new(),
        legend: Vec::new(),
    };
    for space in spaces {
        let chart = Chart {
            x: (0..=space.heaps).map(Fact::from).collect(),
            series: vec![
                series("nim.normal", &space.normal),
                series("nim.misere", &space.misere.counts),
            ],
            x_title: language.word("nim.winning_moves"),
            y_title: language.word("nim.positions"),
            logarithmic: false,
        };
        let own = chart.bars_in_rows(Some(space_label(space, language)), language)?;
        figure.panels.extend(own.panels);
        figure.legend = own.legend;
    }
    Ok(figure)
}
