//! `one`, which finds the only item that meets a condition. Inside another loop it builds an index,
//! so that joining two lists takes linear time.
//!
//! In `t.tool == q.tool && t.level > 3`, the item's *key* is `t.tool`, and the *sought* value is
//! `q.tool`. The index only narrows the items down: the whole condition still decides.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash, Hasher};
use std::rc::Rc;

use foldhash::fast::FixedState;

use super::budget::ENTRY_BYTES;
use super::fault::{At, Fault, error};
use super::pass::Pass;
use super::run::{Outcome, Run};
use super::syntax::{Comparison, Node, Operation};
use super::value::Value;
use super::{pass, result};
use crate::facts::floats::agree;

/// The kinds of the keys, which all items share, and the items' positions by the hash of their keys.
type Entries = (Vec<&'static str>, HashMap<u64, Vec<usize>>);

pub(super) struct Index<'a> {
    list: Value<'a>,
    sought: Vec<&'a Node>,
    entries: Option<Entries>,
}

pub(super) fn one<'a>(run: &mut Run<'a>, pass: &Pass<'a>, node: &'a Node) -> Outcome<'a> {
    let candidates = find_candidates(run, pass, node)?;
    let mut matches = pass::matching(run, pass, candidates)?;
    if matches.is_empty() {
        matches = pass::matching(run, pass, 0..pass.length)?;
    }
    let (found, hint) = match matches[..] {
        [only] => return Ok(pass.member(run, only)),
        [] => (
            "no match".to_owned(),
            "add the row, or leave out what has none, with `filter` and `exists`",
        ),
        _ => (
            format!("{} matches", matches.len()),
            "narrow the condition, or keep them all with `filter`",
        ),
    };
    let mut wanted = Vec::new();
    for (key, sought) in equalities(pass.body, run.depth()) {
        if let Ok(value) = run.with_variable(Value::Null, |run| run.value(sought)) {
            let key = key.spelled(&run.expression.text);
            wanted.push(format!(
                "`{key}` is {}",
                result::shown(run, &value).at(&node.span)?
            ));
        }
    }
    let place = if wanted.is_empty() {
        "here".to_owned()
    } else {
        format!("where {}", wanted.join(" and "))
    };
    Err(error(format!("`one` finds {found} {place}"), hint)).at(&node.span)
}

/// Returns the positions of the items that may match. If the index cannot help, the list is empty,
/// and the caller tries every item.
fn find_candidates<'a>(
    run: &mut Run<'a>,
    pass: &Pass<'a>,
    node: &'a Node,
) -> Result<Vec<usize>, Fault> {
    if run.depth() == 0 {
        return Ok(Vec::new());
    }
    let index = match run.indexes.get(&node.id) {
        Some(index) if is_same_list(&index.list, &pass.members) => index.clone(),
        _ => make_index(run, pass, node)?,
    };
    let found = index.entries.as_ref().and_then(|(kinds, positions)| {
        let (sought_kinds, hash) = hash_of(run, &index.sought, Value::Null)?;
        positions.get(&hash).filter(|_| sought_kinds == *kinds)
    });
    Ok(found.cloned().unwrap_or_default())
}

fn make_index<'a>(
    run: &mut Run<'a>,
    pass: &Pass<'a>,
    node: &'a Node,
) -> Result<Rc<Index<'a>>, Fault> {
    let (keys, sought): (Vec<_>, Vec<_>) = equalities(pass.body, run.depth()).into_iter().unzip();
    let index = Rc::new(Index {
        list: pass.members.clone(),
        entries: entries(run, pass, &keys),
        sought,
    });
    let bytes = |index: &Index<'_>| {
        index.list.list_length().unwrap_or(0) * index.sought.len().min(1) * ENTRY_BYTES
    };
    run.budget.cached += bytes(&index);
    if let Some(replaced) = run.indexes.insert(node.id, index.clone()) {
        run.budget.cached -= bytes(&replaced);
    }
    run.budget.hold(0).at(&node.span)?;
    Ok(index)
}

fn entries<'a>(run: &mut Run<'a>, pass: &Pass<'a>, keys: &[&'a Node]) -> Option<Entries> {
    keys.first()?;
    let (mut shared_kinds, mut positions) = (None, HashMap::<u64, Vec<usize>>::new());
    for position in 0..pass.length {
        let member = pass.member(run, position);
        let (kinds, hash) = hash_of(run, keys, member)?;
        if *shared_kinds.get_or_insert_with(|| kinds.clone()) != kinds {
            return None;
        }
        positions.entry(hash).or_default().push(position);
    }
    Some((shared_kinds?, positions))
}

/// Returns the kinds and the hash of some terms' values. If a term fails it returns `None`, and the
/// search without an index reports the error.
fn hash_of<'a>(
    run: &mut Run<'a>,
    terms: &[&'a Node],
    member: Value<'a>,
) -> Option<(Vec<&'static str>, u64)> {
    let mut hasher = FixedState::default().build_hasher();
    let mut kinds = Vec::new();
    for term in terms {
        let value = run
            .with_variable(member.clone(), |run| run.operand(term))
            .ok()?;
        run.budget.spend_on_text(value.text_length()).ok()?;
        match &value {
            Value::Text(text) => text.hash(&mut hasher),
            Value::Bool(truth) => truth.hash(&mut hasher),
            Value::Int(whole) => whole.hash(&mut hasher),
            Value::Float(number) if agree(*number, number.round()) => {
                (number.round() as i64).hash(&mut hasher)
            }
            Value::Float(number) => format!("{number:.11e}").hash(&mut hasher),
            _ => return None,
        }
        kinds.push(value.kind());
    }
    Some((kinds, hasher.finish()))
}

/// Returns the key and the sought value of each `==` that `condition` requires. `variable` is the
/// number of the loop's own variable.
fn equalities(condition: &Node, variable: usize) -> Vec<(&Node, &Node)> {
    let uses = |node: &Node, wanted: std::ops::Range<usize>| {
        node.descendants().any(
            |part| matches!(part.operation, Operation::Variable(used) if wanted.contains(&used)),
        )
    };
    let uses_item = |node: &Node| uses(node, variable..variable + 1);
    match (&condition.operation, &condition.operands[..]) {
        (Operation::And, [left, right]) => {
            [equalities(left, variable), equalities(right, variable)].concat()
        }
        (Operation::Comparison(Comparison::Equal), [left, right]) => [(left, right), (right, left)]
            .into_iter()
            .filter(|(key, sought)| uses_item(key) && !uses(key, 0..variable) && !uses_item(sought))
            .collect(),
        _ => Vec::new(),
    }
}

fn is_same_list(a: &Value<'_>, b: &Value<'_>) -> bool {
    match (a, b) {
        (Value::List(a), Value::List(b)) => Rc::ptr_eq(a, b),
        (Value::Stored(a), Value::Stored(b)) => std::ptr::eq(a.fact, b.fact),
        _ => false,
    }
}
