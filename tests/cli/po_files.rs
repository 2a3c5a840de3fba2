//! `export` and `import`, with GNU gettext in between where it is installed.

use std::process::Command;

use crate::support::{Site, assert_has, assert_lacks, catalogue, files_in, small_site};

const PAGE: &str = "content/en/nim.md";
const SENTENCE: &str = "There is one good move in {{ single: position / positions }}, and [never two](claim:never-two).";
const CZECH: &str =
    "Jeden dobrý tah má {{ single: pozice / pozice / pozic }}, a [nikdy dva](claim:never-two).";

/// Runs a program of gettext. Without it the file stays as it is, except in CI, which must have it.
#[track_caller]
fn gettext(site: &Site, call: &str) {
    let mut words = call.split(' ');
    let run = Command::new(words.next().unwrap())
        .args(words)
        .current_dir(site.path(""))
        .output();
    match run {
        Ok(output) => assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        ),
        Err(error) => assert!(
            std::env::var_os("PROOFPRESS_NEEDS_GETTEXT").is_none(),
            "{call}: {error}"
        ),
    }
}

/// Gives an entry of an unwrapped file a translation, as an editor does.
#[track_caller]
pub(crate) fn translate(site: &Site, file: &str, source: &str, translation: &str) {
    let (text, key) = (site.read(file), format!("\nmsgid \"{source}\"\nmsgstr "));
    assert_has(&text, &key);
    let edit = |entry: &str| match entry.split_once(&key) {
        Some((above, _)) => format!("{}{key}\"{translation}\"", above.replace("#, fuzzy\n", "")),
        None => entry.to_owned(),
    };
    site.write(
        file,
        Vec::from_iter(text.split("\n\n").map(edit)).join("\n\n"),
    );
}

fn czech_site() -> Site {
    let site = small_site();
    site.run("new language cs").exits(0);
    site.run("export cs --out cs.po").exits(0);
    site
}

fn content(site: &Site) -> impl PartialEq + std::fmt::Debug + use<> {
    files_in(&site.path("content"))
}

#[test]
fn a_new_language_is_published_half_done_and_follows_the_source() {
    let site = czech_site();
    gettext(&site, "msgfmt --check -o cs.mo cs.po");
    for part in [
        "#. Today this reads: There is one good move in 1092",
        "1 / 2 / 5",
        "#: content/en/nim.md:9\nmsgctxt \"nim.md\"",
    ] {
        assert_has(&site.read("cs.po"), part);
    }
    translate(&site, "cs.po", SENTENCE, CZECH);
    translate(&site, "cs.po", "Nim", "Nim");
    translate(&site, "cs.po", "Go to the original", "K originálu");
    site.run("export cs --out new.po").exits(0);
    gettext(&site, "msgmerge -q --update cs.po new.po");
    gettext(&site, "msgcat --sort-output --width=30 -o cs.po cs.po");
    site.write(
        "cs.po",
        format!("\u{feff}{}", site.read("cs.po").replace('\n', "\r\n")),
    );
    site.run("import cs.po")
        .succeeds_cleanly()
        .says("Imported 3 translations");
    site.run("build").exits(0);
    let page = site.read("public/cs/nim/index.html");
    assert_has(&page, "<p>Jeden dobrý tah má 1092\u{a0}pozic");
    assert_has(&page, "lang=\"en\" dir=\"ltr\">The rule</span>");
    assert_has(
        &site.run("status --lang cs").stdout,
        "nim: 3 segments, 6 words",
    );

    site.edit(PAGE, "good", "winning")
        .edit(PAGE, "![The", "1\\. Try it.\n\n![The");
    site.run("export cs --out cs.po").exits(0);
    gettext(&site, "msgfmt --check -o cs.mo cs.po");
    assert_has(
        &site.read("cs.po"),
        &format!("#, fuzzy\n#| msgid \"{SENTENCE}\""),
    );
    site.edit(PAGE, "+++\n", "+++\ntyped_numbers = \"allow\"\n");
    translate(&site, "cs.po", "1\\\\. Try it.", "1. Zkuste to.");
    site.run("import cs.po").succeeds_cleanly();
    site.run("build").exits(0);
    let page = site.read("public/cs/nim/index.html");
    for part in [
        "dir=\"ltr\">There is one winning move",
        "<p>1. Zkuste to.</p>",
        "K originálu",
    ] {
        assert_has(&page, part);
    }
    translate(
        &site,
        "cs.po",
        &SENTENCE.replace("good", "winning"),
        &CZECH.replace("dobrý", "vítězný"),
    );
    translate(&site, "cs.po", "1\\\\. Try it.", "1. Zkus to.");
    gettext(&site, "msgcat --sort-by-file -o cs.po cs.po");
    site.run("import cs.po").succeeds_cleanly();
    assert_has(&site.read("content/cs/nim.md"), "vítězný");
    assert_eq!(
        site.run("status --json --lang cs").json()[0]["state"],
        "current"
    );
}

#[test]
fn export_and_import_change_no_byte_of_our_own_translations() {
    let site = catalogue();
    let before = content(&site);
    for tag in ["de", "ru", "uk", "fr", "es", "it", "pl"] {
        site.run(&format!("export {tag} --out a.po"))
            .exits(0)
            .says("of which 0 to translate");
        gettext(&site, "msgfmt --check -o a.mo a.po");
        gettext(&site, "msgcat --sort-output -o a.po a.po");
        site.run("import a.po")
            .succeeds_cleanly()
            .says("Imported 0 translations");
    }
    assert!(content(&site) == before);
}

#[test]
fn only_the_changed_segment_is_rewritten() {
    let (site, russian) = (small_site(), "content/ru/nim.md");
    site.write(russian, site.read(russian).replace('\n', "\r\n"));
    let before = site.read(russian);
    site.run("export ru --out ru.po").exits(0);
    translate(&site, "ru.po", "The rule", "Закон");
    translate(&site, "ru.po", "Winning moves", "Ходы");
    site.run("import ru.po").succeeds_cleanly();
    assert_eq!(
        site.read(russian),
        before
            .replace("Правило", "Закон")
            .replace("Выигрышные ходы", "Ходы")
    );
}

#[test]
fn a_hand_edit_is_never_overwritten_in_silence() {
    let (site, russian) = (small_site(), "content/ru/nim.md");
    site.run("export ru --out ru.po").exits(0);
    site.edit(russian, "Правило", "Рукой");
    site.run("import ru.po").exits(0).says("Kept 1 translation");
    translate(&site, "ru.po", "The rule", "Закон");
    site.run("import ru.po")
        .exits(1)
        .says("content/ru/nim.md:7 was edited by hand");
    assert_has(&site.read(russian), "Рукой");
    site.run("import ru.po --overwrite").exits(0);
    assert_has(&site.read(russian), "## Закон {#rule}");
}

#[test]
fn work_on_an_earlier_source_is_kept_as_stale_and_an_old_number_is_refused() {
    let site = Site::new(&["en", "de"]);
    site.write("content/en/a.md", "We ran it 5 times.\n\nGone soon.\n");
    site.run("export de --out de.po").exits(0);
    translate(&site, "de.po", "We ran it 5 times.", "Es lief 5 Mal.");
    translate(&site, "de.po", "Gone soon.", "Bald fort.");
    site.write("content/en/a.md", "We ran it 7 times.\n");
    site.run("import de.po")
        .exits(0)
        .says("no longer has this text");
    site.run("build").exits(0);
    assert_lacks(&site.read("public/de/a/index.html"), "5 Mal");
    site.run("export de --out de.po").exits(2).says("Bald fort");
    std::fs::remove_file(site.path("de.po")).unwrap();
    site.run("export de --out de.po").exits(0);
    assert_has(&site.read("de.po"), "#| msgid \"We ran it 5 times.\"");
    translate(&site, "de.po", "We ran it 7 times.", "Es lief 5 Mal.");
    site.run("import de.po")
        .exits(1)
        .says("no longer has the number 5");
}

#[test]
fn a_fault_is_reported_at_its_line_and_nothing_is_written() {
    let site = czech_site();
    let (exported, before) = (site.read("cs.po"), content(&site));
    for (source, translation, message) in [
        (
            SENTENCE,
            CZECH.replace("single", "singel"),
            "did you mean `single`",
        ),
        (
            SENTENCE,
            CZECH.replace("pozice / ", ""),
            "has 1 plural form",
        ),
        (
            SENTENCE,
            "Jeden tah, [ne dva](claim:never-two).".into(),
            "has lost `{{ single }}`",
        ),
        (
            SENTENCE,
            format!("{CZECH} [a](javascript:a)"),
            "would run a script",
        ),
        ("Nim", "Nim 2".into(), "`2` is typed"),
        ("The counts", "Počty]".into(), "would change the layout"),
        (
            "Checked on {{ cases }}",
            "Ověřeno".into(),
            "placeholders of the original",
        ),
    ] {
        site.write("cs.po", &exported);
        translate(&site, "cs.po", "The rule", "Pravidlo");
        translate(&site, "cs.po", source, &translation);
        let is_it = |line: &str| line == format!("msgstr \"{translation}\"");
        let line = site.read("cs.po").lines().position(is_it).unwrap() + 1;
        site.run("import cs.po")
            .exits(1)
            .says(message)
            .says(&format!("cs.po:{line}:"));
        assert!(content(&site) == before, "{translation}");
    }
}

#[test]
fn a_file_that_is_cut_short_or_not_ours_is_refused() {
    let site = czech_site();
    translate(&site, "cs.po", "The rule", "Pravidlo");
    let (whole, before) = (site.read("cs.po"), content(&site));
    let last_entry = whole.trim_end().rfind("\n\n").unwrap();
    for (text, message) in [
        (whole[..last_entry].to_owned(), "entries that were exported"),
        (
            whole[..whole.rfind("msgstr").unwrap()].to_owned(),
            "in the middle of an entry",
        ),
        (
            whole[..whole.rfind('"').unwrap()].to_owned(),
            "no closing quote",
        ),
        (String::new(), "no header"),
        (
            whole.replace("\"Language: cs", "\"Language: ru"),
            "was exported for `cs`",
        ),
        (
            whole.replace("Language: cs", "Language: fr"),
            "no language `fr`",
        ),
        (
            whole.replacen("\"nim.md\"", "\"../en/nim.md\"", 1),
            "is no page of the site",
        ),
        (whole.replace("\"nim.md\"", "\"go.md\""), "has no page `go`"),
    ] {
        site.write("cs.po", text)
            .run("import cs.po")
            .exits(1)
            .says(message);
    }
    assert!(content(&site) == before);
}

/// Imports `cs.po`, and again after each of `last` is put back as a kill just before it would have left it.
#[track_caller]
fn assert_the_next_import_finishes(site: &Site, last: &[&str]) {
    let before = files_in(&site.path("content/cs"));
    site.run("import cs.po").exits(0);
    let after = files_in(&site.path("content/cs"));
    let states = site.run("status --json").json();
    for name in last {
        assert_ne!(before.get(*name), after.get(*name));
        let file = site.path(&format!("content/cs/{name}"));
        match before.get(*name) {
            Some(bytes) => std::fs::write(file, bytes).unwrap(),
            None => std::fs::remove_file(file).unwrap(),
        }
        site.run("check").exits(0);
        site.run("import cs.po").exits(0);
        assert_eq!(site.run("status --json").json(), states, "{name}");
        for text in ["nim.md", "ui.toml"] {
            assert_eq!(
                site.read(&format!("content/cs/{text}")).as_bytes(),
                after[text]
            );
        }
    }
}

#[test]
fn an_import_that_was_killed_between_two_files_is_finished_by_the_next() {
    let site = czech_site();
    translate(&site, "cs.po", SENTENCE, CZECH);
    translate(&site, "cs.po", "Go to the original", "K originálu");
    assert_the_next_import_finishes(&site, &[".source/nim.md", "ui.toml"]);

    site.edit(PAGE, "good", "winning");
    site.run("export cs --out cs.po").exits(0);
    let source = SENTENCE.replace("good", "winning");
    translate(&site, "cs.po", &source, &CZECH.replace("dobrý", "vítězný"));
    assert_the_next_import_finishes(&site, &[".source/nim.md"]);
}

#[cfg(unix)]
#[test]
fn an_import_that_is_killed_within_a_file_leaves_it_whole() {
    let site = czech_site();
    translate(&site, "cs.po", SENTENCE, &("Slovo. ".repeat(900) + CZECH));
    let before = site.read("content/cs/nim.md");
    // The system kills a program that writes past this limit.
    let script = ["-c", "ulimit -f 4; exec \"$0\" import cs.po"];
    let mut shell = Command::new("sh");
    shell.args(script).arg(env!("CARGO_BIN_EXE_proofpress"));
    let status = shell.current_dir(site.path("")).status().unwrap();
    assert_eq!(status.code(), None);
    assert_eq!(site.read("content/cs/nim.md"), before);
    site.run("import cs.po").exits(0);
    site.run("build").exits(0);
    assert_has(&site.read("public/cs/nim/index.html"), "Jeden dobrý tah");
}
