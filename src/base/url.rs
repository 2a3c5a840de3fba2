//! Converts between the paths of the output and the URLs that lead to them.

use std::borrow::Cow;

use memchr::memchr;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::base::text::{composed, has_byte};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'-')
    .remove(b'_')
    .remove(b'.')
    .remove(b'~');

pub(crate) fn encode(path: &str) -> String {
    encoded(path).into_owned()
}

fn encoded(path: &str) -> Cow<'_, str> {
    utf8_percent_encode(path, ESCAPED).into()
}

pub(crate) fn decode(url: &str) -> String {
    if !has_byte(url, |byte| (byte == b'%') | !byte.is_ascii()) {
        return url.to_owned();
    }
    composed(&percent_decode_str(url).decode_utf8_lossy()).into_owned()
}

/// Splits a URL into the path, the query with its `?`, and the fragment without its `#`.
pub(crate) fn split(url: &str) -> (&str, &str, &str) {
    let (rest, fragment) = url.split_at(memchr(b'#', url.as_bytes()).unwrap_or(url.len()));
    let (path, query) = rest.split_at(memchr(b'?', rest.as_bytes()).unwrap_or(rest.len()));
    (path, query, fragment.get(1..).unwrap_or_default())
}

/// Returns the way from a page up to the root. It is never empty, since an empty link leads to the page itself.
pub(crate) fn to_root(address: &str) -> String {
    relative(address, "")
}

/// Returns the shortest URL that leads from the page or file at `from` to `path`.
pub(crate) fn relative(from: &str, path: &str) -> String {
    let common = from.bytes().zip(path.bytes()).take_while(|(a, b)| a == b);
    let (start, rest) = from.as_bytes().split_at(common.count());
    let shared = start.iter().rposition(|it| *it == b'/');
    let climbs = rest.iter().filter(|it| **it == b'/').count();
    let down = encoded(&path[shared.map_or(0, |slash| slash + 1)..]);
    let mut url = String::with_capacity(3 * climbs + down.len());
    url.extend(std::iter::repeat_n("../", climbs));
    url += &down;
    if url.is_empty() { "./".into() } else { url }
}

/// Returns the scheme of a URL in lower case.
///
/// Like a browser, it skips leading white space and any control characters.
pub(crate) fn scheme(url: &str) -> Option<String> {
    let scheme: String = url[..memchr(b':', url.as_bytes())?]
        .trim_start()
        .chars()
        .filter(|c| !c.is_control())
        .collect();
    let is_scheme = scheme.starts_with(|c: char| c.is_ascii_alphabetic())
        && scheme
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c));
    is_scheme.then(|| scheme.to_ascii_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn relative_urls_climb_no_further_than_they_must() {
        assert_eq!(relative("en/nim/", "en/huffman/"), "../huffman/");
        assert_eq!(relative("de/nim/", "en/a b?.png"), "../../en/a%20b%3F.png");
        assert_eq!(relative("en/nim/", "en/nim/"), "./");
        assert_eq!(relative("en/nim/", "en/nimber/"), "../nimber/");
        assert_eq!(relative("é/a/", "è/a/"), "../../%C3%A8/a/");
        assert_eq!(relative("en/nim.html", "en/nim.html"), "nim.html");
        assert_eq!([to_root(""), to_root("a/b.html")], ["./", "../"]);
    }
}
