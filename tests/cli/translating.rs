//! A translator's day, as `docs/translating.md` tells it.

use crate::preview::Preview;
use crate::support::{Site, assert_has, assert_lacks, small_site};

const PAGE: &str = "content/en/nim.md";

fn state(site: &Site, language: &str) -> String {
    let rows = site
        .run(&format!("status --json --lang {language}"))
        .exits(0)
        .json();
    assert_eq!(
        (&rows[0]["language"], &rows[0]["page"]),
        (&language.into(), &"nim".into())
    );
    rows[0]["state"].as_str().unwrap().to_owned()
}

#[test]
fn from_nothing_to_a_previewed_and_accepted_translation() {
    let site = small_site();
    site.edit("content/site.toml", "\"ru\"]", "\"ru\"] # ours");
    site.run("new language cs").exits(0).says("1 / 2 / 5");
    assert_has(
        &site.read("content/site.toml"),
        "[\"en\", \"ru\", \"cs\"] # ours",
    );
    assert_has(
        &site.read("content/cs/ui.toml"),
        "# \"Back to catalogue\"\nback = \"Zpět do katalogu\"",
    );
    assert_eq!(state(&site, "cs"), "missing");
    site.run("accept cs nim")
        .exits(1)
        .says("still the untranslated copy");

    let preview = Preview::start(&site, "");
    preview.shows("/cs/nim/", "zatím nebyla přeložena");
    let czech = "content/cs/nim.md";
    site.edit(
        czech,
        "There is one good move in {{ single: position / positions / positions / positions }}",
        "Jeden dobrý tah má 1 092 pozic",
    );
    preview.shows("/cs/nim/", "has lost `{{ single }}`");
    site.edit(
        czech,
        "1 092 pozic",
        "{{ single: pozice / pozice / pozic }}",
    )
    .edit("content/cs/ui.toml", "Zpět do katalogu", "Zpět");
    preview.shows("/cs/nim/", "Jeden dobrý tah má 1092\u{a0}pozic");
    preview.shows("/cs/nim/", ">Zpět<");
    assert_eq!(state(&site, "cs"), "untracked");
    site.run("accept cs nim").exits(0);
    assert_eq!(state(&site, "cs"), "current");

    site.edit(PAGE, "one good move", "one winning move");
    assert_has(
        &site.run("status").stdout,
        "There is one [-good-] {+winning+} move in",
    );
    site.edit(czech, "dobrý", "vyhrávající")
        .run("accept cs content/cs/nim.md")
        .exits(0);
    assert_eq!(
        [state(&site, "cs"), state(&site, "ru")],
        ["current", "stale"]
    );
}

#[test]
fn only_a_change_of_words_makes_a_translation_stale() {
    for (file, old, new, expected) in [
        (PAGE, "one good move", "one\ngood   move", "current"),
        ("content/modules/counts.json", "1092", "1093", "current"),
        (PAGE, "good", "fine", "stale"),
        (PAGE, "\"Nim\"", "\"The game of Nim\"", "stale"),
        (PAGE, "Winning moves", "Moves", "stale"),
    ] {
        assert_eq!(
            state(small_site().edit(file, old, new), "ru"),
            expected,
            "{new}"
        );
    }
}

#[test]
fn a_stale_page_is_published_under_a_notice_and_strict_refuses_it() {
    let site = small_site();
    site.write("content/ru/ui.toml", "[notice]\nstale = \"Устарело\"\n");
    site.edit(PAGE, "There is", "Of {{ moves.0 }} there is")
        .run("build")
        .exits(0)
        .says("ru: 1 page stale (nim)");
    let page = site.read("public/ru/nim/index.html");
    assert_has(&page, "Устарело <a href=\"../../en/nim/\">");
    assert_has(&page, "Правило");
    site.run("check --strict").exits(1);
    site.run("accept --all")
        .exits(1)
        .says("has lost `{{ moves.0 }}`");
    assert_eq!(state(&site, "ru"), "stale");
}

#[test]
fn a_segment_that_cites_what_is_gone_falls_back_to_the_source() {
    let site = small_site();
    site.edit("content/modules/nim.toml", "single", "one")
        .edit(PAGE, "single", "one")
        .run("build")
        .exits(0);
    let page = site.read("public/ru/nim/index.html");
    assert_has(
        &page,
        "lang=\"en\" dir=\"ltr\">There is one good move in 1092\u{a0}positions",
    );
    assert_has(&page, "Правило");
}

#[test]
fn a_stale_page_whose_forms_no_longer_fit_falls_back_to_the_source() {
    let site = small_site();
    site.edit("content/modules/counts.json", "1092", "1092.5")
        .edit(PAGE, "The rule", "The law")
        .run("build")
        .exits(0);
    let page = site.read("public/ru/nim/index.html");
    for part in [
        "data-state=\"missing\"",
        "<article lang=\"en\"",
        "1,092.5\u{a0}positions",
        "rel=\"canonical\" href=\"https://example.org/en/nim/\"",
    ] {
        assert_has(&page, part);
    }
    assert_lacks(&site.read("public/sitemap.xml"), "/ru/nim/");
    assert_lacks(&site.read("public/en/nim/index.html"), "hreflang=\"ru\"");
}

#[test]
fn moving_pages_and_anchors_in_the_source_breaks_no_other_language() {
    let site = Site::new(&["en", "de"]);
    site.write("content/en/a.md", "[b](b.md#old) [c](c.md)\n")
        .write("content/en/b.md", "# B\n## Old\n")
        .write("content/en/c.md", "# C\n");
    site.write("content/de/a.md", "[zu b](b.md#alt) [zu c](c.md)\n")
        .write("content/de/b.md", "# Be\n## Alt\n")
        .write("content/de/c.md", "# Ce\n");
    site.run("accept --all").exits(0);
    std::fs::remove_file(site.path("content/en/c.md")).unwrap();
    site.write("content/en/a.md", "[b](b.md#new)\n")
        .write("content/en/b.md", "# B\n## New\n");
    site.run("build").exits(0).says("content/de/c.md");
    assert_has(&site.read("public/de/a/index.html"), "href=\"../b/#alt\"");
    assert_has(
        &site.run("status").stdout,
        "content/de/c.md: its source page is gone",
    );
}

#[test]
fn a_typed_number_is_a_warning_in_any_spelling() {
    let allowing_numbers = || {
        let site = small_site();
        site.edit(
            "content/site.toml",
            "search",
            "typed_numbers = \"allow\"\nsearch",
        );
        site
    };
    for typed in ["1092", "1.092", "1 092", "1\u{a0}092"] {
        let site = allowing_numbers();
        site.edit("content/ru/nim.md", "Один", typed)
            .run("check")
            .exits(0)
            .says("does not have the number")
            .says("1 warning");
    }
    allowing_numbers()
        .edit("content/ru/nim.md", "Один", "В 1901")
        .run("check")
        .exits(0)
        .says("does not have the number 1901");
}

#[test]
fn a_new_language_has_its_plural_forms_and_its_direction() {
    for (tag, forms, printed, direction) in [
        ("pt-BR", "posição / posições", "1092\u{a0}posições", "ltr"),
        ("ja", "#局面", "1092局面", "ltr"),
        ("ar", "أ / ب / ت / ث / ج / ح", "1092\u{a0}ج", "rtl"),
    ] {
        let site = small_site();
        site.run(&format!("new language {}", tag.to_lowercase()))
            .exits(0);
        site.write(
            &format!("content/{tag}/nim.md"),
            site.read(PAGE).replace("position / positions", forms),
        );
        site.run("accept --all").exits(0);
        site.run("build").succeeds_cleanly();
        let page = site.read(&format!("public/{tag}/nim/index.html"));
        assert_has(&page, &format!("<html lang=\"{tag}\" dir=\"{direction}\">"));
        assert_has(&page, printed);
    }
}

#[test]
fn an_untouched_copy_stays_missing_when_the_source_moves_on() {
    let site = small_site();
    site.run("new language de").exits(0);
    site.edit(PAGE, "good", "fine")
        .run("accept de --all")
        .exits(0);
    assert_eq!(state(&site, "de"), "missing");
}

#[test]
fn interface_words_are_checked_like_pages() {
    let site = small_site();
    site.edit("content/modules/nim.toml", "data", "publish = true\ndata");
    site.write("content/ru/ui.toml", "bakc = \"Назад\"\n")
        .run("check")
        .exits(0)
        .says("did you mean `back`");
    assert_has(&site.run("status").stdout, "has unknown keys:\n  bakc");
    site.write(
        "content/ru/ui.toml",
        "[evidence]\nchecked = \"Проверено\"\n",
    )
    .run("check")
    .exits(1)
    .says("ui.toml:2:")
    .says("{{ cases }}");
    site.write(
        "content/ru/ui.toml",
        "back = \"К {{ single: позиции / позициям / позициям }}\"\n",
    )
    .run("build")
    .succeeds_cleanly();
    assert_has(
        &site.read("public/ru/nim/index.html"),
        ">К 1092\u{a0}позициям<",
    );
}

#[test]
fn a_translation_may_follow_todays_source_before_it_is_accepted() {
    let site = small_site();
    site.edit(PAGE, "There is", "Of {{ moves.0 }} there is")
        .edit("content/ru/nim.md", "Один", "Из {{ moves.0 }} один");
    site.run("build").exits(0);
    assert_has(&site.read("public/ru/nim/index.html"), "Из 91 один");
    assert_has(&site.run("status").stdout, "{+Of {{ moves.0 }} there+}");
}

#[test]
fn a_source_that_changes_under_a_started_copy_breaks_nothing_and_is_noticed() {
    let site = small_site();
    site.run("new language de").exits(0);
    site.edit("content/de/nim.md", "There is", "Es gibt").edit(
        PAGE,
        "There is",
        "Of {{ moves.0 }} there is",
    );
    site.run("check").exits(0).says("de: 1 page stale");
    site.edit("content/de/nim.md", "Es gibt", "Von {{ moves.0 }} gibt es");
    site.run("accept de nim").exits(0);
    assert_eq!(state(&site, "de"), "current");
}

#[test]
fn a_number_is_read_as_its_own_language_spells_it() {
    let site = Site::new(&["en", "de"]);
    site.write("content/en/a.md", "Some 2,500 in version 4.0\n")
        .write("content/de/a.md", "Etwa 2.500 in Version 4.0\n");
    site.run("accept --all").succeeds_cleanly();
    site.edit("content/de/a.md", "2.500", "2,500")
        .run("check")
        .says("has the number 2500 here, not the number 2.5");
}

#[test]
fn a_position_is_caught_when_typed_and_keeps_its_order_right_to_left() {
    let site = Site::new(&["ar"]);
    site.write(
        "content/modules/a.toml",
        "solver = \"nim\"\ninput.positions.deal = [7, 5, 3]\n",
    );
    site.write("content/ar/a.md", "{{ positions.deal.heaps }} 7-5-3\n")
        .run("build")
        .exits(1)
        .says("`7-5-3` is typed");
    site.edit("content/ar/a.md", " 7-5-3", "")
        .run("build")
        .exits(0);
    assert_has(
        &site.read("public/ar/a/index.html"),
        "\u{2066}7-5-3\u{2069}",
    );
}
