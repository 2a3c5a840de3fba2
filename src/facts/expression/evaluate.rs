//! Walks the tree of an expression and computes its value.

use std::collections::HashMap;
use std::rc::Rc;

use regex::Regex;

use super::Expression;
use super::budget::{Budget, CONTAINER_BYTES, ENTRY_BYTES};
use super::coverage::Coverage;
use super::fault::{At, Fault, error};
use super::lookup::Index;
use super::reads::{Aspect, Recorder};
use super::syntax::{Node, Operation};
use super::value::{Entries, Key, Table, Value};
use crate::base::diagnostic::Diagnostic;
use crate::facts::{Fact, Rankings, Text, unknown_child};

/// One evaluation. It is cheap to make, and changes nothing in its expression, so threads may share that.
pub(super) struct Run<'a> {
    pub expression: &'a Expression,
    /// The values of the expression's roots. Only those with an origin have their reads recorded.
    roots: Vec<Value<'a>>,
    pub recorder: Recorder<'a>,
    pub budget: Budget,
    /// The rankings of the lists among the facts.
    pub rankings: &'a Rankings,
    /// How far each node has come, by its id.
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
        // Nothing that was made on the way to any other value is still in use.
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
            Operation::Comparison(comparison) => self.compare(*comparison, node)?,
            Operation::In => self.is_in(node)?,
            Operation::Has(name) => self.has(&operands[0], name)?,
            Operation::Conditional => {
                let branch = if self.truth(&operands[0])? { 1 } else { 2 };
                return self.value(&operands[branch]);
            }
            Operation::Field(name) => return self.select(node, name),
            Operation::Index => return self.index(node),
            Operation::List => return self.list(node),
            Operation::Table => return self.table(node),
            Operation::Negate => return self.negate(node),
            Operation::Arithmetic(operator) => return self.arithmetic(*operator, node),
            Operation::Call(function) => return self.call(*function, node),
            Operation::Loop(kind, _) => return self.each(*kind, node),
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
        // One that is replaced later may live on in a result, so it stays counted as held too.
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
        Ok(Value::Table(Rc::new(Table {
            entries,
            is_literal: true,
        })))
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
            return self.pick(&parent, position, node).at(&node.span);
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
}

fn no_condition(kind: &str) -> Diagnostic {
    error(
        format!("this is {kind}, where true or false is needed"),
        "compare it with something, as in `count > 0`",
    )
}
