//! Reads `SUMMARY.md`, which gives the order of a book in mdBook's format.

use std::collections::HashMap;

use pulldown_cmark::{Event, HeadingLevel, Parser, Tag, TagEnd};

use super::inventory::{INDEX, page_folder, page_name};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::{Source, Span};
use crate::base::{limits, url};
use crate::document::PageParts;
use crate::files::join;

pub(crate) const NAME: &str = "SUMMARY.md";

pub(crate) struct Summary {
    pub source: Source,
    /// The items in reading order. Each lies inside the nearest earlier one of a lesser depth.
    pub items: Vec<Item>,
    page_labels: HashMap<String, String>,
}

pub(crate) struct Item {
    pub kind: ItemKind,
    pub label: String,
    pub depth: usize,
    pub span: Span,
}

pub(crate) enum ItemKind {
    Page {
        /// The file as the summary names it.
        file: String,
        /// The page's address within a language, unless the path leaves the language's folder.
        folder: Option<String>,
    },
    External(String),
    /// A draft chapter, or the name of a group of chapters.
    Unlinked,
    Part,
    Separator,
}

impl Summary {
    pub(super) fn parse(source: Source, report: &mut Vec<Diagnostic>) -> Self {
        let body = PageParts::of(&source, report).body;
        let mut reader = Reader {
            source: &source,
            report,
            items: Vec::new(),
            open_lists: 0,
            link: None,
            line: Line::default(),
            has_title: false,
        };
        for (event, span) in Parser::new(&source.text()[body.clone()]).into_offset_iter() {
            let span = body.start + span.start..body.start + span.end;
            if reader.open_lists > limits::NESTING {
                let error = limits::too_deep("this list").at(&source, span);
                reader.report.push(error);
                break;
            }
            reader.read(event, span);
        }
        let items = reader.items;
        // Of a page that is listed twice, the first label counts.
        let page_labels = items.iter().rev().filter_map(Item::page_label).collect();
        Self {
            source,
            items,
            page_labels,
        }
    }

    /// Returns the items whose words belong to no page: parts, groups, drafts and links to other sites.
    pub(crate) fn captions(&self) -> impl Iterator<Item = &Item> {
        self.items.iter().filter(|item| item.is_caption())
    }

    /// Returns the words of the link to the page at this address.
    pub(crate) fn label_of(&self, folder: &str) -> Option<&str> {
        self.page_labels.get(folder).map(String::as_str)
    }
}

impl Item {
    fn page_label(&self) -> Option<(String, String)> {
        match &self.kind {
            ItemKind::Page { folder, .. } if !self.label.is_empty() => {
                Some((folder.clone()?, self.label.clone()))
            }
            _ => None,
        }
    }

    pub(crate) fn is_caption(&self) -> bool {
        !matches!(self.kind, ItemKind::Page { .. } | ItemKind::Separator)
    }
}

struct Reader<'a> {
    source: &'a Source,
    report: &'a mut Vec<Diagnostic>,
    items: Vec<Item>,
    open_lists: usize,
    /// The link whose words are being read.
    link: Option<Item>,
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

impl Reader<'_> {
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
                self.push(ItemKind::Separator, "", span);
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
            self.push(ItemKind::Unlinked, &line.words, span);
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
                self.push(ItemKind::Separator, "", span);
            }
            return;
        }
        let words = std::mem::take(&mut self.line).words;
        if level == HeadingLevel::H1 && self.items.is_empty() && !self.has_title {
            self.has_title = true;
        } else {
            self.push(ItemKind::Part, &words, span);
        }
    }

    fn destination(&mut self, address: &str, span: &Span) -> ItemKind {
        match url::scheme(address).as_deref() {
            _ if address.is_empty() => return ItemKind::Unlinked,
            Some("https" | "http" | "mailto") => return ItemKind::External(address.to_owned()),
            _ => {}
        }
        let (path, _, anchor) = url::split(address);
        if !anchor.is_empty() {
            let message = "the navigation leads to whole pages, not to their sections";
            self.warn(message, &format!("remove `#{anchor}`"), span.clone());
        }
        let file = url::decode(path).replace('\\', "/");
        let folder = join("", &file).map(|path| match page_name(&path) {
            Some(name) => page_folder(&name),
            None if path.is_empty() => page_folder(INDEX),
            None => page_folder(&path),
        });
        ItemKind::Page { file, folder }
    }

    fn push(&mut self, kind: ItemKind, label: &str, span: Span) {
        let mut item = self.item(kind, label.trim(), span.clone());
        if label.contains("{{") && item.is_caption() {
            let message = "a placeholder does not work in the summary";
            self.warn(message, "word this without the value", span);
        } else if label.contains("{{") {
            // The page's own title is shown in its place, with its values filled in.
            item.label.clear();
        }
        self.items.push(item);
    }

    fn item(&self, kind: ItemKind, label: &str, span: Span) -> Item {
        Item {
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
