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

/// The macros of all the formulas of a `Typesetter` may write this much LaTeX.
pub(super) const MAX_PAGE_BYTES: usize = 16 << 20;
/// Each token counts as this many bytes, since even one letter becomes `<mi>x</mi>`.
const TOKEN_BYTES: usize = 8;

/// The commands that define a macro.
const DEFINERS: [&str; 5] = [
    r"\newcommand",
    r"\renewcommand",
    r"\providecommand",
    r"\def",
    r"\DeclareMathOperator",
];

const BUILT_IN: [(&str, &str); 18] = [
    ("*", r"\ast"),
    ("LaTeX", r"\text{LaTeX}"),
    ("TeX", r"\text{TeX}"),
    ("cr", r"\\"),
    ("displaylines", r"\begin{gathered}#1\end{gathered}"),
    ("dotsb", r"\cdots"),
    ("dotsc", r"\ldots"),
    ("dotsi", r"\cdots"),
    ("dotsm", r"\cdots"),
    ("dotso", r"\ldots"),
    ("fbox", r"\boxed{\text{#1}}"),
    ("hbox", r"\text{#1}"),
    ("mbox", r"\text{#1}"),
    ("pod", r"\quad(#1)"),
    ("substack", r"{\begin{subarray}{c}#1\end{subarray}}"),
    ("textcolor", r"{\color{#1}#2}"),
    ("textnormal", r"\text{#1}"),
    ("textup", r"\text{#1}"),
];

static DEFAULTS: LazyLock<Macros> = LazyLock::new(|| {
    let mut macros = Macros::default();
    BUILT_IN
        .iter()
        .for_each(|(name, body)| macros.insert(name, body));
    macros
});

/// Macros by their names, each with its backslash. The table `[macros]` is read into this.
#[derive(Clone, Default)]
pub(crate) struct Macros(Arc<HashMap<String, Macro>>);

#[derive(Clone)]
struct Macro {
    arguments: usize,
    /// If this is given, the first argument is optional and stands in square brackets.
    default: Option<Vec<Part>>,
    body: Vec<Part>,
}

impl Macros {
    /// Adds a macro from a table `[macros]`, or replaces the one of that name. An error says what is wrong with it.
    pub(crate) fn add(&mut self, name: &str, body: &str) -> Result<(), String> {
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
            self.insert(letters, body);
            return Ok(());
        };
        Err(format!("the macro `{name}` {fault}"))
    }

    /// A macro takes as many arguments as the highest `#1` to `#9` in its body.
    fn insert(&mut self, name: &str, body: &str) {
        let unescaped = body.replace("\\#", "");
        let highest = (1..=9).rfind(|number| unescaped.contains(&format!("#{number}")));
        let definition = Macro {
            arguments: highest.unwrap_or(0),
            default: None,
            body: latex::parse(body),
        };
        Arc::make_mut(&mut self.0).insert(format!("\\{name}"), definition);
    }

    /// Expands the macros in one formula. Its definitions are taken out, and hold for later formulas too.
    ///
    /// What the macros write is added to `page_bytes`.
    pub(super) fn expand(
        &mut self,
        parts: Vec<Part>,
        page_bytes: &mut usize,
    ) -> Result<Vec<Part>, Fault> {
        let mut budget = MAX_TOKENS;
        let expanded = self.expand_within(parts, 0, &mut budget);
        *page_bytes += (MAX_TOKENS - budget) * TOKEN_BYTES;
        if *page_bytes <= MAX_PAGE_BYTES {
            return expanded;
        }
        let limit = MAX_PAGE_BYTES >> 20;
        let message = format!("the macros of this page grow past the limit of {limit} MiB");
        let hint = "shorten the macros, or split the page";
        Err((Diagnostic::error(Code::Limit, message).hint(hint), 0..1))
    }

    /// `budget` is the number of tokens that macros may still write.
    fn expand_within(
        &mut self,
        parts: Vec<Part>,
        depth: usize,
        budget: &mut usize,
    ) -> Result<Vec<Part>, Fault> {
        let (mut input, mut output) = (Input(parts.into()), Vec::new());
        while let Some(mut part) = input.next() {
            let name = part.text();
            if part.is_group() && depth == limits::NESTING {
                return Err((limits::too_deep("this formula"), part.at..part.at + 1));
            } else if part.is_group() {
                part.inside = self.expand_within(part.inside, depth + 1, budget)?;
                output.push(part);
            } else if DEFINERS.contains(&name) {
                self.define(&part, &mut input)?;
            } else if let Some(definition) = self.0.get(name).or_else(|| DEFAULTS.0.get(name)) {
                let body = definition.apply(&part, &mut input, budget)?;
                input.prepend(body);
            } else {
                output.push(part);
            }
        }
        Ok(output)
    }

    fn define(&mut self, command: &Part, input: &mut Input) -> Result<(), Fault> {
        let Some((name, definition)) = read_definition(command.text(), input) else {
            let hint =
                r"write `\newcommand{\name}[1]{… #1 …}`, or `\DeclareMathOperator{\name}{name}`";
            return Err(broken(
                "this definition is incomplete",
                hint,
                command.span(),
            ));
        };
        if super::mathml::has_stand_in(&latex::write(&definition.body).0) {
            let reason = "a value cannot stand in the definition of a macro";
            return Err(broken(
                reason,
                "pass it to the macro as an argument",
                command.span(),
            ));
        }
        if command.text() != "\\providecommand" || !self.0.contains_key(&name) {
            Arc::make_mut(&mut self.0).insert(name, definition);
        }
        Ok(())
    }
}

impl<'de> Deserialize<'de> for Macros {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut macros = Self::default();
        for (name, body) in IndexMap::<String, String>::deserialize(deserializer)? {
            macros.add(&name, &body).map_err(de::Error::custom)?;
        }
        Ok(macros)
    }
}

fn read_definition(command: &str, input: &mut Input) -> Option<(String, Macro)> {
    let star = if input.take("*") { "*" } else { "" };
    let name = latex::text_of(&input.argument()?);
    if !name.starts_with('\\') {
        return None;
    }
    let count = input.optional_argument();
    let count = count.map_or(Ok(0), |count| latex::text_of(&count).parse());
    let mut arguments = count.ok().filter(|count| *count <= 9)?;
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
    let definition = Macro {
        arguments,
        default,
        body,
    };
    Some((name, definition))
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
        substitute(&self.body, &arguments, call.at, budget).ok_or_else(|| {
            let message =
                format!("the macros of this formula grow past the limit of {MAX_TOKENS} tokens");
            let hint = format!("check that `{}` is not defined through itself", call.text());
            let error = Diagnostic::error(Code::Limit, message).hint(hint);
            (error, call.at..call.at + 1)
        })
    }
}

/// Returns `body` with an argument for each `#1` to `#9`, or `None` once the budget is spent.
///
/// The body's own parts get the position `at` of the call, so that messages point there.
fn substitute(
    body: &[Part],
    arguments: &[Vec<Part>],
    at: usize,
    budget: &mut usize,
) -> Option<Vec<Part>> {
    let mut output = Vec::new();
    let mut parts = body.iter().peekable();
    let argument =
        |number: &Part| arguments.get(number.text().parse::<usize>().ok()?.checked_sub(1)?);
    while let Some(part) = parts.next() {
        *budget = budget.checked_sub(1)?;
        if part.text() == "#"
            && let Some(argument) = argument(parts.peek().unwrap_or(&part))
        {
            parts.next();
            let (tokens, depth) = measure(argument);
            // Each call may nest its argument deeper, and cloning it recurses.
            *budget = budget
                .checked_sub(tokens)
                .filter(|_| depth <= limits::NESTING)?;
            output.extend_from_slice(argument);
        } else {
            let mut copy = Part::token(part.text(), at);
            copy.inside = substitute(&part.inside, arguments, at, budget)?;
            copy.is_open = part.is_open;
            output.push(copy);
        }
    }
    Some(output)
}

/// Returns how many tokens and groups there are, and how deep they nest.
fn measure(parts: &[Part]) -> (usize, usize) {
    let (mut tokens, mut depth) = (parts.len(), 0);
    for group in parts.iter().filter(|part| part.is_group()) {
        let (inner_tokens, inner_depth) = measure(&group.inside);
        tokens += inner_tokens;
        depth = depth.max(inner_depth + 1);
    }
    (tokens, depth)
}
