//! Code blocks: their lines, annotations and prompts, in our own dialect and in that of MkDocs.

use regex::Regex;

use crate::support::{Site, assert_has, assert_lacks};

const PAGE: &str = "public/en/a/index.html";

fn own(markdown: &str) -> Site {
    let site = Site::new(&["en"]);
    site.write("content/modules/a.toml", "data = \"facts.json\"\n")
        .write(
            "content/modules/facts.json",
            r#"{"n": 1092, "two": "x\ny"}"#,
        )
        .write("content/en/a.md", format!("# A\n\n{markdown}\n"));
    site
}

/// A project with one page. `more` ends its `mkdocs.yml`.
pub(crate) fn mkdocs(more: &str, markdown: &str) -> Site {
    let site = Site::blank();
    site.write(
        "mkdocs.yml",
        format!("site_name: T\nsite_url: https://example.org/\n{more}\n"),
    )
    .write("docs/index.md", markdown);
    site
}

#[track_caller]
pub(crate) fn built(site: &Site) -> String {
    site.run("build --strict").succeeds_cleanly();
    site.read(if site.has(PAGE) {
        PAGE
    } else {
        "site/index.html"
    })
}

/// Returns the first group of each match.
pub(crate) fn all(pattern: &str, html: &str) -> Vec<String> {
    let pattern = Regex::new(&format!("(?s){pattern}")).unwrap();
    let tags = Regex::new("<[^>]*>").unwrap();
    let text = |found: regex::Captures<'_>| {
        tags.replace_all(&found[1], "")
            .replace("&quot;", "\"")
            .replace("&lt;", "<")
            .replace("&gt;", ">")
    };
    pattern.captures_iter(html).map(text).collect()
}

pub(crate) fn listings(html: &str) -> Vec<String> {
    all("<pre><code[^>]*>(.*?)</code></pre>", html)
}

const NUMBERS: &str = "line-number\" data-number=\"(.*?)\"";
const HIDDEN: &str = "<span class=\"hidden-line\">(.*?\n)";

#[test]
fn lines_are_added_removed_and_numbered_and_only_such_a_page_loads_their_styles() {
    let page = built(&own(
        "```text ins={2, 4} del={1} {3} linenums=\"8\"\na\nb\nc\nd\n```",
    ));
    assert_eq!(all("<ins>(.*?)</ins>", &page), ["b\n", "d\n"]);
    assert_eq!(all("<del>(.*?)</del>", &page), ["a\n"]);
    assert_eq!(all("<mark>(.*?)</mark>", &page), ["c\n"]);
    assert_eq!(all(NUMBERS, &page), [" 8", " 9", "10", "11"]);
    assert_eq!(listings(&page), ["a\nb\nc\nd\n"]);
    assert_eq!(all(r"assets/code\.\w+\.(css)", &page).len(), 1);
    assert!(
        all(
            r"assets/code\.\w+\.(css)",
            &built(&own("```text {1}\na\n```"))
        )
        .is_empty()
    );
}

#[test]
fn an_unknown_option_gets_a_warning_and_flags_become_classes() {
    for (info, name) in [
        ("js wrap", "wrap"),
        ("js a={1, 2}", "a"),
        ("js frame=\"none\"", "frame"),
        ("js linenums=x", "linenums"),
    ] {
        let site = own(&format!("```{info}\na\n```"));
        let run = site
            .run("build")
            .exits(0)
            .says("a.md:3:1")
            .says(&format!("`{name}` is no option"));
        assert_eq!(run.stderr.matches("is no option").count(), 1);
        assert_lacks(&site.read(PAGE), "<mark>");
    }
    let page = built(&own(
        "```rust,ignore,edition=2021\na\n```\n\n```{ #b .sh .wide }\nb\n```\n\n[Up](#b)",
    ));
    assert_has(&page, "class=\"language-rust ignore edition=2021\"");
    assert_has(&page, "class=\"language-sh wide\"");
    assert_has(&page, "<div class=\"code\" id=\"b\"");
}

#[test]
fn hidden_lines_are_not_counted_and_follow_a_fact_of_several_lines() {
    let page = built(&own(
        "```rust {1} linenums\n# use a;\nb();\n## c\n```\n\n```text,hidelines=!\n{{#include @a.two}}\n!d\ne\n```",
    ));
    assert_eq!(listings(&page), ["use a;\nb();\n# c\n", "x\ny\nd\ne\n"]);
    assert_eq!(all(HIDDEN, &page), ["use a;\n", "d\n"]);
    assert_eq!(all("<mark>(.*?)</mark>", &page), ["b();\n"]);
    assert_eq!(all(NUMBERS, &page), [" ", "1", "2"]);
}

#[test]
fn rustdoc_include_hides_the_rest_which_a_translation_cannot_ask_for() {
    let site = own("- ```python\n  {{#rustdoc_include ../../a.py:b}}\n  ```");
    site.write("a.py", "a\n# ANCHOR: b\nb\n# ANCHOR_END: b\n  c\n");
    let page = built(&site);
    assert_eq!(listings(&page), ["a\nb\n  c\n"]);
    assert_eq!(all(HIDDEN, &page), ["a\n", "  c\n"]);

    site.edit("content/site.toml", "\"en\"", "\"en\", \"de\"")
        .write(
            "content/de/a.md",
            site.read("content/en/a.md").replace("# A", "# Ah"),
        );
    site.run("check").exits(0);
    site.edit("content/en/a.md", "rustdoc_", "");
    site.run("check").exits(1).says("may add no include");
}

#[cfg(unix)]
#[test]
fn a_block_runs_with_its_hidden_lines_and_without_its_removed_ones() {
    let site = own(
        "```sh run hidelines=! del={1}\n!a=1\necho old\necho new $a # (1)!\n```\n\n1. Why.\n\n```output\nnew 1\n```",
    );
    site.run("check --allow-commands").succeeds_cleanly();
    site.edit("content/en/a.md", " del={1}", "");
    site.run("check --allow-commands").exits(1).says("old");
}

#[test]
fn a_marker_in_a_comment_leads_to_its_item_which_is_prose() {
    let code = "```python\na = 1  # (1)!\nb = '(2)'  # see f(1), (3) and (2)\n```\n\n";
    let site = own(&format!(
        "{code}1. It is {{{{ n }}}}.\n2. Two.\n\nText.\n\n1. Plain.\n\n{code}Text."
    ));
    let page = built(&site);
    assert_eq!(
        all("class=\"annotation\" href=\"#(.*?)\"", &page),
        ["annotation:1:1", "annotation:1:2"]
    );
    assert_eq!(
        all("<li id=\"annotation:1:.\">(.*?)</li>", &page),
        ["It is 1092.", "Two."]
    );
    assert_eq!(
        listings(&page)[0],
        "a = 1  \nb = '(2)'  # see f(1), (3) and \n"
    );
    assert_has(&listings(&page)[1], "# (1)!");
    assert_has(&page, "<ol>\n<li>Plain.");

    let translated = site
        .read("content/en/a.md")
        .replace("It is {{ n }}", "Es ist viel");
    site.edit("content/site.toml", "\"en\"", "\"en\", \"de\"")
        .write("content/de/a.md", translated);
    site.run("accept de a").exits(1).says("{{ n }}");
}

#[test]
fn mkdocs_has_annotations_only_where_they_are_on() {
    let on = "theme: {name: material, features: [content.code.annotate]}";
    let in_strings = format!("{on}\nextra: {{annotate: {{json: [.s2]}}}}");
    for (settings, info, code, markers) in [
        ("", "yaml", "a: 1 # (1)!", 0),
        ("", "{ .yaml .annotate }", "a: 1 # (1)!", 1),
        (on, "yaml", "a: 1 # (1)!", 1),
        (on, "json", "[\"a (1)\"]", 0),
        (&in_strings, "json", "[\"a (1)\"]", 1),
    ] {
        let page = built(&mkdocs(
            settings,
            &format!("``` {info}\n{code}\n```\n\n1. One.\n"),
        ));
        assert_eq!(
            page.matches("class=\"annotation\"").count(),
            markers,
            "{settings} {info}"
        );
        assert_eq!(page.matches("class=\"annotations\"").count(), markers);
    }
}

#[test]
fn the_options_of_highlight_and_superfences_are_carried_out() {
    let settings = "markdown_extensions:\n- pymdownx.superfences:\n    custom_fences:\n    - {name: plot, class: chart, format: !!python/name:tools.draw ''}\n\
        - pymdownx.highlight: {linenums: true, auto_title: true, default_lang: py, extend_pygments_lang: [{name: conf, lang: ini}]}";
    let page = "```\n\na\n\n```\n\n``` { .conf linenums=\"3 2\" hl_lines=\"2\" title=\"T\" }\nb\nc\n```\n\n```js linenums=\"0\"\nd\n```\n\n```plot\ne\n```\n";
    let site = mkdocs(settings, page);
    site.run("build").exits(0).says("the custom fence `plot`");
    let page = site.read("site/index.html");
    assert_eq!(listings(&page), ["a\n", "b\nc\n", "d\n", "e\n"]);
    assert_eq!(all(NUMBERS, &page), ["1", " ", "4"]);
    assert_eq!(
        all("code-title\" dir=\"auto\">(.*?)</p>", &page),
        ["Python", "T", "JavaScript"]
    );
    assert_eq!(
        all("<code class=\"language-(.*?)\"", &page),
        ["py", "ini", "js", "plot chart"]
    );
    assert_eq!(all("<mark>(.*?)</mark>", &page), ["c\n"]);

    let page = built(&mkdocs(
        "markdown_extensions: [codehilite]",
        "Text\n\n    #!python\n    a\n",
    ));
    assert_eq!(
        (listings(&page), all(NUMBERS, &page)),
        (vec!["a\n".into()], vec!["1".into()])
    );
}

#[test]
fn a_sessions_commands_are_told_from_its_prompts_and_output() {
    for (language, code, commands) in [
        ("bash", "# Install\n$ a \\\n  b\nout", "a \\|  b"),
        (
            "console",
            "$ for a in b; do\n> c\n> done\nout",
            "for a in b; do|c|done",
        ),
        (
            "console",
            "out\n$ cat <<E\n> a\n> E\n(v) me@host:~$ b",
            "cat <<E|a|E|b",
        ),
        ("sh", "$ cat <<E\n$ a\n> b\nE\nout", "cat <<E|$ a|> b|E"),
        ("console", "$ echo \"a\n$ b", "echo \"a|b"),
        (
            "pwsh-session",
            "PS> a `\n  b\nout\nPS C:\\Users> if (c) {\n>> }",
            "a `|  b|if (c) {|}",
        ),
        ("powershell", "PS> a", "a"),
        ("bash", "cat <<E\n$ a\nE", ""),
        ("php", "$ a", ""),
    ] {
        let page = built(&own(&format!("```{language}\n{code}\n```")));
        assert_eq!(all("hl-command\">(.*?)\n", &page).join("|"), commands);
        assert_eq!(listings(&page), [format!("{code}\n")]);
    }
}

#[test]
fn a_listing_keeps_its_accents_and_shows_conflict_markers_with_a_warning() {
    let conflict = "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> main\n";
    for directive in ["{{#include ../../a.txt}}", "--8<-- \"a.txt\""] {
        let site = own(&format!("```\n{directive}\n```"));
        site.write("a.txt", "cafe\u{301}\r\n");
        assert_eq!(listings(&built(&site)), ["cafe\u{301}\n"]);
        site.write("a.txt", conflict);
        site.run("build")
            .exits(0)
            .says("a.md:3:1")
            .says("conflict markers");
        assert_eq!(listings(&site.read(PAGE)), [conflict]);
    }
    own(&format!("```\n{conflict}```"))
        .run("check")
        .exits(0)
        .says("conflict markers");
    own(&format!("```\na\n```\n{conflict}"))
        .run("check")
        .exits(1)
        .says("a.md:6:1");
    let site = own("{{#include ../../a.txt}}");
    site.write("a.txt", conflict)
        .run("check")
        .exits(1)
        .says("a.txt:1:1");
}
