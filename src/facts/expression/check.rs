//! Looks into every branch before evaluation, since `||`, `&&` and `?:` skip some.

use cel::IdedExpr;
use cel::common::ast::{CallExpr, ComprehensionExpr, Expr, LiteralValue, operators};

use super::syntax::{COMPARISONS, is_all, is_math, operands};
use super::{all_over_nothing, mismatch};
use crate::base::diagnostic::{Code, Diagnostic, suggest};
use crate::facts::{Fact, unknown_child};

const FUNCTIONS: [&str; 12] = [
    "size",
    "pow",
    "sum",
    "int",
    "uint",
    "double",
    "string",
    "bool",
    "contains",
    "startsWith",
    "endsWith",
    "matches",
];
const MATH_FUNCTIONS: [&str; 12] = [
    "greatest", "least", "abs", "sign", "sqrt", "round", "floor", "ceil", "trunc", "bitAnd",
    "bitOr", "bitXor",
];

/// All the values that a term can take, where that is known without evaluating.
type Possible = Option<Vec<Fact>>;

pub(super) fn every_branch(tree: &IdedExpr, roots: &Fact) -> Result<(), Diagnostic> {
    Checker {
        roots,
        bound: Vec::new(),
    }
    .possible(tree)
    .map(drop)
}

struct Checker<'a> {
    roots: &'a Fact,
    bound: Vec<(&'a str, Possible)>,
}

impl<'a> Checker<'a> {
    fn possible(&mut self, node: &'a IdedExpr) -> Result<Possible, Diagnostic> {
        if let Expr::Comprehension(each) = &node.expr {
            return self.each(each);
        }
        let mut inner = operands(node)
            .into_iter()
            .map(|operand| self.possible(operand))
            .collect::<Result<Vec<_>, _>>()?;
        Ok(match &node.expr {
            Expr::Ident(name) => match self.bound.iter().rfind(|(bound, _)| bound == name) {
                Some((_, possible)) => possible.clone(),
                None => self.roots.child(name).map(|fact| vec![fact.clone()]),
            },
            Expr::Literal(LiteralValue::Int(whole)) => Some(vec![Fact::Int(*whole.inner())]),
            Expr::Literal(LiteralValue::Double(number)) => Some(vec![Fact::Float(*number.inner())]),
            Expr::Literal(LiteralValue::String(text)) => Some(vec![text.inner().into()]),
            Expr::List(_) => inner
                .into_iter()
                .collect::<Option<Vec<_>>>()
                .map(|items| vec![Fact::List(items.concat().into())]),
            Expr::Select(select) if !select.test => children(
                &select.operand,
                inner.remove(0),
                Some(vec![select.field.as_str().into()]),
            )?,
            Expr::Call(call) => match (call.func_name.as_str(), &mut inner[..]) {
                (operators::INDEX, [parents, keys]) => {
                    children(&call.args[0], parents.take(), keys.take())?
                }
                (operators::IN, [Some(left), Some(right)]) => comparable(left, &members(right))?,
                (name, [Some(left), Some(right)]) if COMPARISONS.contains(&name) => {
                    comparable(left, right)?
                }
                _ => known_function(call)?,
            },
            _ => None,
        })
    }

    fn each(&mut self, each: &'a ComprehensionExpr) -> Result<Possible, Diagnostic> {
        let items = self
            .possible(&each.iter_range)?
            .map(|ranges| members(&ranges));
        if is_all(each) && items.as_ref().is_some_and(Vec::is_empty) {
            return Err(all_over_nothing());
        }
        self.bound.extend([
            (each.iter_var.as_str(), items),
            (each.accu_var.as_str(), None),
        ]);
        // `map` and `filter` append `[item]` to their result, the latter under a condition.
        let mut step = &each.loop_step;
        if let Some([condition, kept, _]) = arguments(step, operators::CONDITIONAL) {
            self.possible(condition)?;
            step = kept;
        }
        let result = match (arguments(step, operators::ADD), &each.accu_init.expr) {
            (Some([_, appended]), Expr::List(_)) => self.possible(appended),
            _ => self.possible(step).map(|_| None),
        };
        self.bound.truncate(self.bound.len() - 2);
        result
    }
}

fn arguments<'a>(node: &'a IdedExpr, operator: &str) -> Option<&'a [IdedExpr]> {
    if let Expr::Call(call) = &node.expr {
        (call.func_name == operator).then_some(&call.args)
    } else {
        None
    }
}

/// What a loop or `in` runs over: the items of lists and the keys of tables.
fn members(ranges: &[Fact]) -> Vec<Fact> {
    let keys = ranges
        .iter()
        .filter_map(Fact::as_table)
        .flat_map(|table| table.keys().map(|key| key.as_str().into()));
    ranges
        .iter()
        .filter_map(Fact::as_list)
        .flatten()
        .cloned()
        .chain(keys)
        .collect()
}

/// An entry must exist in at least one of the possible parents. Evaluation checks those that it reaches.
fn children(operand: &IdedExpr, parents: Possible, keys: Possible) -> Result<Possible, Diagnostic> {
    let Some(parents) = parents else {
        return Ok(None);
    };
    // With many parents and many keys, trying every pair would take quadratic time.
    let Some(keys) = keys.filter(|keys| keys.len().saturating_mul(parents.len()) <= 1 << 24) else {
        let entries = parents
            .iter()
            .filter_map(Fact::as_table)
            .flat_map(|table| table.values());
        return Ok(Some(
            parents
                .iter()
                .filter_map(Fact::as_list)
                .flatten()
                .chain(entries)
                .cloned()
                .collect(),
        ));
    };
    let keys: Vec<String> = keys
        .iter()
        .map(|key| {
            if let Fact::Text(text) = key {
                text.to_string()
            } else {
                key.to_string()
            }
        })
        .collect();
    let found: Vec<Fact> = parents
        .iter()
        .flat_map(|parent| keys.iter().filter_map(|key| parent.child(key).cloned()))
        .collect();
    match (parents.first(), keys.first()) {
        (Some(parent), Some(key)) if found.is_empty() => {
            Err(unknown_child(&spelled(operand), parent, key))
        }
        _ => Ok(Some(found)),
    }
}

fn spelled(node: &IdedExpr) -> String {
    match (&node.expr, arguments(node, operators::INDEX)) {
        (Expr::Ident(name), _) => name.clone(),
        (Expr::Literal(LiteralValue::Int(whole)), _) => whole.inner().to_string(),
        (Expr::Select(select), _) => format!("{}.{}", spelled(&select.operand), select.field),
        (_, Some([parent, key])) => format!("{}[{}]", spelled(parent), spelled(key)),
        _ => "…".into(),
    }
}

fn comparable(left: &[Fact], right: &[Fact]) -> Result<Possible, Diagnostic> {
    let only_kind = |facts: &[Fact]| {
        let kind = facts.first().filter(|fact| **fact != Fact::Null)?.kind();
        facts.iter().all(|fact| fact.kind() == kind).then_some(kind)
    };
    match (only_kind(left), only_kind(right)) {
        (Some(left), Some(right)) if left != right => Err(mismatch(left, right)),
        _ => Ok(None),
    }
}

fn known_function(call: &CallExpr) -> Result<Possible, Diagnostic> {
    let (name, known) = (
        call.func_name.as_str(),
        if is_math(call) {
            MATH_FUNCTIONS
        } else {
            FUNCTIONS
        },
    );
    let is_operator = name.contains(|c: char| !c.is_alphanumeric() && c != '_');
    if is_operator || known.contains(&name) {
        return Ok(None);
    }
    Err(
        Diagnostic::error(Code::UnknownName, format!("there is no function `{name}`"))
            .hint(suggest(name, known)),
    )
}
