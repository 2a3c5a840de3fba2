//! The values of an evaluation. A fact is borrowed, never copied, and remembers where it stands.

use std::fmt;
use std::ops::Deref;
use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexMap;

use super::evaluate::Run;
use super::fault::error;
use super::reads::{Aspect, Origin};
use crate::base::diagnostic::Diagnostic;
use crate::facts::ranking::Ranking;
use crate::facts::{Fact, FactTable, Text};

#[derive(Clone)]
pub(super) enum Value<'a> {
    Null,
    Bool(bool),
    Int(i64),
    /// It is finite.
    Float(f64),
    Text(Text),
    List(Rc<List<'a>>),
    Table(Rc<Table<'a>>),
    /// After `Run::read`, only a list or a table is still of this kind.
    Stored(Stored<'a>),
}

#[derive(Clone, Copy)]
pub(super) struct Stored<'a> {
    pub fact: &'a Fact,
    /// Where it stands, packed to keep a value small. See `origin`.
    place: u32,
    /// Whether the tables in it were written in braces. See `Table::is_literal`.
    pub is_literal: bool,
}

impl<'a> Stored<'a> {
    const NOWHERE: u32 = u32::MAX;

    pub(super) fn new(fact: &'a Fact, origin: Origin, is_literal: bool) -> Self {
        Self {
            fact,
            place: origin.unwrap_or(Self::NOWHERE),
            is_literal,
        }
    }

    pub(super) fn origin(self) -> Origin {
        (self.place != Self::NOWHERE).then_some(self.place)
    }
}

pub(super) struct List<'a> {
    items: Vec<Value<'a>>,
    /// It has one if it comes from a sort in which some items tie.
    pub ranking: Option<Arc<Ranking>>,
}

impl<'a> Deref for List<'a> {
    type Target = [Value<'a>];

    fn deref(&self) -> &Self::Target {
        &self.items
    }
}

pub(super) type Entries<'a> = IndexMap<Key, Value<'a>, foldhash::fast::RandomState>;

pub(super) struct Table<'a> {
    pub entries: Entries<'a>,
    /// A loop takes the keys of a table in braces in sorted order, which published sites rely on.
    pub is_literal: bool,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Key {
    Int(i64),
    Bool(bool),
    Text(Text),
}

impl Key {
    /// `value` must have been read.
    pub(super) fn new(value: Value<'_>) -> Result<Self, Diagnostic> {
        let kind = match value {
            Value::Int(whole) => return Ok(Self::Int(whole)),
            Value::Bool(truth) => return Ok(Self::Bool(truth)),
            Value::Text(text) => return Ok(Self::Text(text)),
            other => other.exact_kind(),
        };
        Err(error(
            format!("{kind} cannot be a key or an index"),
            "use a whole number or text: convert with int(…) or string(…)",
        ))
    }

    pub(super) fn to_value<'a>(&self) -> Value<'a> {
        match self {
            Self::Int(whole) => Value::Int(*whole),
            Self::Bool(truth) => Value::Bool(*truth),
            Self::Text(text) => Value::Text(text.clone()),
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(whole) => whole.fmt(f),
            Self::Bool(truth) => truth.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

impl<'a> Value<'a> {
    /// Returns the value of a fact whose reading needs no record.
    pub(super) fn of(fact: &'a Fact) -> Self {
        match fact.plain() {
            Fact::Null => Self::Null,
            Fact::Bool(truth) => Self::Bool(*truth),
            Fact::Int(whole) => Self::Int(*whole),
            Fact::Float(number) => Self::Float(*number),
            Fact::Text(text) => Self::Text(text.clone()),
            container => Self::Stored(Stored::new(container, None, false)),
        }
    }

    pub(super) fn list(items: Vec<Self>) -> Self {
        Self::ranked(items, None)
    }

    pub(super) fn ranked(items: Vec<Self>, ranking: Option<Arc<Ranking>>) -> Self {
        Self::List(Rc::new(List { items, ranking }))
    }

    pub(super) fn finite(number: f64) -> Result<Self, Diagnostic> {
        if number.is_finite() {
            return Ok(Self::Float(number));
        }
        Err(error(
            "this gives what is not a finite number",
            "look for a root or logarithm of a negative number, or a result past 1e308",
        ))
    }

    /// Returns the number of items, if this is a list.
    pub(super) fn list_length(&self) -> Option<usize> {
        match self {
            Self::List(items) => Some(items.len()),
            Self::Stored(stored) => stored.fact.as_list().map(<[Fact]>::len),
            _ => None,
        }
    }

    /// Returns the number of entries, if this is a table.
    pub(super) fn table_length(&self) -> Option<usize> {
        match self {
            Self::Table(table) => Some(table.entries.len()),
            Self::Stored(stored) => stored.fact.as_table().map(FactTable::len),
            _ => None,
        }
    }

    /// Returns the keys in their own order, if this is a table.
    pub(super) fn keys(&self) -> Vec<Key> {
        match self {
            Self::Table(table) => table.entries.keys().cloned().collect(),
            Self::Stored(stored) => {
                let keys = stored.fact.as_table().into_iter().flat_map(FactTable::keys);
                keys.map(|key| Key::Text(key.as_str().into())).collect()
            }
            _ => Vec::new(),
        }
    }

    pub(super) fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    pub(super) fn text_length(&self) -> usize {
        match self {
            Self::Text(text) => text.len(),
            _ => 0,
        }
    }

    /// Returns the same words as `Fact::kind`.
    pub(super) fn kind(&self) -> &'static str {
        match self {
            Self::Null => "an empty value",
            Self::Bool(_) => "true or false",
            Self::Int(_) | Self::Float(_) => "a number",
            Self::Text(_) => "text",
            Self::List(_) => "a list",
            Self::Table(_) => "a table",
            Self::Stored(stored) => stored.fact.kind(),
        }
    }

    /// Returns the kind, for a message about what takes whole numbers only.
    pub(super) fn exact_kind(&self) -> &'static str {
        match self {
            Self::Float(_) => "a fraction",
            other => other.kind(),
        }
    }
}

impl<'a> Run<'a> {
    /// Records that a value is used, if it is a fact. The items of a computed list are read apart.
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
        let length = list.list_length().unwrap_or(0);
        self.budget.hold_list(length)?;
        self.read_aspect(list, Aspect::Members);
        let mut items = Vec::with_capacity(length);
        items.extend((0..length).filter_map(|position| self.item(list, position)));
        Ok(items)
    }

    /// Returns an item of a list, and reads it.
    pub(super) fn read_item(&mut self, list: &Value<'a>, position: usize) -> Value<'a> {
        let item = self.item(list, position).unwrap_or(Value::Null);
        self.read(item)
    }
}
