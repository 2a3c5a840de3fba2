//! Parses CEL's grammar by precedence climbing, and resolves each name as it goes.

use indexmap::IndexSet;

use super::fault::{At, Fault, error};
use super::lexer::{Token, token_at, unreadable};
use super::syntax::{Arithmetic, Comparison, LOOPS, Loop, Node, Operation, SIGNATURES, Signature};
use crate::base::diagnostic::{Code, Diagnostic, count, nearest, suggest};
use crate::base::limits;
use crate::base::source::Span;
use crate::facts::{Fact, past_64_bits};

const MAX_TERMS: usize = 5000;
const MAX_CHAIN: usize = 400;

/// Returns the tree of `text`, and the names in it that no loop binds.
pub(super) fn parse(text: &str) -> Result<(Node, IndexSet<String>), Fault> {
    let (token, span) = token_at(text, 0)?;
    let mut parser = Parser {
        text,
        token,
        span,
        taken_end: 0,
        depth: 0,
        terms: 0,
        variables: Vec::new(),
        roots: IndexSet::new(),
    };
    let tree = parser.expression()?;
    if parser.token != Token::End {
        return Err(parser.unexpected());
    }
    Ok((tree, parser.roots))
}

struct Parser<'a> {
    text: &'a str,
    /// The next token, and its span.
    token: Token<'a>,
    span: Span,
    /// Where the last token that was taken ends.
    taken_end: usize,
    depth: usize,
    terms: usize,
    /// The variables of the open loops, from the outermost.
    variables: Vec<&'a str>,
    roots: IndexSet<String>,
}

type Parsed = Result<Node, Fault>;

impl<'a> Parser<'a> {
    fn advance(&mut self) -> Result<(), Fault> {
        self.taken_end = self.span.end;
        (self.token, self.span) = token_at(self.text, self.taken_end)?;
        Ok(())
    }

    fn is_at(&self, symbol: &'static str) -> bool {
        self.token == Token::Symbol(symbol)
    }

    fn take(&mut self, symbol: &'static str) -> Result<bool, Fault> {
        let is_there = self.is_at(symbol);
        if is_there {
            self.advance()?;
        }
        Ok(is_there)
    }

    fn expect(&mut self, symbol: &'static str) -> Result<(), Fault> {
        if self.take(symbol)? {
            Ok(())
        } else {
            Err(self.unexpected())
        }
    }

    fn name(&mut self) -> Result<&'a str, Fault> {
        let Token::Name(name) = self.token else {
            return Err(self.unexpected());
        };
        self.advance()?;
        Ok(name)
    }

    fn unexpected(&self) -> Fault {
        unreadable(self.text, &self.span)
    }

    /// Makes a node that reaches from `start` to the last token taken.
    fn node(&mut self, operation: Operation, operands: Vec<Node>, start: usize) -> Parsed {
        let span = start..self.taken_end;
        let heights = operands.iter().map(|operand| operand.height + 1);
        let height = heights.max().unwrap_or(0);
        self.terms += 1;
        if self.terms > MAX_TERMS {
            return Err(self.too_long(MAX_TERMS, "terms"));
        }
        if height > MAX_CHAIN {
            return Err(self.too_long(MAX_CHAIN, "operators in one chain"));
        }
        Ok(Node {
            operation,
            operands,
            span,
            height,
            id: self.terms - 1,
            fields_taken: Vec::new(),
        })
    }

    fn too_long(&self, limit: usize, unit: &str) -> Fault {
        let message = format!("this expression is longer than the limit of {limit} {unit}");
        let error = Diagnostic::error(Code::Limit, message)
            .hint("name its parts under [values], or add many terms with sum([…])");
        Fault::new(error, &(0..self.text.len()))
    }

    fn expression(&mut self) -> Parsed {
        if self.depth > limits::NESTING {
            return Err(limits::too_deep("this expression")).at(&self.span);
        }
        self.depth += 1;
        let start = self.span.start;
        let mut node = self.binary(0)?;
        if self.take("?")? {
            let if_true = self.expression()?;
            self.expect(":")?;
            let operands = vec![node, if_true, self.expression()?];
            node = self.node(Operation::Conditional, operands, start)?;
        }
        self.depth -= 1;
        Ok(node)
    }

    /// Parses a chain of the operators that bind more tightly than `outer`.
    fn binary(&mut self, outer: u8) -> Parsed {
        let start = self.span.start;
        let mut left = self.unary()?;
        while let Some((precedence, operation)) = binary_operator(&self.token)
            && precedence > outer
        {
            self.advance()?;
            let operands = vec![left, self.binary(precedence)?];
            left = self.node(operation, operands, start)?;
        }
        Ok(left)
    }

    fn unary(&mut self) -> Parsed {
        let mut prefixes = Vec::new();
        while self.is_at("!") || self.is_at("-") {
            prefixes.push((self.is_at("-"), self.span.start));
            self.advance()?;
        }
        let mut node = if let Token::Whole(digits) = self.token
            && let Some((_, start)) = prefixes.pop_if(|(is_minus, _)| *is_minus)
        {
            self.whole(-i128::from(digits), start)?
        } else {
            self.postfix()?
        };
        for (is_minus, start) in prefixes.into_iter().rev() {
            let operation = if is_minus {
                Operation::Negate
            } else {
                Operation::Not
            };
            node = self.node(operation, vec![node], start)?;
        }
        Ok(node)
    }

    fn whole(&mut self, value: i128, start: usize) -> Parsed {
        let whole = i64::try_from(value).map_err(|_| past_64_bits(&value));
        self.literal(Fact::Int(whole.at(&self.span)?), start)
    }

    fn literal(&mut self, fact: Fact, start: usize) -> Parsed {
        self.advance()?;
        self.node(Operation::Literal(fact), Vec::new(), start)
    }

    fn postfix(&mut self) -> Parsed {
        let start = self.span.start;
        let mut node = self.primary()?;
        loop {
            node = if self.take("[")? {
                let key = self.expression()?;
                self.expect("]")?;
                self.node(Operation::Index, vec![node, key], start)?
            } else if self.take(".")? {
                self.member(node, start)?
            } else {
                return Ok(node);
            };
        }
    }

    /// Parses what follows a dot: a field, a loop or a method.
    fn member(&mut self, mut receiver: Node, start: usize) -> Parsed {
        let span = self.span.clone();
        let name = self.name()?;
        if !self.is_at("(") {
            let mut base = &mut receiver;
            while matches!(base.operation, Operation::Field(_)) {
                base = &mut base.operands[0];
            }
            base.fields_taken.push(name.into());
            return self.node(Operation::Field(name.into()), vec![receiver], start);
        }
        match loop_named(name) {
            Some(kind) => self.each(kind, name, receiver, start),
            None => self.call(&format!(".{name}"), &span, vec![receiver], start),
        }
    }

    fn primary(&mut self) -> Parsed {
        let start = self.span.start;
        match self.token.clone() {
            Token::Whole(digits) => self.whole(digits.into(), start),
            Token::Fraction(fraction) => self.literal(Fact::Float(fraction), start),
            Token::Text(text) => self.literal(text.into(), start),
            Token::Name("true") => self.literal(Fact::Bool(true), start),
            Token::Name("false") => self.literal(Fact::Bool(false), start),
            Token::Name("null") => self.literal(Fact::Null, start),
            Token::Name(_) => self.named(start),
            Token::Symbol("(") => {
                self.advance()?;
                let mut inner = self.expression()?;
                self.expect(")")?;
                inner.span = start..self.taken_end;
                Ok(inner)
            }
            Token::Symbol("[") => {
                let items = self.bracketed("]")?;
                self.node(Operation::List, items, start)
            }
            Token::Symbol("{") => {
                let entries = self.bracketed("}")?;
                self.node(Operation::Table, entries, start)
            }
            _ => Err(self.unexpected()),
        }
    }

    /// Parses from an opening bracket to `close`. Between braces, each item is a key and a value.
    fn bracketed(&mut self, close: &'static str) -> Result<Vec<Node>, Fault> {
        self.advance()?;
        let mut items = Vec::new();
        while !self.take(close)? {
            items.push(self.expression()?);
            if close == "}" {
                self.expect(":")?;
                items.push(self.expression()?);
            }
            if !self.is_at(close) {
                self.expect(",")?;
            }
        }
        Ok(items)
    }

    /// Parses a function's call, a loop's variable or a top-level name.
    fn named(&mut self, start: usize) -> Parsed {
        let mut name = self.name()?.to_owned();
        if let Some(function) = self.function_in(&name) {
            name = format!("{name}.{function}");
            self.advance()?;
            self.advance()?;
        }
        if self.is_at("(") && name == "has" {
            return self.has(start);
        }
        if self.is_at("(") {
            return self.call(&name, &(start..self.taken_end), Vec::new(), start);
        }
        let operation = match self.variables.iter().rposition(|known| *known == name) {
            Some(variable) => Operation::Variable(variable),
            None => Operation::Root(self.roots.insert_full(name).0),
        };
        self.node(operation, Vec::new(), start)
    }

    /// Looks ahead for `.function(` after `math` or `lists`, which may also be the names of facts.
    fn function_in(&self, namespace: &str) -> Option<&'a str> {
        if !matches!(namespace, "math" | "lists") || !self.is_at(".") {
            return None;
        }
        let (Token::Name(name), span) = token_at(self.text, self.span.end).ok()? else {
            return None;
        };
        let is_call = token_at(self.text, span.end).ok()?.0 == Token::Symbol("(");
        let is_method =
            loop_named(name).is_some() || Signature::named(&format!(".{name}")).is_some();
        (is_call && !is_method).then_some(name)
    }

    fn has(&mut self, start: usize) -> Parsed {
        let mut arguments = self.bracketed(")")?;
        if let Some(argument) = arguments.pop().filter(|_| arguments.is_empty())
            && let Operation::Field(key) = argument.operation
        {
            return self.node(Operation::Has(key), argument.operands, start);
        }
        let hint = "write `has(table.key)`, or `'a key' in table`";
        Err(error("`has` takes a table's key", hint)).at(&(start..self.taken_end))
    }

    /// `operands` holds the receiver, if there is one.
    fn call(&mut self, name: &str, span: &Span, mut operands: Vec<Node>, start: usize) -> Parsed {
        let signature = Signature::named(name).ok_or_else(|| unknown_function(name));
        let signature = signature.at(span)?;
        let arguments = self.bracketed(")")?;
        if !signature.arguments.contains(&arguments.len()) {
            let given = count(arguments.len(), "argument");
            let message = format!("`{name}` does not take {given}");
            let hint = format!("write `{}`", signature.example);
            return Err(error(message, hint)).at(&(span.start..self.taken_end));
        }
        operands.extend(arguments);
        self.node(Operation::Call(signature.function), operands, start)
    }

    fn each(&mut self, kind: Loop, name: &str, mut range: Node, start: usize) -> Parsed {
        let misused = |parser: &Self| {
            let bodies = if kind == Loop::Fit {
                "two expressions"
            } else {
                "an expression"
            };
            let message = format!("`{name}` takes a name for each item, and {bodies}");
            let hint = format!("write `{}`", loop_example(name));
            Fault::new(error(message, hint), &parser.span)
        };
        self.advance()?;
        let variable = self.name().map_err(|_| misused(self))?;
        if !self.take(",")? {
            return Err(misused(self));
        }
        self.variables.push(variable);
        let mut body = self.expression()?;
        // `map(x, condition, result)` filters first.
        if kind == Loop::Map && self.take(",")? {
            let filter = Operation::Loop(Loop::Filter, variable.into());
            range = self.node(filter, vec![range, body], start)?;
            body = self.expression()?;
        }
        let mut operands = vec![range, body];
        if kind == Loop::Fit && self.take(",")? {
            operands.push(self.expression()?);
        }
        self.variables.pop();
        if self.is_at(",") || (kind == Loop::Fit && operands.len() < 3) {
            return Err(misused(self));
        }
        self.expect(")")?;
        self.node(Operation::Loop(kind, variable.into()), operands, start)
    }
}

fn loop_named(name: &str) -> Option<Loop> {
    let found = LOOPS.iter().find(|(known, _)| *known == name);
    found.map(|(_, kind)| *kind)
}

fn loop_example(name: &str) -> String {
    match name {
        "fit" => "rows.fit(r, r.x, r.y)".to_owned(),
        _ => format!("list.{name}(x, …)"),
    }
}

/// Returns how tightly an operator binds, and what it does.
fn binary_operator(token: &Token<'_>) -> Option<(u8, Operation)> {
    let (Token::Symbol(written) | Token::Name(written)) = token else {
        return None;
    };
    Some(match *written {
        "||" => (1, Operation::Or),
        "&&" => (2, Operation::And),
        "in" => (3, Operation::In),
        "==" => (3, Operation::Comparison(Comparison::Equal)),
        "!=" => (3, Operation::Comparison(Comparison::NotEqual)),
        "<" => (3, Operation::Comparison(Comparison::Less)),
        "<=" => (3, Operation::Comparison(Comparison::LessOrEqual)),
        ">" => (3, Operation::Comparison(Comparison::Greater)),
        ">=" => (3, Operation::Comparison(Comparison::GreaterOrEqual)),
        "+" => (4, Operation::Arithmetic(Arithmetic::Add)),
        "-" => (4, Operation::Arithmetic(Arithmetic::Subtract)),
        "*" => (5, Operation::Arithmetic(Arithmetic::Multiply)),
        "/" => (5, Operation::Arithmetic(Arithmetic::Divide)),
        "%" => (5, Operation::Arithmetic(Arithmetic::Remainder)),
        _ => return None,
    })
}

/// Returns the error for a name that is no function, or none that is called in this way.
fn unknown_function(name: &str) -> Diagnostic {
    let bare = name.rsplit('.').next().unwrap_or_default();
    let example_of = |bare: &str| match SIGNATURES.iter().find(|known| known.bare_name() == bare) {
        Some(signature) => Some(signature.example.to_owned()),
        None => loop_named(bare).map(|_| loop_example(bare)),
    };
    if let Some(example) = example_of(bare) {
        let message = format!("`{bare}` is not called in this way");
        return error(message, format!("write `{example}`"));
    }
    let functions = SIGNATURES.iter().map(Signature::bare_name);
    let known: IndexSet<&str> = functions.chain(LOOPS.map(|(name, _)| name)).collect();
    let named_elsewhere = match bare {
        "max" => Some("greatest"),
        "min" => Some("least"),
        "avg" | "average" => Some("mean"),
        "len" | "length" | "count" => Some("size"),
        "any" => Some("exists"),
        _ => None,
    };
    let meant = named_elsewhere.or_else(|| nearest(bare, known.iter().copied()));
    let hint = match meant.and_then(|meant| Some((meant, example_of(meant)?))) {
        Some((meant, example)) => format!("did you mean `{meant}`, as in `{example}`?"),
        None => suggest(bare, known),
    };
    Diagnostic::error(Code::UnknownName, format!("there is no function `{bare}`")).hint(hint)
}
