//! Properties of the scanner and the parser on any text.

use std::sync::LazyLock;

use proptest::prelude::*;
use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use super::*;
use crate::base::diagnostic::Code;

/// Every path leads to the same text, which may therefore include itself.
struct Everywhere<'a>(&'a str);

impl Loader for Everywhere<'_> {
    fn load(
        &self,
        _from: &str,
        path: &str,
        _part: &str,
        _tried: &mut Vec<String>,
    ) -> Result<Source, Diagnostic> {
        Ok(Source::new(path, self.0))
    }
}

fn parse(text: &str, included: &str, raw_html: bool) -> (Document, Vec<Diagnostic>) {
    let options = Options {
        raw_html,
        loader: Some(&Everywhere(included)),
        ..Options::default()
    };
    let mut report = Vec::new();
    let document = Document::parse(Arc::new(Source::new("a.md", text)), options, &mut report);
    (document, report)
}

fn joined(pieces: &'static [&'static str], most: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(pieces), 0..most).prop_map(|pieces| pieces.concat())
}

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "\n", "\n", "\n", "\n", "\n\n", " ", "  ", "    ", "\t", "> ", "- ", "1. ", "[^a]: ", "[^a]", "# ", "#", "=", "|", "|-|\n",
    ":::", ":::note", "::::tab[я]", ":::theorem[a]{#b}", "::: {.panel-tabset}", "::: {.callout-tip title=\"", "///", "/// tip | ",
    ": ", "<div markdown>", "</div>", "    type: a", "!!! note", "??? tip \"", "=== \"a\"", "\"", "'", "[!NOTE]", "[x] ", "```", "~~~", "{1-2}", "$$", "$", "$1", "<div>", "<div a=", ">", "<!--", "-->",
    "{{#include b}}", "{{#include b:1}}", "--8<-- \"b\"", "{{ n }}", "{", "}", "{%", "{#i}", "[", "]", "(", ")", "![a](figure:f)", "[](#b)",
    "\\", "`", "**", "注", "：", "я", "😀", "https://a.b", "&amp;", "a",
    "++", "+", ":x:", "{ .b title=", " id=",
];

#[rustfmt::skip]
const MKDOCS_PIECES: &[&str] = &[
    "\n", "\n", "\n", "\n", "\n\n", "\n\n", "\n    ", "\n    ", " ", "    ", "\t", "> ", "- ", "1. ", ": ", "[^a]: ", "[^a]", "#", "=", "---", "|", "\n|-|\n",
    "[a]: ", "[x] ", "\n```\n", "```", "~~~", "$$", "!!! note", "??? \"", "=== \"я\"", "\"", "\n///\n", "/// note", "/// caption", "/// figure-caption | ",
    "/// define", "/// html | pre", "/// tab | ", "type: a", "<div markdown>", "<p markdown>", "<div>", "</div>", "<hr>", "<!--", "-->", "{{ @m.n }}", "\\", "`", "я", "a",
];

static MKDOCS: LazyLock<Dialect> = LazyLock::new(|| {
    let names = "extra admonition pymdownx.details pymdownx.tabbed pymdownx.superfences pymdownx.tasklist \
        pymdownx.arithmatex pymdownx.blocks.admonition pymdownx.blocks.caption pymdownx.blocks.definition \
        pymdownx.blocks.html pymdownx.blocks.tab";
    let listed = names
        .split(' ')
        .map(|name| (name.to_owned(), serde_json::Value::Null));
    Dialect::mkdocs(&listed.collect(), &Default::default(), "").0
});

/// What starts a container, what starts each of its further lines, and what ends it.
const CONTAINERS: [(&str, &str, &str); 8] = [
    ("T\n:   ", "    ", ""),
    ("> ", "> ", ""),
    ("- ", "  ", ""),
    ("10. ", "    ", ""),
    (":::note\n", "", ":::\n"),
    ("/// tip | T\n", "", "///\n"),
    ("!!! note\n    ", "    ", ""),
    ("=== \"T\"\n\n\t", "\t", ""),
];

proptest! {
    #![proptest_config(crate::testing::seeded(4000))]

    #[test]
    fn any_text_parses_and_each_placeholder_keeps_its_place(
        text in joined(PIECES, 30), included in joined(PIECES, 8), raw_html: bool,
    ) {
        let (document, _) = parse(&text, &included, raw_html);
        for segment in document.segments() {
            for node in segment.nodes.iter().filter(|node| matches!(node.kind, Kind::Value(_))) {
                prop_assert!(node.text().starts_with("{{") && node.text().ends_with("}}"), "{:?}", node.text());
            }
        }
    }

    #[test]
    fn any_mkdocs_page_parses_and_each_placeholder_keeps_its_place(text in joined(MKDOCS_PIECES, 30)) {
        let options = Options { dialect: &MKDOCS, raw_html: true, ..Options::default() };
        let mut report = Vec::new();
        let document = Document::parse(Arc::new(Source::new("a.md", text)), options, &mut report);
        for node in document.nodes().filter(|node| matches!(node.kind, Kind::Value(_))) {
            prop_assert_eq!(node.text(), "{{ @m.n }}");
        }
        prop_assert!(report.iter().all(|found| !found.0.message.contains("tangled")));
    }

    #[test]
    fn containers_nest_in_any_order(nesting in prop::collection::vec(prop::sample::select(&CONTAINERS[..]), 0..5)) {
        let mut text = "a {{ n }}\n\n$$\nb\n\n+ c\n$$\n\n```\n:::\n```\n".to_owned();
        for (first, further, last) in &nesting {
            text = format!("{first}{}\n{last}", text.trim_end_matches('\n').replace('\n', &format!("\n{further}")));
            // A tab after other markers would be narrower than four columns.
            text = text.replace('\t', "    ");
        }
        let (document, report) = parse(&text, "", false);
        prop_assert_eq!(report, []);
        let mut nodes = &*document.body;
        let is_container = |node: &&Node| matches!(node.kind, Kind::Quote | Kind::Item | Kind::Definition | Kind::Block(_));
        prop_assert_eq!(document.nodes().filter(is_container).count(), nesting.len());
        while let [.., last] = nodes && !matches!(last.kind, Kind::CodeBlock(_)) {
            nodes = &last.children;
        }
        let [.., prose, formula, code] = nodes else { panic!("{text}") };
        prop_assert_eq!(prose.children[1].text(), "{{ n }}");
        prop_assert!(matches!(formula.children[0].kind, Kind::Formula(_)));
        prop_assert!(matches!(&code.kind, Kind::CodeBlock(block) if block.code == ":::\n"));
    }

    /// pulldown-cmark is the judge of what is code.
    #[test]
    fn the_scanner_leaves_code_alone(
        before in joined(&["\n", "\n", "\n", " ", "  ", "    ", "> ", "- ", "1. ", "2. ", "```", "~~~", "---", "# ", "a"], 14),
    ) {
        // The first paragraph keeps a `---` from opening front matter.
        let text = format!("a\n\n{before}:::note\n");
        let (mut in_code, mut is_code) = (false, false);
        for event in Parser::new(&text) {
            match event {
                Event::Start(Tag::CodeBlock(_)) => in_code = true,
                Event::End(TagEnd::CodeBlock) => in_code = false,
                Event::Text(piece) => is_code |= in_code && piece.contains(":::"),
                _ => {}
            }
        }
        let (document, report) = parse(&text, "", false);
        let shows_it = |node: &Node| matches!(&node.kind, Kind::CodeBlock(block) if block.code.contains(":::note"));
        prop_assert!(!is_code || document.nodes().any(shows_it));
        prop_assert!(report.iter().all(|found| found.0.code != Code::Block || !found.0.message.contains("tangled")));
    }
}

#[test]
fn titles_and_the_names_of_tabs_are_segments() {
    let (document, _) = parse(
        ":::note[A *b*]{#c}\n- [x] task\n:::\n=== \"Tab\"\n    text\n",
        "",
        false,
    );
    let segments = document.segments();
    let written = segments.iter().map(|segment| {
        let (first, last) = (&segment.nodes[0], &segment.nodes[segment.nodes.len() - 1]);
        first.location.through(&last.location).text().to_owned()
    });
    assert_eq!(
        written.collect::<Vec<_>>(),
        ["A *b*", "task", "Tab", "text"]
    );
}
