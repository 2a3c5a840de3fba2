//! The loops over a list's items or a table's keys.

use super::arithmetic::fraction;
use super::budget::{CONTAINER_BYTES, ENTRY_BYTES};
use super::fault::{At, all_over_nothing, error, mismatch};
use super::pass::{Pass, first_where, map, matching, start};
use super::run::{Outcome, Run};
use super::syntax::{Loop, Node};
use super::value::{Entries, Key, Value};
use super::{lookup, sorting};
use crate::facts::Fit;

pub(super) fn each<'a>(run: &mut Run<'a>, kind: Loop, node: &'a Node) -> Outcome<'a> {
    let pass = start(run, node)?;
    match kind {
        Loop::All if pass.length == 0 => Err(all_over_nothing()).at(&node.span),
        Loop::All => Ok(Value::Bool(first_where(run, &pass, false)?.is_none())),
        Loop::Exists => Ok(Value::Bool(first_where(run, &pass, true)?.is_some())),
        Loop::ExistsOne => Ok(Value::Bool(
            matching(run, &pass, 0..pass.length)?.len() == 1,
        )),
        Loop::Filter => {
            let kept = matching(run, &pass, 0..pass.length)?;
            sorting::selection(run, &pass.members, &kept).at(&node.span)
        }
        Loop::Map => Ok(Value::ranked(
            map(run, &pass, pass.body)?,
            run.ranking(&pass.members),
        )),
        Loop::One => lookup::one(run, &pass, node),
        Loop::SortBy | Loop::MaxBy | Loop::MinBy => sorting::by_rank(run, kind, &pass, node),
        Loop::Fit => fit(run, &pass, node),
        Loop::GroupBy => group(run, &pass),
    }
}

fn fit<'a>(run: &mut Run<'a>, pass: &Pass<'a>, node: &'a Node) -> Outcome<'a> {
    let mut coordinates = |body: &'a Node| {
        let values = map(run, pass, body)?.into_iter();
        let numbers = values.map(|value| match run.read(value) {
            number @ (Value::Int(_) | Value::Float(_)) => fraction(&number),
            other => Err(error(
                format!("`fit` takes numbers, and this is {}", other.kind()),
                "choose columns of numbers, and leave out gaps first, as in rows.filter(r, r.y != null)",
            )),
        });
        numbers.collect::<Result<Vec<f64>, _>>().at(&body.span)
    };
    let (x, y) = (
        coordinates(&node.operands[1])?,
        coordinates(&node.operands[2])?,
    );
    let Some(line) = Fit::of(&Vec::from_iter(x.into_iter().zip(y))) else {
        let message = "these points give no line";
        return Err(error(
            message,
            "`fit` needs at least two points that differ in x",
        ))
        .at(&node.span);
    };
    let entries = [
        ("slope", line.slope),
        ("intercept", line.intercept),
        ("r2", line.r2),
    ];
    let entries = entries.map(|(key, number)| (Key::Text(key.into()), Value::Float(number)));
    Ok(Value::table(Entries::from_iter(entries), false))
}

/// The groups come in the order of their first members.
fn group<'a>(run: &mut Run<'a>, pass: &Pass<'a>) -> Outcome<'a> {
    let span = &pass.body.span;
    // Counting the members first lets each group take just the memory that it needs.
    run.budget
        .hold_list(pass.length + pass.length / 4)
        .at(span)?;
    let mut entries = Entries::default();
    let (mut sizes, mut group_of) = (Vec::new(), Vec::with_capacity(pass.length));
    for position in 0..pass.length {
        let member = pass.member(run, position);
        let key = run.with_variable(member, |run| run.key(pass.body))?;
        let (group, known) = entries.insert_full(key, Value::Null);
        if known.is_none() {
            let kind_of = |group| {
                entries
                    .get_index(group)
                    .map_or("", |(key, _)| key.to_value().kind())
            };
            if kind_of(0) != kind_of(group) {
                return Err(mismatch(kind_of(0), kind_of(group))).at(span);
            }
            run.budget.hold(ENTRY_BYTES + CONTAINER_BYTES).at(span)?;
            sizes.push(0);
        }
        sizes[group] += 1;
        group_of.push(group as u32);
    }
    let mut groups: Vec<_> = sizes.into_iter().map(Vec::with_capacity).collect();
    let ranking = run.ranking(&pass.members);
    let mut ranks = vec![Vec::new(); ranking.as_ref().map_or(0, |_| groups.len())];
    for (position, group) in group_of.into_iter().enumerate() {
        groups[group as usize].push(pass.member(run, position));
        if let Some(ranking) = &ranking {
            ranks[group as usize].push(ranking.ranks[position]);
        }
    }
    let mut ranks = ranks.into_iter();
    for (entry, group) in entries.values_mut().zip(groups) {
        let own = ranking.as_ref().zip(ranks.next());
        *entry = Value::ranked(group, own.map(|(all, ranks)| all.with_ranks(ranks)));
    }
    Ok(Value::table(entries, false))
}
