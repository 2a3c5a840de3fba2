//! The functions that make lists. They read an item only if its value matters to them.

use std::cmp::Ordering;
use std::collections::HashSet;

use super::arithmetic::fraction;
use super::budget::ENTRY_BYTES;
use super::compare::order;
use super::evaluate::Run;
use super::fault::{does_not_take, error, mismatch};
use super::reads::Aspect;
use super::syntax::Function;
use super::value::Value;
use crate::base::diagnostic::{Diagnostic, count};
use crate::base::source::Span;
use crate::facts::Text;

type Computed<'a> = Result<Value<'a>, Diagnostic>;

/// What makes a single value equal to another, in a form that can be hashed.
#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Null,
    Bool(bool),
    Int(i64),
    FloatBits(u64),
    Text(Text),
}

impl<'a> Run<'a> {
    /// Calls a method of `list`. The other arguments have been read.
    pub(super) fn list_method(
        &mut self,
        function: Function,
        list: Value<'a>,
        arguments: &[Value<'a>],
        span: &Span,
    ) -> Computed<'a> {
        let Some(length) = list.list_length() else {
            return Err(does_not_take(function, list.kind()));
        };
        match (function, arguments) {
            (Function::Slice, [Value::Int(start), Value::Int(end)]) => {
                self.slice(&list, length, *start, *end)
            }
            (Function::Reverse, []) => {
                let mut items = self.items(&list)?;
                items.reverse();
                Ok(Value::list(items))
            }
            (Function::Flatten, []) => {
                let parts = self.items(&list)?;
                self.flatten(&parts)
            }
            (Function::Sort, []) => {
                let items = self.read_items(list.clone())?;
                self.sorted(&list, items, span)
            }
            (Function::Distinct, []) => self.distinct(list),
            (Function::Join, []) => self.join(list, ""),
            (Function::Join, [Value::Text(separator)]) => self.join(list, separator),
            _ => {
                let odd = arguments
                    .iter()
                    .find(|argument| !matches!(argument, Value::Int(_)));
                Err(does_not_take(
                    function,
                    odd.map_or("a number", Value::exact_kind),
                ))
            }
        }
    }

    /// Reads a list, and returns its items, read.
    pub(super) fn read_items(&mut self, list: Value<'a>) -> Result<Vec<Value<'a>>, Diagnostic> {
        let list = self.read(list);
        let items = self.items(&list)?;
        Ok(items.into_iter().map(|item| self.read(item)).collect())
    }

    pub(super) fn range(&mut self, end: &Value<'a>) -> Computed<'a> {
        match *end {
            Value::Int(end @ 0..) => {
                self.budget
                    .hold_list(usize::try_from(end).unwrap_or(usize::MAX))?;
                Ok(Value::list((0..end).map(Value::Int).collect()))
            }
            Value::Int(_) => Err(does_not_take(Function::Range, "a negative number")),
            _ => Err(does_not_take(Function::Range, end.exact_kind())),
        }
    }

    fn slice(&mut self, list: &Value<'a>, length: usize, start: i64, end: i64) -> Computed<'a> {
        if start < 0 || start > end || end > length as i64 {
            let items = count(length, "item");
            return Err(error(
                format!("a list of {items} has no slice from {start} to {end}"),
                "count from 0, and end at size(list) at most; the item at the end is left out",
            ));
        }
        let positions = start as usize..end as usize;
        self.budget.hold_list(positions.len())?;
        self.read_aspect(list, Aspect::Members);
        let mut items = Vec::with_capacity(positions.len());
        items.extend(positions.filter_map(|position| self.item(list, position)));
        Ok(Value::list(items))
    }

    /// Joins the parts that are lists, and keeps the others as items.
    pub(super) fn flatten(&mut self, parts: &[Value<'a>]) -> Computed<'a> {
        let lengths = parts.iter().map(|part| part.list_length().unwrap_or(1));
        let total = lengths.fold(0, usize::saturating_add);
        self.budget.hold_list(total)?;
        let mut items = Vec::with_capacity(total);
        for part in parts {
            let Some(length) = part.list_length() else {
                items.push(part.clone());
                continue;
            };
            self.read_aspect(part, Aspect::Members);
            items.extend((0..length).filter_map(|position| self.item(part, position)));
        }
        Ok(Value::list(items))
    }

    /// Sorts `list` by one key for each item. Items with equal keys keep their order.
    pub(super) fn sorted(
        &mut self,
        list: &Value<'a>,
        keys: Vec<Value<'a>>,
        span: &Span,
    ) -> Computed<'a> {
        let keys: Vec<Value<'a>> = keys.into_iter().map(|key| self.read(key)).collect();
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
        self.doubt_order(&keys, span);
        self.budget.hold_list(keys.len())?;
        let mut positions: Vec<usize> = (0..keys.len()).collect();
        positions.sort_by(|a, b| order(&keys[*a], &keys[*b]).unwrap_or(Ordering::Equal));
        let mut items = Vec::with_capacity(keys.len());
        items.extend(
            positions
                .into_iter()
                .filter_map(|position| self.item(list, position)),
        );
        Ok(Value::list(items))
    }

    /// Keeps the first of equal items. They are of one kind, apart from empty values.
    fn distinct(&mut self, list: Value<'a>) -> Computed<'a> {
        let items = self.read_items(list)?;
        let has_fractions = items.iter().any(|item| matches!(item, Value::Float(_)));
        let mut first_kind = None;
        let mut seen = HashSet::new();
        let mut kept = Vec::new();
        for item in items {
            if !matches!(item, Value::Null) && *first_kind.get_or_insert(item.kind()) != item.kind()
            {
                return Err(mismatch(first_kind.unwrap_or_default(), item.kind()));
            }
            self.budget.spend_on_text(item.text_length())?;
            let is_new = match identity(&item, has_fractions)? {
                Some(identity) => seen.insert(identity),
                None => !self.is_among(&item, &kept)?,
            };
            if is_new {
                self.budget.hold(ENTRY_BYTES)?;
                kept.push(item);
            }
        }
        Ok(Value::list(kept))
    }

    fn is_among(
        &mut self,
        container: &Value<'a>,
        others: &[Value<'a>],
    ) -> Result<bool, Diagnostic> {
        for other in others.iter().filter(|other| !matches!(other, Value::Null)) {
            if self.equal(container, other, 0)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn join(&mut self, list: Value<'a>, separator: &str) -> Computed<'a> {
        let items = self.read_items(list)?;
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
            self.budget.hold(text.len() + separator.len())?;
            texts.push(&**text);
        }
        Ok(Value::Text(texts.join(separator).into()))
    }
}

/// A list or a table has no identity.
fn identity(item: &Value<'_>, has_fractions: bool) -> Result<Option<Identity>, Diagnostic> {
    Ok(Some(match item {
        Value::Null => Identity::Null,
        Value::Bool(truth) => Identity::Bool(*truth),
        Value::Int(whole) if !has_fractions => Identity::Int(*whole),
        // Adding zero turns minus zero into zero.
        Value::Int(_) | Value::Float(_) => Identity::FloatBits((fraction(item)? + 0.0).to_bits()),
        Value::Text(text) => Identity::Text(text.clone()),
        _ => return Ok(None),
    }))
}
