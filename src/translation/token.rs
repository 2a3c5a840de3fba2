//! What a segment must carry into every language: facts, claims, formulas, code, numbers and ids.

use std::hash::{Hash, Hasher};

use xxhash_rust::xxh3::Xxh3Default;

use crate::base::source::Span;
use crate::document::{Citation, Kind, Location, Node, Target, descendants, numerals};
use crate::locale::{Locale, tag};

/// These commands of LaTeX hold words, which are translated.
const TEXT_COMMANDS: [&str; 6] = [
    "\\text{",
    "\\textrm{",
    "\\textit{",
    "\\textbf{",
    "\\mbox{",
    "\\operatorname{",
];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum TokenKind {
    /// A constant counts as a value.
    Cited(Citation),
    Formula,
    Code,
    Number,
    Id,
    /// The address of a link or an image, without its `#` part, since headings are translated.
    Link,
    /// What `markup::find` finds.
    Markup,
}

/// Two tokens are equal if they mean the same, wherever and however they are written.
pub(super) struct Token {
    pub kind: TokenKind,
    pub value: String,
    /// Where a link within the site leads. This is compared instead of its value.
    pub destination: Option<String>,
    pub location: Location,
}

impl PartialEq for Token {
    fn eq(&self, other: &Self) -> bool {
        self.meaning() == other.meaning()
    }
}

impl Eq for Token {}

impl Hash for Token {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.meaning().hash(state);
    }
}

impl Token {
    pub(super) fn new(kind: TokenKind, value: impl Into<String>, location: &Location) -> Self {
        Self {
            kind,
            value: value.into(),
            destination: None,
            location: location.clone(),
        }
    }

    fn meaning(&self) -> (TokenKind, &str) {
        (self.kind, self.destination.as_ref().unwrap_or(&self.value))
    }

    /// Tells whether no translation can do without it. A number may be spelled out, and a link changed.
    pub(super) fn is_required(&self) -> bool {
        matches!(self.kind, TokenKind::Cited(_) | TokenKind::Formula)
    }

    pub(super) fn digest(&self) -> u64 {
        let mut hasher = Xxh3Default::new();
        self.hash(&mut hasher);
        hasher.finish()
    }

    /// Returns the token as a message names it.
    pub(super) fn spelled(&self) -> String {
        match self.kind {
            TokenKind::Cited(kind) => format!("`{}`", kind.spell(&self.value)),
            TokenKind::Formula => format!(
                "the formula `{}`",
                super::inline::unwrapped(self.location.text())
            ),
            TokenKind::Code => format!("the code `{}`", self.value),
            TokenKind::Number => format!("the number {}", self.value),
            TokenKind::Id => format!("the id `{{#{}}}`", self.value),
            TokenKind::Link if self.value.is_empty() => "a link within the page".to_owned(),
            TokenKind::Link => format!("the link to `{}`", self.value),
            TokenKind::Markup if self.location.text().starts_with('{') => {
                format!("the list `{}`", self.location.text())
            }
            TokenKind::Markup => "this HTML".to_owned(),
        }
    }
}

/// Returns an address without its section, and without the page's own language: `/de/a/` and `a.de.md` lead where
/// `/a/` and `a.md` do.
fn in_any_language(url: &str, locale: &Locale) -> String {
    let address = url.split('#').next().unwrap_or(url);
    let is_own = |code: &str| tag::canonical(code).is_some_and(|it| it == locale.tag());
    let prefixed = address.strip_prefix('/').and_then(|it| it.split_once('/'));
    let suffixed = address
        .strip_suffix(".md")
        .and_then(|it| it.rsplit_once('.'));
    match (prefixed, suffixed) {
        (Some((code, rest)), _) if is_own(code) => format!("/{rest}"),
        (_, Some((stem, code))) if is_own(code) && !address.contains("//") => format!("{stem}.md"),
        _ => address.to_owned(),
    }
}

/// Returns the tokens of inline nodes, or of a code block, that are written in `locale`.
pub(super) fn find(nodes: &[Node], locale: &Locale) -> Vec<Token> {
    let mut tokens = Vec::new();
    for node in descendants(nodes) {
        let token = |kind, value: &str| Token::new(kind, value, &node.location);
        if matches!(&node.kind, Kind::CodeBlock(block) if block.execution.takes_part()) {
            continue;
        }
        for (name, location) in node.facts_in_code() {
            tokens.push(Token::new(
                TokenKind::Cited(Citation::Value),
                name,
                &location,
            ));
        }
        if let Some((kind, name)) = node.citation() {
            tokens.push(token(TokenKind::Cited(kind), name));
        }
        match &node.kind {
            Kind::Text(_) => tokens.extend(numbers_in(node.text(), Some(locale), |span| {
                node.locate(span)
            })),
            Kind::Value(placeholder) => {
                for form in &placeholder.forms {
                    tokens.extend(numbers_in(form, Some(locale), |_| node.location.clone()));
                }
            }
            Kind::Code(code) => tokens.push(token(TokenKind::Code, code)),
            Kind::CodeBlock(_) => {
                tokens.extend(numbers_in(node.text(), None, |span| node.locate(span)))
            }
            Kind::Formula(formula) => {
                let (mathematics, words) = split_formula(&formula.latex);
                tokens.push(token(TokenKind::Formula, &mathematics));
                tokens.extend(numbers_in(&words, Some(locale), |_| node.location.clone()));
            }
            Kind::Link(target) | Kind::Image(target) | Kind::Address(target) => {
                if let Target::Local(url) | Target::Raw(url) | Target::External(url) = &**target {
                    tokens.push(token(TokenKind::Link, &in_any_language(url, locale)));
                }
            }
            _ => {}
        }
    }
    let mut markup = Vec::new();
    super::markup::find(nodes, &mut markup);
    let markup = markup.into_iter();
    tokens
        .extend(markup.map(|(node, markup)| Token::new(TokenKind::Markup, markup, &node.location)));
    tokens
}

/// Code has no `locale`, and writes its numbers with a point in every language.
fn numbers_in(
    text: &str,
    locale: Option<&Locale>,
    locate: impl Fn(Span) -> Location,
) -> Vec<Token> {
    let number = |span: Span| {
        let typed = &text[span.clone()];
        let is_plain = typed.bytes().all(|byte| byte.is_ascii_digit());
        let decimal_mark = locale
            .filter(|_| !is_plain)
            .map_or('.', Locale::decimal_mark);
        // A dash after a word or a number is a hyphen or a range.
        let before_dash = text[..span.start].strip_suffix(['-', '−', '–']);
        let is_negative = before_dash.is_some_and(|before| {
            !before.ends_with(|c: char| {
                c.is_lowercase() || c.is_uppercase() || c.is_numeric() || "%°".contains(c)
            })
        });
        let sign = if is_negative { "-" } else { "" };
        let value = format!("{sign}{}", numerals::value(typed, decimal_mark));
        Token::new(TokenKind::Number, value, &locate(span))
    };
    numerals::find_all(text).into_iter().map(number).collect()
}

/// Returns a formula's mathematics in one spelling for all languages, and its words.
pub(super) fn split_formula(latex: &str) -> (String, String) {
    let (mut mathematics, mut words) = (String::new(), String::new());
    let mut rest = latex;
    while let Some(c) = rest.chars().next() {
        match TEXT_COMMANDS
            .iter()
            .find_map(|command| rest.strip_prefix(command))
        {
            Some(inside) => {
                let (text, after) = inside.split_at(closing_brace(inside));
                // Spanish writes `\max` as `\operatorname{máx}`, which is still mathematics.
                match text.replace('á', "a").replace('í', "i").as_str() {
                    name @ ("max" | "min" | "lim" | "inf") if rest.starts_with("\\op") => {
                        mathematics.extend(["\\", name]);
                    }
                    _ => words.extend([text, " "]),
                }
                rest = after.strip_prefix('}').unwrap_or(after);
            }
            None => {
                mathematics.push(c);
                rest = &rest[c.len_utf8()..];
            }
        }
    }
    for spacing in ["\\qquad", "\\quad", "\\,", "\\;", "\\:", "\\!", "\\ ", "~"] {
        mathematics = mathematics.replace(spacing, "");
    }
    mathematics.retain(|c| !c.is_whitespace());
    // Languages differ in the decimal mark, and then in the mark that separates a list.
    let mathematics = mathematics
        .replace("{,}", ",")
        .replace("{.}", ",")
        .replace(['.', ';'], ",");
    (mathematics.trim_end_matches(',').to_owned(), words)
}

fn closing_brace(text: &str) -> usize {
    let mut depth = 1;
    let closes = |c: char| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth == 0
    };
    text.find(closes).unwrap_or(text.len())
}
