//! Writes a code block with its title, line numbers and marked lines, and the list of its annotations.
//!
//! Numbers and markers are empty elements that the style sheet draws, so they are never copied with the code.

use super::body::Writer;
use crate::base::text::escape;
use crate::document::{CodeBlock, LineKind};
use crate::resolve::Element;

/// How far a page has come with its annotated blocks.
#[derive(Default)]
pub(super) struct Annotated {
    count: usize,
    /// The last code block had markers, so the next list holds its annotations.
    pub awaits_list: bool,
}

impl Writer<'_> {
    /// The script adds the button, so that there is none where it could not work.
    pub(super) fn code_block(&mut self, block: &CodeBlock) {
        self.start_line();
        let language = self.language;
        let word = |key: &str| escape(&language.word(key)).into_owned();
        let [copy, copied, failed] =
            ["blocks.copy", "blocks.copied", "blocks.copy_failed"].map(word);
        let id = block
            .id
            .as_deref()
            .map_or(String::new(), |id| format!(" id=\"{}\"", escape(id)));
        write!(
            self,
            r#"<div class="code"{id} data-copy="{copy}" data-copied="{copied}" data-failed="{failed}">"#
        );
        if let Some(title) = block.title.as_ref().or(block.execution.save.as_ref()) {
            write!(
                self,
                r#"<p class="code-title" dir="auto">{}</p>"#,
                escape(title)
            );
        }
        let language = (!block.language.is_empty()).then(|| format!("language-{}", block.language));
        match Vec::from_iter(language.iter().chain(&block.classes).map(|it| escape(it))).join(" ") {
            classes if classes.is_empty() => self.push("<pre><code>"),
            classes => write!(self, "<pre><code class=\"{classes}\">"),
        }
        self.code_lines(block);
        self.push("</code></pre>");
        if block.lines.contains(&LineKind::Hidden) {
            write!(
                self,
                r#"<label class="show-hidden"><input type="checkbox"> {}</label>"#,
                word("blocks.show_hidden")
            );
        }
        if block.execution.is_run {
            write!(
                self,
                r#"<p class="code-run" dir="auto">{}</p>"#,
                word("blocks.was_run")
            );
        }
        self.push("</div>\n");
    }

    fn code_lines(&mut self, block: &CodeBlock) {
        let html = self.code.html_of(&block.language, &block.code);
        let numbers = block.numbers.filter(|it| it.first > 0);
        let mut next = numbers.map_or(0, |it| u64::from(it.first));
        let width = numbers.map_or(0, |_| {
            (next + block.without_hidden_lines().lines().count() as u64 - 1)
                .to_string()
                .len()
        });
        let is_plain = block.lines.iter().all(|kind| *kind == LineKind::Plain);
        if is_plain && numbers.is_none() && block.annotations == 0 {
            return self.push(&html);
        }
        for (index, line) in html.split_inclusive('\n').enumerate() {
            let kind = block.kind_of(index);
            let (opening, closing) = match kind {
                LineKind::Plain => ("", ""),
                LineKind::Marked => ("<mark>", "</mark>"),
                LineKind::Added => ("<ins>", "</ins>"),
                LineKind::Removed => ("<del>", "</del>"),
                LineKind::Hidden => ("<span class=\"hidden-line\">", "</span>"),
            };
            self.push(opening);
            if let Some(numbers) = numbers {
                let is_counted = kind != LineKind::Hidden;
                let is_shown = is_counted && next.is_multiple_of(numbers.step.max(1).into());
                let number = if is_shown {
                    next.to_string()
                } else {
                    String::new()
                };
                write!(
                    self,
                    r#"<span class="line-number" data-number="{number:>width$}"></span>"#
                );
                next += u64::from(is_counted);
            }
            match block.annotations {
                0 => self.push(line),
                _ => self.with_markers(line, block),
            }
            self.push(closing);
        }
    }

    /// Writes a line of highlighted code, with a link in place of each marker.
    fn with_markers(&mut self, line: &str, block: &CodeBlock) {
        // A `<` in code is escaped, so each piece is a tag and the text after it.
        for piece in line.split_inclusive('<') {
            let token = piece
                .strip_prefix("span class=\"hl-")
                .and_then(|it| it.split_once("\">"));
            let Some((class, text)) = token.filter(|(class, _)| block.annotated.contains(class))
            else {
                self.push(piece);
                continue;
            };
            self.push(&piece[..piece.len() - text.len()]);
            let text = text.trim_end_matches('<');
            let markers = Vec::from_iter(block.markers(text));
            let starts = [0]
                .into_iter()
                .chain(markers.iter().map(|(span, _)| span.end));
            let ends = markers
                .iter()
                .map(|(span, _)| span.start)
                .chain([text.len()]);
            let mut around = Vec::from_iter(starts.zip(ends).map(|(start, end)| &text[start..end]));
            // A comment that says nothing else is left out.
            let has_words = |text: &&str| {
                text.replace("&lt;", "")
                    .replace("&gt;", "")
                    .contains(char::is_alphanumeric)
            };
            if class == "comment" && !markers.is_empty() && !around.iter().any(has_words) {
                around.fill("");
            }
            for (text, (_, number)) in around.iter().zip(&markers) {
                let annotated = &mut self.body.annotated;
                annotated.count +=
                    usize::from(!std::mem::replace(&mut annotated.awaits_list, true));
                let list = annotated.count;
                write!(
                    self,
                    r##"{text}<a class="annotation" href="#annotation:{list}:{number}" data-number="{number}" aria-label="({number})"></a>"##
                );
            }
            write!(self, "{}<", around[markers.len()]);
        }
    }

    pub(super) fn annotations(&mut self, items: &[Element<'_>]) {
        self.body.annotated.awaits_list = false;
        let list = self.body.annotated.count;
        self.push("<ol class=\"annotations\">\n");
        for (number, item) in (1..).zip(items) {
            self.wrap(
                &format!("<li id=\"annotation:{list}:{number}\">"),
                &item.children,
                "</li>\n",
            );
        }
        self.push("</ol>\n");
    }
}
