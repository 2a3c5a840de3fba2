//! Syntax within running text: that of MkDocs, and the part of it that our own sites have.
//!
//! What a MkDocs page is expected to show follows Python-Markdown 3.11 and pymdownx 14, but for a quote after emphasis,
//! which smarty turns the wrong way.

use crate::support::{Site, assert_has, assert_lacks};

const ICONS: &str =
    "pymdownx.emoji: {emoji_index: !!python/name:material.extensions.emoji.twemoji }";

fn mkdocs(extensions: &str, page: &str) -> Site {
    let site = Site::blank();
    let settings = format!("site_name: Tools\nmarkdown_extensions: [{extensions}]\n");
    site.write("mkdocs.yml", settings)
        .write("docs/index.md", format!("# Home\n\n{page}\n"))
        .write("docs/my plan.svg", "<svg/>");
    site
}

/// Builds one page of all the texts, and finds the HTML of each in it.
#[track_caller]
fn assert_read(extensions: &str, cases: &[(&str, &str)]) -> String {
    let page = Vec::from_iter(cases.iter().map(|it| it.0)).join("\n\n");
    let site = mkdocs(extensions, &page);
    site.run("build --strict").succeeds_cleanly();
    let html = site.read("site/index.html");
    cases.iter().for_each(|it| assert_has(&html, it.1));
    html
}

fn own(page: &str) -> Site {
    let site = Site::new(&["en", "de"]);
    site.write("content/en/index.md", format!("# Home\n\n{page}\n"))
        .write("content/en/plan.svg", "<svg/>");
    site
}

#[test]
fn without_its_extension_a_syntax_is_text() {
    let text = "==a== ^b^ ~~c~~ ++ctrl+c++ :smile: {++d++} (c) -- www.example.org #12";
    let html = assert_read("", &[(text, text), ("`#!py a`", "<code>#!py a</code>")]);
    assert_lacks(&html, "assets/inline.");
}

#[test]
fn a_list_of_attributes_goes_to_its_element() {
    assert_read(
        "attr_list",
        &[
            (
                "[a](#x){ .md-button target=_blank }",
                r##"<a href="#x" class="md-button" target="_blank">a</a>"##,
            ),
            (
                "![b](my%20plan.svg){: width=\"30\" align=left }",
                r#"alt="b" width="30" align="left" />"#,
            ),
            (
                "*c*{ title='A *b* } \"c\"' } d",
                r#"<em title="A *b* } &quot;c&quot;">c</em> d"#,
            ),
            (
                "[e](#x \"f\"){title=g}",
                r##"<a href="#x" title="g">e</a>"##,
            ),
            ("h\n{ #x .i .j }", r#"<p id="x" class="i j">h</p>"#),
            ("&nbsp;\n{ .k }", "<p class=\"k\">\u{a0}</p>"),
            ("句。\n{ .k }", r#"<p class="k">句。</p>"#),
            ("- l\n  { .m }\n- n", r#"<li class="m">l</li>"#),
            (
                "| o |\n|:-:|\n| p { .q } |",
                r#"<td class="centred q">p</td>"#,
            ),
            ("## R { #+s.t .u }", r#"<h2 id="+s.t" class="u">R<"#),
            (
                "## Long { data-toc-label='Short *one*' }",
                "Short <em>one</em></a>",
            ),
            ("## Other\n\n## More\n\n## Last", r#"<h2 id="other">"#),
            (
                "v {w} `x` {y} *z*\\{.z}",
                "v {w} <code>x</code> {y} <em>z</em>{.z}",
            ),
        ],
    );
}

#[test]
fn a_style_moves_to_a_sheet_and_what_could_run_or_load_is_left_out() {
    let page = "*a*{ style=\"color: rgb(1, 2, 3)\" onclick=\"b()\" }\n*c*{ style=\"background: URL(d.png)\" }\n\
        *e*{ style=\"a: b } p { color: red\" } [f](#home){ href=\"javascript:g\" id='h\"i' }";
    let site = mkdocs("attr_list", page);
    let run = site.run("build").exits(0).says("docs/index.md:3:34");
    let names = ["onclick", "style", "href", "id"];
    names.iter().fold(run, |run, name| {
        run.says(&format!("the attribute `{name}` is left out"))
    });
    let html = site.read("site/index.html");
    assert_has(&html, "<em data-style=\"");
    assert_has(&html, "<em>c</em>\n<em>e</em> <a href=\"#home\">f</a>");
    assert_lacks(&html, "onclick");
    let files = crate::support::files_in(&site.path("site"));
    let mut sheets = files.values().map(|it| String::from_utf8_lossy(it));
    assert!(
        sheets.any(|it| it.starts_with(":not(#none)[data-style")
            && it.ends_with("{ color: rgb(1, 2, 3) }\n"))
    );
}

#[test]
fn marks_and_keys_are_read_as_pymdownx_reads_them() {
    assert_read(
        "pymdownx.mark, pymdownx.caret, pymdownx.tilde, pymdownx.critic, pymdownx.keys: {key_map: {hyper: Hyp}}",
        &[
            (
                "==a *b*== c == d ==",
                r#"<mark class="highlighted">a <em>b</em></mark> c == d =="#,
            ),
            (
                "x^2^ ^^e f^^ ^g h^ ^i\\ j^",
                "x<sup>2</sup> <ins>e f</ins> ^g h^ <sup>i j</sup>",
            ),
            (
                "~~H~2~O~~ ~5 to ~6 \\~k~",
                "<del>H<sub>2</sub>O</del> ~5 to ~6 ~k~",
            ),
            (
                "{~~l~>m~~}",
                r#"<del class="critic">l</del><ins class="critic">m</ins>"#,
            ),
            ("{>>n<<}", r#"<span class="critic comment">n</span>"#),
            ("{++\n\no\n\n++}", r#"<p><ins class="critic">o</ins></p>"#),
            (
                "++lctrl+pg-dn+f5++",
                r#"<span class="keys"><kbd>Left Ctrl</kbd>+<kbd>Page Down</kbd>+<kbd>F5</kbd></span>"#,
            ),
            (
                "++hyper+\"A+b\"+pipe++",
                "<kbd>Hyp</kbd>+<kbd>A+b</kbd>+<kbd>|</kbd>",
            ),
            ("C++ and C++, ++nokey++", "C++ and C++, ++nokey++"),
        ],
    );
    let edits = "a {++b++}{--c--}{~~d~>e~~}{==f==}{>>g<<}.";
    assert_read(
        "pymdownx.critic: {mode: accept}",
        &[(edits, "<p>a bef.</p>")],
    );
    assert_read(
        "pymdownx.critic: {mode: reject}",
        &[(edits, "<p>a cdf.</p>")],
    );
    mkdocs("pymdownx.critic", "{++a\n\nb++}")
        .run("check")
        .says("this mark is not closed");
    for code in ["`a {--b--}`", "```\na {--b--}\n```"] {
        let run = mkdocs("pymdownx.critic", code).run("check");
        run.says("in code, an editor's mark is not carried out");
    }
    assert_read("pymdownx.critic", &[("`{++i;}`", "{++i;}")]);
}

#[test]
fn an_icon_is_drawn_in_the_text_and_the_sidebar_and_is_no_part_of_an_id() {
    let folders = ICONS.replace(" }", " , options: {custom_icons: [own]}}");
    let page = "## :material-check: Done :one:\n\n:+1: :cups-big-one: :octicons-x-16: :simple-rust: \
        :fontawesome-solid-star: :nothing: :material-chekc:\n\n[:material-home:](#done)";
    let site = mkdocs(&folders, page);
    site.write(
        "own/cups/big-one.svg",
        "<?xml?><svg fill=\"red\"><g/></svg>\n",
    )
    .write("own/simple/rust.svg", "<svg><g id=\"own\"/></svg>")
    .write("docs/other.md", "# :material-minus: Other\n");
    let run = site.run("build").exits(0).never_says("`nothing`");
    run.says("did you mean `material-check`?");
    let html = site.read("site/index.html");
    for part in [
        "<h2 id=\"done\"><span class=\"icon twemoji\" aria-hidden=\"true\"><svg",
        "👍",
        "<g id=\"own\"/>",
        "<svg width=\"1em\" height=\"1em\" fill=\"red\"><g/></svg>",
        "</span> :nothing: :material-chekc:",
        "role=\"img\" aria-label=\"home\"",
        "<path d=\"M19 13H5v-2h14z\"/></svg></span> Other</a>",
    ] {
        assert_has(&html, part);
    }
    assert_has(&site.read("site/other/index.html"), "<title>Other");
    assert_read(
        "pymdownx.emoji",
        &[(
            ":material-check: :smile:",
            ":material-check: <span class=\"emoji\">😄",
        )],
    );
}

#[test]
fn an_abbreviation_is_explained_wherever_it_stands_as_a_word() {
    let html = assert_read(
        "abbr: {glossary: {CSS: Styles}}",
        &[
            (
                "*HTML* xHTML `HTML`",
                r#"<em><abbr title="Say &quot;hi&quot;">HTML</abbr></em> xHTML <code>HTML</code>"#,
            ),
            (
                "HTML 5, CSS",
                r#"<abbr title="五。">HTML 5</abbr>, <abbr title="Styles">CSS</abbr>"#,
            ),
            ("*[HTML 5]: 五。\n*[HTML]: Say \"hi\"", ""),
        ],
    );
    assert_lacks(&html, "*[");
    assert_lacks(&html, "<p></p>");
}

#[test]
fn punctuation_and_symbols_are_set() {
    assert_read(
        "smarty: {substitutions: {left-double-quote: '&bdquo;'}}, pymdownx.smartsymbols",
        &[
            (
                "\"*a*\" 'b' it's '80s \\\"c",
                "„<em>a</em>” ‘b’ it’s ’80s &quot;c",
            ),
            ("d--e --- f... ---- `--`", "d–e — f… ---- <code>--</code>"),
            (
                "(c) --> 1/2 11/2 1/2/3 2nd c/o",
                "© → ½ 11/2 1/2/3 2<sup>nd</sup> ℅",
            ),
        ],
    );
}

#[test]
fn magiclink_makes_links_of_addresses_and_short_names() {
    assert_read(
        "pymdownx.magiclink: {repo_url_shorthand: true, repo_url_shortener: true, user: a, repo: b}",
        &[
            (
                "www.example.org.",
                r#"<a href="https://www.example.org">www.example.org</a>."#,
            ),
            (
                "me@example.org",
                r#"<a href="mailto:me@example.org">me@example.org</a>"#,
            ),
            (
                "See #12",
                r#"<a href="https://github.com/a/b/issues/12">#12</a>"#,
            ),
            (
                "a/c!3",
                r#"<a href="https://github.com/a/c/pull/3">c!3</a>"#,
            ),
            (
                "@d [#4](#home)",
                r##"<a href="https://github.com/d">@d</a> <a href="#home">#4</a>"##,
            ),
            ("https://github.com/e/f/issues/5", ">e/f#5</a>"),
        ],
    );
}

#[test]
fn the_rules_are_those_of_python_markdown() {
    assert_read(
        "pymdownx.inlinehilite, pymdownx.arithmatex, pymdownx.betterem: {smart_enable: all}",
        &[
            (
                "![a](my plan.svg \"b\")",
                r#"<img src="my%20plan.svg" alt="a" title="b" />"#,
            ),
            (
                "[c] [d]\n\n[d]: https://example.org/",
                r#"<a href="https://example.org/">c</a>"#,
            ),
            ("C:\\%TEMP% \\* \\$", "C:\\%TEMP% * $"),
            (
                "hash<std::a\\> <code>*b*</code>",
                "hash&lt;std::a&gt; <code><em>b</em>",
            ),
            ("e*f*g *h*", "e*f*g <em>h</em>"),
            (
                "`#!python if` `#!/bin/sh a`",
                r#"<code><span class="hl-keyword">if</span></code> <code>#!/bin/sh a</code>"#,
            ),
            (
                "\\(i^*\\) `\\(j\\)` \\( k^* \\)",
                "</math> <code>\\(j\\)</code> <math",
            ),
            ("\\[\nl\n- m\n\\]", "<mi>l</mi><mo>−</mo><mi>m</mi>"),
            ("\\begin{aligned}\nn &= o\n\\end{aligned}", "<mi>n</mi>"),
        ],
    );
}

#[test]
fn chinese_bold_that_ends_in_a_bracket_closes_there() {
    let html = "<strong>甲（a）</strong>是，为<strong>乙（b）</strong>。";
    assert_read("", &[("**甲（a）**是，为**乙（b）**。", html)]);
    let html = "<strong>甲（a）</strong>是为<strong>乙丙</strong>。";
    assert_read("", &[("**甲（a）**是为**乙丙**。", html)]);
}

#[test]
fn ids_follow_the_options_of_toc() {
    let lower = "!!python/object/apply:pymdownx.slugs.slugify {kwds: {case: lower}}";
    for (options, heading, id) in [
        ("separator: _", "Café au lait", "cafe_au_lait"),
        (
            &*format!("slugify: {lower}"),
            "Café & `Vec<T>`",
            "café--vec",
        ),
        (
            "slugify: !!python/name:markdown.extensions.toc.slugify_unicode ",
            "Café & x",
            "café-x",
        ),
        ("separator: _", "Tea _ or - coffee", "tea_or_-_coffee"),
        ("", "a_1\n## a_1", "a_2"),
        ("", "The $\\log n$ rule[^a]\n\n[^a]: b", "the-log-n-rule"),
    ] {
        let extensions =
            format!("footnotes, toc: {{{options}}}, pymdownx.arithmatex: {{generic: true}}");
        assert_read(
            &extensions,
            &[(&format!("## {heading}"), &format!("<h2 id=\"{id}\">"))],
        );
    }
    let own = mkdocs("toc: {slugify: !!python/name:hooks.slug }", "");
    own.run("check").says("the extension `toc`");
}

#[test]
fn our_own_pages_have_lists_icons_and_keys_and_keep_their_text_and_ids() {
    let site = own("## :tada: Use ++esc++\n\n## The set {x}\n\n\
        ![Plan](plan.svg#only-dark){#plan width=30}\n\n*a*{ title=\"{{ 1234567 }} cups\" } std::x::y a:b:c \\:smile:");
    site.run("build")
        .exits(0)
        .never_says("content/en/index.md:");
    let html = site.read("public/en/index.html");
    for part in [
        "<h2 id=\"tada-use-esc\"><span class=\"emoji\">🎉</span> Use <span class=\"keys\"><kbd>Esc",
        "The set {x}<",
        "id=\"plan\"><img src=\"plan.svg#only-dark\" alt=\"Plan\" width=\"30\" />",
        "<em title=\"1,234,567 cups\">a</em> std::x::y a:b:c :smile:",
        "assets/inline.",
    ] {
        assert_has(&html, part);
    }
    let site = own("{{ 3 }} *a*{ title=\"12 cups\" width=30 } *b*{ width=\"{{ 3 }}\" } ++f5+1++");
    site.edit(
        "content/site.toml",
        "title",
        "typed_numbers = \"deny\"\ntitle",
    );
    let run = site.run("check").exits(1).says("index.md:3:21");
    run.says("a placeholder works only in `title`")
        .never_says("`30`")
        .never_says("`1`");
}

#[test]
fn a_translation_keeps_the_lists_of_its_source_and_adds_none() {
    let site = own("Press ++esc++ :tada:\n{ .wide }\n\n[Go](#){ .button title=\"Go on\" }");
    site.run("export de --out de.po").exits(0);
    for (source, translation) in [
        ("Home", "Start"),
        ("{ .wide }", "Drücke ++esc++ :tada:\\n{ .wide }"),
        ("Go on\\\" }", "[Los](#){ .button title=\\\"Weiter\\\" }"),
    ] {
        let entry = |text: &str| format!("{source}\"\nmsgstr \"{text}\"");
        site.edit("de.po", &entry(""), &entry(translation));
    }
    site.run("import de.po").exits(0);
    site.run("build").exits(0);
    let html = site.read("public/de/index.html");
    assert_has(&html, "<p class=\"wide\">Drücke <span class=\"keys\">");
    assert_has(&html, "class=\"button\" title=\"Weiter\">Los</a>");
    site.edit(
        "content/de/index.md",
        ".button",
        ".button style=\"position: fixed\"",
    );
    site.run("check")
        .exits(1)
        .says("a translation may add none");
}

#[test]
fn smart_punctuation_has_the_quotes_of_each_language() {
    let site = own("\"It's 'so'\" -- yes...");
    site.write(
        "content/de/index.md",
        "# Start\n\n\"Geht's 'so'\" -- ja...\n",
    );
    site.run("build").exits(0);
    assert_has(&site.read("public/en/index.html"), "&quot; -- yes...");
    site.edit(
        "content/site.toml",
        "title",
        "smart_punctuation = true\ntitle",
    );
    site.run("build").exits(0);
    assert_has(&site.read("public/en/index.html"), "“It’s ‘so’” – yes…");
    assert_has(&site.read("public/de/index.html"), "„Geht’s ‚so‘“ – ja…");
}

#[test]
fn a_book_shows_the_icons_of_font_awesome() {
    let site = Site::blank();
    site.write("book.toml", "[book]\ntitle = \"Cups\"\n")
        .write("src/SUMMARY.md", "[A](a.md)\n")
        .write(
            "src/a.md",
            "# A\n\nb <i class=\"fas fa-print\"></i> <i class=\"fa fa-nocup\"></i>\n",
        );
    site.run("build")
        .exits(0)
        .says("Font Awesome has no icon `nocup`");
    assert_has(&site.read("book/a.html"), "b <span class=\"icon twemoji\"");
}

/// Seeded soups of every mark, with all extensions on.
#[test]
fn no_mixture_of_marks_stops_a_build_or_writes_a_handler() {
    let pieces = r#"a|é|注|1| | |\n|\n\n|*|**|`|\|&amp;|==|^|^^|~|~~|++|+|"|'|--|...|{|}|{ .b }|{ #|=| title=| onclick=c|{++|++}|{~~|~>|~~}|:|:x:|[|]|(|)|](|!|*[a]: |*[|@|#|## |<|>|$|\(|\)|\[|\]|`#!c "#;
    let pieces = Vec::from_iter(pieces.split('|').map(|it| it.replace("\\n", "\n")));
    let names = "arithmatex critic keys emoji mark caret tilde inlinehilite smartsymbols";
    let names = names.split(' ').map(|it| format!("pymdownx.{it}, "));
    let others = "extra, smarty, pymdownx.betterem: {smart_enable: all}, \
        pymdownx.magiclink: {repo_url_shorthand: true, user: a, repo: b}";
    let (site, mut state) = (mkdocs(&(String::from_iter(names) + others), ""), 1_u64);
    for page in 0..100 {
        let piece = |_| {
            state = state
                .wrapping_mul(6_364_136_223_846_793_005)
                .wrapping_add(1);
            &*pieces[(state >> 33) as usize % pieces.len()]
        };
        site.write(
            &format!("docs/{page}.md"),
            String::from_iter((0..400).map(piece)),
        );
    }
    site.run("build").exits(0);
    for page in 0..100 {
        assert_lacks(&site.read(&format!("site/{page}/index.html")), "onclick=\"");
    }
}
