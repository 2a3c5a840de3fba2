//! Reads and writes the PO files of GNU gettext.

use std::collections::HashSet;
use std::fmt::Write;
use std::sync::Arc;

use crate::base::diagnostic::{Code, Diagnostic, Severity};
use crate::base::source::{Source, Span};
use crate::base::text::composed;
use crate::document::Location;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Entry {
    /// The `#` lines, which tools keep with the translation.
    pub comments: Vec<String>,
    /// The `#.` lines, which tools keep with the source text.
    pub notes: Vec<String>,
    /// The `#:` lines.
    pub reference: Option<String>,
    /// This is only written.
    pub previous: Option<String>,
    pub is_fuzzy: bool,
    pub context: Option<String>,
    pub source: String,
    pub translation: String,
}

/// An entry of a file, with the first line of its translation.
pub(crate) struct Located {
    pub entry: Entry,
    pub location: Location,
}

impl Entry {
    pub(crate) fn write(&self, po: &mut String) {
        for (prefix, texts) in [
            ("#", &self.comments[..]),
            ("#.", &self.notes),
            ("#:", self.reference.as_slice()),
        ] {
            for line in texts.iter().flat_map(|text| text.lines()) {
                let _ = writeln!(po, "{prefix} {}", line.replace(char::is_control, " "));
            }
        }
        if self.is_fuzzy {
            *po += "#, fuzzy\n";
        }
        let fields = [
            ("#| msgid", self.previous.as_ref()),
            ("msgctxt", self.context.as_ref()),
            ("msgid", Some(&self.source)),
            ("msgstr", Some(&self.translation)),
        ];
        for (keyword, text) in fields
            .into_iter()
            .filter_map(|(keyword, text)| Some((keyword, text?)))
        {
            let mut lines: Vec<String> = text.split_inclusive('\n').map(quoted).collect();
            if lines.len() != 1 {
                lines.insert(0, quoted(""));
            }
            let separator = if keyword.starts_with('#') {
                "\n#| "
            } else {
                "\n"
            };
            let _ = writeln!(po, "{keyword} {}", lines.join(separator));
        }
        po.push('\n');
    }

    /// Returns a field of the header, which is the entry without a source text.
    pub(crate) fn field(&self, name: &str) -> Option<&str> {
        let mut fields = self
            .translation
            .lines()
            .filter_map(|line| line.split_once(':'));
        let (_, value) = fields.find(|(known, _)| known.trim().eq_ignore_ascii_case(name))?;
        Some(value.trim()).filter(|value| !value.is_empty())
    }
}

const ESCAPES: [(char, char); 9] = [
    ('\\', '\\'),
    ('"', '"'),
    ('n', '\n'),
    ('t', '\t'),
    ('r', '\r'),
    ('a', '\x07'),
    ('b', '\x08'),
    ('f', '\x0c'),
    ('v', '\x0b'),
];

fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for c in text.chars() {
        match ESCAPES.iter().find(|(_, meant)| *meant == c) {
            Some((letter, _)) => quoted.extend(['\\', *letter]),
            None => quoted.push(c),
        }
    }
    quoted + "\""
}

/// The part of an entry that the last line belonged to, in the order in which they must come.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
enum Field {
    #[default]
    Comments,
    Context,
    Source,
    Translation,
}

#[derive(Default)]
struct PoReader {
    entries: Vec<(Entry, Span)>,
    entry: Entry,
    field: Field,
    /// The bytes of the field that do not make whole characters yet.
    pending: Vec<u8>,
    /// The first line of the translation that has some of its text.
    line: Span,
}

/// Returns the entries of a file, without the obsolete ones. It stops at the first fault.
pub(crate) fn read(file: &Arc<Source>) -> Result<Vec<Located>, Diagnostic> {
    read_part(file, 0..file.text().len())
}

/// Like `read`, but an entry that cannot be read is only left out, with a warning.
pub(super) fn read_what_is_sound(file: &Arc<Source>, report: &mut Vec<Diagnostic>) -> Vec<Located> {
    let whole = match read(file) {
        Ok(entries) => return entries,
        Err(error) => error,
    };
    let (mut entries, mut faults, mut start) = (Vec::new(), Vec::new(), 0);
    for paragraph in file.text().split_inclusive("\n\n") {
        match read_part(file, start..start + paragraph.len()) {
            Ok(found) => entries.extend(found),
            Err(mut error) => {
                error.0.message += "; readers see the source of this entry";
                faults.push(error);
            }
        }
        start += paragraph.len();
    }
    // An entry that is there twice shows only in the whole file.
    faults.extend(faults.is_empty().then_some(whole));
    report.extend(
        faults
            .into_iter()
            .map(|it| it.with_severity(Severity::Warning)),
    );
    entries
}

fn read_part(file: &Arc<Source>, part: Span) -> Result<Vec<Located>, Diagnostic> {
    let mut reader = PoReader::default();
    let mut span = part.start..part.start;
    for line in file.text()[part].split_inclusive('\n') {
        span = span.end..span.end + line.len();
        reader
            .take(line.trim(), span.clone())
            .map_err(|error| error.at(file, span.clone()))?;
    }
    if !reader.pending.is_empty() {
        return Err(no_character().at(file, span));
    }
    if reader.field != Field::Translation
        && (reader.field != Field::Comments || !reader.entry.notes.is_empty())
    {
        return Err(cut_short("this file ends in the middle of an entry").at(file, span));
    }
    reader.end_entry();
    let mut seen = HashSet::new();
    for (entry, span) in &reader.entries {
        if !seen.insert((&entry.context, &entry.source)) {
            let error = Diagnostic::error(Code::Syntax, "this entry is in the file twice");
            return Err(error.hint("delete one of the two").at(file, span.clone()));
        }
    }
    let locate = |(entry, span)| Located {
        entry,
        location: Location::new(file, span),
    };
    Ok(reader.entries.into_iter().map(locate).collect())
}

pub(super) fn cut_short(message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::Syntax, message)
        .hint("it may have been cut short on its way: save or send the whole file again")
}

impl PoReader {
    fn take(&mut self, line: &str, span: Span) -> Result<(), Diagnostic> {
        if !self.pending.is_empty() && !line.starts_with('"') {
            return Err(no_character());
        }
        if line.is_empty() {
            return Ok(());
        }
        if let Some(comment) = line.strip_prefix('#') {
            self.end_entry();
            self.comment(comment);
            return Ok(());
        }
        let (keyword, strings) = line.split_at(line.find('"').unwrap_or(line.len()));
        match keyword.trim_end() {
            "" if self.field != Field::Comments => {}
            "msgctxt" => self.start(Field::Context)?,
            "msgid" => self.start(Field::Source)?,
            "msgstr" => self.start(Field::Translation)?,
            "msgid_plural" => {
                let error = Diagnostic::error(
                    Code::Syntax,
                    "`proofpress export` writes no entry with `msgid_plural`",
                );
                return Err(error.hint(
                    "plural forms stand inside the braces, as in `{{ count: stone / stones }}`",
                ));
            }
            _ => return Err(malformed("this line is not part of a PO file")),
        }
        if self.field == Field::Translation && self.entry.translation.is_empty() {
            self.line = span;
        }
        let text = match self.field {
            Field::Context => self.entry.context.get_or_insert_default(),
            Field::Source => &mut self.entry.source,
            _ => &mut self.entry.translation,
        };
        unquote(strings, &mut self.pending)?;
        if let Ok(whole) = str::from_utf8(&self.pending) {
            *text += &composed(whole);
            self.pending.clear();
        }
        Ok(())
    }

    fn start(&mut self, field: Field) -> Result<(), Diagnostic> {
        if field != Field::Translation {
            self.end_entry();
        }
        if field <= self.field || (field == Field::Translation && self.field != Field::Source) {
            return Err(malformed("this entry lacks its `msgid` or its `msgstr`"));
        }
        self.field = field;
        Ok(())
    }

    fn comment(&mut self, comment: &str) {
        let mut characters = comment.chars();
        match (characters.next(), characters.as_str().trim()) {
            (Some(',' | '=' | '!'), flags) => {
                self.entry.is_fuzzy |= flags.split([',', ' ', '\t']).any(|flag| flag == "fuzzy")
            }
            (Some(':'), files) => match &mut self.entry.reference {
                Some(earlier) => earlier.extend(["\n", files]),
                none => *none = Some(files.to_owned()),
            },
            (Some('.'), note) => self.entry.notes.push(note.to_owned()),
            // The comments so far belong to an obsolete entry.
            (Some('~'), _) if self.field == Field::Comments => self.entry = Entry::default(),
            (Some('|' | '~'), _) => {}
            _ => self.entry.comments.push(comment.trim().to_owned()),
        }
    }

    fn end_entry(&mut self) {
        if self.field == Field::Translation {
            self.entries
                .push((std::mem::take(&mut self.entry), self.line.clone()));
            self.field = Field::Comments;
        }
    }
}

fn no_character() -> Diagnostic {
    Diagnostic::error(
        Code::Encoding,
        "the text that ends here has escapes that are not UTF-8",
    )
    .hint("type the letters themselves in place of escapes such as \\344")
}

fn malformed(message: &str) -> Diagnostic {
    let hint = r#"a translation is written as msgstr "…", with straight quotes around each line, \" for a quote and \\ for a backslash"#;
    Diagnostic::error(Code::Syntax, message).hint(hint)
}

/// Appends the bytes of one quoted string. They are no text yet: `\303` may end one line, and `\244` start the next.
fn unquote(written: &str, bytes: &mut Vec<u8>) -> Result<(), Diagnostic> {
    let mut rest = written.get(1..).unwrap_or_default();
    loop {
        let no_quote = || malformed("this text has no closing quote; the file may be cut short");
        let (plain, after) = rest.split_at(rest.find(['"', '\\']).ok_or_else(no_quote)?);
        bytes.extend(plain.as_bytes());
        let Some(escape) = after.strip_prefix('\\') else {
            let goes_on = || malformed("this text goes on after its closing quote");
            return (after == "\"").then_some(()).ok_or_else(goes_on);
        };
        let alone = || malformed("this text has a backslash that stands alone");
        let (byte, after) = escaped_byte(escape).ok_or_else(alone)?;
        bytes.push(byte);
        rest = after;
    }
}

/// Reads what follows a backslash, as in `\n`, `\303` or `\xc3`. Also returns the text after it.
fn escaped_byte(escape: &str) -> Option<(u8, &str)> {
    if let Some((_, meant)) = ESCAPES
        .iter()
        .find(|(letter, _)| escape.starts_with(*letter))
    {
        return Some((*meant as u8, &escape[1..]));
    }
    let (digits, radix, most) = match escape.strip_prefix('x') {
        Some(digits) => (digits, 16, usize::MAX),
        None => (escape, 8, 3),
    };
    let length = digits
        .chars()
        .take(most)
        .take_while(|c| c.is_digit(radix))
        .count();
    let byte = u8::from_str_radix(&digits[..length], radix).ok()?;
    (byte != 0).then(|| (byte, &digits[length..]))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn flags_and_escapes_are_read_as_gettext_reads_them() {
        let entry =
            |po: &str| read(&Arc::new(Source::new("a.po", po))).map(|mut all| all.remove(0).entry);
        for flags in [
            "#, fuzzy",
            "#= fuzzy",
            "#, no-wrap fuzzy",
            "#= no-wrap,fuzzy",
        ] {
            assert!(
                entry(&format!("{flags}\nmsgid \"a\"\nmsgstr \"b\"\n"))
                    .unwrap()
                    .is_fuzzy,
                "{flags}"
            );
        }
        for written in [
            r#""\303\2441""#,
            r#""\xc3\xA4\61""#,
            "\"\\303\"\n\"\\2441\"",
        ] {
            assert_eq!(
                entry(&format!("msgid \"a\"\nmsgstr {written}\n"))
                    .unwrap()
                    .translation,
                "ä1"
            );
        }
        for written in [
            r#""\344""#,
            "\"\\344\"\n\nmsgid \"\\244\"\nmsgstr \"\"",
            r#""\0""#,
            r#""\xz""#,
            r#""\777""#,
        ] {
            assert!(
                entry(&format!("msgid \"a\"\nmsgstr {written}\n")).is_err(),
                "{written}"
            );
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]

        #[test]
        fn any_text_is_read_back_as_it_was_written(texts in proptest::array::uniform3("[a я\"\\\\\n\t#]{0,12}"), is_fuzzy: bool) {
            let [context, source, translation] = texts;
            let entry = Entry { context: Some(context), source, translation, is_fuzzy, ..Entry::default() };
            let mut po = String::new();
            entry.write(&mut po);
            prop_assert_eq!(&read(&Arc::new(Source::new("a.po", po))).unwrap()[0].entry, &entry);
        }

        #[test]
        fn no_text_makes_the_reader_panic(text in "(msgid|msgstr|msgctxt|#[~,.|]?|[\"\\\\ \nя]|\"a\"\n){0,16}") {
            let _ = read(&Arc::new(Source::new("a.po", text)));
        }
    }
}
