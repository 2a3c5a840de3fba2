//! One line of Markdown, and the tests by which CommonMark tells what it starts.

use crate::base::source::Span;
use crate::document::dialect::blocks::{Fence, split_fence};

/// The indentation of code, and of the content of a block without a fence. It is also the width of a tab.
pub(super) const INDENT: usize = 4;

/// The tags that start an HTML block even in the middle of a paragraph.
const BLOCK_TAGS: &str = "address article aside base basefont blockquote body caption center col \
    colgroup dd details dialog dir div dl dt fieldset figcaption figure footer form frame frameset \
    h1 h2 h3 h4 h5 h6 head header hr html iframe legend li link main menu menuitem nav noframes ol \
    optgroup option p param search section summary table tbody td tfoot th thead title tr track ul";

/// A line, and how much of it has been read. A list may take only some columns of a tab, so columns are counted too.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub text: &'a str,
    /// Where the line starts in the whole text.
    pub start: usize,
    pub at: usize,
    pub column: usize,
}

/// What ends an HTML block.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum HtmlEnd {
    BlankLine,
    Text(&'static str),
}

impl<'a> Line<'a> {
    pub(super) fn at(whole: &'a str, start: usize) -> Self {
        let rest = &whole[start..];
        let text = &rest[..memchr::memchr(b'\n', rest.as_bytes()).unwrap_or(rest.len())];
        let (at, column) = (0, 0);
        Self {
            text,
            start,
            at,
            column,
        }
    }

    pub(super) fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// Returns what is left of the line, without the space around it.
    #[inline]
    pub(super) fn content(&self) -> &'a str {
        self.text[self.content_start() - self.start..].trim_end_matches([' ', '\t'])
    }

    #[inline]
    pub(super) fn content_start(&self) -> usize {
        let mut at = self.at;
        while let Some(b' ' | b'\t') = self.text.as_bytes().get(at) {
            at += 1;
        }
        self.start + at
    }

    /// Returns where its `content` stands in the whole text.
    pub(super) fn span(&self) -> Span {
        self.content_start()..self.content_start() + self.content().len()
    }

    pub(super) fn is_blank(&self) -> bool {
        self.content_start() == self.end()
    }

    #[inline]
    pub(super) fn indent(&self) -> usize {
        let space = &self.text[self.at..self.content_start() - self.start];
        space.bytes().fold(self.column, column_after) - self.column
    }

    /// Moves on by so many columns, or to the end of the line.
    pub(super) fn skip(&mut self, columns: usize) {
        let goal = self.column + columns;
        while self.column < goal
            && let Some(c) = self.text[self.at..].chars().next()
        {
            let next = column_after(self.column, if c == '\t' { b'\t' } else { b' ' });
            self.at += if next <= goal { c.len_utf8() } else { 0 };
            self.column = next.min(goal);
        }
    }

    /// Takes so many columns of space. A blank line has as many as are asked for.
    pub(super) fn take_indent(&mut self, columns: usize) -> bool {
        let has_them = self.is_blank() || self.indent() >= columns;
        if has_them {
            self.skip(columns);
        }
        has_them
    }

    pub(super) fn take_quote(&mut self) -> bool {
        let is_quote = self.indent() < INDENT && self.content().starts_with('>');
        if is_quote {
            self.skip(self.indent() + 1);
            self.skip(self.indent().min(1));
        }
        is_quote
    }

    /// Takes the colon of a definition, and returns how far its further lines are indented.
    pub(super) fn take_definition(&mut self) -> Option<usize> {
        let (from, indent) = (self.column, self.indent());
        (indent < INDENT
            && self.content().starts_with([':'])
            && self.content()[1..].starts_with([' ', '\t']))
        .then(|| {
            self.skip(indent + 1);
            self.skip(if self.indent() > INDENT {
                1
            } else {
                self.indent()
            });
            self.column - from
        })
    }

    /// Takes the marker of a list item or a footnote, and returns how far its further lines are indented.
    pub(super) fn take_item(&mut self, in_paragraph: bool) -> Option<usize> {
        let (content, indent) = (self.content(), self.indent());
        if indent >= INDENT || is_rule(content) {
            return None;
        }
        if content.starts_with("[^")
            && let Some((label, text)) = content.split_once(']')
            && text.starts_with(':')
        {
            self.skip(indent + label.chars().count() + 2);
            self.skip(self.indent());
            return Some(INDENT);
        }
        let digits = content.bytes().take_while(u8::is_ascii_digit).count();
        let delimiters = if digits == 0 { "-+*" } else { ".)" };
        let text = content[digits..].strip_prefix(|c| delimiters.contains(c))?;
        let may_interrupt = !text.is_empty() && matches!(&content[..digits], "" | "1");
        let is_spaced = text.is_empty() || text.starts_with([' ', '\t']);
        if digits > 9 || !is_spaced || in_paragraph && !may_interrupt {
            return None;
        }
        self.skip(indent + digits + 1);
        let gap = match self.indent() {
            gap @ 1..=INDENT if !text.is_empty() => gap,
            _ => 1,
        };
        self.skip(gap);
        Some(indent + digits + 1 + gap)
    }
}

fn column_after(column: usize, byte: u8) -> usize {
    match byte {
        b'\t' => column + INDENT - column % INDENT,
        _ => column + 1,
    }
}

/// Replaces each tab with the spaces that it stands for.
pub(super) fn expand_tabs(prefix: &str) -> String {
    let mut expanded = String::new();
    for c in prefix.chars() {
        match c {
            '\t' => expanded += &" ".repeat(INDENT - expanded.len() % INDENT),
            _ => expanded.push(c),
        }
    }
    expanded
}

pub(super) fn is_rule(content: &str) -> bool {
    let mark = content
        .chars()
        .next()
        .filter(|first| "-*_".contains(*first));
    mark.is_some_and(|mark| {
        let rest = content.trim_start_matches([mark, ' ', '\t']);
        rest.is_empty() && content.matches(mark).count() >= 3
    })
}

pub(super) fn is_underline(content: &str) -> bool {
    content.trim_start_matches('=').is_empty() || content.trim_start_matches('-').is_empty()
}

pub(super) fn heading_level(content: &str) -> Option<usize> {
    let text = content.trim_start_matches('#');
    let level = content.len() - text.len();
    ((1..=6).contains(&level) && (text.is_empty() || text.starts_with([' ', '\t'])))
        .then_some(level)
}

pub(super) fn code_fence(content: &str) -> Option<Fence> {
    let (fence, info) = split_fence(content)?;
    (fence.0 == b'~' || fence.0 == b'`' && !info.contains('`')).then_some(fence)
}

pub(super) fn ends_code(line: &Line<'_>, (mark, length): Fence) -> bool {
    let is_long_enough =
        |(fence, rest): (Fence, &str)| fence.0 == mark && fence.1 >= length && rest.is_empty();
    line.indent() < INDENT && split_fence(line.content()).is_some_and(is_long_enough)
}

/// Tells whether a line starts an HTML block, and if so what ends it.
pub(super) fn html_block(content: &str, in_paragraph: bool) -> Option<HtmlEnd> {
    let inside = content.strip_prefix('<')?;
    let tag = inside.strip_prefix('/').unwrap_or(inside);
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || c == '-';
    let (name, rest) = tag.split_at(tag.find(|c| !is_in_name(c)).unwrap_or(tag.len()));
    let name = name.to_ascii_lowercase();
    let is_tag = !name.is_empty() && (rest.is_empty() || rest.starts_with([' ', '\t', '>', '/']));
    let is_alone = rest.ends_with('>') && !rest.contains('<');
    let ends = ["</pre>", "</script>", "</style>", "</textarea>"];
    let literal_end = ends.into_iter().find(|end| end[2..end.len() - 1] == name);
    Some(match literal_end {
        _ if inside.starts_with("!--") => HtmlEnd::Text("-->"),
        _ if inside.starts_with("![CDATA[") => HtmlEnd::Text("]]>"),
        _ if inside.starts_with('?') => HtmlEnd::Text("?>"),
        _ if !is_tag => return None,
        Some(end) if tag == inside => HtmlEnd::Text(end),
        _ if BLOCK_TAGS.split(' ').any(|known| known == name) => HtmlEnd::BlankLine,
        _ if is_alone && !in_paragraph => HtmlEnd::BlankLine,
        _ => return None,
    })
}

/// Returns the positions in `text` of the characters that are neither escaped nor in a code span.
pub(super) fn unquoted(text: &str) -> impl Iterator<Item = usize> {
    let ticks_at = |at: usize| text.len() - at - text[at..].trim_start_matches('`').len();
    let after_code = move |start: usize| {
        let length = ticks_at(start);
        let mut at = start + length;
        while let Some(next) = text[at..].find('`').map(|found| at + found) {
            at = next + ticks_at(next);
            if at - next == length {
                return at;
            }
        }
        start + length
    };
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let c = text.get(at..)?.chars().next()?;
            match c {
                '`' => at = after_code(at),
                '\\' => at = text.ceil_char_boundary(at + 2),
                _ => {
                    at += c.len_utf8();
                    return Some(at - c.len_utf8());
                }
            }
        }
    })
}
