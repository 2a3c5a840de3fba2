//! The syntax of MkDocs within running text.
//!
//! | | Reads |
//! |---|---|
//! | `attribute_lists` | `[Start](a.md){ .md-button }` |
//! | `emoji`, `keys` | `:smile:`, `:material-check:`, `++ctrl+c++` |
//! | `marks` | `==new==`, `x^2^`, `H~2~O`, `{++added++}` |
//! | `abbreviations` | `*[HTML]: Hypertext Markup Language` |
//! | `punctuation` | `"quotes"`, `--`, `(c)` |
//! | `magiclink` | bare addresses, `#12`, `@name` |
//! | `rules` | what Python-Markdown reads unlike CommonMark, such as `[a](my file.md)` |
//!
//! Each is a `Pass` over the finished tree, and `EXTENSIONS` gives their order. Our own dialect borrows some.

pub(super) mod abbreviations;
pub(crate) mod attribute_lists;
pub(crate) mod emoji;
pub(crate) mod keys;
pub(super) mod magiclink;
pub(super) mod marks;
pub(crate) mod punctuation;
pub(super) mod rules;

use super::extensions::Extension;

impl Extension<'_> {
    /// Reads an option that is true or false. Python also takes `yes`, `off` and the like.
    fn is_on(&self, option: &str, default: bool) -> bool {
        let written = self.options[option].to_string().to_lowercase();
        match written.trim_matches('"') {
            "null" => default,
            word => !["false", "no", "n", "off", "0", "none"].contains(&word),
        }
    }
}
