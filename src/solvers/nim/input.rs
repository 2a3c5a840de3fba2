//! A module's `[input]`, and its limits.

use indexmap::IndexMap;
use serde::Deserialize;

use super::game::{MAX_TABLE_POSITIONS, Space, TooLarge};
use crate::base::diagnostic::count;
use crate::solvers::heaps::{MAX_HEAPS, positions_up_to};
use crate::solvers::{SolverError, fail_on};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Input {
    #[serde(default)]
    pub(super) spaces: IndexMap<String, Bounds>,
    #[serde(default)]
    pub(super) positions: IndexMap<String, Vec<i64>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Bounds {
    heaps: i64,
    max: i64,
}

pub(super) fn check_space(
    Bounds { heaps, max }: Bounds,
    name: &str,
) -> Result<Space, Vec<SolverError>> {
    let mut errors = Vec::new();
    if heaps < 1 {
        let error = SolverError::new(
            format!("the space `{name}` cannot have {heaps} heaps"),
            "set `heaps` to 1 or more",
        );
        errors.push(error.at(&["heaps"]));
    }
    if max < 0 {
        errors.push(negative_heap(max).at(&["max"]));
    }
    fail_on(errors)?;
    Space::new(heaps.unsigned_abs(), max.unsigned_abs()).map_err(|limit| {
        let (limit, hint, key) = match limit {
            TooLarge::Heaps => (count(MAX_HEAPS, "heap"), "lower `heaps`", "heaps"),
            TooLarge::Positions => (
                "2^36 positions".into(),
                "lower `max` or `heaps`: a space holds (max + 1)^heaps positions",
                "max",
            ),
            TooLarge::Memory => (
                "2 GiB of working memory".into(),
                "lower `heaps` or `max`",
                "heaps",
            ),
        };
        let message = format!(
            "the space `{name}` (heaps = {heaps}, max = {max}) is past the limit of {limit}"
        );
        vec![SolverError::limit(message, hint).at(&[key])]
    })
}

pub(super) fn check_position(heaps: Vec<i64>, name: &str) -> Result<Vec<u64>, SolverError> {
    if let Some(heap) = heaps.iter().position(|size| *size < 0) {
        return Err(negative_heap(heaps[heap]).at(&[&heap.to_string()]));
    }
    let heaps: Vec<u64> = heaps.iter().map(|size| size.unsigned_abs()).collect();
    let error = if heaps.is_empty() {
        SolverError::new(
            format!("the position `{name}` has no heaps"),
            "list the size of each heap, as in [7, 5, 3]",
        )
    } else if heaps.len() > MAX_HEAPS {
        SolverError::limit(
            format!("the position `{name}` is past the limit of {MAX_HEAPS} heaps"),
            "use fewer heaps",
        )
    } else if positions_up_to(&heaps) > MAX_TABLE_POSITIONS {
        let limit = MAX_TABLE_POSITIONS.ilog2();
        SolverError::limit(
            format!("the game from `{name}` is past the limit of 2^{limit} positions"),
            "use smaller or fewer heaps: \
             a position is judged by solving all those that play can reach from it",
        )
    } else {
        return Ok(heaps);
    };
    Err(error)
}

fn negative_heap(size: i64) -> SolverError {
    SolverError::new(
        format!("a heap cannot hold {size} stones"),
        "write 0 or more",
    )
}
