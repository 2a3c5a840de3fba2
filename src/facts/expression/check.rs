//! Looks for wrong names and kinds in every branch of an expression, before it is evaluated.
//!
//! Evaluation skips the right side of `true || rows[0].tpyo`, and would never see the typo. This
//! check follows, for each term, the facts that it may stand for.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::fault::{At, Fault, all_over_nothing, error, mismatch};
use super::syntax::{Comparison, Function, Loop, Node, Operation};
use super::{Expression, near_matches};
use crate::base::diagnostic::Diagnostic;
use crate::facts::{Fact, unknown_child};

/// How many facts the check may list in all. Past that, it leaves the rest to evaluation.
const MOST_LISTED: usize = 1 << 26;
/// With more pairs of a parent and a key than this, every child of the parents counts as possible.
const MOST_PAIRS: usize = 1 << 22;

/// All the values that a term can take, as far as that is known without evaluating.
#[derive(Clone)]
enum Possible<'a> {
    Unknown,
    Facts(Rc<Vec<&'a Fact>>),
    /// The keys of these tables.
    Keys(Rc<Vec<&'a Fact>>),
    /// A computed list with such items.
    ListOf(Rc<Possible<'a>>),
    /// The table that `groupBy` makes, with such keys and such items in its lists.
    Groups(Rc<(Possible<'a>, Possible<'a>)>),
    /// A table in braces, with the entries whose keys are written out.
    Entries(Rc<HashMap<&'a str, Possible<'a>>>),
}

impl<'a> Possible<'a> {
    fn only(fact: &'a Fact) -> Self {
        Self::Facts(Rc::new(vec![fact]))
    }

    fn facts(&self) -> &[&'a Fact] {
        match self {
            Self::Facts(facts) => facts,
            _ => &[],
        }
    }

    fn texts(&self) -> impl Iterator<Item = &'a str> + Clone {
        let tables = match self {
            Self::Keys(tables) => &tables[..],
            _ => &[],
        };
        let keys = tables
            .iter()
            .filter_map(|&table| table.as_table())
            .flat_map(|table| table.keys());
        let texts = self.facts().iter().filter_map(|&fact| match fact.plain() {
            Fact::Text(text) => Some(&**text),
            _ => None,
        });
        texts.chain(keys.map(String::as_str))
    }

    /// Returns the kind that all the values have, unless it is that of an empty value.
    fn only_kind(&self) -> Option<&'static str> {
        match self {
            Self::Unknown => None,
            Self::Keys(_) => self.texts().next().map(|_| "text"),
            Self::ListOf(_) => Some("a list"),
            Self::Groups(_) | Self::Entries(_) => Some("a table"),
            Self::Facts(facts) => {
                let kind = facts
                    .first()
                    .filter(|fact| !matches!(fact, Fact::Null))?
                    .kind();
                facts.iter().all(|fact| fact.kind() == kind).then_some(kind)
            }
        }
    }
}

pub(super) fn every_branch(expression: &Expression, roots: &[&Fact]) -> Result<(), Fault> {
    let mut checker = Checker {
        text: &expression.text,
        roots,
        variables: Vec::new(),
        optional_keys: HashSet::new(),
        probed: HashSet::new(),
        listed: 0,
    };
    checker.possible(&expression.tree).map(drop)
}

struct Checker<'a> {
    text: &'a str,
    roots: &'a [&'a Fact],
    variables: Vec<Possible<'a>>,
    /// The keys that `has` or `in` has asked about, which may therefore be missing.
    optional_keys: HashSet<&'a str>,
    /// The spellings of the lists and tables that `size` or `in` has asked about, in which an index may be missing.
    probed: HashSet<String>,
    listed: usize,
}

impl<'a> Checker<'a> {
    fn possible(&mut self, node: &'a Node) -> Result<Possible<'a>, Fault> {
        if let Operation::Loop(kind, _) = node.operation {
            return self.each(kind, node);
        }
        let mut inner = Vec::with_capacity(node.operands.len());
        for operand in &node.operands {
            inner.push(self.possible(operand)?);
        }
        self.operation(node, &inner)
    }

    /// `inner` holds what is possible for each operand.
    #[inline(never)]
    fn operation(&mut self, node: &'a Node, inner: &[Possible<'a>]) -> Result<Possible<'a>, Fault> {
        use Function::{
            Contains, Distinct, EndsWith, Flatten, Keys, Last, Matches, Reverse, Size, Slice, Sort,
            StartsWith,
        };
        match (&node.operation, inner) {
            (Operation::Literal(fact), _) => return Ok(Possible::only(fact)),
            (Operation::Root(root), _) => return Ok(Possible::only(self.roots[*root])),
            (Operation::Variable(variable), _) => return Ok(self.variables[*variable].clone()),
            (Operation::Invariant { .. }, [same]) => return Ok(same.clone()),
            (Operation::List, items) => return Ok(list_of(self.any_of(items))),
            (Operation::Table, _) => return Ok(entries(&node.operands, inner)),
            (Operation::Field(_) | Operation::Index, [Possible::Groups(groups), ..]) => {
                return Ok(list_of(groups.1.clone()));
            }
            (Operation::Field(name), [Possible::Entries(entries)]) => {
                return Ok(entries.get(&**name).cloned().unwrap_or(Possible::Unknown));
            }
            (Operation::Field(name), [parents]) => {
                return self
                    .children(node, parents, &[name.to_string()])
                    .at(&node.span);
            }
            (Operation::Index, [parents, keys]) => {
                return self.indexed(node, parents, keys).at(&node.span);
            }
            (Operation::Call(Sort | Reverse | Slice | Distinct | Keys), [list, ..]) => {
                return Ok(list_of(self.members(list)));
            }
            (Operation::Call(Last), [list]) => return Ok(self.members(list)),
            (Operation::Call(Flatten), [list]) => {
                let parts = self.members(list);
                if parts.only_kind() == Some("a list") {
                    return Ok(list_of(self.members(&parts)));
                }
            }
            (Operation::Call(Size), _) => self.probe(&node.operands[0]),
            (Operation::Call(search @ (Contains | StartsWith | EndsWith)), [texts, _]) => {
                if let Some(Fact::Text(part)) = node.operands[1].literal() {
                    refuse(
                        near_matches::of_part(*search, part, texts.texts()),
                        &node.operands[1],
                    )?;
                }
            }
            (Operation::Call(Matches), [texts, _]) => {
                if let Some(Fact::Text(pattern)) = node.operands[1].literal() {
                    refuse(
                        near_matches::of_pattern(pattern, texts.texts()),
                        &node.operands[1],
                    )?;
                }
            }
            (Operation::Has(name), [tables]) => {
                self.optional_keys.insert(name);
                let keys = self.members(tables);
                refuse(near_matches::of_key(name, keys.texts()), node)?;
            }
            (Operation::In, [wanted, within]) => {
                if let Some(Fact::Text(key)) = written_key(&node.operands[0]) {
                    self.optional_keys.insert(key);
                }
                self.probe(&node.operands[1]);
                let members = self.members(within);
                comparable(wanted, &members).at(&node.span)?;
                look_for_near_matches(node, wanted, &members)?;
            }
            (Operation::Comparison(comparison), [left, right]) => {
                comparable(left, right).at(&node.span)?;
                if node.operands[0].is_same_as(&node.operands[1]) {
                    return Err(compared_with_itself(&node.operands[0].spelled(self.text)))
                        .at(&node.span);
                }
                if matches!(comparison, Comparison::Equal | Comparison::NotEqual) {
                    look_for_near_matches(node, left, right)?;
                }
            }
            _ => {}
        }
        Ok(Possible::Unknown)
    }

    fn each(&mut self, kind: Loop, node: &'a Node) -> Result<Possible<'a>, Fault> {
        let ranges = self.possible(&node.operands[0])?;
        let is_empty = |range: &&Fact| range.length() == Some(0);
        if kind == Loop::All && !ranges.facts().is_empty() && ranges.facts().iter().all(is_empty) {
            return Err(all_over_nothing()).at(&node.span);
        }
        let members = self.members(&ranges);
        self.variables.push(members.clone());
        let results = self.possible(&node.operands[1])?;
        if let Some(second) = node.operands.get(2) {
            self.possible(second)?;
        }
        self.variables.pop();
        Ok(match kind {
            Loop::Filter | Loop::SortBy => list_of(members),
            Loop::Map => list_of(results),
            Loop::One | Loop::MaxBy | Loop::MinBy => members,
            Loop::GroupBy => Possible::Groups(Rc::new((results, members))),
            Loop::All | Loop::Exists | Loop::ExistsOne | Loop::Fit => Possible::Unknown,
        })
    }

    fn probe(&mut self, container: &Node) {
        self.probed.insert(container.spelled(self.text));
    }

    /// Lists at most `count` facts, if the check can still afford that.
    fn list(&mut self, count: usize, facts: impl Iterator<Item = &'a Fact>) -> Possible<'a> {
        if count > MOST_LISTED - self.listed {
            return Possible::Unknown;
        }
        self.listed += count;
        let mut listed = Vec::with_capacity(count);
        listed.extend(facts);
        Possible::Facts(Rc::new(listed))
    }

    fn any_of(&mut self, choices: &[Possible<'a>]) -> Possible<'a> {
        if !choices
            .iter()
            .all(|choice| matches!(choice, Possible::Facts(_)))
        {
            return Possible::Unknown;
        }
        let count = choices.iter().map(|choice| choice.facts().len()).sum();
        self.list(count, choices.iter().flat_map(Possible::facts).copied())
    }

    /// Returns what a loop or `in` runs over: the items of lists, or the keys of tables.
    fn members(&mut self, ranges: &Possible<'a>) -> Possible<'a> {
        match ranges {
            Possible::ListOf(items) => Possible::clone(items),
            Possible::Groups(groups) => groups.0.clone(),
            Possible::Facts(facts) if facts.iter().all(|fact| fact.as_table().is_none()) => {
                self.all_children(facts)
            }
            Possible::Facts(facts) if facts.iter().all(|fact| fact.as_list().is_none()) => {
                let keys: usize = facts.iter().filter_map(|table| table.length()).sum();
                if keys > MOST_LISTED {
                    return Possible::Unknown;
                }
                Possible::Keys(facts.clone())
            }
            _ => Possible::Unknown,
        }
    }

    fn all_children(&mut self, parents: &[&'a Fact]) -> Possible<'a> {
        let items = parents
            .iter()
            .filter_map(|&parent| parent.as_list())
            .flatten();
        let tables = parents.iter().filter_map(|&parent| parent.as_table());
        let count = parents.iter().filter_map(|parent| parent.length()).sum();
        self.list(count, items.chain(tables.flat_map(|table| table.values())))
    }

    fn indexed(
        &mut self,
        node: &Node,
        parents: &Possible<'a>,
        keys: &Possible<'a>,
    ) -> Result<Possible<'a>, Diagnostic> {
        let most_keys = MOST_PAIRS / parents.facts().len().max(1);
        let wholes = keys.facts().iter().filter_map(|key| match key.plain() {
            Fact::Int(whole) => Some(whole.to_string()),
            _ => None,
        });
        let names = keys.texts().map(str::to_owned).chain(wholes);
        let names: Vec<String> = names.take(most_keys + 1).collect();
        match parents {
            Possible::ListOf(items) => Ok(Possible::clone(items)),
            Possible::Facts(parents) if names.is_empty() || names.len() > most_keys => {
                Ok(self.all_children(parents))
            }
            _ => self.children(node, parents, &names),
        }
    }

    /// Returns the facts under `keys` in `parents`. It fails only if no parent has any. Whether
    /// each one has it is checked during evaluation.
    fn children(
        &mut self,
        node: &Node,
        parents: &Possible<'a>,
        keys: &[String],
    ) -> Result<Possible<'a>, Diagnostic> {
        let (Some(first_parent), Some(first_key)) = (parents.facts().first(), keys.first()) else {
            return Ok(Possible::Unknown);
        };
        let children_of = |parent: &'a Fact| keys.iter().filter_map(move |key| parent.child(key));
        let found = parents
            .facts()
            .iter()
            .flat_map(|&parent| children_of(parent));
        if found.clone().next().is_some() {
            return Ok(self.list(parents.facts().len() * keys.len(), found));
        }
        let path = node.operands[0].spelled(self.text);
        let is_probed = matches!(node.operation, Operation::Index) && self.probed.contains(&path);
        if is_probed || self.optional_keys.contains(first_key.as_str()) {
            return Ok(Possible::Unknown);
        }
        Err(unknown_child(&path, first_parent, first_key))
    }
}

fn refuse(error: Option<Diagnostic>, node: &Node) -> Result<(), Fault> {
    error.map_or(Ok(()), Err).at(&node.span)
}

/// Looks for a likely typo on either side of `==`, `!=` or `in`. It checks a text that the author
/// typed, and a single fact that is compared with many.
fn look_for_near_matches(
    node: &Node,
    left: &Possible<'_>,
    right: &Possible<'_>,
) -> Result<(), Fault> {
    let [first, second] = [&node.operands[0], &node.operands[1]];
    let look = |side: &Node, wanted: &Possible<'_>, other_side: &Node, known: &Possible<'_>| {
        let is_sought = wanted.facts().len() == 1 && known.texts().nth(1).is_some();
        if is_typed(other_side) || !(is_typed(side) || is_sought) {
            return Ok(());
        }
        refuse(
            wanted
                .texts()
                .find_map(|text| near_matches::of_text(text, known.texts())),
            side,
        )
    };
    look(first, left, second, right)?;
    look(second, right, first, left)
}

fn compared_with_itself(side: &str) -> Diagnostic {
    error(
        format!("this compares `{side}` with itself, so the facts make no difference"),
        "name the other value on one side; in a loop within a loop, give each item its own name",
    )
}

fn list_of(items: Possible<'_>) -> Possible<'_> {
    Possible::ListOf(Rc::new(items))
}

/// `nodes` are the keys and values of a table in turn, and `inner` is what is possible for each.
fn entries<'a>(nodes: &'a [Node], inner: &[Possible<'a>]) -> Possible<'a> {
    let mut entries = HashMap::new();
    for (key, entry) in nodes.iter().zip(inner.iter().skip(1)).step_by(2) {
        if let Some(Fact::Text(key)) = key.literal() {
            entries.insert(&**key, entry.clone());
        }
    }
    Possible::Entries(Rc::new(entries))
}

/// Returns whether `node` is a literal, or a list of them.
fn is_typed(node: &Node) -> bool {
    match node.operation {
        Operation::Literal(_) => true,
        Operation::List | Operation::Invariant { .. } => node.operands.iter().all(is_typed),
        _ => false,
    }
}

/// Returns the literal that `node` is, even inside `string(…)`.
fn written_key(node: &Node) -> Option<&Fact> {
    match node.operation {
        Operation::Call(Function::String) | Operation::Invariant { .. } => {
            written_key(&node.operands[0])
        }
        _ => node.literal(),
    }
}

fn comparable(left: &Possible<'_>, right: &Possible<'_>) -> Result<(), Diagnostic> {
    match (left.only_kind(), right.only_kind()) {
        (Some(left), Some(right)) if left != right => Err(mismatch(left, right)),
        _ => Ok(()),
    }
}
