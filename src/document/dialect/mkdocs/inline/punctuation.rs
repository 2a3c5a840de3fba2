//! Turns what a keyboard has into a typesetter's signs: `"a" -- b...` into “a” – b…, and `(c)` into ©.

use pulldown_cmark::{Event, Parser};
use regex::Regex;

use crate::document::dialect::Dialect;
use crate::document::dialect::inlines::{Found, Inlines, replace};
use crate::document::dialect::mkdocs::extensions::Extension;
use crate::document::tree::{Kind, Node, Style};

/// The opening and the closing double quote, and then the single ones, as in CLDR. Other languages have the English.
const QUOTES: [(&str, [&str; 4]); 9] = [
    ("bg cs de et hr is lt sk sl", ["„", "“", "‚", "‘"]),
    ("be ru uk", ["«", "»", "„", "“"]),
    ("ca el es it", ["«", "»", "“", "”"]),
    ("fr", ["«\u{202f}", "\u{202f}»", "“", "”"]),
    ("pl ro", ["„", "”", "«", "»"]),
    ("hu", ["„", "”", "»", "«"]),
    ("nb nn no", ["«", "»", "‘", "’"]),
    ("fi sv", ["”", "”", "’", "’"]),
    ("ja", ["「", "」", "『", "』"]),
];
const ENGLISH: [&str; 4] = ["“", "”", "‘", "’"];

/// Each run of marks, its sign, and smarty's option for it and name for it.
const RUNS: [(&str, &str, &str, &str); 5] = [
    ("--", "–", "smart_dashes", "ndash"),
    ("---", "—", "smart_dashes", "mdash"),
    ("...", "…", "smart_ellipses", "ellipsis"),
    ("<<", "«", "smart_angled_quotes", "left-angle-quote"),
    (">>", "»", "smart_angled_quotes", "right-angle-quote"),
];

struct Signs {
    quotes: Option<[String; 4]>,
    runs: Vec<(&'static str, String)>,
}

impl Dialect {
    /// Adds dashes, ellipses, and the quotes of each page's language.
    pub(crate) fn add_smart_punctuation(&mut self) {
        self.passes.push(Box::new(|root, page| {
            let language = page
                .language(&root.location)
                .and_then(|tag| tag.split('-').next());
            let is_its = |(tags, _): &&(&str, _)| tags.split(' ').any(|it| Some(it) == language);
            let quotes = QUOTES.iter().find(is_its).map_or(ENGLISH, |it| it.1);
            let signs = Signs {
                quotes: Some(quotes.map(String::from)),
                runs: RUNS[..3].iter().map(|it| (it.0, it.1.into())).collect(),
            };
            signs.set(root);
        }));
    }
}

pub(in super::super) fn smarty(dialect: &mut Dialect, extension: &mut Extension<'_>) {
    let sign = |name: &str, default: &str| {
        let written = extension.options["substitutions"][name].as_str();
        written.map_or(default.to_owned(), without_entities)
    };
    let names = ["left-double", "right-double", "left-single", "right-single"];
    let quotes = std::array::from_fn(|at| sign(&format!("{}-quote", names[at]), ENGLISH[at]));
    let is_on = |option| extension.is_on(option, option != "smart_angled_quotes");
    let runs = RUNS.iter().filter(|it| is_on(it.2));
    let signs = Signs {
        quotes: is_on("smart_quotes").then_some(quotes),
        runs: runs.map(|it| (it.0, sign(it.3, it.1))).collect(),
    };
    dialect
        .passes
        .push(Box::new(move |root, _| signs.set(root)));
}

fn without_entities(written: &str) -> String {
    let text = |event| match event {
        Event::Text(text) => Some(text.into_string()),
        _ => None,
    };
    Parser::new(written).filter_map(text).collect()
}

impl Signs {
    const MARKS: [char; 6] = ['"', '\'', '-', '.', '<', '>'];

    fn set(&self, root: &mut Node) {
        replace(root, &|it| it.contains(Self::MARKS), &mut |it| {
            self.find(it)
        });
    }

    fn find(&self, inlines: &Inlines<'_>) -> Found {
        let (text, mut found, mut end) = (&inlines.text, Found::new(), 0);
        // Where the last opening quote ended, and whether a single one is still open.
        let (mut opened, mut in_single) = (0, false);
        while let Some(start) = text[end..].find(Self::MARKS).map(|at| end + at) {
            let (mark, after) = text[start..].split_at(1);
            end = start + 1;
            let sign = match (mark, &self.quotes) {
                ("\"" | "'", Some(quotes)) => {
                    let is_gap = |c: char| c.is_whitespace() || "([{-–—/".contains(c);
                    let opens = (start == opened || text[..start].ends_with(is_gap))
                        && after.starts_with(|c: char| !c.is_whitespace());
                    let is_decade =
                        matches!(after.as_bytes(), [b'0'..=b'9', b'0'..=b'9', b's', ..]);
                    let closes_single = in_single && !after.starts_with(char::is_alphanumeric);
                    let index = match mark {
                        "\"" => Some(usize::from(!opens)),
                        _ if opens && !is_decade => Some(2),
                        _ => closes_single.then_some(3),
                    };
                    opened = if opens { end } else { opened };
                    in_single = index == Some(2) || in_single && index != Some(3);
                    Some(index.map_or("’", |index| &quotes[index]))
                }
                _ => {
                    end = text.len() - after.trim_start_matches(mark).len();
                    let run = self.runs.iter().find(|(run, _)| **run == text[start..end]);
                    run.map(|(_, sign)| sign.as_str())
                }
            };
            found.extend(sign.map(|sign| inlines.respelled(start..end, sign)));
        }
        found
    }
}

/// The option of smartsymbols for each symbol, how it is typed, and the symbol.
const SYMBOLS: [(&str, &str, &str); 8] = [
    ("trademark", "(tm)", "™"),
    ("copyright", "(c)", "©"),
    ("registered", "(r)", "®"),
    ("plusminus", "+/-", "±"),
    ("notequal", "=/=", "≠"),
    ("care_of", "c/o", "℅"),
    ("arrows", "<--> --> <--", "↔→←"),
    (
        "fractions",
        "1/2 1/3 2/3 1/4 3/4 1/5 2/5 3/5 4/5 1/6 5/6 1/8 3/8 5/8 7/8",
        "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞",
    ),
];

pub(in super::super) fn smartsymbols(dialect: &mut Dialect, extension: &mut Extension<'_>) {
    let chosen = SYMBOLS.iter().filter(|it| extension.is_on(it.0, true));
    let symbols = Vec::from_iter(chosen.flat_map(|it| it.1.split(' ').zip(it.2.chars())));
    // A longer arrow, number or path is matched whole, and so is none of the symbols.
    let candidates = r"\((?:tm|c|r)\)|\+/-|=/=|<?-{2,}>?|[0-9A-Za-z_/]+(?:[.,:][0-9A-Za-z_/]+)*";
    let ordinal = r"^(?:[1-9][0-9]*)?(?:1[1-3]th|[04-9]th|1st|2nd|3rd)$";
    let [candidates, ordinal] =
        [candidates, ordinal].map(|it| Regex::new(it).expect("the pattern is valid"));
    let has_ordinals = extension.is_on("ordinal_numbers", true);
    let find = move |inlines: &Inlines<'_>| -> Found {
        let read = |found: regex::Match<'_>| {
            let typed = found.as_str();
            if has_ordinals && typed.starts_with(char::is_numeric) && ordinal.is_match(typed) {
                let (ending, kind) = (
                    found.end() - 2..found.end(),
                    Kind::Styled(Style::Superscript),
                );
                return Some(inlines.node(ending.clone(), kind, inlines.slice(ending)));
            }
            let (_, symbol) = symbols.iter().find(|it| it.0 == typed)?;
            Some(inlines.respelled(found.range(), &symbol.to_string()))
        };
        candidates
            .find_iter(&inlines.text)
            .filter_map(read)
            .collect()
    };
    let sign = |text: &str| text.contains(|c: char| c.is_ascii_digit() || "(/-".contains(c));
    dialect.passes.push(Box::new(move |root, _| {
        replace(root, &sign, &mut |it| find(it))
    }));
}
