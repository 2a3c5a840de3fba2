//! Includes in braces, alerts, and faulty front matter in MkDocs projects. The expected texts follow each tool's source.

use crate::code::{all, built, listings, mkdocs};
use crate::support::{Site, assert_has, assert_lacks};

fn with_files(extensions: &str, page: &str) -> Site {
    let site = mkdocs(&format!("markdown_extensions: [{extensions}]"), page);
    site.write("parts/a.py", "one\ntwo\nthree\nfour\nfive\n")
        .write("parts/b.md", "## Part\n\n`{!a.py!lines=2}`\n")
        .write("parts/loop.md", "{!parts/loop.md!}\n");
    site
}

#[test]
fn markdown_include_puts_files_into_prose_and_code() {
    let page = "# A\n\n{! b.md !}\n\n```\n{!a.py!lines=5 1-2}\n{!a.py!}\n```\n";
    let html = built(&with_files(
        "markdown_include.include: {base_path: parts}",
        page,
    ));
    assert_has(&html, "<h2 id=\"part\">");
    assert_has(&html, "<code>two</code>");
    assert_eq!(
        listings(&html),
        ["five\none\ntwo\none\ntwo\nthree\nfour\nfive\n"]
    );
}

#[test]
fn mdx_include_parts_its_ranges_and_may_repeat_the_indentation() {
    let page = "# A\n\n`\\{!a!}`\n\n```\n# {!> parts/a.py [ln:1,3-4] | utf-8 !}\n```\n";
    let html = built(&with_files("mdx_include", page));
    assert_has(&html, "<code>{!a!}</code>");
    assert_eq!(listings(&html), ["# one\n# \n# \n# three\n# four\n"]);
}

#[test]
fn an_include_that_loses_text_gets_a_message() {
    for (options, page, message) in [
        ("", "{!parts/none.py!}", "parts/none.py"),
        ("", "{!parts/loop.md!}", "form a circle"),
        ("", "{!parts/a.py[ln:1.2-3]!}", "are not understood"),
        ("", "{!parts/a.py[ln:6-9]!}", "has no line 6"),
        (
            "syntax_left: x",
            "A",
            "a part of the extension `mdx_include`",
        ),
    ] {
        let site = with_files(&format!("mdx_include: {{{options}}}"), page);
        site.run("build --strict").exits(1).says(message);
    }
}

#[test]
fn a_listing_has_its_lines_and_marks_them_by_their_numbers_in_the_file() {
    let page = "# A\n\n{* parts/a.py hl[4] ln[3:4] title[\"Sum\"] *}\n\n{* parts/a.py *}\n";
    let site = with_files("markdown_include_variants, pymdownx.superfences", page);
    let run = site.run("build").exits(0);
    run.says("a part of the extension `markdown_include_variants`")
        .never_says("not understood");
    let html = site.read("site/index.html");
    let expected = ["# …\nthree\nfour\n# …\n", "one\ntwo\nthree\nfour\nfive\n"];
    assert_eq!(listings(&html), expected);
    assert_eq!(all("<mark[^>]*>(\\w+)", &html), ["four"]);
    assert_has(&html, ">Sum<");
}

#[test]
fn alerts_become_callouts_outside_code() {
    let page = "# A\n\n> [!NOTE]\n> One\n>\n>two\n\n>>> [!tip] Own *title*\nThree\n>>>\n\n```\n> [!NOTE]\n> Four\n```\n";
    let settings = "plugins: [gh-admonitions]\nmarkdown_extensions: [admonition]";
    let html = built(&mkdocs(settings, page));
    for part in [
        ">Note<",
        "<p>One</p>",
        "<p>two</p>",
        "Own <em>title</em>",
        "<p>Three</p>",
    ] {
        assert_has(&html, part);
    }
    assert_lacks(&html, "<blockquote");
    assert_eq!(listings(&html), ["> [!NOTE]\n> Four\n"]);
}

#[test]
fn front_matter_that_is_no_yaml_stays_in_the_page() {
    for (front, message, is_shown) in [
        ("by: @ada\n---", "shown as text", true),
        ("by: ada", "never ends", true),
        ("by: ada\nby: ada\n---", "duplicate", false),
        ("by: ada\ntitle: [a]\n---", "not valid YAML", false),
    ] {
        let site = mkdocs("", &format!("---\n{front}\n\nText\n"));
        site.run("build").exits(0).says(message);
        let html = site.read("site/index.html");
        assert_has(&html, "<p>Text</p>");
        assert_eq!(html.contains("by: "), is_shown, "{front}");
    }
}

#[test]
fn a_plugin_for_the_navigation_is_told_what_it_loses() {
    let run = mkdocs("plugins: [awesome-pages]", "# A\n").run("check");
    run.says("the navigation loses the order");
}

#[test]
fn a_link_may_point_to_words_of_a_page() {
    let page = "# A\n\n## B\n\n[1](#:~:text=a%2Cb,c) [2](index.md#b:~:text=d)\n";
    let html = built(&mkdocs("", page));
    assert_has(&html, "#:~:text=a%2Cb,c\"");
    assert_has(&html, "#b:~:text=d\"");
}
