//! The built-in interface words: which language gets which, and which a site is asked for.

use std::collections::BTreeSet;

use crate::po_files::translate;
use crate::support::{Site, assert_has, assert_lacks, catalogue, small_site};

fn manual(languages: &[&str]) -> Site {
    let site = Site::new(languages);
    site.write(&format!("content/{}/index.md", languages[0]), "# Manual\n");
    site
}

/// Returns the keys in the PO file for Swedish, after checking that `status` asks for the same.
fn asked(site: &Site) -> BTreeSet<String> {
    let po = site.run("export sv").exits(0).stdout;
    let keys = po
        .lines()
        .filter_map(|line| line.strip_prefix("msgctxt \"ui.toml: "));
    let keys = keys.map(|key| key.trim_end_matches('"').to_owned());
    let keys = BTreeSet::from_iter(
        keys.filter(|key| key != "language_name" && !key.starts_with("navigation.")),
    );
    let status = site.run("status --lang sv").stdout;
    let (_, listed) = status.split_once("is missing these words:\n").unwrap();
    let listed = listed.split("\n\n").next().unwrap().split(',');
    assert_eq!(keys, listed.map(|key| key.trim().to_owned()).collect());
    keys
}

fn sections(keys: &BTreeSet<String>) -> String {
    let sections = keys.iter().filter_map(|key| Some(key.rsplit_once('.')?.0));
    Vec::from_iter(BTreeSet::from_iter(sections)).join(" ")
}

#[test]
fn a_site_is_asked_only_for_the_words_that_it_uses() {
    let site = manual(&["en", "sv"]);
    let of_manual = asked(&site);
    assert_eq!(
        sections(&of_manual),
        "blocks frame moved not_found notice search versions"
    );
    site.run("check").says(&format!(
        "sv: {} interface words not translated",
        of_manual.len()
    ));
    site.run("new language sv").exits(0);
    assert_eq!(
        site.read("content/sv/ui.toml").matches(" = \"\"\n").count(),
        of_manual.len()
    );
    assert_lacks(&site.read("content/sv/ui.toml"), "[evidence");

    let mut before = of_manual;
    for (file, text, gained) in [
        (
            "templates/parts/mine.html",
            "{{ ui.checked.claims }}",
            "checked",
        ),
        (
            "content/modules/a.toml",
            "data = 'a.json'",
            "checked evidence evidence.limits evidence.values",
        ),
        (
            "content/modules/a.toml",
            "data = 'a.json'\nfigures.a = { kind = 'bars', y = 'n' }",
            "chart",
        ),
        (
            "content/modules/b.toml",
            "solver = 'nim'\ninput.positions.p = [1]",
            "evidence.limits nim",
        ),
        (
            "content/modules/b.toml",
            "solver = 'nim'\ninput.positions.p = [1]\ncards.c.position = 'p'",
            "card nim.card",
        ),
    ] {
        site.write("content/modules/a.json", "{\"n\": [1, 2]}")
            .write(file, text);
        let now = asked(&site);
        assert_eq!(sections(&(&now - &before)), gained, "{text}");
        before = now;
    }
}

#[test]
fn the_catalogue_is_asked_for_every_word_of_the_solvers() {
    let site = catalogue();
    site.run("new language cs").exits(0);
    let empty = site.read("content/cs/ui.toml").matches(" = \"\"\n").count();
    let words = include_str!("../../words/solvers/en.toml").lines();
    let own = site.read("content/en/ui.toml");
    assert_eq!(
        empty,
        words
            .chain(own.lines())
            .filter(|line| line.contains(" = \""))
            .count()
    );
}

#[test]
fn tags_as_projects_write_them_find_their_words_and_their_name() {
    let site = manual(&["en", "zh", "zh_TW", "zh-HK", "pt", "pt_BR", "fa"]);
    site.run("build").exits(0).never_says("interface word");
    for (tag, skip, name) in [
        ("zh", "跳转到正文", "简体中文"),
        ("zh-TW", "跳至主要內容", "繁體中文"),
        ("zh-HK", "跳至主要內容", "中文 (HK)"),
        ("pt", "Pular para o conteúdo", "Português"),
        ("pt-BR", "Pular para o conteúdo", "Português (Brasil)"),
        ("fa", "پرش به محتوا", "فارسی"),
    ] {
        let page = site.read(&format!("public/{tag}/index.html"));
        assert_has(&page, &format!(">{skip}<"));
        assert_has(&page, &format!(">{name}</a>"));
    }
}

#[test]
fn an_ejected_file_has_every_word_and_changes_nothing() {
    let site = small_site();
    site.edit("content/site.toml", "\"ru\"]", "\"ru\", \"zh-TW\"]");
    site.run("build").exits(0);
    let before = site.published();
    for tag in ["en", "ru", "zh-TW"] {
        site.run(&format!("eject content/{tag}/ui.toml")).exits(0);
    }
    for part in [
        "# Names a set of positions",
        "\nundone = ",
        "\nrows = ",
        "\nsums = ",
    ] {
        assert_has(&site.read("content/en/ui.toml"), part);
    }
    site.run("build").exits(0).never_says("ui.toml");
    assert!(site.published() == before);
}

/// Such a file has every word, and has them in English if the source language had none of its own.
#[test]
fn a_po_file_with_unused_or_english_words_is_imported_whole() {
    let site = manual(&["cs", "sv"]);
    let entry =
        |key, source| format!("\nmsgctxt \"ui.toml: {key}\"\nmsgid \"{source}\"\nmsgstr \"\"\n");
    let header = "msgid \"\"\nmsgstr \"Language: sv\\n\"\n";
    site.write(
        "sv.po",
        [header, &entry("next", "Next"), &entry("nim.heaps", "Heaps")].concat(),
    );
    translate(&site, "sv.po", "Next", "Nästa");
    translate(&site, "sv.po", "Heaps", "Högar");
    site.run("import sv.po")
        .succeeds_cleanly()
        .says("Imported 2 translations");
    assert_has(&site.read("content/sv/ui.toml"), "heaps = \"Högar\"");
    site.run("export sv --out sv.po").exits(0);
    assert_has(&site.read("sv.po"), "msgid \"Další\"\nmsgstr \"Nästa\"");
}
