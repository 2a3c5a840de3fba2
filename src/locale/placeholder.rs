//! Finds `{{ name }}` and `{{ name: form / forms }}` in text.

use fixed_decimal::Decimal;

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Span;
use crate::files::toml_text::CURLY_QUOTES;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Placeholder {
    /// The name of the fact, with dots between its parts: `list[0]` is stored as `list.0`.
    /// For a constant it is the number, or the text in straight quotes.
    pub name: String,
    /// What stands after the colon, split at the slashes: plural forms, `=0 …` or `=or`. It is
    /// empty for `{{ name }}`.
    pub forms: Vec<String>,
}

/// A number or a text that the writer declares, and that no module computes.
#[derive(Debug, PartialEq)]
pub(crate) enum Constant<'a> {
    Number(Decimal),
    Text(&'a str),
}

/// This starts the form for zero, as in `{{ n: =0 none has / # has / # have }}`.
const ZERO: &str = "=0 ";
/// This form joins a list by "or".
const CHOICE: &str = "=or";

impl Placeholder {
    /// Returns the forms that the language's plural rules choose among.
    pub(crate) fn plural_forms(&self) -> impl Iterator<Item = &String> + Clone {
        self.forms
            .iter()
            .filter(|form| !form.starts_with(ZERO) && *form != CHOICE)
    }

    pub(crate) fn zero_form(&self) -> Option<&str> {
        self.forms.iter().find_map(|form| form.strip_prefix(ZERO))
    }

    pub(crate) fn is_choice(&self) -> bool {
        self.forms == [CHOICE]
    }

    /// Returns the placeholder with exactly `count` plural forms, by dropping some or repeating the
    /// last. One without forms stays as it is.
    pub(crate) fn with_form_count(&self, count: usize) -> Self {
        let plural: Vec<&String> = self.plural_forms().collect();
        let Some((last, others)) = plural.split_last() else {
            return self.clone();
        };
        let forms = others
            .iter()
            .take(count - 1)
            .chain(std::iter::repeat(last))
            .take(count);
        let zero = self.zero_form().map(|form| format!("{ZERO}{form}"));
        Self {
            name: self.name.clone(),
            forms: zero
                .into_iter()
                .chain(forms.map(|form| (*form).clone()))
                .collect(),
        }
    }

    /// Returns the constant, if the placeholder is one like `{{ 42 }}` or `{{ "text" }}`. Callers
    /// look for a fact of that name first.
    pub(crate) fn constant(&self) -> Option<Constant<'_>> {
        if let Some(quoted) = self.name.strip_prefix('"') {
            return quoted.strip_suffix('"').map(Constant::Text);
        }
        let unsigned = self.name.strip_prefix(['-', '−']).unwrap_or(&self.name);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, "0"));
        let is_digits =
            |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
        if !is_digits(whole) || !is_digits(fraction) {
            return None;
        }
        self.name
            .replace('−', "-")
            .parse()
            .ok()
            .map(Constant::Number)
    }
}

impl std::fmt::Display for Placeholder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let colon = if self.forms.is_empty() { "" } else { ": " };
        write!(
            f,
            "{{{{ {}{colon}{} }}}}",
            self.name,
            self.forms.join(" / ")
        )
    }
}

/// A placeholder, or an attempt at one.
pub(crate) struct Found {
    pub span: Span,
    pub parsed: Result<Placeholder, Diagnostic>,
}

/// Returns the placeholders of `text` in order, without overlap.
///
/// `is_escaped` tells whether the brace at an offset is plain text.
pub(crate) fn find(text: &str, is_escaped: impl Fn(usize) -> bool) -> Vec<Found> {
    let mut found = Vec::new();
    let mut from = 0;
    while let Some(start) = text[from..].find('{').map(|at| from + at) {
        let is_doubled = text[start + 1..].starts_with('{');
        let inside = start + 1 + usize::from(is_doubled);
        from = inside;
        if is_escaped(start) {
            continue;
        }
        let next_brace = text[inside..].find(['{', '}']);
        let content_end = next_brace.map_or(text.len(), |at| inside + at);
        let content = &text[inside..content_end];
        let rest = &text[content_end..];

        let (end, parsed) = if is_doubled && rest.starts_with("}}") {
            (content_end + 2, parse(content))
        } else if is_doubled && content.is_empty() && rest.starts_with('{') {
            // The first of three braces is plain text, as in the set {{{ a }}, {{ b }}}.
            from = start + 1;
            continue;
        } else if is_doubled && rest.starts_with('}') {
            (content_end + 1, Err(unbalanced("closed", "}}")))
        } else if is_doubled {
            (inside, Err(unbalanced("closed", "}}")))
        } else if rest.starts_with("}}") && content.starts_with(' ') && parse(content).is_ok() {
            (content_end + 2, Err(unbalanced("opened", "{{")))
        } else {
            continue;
        };
        found.push(Found {
            span: start..end,
            parsed,
        });
        from = end;
    }
    found
}

fn unbalanced(verb: &str, braces: &str) -> Diagnostic {
    let message = format!("this placeholder is not {verb} with `{braces}`");
    let hint = "write it as `{{ name }}`, with no formatting inside; \
                to show the braces themselves, write `\\{{`";
    Diagnostic::error(Code::Placeholder, message).hint(hint)
}

fn parse(content: &str) -> Result<Placeholder, Diagnostic> {
    if let Some(text) = quoted_text(content) {
        return Ok(Placeholder {
            name: format!("\"{text}\""),
            forms: Vec::new(),
        });
    }
    let (name, forms) = match content.split_once([':', '：']) {
        Some((name, forms)) => (name, split_forms(forms)),
        None => (content, Vec::new()),
    };
    let name = parse_name(name)?;
    if forms.iter().any(String::is_empty) {
        return Err(Diagnostic::error(
            Code::Placeholder,
            format!("`{name}` has an empty plural form"),
        )
        .hint("write a word on both sides of each `/`, or remove the colon"));
    }
    let is_unreadable = |form: &String| {
        let is_zero = form.starts_with(ZERO.trim_end()) && !form.starts_with(ZERO);
        is_zero || (form == CHOICE && forms.len() > 1)
    };
    if forms.iter().any(is_unreadable) {
        let hint = format!(
            "write `{{{{ {name}: {ZERO}none / one / several }}}}` for a number, or `{{{{ {name}: {CHOICE} }}}}` for a list"
        );
        let message = format!("`{name}` has a form with `=` that cannot be read");
        return Err(Diagnostic::error(Code::Placeholder, message).hint(hint));
    }
    Ok(Placeholder { name, forms })
}

/// Returns the text of a constant in quotes, which an editor may have made curly.
fn quoted_text(content: &str) -> Option<String> {
    let is_quote = |c: char| c == '"' || CURLY_QUOTES.contains(&c);
    let inside = content
        .trim()
        .strip_prefix(is_quote)?
        .strip_suffix(is_quote)?;
    let words: Vec<&str> = inside.trim().split_ascii_whitespace().collect();
    (!words.is_empty() && !inside.contains('"')).then(|| words.join(" "))
}

/// Checks the name of a fact, and returns it with dots in place of brackets.
pub(crate) fn parse_name(typed: &str) -> Result<String, Diagnostic> {
    let is_invisible = |c| matches!(c, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{61c}');
    let name = typed.trim_matches(|c: char| c.is_whitespace() || is_invisible(c));
    // A slash separates the folders in the name of a module.
    let is_foreign = |c: char| match c {
        '/' => !name.starts_with('@'),
        _ => c.is_whitespace() || "|\"'()".contains(c),
    };
    if name.is_empty() || name.contains(is_foreign) {
        let message = format!("`{name}` is not the name of a value");
        let hint = "write `{{ name }}`, or `{{ name: form / forms }}` with a colon; \
                    calculations go under [values] in the module";
        return Err(Diagnostic::error(Code::Placeholder, message).hint(hint));
    }
    Ok(name.replace('[', ".").replace(']', ""))
}

/// Splits plural forms at their slashes.
///
/// If some slash has a space beside it, one without is part of a word, as in `km/h / km/h`.
fn split_forms(text: &str) -> Vec<String> {
    let text = text.replace('／', " / ");
    let is_spaced = |&at: &usize| {
        text[..at].ends_with(char::is_whitespace) || text[at + 1..].starts_with(char::is_whitespace)
    };
    let mut separators: Vec<usize> = text.match_indices('/').map(|(at, _)| at).collect();
    if separators.iter().any(is_spaced) {
        separators.retain(is_spaced);
    }
    let mut forms = Vec::new();
    let mut start = 0;
    for end in separators.into_iter().chain([text.len()]) {
        let words: Vec<&str> = text[start..end].trim().split_ascii_whitespace().collect();
        forms.push(words.join(" "));
        start = end + 1;
    }
    forms
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn only(text: &str) -> Result<Placeholder, Diagnostic> {
        let mut found = find(text, |_| false);
        assert_eq!(found.len(), 1, "{text}");
        found.remove(0).parsed
    }

    #[test]
    fn spacing_and_wrapping_do_not_matter() {
        let expected = Placeholder {
            name: "n.0".into(),
            forms: vec!["one item".into(), "items".into()],
        };
        for text in [
            "{{n.0:one item/items}}",
            "{{\u{a0}n[0]\u{202f}: one\n  item\u{a0}/ items }}",
            "{{{ n.0：one item／items }}}",
        ] {
            assert_eq!(only(text).unwrap(), expected);
        }
        assert_eq!(
            only("{{ v: km/h / km/h }}").unwrap().forms,
            ["km/h", "km/h"]
        );
    }

    #[test]
    fn a_missing_brace_or_colon_is_an_error() {
        for text in [
            "{{ single }",
            "{ single }}",
            "{{ single",
            "{{ single item / items }}",
            "{{ }}",
            "{{ n: a / }}",
        ] {
            assert!(only(text).is_err(), "{text}");
        }
        assert!(find("Set {1,2} and {a, {b}}", |_| false).is_empty());
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(2000))]

        #[test]
        fn spans_are_ordered_and_on_character_boundaries(text in crate::testing::matching("(\\{\\{|\\}\\}|[{}:：/／# aя😀\u{a0}\n]){0,24}")) {
            let mut end = 0;
            for found in find(&text, |_| false) {
                prop_assert!(found.span.start >= end && text.get(found.span.clone()).is_some());
                end = found.span.end;
            }
        }
    }
}
