//! What other tools' projects get from the commands that write files, and from the checks made for our own sites.

use crate::code::{all, built, mkdocs};
use crate::support::{Site, assert_has, assert_lacks};

const I18N: &str = "plugins:\n  - i18n:\n      languages:\n        - locale: en\n          default: true\n\n  - search";

#[test]
fn a_new_language_is_listed_where_the_others_are() {
    let site = mkdocs(I18N, "# Home\n");
    site.run("new language de")
        .exits(0)
        .never_says("MkDocs itself");
    assert_has(
        &site.read("mkdocs.yml"),
        "true\n        - locale: \"de\"\n          name: Deutsch\n\n  - search",
    );
    assert_eq!(site.read("docs/index.de.md"), "# Home\n");
    assert!(!site.has("proofpress.toml"));
    site.write("docs/index.de.md", "# Anfang\n")
        .run("accept de index")
        .exits(0);
    assert_has(&built(&site), "de/");
    assert_has(&site.read("site/de/index.html"), "Anfang");

    let site = mkdocs("", "# Home\n");
    let before = site.read("mkdocs.yml");
    site.write("proofpress.toml", "[extra]\na = 1\n");
    site.run("new language de").exits(0).says("MkDocs itself");
    site.run("new language fr").exits(0);
    assert_eq!(
        site.read("proofpress.toml"),
        "languages = [\"en\", \"de\", \"fr\"]\n[extra]\na = 1\n"
    );
    assert!(site.has("docs/index.fr.md") && site.read("mkdocs.yml") == before);

    let bare = Site::blank();
    bare.write("index.md", "# Home\n")
        .run("new language de --site .")
        .exits(0);
    bare.run("build --site .").exits(0);
    assert!(bare.has("public/de/index.html"));
}

#[test]
fn a_books_new_language_is_a_po_file_whose_entries_are_found_again() {
    let site = Site::blank();
    site.write("book.toml", "[book]\ntitle = \"Tea\"\n")
        .write("src/SUMMARY.md", "- [Brewing](brew.md)\n")
        .write("src/brew.md", "# Brewing\n\n> Use *hot*\n> [water][w], \\*not\\* `ice`.\n\n```\ncode\n```\n\n[w]: https://example.org/\n");
    site.run("new language de").exits(0);
    let entry = "#: src/brew.md:3\nmsgid \"Use _hot_ [water](https://example.org/), \\\\*not\\\\* `ice`.\"\nmsgstr \"";
    assert_eq!(site.read("po/de.po").matches("msgid").count(), 3);
    site.edit(
        "po/de.po",
        entry,
        &format!("{entry}Nimm [Wasser](https://example.org/), kein `ice`."),
    );
    site.run("new language de").exits(2).says("already");
    site.run("build").exits(0);
    assert_has(&site.read("book/de/brew.html"), "Nimm <a");
    assert_eq!(
        site.read("book/de/index.html"),
        site.read("book/de/brew.html")
    );
}

#[test]
fn a_translations_link_may_name_its_own_language() {
    let site = mkdocs(
        "plugins:\n- i18n:\n    languages: [{locale: en, default: true}, {locale: de}]",
        "# Home\n\nSee [A](/a/) and [B](b.md).\n",
    );
    site.write("docs/a.md", "# A\n")
        .write("docs/b.md", "# B\n")
        .write("docs/b.de.md", "# Be\n");
    site.write(
        "docs/index.de.md",
        "# Anfang\n\nSiehe [A](/de/a/) und [B](b.de.md).\n",
    );
    site.run("check").exits(0).never_says("the link to");
    site.edit("docs/index.de.md", "/de/a/", "/de/b/");
    site.run("check").says("the link to");
}

#[test]
fn a_formula_that_is_not_drawn_shows_its_source() {
    let long = "x+".repeat(5000);
    let page = format!(
        "# A\n\n$a \\nosuch <b$, $\\boxed$, ${long}x$\n\n$G\\approx*m$, $\\frac{{{{ a }}}}{{b}}$\n"
    );
    let site = mkdocs("markdown_extensions: [pymdownx.arithmatex]", &page);
    site.run("build")
        .exits(0)
        .says("index.md:3:4")
        .never_says("index.md:5");
    let html = site.read("site/index.html");
    for source in ["a \\nosuch &lt;b", "\\boxed", &format!("{long}x")] {
        assert_has(&html, &format!("<code>{source}</code>"));
    }
    assert_eq!(html.matches("<math").count(), 2);
    assert_lacks(&html, "approx");
}

#[test]
fn ejected_files_lie_beside_the_settings_and_take_the_place_of_the_defaults() {
    let site = Site::blank();
    site.write(".git/HEAD", "")
        .write("web/mkdocs.yml", "site_name: T\n")
        .write("web/docs/index.md", "# Home\n");
    site.write("web/templates/base.html", "{% for another tool");
    for file in ["base.html", "assets/style.css", "en/ui.toml"] {
        site.run(&format!("eject {file} --site web")).exits(0);
    }
    site.run("eject base.html --site web")
        .exits(2)
        .says("web/proofpress/templates/base.html");
    assert!(site.has("web/docs/ui.toml"));
    site.edit(
        "web/proofpress/templates/base.html",
        "</body>",
        "<p>Ours</p></body>",
    )
    .edit(
        "web/proofpress/static/assets/style.css",
        ":root",
        ".ours, :root",
    );
    site.run("build --site web").exits(0);
    let page = site.read("web/site/index.html");
    assert_has(&page, "<p>Ours</p>");
    let sheet = &all(r"(assets/style\.\w+\.css)", &page)[0];
    assert_has(&site.read(&format!("web/site/{sheet}")), ".ours");
}

#[test]
fn a_books_heading_keeps_its_classes_in_every_language() {
    let site = Site::blank();
    site.write("book.toml", "[preprocessor.gettext]\n")
        .write("src/SUMMARY.md", "- [Tea](a.md)\n")
        .write(
            "src/a.md",
            "# Tea\n\n## Cups { #own .wide .tall }\n\n## Pots {.a onclick=b}\n",
        )
        .write("po/de.po", "msgid \"Cups\"\nmsgstr \"Tassen\"\n");
    site.run("build").exits(0).says("`onclick` is left out");
    for (path, words) in [("book/a.html", "Cups"), ("book/de/a.html", "Tassen")] {
        let page = site.read(path);
        assert_eq!(all("<h2 [^>]*class=\"(.*?)\"", &page), ["wide tall", "a"]);
        assert_eq!(all("<h2 [^>]*id=\"own\"[^>]*>(.*?)</h2>", &page), [words]);
        assert_lacks(&page, "onclick");
    }
}
