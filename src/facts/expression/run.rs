//! One evaluation of an expression: its state, the walk over the tree, and the reading of facts.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use regex::Regex;

use super::budget::{Budget, CONTAINER_BYTES, ENTRY_BYTES};
use super::coverage::Coverage;
use super::fault::{At, Fault, error};
use super::lookup::Index;
use super::reads::{Aspect, Recorder};
use super::syntax::{Node, Operation};
use super::value::{Entries, Key, Stored, Value};
use super::{Expression, arithmetic, compare, functions, loops, sorting};
use crate::base::diagnostic::Diagnostic;
use crate::base::ordering::Order as _;
use crate::facts::ranking::Ranking;
use crate::facts::{Fact, Rankings, Text, unknown_child};

/// The state of one evaluation. The expression itself is never changed, so threads may share it.
pub(super) struct Run<'a> {
    pub expression: &'a Expression,
    /// The values of the expression's roots. Only those with an origin have their reads recorded.
    roots: Vec<Value<'a>>,
    pub recorder: Recorder<'a>,
    pub budget: Budget,
    /// The rankings of the lists among the facts.
    pub rankings: &'a Rankings,
    /// Whether each node has been reached, by its id.
    pub coverage: Vec<Coverage>,
    /// The index that each `one` looks its matches up in, by the node's id.
    pub indexes: HashMap<usize, Rc<Index<'a>>>,
    /// The variables of the open loops, from the outermost.
    bindings: Vec<Binding<'a>>,
    bindings_made: u64,
    invariants: Vec<Option<Invariant<'a>>>,
    pub patterns: HashMap<Text, Rc<Regex>>,
}

struct Binding<'a> {
    value: Value<'a>,
    /// No two bindings of a run have the same number.
    number: u64,
}

#[derive(Clone)]
struct Invariant<'a> {
    value: Value<'a>,
    /// The number of the binding that it was computed under, if it uses a variable.
    binding: Option<u64>,
    bytes: usize,
}

pub(super) type Outcome<'a> = Result<Value<'a>, Fault>;

impl<'a> Run<'a> {
    pub(super) fn new(
        expression: &'a Expression,
        roots: Vec<Value<'a>>,
        recorder: Recorder<'a>,
        rankings: &'a Rankings,
    ) -> Self {
        Self {
            expression,
            roots,
            recorder,
            budget: Budget::default(),
            rankings,
            coverage: vec![Coverage::default(); expression.tree.id + 1],
            indexes: HashMap::new(),
            bindings: Vec::new(),
            bindings_made: 0,
            invariants: vec![None; expression.invariants],
            patterns: HashMap::new(),
        }
    }

    /// Returns the value of `node`. A fact that it only names is not read yet.
    pub(super) fn value(&mut self, node: &'a Node) -> Outcome<'a> {
        self.budget.spend(1).at(&node.span)?;
        self.coverage[node.id].is_reached = true;
        match &node.operation {
            Operation::Literal(fact) => return Ok(Value::of(fact)),
            Operation::Root(root) => return Ok(self.roots[*root].clone()),
            Operation::Variable(variable) => return Ok(self.bindings[*variable].value.clone()),
            _ => {}
        }
        let held = self.budget.held;
        let value = self.operate(node)?;
        // A number or a truth value refers to nothing, so all the memory that its operands took is
        // free again.
        if !matches!(value, Value::Text(_) | Value::List(_) | Value::Table(_)) {
            self.budget.held = held;
        }
        Ok(value)
    }

    /// Returns the value of `node`, and reads it.
    #[inline]
    pub(super) fn operand(&mut self, node: &'a Node) -> Outcome<'a> {
        let value = self.value(node)?;
        Ok(self.read(value))
    }

    pub(super) fn truth(&mut self, node: &'a Node) -> Result<bool, Fault> {
        match self.operand(node)? {
            Value::Bool(truth) => Ok(truth),
            other => Err(no_condition(other.kind())).at(&node.span),
        }
    }

    fn operate(&mut self, node: &'a Node) -> Outcome<'a> {
        let operands = &node.operands[..];
        let truth = match &node.operation {
            Operation::Not => !self.truth(&operands[0])?,
            Operation::And => self.truth(&operands[0])? && self.truth(&operands[1])?,
            Operation::Or => self.truth(&operands[0])? || self.truth(&operands[1])?,
            Operation::Comparison(comparison) => compare::compare(self, *comparison, node)?,
            Operation::In => compare::is_in(self, node)?,
            Operation::Has(name) => self.has(&operands[0], name)?,
            Operation::Conditional => {
                let branch = if self.truth(&operands[0])? { 1 } else { 2 };
                return self.value(&operands[branch]);
            }
            Operation::Field(name) => return self.select(node, name),
            Operation::Index => return self.index(node),
            Operation::List => return self.list(node),
            Operation::Table => return self.table(node),
            Operation::Negate => return arithmetic::negate(self, node),
            Operation::Arithmetic(operator) => return arithmetic::binary(self, *operator, node),
            Operation::Call(function) => return functions::call(self, *function, node),
            Operation::Loop(kind, _) => return loops::each(self, *kind, node),
            Operation::Invariant { slot, variable } => {
                return self.invariant(*slot, *variable, &operands[0]);
            }
            Operation::Literal(_) | Operation::Root(_) | Operation::Variable(_) => {
                return self.value(node);
            }
        };
        Ok(Value::Bool(truth))
    }

    /// Runs `body` with `value` as the variable of one more loop.
    #[inline]
    pub(super) fn with_variable<T>(
        &mut self,
        value: Value<'a>,
        body: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.bind(value);
        let result = body(self);
        self.bindings.pop();
        result
    }

    #[inline]
    pub(super) fn bind(&mut self, value: Value<'a>) {
        self.bindings_made += 1;
        let number = self.bindings_made;
        self.bindings.push(Binding { value, number });
    }

    /// Returns the cached value of a part that does not change within its loop, or computes it.
    fn invariant(&mut self, slot: usize, variable: Option<usize>, node: &'a Node) -> Outcome<'a> {
        let binding = variable.map(|variable| self.bindings[variable].number);
        if let Some(known) = &self.invariants[slot] {
            if known.binding == binding {
                return Ok(known.value.clone());
            }
            self.budget.cached -= known.bytes;
            self.invariants[slot] = None;
        }
        let held = self.budget.held;
        let value = self.value(node)?;
        let bytes = self.budget.held - held;
        self.budget.cached += bytes;
        // An invariant that depends on a variable is replaced when that changes, but a result may
        // still hold the old value. So its memory stays counted.
        if binding.is_none() {
            self.budget.held = held;
        }
        self.invariants[slot] = Some(Invariant {
            value: value.clone(),
            binding,
            bytes,
        });
        Ok(value)
    }

    /// Returns how many loops are open, which is also the number of the next one's variable.
    pub(super) fn depth(&self) -> usize {
        self.bindings.len()
    }

    fn list(&mut self, node: &'a Node) -> Outcome<'a> {
        self.budget.hold_list(node.operands.len()).at(&node.span)?;
        let mut items = Vec::with_capacity(node.operands.len());
        for item in &node.operands {
            items.push(self.value(item)?);
        }
        Ok(Value::list(items))
    }

    fn table(&mut self, node: &'a Node) -> Outcome<'a> {
        let (pairs, _) = node.operands.as_chunks();
        let bytes = 2 * CONTAINER_BYTES + pairs.len() * ENTRY_BYTES;
        self.budget.hold(bytes).at(&node.span)?;
        let mut entries = Entries::with_capacity_and_hasher(pairs.len(), Default::default());
        for [key_node, entry] in pairs {
            let key = self.key(key_node)?;
            if entries.insert(key.clone(), self.value(entry)?).is_some() {
                let message = format!("this table has the key `{key}` twice");
                return Err(error(message, "rename or remove one")).at(&key_node.span);
            }
        }
        Ok(Value::table(entries, true))
    }

    pub(super) fn key(&mut self, node: &'a Node) -> Result<Key, Fault> {
        let key = self.operand(node)?;
        self.budget
            .spend_on_text(key.text_length())
            .at(&node.span)?;
        Key::new(key).at(&node.span)
    }

    fn select(&mut self, node: &'a Node, name: &Text) -> Outcome<'a> {
        let parent = self.value(&node.operands[0])?;
        // Finding a key takes longer than other steps.
        self.budget.spend_on_text(name.len()).at(&node.span)?;
        let found = self.field(&parent, name);
        found.ok_or_else(|| self.missing(node, &parent, name))
    }

    fn index(&mut self, node: &'a Node) -> Outcome<'a> {
        let parent = self.value(&node.operands[0])?;
        let key = self.key(&node.operands[1])?;
        let found = self.child(&parent, &key);
        let found = found.ok_or_else(|| self.missing(node, &parent, &key.to_string()))?;
        if self.ranking(&parent).is_some()
            && let Ok(position) = key.to_string().parse()
        {
            return sorting::pick(self, &parent, position, node).at(&node.span);
        }
        Ok(found)
    }

    #[cold]
    fn missing(&self, node: &Node, parent: &Value<'a>, key: &str) -> Fault {
        // The message needs only the parent's keys, length or kind.
        let outline = match parent {
            Value::Stored(stored) => stored.fact.clone(),
            Value::List(items) => Fact::List(items.iter().map(|_| Fact::Null).collect()),
            Value::Table(table) => {
                let keys = table.entries.keys();
                Fact::table(keys.map(|key| (key.to_string(), Fact::Null)).collect())
            }
            Value::Null => Fact::Null,
            Value::Bool(truth) => Fact::Bool(*truth),
            Value::Int(_) | Value::Float(_) => Fact::Int(0),
            Value::Text(text) => Fact::Text(text.clone()),
        };
        let path = node.operands[0].spelled(&self.expression.text);
        Fault::new(unknown_child(&path, &outline, key), &node.span)
    }

    fn has(&mut self, table_node: &'a Node, name: &Text) -> Result<bool, Fault> {
        let table = self.value(table_node)?;
        if table.table_length().is_none() {
            let message = format!("`has` looks into a table, and this is {}", table.kind());
            let hint =
                "test for an empty value with `== null`, and for a list's length with size(…)";
            return Err(error(message, hint)).at(&table_node.span);
        }
        self.read_aspect(&table, Aspect::Keys);
        Ok(self.field(&table, name).is_some())
    }

    /// Records that a fact is used, and returns its plain value. A computed value is returned as it
    /// is, and its items are not read.
    #[inline]
    pub(super) fn read(&mut self, value: Value<'a>) -> Value<'a> {
        let Value::Stored(stored) = value else {
            return value;
        };
        self.recorder.record(stored.origin(), Aspect::Whole);
        Value::of(stored.fact)
    }

    /// Records that one aspect of a list or table is used.
    pub(super) fn read_aspect(&mut self, value: &Value<'a>, aspect: Aspect) {
        if let Value::Stored(stored) = value {
            self.recorder.record(stored.origin(), aspect);
        }
    }

    fn part(&mut self, parent: Stored<'a>, position: usize, fact: &'a Fact) -> Value<'a> {
        let origin = self.recorder.child(parent.origin(), position, fact);
        Value::Stored(Stored::new(fact, origin, parent.is_literal))
    }

    /// Returns an item of a list, without reading it.
    #[inline]
    pub(super) fn item(&mut self, list: &Value<'a>, position: usize) -> Option<Value<'a>> {
        match list {
            Value::List(items) => items.get(position).cloned(),
            Value::Stored(stored) => {
                let fact = stored.fact.as_list()?.get(position)?;
                Some(self.part(*stored, position, fact))
            }
            _ => None,
        }
    }

    /// Returns the entry of a table that has `name` as its key, without reading it.
    pub(super) fn field(&mut self, table: &Value<'a>, name: &Text) -> Option<Value<'a>> {
        match table {
            Value::Table(table) => table.entries.get(&Key::Text(name.clone())).cloned(),
            Value::Stored(stored) => {
                let (position, _, fact) = stored.fact.as_table()?.get_full(name)?;
                Some(self.part(*stored, position, fact))
            }
            _ => None,
        }
    }

    /// Returns what `parent[key]` names. As in a placeholder, the keys of facts are text, and `1` is `'1'`.
    pub(super) fn child(&mut self, parent: &Value<'a>, key: &Key) -> Option<Value<'a>> {
        match (parent, key, parent.list_length()) {
            (Value::Table(table), ..) => table.entries.get(key).cloned(),
            (_, Key::Int(index), Some(_)) => self.item(parent, usize::try_from(*index).ok()?),
            (_, Key::Text(index), Some(_)) => self.item(parent, index.parse().ok()?),
            (_, Key::Text(name), None) => self.field(parent, name),
            _ => self.field(parent, &key.to_string().into()),
        }
    }

    /// Returns the items of a list, without reading them.
    pub(super) fn items(&mut self, list: &Value<'a>) -> Result<Vec<Value<'a>>, Diagnostic> {
        self.items_at(list, 0..list.list_length().unwrap_or(0))
    }

    /// Returns the items at `positions`, without reading them.
    pub(super) fn items_at(
        &mut self,
        list: &Value<'a>,
        positions: impl ExactSizeIterator<Item = usize>,
    ) -> Result<Vec<Value<'a>>, Diagnostic> {
        self.budget.hold_list(positions.len())?;
        self.read_aspect(list, Aspect::Members);
        let mut items = Vec::with_capacity(positions.len());
        items.extend(positions.filter_map(|position| self.item(list, position)));
        Ok(items)
    }

    /// Reads a list, and returns its items, read.
    pub(super) fn read_items(&mut self, list: Value<'a>) -> Result<Vec<Value<'a>>, Diagnostic> {
        let list = self.read(list);
        let items = self.items(&list)?;
        Ok(items.into_iter().map(|item| self.read(item)).collect())
    }

    pub(super) fn ranking(&self, list: &Value<'a>) -> Option<Arc<Ranking>> {
        match list {
            Value::List(list) => list.ranking.clone(),
            Value::Stored(stored) => self.rankings.of(stored.fact).cloned(),
            _ => None,
        }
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
            Value::Table(table) if table.is_literal => keys.order(),
            // The keys of a fact are text, even those written as numbers. They must still sort as
            // numbers.
            Value::Stored(stored) if stored.is_literal => keys.order_by_key(|key| {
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

    /// Returns an item of a list, and reads it.
    pub(super) fn read_item(&mut self, list: &Value<'a>, position: usize) -> Value<'a> {
        let item = self.item(list, position).unwrap_or(Value::Null);
        self.read(item)
    }
}

fn no_condition(kind: &str) -> Diagnostic {
    error(
        format!("this is {kind}, where true or false is needed"),
        "compare it with something, as in `count > 0`",
    )
}
