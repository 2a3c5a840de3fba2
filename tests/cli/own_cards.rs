//! A site's own card.

use crate::support::{Site, assert_has, assert_lacks};

const MODULE: &str = "content/modules/runs.toml";

fn card_site() -> Site {
    let site = Site::new(&["en", "de"]);
    site.write(
        "content/modules/runs.json",
        r#"{"tool": "</script><b>", "ms": [1234.56, 2]}"#,
    );
    site.write(
        MODULE,
        "data = \"runs.json\"\n[values]\nfirst = { value = \"ms[0]\", digits = 1 }\n\
         [cards.num]\ndata = { tool = \"tool\", first = \"first\", count = \"size(ms)\" }\n",
    );
    site.write(
        "templates/cards/num.html",
        "<p id=\"{{ id }}\">{{ words.undo }}: {{ data.tool }} {{ shown.first }} {{ data.first }}</p>",
    );
    site.write(
        "static/assets/cards/num.js",
        "import { mount } from \"../card.js\";\n",
    );
    site.write("static/assets/cards/num.css", "p { color: red }\n");
    for (tag, word) in [("en", "run / runs"), ("de", "Lauf / Läufe")] {
        let words = format!(
            "[num.card]\nundo = \"{{{{ count: {word} }}}}\"\nlater = \"{{{{ chosen }}}}\"\n"
        );
        site.write(&format!("content/{tag}/ui.toml"), words);
        site.write(
            &format!("content/{tag}/index.md"),
            format!("# In {tag}\n\n![B](card:@runs.num)\n\n![C](card:@runs.num)\n"),
        );
    }
    site.run("accept --all").exits(0);
    site
}

#[test]
fn the_first_state_is_in_the_html_in_the_language_of_the_page() {
    let site = card_site();
    site.run("build --strict").succeeds_cleanly();
    assert_has(&site.read("public/en/index.html"), "2\u{a0}runs: &lt;");
    let page = site.read("public/de/index.html");
    assert_has(&page, "<p id=\"card:2\">2\u{a0}Läufe: &lt;");
    assert_has(&page, "1.234,6 1234.56</p>");
    assert_lacks(&page, "<b>");

    let (_, json) = page.split_once("data-card-data>").unwrap();
    let json: serde_json::Value =
        serde_json::from_str(json.split_once("</script>").unwrap().0).unwrap();
    assert_eq!(json["data"]["tool"], "</script><b>");
    assert_eq!(json["shown"]["first"], "1.234,6");
    assert_eq!(json["words"]["later"][0]["name"], "chosen");

    let published = site.published();
    let cards: Vec<_> = published
        .keys()
        .filter(|path| path.starts_with("assets/cards/"))
        .collect();
    assert_eq!(cards.len(), 2);
    for path in cards {
        assert_eq!(page.matches(path.as_str()).count(), 1);
    }
    assert!(
        published
            .keys()
            .any(|path| path.starts_with("assets/card."))
    );
}

#[test]
fn a_card_without_a_script_does_not_ask_for_one() {
    let site = card_site();
    std::fs::remove_file(site.path("static/assets/cards/num.js")).unwrap();
    site.run("build --strict").succeeds_cleanly();
    assert_lacks(&site.read("public/en/index.html"), "data-card-data");
}

#[test]
fn what_a_card_lacks_is_named() {
    let site = card_site();
    site.edit("templates/cards/num.html", "shown.first", "shown.frist");
    site.run("check")
        .exits(1)
        .says("templates/cards/num.html:1:");
    std::fs::remove_file(site.path("templates/cards/num.html")).unwrap();
    site.run("check")
        .exits(1)
        .says("index.md:3:")
        .says("the card `num` has no template");
    site.edit(MODULE, "size(ms)", "size(mss)");
    site.run("check").exits(1).says("runs.toml:5:");
    site.write(MODULE, "data = \"runs.json\"\n[cards.num]\n");
    site.run("check").exits(1).says("this card has no `data`");
    site.write(MODULE, "data = \"runs.json\"\n[cards.nim]\ndata = \"ms\"\n");
    site.write("content/en/index.md", "# A\n\n![B](card:@runs.nim)\n");
    site.run("check").exits(1).says("built-in solver's card");
}

#[test]
fn a_misspelled_placeholder_is_reported_in_its_word() {
    let site = card_site();
    for tag in ["en", "de"] {
        site.edit(&format!("content/{tag}/ui.toml"), "count:", "cuont:");
    }
    site.run("check")
        .exits(1)
        .says("content/en/ui.toml:2")
        .says("has no `cuont`")
        .says("did you mean `count`?")
        .never_says("is not defined");
}
