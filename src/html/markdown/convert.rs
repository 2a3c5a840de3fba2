//! Writes a tree of HTML as Markdown in GitHub's dialect. A tag that has no Markdown leaves its content.

use super::tree::{Node, Tag};
use crate::base::text::{byte_set, has_byte};

/// `address` turns a link as the page has it into one for the copy.
pub(super) fn to_markdown(root: Tag<'_>, address: &dyn Fn(&str) -> String) -> String {
    Writer::of(root, address).into_blocks().join("\n\n") + "\n"
}

struct Writer<'a> {
    address: &'a dyn Fn(&str) -> String,
    blocks: Vec<String>,
    /// The paragraph that is being written.
    line: String,
}

impl<'a> Writer<'a> {
    fn of(tag: Tag<'_>, address: &'a dyn Fn(&str) -> String) -> Self {
        let mut writer = Self {
            address,
            blocks: Vec::new(),
            line: String::new(),
        };
        writer.content(tag);
        writer
    }

    fn content(&mut self, tag: Tag<'_>) {
        self.nodes(tag.children());
    }

    fn nodes<'t>(&mut self, nodes: impl Iterator<Item = Node<'t>>) {
        for node in nodes {
            match node {
                Node::Text(text) => self.text(text),
                Node::Tag(tag) => self.tag(tag),
            }
        }
    }

    fn tag(&mut self, tag: Tag<'_>) {
        let is_title = |class| matches!(class, "block-title" | "code-title");
        match tag.name {
            _ if tag.classes().any(is_title) => self.title(tag),
            name if name == "blockquote" || tag.get("role") == Some("note") => {
                let text = self.blocks_in(tag).join("\n\n");
                self.block(indented(&text, "> ", "> "));
            }
            "summary" | "dt" => self.title(tag),
            name @ ("h1" | "h2" | "h3" | "h4" | "h5" | "h6") => {
                let marks = "#".repeat(name[1..].parse().unwrap_or(1));
                self.block(format!("{marks} {}", self.inline(tag).trim()));
            }
            "ul" | "ol" => self.list(tag),
            "table" => self.table(tag),
            "pre" => self.code_block(tag),
            "hr" => self.block("---".into()),
            // A diagram is told by the fold below its drawing.
            "figure" if tag.get("class") == Some("diagram") => {
                self.end_paragraph();
                let words = tag
                    .children()
                    .filter(|it| !matches!(it, Node::Tag(it) if it.get("class") == Some("scroll")));
                self.nodes(words);
                self.end_paragraph();
            }
            "p" | "div" | "section" | "article" | "aside" | "figure" | "figcaption" | "details"
            | "dd" | "li" | "header" | "footer" | "center" => {
                self.end_paragraph();
                self.content(tag);
                self.end_paragraph();
            }
            // A drawing is told by its text alternative.
            _ if tag.get("role") == Some("img")
                && let Some(label) = tag.get("aria-label") =>
            {
                self.text(label)
            }
            "svg" => {
                let description = tag.tags().find(|inner| inner.name == "desc");
                description.into_iter().for_each(|it| self.paragraph(it));
            }
            "math" if let Some(latex) = tag.get("alttext") => match tag.get("display") {
                Some("block") => self.block(format!("$${latex}$$")),
                _ => self.push(&format!("${latex}$")),
            },
            "code" | "kbd" => self.code(&tag.text()),
            // The style sheet sets an editor's comment apart from the text in the same way.
            "span" if tag.get("class") == Some("critic comment") => {
                self.wrap("/\\* ", tag, " \\*/")
            }
            "em" | "i" => self.wrap("*", tag, "*"),
            "strong" | "b" => self.wrap("**", tag, "**"),
            "del" | "s" => self.wrap("~~", tag, "~~"),
            "sup" if tag.classes().any(|class| class == "footnote") => {
                self.push(&format!("[^{}]", tag.text()));
            }
            name @ ("sup" | "sub") => self.wrap(&format!("<{name}>"), tag, &format!("</{name}>")),
            "br" => self.line += "\\\n",
            "input" if tag.get("type") == Some("checkbox") => {
                self.push(tag.get("checked").map_or("[ ]", |_| "[x]"));
            }
            // The evidence that a claim leads to is no part of the copy.
            "a" if let Some(link) = tag
                .get("href")
                .filter(|_| tag.get("class") != Some("claim")) =>
            {
                self.wrap("[", tag, &format!("]({})", self.destination(link)));
            }
            "img" => {
                let words = escaped(tag.get("alt").unwrap_or_default());
                match tag.get("src").filter(|link| !link.starts_with("data:")) {
                    Some(link) => self.push(&format!("![{words}]({})", self.destination(link))),
                    None => self.push(&words),
                }
            }
            _ if let Some(link) = tag.get("src") => {
                self.push(&format!(
                    " [{}]({}) ",
                    escaped(link),
                    self.destination(link)
                ));
            }
            _ => self.content(tag),
        }
    }

    fn text(&mut self, text: &str) {
        let starts_line = self.line.ends_with('\n');
        push_escaped(
            &mut self.line,
            if starts_line {
                text.trim_ascii_start()
            } else {
                text
            },
        );
    }

    fn code(&mut self, code: &str) {
        if has_byte(code, |it| it == b'`' || it == b'\n') {
            let (marks, code) = (backticks(code, 1), code.replace('\n', " "));
            let gap = if code.contains('`') { " " } else { "" };
            self.line.extend([&marks, gap, &code, gap, &marks]);
        } else if !code.is_empty() {
            self.line.extend(["`", code, "`"]);
        }
    }

    fn push(&mut self, markdown: &str) {
        // An exclamation mark would make a picture of a link.
        if markdown.starts_with('[') && self.line.ends_with('!') {
            self.line.insert(self.line.len() - 1, '\\');
        }
        self.line += match self.line.ends_with([' ', '\n']) {
            true => markdown.trim_start_matches(' '),
            false => markdown,
        };
    }

    /// Puts marks around the words of a tag, if it has any. The spaces at their ends stay outside.
    fn wrap(&mut self, opening: &str, tag: Tag<'_>, closing: &str) {
        let inside = self.inline(tag);
        let (before, rest) = inside.split_at(inside.len() - inside.trim_start().len());
        let (words, after) = rest.split_at(rest.trim_end().len());
        self.push(before);
        if !words.is_empty() {
            self.push(opening);
            self.line.extend([words, closing, after]);
        }
    }

    fn destination(&self, link: &str) -> String {
        use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
        const ENDS_IT: &AsciiSet = &CONTROLS.add(b' ').add(b'(').add(b')').add(b'<').add(b'\\');
        utf8_percent_encode(&(self.address)(link.trim()), ENDS_IT).collect()
    }

    /// Returns the content of a tag on one line.
    fn inline(&self, tag: Tag<'_>) -> String {
        let mut inner = Self::of(tag, self.address);
        if !inner.blocks.is_empty() {
            inner.line = inner.blocks.join(" ") + " " + &inner.line;
        }
        match inner.line {
            text if text.contains('\n') => text.replace("\\\n", " ").replace('\n', " "),
            text => text,
        }
    }

    fn blocks_in(&self, tag: Tag<'_>) -> Vec<String> {
        Self::of(tag, self.address).into_blocks()
    }

    fn into_blocks(mut self) -> Vec<String> {
        self.end_paragraph();
        self.blocks
    }

    fn end_paragraph(&mut self) {
        let paragraph = |line: &str| {
            Some(line.trim_matches(' '))
                .filter(|it| !it.is_empty())
                .map(with_plain_start)
        };
        self.blocks
            .extend(match has_byte(&self.line, |it| it == b'\n') {
                true => (self.line.split("\\\n").filter_map(paragraph))
                    .reduce(|text, line| text + "\\\n" + &line),
                false => paragraph(&self.line),
            });
        self.line.clear();
    }

    fn block(&mut self, markdown: String) {
        self.end_paragraph();
        self.blocks
            .extend((!markdown.is_empty()).then_some(markdown));
    }

    fn paragraph(&mut self, tag: Tag<'_>) {
        self.block(self.blocks_in(tag).join("\n\n"));
    }

    fn title(&mut self, tag: Tag<'_>) {
        self.end_paragraph();
        self.wrap("**", tag, "**");
        self.end_paragraph();
    }

    fn list(&mut self, list: Tag<'_>) {
        let start: u32 = list
            .get("start")
            .and_then(|it| it.parse().ok())
            .unwrap_or(1);
        let mut items = Vec::new();
        for (number, item) in (u64::from(start)..).zip(list.tags()) {
            let (mark, width) = match item.get("id").and_then(|id| id.strip_prefix("fn:")) {
                Some(footnote) => (format!("[^{footnote}]: "), 4),
                None if list.name == "ol" => (format!("{number}. "), number.to_string().len() + 2),
                None => ("- ".into(), 2),
            };
            let text = match &self.blocks_in(item)[..] {
                [words, inner] if inner.starts_with("- ") => format!("{words}\n{inner}"),
                blocks => blocks.join("\n\n"),
            };
            items.push(indented(&text, &mark, &" ".repeat(width)));
        }
        let is_loose = items.iter().any(|item| item.contains("\n\n"));
        self.block(items.join(if is_loose { "\n\n" } else { "\n" }));
    }

    fn table(&mut self, table: Tag<'_>) {
        let parts = table.tags().flat_map(|it| it.tags().chain([it]));
        let cell = |cell: Tag<'_>| self.inline(cell).trim().replace('|', "\\|");
        let rows = parts.filter(|part| part.name == "tr");
        let mut rows = Vec::from_iter(rows.map(|row| Vec::from_iter(row.tags().map(cell))));
        if let Some(width) = rows.iter().map(Vec::len).max() {
            rows[0].resize(width, String::new());
            rows.insert(1, vec!["---".to_owned(); width]);
        }
        let lines = rows.iter().map(|row| format!("| {} |", row.join(" | ")));
        self.block(Vec::from_iter(lines).join("\n"));
        let caption = table.tags().find(|it| it.name == "caption");
        caption.into_iter().for_each(|it| self.paragraph(it));
    }

    fn code_block(&mut self, block: Tag<'_>) {
        let mut classes = block.tags().flat_map(Tag::classes);
        let language = classes.find_map(|class| class.strip_prefix("language-"));
        let (code, language) = (block.text(), language.unwrap_or_default().replace('`', ""));
        let (fence, code) = (backticks(&code, 3), code.trim_end_matches('\n'));
        self.block([&fence, &language, "\n", code, "\n", &fence].concat());
    }
}

/// Returns text on one line, with a backslash before each character that could be read as markup.
pub(super) fn escaped(text: &str) -> String {
    let mut markdown = String::new();
    push_escaped(&mut markdown, text);
    markdown
}

fn push_escaped(markdown: &mut String, mut rest: &str) {
    let start = markdown.len();
    while let Some(at) = first_special(rest) {
        let letter = char::from(rest.as_bytes()[at]);
        *markdown += &rest[..at];
        rest = &rest[at + 1..];
        match letter {
            '_' if rest.starts_with(char::is_alphanumeric)
                && markdown[start..].ends_with(char::is_alphanumeric) =>
            {
                markdown.push(letter)
            }
            '&' if rest.starts_with(' ') => markdown.push(letter),
            _ if letter.is_ascii_whitespace() => {
                markdown.extend((!markdown.ends_with(' ')).then_some(' '));
            }
            _ => markdown.extend(['\\', letter]),
        }
    }
    *markdown += rest;
}

/// Finds a sign of Markdown, or any white space but one space after a word.
fn first_special(text: &str) -> Option<usize> {
    const SPECIAL: [bool; 256] = byte_set(b"_&\\*`[]<$~\t\n\x0c\r");
    let mut before = b' ';
    text.bytes().position(|byte| {
        let is_second_space = (std::mem::replace(&mut before, byte) == b' ') & (byte == b' ');
        SPECIAL[usize::from(byte)] | is_second_space
    })
}

/// Keeps a line such as `1. FC Köln` or `# of rows` from starting a list or a heading.
fn with_plain_start(line: &str) -> String {
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = &line[..line.len() - rest.len()];
    let is_markup = match number {
        "" => rest.starts_with(['#', '>', '-', '+', '=', '|', ':']),
        _ => matches!(rest.split(' ').next(), Some("." | ")")),
    };
    [number, if is_markup { "\\" } else { "" }, rest].concat()
}

/// Returns a run of backticks that is longer than any in `code`.
fn backticks(code: &str, fewest: usize) -> String {
    let run = |at: usize| code[at..].bytes().take_while(|it| *it == b'`').count();
    let starts =
        memchr::memchr_iter(b'`', code.as_bytes()).filter(|at| !code[..*at].ends_with('`'));
    let longest = starts.map(run).max();
    "`".repeat(fewest.max(longest.unwrap_or(0) + 1))
}

/// Puts `first` before the first line, and `others` before the rest.
fn indented(text: &str, first: &str, others: &str) -> String {
    let (mut lines, mut start) = (String::with_capacity(text.len() + 16), first);
    for line in text.split('\n') {
        lines.extend([
            if line.is_empty() {
                start.trim_end()
            } else {
                start
            },
            line,
            "\n",
        ]);
        start = others;
    }
    lines.pop();
    lines
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use pulldown_cmark::{Options, Parser, html};

    use super::super::tree::Tree;
    use super::*;
    use crate::testing::matching;

    fn converted(html: &str) -> String {
        to_markdown(Tree::read(html, &Default::default()).root(), &str::to_owned)
    }

    fn rendered(markdown: &str) -> String {
        let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_MATH;
        let mut rendered = String::new();
        html::push_html(&mut rendered, Parser::new_ext(markdown, options));
        rendered
    }

    #[test]
    fn markdown_comes_back_from_its_html() {
        let markdown = "## A *b* `` `c` ``\n\nSee\\! [it](x.html)\\![too](y) and ![a map](m.png),\\\nthen ~~not~~.\n\n\
                        - one\n  - inner\n- two\n\n9. nine\n\n   ````sh\n   ```\n\n    a\n   ````\n\n10. ten\n\n\
                        > Said\n>\n> > twice\n\n| a | `b\\|c` |\n| --- | --- |\n| 1 |  |\n\n---\n";
        let expected = markdown.replace("See\\!", "See!");
        assert_eq!(converted(&rendered(markdown)), expected);
    }

    #[test]
    fn tags_that_are_never_closed_cannot_overflow_the_stack() {
        let html = format!("<p>One<p>Two</p>{}", "<span>".repeat(100_000));
        let text = crate::base::parallel::in_pool(|| converted(&html));
        assert_eq!(text, "One\n\nTwo\n");
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(2000))]

        #[test]
        fn text_stays_text(words in prop::collection::vec(matching(r"([-+#>*_`~$<>&!=|.):\\\[\]]|a|1|amp;){1,5}"), 1..4)) {
            let text = words.join(" ").replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
            let html = format!("<p>{text}<br />\n{text}</p>\n");
            prop_assert_eq!(rendered(&converted(&html)), html);
        }
    }
}
