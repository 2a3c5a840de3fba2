//! Code: the language, title and marked lines after a fence, and the includes and escapes inside.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use super::builder::Builder;
use super::parser::Run;
use super::{attributes, foreign, includes};
use crate::base::diagnostic::{Code, Diagnostic, count};
use crate::base::source::Span;

pub(crate) struct CodeBlock {
    /// The text after the opening fence.
    pub info: String,
    /// The code, with its includes expanded.
    pub code: String,
    /// The language as it is written, which may have options after a comma, as in `rust,ignore`.
    pub language: String,
    pub title: Option<String>,
    /// The lines that stand out, counted from 1.
    pub marked: Vec<RangeInclusive<usize>>,
}

pub(super) fn parse(builder: &mut Builder<'_>, info: &str, run: &Run, span: Span) -> CodeBlock {
    let mut block = CodeBlock {
        info: info.to_owned(),
        code: with_includes(builder, run),
        language: String::new(),
        title: None,
        marked: Vec::new(),
    };
    let is_lines =
        |text: &str| text.starts_with(|c: char| c.is_ascii_digit()) && info.contains('{');
    let mut lines = String::new();
    for (index, item) in attributes::parse(info).into_iter().enumerate() {
        match (item.key, item.value) {
            ("title" | "filename", Some(title)) if !title.is_empty() => {
                block.title = Some(title.to_owned())
            }
            ("hl_lines", Some(numbers)) => lines += &format!("{numbers} "),
            (numbers, None) if is_lines(numbers) => lines += &format!("{numbers} "),
            (word, None) if index == 0 => block.language = word.trim_start_matches('.').to_owned(),
            (word, Some(_)) if index == 0 && word.contains(',') => {
                block.language = word.split(',').next().unwrap_or_default().to_owned();
            }
            _ => {}
        }
    }
    // The marks count the lines of a file that is not there, and one warning is enough.
    if foreign::in_code(builder, &block, run, span.clone()) {
        return block;
    }
    let length = block.code.lines().count();
    for written in lines
        .split([' ', ','])
        .filter(|written| !written.is_empty())
    {
        let effect = match line_range(written).filter(|range| *range.start() <= length) {
            Some(range) if *range.end() <= length => {
                block.marked.push(range);
                continue;
            }
            Some(range) => {
                block.marked.push(*range.start()..=length);
                format!("only as far as line {length}")
            }
            None => "nothing".to_owned(),
        };
        let message = format!(
            "this code has {}, so `{written}` marks {effect}",
            count(length, "line")
        );
        let warning =
            Diagnostic::warning(Code::Block, message).hint("count from 1, as in `{2,4-5}`");
        builder.report(warning, span.clone());
    }
    block
}

fn line_range(written: &str) -> Option<RangeInclusive<usize>> {
    let (first, last) = written.split_once('-').unwrap_or((written, written));
    let (first, last) = (first.parse().ok()?, last.parse().ok()?);
    (1..=last).contains(&first).then_some(first..=last)
}

/// Tells whether a backslash before `at` in a line of code only keeps a directive as text.
fn takes_escape(line: &str, at: usize) -> bool {
    line[at..].starts_with("{{#") || includes::directive(line, at).is_some()
}

/// Tells whether code shows what starts at `at` as it is written only if one more backslash stands before it.
pub(crate) fn needs_escape(line: &str, at: usize, is_block: bool) -> bool {
    match line[..at].ends_with('\\') {
        true => takes_escape(line, at),
        false => is_block && includes::directive(line, at).is_some(),
    }
}

/// Returns the text of inline code, which drops the backslash before a directive as a block does.
pub(super) fn inline(code: &str) -> Cow<'_, str> {
    let mut escapes = code
        .match_indices('\\')
        .map(|(at, _)| at)
        .filter(|at| takes_escape(code, at + 1))
        .peekable();
    if escapes.peek().is_none() {
        return code.into();
    }
    let (mut text, mut copied) = (String::new(), 0);
    for at in escapes {
        text += &code[copied..at];
        copied = at + 1;
    }
    (text + &code[copied..]).into()
}

fn with_includes(builder: &mut Builder<'_>, run: &Run) -> String {
    if !includes::may_include(&run.text) && !run.text.contains("\\{{#") {
        return run.text.clone();
    }
    let (mut code, mut copied, mut line_start) = (String::new(), 0, 0);
    for line in run.text.split('\n') {
        let indent = &line[..line.len() - line.trim_start().len()];
        for (at, _) in line.match_indices(['{', '-']) {
            let start = line_start + at;
            let directive = includes::directive(line, at);
            if start < copied || builder.includes.are_past_limit() {
                continue;
            }
            if line[..at].ends_with('\\') {
                if takes_escape(line, at) {
                    code += &run.text[copied..start - 1];
                    copied = start;
                }
                continue;
            }
            let Some(directive) = directive else {
                continue;
            };
            let end = line_start + directive.span.end;
            let location =
                builder.location(run.offsets.in_file(start)..run.offsets.in_file(end - 1) + 1);
            match includes::listing(builder, &directive, &location, indent) {
                Ok(listing) => {
                    code += &run.text[copied..start];
                    code += &listing;
                    copied = end;
                }
                Err(error) => builder.report_at(error, &location),
            }
        }
        line_start += line.len() + 1;
    }
    code + &run.text[copied..]
}
