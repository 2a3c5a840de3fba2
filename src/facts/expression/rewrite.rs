//! Rewrites an expression so that reading, comparing and looping go through our own functions.

use cel::IdedExpr;
use cel::common::ast::{CallExpr, EntryExpr, Expr, LiteralValue, operators};

use super::syntax::{COMPARISONS, is_all, is_math};

fn call(name: &str, args: Vec<IdedExpr>) -> IdedExpr {
    IdedExpr {
        id: 0,
        expr: Expr::Call(CallExpr {
            func_name: name.into(),
            target: None,
            args,
        }),
    }
}

fn text(text: &str) -> IdedExpr {
    IdedExpr {
        id: 0,
        expr: Expr::Literal(LiteralValue::String(text.to_owned().into())),
    }
}

fn as_read(node: &mut IdedExpr) -> Option<&mut CallExpr> {
    if let Expr::Call(call) = &mut node.expr {
        (call.func_name == "@read").then_some(call)
    } else {
        None
    }
}

/// `a.b[c]` becomes `@read("a", "b", c)`, so that only what is used is converted and recorded.
pub(super) fn rewrite(node: &mut IdedExpr, bound: &mut Vec<String>) {
    match &mut node.expr {
        Expr::Ident(name) if !bound.contains(name) => *node = call("@read", vec![text(name)]),
        Expr::Select(select) => {
            rewrite(&mut select.operand, bound);
            if let Some(read) = as_read(&mut select.operand).filter(|_| !select.test) {
                read.args.push(text(&select.field));
                *node = std::mem::take(&mut select.operand);
            }
        }
        Expr::Call(function) => rewrite_call(function, bound),
        Expr::List(list) => list
            .elements
            .iter_mut()
            .for_each(|item| rewrite(item, bound)),
        Expr::Map(map) => {
            for entry in &mut map.entries {
                if let EntryExpr::MapEntry(entry) = &mut entry.expr {
                    rewrite(&mut entry.key, bound);
                    rewrite(&mut entry.value, bound);
                }
            }
        }
        Expr::Comprehension(each) => {
            let mut range = std::mem::take(&mut each.iter_range);
            rewrite(&mut range, bound);
            match as_read(&mut range) {
                Some(read) => read.func_name = "@members".into(),
                None => range = call("@ordered", vec![range]),
            }
            each.iter_range = if is_all(each) {
                call("@nonempty", vec![range])
            } else {
                range
            };
            bound.extend([each.iter_var.clone(), each.accu_var.clone()]);
            rewrite(&mut each.loop_step, bound);
            bound.truncate(bound.len() - 2);
        }
        _ => {}
    }
}

fn rewrite_call(function: &mut CallExpr, bound: &mut Vec<String>) {
    let name = function.func_name.clone();
    let is_math = is_math(function);
    let target = function.target.as_deref_mut().filter(|_| !is_math);
    target
        .into_iter()
        .chain(&mut function.args)
        .for_each(|operand| rewrite(operand, bound));
    let truth = |value: bool| IdedExpr {
        id: 0,
        expr: Expr::Literal(LiteralValue::Boolean(value.into())),
    };
    let is_null = |operand: &IdedExpr| matches!(operand.expr, Expr::Literal(LiteralValue::Null));
    match (
        name.as_str(),
        function.target.as_deref_mut(),
        &mut function.args[..],
    ) {
        ("greatest" | "least", ..) if is_math => {
            (function.func_name, function.target) = (format!("@{name}"), None)
        }
        // CEL's `||` and `&&` swallow an error on one side if the other decides. A condition does not.
        (operators::LOGICAL_OR | operators::LOGICAL_AND, _, [_, _]) => {
            let is_or = name == operators::LOGICAL_OR;
            function
                .args
                .insert(if is_or { 1 } else { 2 }, truth(is_or));
            function.func_name = operators::CONDITIONAL.into();
        }
        ("string", None, [value]) => *value = call("@finite", vec![std::mem::take(value)]),
        ("size", Some(value), []) | ("size", None, [value]) => {
            if let Some(read) = as_read(value) {
                *function = CallExpr {
                    func_name: "@size".into(),
                    ..std::mem::take(read)
                };
            }
        }
        (operators::INDEX, _, [parent, key]) => {
            if let Some(read) = as_read(parent) {
                read.args.push(std::mem::take(key));
                *function = std::mem::take(read);
            }
        }
        // Asking for `null` by name is the one way to compare an empty value.
        (_, _, operands)
            if COMPARISONS.contains(&name.as_str()) && !operands.iter().any(is_null) =>
        {
            function.args.push(text(&name));
            function.func_name = "@compare".into();
        }
        _ => {}
    }
}
