//! Writes the tree of a resolved page as HTML.

use std::fmt::{self, Write};

use pulldown_cmark_escape::escape_href;

use super::Templates;
use super::evidence::Citations;
use super::formulas::FormulaStyles;
use super::highlight::CodeCache;
use super::inline::own_attributes;
use super::unbroken;
use crate::base::diagnostic::Diagnostic;
use crate::base::text::escape;
use crate::document::{Alignment, Kind, Syntax, Target};
use crate::locale::Language;
use crate::resolve::{Address, Element, Resolution, ResolvedPage, plain_text, write_text};

/// The HTML of a page's own text, and what it needs from the page around it.
#[derive(Default)]
pub(super) struct Body {
    pub html: String,
    /// The HTML of the title, if that is more than words.
    pub title: Option<String>,
    pub formula_styles: FormulaStyles,
    /// The names by which the scripts and styles of the page's cards are found.
    pub cards: Vec<String>,
    pub citations: Citations,
    pub annotated: super::code::Annotated,
    /// How many diagrams it has so far.
    pub diagrams: usize,
    /// It has a table or a formula, which may be wider than paper.
    pub may_be_wide: bool,
}

pub(super) struct Writer<'a> {
    pub body: Body,
    pub language: &'a Language,
    pub templates: &'a Templates,
    pub code: &'a CodeCache,
    pub report: &'a mut Vec<Diagnostic>,
}

pub(super) fn write(
    page: &ResolvedPage<'_>,
    templates: &Templates,
    code: &CodeCache,
    report: &mut Vec<Diagnostic>,
) -> Body {
    let body = Body {
        citations: Citations::of(page),
        ..Body::default()
    };
    let mut writer = Writer {
        body,
        language: page.text_language,
        templates,
        code,
        report,
    };
    writer.own_title(page);
    writer
        .body
        .html
        .reserve(page.document.source.text().len() * 3);
    writer.notice_of_untranslated(page);
    writer.elements(&page.body);
    if !page.footnotes.is_empty() {
        writer.wrap(
            "<section class=\"footnotes\" role=\"doc-endnotes\"><ol>\n",
            &page.footnotes,
            "</ol></section>\n",
        );
    }
    writer.body
}

impl Writer<'_> {
    pub(super) fn push(&mut self, markup: &str) {
        self.body.html.push_str(markup);
    }

    /// Lets `write!` append to the HTML, which cannot fail.
    pub(super) fn write_fmt(&mut self, markup: fmt::Arguments<'_>) {
        let _ = self.body.html.write_fmt(markup);
    }

    pub(super) fn text(&mut self, text: &str) {
        self.push(&escape(text));
    }

    /// A block starts on a line of its own, as in the examples of the CommonMark specification.
    pub(super) fn start_line(&mut self) {
        if !self.body.html.is_empty() && !self.body.html.ends_with('\n') {
            self.push("\n");
        }
    }

    pub(super) fn wrap(&mut self, opening: &str, children: &[Element<'_>], closing: &str) {
        self.push(opening);
        self.elements(children);
        self.push(closing);
    }

    fn block(&mut self, opening: &str, children: &[Element<'_>], closing: &str) {
        self.start_line();
        self.wrap(opening, children, closing);
    }

    fn elements(&mut self, mut elements: &[Element<'_>]) {
        while let [element, rest @ ..] = elements {
            elements = rest;
            if let [list, rest @ ..] = rest
                && matches!(list.node.kind, Kind::Attributes { of_block: false })
            {
                let start = self.body.html.len();
                self.element(element);
                self.add_attributes(start, list);
                elements = rest;
                continue;
            }
            match rest
                .first()
                .and_then(|next| punctuation_after(element, next))
            {
                // Browsers would break the line between a formula and its full stop.
                Some((mark, text)) => {
                    self.push(r#"<span class="unbroken">"#);
                    self.element(element);
                    write!(self, "{mark}</span>{}", escape(text));
                    elements = &rest[1..];
                }
                None => self.element(element),
            }
        }
    }

    fn element(&mut self, element: &Element<'_>) {
        let start = self.body.html.len();
        self.without_attributes(element);
        if element.node.kind.is_block()
            && let Some(list) = own_attributes(element)
        {
            self.add_attributes(start, list);
        }
    }

    fn without_attributes(&mut self, element: &Element<'_>) {
        let children = &element.children;
        match &element.node.kind {
            Kind::Paragraph => self.paragraph(children),
            Kind::Heading(heading) if heading.is_title => self.check_formulas(element),
            Kind::Heading(heading) => {
                self.body.citations.enter(|| plain_text(children));
                self.start_line();
                write!(self, "<h{} id=\"{}\">", heading.shown_level(), heading.id);
                self.elements(children);
                if let Some(alias) = &heading.alias {
                    write!(self, "<span id=\"{alias}\"></span>");
                }
                self.heading_link(&heading.id);
                writeln!(self, "</h{}>", heading.shown_level());
            }
            Kind::Quote => self.block("<blockquote>\n", children, "</blockquote>\n"),
            Kind::List(_) if self.body.annotated.awaits_list => self.annotations(children),
            Kind::List(None) => self.block("<ul>\n", children, "</ul>\n"),
            Kind::List(Some(1)) => self.block("<ol>\n", children, "</ol>\n"),
            Kind::List(Some(start)) => {
                self.block(&format!("<ol start=\"{start}\">\n"), children, "</ol>\n")
            }
            Kind::Item => self.block("<li>", children, "</li>\n"),
            Kind::DefinitionList => self.block("<dl>\n", children, "</dl>\n"),
            Kind::Term(None) => self.block("<dt>", children, "</dt>\n"),
            Kind::Term(Some(id)) => {
                self.block(&format!("<dt id=\"{id}\">"), children, "");
                self.heading_link(id);
                self.push("</dt>\n");
            }
            Kind::Definition => self.block("<dd>", children, "</dd>\n"),
            Kind::Rule => self.block("<hr />\n", children, ""),
            Kind::CodeBlock(block) if block.execution.is_hidden => {}
            Kind::CodeBlock(block) if let Resolution::Diagram(diagram) = &element.resolution => {
                self.diagram(diagram, block)
            }
            Kind::CodeBlock(block) => self.code_block(element.code_block(block)),
            Kind::Block(block) => self.container(block, children),
            Kind::Tabs => self.block("<div class=\"tabs\">\n", children, "</div>\n"),
            Kind::Task(is_done) => self.task(*is_done),
            Kind::Table => {
                self.body.may_be_wide = true;
                self.push(&super::exhibits::table_opening(
                    &self.language.word("table"),
                ));
                self.wrap("", children, "</tbody></table></div>\n");
            }
            Kind::TableHead => self.wrap("<thead><tr>", children, "</tr></thead><tbody>\n"),
            Kind::TableRow => self.wrap("<tr>", children, "</tr>\n"),
            Kind::TableCell {
                alignment,
                is_header,
            } => self.cell(*alignment, *is_header, children),
            Kind::Footnote { number } => self.footnote(*number, children),
            Kind::HtmlBlock | Kind::RawTag => self.within_markup(children),
            Kind::Title => self.elements(children),
            Kind::Exhibit(exhibit) => self.exhibit(exhibit, element),

            Kind::Text(text) => self.text_in(text.syntax, element.node.text()),
            Kind::Value(_) => self.push(&unbroken::to_html(element.value())),
            Kind::Code(_) => self.inline_code(element),
            Kind::Break => self.push("<br />\n"),
            Kind::Marked(marking) => self.marked(*marking, element),
            Kind::Emphasis => self.wrap("<em>", children, "</em>"),
            Kind::Strong => self.wrap("<strong>", children, "</strong>"),
            Kind::Strikethrough => self.wrap("<del>", children, "</del>"),
            Kind::Styled(style) => self.styled(*style, children),
            Kind::Icon(icon) => self.push(&icon.to_html()),
            Kind::Link(target) => self.link(target, element),
            Kind::Image(_) => self.image(element),
            Kind::FootnoteReference { number, occurrence } => write!(
                self,
                r##"<sup class="footnote" id="fnref:{number}:{occurrence}"><a href="#fn:{number}" role="doc-noteref">{number}</a></sup>"##
            ),
            Kind::Formula(formula) => self.formula(formula, element),
            // These are written as a part of their formula.
            Kind::Operand(_) | Kind::BracedName(_) => {}

            Kind::StartTag(name) => self.wrap(&format!("<{name}"), children, ">"),
            Kind::EndTag(name) => write!(self, "</{name}>"),
            Kind::Attribute(name) if children.is_empty() && &**name != "alt" => {
                write!(self, " {name}")
            }
            Kind::Attribute(name) => {
                write!(self, " {name}=\"");
                self.within_markup(children);
                self.push("\"");
            }
            Kind::Address(_) => self.address(element),
            Kind::Id(_) | Kind::Attributes { .. } => {}
        }
    }

    /// In an attribute or in the author's own HTML, a value gets no markup of ours.
    pub(super) fn within_markup(&mut self, children: &[Element<'_>]) {
        for child in children {
            match child.node.kind {
                Kind::Value(_) => self.text(child.value()),
                _ => self.element(child),
            }
        }
    }

    /// An exhibit cannot stand inside `<p>`, so the text around it makes paragraphs of its own.
    fn paragraph(&mut self, children: &[Element<'_>]) {
        let is_exhibit = |element: &Element<'_>| matches!(element.node.kind, Kind::Exhibit(_));
        if !children.iter().any(is_exhibit) {
            return self.block("<p>", children, "</p>\n");
        }
        for run in children.chunk_by(|left, right| !is_exhibit(left) && !is_exhibit(right)) {
            match run {
                [only] if is_exhibit(only) => self.wrap("", run, "\n"),
                [only] if matches!(only.node.kind, Kind::Text(_)) && only.node.text() == "\n" => {}
                _ => self.wrap("<p>", run, "</p>\n"),
            }
        }
    }

    fn cell(&mut self, alignment: Alignment, is_header: bool, children: &[Element<'_>]) {
        // A screen reader would announce an empty header as the name of its column.
        let (opening, closing) = if is_header && !children.is_empty() {
            ("<th", "</th>")
        } else {
            ("<td", "</td>")
        };
        let class = match alignment {
            Alignment::Start => ">",
            Alignment::Centre => r#" class="centred">"#,
            Alignment::End => r#" class="number">"#,
        };
        self.push(opening);
        self.wrap(class, children, closing);
    }

    /// The link back to the text ends the last paragraph, if the footnote ends in one.
    fn footnote(&mut self, number: u32, children: &[Element<'_>]) {
        self.body.citations.enter(|| format!("[{number}]"));
        write!(self, "<li id=\"fn:{number}\">");
        let page = std::mem::take(&mut self.body.html);
        self.elements(children);
        let text = std::mem::replace(&mut self.body.html, page);
        let (text, closing) = text
            .strip_suffix("</p>\n")
            .map_or((&*text, ""), |open| (open, "</p>"));
        let label = self.language.word("footnote_back");
        writeln!(
            self,
            r##"{text} <a href="#fnref:{number}:1" role="doc-backlink" aria-label="{}">↑</a>{closing}</li>"##,
            escape(&label)
        );
    }

    fn text_in(&mut self, syntax: Syntax, text: &str) {
        match syntax {
            Syntax::Plain => self.text(text),
            Syntax::Entities => self.push(&escape(text).replace("&amp;", "&")),
            Syntax::Html => self.push(text),
        }
    }

    fn link(&mut self, target: &Target, element: &Element<'_>) {
        let (words, title) = split_title(&element.children);
        match (target, &element.resolution) {
            (Target::Claim(_), Resolution::Address(Address::Local(url))) => {
                let id = self.body.citations.add(url);
                write!(self, r#"<a class="claim" id="{id}" href=""#);
            }
            _ => self.push(r#"<a href=""#),
        }
        self.address(element);
        self.wrap("\"", title, ">");
        if let Resolution::Reference { words, .. } = &element.resolution {
            let html = words.to_html(&mut self.body.formula_styles);
            self.push(&html);
        }
        self.wrap("", words, "</a>");
    }

    fn image(&mut self, element: &Element<'_>) {
        let (words, title) = split_title(&element.children);
        let mut alternative = String::new();
        write_text(words, true, &mut alternative);
        self.check_formulas(element);
        self.push(r#"<img src=""#);
        self.address(element);
        write!(self, r#"" alt="{}"#, escape(&alternative));
        self.wrap("\"", title, " />");
    }

    fn address(&mut self, element: &Element<'_>) {
        match &element.resolution {
            Resolution::Address(Address::Local(url)) | Resolution::Reference { url, .. } => {
                self.text(url)
            }
            Resolution::Address(Address::External(url)) => {
                let _ = escape_href(&mut self.body.html, url);
            }
            _ => {}
        }
    }
}

/// Parts the words of a link or image from its title, which comes last.
pub(super) fn split_title<'e, 'a>(
    children: &'e [Element<'a>],
) -> (&'e [Element<'a>], &'e [Element<'a>]) {
    let has_title = children
        .last()
        .is_some_and(|last| matches!(last.node.kind, Kind::Attribute(_)));
    children.split_at(children.len() - usize::from(has_title))
}

/// Returns the mark that directly follows an inline formula, and the text after that mark.
fn punctuation_after<'a>(element: &Element<'_>, next: &Element<'a>) -> Option<(&'a str, &'a str)> {
    let (Kind::Formula(formula), Kind::Text(_)) = (&element.node.kind, &next.node.kind) else {
        return None;
    };
    let text = next.node.text();
    (!formula.is_display && text.starts_with(['.', ',', ';', ':'])).then(|| text.split_at(1))
}
