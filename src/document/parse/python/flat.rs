//! Writes the leaves of a page one below the other, so that CommonMark reads each as what it is.

use super::{Part, Shape};
use crate::base::source::Span;
use crate::document::dialect::Dialect;
use crate::document::parse::blocks::{Frame, Mark, Marks};
use crate::document::parse::line::{self, Line};
use crate::document::source::Spliced;
use crate::document::tree::Kind;

/// Stands before a paragraph that would otherwise start another block. The builder drops it.
pub(in crate::document::parse) const GUARD: &str = "&#0000032;";

struct Writer<'a> {
    written: &'a Spliced,
    dialect: &'a Dialect,
    flat: Spliced,
    marks: Marks,
    /// The part of `written` that is copied next. Lines that follow each other are copied as one.
    pending: Span,
}

pub(super) fn write(
    page: Part<'_>,
    links: Vec<(String, Span)>,
    written: &Spliced,
    dialect: &Dialect,
) -> (Spliced, Marks) {
    let mut writer = Writer {
        written,
        dialect,
        flat: Spliced::default(),
        marks: Marks::new(),
        pending: 0..0,
    };
    writer.part(page);
    // Of two definitions of a link, Python-Markdown takes the last and CommonMark the first.
    for (definition, span) in links.into_iter().rev() {
        writer.stand_in(&definition, span);
    }
    (writer.flat, writer.marks)
}

impl Writer<'_> {
    fn part(&mut self, mut part: Part<'_>) {
        let (span, end) = (part.span.clone(), part.span.end..part.span.end);
        if self.dialect.structure.as_ref().is_some_and(|it| it.tasks) {
            take_task(&mut part);
        }
        match part.shape {
            Shape::Group | Shape::Caption(_) => {
                part.children.into_iter().for_each(|it| self.part(it))
            }
            Shape::Frame(frame) => {
                // pulldown-cmark reads a reference only to a footnote that it has seen.
                if let Frame::Node(Kind::Footnote { .. }) = frame {
                    let label = self.written.text[span.clone()].split(']').next();
                    let definition = format!("{}]:\n\n", label.unwrap_or_default());
                    self.stand_in(&definition, span.start..span.start);
                }
                self.framed(frame, span, |writer| {
                    part.children.into_iter().for_each(|it| writer.part(it));
                });
            }
            Shape::Paragraph(lines) => self.paragraph(&lines),
            Shape::Words(lines) => self.framed(Frame::Words, span, |it| it.paragraph(&lines)),
            Shape::Heading(level, words) => {
                self.stand_in(&format!("{} ", "#".repeat(level)), span.start..words.start);
                self.copy(words.clone());
                self.stand_in(" #\n\n", words.end..span.end);
            }
            Shape::Rule => self.stand_in("***\n\n", span),
            Shape::Code(info, lines) => {
                let fence = fence_for(&self.written.text[span.clone()]);
                self.stand_in(&format!("{fence} "), span.start..span.start);
                self.copy(info.clone().unwrap_or_default());
                self.end_line(info.map_or(span.start, |info| info.end));
                for line in lines {
                    self.copy(line.start + line.at..line.end());
                    self.end_line(line.end());
                }
                self.stand_in(&format!("{fence}\n\n"), end);
            }
            Shape::Html => self.html(None, span),
            Shape::Tag(tag) => self.html(Some(&tag), span),
        }
    }

    /// HTML is written as code, which no empty line ends.
    fn html(&mut self, stand_in: Option<&str>, span: Span) {
        let fence = fence_for(stand_in.unwrap_or(&self.written.text[span.clone()]));
        self.framed(Frame::Html, span.clone(), |writer| {
            writer.stand_in(&format!("{fence}\n"), span.start..span.start);
            match stand_in {
                Some(html) => writer.stand_in(html, span.clone()),
                None => writer.copy(span.clone()),
            }
            writer.end_line(span.end);
            writer.stand_in(&format!("{fence}\n\n"), span.end..span.end);
        });
    }

    /// The further lines keep their width, so that positions within a formula stay true.
    fn paragraph(&mut self, lines: &[Line<'_>]) {
        for (index, line) in lines.iter().enumerate() {
            let (start, may_mislead) = (line.content_start(), self.may_start_block(line.content()));
            if index == 0 {
                self.stand_in(if may_mislead { GUARD } else { "" }, start..start);
            } else {
                self.end_line(lines[index - 1].end());
                let prefix = &line.text[..start - line.start];
                let width = prefix.len().max(if may_mislead { line::INDENT } else { 0 });
                match prefix.len() == width && prefix.trim().is_empty() {
                    true => self.copy(line.start..start),
                    false => self.stand_in(&" ".repeat(width), line.start..start),
                }
            }
            self.copy(start..line.end());
        }
        self.stand_in("\n\n", self.pending.end..self.pending.end);
    }

    fn may_start_block(&self, text: &str) -> bool {
        if text.starts_with(char::is_alphabetic) {
            return false;
        }
        text.starts_with(['<', '>'])
            || text.starts_with('[') && text.contains("]:")
            || line::is_rule(text)
            || line::is_underline(text)
            || line::heading_level(text).is_some()
            || line::code_fence(text).is_some()
            || Line::at(text, 0).take_item(false).is_some()
            || self.dialect.block_start(text).is_some()
            || self.dialect.block_end(text).is_some()
    }

    fn framed(&mut self, frame: Frame, span: Span, content: impl FnOnce(&mut Self)) {
        let open = Mark::Open(frame, self.written.locate(span));
        self.marks.push_back((self.flat.text.len(), open));
        content(self);
        self.marks.push_back((self.flat.text.len(), Mark::Close));
    }

    fn end_line(&mut self, at: usize) {
        match self.written.text[at..].starts_with('\n') {
            true => self.copy(at..at + 1),
            false => self.stand_in("\n", at..at),
        }
    }

    fn copy(&mut self, span: Span) {
        if self.pending.end != span.start {
            self.flush();
            self.pending.start = span.start;
        }
        self.pending.end = span.end;
    }

    fn stand_in(&mut self, text: &str, span: Span) {
        if !text.is_empty() {
            self.flush();
            self.flat.push_stand_in(text, self.written.locate(span));
        }
    }

    fn flush(&mut self) {
        self.flat.push_part(self.written, self.pending.clone());
        self.pending.start = self.pending.end;
    }
}

/// Returns a fence that nothing in `code` closes.
fn fence_for(code: &str) -> String {
    let runs = code
        .contains('~')
        .then(|| code.split(|c| c != '~').map(str::len).max());
    "~".repeat(runs.flatten().unwrap_or(0) + 3)
}

/// Makes a box of the `[ ]` or `[x]` that an item starts with.
fn take_task(item: &mut Part<'_>) {
    let is_item = matches!(item.kind(), Some(Kind::Item));
    let Some(first) = item.children.first_mut().filter(|_| is_item) else {
        return;
    };
    let is_paragraph = matches!(first.shape, Shape::Paragraph(_));
    let (Shape::Words(lines) | Shape::Paragraph(lines)) = &mut first.shape else {
        return;
    };
    let [b'[', tick @ (b' ' | b'x' | b'X'), b']', b' ', ..] = *lines[0].content().as_bytes() else {
        return;
    };
    let (start, line) = (lines[0].content_start(), &mut lines[0]);
    line.skip(line.indent() + "[x] ".len());
    let words = Part::new(Shape::Words(std::mem::take(lines)), first.span.clone());
    first.children = vec![
        Part::node(Kind::Task(tick != b' '), start..start + 3),
        words,
    ];
    first.shape = match is_paragraph {
        true => Shape::Frame(Frame::Node(Kind::Paragraph)),
        false => Shape::Group,
    };
}
