//! Sorts numbers into bins of one width.

use super::axis::{Steps, bounds};
use crate::facts::{Fact, Format, Precision};

/// The edges of the bins. A number on an edge belongs to the bin above, or to the last one.
pub(super) struct Bins {
    pub edges: Vec<f64>,
}

impl Bins {
    /// Divides the range of `numbers` into `count` bins, or else into bins with round edges.
    pub(super) fn new(numbers: &[f64], count: Option<usize>, whole: bool) -> Self {
        let range = bounds(numbers.iter().copied());
        if let Some(count) = count.filter(|_| range.start < range.end) {
            let edge = |index: usize| {
                let share = index as f64 / count as f64;
                let edge = range.start * (1.0 - share) + range.end * share;
                // Without its last, inexact digits, an edge such as 0.3 equals that number in the data.
                format!("{edge:.14e}").parse().unwrap_or(edge)
            };
            let inner = (1..count)
                .map(edge)
                .map(|edge: f64| edge.clamp(range.start, range.end));
            let edges = [range.start].into_iter().chain(inner).chain([range.end]);
            return Self {
                edges: edges.collect(),
            };
        }
        // Sturges' rule gives the number of bins. Round edges give fewer, so more are asked for.
        let sturges = numbers.len().next_power_of_two().ilog2() as usize + 1;
        let mut steps = Steps::covering(&range, sturges * 3 / 2 + 1, whole);
        // Whole numbers often lie on the last edge, and would swell the bin below it.
        if whole && steps.value(steps.last) == range.end {
            steps.last += steps.step;
        }
        Self {
            edges: steps.iter().map(|edge| steps.value(edge)).collect(),
        }
    }

    pub(super) fn count(&self, numbers: impl Iterator<Item = f64>) -> Vec<usize> {
        let inner_edges = &self.edges[1..self.edges.len() - 1];
        let mut counts = vec![0_usize; inner_edges.len() + 1];
        for number in numbers {
            counts[inner_edges.partition_point(|edge| *edge <= number)] += 1;
        }
        counts
    }

    /// Returns the edges with the style and the unit of the numbers, and all their digits.
    pub(super) fn as_facts(&self, format: &Format) -> Vec<Fact> {
        let format = Format {
            precision: Precision::Exact,
            ..format.clone()
        };
        let fact = |edge: &f64| Fact::Float(*edge).with_format(format.clone());
        self.edges.iter().map(fact).collect()
    }
}
