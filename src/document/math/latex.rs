//! LaTeX as a tree of tokens and groups, so that it can be rewritten before it is converted.

use std::collections::VecDeque;

use smol_str::SmolStr;

use crate::base::source::Span;
use crate::document::tree::Offsets;

/// A token, or a group in braces.
#[derive(Clone)]
pub(super) struct Part {
    /// A command with its backslash, or a single character. It is empty for a group.
    pub text: SmolStr,
    /// The position in the formula as written, which a message about the part points to.
    pub at: usize,
    /// The parts inside a group.
    pub inside: Vec<Part>,
    /// The group lacks its `}`. It is passed on like that, and the converter reports it.
    pub is_open: bool,
}

/// The parts that are still to be read.
pub(super) struct Input(pub VecDeque<Part>);

/// Parses LaTeX without its comments. The caller bounds the nesting.
pub(super) fn parse(latex: &str) -> Vec<Part> {
    let mut open: Vec<(Vec<Part>, usize)> = Vec::new();
    let mut parts = Vec::new();
    let mut at = 0;
    while at < latex.len() {
        let text = first_token(&latex[at..]);
        match text {
            "{" => open.push((std::mem::take(&mut parts), at)),
            "}" if let Some((outer, start)) = open.pop() => {
                let inner = std::mem::replace(&mut parts, outer);
                parts.push(Part::group(inner, start));
            }
            // A backslash at the end of a line is a space, as in TeX.
            "\\\n" => parts.push(Part::token("\\ ", at)),
            _ if text.starts_with('%') => {}
            _ => parts.push(Part::token(text, at)),
        }
        at += text.len();
    }
    while let Some((outer, at)) = open.pop() {
        let inner = std::mem::replace(&mut parts, outer);
        let group = Part::group(inner, at);
        parts.push(Part {
            is_open: true,
            ..group
        });
    }
    parts
}

fn first_token(latex: &str) -> &str {
    let length = match latex.strip_prefix('\\') {
        Some(rest) => match rest.bytes().take_while(u8::is_ascii_alphabetic).count() {
            0 => 1 + rest.ceil_char_boundary(1),
            letters => 1 + letters,
        },
        None if latex.starts_with('%') => latex.find('\n').map_or(latex.len(), |end| end + 1),
        None => latex.ceil_char_boundary(1),
    };
    &latex[..length]
}

/// Returns the LaTeX of `parts`, and where each of its positions stands in the formula as written.
pub(super) fn write(parts: &[Part]) -> (String, Offsets) {
    let mut writer = Writer::default();
    writer.parts(parts);
    (writer.latex, writer.offsets)
}

/// Returns the LaTeX of a short argument, such as a label or the name of an environment.
pub(super) fn text_of(parts: &[Part]) -> String {
    write(parts).0.trim().to_owned()
}

#[derive(Default)]
struct Writer {
    latex: String,
    offsets: Offsets,
    ends_in_a_command: bool,
}

impl Writer {
    fn parts(&mut self, parts: &[Part]) {
        for part in parts {
            if !part.is_group() {
                self.token(&part.text, part.at);
                continue;
            }
            self.token("{", part.at);
            self.parts(&part.inside);
            self.latex += if part.is_open { "" } else { "}" };
            self.ends_in_a_command = false;
        }
    }

    fn token(&mut self, text: &str, at: usize) {
        let is_letter = |c: char| c.is_ascii_alphabetic();
        if self.ends_in_a_command && text.starts_with(is_letter) {
            self.latex.push(' ');
        }
        self.offsets.push(self.latex.len(), at);
        self.latex += text;
        self.ends_in_a_command = text.starts_with('\\') && text.ends_with(is_letter);
    }
}

impl Part {
    pub(super) fn token(text: &str, at: usize) -> Self {
        Self {
            text: text.into(),
            at,
            inside: Vec::new(),
            is_open: false,
        }
    }

    pub(super) fn group(inside: Vec<Self>, at: usize) -> Self {
        Self {
            inside,
            ..Self::token("", at)
        }
    }

    /// Returns a command with one argument of plain text, such as `\begin{align}`.
    pub(super) fn command(name: &str, argument: &str, at: usize) -> [Self; 2] {
        let argument = vec![Self::token(argument, at)];
        [Self::token(name, at), Self::group(argument, at)]
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn span(&self) -> Span {
        self.at..self.at + self.text.len()
    }

    pub(super) fn is_group(&self) -> bool {
        self.text.is_empty()
    }

    pub(super) fn is_space(&self) -> bool {
        self.text().starts_with(char::is_whitespace)
    }
}

impl Input {
    pub(super) fn next(&mut self) -> Option<Part> {
        self.0.pop_front()
    }

    /// Puts parts back, to be read next.
    pub(super) fn prepend(&mut self, parts: Vec<Part>) {
        for part in parts.into_iter().rev() {
            self.0.push_front(part);
        }
    }

    /// Takes the token `text`, and any space before it, if it comes next.
    pub(super) fn take(&mut self, text: &str) -> bool {
        let spaces = self.0.iter().take_while(|part| part.is_space()).count();
        let is_next = self.0.get(spaces).is_some_and(|part| part.text() == text);
        if is_next {
            self.0.drain(..=spaces);
        }
        is_next
    }

    /// Takes an argument: the inside of a closed group, or a single token.
    pub(super) fn argument(&mut self) -> Option<Vec<Part>> {
        match std::iter::from_fn(|| self.next()).find(|part| !part.is_space())? {
            group if group.is_group() => (!group.is_open).then_some(group.inside),
            token => Some(vec![token]),
        }
    }

    /// Takes an argument in square brackets, if one comes next.
    pub(super) fn optional_argument(&mut self) -> Option<Vec<Part>> {
        self.take("[").then(|| {
            let parts = std::iter::from_fn(|| self.next());
            parts.take_while(|part| part.text() != "]").collect()
        })
    }
}

/// Returns each part with the number of environments that are open around it.
pub(super) fn with_depths(parts: &[Part]) -> impl Iterator<Item = (usize, &Part)> {
    parts.iter().scan(0_usize, |depth, part| {
        match part.text() {
            "\\begin" => *depth += 1,
            "\\end" => *depth = depth.saturating_sub(1),
            _ => {}
        }
        Some((*depth, part))
    })
}

/// Returns `body` between the `\begin` and the `\end` of an environment.
pub(super) fn environment(name: &str, body: Vec<Part>) -> Vec<Part> {
    let at = body.first().map_or(0, |first| first.at);
    let mut parts = Vec::from(Part::command("\\begin", name, at));
    parts.extend(body);
    parts.extend(Part::command("\\end", name, at));
    parts
}
