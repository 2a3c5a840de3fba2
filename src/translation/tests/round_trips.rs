//! Round trips on generated pages that have every kind of block.

use proptest::prelude::*;

use super::{Folder, PATH};
use crate::base::source::Source;
use crate::document::{Document, Kind};
use crate::translation::State;
use crate::translation::outline::Outline;
use crate::translation::po::Entry;

/// `§` stands for a segment, and `¤` for the number of the block.
const BLOCKS: [&str; 24] = [
    "§",
    "§ {{ n¤: a / b }} and\n*more* $x_¤$ `c` &amp;",
    "\\*§",
    "## § {#h¤}",
    "§\n---",
    "- §\n- §\n  - §",
    "1. §\n\n   §\n   on\n\n2. §",
    "> §\n> on\n>\n> - §",
    "| § | § |\n|---|--:|\n| § \\| x | {{ v¤ }} |",
    "```rust\nlet x = ¤;\n```",
    "***",
    "$$\ny = ¤\n$$",
    "![§](figure:f¤)",
    "§[^¤]\n\n[^¤]: §",
    "[§][r¤]\n\n[r¤]: https://example.org/¤",
    "<div>\n§\n</div>",
    ":::note[§]\n§\n:::",
    "> [!NOTE]\n> §",
    "!!! note \"§\"\n\n    §\n    on\n\n    - §",
    ":::tab[§]\n§\n:::\n\n:::tab[§]\n§\n:::",
    ":::theorem[§]{#t¤}\n§\n:::",
    "- [x] §\n- [ ] §",
    "::::details[§]\n:::tip\n§\n:::\n::::",
    "<!-- ¤ -->",
];
const FRONT_MATTER: [&str; 4] = [
    "",
    "# §\n\n",
    "+++\ntitle = \"§\" # kept\n\n[claims]\nc = \"§\"\n+++\n\n",
    "---\ntitle: §\ndescription: >\n  §\nclaims:\n  c: §\ntables: {t: {k: §}}\n---\n\n",
];

/// A block's kind, its number, and how often its text was rewritten.
type Block = (usize, usize, usize);

/// Every segment has the word `english` and a name of its own, so that its translation is plain to tell.
fn page(front: usize, blocks: &[Block]) -> String {
    let letters = |number: usize| char::from(b'a' + number as u8);
    let fill = |pattern: &str, number: usize, version: usize| {
        let mut text = String::new();
        for (index, part) in pattern
            .replace('¤', &number.to_string())
            .split('§')
            .enumerate()
        {
            if index > 0 {
                text += &format!(
                    "english s{}{}{}",
                    letters(number),
                    letters(index),
                    " anew".repeat(version)
                );
            }
            text += part;
        }
        text
    };
    let blocks: Vec<String> = blocks
        .iter()
        .map(|&(kind, number, version)| fill(BLOCKS[kind], number, version))
        .collect();
    format!(
        "{}{}\n\nenglish end\n",
        fill(FRONT_MATTER[front], 25, 0),
        blocks.join("\n\n")
    )
}

fn blocks() -> impl Strategy<Value = Vec<Block>> {
    let kinds = proptest::collection::vec(0..BLOCKS.len(), 1..7);
    kinds.prop_map(|kinds| {
        kinds
            .into_iter()
            .enumerate()
            .map(|(number, kind)| (kind, number, 0))
            .collect()
    })
}

fn translate(entry: &mut Entry) {
    if !entry.is_finished() {
        (entry.translation, entry.is_fuzzy) = (entry.source.replace("english", "deutsch"), false);
    }
}

/// Returns the sorted words of a page, since a footnote or a link's address may stand anywhere.
fn words(text: &str) -> Vec<&str> {
    let is_word = |word: &&str| !word.is_empty() && !word.starts_with("https");
    let body = text
        .lines()
        .filter(|line| !line.starts_with("[r") && !line.starts_with("<!--"));
    let mut words: Vec<&str> = body
        .flat_map(|line| line.split(|c: char| !c.is_alphanumeric()))
        .filter(is_word)
        .collect();
    words.sort_unstable();
    words
}

proptest! {
    #![proptest_config(crate::testing::seeded(200))]

    #[test]
    fn a_page_is_translated_in_two_rounds(front in 0..FRONT_MATTER.len(), blocks in blocks(), mut chosen: u64) {
        let mut folder = Folder { source: page(front, &blocks), ..Folder::default() };
        let mut left = 0;
        let report = folder.exchange(|entry| {
            chosen = chosen.rotate_left(1);
            if chosen % 2 == 0 || entry.source == "english end" { translate(entry) } else { left += 1 }
        });
        prop_assert_eq!(report, []);
        let edition = folder.assess();
        prop_assert_eq!((edition.state, edition.left.segments), (State::Current, left));

        prop_assert_eq!(folder.exchange(translate), []);
        prop_assert_eq!(folder.assess().left.segments, 0);
        let (text, expected) = (folder.text.clone().unwrap(), folder.source.replace("english", "deutsch"));
        let outline = |text: &str| folder.with(|original, _, locale| Outline::of(&original.read(Source::new(PATH, text)), locale));
        prop_assert_eq!(words(&text), words(&expected));
        prop_assert!(outline(&text).says_the_same_as(&outline(&expected)), "{}", text);

        let copy = folder.copy.clone();
        prop_assert_eq!(folder.exchange(|_| ()), []);
        prop_assert_eq!((folder.text, folder.copy), (Some(text), copy));
    }

    #[test]
    fn a_translation_follows_any_edit_of_its_source(
        front in 0..FRONT_MATTER.len(),
        mut blocks in blocks(),
        edits in proptest::collection::vec((0..4, 0..9_usize, 0..BLOCKS.len()), 1..4),
    ) {
        let mut folder = Folder { source: page(front, &blocks), ..Folder::default() };
        folder.exchange(translate);
        for (number, (edit, at, kind)) in (10..).zip(edits) {
            let at = at % blocks.len();
            match edit {
                0 => blocks[at].2 += 1,
                1 if blocks.len() > 1 => drop(blocks.remove(at)),
                2 => blocks.rotate_left(at),
                _ => blocks.insert(at, (kind, number, 0)),
            }
        }
        folder.source = page(front, &blocks);
        // Whatever the edits, readers see the blocks of today's source.
        let shown = folder.assess().translation.unwrap();
        let kinds = |page: &Document| {
            let blocks = page.nodes().filter(|node| node.kind.is_block() && !node.shows_nothing() && !matches!(node.kind, Kind::Paragraph | Kind::Tabs));
            let mut kinds = Vec::from_iter(blocks.map(|node| format!("{:?}", std::mem::discriminant(&node.kind))));
            kinds.sort();
            kinds
        };
        prop_assert_eq!(kinds(&shown), folder.with(|original, _, _| kinds(original.document)));

        prop_assert_eq!(folder.exchange(translate), []);
        let edition = folder.assess();
        let (text, expected) = (folder.text.unwrap(), folder.source.replace("english", "deutsch"));
        prop_assert_eq!((edition.state, edition.left.segments), (State::Current, 0), "{}", text);
        prop_assert_eq!(words(&text), words(&expected), "{}", text);
    }

    #[test]
    fn no_translation_makes_the_import_panic(
        front in 0..FRONT_MATTER.len(),
        blocks in blocks(),
        texts in proptest::collection::vec("(\\{\\{|\\}\\}|<!--|:::|\\+\\+\\+|---|```|\\[\\^1\\]|&auml;|1\\. |\n\n|[\\[\\]()<>|#*$\"'\\\\:\t\r\n aя😀-]){0,9}", 1..4),
    ) {
        let mut folder = Folder { source: page(front, &blocks), ..Folder::default() };
        let mut texts = texts.iter().cycle();
        for _ in 0..2 {
            let is_readable = folder.with(|original, files, locale| original.parse_or_copy(files, PATH, locale).is_ok());
            if is_readable {
                folder.exchange(|entry| entry.translation = texts.next().unwrap().clone());
            }
            folder.with(|original, files, locale| original.assess(files, locale, &mut Vec::new()));
        }
    }
}
