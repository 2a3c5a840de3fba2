//! The ids of headings, as the extension `toc` makes them.

use icu_normalizer::{ComposingNormalizerBorrowed, DecomposingNormalizerBorrowed};
use icu_properties::CodePointMapData;
use icu_properties::props::{GeneralCategory, GeneralCategoryGroup};
use regex::Regex;
use serde_json::Value;

use super::extensions::Extension;
use crate::document::dialect::Dialect;
use crate::document::tree::Kind;

/// Makes an id from a heading's words.
pub(super) type Slugify = Box<dyn Fn(&str) -> String + Send + Sync>;

pub(super) fn toc(dialect: &mut Dialect, extension: &mut Extension<'_>) {
    let separator = extension.options["separator"].as_str().unwrap_or("-");
    let known = slugify(&extension.options["slugify"], separator);
    extension.is_partly_read = known.is_none();
    let slugify = known.unwrap_or_else(|| markdown(true, separator));
    dialect.heading_id = Box::new(move |words, tries| {
        let slug = slugify(words);
        // A repeated `step_2` counts on, to `step_3`.
        let counted = slug.rsplit_once('_').filter(|_| tries > 0);
        let counted = counted.and_then(|(stem, count)| Some((stem, count.parse::<u32>().ok()?)));
        let (stem, count) = counted.unwrap_or((&slug, slug.is_empty().into()));
        match tries + count as usize {
            0 => slug,
            number => format!("{stem}_{number}"),
        }
    });
    // Without `generic`, arithmatex writes a formula twice: as a preview, and for MathJax.
    let formulas = extension.all.get("pymdownx.arithmatex");
    let is_twice = formulas.is_some_and(|it| it["generic"] != true && it["preview"] != false);
    dialect.words_for_id = Box::new(move |node| match &node.kind {
        Kind::Formula(formula) => Some(formula.latex.repeat(1 + usize::from(is_twice))),
        Kind::FootnoteReference { .. } => Some(String::new()),
        _ => None,
    });
}

/// Returns the function that the option `slugify` names, unless it is the project's own.
pub(super) fn slugify(option: &Value, separator: &str) -> Option<Slugify> {
    let name = option.as_str().or(option["!"].as_str());
    let (package, name) = name.map_or(Some(("markdown", "slugify")), |it| it.rsplit_once('.'))?;
    let case = match (package.split('.').next()?, name) {
        ("markdown", _) => return Some(markdown(name == "slugify", separator)),
        ("pymdownx", "slugify") => option["kwds"]["case"].as_str().unwrap_or("none"),
        ("pymdownx", "uslugify" | "uslugify_encoded") => "lower",
        ("pymdownx", "gfm" | "gfm_encoded") => "lower-ascii",
        ("pymdownx", _) => "none",
        _ => return None,
    };
    Some(pymdownx(case, &option["kwds"], separator))
}

/// "Café & bar" is `cafe-bar`, or `café-bar` where it need not be ASCII.
fn markdown(is_ascii: bool, separator: &str) -> Slugify {
    const KEPT: GeneralCategoryGroup =
        GeneralCategoryGroup::Letter.union(GeneralCategoryGroup::Number);
    let is_kept = |c| KEPT.contains(CodePointMapData::<GeneralCategory>::new().get(c));
    let separator = separator.to_owned();
    Box::new(move |words| {
        let mut words = words.to_owned();
        if is_ascii {
            words = DecomposingNormalizerBorrowed::new_nfkd()
                .normalize(&words)
                .into();
            words.retain(|c| c.is_ascii());
        }
        words.retain(|c| is_kept(c) || c.is_whitespace() || matches!(c, '_' | '-'));
        let (mut slug, mut follows_gap) = (String::new(), false);
        for c in words.trim().to_lowercase().chars() {
            let is_gap = c.is_whitespace() || separator.contains(c);
            if !is_gap {
                slug.push(c);
            } else if !follows_gap {
                slug += &separator;
            }
            follows_gap = is_gap;
        }
        slug
    })
}

/// "Café & bar" is `Café--bar`. An id is never percent-encoded, since a browser decodes the link to it.
fn pymdownx(case: &str, options: &Value, separator: &str) -> Slugify {
    let marks = if options["keep_marks"] == true {
        r"\pM"
    } else {
        ""
    };
    let dropped =
        Regex::new(&format!(r"</?[^>]*>|[^\pL\pN{marks}_ -]")).expect("the pattern is valid");
    let [case, separator] = [case, separator].map(str::to_owned);
    let form = options["normalize"].as_str().unwrap_or_default().to_owned();
    Box::new(move |words| {
        let words = match &*form {
            "NFD" => DecomposingNormalizerBorrowed::new_nfd().normalize(words),
            "NFKD" => DecomposingNormalizerBorrowed::new_nfkd().normalize(words),
            "NFKC" => ComposingNormalizerBorrowed::new_nfkc().normalize(words),
            _ => ComposingNormalizerBorrowed::new_nfc().normalize(words),
        };
        let words = match &*case {
            "lower" => words.to_lowercase(),
            "fold" => words.to_lowercase().replace('ß', "ss").replace('ς', "σ"),
            "lower-ascii" => words.to_ascii_lowercase(),
            _ => words.into_owned(),
        };
        dropped
            .replace_all(words.trim(), "")
            .replace(' ', &separator)
    })
}
