//! The `# untranslated:` hashes that earlier releases wrote into users' files, and what `upgrade` makes of them.

use crate::frozen::upgrade;
use crate::support::{Site, assert_has, assert_lacks};

/// Each page, with the hash that version 0.1.0 gave its Russian copy.
const RELEASED: [(&str, &str); 5] = [
    (
        "+++\ntitle = \"T\"\nsummary = \"S {{n:a/b}}\"\nweight = 2\n[claims]\nz = \"Z\"\na-b = \"A\"\n[tables.t]\nk = \"K\"\n[figures.f]\nx = \"X\"\n+++\n\n# H {#h}\n\nOne *two* {{n[0]:km/h / km/h}} [c](d.md \"t\")<!-- x -->[^1] $a$\n\n3. e\n\n> f\\\n> g\n\n| h |\n|---|\n| ~~i~~ |\n\n```rust\nj  {{n:a/b}}\n```\n\n[^1]: k\n",
        "dc58b1fa6daf2cb8",
    ),
    (
        "---\ntitle: 1984\ndescription: D\nfigures: {f: {x: X}}\n...\nText\n",
        "8e91fbbddba19786",
    ),
    ("---\nmy key: 1\ntitle: T\n---\nText\n", "46f83946c35f5e10"),
    (
        "{{\"3.12\"}} {{1500}} {{2.5:hour／hours}} {{@a.b}} {{a|or}} {{{a}}} {{n:a/}} {{ n }\n",
        "ca8a037e0572ecf3",
    ),
    (
        ":::note[Title]\nText\n:::\n\n!!! note \"Title\"\n\n    a  {{n}}\n\n- [x] done\n\n> [!NOTE]\n> b\n\n$$\nx\n$$\n",
        "3b10d9046f24df95",
    ),
];

fn state(site: &Site) -> serde_json::Value {
    site.run("status --json").json()[0]["state"].clone()
}

#[test]
fn a_copy_with_a_hash_is_missing_until_upgrade_has_recorded_its_source() {
    for (page, hash) in RELEASED {
        let adapted = page
            .replace("S {{n:a/b}}", "S {{ n: a / b / b / b }}")
            .replace("km/h}}", "km/h / km/h / km/h}}")
            .replace("hours}}", "hours／hours／hours}}");
        let mark = format!("# untranslated: {hash}\n");
        let copy = match adapted.split_once("title") {
            Some((fence @ ("+++\n" | "---\n"), rest)) => format!("{fence}{mark}title{rest}"),
            _ => format!("+++\n{mark}+++\n\n{adapted}"),
        };
        for (source, added, expected) in [
            (page, "", "missing"),
            ("The source has moved on.\n", "", "missing"),
            (page, "\nСлово\n", "untracked"),
            ("The source has moved on.\n", "\nСлово\n", "stale"),
        ] {
            let site = Site::new(&["en", "ru"]);
            site.write("content/en/a.md", source)
                .write("content/ru/a.md", copy.clone() + added);
            assert_eq!(state(&site), "missing");
            upgrade(&site);
            assert_eq!(
                site.read("content/ru/a.md"),
                copy.replace(&mark, "") + added
            );
            assert_eq!(state(&site), expected, "{page}");
        }
    }
}

#[test]
fn a_started_copy_is_safe_before_the_upgrade_and_shows_no_old_number_after_it() {
    let site = Site::new(&["en", "de"]);
    let started = "+++\n# untranslated: 0123456789abcdef\n+++\n\nEs kostet {{ 100 }}.\n\nAlles ist gut.\n\nThis is left for later on.\n";
    site.write(
        "content/en/a.md",
        "It costs {{ 250 }}.\n\nAll is well.\n\nThis is left for later on.\n",
    )
    .write("content/de/a.md", started);
    site.run("check").exits(0).says("`proofpress upgrade`");
    for command in ["accept de a", "export de"] {
        site.run(command).exits(1).says("`proofpress upgrade`");
    }
    upgrade(&site);
    site.run("build").exits(0);
    let page = site.read("public/de/a/index.html");
    assert_lacks(&page, "Es kostet");
    assert_has(
        &site.run("status").stdout,
        "not known, so compare yours with: All is well.",
    );
    assert_lacks(&site.run("export de").stdout, "#| msgid");
    for part in [
        "It costs 250",
        "<span class=\"stale\">Alles ist gut.",
        "lang=\"en\" dir=\"ltr\">This is left",
    ] {
        assert_has(&page, part);
    }
}

#[test]
fn an_accepted_page_keeps_its_state_through_the_upgrades_own_edits() {
    let site = Site::new(&["en", "de"]);
    let source = "In {{ n }} of 52.\n\n```\n{{#include x}}\n```\n\n{{#include part.txt}}\n";
    site.edit("content/site.toml", "format = 2\n", "")
        .write("content/modules/a.toml", "data = \"n.json\"\n")
        .write("content/modules/n.json", "{\"n\": 3}")
        .write("content/en/a.md", source)
        .write("content/de/.source/a.md", source)
        .write(
            "content/de/a.md",
            format!(
                "+++\n# untranslated: 0123456789abcdef\n+++\n{}",
                source.replace("of", "von")
            ),
        )
        .write("content/en/part.txt", "It rose.\n")
        .write("content/de/part.txt", "Es stieg.\n");
    let changes = upgrade(&site);
    assert_has(&changes, "allowed its typed numbers");
    assert_has(&changes, "before each include in code");
    assert_eq!(state(&site), "current");
    assert_eq!(
        state(site.write("content/en/part.txt", "It fell.\n")),
        "stale"
    );
}

#[test]
fn the_frozen_records_are_read_as_they_were_written() {
    let site = Site::copy_of("tests/frozen/format-2-pairs");
    let before = site.run("status --json").json();
    let states = Vec::from_iter(
        before
            .as_array()
            .unwrap()
            .iter()
            .map(|row| row["state"].as_str().unwrap()),
    );
    assert_eq!(
        states,
        ["missing", "current", "stale", "stale", "untracked"]
    );
    assert_eq!(upgrade(&site), "");
    site.run("check").exits(0).says("has lost the link");
    let po = site.run("export de").stdout;
    assert_has(&po, "msgid \"Here is something new.\"\nmsgstr \"\"");
    assert_has(&po, "#| msgid \"The price rose.\"");
    site.run("accept de included")
        .exits(1)
        .says("this translation has not");
}
