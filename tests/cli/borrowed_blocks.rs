//! What our own pages take from other tools' blocks, and the slips that they are warned of.

use crate::po_files::translate;
use crate::support::{Site, assert_has, assert_lacks, files_in, small_site};

fn site(markdown: &str) -> Site {
    let site = Site::new(&["en"]);
    site.write("content/en/a.md", markdown);
    site
}

#[track_caller]
fn html(site: &Site) -> String {
    site.run("build --strict").succeeds_cleanly();
    site.read("public/en/a/index.html").replace('\n', "")
}

#[test]
fn each_block_is_read_as_by_its_own_tool() {
    for (markdown, expected) in [
        (
            "A\n: b\n\n  :::tip\n  c\n  :::\n",
            "<dl><dt>A</dt><dd><p>b</p><div class=\"block block-tip\"",
        ),
        ("a\n:-) b", "<p>a:-) b</p>"),
        (
            ":::cards\n- a\n- b\n:::",
            "<div class=\"grid cards\"><ul><li>a</li>",
        ),
        (
            "/// admonition | T\n    type: warning\n\na\n///",
            "block-warning\" role=\"note\"><p class=\"block-title\"><span class=\"visually-hidden\">Warning: </span>T</p><p>a</p>",
        ),
        (
            "/// details | T\n    open: true\na\n///",
            " open><summary class=\"block-title\">T</summary><p>a</p>",
        ),
        ("!!! example\n    a", "<p class=\"block-title\">Example</p>"),
        ("!!! info\n    a", "<p class=\"block-title\">Info</p>"),
        (
            "??? \"T\"\n    a",
            "<summary class=\"block-title\">T</summary><p>a</p></details>",
        ),
        (
            "<div markdown>\n*a*\n</div>",
            "<div><p><em>a</em></p></div>",
        ),
        (
            "- <div markdown=\"1\">*a*</div>",
            "<p><em>a</em></p></div></li>",
        ),
        (
            "::: {#fig-a}\n> a\n\nThe *b*\n:::",
            "</blockquote><figcaption><span class=\"caption-number\">Figure",
        ),
        (
            "::: {#tbl-a}\n> a\n\nThe *b*\n:::",
            "</span> The <em>b</em></figcaption>",
        ),
        ("## Intro\n", ">A</h1>"),
        ("## Intro\n", "<h2 id=\"intro\">"),
        ("a[i][j], [1][2] and \\[b][c]", "a[i][j], [1][2] and [b][c]"),
    ] {
        assert_has(&html(&site(markdown)), expected);
    }
}

#[test]
fn slips_get_a_warning() {
    for (markdown, warning) in [
        ("See [the *rule*][rule].", "label has no definition"),
        ("See ![plan][].", "label has no definition"),
        ("# A\n\n##\n", "this heading is empty"),
        (
            "## `--help`\n\n## help\n\n[a](#help)",
            "write `#help-1` for the one on GitHub",
        ),
        ("/// note\n    typ: tip\n///", "did you mean `type`?"),
    ] {
        site(markdown).run("check --strict").exits(1).says(warning);
    }
    html(&site("## help\n\n## help\n\n[a](#help) [b](#help-1)"));
}

#[test]
fn raw_html_has_its_files_published_and_hides_nothing() {
    let site = site(
        "<video poster=p.png src='v.mp4' />\n\n<img alt=\"\" srcset=\"a.png, b.png 2x\">\n\n<audio>\n",
    );
    let settings = site.read("content/site.toml");
    site.write("content/site.toml", format!("raw_html = true\n{settings}"));
    for file in ["p.png", "v.mp4", "a.png", "b.png"] {
        site.write(&format!("content/en/{file}"), file);
    }
    site.run("build")
        .exits(0)
        .says("`<video/>`")
        .says("`<audio>` is never closed");
    let page = site.read("public/en/a/index.html");
    assert_has(&page, "<video poster=../p.png src='../v.mp4' /></video>");
    assert_has(&page, "srcset=\"../a.png, ../b.png 2x\"");
    assert!(site.has("public/en/p.png") && site.has("public/en/b.png"));
}

#[test]
fn yaml_values_stay_as_they_are_written() {
    let site = site(
        "---\ndescription: 4.20\ndraft: no\nextra: {land: NO, code: 010, count: 3, wide: true, old: [{v: 1.10}, 1.5]}\n---\n",
    );
    site.write(
        "templates/page.html",
        "{% extends \"base.html\" %}{% block main %}{% block opening %}{% endblock %}{% block contents %}{% endblock %}\
{% block content %}{% endblock %}{% block evidence %}{% endblock %}{% block after %}{% endblock %}\
{{ page.summary }}{% if page.extra.wide %} {{ page.extra.land }} {{ page.extra.code }} {{ page.extra.count + 1 }} \
{{ page.extra.old[0].v }} {{ page.extra.old[1] + 1 }}{% endif %}{% endblock %}",
    );
    assert_has(&html(&site), "4.20 NO 010 4 1.10 2.5");
}

#[test]
fn definitions_and_cards_are_translated_and_checked() {
    let site = small_site();
    let more = "\nGood move\n:   One of {{ single }}.\n\n    Rare.\n\n:::cards\n- Play it\n:::\n";
    site.write("content/en/nim.md", site.read("content/en/nim.md") + more);
    site.run("export ru --out ru.po").exits(0);
    translate(&site, "ru.po", "Good move", "Хороший ход");
    translate(
        &site,
        "ru.po",
        "One of {{ single }}.",
        "Один из {{ single }}.",
    );
    translate(&site, "ru.po", "Rare.", ": Редко.");
    translate(&site, "ru.po", "Play it", "Играйте");
    site.run("import ru.po").succeeds_cleanly();
    site.run("build").exits(0);
    let page = site.read("public/ru/nim/index.html").replace('\n', "");
    assert_has(
        &page,
        "<dt>Хороший ход</dt><dd><p>Один из 1092.</p><p>: Редко.</p></dd>",
    );
    assert_has(&page, "<div class=\"grid cards\"><ul><li>Играйте</li>");
    assert_lacks(&page, "class=\"untranslated");
    site.edit("content/ru/nim.md", "из {{ single }}", "из многих");
    site.run("check").exits(1).says("single");
}

#[test]
fn a_fact_in_each_borrowed_node_is_filled_found_exported_and_checked() {
    let site = Site::blank();
    let config = "site_name: T\ntheme: {name: material, features: [content.code.annotate]}\n\
        plugins: [search, {i18n: {languages: [{locale: en, default: true}, {locale: de}]}}]\n\
        markdown_extensions: [attr_list, def_list, md_in_html, pymdownx.superfences, pymdownx.keys, pymdownx.mark, pymdownx.caret, pymdownx.critic]\n";
    let page = "Term FACT\n:   Meaning FACT\n\n<div class=\"grid cards\" markdown>\n\n- Card FACT\n\n</div>\n\n\
        ```python\nrun() # (1)\n```\n\n1. Annotation FACT\n\nPress ++ctrl+\"FACT\"++\n\nMarked ==FACT==\n\n\
        Underlined ^^FACT^^\n\nInserted {++FACT++}\n";
    let words = [
        "quagga", "zebra", "okapi", "tapir", "lemur", "bison", "otter", "heron",
    ];
    let cited = |word: &str| format!("{{{{ @m.{word} }}}}");
    let page = (words.iter()).fold(page.to_owned(), |page, it| {
        page.replacen("FACT", &cited(it), 1)
    });
    let facts = words.map(|word| format!("{word} = '{word}'\n"));
    site.write("mkdocs.yml", config)
        .write("modules/m.toml", "data = 'data/m.toml'\n")
        .write("modules/data/m.toml", facts.concat())
        .write("docs/index.md", &page);
    site.run("build").exits(0);
    site.run("export de --out de.po").exits(0);
    let html = site.read("site/index.html");
    for node in [
        "<dd>",
        "grid cards",
        "id=\"annotation:",
        "<kbd>lemur",
        "<mark",
        "<ins>otter",
        "critic\">heron",
    ] {
        assert_has(&html, node);
    }
    assert_lacks(&html, "@m.");
    let index = files_in(&site.path("site/search-index")).into_values();
    let index = String::from_utf8_lossy(&Vec::from_iter(index.flatten())).into_owned();
    for word in words {
        assert_has(&html, word);
        assert!(
            index.contains(word) || cfg!(not(feature = "search")),
            "{word}"
        );
        assert_has(&site.read("de.po"), &cited(word));
        site.write("docs/index.de.md", page.replace(&cited(word), "Tier"));
        site.run("check")
            .says(&format!("has lost `{}`", cited(word)));
    }
}
