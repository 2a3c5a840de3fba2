//! Ways of looking at CEL's syntax tree.

use cel::IdedExpr;
use cel::common::ast::{CallExpr, ComprehensionExpr, EntryExpr, Expr, operators};
use indexmap::IndexSet;

use crate::base::diagnostic::Diagnostic;
use crate::base::limits;

pub(super) const COMPARISONS: [&str; 7] = [
    operators::EQUALS,
    operators::NOT_EQUALS,
    operators::LESS,
    operators::LESS_EQUALS,
    operators::GREATER,
    operators::GREATER_EQUALS,
    operators::IN,
];

/// Whether the call is `math.name(…)`, where `math` is no fact.
pub(super) fn is_math(call: &CallExpr) -> bool {
    call.target
        .as_ref()
        .is_some_and(|target| matches!(&target.expr, Expr::Ident(name) if name == "math"))
}

/// Whether the loop is what the macro `all` expands to.
pub(super) fn is_all(each: &ComprehensionExpr) -> bool {
    matches!(&each.loop_step.expr, Expr::Call(step) if step.func_name == operators::LOGICAL_AND)
}

/// The operands of anything but a loop, which binds names.
pub(super) fn operands(node: &IdedExpr) -> Vec<&IdedExpr> {
    match &node.expr {
        Expr::Call(call) => call
            .target
            .as_deref()
            .filter(|_| !is_math(call))
            .into_iter()
            .chain(&call.args)
            .collect(),
        Expr::List(list) => list.elements.iter().collect(),
        Expr::Select(select) => vec![&select.operand],
        Expr::Map(map) => {
            let entries = map.entries.iter().filter_map(|entry| match &entry.expr {
                EntryExpr::MapEntry(entry) => Some([&entry.key, &entry.value]),
                EntryExpr::StructField(_) => None,
            });
            entries.flatten().collect()
        }
        _ => Vec::new(),
    }
}

/// Collects the names that no loop binds. Also bounds the tree's depth for every later walk.
pub(super) fn free_names<'a>(
    node: &'a IdedExpr,
    bound: &mut Vec<&'a str>,
    free: &mut IndexSet<String>,
    depth: usize,
) -> Result<(), Diagnostic> {
    // A macro turns one written level into as many as four.
    if depth > 4 * limits::NESTING {
        return Err(limits::too_deep("this expression"));
    }
    match &node.expr {
        Expr::Ident(name) if !bound.contains(&name.as_str()) => drop(free.insert(name.clone())),
        Expr::Comprehension(each) => {
            free_names(&each.iter_range, bound, free, depth + 1)?;
            bound.extend([each.iter_var.as_str(), &each.accu_var]);
            free_names(&each.loop_step, bound, free, depth + 1)?;
            bound.truncate(bound.len() - 2);
        }
        _ => operands(node)
            .into_iter()
            .try_for_each(|operand| free_names(operand, bound, free, depth + 1))?,
    }
    Ok(())
}
