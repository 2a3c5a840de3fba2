//! Macros: those that a site or a page defines, and common commands that the converter lacks.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use indexmap::IndexMap;
use serde::{Deserialize, Deserializer, de};

use super::latex::{self, Input, Part};
use super::{Fault, MAX_BYTES, broken, check_size, missing_argument};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;

/// Expanding one formula may write this many tokens. It stops a macro that uses itself.
const MAX_TOKENS: usize = 4 * MAX_BYTES;

/// The macros of one page may write this much LaTeX.
pub(super) const PAGE_BYTES: usize = 16 << 20;
/// Each token counts as this many bytes, since even one letter becomes `<mi>x</mi>`.
const TOKEN_BYTES: usize = 8;

const BUILT_IN: [(&str, &str); 12] = [
    ("*", r"\ast"),
    ("LaTeX", r"\text{LaTeX}"),
    ("TeX", r"\text{TeX}"),
    ("cr", r"\\"),
    ("displaylines", r"\begin{gathered}#1\end{gathered}"),
    ("fbox", r"\boxed{\text{#1}}"),
    ("hbox", r"\text{#1}"),
    ("mbox", r"\text{#1}"),
    ("substack", r"{\begin{subarray}{c}#1\end{subarray}}"),
    ("textcolor", r"{\color{#1}#2}"),
    ("textnormal", r"\text{#1}"),
    ("textup", r"\text{#1}"),
];

static DEFAULTS: LazyLock<Macros> = LazyLock::new(|| Macros::of(BUILT_IN));

/// Macros by their names, each with its backslash. The table `[macros]` is read into this.
#[derive(Clone)]
pub(crate) struct Macros(Arc<HashMap<String, Macro>>);

/// Most pages have none, and share one empty table.
impl Default for Macros {
    fn default() -> Self {
        static NONE: LazyLock<Macros> = LazyLock::new(|| Macros(Arc::default()));
        NONE.clone()
    }
}

#[derive(Clone)]
struct Macro {
    arguments: usize,
    /// If this is given, the first argument is optional and stands in square brackets.
    default: Option<Vec<Part>>,
    body: Vec<Part>,
}

impl Macros {
    /// A macro takes as many arguments as the highest `#1` to `#9` in its body.
    fn of<'a>(definitions: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let mut macros = HashMap::new();
        for (name, body) in definitions {
            let arguments =
                (1..=9).rfind(|number| body.replace("\\#", "").contains(&format!("#{number}")));
            let definition = Macro {
                arguments: arguments.unwrap_or(0),
                default: None,
                body: latex::parse(body),
            };
            macros.insert(format!("\\{}", name.trim_start_matches('\\')), definition);
        }
        Self(Arc::new(macros))
    }

    /// Returns these macros, with those of `page` added or in their place.
    pub(crate) fn with(&self, page: &Self) -> Self {
        let mut all = self.clone();
        if !page.0.is_empty() {
            Arc::make_mut(&mut all.0).extend(
                page.0
                    .iter()
                    .map(|(name, body)| (name.clone(), body.clone())),
            );
        }
        all
    }

    /// Expands the macros in one formula. Its definitions are taken out, and hold for later formulas too.
    ///
    /// What the macros write is added to `page_bytes`.
    pub(super) fn expand(
        &mut self,
        parts: Vec<Part>,
        page_bytes: &mut usize,
    ) -> Result<Vec<Part>, Fault> {
        let mut expander = Expander {
            macros: self,
            budget: MAX_TOKENS,
        };
        let expanded = expander.expand(parts, 0);
        *page_bytes += (MAX_TOKENS - expander.budget) * TOKEN_BYTES;
        if *page_bytes <= PAGE_BYTES {
            return expanded;
        }
        let message = format!(
            "the macros of this page grow past the limit of {} MiB",
            PAGE_BYTES >> 20
        );
        let error =
            Diagnostic::error(Code::Limit, message).hint("shorten the macros, or split the page");
        Err((error, 0..1))
    }
}

impl<'de> Deserialize<'de> for Macros {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let definitions = IndexMap::<String, String>::deserialize(deserializer)?;
        for (name, body) in &definitions {
            let letters = name.trim_start_matches('\\');
            let fault = if letters.is_empty() || !letters.chars().all(|c| c.is_ascii_alphabetic()) {
                "has a name that is not made of the letters a to z"
            } else if body.contains(|c: char| c.is_control() && c != '\n') {
                "needs single quotes, since a backslash is an escape in double quotes"
            } else if body.contains("\\fact") {
                "holds a `\\fact`, which must be passed as an argument"
            } else if check_size(body).is_err() {
                "is past the limits of a formula"
            } else {
                continue;
            };
            return Err(de::Error::custom(format!("the macro `{name}` {fault}")));
        }
        Ok(Self::of(
            definitions
                .iter()
                .map(|(name, body)| (name.as_str(), body.as_str())),
        ))
    }
}

struct Expander<'a> {
    macros: &'a mut Macros,
    budget: usize,
}

impl Expander<'_> {
    fn expand(&mut self, parts: Vec<Part>, depth: usize) -> Result<Vec<Part>, Fault> {
        let (mut input, mut output) = (Input(parts.into()), Vec::new());
        while let Some(part) = input.next() {
            match (part.text(), &part) {
                (_, Part::Group { at, .. }) if depth == limits::NESTING => {
                    return Err((limits::too_deep("this formula"), *at..*at + 1));
                }
                (_, Part::Group { .. }) => output.push(self.expand_group(part, depth)?),
                (
                    "\\newcommand"
                    | "\\renewcommand"
                    | "\\providecommand"
                    | "\\def"
                    | "\\DeclareMathOperator",
                    _,
                ) => {
                    self.define(&part, &mut input)?;
                }
                (name, _) => match self.macros.0.get(name).or_else(|| DEFAULTS.0.get(name)) {
                    Some(definition) => {
                        let body = definition.apply(&part, &mut input, &mut self.budget)?;
                        input.prepend(body);
                    }
                    None => output.push(part),
                },
            }
        }
        Ok(output)
    }

    fn expand_group(&mut self, mut group: Part, depth: usize) -> Result<Part, Fault> {
        if let Part::Group { parts, .. } = &mut group {
            *parts = self.expand(std::mem::take(parts), depth + 1)?;
        }
        Ok(group)
    }

    fn define(&mut self, command: &Part, input: &mut Input) -> Result<(), Fault> {
        let span = command.at()..command.at() + command.text().len();
        let Some((name, definition)) = read_definition(command.text(), input) else {
            let hint =
                r"write `\newcommand{\name}[1]{… #1 …}`, or `\DeclareMathOperator{\name}{name}`";
            return Err((broken("this definition is incomplete").hint(hint), span));
        };
        if super::mathml::has_stand_in(&latex::write(&definition.body).0) {
            let error = broken("a value cannot stand in the definition of a macro");
            return Err((error.hint("pass it to the macro as an argument"), span));
        }
        if command.text() != "\\providecommand" || !self.macros.0.contains_key(&name) {
            Arc::make_mut(&mut self.macros.0).insert(name, definition);
        }
        Ok(())
    }
}

fn read_definition(command: &str, input: &mut Input) -> Option<(String, Macro)> {
    let star = if input.take("*") { "*" } else { "" };
    let name = latex::text_of(&input.argument()?);
    if !name.starts_with('\\') {
        return None;
    }
    let mut arguments = match input.optional_argument() {
        Some(count) => latex::text_of(&count)
            .parse()
            .ok()
            .filter(|count| *count <= 9)?,
        None => 0,
    };
    let default = input.optional_argument();
    while command == "\\def" && input.take("#") {
        arguments += 1;
        input.take(&arguments.to_string()).then_some(())?;
    }
    let mut body = input.argument()?;
    if command == "\\DeclareMathOperator" {
        let mut operator = latex::parse(&format!("\\operatorname{star}"));
        operator.push(Part::group(body, 0));
        body = operator;
    }
    Some((
        name,
        Macro {
            arguments,
            default,
            body,
        },
    ))
}

impl Macro {
    /// Takes the arguments of a `call` from `input`, and returns the body with them in place.
    fn apply(
        &self,
        call: &Part,
        input: &mut Input,
        budget: &mut usize,
    ) -> Result<Vec<Part>, Fault> {
        let mut arguments = Vec::new();
        if let Some(default) = &self.default {
            arguments.push(input.optional_argument().unwrap_or_else(|| default.clone()));
        }
        while arguments.len() < self.arguments {
            arguments.push(input.argument().ok_or_else(|| missing_argument(call))?);
        }
        let mut substitution = Substitution {
            arguments: &arguments,
            at: call.at(),
            budget,
        };
        substitution.apply(&self.body).ok_or_else(|| {
            let message =
                format!("the macros of this formula grow past the limit of {MAX_TOKENS} tokens");
            let hint = format!("check that `{}` is not defined through itself", call.text());
            (
                Diagnostic::error(Code::Limit, message).hint(hint),
                call.at()..call.at() + 1,
            )
        })
    }
}

struct Substitution<'a> {
    arguments: &'a [Vec<Part>],
    /// The position of the call, which the parts of the body point to.
    at: usize,
    budget: &'a mut usize,
}

impl Substitution<'_> {
    /// Returns `None` once the budget is spent.
    fn apply(&mut self, body: &[Part]) -> Option<Vec<Part>> {
        let mut output = Vec::new();
        let mut parts = body.iter().peekable();
        while let Some(part) = parts.next() {
            self.spend(1)?;
            let index = parts
                .peek()
                .and_then(|next| next.text().parse::<usize>().ok()?.checked_sub(1));
            match (part, index.and_then(|index| self.arguments.get(index))) {
                (Part::Token { text, .. }, Some(argument)) if text == "#" => {
                    parts.next();
                    let (tokens, depth) = measure(argument);
                    // Each call may nest its argument deeper, and cloning it recurses.
                    self.spend(tokens).filter(|()| depth <= limits::NESTING)?;
                    output.extend(argument.iter().cloned());
                }
                (Part::Token { text, .. }, _) => output.push(Part::token(text, self.at)),
                (
                    Part::Group {
                        parts, is_closed, ..
                    },
                    _,
                ) => {
                    output.push(Part::Group {
                        parts: self.apply(parts)?,
                        at: self.at,
                        is_closed: *is_closed,
                    });
                }
            }
        }
        Some(output)
    }

    fn spend(&mut self, tokens: usize) -> Option<()> {
        *self.budget = self.budget.checked_sub(tokens)?;
        Some(())
    }
}

/// Returns how many tokens and groups there are, and how deep they nest.
fn measure(parts: &[Part]) -> (usize, usize) {
    let (mut tokens, mut depth) = (parts.len(), 0);
    for part in parts {
        if let Part::Group { parts, .. } = part {
            let (inner_tokens, inner_depth) = measure(parts);
            tokens += inner_tokens;
            depth = depth.max(inner_depth + 1);
        }
    }
    (tokens, depth)
}
