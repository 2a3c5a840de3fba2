//! Finds the character between the cells.

use std::collections::BTreeMap;

use super::numeral::Numeral;
use super::offer;
use super::records::{Row, rows};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Source;
use crate::files::strip_ending;

/// Reads Excel's first line `sep=;`, and returns where the next line starts.
pub(super) fn declared(text: &str) -> Option<(u8, usize)> {
    let line = text.split_inclusive('\n').next()?;
    let (word, rest) = line.trim_start_matches('"').split_at_checked(4)?;
    let (&sign, rest) = rest.as_bytes().split_first()?;
    let is_sign = sign == b'\t' || (sign.is_ascii_punctuation() && sign != b'"');
    let is_alone = rest
        .iter()
        .all(|byte| *byte == sign || b"\",; \t\n".contains(byte));
    (word.eq_ignore_ascii_case("sep=") && is_sign && is_alone).then_some((sign, line.len()))
}

/// Returns the first rows from `start` on, up to a faulty one.
pub(super) fn sample(source: &Source, delimiter: u8, start: usize) -> Vec<Row<'_>> {
    let end = source.text().floor_char_boundary(start + (1 << 18));
    rows(source, delimiter, start..end)
        .map_while(Result::ok)
        .take(200)
        .collect()
}

/// Returns how many rows have the commonest width above 1, and that width.
pub(super) fn usual_width(rows: &[Row<'_>]) -> (usize, usize) {
    let mut counts = BTreeMap::new();
    for row in rows.iter().filter(|row| row.width > 1) {
        *counts.entry(row.width).or_insert(0) += 1;
    }
    counts
        .into_iter()
        .map(|(width, count)| (count, width))
        .max()
        .unwrap_or((0, 1))
}

/// Chooses the delimiter that splits the most rows evenly.
pub(super) fn guess(source: &Source, start: usize) -> Result<u8, Diagnostic> {
    if strip_ending(source.path(), &["tsv"]).is_some() && source.text().contains('\t') {
        return Ok(b'\t');
    }
    let [bars, commas, semicolons, tabs] = b"|,;\t".map(|delimiter| {
        let rows = sample(source, delimiter, start);
        let (even, _) = usual_width(&rows);
        // Bars are more often part of the text, so every row must have them.
        let counts = delimiter != b'|' || even == rows.len();
        (if counts { even } else { 0 }, delimiter)
    });
    let best = [bars, commas, semicolons, tabs]
        .into_iter()
        .max_by_key(|(even, _)| *even);
    let mut lines = source.text()[start..]
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .take(200);
    let name = lines.next().unwrap_or_default();
    match best {
        // One column of decimal commas has no comma in its name.
        Some((1.., b','))
            if !name.contains(',') && lines.all(|line| Numeral::of(line).is_some()) =>
        {
            Ok(b';')
        }
        Some((1.., b';')) if commas.0 == semicolons.0 && lines.any(has_bare_comma) => {
            let error = Diagnostic::error(
                Code::Data,
                "both commas and semicolons split these rows evenly",
            );
            let hint = offer("`delimiter = \",\"` or `delimiter = \";\"`");
            Err(error.at(source, start..start + name.len()).hint(hint))
        }
        Some((1.., delimiter)) => Ok(delimiter),
        _ => Ok(b','),
    }
}

/// Returns whether some comma is neither inside a number nor before a space.
fn has_bare_comma(line: &str) -> bool {
    line.as_bytes().windows(3).any(|three| {
        let is_in_number = three[0].is_ascii_digit() && three[2].is_ascii_digit();
        three[1] == b',' && three[2] != b' ' && !is_in_number
    })
}
