//! A fast path for conditions on one list of whole numbers, such as a heap game's `rule`. It
//! compiles the condition into closures, which allocate nothing and check no kinds.
//!
//! Anything that it does not support, and any error, gives `None`. The ordinary evaluator then
//! finds the value or the message.

use super::syntax::{Arithmetic, Comparison, Function, Loop, Node, Operation};
use crate::facts::Fact;

/// The list's numbers, and after them the variables of the open loops.
type Slots = [i64; 16];
type Code<T> = Box<dyn Fn(&mut Slots) -> Option<T> + Send + Sync>;

/// The most terms that one evaluation may visit. It keeps compiled code far below the limit of steps.
const MOST_TERMS: usize = 10_000;

pub(super) struct Compiled(Code<bool>);

impl Compiled {
    pub(super) fn new(tree: &Node, length: usize) -> Option<Self> {
        let compiler = Compiler {
            length,
            depth: 0,
            visits: tree.id + 1,
        };
        compiler.fits().then(|| compiler.truth(tree))?.map(Self)
    }

    pub(super) fn holds(&self, numbers: &[u64]) -> Option<bool> {
        let mut slots = Slots::default();
        for (slot, number) in slots.iter_mut().zip(numbers) {
            *slot = *number as i64;
        }
        (self.0)(&mut slots)
    }
}

#[derive(Clone, Copy)]
struct Compiler {
    length: usize,
    depth: usize,
    /// The expression's terms, times the lengths of the open loops.
    visits: usize,
}

impl Compiler {
    fn fits(self) -> bool {
        self.length + self.depth <= Slots::default().len() && self.visits <= MOST_TERMS
    }

    fn truth(self, node: &Node) -> Option<Code<bool>> {
        let node = node.bare();
        Some(match (&node.operation, &node.operands[..]) {
            (Operation::Not, [a]) => {
                let a = self.truth(a)?;
                Box::new(move |slots| Some(!a(slots)?))
            }
            (Operation::And | Operation::Or, [a, b]) => {
                let (a, b, decisive) = (
                    self.truth(a)?,
                    self.truth(b)?,
                    node.operation == Operation::Or,
                );
                Box::new(move |slots| {
                    if a(slots)? == decisive {
                        Some(decisive)
                    } else {
                        b(slots)
                    }
                })
            }
            (Operation::Conditional, [condition, a, b]) => {
                choice(self.truth(condition)?, self.truth(a)?, self.truth(b)?)
            }
            (Operation::Comparison(comparison), [a, b]) => {
                let (a, b) = (self.whole(a)?, self.whole(b)?);
                match comparison {
                    Comparison::Equal => binary(a, b, |a, b| Some(a == b)),
                    Comparison::NotEqual => binary(a, b, |a, b| Some(a != b)),
                    Comparison::Less => binary(a, b, |a, b| Some(a < b)),
                    Comparison::LessOrEqual => binary(a, b, |a, b| Some(a <= b)),
                    Comparison::Greater => binary(a, b, |a, b| Some(a > b)),
                    Comparison::GreaterOrEqual => binary(a, b, |a, b| Some(a >= b)),
                }
            }
            (Operation::In, [wanted, list]) => {
                let (wanted, items) = (self.whole(wanted)?, self.list(list)?);
                Box::new(move |slots| {
                    let wanted = wanted(slots)?;
                    items.iter().try_fold(false, |is_found, item| {
                        Some((item(slots)? == wanted) | is_found)
                    })
                })
            }
            (Operation::Loop(kind @ (Loop::All | Loop::Exists), _), [range, body]) => {
                let (items, decisive) = (self.list(range)?, *kind == Loop::Exists);
                let inner = Self {
                    depth: self.depth + 1,
                    visits: self.visits * items.len(),
                    ..self
                };
                let (body, variable) = (
                    inner.fits().then(|| inner.truth(body))??,
                    self.length + self.depth,
                );
                Box::new(move |slots| {
                    // The items after the deciding one are still computed, since the ordinary
                    // evaluator would fail on an error in any of them.
                    let mut is_decided = false;
                    for item in &items {
                        slots[variable] = item(slots)?;
                        is_decided = is_decided || body(slots)? == decisive;
                    }
                    Some(is_decided == decisive)
                })
            }
            _ => return None,
        })
    }

    fn whole(self, node: &Node) -> Option<Code<i64>> {
        let node = node.bare();
        Some(match (&node.operation, &node.operands[..]) {
            (&Operation::Literal(Fact::Int(whole)), _) => Box::new(move |_| Some(whole)),
            (Operation::Variable(variable), _) => slot(self.length + variable),
            (Operation::Index, [list, index]) if list.operation == Operation::Root(0) => {
                match index.literal()? {
                    &Fact::Int(index) if (0..self.length as i64).contains(&index) => {
                        slot(index as usize)
                    }
                    _ => return None,
                }
            }
            (Operation::Conditional, [condition, a, b]) => {
                choice(self.truth(condition)?, self.whole(a)?, self.whole(b)?)
            }
            (Operation::Negate, [a]) => unary(self.whole(a)?, i64::checked_neg),
            (Operation::Call(Function::Abs), [a]) => unary(self.whole(a)?, i64::checked_abs),
            (
                Operation::Call(function @ (Function::Sum | Function::Greatest | Function::Least)),
                arguments,
            ) => {
                let items = match arguments {
                    [list] => self.list(list)?,
                    _ => self.wholes(arguments)?,
                };
                items.into_iter().reduce(|a, b| match function {
                    Function::Sum => binary(a, b, i64::checked_add),
                    Function::Greatest => binary(a, b, |a, b| Some(a.max(b))),
                    _ => binary(a, b, |a, b| Some(a.min(b))),
                })?
            }
            (operation, [a, b]) => {
                let (a, b) = (self.whole(a)?, self.whole(b)?);
                match operation {
                    Operation::Arithmetic(Arithmetic::Add) => binary(a, b, i64::checked_add),
                    Operation::Arithmetic(Arithmetic::Subtract) => binary(a, b, i64::checked_sub),
                    Operation::Arithmetic(Arithmetic::Multiply) => binary(a, b, i64::checked_mul),
                    Operation::Arithmetic(Arithmetic::Remainder) => binary(a, b, i64::checked_rem),
                    Operation::Arithmetic(Arithmetic::Divide) => {
                        binary(a, b, |a, b| (a.checked_rem(b)? == 0).then(|| a / b))
                    }
                    Operation::Call(Function::Div) => binary(a, b, i64::checked_div),
                    Operation::Call(Function::BitAnd) => binary(a, b, |a, b| Some(a & b)),
                    Operation::Call(Function::BitOr) => binary(a, b, |a, b| Some(a | b)),
                    Operation::Call(Function::BitXor) => binary(a, b, |a, b| Some(a ^ b)),
                    _ => return None,
                }
            }
            _ => return None,
        })
    }

    /// Returns the code of each item of the one list, or of a short list in brackets.
    fn list(self, node: &Node) -> Option<Vec<Code<i64>>> {
        match node.bare().operation {
            Operation::Root(0) => Some((0..self.length).map(slot).collect()),
            Operation::List => self.wholes(&node.bare().operands),
            _ => None,
        }
    }

    fn wholes(self, nodes: &[Node]) -> Option<Vec<Code<i64>>> {
        let is_short = (1..=Slots::default().len()).contains(&nodes.len());
        is_short.then(|| nodes.iter().map(|node| self.whole(node)).collect())?
    }
}

fn slot(position: usize) -> Code<i64> {
    Box::new(move |slots| Some(slots[position]))
}

fn unary(a: Code<i64>, apply: fn(i64) -> Option<i64>) -> Code<i64> {
    Box::new(move |slots| apply(a(slots)?))
}

fn binary<T>(
    a: Code<i64>,
    b: Code<i64>,
    apply: impl Fn(i64, i64) -> Option<T> + Send + Sync + 'static,
) -> Code<T> {
    Box::new(move |slots| apply(a(slots)?, b(slots)?))
}

fn choice<T: 'static>(condition: Code<bool>, a: Code<T>, b: Code<T>) -> Code<T> {
    Box::new(move |slots| {
        if condition(slots)? {
            a(slots)
        } else {
            b(slots)
        }
    })
}
