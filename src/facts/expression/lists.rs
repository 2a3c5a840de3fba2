//! The functions that make lists. They read an item only if its value matters to them.

use std::collections::HashSet;

use super::budget::ENTRY_BYTES;
use super::evaluate::Run;
use super::fault::{does_not_take, error, mismatch};
use super::reads::Aspect;
use super::sorting::no_item;
use super::syntax::{Function, Node};
use super::value::Value;
use crate::base::diagnostic::{Diagnostic, count};
use crate::facts::Text;

type Computed<'a> = Result<Value<'a>, Diagnostic>;

/// What makes a single value equal to another, in a form that can be hashed.
#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Null,
    Bool(bool),
    Int(i64),
    Text(Text),
}

impl<'a> Run<'a> {
    /// Calls a method of `list`. The other arguments have been read.
    pub(super) fn list_method(
        &mut self,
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
                self.slice(&list, length, *start, *end)
            }
            (Function::Reverse, []) => self.selection(&list, &Vec::from_iter((0..length).rev())),
            (Function::Last, []) => {
                self.read_aspect(&list, Aspect::Size);
                self.pick(&list, length.checked_sub(1).ok_or_else(no_item)?, node)
            }
            (Function::Flatten, []) => {
                let parts = self.items(&list)?;
                self.flatten(&parts)
            }
            (Function::Sort, []) => self.sort(&list),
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
        if let Some(ranking) = self.ranking(list).filter(|_| !positions.is_empty()) {
            for edge in [positions.start, positions.end - 1] {
                if ranking
                    .rivals(edge)
                    .any(|rival| !positions.contains(&rival))
                {
                    self.check_tie(list, edge, &[])?;
                }
            }
        }
        self.selection(list, &Vec::from_iter(positions))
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

    /// Keeps the first of equal items. They are of one kind, apart from empty values.
    fn distinct(&mut self, list: Value<'a>) -> Computed<'a> {
        let mut items = self.read_items(list.clone())?;
        // Fractions that are equal may differ in their bits, so their ranks stand in for them.
        if items.iter().any(|item| matches!(item, Value::Float(_))) {
            let is_present = |item: &Value<'_>| !matches!(item, Value::Null);
            let ranks = self.ranks(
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
            if !matches!(item, Value::Null) && *first_kind.get_or_insert(item.kind()) != item.kind()
            {
                return Err(mismatch(first_kind.unwrap_or_default(), item.kind()));
            }
            self.budget.spend_on_text(item.text_length())?;
            let is_new = match identity(&item) {
                Some(identity) => seen.insert(identity),
                None => !self.is_among(&item, &kept)?,
            };
            if is_new {
                self.budget.hold(ENTRY_BYTES)?;
                kept.push(item);
                positions.push(position);
            }
        }
        self.selection(&list, &positions)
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
fn identity(item: &Value<'_>) -> Option<Identity> {
    Some(match item {
        Value::Null => Identity::Null,
        Value::Bool(truth) => Identity::Bool(*truth),
        Value::Int(whole) => Identity::Int(*whole),
        Value::Text(text) => Identity::Text(text.clone()),
        _ => return None,
    })
}
