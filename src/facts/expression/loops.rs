//! The loops over a list's items or a table's keys.

use std::rc::Rc;

use indexmap::IndexMap;

use super::budget::{CONTAINER_BYTES, ENTRY_BYTES, ITEM_BYTES};
use super::evaluate::{Outcome, Run};
use super::fault::{At, Fault, all_over_nothing, error, mismatch};
use super::reads::Aspect;
use super::syntax::{Loop, Node};
use super::value::{Key, Table, Value};
use crate::base::diagnostic::Diagnostic;

/// A loop that is about to run.
pub(super) struct Pass<'a> {
    pub members: Value<'a>,
    length: usize,
    pub body: &'a Node,
}

impl<'a> Run<'a> {
    pub(super) fn each(&mut self, kind: Loop, node: &'a Node) -> Outcome<'a> {
        let pass = self.start(node)?;
        match kind {
            Loop::All if pass.length == 0 => Err(all_over_nothing()).at(&node.span),
            Loop::All => Ok(Value::Bool(self.first_where(&pass, false)?.is_none())),
            Loop::Exists => Ok(Value::Bool(self.first_where(&pass, true)?.is_some())),
            Loop::ExistsOne => Ok(Value::Bool(self.filter(&pass)?.len() == 1)),
            Loop::Filter => self.filter(&pass).map(Value::list),
            Loop::Map => self.map(&pass).map(Value::list),
            Loop::One => only(self.filter(&pass)?).at(&node.span),
            Loop::SortBy => {
                let keys = self.map(&pass)?;
                self.sorted(&pass.members, keys, &pass.body.span)
                    .at(&node.span)
            }
            Loop::GroupBy => self.group(&pass),
        }
    }

    pub(super) fn start(&mut self, node: &'a Node) -> Result<Pass<'a>, Fault> {
        let range = self.value(&node.operands[0])?;
        let (members, length) = self.members(range).at(&node.operands[0].span)?;
        Ok(Pass {
            members,
            length,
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

    fn member(&mut self, pass: &Pass<'a>, position: usize) -> Value<'a> {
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
                return Ok(Some(position));
            }
        }
        Ok(None)
    }

    fn filter(&mut self, pass: &Pass<'a>) -> Result<Vec<Value<'a>>, Fault> {
        self.budget.hold_list(0).at(&pass.body.span)?;
        let mut kept = Vec::new();
        for position in 0..pass.length {
            let member = self.member(pass, position);
            if self.with_variable(member.clone(), |run| run.truth(pass.body))? {
                self.budget.hold(ITEM_BYTES).at(&pass.body.span)?;
                kept.push(member);
            }
        }
        kept.shrink_to_fit();
        Ok(kept)
    }

    fn map(&mut self, pass: &Pass<'a>) -> Result<Vec<Value<'a>>, Fault> {
        self.budget.hold_list(pass.length).at(&pass.body.span)?;
        let mut results = Vec::with_capacity(pass.length);
        for position in 0..pass.length {
            let member = self.member(pass, position);
            results.push(self.with_variable(member, |run| run.value(pass.body))?);
        }
        Ok(results)
    }

    /// The groups come in the order of their first members.
    fn group(&mut self, pass: &Pass<'a>) -> Outcome<'a> {
        let span = &pass.body.span;
        // A growing list may have room for twice its items.
        self.budget.hold_list(2 * pass.length).at(span)?;
        let mut groups: IndexMap<Key, Vec<Value<'a>>> = IndexMap::new();
        for position in 0..pass.length {
            let member = self.member(pass, position);
            let key = self.with_variable(member.clone(), |run| run.key(pass.body))?;
            if !groups.contains_key(&key) {
                let kind = key.to_value().kind();
                let first_kind = groups.keys().next().map(|first| first.to_value().kind());
                if let Some(first_kind) = first_kind.filter(|first_kind| *first_kind != kind) {
                    return Err(mismatch(first_kind, kind)).at(span);
                }
                self.budget
                    .hold(2 * ENTRY_BYTES + CONTAINER_BYTES)
                    .at(span)?;
            }
            groups.entry(key).or_default().push(member);
        }
        let entries = groups
            .into_iter()
            .map(|(key, group)| (key, Value::list(group)));
        Ok(Value::Table(Rc::new(Table {
            entries: entries.collect(),
            is_literal: false,
        })))
    }
}

fn only(mut matches: Vec<Value<'_>>) -> Result<Value<'_>, Diagnostic> {
    match matches.len() {
        1 => Ok(matches.remove(0)),
        0 => Err(error(
            "`one` finds no match here",
            "check the condition against the data",
        )),
        several => Err(error(
            format!("`one` finds {several} matches here"),
            "narrow the condition, or keep them all with `filter`",
        )),
    }
}
