//! What must not get out, be overwritten or crash, whatever a site's files are called or hold.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::support::{Site, assert_has, assert_lacks, small_site};

#[cfg(unix)]
#[test]
fn a_link_into_a_hidden_file_is_refused() {
    for (link, target, page) in [
        ("static/g", "../.git", ""),
        ("static/env.txt", "../.env", ""),
        ("content/en/b.md", "../../.git/config", ""),
        ("g", ".git", "{{#include ../../g/config}}"),
        ("g", ".git", "```\n--8<-- \"g/config\"\n```"),
    ] {
        let site = Site::new(&["en"]);
        site.write(".git/config", "secret").write(".env", "secret");
        site.write("static/a.txt", "")
            .write("content/en/a.md", format!("# A\n\n{page}\n"));
        std::os::unix::fs::symlink(target, site.path(link)).unwrap();
        site.run("build")
            .exits(1)
            .says("the hidden .")
            .never_says("secret");
        assert!(!site.has("public"));
    }
    let site = Site::new(&["en"]);
    site.write(".github/ci.yml", "named by the author").write(
        "content/en/a.md",
        "# A\n\n{{#include ../../.github/ci.yml}}\n",
    );
    site.run("build --strict").succeeds_cleanly();
}

#[test]
fn data_cannot_command_a_terminal_or_a_workflow() {
    let text = "\u{1b}[2J\u{9b}\r\n::error::a\n ::add-mask::b ##[error]c";
    let data = |suffix: &str| serde_json::json!({ "text": format!("{text}{suffix}"), text: 1 });
    let (old, site) = (Site::new(&["en"]), Site::new(&["en"]));
    for (site, suffix) in [(&old, "!"), (&site, "")] {
        site.write("content/modules/a.json", data(suffix).to_string())
            .write(
                "content/modules/a.toml",
                "data = \"a.json\"\nclaims.c = \"text == ''\"\n",
            )
            .write(
                "content/en/a.md",
                "# A\n\n{{ text }} {{ txet }} ##[error]\n",
            );
    }
    let diff = format!("diff {}", old.path("").display());
    let commands = [
        "facts a",
        "facts a --json",
        "check",
        "check --message-format json",
        &diff,
    ];
    for command in commands {
        let run = site.run(command);
        let printed = run.stdout + &run.stderr;
        assert_has(&printed, "add-mask");
        assert_lacks(&printed, "##[");
        assert!(
            !printed.contains(|c: char| c.is_control() && c != '\n'),
            "{command}"
        );
        assert!(
            printed.lines().all(|line| !line.trim().starts_with("::")),
            "{command}"
        );
    }
    assert_eq!(site.run("facts a --json").json(), data(""));
}

#[test]
fn export_overwrites_no_work_and_no_other_file() {
    let site = small_site();
    let page = site.read("content/ru/nim.md");
    site.run("export ru --out content/ru/nim.md")
        .exits(2)
        .says("no PO file");
    assert_eq!(site.read("content/ru/nim.md"), page);

    site.run("export ru --out ru.po").exits(0);
    site.edit("ru.po", "msgstr \"Подсчёт", "msgstr \"Счёт");
    site.edit("ru.po", "msgctxt", "# Ask about this.\nmsgctxt");
    let worked_on = site.read("ru.po");
    site.run("export ru --out ru.po")
        .exits(2)
        .says("ru.po:")
        .says("proofpress import ru.po");
    assert_eq!(site.read("ru.po"), worked_on);

    site.run("import ru.po").exits(0);
    site.run("export ru --out ru.po").exits(0);
    assert_has(&site.read("ru.po"), "# Ask about this.\n");

    // `import` passes over a draft that needs work, so the next export keeps it.
    site.edit("content/en/nim.md", "The counts", "The totals");
    site.run("export ru --out ru.po").exits(0);
    site.edit("ru.po", "msgstr \"Счёт", "msgstr \"Итоги?");
    site.run("export ru --out ru.po").exits(0);
    assert_has(&site.read("ru.po"), "Итоги?");
}

#[test]
fn a_file_outside_content_is_found_however_its_accents_are_stored() {
    let site = Site::new(&["en"]);
    site.write("Daten/U\u{308}ber/cafe\u{301}.json", "{\"n\": 7}")
        .write("U\u{308}bersicht.txt", "Included")
        .write(
            "content/modules/a.toml",
            "data = \"../../Daten/Über/café.json\"\n",
        )
        .write(
            "content/en/a.md",
            "# A\n\n{{#include ../../Übersicht.txt}} {{ n }}\n",
        );
    site.run("build --strict").succeeds_cleanly();
    assert_has(&site.read("public/en/a/index.html"), "Included 7");
}

proptest! {
    #![proptest_config(Config { cases: 10, max_shrink_iters: 0, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() })]

    /// `Site::run` fails on a crash. Each place must also name the path, which shows that it was reached.
    #[test]
    fn a_missing_path_in_any_script_gets_a_message(path in "((\\.\\./){0,2}|/)([Ü数😀я]{1,2}/)?[Ü数😀я][Ü数😀я.a]?[Ü数😀я]") {
        let name = path.rsplit('/').next().unwrap();
        let site = Site::new(&["en", "de"]);
        let mut files = Vec::new();
        let places = [
            "{{#include §.txt}}", "```\n{{#include §:§}}\n```", "--8<-- \"§\"", "[a](§.md#§)", "[a](§/)", "![a](§.png)",
            "<img src=\"§.png\" alt=\"a\">", "{{ @§.§ }}", "[a](claim:@§.§)", "![a](figure:§)", "+++\nimage = \"§\"\n+++",
        ];
        for (index, place) in places.iter().enumerate() {
            files.push((format!("content/en/p{index}.md"), place.replace('§', &path)));
        }
        let places = [
            "data = \"§.csv\"", "from.a = { data = \"§.json\" }", "from.a = { module = \"§\" }", "command = [\"./§\"]\nwatch = [\"§\"]",
        ];
        for (index, place) in places.iter().enumerate() {
            files.push((format!("content/modules/m{index}.toml"), place.replace('§', &path)));
        }
        files.push(("content/en/SUMMARY.md".into(), format!("- [A]({path}.md)\n")));
        let settings = format!("logo = \"{path}\"\nimage = \"{path}\"\nlinks = [{{ label = \"a\", url = \"{path}.md\" }}]\n");
        files.push(("content/site.toml".into(), site.read("content/site.toml") + &settings));
        for (file, text) in &files {
            site.write(file, text);
        }
        site.write("content/en/alias.md", format!("+++\naliases = [\"{path}\"]\n+++\n"))
            .write(&format!("content/de/{name}/{name}.md"), "# A\n")
            .write(&format!("static/assets/{name}.css"), format!("a {{ background: url({path}.png) }}"));
        let said = site.run("check --allow-commands").exits(1).stderr;
        for (file, _) in &files {
            prop_assert!(said.contains(&format!("{file}:")), "{file}\n{said}");
        }
        for command in ["facts §", "accept de §", "accept § a", "import §", "eject §", "diff §", "check --site §", "new module §", "new language §"] {
            site.run(&command.replace('§', &path));
        }
    }
}
