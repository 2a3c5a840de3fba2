use super::*;

fn parse(text: &str) -> Document {
    let options = Options::default();
    let mut report = Vec::new();
    let document = Document::parse(Arc::new(Source::new("a.md", text)), options, &mut report);
    assert_eq!(report, []);
    document
}

#[test]
fn segments_are_what_a_translator_translates_as_one() {
    let document = parse(
        "+++\ntitle = \"Title\"\n[claims]\nc = \"Claim\"\n[figures.f]\nx = \"Label\"\n+++\n## Heading {#h}\n\n\
         One *two*\n{{ n }}[^a]\n\n- item\n  - inner\n\n> quoted\n\n|head|\n|-|\n|cell|\n\n```\ncode\n```\n\n\
         ![Caption](figure:f)\n\n[^a]: Note\n",
    );
    let written = |nodes: &[Node]| {
        let (first, last) = (&nodes[0], &nodes[nodes.len() - 1]);
        &document.source.text()[first.location.span().start..last.location.span().end]
    };
    assert_eq!(
        document
            .segments()
            .iter()
            .map(|segment| written(segment.nodes))
            .collect::<Vec<_>>(),
        [
            "Title",
            "Claim",
            "Label",
            "Heading",
            "One *two*\n{{ n }}[^a]",
            "item",
            "inner",
            "quoted",
            "head",
            "cell",
            "Caption",
            "Note"
        ]
    );
}

#[test]
fn text_that_was_decoded_is_still_traced_to_its_bytes() {
    let document = parse("> a &amp; b\n> \\* then 1092\n");
    let [number] = &document.typed_numbers[..] else {
        panic!("one number is typed")
    };
    assert_eq!(
        (number.location.source.path(), number.location.text()),
        ("a.md", "1092")
    );
}

/// Returns the text of each node that `wanted` picks.
fn texts(document: &Document, wanted: fn(&Kind) -> bool) -> Vec<&str> {
    let nodes = document.nodes().filter(|node| wanted(&node.kind));
    nodes.map(Node::text).collect()
}

#[test]
fn a_second_reading_tells_any_number_of_prices_from_formulas() {
    let document = parse(&"$3 ($n$ each), **$5**-**$6** or `$7`, ".repeat(20));
    assert_eq!(
        texts(&document, |kind| matches!(kind, Kind::Formula(_))),
        ["$n$"; 20]
    );
    assert_eq!(
        texts(&document, |kind| matches!(kind, Kind::Strong)).len(),
        40
    );
    let is_price = |node: &&Node| matches!(&node.kind, Kind::Code(code) if &**code == "$7");
    assert_eq!(document.nodes().filter(is_price).count(), 20);
}

#[test]
fn a_tree_that_is_put_together_from_two_pages_is_numbered_like_one() {
    let first = "# T\n\n## A\n\n:::theorem{#t}\nx[^a]\n:::\n\n$$x \\label{one}$$\n\n[^a]: A\n\n";
    let second =
        "## A\n\n:::theorem{#u}\ny[^b]\n:::\n\n$$y \\label{two}$$ $\\eqref{two}$\n\n[^b]: B\n";
    let (mut joined, other) = (parse(first), parse(second));
    joined.body = [joined.body, other.body].concat().into();
    joined.footnotes = [joined.footnotes, other.footnotes].concat().into();
    let mut report = Vec::new();
    joined.finish(Options::default(), &mut report);
    assert_eq!(report, []);
    assert_eq!(joined.anchors.headings, ["a", "a-1"]);
    assert_eq!(joined.anchors.numbered["u"], (BlockKind::Theorem, 2));
    assert!(joined.anchors.contains("fn:2"));
    let formulas =
        |page: &Document| Vec::from_iter(page.nodes().map(|node| node.to_mathml(&[]).unwrap()));
    assert_eq!(
        formulas(&joined),
        formulas(&parse(&format!("{first}{second}")))
    );
    assert_eq!(formulas(&joined).concat().matches("(2)").count(), 2);
}

#[test]
fn a_dialect_reads_only_the_syntax_that_it_lists() {
    let dialect = Dialect {
        structure: None,
        titles: dialect::Titles::Own,
        post_folders: Vec::new(),
        extensions: pulldown_cmark::Options::empty(),
        blocks: Vec::new(),
        block_names: Vec::new(),
        closing_fences: b"",
        includes: Vec::new(),
        select: Box::new(|_, _, _| Ok(Vec::new())),
        preprocessors: Vec::new(),
        fence_options: vec![Box::new(|_, _| true)],
        code: Box::new(|_| {}),
        inline: Vec::new(),
        is_placeholder: |text| text.text.starts_with("{{ @"),
        rewrites: Vec::new(),
        passes: Vec::new(),
        formula_brackets: Default::default(),
        words_for_id: Box::new(|_| None),
        hidden_in_heading: |_| None,
        heading_id: Box::new(|words, tries| format!("{}_{tries}", words.len())),
        link: Box::new(|url| Ok(Target::Local(url.replace(".html", ".md")))),
        warns_of_foreign_syntax: false,
    };
    let text = "a\n\n## b {#c}\n\n:::note\n!!! tip\n$x$ $$\ny\n$$ {{#include z}} {% if %} www.a.org\n:::\n\n\
                {{ n }} {{ @m.n }} [](b.html)\n\n```c title=t {1}\nd\n```\n";
    let options = Options {
        dialect: &dialect,
        ..Options::default()
    };
    let mut report = Vec::new();
    let document = Document::parse(Arc::new(Source::new("a.md", text)), options, &mut report);
    assert_eq!(report, []);
    let is_inline = |kind: &Kind| !kind.is_block() && !matches!(kind, Kind::Text(_));
    assert_eq!(texts(&document, is_inline), ["{{ @m.n }}", "[](b.html)"]);
    assert_eq!(document.nodes().find_map(Node::reference), Some("b.md"));
    assert_eq!(document.anchors.headings, ["6_0"]);
    assert!(
        texts(&document, |kind| matches!(kind, Kind::Text(_)))
            .contains(&text.split("\n\n").nth(2).unwrap())
    );
    let last = &document.body.last().unwrap().kind;
    assert!(matches!(last, Kind::CodeBlock(code) if code.title.is_none() && code.lines.is_empty()));
}
