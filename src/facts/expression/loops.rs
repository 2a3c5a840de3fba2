//! The loops over a list's items or a table's keys.

use std::rc::Rc;

use super::arithmetic::fraction;
use super::budget::{CONTAINER_BYTES, ENTRY_BYTES};
use super::evaluate::{Outcome, Run};
use super::fault::{At, Fault, all_over_nothing, error, mismatch};
use super::reads::Aspect;
use super::syntax::{Loop, Node};
use super::value::{Entries, Key, Table, Value};
use crate::base::diagnostic::Diagnostic;
use crate::facts::Fit;

/// A loop that is about to run.
pub(super) struct Pass<'a> {
    pub members: Value<'a>,
    pub length: usize,
    id: usize,
    pub body: &'a Node,
}

impl<'a> Run<'a> {
    pub(super) fn each(&mut self, kind: Loop, node: &'a Node) -> Outcome<'a> {
        let pass = self.start(node)?;
        match kind {
            Loop::All if pass.length == 0 => Err(all_over_nothing()).at(&node.span),
            Loop::All => Ok(Value::Bool(self.first_where(&pass, false)?.is_none())),
            Loop::Exists => Ok(Value::Bool(self.first_where(&pass, true)?.is_some())),
            Loop::ExistsOne => Ok(Value::Bool(
                self.matching(&pass, 0..pass.length)?.len() == 1,
            )),
            Loop::Filter => {
                let kept = self.matching(&pass, 0..pass.length)?;
                self.selection(&pass.members, &kept).at(&node.span)
            }
            Loop::Map => Ok(Value::ranked(
                self.map(&pass, pass.body)?,
                self.ranking(&pass.members),
            )),
            Loop::One => self.one(&pass, node),
            Loop::SortBy | Loop::MaxBy | Loop::MinBy => self.by_rank(kind, &pass, node),
            Loop::Fit => self.fit(&pass, node),
            Loop::GroupBy => self.group(&pass),
        }
    }

    pub(super) fn start(&mut self, node: &'a Node) -> Result<Pass<'a>, Fault> {
        let range = self.value(&node.operands[0])?;
        let (members, length) = self.members(range).at(&node.operands[0].span)?;
        Ok(Pass {
            members,
            length,
            id: node.id,
            body: &node.operands[1],
        })
    }

    /// Returns a list itself, or the list of a table's keys, with its length.
    pub(super) fn members(&mut self, range: Value<'a>) -> Result<(Value<'a>, usize), Diagnostic> {
        self.read_aspect(&range, Aspect::Members);
        if let Some(length) = range.list_length() {
            return Ok((range, length));
        }
        let Some(length) = range.table_length() else {
            let message = format!(
                "this is {}, where a list or a table is needed",
                range.kind()
            );
            return Err(error(
                message,
                "look for a part of text with `text.contains('part')`",
            ));
        };
        let mut keys = range.keys();
        match range {
            Value::Table(table) if table.is_literal => keys.sort(),
            // Whole numbers became text when the table became a fact.
            Value::Stored(stored) if stored.is_literal => keys.sort_by_cached_key(|key| {
                let whole = key.to_string().parse();
                whole.map_or_else(|_| key.clone(), Key::Int)
            }),
            _ => {}
        }
        let keys: Vec<Value<'a>> = keys.iter().map(Key::to_value).collect();
        let text_bytes: usize = keys.iter().map(Value::text_length).sum();
        self.budget
            .hold(CONTAINER_BYTES + length * ENTRY_BYTES + text_bytes)?;
        Ok((Value::list(keys), length))
    }

    pub(super) fn member(&mut self, pass: &Pass<'a>, position: usize) -> Value<'a> {
        self.item(&pass.members, position).unwrap_or(Value::Null)
    }

    /// Returns the position of the first member for which the body gives `wanted`.
    pub(super) fn first_where(
        &mut self,
        pass: &Pass<'a>,
        wanted: bool,
    ) -> Result<Option<usize>, Fault> {
        for position in 0..pass.length {
            let member = self.member(pass, position);
            if self.with_variable(member, |run| run.truth(pass.body))? == wanted {
                self.coverage[pass.id].has_witness = true;
                return Ok(Some(position));
            }
        }
        Ok(None)
    }

    /// Returns those of `positions` whose members meet the condition.
    pub(super) fn matching(
        &mut self,
        pass: &Pass<'a>,
        positions: impl IntoIterator<Item = usize>,
    ) -> Result<Vec<usize>, Fault> {
        let mut kept = Vec::new();
        for position in positions {
            let member = self.member(pass, position);
            if self.with_variable(member, |run| run.truth(pass.body))? {
                kept.push(position);
            }
        }
        self.coverage[pass.id].has_witness |= !kept.is_empty();
        Ok(kept)
    }

    pub(super) fn map(&mut self, pass: &Pass<'a>, body: &'a Node) -> Result<Vec<Value<'a>>, Fault> {
        self.budget.hold_list(pass.length).at(&body.span)?;
        let mut results = Vec::with_capacity(pass.length);
        for position in 0..pass.length {
            let member = self.member(pass, position);
            results.push(self.with_variable(member, |run| run.value(body))?);
        }
        Ok(results)
    }

    fn fit(&mut self, pass: &Pass<'a>, node: &'a Node) -> Outcome<'a> {
        let mut coordinates = |body: &'a Node| {
            let values = self.map(pass, body)?.into_iter();
            let numbers = values.map(|value| match self.read(value) {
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
        let Some(Fit {
            slope,
            intercept,
            r2,
        }) = Fit::of(&Vec::from_iter(x.into_iter().zip(y)))
        else {
            let message = "these points give no line";
            return Err(error(
                message,
                "`fit` needs at least two points that differ in x",
            ))
            .at(&node.span);
        };
        let entries = [("slope", slope), ("intercept", intercept), ("r2", r2)];
        Ok(Value::Table(Rc::new(Table {
            entries: entries
                .map(|(key, number)| (Key::Text(key.into()), Value::Float(number)))
                .into_iter()
                .collect(),
            is_literal: false,
        })))
    }

    /// The groups come in the order of their first members.
    fn group(&mut self, pass: &Pass<'a>) -> Outcome<'a> {
        let span = &pass.body.span;
        // Counting the members first lets each group take just the memory that it needs.
        self.budget
            .hold_list(pass.length + pass.length / 4)
            .at(span)?;
        let mut entries = Entries::default();
        let (mut sizes, mut group_of) = (Vec::new(), Vec::with_capacity(pass.length));
        for position in 0..pass.length {
            let member = self.member(pass, position);
            let key = self.with_variable(member, |run| run.key(pass.body))?;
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
                self.budget.hold(ENTRY_BYTES + CONTAINER_BYTES).at(span)?;
                sizes.push(0);
            }
            sizes[group] += 1;
            group_of.push(group as u32);
        }
        let mut groups: Vec<_> = sizes.into_iter().map(Vec::with_capacity).collect();
        let ranking = self.ranking(&pass.members);
        let mut ranks = vec![Vec::new(); ranking.as_ref().map_or(0, |_| groups.len())];
        for (position, group) in group_of.into_iter().enumerate() {
            groups[group as usize].push(self.member(pass, position));
            if let Some(ranking) = &ranking {
                ranks[group as usize].push(ranking.ranks[position]);
            }
        }
        let mut ranks = ranks.into_iter();
        for (entry, group) in entries.values_mut().zip(groups) {
            let own = ranking.as_ref().zip(ranks.next());
            *entry = Value::ranked(group, own.map(|(all, ranks)| all.with_ranks(ranks)));
        }
        Ok(Value::Table(Rc::new(Table {
            entries,
            is_literal: false,
        })))
    }
}
