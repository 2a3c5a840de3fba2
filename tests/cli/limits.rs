//! Input past each limit is refused by name, under a cap on memory and processor time.
#![cfg(target_os = "linux")]

use std::process::Command;

use crate::support::{Run, Site};

fn check_capped(site: &Site) -> Run {
    let mut shell = Command::new("sh");
    shell.args([
        "-c",
        "ulimit -d 400000; ulimit -t 60; exec \"$0\" check",
        env!("CARGO_BIN_EXE_proofpress"),
    ]);
    shell
        .env("RAYON_NUM_THREADS", "2")
        .current_dir(site.path(""))
        .output()
        .unwrap()
        .into()
}

fn nested(open: &str, inner: &str, close: &str, depth: usize) -> String {
    format!("{}{inner}{}", open.repeat(depth), close.repeat(depth))
}

fn with(path: &str, text: &str) -> Run {
    let site = Site::new(&["en"]);
    site.write("content/modules/a.toml", "data = \"a.json\"\n")
        .write("content/modules/a.json", "{}")
        .write("content/en/a.md", "# A\n");
    check_capped(site.write(path, text))
}

#[test]
fn nesting_passes_at_the_limit_and_is_refused_far_past_it() {
    let (page, module) = ("content/en/a.md", "content/modules/a.toml");
    for (path, before, (open, inner, close), after) in [
        (page, "", ("> ", "a", ""), ""),
        (page, "", ("- ", "a", ""), ""),
        (page, "", ("![", "a", "](https://example.org/)"), ""),
        (page, "", ("*a ", "b", " a*"), ""),
        (page, "", ("<b>", "a", "</b>"), ""),
        (page, "$", ("{", "a", "}"), "$"),
        (page, "$", ("\\left(", "a", "\\right)"), "$"),
        ("content/modules/a.json", "", ("[", "1", "]"), ""),
        (
            module,
            "data = \"a.json\"\nvalues.v = \"",
            ("(", "1", ")"),
            "\"",
        ),
        (
            module,
            "data = \"a.json\"\nvalues.v = \"",
            ("[", "1", "]"),
            "\"",
        ),
        (
            module,
            "solver = \"alpha-beta\"\ninput.trees.t.leaves = ",
            ("[", "1", "]"),
            "",
        ),
    ] {
        with(
            path,
            &format!("{before}{}{after}", nested(open, inner, close, 100)),
        )
        .exits(0);
        with(
            path,
            &format!("{before}{}{after}", nested(open, inner, close, 10_000)),
        )
        .exits(1)
        .says(path)
        .says("limit of 100");
    }
}

#[test]
fn other_towers_end_in_a_message_or_a_page() {
    let tower = |open, close| nested(open, "1", close, 10_000);
    with("content/en/a.md", &tower("[", "]")).exits(0);
    for text in [
        format!("---\nextra:\n  a: {}\n---", tower("[", "]")),
        format!("+++\nextra = {}\n+++", tower("{a=", "}")),
        format!("${}$", tower("\\sqrt", "")),
    ] {
        with("content/en/a.md", &text).exits(1).says("limit of 100");
    }
    for expression in [tower("1+", ""), tower("true ? 1 : ", "")] {
        with(
            "content/modules/a.toml",
            &format!("data = \"a.json\"\nvalues.v = \"{expression}\""),
        )
        .exits(1)
        .says("limit of");
    }
    with(
        "templates/page.html",
        &format!("{{% if a %}}{}{{% endif %}}", tower("{% elif a %}", "")),
    )
    .exits(1)
    .says("limit of 1000");
    for chain in [tower("1 + ", ""), tower("", " | abs"), tower("not ", "")] {
        with("templates/page.html", &format!("{{{{ {chain} }}}}"))
            .exits(1)
            .says("templates/page.html:1");
    }
    with(
        "templates/page.html",
        &format!("{{{{ {} }}}}", tower("(", ")")),
    )
    .exits(1)
    .says("templates/page.html:1");
}

#[test]
fn a_file_past_its_size_is_refused_unread() {
    for (path, limit) in [
        ("content/en/a.md", "8 MiB"),
        ("content/site.toml", "8 MiB"),
        ("content/modules/a.json", "64 MiB"),
    ] {
        let site = Site::new(&["en"]);
        site.write("content/modules/a.toml", "data = \"a.json\"\n")
            .write("content/modules/a.json", "{}")
            .write("content/en/a.md", "# A\n");
        std::fs::File::create(site.path(path))
            .unwrap()
            .set_len(1 << 32)
            .unwrap();
        check_capped(&site).exits(1).says(path).says(limit);
    }
}

#[test]
fn a_solvers_input_past_its_limit_is_refused_at_its_line() {
    for (solver, input, limit) in [
        ("nim", "spaces.s = { heaps = 5, max = 255 }", "2^36"),
        ("nim", "spaces.s = { heaps = 36, max = 1 }", "2 GiB"),
        (
            "alpha-beta",
            "trees.t = { branching = 2, depth = 25, seed = 1 }",
            "2^24",
        ),
        (
            "knapsack",
            "cargos.c = { capacity = 5000000000, weights = [3000000001, 4000000000], values = [1, 2] }",
            "2^32",
        ),
    ] {
        with(
            "content/modules/a.toml",
            &format!("solver = \"{solver}\"\n[input]\n{input}\n"),
        )
        .exits(1)
        .says("a.toml:3:")
        .says(limit);
    }
}

#[test]
fn what_grows_from_a_small_page_is_refused_once_and_in_little_memory() {
    let uses = |count| {
        format!(
            "+++\n[macros]\nm = '{}'\n+++\n\n{}",
            "x+".repeat(2000),
            "$\\m$\n\n".repeat(count)
        )
    };
    with("content/en/a.md", &uses(5)).exits(0);
    with("content/en/a.md", &uses(1000))
        .exits(1)
        .says("limit of 16 MiB")
        .says("by 1 error");
    for include in [
        "{{#include big.txt}}\n\n",
        "```\n{{#include big.txt}}\n```\n",
    ] {
        let site = Site::new(&["en"]);
        site.write(
            "content/en/big.txt",
            "Some *words* and more of them, in a line.\n\n".repeat(160_000),
        )
        .write("content/en/a.md", include.repeat(12));
        check_capped(&site)
            .exits(1)
            .says("limit of 64 MiB")
            .says("by 1 error");
    }
}

#[test]
fn folders_are_refused_past_their_depth() {
    let page = |depth| {
        with(
            &format!("content/en/{}a.md", "a/".repeat(depth)).replacen("a/", "b/", 1),
            "# A\n",
        )
    };
    page(99).exits(0);
    page(900).exits(1).says("limit of 100").says("by 1 error");
}

#[test]
fn what_import_and_accept_write_can_be_read_again() {
    let site = Site::new(&["en", "de"]);
    site.write("content/en/a.md", "# A\n\nWords.\n");
    site.run("export de --out de.po").exits(0);
    let entry = |text: &str| format!("msgid \"Words.\"\nmsgstr \"{text}\"");
    site.edit("de.po", &entry(""), &entry(&"x".repeat(8 << 20)));
    site.run("import de.po").exits(1).says("limit of 8 MiB");
    assert!(!site.has("content/de/a.md"));

    // The record of a long page takes its copy past the limit of a page.
    site.write("content/de/a.md", "# Ä\n\nWorte.\n");
    site.run("accept de a").exits(0);
    let long_record = format!("pairs:{}", " ".repeat(8 << 20));
    site.edit("content/de/.source/a.md", "pairs:", &long_record);
    site.run("check").exits(0).never_says("limit");
}
