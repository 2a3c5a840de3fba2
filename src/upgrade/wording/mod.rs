//! What a page said to earlier releases, apart from how its file is laid out.
//!
//! An `# untranslated:` comment holds a hash of this text. So it is
//! made from pulldown-cmark's events with fixed options, and must not follow changes to the tree.

mod first_syntax;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use crate::base::source::Source;

const EXTENSIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_MATH);

/// Returns one line for each block, in a single spelling close to Markdown.
pub(super) fn wording(source: &Source) -> String {
    let (front_texts, body) = first_syntax::split(source.text());
    let mut writer = Writer::default();
    for (key, text) in front_texts {
        writer.line = format!("{key}: {text}");
        writer.end_line();
    }
    for event in Parser::new_ext(body, EXTENSIONS) {
        writer.take(event);
    }
    writer.end_line();
    writer.lines
}

#[derive(Default)]
struct Writer {
    lines: String,
    line: String,
    /// What each open tag writes at its end.
    endings: Vec<String>,
    in_code: bool,
}

impl Writer {
    fn take(&mut self, event: Event<'_>) {
        match event {
            Event::Start(tag) => self.start(&tag),
            Event::End(end) => {
                self.line += &self.endings.pop().unwrap_or_default();
                self.in_code = false;
                if !matches!(
                    end,
                    TagEnd::Emphasis
                        | TagEnd::Strong
                        | TagEnd::Strikethrough
                        | TagEnd::Link
                        | TagEnd::Image
                        | TagEnd::TableCell
                ) {
                    self.end_line();
                }
            }
            Event::Text(code) if self.in_code => self.lines += &code,
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => self.line += &text,
            Event::Code(code) => self.line += &format!("`{code}`"),
            Event::InlineMath(latex) => self.line += &format!("${latex}$"),
            Event::DisplayMath(latex) => self.line += &format!("$$ {latex} $$"),
            Event::FootnoteReference(label) => self.line += &format!("[^{label}]"),
            Event::HardBreak => self.line += "\\ ",
            Event::Rule => self.lines += "---\n",
            Event::SoftBreak | Event::TaskListMarker(_) => self.line.push(' '),
        }
    }

    fn start(&mut self, tag: &Tag<'_>) {
        let target = |url: &str, title: &str| {
            if title.is_empty() {
                format!("]({url})")
            } else {
                format!("]({url} \"{title}\")")
            }
        };
        let (opening, ending) = match tag {
            Tag::Heading { level, .. } => {
                (format!("{} ", "#".repeat(*level as usize)), String::new())
            }
            Tag::CodeBlock(CodeBlockKind::Fenced(info)) => (format!("```{info}"), "```".into()),
            Tag::CodeBlock(CodeBlockKind::Indented) => ("```".into(), "```".into()),
            Tag::List(Some(first)) => (format!(" {first}. "), String::new()),
            Tag::FootnoteDefinition(label) => (format!("[^{label}]: "), String::new()),
            Tag::Link {
                dest_url, title, ..
            } => ("[".into(), target(dest_url, title)),
            Tag::Image {
                dest_url, title, ..
            } => ("![".into(), target(dest_url, title)),
            Tag::BlockQuote(_) => ("> ".into(), String::new()),
            Tag::Item => (" - ".into(), String::new()),
            Tag::TableCell => (" | ".into(), String::new()),
            Tag::Emphasis => ("*".into(), "*".into()),
            Tag::Strong => ("**".into(), "**".into()),
            Tag::Strikethrough => ("~~".into(), "~~".into()),
            _ => Default::default(),
        };
        self.line += &opening;
        self.endings.push(ending);
        if matches!(tag, Tag::CodeBlock(_)) {
            self.end_line();
            self.in_code = true;
        }
    }

    fn end_line(&mut self) {
        let line = without_comments(&std::mem::take(&mut self.line));
        let respelled = first_syntax::respell_placeholders(&line);
        let words: Vec<&str> = respelled.split_whitespace().collect();
        if !words.is_empty() {
            self.lines += &(words.join(" ") + "\n");
        }
    }
}

fn without_comments(line: &str) -> String {
    let mut pieces = line.split("<!--");
    let first = pieces.next().unwrap_or_default();
    pieces.fold(first.to_owned(), |kept, piece| {
        kept + piece.split_once("-->").map_or(piece, |(_, after)| after)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wording_ignores_layout_and_sees_every_word() {
        let of = |text: &str| wording(&Source::new("a.md", text));
        let page = "+++\ntitle = \"T\"\n[figures.f]\nx = \"X\"\n+++\nOne *two* {{ n: a / b }} [c](d.md).\n\n- e\n\n```\nf  g\n```\n";
        let same = "---\nfigures: {f: {x: X}}\ntitle: T\nweight: 2\n---\n\nOne\n_two_ {{n:a/b}}\n[c][1].<!-- x -->\n\n* e\n\n~~~\nf  g\n~~~\n\n[1]: d.md\n";
        assert_eq!(of(page), of(same));
        for (old, new) in [
            ("T", "U"),
            ("X", "Y"),
            ("*two*", "two"),
            ("/ b", "/ c"),
            ("d.md", "e.md"),
            ("- e", "e"),
            ("f  g", "f g"),
        ] {
            assert_ne!(of(page), of(&page.replace(old, new)), "{old}");
        }
    }
}
