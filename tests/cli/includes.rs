//! Snippets, include-markdown and the variables of macros. The expected texts are what those tools give.

use crate::code::{all, built, listings, mkdocs};
use crate::support::{Site, assert_has, assert_lacks};

const FILES: [(&str, &str); 4] = [
    ("n.txt", "1\n2\n3\n4\n5\n"),
    (
        "s.txt",
        "a\n  # --8<-- [start:x]\n  b\n  # -8<- [start:y]\n    c\n  # -8<- [end:y]\n  # --8<-- [end:x]\n# ;--8<-- [end:z]\n",
    ),
    ("outer.txt", "o\n  --8<-- \"n.txt:1:2\"\n;--8<-- \"n.txt\""),
    ("bare.txt", "b"),
];

#[test]
fn snippets_give_what_pymdownx_gives_in_mkdocs_and_in_our_dialect() {
    let cases = [
        ("--8<-- \"n.txt:3\"", "3\n4\n5\n"),
        ("--8<-- 'n.txt:1:2,4:5'", "1\n2\n4\n5\n"),
        ("-8<- \"n.txt:-2\"", "5\n"),
        ("--8<-- \"n.txt::-3\"", "1\n2\n3\n4\n"),
        ("--8<-- \"s.txt:x\"", "  b\n    c\n"),
        ("--8<-- \"s.txt\"", "a\n  b\n    c\n# --8<-- [end:z]\n"),
        ("--8<-- \"outer.txt\"", "o\n  1\n  2\n--8<-- \"n.txt\"\n"),
        ("--8<--\nbare.txt\n; n.txt\n\nn.txt:2:2\n--8<--", "b\n\n2\n"),
        (";--8<-- \"n.txt\"", "--8<-- \"n.txt\"\n"),
    ];
    let page = String::from_iter(cases.map(|(directive, _)| format!("```\n{directive}\n```\n\n")));
    let page = page + "--8<--\nbare.txt\n\nouter.txt:1:1\n--8<--\n";
    let own = Site::new(&["en"]);
    own.write("content/en/a.md", format!("# A\n\n{page}"));
    for site in [
        own,
        mkdocs("markdown_extensions: [pymdownx.snippets]", &page),
    ] {
        for (path, text) in FILES {
            site.write(path, text);
        }
        let html = built(&site);
        assert_eq!(listings(&html), cases.map(|(_, code)| code));
        assert_has(&html, "<p>b</p>\n<p>o</p>");
    }
}

#[test]
fn snippets_follow_their_options_and_say_what_is_missing() {
    let options = "base_path: [parts, !relative $docs_dir, notes/one.txt], auto_append: [links.md], dedent_subsections: true";
    let page = "```\n--8<-- \"s.txt:x\"\n--8<-- \"d.txt\"\n--8<-- \"one.txt\"\n```\n\n[Home]\n";
    let site = mkdocs(
        &format!("markdown_extensions:\n- pymdownx.snippets: {{{options}}}"),
        page,
    );
    site.write("parts/s.txt", FILES[1].1)
        .write("docs/s.txt", "later")
        .write("docs/d.txt", "d");
    site.write("notes/one.txt", "one")
        .write("secret.txt", "secret")
        .write("parts/loop.txt", "--8<-- \"loop.txt\"");
    site.write("parts/links.md", "[Home]: https://example.org/home\n");
    let html = built(&site);
    assert_eq!(listings(&html), ["b\n  c\nd\none\n"]);
    assert_has(&html, "href=\"https://example.org/home\"");

    for (argument, message, is_checked) in [
        ("gone.txt", "there is no file parts/gone.txt", true),
        ("s.txt:gone", "has no section `gone`", true),
        ("../secret.txt", "outside `base_path`", true),
        ("loop.txt", "form a circle", false),
        ("https://example.org/a.md", "is not fetched", false),
    ] {
        site.write("docs/index.md", format!("# A\n\n--8<-- \"{argument}\"\n"));
        site.run("build").exits(0).says(message);
        assert_lacks(&site.read("site/index.html"), "secret");
        site.edit("mkdocs.yml", "dedent_subsections", "check_paths");
        site.run("check").exits(is_checked.into()).says(message);
        site.edit("mkdocs.yml", "check_paths", "dedent_subsections");
    }
    site.write("docs/index.md", "--8<-- \"../../up.txt\"\n");
    site.run("check").exits(1).says("outside-site");
}

#[test]
fn include_markdown_moves_links_and_headings_and_include_does_not() {
    let page = "# A\n\n{%\n  include-markdown \"../README.md\"\n  start=\"<!--from-->\" end='<!--to-->'\n  heading-offset=1\n%}\n\n\
        ```\n  {% include \"code.txt\" start=\"go\\n\" dedent=true trailing-newlines=false %}!\n```\n";
    let site = mkdocs("plugins: [include-markdown]", page);
    let readme = "No.\n<!--from-->\n# Use\n\n[B](docs/b%20c.md#b), ![P][p], `[x](y)`\n\n[p]: docs/p.svg\n\n```\n# [c](d)\n```\n\n\
        {% include-markdown \"./parts/more.md\" %}\n<!--to-->\nNo.\n";
    site.write("README.md", readme)
        .write("docs/b c.md", "# B\n")
        .write("docs/p.svg", "<svg/>");
    site.write(
        "parts/more.md",
        "---\ntitle: No.\n---\n## More\n\n[Again](../docs/b%20c.md)\n",
    );
    site.write("docs/code.txt", "go\n    [a](b)\n      c\n");
    let html = built(&site);
    assert_eq!(
        all("<(h[23] id=\"(?:use|more))\"", &html),
        ["h2 id=\"use", "h3 id=\"more"]
    );
    assert_eq!(listings(&html), ["# [c](d)\n", "  [a](b)\n    c!\n"]);
    for part in [
        "href=\"b%20c/#b\">B",
        "href=\"b%20c/\">Again",
        "src=\"p.svg\"",
        "<code>[x](y)</code>",
    ] {
        assert_has(&html, part);
    }
    assert_lacks(&html, "No.");

    for (arguments, status, message) in [
        ("\"gone.md\"", 0, "there is no file docs/gone.md"),
        ("\"code.txt\" end=\"never\"", 0, "does not have `never`"),
        (
            "\"code.txt\" strat=\"a\"",
            0,
            "`strat=\"a\"` is not carried out",
        ),
        ("\"*.txt\"", 0, "a pattern of files"),
        ("\"https://example.org/a.md\"", 0, "is not fetched"),
        ("\"../../up.md\"", 1, "outside-site"),
        ("\"/up.md\"", 1, "outside-site"),
    ] {
        site.write(
            "docs/index.md",
            format!("# A\n\n{{% include {arguments} %}}\n"),
        );
        site.run("check")
            .exits(status)
            .says("index.md:3:1")
            .says(message);
    }
}

#[test]
fn the_plain_variables_of_macros_are_filled_in_and_anything_more_gets_a_warning() {
    let page = "# {{ config.site_name }} {{v}}\n\n{# No. #}{{ team[0]['name'] }} {{ extra.v }} {{ '{{' }} {% raw %}{{ v }}{% endraw %}.\n\n```\n{{ v }}\n```\n";
    let site = mkdocs(
        "plugins: [macros]\nextra: {v: 2, team: [{name: '*Docs*'}]}",
        page,
    );
    let html = built(&site);
    assert_has(&html, "<p><em>Docs</em> 2 {{ {{ v }}.</p>");
    assert_eq!(
        (all("<h1[^>]*>(.*?)</h1>", &html), listings(&html)),
        (vec!["T 2".into()], vec!["2\n".into()])
    );

    site.write(
        "docs/index.md",
        "---\nv: own\n---\n{{ v }} {{ page.meta.v }}\n{{ v | upper }}\n{% if v %}\n",
    );
    site.run("build")
        .exits(0)
        .says("index.md:5:1")
        .says("index.md:6:1");
    assert_has(
        &site.read("site/index.html"),
        "own own\n{{ v | upper }}\n{% if v %}",
    );
    site.edit("docs/index.md", "v: own", "render_macros: false");
    site.run("build").exits(0).never_says("no plain variable");
    assert_has(&site.read("site/index.html"), "<p>{{ v }}");
}

#[test]
fn a_translation_has_its_own_snippets_and_import_keeps_the_directives() {
    let settings = "markdown_extensions: [pymdownx.snippets]\nextra: {v: ten}\nplugins:\n- macros\n- i18n:\n    languages: [{locale: en, default: true}, {locale: de}]";
    let page =
        "# Home\n\nIt is {{ v }}\n\n--8<--\npart.txt\n--8<--\n\n```\n--8<-- \"code.txt\"\n```\n";
    let site = mkdocs(settings, page);
    let translated = page
        .replace("Home", "Start")
        .replace("It is", "Es ist")
        .replace("part.", "part.de.");
    site.write("docs/index.de.md", &translated)
        .write("code.txt", "run\n")
        .write("secret.txt", "secret\n");
    site.write("part.txt", "It rose.\n")
        .write("part.de.txt", "Es stieg.\n");
    site.run("accept de index").exits(0);
    built(&site);
    assert_has(&site.read("site/de/index.html"), "Es stieg.");
    site.run("export de --out de.po").exits(0);
    assert_has(&site.read("de.po"), "msgid \"It is {{ v }}\"");
    site.edit("de.po", "\"Es ist {{ v }}", "\"Das ist {{ v }}")
        .run("import de.po")
        .exits(0);
    assert_eq!(
        site.read("docs/index.de.md"),
        translated.replace("Es ist", "Das ist")
    );

    site.write("part.txt", "It fell.\n")
        .run("check")
        .says("stale");
    site.edit("docs/index.de.md", "code.txt", "secret.txt");
    site.run("build").says("may add no include");
    assert_lacks(&site.read("site/de/index.html"), "secret");
}

#[test]
fn an_anchor_that_opens_where_it_should_end_is_shown_with_a_warning() {
    let site = Site::new(&["en"]);
    site.write("a.txt", "before\n// ANCHOR: all\ninside\n// ANCHOR: all\n")
        .write(
            "content/en/a.md",
            "# A\n\n```\n{{#include ../../a.txt:all}}\n```\n",
        );
    site.run("build").exits(0).says("ANCHOR_END: all");
    assert_has(
        &site.read("public/en/a/index.html"),
        "<code>inside\n</code>",
    );
}
