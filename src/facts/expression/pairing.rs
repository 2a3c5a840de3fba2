//! Checks that two lists belong together before their items are paired by position, as in `x[i]`
//! and `y[i]` or in a chart. They must come from the same rows in the same order, or be stored side
//! by side.
//!
//! An `Order` says where each item of a list comes from. `columns.team` and `rows.map(r, r.points)`
//! both have the rows 0, 1, 2, so they pair. `columns.points.sort()` may have 2, 0, 1, and then
//! pairs with neither. An order is traced only when two lists meet, by a second walk over their
//! expressions.

use std::collections::{HashMap, HashSet};
use std::iter::repeat_n;
use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexMap;

use super::fault::{Fault, error};
use super::reads::Recorder;
use super::run::Run;
use super::sorting::in_order;
use super::syntax::{Arithmetic, Function, Loop, Node, Operation};
use super::value::{Key, Stored, Value};
use super::{Expression, compare, pass, sorting};
use crate::facts::{Fact, Facts};

/// The most steps that tracing takes back through expressions. After that, the list is treated as
/// one that comes straight from the data.
const MOST_STEPS: usize = 200;

/// Where a module's top-level names come from, apart from those of its main source.
#[derive(Clone, Default)]
pub(crate) struct Definitions {
    pub values: HashMap<String, Arc<Expression>>,
    /// The names under `from`.
    pub sources: HashSet<String>,
    /// The facts of those among them that are modules.
    pub modules: HashMap<String, Arc<Facts>>,
}

/// For each item of a list, the list that it comes from and its position there.
#[derive(Default)]
pub(crate) struct Order {
    items: Vec<(Rc<SourceList>, usize)>,
    /// The column that the items seem to be taken from, for a message.
    pub column: Option<String>,
    /// Likewise the column by which they were filtered.
    pub filtered_by: Option<String>,
}

/// The list that an item first came from. The default stands for one that an expression writes out
/// or counts.
#[derive(Default)]
struct SourceList {
    path: Vec<String>,
    /// How many keys of `path` name its file.
    source: usize,
    /// Whether its items are tables. Two different lists of such rows never pair by position, since
    /// their rows should be matched by a key.
    has_rows: bool,
    /// Where the list is in memory. This shows that two names lead to the same list of one file.
    address: Option<*const Fact>,
}

impl SourceList {
    fn is_same(&self, other: &Self) -> bool {
        self.path == other.path || (self.address.is_some() && self.address == other.address)
    }

    /// Tells whether two lists are the same, or are stored side by side. Such pairs are `years` and
    /// `temps`, `years` and `north.temps`, or `north.temps` and `south.temps`.
    fn pairs_with(&self, other: &Self) -> bool {
        let (Some((key, table)), Some((other_key, other_table))) =
            (self.path.split_last(), other.path.split_last())
        else {
            return !self.has_rows && !other.has_rows;
        };
        let is_beside =
            key == other_key || table.starts_with(other_table) || other_table.starts_with(table);
        let share_file = self.path[..self.source] == other.path[..other.source];
        self.is_same(other) || (is_beside && share_file && !(self.has_rows && other.has_rows))
    }

    fn name(&self) -> String {
        match self.path.is_empty() {
            true => "a list that is written out or counted".to_owned(),
            false => format!("`{}`", self.path.join(".")),
        }
    }
}

impl Order {
    /// Returns the order of 0, 1, 2, ….
    pub(crate) fn counted(length: usize) -> Self {
        Self::of(SourceList::default(), length)
    }

    fn of(list: SourceList, length: usize) -> Self {
        Self {
            items: repeat_n(Rc::new(list), length).zip(0..).collect(),
            ..Self::default()
        }
    }

    /// Returns the name of the list of rows that the items come from.
    pub(crate) fn rows(&self) -> Option<String> {
        let (list, _) = self.items.first()?;
        list.has_rows.then(|| list.path.join("."))
    }

    /// Says why two lists cannot be paired, or returns `None` if they can. Each list comes with its
    /// name for the message. Items past the end of the shorter one are ignored.
    pub(crate) fn mismatch(
        [(name, own), (other_name, other)]: [(&str, &Self); 2],
    ) -> Option<String> {
        let mut pairs = own.items.iter().zip(&other.items).enumerate();
        pairs.find_map(|(item, ((list, at), (other_list, other_at)))| {
            let reason = if !list.pairs_with(other_list) {
                format!("the first comes from {}, and the second from {}", list.name(), other_list.name())
            } else if at != other_at {
                let list = if list.path.is_empty() { other_list } else { list }.name();
                format!("they are in different orders: their items {item} come from the items {at} and {other_at} of {list}")
            } else {
                return None;
            };
            Some(format!("{name} cannot be paired with {other_name} by position, since {reason}"))
        })
    }
}

impl Expression {
    /// Returns the order of its result, or of the entry `key` of that. A table has the order of its keys.
    pub(crate) fn order(&self, facts: &Facts, key: Option<&str>) -> Option<Order> {
        let keys = Vec::from_iter(key.map(|key| Key::Text(key.into())));
        Tracer::new(self, facts, &[], &mut { MOST_STEPS })?.trace(&self.tree, &keys)
    }

    /// Checks the lists that one loop variable indexes, as in `lists.range(n).all(i, before[i] > after[i])`.
    pub(super) fn check_pairs(&self, facts: &Facts) -> Result<(), Fault> {
        let mut by_loop = IndexMap::new();
        indexed_lists(&self.tree, &mut Vec::new(), &mut by_loop);
        let order = |(list, depth): (&Node, usize)| {
            let mut steps = MOST_STEPS;
            let mut tracer = Tracer::new(self, facts, &[], &mut steps)?;
            // The list's own loops number their variables after those of the loops around it, so
            // these need dummy values.
            for _ in 0..depth {
                tracer.run.bind(Value::Null);
            }
            tracer.run.value(list).ok()?.list_length()?;
            tracer.trace(list, &[])
        };
        for mut lists in by_loop.into_values() {
            lists.dedup_by(|(left, _), (right, _)| left.bare().is_same_as(right.bare()));
            let several = lists.iter().filter(|_| lists.len() > 1);
            let orders = Vec::from_iter(several.filter_map(|list| Some((list.0, order(*list)?))));
            for (index, (list, order)) in orders.iter().enumerate() {
                for (earlier, earlier_order) in &orders[..index] {
                    let [text, earlier_text] = [list, earlier].map(|node| node.spelled(&self.text));
                    let names = [&text, &earlier_text].map(|text| format!("`{text}`"));
                    if let Some(message) =
                        Order::mismatch([(&names[0], order), (&names[1], earlier_order)])
                    {
                        let hint = format!(
                            "loop over one list of rows, and look the other row up by a key that both have:\n    \
                             {}.map(r, {}.one(o, o.KEY == r.KEY))\n\
                             if the positions are what you mean, say so with `int`, as in `{text}[int(i)]`",
                            earlier_order.rows().unwrap_or_else(|| "ROWS".to_owned()),
                            order.rows().unwrap_or_else(|| "OTHER".to_owned()),
                        );
                        return Err(Fault::new(error(message, hint), &list.span));
                    }
                }
            }
        }
        Ok(())
    }
}

/// Finds each `list[variable]` whose list uses no loop variable. `found` gets the list and the
/// number of loops around it, under the id of the variable's loop.
fn indexed_lists<'a>(
    node: &'a Node,
    loops: &mut Vec<usize>,
    found: &mut IndexMap<usize, Vec<(&'a Node, usize)>>,
) {
    let varies = |part: &Node| matches!(part.operation, Operation::Variable(variable) if variable < loops.len());
    if let (Operation::Index, [list, key]) = (&node.operation, &node.operands[..])
        && let Operation::Variable(variable) = key.operation
        && !list.descendants().any(varies)
    {
        found
            .entry(loops[variable])
            .or_default()
            .push((list, loops.len()));
    }
    let depth = loops.len();
    for (position, operand) in node.operands.iter().enumerate() {
        if position == 1 && matches!(node.operation, Operation::Loop(..)) {
            loops.push(node.id);
        }
        indexed_lists(operand, loops, found);
    }
    loops.truncate(depth);
}

/// Follows a list back through one expression. It gives `None` for what cannot be computed.
struct Tracer<'a> {
    run: Run<'a>,
    facts: &'a Facts,
    /// The names under `from` that lead to the expression's module.
    prefix: &'a [String],
    steps: &'a mut usize,
}

impl<'a> Tracer<'a> {
    fn new(
        expression: &'a Expression,
        facts: &'a Facts,
        prefix: &'a [String],
        steps: &'a mut usize,
    ) -> Option<Self> {
        let root = |name: &str| {
            let is_literal = facts
                .provenance
                .get(name)
                .is_some_and(|value| value.has_literal_table);
            Some(Value::Stored(Stored::new(
                facts.root(name)?,
                None,
                is_literal,
            )))
        };
        let roots = expression.roots().map(root).collect::<Option<_>>()?;
        Some(Self {
            run: Run::new(expression, roots, Recorder::default(), &facts.rankings),
            facts,
            prefix,
            steps,
        })
    }

    /// Returns the order of the list that `keys` lead to, within the value of `node`.
    fn trace(&mut self, node: &'a Node, keys: &[Key]) -> Option<Order> {
        let node = node.bare();
        let Some(steps) = self.steps.checked_sub(1) else {
            return self.untraced(node, keys);
        };
        *self.steps = steps;
        let within = |key: Key| [&[key], keys].concat();
        match (&node.operation, &node.operands[..], keys) {
            (Operation::Root(root), ..) => {
                let keys = within(Key::Text(self.run.expression.roots[*root].as_str().into()));
                named(self.facts, self.prefix, &keys, self.steps)
            }
            (Operation::Field(name), [table], _) => {
                self.trace(table, &within(Key::Text(name.clone())))
            }
            (Operation::Index, [parent, key], _) => {
                let key = self.run.key(key).ok()?;
                self.trace(parent, &within(key))
            }
            (Operation::Conditional, [condition, yes, no], _) => {
                let holds = self.run.truth(condition).ok()?;
                self.trace(if holds { yes } else { no }, keys)
            }
            (Operation::Table, entries, [key, rest @ ..]) => {
                let is_wanted = |entry: &&'a [Node]| {
                    self.run
                        .key(&entry[0])
                        .is_ok_and(|own| own.to_string() == key.to_string())
                };
                let entry = entries.chunks(2).find(is_wanted)?;
                self.trace(&entry[1], rest)
            }
            (Operation::List, items, [Key::Int(index), rest @ ..]) => {
                self.trace(items.get(usize::try_from(*index).ok()?)?, rest)
            }
            (Operation::Table | Operation::List | Operation::Call(Function::Range), _, []) => {
                let value = self.run.value(node).ok()?;
                Some(Order::counted(value.length()?))
            }
            (Operation::Arithmetic(Arithmetic::Add), [left, right], []) => {
                let mut order = self.trace(left, &[])?;
                order.items.extend(self.trace(right, &[])?.items);
                Some(order)
            }
            (Operation::Loop(Loop::Map, _), [list, body], []) => {
                let order = self.trace(list, &[])?;
                Some(Order {
                    column: order.column.clone().or_else(|| first_field(body)),
                    ..order
                })
            }
            (Operation::Call(Function::Keys), [table], []) => self.trace(table, &[]),
            (_, [list, ..], []) if let Some(positions) = self.positions(node) => {
                let order = self.trace(list, &[])?;
                let items = positions
                    .into_iter()
                    .map(|position| order.items.get(position).cloned());
                let is_filter = matches!(node.operation, Operation::Loop(Loop::Filter, _));
                Some(Order {
                    items: items.collect::<Option<_>>()?,
                    filtered_by: if is_filter {
                        first_field(&node.operands[1])
                    } else {
                        order.filtered_by
                    },
                    column: order.column,
                })
            }
            _ => self.untraced(node, keys),
        }
    }

    /// Returns where each item of `node` stands in its first operand, if it is made from the items of that.
    fn positions(&mut self, node: &'a Node) -> Option<Vec<usize>> {
        let run = &mut self.run;
        let by_ranks = |columns: Vec<Vec<u32>>, length| in_order(&columns, length).0;
        if let Operation::Loop(kind @ (Loop::Filter | Loop::SortBy | Loop::GroupBy), _) =
            node.operation
        {
            let pass = pass::start(run, node).ok()?;
            return match kind {
                Loop::Filter => pass::matching(run, &pass, 0..pass.length).ok(),
                Loop::SortBy => Some(by_ranks(
                    sorting::rank_columns(run, &pass).ok()?,
                    pass.length,
                )),
                // A group stands for its first row, like a value that `distinct` keeps.
                _ => {
                    let keys = pass::map(run, &pass, pass.body).ok()?;
                    let mut seen = HashSet::new();
                    let is_first = |position: &usize| {
                        seen.insert(Key::new(run.read(keys[*position].clone())).ok())
                    };
                    Some((0..pass.length).filter(is_first).collect())
                }
            };
        }
        let Operation::Call(function) = node.operation else {
            return None;
        };
        let list = run.value(node.operands.first()?).ok()?;
        let length = list.list_length()?;
        let items = run.read_items(list).ok()?;
        match function {
            Function::Sort => Some(by_ranks(
                vec![sorting::ranks(run, items, false).ok()?],
                length,
            )),
            Function::Reverse => Some((0..length).rev().collect()),
            Function::Slice => match [1, 2].map(|bound| run.operand(&node.operands[bound])) {
                [Ok(Value::Int(start)), Ok(Value::Int(end))] => {
                    Some((start as usize..length.min(end as usize)).collect())
                }
                _ => None,
            },
            Function::Flatten => {
                let parts = items
                    .iter()
                    .map(|part| part.list_length().unwrap_or(1))
                    .enumerate();
                Some(
                    parts
                        .flat_map(|(position, length)| repeat_n(position, length))
                        .collect(),
                )
            }
            Function::Distinct => {
                let kept = run.value(node).ok()?;
                let mut kept = run.read_items(kept).ok()?.into_iter().peekable();
                let is_next = |position: &usize| {
                    kept.next_if(|next| {
                        compare::equal(run, next, &items[*position], 0).unwrap_or(false)
                    })
                    .is_some()
                };
                Some((0..length).filter(is_next).collect())
            }
            _ => None,
        }
    }

    /// Treats a part of a computed value, such as one group of `groupBy`, as stored under the text of its expression.
    fn untraced(&mut self, node: &'a Node, keys: &[Key]) -> Option<Order> {
        let mut value = self.run.value(node).ok()?;
        for key in keys {
            value = self.run.child(&value, key)?;
        }
        let length = value.length()?;
        let first = self.run.item(&value, 0);
        let text = self.run.expression.text[node.span.clone()].to_owned();
        let keys = keys.iter().map(Key::to_string);
        let list = SourceList {
            path: self
                .prefix
                .iter()
                .cloned()
                .chain([text])
                .chain(keys)
                .collect(),
            source: self.prefix.len() + 1,
            has_rows: first.is_none_or(|first| first.table_length().is_some()),
            address: None,
        };
        Some(Order::of(list, length))
    }
}

/// Returns the order of the list that `keys` lead to, from the top of a module's facts.
fn named(facts: &Facts, prefix: &[String], keys: &[Key], steps: &mut usize) -> Option<Order> {
    let mut path = Vec::from_iter(keys.iter().map(Key::to_string));
    let definitions = &facts.definitions;
    if let Some(expression) = definitions.values.get(&path[0]) {
        return Tracer::new(expression, facts, prefix, steps)?.trace(&expression.tree, &keys[1..]);
    }
    if let Some(module) = definitions.modules.get(&path[0]).filter(|_| keys.len() > 1) {
        return named(module, &[prefix, &path[..1]].concat(), &keys[1..], steps);
    }
    let look_up = |path: &[String]| {
        path[1..]
            .iter()
            .try_fold(facts.root(&path[0])?, |fact, key| fact.child(key))
    };
    // A column of a CSV file has the order of its rows.
    let mut column = None;
    if let [file @ .., columns, name] = &path[..]
        && columns == "columns"
    {
        let rows = [file, &["rows".to_owned()]].concat();
        if look_up(&rows)
            .and_then(|rows| rows.child("0")?.child(name))
            .is_some()
        {
            (column, path) = (Some(name.clone()), rows);
        }
    }
    let fact = look_up(&path)?;
    let items = fact.as_list();
    let length = fact.length()?;
    let list = SourceList {
        source: prefix.len() + usize::from(definitions.sources.contains(&path[0])),
        has_rows: items.is_none_or(|items| items.iter().any(|item| item.as_table().is_some())),
        address: items.map(<[Fact]>::as_ptr),
        path: [prefix, &path].concat(),
    };
    Some(Order {
        column,
        ..Order::of(list, length)
    })
}

/// Returns `points` for `r.points * 2`, and `run.mean` for `r.run.mean`.
fn first_field(body: &Node) -> Option<String> {
    fn path(node: &Node) -> Option<String> {
        let Operation::Field(name) = &node.operation else {
            return None;
        };
        match node.operands[0].operation {
            Operation::Variable(_) => Some(name.to_string()),
            _ => Some(format!("{}.{name}", path(&node.operands[0])?)),
        }
    }
    path(body).or_else(|| body.operands.iter().find_map(first_field))
}
