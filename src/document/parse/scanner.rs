//! Finds what pulldown-cmark does not know: the dialect's blocks, and `$$` formulas of several lines.
//!
//! The scanner follows quotes, lists and code line by line, and respells these in plain Markdown:
//!
//! ```text
//! :::note[Title]      # Title #     Sentinel::Open
//! $$                  $$x$$         Sentinel::Formula
//! a + b
//! $$
//! :::                 #             Sentinel::Close
//! ```
//!
//! So the page is still parsed as one text, and all its blocks share their link definitions and footnotes.

use std::collections::HashMap;

use pulldown_cmark::Options;

use super::blocks::Marks;
use super::line::{self, HtmlEnd, INDENT, Line};
use super::tags::Tag;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::source::Span;
use crate::document::dialect::blocks::{BlockStart, Fence, Opening, shown_as_text};
use crate::document::dialect::{BlockOptions, Dialect};
use crate::document::source::Spliced;
use crate::document::tree::BlockKind;

/// What a heading or a formula that the scanner wrote stands for.
pub(super) enum Sentinel {
    /// A block starts here, and the heading's text is its title.
    Open(Box<Opening>),
    /// The heading's text is the title of the block that has just started.
    Title,
    Close,
    /// The LaTeX has spaces in place of the prefixes of its lines, so that positions in it stay true.
    Formula(String),
}

/// The sentinels of a text, by their position in it.
pub(super) type Sentinels = HashMap<usize, Sentinel>;

/// A span, the text that replaces it, and what that stands for.
type Edit = (Span, String, Option<Sentinel>);

enum Container {
    Quote,
    /// A list item or a footnote, with the indentation of its content.
    Item(usize),
    /// A block whose content is indented.
    Indented,
    Fenced(Fence, Role, Span),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Block,
    AwaitsTitle,
    /// A row of tabs, with the level of the headings that start them once that is known.
    Tabset(Option<usize>),
    /// The block is shown as text. It is tracked only so that its closing line does not close an outer block.
    Unknown,
}

/// What the previous line left open.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Leaf {
    None,
    Paragraph,
    /// A paragraph in which a `$$` was left to pulldown-cmark, so that the next one opens nothing.
    OpenFormula,
    /// A list item with nothing after its marker, which a blank line ends.
    EmptyItem,
    Code(Fence),
    Html(HtmlEnd),
}

struct Scanner<'a> {
    text: &'a str,
    dialect: &'a Dialect,
    open: Vec<Container>,
    leaf: Leaf,
    /// The edits in the order of the text. They do not overlap.
    edits: Vec<Edit>,
    prose: Vec<Span>,
    faults: Vec<(Diagnostic, Span)>,
}

/// The parser refuses text that is this deep, so the scanner need not follow it.
const DEEPEST: usize = 2 * limits::NESTING + 2;

/// Returns the text as pulldown-cmark is to read it, and moves the `marks` to their places in that.
pub(super) fn respell(
    written: Spliced,
    marks: &mut Marks,
    dialect: &Dialect,
    report: &mut Vec<Diagnostic>,
) -> (Spliced, Sentinels) {
    let Scanner { edits, faults, .. } = Scanner::scan(&written.text, dialect);
    for (fault, span) in faults {
        report.push(written.locate(span).mark(fault));
    }
    let (mut respelled, mut sentinels, mut copied) = (Spliced::default(), Sentinels::new(), 0);
    if edits.is_empty() {
        return (written, sentinels);
    }
    let mut places = marks.iter_mut().map(|(at, _)| at).peekable();
    let mut move_marks = |until: usize, copied: usize, length: usize| {
        while let Some(at) = places.next_if(|at| **at <= until) {
            *at = length + at.saturating_sub(copied);
        }
    };
    for (span, text, sentinel) in edits {
        move_marks(span.start, copied, respelled.text.len());
        respelled.push_part(&written, copied..span.start);
        sentinels.extend(sentinel.map(|sentinel| (respelled.text.len(), sentinel)));
        copied = span.end;
        respelled.push_stand_in(&text, written.locate(span));
    }
    move_marks(usize::MAX, copied, respelled.text.len());
    respelled.push_part(&written, copied..written.text.len());
    (respelled, sentinels)
}

/// Returns the lines that are not code, without the prefixes of their quotes and lists.
pub(super) fn prose_lines(text: &str, dialect: &Dialect) -> Vec<Span> {
    Scanner::scan(text, dialect).prose
}

impl<'a> Scanner<'a> {
    fn scan(text: &'a str, dialect: &'a Dialect) -> Self {
        let mut scanner = Self {
            text,
            dialect,
            open: Vec::new(),
            leaf: Leaf::None,
            edits: Vec::new(),
            prose: Vec::new(),
            faults: Vec::new(),
        };
        let mut start = 0;
        while start < text.len() && scanner.open.len() < DEEPEST {
            start = scanner.line(Line::at(text, start)) + 1;
        }
        while let Some(container) = scanner.open.pop() {
            scanner.report_unclosed(&container);
        }
        scanner
    }

    /// Returns the end of the last line that was read, which is a later one after a formula.
    fn line(&mut self, mut line: Line<'a>) -> usize {
        let (matched, dedent) = self.enter(&mut line);
        let continues = matched == self.open.len();
        if continues && self.continues_literal(&line) {
            self.edits.extend(dedent);
            return line.end();
        }
        if let Some(index) = self.closed_by(&line, matched) {
            self.close(index, &line, dedent);
            return line.end();
        }
        if !continues && !self.is_lazy(line, matched) {
            self.leave(matched, line.start);
        }
        if self.leaf == Leaf::EmptyItem && line.is_blank() {
            self.open.pop();
        }
        self.start_tab(&line);
        self.edits.extend(dedent);
        if self.leaf == Leaf::Html(HtmlEnd::BlankLine) && !line.is_blank() {
            self.report_misplaced_block(&line);
            self.prose.push(line.content_start()..line.end());
            self.end_html_before_markdown(&line);
            return line.end();
        }
        while self.open.len() < DEEPEST {
            let item = line.take_item(self.in_paragraph());
            let container = match item.or_else(|| self.take_definition(&mut line)) {
                Some(width) => Container::Item(width),
                None if line.take_quote() => Container::Quote,
                None => break,
            };
            self.take_awaited_title();
            let is_list = matches!(container, Container::Item(_)) && !line.text.contains("]:");
            self.open.push(container);
            if is_list && line.is_blank() {
                self.leaf = Leaf::EmptyItem;
                return line.end();
            }
            self.leaf = Leaf::None;
        }
        self.content(line)
    }

    /// Takes the prefixes of the open containers. Returns how many go on, and an edit that unindents the line.
    fn enter(&self, line: &mut Line<'_>) -> (usize, Option<Edit>) {
        let (mut cuts, mut cut_end) = (Vec::new(), 0);
        let goes_on = |container: &&Container| match container {
            Container::Quote => line.take_quote(),
            Container::Item(width) => line.take_indent(*width),
            Container::Fenced(..) => true,
            Container::Indented => {
                let from = line.column;
                let is_inside = line.take_indent(INDENT);
                if line.column > from {
                    cuts.push(from..line.column);
                    let splits_tab = line.text[line.at..].starts_with('\t')
                        && !line.column.is_multiple_of(INDENT);
                    cut_end = line.at + usize::from(splits_tab);
                }
                is_inside
            }
        };
        let matched = self.open.iter().take_while(goes_on).count();
        let dedent = (!cuts.is_empty()).then(|| {
            let mut text = line::expand_tabs(&line.text[..cut_end]);
            for cut in cuts.into_iter().rev() {
                text.replace_range(cut, "");
            }
            (line.start..line.start + cut_end, text, None)
        });
        (matched, dedent)
    }

    fn take_definition(&self, line: &mut Line<'_>) -> Option<usize> {
        let has_lists = self
            .dialect
            .extensions
            .contains(Options::ENABLE_DEFINITION_LIST);
        has_lists.then(|| line.take_definition())?
    }

    fn in_paragraph(&self) -> bool {
        matches!(self.leaf, Leaf::Paragraph | Leaf::OpenFormula)
    }

    /// Tells whether the line belongs to a code block, a comment or the like, and notes the end of that.
    fn continues_literal(&mut self, line: &Line<'_>) -> bool {
        let is_last = match self.leaf {
            Leaf::Code(fence) => line::ends_code(line, fence),
            Leaf::Html(HtmlEnd::Text(end)) => line.text.to_ascii_lowercase().contains(end),
            _ => return false,
        };
        if is_last {
            self.leaf = Leaf::None;
        }
        true
    }

    /// Tells whether the line continues a paragraph, though it lacks the prefix of its quote or list.
    fn is_lazy(&self, mut line: Line<'_>, matched: usize) -> bool {
        let content = line.content();
        let start = self.dialect.block_start(content);
        let starts_block = line.indent() < INDENT
            && (line::is_rule(content)
                || line::heading_level(content).is_some()
                || line::code_fence(content).is_some()
                || line::html_block(content, true).is_some()
                || matches!(start, Some(BlockStart::Block(_) | BlockStart::Tabset(_)))
                || line.take_quote()
                || self.take_definition(&mut line).is_some()
                || line.take_item(false).is_some());
        let is_block = |open: &Container| matches!(open, Container::Indented);
        let leaves_block = self.open[matched..].iter().any(is_block);
        self.in_paragraph() && !content.is_empty() && !starts_block && !leaves_block
    }

    fn content(&mut self, line: Line<'a>) -> usize {
        let (content, in_paragraph) = (line.content(), self.in_paragraph());
        if content.is_empty() {
            self.leaf = Leaf::None;
            return line.end();
        }
        if !in_paragraph {
            self.leaf = Leaf::None;
        }
        let awaits_title = self.take_awaited_title();
        if line.indent() >= INDENT {
            if !in_paragraph {
                return line.end();
            }
            self.report_misplaced_block(&line);
        } else if let Some(fence) = line::code_fence(content) {
            self.leaf = Leaf::Code(fence);
            return line.end();
        } else if let Some(end) = line::html_block(content, in_paragraph) {
            self.leaf = Leaf::Html(end);
            if !self.continues_literal(&line) {
                self.prose.push(line.content_start()..line.end());
                self.end_html_before_markdown(&line);
            }
            return line.end();
        } else if let Some(level) = line::heading_level(content) {
            self.heading(&line, level, awaits_title);
            return line.end();
        } else if line::is_rule(content) || in_paragraph && line::is_underline(content) {
            self.leaf = Leaf::None;
            return line.end();
        } else if let Some(end) = self.open_block(&line) {
            self.leaf = Leaf::None;
            return end;
        }
        self.paragraph(line)
    }

    /// Puts an empty line after a tag such as `<div markdown>`, and before its end tag if that is on the same line.
    fn end_html_before_markdown(&mut self, line: &Line<'_>) {
        let (content, start) = (line.content(), line.content_start());
        let is_read = content.contains("markdown") && !self.dialect.blocks.is_empty();
        if let Some(tag) = is_read.then(|| Tag::at_start(content)).flatten()
            && let Some((span, "" | "1" | "block" | "span")) = tag.attribute("markdown")
        {
            let (end, prefix) = (start + tag.text.len(), self.prefix());
            let gap = format!("\n{prefix}\n{prefix}");
            self.edit(start + span.start..start + span.end, "", None);
            self.edit(end..end, &gap, None);
            if let Some(before) = content.strip_suffix(&format!("</{}>", tag.name)) {
                self.edit(start + before.len()..start + before.len(), gap, None);
            } else {
                self.leaf = Leaf::None;
            }
        }
    }

    /// Reads the options below the first line of a `///` block. Returns the end of the last line that they take.
    fn take_options(&mut self, opening: &mut Opening, first: &Line<'_>) -> usize {
        let (mut lines, mut end) = (Vec::new(), first.end());
        while matches!(opening.fence, Some((b'/', _))) && end + 1 < self.text.len() {
            let mut line = Line::at(self.text, end + 1);
            if self.enter(&mut line).0 < self.open.len()
                || line.is_blank()
                || line.indent() < INDENT
            {
                break;
            }
            lines.push(&line.text[line.at..]);
            end = line.end();
        }
        let Some(options) = BlockOptions::read(&lines) else {
            return first.end();
        };
        options.apply(opening);
        self.faults
            .extend(options.unknown().map(|fault| (fault, first.span())));
        end
    }

    fn take_awaited_title(&mut self) -> bool {
        let Some(Container::Fenced(_, role @ Role::AwaitsTitle, _)) = self.open.last_mut() else {
            return false;
        };
        *role = Role::Block;
        true
    }

    /// Closes the previous tab of a `Tabset`, if this line starts the next.
    fn start_tab(&mut self, line: &Line<'_>) {
        if let Some(Container::Fenced(_, Role::Tabset(level @ Some(_)), _)) = self.open.last()
            && line.indent() < INDENT
            && line::heading_level(line.content()) == *level
        {
            self.write_closing(line.start..line.start);
        }
    }

    fn heading(&mut self, line: &Line<'_>, level: usize, awaits_title: bool) {
        self.leaf = Leaf::None;
        let sentinel = match self.open.last_mut() {
            Some(Container::Fenced(_, Role::Tabset(tabs), _))
                if tabs.is_none_or(|tabs| tabs == level) =>
            {
                let mut tab = Opening::new(BlockKind::Tab, 0..0, None);
                tab.starts_row = tabs.replace(level).is_none();
                Some(Sentinel::Open(tab.into()))
            }
            _ => awaits_title.then_some(Sentinel::Title),
        };
        let start = line.content_start();
        if sentinel.is_some() {
            self.edit(start..start + level, "#", sentinel);
        }
        if let Some(label) = (self.dialect.hidden_in_heading)(line.content()) {
            self.edit(start + label.start..start + label.end, "", None);
        }
        self.prose.push(start..line.end());
    }

    /// If the line opens a block, returns its end, or that of the block's options.
    fn open_block(&mut self, line: &Line<'_>) -> Option<usize> {
        let (start, mut end) = (line.content_start(), line.end());
        let container = match self.dialect.block_start(line.content()) {
            Some(BlockStart::Block(mut opening)) => {
                end = self.take_options(&mut opening, line);
                let title = start + opening.title.start..start + opening.title.end;
                let role = match opening.takes_heading {
                    true => Role::AwaitsTitle,
                    false => Role::Block,
                };
                let fenced = |fence| Container::Fenced(fence, role, start..end);
                let container = opening.fence.map_or(Container::Indented, fenced);
                self.edit(
                    start..title.start,
                    "# ",
                    Some(Sentinel::Open(opening.into())),
                );
                self.edit(title.end..end, " #", None);
                container
            }
            Some(BlockStart::Tabset(fence)) => {
                self.edit(start..end, "", None);
                Container::Fenced(fence, Role::Tabset(None), start..end)
            }
            Some(BlockStart::Refused(fence, warning)) => {
                self.faults.push((warning, start..end));
                if let Some(fence) = fence.filter(|_| self.open.len() < limits::NESTING) {
                    self.open
                        .push(Container::Fenced(fence, Role::Unknown, start..end));
                }
                return None;
            }
            None if self.dialect.block_end(line.content()).is_some() => {
                let hint = "delete the line, or mend the block's first line";
                self.shown_as_text(line, "no block is open here", hint);
                return None;
            }
            None => return None,
        };
        self.open.push(container);
        Some(end)
    }

    fn report_misplaced_block(&mut self, line: &Line<'_>) {
        if let Some(BlockStart::Block(_)) = self.dialect.block_start(line.content()) {
            let hint = "put an empty line above it, and indent it like the text around it";
            self.shown_as_text(line, "a block cannot start here", hint);
        }
    }

    fn shown_as_text(&mut self, line: &Line<'_>, reason: &str, hint: &str) {
        let span = line.content_start()..line.end();
        self.faults.push((shown_as_text(reason, hint), span));
    }

    /// Returns the block that this line ends: the innermost with the same fence, or else with the same character.
    fn closed_by(&self, line: &Line<'_>, matched: usize) -> Option<usize> {
        let fence = self.dialect.block_end(line.content());
        let fence = fence.filter(|_| line.indent() < INDENT)?;
        let innermost = |fits: &dyn Fn(Fence) -> bool| {
            let is_it = |open: &Container| matches!(open, Container::Fenced(own, ..) if fits(*own));
            self.open.iter().rposition(is_it)
        };
        let index =
            innermost(&|own| own == fence).or_else(|| innermost(&|own| own.0 == fence.0))?;
        let between = &self.open[index.min(matched)..index.max(matched)];
        let is_apart = |open: &Container| matches!(open, Container::Quote | Container::Indented);
        (!between.iter().any(is_apart)).then_some(index)
    }

    fn close(&mut self, index: usize, line: &Line<'_>, dedent: Option<Edit>) {
        self.leave(index + 1, line.start);
        let span = line.start..self.text.len().min(line.end() + 1);
        match self.open.pop() {
            Some(Container::Fenced(_, Role::Unknown, _)) => {
                self.edits.extend(dedent);
                if !matches!(self.leaf, Leaf::Html(_)) {
                    self.leaf = Leaf::Paragraph;
                }
            }
            Some(Container::Fenced(_, Role::Tabset(None), _)) => {
                self.edit(span, self.prefix() + "\n", None);
                self.leaf = Leaf::None;
            }
            _ => self.write_closing(span),
        }
    }

    /// Ends all containers but the first `kept`, before the line that starts at `at`.
    fn leave(&mut self, kept: usize, at: usize) {
        while self.open.len() > kept
            && let Some(container) = self.open.pop()
        {
            self.report_unclosed(&container);
            match container {
                Container::Quote | Container::Item(_) => self.leaf = Leaf::None,
                Container::Fenced(_, Role::Unknown | Role::Tabset(None), _) => {}
                _ => self.write_closing(at..at),
            }
        }
    }

    fn report_unclosed(&mut self, container: &Container) {
        if let Container::Fenced((mark, length), role, span) = container
            && *role != Role::Unknown
        {
            let fence = char::from(*mark).to_string().repeat(*length);
            let warning = Diagnostic::warning(Code::Block, "this block is never closed")
                .hint(format!("add a line of `{fence}` where it should end"));
            self.faults.push((warning, span.clone()));
        }
    }

    /// Writes the line that closes a block in place of `span`. Code or HTML that would swallow it ends first.
    fn write_closing(&mut self, span: Span) {
        let prefix = self.prefix();
        let ending = match std::mem::replace(&mut self.leaf, Leaf::None) {
            Leaf::Code((mark, length)) => Some(char::from(mark).to_string().repeat(length)),
            Leaf::Html(HtmlEnd::BlankLine) => Some(String::new()),
            _ => None,
        };
        let before = ending.map_or(String::new(), |ending| format!("{prefix}{ending}\n"));
        self.edit(span.start..span.start, before + &prefix, None);
        self.edit(span, "#\n", Some(Sentinel::Close));
    }

    /// Returns what a line must start with to stay in the open quotes and lists.
    fn prefix(&self) -> String {
        let prefix_of = |container: &Container| match container {
            Container::Quote => "> ".to_owned(),
            Container::Item(width) => " ".repeat(*width),
            _ => String::new(),
        };
        self.open.iter().map(prefix_of).collect()
    }

    fn edit(&mut self, span: Span, text: impl Into<String>, sentinel: Option<Sentinel>) {
        self.edits.push((span, text.into(), sentinel));
    }

    /// Reads a line of a paragraph, and the further lines of each formula that starts in it.
    fn paragraph(&mut self, line: Line<'a>) -> usize {
        let mut rest = line.content_start()..line.end();
        let mut starts_line = true;
        if !self.in_paragraph() {
            self.leaf = Leaf::Paragraph;
        }
        while let Some(opening) = self.unclosed_dollars(rest.clone()) {
            let stands_apart = starts_line && opening == rest.start;
            let Some((latex, end)) = self.formula(opening + 2..rest.end, stands_apart) else {
                self.leaf = Leaf::OpenFormula;
                break;
            };
            self.prose.push(rest.start..opening);
            rest = opening + latex.len() + 4..end;
            starts_line = false;
            self.edit(opening..rest.start, "$$x$$", Some(Sentinel::Formula(latex)));
        }
        self.prose.push(rest.clone());
        rest.end
    }

    /// Returns the position of a `$$` that the rest of its line does not close.
    fn unclosed_dollars(&mut self, span: Span) -> Option<usize> {
        let text = &self.text[span.clone()];
        if !text.contains("$$") || !self.dialect.extensions.contains(Options::ENABLE_MATH) {
            return None;
        }
        let (mut opening, mut in_inline, mut read) = (None, false, 0);
        for at in line::unquoted(text).filter(|at| text[*at..].starts_with('$')) {
            if at < read {
                continue;
            }
            if in_inline || !text[at..].starts_with("$$") {
                in_inline = !in_inline && opening.is_none() && self.leaf != Leaf::OpenFormula;
                continue;
            }
            read = at + 2;
            match self.leaf {
                Leaf::OpenFormula => self.leaf = Leaf::Paragraph,
                _ => opening = opening.xor(Some(at)),
            }
        }
        // After a `|`, the line is probably a table's row, where a lone `$$` means "fairly expensive".
        let opening = opening.filter(|at| !text[..*at].contains('|'))?;
        Some(span.start + opening)
    }

    /// Returns the LaTeX that starts with `first`, and the end of its last line.
    ///
    /// Only a formula that `stands_apart` from the text may hold blank lines.
    fn formula(&self, first: Span, stands_apart: bool) -> Option<(String, usize)> {
        let mut latex = self.text[first.clone()].to_owned();
        let (mut end, mut has_blank_line) = (first.end, false);
        while end + 1 < self.text.len() {
            let mut line = Line::at(self.text, end + 1);
            let (matched, _) = self.enter(&mut line);
            let (text, content) = (&line.text[line.at..], line.content());
            has_blank_line |= content.is_empty();
            let is_outside = matched < self.open.len()
                || has_blank_line && !stands_apart
                || line::code_fence(content).is_some()
                || line::heading_level(content).is_some()
                || self.dialect.block_end(content).is_some();
            if is_outside {
                return None;
            }
            latex.push('\n');
            latex += &" ".repeat(line.at);
            end = line.end();
            if let Some((inside, after)) = text.split_once("$$") {
                latex += inside;
                // After a blank line, a `$$` with more behind it opens the next formula.
                let is_end = inside.contains(|c: char| !c.is_whitespace()) && !after.contains("$$")
                    || !after.contains(char::is_alphanumeric)
                    || after.trim_start().starts_with("{#");
                let is_prose = latex.contains('`') || has_blank_line && !is_end;
                return (!is_prose).then_some((latex, end));
            }
            latex += text;
        }
        None
    }
}
