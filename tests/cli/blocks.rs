//! Blocks, references, includes, code, and what other tools write.

use crate::support::{Site, assert_has, assert_lacks};

/// A site whose pages are their content alone, and whose page `a` has the value `n`.
fn site(markdown: &str) -> Site {
    let site = Site::new(&["en"]);
    site.write(
        "content/modules/a.toml",
        "data = \"facts.json\"\n[claims]\nbig = \"n > 1000\"\n",
    )
    .write(
        "content/modules/facts.json",
        r#"{"n": 1092, "word": "\"'><b>"}"#,
    )
    .write("templates/module.html", "{{ content }}")
    .write("content/en/a.md", format!("# A\n\n{markdown}\n"));
    site
}

#[track_caller]
fn built(site: &Site) -> String {
    site.run("build --strict").succeeds_cleanly();
    site.read("public/en/a/index.html").replace('\n', "")
}

#[track_caller]
fn html(markdown: &str) -> String {
    built(&site(markdown))
}

const WARNING: &str = "<div class=\"block block-warning\" role=\"note\"><p class=\"block-title\">";

#[test]
fn every_spelling_of_a_callout_gives_the_same_page() {
    let plain = format!("{WARNING}Warning</p><p>It is 1092.</p></div><p>After</p>");
    for markdown in [
        "> [!WARNING]\n> It is {{ n }}.",
        ":::warning\nIt is {{ n }}.\n:::",
        "!!! Warning\n\tIt is {{ n }}.",
        "/// Warning\n\nIt is {{ n }}.\n\n///",
        "::: {.callout-warning}\nIt is {{ n }}.\n:::",
    ] {
        assert_eq!(html(&format!("{markdown}\n\nAfter")), plain, "{markdown}");
    }
    let titled = format!(
        "{WARNING}<span class=\"visually-hidden\">Warning: </span><em>Only</em> 1092 in C#</p><p>Text</p></div>"
    );
    for markdown in [
        ":::warning[*Only* {{ n }} in C#]\nText\n:::",
        ":::warning *Only* {{ n }} in C#\nText\n:::",
        "!!! warning \"*Only* {{ n }} in C#\"\n\n    Text",
        "/// warning | *Only* {{ n }} in C#\nText\n///",
        "::: {.callout-warning title=\"*Only* {{ n }} in C#\"}\nText\n:::",
        "::: callout-warning\n## *Only* {{ n }} in C#\nText\n:::",
    ] {
        assert_eq!(html(markdown), titled, "{markdown}");
    }
}

#[test]
fn every_spelling_of_tabs_gives_the_same_page() {
    let tab = |name: &str, text: &str| {
        format!(
            "<div class=\"block block-tab\"><p class=\"block-title\">{name}</p><p>{text}</p></div>"
        )
    };
    let row = format!(
        "<div class=\"tabs\">{}{}</div>",
        tab("Linux", "a"),
        tab("Mac", "b")
    );
    for markdown in [
        ":::tab[Linux]\na\n:::\n:::tab[Mac]\nb\n:::",
        "=== \"Linux\"\n    a\n=== \"Mac\"\n\n    b",
        "//// tab | Linux\na\n////\n\n//// tab | Mac\nb\n////",
        "::: {.panel-tabset}\n## Linux\na\n\n## Mac\nb\n:::",
    ] {
        assert_eq!(
            html(&format!("{markdown}\n\n{markdown}")),
            row.repeat(2),
            "{markdown}"
        );
    }
}

#[test]
fn blocks_nest_in_lists_quotes_and_each_other_and_share_the_pages_definitions() {
    let page = html(
        "- one\n  > ::::details[More]\n  > ??? tip\n  >     [big](claim:big), [far][x][^f]\n  >\n  >     ```\n  >     ::::\n  >     \ttab\n  >     ```\n  > ::::\n- two\n\n\
         [x]: https://example.com/\n\n[^f]: Note",
    );
    assert_has(
        &page,
        "<li>one<blockquote><details class=\"block block-details\"><summary class=\"block-title\">More</summary>\
         <details class=\"block block-tip\"><summary class=\"block-title\">Tip</summary><p><a class=\"claim\"",
    );
    assert_has(
        &page,
        "<a href=\"https://example.com/\">far</a><sup class=\"footnote\"",
    );
    assert_has(
        &page,
        "<code>::::\ttab</code></pre></div></details></details></blockquote></li><li>two</li>",
    );
}

#[test]
fn a_fault_inside_blocks_is_reported_at_its_line_and_column() {
    site("> !!! note \"Of {{ m }}\"\n>     === \"Tab\"\n>         ä {{ k }}\n>\n>         $$\n>         a\n>\n>         + \\fracc\n>         $$")
        .run("check")
        .exits(1)
        .says("a.md:3:16")
        .says("a.md:5:13")
        .says("a.md:10:13");
}

#[test]
fn references_read_as_what_they_lead_to_in_the_pages_language() {
    let site = site(
        ":::theorem\nx\n:::\n:::lemma\ny\n:::\n:::theorem[Bouton]{#bouton}\nz\n:::\n\n## Of {{ n }} heaps {#heaps}\n\n\
         ![Plain](https://example.com/a.png)\n\n![A board](https://example.com/b.png){#board}\n\n[](#bouton), [](#board)",
    );
    site.edit("content/site.toml", "[\"en\"]", "[\"en\", \"de\"]")
        .write(
            "content/en/b.md",
            "# B\n\nSee [](a.md#bouton), [](a.md#heaps), [](a.md).\n",
        )
        .write("content/de/b.md", "# B\n\nSiehe [](a.md#bouton).\n");
    site.run("build").exits(0);
    let page = site.read("public/en/a/index.html");
    assert_has(
        &page,
        "id=\"bouton\"><p class=\"block-title\">Theorem\u{a0}2 <span class=\"block-subject\">(Bouton)",
    );
    assert_has(
        &page,
        "<a href=\"#bouton\">Theorem\u{a0}2</a>, <a href=\"#board\">Figure\u{a0}1</a>",
    );
    assert_has(&page, "Figure\u{a0}1</span> A board</figcaption>");
    assert_has(
        &site.read("public/en/b/index.html"),
        "#bouton\">Theorem\u{a0}2</a>, <a href=\"../a/#heaps\">Of 1092 heaps</a>, <a href=\"../a/\">A</a>",
    );
    assert_has(
        &site.read("public/de/b/index.html"),
        "#bouton\">Satz\u{a0}2</a>",
    );

    site.edit("content/en/a.md", "{#bouton}", "{#heaps}");
    site.run("check")
        .exits(1)
        .says("has no anchor `#bouton`")
        .says("the id `heaps` is taken");
}

#[test]
fn an_exhibit_is_numbered_only_if_it_has_an_id_or_is_referred_to() {
    let site = site(
        "![One](table:a)\n\n![Two](table:b){#two}\n\n![Three](table:c)\n\n[](table:c), [](#two)",
    );
    site.write(
        "content/modules/facts.json",
        r#"{"n": 1092, "a": [{"x": 1}], "b": [{"x": 2}], "c": [{"x": 3}]}"#,
    );
    let page = built(&site);
    assert_has(&page, "<figcaption>One<");
    assert_has(&page, "Table\u{a0}1</span> Two<");
    assert_has(&page, "id=\"table:c\"");
    assert_has(
        &page,
        "<p><a href=\"#table:c\">Table\u{a0}2</a>, <a href=\"#two\">Table\u{a0}1</a></p>",
    );
}

const PROGRAM: &str = "use a;\n// ANCHOR: setup\nlet b;\n// ANCHOR: inner\n```\n// ANCHOR_END: inner\n// ANCHOR_END: setup\nend\n";

#[test]
fn a_listing_is_a_file_some_lines_or_the_part_between_anchors() {
    for (directive, expected) in [
        ("{{#include ../../src/main.rs}}", PROGRAM),
        ("{{#include ../../src/main.rs:setup}}", "let b;\n```\n"),
        ("{{ #include ../../src/main.rs:3 }}", "let b;\n"),
        ("{{#include ../../src/main.rs::1}}", "use a;\n"),
        ("{{#include ../../src/main.rs:8:}}", "end\n"),
        (
            "  --8<-- \"src/main.rs:2:3\"",
            "  // ANCHOR: setup\n  let b;\n",
        ),
        ("\\{{#include none}}", "{{#include none}}\n"),
    ] {
        let site = site(&format!("```\n{directive}\n```"));
        site.write("src/main.rs", PROGRAM);
        built(&site);
        assert_has(
            &site.read("public/en/a/index.html"),
            &format!("<code>{expected}</code>"),
        );
    }
}

#[test]
fn included_prose_is_part_of_the_page_and_keeps_its_own_file_in_messages() {
    let site = site(
        "> - {{#include ../../parts/one.md}}\n\nVersion {{#include ../../parts/version}}, `{{#include no}}` [x]",
    );
    site.write("parts/one.md", "+++\ntitle = \"Left out\"\n+++\n:::warning\n{{#include two.md}}\n:::\n\n[x]: https://example.com/\n")
        .write("parts/two.md", "It is\nnow {{ n }}.\n")
        .write("parts/version", "seven\n");
    assert_eq!(
        built(&site),
        format!(
            "<blockquote><ul><li>{WARNING}Warning</p><p>It isnow 1092.</p></div></li></ul></blockquote>\
             <p>Version seven, <code>{{{{#include no}}}}</code> <a href=\"https://example.com/\">x</a></p>"
        )
    );
    site.edit("parts/two.md", "{{ n }}", "{{ gone }}");
    site.run("check").exits(1).says("parts/two.md:2:5");
}

#[test]
fn a_bad_include_is_an_error_at_the_include() {
    for (path, message) in [
        ("../../src/mian.rs", "there is no file src/mian.rs"),
        ("../../src/main.rs:setpu", "did you mean `setup`?"),
        ("../../src/main.rs:3:99", "has 8 lines"),
        ("../../src/main.rs:0", "no lines `0`"),
        ("../../src/open.rs:a", "never ends"),
        ("../../../secret", "outside"),
        ("/secret", "outside"),
        ("../../.git/config", "git's own files"),
    ] {
        let site = site(&format!("Text {{{{#include {path}}}}}"));
        site.write("src/main.rs", PROGRAM)
            .write("src/open.rs", "// ANCHOR: a\n")
            .write(".git/config", "token");
        site.run("check").exits(1).says("a.md:3:6").says(message);
    }
}

#[test]
fn includes_stop_at_a_circle_and_at_their_limits() {
    let site = site("{{#include ../../p/0}}");
    site.write("p/0", "{{#include 1}}")
        .write("p/1", "{{#include 0}}");
    site.run("check")
        .exits(1)
        .says("circle: p/0 → p/1 → p/0")
        .says("p/1:1:1");
    for level in 0..20 {
        site.write(
            &format!("p/{level}"),
            format!("{{{{#include {}}}}}", level + 1),
        );
    }
    site.write("p/20", "end");
    site.run("check").exits(1).says("limit of 20 levels");
    site.write("p/19", "end");
    assert_eq!(built(&site), "<p>end</p>");
    for level in 0..19 {
        site.write(
            &format!("p/{level}"),
            format!("{{{{#include {}}}}}\n", level + 1).repeat(2),
        );
    }
    site.run("check").exits(1).says("limit of 64 MiB");
}

#[test]
fn a_translation_includes_the_sources_file_and_is_checked_inside_blocks() {
    let site = site(":::note[{{ n }} heaps]\n{{#include part.txt}}\n:::");
    site.edit("content/site.toml", "[\"en\"]", "[\"en\", \"de\"]")
        .write("content/en/part.txt", "shared")
        .write(
            "content/de/a.md",
            "# A\n\n:::note[Viele Haufen]\n{{#include part.txt}}\n:::\n",
        );
    site.run("check").exits(1).says("translation-differs");
    site.edit("content/de/a.md", "Viele", "{{ n }}");
    site.run("accept de a").exits(0);
    built(&site);
    assert_has(
        &site.read("public/de/a/index.html"),
        "1092 Haufen</p>\n<p><span class=\"untranslated\" lang=\"en\" dir=\"ltr\">shared</span></p>",
    );
}

#[test]
fn code_has_a_title_marked_lines_and_githubs_names_for_languages() {
    let marked = "<mark>b&lt;</mark>c<mark>d</mark><mark>e</mark></code>";
    for info in [
        "text title=\"a <b>.rs\" {2,4-5}",
        "{ .text hl_lines=\"2 4-5\" title='a <b>.rs' }",
    ] {
        let page = html(&format!("```{info}\na\nb<\nc\nd\ne\n```"));
        assert_has(
            &page,
            &format!("a &lt;b&gt;.rs</p><pre><code class=\"language-text\">a{marked}"),
        );
    }
    let comment = |text| format!("<span class=\"hl-comment\">{text}</span>");
    let page = html(
        "```{.cpp} {2}\n/* a\nb\nc */\n```\n```shell\n# d\n```\n```console\n$ echo \"e\"\n\"f\"\n```",
    );
    assert_has(
        &page,
        &format!("{}<mark>{}</mark>", comment("/* a"), comment("b")),
    );
    assert_has(&page, &comment("# d"));
    assert_has(
        &page,
        "<span class=\"hl-string\">&quot;e&quot;</span></span>&quot;f&quot;</code>",
    );
    site("```c {3}\na\n```")
        .run("check")
        .says("this code has 1 line, so `3` marks nothing");
    let overlong = site("```text {2-4}\na\nb\nc\n```");
    overlong
        .run("build")
        .exits(0)
        .says("`2-4` marks only as far as line 3");
    let page = overlong.read("public/en/a/index.html");
    assert_eq!(page.matches("<mark>").count(), 2);
    assert_lacks(&page, "<mark>a");
}

#[test]
fn a_formula_of_several_lines_is_one_formula() {
    let one_line = html("$$a = b + c - d$$");
    for markdown in ["$$\na\n=\nb\n+ c\n\n- d\n$$", "$$a\n=\nb + c\n- d$$"] {
        assert_eq!(html(markdown), one_line, "{markdown}");
        let quoted = format!("> {}", markdown.replace('\n', "\n> "));
        assert_eq!(
            html(&quoted),
            format!("<blockquote>{one_line}</blockquote>")
        );
    }
    assert_has(
        &html("So $$a\n=\nb$$ and $$\nc\n+ d\n$$ hold."),
        "</span> hold.</p>",
    );
    for prose in [
        "- cheap: $$\n- dear: $$",
        "|a|b|\n|-|-|\n|x|$$|\n|y|$$|",
        "`$$`\n\n`$$`",
    ] {
        assert_lacks(&html(prose), "<math");
    }
}

#[test]
fn prices_beside_formulas_stay_prices() {
    for (markdown, expected) in [
        ("Pay $1 or $2-$3 ($n$ each).", "Pay $1 or $2-$3 (N each)."),
        ("Pay $3 ($n$ each).", "Pay $3 (N each)."),
        ("$5/$n$ and 5$/$n$ too", "$5/N and 5$/N too"),
        (
            "$1 $2 $3 $4 $5 $6 $7 $8 $9 $10-$11 ($n$)",
            "$1 $2 $3 $4 $5 $6 $7 $8 $9 $10-$11 (N)",
        ),
        ("$HOME has $5-$6 ($n$)", "$HOME has $5-$6 (N)"),
        (
            "$5 *or* **$n$** then",
            "$5 <em>or</em> <strong>N</strong> then",
        ),
    ] {
        let page = html(&format!("x {markdown}"));
        assert_eq!(
            page.replace("<math><mi>n</mi></math>", "N"),
            format!("<p>x {expected}</p>")
        );
    }
    assert_eq!(
        html("$3-$fold ($n$), $2^n$th, $1,$ $2$")
            .matches("<math>")
            .count(),
        5
    );
}

#[test]
fn other_tools_syntax_is_named() {
    for (markdown, remedy) in [
        ("a \\(a^2\\) b", "write it as `$…$`"),
        ("\\[ a = b \\]", "write it as `$$…$$`"),
        ("a \\\\( a^2 \\\\) b", "write it as `$…$`"),
        ("<div></div>\n## B", "put an empty line"),
        ("<div>\n$x$\n</div>", "put an empty line"),
        ("<div>\n[a](b.md)\n</div>", "put an empty line"),
        ("a $ x^y $ b", "no space inside"),
        ("$$\na = b", "close the formula"),
        ("\\begin{align}\na\n\\end{align}", "put `$$` before"),
        ("{* ../a_b.py hl[x] *}", "{{#include path}}"),
        ("```python\n{!> ../a.py!}\n```", "{{#include ../../a.py}}"),
        ("{!a.md[ln:2-4]!}", "{{#include ../../a.md:2:4}}"),
        ("{* ../../src/a.py hl[3:5,7] *}", "```python {3-5,7}"),
        ("```cpp\na = {%raw%}{{0}}{%endraw%};\n```", "need no guard"),
        ("a <i class=\"fa-solid fa-print\"></i> b", "this icon"),
        ("<div>\n<I class=clip>\n</I>\n</div>", "this icon"),
        ("a <span class=\"big mdi-home\"/> b", "this icon"),
        (
            "<!-- material/tags { scope: true } -->",
            "pages have no tags",
        ),
        ("[TAGS]", "pages have no tags"),
        ("```rust\n{{#playground a.rs}}\n```", "{{#include path}}"),
        ("<div>\n{% if a %}\n</div>", "pages are not templates"),
        ("[a](https://example.com) {.wide}", "put it right after"),
        (":::nite\na\n:::", "did you mean `note`?"),
        ("::: fastapi.Request", "source code"),
        (":::note\na", "add a line of `:::`"),
        ("a\n:::", "no block is open"),
        ("!!! note “Title”", "straight quotes"),
        (":::tab\na\n:::", "has no name"),
        ("> [!NOTE] Title\n> a", "alone on its line"),
        ("import Tabs from '@theme/Tabs';", "MDX import"),
        ("See @fig-a and {ref}`b`.", "`[](#id)`"),
    ] {
        let site = site(markdown);
        site.run("check --strict").exits(1).says(remedy);
        site.run("check").exits(0);
    }
    for markdown in [
        "{{< ref \"b\" >}}",
        "{{% note %}}",
        "{{#title B}}",
        "{{ #playground b.rs }}",
    ] {
        site(markdown)
            .run("check")
            .exits(0)
            .says("a.md:3:1")
            .says("foreign-syntax");
    }
    html("\\[x\\] {x=y}, {a, b}, `{% a %}`, \\{% a %}, !!! and ??? then\n\n/// not a block at all");
}

#[test]
fn githubs_additions_and_cjk_text_read_as_meant() {
    let link = |address: &str| format!("<a href=\"{address}\">{address}</a>");
    for (markdown, expected) in [
        (
            "(See https://example.com/a_(b)_1.)",
            format!("(See {}.)", link("https://example.com/a_(b)_1")),
        ),
        (
            "見てhttps://example.com/a。次",
            format!("見て{}。次", link("https://example.com/a")),
        ),
        (
            "[https://a.example](https://a.example) `https://b.example`",
            link("https://a.example") + " <code>https://b.example</code>",
        ),
        ("石を取る\n遊びです。", "石を取る遊びです。".into()),
        (
            "**注意：**先に読む。",
            "<strong>注意：</strong>先に読む。".into(),
        ),
        (
            "これは**「石」**と**`a`**です",
            "これは<strong>「石」</strong>と<strong><code>a</code></strong>です".into(),
        ),
        (
            "**甲（a）**是为**乙**。**丙**丁**戊（b）**己",
            "<strong>甲（a）</strong>是为<strong>乙</strong>。<strong>丙</strong>丁<strong>戊（b）</strong>己".into(),
        ),
        ("돌을\n가져가기", "돌을\n가져가기".into()),
    ] {
        let site = site(markdown);
        built(&site);
        assert_eq!(
            site.read("public/en/a/index.html").trim(),
            format!("<p>{expected}</p>")
        );
    }
    let page = html("- [x] done\n- [ ] open\n\n<aside>By the way</aside>");
    assert_has(&page, "disabled checked aria-label=\"Done\"> done</li>");
    assert_has(
        &page,
        "disabled aria-label=\"Not done\"> open</li></ul><aside>By the way</aside>",
    );
}

#[test]
fn a_heading_takes_its_id_from_an_mkdocs_list_and_drops_its_label() {
    for list in [
        "{: #b }",
        "{ #b data-toc-label='<i a=\"c\">*d*</i>' }",
        "{data-toc-label=\"C\"}",
        r#"{ #b data-toc-label="a \"c\"" }"#,
        r#"{ #b data-toc-label="<script type=\"math/tex\">n</script>" }  "#,
    ] {
        assert_has(&html(&format!("## B {list}")), "<h2 id=\"b\">B<a ");
    }
}

#[test]
fn a_heading_that_repeats_the_title_is_the_title() {
    let site = Site::new(&["en"]);
    site.write(
        "content/en/a.md",
        "---\ntitle: Rules\n---\n# Rules\n\n[Up](#rules)\n\n## More\n",
    );
    let page = built(&site);
    assert_eq!(page.matches("<h1").count(), 1);
    assert_has(&page, "<h1 id=\"rules\">Rules</h1>");
    assert_has(&page, "More<a class=\"heading-link\" href=\"#more\"");
    assert_lacks(&page, "assets/code.");
    assert_lacks(&page, "assets/tabs.");
}

#[test]
fn a_value_in_a_raw_attribute_is_escaped_and_never_a_script_or_an_address() {
    let site = site(
        "<div data-n=\"{{ n }}\" title='\"{{ word }}' data-m={{ word }} data-j='{\"a\":{\"b\":1}}'>x</div>",
    );
    site.edit(
        "content/site.toml",
        "search = false",
        "search = false\nraw_html = true",
    );
    assert_eq!(
        built(&site),
        "<div data-n=\"1092\" title=\"&quot;&quot;'&gt;&lt;b&gt;\" data-m=\"&quot;'&gt;&lt;b&gt;\" data-j='{\"a\":{\"b\":1}}'>x</div>"
    );
    for tag in [
        "a href",
        "div onclick",
        "div STYLE",
        "iframe srcdoc",
        "img data-src",
        "script data-n",
        "meta content",
    ] {
        site.write(
            "content/en/a.md",
            format!("# A\n\n<{tag}='{{{{ word }}}}'>\n"),
        );
        site.run("check")
            .exits(1)
            .says("could become a script or an address");
    }
}

#[test]
fn a_page_has_one_h1() {
    for (markdown, times) in [
        ("<!--x-->\n# Same", 1),
        ("<p>Logo</p>\n\n# Same", 1),
        (
            "---\ntitle: Same in O(sqrt(N))\n---\n# Same in $O(\\sqrt{N})$",
            1,
        ),
        ("---\ntitle: K-th Same\n---\n# $K$th Same", 1),
        ("---\ntitle: Same\n---\n# Same in $O(\\sqrt{N})$", 2),
        ("# Same\n\n# Same again", 2),
    ] {
        let site = Site::new(&["en"]);
        site.edit(
            "content/site.toml",
            "format = 2",
            "format = 2\nraw_html = true",
        );
        site.write("content/en/a.md", markdown);
        let page = built(&site);
        assert_eq!(page.matches("<h1").count(), 1, "{markdown}");
        assert_eq!(
            1 + page.matches("<h2 id=\"same").count(),
            times,
            "{markdown}"
        );
    }
}

#[test]
fn the_replacement_for_a_foreign_include_shows_the_same_lines() {
    let replacement = [
        "```python {2,4}",
        "{{#include ../../src/a.py:2:3}}",
        "{{#include ../../src/a.py:5:6}}",
    ];
    let foreign = site("{* ../../src/a.py ln[2:3,5:6] hl[3,6] *}");
    for line in replacement {
        foreign.run("check").says(line).says("inside the site");
    }
    let site = site(&format!("{}\n```", replacement.join("\n")));
    site.write("src/a.py", "a\nb\nc\nd\ne\nf\n");
    let page = built(&site);
    assert_has(&page, "b<mark>c</mark>e<mark>f</mark>");
}

#[test]
fn tags_in_a_console_block_are_named_at_the_first() {
    site("```console\n$ a\n<font color=\"red\">b</font>\n```")
        .run("check --strict")
        .exits(1)
        .says("a.md:5:1")
        .says("delete every tag of this block")
        .says("entities such as `&lt;`");
}

#[test]
fn text_that_only_resembles_foreign_syntax_passes() {
    html("## The set {a, b}\n\n## Of {{ n }}\n\nstd::chrono::now, a:b:c, `:book:` and \\:book:");
    html("```jinja\n{% raw %}{{ a }}{% endraw %}\n```\n\n```console\n$ cat <file>\n```");
    html("**a**: b, <b>c</b>: d\n\\: e\n:-) f\n\n```cpp\nA()\n  : b(1) {}\n```");
    html(
        "<i class=\"latin\">a</i> <span class=\"farm\"></span> <i class=\"fa\"><!-- icon --></i> <!-- tags -->",
    );
}

#[test]
fn a_redirect_within_the_site_is_told_of_aliases_and_raw_html_hides_no_icon() {
    let redirect = |content| format!("<meta http-equiv=\"Refresh\" content=\"{content}\">");
    let raw = |markdown: &str| {
        let site = site(markdown);
        site.edit(
            "content/site.toml",
            "format = 2",
            "format = 2\nraw_html = true",
        );
        site
    };
    site(&redirect("0; url=b.html"))
        .run("check")
        .says("`aliases`");
    for (markdown, remedy) in [
        (redirect("0; url=../b.html"), "`aliases`"),
        (redirect("0;URL='/b.html'"), "`aliases`"),
        (redirect("0, b.html?c=d"), "`aliases`"),
        (
            "a <i class=\"fa fa-eye\" aria-hidden=\"true\"></i>".into(),
            "this icon",
        ),
        ("<!-- material/tags -->".into(), "pages have no tags"),
    ] {
        let site = raw(&markdown);
        site.run("check --strict").exits(1).says(remedy);
        site.run("check").exits(0);
    }
    for content in ["0; url=https://example.com/", "30"] {
        built(&raw(&redirect(content)));
    }
}

#[test]
fn inline_code_drops_the_escape_of_a_directive_as_a_block_does() {
    let written = r"\{{#include x}} \{{ #include y }} \{{#title é}} \{{ n }} \{{ other }} \é \";
    let shown = r"{{#include x}} {{ #include y }} {{#title é}} {{ n }} \{{ other }} \é \";
    let site = site(&format!("`{written}`\n\n```text\n{written}\n```"));
    assert_eq!(built(&site).matches(&format!(">{shown}<")).count(), 2);
}

#[test]
fn a_placeholder_in_an_address_is_told_to_be_the_real_address() {
    site("<a href=\"{{ u }}\">a</a>")
        .run("check")
        .exits(1)
        .says("write the real address");
}

#[test]
fn an_anchor_is_its_whole_name_and_code_is_no_anchor() {
    let site = Site::new(&["en"]);
    let file = "# ANCHOR: pay.card\ncard\n# ANCHOR_END: pay.card\n# ANCHOR: pay\nconst ANCHOR: u8 = 1\n# ANCHOR_END: pay\n\
        between\n# ANCHOR: pay\nagain\n# ANCHOR_END: pay\n";
    site.write("a.txt", file);
    for (directive, shown, warns) in [
        ("include ../../a.txt:pay.card", "card\n", false),
        ("include ../../a.txt:pay", "const ANCHOR: u8 = 1\n", true),
        (
            "rustdoc_include ../../a.txt:pay",
            "<span class=\"hidden-line\">card\n</span>const ANCHOR: u8 = 1\n<span class=\"hidden-line\">between\n</span>again\n",
            false,
        ),
    ] {
        site.write(
            "content/en/a.md",
            format!("```\n{{{{#{directive}}}}}\n```\n"),
        );
        let run = site.run("build");
        match warns {
            true => run.exits(0).says("opens 2 times"),
            false => run.succeeds_cleanly(),
        };
        assert_has(
            &site.read("public/en/a/index.html"),
            &format!("<code>{shown}</code>"),
        );
    }
}

#[test]
fn a_bare_address_keeps_its_underscores() {
    let (site, address) = (Site::new(&["en"]), "https://example.org/pkg/__init__.py");
    site.write(
        "content/en/a.md",
        format!("See {address} and **{address}**, *now*.\n"),
    );
    site.run("build").succeeds_cleanly();
    let link = format!("<a href=\"{address}\">{address}</a>");
    let expected = format!("See {link} and <strong>{link}</strong>, <em>now</em>.");
    assert_has(&site.read("public/en/a/index.html"), &expected);
}
