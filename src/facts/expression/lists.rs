//! The functions that make lists. They read an item only if its value matters to them.

use std::collections::HashSet;
use std::sync::Arc;

use super::budget::ENTRY_BYTES;
use super::fault::{does_not_take, error, mismatch, no_item};
use super::reads::Aspect;
use super::run::Run;
use super::syntax::{Function, Node};
use super::value::{Computed, Key, Value, first_not_whole};
use super::{compare, sorting};
use crate::base::diagnostic::{Diagnostic, count};
use crate::facts::ranking::Ranking;

/// Calls a method of `list`. The other arguments have been read.
pub(super) fn list_method<'a>(
    run: &mut Run<'a>,
    function: Function,
    list: Value<'a>,
    arguments: &[Value<'a>],
    node: &Node,
) -> Computed<'a> {
    let Some(length) = list.list_length() else {
        return Err(does_not_take(function, list.kind()));
    };
    match (function, arguments) {
        (Function::Slice, [Value::Int(start), Value::Int(end)]) => {
            slice(run, &list, length, *start, *end)
        }
        (Function::Reverse, []) => {
            sorting::selection(run, &list, &Vec::from_iter((0..length).rev()))
        }
        (Function::Last, []) => {
            run.read_aspect(&list, Aspect::Size);
            sorting::pick(run, &list, length.checked_sub(1).ok_or_else(no_item)?, node)
        }
        (Function::Flatten, []) => {
            let parts = run.items(&list)?;
            flatten(run, &parts)
        }
        (Function::Sort, []) => sorting::sort(run, &list),
        (Function::Distinct, []) => distinct(run, list),
        (Function::Join, []) => join(run, list, ""),
        (Function::Join, [Value::Text(separator)]) => join(run, list, separator),
        _ => Err(does_not_take(
            function,
            first_not_whole(arguments).unwrap_or("a number"),
        )),
    }
}

pub(super) fn range<'a>(run: &mut Run<'a>, end: &Value<'a>) -> Computed<'a> {
    match *end {
        Value::Int(end @ 0..) => {
            run.budget
                .hold_list(usize::try_from(end).unwrap_or(usize::MAX))?;
            Ok(Value::list((0..end).map(Value::Int).collect()))
        }
        Value::Int(_) => Err(does_not_take(Function::Range, "a negative number")),
        _ => Err(does_not_take(Function::Range, end.exact_kind())),
    }
}

fn slice<'a>(
    run: &mut Run<'a>,
    list: &Value<'a>,
    length: usize,
    start: i64,
    end: i64,
) -> Computed<'a> {
    if start < 0 || start > end || end > length as i64 {
        let items = count(length, "item");
        return Err(error(
            format!("a list of {items} has no slice from {start} to {end}"),
            "count from 0, and end at size(list) at most; the item at the end is left out",
        ));
    }
    let positions = start as usize..end as usize;
    if let Some(ranking) = run.ranking(list).filter(|_| !positions.is_empty()) {
        for edge in [positions.start, positions.end - 1] {
            if ranking
                .rivals(edge)
                .any(|rival| !positions.contains(&rival))
            {
                sorting::check_tie(run, list, edge, &[])?;
            }
        }
    }
    sorting::selection(run, list, &Vec::from_iter(positions))
}

/// Joins the parts that are lists, and keeps the others as items.
pub(super) fn flatten<'a>(run: &mut Run<'a>, parts: &[Value<'a>]) -> Computed<'a> {
    let lengths = parts.iter().map(|part| part.list_length().unwrap_or(1));
    let total = lengths.fold(0, usize::saturating_add);
    run.budget.hold_list(total)?;
    let mut items = Vec::with_capacity(total);
    for part in parts {
        let Some(length) = part.list_length() else {
            items.push(part.clone());
            continue;
        };
        run.read_aspect(part, Aspect::Members);
        items.extend((0..length).filter_map(|position| run.item(part, position)));
    }
    Ok(Value::ranked(items, joined_ranking(run, parts)))
}

/// Returns the ties of joined lists. Items tie only within their own part.
fn joined_ranking<'a>(run: &Run<'a>, parts: &[Value<'a>]) -> Option<Arc<Ranking>> {
    let first = parts.iter().find_map(|part| run.ranking(part))?;
    let mut ranks = Vec::new();
    for part in parts {
        let start = ranks.len() as u32;
        match run.ranking(part) {
            // Each item gets the position at which its tie begins.
            Some(own) => {
                for tie in own.ranks.chunk_by(|a, b| a == b) {
                    ranks.resize(ranks.len() + tie.len(), ranks.len() as u32);
                }
            }
            None => ranks.extend((start..).take(part.list_length().unwrap_or(1))),
        }
    }
    Some(first.with_ranks(ranks))
}

/// Keeps the first of equal items. They are of one kind, apart from empty values.
fn distinct<'a>(run: &mut Run<'a>, list: Value<'a>) -> Computed<'a> {
    let mut items = run.read_items(list.clone())?;
    // Two fractions can be equal to 14 digits and still hash differently, so each is replaced by
    // its rank.
    if items.iter().any(|item| matches!(item, Value::Float(_))) {
        let is_present = |item: &Value<'_>| !matches!(item, Value::Null);
        let ranks = sorting::ranks(
            run,
            items
                .iter()
                .filter(|item| is_present(item))
                .cloned()
                .collect(),
            false,
        )?;
        for (item, rank) in items.iter_mut().filter(|item| is_present(item)).zip(ranks) {
            *item = Value::Int(rank.into());
        }
    }
    let mut first_kind = None;
    let mut seen = HashSet::new();
    let (mut kept, mut positions) = (Vec::new(), Vec::new());
    for (position, item) in items.into_iter().enumerate() {
        if !matches!(item, Value::Null) && *first_kind.get_or_insert(item.kind()) != item.kind() {
            return Err(mismatch(first_kind.unwrap_or_default(), item.kind()));
        }
        run.budget.spend_on_text(item.text_length())?;
        let is_new = match item {
            Value::Null => seen.insert(None),
            // A list or a table cannot be hashed, so it is compared with each that was kept.
            _ if item.length().is_some() => !is_among(run, &item, &kept)?,
            _ => seen.insert(Some(Key::new(item.clone())?)),
        };
        if is_new {
            run.budget.hold(ENTRY_BYTES)?;
            kept.push(item);
            positions.push(position);
        }
    }
    sorting::selection(run, &list, &positions)
}

fn is_among<'a>(
    run: &mut Run<'a>,
    container: &Value<'a>,
    others: &[Value<'a>],
) -> Result<bool, Diagnostic> {
    for other in others.iter().filter(|other| !matches!(other, Value::Null)) {
        if compare::equal(run, container, other, 0)? {
            return Ok(true);
        }
    }
    Ok(false)
}

fn join<'a>(run: &mut Run<'a>, list: Value<'a>, separator: &str) -> Computed<'a> {
    let items = run.read_items(list)?;
    let mut texts = Vec::with_capacity(items.len());
    for item in &items {
        let Value::Text(text) = item else {
            let message = format!(
                "`join` takes a list of text, and this one has {}",
                item.kind()
            );
            return Err(error(
                message,
                "convert the items first: list.map(x, string(x))",
            ));
        };
        run.budget.hold(text.len() + separator.len())?;
        texts.push(&**text);
    }
    Ok(Value::Text(texts.join(separator).into()))
}
