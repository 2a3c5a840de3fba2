//! Finds `{{ name }}` and `{{ name: form / forms }}` in text.

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Span;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Placeholder {
    /// With dots between its parts: `list[0]` is stored as `list.0`.
    pub name: String,
    /// Empty for a bare value.
    pub forms: Vec<String>,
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

/// The placeholders of `text` in order, without overlap. `is_escaped` exempts the braces at an offset.
pub(crate) fn find(text: &str, is_escaped: impl Fn(usize) -> bool) -> Vec<Found> {
    let mut found = Vec::new();
    let mut from = 0;
    while let Some(start) = text[from..].find('{').map(|at| from + at) {
        let doubled = text[start + 1..].starts_with('{');
        let inside = start + 1 + usize::from(doubled);
        from = inside;
        if is_escaped(start) {
            continue;
        }
        let end = text[inside..]
            .find(['{', '}'])
            .map_or(text.len(), |at| inside + at);
        let (content, rest) = (&text[inside..end], &text[end..]);
        let (end, parsed) = match (doubled, rest.starts_with("}}")) {
            (true, true) => (end + 2, parse(content)),
            // A brace of the text before a placeholder, as in the set {{{ a }}, {{ b }}}.
            (true, false) if content.is_empty() && rest.starts_with('{') => {
                from = start + 1;
                continue;
            }
            (true, false) => (
                if rest.starts_with('}') {
                    end + 1
                } else {
                    inside
                },
                Err(unbalanced("closed", "}}")),
            ),
            (false, true) if content.starts_with(' ') && parse(content).is_ok() => {
                (end + 2, Err(unbalanced("opened", "{{")))
            }
            (false, _) => continue,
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
    Diagnostic::error(Code::Placeholder, format!("this placeholder is not {verb} with `{braces}`"))
        .hint("write it as `{{ name }}`, with no formatting inside; to show the braces themselves, write `\\{{`")
}

fn parse(content: &str) -> Result<Placeholder, Diagnostic> {
    let (name, forms) = content
        .split_once([':', '：'])
        .map_or((content, None), |(name, forms)| (name, Some(forms)));
    let name = parse_name(name)?;
    let forms = forms.map_or_else(Vec::new, split_forms);
    if forms.iter().any(String::is_empty) {
        return Err(Diagnostic::error(
            Code::Placeholder,
            format!("`{name}` has an empty plural form"),
        )
        .hint("write a word on both sides of each `/`, or remove the colon"));
    }
    Ok(Placeholder { name, forms })
}

pub(crate) fn parse_name(typed: &str) -> Result<String, Diagnostic> {
    let name = typed.trim_matches(|c: char| {
        c.is_whitespace() || matches!(c, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{61c}')
    });
    if name.is_empty() || name.contains(|c: char| c.is_whitespace() || "/|\"'()".contains(c)) {
        return Err(Diagnostic::error(Code::Placeholder, format!("`{name}` is not the name of a value")).hint(
            "write `{{ name }}`, or `{{ name: form / forms }}` with a colon; calculations go under [values] in the module",
        ));
    }
    Ok(name.replace('[', ".").replace(']', ""))
}

/// Where some slash has a space beside it, one without is part of a word, as in `km/h / km/h`.
fn split_forms(forms: &str) -> Vec<String> {
    let forms = forms.replace('／', " / ");
    let spaced = |at: usize| {
        forms[..at].ends_with(char::is_whitespace)
            || forms[at + 1..].starts_with(char::is_whitespace)
    };
    let slashes = || forms.match_indices('/').map(|(at, _)| at);
    let any_spaced = slashes().any(spaced);
    let mut from = 0;
    let ends = slashes()
        .filter(|&at| !any_spaced || spaced(at))
        .chain([forms.len()]);
    ends.map(|end| {
        let form = forms[std::mem::replace(&mut from, end + 1)..end].trim();
        form.split_ascii_whitespace().collect::<Vec<_>>().join(" ")
    })
    .collect()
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
        fn spans_are_ordered_and_on_character_boundaries(text in "(\\{\\{|\\}\\}|[{}:：/／# aя😀\u{a0}\n]){0,24}") {
            let mut end = 0;
            for found in find(&text, |_| false) {
                prop_assert!(found.span.start >= end && text.get(found.span.clone()).is_some());
                end = found.span.end;
            }
        }
    }
}
