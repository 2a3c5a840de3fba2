//! Runs a rewritten expression in CEL, and records what it reads.

use std::cmp::Ordering;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use cel::common::ast::{Expr, LiteralValue};
use cel::extractors::Arguments;
use cel::{Context, Env, ExecutionError, IdedExpr, Value};

use super::convert::{to_fact, to_value};
use super::functions::{compare, extreme, misuse, ordered, pow, sum};
use super::rewrite::rewrite;
use super::{Evaluated, Reads, all_over_nothing};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::facts::{Fact, past_64_bits, unknown_child};

static ENVIRONMENT: LazyLock<Arc<Env>> = LazyLock::new(|| {
    let mut environment = Env::stdlib();
    // Fails only for a name that is declared twice.
    let _ = environment.add_extension(cel::extensions::math);
    Arc::new(environment)
});

type Function = fn(&mut Run, &[Value]) -> Result<Value, Diagnostic>;

const FUNCTIONS: [(&str, Function); 11] = [
    ("@read", |run, path| {
        run.read(path).map(|fact| to_value(&fact))
    }),
    ("@members", Run::members),
    ("@size", Run::size),
    ("@finite", |_, value| {
        to_fact(&value[0], 0).map(|_| value[0].clone())
    }),
    ("@ordered", |_, range| Ok(ordered(&range[0]))),
    ("@nonempty", |_, range| {
        if matches!(&range[0], Value::List(items) if items.is_empty()) {
            Err(all_over_nothing())
        } else {
            Ok(range[0].clone())
        }
    }),
    ("@compare", |_, arguments| compare(arguments)),
    ("@greatest", |_, arguments| {
        extreme(arguments, Ordering::Greater)
    }),
    ("@least", |_, arguments| extreme(arguments, Ordering::Less)),
    ("pow", |_, arguments| pow(arguments)),
    ("sum", |_, arguments| sum(arguments)),
];

struct Run {
    roots: Fact,
    reads: Reads,
    /// CEL's errors carry only text, so the first diagnostic is kept here.
    failure: Option<Diagnostic>,
}

pub(super) fn run(tree: &IdedExpr, roots: Fact) -> Result<Evaluated, Diagnostic> {
    let mut run = Run {
        roots,
        reads: Reads::new(),
        failure: None,
    };
    let mut tree = tree.clone();
    rewrite(&mut tree, &mut Vec::new());
    if let Some(path) = constant_path(&tree) {
        return Ok(Evaluated {
            fact: run.read(&path)?,
            reads: run.reads,
        });
    }
    let run = Arc::new(Mutex::new(run));
    let mut context = Context::with_env(ENVIRONMENT.clone());
    for (name, function) in FUNCTIONS {
        let run = run.clone();
        let _ = context.add_function(name, move |Arguments(arguments): Arguments| {
            let run = &mut *run.lock().unwrap_or_else(PoisonError::into_inner);
            function(run, &arguments).map_err(|failure| {
                run.failure.get_or_insert(failure);
                ExecutionError::function_error(name, "failed")
            })
        });
    }
    let result = context.resolve(&tree);
    let run = &mut *run.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(failure) = run.failure.take() {
        return Err(failure);
    }
    let reads = std::mem::take(&mut run.reads);
    let fact = to_fact(&result.map_err(|error| reword(&error))?, 0)?;
    Ok(Evaluated {
        fact: with_tuples(fact, &reads),
        reads,
    })
}

impl Run {
    fn find(&self, path: &[Value]) -> Result<(Vec<String>, Fact), Diagnostic> {
        let (mut keys, mut fact) = (Vec::new(), &self.roots);
        for key in path {
            let key = if let Value::String(text) = key {
                text.to_string()
            } else {
                to_fact(key, 0)?.to_string()
            };
            fact = fact
                .child(&key)
                .ok_or_else(|| unknown_child(&keys.join("."), fact, &key))?;
            keys.push(key);
        }
        Ok((keys, fact.clone()))
    }

    fn read(&mut self, path: &[Value]) -> Result<Fact, Diagnostic> {
        let (keys, fact) = self.find(path)?;
        self.reads.insert(keys, fact.clone());
        Ok(fact)
    }

    /// Without converting the fact, since a loop may ask for it at every step.
    fn size(&mut self, path: &[Value]) -> Result<Value, Diagnostic> {
        let size = match self.read(path)? {
            Fact::Text(text) => text.chars().count(),
            Fact::Table(table) => table.len(),
            other => other
                .as_list()
                .ok_or_else(|| misuse("only text, lists and tables have a size"))?
                .len(),
        };
        Ok(Value::Int(size as i64))
    }

    /// A loop over a table sees its keys in their own order, and has not read its entries.
    fn members(&mut self, path: &[Value]) -> Result<Value, Diagnostic> {
        match self.find(path)?.1 {
            Fact::Table(table) => Ok(table.keys().cloned().collect::<Vec<_>>().into()),
            _ => self.read(path).map(|fact| to_value(&fact)),
        }
    }
}

/// A plain name keeps its fact as it is: a table its order, a rounded number its digits.
fn constant_path(tree: &IdedExpr) -> Option<Vec<Value>> {
    let Expr::Call(read) = &tree.expr else {
        return None;
    };
    let keys = read.args.iter().map(|key| match &key.expr {
        Expr::Literal(LiteralValue::String(text)) => Some(text.inner().into()),
        Expr::Literal(LiteralValue::Int(whole)) => Some(Value::Int(*whole.inner())),
        _ => None,
    });
    keys.collect::<Option<_>>()
        .filter(|_| read.func_name == "@read")
}

/// CEL has only lists: one that equals a tuple that was read is that tuple.
fn with_tuples(fact: Fact, reads: &Reads) -> Fact {
    fn holds(read: &Fact, wanted: &[Fact]) -> bool {
        match read {
            Fact::Tuple(known) => **known == *wanted,
            Fact::List(items) => items
                .iter()
                .any(|item| matches!(item, Fact::Tuple(_)) && holds(item, wanted)),
            _ => false,
        }
    }
    let has_tuples = |read: &Fact| {
        matches!(read, Fact::Tuple(_)) || matches!(read.as_list(), Some([Fact::Tuple(_), ..]))
    };
    match fact {
        Fact::List(items) if reads.values().any(has_tuples) => {
            match reads.values().any(|read| holds(read, &items)) {
                true => Fact::Tuple(items),
                false => Fact::List(
                    items
                        .iter()
                        .map(|item| with_tuples(item.clone(), reads))
                        .collect(),
                ),
            }
        }
        other => other,
    }
}

fn reword(error: &ExecutionError) -> Diagnostic {
    let failed = |why: String| {
        Diagnostic::error(
            Code::Expression,
            format!("this expression cannot be worked out: {why}"),
        )
    };
    match error {
        ExecutionError::Overflow(..) => past_64_bits(&"a result in this expression"),
        ExecutionError::DivisionByZero(_) | ExecutionError::RemainderByZero(_) => {
            failed("it divides by zero".into()).hint("check the divisor")
        }
        _ => failed(error.to_string())
            .hint("whole numbers and fractions do not mix: convert with double(…) or int(…), and write 2.0 for 2"),
    }
}
