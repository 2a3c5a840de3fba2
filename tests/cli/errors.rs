//! What stops a build, and what its message says.

use crate::support::{Site, assert_has, small_site};

const PAGE: &str = "content/en/nim.md";
const RUSSIAN: &str = "content/ru/nim.md";
const MODULE: &str = "content/modules/nim.toml";
const SETTINGS: &str = "content/site.toml";

#[test]
fn each_fault_stops_the_build_with_its_line_and_remedy_and_publishes_nothing() {
    for (file, old, new, line, said) in [
        (MODULE, "== 0", "== 1", 7, "moves.2 = 0"),
        (
            MODULE,
            "moves[2] == 0",
            "true || mvoes[2] == 0",
            7,
            "did you mean `moves`",
        ),
        (MODULE, "[claims]", "[claim]", 6, "did you mean `claims`"),
        (MODULE, "\"bars\"", "\"bar\"", 10, "did you mean `bars`"),
        (
            MODULE,
            "y = \"moves\"",
            "y = \"single\"",
            11,
            "not a list of numbers",
        ),
        (
            MODULE,
            "\"moves[1]\"",
            "\"single + 1\"",
            4,
            "through itself",
        ),
        (
            MODULE,
            "counts.json",
            "count.json",
            1,
            "did you mean `counts.json`",
        ),
        (
            MODULE,
            "counts.json",
            "../../../outside.json",
            1,
            "outside the site",
        ),
        (
            MODULE,
            "\n\n[values]",
            "\nrelated = [\"mim\"]\n[values]",
            2,
            "did you mean `nim`",
        ),
        (SETTINGS, "\"ru\"", "\"ua\"", 5, "did you mean `uk`"),
        (SETTINGS, "search", "serach", 4, "did you mean `search`"),
        (SETTINGS, "format = 2", "format = 3", 1, "newer proofpress"),
        (PAGE, "{{ single", "{{ singel", 9, "did you mean `single`"),
        (PAGE, "positions }}", "positions }", 9, "`{{ name }}`"),
        (PAGE, "\"Nim\"", "“Nim”", 2, "title = \"Nim\""),
        (
            PAGE,
            "claim:never-two",
            "claim:never-too",
            10,
            "did you mean `never-two`",
        ),
        (PAGE, "There is", "$\\sqrtt{2}$", 9, "formula is broken"),
        (PAGE, "There is", "[a](mim.md)", 9, "did you mean `nim.md`"),
        (
            PAGE,
            "There is",
            "[a](nim.md#rules)",
            9,
            "did you mean `rule`",
        ),
        (
            PAGE,
            "There is",
            "![a](picture.png)",
            9,
            "no page or file `picture.png`",
        ),
        (PAGE, "There is", "\n<<<<<<< HEAD\n", 10, "conflict markers"),
        (RUSSIAN, " / позиций", "", 9, "1 / 2 / 5"),
        (
            RUSSIAN,
            "{{ single: позиция / позиции / позиций }}",
            "1 092 позиции",
            9,
            "has lost `{{ single }}`",
        ),
        (
            RUSSIAN,
            "Один",
            "{{ moves.0 }}",
            9,
            "source text does not have `{{ moves.0 }}`",
        ),
    ] {
        let site = small_site();
        site.run("build").succeeds_cleanly();
        let before = site.published();
        site.edit(file, old, new)
            .run("build")
            .exits(1)
            .says(&format!("{file}:{line}:"))
            .says(said)
            .says("help: ");
        assert!(site.published() == before, "{new}");
    }
}

#[test]
fn all_errors_come_together_and_a_failed_module_is_reported_once() {
    let site = small_site();
    site.edit(MODULE, "== 0", "== 1")
        .edit(PAGE, "There is", "{{ nothing }} [a](b.md) $\\x$")
        .edit(RUSSIAN, "Правило", "[Правило](c.md)");
    site.run("check").exits(1).says("5 errors");
    assert!(!site.has("public"));

    let site = small_site();
    site.write("content/modules/counts.json", "{")
        .run("check")
        .exits(1)
        .says("by 1 error.")
        .never_says("nim.md");
}

#[test]
fn a_wrong_call_exits_with_two() {
    let site = small_site();
    for call in [
        "",
        "bulid",
        "build --base-url nowhere",
        "facts mim",
        "facts nim --lang de",
        "accept ru",
        "accept ru mim",
        "new language ua",
    ] {
        site.run(call).exits(2);
    }
    Site::blank().run("build").exits(2).says("proofpress init");
}

#[test]
fn programs_get_diagnostics_as_json_or_as_annotations() {
    let site = small_site();
    site.edit(MODULE, "== 0", "== 1");
    let json: serde_json::Value =
        serde_json::from_str(&site.run("check --message-format json").exits(1).stderr).unwrap();
    assert_eq!(
        (&json["code"], &json["file"], &json["line"], &json["column"]),
        (&"false-claim".into(), &MODULE.into(), &7.into(), &13.into())
    );

    let repository = Site::blank();
    std::fs::create_dir(repository.path("a,b")).unwrap();
    std::fs::rename(site.path("content"), repository.path("a,b/content")).unwrap();
    assert_has(
        &repository
            .run("--message-format github check --site a,b")
            .exits(1)
            .stderr,
        "::error file=a%2Cb/content/modules/nim.toml,line=7,col=13,title=false-claim::the claim `never-two` is false%0Amoves.2 = 0%0Athese words rest on it:%0A  content/en/nim.md:10: ",
    );
}

#[test]
fn facts_are_listed_as_each_language_prints_them() {
    let site = small_site();
    assert_has(
        &site.run("facts nim --lang ru").exits(0).stdout,
        "moves = 91, 1092, 0 и 148\n",
    );
    assert_eq!(
        site.run("facts nim --json").json(),
        serde_json::json!({ "moves": [91, 1092, 0, 148], "single": 1092 })
    );
}

#[test]
fn figures_and_formulas_do_not_misstate_their_facts() {
    let site = Site::new(&["en"]);
    site.write(
        "content/modules/d.json",
        r#"{"n": -3, "old": {"a": 1, "b": 2}, "new": {"b": 3, "c": 4}, "ragged": [[1], [2, 77]]}"#,
    );
    site.write("content/modules/a.toml", "data = \"d.json\"\n");
    site.write(
        "content/en/a.md",
        "$\\fact{n}^2 > \\fact{n}$\n\n![All](table:ragged)\n",
    )
    .run("build")
    .succeeds_cleanly();
    for part in [
        "<msup><mn>(−3)</mn><mn>2</mn></msup><mo>&gt;</mo><mn>−3</mn>",
        ">77<",
    ] {
        assert_has(&site.read("public/en/a/index.html"), part);
    }
    site.write(
        "content/modules/a.toml",
        "data = \"d.json\"\nfigures.f = { kind = \"lines\", y = { o = \"old\", n = \"new\" } }\n",
    );
    site.write("content/en/a.md", "$x^{{n}} + y^{{m}}$\n")
        .write("content/en/ui.toml", "footer = \"{{ olt }}\"\n");
    site.run("check")
        .exits(1)
        .says("keys of `n` are not")
        .says("write `\\fact{n}`")
        .says("did you mean `old`")
        .says("3 errors");
}

#[test]
fn one_slip_in_a_shared_template_is_one_error() {
    let base = r#"{% extends "default/base.html" %}{% block footer %}{{ nope }}{% endblock %}"#;
    let site = small_site();
    let run = site.write("templates/base.html", base).run("check");
    run.exits(1).says("Stopped by 1 error");
}
