//! Translates pages from one PO file, as mdbook-i18n-helpers writes it.
//!
//! Such a file has no pages. Each entry is a paragraph, heading, list item or cell as Markdown, or a comment or string
//! of a listing. The translated page is the source page with those parts replaced, and is then checked like any other.
//! An entry is found by what its Markdown means, so `*a*` in a page finds the entry `_a_`, however each is wrapped.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::original::Original;
use super::outline::Unit;
use super::po::{self, Located};
use super::{Edition, Stored};
use crate::base::diagnostic::{Code, Diagnostic, Severity};
use crate::base::ordering::Order as _;
use crate::base::source::{Source, Span};
use crate::document::{Location, Offsets, PageParts, Spliced};
use crate::locale::Locale;

const EXTENSIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_GFM)
    .union(Options::ENABLE_OLD_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_HEADING_ATTRIBUTES)
    .union(Options::ENABLE_DEFINITION_LIST);
/// A comment or a string starts with one of these.
const OPENINGS: [char; 7] = ['"', '\'', '/', '#', ';', '%', '<'];

/// The entries of a file that are translated, and not marked as fuzzy. The maps hold their indexes.
#[derive(Default)]
pub(crate) struct Catalog {
    path: String,
    entries: Vec<Located>,
    by_key: HashMap<String, usize>,
    by_words: HashMap<String, usize>,
    /// The entries that may be comments or strings, by their first line.
    in_code: HashMap<String, Vec<usize>>,
}

/// A run of inline Markdown, or the inside of a code block.
#[derive(Default)]
struct Message {
    span: Span,
    /// Its words and markup, in one spelling.
    key: String,
    words: String,
    /// Its Markdown as mdbook-i18n-helpers spells it: on one line, and with each link's address in place.
    msgid: String,
    /// Where the words stand in the page. Only code has this.
    offsets: Option<Offsets>,
    /// A comment such as `<!-- i18n:skip -->` says that it stays as it is.
    is_skipped: bool,
}

/// The text that takes the place of a part of the page, and the entry that it comes from.
struct Replacement<'a> {
    span: Span,
    text: String,
    entry: &'a Location,
}

impl Catalog {
    pub(crate) fn read(file: Source, report: &mut Vec<Diagnostic>) -> Self {
        let mut catalog = Self {
            path: file.path().to_owned(),
            ..Self::default()
        };
        catalog.entries = po::read_what_is_sound(&Arc::new(file), report);
        catalog.entries.retain(|Located { entry, .. }| {
            !entry.is_fuzzy && !entry.translation.trim().is_empty()
        });
        let plain = Vec::from_iter(catalog.entries.iter().rev().filter_map(without_markup));
        catalog.entries.splice(0..0, plain);
        for (index, Located { entry, .. }) in catalog.entries.iter().enumerate() {
            let source = entry.source.trim_end();
            let code = &source[string_prefix(source)..];
            if code.starts_with(OPENINGS) {
                let first = code.lines().next().unwrap_or_default().trim_end();
                catalog
                    .in_code
                    .entry(first.to_owned())
                    .or_default()
                    .push(index);
            }
            // An entry such as `# Title` is a comment in code, and says nothing about the heading "Title".
            if let [only] = &messages(source)[..]
                && (only.span.start == 0 || only.offsets.is_some())
            {
                catalog.by_key.entry(only.key.clone()).or_insert(index);
                catalog.by_words.entry(only.words.clone()).or_insert(index);
            }
        }
        catalog
    }

    /// Returns a PO file with an empty entry for each label, and for each text of the pages outside their code.
    pub(crate) fn starting_file<'a>(
        locale: &Locale,
        labels: impl Iterator<Item = &'a str>,
        pages: impl Iterator<Item = &'a Source>,
    ) -> String {
        let header = po::Entry {
            translation: format!(
                "Language: {}\nContent-Type: text/plain; charset=UTF-8\n",
                locale.tag().replace('-', "_")
            ),
            ..po::Entry::default()
        };
        let mut texts = Vec::from_iter(labels.map(|label| (label.to_owned(), None)));
        for page in pages {
            let is_prose = |it: &Message| {
                !it.is_skipped && it.offsets.is_none() && it.words.contains(char::is_alphanumeric)
            };
            for message in messages(page.text()).into_iter().filter(is_prose) {
                let (file, span) = page.trace(message.span);
                texts.push((
                    message.msgid,
                    Some(format!("{}:{}", file.path(), file.place(span).line)),
                ));
            }
        }
        let (mut file, mut known) = (String::new(), HashSet::from([String::new()]));
        header.write(&mut file);
        for (source, reference) in texts
            .into_iter()
            .filter(|(text, _)| known.insert(text.clone()))
        {
            po::Entry {
                source,
                reference,
                ..po::Entry::default()
            }
            .write(&mut file);
        }
        file
    }

    /// Translates a text that has lost its markup, such as a chapter's name.
    pub(crate) fn label(&self, words: &str) -> Option<String> {
        let entry = &self.entries[*self.by_words.get(words)?].entry;
        Some(messages(&as_inline(&entry.translation)).pop()?.words)
    }

    fn replacements(&self, page: &str, message: &Message) -> Vec<Replacement<'_>> {
        let whole = self
            .by_key
            .get(&message.key)
            .map(|index| &self.entries[*index]);
        let Some(offsets) = &message.offsets else {
            return Vec::from_iter(whole.map(|found| Replacement {
                span: message.span.clone(),
                text: as_inline(&found.entry.translation),
                entry: &found.location,
            }));
        };
        let code = message.words.trim_end();
        let block = whole.and_then(|found| {
            Some((
                0..code.len(),
                messages(&found.entry.translation).pop()?.words,
                found,
            ))
        });
        // In a list or a quote, each line of the code has this before it.
        let prefix = page[..message.span.start]
            .rsplit('\n')
            .next()
            .unwrap_or_default();
        let parts = block.map_or_else(
            || self.comments_and_strings(code, !prefix.is_empty()),
            |block| vec![block],
        );
        let mut replacements = Vec::new();
        for (span, text, found) in parts.into_iter().filter(|(span, ..)| !span.is_empty()) {
            let span = offsets.original(span.start)..offsets.original(span.end - 1) + 1;
            let text = text.trim_end().replace('\n', &format!("\n{prefix}"));
            replacements.push(Replacement {
                span,
                text,
                entry: &found.location,
            });
        }
        replacements
    }

    /// Finds the entries that are a whole string of the code, or reach to the end of a line as a comment does.
    ///
    /// The lines of a comment are one entry, unless the code is nested in a list or a quote.
    fn comments_and_strings(&self, code: &str, is_nested: bool) -> Vec<(Span, String, &Located)> {
        /// No opening is looked for further from the end of its line, which keeps long lines to linear time.
        const REACH: usize = 1000;
        let (mut found, mut read) = (Vec::new(), 0);
        for (start, opening) in code.match_indices(OPENINGS) {
            let rest = &code[start..];
            let line = rest[..rest.floor_char_boundary(REACH)]
                .lines()
                .next()
                .unwrap_or_default()
                .trim_end();
            let strings = line
                .match_indices(opening)
                .skip(1)
                .take(8)
                .map(|(close, _)| &line[..=close]);
            let known = strings
                .chain([line])
                .filter_map(|first| self.in_code.get(first));
            let entries = known.flatten().map(|index| &self.entries[*index]);
            let fitting = entries.filter_map(|it| {
                let source = it.entry.source.trim_end();
                let start = start.checked_sub(string_prefix(source))?;
                let span = start..start + source.len();
                let fits = start >= read && code.get(span.clone()) == Some(source);
                (fits && (is_nested || !splits_comment(code, &span))).then_some((span, it))
            });
            if let Some((span, longest)) = fitting.max_by_key(|(span, _)| span.len()) {
                read = span.end;
                found.push((span, longest.entry.translation.clone(), longest));
            }
        }
        found
    }
}

/// Returns an entry of the summary as plain words. As in mdbook-gettext, it wins over another entry for these words,
/// so the heading `Cup` is translated like the chapter's name `` `Cup` ``.
fn without_markup(Located { entry, location }: &Located) -> Option<Located> {
    (entry.reference.as_ref()).filter(|files| files.contains("SUMMARY.md"))?;
    let words = |text: &str| {
        let words = messages(&as_inline(text)).pop()?.words;
        let escaped = |c: char| {
            c.is_ascii_punctuation()
                .then_some('\\')
                .into_iter()
                .chain([c])
        };
        Some(words.chars().flat_map(escaped).collect())
    };
    let entry = po::Entry {
        source: words(&entry.source)?,
        translation: words(&entry.translation)?,
        ..po::Entry::default()
    };
    let location = location.clone();
    Some(Located { entry, location })
}

/// Returns how many letters stand before the quote of a string such as `b"tea"` or `r#"tea"#`.
fn string_prefix(text: &str) -> usize {
    let letters = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    match text[letters..].trim_start_matches('#').starts_with('"') {
        true => letters,
        false => 0,
    }
}

/// Tells whether `span` is a comment that goes on in the line above or below.
fn splits_comment(code: &str, span: &Span) -> bool {
    let mut signs = ["//", "#", ";", "%"].into_iter();
    let Some(sign) = signs.find(|sign| code[span.start..].starts_with(sign)) else {
        return false;
    };
    let above = code[..span.start]
        .trim_end_matches([' ', '\t'])
        .strip_suffix('\n');
    let above = above.and_then(|text| text.rsplit('\n').next());
    let mut beside = above.into_iter().chain(code[span.end..].lines().nth(1));
    beside.any(|line| line.trim_start().starts_with(sign))
}

/// Puts a translation on one line, but for its hard breaks, and keeps a start such as `1.` from opening a list.
fn as_inline(translation: &str) -> String {
    let mut text = String::new();
    for line in translation
        .trim()
        .lines()
        .filter(|line| !line.trim().is_empty())
    {
        text += line.trim_start();
        text += if line.ends_with("  ") || line.ends_with('\\') {
            "\n"
        } else {
            " "
        };
    }
    text.truncate(text.trim_end().len());
    let opens_block = |event| {
        matches!(
            event,
            Event::Start(Tag::List(_) | Tag::Heading { .. } | Tag::BlockQuote(_))
        )
    };
    if Parser::new(&text).next().is_some_and(opens_block) {
        text.insert(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(0), '\\');
    }
    text
}

/// Cuts Markdown into the parts that have an entry each.
fn messages(markdown: &str) -> Vec<Message> {
    let (mut all, mut open) = (Vec::new(), None::<Message>);
    let (mut in_code, mut skips_next, mut skips_all) = (false, false, false);
    let mut link_ends = Vec::new();
    for (event, mut span) in Parser::new_ext(markdown, EXTENSIONS).into_offset_iter() {
        let (words, markup) = match &event {
            Event::Html(html) | Event::InlineHtml(html) if let Some(order) = skip_order(html) => {
                (skips_next, skips_all) = (
                    order.is_empty(),
                    order == "-start" || (skips_all && order != "-end"),
                );
                all.extend(open.take());
                continue;
            }
            Event::Text(text) => (&**text, text.to_string()),
            Event::SoftBreak => (" ", " ".to_owned()),
            Event::HardBreak => (" ", "\0br".to_owned()),
            Event::Code(code) => (&**code, format!("\0`{code}\0`")),
            Event::Html(html) | Event::InlineHtml(html) => ("", html.to_string()),
            Event::FootnoteReference(label) => ("", format!("[^{label}]")),
            Event::Start(
                Tag::Link {
                    dest_url, title, ..
                }
                | Tag::Image {
                    dest_url, title, ..
                },
            ) => ("", format!("\0[{dest_url} {title}\0")),
            Event::Start(tag @ (Tag::Emphasis | Tag::Strong | Tag::Strikethrough)) => {
                ("", format!("\0{tag:?}"))
            }
            Event::End(
                TagEnd::Emphasis
                | TagEnd::Strong
                | TagEnd::Strikethrough
                | TagEnd::Link
                | TagEnd::Image,
            ) => ("", "\0]".to_owned()),
            _ => {
                in_code = matches!(event, Event::Start(Tag::CodeBlock(_)));
                all.extend(open.take());
                continue;
            }
        };
        // The span of `[label][]` lacks its last brackets, and that of an escaped character its backslash.
        if matches!(event, Event::End(TagEnd::Link | TagEnd::Image))
            && markdown[span.end..].starts_with("[]")
        {
            span.end += 2;
        }
        let message = open.get_or_insert_with(|| Message {
            span: span.start - usize::from(markdown[..span.start].ends_with('\\'))..span.end,
            key: if in_code { "\0```" } else { "" }.to_owned(),
            offsets: in_code.then(Offsets::default),
            is_skipped: std::mem::take(&mut skips_next) || skips_all,
            ..Message::default()
        });
        if let Some(offsets) = &mut message.offsets {
            offsets.push(message.words.len(), span.start);
        }
        message.span.end = message.span.end.max(span.end);
        message.words += words;
        let written = &markdown[span.start..span.end];
        let is_in_word = markdown[..span.start].ends_with(char::is_alphanumeric)
            || markdown[span.end..].starts_with(char::is_alphanumeric);
        match &event {
            Event::Text(_)
                if markdown[..span.start].ends_with('\\') && !message.msgid.ends_with('\\') =>
            {
                message.msgid.extend(["\\", written])
            }
            Event::SoftBreak => message.msgid += " ",
            Event::HardBreak => message.msgid += "  \n",
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) => {
                message.msgid += if is_in_word { "*" } else { "_" }
            }
            Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) => message.msgid += "**",
            Event::Start(Tag::Strikethrough) | Event::End(TagEnd::Strikethrough) => {
                message.msgid += "~~"
            }
            Event::Start(
                tag @ (Tag::Link {
                    dest_url, title, ..
                }
                | Tag::Image {
                    dest_url, title, ..
                }),
            ) => {
                message.msgid += if matches!(tag, Tag::Link { .. }) {
                    "["
                } else {
                    "!["
                };
                let title = if title.is_empty() {
                    String::new()
                } else {
                    format!(" \"{title}\"")
                };
                link_ends.push(format!("]({dest_url}{title})"));
            }
            Event::End(_) => message.msgid.extend(link_ends.pop()),
            _ => message.msgid += &written.replace('\n', " "),
        }
        message.key += &markup;
    }
    all.extend(open);
    for message in &mut all {
        message.span.end = message.span.start + markdown[message.span.clone()].trim_end().len();
        message.key = Vec::from_iter(message.key.split_ascii_whitespace()).join(" ");
    }
    all
}

/// Returns what follows `skip` in a comment such as `<!-- i18n:skip-start -->`.
fn skip_order(html: &str) -> Option<&str> {
    let comment = html
        .trim()
        .strip_prefix("<!--")?
        .strip_suffix("-->")?
        .trim_matches([' ', '-']);
    let order = comment
        .strip_prefix("i18n")
        .or_else(|| comment.strip_prefix("mdbook-xgettext"))?;
    order.trim_start_matches([' ', ':']).strip_prefix("skip")
}

impl Original<'_> {
    /// Like `assess`. An entry with an error gets a warning instead, and the source's text is shown in its place.
    pub(crate) fn assess_catalog(
        &self,
        catalog: &Catalog,
        locale: &Locale,
        report: &mut Vec<Diagnostic>,
    ) -> Edition {
        let page = &self.document.source;
        let body = PageParts::of(page, &mut Vec::new()).body;
        let (text, in_page) = (&page.text()[body.clone()], |span: &Span| {
            body.start + span.start..body.start + span.end
        });
        let (skipped, wanted): (Vec<_>, Vec<_>) =
            messages(text).into_iter().partition(|it| it.is_skipped);
        let skipped = Vec::from_iter(skipped.iter().map(|it| in_page(&it.span)));
        let mut replacements =
            Vec::from_iter(wanted.iter().flat_map(|it| catalog.replacements(text, it)));
        replacements
            .iter_mut()
            .for_each(|it| it.span = in_page(&it.span));
        while !replacements.is_empty() {
            let mut found = Vec::new();
            let edition = self.assess(
                self.translated(&catalog.path, &replacements, &skipped),
                locale,
                &mut found,
            );
            let is_in_entry = |found: &Diagnostic| found.0.file.as_ref() == Some(&catalog.path);
            // What is wrong with the source is reported for the source.
            found.retain(|it| {
                is_in_entry(it)
                    || (it.is_error()
                        && (!self.has_errors || it.0.code == Code::TranslationDiffers))
            });
            let (errors, mut others): (Vec<_>, Vec<_>) =
                found.into_iter().partition(Diagnostic::is_error);
            if errors.is_empty() {
                report.append(&mut others);
                return edition;
            }
            let line_of = |error: &Diagnostic| {
                Some(error.0.place.as_ref().filter(|_| is_in_entry(error))?.line)
            };
            let faulty: HashSet<usize> = errors.iter().filter_map(line_of).collect();
            let count = replacements.len();
            replacements
                .retain(|it| !faulty.contains(&it.entry.source.place(it.entry.span()).line));
            // An error that lies in no entry could come from any of them.
            let is_traced = replacements.len() < count;
            replacements.retain(|_| is_traced);
            for mut error in errors
                .into_iter()
                .filter(|error| !is_traced || is_in_entry(error))
            {
                error.0.message += &match is_traced {
                    true => "; readers see the source of this entry".to_owned(),
                    false => format!(
                        "; this comes from {}, so its readers see the source of the page",
                        catalog.path
                    ),
                };
                report.push(error.with_severity(Severity::Warning));
            }
        }
        Edition::missing()
    }

    /// Returns the files that the translation would have, if it were kept as a page.
    fn translated(&self, path: &str, replacements: &[Replacement<'_>], skipped: &[Span]) -> Stored {
        let (page, mut text, mut copied) = (&self.document.source, Spliced::default(), 0);
        for Replacement {
            span,
            text: translation,
            entry,
        } in replacements
        {
            text.push_file(&Location::new(page, copied..span.start));
            text.push_stand_in(translation, (*entry).clone());
            copied = span.end;
        }
        text.push_file(&Location::new(page, copied..page.text().len()));
        let mut done = Vec::from_iter(replacements.iter().map(|it| &it.span).chain(skipped));
        done.order_by_key(|span| span.start);
        let is_left = |unit: &&Unit| {
            let own = unit.location.span();
            let next = done.get(done.partition_point(|span| span.end <= own.start));
            unit.words > 0 && next.is_none_or(|span| span.start >= own.end)
        };
        let mut record = self.empty_record();
        record.untranslated.extend(
            self.outline()
                .units
                .iter()
                .filter(is_left)
                .map(|unit| unit.stamp),
        );
        let copy = Source::new(page.path(), record.after(page.text()));
        Stored {
            text: Some(text.into_source(path)),
            copy: Some(copy),
        }
    }
}
