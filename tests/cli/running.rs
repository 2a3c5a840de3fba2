//! Facts in code, text as facts, and blocks that run.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use crate::preview::Preview;
use crate::support::{Site, assert_has, assert_lacks};

fn readme(text: &str) -> Site {
    let site = Site::blank();
    site.write("README.md", text);
    site
}

fn with_facts(languages: &[&str], page: &str) -> Site {
    let site = Site::new(languages);
    let facts = "version: \"1.10\"\nport: 18080\ncountry: no\nsecret: hunter2\nscript: \"javascript:alert(1)\"\n\
                 help: \"a <b>\\nc\"\nreference: \"## Flags\\n\\nUp to *12345*.\"\n";
    site.write("content/modules/facts.yaml", facts)
        .write("content/modules/tool.toml", "data = \"facts.yaml\"\n")
        .write("content/en/index.md", page);
    site
}

#[test]
fn facts_are_filled_into_code_and_addresses_and_only_those_are_published() {
    let page = "# A\n\n`-p {{ @tool.port }} {{ @tool.country }}` `\\{{ @tool.secret }}` `${{ env.X }} {{ @other.x }}`\n\n\
                [a](https://example.org/{{ @tool.version }}/a) [b][b] [c](v{{ @tool.version }}.txt)\n\n\
                [b]: https://example.org/{{ @tool.version }}/b\n\n```\n{{ @tool.help }}\n```\n\n{{#include @tool.reference}}\n";
    let site = with_facts(&["en"], page);
    site.write("content/en/v1.10.txt", "x");
    site.run("build --strict").exits(0);
    let html = site.read("public/en/index.html");
    for part in [
        "-p</span> 18080 no</code> <code>{{ @tool.secret }}</code> <code>${{ env.X }} {{ @other.x }}</code>",
        "href=\"https://example.org/1.10/a\"",
        "href=\"https://example.org/1.10/b\"",
        "href=\"v1.10.txt\"",
        "<code>a &lt;b&gt;\nc\n</code>",
        "<h2 id=\"flags\">Flags",
        "<p>Up to <em>12345</em>.</p>",
    ] {
        assert_has(&html, part);
    }
    assert_has(&site.read("public/data/tool.json"), "18080");
    for bytes in site.published().values() {
        assert_lacks(&String::from_utf8_lossy(bytes), "hunter2");
    }

    let old = with_facts(&["en"], page);
    site.edit("content/modules/facts.yaml", "1.10", "1.11");
    let listing = site
        .run(&format!("diff {}", old.path("").display()))
        .exits(0);
    assert_has(
        &listing.stdout,
        "tool.version: 1.10 → 1.11\n    content/en/index.md:5: [a](https://example.org/1.11/a)",
    );
}

#[test]
fn a_doubtful_placeholder_or_yaml_file_is_told() {
    for (text, words) in [
        (
            "[a]({{ @tool.script }})",
            "may not give an address its scheme",
        ),
        ("[a](https://example.org/{{ @x.y }})", "names no module"),
        ("`{{ @tool.versoin }}`", "did you mean `version`?"),
        ("`{{ @toool.version }}`", "write `{{ @tool.version }}`"),
        ("See {{#include @tool.reference}}", "paragraph of its own"),
    ] {
        with_facts(&["en"], &format!("# A\n\n{text}\n"))
            .run("check --strict")
            .exits(1)
            .says(words)
            .says("index.md:3");
    }
    let site = with_facts(&["en"], "# A\n");
    site.write("content/en/tool.md", "# B\n\n`{{ port }}`\n");
    site.run("check").exits(0).says("write `{{ @tool.port }}`");
    for yaml in [
        "a: 1\na: 2\n",
        "a: 1\nb: 18446744073709551616\n",
        "a: 1\nb: .nan\n",
    ] {
        site.write("content/modules/facts.yaml", yaml);
        site.run("check").exits(1).says("facts.yaml:");
    }
}

#[test]
fn a_session_behaves_like_a_terminal() {
    let page = r#"```toml save="conf/a.toml" hidden
level = 9
```

```console run
$ cd conf; N=3
$ grep -c level a.toml | tr 1 7
7

$ echo one \
    two
one two
$ cat <<'EOF' > b
$ it's
> $N
EOF
$ for n in 1 2; do
> echo $n
> done
1
2
```

- In a list:

  ```console run
  $ printf "$N"
  3
  $ printf '\033[31mred\033[0m\r\n10%%\rdone\n' >&2; cat; wc -l < b | tr -d ' '
  red
  done
  2
  $ pwd; date +%Z; seq 9
  [..]/conf
  UTC
  1
  ...
  9
  $ no-such-program
  bash: no-such-program: command not found
  [exit 127]
  $ echo $?; exit 4
  127
  [exit 4]
  ```

```sh run
cat conf/a.toml
```

```output
level = 9
```
"#;
    readme(page)
        .run("test README.md")
        .succeeds_cleanly()
        .says("Ran 3 blocks of 1 page.");
}

#[test]
fn update_mends_what_is_false_and_changes_no_other_byte() {
    let before = "\u{feff}e\u{301}\n\n> ```console run\r\n> $ seq 5; echo 'at 12'\r\n> 0\r\n> ...\r\n> at [..]\r\n\
                  > $ echo '$ touch x'; false\r\n> ```\r\n\r\n```sh run\necho 6\n```\n```output\n7\n```";
    let site = readme(before);
    site.run("test README.md")
        .exits(1)
        .says("README.md:5:1")
        .says("- 0")
        .says("+ 1")
        .says("+ [exit 1]");
    site.run("test README.md --message-format github")
        .exits(1)
        .says("::error file=README.md,line=15,col=1,title=run::");
    assert_eq!(site.read("README.md"), before);
    site.run("test README.md --update").exits(0);
    let after = before
        .replace("> 0\r", "> 1\r")
        .replace("false\r\n", "false\r\n> [..]$ touch x\r\n> [exit 1]\r\n")
        .replace("\n7\n", "\n6\n");
    assert_eq!(site.read("README.md"), after);
    site.run("test README.md").succeeds_cleanly();
}

#[test]
fn a_line_that_moved_is_shown_on_both_sides_of_the_equal_ones() {
    readme("```console run\n$ seq 5\n1\n4\n2\n3\n5\n```\n")
        .run("test README.md --message-format json")
        .exits(1)
        .says(r#"the page says\n- 4\n  ...\n+ 4""#);
}

#[test]
fn what_cannot_run_is_said_plainly() {
    for (block, settings, words) in [
        ("console run\nPS> dir", "", "PowerShell"),
        ("console run\necho", "", "must start with a command"),
        ("console run\n$ echo 'a", "", "never ends"),
        ("console run\n$ false\n...", "", "+ [exit 1]"),
        (
            "console run\n$ true",
            "console.command = [\"no-shell\"]",
            "the shell `no-shell` was not found",
        ),
        (
            "console run\n$ sleep 600",
            "timeout = 0.2",
            "limit of 0.2 s",
        ),
        ("console run\n$ yes", "", "limit of 16 MiB"),
        ("ruby run\n1", "", "[run.ruby]"),
        ("pycon run\n>>> 1", "", r#""-m", "doctest", "{file}"]"#),
        (
            "sh run\necho $WHY; false; true",
            "env.WHY = \"because\"",
            "because",
        ),
        (
            "text save=\"../x\"\n1",
            "",
            "only within the scratch folder",
        ),
    ] {
        let site = readme(&format!("```{block}\n```\n"));
        site.write("proofpress.toml", format!("[run]\n{settings}\n"));
        site.run("test README.md")
            .exits(1)
            .says(words)
            .says("README.md:");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn no_child_outlives_its_page() {
    let site = readme("```console run\n$ sleep 600 & echo $! > \"$PROOFPRESS_SITE/pid\"\n```\n");
    site.run("test README.md").exits(0);
    assert!(!Path::new("/proc").join(site.read("pid").trim()).exists());
}

#[test]
fn only_the_source_runs_and_only_with_permission() {
    let block =
        "```console run\n$ echo {{ @tool.port }} | tee -a \"$PROOFPRESS_SITE/log\"\n18080\n```\n";
    let hidden = "```sh run hidden\n: set-up\n```\n";
    let site = with_facts(
        &["en", "de"],
        &format!("# A\n\nRun `x`.\n\n{hidden}\n{block}"),
    );
    let own = block.replace("echo", "echo translated");
    site.write(
        "content/de/index.md",
        format!("# B\n\nStarte `x`.\n\n{hidden}\n{own}"),
    );
    site.run("accept de index").exits(0);
    site.run("build").exits(1).says("--allow-commands");
    site.run("test content/de/index.md")
        .exits(2)
        .says("nothing in a translation runs");
    assert!(!site.has("log"));
    site.run("build --strict --allow-commands").exits(0);
    assert_eq!(site.read("log"), "18080\n");
    let html = site.read("public/de/index.html");
    assert_has(&html, "ausgeführt und geprüft");
    assert_lacks(&html, "echo translated");
    assert_lacks(&html, "set-up");

    // New output leaves nothing to translate.
    site.edit("content/modules/facts.yaml", "18080", "28080");
    site.run("test --update").exits(0);
    site.run("build --strict --allow-commands").exits(0);
    assert_lacks(&site.read("public/de/index.html"), "18080");

    site.edit("content/de/index.md", "`x`", "`x` `{{ @tool.secret }}`");
    site.run("check --allow-commands")
        .exits(1)
        .says("{{ @tool.secret }}");
}

#[test]
fn the_preview_runs_blocks_again_only_when_they_or_a_watched_file_change() {
    let site = Site::new(&["en"]);
    let page = "+++\nwatch = [\"../../word\"]\n+++\n# A\n\nFirst.\n\n\
                ```console run\n$ cd \"$PROOFPRESS_SITE\"; echo >> runs; cat word\nyes\n```\n";
    site.write("word", "yes\n")
        .write("content/en/index.md", page);
    let preview = Preview::start(&site, "--allow-commands");
    preview.shows("/en/", "First.");
    site.edit("content/en/index.md", "First.", "Second.");
    preview.shows("/en/", "Second.");
    assert_eq!(site.read("runs"), "\n");
    site.edit("word", "yes", "no");
    preview.shows("/en/", "+ no");
}

#[test]
fn the_example_stops_at_each_place_that_a_change_in_its_command_made_false() {
    let site = Site::copy_of("examples/tool");
    let script = include_str!("../../examples/tool/bin/tally");
    let install = |text: &str| {
        site.write("bin/tally", text);
        fs::set_permissions(site.path("bin/tally"), fs::Permissions::from_mode(0o755)).unwrap();
    };
    install(&script.replace("1.4.0", "2.0.1"));
    site.run("build --strict --allow-commands").exits(0);
    let html = site.read("public/de/index.html");
    assert_has(&html, "href=\"https://example.org/tally/2.0.1/tally\"");
    assert_has(&html, "usage: tally");
    assert_lacks(&html, "{{ @");

    let changed = script
        .replace("{count} {value}", "{value} {count}")
        .replace("there is no column", "unknown column")
        .replace("default: 10", "default: 5");
    install(&changed);
    let run = site
        .run("build --allow-commands")
        .exits(1)
        .says("options-exist");
    let places = [22, 26, 33, 39].map(|line| format!("content/en/tutorial.md:{line}:1"));
    places
        .iter()
        .fold(run, |run, place| run.says(place))
        .says("5 errors");
}

#[test]
fn a_mkdocs_project_has_facts_in_code_and_blocks_that_run() {
    let site = Site::blank();
    let page = "# A\n\n[a](https://example.org/{{ @tool.text }})\n\n\
                ```{.console .run}\n$ cat \"$PROOFPRESS_SITE/VERSION\"; echo $WORD\n{{ @tool.text }}\nyes\n```\n";
    site.write("mkdocs.yml", "site_name: A\n")
        .write("proofpress.toml", "[run]\nenv.WORD = \"yes\"\n")
        .write(
            "modules/tool.toml",
            "data = \"../VERSION\"\noutput = \"text\"\n",
        )
        .write("VERSION", "1.10\n")
        .write("docs/index.md", page);
    site.run("build --allow-commands").exits(0);
    assert_has(&site.read("site/index.html"), "https://example.org/1.10");
    site.edit("proofpress.toml", "yes", "no");
    site.run("build --allow-commands").exits(1).says("+ no");
    site.run("test").exits(1).says("docs/index.md:8");
}

#[test]
fn a_book_has_facts_in_code_included_texts_and_blocks_that_run() {
    let site = Site::blank();
    let page = "# A\n\n{{#include @m.text}}\n\n```sh,run\necho {{ @m.text }}\n```\n\n```output\nSteep\n```\n";
    site.write(
        "book.toml",
        "[book]\ntitle = \"A\"\n[output.html.search]\nenable = false\n",
    )
    .write(
        "modules/m.toml",
        "data = \"../word.txt\"\noutput = \"text\"\n",
    )
    .write("word.txt", "Steep\n")
    .write("src/SUMMARY.md", "- [A](a.md)\n")
    .write("src/a.md", page);
    site.run("build --strict --allow-commands").exits(0);
    assert_has(&site.read("book/a.html"), "<p>Steep</p>");
    site.write("word.txt", "Pour\n");
    site.run("build --allow-commands").exits(1).says("+ Pour");
}

#[test]
fn an_output_block_is_checked_after_words_that_lead_to_it() {
    let page = "```sh Run\necho 1\n```\n\nIt prints:\n\n> ```output\n> 2\n> ```\n";
    readme(page).run("test README.md").exits(1).says("+ 1");
    readme(&page.replace("It prints:", "```sh\necho 2\n```"))
        .run("test README.md")
        .exits(0);
}

#[test]
fn update_records_no_missing_program_and_deletes_no_comment() {
    for (session, hint) in [
        ("$ no-such-program --version\n1.0", "a program is missing"),
        ("$ echo '> quoted'\n> quoted", "put `[..]` before it"),
        ("$ echo 1\n1\n# Next\n$ true", "`$ # Next`"),
    ] {
        let page = format!("```console run\n{session}\n```\n");
        let site = readme(&page);
        site.run("test README.md --update").exits(1).says(hint);
        assert_eq!(site.read("README.md"), page);
    }
}

#[test]
fn a_module_runs_the_same_program_as_the_blocks() {
    let site = Site::new(&["en"]);
    site.write("content/site.toml", site.read("content/site.toml") + "run.path = [\"bin\"]\n")
        .write("bin/uname", "#!/bin/sh\necho tool 1.3.0\n")
        .write("content/modules/tool.toml", "command = [\"uname\"]\noutput = \"text\"\nvalues.version = \"text.find('[0-9][0-9.]*')\"\n")
        .write("content/en/index.md", "# A\n\n`tool=={{ @tool.version }}`\n");
    fs::set_permissions(site.path("bin/uname"), fs::Permissions::from_mode(0o755)).unwrap();
    site.run("build --allow-commands").exits(0);
    assert_has(&site.read("public/en/index.html"), "tool==1.3.0");
}
