//! The blocks of MkDocs pages. Each expected outline is what Python-Markdown 3 and pymdownx make of the text.

use regex::{Captures, Regex};

use crate::support::{Site, assert_has, assert_lacks, files_in};

const TAGS: &str = "p ul ol li dl dt dd blockquote pre table tr th td h2 h3 hr br em figure";

/// Returns a page's own HTML without spaces, attributes and the tags that each theme chooses for itself.
fn outline(page: &str) -> String {
    let body = page.split("<!--edge-->").nth(1).unwrap();
    let tag = Regex::new(r"<(/?)(\w+)[^>]*>").unwrap();
    let bare = |tag: &Captures<'_>| match TAGS.split(' ').any(|name| name == &tag[2]) {
        true => format!("<{}{}>", &tag[1], &tag[2]),
        false => String::new(),
    };
    tag.replace_all(body, bare).split_whitespace().collect()
}

#[track_caller]
fn assert_outlines(extensions: &str, cases: &[(&str, &str)]) {
    let site = Site::blank();
    site.write(
        "mkdocs.yml",
        format!("site_name: T\nmarkdown_extensions: [{extensions}]\n"),
    );
    site.write("docs/index.md", "# Home\n");
    for (index, (text, _)) in cases.iter().enumerate() {
        site.write(
            &format!("docs/{index}.md"),
            format!("<!--edge-->\n\n{text}\n<!--edge-->\n"),
        );
    }
    site.run("build").exits(0);
    for (index, (text, expected)) in cases.iter().enumerate() {
        let page = site.read(&format!("site/{index}/index.html"));
        assert_eq!(outline(&page), *expected, "{text}");
    }
}

#[test]
fn lists_nest_by_four_spaces_and_end_no_paragraph() {
    assert_outlines(
        "",
        &[
            ("a\n- b\n", "<p>a-b</p>"),
            (
                "- a\n  - b\n    - c\n",
                "<ul><li>a</li><li>b<ul><li>c</li></ul></li></ul>",
            ),
            ("1. a\n\n   b\n", "<ol><li>a</li></ol><p>b</p>"),
            (
                "10. a\n\n    b\n\n- c\n- d\n",
                "<ol><li><p>a</p><p>b</p></li><li><p>c</p></li><li>d</li></ol>",
            ),
            ("3. a\n1) b\n", "<ol><li>a1)b</li></ol>"),
            (
                "- a\n    - b\n\n        c\n\n    d\n",
                "<ul><li><p>a</p><ul><li><p>b</p><p>c</p></li></ul><p>d</p></li></ul>",
            ),
            (
                "- a\n\n        b\n\n\n        c\n",
                "<ul><li>a<pre>bc</pre></li></ul>",
            ),
            ("-\n", "<p>-</p>"),
        ],
    );
}

#[test]
fn sane_lists_keep_their_kind() {
    assert_outlines(
        "sane_lists",
        &[(
            "1. a\n- b\n\n- c\n",
            "<ol><li>a-b</li></ol><ul><li>c</li></ul>",
        )],
    );
}

#[test]
fn truly_sane_lists_nest_by_two_spaces() {
    assert_outlines(
        "mdx_truly_sane_lists",
        &[(
            "- a\n  - b\n\n  c\n\n- d\n",
            "<ul><li><p>a</p><ul><li>b</li></ul><p>c</p></li></ul><ul><li>d</li></ul>",
        )],
    );
}

#[test]
fn headings_rules_quotes_and_tables_are_found_as_by_python_markdown() {
    assert_outlines(
        "",
        &[
            ("##a\nb\n###c###\n", "<h2>a</h2><p>b</p><h3>c</h3>"),
            (" ## a\n", "<p>##a</p>"),
            ("a\nb\n---\n", "<p>ab</p><hr>"),
            ("a\n---\nb\n", "<h2>a</h2><p>b</p>"),
            (
                "> a\n\n> b\nc\n",
                "<blockquote><p>a</p><p>bc</p></blockquote>",
            ),
            ("a\nb | c\n- | -\n", "<p>ab|c-|-</p>"),
            (
                "a | b\n- | -\n`c|d` | e\nf\n",
                "<table><tr><th>a</th><th>b</th></tr><tr><td>c|d</td><td>e</td></tr><tr><td>f</td><td></td></tr></table>",
            ),
            (
                "[a][b]\n\nc\n[b]: https://example.org/\n  \"d\"\ne\n",
                "<p>a</p><p>c</p><p>e</p>",
            ),
            ("<b>\na\n</b>\n", "<p>a</p>"),
        ],
    );
}

#[test]
fn without_their_extensions_blocks_are_text() {
    assert_outlines(
        "",
        &[
            ("!!! note\n    a\n", "<p>!!!notea</p>"),
            ("a\n: b\n", "<p>a:b</p>"),
            (":::note\na\n:::\n", "<p>:::notea:::</p>"),
            ("- [x] a\n", "<ul><li>[x]a</li></ul>"),
            ("<div markdown>\n\n- a\n\n</div>\n", "-a"),
            ("/// note\na\n///\n", "<p>///notea///</p>"),
        ],
    );
}

#[test]
fn superfences_stand_in_lists_and_quotes() {
    assert_outlines(
        "pymdownx.superfences",
        &[
            (
                "- a\n\n    ```\n    b\n\n    - c\n    ```\n",
                "<ul><li><p>a</p><pre>b-c</pre></li></ul>",
            ),
            (
                "> ```\n> a\n>\n> ```\n",
                "<blockquote><pre>a</pre></blockquote>",
            ),
            ("```\n````\n~~~~\n```\n", "<pre>````~~~~</pre>"),
        ],
    );
}

#[test]
fn definition_lists_have_terms_and_any_blocks() {
    assert_outlines(
        "def_list",
        &[(
            "a\nb\n: c\n: d\n\ne\n\n:   f\n\n    - g\n",
            "<dl><dt>a</dt><dt>b</dt><dd>c</dd><dd>d</dd><dt>e</dt><dd><p>f</p><ul><li>g</li></ul></dd></dl>",
        )],
    );
}

#[test]
fn markdown_is_read_in_html_that_asks_for_it() {
    assert_outlines(
        "md_in_html",
        &[
            (
                "<div markdown>\n- a\n<blockquote>\n- b\n</blockquote>\n</div>c\n",
                "<ul><li>a</li></ul><blockquote>-b</blockquote><p>c</p>",
            ),
            (
                "<figure markdown=\"span\">\n    *a*\n</figure>\n",
                "<figure><em>a</em></figure>",
            ),
            (
                "<blockquote markdown=\"1\">## a</blockquote>\n",
                "<blockquote><h2>a</h2></blockquote>",
            ),
        ],
    );
}

#[test]
fn slashes_make_definitions_and_html() {
    assert_outlines(
        "pymdownx.blocks.definition, pymdownx.blocks.html",
        &[
            (
                "/// define\na\n\n- b\n- c\n///\n",
                "<dl><dt>a</dt><dd>b</dd><dd>c</dd></dl>",
            ),
            (
                "//// html | blockquote.wide\n/// html | p\n*a*\n///\n\n- b\n////\n",
                "<blockquote><p><em>a</em></p><ul><li>b</li></ul></blockquote>",
            ),
            ("/// html | pre\n*a*\n\nb\n///\n", "<pre>*a*b</pre>"),
        ],
    );
}

#[test]
fn nl2br_breaks_each_line() {
    assert_outlines("nl2br", &[("a\nb\n", "<p>a<br>b</p>")]);
}

/// A project whose page `a` has this text. `more` ends its `mkdocs.yml`.
fn project(more: &str, text: &str) -> Site {
    let site = Site::blank();
    site.write("mkdocs.yml", format!("site_name: T\n{more}\n"))
        .write("docs/index.md", "# Home\n")
        .write("docs/a.md", text);
    site
}

#[track_caller]
fn page(extensions: &str, text: &str) -> String {
    let site = project(&format!("markdown_extensions: [{extensions}]"), text);
    site.run("build --strict").exits(0);
    site.read("site/a/index.html").replace('\n', "")
}

#[test]
fn a_callout_keeps_its_type_and_may_have_no_title() {
    let page = page(
        "admonition, pymdownx.details, {pymdownx.blocks.admonition: {types: [{name: q, class: question, title: Ask}]}}",
        "!!! bug inline end\n    a\n\n!!! my-own \"\"\n    b\n\n???+ example\n    c\n\n/// q\n    attrs: {id: d}\nd\n///\n",
    );
    for part in [
        "callout-bug inline end\" role=\"note\"><p class=\"block-title\">Bug</p>",
        "block-note callout-my-own\" role=\"note\"><p>b</p>",
        "callout-example\" open><summary class=\"block-title\">Example</summary>",
        "callout-question\" id=\"d\" role=\"note\"><p class=\"block-title\">Ask</p><p>d</p>",
        "assets/callouts.",
    ] {
        assert_has(&page, part);
    }
}

#[test]
fn tabs_have_the_ids_of_pymdownx() {
    let text = "## Set up\n\n=== \"A b\"\n    a\n===+ \"C\"\n    b\n===! \"A b\"\n    c\n";
    let counted = page("pymdownx.tabbed", &format!("{text}\n[a](#__tabbed_2_1)\n"));
    assert_has(&counted, "block-tab selected\" id=\"__tabbed_1_2\"");
    let named = page(
        "{pymdownx.tabbed: {combine_header_slug: true, slugify: !!python/object/apply:pymdownx.slugs.slugify {kwds: {case: lower}} }}",
        text,
    );
    for id in ["set-up-a-b", "set-up-c", "set-up-a-b_1"] {
        assert_has(&named, &format!("id=\"{id}\""));
    }
}

#[test]
fn a_repeated_name_stays_in_its_row_of_tabs() {
    for text in ["=== \"A\"\n    a\n\n", "/// tab | A\na\n///\n\n"] {
        let page = page("pymdownx.tabbed, pymdownx.blocks.tab", &text.repeat(2));
        assert_has(&page, "id=\"__tabbed_1_2\"");
    }
}

#[test]
fn an_attribute_that_a_block_cannot_take_is_named() {
    let site = project(
        "markdown_extensions: [pymdownx.blocks.admonition, pymdownx.blocks.caption, pymdownx.blocks.definition, pymdownx.blocks.html]",
        "/// note\n    attrs: {id: a, lang: de}\na\n///\n\n/// caption | #b[dir=rtl]\n    attrs: {title: B}\nb\n///\n\n\
         /// define\n    attrs: {class: c}\nc\n///\n\n/// html | p\n    attrs: {role: note}\nd\n///\n",
    );
    let mut run = site.run("build").exits(0);
    for key in ["lang", "dir", "title", "class"] {
        run = run.says(&format!("the attribute `{key}` of this block is left out"));
    }
    run.never_says("`id`").never_says("`role`");
}

#[test]
fn links_of_a_translation_are_the_same_if_they_lead_to_the_same_place() {
    let site = project(
        "plugins: [{i18n: {languages: [{locale: en, default: true}, {locale: de}]}}]",
        "# A\n",
    );
    site.write("docs/b/index.md", "# B\n").write(
        "docs/b/c.md",
        "See [it](../a.md), [that](index.md) and [this](#top).\n",
    );
    for [a, b, c] in [["/a/", "/de/b/", "c.md"], ["../../a/", "./", "/b/c/"]] {
        let text = format!("Siehe [es]({a}), [das]({b}) und [dies]({c}).\n");
        site.write("docs/b/c.de.md", text);
        site.run("check").exits(0).never_says("translation-differs");
    }
    site.edit("docs/b/c.de.md", "../../a/", "/")
        .run("check")
        .says("the source has the link to `../a.md` here, not the link to `/`");
}

#[test]
fn a_caption_makes_a_figure_of_the_block_before_it() {
    let page = page(
        "pymdownx.blocks.caption",
        "a\n/// caption\nA\n///\n\nb\n/// figure-caption | < 4\nB\n///\n\nc\n/// figure-caption\nC\n///\n/// figure-caption | #d\nD\n///\n",
    );
    for part in [
        "<figure class=\"figure-frame\"><p>a</p><figcaption><p>A</p></figcaption></figure>",
        "id=\"__figure-caption_4\"><figcaption><span class=\"caption-number\">Figure 4.</span> <p>B</p></figcaption><p>b</p>",
        "id=\"d\"><figure class=\"figure-frame\" id=\"__figure-caption_5_1\"><p>c</p>",
        "Figure 5.</span> <p>D</p>",
    ] {
        assert_has(&page, part);
    }
}

#[test]
fn grids_tasks_and_footnotes_are_our_own_nodes() {
    let page = page(
        "md_in_html, footnotes, pymdownx.tasklist",
        "<div class=\"grid cards\" markdown>\n\n- [x] a[^n]\n\n</div>\n\n[^n]: b\nc\n\n    - d\n",
    );
    assert_has(
        &page,
        "<div class=\"grid cards\"><ul><li><input class=\"task\"",
    );
    assert_has(&page, "<li id=\"fn:1\"><p>bc</p><ul><li>d</li></ul>");
    assert_has(&page, "assets/grids.");
}

#[test]
fn a_title_comes_from_the_keys_or_a_first_heading_of_the_first_level() {
    for (text, name, shown) in [
        ("## Intro\n", "Listed", "Listed"),
        ("# Own\n", "Own", "Own"),
        ("Text\n\n# Own\n", "Listed", "Own"),
        ("---\ntitle: Key\n---\n# Own\n", "Key", "Own"),
        (
            "Title: Two\n    lines\nauthor: Ada\n\nText\n",
            "Two lines",
            "Two lines",
        ),
    ] {
        let site = project("nav: [index.md, Listed: a.md]", text);
        site.run("build --strict").exits(0);
        let page = site.read("site/a/index.html");
        assert_has(&page, &format!("<title>{name} ·"));
        assert_has(&page, &format!(">{shown}</h1>"));
        assert_lacks(&page, "Ada");
    }
}

#[test]
fn what_a_page_asks_for_is_carried_out_or_named() {
    let site = project(
        "",
        "---\nicon: a/b\nsearch:\n  exclude: true\n---\n[TOC]\n\nQuagga\n",
    );
    site.run("build --strict")
        .exits(0)
        .says("the page's `icon` is not carried out")
        .says("this list of headings is left out")
        .never_says("`search`");
    let index = || files_in(&site.path("site/search-index"));
    let without = index();
    site.edit("docs/a.md", "Quagga", "Zebra")
        .run("build")
        .exits(0);
    assert!(index() == without);
    site.edit("docs/a.md", "true", "false")
        .run("build")
        .exits(0);
    assert!(index() != without || cfg!(not(feature = "search")));
    site.edit("docs/a.md", "icon", "template")
        .run("build --strict")
        .exits(1);
}

#[test]
fn our_own_keys_do_not_change_what_mkdocs_publishes() {
    let keys = "draft: true\nweight: heavy\naliases: [old]\nsummary: Quagga\nimage: absent.png\ntables: true\nwatch: 3";
    let site = project("plugins: [blog]", &format!("---\n{keys}\n---\nText\n"));
    site.write("docs/blog/posts/b.md", "---\ndraft: true\n---\nText\n");
    let mut run = site.run("build").exits(0).never_says("absent.png`");
    for (key, _) in keys.lines().filter_map(|line| line.split_once(':')) {
        run = run.says(&format!("the page's `{key}` is not carried out"));
    }
    assert_lacks(&site.read("site/a/index.html"), "Quagga");
    assert!(!site.has("site/old") && !site.has("site/blog/posts/b"));
}

#[test]
fn a_version_under_extra_keeps_its_digits() {
    let site = project("extra: {old: [1.10, 1.5]}", "Text\n");
    let footer = "{% extends \"default/base.html\" %}{% block footer %}{{ site.extra.old[0] }} {{ site.extra.old[1] + 1 }}{% endblock %}";
    site.write("proofpress/templates/base.html", footer);
    site.run("build").exits(0);
    assert_has(&site.read("site/a/index.html"), "1.10 2.5");
}

#[test]
fn nesting_past_the_limit_is_refused() {
    for text in [
        "> ".repeat(5000) + "a",
        "- ".repeat(5000) + "a",
        "<div markdown>\n".repeat(500) + &"> ".repeat(200) + "a",
    ] {
        project("markdown_extensions: [md_in_html]", &text)
            .run("check")
            .exits(1)
            .says("nested deeper");
    }
}
