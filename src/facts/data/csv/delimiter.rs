//! Finds the character between the cells.

use regex::Regex;

use super::numbers::is_number;
use super::records::Records;
use super::{SAMPLE, settings_hint};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Source;
use crate::files::strip_ending;

/// Reads Excel's first line `sep=;`, and returns where the next line starts.
pub(super) fn declared(text: &str) -> Option<(u8, usize)> {
    let line = Regex::new(r#"(?-u)^"?(?i:sep)=([\t[:punct:]--"])[",;| \t]*\n"#).ok()?;
    let found = line.captures(text)?;
    Some((found[1].as_bytes()[0], found[0].len()))
}

/// Chooses the delimiter that splits the most rows.
pub(super) fn guess(source: &Source, start: usize) -> Result<u8, Diagnostic> {
    let text = &source.text()[start..];
    if strip_ending(source.path(), &["tsv"]).is_some() && text.contains('\t') {
        return Ok(b'\t');
    }
    let splits = b"|,;\t".map(|sign| {
        let mut records = Records::new(source);
        // A fault is reported later, if this delimiter is the right one.
        let (rows, _) = records.rows(sign, start, SAMPLE);
        let split = rows.iter().filter(|row| row.width > 1).count();
        // A `|` is often just part of a text, so it counts only if it splits every row.
        let counts = sign != b'|' || split == rows.len();
        (if counts { split } else { 0 }, sign)
    });
    let [_, (commas, _), ..] = splits;
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let mut lines = lines.take(SAMPLE);
    // A comma straight before a letter is neither a decimal mark nor punctuation, so it is a
    // delimiter.
    let joins_words = |line: &str| {
        let mut rests = line.split(',').skip(1);
        rests.any(|rest| rest.starts_with(char::is_alphabetic))
    };
    match splits.into_iter().max_by_key(|(rows, _)| *rows) {
        Some((rows @ 1.., b';')) if rows == commas && lines.any(joins_words) => {
            let message = "both commas and semicolons split these rows";
            let error = Diagnostic::error(Code::Data, message).at(source, start..start);
            Err(error.hint(settings_hint(r#"`delimiter = ","` or `delimiter = ";"`"#)))
        }
        // A first line without a comma, over lines such as `1,5`, is one column of decimals. It is
        // split at `;`, which leaves it whole.
        Some((1.., b','))
            if lines.next().is_some_and(|name| !name.contains(',')) && lines.all(is_number) =>
        {
            Ok(b';')
        }
        Some((1.., delimiter)) => Ok(delimiter),
        _ => Ok(b','),
    }
}
