//! Reads `SUMMARY.md`, which gives the order of a book in mdBook's format.

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use super::nav::{Nav, NavItem, NavKind};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::{Source, Span};
use crate::base::{limits, url};
use crate::document::PageParts;

pub(crate) const NAME: &str = "SUMMARY.md";

pub(super) fn parse(source: Source, report: &mut Vec<Diagnostic>) -> Nav {
    let (items, _) = numbered_items(&source, Options::ENABLE_MATH, report);
    Nav::new(source, items, true)
}

/// Returns the items, and the number of each. Only those in a list have one, and they count on from part to part.
pub(super) fn numbered_items(
    source: &Source,
    extensions: Options,
    report: &mut Vec<Diagnostic>,
) -> (Vec<NavItem>, Vec<Vec<u32>>) {
    let body = PageParts::of(source, report).body;
    let mut parser = SummaryParser {
        source,
        numbers: Vec::new(),
        last_number: Vec::new(),
        report,
        items: Vec::new(),
        open_lists: 0,
        link: None,
        line: Line::default(),
        has_title: false,
    };
    for (event, span) in
        Parser::new_ext(&source.text()[body.clone()], extensions).into_offset_iter()
    {
        let span = body.start + span.start..body.start + span.end;
        if parser.open_lists > limits::NESTING {
            let error = limits::too_deep("this list").at(source, span);
            parser.report.push(error);
            break;
        }
        parser.read(event, span);
    }
    (parser.items, parser.numbers)
}

struct SummaryParser<'a> {
    source: &'a Source,
    report: &'a mut Vec<Diagnostic>,
    items: Vec<NavItem>,
    numbers: Vec<Vec<u32>>,
    last_number: Vec<u32>,
    open_lists: usize,
    /// The link whose words are being read.
    link: Option<NavItem>,
    line: Line,
    has_title: bool,
}

/// What a heading, paragraph or list item has shown so far.
#[derive(Default)]
struct Line {
    /// The words outside links.
    words: String,
    span: Option<Span>,
    has_link: bool,
}

impl SummaryParser<'_> {
    fn read(&mut self, event: Event<'_>, span: Span) {
        match event {
            Event::Start(Tag::List(_)) => {
                self.end_line();
                self.open_lists += 1;
            }
            Event::End(TagEnd::List(_)) => self.open_lists -= 1,
            Event::End(TagEnd::Item | TagEnd::Paragraph) => self.end_line(),
            Event::End(TagEnd::CodeBlock) => self.leave_out_words(),
            Event::End(TagEnd::Heading(level)) => self.end_heading(level, span),
            Event::Rule => {
                self.end_line();
                self.push(NavKind::Separator, "", span);
            }
            Event::Start(Tag::Link { dest_url, .. }) => {
                self.line.has_link = true;
                let kind = self.destination(&dest_url, &span);
                self.link = Some(self.item(kind, "", span));
            }
            Event::End(TagEnd::Link) => {
                if let Some(link) = self.link.take() {
                    self.push(link.kind, &link.label, link.span);
                }
            }
            Event::Text(text) | Event::Code(text) => self.add_words(&text, span),
            // A label that spells a title's plain text, such as `10^3`, is shown with the title's markup.
            Event::InlineHtml(tag) if &*tag == "<sup>" => self.add_words("^", span),
            Event::InlineMath(latex) | Event::DisplayMath(latex) => {
                let text = self.source.text();
                let is_price = text[span.end..].starts_with(|c: char| c.is_ascii_alphanumeric());
                self.add_words(
                    if is_price {
                        &text[span.clone()]
                    } else {
                        &latex
                    },
                    span,
                );
            }
            Event::SoftBreak | Event::HardBreak => self.add_words(" ", span),
            Event::Html(html) if html.contains("href") => {
                self.warn("a link in HTML is not read here", AS_A_LINK, span);
            }
            _ => {}
        }
    }

    fn add_words(&mut self, words: &str, span: Span) {
        if let Some(link) = &mut self.link {
            return link.label.push_str(words);
        }
        self.line.words += words;
        if !words.trim().is_empty() {
            self.line.span.get_or_insert(span.clone()).end = span.end;
        }
    }

    fn end_line(&mut self) {
        // An address with a space in it makes no link in Markdown.
        let is_name = self.open_lists > 0 && !self.line.has_link && !self.line.words.contains("](");
        if !is_name {
            return self.leave_out_words();
        }
        let line = std::mem::take(&mut self.line);
        if let Some(span) = line.span {
            self.push(NavKind::Unlinked, &line.words, span);
        }
    }

    fn leave_out_words(&mut self) {
        if let Some(span) = std::mem::take(&mut self.line).span {
            self.warn("this text is left out of the navigation", AS_A_LINK, span);
        }
    }

    fn end_heading(&mut self, level: HeadingLevel, span: Span) {
        if self.line.has_link {
            self.leave_out_words();
            // Markdown takes a separator right below a chapter for the underline of a heading.
            if self.source.text()[span.clone()].trim_end().ends_with("--") {
                self.push(NavKind::Separator, "", span);
            }
            return;
        }
        let words = std::mem::take(&mut self.line).words;
        if level == HeadingLevel::H1 && self.items.is_empty() && !self.has_title {
            self.has_title = true;
        } else {
            self.push(NavKind::Part, &words, span);
        }
    }

    fn destination(&mut self, address: &str, span: &Span) -> NavKind {
        match url::scheme(address).as_deref() {
            _ if address.is_empty() => return NavKind::Unlinked,
            Some("https" | "http" | "mailto") => return NavKind::External(address.to_owned()),
            _ => {}
        }
        let (path, _, anchor) = url::split(address);
        if !anchor.is_empty() {
            let message = "the navigation leads to whole pages, not to their sections";
            self.warn(message, &format!("remove `#{anchor}`"), span.clone());
        }
        NavKind::Page(url::decode(path).replace('\\', "/"))
    }

    fn push(&mut self, kind: NavKind, label: &str, span: Span) {
        let mut item = self.item(kind, label.trim(), span.clone());
        if label.contains("{{") && item.is_caption() {
            let message = "a placeholder does not work in the summary";
            self.warn(message, "word this without the value", span);
        } else if label.contains("{{") {
            // The page's own title is shown in its place, with its values filled in.
            item.label.clear();
        }
        let is_numbered =
            self.open_lists > 0 && !matches!(item.kind, NavKind::Part | NavKind::Separator);
        if is_numbered {
            self.last_number.resize(self.open_lists, 0);
            self.last_number[item.depth] += 1;
        }
        self.numbers.push(if is_numbered {
            self.last_number.clone()
        } else {
            Vec::new()
        });
        self.items.push(item);
    }

    fn item(&self, kind: NavKind, label: &str, span: Span) -> NavItem {
        NavItem {
            kind,
            label: label.to_owned(),
            depth: self.open_lists.saturating_sub(1),
            span,
        }
    }

    fn warn(&mut self, message: &str, hint: &str, span: Span) {
        let warning = Diagnostic::warning(Code::Navigation, message).hint(hint);
        self.report.push(warning.at(self.source, span));
    }
}

const AS_A_LINK: &str = "write a chapter as `- [Title](page.md)`, with %20 for a space in the file's name, and a part as `# Title`";
