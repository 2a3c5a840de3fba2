//! Modules that read several sources, and pages that cite any module.

use std::fs;

use serde_json::json;

use crate::preview::Preview;
use crate::support::{Site, assert_has, assert_lacks};

const SPEED: &str = "content/modules/speed.toml";

/// A module over two files, which has no page.
fn speed_site() -> Site {
    let site = Site::new(&["en"]);
    site.write("content/modules/before.json", r#"{"ms": [4800, 5200]}"#);
    site.write("results/after.csv", "ms;kind\n1250,5;cold\n1199,5;warm\n");
    site.write(
        SPEED,
        r#"from.before = { data = "before.json" }
from.after = { data = "../../results/after.csv", csv = { delimiter = ";", decimal = "," } }
publish = true

[values]
old = "before.ms[0]"
new = "after.rows[0].ms"

[claims]
faster = "new < double(old)"
unlinked = "old > 0"

[figures.ms]
kind = "bars"
y = "before.ms"

[tables.rows]
rows = "after.rows"
"#,
    );
    site.write(
        "content/en/index.md",
        "# Home\n\nNow {{ @speed.new }} ms.\n",
    );
    site
}

fn json_in(site: &Site, path: &str) -> serde_json::Value {
    serde_json::from_str(&site.read(path)).unwrap()
}

#[test]
fn the_front_page_cites_a_module_that_has_no_page() {
    let site = speed_site();
    site.write(
        "content/en/index.md",
        "+++\ntitle = \"Down to {{ @speed.new }}\"\n[figures.\"@speed.ms\"]\ny = \"Milliseconds\"\n+++\n\n## Evidence\n\n\
         It is [faster](claim:@speed.faster) than $t = \\fact{@speed.old}$.\n\n![Times](figure:@speed.ms)\n\n![Runs](table:@speed.rows)\n",
    );
    site.run("build --strict").succeeds_cleanly();
    let page = site.read("public/en/index.html");
    for part in [
        "Down to 1,250.5",
        "4800</m",
        "Milliseconds",
        "1,199.5",
        r##"href="#claim-%40speed.faster""##,
        r#"id="claim-@speed.faster""#,
        "new &lt; double(old)",
        r#"href="../data/speed.json""#,
        r#"href="../modules/before.json""#,
    ] {
        assert_has(&page, part);
    }
    assert_lacks(&page, "unlinked");
    assert_eq!(page.matches(r#"id="evidence""#).count(), 1);

    site.edit("results/after.csv", "1250,5", "9000,5");
    site.run("build")
        .exits(1)
        .says("the claim `faster` is false");
    site.write("content/en/index.md", "# Home\n");
    site.edit("results/after.csv", "9000,5", "1250,5");
    site.run("build")
        .exits(0)
        .says("the module `speed` has no page");
}

#[test]
fn a_wrong_citation_is_an_error_at_its_line() {
    let site = speed_site();
    for (text, message) in [
        ("{{ @sped.new }}", "did you mean `speed`?"),
        ("{{ @speed }}", "write `{{ @speed.NAME }}`"),
        ("{{ @speed.neww }}", "did you mean `new`?"),
        ("{{ speed.new }}", "write `{{ @speed.new }}`"),
        ("[x](claim:@speed.fastr)", "did you mean `faster`?"),
        ("![x](figure:@speed.mss)", "did you mean `ms`?"),
    ] {
        site.write("content/en/a.md", format!("# A\n\n{text}\n"));
        site.run("check").exits(1).says("a.md:3:").says(message);
    }
}

#[test]
fn names_with_folders_dots_and_an_at_sign_of_their_own() {
    let site = Site::new(&["en"]);
    site.write("content/modules/d.json", r#"{"@speed": {"n": 7}, "n": 8}"#);
    site.write("content/modules/v1.2.toml", "data = \"d.json\"");
    site.write(
        "content/modules/guide/a.toml",
        "data = \"../d.json\"\n[claims]\nbig = \"n > 1\"",
    );
    site.write(
        "content/en/guide/a.md",
        "# A\n\n({{ @speed.n }}, {{ @guide/a.n }}, {{ @v1.2.n }}) [is big](claim:@guide/a.big)\n",
    );
    site.run("build --strict").succeeds_cleanly();
    let page = site.read("public/en/guide/a/index.html");
    assert_has(&page, "(7, 8, 8)");
    assert_has(&page, r##"href="#claim-big""##);
    assert_eq!(page.matches(r#"id="claim-"#).count(), 1);
}

#[test]
fn toml_in_a_subfolder_is_a_module_once_it_is_cited() {
    let site = Site::new(&["en"]);
    site.write("content/modules/x/Cargo.toml", "[package]\nn = 6");
    site.write("content/modules/x/notes.toml", "no = \"module\"");
    site.write("content/modules/x/b.toml", "data = \"Cargo.toml\"");
    site.write("content/modules/x/a.toml", "from.b = { module = 'x/b' }");
    site.write("content/en/index.md", "# A\n\n({{@x/a.b.package.n}})\n");
    site.run("build --strict").succeeds_cleanly();
    assert_has(&site.read("public/en/index.html"), "(6)");
}

#[test]
fn what_from_reads_is_published_once_and_linked() {
    let site = speed_site();
    site.write(
        "content/modules/more.toml",
        "publish = true\ndata = \"before.json\"\nfrom.speed = { module = \"speed\" }\nfrom.again = { data = \"before.json\" }\n\
         [values]\nsaved = \"double(speed.old) - speed.after.rows[1].ms\"\n",
    );
    site.write(
        "content/en/more.md",
        "# More\n\n{{ saved }} [file](../modules/before.json)\n",
    );
    site.run("build --strict").succeeds_cleanly();
    assert_has(&site.read("public/en/more/index.html"), "3,600.5");
    assert_eq!(
        json_in(&site, "public/data/more.json"),
        json!({
            "ms": [4800, 5200],
            "speed": {"$ref": "speed.json"},
            "again": {"$ref": "../modules/before.json"},
            "saved": 3600.5,
        })
    );
    let speed = json_in(&site, "public/data/speed.json");
    assert_eq!(speed["after"]["$ref"], "files/results/after.csv");
    let published = site.published();
    for source in ["content/modules/before.json", "results/after.csv"] {
        let bytes = site.read(source).into_bytes();
        assert_eq!(published.values().filter(|file| **file == bytes).count(), 1);
    }
    let facts = site.run("facts more --json").succeeds_cleanly().json();
    assert_eq!(facts["speed"]["before"]["ms"][1], 5200);
}

#[test]
fn the_files_of_a_draft_stay_out() {
    let site = speed_site();
    site.write("content/en/speed.md", "+++\ndraft = true\n+++\n# Speed\n");
    site.write(
        "content/en/index.md",
        "# Home\n\n[Faster](claim:@speed.faster).\n",
    );
    site.run("build --strict").succeeds_cleanly();
    let published = site.published();
    assert!(
        !published
            .keys()
            .any(|path| path.starts_with("data/") || path.starts_with("modules/"))
    );
}

#[test]
fn a_wrong_from_is_one_error_at_its_line() {
    let site = speed_site();
    site.write("content/modules/b.toml", "from.a = { module = \"a\" }");
    for (second_line, place, message) in [
        (
            "from.b = { module = \"b\" }",
            "b.toml:1:",
            "in a circle: a → b → a",
        ),
        (
            "from.me = { module = \"a\" }",
            "a.toml:2:",
            "in a circle: a → a",
        ),
        (
            "from.x = { module = \"sped\" }",
            "a.toml:2:",
            "did you mean `speed`?",
        ),
        (
            "from.ms = { module = \"speed\" }",
            "a.toml:2:",
            "`ms` is already the name",
        ),
        (
            "from.x = { module = \"speed\" }\nvalues.x = \"1\"",
            "a.toml:3:",
            "`x` is already the name",
        ),
        (
            "from.x = { data = \"befor.json\" }",
            "a.toml:2:",
            "did you mean `before.json`?",
        ),
        (
            "from.x = \"before.json\"",
            "a.toml:2:",
            "{ data = \"FILE\" }",
        ),
        (
            "from.x = { dta = \"before.json\" }",
            "a.toml:2:",
            "did you mean `data`?",
        ),
        (
            "from.x = {}",
            "a.toml:2:",
            "exactly one of `data`, `command` and `module`",
        ),
        (
            "from.x = { module = \"speed\", timeout = 3 }",
            "a.toml:2:",
            "goes only with `command`",
        ),
        (
            "from.a-b = { module = \"speed\" }",
            "a.toml:2:",
            "could not use the name",
        ),
        (
            "from.x = { command = [\"true\"] }",
            "a.toml:2:",
            "--allow-commands",
        ),
    ] {
        site.write(
            "content/modules/a.toml",
            format!("data = \"before.json\"\n{second_line}\n"),
        );
        site.run("check")
            .exits(1)
            .says(place)
            .says(message)
            .says("Stopped by 1 error");
    }
}

#[test]
fn a_chain_of_modules_has_a_limit() {
    let site = speed_site();
    site.write("content/modules/m0.toml", "data = \"before.json\"");
    for link in 1..=101 {
        let text = format!("from.m = {{ module = \"m{}\" }}", link - 1);
        site.write(&format!("content/modules/m{link}.toml"), text);
    }
    site.run("check")
        .exits(1)
        .says("m101.toml:1:")
        .says("limit of 100");
    fs::remove_file(site.path("content/modules/m101.toml")).unwrap();
    site.run("check").exits(0);
}

#[cfg(unix)]
#[test]
fn a_command_runs_once_however_many_read_it() {
    let site = Site::new(&["en"]);
    site.write(
        "content/modules/run.sh",
        "echo run >> ../../log\necho '{\"n\": 5}'\n",
    );
    let command = r#"command = ["sh", "run.sh"]"#;
    site.write("content/modules/a.toml", command);
    site.write(
        "content/modules/b.toml",
        format!(
            "from.x = {{ {command}, publish = true }}\nfrom.a = {{ module = \"a\" }}\nvalues.sum = \"x.n + a.n\""
        ),
    );
    site.write("content/en/b.md", "# B\n\n({{ sum }})\n");
    site.run("build --strict --allow-commands")
        .succeeds_cleanly();
    assert_has(&site.read("public/en/b/index.html"), "(10)");
    assert_eq!(site.read("log"), "run\n");
    assert_eq!(json_in(&site, "public/data/b.json")["x"], json!({"n": 5}));
}

#[test]
fn large_files_are_published_whole_and_left_alone_while_they_stay_the_same() {
    let site = Site::new(&["en"]);
    let film: String = (0..100_000).map(|number| format!("{number}\n")).collect();
    for path in [
        "static/film.txt",
        "static/assets/film.txt",
        "content/en/film.txt",
    ] {
        site.write(path, &film);
    }
    site.write("content/en/index.md", "# Home\n\n[Film](film.txt)\n");
    site.run("build").succeeds_cleanly();
    let copies = || {
        site.published()
            .values()
            .filter(|file| **file == film.as_bytes())
            .count()
    };
    assert_eq!(copies(), 3);
    site.run("build").says("0 files written");
    site.edit("public/film.txt", "99999", "9999x");
    site.write("public/en/film.txt", format!("{film}more"));
    site.run("build").says("2 files written");
    assert_eq!(copies(), 3);
    assert!(Preview::start(&site, "").get("/film.txt").ends_with(&film));

    let output = proofpress::Site::open(site.path(""))
        .unwrap()
        .build()
        .unwrap();
    drop(site);
    assert_eq!(output.file("film.txt"), Some(film.as_bytes()));
}

#[test]
fn the_preview_follows_data_through_modules_and_replaced_folders() {
    let site = speed_site();
    site.write(
        "content/modules/top.toml",
        "from.speed = { module = \"speed\" }",
    );
    site.write(
        "content/en/index.md",
        "# Home\n\nNow {{ @top.speed.new }} ms.\n",
    );
    site.edit(SPEED, "results/", "results/x/");
    let results = |folder: &str, ms: u32| {
        site.write(
            &format!("{folder}/x/after.csv"),
            format!("ms;kind\n{ms},5;cold\n"),
        );
    };
    let preview = Preview::start(&site, "");
    preview.shows("/en/", "there is no file");
    results("results", 11);
    preview.shows("/en/", "Now 11.5 ms");

    fs::remove_dir_all(site.path("results")).unwrap();
    preview.shows("/en/", "there is no file");
    results("results", 12);
    preview.shows("/en/", "Now 12.5 ms");

    results("fresh", 13);
    fs::rename(site.path("results"), site.path("stale")).unwrap();
    fs::rename(site.path("fresh"), site.path("results")).unwrap();
    preview.shows("/en/", "Now 13.5 ms");
    results("results", 14);
    preview.shows("/en/", "Now 14.5 ms");
}

#[cfg(unix)]
#[test]
fn the_preview_follows_linked_pages_and_the_files_that_a_command_reads() {
    let site = Site::new(&["en"]);
    site.write("notes/README.md", "# Home\n\nFirst {{ @run.n }}.\n");
    site.write("bench/n.txt", r#"{"n": 1}"#);
    site.write("content/modules/run.sh", "cat ../../bench/n.txt");
    site.write(
        "content/modules/run.toml",
        "command = [\"sh\", \"run.sh\"]\nwatch = [\"../../bench/n.txt\"]",
    );
    fs::create_dir(site.path("content/en")).unwrap();
    std::os::unix::fs::symlink("../../notes/README.md", site.path("content/en/index.md")).unwrap();
    let preview = Preview::start(&site, "--allow-commands");
    preview.shows("/en/", "First 1.");
    site.edit("notes/README.md", "First", "Second");
    preview.shows("/en/", "Second 1.");
    site.edit("bench/n.txt", "1", "2");
    preview.shows("/en/", "Second 2.");
}
