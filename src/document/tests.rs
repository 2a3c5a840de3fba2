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
    let written = |segment: &segments::Segment<'_>| {
        let (first, last) = (&segment.nodes[0], &segment.nodes[segment.nodes.len() - 1]);
        &document.source.text()[first.location.span().start..last.location.span().end]
    };
    assert_eq!(
        document.segments().iter().map(written).collect::<Vec<_>>(),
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
