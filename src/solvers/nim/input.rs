//! A module's `[input]`, and its limits.

use indexmap::IndexMap;
use serde::Deserialize;

use super::game::{Space, TABLE_POSITIONS, TooLarge};
use crate::base::diagnostic::count;
use crate::solvers::SolverError;

const MAX_HEAPS: usize = 64;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Input {
    #[serde(default)]
    spaces: IndexMap<String, Bounds>,
    #[serde(default)]
    positions: IndexMap<String, Vec<i64>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Bounds {
    heaps: i64,
    max: i64,
}

/// Input that is within the limits.
pub(super) struct Checked {
    pub spaces: Vec<(String, Space)>,
    pub positions: Vec<(String, Vec<u64>)>,
}

impl Input {
    pub(super) fn check(self) -> Result<Checked, Vec<SolverError>> {
        let mut checked = Checked {
            spaces: Vec::new(),
            positions: Vec::new(),
        };
        let mut errors = Vec::new();
        for (name, bounds) in self.spaces {
            match check_space(&name, &bounds) {
                Ok(space) => checked.spaces.push((name, space)),
                Err(found) => errors.extend(found),
            }
        }
        for (name, heaps) in self.positions {
            match check_position(&name, &heaps) {
                Ok(heaps) => checked.positions.push((name, heaps)),
                Err(error) => errors.push(error),
            }
        }
        if errors.is_empty() {
            Ok(checked)
        } else {
            Err(errors)
        }
    }
}

impl Checked {
    /// Returns the number of positions that each of the two games has to label.
    pub(super) fn positions_to_label(&self) -> u64 {
        let in_spaces = self.spaces.iter().map(|(_, space)| space.positions());
        in_spaces
            .chain(self.positions.iter().map(|(_, heaps)| reachable(heaps)))
            .sum()
    }
}

/// Returns how many positions play can reach from `heaps`, itself included. The product saturates.
pub(super) fn reachable(heaps: &[u64]) -> u64 {
    heaps.iter().fold(1, |positions, size| {
        positions.saturating_mul(size.saturating_add(1))
    })
}

fn check_space(name: &str, &Bounds { heaps, max }: &Bounds) -> Result<Space, Vec<SolverError>> {
    let mut errors = Vec::new();
    if heaps < 1 {
        let error = SolverError::new(
            format!("the space `{name}` cannot have {heaps} heaps"),
            "set `heaps` to 1 or more",
        );
        errors.push(error.at(&["spaces", name, "heaps"]));
    }
    if max < 0 {
        errors.push(negative_heap(max).at(&["spaces", name, "max"]));
    }
    if !errors.is_empty() {
        return Err(errors);
    }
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
        vec![SolverError::limit(message, hint).at(&["spaces", name, key])]
    })
}

fn check_position(name: &str, heaps: &[i64]) -> Result<Vec<u64>, SolverError> {
    if let Some(heap) = heaps.iter().position(|size| *size < 0) {
        return Err(negative_heap(heaps[heap]).at(&["positions", name, &heap.to_string()]));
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
    } else if reachable(&heaps) > TABLE_POSITIONS {
        let limit = TABLE_POSITIONS.ilog2();
        SolverError::limit(
            format!("the game from `{name}` is past the limit of 2^{limit} positions"),
            "use smaller or fewer heaps: \
             a position is judged by solving all those that play can reach from it",
        )
    } else {
        return Ok(heaps);
    };
    Err(error.at(&["positions", name]))
}

fn negative_heap(size: i64) -> SolverError {
    SolverError::new(
        format!("a heap cannot hold {size} stones"),
        "write 0 or more",
    )
}
