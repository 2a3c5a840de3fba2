//! CEL expressions over facts, stricter than CEL alone: no claim may hold by accident.

mod check;
mod convert;
mod evaluate;
mod functions;
mod rewrite;
mod syntax;

use cel::IdedExpr;
use cel::parser::PrattParser;
use cel::parser::pratt_parser::{Lexer, TokenKind};
use indexmap::{IndexMap, IndexSet};

use super::{Fact, Facts};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;

/// Bounds the depth of a long chain such as `a + b + …`, which the parser builds without recursing.
const MOST_NODES: usize = 5000;

pub(crate) struct Expression {
    tree: IdedExpr,
    roots: IndexSet<String>,
}

/// The facts that an expression read, by their paths, in the order of reading.
pub(crate) type Reads = IndexMap<Vec<String>, Fact>;

pub(crate) struct Evaluated {
    pub fact: Fact,
    pub reads: Reads,
}

impl Expression {
    pub(crate) fn parse(text: &str) -> Result<Self, Diagnostic> {
        if bracket_depth(text) > limits::NESTING {
            return Err(limits::too_deep("this expression"));
        }
        // The whole expression and its innermost term each take a level of the parser.
        let parser = PrattParser::new()
            .max_recursion_depth(limits::NESTING as u16 + 2)
            .max_expression_node_count(MOST_NODES);
        let tree = parser.parse(text).map_err(|errors| {
            let (message, (line, column)) = errors
                .errors
                .first()
                .map_or(("", (1, 1)), |error| (&error.msg, error.pos));
            syntax_error(text, message, line, column)
        })?;
        let mut roots = IndexSet::new();
        syntax::free_names(&tree, &mut Vec::new(), &mut roots, 0)?;
        Ok(Self { tree, roots })
    }

    /// The top-level names that it mentions.
    pub(crate) fn roots(&self) -> impl Iterator<Item = &str> {
        self.roots.iter().map(String::as_str)
    }

    pub(crate) fn evaluate(&self, facts: &Facts) -> Result<Evaluated, Diagnostic> {
        let roots = self.roots().map(|name| {
            Ok((
                name.to_owned(),
                facts
                    .root(name)
                    .ok_or_else(|| facts.unknown_root(name))?
                    .clone(),
            ))
        });
        let roots = Fact::table(roots.collect::<Result<_, Diagnostic>>()?);
        check::every_branch(&self.tree, &roots)?;
        evaluate::run(&self.tree, roots)
    }
}

/// The parser's own limit does not count plain parentheses.
fn bracket_depth(text: &str) -> usize {
    let (mut lexer, mut depth, mut deepest) = (Lexer::new(text), 0_usize, 0);
    loop {
        match lexer.lex().kind {
            TokenKind::TokLeftParen | TokenKind::TokLeftBracket | TokenKind::TokLeftBrace => {
                depth += 1
            }
            TokenKind::TokRightParen | TokenKind::TokRightBracket | TokenKind::TokRightBrace => {
                depth = depth.saturating_sub(1)
            }
            TokenKind::TokEnd | TokenKind::TokError => return deepest,
            _ => {}
        }
        deepest = deepest.max(depth);
    }
}

fn syntax_error(text: &str, message: &str, line: isize, column: isize) -> Diagnostic {
    if message.contains("recursion") {
        return limits::too_deep("this expression");
    }
    if message.contains("count") {
        return Diagnostic::error(
            Code::Limit,
            format!("this expression is longer than the limit of {MOST_NODES} terms"),
        )
        .hint("name its parts under [values]");
    }
    let line = text
        .lines()
        .nth(line.max(1).unsigned_abs() - 1)
        .unwrap_or_default();
    let rest: String = line
        .chars()
        .skip(column.max(1).unsigned_abs() - 1)
        .take(24)
        .collect();
    if message.contains("int literal") {
        return super::past_64_bits(
            &rest
                .split(|c: char| !c.is_ascii_digit() && c != '-')
                .next()
                .unwrap_or_default(),
        );
    }
    if let Some(hint) = crate::base::diagnostic::lookalike(line) {
        return Diagnostic::error(Code::Expression, "this expression cannot be read").hint(hint);
    }
    let place = if rest.trim().is_empty() {
        "at its end".into()
    } else {
        format!("at `{rest}`")
    };
    Diagnostic::error(Code::Expression, format!("this expression cannot be read {place}")).hint(
        "compare with `==`, join with `&&` and `||`, index with `list[0]`, raise with `pow(a, b)`, and close every bracket",
    )
}

fn mismatch(left: &str, right: &str) -> Diagnostic {
    Diagnostic::error(Code::Expression, format!("this compares {left} with {right}"))
        .hint("compare values of one kind: convert with int(…) or string(…), and test for an empty one with `== null`")
}

fn all_over_nothing() -> Diagnostic {
    Diagnostic::error(
        Code::Expression,
        "`all` runs over nothing here, so it would hold whatever it says",
    )
    .hint("give it something to check, or remove the claim")
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn evaluate(text: &str) -> Result<Evaluated, String> {
        let tree = json!({
            "n": 3, "big": i64::MAX, "word": "three", "none": [], "gap": null, "deal": { "$tuple": [7, 5, 3] },
            "rows": [{ "x": 1 }, { "x": 2 }], "spaces": { "b": { "lost": 4 }, "a": { "lost": 7 } },
        });
        let facts = Facts::new(Fact::from_serialize(&tree).unwrap());
        Expression::parse(text)
            .and_then(|expression| expression.evaluate(&facts))
            .map_err(|error| error.to_string())
    }

    #[test]
    fn expressions_give_exact_values_in_the_order_of_the_facts() {
        for (text, expected) in [
            ("pow(2, 62) + n", "4611686018427387907"),
            ("double(n) / 2.0", "1.5"),
            ("spaces.map(name, spaces[name].lost)", "[4,7]"),
            ("sum(rows.map(row, row.x))", "3"),
            ("math.greatest(deal) - math.least(2, n)", "5"),
            (
                "rows.filter(row, row.x > 1).all(row, row.x == 2.0) && n in deal && has(spaces.a)",
                "true",
            ),
            ("big == 9223372036854775806", "false"),
            (
                "gap == null && n != null && (false || size(word) + rows.size() == 7)",
                "true",
            ),
        ] {
            assert_eq!(evaluate(text).unwrap().fact.to_string(), expected, "{text}");
        }
        assert!(matches!(
            evaluate("n > 0 ? deal : deal").unwrap().fact,
            Fact::Tuple(_)
        ));
    }

    #[test]
    fn nothing_holds_by_accident() {
        for (text, expected) in [
            ("true || m == 1", "no value named `m`"),
            ("true || spaces.a.lots == 1", "did you mean `spaces.a.lost`"),
            (
                "rows.filter(row, row.x > 0).all(row, true || row.y == 1)",
                "`row.y`",
            ),
            ("true || deal[3] == 1", "list of 3 items"),
            ("true || sise(deal) == 1", "did you mean `size`"),
            ("none.all(x, false)", "over nothing"),
            (
                "rows.filter(row, row.x > 5).all(row, false) || true",
                "over nothing",
            ),
            ("n != word", "a number with text"),
            ("true || n != 'x'", "a number with text"),
            ("deal != ['7', '5', '3']", "a number with text"),
            ("!(word in deal)", "text with a number"),
            ("big + 1 > 0", "64 bits"),
            ("pow(2, 63) > 0", "64 bits"),
            ("big + 1 > 0 || true", "64 bits"),
            ("[big, 0].exists(x, x + 1 == 1)", "64 bits"),
            ("[0, 1].all(x, 1 / x == 5)", "divides by zero"),
            ("big == double(big)", "would be rounded"),
            ("gap != 0", "an empty value with a number"),
            ("string(1.0 / 0.0)", "not a finite number"),
            ("9223372036854775808 > 0", "64 bits"),
            ("0.0 / 0.0 != 1.0", "not a finite number"),
            ("n = 3", "at `= 3`"),
        ] {
            let error = evaluate(text).err().unwrap_or_default();
            assert!(error.contains(expected), "{text}: {error}");
        }
    }

    #[test]
    fn reads_are_the_values_that_were_really_used() {
        let reads = evaluate("spaces.all(name, spaces[name].lost > n)")
            .unwrap()
            .reads;
        let shown: Vec<_> = reads
            .iter()
            .map(|(path, fact)| format!("{} {fact}", path.join(".")))
            .collect();
        assert_eq!(shown, ["spaces.b.lost 4", "n 3", "spaces.a.lost 7"]);
    }
}
