//! Sorts lists, and takes items by their rank, which must not be shared.

use std::cmp::Ordering;
use std::sync::Arc;

use super::compare::{Collation, exact_order, order};
use super::evaluate::{Outcome, Run};
use super::fault::{At, Fault, error};
use super::loops::Pass;
use super::reads::Aspect;
use super::syntax::{Loop, Node, Operation};
use super::value::Value;
use crate::base::diagnostic::Diagnostic;
use crate::facts::Text;
use crate::facts::ranking::Ranking;

type Computed<'a> = Result<Value<'a>, Diagnostic>;

impl<'a> Run<'a> {
    /// Computes `sortBy`, `maxBy` or `minBy`. In a list of keys, each breaks the ties of those before it.
    pub(super) fn by_rank(&mut self, kind: Loop, pass: &Pass<'a>, node: &'a Node) -> Outcome<'a> {
        let mut columns = self.rank_columns(pass)?;
        // In `rows.sortBy(r, r.name).sortBy(r, r.points)`, the first sort is there to break ties.
        if matches!(
            node.operands[0].bare().operation,
            Operation::Loop(Loop::SortBy, _)
        ) {
            columns.push(match self.ranking(&pass.members) {
                Some(earlier) => earlier.ranks.clone(),
                None => (0..pass.length as u32).collect(),
            });
        }
        let (positions, ranks) = in_order(&columns, pass.length);
        let has_ties = ranks.windows(2).any(|pair| pair[0] == pair[1]);
        let ranking = has_ties.then(|| {
            Arc::new(Ranking {
                ranks,
                remedy: self.remedy(node).into(),
            })
        });
        let sorted = Value::ranked(
            self.items_at(&pass.members, &positions).at(&node.span)?,
            ranking,
        );
        match (kind, pass.length) {
            (Loop::SortBy, _) => Ok(sorted),
            (_, 0) => Err(no_item()),
            (Loop::MinBy, _) => self.pick(&sorted, 0, node),
            (_, length) => self.pick(&sorted, length - 1, node),
        }
        .at(&node.span)
    }

    /// Returns the ranks of the members by each of the loop's keys.
    pub(super) fn rank_columns(&mut self, pass: &Pass<'a>) -> Result<Vec<Vec<u32>>, Fault> {
        let keys = match pass.body.operation {
            Operation::List if !pass.body.operands.is_empty() => &pass.body.operands[..],
            _ => std::slice::from_ref(pass.body),
        };
        let mut columns = Vec::new();
        for key in keys {
            let values = self.map(pass, key)?;
            columns.push(self.ranks(values, key.is_natural()).at(&key.span)?);
        }
        Ok(columns)
    }

    /// Computes `.sort()`, whose equal items cannot be told apart.
    pub(super) fn sort(&mut self, list: &Value<'a>) -> Computed<'a> {
        let items = self.read_items(list.clone())?;
        let length = items.len();
        let (positions, _) = in_order(&[self.ranks(items, false)?], length);
        self.items_at(list, &positions).map(Value::list)
    }

    /// Returns the rank of each value, from 0. Equal values have the same.
    pub(super) fn ranks(
        &mut self,
        values: Vec<Value<'a>>,
        is_natural: bool,
    ) -> Result<Vec<u32>, Diagnostic> {
        let mut keys: Vec<Value<'a>> = values.into_iter().map(|key| self.read(key)).collect();
        // Keys that all compare with one key, a fraction if there is one, compare with each other.
        let is_fraction = |key: &&Value<'_>| matches!(key, Value::Float(_));
        let witness = keys.iter().find(is_fraction).or(keys.first());
        let comparisons = keys.len().max(2).ilog2() as usize;
        for key in &keys {
            self.budget
                .spend_on_text(key.text_length().saturating_mul(comparisons))?;
            self.budget.spend(comparisons)?;
            order(witness.unwrap_or(key), key)?;
        }
        let collation = Collation::prepare(&mut keys, is_natural)?;
        let mut positions: Vec<usize> = (0..keys.len()).collect();
        // Equality in 14 digits is not transitive, so it can only join neighbours once they are sorted.
        positions.sort_unstable_by(|a, b| {
            collation
                .compare(&keys[*a], &keys[*b], exact_order)
                .unwrap_or(Ordering::Equal)
        });
        let mut ranks = vec![0; keys.len()];
        for pair in positions.windows(2) {
            let is_higher = order(&keys[pair[0]], &keys[pair[1]])?.is_ne();
            ranks[pair[1]] = ranks[pair[0]] + u32::from(is_higher);
        }
        Ok(ranks)
    }

    pub(super) fn ranking(&self, list: &Value<'a>) -> Option<Arc<Ranking>> {
        match list {
            Value::List(list) => list.ranking.clone(),
            Value::Stored(stored) => self.rankings.of(stored.fact).cloned(),
            _ => None,
        }
    }

    fn items_at(
        &mut self,
        list: &Value<'a>,
        positions: &[usize],
    ) -> Result<Vec<Value<'a>>, Diagnostic> {
        self.budget.hold_list(positions.len())?;
        self.read_aspect(list, Aspect::Members);
        let mut items = Vec::with_capacity(positions.len());
        items.extend(
            positions
                .iter()
                .filter_map(|position| self.item(list, *position)),
        );
        Ok(items)
    }

    /// Returns the items at `positions`, with their ranks.
    pub(super) fn selection(&mut self, list: &Value<'a>, positions: &[usize]) -> Computed<'a> {
        let ranking = self
            .ranking(list)
            .map(|all| all.with_ranks(positions.iter().map(|at| all.ranks[*at]).collect()));
        Ok(Value::ranked(self.items_at(list, positions)?, ranking))
    }

    /// Returns the item at `position`, which `node` takes.
    pub(super) fn pick(&mut self, list: &Value<'a>, position: usize, node: &Node) -> Computed<'a> {
        self.check_tie(list, position, &node.fields_taken)?;
        self.item(list, position).ok_or_else(no_item)
    }

    /// A tie does no harm if all its items have the same under `fields`, as in `rows.maxBy(r, r.points).points`.
    pub(super) fn check_tie(
        &mut self,
        list: &Value<'a>,
        position: usize,
        fields: &[Text],
    ) -> Result<(), Diagnostic> {
        let Some(ranking) = self.ranking(list) else {
            return Ok(());
        };
        let end_of = |run: &mut Self, position| {
            let item = run.item(list, position)?;
            let end = fields
                .iter()
                .try_fold(item, |parent, name| run.field(&parent, name))?;
            Some(run.read(end))
        };
        for rival in ranking.rivals(position) {
            self.budget.spend(2 + 2 * fields.len())?;
            // A field that the item lacks is reported where it is taken.
            let Some(taken) = end_of(self, position) else {
                break;
            };
            let rival = end_of(self, rival).unwrap_or(Value::Null);
            if !self.equal(&taken, &rival, 0).unwrap_or(false) {
                return Err(ranking.tie(&self.shown(&taken)?, &self.shown(&rival)?));
            }
        }
        Ok(())
    }

    fn remedy(&self, node: &Node) -> String {
        let Operation::Loop(kind, x) = &node.operation else {
            return String::new();
        };
        let [rows, key] =
            [0, 1].map(|operand| &self.expression.text[node.operands[operand].span.clone()]);
        let (method, extreme) = match kind {
            Loop::MaxBy => ("maxBy", "greatest"),
            Loop::MinBy => ("minBy", "least"),
            _ => ("sortBy", "least"),
        };
        if let Some(keys) = key.strip_prefix('[').and_then(|key| key.strip_suffix(']')) {
            return format!(
                "add a key that breaks the tie:\n    {rows}.{method}({x}, [{keys}, {x}.OTHER])"
            );
        }
        format!(
            "keep all that share the rank, as here for the first, or add a key that breaks the tie:\n    \
             {rows}.filter({x}, {key} == math.{extreme}({rows}.map({x}, {key})))\n    \
             {rows}.{method}({x}, [{key}, {x}.OTHER])"
        )
    }
}

/// Orders positions by their ranks in each column in turn. Returns them, and the joint rank of each.
pub(super) fn in_order(columns: &[Vec<u32>], length: usize) -> (Vec<usize>, Vec<u32>) {
    let ranks_of = |position: usize| columns.iter().map(move |ranks| ranks[position]);
    let mut positions: Vec<usize> = (0..length).collect();
    positions.sort_by(|a, b| ranks_of(*a).cmp(ranks_of(*b)));
    let ties = positions.chunk_by(|a, b| ranks_of(*a).eq(ranks_of(*b)));
    let ranks = ties
        .zip(0..)
        .flat_map(|(tie, rank)| std::iter::repeat_n(rank, tie.len()))
        .collect();
    (positions, ranks)
}

pub(super) fn no_item() -> Diagnostic {
    error(
        "this takes an item from an empty list",
        "check the filter against the data",
    )
}
