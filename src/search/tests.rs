//! Reads the published files back, and holds them against the text.
#![cfg(feature = "search")]

use proptest::prelude::*;
use serde_json::Value;

use super::*;

const ENGLISH: [(&str, &str); 1] = [("en", "en/")];

fn indexed(pages: &[(String, String)], languages: &[(&str, &str)], earlier: &Index) -> Index {
    let file = |(path, text): &(String, String)| {
        let html = format!("<main data-pagefind-body>{text}</main>");
        (path.clone(), html.into_bytes().into())
    };
    let site = Searched {
        files: &pages.iter().map(file).collect(),
        texts: &Texts::new(),
        languages: &Vec::from_iter(languages.iter().map(|(tag, it)| (*tag, it.to_string()))),
    };
    index(site, earlier).unwrap()
}

fn fresh(pages: &[(String, String)]) -> Index {
    indexed(pages, &ENGLISH, &Index::default())
}

fn pages(texts: &[(&str, &str)]) -> Vec<(String, String)> {
    Vec::from_iter(texts.iter().map(|it| (it.0.into(), it.1.into())))
}

fn bytes(index: &Index) -> BTreeMap<&str, Vec<u8>> {
    let files = index.files.iter();
    BTreeMap::from_iter(files.map(|(path, it)| (&**path, it.read().unwrap().into_owned())))
}

/// Returns the files of one kind by their numbers.
fn series(index: &Index, kind: &str) -> BTreeMap<u64, Value> {
    let file = |(path, bytes): (&str, Vec<u8>)| {
        let name = path.strip_prefix(&format!("{FOLDER}{kind}/"))?;
        let number = name.strip_suffix(".json")?.split_once('-')?.1;
        Some((number.parse().ok()?, serde_json::from_slice(&bytes).ok()?))
    };
    bytes(index).into_iter().filter_map(file).collect()
}

fn entries(index: &Index) -> Vec<Value> {
    let shards = series(index, "terms").into_values();
    Vec::from_iter(shards.flat_map(|shard| shard.as_array().unwrap().clone()))
}

fn unpack(packed: &Value) -> Vec<u32> {
    let numbers = packed.as_str().unwrap().split_inclusive(|c| c < ']');
    let digit = |byte: u8| u32::from(byte - if byte < b']' { b';' } else { b']' });
    let number = |it: &str| it.bytes().rev().fold(0, |sum, byte| 32 * sum + digit(byte));
    numbers.map(number).collect()
}

/// Returns each section that an entry names, whether its heading has the term, and the positions.
fn places(index: &Index, entry: &Value) -> Vec<(u32, bool, Vec<u32>)> {
    let gaps = match entry[4].as_u64() {
        Some(file) => unpack(&series(index, "positions")[&file]),
        None => unpack(&entry[4]),
    };
    let (mut numbers, mut gaps) = (unpack(&entry[3]).into_iter(), gaps.into_iter());
    let (mut section, mut places) = (0, Vec::new());
    while let Some(number) = numbers.next() {
        section += number / 4;
        let count = (number & 2 != 0).then(|| numbers.next().unwrap());
        let positions = gaps.by_ref().take(count.unwrap_or(1) as usize);
        let positions = positions.scan(0, |sum, gap| {
            *sum += gap;
            Some(*sum)
        });
        places.push((section, number & 1 != 0, positions.collect()));
    }
    places
}

proptest! {
    #![proptest_config(crate::testing::seeded(3))]

    /// There are sections enough for three threads, and `a` is common enough for a file of its positions.
    #[test]
    fn the_index_has_each_word_where_it_stands_whatever_the_threads(
        sections in prop::collection::vec(prop::collection::vec("a|A|á|[b-e]{1,4}", 1..24), 2100),
    ) {
        let mut expected = BTreeMap::<String, BTreeMap<u32, Vec<u32>>>::new();
        let mut html = String::new();
        for (section, words) in (1..).zip(&sections) {
            html += &format!("<h2 id=s>{}</h2>{}", words[0], words[1..].join(" "));
            // Four positions stay free after the heading.
            for (position, word) in [0].into_iter().chain(5..).zip(words) {
                let term = expected.entry(word.to_lowercase().replace('á', "a")).or_default();
                term.entry(section).or_default().push(position);
            }
        }
        let with = |threads| {
            crate::base::parallel::with_threads(threads, || fresh(&pages(&[("en/index.html", &html)])))
        };
        let index = with(3);
        prop_assert!(bytes(&index) == bytes(&with(1)));
        prop_assert!(series(&index, "terms").len() > 1 && series(&index, "positions").len() == 1);

        let words = entries(&index).into_iter().filter(|entry| entry[3] != "");
        let found = words.map(|entry| (entry[0].as_str().unwrap().to_owned(), places(&index, &entry)));
        let expected = expected.into_iter().map(|(term, sections)| {
            let places = sections.into_iter().map(|(section, at)| (section, at[0] == 0, at));
            (term, Vec::from_iter(places))
        });
        prop_assert!(found.eq(expected));
    }
}

#[test]
fn a_stem_and_its_forms_name_each_other() {
    let index = fresh(&pages(&[("en/index.html", "Ponies, a pony")]));
    let linked = entries(&index).into_iter();
    assert_eq!(
        Vec::from_iter(linked.map(|it| json!([it[0], it[1], it[2]]))),
        [
            json!(["a", "", ""]),
            json!(["poni", "", "ponies pony"]),
            json!(["ponies", "poni", ""]),
            json!(["pony", "poni", ""])
        ]
    );
}

#[test]
fn terms_are_in_the_order_in_which_javascript_compares_them() {
    let index = fresh(&pages(&[("en/index.html", "﨑 🚀 石 z")]));
    let terms = Vec::from_iter(entries(&index).into_iter().map(|it| it[0].clone()));
    assert_eq!(terms, ["z", "石", "🚀", "﨑"]);
}

#[test]
fn an_edit_renames_the_text_of_a_few_pages_alone() {
    let page = |number| (format!("en/p{number}/index.html"), "stones ".repeat(500));
    let mut pages = Vec::from_iter((0..200).map(page));
    let before = fresh(&pages);
    pages[100].1 += "<h2 id=more>More</h2>";
    let after = fresh(&pages);
    let texts = Vec::from_iter(after.files.keys().filter(|path| path.contains("/text/")));
    let renamed = texts.iter().filter(|it| !before.files.contains_key(**it));
    assert_eq!(texts.len(), 200);
    assert!((1..60).contains(&renamed.count()));
}

#[test]
fn a_language_is_reused_only_while_its_text_is_the_same() {
    let languages = [("en", "en/"), ("de", "de/")];
    let old = pages(&[("de/index.html", "Haufen"), ("en/index.html", "heap")]);
    let new = pages(&[("de/index.html", "Haufen"), ("en/index.html", "stone")]);
    let earlier = indexed(&old, &languages, &Index::default());
    let later = indexed(&new, &languages, &earlier);
    let is_reused = |at: usize| Arc::ptr_eq(&earlier.parts[at], &later.parts[at]);
    assert_eq!([is_reused(0), is_reused(1)], [false, true]);
    assert!(bytes(&later) == bytes(&indexed(&new, &languages, &Index::default())));
}

#[test]
fn a_language_at_the_root_does_not_take_the_pages_of_the_others() {
    let pages = pages(&[("de/a.html", "Haufen"), ("design/index.html", "heap")]);
    let index = indexed(&pages, &[("en", ""), ("de", "de/")], &Index::default());
    let texts = |at: usize| {
        let files = index.parts[at].files.iter();
        let texts = files.filter(|(path, _)| path.contains("/text/"));
        Vec::from_iter(texts.map(|(_, it)| String::from_utf8(it.read().unwrap().into()).unwrap()))
    };
    assert_eq!(texts(0), [r#"[["design/","",[["","","heap"]]]]"#]);
    assert_eq!(texts(1), [r#"[["a.html","",[["","","Haufen"]]]]"#]);
}
