//! A translation is held against its source, and shown, one segment at a time.

use crate::po_files::translate;
use crate::preview::Preview;
use crate::support::{Site, assert_has, assert_lacks, small_site};

const ENGLISH: &str = "content/en/a.md";
const GERMAN: &str = "content/de/a.md";

fn pair(english: &str, german: &str) -> Site {
    let site = Site::new(&["en", "de"]);
    site.write(
        "content/modules/a.json",
        r#"{"old": 4800, "new": 250, "mean": 2.5}"#,
    )
    .write("content/modules/a.toml", "data = \"a.json\"\n")
    .write(ENGLISH, english)
    .write(GERMAN, german);
    site
}

fn published(site: &Site) -> String {
    site.run("build").exits(0);
    site.read("public/de/a/index.html")
}

#[test]
fn each_segment_must_carry_what_its_source_does() {
    for (english, german, message) in [
        (
            "It took {{ old }}.\n\nNow it takes {{ new }}.",
            "Es dauerte {{ new }}.\n\nNun dauert es {{ old }}.",
            "has `{{ old }}` here, not `{{ new }}`",
        ),
        (
            "{{ old }}, {{ old }} and {{ new }}",
            "{{ old }}, {{ new }} und {{ new }}",
            "has lost `{{ old }}`",
        ),
        (
            "Lost if $s = 0$.",
            "Verloren bei $s = 7$.",
            "has the formula `$s = 0$` here",
        ),
        (
            "# A\n\n## The rule {#rule}",
            "# B\n\n## Die Regel {#regel}",
            "has the id `{#rule}` here",
        ),
    ] {
        let site = pair(english, german);
        site.run("check").exits(1).says(message);
        site.run("accept de a").exits(1).says(message);
    }
}

#[test]
fn another_number_is_a_warning_and_one_in_words_is_fine_once_accepted() {
    for (english, german, message, stays) in [
        (
            "5 times",
            "3 Mal",
            "has the number 5 here, not the number 3",
            true,
        ),
        ("At -40", "Bei 40", "has the number -40 here", true),
        (
            "Run:\n\n```\nsleep 120\n```",
            "Los:\n\n```\nsleep 999\n```",
            "not the number 999",
            true,
        ),
        (
            "{{ old }} is {{ old }}",
            "{{ old }} ist es",
            "has it more often",
            false,
        ),
        ("50 times", "fünfzig Mal", "has lost the number 50", false),
    ] {
        let site = pair(english, german);
        site.run("check").exits(0).says(message);
        site.run("accept de a").exits(0).says(message);
        site.run("check --strict").exits(i32::from(stays));
    }
}

#[test]
fn nothing_is_refused_for_its_shape_alone() {
    let english = "It took {{ old }} at first.\n\nNow it takes {{ new }}.\n\nThe mean is {{ mean }}. That is $\\text{good} = 0.5$, as everyone agrees.\n";
    for german in [
        "Nun dauert es {{ new }}, zuerst dauerte es {{ old }}.\n\nDas Mittel ist {{ mean }}.\n\nDas ist $\\text{gut}=0{,}5$, wie alle meinen.\n",
        "- {{ old }} zuerst\n- {{ new }} nun\n- {{ mean }} im Mittel, also $\\text{gut} = 0.5$\n\nAnmerkung der Übersetzung.\n",
        "{{ mean }}, $\\text{gut} = 0.5$, {{ new }} und {{ old }}.\n",
    ] {
        let site = pair(english, german);
        site.run("accept de a").succeeds_cleanly();
        site.run("check --strict").exits(0);
    }
}

#[test]
fn an_operators_name_is_translated_but_a_maximum_is_no_minimum() {
    for (name, status) in [("máx", 0), ("mín", 1)] {
        let translated = format!("Nimm $\\operatorname{{{name}}}(a, \\operatorname{{ggT}} b)$.\n");
        let site = pair("Take $\\max(a, \\operatorname{gcd} b)$.\n", &translated);
        site.run("accept de a").exits(status);
    }
}

#[test]
fn a_heading_gets_the_id_of_its_source_and_links_may_name_the_sources_headings() {
    let site = pair(
        "# A\n\n## The rule {#rule}\n\n## Proof\n\n[See](#proof)\n",
        "# B\n\n## Die Regel\n\n## Beweis\n\n[Siehe](#proof)\n",
    );
    let page = published(&site);
    for part in [
        "<h2 id=\"rule\">",
        "id=\"die-regel\"",
        "<a href=\"#beweis\">Siehe",
    ] {
        assert_has(&page, part);
    }
}

#[test]
fn an_outdated_number_is_neither_published_nor_accepted() {
    for german in ["Wir liefen 5 Mal.", "Wir liefen fünf Mal."] {
        let site = pair(
            "We ran 5 times.\n\nIt went well.\n\nThe end.\n",
            &format!("{german}\n\nEs lief gut.\n\nEnde.\n"),
        );
        site.run("accept de a").exits(0);
        site.write(
            ENGLISH,
            "We ran 7 times.\n\nIt went very well.\n\nThe end.\n\n## More\n",
        );
        let page = published(&site);
        assert_lacks(&page, "Wir liefen");
        for part in [
            "<span class=\"untranslated\" lang=\"en\" dir=\"ltr\">We ran 7 times.</span>",
            "<span class=\"stale\">Es lief gut.</span>",
            "<p>Ende.</p>",
            "dir=\"ltr\">More</span>",
        ] {
            assert_has(&page, part);
        }
        let row = &site.run("status --json").json()[0];
        assert_eq!(
            (&row["segments_left"], &row["words_left"]),
            (&3.into(), &9.into())
        );
        assert_has(
            &site.run("status").stdout,
            "line 1: We ran [-5-] {+7+} times.",
        );
        site.write(GERMAN, "Wir liefen 5 Mal.\n\nEs lief gut.\n\nEnde.\n");
        site.run("accept --all")
            .exits(1)
            .says("no longer has the number 5");
        site.edit(GERMAN, "5", "7");
        assert_has(&published(&site), "Wir liefen 7 Mal.");
    }
}

#[test]
fn a_half_translated_copy_shows_the_rest_in_the_sources_language() {
    let site = pair(
        "It took {{ old }}.\n\nIt still takes all of {{ old }} today.\n",
        "",
    );
    site.write(GERMAN, site.read(ENGLISH).replace("It took", "Es dauerte"));
    site.run("accept de a").exits(0).says("--complete");
    site.run("check --strict").exits(0);
    let page = published(&site);
    assert_has(&page, "<p>Es dauerte 4800.</p>");
    assert_has(
        &page,
        "lang=\"en\" dir=\"ltr\">It still takes all of 4800 today.",
    );
    assert_has(&page, "data-state=\"partial\"");
    site.run("accept --all --complete").exits(0);
    assert_lacks(&published(&site), "untranslated");
}

#[test]
fn the_notice_of_untranslated_parts_shows_only_with_a_mark() {
    const NAME: &str = "Full Stack Web Template";
    for (start, mark) in [
        (format!("# {NAME}"), None),
        (format!("+++\ntitle = \"{NAME}\"\n+++"), None),
        (format!("# A\n\n## {NAME}"), Some("class=\"untranslated\"")),
        (format!("| {NAME} |\n|---|"), Some("class=\"untranslated\"")),
        (
            format!("+++\nsummary = \"{NAME}\"\n+++"),
            Some("class=\"summary\" lang=\"en\""),
        ),
    ] {
        let site = pair(
            &format!("{start}\n\nRun it.\n"),
            &format!("{start}\n\nStarte es.\n"),
        );
        site.run("check")
            .says("`proofpress accept de --all`; add `--complete`");
        let page = published(&site);
        assert_eq!(
            page.contains("data-state=\"partial\""),
            mark.is_some(),
            "{start}"
        );
        if let Some(mark) = mark {
            assert_has(&page, mark);
            assert_has(&page, "assets/blocks.");
        }
        site.run("accept de --all --complete").exits(0);
        assert_lacks(&published(&site), "data-state=\"partial\"");
    }
}

#[test]
fn accept_refuses_what_check_would() {
    for (russian, message) in [
        ("{{ mean: бит / бита }} $a$", "has 2 plural forms"),
        (
            "{{ mean: бит / бита / битов }} $a$",
            "needs one more plural form",
        ),
        ("{{ mean }} $a$ $\\nosuch$", "error[formula]"),
        (
            "{{ mean }} $a$ [б](b.md)",
            "there is no page or file `b.md`",
        ),
        ("{{ mean }} $a$ 4 раза", "`4` is typed"),
    ] {
        let site = pair("{{ mean: bit / bits }} $a$", "");
        site.edit("content/site.toml", "\"de\"", "\"ru\"")
            .write("content/ru/a.md", russian);
        site.run("check").exits(1).says(message);
        site.run("accept ru a").exits(1).says(message);
        assert!(!site.has("content/ru/.source"));
    }
}

#[test]
fn a_typo_is_an_error_over_the_page_after_the_source_has_changed() {
    let site = small_site();
    site.run("new language de").exits(0);
    site.edit("content/en/nim.md", "good", "fine");
    let preview = Preview::start(&site, "");
    site.edit("content/de/nim.md", "{{ single", "{{ singel");
    preview.shows("/de/nim/", "1 error");
    preview.shows("/de/nim/", "did you mean `single`");

    site.edit("content/de/nim.md", "{{ singel", "{{ single");
    site.edit("content/ru/nim.md", "Правило", "[Правило](nmi.md)");
    preview.shows("/ru/nim/", "there is no page or file `nmi.md`");
}

#[test]
fn a_changed_description_makes_a_translation_stale() {
    let site = pair(
        "---\ndescription: Five runs\n---\nText\n",
        "---\ndescription: Fünf Läufe\n---\nWorte\n",
    );
    site.edit(
        "content/site.toml",
        "search",
        "typed_numbers = \"allow\"\nsearch",
    );
    site.run("accept de a").exits(0);
    site.edit(ENGLISH, "Five", "Six");
    assert_has(&site.run("status").stdout, "[-Five-] {+Six+} runs");
    site.edit(ENGLISH, "Six", "6")
        .run("accept de a --unchanged")
        .exits(0);
    site.edit(ENGLISH, "6", "7");
    assert_has(
        &published(&site),
        "<p class=\"summary\" lang=\"en\" dir=\"ltr\">7 runs",
    );
}

#[test]
fn included_text_stays_in_its_own_file_and_language() {
    let site = pair("First.\n\nLast.\n", "Erstens.\n\nZuletzt.\n");
    site.write("part.md", "It took {{ old }}.\n")
        .run("accept de a")
        .exits(0);
    site.edit(ENGLISH, "Last.", "{{#include ../../part.md}}\n\nLast.");
    assert_has(&published(&site), "lang=\"en\" dir=\"ltr\">It took 4800.");
    site.run("export de --out de.po").exits(0);
    assert_has(&site.read("de.po"), "It took");
    translate(&site, "de.po", "Last.", "Zum Schluss.");
    site.run("import de.po").exits(0);
    assert_eq!(
        site.read(GERMAN),
        "Erstens.\n\n{{#include ../../part.md}}\n\nZum Schluss.\n"
    );
}

#[test]
fn a_renamed_translation_is_not_accepted_while_its_record_lies_under_the_old_name() {
    let english = "# Ports\n\nUse this one.\n\nIt is open.\n";
    for new in ["b.md", "guide/a.md"] {
        let site = pair(english, "# Häfen\n\nNimm diesen.\n\nEr ist offen.\n");
        std::fs::remove_dir_all(site.path("content/modules")).unwrap();
        site.run("accept --all").succeeds_cleanly();
        site.edit(ENGLISH, "Use this", "Never use this");
        let rename = |folder: &str| {
            let old = format!("content/{folder}/a.md");
            site.write(&format!("content/{folder}/{new}"), site.read(&old));
            std::fs::remove_file(site.path(&old)).unwrap();
        };
        rename("en");
        rename("de");
        site.run("check").exits(0).says("content/de/.source/a.md");
        let remedy = format!("move this file to content/de/.source/{new}");
        site.run("accept --all").exits(1).says(&remedy);
        rename("de/.source");
        site.run("check").says("1 page stale").never_says("orphan");
    }
}

#[test]
fn a_wrong_constant_is_answered_with_the_sources_sentence() {
    let site = pair(
        "# A\n\nIt has {{ 3 }} parts.\n\nOf them {{ 1 }} is red.\n\nYes, {{ 3 }}.\n",
        "# B\n\nEs hat {{ 14 }} Teile.\n\nDavon ist {{ 1 }} rot.\n\nJa, {{ 3 }}.\n",
    );
    let run = site.run("check").exits(1).never_says("did you mean");
    run.says("content/en/a.md:3 has: It has {{ 3 }} parts.");
}

#[test]
fn import_says_that_translated_code_needs_a_hand_edit() {
    let site = pair(
        "# Packing\n\n```sh\nzstd --level 9 # slow\n```\n",
        "# Packen\n\n```sh\nzstd --level 9 # langsam\n```\n",
    );
    site.run("accept --all").exits(0);
    site.edit(ENGLISH, "level 9", "level 19");
    site.run("export de --out de.po").exits(0);
    let line = "content/en/a.md:4 has: zstd --level 19";
    let import = site.run("import de.po").exits(0).never_says("Updated");
    import.says("translated by hand").says(line);
    site.run("accept --all").exits(1).says(line);
}

#[test]
fn a_link_names_the_language_of_a_title_that_stands_in() {
    let site = pair(
        "+++\ntitle = 'Up to {{ 20 }} users'\nsummary = 'The limit.'\n+++\nSo it is.\n",
        "+++\ntitle = 'Bis {{ 20 }} Nutzer'\nsummary = 'Die Grenze.'\n+++\nSo ist es.\n",
    );
    site.run("accept --all").exits(0);
    site.edit(ENGLISH, "20", "50").run("build").exits(0);
    let front = site.read("public/de/index.html");
    assert_has(
        &front,
        r#"<h3 lang="en" dir="ltr"><a href="../de/a/">Up to 50"#,
    );
    assert_has(&front, r#"<p lang="de" dir="ltr">Die Grenze."#);
}
