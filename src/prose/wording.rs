//! What a page says, apart from how its file is laid out.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

use super::markdown::EXTENSIONS;
use super::{Layout, placeholder};
use crate::base::source::Source;

/// One line for each block, in a single spelling close to Markdown. Two pages are the same text if this is equal.
pub(crate) fn wording(source: &Source) -> String {
    // The page's errors are reported when it is parsed as a document.
    let ignored = &mut Vec::new();
    let layout = Layout::of(source, ignored);
    let front = layout.read(source, ignored);
    let mut labels: Vec<(String, &String)> = front
        .claims
        .iter()
        .map(|(name, text)| (format!("claims.{name}"), text))
        .collect();
    for (section, named) in [("figures", &front.figures), ("tables", &front.tables)] {
        labels.extend(named.iter().flat_map(|(name, texts)| {
            texts
                .iter()
                .map(move |(key, text)| (format!("{section}.{name}.{key}"), text))
        }));
    }
    labels.sort();
    let head = [("title", &front.title), ("summary", &front.summary)]
        .into_iter()
        .filter_map(|(key, text)| Some((key.to_owned(), text.as_ref()?)));
    let mut writer = Writer::default();
    for (key, text) in head.chain(labels) {
        writer.line = format!("{key}: {text}");
        writer.end_line();
    }
    Parser::new_ext(&source.text()[layout.body], EXTENSIONS).for_each(|event| writer.take(event));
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
        let (mut respelled, mut from) = (String::new(), 0);
        for found in placeholder::find(&line, |_| false) {
            if let Ok(placeholder) = found.parsed {
                respelled += &format!("{}{placeholder}", &line[from..found.span.start]);
                from = found.span.end;
            }
        }
        respelled += &line[from..];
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
