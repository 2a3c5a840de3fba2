//! A site gives away only what its published pages show, unless it says `publish = true`.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use crate::support::{Site, assert_has, assert_lacks};

/// Starts every marker. No language has a word like it, and no stemmer changes it.
const MARK: &str = "zqx";

/// Returns the markers in the names and contents of the published files whose path starts with `folder`.
fn markers(site: &Site, folder: &str) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    let pattern = regex::bytes::Regex::new(&format!("(?i){MARK}([a-z]+?)q")).unwrap();
    for (path, mut bytes) in site.published() {
        bytes.extend(path.bytes());
        for marker in pattern
            .captures_iter(&bytes)
            .filter(|_| path.starts_with(folder))
        {
            found.insert(String::from_utf8_lossy(&marker[1]).to_lowercase());
        }
    }
    found
}

/// Turns each `<name>` into the marker of that name, such as `zqxnameq`.
fn marked(text: &str) -> String {
    let pattern = regex::Regex::new("<([a-z]+)>").unwrap();
    pattern.replace_all(text, format!("{MARK}${{1}}q")).into()
}

fn json_of(site: &Site, module: &str) -> Value {
    serde_json::from_str(&site.read(&format!("public/data/{module}.json"))).unwrap()
}

const STAFF: &str = r#"{
    "title": "<title>", "motto": "<motto>", "key": "<key>", "<keyname>": 1, "words": ["<first>", "<second>"],
    "share": 0.1234987654, "when": "2026-09-01T14:37:59Z",
    "rows": [
        {"name": "<ada>", "team": "<red>", "note": "<notea>", "age": 36, "salary": 987654},
        {"name": "<bob>", "team": "<blue>", "note": "<noteb>", "age": 41, "salary": 1987654}
    ],
    "teams": {"<teama>": {"staff": [{"n": 1}]}, "<teamb>": {"staff": [{"n": 2}]}}
}"#;

/// The digits that only unprinted numbers of `STAFF` have.
const HIDDEN_DIGITS: [&str; 3] = ["987654", "987,654", "37:59"];

/// The values, claims and exhibits of a module that has `STAFF` under the prefix `S.`.
const DEFINITIONS: &str = r#"
[values]
count = "size(S.rows)"
unused = "S.key + ' <unused>'"
everyone = "S.rows"
copies = "S.rows.map(r, r)"
percent = { value = "S.share", format = "percent", digits = 1 }
day = { value = "S.when", format = "date" }

[claims]
paid = "S.rows.all(r, r.salary > 0 && r.note != '')"
keyed = "S.key != '' && percent > 0.0 && day != '' && size(unused) > 0 && size(copies) > 1"
staffed = "S.teams.all(t, S.teams[t].staff.all(s, s.n > 0))"
unlinked = "S.rows[0].salary == 987654 && S.key != '<unlinked>'"

[tables.ages]
rows = "everyone"
sort = "salary"
columns = { name = "name", age = "age" }

[tables.unshown]
rows = "everyone"

[figures.ages]
kind = "bars"
x = "S.rows.map(r, r.team)"
y = "S.rows.map(r, r.age)"

[figures]
grid = { kind = "heatmap", rows = "everyone", x = "name", y = "team", value = "age" }
stack = { kind = "bars", rows = "everyone", x = "name", y = "age", series = "team", stack = true }
spread = { kind = "histogram", rows = "everyone", x = "salary" }

[cards.own]
data = { word = "S.words[1]" }

[cards.still]
data = { people = "everyone", key = "S.key" }
"#;

/// What a page may show of that module, which it cites as `M.`, and the markers that this gives away.
const PARTS: [(&str, &[&str]); 13] = [
    ("{{ M.count }} people, {{ M.percent }} on {{ M.day }}.", &[]),
    ("{{ M.S.title }}", &["title"]),
    ("{{ M.S.words }}", &["first", "second"]),
    ("{{ M.everyone.1.name }}", &["bob"]),
    ("[Paid](claim:M.paid), [keyed](claim:M.keyed).", &[]),
    ("[Staffed](claim:M.staffed).", &[]),
    ("![Ages](table:M.ages)", &["ada", "bob"]),
    ("![Ages](figure:M.ages)", &["red", "blue"]),
    ("![Grid](figure:M.grid)", &["ada", "bob", "red", "blue"]),
    ("![Stack](figure:M.stack)", &["ada", "bob", "red", "blue"]),
    ("![Spread](figure:M.spread)", &[]),
    ("![Own](card:M.own)", &["second"]),
    ("![Still](card:M.still)", &[]),
];

/// Prints one of the facts that a template is handed, and all its other variables whole.
const TEMPLATE: &str = r#"{% extends "default/base.html" %}{% block footer %}
    {% if facts %}{{ facts.S.motto }}{% endif %}
    {{ [site, ui, page, module, translations, breadcrumbs, children, previous, next, catalogue] }}
{% endblock %}"#;

/// Each way for a module to get `STAFF` without publishing it, with the prefix of its facts.
const SOURCES: &[(&str, &str)] = &[
    ("data = 'staff.json'", ""),
    ("from.s.data = '../../.hidden/staff.json'", "s."),
    (
        "publish = true\nfrom.s = { data = 'staff.json', publish = false }",
        "s.",
    ),
    ("publish = true\nfrom.s.module = 'inner'", "s."),
    ("data = 'staff.json'\nfrom.open.module = 'open'", ""),
    (
        "solver = 'nim'\ninput.positions.p = [1]\nfrom.s.data = 'staff.json'",
        "s.",
    ),
    #[cfg(unix)]
    ("command = ['cat', 'staff.json']", ""),
];

/// Files that no published page shows. They all hold markers, or would publish some.
const UNSHOWN: [(&str, &str); 14] = [
    ("content/modules/staff.json", STAFF),
    (".hidden/staff.json", STAFF),
    ("content/modules/inner.toml", "data = 'staff.json'"),
    ("content/modules/open.json", r#"{"n": 1}"#),
    (
        "content/modules/open.toml",
        "data = 'open.json'\npublish = true",
    ),
    (
        "content/modules/<idle>.toml",
        "data = 'staff.json'\npublish = true",
    ),
    (
        "content/modules/<base>.toml",
        "from.s.data = 'staff.json'\npublish = true",
    ),
    (
        "content/modules/<plans>/<next>.toml",
        "from.b.module = '<base>'\npublish = true",
    ),
    (
        "content/en/<plans>/index.md",
        "+++\ndraft = true\naliases = '<alias>'\n+++\n# <draft>\n\n{{ @m.unused }} [So](claim:@m.unlinked)\n",
    ),
    (
        "content/en/<plans>/<next>.md",
        "+++\naliases = '<older>'\n+++\n# <under>\n\n![All](table:@m.unshown) [File](file.txt)\n",
    ),
    ("content/de/<plans>/<next>.md", "# <german>\n"),
    ("content/en/<plans>/file.txt", "<attached>"),
    ("content/en/<plans>/deep/er.md", "# <deeper>\n"),
    ("content/en/public.md", "# Public\n"),
];

const SUMMARY: &str = "[Home](index.md)\n\n- [<label>](<plans>/)\n    - [<inside>](<plans>/<next>.md)\n    \
                       - [Public](public.md)\n- [Staff](m.md)\n";

/// Builds a site that shows `parts` of a module with `source`, and checks which markers get out.
fn assert_only_shown_gets_out((source, prefix): (&str, &str), parts: &[usize], is_own: bool) {
    let site = Site::new(&["en", "de"]);
    site.edit("content/site.toml", "search", "llms_txt = true\nsearch");
    if cfg!(feature = "search") {
        site.edit("content/site.toml", "search = false", "search = true");
    }
    let text = Vec::from_iter(parts.iter().map(|part| PARTS[*part].0)).join("\n\n");
    let text = text
        .replace("S.", prefix)
        .replace("M.", if is_own { "" } else { "@m." });
    let (own, home) = if is_own { (&*text, "") } else { ("", &*text) };
    // The label is of a table that the page does not show.
    let front = "+++\ntables.unshown.name = '{{ unused }}'\n+++\n";
    site.write(
        "content/modules/m.toml",
        marked(&format!("{source}\n{DEFINITIONS}").replace("S.", prefix)),
    )
    .write("content/en/m.md", format!("{front}# Staff\n\n{own}\n"))
    .write(
        "content/en/index.md",
        marked(&format!("# Home\n\n<control>\n\n{home}\n")),
    )
    .write("templates/cards/own.html", "<p>A card</p>")
    .write("static/assets/cards/own.js", "")
    .write("templates/cards/still.html", "{{ shown.people[0].age }}")
    .write("templates/base.html", TEMPLATE.replace("S.", prefix));
    for (path, text) in UNSHOWN {
        site.write(&marked(path), marked(text));
    }
    if parts.len().is_multiple_of(2) {
        site.write("content/en/SUMMARY.md", marked(SUMMARY));
    }
    site.run("build --allow-commands").exits(0);

    let shown = parts.iter().flat_map(|part| PARTS[*part].1);
    let mut shown: BTreeSet<String> = shown.map(|name| (*name).to_owned()).collect();
    assert_eq!(markers(&site, "data/"), shown, "{source}");
    shown.extend(["control".into(), "motto".into()]);
    assert_eq!(markers(&site, ""), shown, "{source}");
    if cfg!(feature = "search") {
        assert!(markers(&site, "search-index/terms/").contains("control"));
    }
    for (path, bytes) in site.published() {
        for digits in HIDDEN_DIGITS
            .iter()
            .filter(|_| !path.starts_with("assets/"))
        {
            assert_lacks(&String::from_utf8_lossy(&bytes), digits);
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 3, rng_seed: RngSeed::Fixed(753), failure_persistence: None, max_shrink_iters: 0, ..Config::default() })]

    #[test]
    fn no_marker_gets_out_that_no_page_shows(
        choices in prop::collection::vec(
            (prop::sample::subsequence(Vec::from_iter(0..PARTS.len()), 2..=7), any::<bool>()),
            SOURCES.len(),
        )
    ) {
        for (source, (parts, is_own)) in SOURCES.iter().zip(choices) {
            assert_only_shown_gets_out(*source, &parts, is_own);
        }
    }
}

#[test]
fn a_markdown_copy_has_no_marker_that_its_page_hides() {
    let module = "data = 'staff.json'\n[claims]\npaid = \"key != '<expression>'\"";
    let page = "+++\n# <remark>\nextra.note = '<extra>'\nclaims.paid = '<sentence>'\nmacros.unused = '<macro>'\n+++\n\
                # <heading>\n\n<!-- <comment> -->\n\n{{ title }} is <!-- <inline> -->[paid](claim:paid): $x % <latex>\ny$.\n\n\
                [unused]: https://example.org/<reference>\n\n[^unused]: <footnote>\n\n\
                ```text save=\"a.txt\" hidden\n<setup>\n```\n\n\
                ```text hidelines=!\n!<line>\na\n```\n\n*<listed>*{ style=\"display:none\" }\n\n\
                <div hidden><b class=x><attribute></b></div>\n\n<p style=\"display: none\"><styled></p>\n\n\
                <script type=module>// <code></script>\n";
    let site = staff_site(&marked(module), "");
    site.edit(
        "content/site.toml",
        "search",
        "llms_txt = true\nraw_html = true\nsearch",
    )
    .write("content/modules/staff.json", marked(STAFF))
    .write("content/en/m.md", marked(page))
    .write(
        "content/en/draft.md",
        marked("+++\ndraft = true\n+++\n# <draft>\n"),
    );
    site.run("build --allow-commands").exits(0);
    assert_eq!(
        Vec::from_iter(markers(&site, "en/m/index.md")),
        ["heading", "title"]
    );
    assert_eq!(Vec::from_iter(markers(&site, "en/index.md")), ["heading"]);
    assert_eq!(Vec::from_iter(markers(&site, "llms.txt")), ["heading"]);
    assert!(!site.has("public/en/draft"));
}

#[test]
fn a_markdown_copy_of_a_mkdocs_page_has_no_marker_that_the_page_hides() {
    let page = "# <heading>\n\n<block>\n{ hidden }\n\n<styled>\n{ style=\"display:none\" }\n\n\
                A *<word>*{ style=\"color: red; Visibility: hidden\" }, *<inline>*{ hidden } and *<red>*{ style=\"color: red\" }.\n\n\
                ## <section> { style=\"display: none\" }\n\n- <item>\n  { hidden }\n\n\
                B {--<deleted>--} {>><comment><<} {~~<old>~><new>~~}.\n\n{--\n\n<paragraph>\n\n--}\n";
    let site = Site::blank();
    let config = "site_name: T\nsite_dir: public\nmarkdown_extensions: [attr_list, {pymdownx.critic: {mode: accept}}]\n";
    site.write("mkdocs.yml", config)
        .write("proofpress.toml", "llms_txt = true\n")
        .write("docs/index.md", marked(page));
    site.run("build").exits(0);
    let shown = Vec::from_iter(markers(&site, "index.md"));
    assert_eq!(shown, ["heading", "new", "red"]);

    // Here the page shows an editor's marks, and the copy must not pass them off as its text.
    site.edit("mkdocs.yml", "accept", "view")
        .write("docs/index.md", "A {--b--} {>>c<<}.\n");
    site.run("build").exits(0);
    assert_has(&site.read("public/index.md"), r"A ~~b~~ /\* c \*/.");
}

fn staff_site(module: &str, text: &str) -> Site {
    let site = Site::new(&["en"]);
    site.write("content/modules/staff.json", STAFF.replace(['<', '>'], ""))
        .write("content/modules/m.toml", module)
        .write("content/en/m.md", format!("# Staff\n\n{text}\n"));
    site
}

#[test]
fn a_private_module_publishes_what_is_printed_and_how_many_rows_were_checked() {
    let module = format!("data = 'staff.json'\n{}", DEFINITIONS.replace("S.", ""));
    let text = "{{ percent }} on {{ day }}: {{ rows.1.age }}, {{ words }}.\n\n![Ages](table:ages)\n\n\
                [Paid](claim:paid), [keyed](claim:keyed).";
    let site = staff_site(&module, text);
    site.run("build --strict").succeeds_cleanly();
    assert_eq!(
        json_of(&site, "m"),
        json!({
            "percent": 0.123,
            "day": "2026-09-01",
            "rows": [null, {"age": 41}],
            "words": ["first", "second"],
            "$tables": {"ages": [["name", "age"], ["ada", "36"], ["bob", "41"]]},
        })
    );
    let page = site.read("public/en/m/index.html");
    for part in [
        "r.salary &gt; 0",
        "Checked against staff.json",
        "<li>Rows read: 2 of 2</li>",
        "<summary>The check</summary>",
        "<code>percent</code></dt><dd>12.3%</dd>",
        "The published facts as JSON",
    ] {
        assert_has(&page, part);
    }

    site.edit(
        "content/modules/m.toml",
        "[values]",
        "publish = true\n[values]",
    );
    site.run("build --strict").succeeds_cleanly();
    let facts = json_of(&site, "m");
    assert_eq!(facts["rows"][0]["salary"], 987_654);
    assert_eq!(facts["percent"], 0.123_498_765_4);
    let page = site.read("public/en/m/index.html");
    assert_has(&page, "987,654");
    assert_has(&page, "All the facts as JSON");
}

#[test]
fn a_claim_on_private_facts_is_listed_only_if_the_page_asks_for_it() {
    let module = "publish = true\ndata = 'open.json'\nfrom.s = { data = 'staff.json', publish = false }\n\
                  [claims]\nopen = 'n == 1'\nworded = 's.rows[0].age == 36'\n\
                  unread = 'n == 1 || s.rows[0].salary == 987654'";
    let site = staff_site(module, "");
    site.write("content/modules/open.json", r#"{"n": 1}"#)
        .write(
            "content/en/m.md",
            "+++\nclaims.worded = 'So it is'\n+++\n# Staff\n",
        );
    site.run("build --strict").succeeds_cleanly();
    let page = site.read("public/en/m/index.html");
    assert_has(&page, r#"id="claim-open""#);
    assert_has(&page, r#"id="claim-worded""#);
    assert_lacks(&page, "987654");
    site.edit("content/modules/m.toml", "n == 1 ||", "n == 2 && n == 1 &&");
    site.run("check").exits(1).says("`unread` is false");
}

#[test]
fn an_entry_of_from_publishes_its_own_facts_and_no_others() {
    let site = staff_site(
        "data = 'staff.json'\nfrom.file = { data = 'open.json', publish = true }\n\
         from.whole = { module = 'closed', publish = true }\nfrom.linked.module = 'half'\n\
         claims.c = 'file.n < rows[0].salary'",
        "{{ linked.s.title }}, [so](claim:c)",
    );
    site.write("content/modules/open.json", r#"{"n": 5}"#)
        .write("content/modules/closed.toml", "data = 'open.json'")
        .write(
            "content/modules/half.toml",
            "data = 'open.json'\npublish = true\nfrom.s = { data = 'staff.json', publish = false }\n\
             values = { twice = 'n * 2', secret = 's.key' }",
        );
    site.run("build --strict").succeeds_cleanly();
    assert_eq!(
        json_of(&site, "m"),
        json!({
            "file": {"$ref": "../modules/open.json"},
            "whole": {"n": 5},
            "linked": {"$ref": "half.json", "s": {"title": "title"}},
        })
    );
    assert_eq!(json_of(&site, "half"), json!({"n": 5, "twice": 10}));
    assert!(site.has("public/modules/open.json") && !site.has("public/data/closed.json"));
    let page = site.read("public/en/m/index.html");
    assert_has(&page, "<code>file.n</code></dt><dd>5</dd>");
    assert_lacks(&page, "987,654");
}

#[test]
fn a_link_to_a_modules_json_publishes_it() {
    let site = staff_site("data = 'staff.json'", "[Data](/data/open.json)");
    site.write(
        "content/modules/open.toml",
        "data = 'staff.json'\npublish = true",
    );
    site.run("build").exits(0);
    assert_eq!(json_of(&site, "open")["title"], "title");
}

#[test]
fn a_translated_interface_word_prints_no_private_fact_that_its_original_lacks() {
    let site = staff_site("data = 'staff.json'", "");
    site.edit("content/site.toml", "\"en\"", "\"en\", \"de\"")
        .write("content/de/ui.toml", "back = 'Zurück {{ key }}'");
    site.run("build")
        .exits(1)
        .says("de/ui.toml:1:")
        .says("the original of `back` does not print `{{ key }}`");
    site.write("content/en/ui.toml", "back = 'Back {{ key }}'");
    site.run("build").exits(0);
    assert_has(&site.read("public/de/m/index.html"), "Zurück key");
}

#[test]
fn a_solver_of_another_program_is_private_too() {
    struct Secret;
    impl proofpress::Solver for Secret {
        const NAME: &'static str = "nim";
        type Input = Value;
        type Output = Value;

        fn solve(&self, _: Value) -> Result<Value, Box<dyn std::error::Error + Send + Sync>> {
            Ok(json!({"shown": 1, "hidden": 2}))
        }
    }
    let site = staff_site("solver = 'nim'", "{{ shown }}");
    let built = proofpress::Site::open(site.path(""))
        .unwrap()
        .register(Secret);
    let output = built.build().unwrap();
    let facts: Value = serde_json::from_slice(output.file("data/m.json").unwrap()).unwrap();
    assert_eq!(facts, json!({"shown": 1}));
}

#[test]
fn a_setting_that_would_surprise_is_reported() {
    let site = staff_site(
        "solver = 'nim'\npublish = false\ninput.positions.p = [1]",
        "",
    );
    site.run("build")
        .exits(1)
        .says("m.toml:2:")
        .says("always published");
    site.write(
        "content/modules/m.toml",
        "data = 'staff.json'\npublish = 'yes'",
    );
    site.run("build").exits(1).says("m.toml:2:");

    site.write("content/modules/m.toml", "data = 'staff.json'")
        .write("content/en/index.md", "+++\ndraft = true\n+++\n");
    site.run("build").exits(0).says("the home page is a draft");
    assert!(!site.has("public/en/m") && !site.has("public/data"));
}

#[test]
fn a_module_that_only_a_draft_cites_is_neither_published_nor_warned_of() {
    let site = Site::new(&["en"]);
    site.write("content/modules/m.toml", "data = 'm.json'\n")
        .write("content/modules/m.json", "{\"n\": 5}")
        .write("content/en/plan.md", "+++\ndraft = true\n+++\n{{ @m.n }}\n");
    site.run("build").succeeds_cleanly();
    assert!(!site.has("public/data/m.json"));
    site.edit("content/en/plan.md", "{{ @m.n }}", "Later.");
    site.run("build")
        .exits(0)
        .says("the module `m` has no page");
}
