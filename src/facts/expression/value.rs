//! The values of an evaluation. A fact is borrowed, never copied, and remembers where it stands.

use std::fmt;
use std::ops::Deref;
use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexMap;

use super::fault::error;
use super::reads::Origin;
use crate::base::diagnostic::Diagnostic;
use crate::facts::ranking::Ranking;
use crate::facts::{Fact, FactTable, Text};

/// A value, or an error that has no place in the expression yet.
pub(super) type Computed<'a> = Result<Value<'a>, Diagnostic>;

#[derive(Clone)]
pub(super) enum Value<'a> {
    Null,
    Bool(bool),
    Int(i64),
    /// Never NaN or infinite.
    Float(f64),
    Text(Text),
    List(Rc<List<'a>>),
    Table(Rc<Table<'a>>),
    /// A fact that is not read yet. Reading turns it into one of the kinds above, unless it is a
    /// list or a table.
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
    /// Which items tie, if the list comes from a sort that had ties.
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
    /// Whether it was written in braces. A loop takes the keys of such a table in sorted order, and
    /// sites rely on that.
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

    pub(super) fn table(entries: Entries<'a>, is_literal: bool) -> Self {
        Self::Table(Rc::new(Table {
            entries,
            is_literal,
        }))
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

    /// Returns the number of items or entries, if this is a list or a table.
    pub(super) fn length(&self) -> Option<usize> {
        self.list_length().or(self.table_length())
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

/// Returns the kind of the first argument that is no whole number, for a message.
pub(super) fn first_not_whole(arguments: &[Value<'_>]) -> Option<&'static str> {
    let is_whole = |argument: &&Value<'_>| matches!(argument, Value::Int(_));
    arguments
        .iter()
        .find(|it| !is_whole(it))
        .map(Value::exact_kind)
}
