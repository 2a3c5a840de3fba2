//! What the keeper of a real MkDocs project or book meets on the first day.

use crate::code::{all, built, mkdocs};
use crate::support::{Site, assert_has, assert_lacks};

const GERMAN: &str =
    "plugins:\n- i18n:\n    languages: [{locale: en, default: true}, {locale: de}]";

fn book(chapter: &str) -> Site {
    let site = Site::blank();
    site.write("book.toml", "[preprocessor.gettext]\n")
        .write("src/SUMMARY.md", "- [Tea](a.md)\n")
        .write("src/a.md", chapter);
    site
}

#[test]
fn a_dead_link_that_the_build_passes_does_not_stop_accept() {
    let site = mkdocs(GERMAN, "# Home\n\nSee [this](gone.md).\n");
    site.write("docs/index.de.md", "# Anfang\n\nSiehe [dies](gone.md).\n");
    site.run("accept --all")
        .exits(0)
        .says("warning[broken-link]");
    site.edit("docs/index.md", "See", "Never see");
    site.run("check").exits(0).says("translation-state");
}

#[test]
fn an_import_may_keep_a_dead_link_but_add_no_html() {
    let site = mkdocs(GERMAN, "# Home\n\nSee [this](gone.md).\n");
    site.run("export de --out de.po").exits(0);
    let entry = "[this](gone.md).\"\nmsgstr \"";
    site.edit(
        "de.po",
        entry,
        &format!("{entry}Siehe <u>nur</u> [dies](gone.md)."),
    );
    site.run("import de.po").exits(1).says("HTML");
    site.edit("de.po", "<u>nur</u> ", "");
    site.run("import de.po").exits(0);
    assert_has(&site.read("docs/index.de.md"), "Siehe [dies](gone.md).");
}

#[test]
fn a_page_may_be_in_the_nav_under_each_of_its_names() {
    let nav = "nav: [index.md, {MAJOR: v.md}, {Other: o.md}, {MINOR: v.md}, {Last: z.md}]";
    let site = mkdocs(nav, "# Home\n");
    for name in ["v", "o", "z"] {
        site.write(&format!("docs/{name}.md"), "# Page\n");
    }
    assert_eq!(
        all("<li><a href=\"v/\">(.*?)<", &built(&site)),
        ["MAJOR", "MINOR"]
    );
    assert_eq!(
        all(
            "aria-current=\"page\">(.*?)<",
            &site.read("site/v/index.html")
        ),
        ["MAJOR"]
    );
    let page = site.read("site/o/index.html");
    assert_has(&page, "rel=\"next\" href=\"../z/\"");
}

#[test]
fn a_label_in_the_nav_is_read_as_html() {
    for (label, shown) in [
        ("hash&lt;T&gt; &amp; co", "hash&lt;T&gt; &amp; co"),
        ("<code>run</code> it", "run it"),
        ("Vec<T> & operator<<", "Vec&lt;T&gt; &amp; operator&lt;&lt;"),
    ] {
        let site = mkdocs(&format!("nav: [index.md, {{'{label}': a.md}}]"), "# Home\n");
        site.write("docs/a.md", "# A\n");
        assert_has(&built(&site), &format!("<li><a href=\"a/\">{shown}</a>"));
    }
}

#[test]
fn every_page_of_a_long_nav_is_reached_from_the_sidebar() {
    let list =
        |pages: std::ops::Range<u32>| String::from_iter(pages.map(|it| format!("p{it}.md, ")));
    let nav = format!(
        "nav: [index.md, {{A: [{}]}}, {{B: [{}]}}]",
        list(0..120),
        list(120..330)
    );
    let site = mkdocs(&nav, "# Home\n");
    for number in 0..330 {
        site.write(&format!("docs/p{number}.md"), "# Page\n");
    }
    built(&site);
    assert_has(&site.read("site/p0/index.html"), "\"../p119/\"");
    let more = all(
        "class=\"more\"><a href=\"(.*?)\"",
        &site.read("site/p200/index.html"),
    );
    assert_eq!(more, ["../p174/", "../p225/"]);
}

#[test]
fn links_to_a_neighbouring_book_get_one_note() {
    let site = book("# Tea\n\n[A](../std/a.html#x) and [B](../std/b.html).\n");
    site.run("build --strict")
        .exits(0)
        .says("cannot be checked, here and in 1 more place");
    assert_has(&site.read("book/a.html"), "href=\"../std/a.html#x\"");
    for dead in ["gone.html", "../README.md", "/gone"] {
        let site = book(&format!("# Tea\n\n[A]({dead})\n"));
        site.run("check --strict")
            .exits(1)
            .says("there is no page")
            .never_says("static/");
    }
}

#[test]
fn a_missing_page_of_the_nav_gets_advice_that_fits_yaml() {
    let site = mkdocs("nav: [index.md, reference/settings.md]", "# Home\n");
    site.run("check").says("or delete this line");
}

#[test]
fn a_translation_may_mark_the_direction_of_words() {
    let site = book("# Tea\n\nWith C++\n\nWith C#\n");
    site.write(
        "po/fa.po",
        "msgid \"With C++\"\nmsgstr \"با <span dir=ltr>C++</span>\"\n\n\
         msgid \"With C#\"\nmsgstr \"با <span dir=ltr onclick=a>C#</span>\"\n",
    );
    site.run("build")
        .exits(0)
        .says("fa.po:5")
        .never_says("fa.po:2");
    let page = site.read("book/fa/a.html");
    assert_eq!(all("با <span dir=\"?ltr\"?>(.*?)</span>", &page), ["C++"]);
    assert_lacks(&page, "onclick");
}

#[test]
fn status_names_the_file_that_translates_the_nav() {
    let site = mkdocs(
        &format!("{GERMAN}\nnav: [{{Guide: [index.md]}}]"),
        "# Home\n",
    );
    site.write("docs/index.de.md", "# Anfang\n");
    let warning = "docs/ui.de.toml does not translate";
    assert_has(&site.run("status").stdout, warning);
    site.write("docs/ui.de.toml", "[navigation]\nGuide = \"Anleitung\"\n");
    assert_lacks(&site.run("status").stdout, "\"Guide\"");
}

#[test]
fn an_annotation_outside_code_gets_a_note() {
    let extensions = "markdown_extensions: [admonition, attr_list, md_in_html]";
    for (page, has_note) in [
        ("Tea (1)\n{ .annotate }\n\n1. Green.\n", true),
        ("!!! note annotate \"Tea (1)\"\n\n    Hot.\n", true),
        (
            "<div class=\"annotate\" markdown>\n\nTea (1)\n\n</div>\n",
            true,
        ),
        ("!!! note \"How to annotate tea\"\n\n    Hot.\n", false),
    ] {
        let run = mkdocs(extensions, page).run("check --strict").exits(0);
        match has_note {
            true => run.says("annotations outside code"),
            false => run.never_says("annotations"),
        };
    }
}
