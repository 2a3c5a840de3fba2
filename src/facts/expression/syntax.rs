//! The tree of a parsed expression, and the names that it may call.

use std::ops::RangeInclusive;

use crate::base::source::Span;
use crate::facts::{Fact, Text};

pub(super) struct Node {
    pub operation: Operation,
    pub operands: Vec<Node>,
    /// The bytes of the expression's text that the node was read from.
    pub span: Span,
    /// The depth of the tree below this node. It is limited, so that no recursive walk overflows
    /// the stack.
    pub height: usize,
    /// Its number within the expression, from 0.
    pub id: usize,
    /// The fields that are taken from its value right away: `team` and `name` for the `rows[0]` of `rows[0].team.name`.
    pub fields_taken: Vec<Text>,
}

#[derive(PartialEq)]
pub(super) enum Operation {
    Literal(Fact),
    /// A top-level name, by its position in `Expression::roots`.
    Root(usize),
    /// A loop's variable, by the number of loops around that loop.
    Variable(usize),
    List,
    /// The operands are keys and values in turn.
    Table,
    Field(Text),
    Has(Text),
    Index,
    Not,
    Negate,
    And,
    Or,
    Conditional,
    Arithmetic(Arithmetic),
    Comparison(Comparison),
    In,
    /// For a method, the first operand is what stands before the dot.
    Call(Function),
    /// The operands are what the loop runs over, and its body, of which `fit` has two. The text is its variable's name.
    Loop(Loop, String),
    /// The operand is computed once, and again only when `variable` changes.
    Invariant {
        slot: usize,
        variable: Option<usize>,
    },
}

impl Node {
    pub(super) fn literal(&self) -> Option<&Fact> {
        match &self.operation {
            Operation::Literal(fact) => Some(fact),
            _ => None,
        }
    }

    /// Returns the node without the mark of an invariant.
    pub(super) fn bare(&self) -> &Self {
        match self.operation {
            Operation::Invariant { .. } => &self.operands[0],
            _ => self,
        }
    }

    /// Tells whether two nodes are written alike, apart from spaces and brackets.
    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        let (this, other) = (self.bare(), other.bare());
        let mut pairs = this.operands.iter().zip(&other.operands);
        this.operation == other.operation
            && this.operands.len() == other.operands.len()
            && pairs.all(|(a, b)| a.is_same_as(b))
    }

    /// Tells whether this is `natural(…)`.
    pub(super) fn is_natural(&self) -> bool {
        self.bare().operation == Operation::Call(Function::Natural)
    }

    /// Returns the node and all below it.
    pub(super) fn descendants(&self) -> impl Iterator<Item = &Self> {
        let mut open = vec![self];
        std::iter::from_fn(move || {
            let node = open.pop()?;
            open.extend(node.operands.iter().rev());
            Some(node)
        })
    }

    pub(super) fn is_null(&self) -> bool {
        matches!(self.literal(), Some(Fact::Null))
    }

    /// Returns whether this only names a fact, as `a.b[0]` does.
    pub(super) fn is_name(&self) -> bool {
        match (&self.operation, &self.operands[..]) {
            (Operation::Root(_), _) => true,
            (Operation::Field(_), [parent]) => parent.is_name(),
            (Operation::Index, [parent, key]) => parent.is_name() && key.literal().is_some(),
            _ => false,
        }
    }

    /// Returns the node's text on one line, for a message. A long one is cut short.
    pub(super) fn spelled(&self, text: &str) -> String {
        const LONGEST: usize = 80;
        let words: Vec<&str> = text[self.span.clone()].split_whitespace().collect();
        let line = words.join(" ");
        match line.char_indices().nth(LONGEST) {
            Some((end, _)) => format!("{}…", &line[..end]),
            None => line,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Loop {
    All,
    Exists,
    ExistsOne,
    Filter,
    Map,
    One,
    SortBy,
    GroupBy,
    MaxBy,
    MinBy,
    Fit,
}

pub(super) const LOOPS: [(&str, Loop); 12] = [
    ("all", Loop::All),
    ("exists", Loop::Exists),
    ("exists_one", Loop::ExistsOne),
    ("existsOne", Loop::ExistsOne),
    ("filter", Loop::Filter),
    ("map", Loop::Map),
    ("one", Loop::One),
    ("sortBy", Loop::SortBy),
    ("groupBy", Loop::GroupBy),
    ("maxBy", Loop::MaxBy),
    ("minBy", Loop::MinBy),
    ("fit", Loop::Fit),
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Function {
    Size,
    Int,
    Uint,
    Double,
    String,
    Bool,
    Contains,
    StartsWith,
    EndsWith,
    Matches,
    Pow,
    Div,
    Log,
    Abs,
    Sign,
    Sqrt,
    Round,
    Floor,
    Ceil,
    Trunc,
    BitAnd,
    BitOr,
    BitXor,
    Sum,
    Greatest,
    Least,
    Mean,
    Median,
    Stdev,
    Quantile,
    Range,
    Sort,
    Reverse,
    Slice,
    Distinct,
    Flatten,
    Join,
    Last,
    Keys,
    Find,
    Natural,
}

/// One way of calling a function.
pub(super) struct Signature {
    pub function: Function,
    /// A method's name starts with a dot.
    pub name: &'static str,
    /// How many arguments stand in the brackets.
    pub arguments: RangeInclusive<usize>,
    pub example: &'static str,
}

const fn call(
    function: Function,
    name: &'static str,
    arguments: RangeInclusive<usize>,
    example: &'static str,
) -> Signature {
    Signature {
        function,
        name,
        arguments,
        example,
    }
}

const MANY: usize = usize::MAX;

#[rustfmt::skip]
pub(super) static SIGNATURES: [Signature; 48] = [
    call(Function::Size, "size", 1..=1, "size(list)"),
    call(Function::Size, ".size", 0..=0, "list.size()"),
    call(Function::Sum, "sum", 0..=MANY, "sum(numbers)"),
    call(Function::Sum, ".sum", 0..=0, "numbers.sum()"),
    call(Function::Mean, "mean", 1..=MANY, "mean(numbers)"),
    call(Function::Mean, ".mean", 0..=0, "numbers.mean()"),
    call(Function::Median, "median", 1..=MANY, "median(numbers)"),
    call(Function::Median, ".median", 0..=0, "numbers.median()"),
    call(Function::Stdev, "stdev", 1..=MANY, "stdev(numbers)"),
    call(Function::Stdev, ".stdev", 0..=0, "numbers.stdev()"),
    call(Function::Quantile, "quantile", 2..=2, "quantile(numbers, 0.95)"),
    call(Function::Quantile, ".quantile", 1..=1, "numbers.quantile(0.95)"),
    call(Function::Pow, "pow", 2..=2, "pow(base, exponent)"),
    call(Function::Div, "div", 2..=2, "div(whole, whole)"),
    call(Function::Log, "log", 1..=2, "log(number, base)"),
    call(Function::Int, "int", 1..=1, "int(number or text)"),
    call(Function::Uint, "uint", 1..=1, "uint(number or text)"),
    call(Function::Double, "double", 1..=1, "double(number or text)"),
    call(Function::String, "string", 1..=1, "string(number)"),
    call(Function::Bool, "bool", 1..=1, "bool(text)"),
    call(Function::Contains, ".contains", 1..=1, "text.contains('part')"),
    call(Function::StartsWith, ".startsWith", 1..=1, "text.startsWith('part')"),
    call(Function::EndsWith, ".endsWith", 1..=1, "text.endsWith('part')"),
    call(Function::Matches, ".matches", 1..=1, "text.matches('pattern')"),
    call(Function::Matches, "matches", 2..=2, "matches(text, 'pattern')"),
    call(Function::Greatest, "math.greatest", 1..=MANY, "math.greatest(numbers)"),
    call(Function::Least, "math.least", 1..=MANY, "math.least(numbers)"),
    call(Function::Abs, "math.abs", 1..=1, "math.abs(number)"),
    call(Function::Sign, "math.sign", 1..=1, "math.sign(number)"),
    call(Function::Sqrt, "math.sqrt", 1..=1, "math.sqrt(number)"),
    call(Function::Round, "math.round", 1..=1, "math.round(number)"),
    call(Function::Floor, "math.floor", 1..=1, "math.floor(number)"),
    call(Function::Ceil, "math.ceil", 1..=1, "math.ceil(number)"),
    call(Function::Trunc, "math.trunc", 1..=1, "math.trunc(number)"),
    call(Function::BitAnd, "math.bitAnd", 2..=2, "math.bitAnd(whole, whole)"),
    call(Function::BitOr, "math.bitOr", 2..=2, "math.bitOr(whole, whole)"),
    call(Function::BitXor, "math.bitXor", 2..=2, "math.bitXor(whole, whole)"),
    call(Function::Range, "lists.range", 1..=1, "lists.range(count)"),
    call(Function::Sort, ".sort", 0..=0, "list.sort()"),
    call(Function::Reverse, ".reverse", 0..=0, "list.reverse()"),
    call(Function::Slice, ".slice", 2..=2, "list.slice(start, end)"),
    call(Function::Distinct, ".distinct", 0..=0, "list.distinct()"),
    call(Function::Flatten, ".flatten", 0..=0, "list.flatten()"),
    call(Function::Join, ".join", 0..=1, "texts.join(', ')"),
    call(Function::Last, ".last", 0..=0, "list.last()"),
    call(Function::Keys, ".keys", 0..=0, "table.keys()"),
    call(Function::Find, ".find", 1..=1, "text.find('pattern')"),
    call(Function::Natural, "natural", 1..=1, "natural(text)"),
];

impl Signature {
    pub(super) fn named(name: &str) -> Option<&'static Self> {
        SIGNATURES.iter().find(|known| known.name == name)
    }

    /// Returns the name without a dot or a namespace.
    pub(super) fn bare_name(&self) -> &'static str {
        self.name.rsplit('.').next().unwrap_or_default()
    }
}

impl Function {
    pub(super) fn signature(self) -> &'static Signature {
        let found = SIGNATURES.iter().find(|known| known.function == self);
        found.expect("the parser takes each function from this list")
    }
}
