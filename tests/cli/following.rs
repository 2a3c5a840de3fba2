//! A translation follows its source: it is never current by mistake, and no one's words are lost on the way.

use crate::po_files::translate;
use crate::support::{Site, assert_has, assert_lacks, files_in};

const ENGLISH: &str = "content/en/a.md";
const GERMAN: &str = "content/de/a.md";
const COPY: &str = "content/de/.source/a.md";

fn english(text: &str) -> Site {
    let site = Site::new(&["en", "de"]);
    site.edit(
        "content/site.toml",
        "search",
        "typed_numbers = \"allow\"\nsearch",
    )
    .write("content/modules/a.json", r#"{"old": 48, "new": 25}"#)
    .write(
        "content/modules/a.toml",
        "data = \"a.json\"\n[claims]\nmoved = \"old != new\"\n",
    )
    .write(ENGLISH, text);
    site
}

#[track_caller]
fn accepted(source: &str, german: &str) -> Site {
    let site = english(source);
    site.write(GERMAN, german).run("accept de a").exits(0);
    site
}

fn state(site: &Site) -> String {
    site.run("status --json").exits(0).json()[0]["state"]
        .as_str()
        .unwrap()
        .to_owned()
}

#[track_caller]
fn published(site: &Site) -> String {
    site.run("build").exits(0);
    site.read("public/de/a/index.html")
}

#[track_caller]
fn exported(site: &Site) -> String {
    site.run("export de --out de.po").exits(0);
    site.read("de.po")
}

#[test]
fn a_copy_records_what_it_was_copied_from() {
    let site = english("# Prices\n\nIt costs 100 a year.\n\nThis is left for later on.\n");
    site.run("new language de").exits(0);
    assert_eq!(state(&site), "missing");
    assert_has(&site.run("status").stdout, "Translate its copy");
    site.edit(GERMAN, "It costs 100 a year", "Es kostet 100 im Jahr");
    assert_eq!(state(&site), "untracked");
    site.edit(
        ENGLISH,
        "100 a year.",
        "250 a year.\n\nTaxes come on top of that.",
    );
    site.run("accept de a")
        .exits(1)
        .says("no longer has the number 100")
        .says("a new segment");
    assert_eq!(state(&site), "stale");
    let page = published(&site);
    assert_lacks(&page, "Es kostet");
    assert_has(&page, "It costs 250");
    assert_has(&page, "Taxes come on top");
    site.edit(
        GERMAN,
        "100 im Jahr.",
        "250 im Jahr.\n\nDazu kommen noch Steuern.",
    )
    .run("accept de a")
    .exits(0);
    assert_eq!(state(&site), "current");
}

#[test]
fn a_change_of_words_before_the_first_accept_needs_an_edit_after_it() {
    let site = english("The price rose last year.\n");
    site.run("new language de").exits(0);
    site.edit(GERMAN, "The price rose last year", "Der Preis stieg")
        .edit(ENGLISH, "rose", "fell");
    site.run("accept de a")
        .exits(1)
        .says("perhaps after this was translated");
    site.run("accept de a")
        .exits(1)
        .says("this translation has not");
    site.edit(GERMAN, "stieg", "fiel")
        .run("accept de a")
        .succeeds_cleanly();
    assert_eq!(state(&site), "current");
}

#[test]
fn a_reversed_sentence_is_neither_shown_nor_accepted_without_an_edit() {
    for (source, german) in [
        ("It [rose](claim:moved).", "Es [stieg](claim:moved)."),
        ("It rose to {{ new }}.", "Es stieg auf {{ new }}."),
        (
            "+++\nclaims.moved = 'It rose'\n+++\n[So](claim:moved)",
            "+++\nclaims.moved = 'Es stieg'\n+++\n[Also](claim:moved)",
        ),
        (
            "Run:\n\n```\necho rose\n```",
            "Los:\n\n```\necho stieg\n```",
        ),
    ] {
        let site = accepted(source, german);
        let page = published(site.edit(ENGLISH, "rose", "fell"));
        assert_lacks(&page, "stieg");
        assert_has(&page, "fell");
        site.run("accept --all").exits(1).says("--unchanged");
        assert_eq!(state(&site), "stale");
        site.run("accept --all --unchanged").exits(0);
        assert_has(&published(&site), "stieg");
    }
}

#[test]
fn accept_refuses_every_kind_of_change_that_was_not_followed() {
    let source = "First of all.\n\n:::note\nIn the middle.\n:::\n\nThe very last.\n";
    let german = "Zuallererst.\n\n:::note\nIn der Mitte.\n:::\n\nGanz zuletzt.\n";
    for (old, new, message) in [
        ("First of all.\n\n", "", "no longer has this segment"),
        ("last.", "last.\n\nAnd one more thing.", "a new segment"),
        (":::note", ":::warning", "kinds of the source's blocks"),
        (
            "First of all.\n\n:::note\nIn the middle.",
            "In the middle.\n\n:::note\nFirst of all.",
            "the order",
        ),
    ] {
        let site = accepted(source, german);
        site.edit(ENGLISH, old, new)
            .run("accept de a")
            .exits(1)
            .says(message);
        site.run("accept de a --unchanged").exits(0);
        assert_eq!(state(&site), "current");
        assert_eq!(
            published(&site).contains("And one more thing"),
            new.contains("more")
        );
    }
}

#[test]
fn the_same_text_is_judged_by_todays_parser() {
    for (source, old, new, expected) in [
        (
            "---\ntitle: Old\nclaims:\n---\nText\n",
            "Old",
            "New",
            "stale",
        ),
        ("Use `<!--` to start and `-->`.\n", "start", "open", "stale"),
        (
            "!!! note\n\n    One two\n    three.\n",
            "two\n    ",
            "two ",
            "current",
        ),
        (
            "One two.\n",
            "One",
            "<!-- a -->\n\nOne <!-- b -->",
            "current",
        ),
        (
            "One *two*.\n",
            "One *two*",
            "+++\nweight = 2\n+++\nOne _two_",
            "current",
        ),
        ("- One\n- two\n", "One\n", "One\n\n", "current"),
        ("- [ ] One\n", "[ ]", "[x]", "stale"),
        ("# A\n\n## One {#a}\n", "#a", "#b", "stale"),
    ] {
        let site = accepted(source, &format!("{source}\nAnmerkung.\n"));
        assert_eq!(state(site.edit(ENGLISH, old, new)), expected, "{source}");
    }
}

#[test]
fn a_change_in_included_text_makes_its_translation_stale() {
    let (part, own) = ("content/en/part.txt", "content/de/part.txt");
    for (page, german) in [
        (
            "First.\n\n{{#include part.txt}}\n",
            "Erstens.\n\n{{#include part.txt}}\n",
        ),
        (
            "First.\n\n{{#include part.txt}}\n",
            "Erstens.\n\nEs [stieg](claim:moved).\n",
        ),
        (
            "- First: {{#include part.txt}}\n",
            "- Erstens: {{#include part.txt}}\n",
        ),
        (
            "First.\n\n```\n{{#include part.txt}}\n```\n",
            "Erstens.\n\n```\n{{#include part.txt}}\n```\n",
        ),
    ] {
        let site = english(page);
        site.write(part, "It [rose](claim:moved).\n")
            .write(own, "Es [stieg](claim:moved).\n");
        site.write(GERMAN, german)
            .run("accept de a")
            .succeeds_cleanly();
        assert_has(&published(&site), "stieg");
        assert_eq!(state(site.edit(part, "rose", "fell")), "stale", "{german}");
        assert_lacks(&published(&site), "stieg");
        site.run("accept de a").exits(1);
        site.edit(
            if german.contains("stieg") {
                GERMAN
            } else {
                own
            },
            "stieg",
            "fiel",
        );
        site.run("accept de a").succeeds_cleanly();
        assert_has(&published(&site), "fiel");
    }
}

#[test]
fn included_prose_is_in_the_po_file_and_follows_the_source_until_it_is_translated() {
    let site =
        english("First.\n\n{{#include ../../parts/a.md}}\n\nGet {{#include ../../parts/v}} now.\n");
    site.write("parts/a.md", "It rose.\n\n```\n{{#include code.sh}}\n```\n")
        .write("parts/code.sh", "ls\n")
        .write("parts/v", "v1\n");
    assert_has(
        &exported(&site),
        "#: parts/a.md:1\nmsgctxt \"a.md\"\nmsgid \"It rose.\"",
    );
    translate(&site, "de.po", "First.", "Erstens.");
    translate(&site, "de.po", "Get v1 now.", "Hol dir v1.");
    site.run("import de.po").succeeds_cleanly();
    assert_eq!(
        site.read(GERMAN),
        "Erstens.\n\n{{#include ../../parts/a.md}}\n\nHol dir {{#include ../../parts/v}}.\n"
    );
    site.edit("parts/a.md", "rose", "fell")
        .write("parts/v", "v2\n")
        .write("parts/code.sh", "pwd\n");
    assert_eq!(state(&site), "current");
    assert_has(&published(&site), "lang=\"en\" dir=\"ltr\">It fell.");
    assert_has(&published(&site), "<p>Hol dir v2.</p>");

    exported(site.write("de.po", ""));
    translate(&site, "de.po", "It fell.", "Es fiel.");
    site.run("import de.po").succeeds_cleanly();
    site.write("parts/code.sh", "whoami\n");
    assert_eq!(state(&site), "current");
    assert_has(&published(&site), "<p>Es fiel.</p>");
    assert_has(&published(&site), "whoami");
    site.edit("parts/a.md", "fell", "sank");
    assert_has(
        &site.run("status").stdout,
        "parts/a.md:1: It [-fell.-] {+sank.+}",
    );
}

#[test]
fn a_pairing_that_was_accepted_holds() {
    let german = "Dies ist die erste Hälfte.\n\nUnd dies ist die zweite.\n\nEnde.\n";
    for edited in [
        german.to_owned(),
        german
            .replace("zweite", "andere")
            .replace("Ende", "Schluss"),
    ] {
        let site = accepted(
            "This is the first half, and this is the second half.\n\nThe end.\n",
            german,
        );
        site.write(GERMAN, &edited)
            .edit(ENGLISH, "The end", "Here is something new.\n\nThe end");
        assert_has(
            &exported(&site),
            "msgid \"Here is something new.\"\nmsgstr \"\"",
        );
        translate(&site, "de.po", "Here is something new.", "Etwas Neues.");
        site.run("import de.po").succeeds_cleanly();
        let (before, last) = edited.rsplit_once("\n\n").unwrap();
        assert_eq!(
            site.read(GERMAN),
            format!("{before}\n\nEtwas Neues.\n\n{last}")
        );
    }
}

#[test]
fn a_translators_note_outlives_every_import() {
    let source = "# Title\n\nThe first paragraph.\n\nThe second paragraph.\n";
    for note in [
        "Eine eigene Anmerkung.",
        "## Anmerkung\n\nVon uns.",
        "> Eine Anmerkung.",
    ] {
        for is_accepted in [true, false] {
            for (old, new) in [
                ("first", "first"),
                ("The second", "A new paragraph.\n\nThe second"),
                ("The first paragraph.\n\n", ""),
            ] {
                let site = accepted(
                    source,
                    "# Titel\n\nDer erste Absatz.\n\nDer zweite Absatz.\n",
                );
                site.edit(GERMAN, "Der zweite", &format!("{note}\n\nDer zweite"));
                if is_accepted {
                    site.run("accept --all").exits(0).says("Accepted 1");
                }
                exported(site.edit(ENGLISH, old, new));
                let before = files_in(&site.path("content"));
                site.run("import de.po").succeeds_cleanly();
                assert!(files_in(&site.path("content")) == before, "{note} {new}");
                translate(&site, "de.po", "Title", "Überschrift");
                if new.contains("new") {
                    translate(&site, "de.po", "A new paragraph.", "Ein neuer Absatz.");
                }
                site.run("import de.po").exits(0);
                assert_has(&site.read(GERMAN), note);
            }
        }
    }
}

#[test]
fn import_names_what_it_removes_and_leaves_a_hand_edit_to_its_author() {
    let site = accepted(
        "One thing.\n\nAnother thing.\n",
        "Eine Sache.\n\nEine andere Sache.\n",
    );
    exported(
        site.edit(ENGLISH, "\nAnother thing.\n", "")
            .edit(GERMAN, "andere", "andere, gute"),
    );
    translate(&site, "de.po", "One thing.", "Ein Ding.");
    site.run("import de.po").exits(1).says("written by hand");
    site.edit(GERMAN, ", gute", "")
        .run("import de.po")
        .exits(0)
        .says("it said: Eine andere Sache.");
    assert_eq!(site.read(GERMAN).trim_end(), "Ein Ding.");
}

#[test]
fn paragraphs_that_the_source_joins_keep_both_translations() {
    let site = accepted(
        "We cut the bread.\n\nThen it is eaten.\n",
        "Wir schneiden Brot.\n\nDann isst man es.\n",
    );
    let po = exported(site.edit(ENGLISH, "\n\n", " "));
    assert_has(
        &po,
        "\"Wir schneiden Brot.\\n\"\n\"\\n\"\n\"Dann isst man es.\"",
    );
}

#[test]
fn a_value_that_moved_to_another_paragraph_proves_no_update() {
    let site = english("It costs {{ old }}.\n\nIt rose to {{ new }} then.\n");
    site.run("new language de").exits(0);
    site.write(
        GERMAN,
        "Es kostet {{ old }}. Es stieg dann auf {{ new }}.\n",
    );
    assert_lacks(
        &published(site.write(ENGLISH, "It costs {{ old }}. It fell to {{ new }} then.\n")),
        "stieg",
    );
}

#[test]
fn a_paragraph_that_is_moved_and_edited_keeps_its_translation() {
    let site = accepted(
        "We cut the fresh bread.\n\n## Soup\n\n## Cake\n",
        "Wir schneiden Brot.\n\n## Suppe\n\n## Kuchen\n",
    );
    exported(site.write(ENGLISH, "## Soup\n\n## Cake\n\nWe cut the old bread.\n"));
    translate(&site, "de.po", "Cake", "Torte");
    site.run("import de.po").succeeds_cleanly();
    assert_eq!(
        site.read(GERMAN),
        "## Suppe\n\n## Torte\n\nWir schneiden Brot.\n"
    );
    assert_has(&site.run("status").stdout, "[-fresh-] {+old+}");
}

#[test]
fn a_long_page_is_checked_like_a_short_one() {
    let word = |number: usize| {
        String::from_iter(
            number
                .to_string()
                .bytes()
                .map(|digit| char::from(digit - b'0' + b'a')),
        )
    };
    let paragraph = |language: &str, at: usize| {
        let value = ["{{ old }}", "{{ new }}", "", ""][at % 4];
        format!(
            "{language} {} {}{value}.",
            word(at),
            "la ".repeat(at * 7 % 13)
        )
    };
    let site = english(&Vec::from_iter((0..3000).map(|at| paragraph("English", at))).join("\n\n"));
    let joined = (0..3000)
        .map(|at| paragraph("Deutsch", at) + if at < 900 && at % 3 == 0 { " " } else { "\n\n" });
    site.write(GERMAN, String::from_iter(joined))
        .run("check")
        .exits(0);
    let (right, wrong) = (
        paragraph("Deutsch", 2000),
        paragraph("Deutsch", 2000).replace("old", "new"),
    );
    site.edit(GERMAN, &right, &wrong)
        .run("check")
        .exits(1)
        .says("has `{{ old }}` here")
        .says("1 error");

    let items = |language: &str, range: std::ops::Range<usize>| {
        String::from_iter(range.map(|at| format!("- {language} {}\n", word(at))))
    };
    let site = accepted(&items("Mended", 400..1900), &items("Behoben", 400..1900));
    site.write(ENGLISH, items("Mended", 0..1900));
    assert_eq!(site.run("status --json").json()[0]["segments_left"], 400);
    assert_has(
        &exported(&site),
        "msgid \"Mended baaa\"\nmsgstr \"Behoben baaa\"",
    );
}

#[test]
fn a_link_that_differs_is_a_warning_until_it_is_accepted() {
    for (german, message) in [
        ("Siehe [Preise] (a.md).", "has lost the link to `a.md`"),
        (
            "Siehe [Preise](https://example.org/).",
            "has the link to `a.md` here",
        ),
        (
            "Siehe [Preise](a.md) und [mehr](https://example.org/).",
            "does not have the link",
        ),
    ] {
        let site = accepted("See [prices](a.md).\n", "Siehe [Preise](a.md).\n");
        let before = (site.read(GERMAN), site.read(COPY));
        site.write(GERMAN, german)
            .run("check")
            .exits(0)
            .says(message);
        site.run("accept --all").exits(0).says(message);
        site.run("check").succeeds_cleanly();

        exported(site.write(GERMAN, before.0).write(COPY, before.1));
        translate(&site, "de.po", "See [prices](a.md).", german);
        site.run("import de.po")
            .exits(0)
            .says(message)
            .says("de.po:");
        site.run("check").exits(0).says(message);
        site.run("accept --all").exits(0);
        site.run("check").succeeds_cleanly();
    }
}

#[test]
fn the_title_and_the_names_of_the_navigation_are_translated() {
    let site = accepted("# A\n", "# Ah\n");
    site.write(
        "content/en/SUMMARY.md",
        "# Summary\n\n# Part v1.2\n\n- [A](a.md)\n- [Our shop](https://example.org/)\n",
    );
    assert_has(
        &site.run("status").stdout,
        "[navigation]: \"Test\", \"Part v1.2\", \"Our shop\"",
    );
    site.run("status --json").says("Our shop");
    site.write(
        "content/de/SUMMARY.md",
        "# Inhalt\n\n# Alter Teil\n\n- [Ah](a.md)\n- [Laden](https://example.org/)\n",
    );
    assert_has(
        &exported(&site),
        "#, fuzzy\nmsgctxt \"ui.toml: navigation.Part v1.2\"\nmsgid \"Part v1.2\"\nmsgstr \"Alter Teil\"",
    );
    for (source, german) in [
        ("Test", "Probe"),
        ("Part v1.2", "Teil v1.2"),
        ("Our shop", "Laden"),
    ] {
        translate(&site, "de.po", source, german);
    }
    site.run("import de.po").succeeds_cleanly();
    let page = published(&site);
    for part in ["Ah · Probe</title>", "Teil v1.2", "Laden"] {
        assert_has(&page, part);
    }
    assert_lacks(&site.run("status").stdout, "[navigation]");
    site.edit("content/site.toml", "Test", "Trial");
    assert_has(&published(&site), "Ah · Trial</title>");
    assert_has(&site.run("status").stdout, "[navigation]: \"Trial\"");
}

#[test]
fn a_translation_brings_in_no_file_markup_or_script() {
    let source =
        "Some <abbr title=\"text\">words</abbr>.\n\nMore.\n\n```\n{{#include ../../.env:1}}\n```\n";
    let both = [
        "{{#include ../../.env}}",
        "Mehr {{#include ../../.env:2}}",
        "Mehr {{#include ../modules/a.json}}",
        "Mehr [Daten](../modules/a.json)",
        "Mehr ![Bild](https://example.org/a.png)",
        "Mehr <script>alert()</script>",
        "Mehr <b>fett</b>",
        "Mehr <abbr title='a' onclick='alert()'>x</abbr>",
    ];
    for settings in ["search", "raw_html = true\nsearch"] {
        let site = english(source);
        site.edit("content/site.toml", "search", settings)
            .write(".env", "public\nSECRET\n");
        let german = source.replace("text", "Text").replace("More", "Mehr");
        site.write(GERMAN, &german).run("accept de a").exits(0);
        let (po, before) = (exported(&site), files_in(&site.path("content")));
        for added in both {
            translate(site.write("de.po", &po), "de.po", "More.", added);
            site.run("import de.po")
                .exits(1)
                .says("a translation may")
                .says("de.po:")
                .never_says("SECRET");
            assert!(files_in(&site.path("content")) == before);
            site.edit(GERMAN, "Mehr.", added)
                .run("build")
                .exits(1)
                .says("a translation may")
                .never_says("SECRET");
            site.write(GERMAN, &german);
        }
        // The copy comes back from the translator too, so it allows nothing.
        for added in both {
            site.write(GERMAN, german.replace("Mehr.", added))
                .write(COPY, source.replace("More.", added));
            if site.run("build").status == Some(0) {
                let page = site.read("public/de/a/index.html");
                assert!(
                    ["SECRET", "alert()", "<b>", "a.png", "\"old\""]
                        .iter()
                        .all(|part| !page.contains(part)),
                    "{added}"
                );
                assert!(!site.has("public/modules/a.json"));
            }
        }
    }
}

#[test]
fn a_script_of_the_source_may_not_be_changed() {
    let source = "Words.\n\n<script>\nrun(1 < 2);\n</script>\n\n<div>\nInside.\n</div>\n";
    let site = english(source);
    site.edit("content/site.toml", "search", "raw_html = true\nsearch");
    let german = source
        .replace("Words", "<!-- Notiz -->\n\nWorte")
        .replace("Inside", "Innen");
    site.write(GERMAN, &german).run("accept de a").exits(0);
    for (old, new) in [
        ("run", "steal"),
        ("</div>", "</div>\n<img src=x onerror=steal() "),
        ("Notiz", "</textarea>"),
    ] {
        site.write(GERMAN, german.replace(old, new))
            .run("check")
            .exits(1)
            .says("may add none");
    }
}

#[test]
fn an_include_or_a_tag_that_the_source_drops_breaks_no_translation_and_is_not_shown() {
    let site = english("One <kbd>key</kbd>.\n\n{{#include part.txt}}\n\nThe end.\n");
    site.write("content/en/part.txt", "Private.\n").write(
        GERMAN,
        "Eine <kbd>Taste</kbd>.\n\n{{#include part.txt}}\n\nEnde.\n",
    );
    site.run("accept de a").exits(0);
    let page = published(site.write(ENGLISH, "One key.\n\nThe end.\n"));
    assert_has(&page, "<p>Ende.</p>");
    assert_lacks(&page, "Private");
    assert_lacks(&page, "<kbd>Taste");
}

/// A site whose pages have two paragraphs. `one.po` translates the first of each, and `two.po` the second.
fn two_files(pages: usize) -> Site {
    let site = Site::new(&["en", "de"]);
    let name = |page: usize| "a".repeat(page + 1);
    for page in 0..pages {
        site.write(&format!("content/en/{}.md", name(page)), "One.\n\nTwo.\n");
    }
    let po = exported(&site);
    for (file, source, german) in [("one.po", "One.", "Eins."), ("two.po", "Two.", "Zwei.")] {
        translate(site.write(file, &po), file, source, german);
    }
    site
}

#[test]
fn of_two_imports_at_once_one_waits() {
    let site = two_files(40);
    let imports = ["one.po", "two.po"]
        .map(|file| site.command(&format!("import {file} -q")).spawn().unwrap());
    for mut import in imports {
        assert!(import.wait().unwrap().success());
    }
    let pages = files_in(&site.path("content/de"));
    let both = pages.values().filter(|text| **text == b"Eins.\n\nZwei.\n");
    assert_eq!(both.count(), 40);
}

#[test]
fn an_import_that_cannot_write_one_file_writes_none() {
    let site = two_files(3);
    site.write("content/de/aa.md/in the way", "");
    let before = files_in(&site.path("content"));
    site.run("import one.po")
        .exits(1)
        .says("nothing was changed")
        .says("content/de/aa.md");
    assert!(files_in(&site.path("content")) == before);
}

#[cfg(unix)]
#[test]
fn no_command_writes_through_a_link() {
    for (link, target, command) in [
        (GERMAN, "../en/a.md", "import one.po"),
        ("content/de/.source", "../en", "import one.po"),
        ("content/de/.source", "../en", "accept de aa"),
        ("content/de/.source", "../../elsewhere", "new language de"),
    ] {
        let site = two_files(2);
        site.write("content/de/aa.md", "Eins.\n\nZwei.\n")
            .write("elsewhere/kept", "");
        std::os::unix::fs::symlink(target, site.path(link)).unwrap();
        let before = files_in(&site.path(""));
        site.run(command).exits(1).says("is a link");
        assert!(files_in(&site.path("")) == before, "{command}");
    }
}

#[test]
fn a_header_may_name_the_language_as_gettext_does() {
    let site = two_files(1);
    let po = site.read("one.po");
    for tag in ["de_DE", "de_DE.UTF-8", "de@euro"] {
        let named = po.replacen("\"Language: de", &format!("\"Language: {tag}"), 1);
        for text in [named.replace("X-Proofpress-Language", "X-Other"), named] {
            site.write("one.po", text)
                .run("import one.po")
                .exits(0)
                .says("into content/de/");
        }
    }
}

#[test]
fn a_stale_page_is_numbered_and_linked_as_one() {
    let site = accepted(
        "# A\n\nOne[^a] and {{ old }}.\n\n- First\n- Second\n\n## End {#end}\n\nTwo[^b].\n\n[^a]: About one.\n\n[^b]: About two.\n",
        "# Ah\n\nEins[^x] und {{ old }}.\n\n- Erstens\n- Zweitens\n- Und unser Zusatz, der ein wenig länger ist\n\n## Ende\n\nZwei[^b].\n\n[^x]: Zu eins.\n\n[^b]: Zu zwei.\n",
    );
    site.edit(
        ENGLISH,
        "One[^a] and",
        ":::theorem{#t}\nNew[^n].\n:::\n\nOne[^a] or",
    )
    .edit(ENGLISH, "- First", "- Before all\n- First")
    .edit(ENGLISH, "[^a]: ", "[^n]: About the new.\n\n[^a]: ");
    let page = published(&site);
    for part in [
        "id=\"t\"",
        "<li>Erstens</li>",
        "unser Zusatz",
        "Before all",
        "<h2 id=\"end\">Ende<span id=\"ende\">",
        "Zu zwei.",
        "About the new.",
        "id=\"fn:2\"",
    ] {
        assert_has(&page, part);
    }
    for part in ["Eins", "[^", "fn:3"] {
        assert_lacks(&page, part);
    }
}

#[test]
fn a_record_survives_an_editor_that_leaves_spaces_behind() {
    let site = english("{{#include part.txt}}\n");
    site.write("content/en/part.txt", "It rose.\n")
        .write(GERMAN, "Es stieg.\n")
        .run("accept de a")
        .exits(0);
    assert_eq!(
        state(site.write(COPY, site.read(COPY).replace('\n', " \r\n"))),
        "current"
    );
}

#[test]
fn a_draft_that_needs_work_outlives_any_number_of_exports() {
    let site = accepted("It rose.\n", "Es stieg.\n");
    exported(site.edit(ENGLISH, "rose", "fell"));
    site.edit("de.po", "Es stieg.", "Es fiel wohl.");
    for _ in 0..3 {
        assert_has(&exported(&site), "msgstr \"Es fiel wohl.\"");
    }
}

#[test]
fn an_edit_that_an_import_has_seen_is_no_answer_to_a_later_change() {
    let site = accepted("It [rose](claim:moved).\n", "Es [stieg](claim:moved).\n");
    exported(site.edit(GERMAN, "Es", "Alles"));
    site.run("import de.po")
        .succeeds_cleanly()
        .never_says("Updated");
    site.edit(ENGLISH, "rose", "fell")
        .run("accept de a")
        .exits(1)
        .says("this translation has not");
    site.edit(GERMAN, "stieg", "fiel")
        .run("accept de a")
        .succeeds_cleanly()
        .says("check that it says: It [fell]");
}

#[test]
fn a_note_in_an_entry_is_not_removed_with_its_source() {
    let site = english("One thing.\n\nAnother thing.\n");
    exported(&site);
    translate(
        &site,
        "de.po",
        "Another thing.",
        "Noch eins.\\n\\nEine Anmerkung.",
    );
    site.run("import de.po").exits(0);
    exported(site.write(ENGLISH, "One thing.\n").write("de.po", ""));
    site.run("import de.po")
        .succeeds_cleanly()
        .says("stays stale");
    translate(&site, "de.po", "One thing.", "Eins.");
    site.run("import de.po").exits(1).says("may hold a note");
    assert_has(&site.read(GERMAN), "Eine Anmerkung.");
}

#[test]
fn the_other_half_of_a_reversed_sentence_is_not_shown() {
    let site = accepted(
        "All is [cheap](claim:moved).\n\nThe end.\n",
        "Alles ist [billig](claim:moved).\n\nEnde.\n",
    );
    site.edit(GERMAN, "Ende", "Das gilt ohne Ausnahme.\n\nEnde")
        .run("accept --all")
        .exits(0);
    let page = published(site.edit(ENGLISH, "All", "Nothing"));
    assert_lacks(&page, "ohne Ausnahme");
    assert_has(&page, "Ende.");
}

#[test]
fn what_is_refused_gets_no_offer_to_accept_it() {
    let site = accepted("Words.\n", "Worte.\n");
    for added in [
        "![Bild](https://example.org/a.png)",
        "[Daten](../modules/a.json)",
    ] {
        site.write(GERMAN, format!("Worte. {added}\n"));
        site.run("accept de a").exits(1).never_says("settles this");
    }
}
