//! Sorts lists, and takes items by their rank. Taking one of several items that tie is an error.

use std::cmp::Ordering;
use std::sync::Arc;

use super::compare::{Collation, exact_order, order};
use super::fault::{At, Fault, no_item};
use super::pass::Pass;
use super::run::{Outcome, Run};
use super::syntax::{Loop, Node, Operation};
use super::value::{Computed, Value};
use super::{compare, pass, result};
use crate::base::diagnostic::Diagnostic;
use crate::facts::Text;
use crate::facts::ranking::Ranking;

/// Computes `sortBy`, `maxBy` or `minBy`. In a list of keys, each breaks the ties of those before it.
pub(super) fn by_rank<'a>(
    run: &mut Run<'a>,
    kind: Loop,
    pass: &Pass<'a>,
    node: &'a Node,
) -> Outcome<'a> {
    let mut columns = rank_columns(run, pass)?;
    // In `rows.sortBy(r, r.name).sortBy(r, r.points)`, the first sort is there to break ties.
    if matches!(
        node.operands[0].bare().operation,
        Operation::Loop(Loop::SortBy, _)
    ) {
        columns.push(match run.ranking(&pass.members) {
            Some(earlier) => earlier.ranks.clone(),
            None => (0..pass.length as u32).collect(),
        });
    }
    let (positions, ranks) = in_order(&columns, pass.length);
    let has_ties = ranks.windows(2).any(|pair| pair[0] == pair[1]);
    let ranking = has_ties.then(|| {
        Arc::new(Ranking {
            ranks,
            remedy: remedy(run, node).into(),
        })
    });
    let items = run.items_at(&pass.members, positions.into_iter());
    let sorted = Value::ranked(items.at(&node.span)?, ranking);
    match (kind, pass.length) {
        (Loop::SortBy, _) => Ok(sorted),
        (_, 0) => Err(no_item()),
        (Loop::MinBy, _) => pick(run, &sorted, 0, node),
        (_, length) => pick(run, &sorted, length - 1, node),
    }
    .at(&node.span)
}

/// Returns the ranks of the members by each of the loop's keys.
pub(super) fn rank_columns<'a>(run: &mut Run<'a>, pass: &Pass<'a>) -> Result<Vec<Vec<u32>>, Fault> {
    let keys = match pass.body.operation {
        Operation::List if !pass.body.operands.is_empty() => &pass.body.operands[..],
        _ => std::slice::from_ref(pass.body),
    };
    let mut columns = Vec::new();
    for key in keys {
        let values = pass::map(run, pass, key)?;
        columns.push(ranks(run, values, key.is_natural()).at(&key.span)?);
    }
    Ok(columns)
}

/// Computes `.sort()`. It records no ties, since equal values cannot be told apart.
pub(super) fn sort<'a>(run: &mut Run<'a>, list: &Value<'a>) -> Computed<'a> {
    let items = run.read_items(list.clone())?;
    let length = items.len();
    let (positions, _) = in_order(&[ranks(run, items, false)?], length);
    run.items_at(list, positions.into_iter()).map(Value::list)
}

/// Returns the rank of each value, from 0. Equal values have the same.
pub(super) fn ranks<'a>(
    run: &mut Run<'a>,
    values: Vec<Value<'a>>,
    is_natural: bool,
) -> Result<Vec<u32>, Diagnostic> {
    let mut keys: Vec<Value<'a>> = values.into_iter().map(|key| run.read(key)).collect();
    // Each key is compared with one of them first, so that the sort itself cannot fail. That one is
    // a fraction if there is any, since a huge whole number cannot be compared with a fraction.
    let is_fraction = |key: &&Value<'_>| matches!(key, Value::Float(_));
    let witness = keys.iter().find(is_fraction).or(keys.first());
    let comparisons = keys.len().max(2).ilog2() as usize;
    for key in &keys {
        run.budget
            .spend_on_text(key.text_length().saturating_mul(comparisons))?;
        run.budget.spend(comparisons)?;
        order(witness.unwrap_or(key), key)?;
    }
    let collation = Collation::prepare(&mut keys, is_natural)?;
    let mut positions: Vec<usize> = (0..keys.len()).collect();
    // Equality to 14 digits is not transitive, so a sort cannot use it. The keys are sorted
    // exactly, and then neighbours that agree get one rank.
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

/// Returns the items at `positions`, with their ranks.
pub(super) fn selection<'a>(
    run: &mut Run<'a>,
    list: &Value<'a>,
    positions: &[usize],
) -> Computed<'a> {
    let ranking = run
        .ranking(list)
        .map(|all| all.with_ranks(positions.iter().map(|at| all.ranks[*at]).collect()));
    let items = run.items_at(list, positions.iter().copied())?;
    Ok(Value::ranked(items, ranking))
}

/// Returns the item at `position`, which `node` takes.
pub(super) fn pick<'a>(
    run: &mut Run<'a>,
    list: &Value<'a>,
    position: usize,
    node: &Node,
) -> Computed<'a> {
    check_tie(run, list, position, &node.fields_taken)?;
    run.item(list, position).ok_or_else(no_item)
}

/// Fails if the item at `position` ties with one that differs under `fields`. So
/// `rows.maxBy(r, r.points).points` passes in a tie, and `rows.maxBy(r, r.points).team` does not.
pub(super) fn check_tie<'a>(
    run: &mut Run<'a>,
    list: &Value<'a>,
    position: usize,
    fields: &[Text],
) -> Result<(), Diagnostic> {
    let Some(ranking) = run.ranking(list) else {
        return Ok(());
    };
    let end_of = |run: &mut Run<'a>, position| {
        let item = run.item(list, position)?;
        let end = fields
            .iter()
            .try_fold(item, |parent, name| run.field(&parent, name))?;
        Some(run.read(end))
    };
    for rival in ranking.rivals(position) {
        run.budget.spend(2 + 2 * fields.len())?;
        // A field that the item lacks is reported where it is taken.
        let Some(taken) = end_of(run, position) else {
            break;
        };
        let rival = end_of(run, rival).unwrap_or(Value::Null);
        if !compare::equal(run, &taken, &rival, 0).unwrap_or(false) {
            return Err(ranking.tie(&result::shown(run, &taken)?, &result::shown(run, &rival)?));
        }
    }
    Ok(())
}

fn remedy(run: &Run<'_>, node: &Node) -> String {
    let Operation::Loop(kind, x) = &node.operation else {
        return String::new();
    };
    let [rows, key] =
        [0, 1].map(|operand| &run.expression.text[node.operands[operand].span.clone()]);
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
    let field = match &node.fields_taken[..] {
        [] => "NAME".to_owned(),
        fields => fields.join("."),
    };
    format!(
        "list all that share the rank, as here for the first, which a page prints as \"A and B\"; \
         or add a key that breaks the tie:\n    \
         {rows}.filter({x}, {key} == math.{extreme}({rows}.map({x}, {key}))).map({x}, {x}.{field})\n    \
         {rows}.{method}({x}, [{key}, {x}.OTHER])"
    )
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
