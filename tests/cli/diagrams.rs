//! Mermaid diagrams in each kind of project. tests/browser/diagrams.test.js looks at them.

use crate::support::Site;

const PAGE: &str = "# Steps\n\n```mermaid\ngraph LR\n  a[Start] -->|yes| b[Finish]\n```\n";

fn site(page: &str) -> Site {
    let site = Site::new(&["en"]);
    site.write("content/en/index.md", page);
    site
}

#[cfg(not(feature = "diagrams"))]
#[test]
fn without_the_feature_a_diagram_is_code() {
    let site = site(PAGE);
    site.run("build").exits(0).says("the feature `diagrams`");
    crate::support::assert_has(&site.read("public/en/index.html"), "language-mermaid");
}

#[cfg(feature = "diagrams")]
mod drawn {
    use super::{PAGE, site};
    use crate::preview::Preview;
    use crate::support::{Site, assert_has, assert_lacks};

    const HOME: &str = "public/en/index.html";
    const LINE: &str = "<li>Start → Finish: yes</li>";

    #[test]
    fn a_markdown_copy_tells_a_diagram_once() {
        let site = site(&PAGE.replace("LR\n", "LR\n  accTitle: The way\n"));
        site.edit(
            "content/site.toml",
            "search = false",
            "search = false\nllms_txt = true",
        );
        site.run("build --strict").exits(0);
        let copy = "# Steps\n\n**The diagram as text**\n\nThe way\n\n- Start → Finish: yes\n";
        assert_eq!(site.read("public/en/index.md"), copy);
    }

    #[test]
    fn a_page_has_its_diagrams_twice_with_ids_of_their_own_and_always_the_same_bytes() {
        let states =
            "```mermaid\nstateDiagram-v2\nstate A {\nb\n--\nc\n}\n[*] --> A\nA --> [*]\n```\n";
        let site = site(&format!("{PAGE}{}{states}", &PAGE[8..]));
        site.write("content/en/other.md", "# Other\n");
        site.run("build --strict").succeeds_cleanly();
        let (html, first) = (site.read(HOME), site.published());
        assert_has(&html, r#"<svg role="img" aria-label="Diagram""#);
        assert_eq!(html.matches(LINE).count(), 2);
        for id in ["diagram:1:0", "diagram:2:0"] {
            assert_eq!(html.matches(&format!("id=\"{id}\"")).count(), 1);
            assert_has(&html, &format!("url(#{id})"));
        }
        assert_has(&html, "assets/diagram.");
        assert_lacks(&site.read("public/en/other/index.html"), "assets/diagram.");
        site.run("build").exits(0);
        assert!(first == site.published());
    }

    #[test]
    fn what_cannot_be_drawn_stays_as_code_with_a_warning_at_its_line() {
        let site = site(
            "# Steps\n\n```mermaid\npie\n\"a\": 1\n```\n\n> ```mermaid\n> graph TD\n> a --> b[f(x)]\n> b --> c\n> ```\n\n\
             ```mermaid\n{{#include ../../steps.mmd}}\n```\n",
        );
        site.write("steps.mmd", "graph TD\nc --> d[g(x)]\nd --> e\n");
        (site.run("build").exits(0))
            .says("index.md:3:1")
            .says("the kind `pie` is not drawn")
            .says("index.md:10:")
            .says("in the line `c --> d[g(x)]`");
        assert_eq!(site.read(HOME).matches("language-mermaid").count(), 3);
        site.run("check --strict").exits(1);
    }

    #[test]
    fn a_diagram_over_the_limit_is_refused() {
        let of_size = |bytes: usize| {
            format!(
                "# A\n\n```mermaid\ngraph TD\na\n%% {}\n```\n",
                "x".repeat(bytes - 15)
            )
        };
        site(&of_size(65_536)).run("check").succeeds_cleanly();
        site(&of_size(65_537))
            .run("check")
            .exits(1)
            .says("limit of 64 KiB");
    }

    #[test]
    fn a_fact_is_words_unless_it_has_a_line_to_itself_and_the_preview_follows_it() {
        let site = site(
            "# Steps\n\n```mermaid\ngraph LR\n  a[{{ @m.name }}] --> b{{hexagon}}\n  {{ @m.more }}\n```\n",
        );
        site.write("content/modules/m.toml", "data = \"m.json\"\n");
        site.write(
            "content/modules/m.json",
            r#"{"name": "x] --> <b>[y", "more": "b --> c\nc --> d"}"#,
        );
        let preview = Preview::start(&site, "");
        let lines = "<li>x] --&gt; &lt;b&gt;[y → hexagon</li><li>hexagon → c</li><li>c → d</li>";
        preview.shows("/en/", lines);
        site.edit("content/modules/m.json", "c --> d", "c --> e");
        preview.shows("/en/", "<li>c → e</li>");
        site.edit("content/en/index.md", "graph LR", "grph LR");
        preview.shows("/en/", "language-mermaid");
        site.edit("content/en/index.md", "grph LR", "graph TD");
        preview.shows("/en/", "<li>c → e</li>");
    }

    #[test]
    fn a_translation_has_a_diagram_of_its_own_which_goes_stale_with_the_sources() {
        let site = Site::new(&["en", "de"]);
        site.write("content/en/index.md", PAGE);
        site.write(
            "content/de/index.md",
            PAGE.replace("Steps", "Schritte").replace("Finish", "Ziel"),
        );
        site.run("accept de index").exits(0);
        site.run("build --strict").exits(0);
        let german = site.read("public/de/index.html");
        assert_has(&german, "<li>Start → Ziel: yes</li>");
        assert_has(&german, "<summary>Das Diagramm als Text</summary>");
        site.edit("content/en/index.md", "|yes|", "|no|");
        site.run("build").exits(0);
        assert_has(
            &site.read("public/de/index.html"),
            "<li>Start → Finish: no</li>",
        );
    }

    #[cfg(feature = "search")]
    #[test]
    fn search_has_its_words_and_not_its_syntax() {
        let site = site(PAGE);
        site.edit("content/site.toml", "search = false", "search = true");
        site.run("build").exits(0);
        let files = site.published().into_iter();
        let index = files.filter(|(path, _)| path.starts_with("search-index/"));
        let index =
            String::from_iter(index.map(|(_, it)| String::from_utf8_lossy(&it).into_owned()));
        assert_has(&index, "Start → Finish: yes");
        assert_lacks(&index, "graph");
    }

    #[test]
    fn a_mkdocs_project_has_diagrams_with_the_custom_fence_or_the_plugin() {
        let fence = "markdown_extensions:\n  - pymdownx.superfences:\n      custom_fences:\n        - name: mermaid\n          \
                     class: mermaid\n          format: !!python/name:pymdownx.superfences.fence_code_format\n";
        for (settings, expected) in [
            (fence, LINE),
            ("plugins: [mermaid2]\n", LINE),
            ("", "language-mermaid"),
        ] {
            let site = Site::blank();
            site.write("mkdocs.yml", format!("site_name: Test\n{settings}"));
            site.write("docs/index.md", PAGE);
            site.run("build --strict").exits(0);
            assert_has(&site.read("site/index.html"), expected);
        }
    }

    #[test]
    fn a_book_needs_neither_the_preprocessors_program_nor_its_scripts() {
        let site = Site::blank();
        site.write("book.toml", "[book]\ntitle = \"Test\"\n");
        site.write("src/SUMMARY.md", "- [Steps](steps.md)\n");
        site.write("src/steps.md", PAGE);
        site.run("build --strict").exits(0);
        assert_has(&site.read("book/steps.html"), "language-mermaid");
        let settings = "[preprocessor.mermaid]\ncommand = \"mdbook-mermaid\"\n\
                        [output.html]\nadditional-js = [\"mermaid.min.js\", \"mermaid-init.js\"]\n[book]";
        site.edit("book.toml", "[book]", settings);
        site.write("mermaid.min.js", "")
            .write("mermaid-init.js", "");
        site.run("build --strict").exits(0);
        assert_has(&site.read("book/steps.html"), LINE);
        assert_lacks(&site.read("book/steps.html"), "mermaid");
    }
}
