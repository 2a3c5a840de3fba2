//! Books in mdBook's format, built where they lie. The expected pages follow mdBook's guide.

use crate::support::{Site, assert_has, assert_lacks};

/// A book of one chapter. `settings` follows the table `[book]`.
fn book(settings: &str, chapter: &str) -> Site {
    let site = Site::blank();
    let start = "[output.html.search]\nenable = false\n[book]\ntitle = \"Tea\"";
    site.write("book.toml", format!("{start}\n{settings}\n"))
        .write("src/SUMMARY.md", "# Summary\n\n- [Brewing](brew.md)\n")
        .write("src/brew.md", chapter);
    site
}

fn built(site: &Site) -> String {
    site.run("build --strict").exits(0);
    site.read("book/brew.html")
}

/// Returns the text of a page's code blocks.
fn code_of(page: &str) -> String {
    let blocks = page
        .split("<pre")
        .skip(1)
        .map(|it| it.split("</pre>").next().unwrap());
    let pieces = blocks.flat_map(|block| block.split('<'));
    pieces
        .filter_map(|piece| Some(piece.split_once('>')?.1))
        .collect()
}

#[test]
fn chapters_keep_their_addresses_numbers_and_ids() {
    let site = book(
        "src = \"text\"\n[build]\nbuild-dir = \"out\"\n[output.html]\nadditional-css = [\"look.css\"]\n\
         edit-url-template = \"https://example.org/edit/{path}\"\n\
         [output.html.redirect]\n\"/old/green.html\" = \"../kinds/green.html#cups--pots\"",
        "",
    );
    let summary = "[Preface](preface.md)\n\n- [Kinds](kinds/README.md)\n  - [Later]()\n  - [Green](kinds/green.md)\n\n# Use\n\n- [Cups](cups.md)\n";
    site.write("text/SUMMARY.md", summary)
        .write(
            "text/preface.md",
            "# Preface\n\n[Green](kinds/green.html#own), $5 and $x$, {{ braces }} -- so.\n",
        )
        .write(
            "text/kinds/README.md",
            "{{#title All the kinds}}\n# Kinds\n",
        )
        .write(
            "text/kinds/green.md",
            "# Green\n\n## Cups & pots\n\n## Cups & pots\n\n## Mine { #own .wide }\n",
        )
        .write("text/cups.md", "# Cups\n")
        .write("text/unlisted.md", "# Secret\n")
        .write("text/kinds/leaf.txt", "leaf")
        .write("look.css", "p { color: green }");
    site.run("build --strict").exits(0).says("`print.html`");
    let green = site.read("out/kinds/green.html");
    for part in [
        "id=\"cups--pots\"",
        "id=\"cups--pots-1\"",
        "id=\"own\"",
        "1.2.</span> Green",
        "2.</span> Cups",
        "\">Preface</a>",
        "look.css",
        "https://example.org/edit/text/kinds/green.md",
    ] {
        assert_has(&green, part);
    }
    assert_has(
        &site.read("out/preface.html"),
        "$5 and $x$, {{ braces }} – so.",
    );
    assert_has(
        &site.read("out/kinds/index.html"),
        "<title>All the kinds</title>",
    );
    assert_has(
        &site.read("out/old/green.html"),
        "kinds/green.html#cups--pots",
    );
    assert_eq!(site.read("out/index.html"), site.read("out/preface.html"));
    assert_lacks(&site.read("out/preface.html"), "rel=\"prev\"");
    assert!(site.has("out/kinds/leaf.txt"));
    assert!(!site.has("out/unlisted.html") && !site.has("out/unlisted.md"));
}

#[test]
fn includes_are_carried_out_in_prose_and_in_code() {
    let chapter = "# Brewing\n\n{{#include ../parts/note.md}} `\\{{#include a}}`\n\n\
        ```rust,ignore\n{{#rustdoc_include ../parts/a.rs:step}}\n```\n\n{{#playground ../parts/b.rs ignore}}\n";
    let site = book("", chapter);
    site.write("parts/note.md", "Boil *{{#include word.txt:2}}*.\n")
        .write("parts/word.txt", "milk\nwater\nsugar\n")
        .write("parts/a.rs", "start();\n// ANCHOR: step\none();\n// ANCHOR_END: step\nbetween();\n// ANCHOR: step\ntwo();\n")
        .write("parts/b.rs", "play();");
    let page = built(&site);
    assert_has(&page, "Boil <em>water</em>. <code>{{#include a}}</code>");
    assert_eq!(
        code_of(&page),
        "start();\none();\nbetween();\ntwo();\nplay();\n"
    );
    assert_eq!(page.matches(HIDDEN).count(), 2);
}

const HIDDEN: &str = "class=\"hidden-line\"";

#[test]
fn lines_are_hidden_by_their_prefix_and_flags_become_classes() {
    let chapter = "# Brewing\n\n```rust,should_panic\n# use a;\n#[test]\n## b\n```\n\n```python\n~c\nd\n```\n\n```text,hidelines=!\n!e\n~f\n```\n";
    let page = built(&book(
        "[output.html.code.hidelines]\npython = \"~\"",
        chapter,
    ));
    let rust = "#![allow(unused)]\nfn main() {\nuse a;\n#[test]\n# b\n}\n";
    assert_eq!(code_of(&page), format!("{rust}c\nd\ne\n~f\n"));
    assert_eq!(page.matches(HIDDEN).count(), 6);
    assert_has(&page, "should_panic");
}

#[test]
fn formulas_are_drawn_only_with_mathjax() {
    let chapter = "# Brewing\n\nFor \\\\( f'(x) \\\\):\n\n\\\\[ \\frac{1}{2} \\\\]\n";
    assert_lacks(&built(&book("", chapter)), "<math");
    let page = built(&book("[output.html]\nmathjax-support = true", chapter));
    assert_eq!(page.matches("<math").count(), 2);
    assert_has(&page, "<mfrac>");
}

#[test]
fn what_mdbook_passes_over_is_a_warning_at_its_line() {
    let site = book(
        "[output.epub]\n[output.html.fold]\nenable = true",
        "# Brewing\n\n{{#include gone.md}}\n\n{{#include part.md}}\n",
    );
    site.write("src/part.md", "Text.\n\n[dead](nowhere.md)\n")
        .write(
            "src/SUMMARY.md",
            "- [Brewing](brew.md)\n- [Unwritten](new.md)\n",
        );
    site.run("build")
        .exits(0)
        .says("src/brew.md:3:1")
        .says("src/part.md:3:1")
        .says("src/SUMMARY.md:2:3")
        .says("`output.epub`")
        .says("`output.html.fold`");
    assert_has(&site.read("book/html/new.html"), "Unwritten</h1>");
    assert!(!site.has("src/new.md"));
}

#[test]
fn broken_settings_and_paths_that_lead_outside_are_errors_at_their_line() {
    for (settings, line) in [
        ("src = ", 5),
        ("src = 3", 5),
        ("src = \"../elsewhere\"", 5),
        ("[build]\nbuild-dir = \"/out\"", 6),
        ("[output.html]\nadditional-css = [\"../a.css\"]", 6),
        (
            "[preprocessor.a]\nafter = [\"b\"]\n[preprocessor.b]\nafter = [\"a\"]",
            5,
        ),
    ] {
        let site = book(settings, "# Brewing\n");
        site.run("build")
            .exits(1)
            .says(&format!("book.toml:{line}:"));
        assert!(!site.has("book"));
    }
}

const GERMAN: &str = r#"msgid ""
msgstr "Language: de\n"

msgid "Brewing"
msgstr "Aufgießen"

msgid "Boil _fresh_ water, as [the shop](https://example.org/) says."
msgstr "Koche _frisches_ Wasser, wie [der Laden](https://example.org/) sagt."

msgid "Wait."
msgstr "Warte. <script>alert()</script>"

msgid "Pour."
msgstr "Gieße "ein."

#, fuzzy
msgid "Drink."
msgstr "Iss."

msgid "// Stir\n"
msgstr "// Rühren\n"

msgid "Rinse the pot"
msgstr "1. Spülen"
"#;

#[test]
fn a_po_file_is_a_language_and_a_bad_entry_shows_its_source() {
    let chapter = "# Brewing\n\n> Boil *fresh* water,\n> as [the shop] says.\n\nWait.\n\nPour.\n\nDrink.\n\n\
        - Rinse the pot\n\n```c\nstir(); // Stir\n```\n\n[the shop]: https://example.org/\n";
    let site = book("[preprocessor.gettext]", chapter);
    site.write("po/de.po", GERMAN)
        .write("src/SUMMARY.md", "- [Brewing](brew.md)\n- [Later]()\n");
    site.run("build")
        .exits(0)
        .says("po/de.po:11:")
        .says("po/de.po:14:");
    let page = site.read("book/de/brew.html");
    for part in [
        "Aufgießen</h1>",
        "1.</span> Aufgießen",
        "Koche <em>frisches</em> Wasser",
        "<li>1. Spülen",
        "// Rühren",
    ] {
        assert_has(&page, part);
    }
    for source in ["Wait.", "Pour.", "Drink."] {
        let before = page.split(source).next().unwrap();
        assert_has(&before[before.rfind('<').unwrap()..], "lang=\"en\"");
    }
    assert_lacks(&page, "alert()");
    assert_has(&site.read("book/brew.html"), "de/brew.html");
    assert_has(
        &site.run("status").stdout,
        "Left to translate in de: 3 segments",
    );
    for command in ["accept de brew", "export de"] {
        site.run(command).says("PO files");
    }
    assert_eq!(site.read("po/de.po"), GERMAN);
}

#[test]
fn front_matter_does_not_change_what_a_book_publishes() {
    let site = book("", "---\ndraft: true\naliases: [old]\n---\n# Brewing\n");
    site.run("build")
        .exits(0)
        .says("`draft` is not carried out")
        .says("`aliases` is not carried out");
    assert!(site.has("book/brew.html") && !site.has("book/old.html"));
}

#[test]
fn entries_apply_where_mdbook_gettext_applies_them() {
    let chapter = "# Cup<T\n\n```rust\n// Stir\nsay(b\"Tea\");\n// Pour\n// slowly\n```\n";
    let site = book("[preprocessor.gettext]", chapter);
    let entries = r#"
#: src/brew.md
msgid "Cup\\<T"
msgstr "Becher"

#: src/other.md
#: src/SUMMARY.md
msgid "`Cup<T`"
msgstr "Die `Tasse<T`"

msgid "// Stir\n"
msgstr "// Rühren\n"

msgid "b\"Tea\""
msgstr "b\"Tee\""

msgid "// Pour\n"
msgstr "// Gießen\n"
"#;
    site.write("po/de.po", entries).run("build").exits(0);
    let page = site.read("book/de/brew.html");
    assert_has(&page, "id=\"die-tasset\"");
    assert_has(
        &code_of(&page).replace("&quot;", "\""),
        "// Rühren\nsay(b\"Tee\");\n// Pour\n// slowly",
    );
}

#[cfg(unix)]
#[test]
fn preprocessors_run_in_order_and_only_when_allowed() {
    let settings = "[preprocessor.a]\ncommand = \"sh change.sh green black\"\nafter = [\"z\"]\n\
        [preprocessor.z]\ncommand = \"sh change.sh white 'green'\"\n\
        [preprocessor.print]\ncommand = \"false\"\nrenderers = [\"pdf\"]";
    let site = book(settings, "# Brewing\n\nSome {{#include kind.txt}} tea.\n");
    let script = "touch ran\n[ \"$3\" = supports ] || sed \"s/.*{.items.:/{\\\"items\\\":/; s/]\\$//; s/$1/$2/\"\n";
    site.write("change.sh", script)
        .write("src/kind.txt", "white");
    site.run("build")
        .exits(0)
        .says("book.toml:5:")
        .says("--allow-commands");
    assert_has(&site.read("book/brew.html"), "Some white tea.");
    assert!(!site.has("ran"));
    site.run("build --allow-commands --strict").exits(0);
    assert_has(&site.read("book/brew.html"), "Some black tea.");
    site.write(
        "change.sh",
        "[ \"$3\" = supports ] || { echo spilled >&2; exit 3; }\n",
    );
    site.run("build --allow-commands").exits(1).says("spilled");
}

#[test]
fn definition_lists_are_read_unless_they_are_switched_off() {
    let chapter = "# Brewing\n\nSencha\n: A green tea.\n";
    assert_has(
        &built(&book("", chapter)),
        "<dl>\n<dt id=\"sencha\">Sencha<a ",
    );
    assert_lacks(
        &built(&book("[output.html]\ndefinition-lists = false", chapter)),
        "<dt>",
    );
}
