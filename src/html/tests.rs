use std::cell::OnceCell;
use std::sync::Arc;

use proptest::prelude::*;

use super::{Templates, body};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Source;
use crate::document::{Document, Kind, Node, Options, Target};
use crate::locale::Language;
use crate::resolve::{Address, Element, Resolution, ResolvedPage, plain_text};
use crate::testing::matching;

fn parse_with(text: &str, raw_html: bool) -> (Document, Vec<Diagnostic>) {
    let mut report = Vec::new();
    let options = Options {
        raw_html,
        ..Options::default()
    };
    (
        Document::parse(Arc::new(Source::new("a.md", text)), options, &mut report),
        report,
    )
}

/// Resolves each value and local address to its own name, so that no site is needed.
fn spelled_out(nodes: &[Node]) -> Vec<Element<'_>> {
    let resolution = |node| match (node, Node::citation(node)) {
        (
            Node {
                kind: Kind::Value(_) | Kind::Operand(_),
                ..
            },
            Some((_, name)),
        ) => Resolution::Value(format!("«{name}»")),
        (
            Node {
                kind: Kind::Formula(_),
                ..
            },
            _,
        ) => Resolution::Formula(OnceCell::new()),
        (
            Node {
                kind: Kind::Link(target) | Kind::Image(target) | Kind::Address(target),
                ..
            },
            _,
        ) => Resolution::Address(match &**target {
            Target::External(url) => Address::External(url),
            Target::Claim(name) | Target::Local(name) | Target::Raw(name) => {
                Address::Local(format!("«{name}»"))
            }
        }),
        _ => Resolution::None,
    };
    nodes
        .iter()
        .map(|node| Element {
            node,
            resolution: resolution(node),
            children: spelled_out(&node.children),
        })
        .collect()
}

fn html_of(document: &Document, report: &mut Vec<Diagnostic>) -> String {
    thread_local!(static THEME: (Language, Templates) = (Language::embedded("en"), Templates::defaults()));
    THEME.with(|(text_language, templates)| {
        let page = ResolvedPage {
            is_translated: false,
            link_digest: 0,
            document,
            text_language,
            title: None,
            body: spelled_out(&document.body),
            footnotes: spelled_out(&document.footnotes),
            evidence: Vec::new(),
            image: None,
            downloads: Vec::new(),
            computed: Default::default(),
            related: Vec::new(),
            shown: Default::default(),
        };
        body::write(&page, templates, &Default::default(), report).html
    })
}

/// Returns the body of a page that has a title, with each reference spelled out, and its messages.
fn shown(markdown: &str) -> (String, String) {
    let (document, mut report) =
        parse_with(&format!("+++\ntitle = \"T\"\n+++\n{markdown}\n"), false);
    let mut html = html_of(&document, &mut report);
    for id in document.anchors.headings.iter() {
        let label = "Link to this section";
        html = html.replace(
            &format!(r##"<a class="heading-link" href="#{id}" aria-label="{label}"></a>"##),
            "",
        );
    }
    for node in document.nodes() {
        if let Kind::Exhibit(exhibit) = &node.kind {
            let (kind, caption) = (
                exhibit.kind.name(),
                plain_text(&spelled_out(&node.children)),
            );
            let frame = format!(
                "<figure class=\"{kind}-frame\"><figcaption>{caption}</figcaption></figure>"
            );
            html = html.replace(&frame, &format!("«{}»", exhibit.name));
        }
    }
    (
        html.trim().to_owned(),
        report.iter().map(Diagnostic::to_string).collect(),
    )
}

#[test]
fn a_handler_in_a_headings_list_is_left_out_and_named() {
    let (html, said) = shown("## X {onclick=a}");
    assert_eq!(html, "<h2 id=\"x\">X</h2>");
    assert!(said.contains("`onclick` is left out"), "{said}");
}

#[test]
fn text_is_published_as_its_writer_meant_it() {
    for (markdown, expected) in [
        (
            "{{ a_b_c }} and {{ n:\nheap / heaps }}",
            "<p>«a_b_c» and «n»</p>",
        ),
        (
            "`{{ a }}` \\{{ a }} &#123;{ a } <code>{{ a }}</code>",
            "<p><code>{{ a }}</code> {{ a }} {{ a } <code>{{ a }}</code></p>",
        ),
        (
            "    {{ a }}",
            "<div class=\"code\" data-copy=\"Copy\" data-copied=\"Copied\" data-failed=\"Could not copy\">\
             <pre><code>{{ a }}\n</code></pre></div>",
        ),
        (
            "It costs $5 or $10, $5-$6, 5$-6$",
            "<p>It costs $5 or $10, $5-$6, 5$-6$</p>",
        ),
        (
            "**$5**-**$6** or ${{ a }}-${{ b }}",
            "<p><strong>$5</strong>-<strong>$6</strong> or $«a»-$«b»</p>",
        ),
        (
            "$2^{\\fact{k}}$",
            "<p><math><msup><mn>2</mn><mn>«k»</mn></msup></math></p>",
        ),
        (
            "## Правило Бутона\n## Złożoność",
            "<h2 id=\"правило-бутона\">Правило Бутона</h2>\n<h2 id=\"złożoność\">Złożoność</h2>",
        ),
        (
            "## A\n## A\n## B {#a-1}",
            "<h2 id=\"a\">A</h2>\n<h2 id=\"a-2\">A</h2>\n<h2 id=\"a-1\">B</h2>",
        ),
        (
            "$x$, y",
            "<p><span class=\"unbroken\"><math><mi>x</mi></math>,</span> y</p>",
        ),
        ("## Set {1,2}", "<h2 id=\"set-12\">Set {1,2}</h2>"),
        (
            "## Up to {{ top.max }}",
            "<h2 id=\"up-to-top-max\">Up to «top.max»</h2>",
        ),
        (
            "![a](figure:one)\n![b](table:two) c",
            "«one»\n«two»\n<p> c</p>",
        ),
        (
            "a\n\n---\nb: c\n---",
            "<p>a</p>\n<hr />\n<h2 id=\"b-c\">b: c</h2>",
        ),
        (
            "H<sub>2</sub>O<!-- note --> <img src=\"a.png\" alt=\"\">",
            "<p>H<sub>2</sub>O <img alt=\"\" src=\"«a.png»\"></p>",
        ),
        (
            "<details><summary>{{ a }} &amp; b</summary></details>",
            "<details><summary>«a» &amp; b</summary></details>",
        ),
    ] {
        assert_eq!(
            shown(markdown),
            (expected.to_owned(), String::new()),
            "{markdown}"
        );
    }
}

#[test]
fn other_html_is_shown_as_text_with_a_warning() {
    for markdown in [
        "<script>alert(1)</script>",
        "a <b onclick=\"x\">b</b>",
        "a </div> b",
        "<div",
        "<?php x ?>",
        "<style>\na{}\n</style>",
    ] {
        let (html, messages) = shown(markdown);
        assert!(
            !html.replace("<p>", "").replace("</p>", "").contains('<'),
            "{html}"
        );
        assert!(
            messages.starts_with("a.md:4:") && messages.contains("warning"),
            "{markdown}: {messages}"
        );
    }
    assert_eq!(shown("<details>\n\na").0, "<details>\n<p>a</p>\n</details>");
}

#[test]
fn faults_are_reported_at_their_place() {
    for (markdown, expected) in [
        (
            "ä {{ single }",
            "a.md:4:3: error: this placeholder is not closed",
        ),
        (
            "> x\n> y {{ a b }}",
            "a.md:5:5: error: `a b` is not the name",
        ),
        ("x $a + \\fracc$", "a.md:4:8: error: this formula is broken"),
        ("$a^{{ k }}$", "write `\\fact{k}`"),
        ("[a](javascript:alert(1))", "would run a script"),
        ("<a href=\" JAVA&#10;script:x\">a</a>", "would run a script"),
        ("[a](data:text/html,x)", "would run a script"),
        ("##\u{a0}Rule", "a.md:4:1: warning: this is no heading"),
        (
            "a\n\n<!-- note ->\n\nb",
            "a.md:6:1: error: this comment never ends",
        ),
        (
            "|a|b|\n|-|-|\n|1|2|3|",
            "a.md:6:6: warning: this row has more cells",
        ),
        ("[a] (claim:b)", "warning: this is shown as text"),
        ("[a](claim: b)", "warning: this is shown as text"),
        ("｛｛ n ｝｝", "warning: this is shown as text"),
        ("+++\ndraft = true\n+++", "warning: this is shown as text"),
        (
            "[a](https://example.org/{{b}})",
            "does not work in an address",
        ),
        ("[a](figure:b)", "put `!` in front"),
        ("![a](figur:b)", "did you mean `figure:`"),
        (
            "## A {#x}\n## B {#x}",
            "a.md:5:1: error: the id `x` is taken",
        ),
    ] {
        let messages = shown(markdown).1;
        assert!(messages.contains(expected), "{markdown}: {messages}");
    }
}

#[test]
fn the_first_heading_serves_as_the_title() {
    let (document, mut report) = parse_with("<!-- note -->\n\n# Nim\n\ntext\n", false);
    let title = plain_text(&spelled_out(document.title().unwrap()));
    assert_eq!(
        (title.as_str(), html_of(&document, &mut report).trim()),
        ("Nim", "<p>text</p>")
    );
}

const PIECES: &str = "(\\+\\+\\+\n|---\n|title|figures| = |: |\\{\\{|\\}\\}|\\\\fact\\{|<b>|</b>|<a href=|<!--|&#123;|\\]\\(figure:|\\[\\^a\\]|```|\\|-\\|\n|\
    [-{}\\[\\]()\"'$\\\\#*!<>&|:/.,12 \t\naя“😀\u{a0}]){0,30}";

proptest! {
    #![proptest_config(crate::testing::seeded(3000))]

    #[test]
    fn no_text_panics_and_every_span_is_on_character_boundaries(
        fence in matching("(\\+\\+\\+\n|---\n)?"), head in matching(PIECES), body in matching(PIECES),
        raw_html in any::<bool>(),
    ) {
        let text = format!("{fence}{head}\n{fence}{body}\n");
        let (document, mut report) = parse_with(&text, raw_html);
        let html = html_of(&document, &mut report);
        let typed = document.typed_numbers.iter().map(|number| &number.location);
        for span in document.nodes().map(|node| &node.location).chain(typed).map(|location| location.span()) {
            prop_assert!(text.get(span.clone()).is_some(), "{span:?}");
        }
        for place in report.iter().filter_map(|found| found.0.place.as_ref()) {
            prop_assert!(place.excerpt.get(place.marked.clone()).is_some());
        }
        prop_assert!(!html.contains('\0'));
    }
}
