use std::time::Duration;

use proptest::prelude::*;

use super::*;
use crate::testing::seeded;

fn drawn(source: &str) -> Diagram {
    draw(source).unwrap_or_else(|fault| panic!("{fault:?} in {source}"))
}

fn refusal(source: &str) -> (String, Option<usize>) {
    let fault = draw(source).err().expect("it stays as code");
    (fault.diagnostic.0.message, fault.line)
}

/// Reads the shapes as XML. Returns the name of each element and attribute, and all words without spaces.
fn read(diagram: &Diagram) -> (Vec<String>, String) {
    let svg = format!("<svg>{}</svg>", diagram.shapes("d"));
    let document = roxmltree::Document::parse(&svg).unwrap();
    let (mut names, mut words) = (Vec::new(), String::new());
    for node in document.descendants() {
        names.push(node.tag_name().name().to_owned());
        names.extend(node.attributes().map(|it| it.name().to_owned()));
        words.extend(node.text().filter(|_| node.is_text()));
    }
    (names, words.split_whitespace().collect())
}

#[test]
fn each_kind_is_said_in_words() {
    let flowchart = "graph LR\na[\"`**Start** here`\"] -->|yes<br>sure| b{Done?}\nb <--> c\nc --- d\nd ~~~ e\n\
                     subgraph g [Group]\nf\nend";
    let sequence = "sequenceDiagram\nparticipant A as Alice\nA->>+B: Hi #35;1\nalt well\nB-->>-A: Fine\n\
                    else ill\nloop daily\nB->>B: Rest\nend\nend\nNote over A,B: Both";
    let states = "stateDiagram-v2\n[*] --> Idle\nIdle --> [*] : a < b";
    let classes = "classDiagram\nclass Shape~T~ {\n<<interface>>\n+area() float\n}\nShape <|-- Disc\n\
                   Disc \"1\" --> \"many\" Point : has";
    let entities = "erDiagram\nUSER ||--o{ ORDER : places\nORDER {\nint id PK\n}";
    for (source, expected) in [
        (
            flowchart,
            "Start here → Done?: yes sure|Done? ↔ c|c — d|e|Group|f",
        ),
        (
            sequence,
            "Alice → B: Hi #1|alt: well|B → Alice: Fine|else: ill|loop: daily|B → B: Rest|Alice & B: Both",
        ),
        (states, "● → Idle|Idle → ◉: a < b"),
        (
            classes,
            "Shape<T>|«interface»|+area() : float|Disc|Point|Shape<T> ◁— Disc|Disc (1) → (many) Point: has",
        ),
        (
            entities,
            "USER|ORDER|int id PK|USER (1) — (0..*) ORDER: places",
        ),
    ] {
        assert_eq!(drawn(source).texts().join("|"), expected);
    }
    let outline = drawn(sequence).outline;
    assert_eq!(outline[2].under[0].under[0].text, "B → B: Rest");
}

#[test]
fn a_title_and_a_description_are_read() {
    let titled = "---\ntitle: Steps of List<T>\n---\ngraph TD\na --> b\n";
    assert_eq!(drawn(titled).title.unwrap(), "Steps of List<T>");
    let named = drawn(&format!(
        "{titled}accTitle: Two steps\naccDescr {{\nOne,\nthen two.\n}}\n"
    ));
    assert_eq!(named.texts(), ["Two steps", "One, then two.", "a → b"]);
}

#[test]
fn tags_are_words_and_nothing_leads_out() {
    let label = "<script>a</script> <img src=x onerror=b> List<T> <!-- c -->";
    let settings = r##"%%{init: {"htmlLabels": true, "securityLevel": "loose", "look": "handDrawn",
        "themeCSS": "g { fill: url(https://example.org/a) }", "flowchart": {"htmlLabels": true}}}%%"##;
    for body in [
        "graph TD\na[\"LABEL\"] --> b\nclick a \"https://example.org/\"\nclick b call run()",
        "sequenceDiagram\nparticipant A\nlink A: Home @ https://example.org/\nA->>B: LABEL",
        "stateDiagram-v2\nstate \"LABEL\" as a\nclick a href \"https://example.org/\"",
        "classDiagram\nclass a[\"LABEL\"]\nlink a \"https://example.org/\"",
    ] {
        let diagram = drawn(&format!("{settings}\n{}", body.replace("LABEL", label)));
        let (names, words) = read(&diagram);
        assert!(words.contains(&label.replace(' ', "")), "{words}");
        assert!(diagram.texts().concat().contains(label), "{body}");
        for name in [
            "a",
            "href",
            "style",
            "script",
            "img",
            "foreignObject",
            "onclick",
        ] {
            assert!(!names.iter().any(|it| it == name), "{name} in {body}");
        }
        assert!(diagram.had_links && !diagram.shapes.contains("example.org"));
    }
    let image = "graph TD\na@{ img: \"https://example.org/a.png\" }";
    assert!(refusal(image).0.contains("an image"));
}

#[test]
fn no_sign_of_a_comparison_is_lost() {
    for label in [
        "x > 5",
        "x>5",
        ">=2",
        "1 < x > 0",
        "a -> b",
        "a --> b",
        "a < b",
    ] {
        for source in [
            "graph TD\na[\"@\"] --> b>flag]",
            "graph TD\na -->|\"@\"| b -.-> c",
            "graph TD\nsubgraph s [\"@\"]\na ==> b\nend",
            "erDiagram\nA ||--o{ B : \"@\"",
            "classDiagram\nclass A[\"@\"]",
            "stateDiagram-v2\nstate \"@\" as a",
            "sequenceDiagram\na->>b: @",
        ] {
            let (_, words) = read(&drawn(&source.replace('@', label)));
            assert!(
                words.contains(&label.replace(' ', "")),
                "{words} of {source}"
            );
        }
    }
    let (_, words) = read(&drawn("erDiagram\nA ||--o{ B : \"x<br>y > 1\""));
    assert_eq!(words, "xy>1AB");
    let (_, words) = read(&drawn("graph TD\na{x > 5} -- y>2 --> b"));
    assert_eq!(words, "y>2x>5b");
}

/// WCAG's contrasts: white on #f9f is 1.9, black on #009 is 1.5, and yellow on #009 is 13.
#[test]
fn an_authors_colour_stays_as_far_as_it_can_be_read() {
    for (style, expected) in [
        ("fill:#f9f", r##"fill="#ff99ff" color="#000000""##),
        (
            "fill:#f9f,color:white",
            r##"fill="#ff99ff" color="#000000""##,
        ),
        ("fill:#009", r##"fill="#000099" color="#ffffff""##),
        (
            "fill:#009,color:yellow",
            r##"fill="#000099" color="#ffff00""##,
        ),
        ("fill:#00009980", r##"fill="#000099" fill-opacity="0.20""##),
        ("stroke:red", r##"stroke="#ff0000""##),
    ] {
        let shapes = drawn(&format!("graph TD\na:::own\nclassDef own {style}")).shapes;
        assert!(shapes.contains(expected), "{style}: {shapes}");
    }
    let shapes =
        drawn("graph TD\na --> b\nstyle a color:#000,stroke:#111\nlinkStyle 0 stroke:#fff").shapes;
    assert!(!shapes.contains("=\"#"), "{shapes}");
}

#[test]
fn a_syntax_error_has_its_line() {
    for (source, line) in [
        (
            "%% é\ngraph TD\na --> b\nb --> c[x (y)]\nc --> d\nd --> e\n",
            3,
        ),
        (
            "---\ntitle: ééééééé\n---\nsequenceDiagram\nA->>B: x\nA=>B y\nB->>A: z\n",
            5,
        ),
        ("graph TD\na[\"<a><a><a><a>\"]\nb --> --> c\nc\nd\n", 2),
        ("stateDiagram-v2\nA --> B\nA -> --> B\nB --> C\n", 2),
        ("classDiagram\nA <|-- B\nclass {\nA <|-- C\n", 2),
        ("erDiagram\nA ||--o{ B : x\nA ||--o{ B\nC {\n}\n", 2),
    ] {
        assert_eq!(refusal(source).1, Some(line), "{source}");
    }
}

#[test]
fn neither_a_panic_nor_a_wait_without_end_gets_out() {
    let message = |result: Result<(), Fault>| result.unwrap_err().diagnostic.0.message;
    let crashed = layout::apart(Duration::MAX, || panic!("in the library"));
    assert!(message(crashed).contains("crashed"));
    let (_never, waiting) = std::sync::mpsc::channel::<()>();
    let stuck = layout::apart(Duration::ZERO, move || waiting.recv().or(Ok(())));
    assert!(message(stuck).contains("too many parts"));
    let deep = format!(
        "stateDiagram-v2\n{}{}",
        "state a {\n".repeat(5000),
        "}\n".repeat(5000)
    );
    let many = Vec::from_iter((0..3000).map(|it| format!("a{it}"))).join(" & ");
    for source in [deep, format!("graph TD\n{many} --> {many}")] {
        assert!(refusal(&source).0.contains("too many parts"));
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_value_stays_the_words_of_one_label(value in "[a-c][ -~é中]{0,20}") {
        for source in ["graph LR\na[@] --> b", "sequenceDiagram\na->>b: @", "stateDiagram-v2\na --> b : @"] {
            let diagram = drawn(&source.replace('@', &as_words(&value)));
            prop_assert!(read(&diagram).1.contains(&value.replace(' ', "")));
            let words = Vec::from_iter(value.split_whitespace()).join(" ");
            prop_assert!(matches!(&diagram.texts()[..], [line] if line.contains(&words)));
        }
    }
}
