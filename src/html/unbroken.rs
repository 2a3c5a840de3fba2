//! Keeps numbers that are joined by hyphens, such as the position 7-5-3, on one line, and flags such as `--out`.

use pulldown_cmark_escape::escape_html_body_text;

use crate::base::text::escape;

/// This many letters fit a line on a phone.
const LONGEST: usize = 24;

/// Escapes a printed value. One that is too long to stay whole may break at its spaces.
pub(super) fn to_html(text: &str) -> String {
    let letters: Vec<char> = text.chars().collect();
    let joins_numbers = |at: &[char]| at[0].is_numeric() && at[1] == '-' && at[2].is_numeric();
    if !letters.windows(3).any(joins_numbers) {
        escape(text).into_owned()
    } else if letters.len() <= LONGEST {
        format!(r#"<span class="unbroken">{}</span>"#, escape(text))
    } else if text.contains(' ') {
        Vec::from_iter(text.split(' ').map(to_html)).join(" ")
    } else {
        escape(text).into_owned()
    }
}

/// Appends the text of inline code. A browser would break the line after the hyphens that start a flag.
pub(super) fn push_code(html: &mut String, code: &str) {
    let is_between_words = |letter: char| !letter.is_ascii_alphanumeric() && letter != '-';
    for piece in code.split_inclusive(is_between_words) {
        let word = piece.trim_end_matches(is_between_words);
        let is_flag =
            word.starts_with('-') && word.len() <= LONGEST && word.contains(char::is_alphabetic);
        html.extend(is_flag.then_some(r#"<span class="unbroken">"#));
        html.push_str(word);
        html.extend(is_flag.then_some("</span>"));
        let _ = escape_html_body_text(&mut *html, &piece[word.len()..]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn code_breaks_between_its_flags() {
        let mut html = String::new();
        push_code(&mut html, "a-b [--base-url=<u> - 1");
        assert_eq!(
            html,
            r#"a-b [<span class="unbroken">--base-url</span>=&lt;u&gt; - 1"#
        );
    }

    #[test]
    fn a_long_list_of_positions_breaks_only_between_them() {
        assert_eq!(to_html("-4 & a-b"), "-4 &amp; a-b");
        assert_eq!(
            to_html("10-20-30-40 & 50-60-70-80"),
            r#"<span class="unbroken">10-20-30-40</span> &amp; <span class="unbroken">50-60-70-80</span>"#
        );
    }
}
