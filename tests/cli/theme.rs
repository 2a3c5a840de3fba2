//! The settings of the theme, and what a page of documentation shows around its text.

use crate::support::{Site, assert_has, assert_lacks, files_in};

fn guide(settings: &str) -> Site {
    let site = Site::new(&["en"]);
    site.write(
        "content/site.toml",
        site.read("content/site.toml") + settings,
    );
    for page in ["index", "guide/index", "guide/a", "guide/b", "guide/c"] {
        site.write(&format!("content/en/{page}.md"), format!("# Of {page}\n"));
    }
    site
}

/// Returns the element that starts with `opening`, up to the end of its `nav`.
fn nav(site: &Site, page: &str, opening: &str) -> String {
    let html = site.read(&format!("public/en/{page}index.html"));
    let rest = html.split_once(opening).unwrap_or_default().1;
    rest.split("</nav>").next().unwrap().to_owned()
}

fn accent_sheet(site: &Site, output: &str) -> String {
    let mut files = files_in(&site.path(output)).into_iter();
    let sheet = files.find(|(path, _)| path.starts_with("assets/accent."));
    String::from_utf8(sheet.unwrap_or_default().1).unwrap()
}

#[test]
fn the_favicon_and_the_accent_are_on_every_page() {
    let site = guide("favicon = \"mark.png\"\naccent = \"#7a1f5c\"\n");
    site.write("static/mark.png", "png");
    site.run("build --strict").exits(0);
    for page in ["en/guide/a/index.html", "index.html", "404.html"] {
        let html = site.read(&format!("public/{page}"));
        assert_has(&html, "mark.png\">");
        assert_has(&html, "assets/accent.");
    }
    assert_has(
        &accent_sheet(&site, "public"),
        ":root { --accent: #7a1f5c; }",
    );

    site.edit("content/site.toml", "#7a1f5c", "plum");
    site.run("check")
        .exits(1)
        .says("site.toml:")
        .says("six hexadecimal digits");
}

#[test]
fn a_mkdocs_theme_gives_the_accent_the_logos_paper_and_tabs() {
    let build = |theme: &str| {
        let site = Site::blank();
        let theme = format!("theme: {{name: material, logo: logo.svg, {theme}}}");
        site.write(
            "mkdocs.yml",
            format!("site_name: T\nsite_url: https://example.org/\n{theme}\n"),
        )
        .write("docs/logo.svg", "<svg/>")
        .write("docs/index.md", "# Home\n")
        .write("docs/more.md", "# More\n");
        site.run("build --strict").succeeds_cleanly();
        site
    };
    for (theme, accent, paper) in [
        (
            "palette: {primary: Brown, accent: red}",
            Some("#795649"),
            Some("#795649"),
        ),
        (
            "palette: [{media: x}, {primary: blue-grey, accent: indigo}]",
            Some("#4051b5"),
            Some("#546d78"),
        ),
        ("palette: {primary: white}", None, None),
        ("palette: {scheme: own}", None, None),
        ("palette: ", None, Some("#4051b5")),
    ] {
        let sheet = accent_sheet(&build(theme), "site");
        let value = |name| Some(&sheet.split_once(name)?.1[..7]);
        assert_eq!(
            (value("--accent: "), value("background: ")),
            (accent, paper),
            "{theme}"
        );
    }
    let has_tabs = |theme| {
        build(theme)
            .read("site/index.html")
            .contains("class=\"sections\"")
    };
    assert!(has_tabs("features: [navigation.tabs]") && !has_tabs("features: []"));
}

#[test]
fn a_part_is_one_tab_that_leads_to_its_first_page() {
    let site = guide("tabs = true\n");
    let summary = "[Start](index.md)\n\n# Learn\n- [Later]()\n- [Guide](guide/index.md)\n- [A](guide/a.md)\n\n\
        # Look up\n- [B](guide/b.md)\n  - [C](guide/c.md)\n\n---\n\n[Forum](https://example.com/)\n";
    site.write("content/en/SUMMARY.md", summary);
    site.run("build --strict").exits(0);
    assert_eq!(
        nav(&site, "guide/a/", "aria-label=\"Sections\">"),
        "<a href=\"../../\">Start</a><a href=\"../\" aria-current=\"true\">Learn</a>\
         <a href=\"../b/\">Look up</a><a href=\"https://example.com/\">Forum</a>"
    );
    assert_eq!(nav(&site, "", "class=\"children\""), "");
    let open = |page| {
        nav(&site, page, "sidebar-panel")
            .matches("data-tab=\"open\"")
            .count()
    };
    assert_eq!([open("guide/a/"), open("guide/c/"), open("")], [4, 2, 0]);
    assert_has(&nav(&site, "guide/c/", "class=\"breadcrumbs\""), ">B</a>");
}

#[test]
fn a_section_lists_each_of_its_pages_once() {
    let site = guide("");
    for (text, listed) in [
        ("Start with [A](a.md).", 3),
        ("[A](a.md), [B](b.md#top)", 1),
        ("[A](a.md), [B](b.md), [C](c.md)", 0),
    ] {
        site.write("content/en/guide/index.md", format!("# Guide\n\n{text}\n"));
        site.run("build").exits(0);
        let list = nav(&site, "guide/", "class=\"children\"");
        assert_eq!(
            (list.matches("<li").count(), list.contains("guide/c/")),
            (listed, listed > 0),
            "{text}"
        );
    }
}

#[test]
fn the_contents_have_a_pages_two_highest_levels() {
    let site = guide("");
    site.write(
        "content/en/guide/a.md",
        "# A\n### One\n#### Two\n##### Three\n",
    );
    site.run("build").exits(0);
    let contents = nav(&site, "guide/a/", "class=\"contents\"");
    assert_has(&contents, "<li><a href=\"#one\">");
    assert_has(&contents, "<li class=\"sub\"><a href=\"#two\">");
    assert_lacks(&contents, "Three");
}

#[test]
fn an_empty_cell_is_no_header() {
    let site = guide("");
    site.write(
        "content/en/guide/a.md",
        "# A\n\n| | Does |\n|-|-|\n| a | b |\n",
    );
    site.run("build --strict").exits(0);
    assert_has(
        &site.read("public/en/guide/a/index.html"),
        "<tr><td></td><th>Does</th>",
    );
}

#[test]
fn a_summary_is_shown_under_the_title_and_a_description_is_not() {
    let site = guide("");
    site.write("content/en/guide/a.md", "---\nsummary: Short\n---\n# A\n")
        .write(
            "content/en/guide/b.md",
            "---\ndescription: Short\n---\n# B\n",
        );
    site.run("build --strict").exits(0);
    assert_has(
        &site.read("public/en/guide/a/index.html"),
        "class=\"summary\">Short",
    );
    assert_lacks(
        &site.read("public/en/guide/b/index.html"),
        "class=\"summary\"",
    );
}

#[test]
fn a_header_or_a_lobby_of_ones_own_does_not_break_the_404_page() {
    let site = guide("");
    site.write(
        "templates/parts/header.html",
        "<header>{{ page.title }}</header>",
    );
    site.run("build --strict").exits(0);
    assert_has(&site.read("public/404.html"), "class=\"site-header\"");
    let blocks =
        ["title", "styles", "head", "main"].map(|it| format!("{{% block {it} %}}{{% endblock %}}"));
    site.write("templates/lobby.html", blocks.concat());
    site.run("build --strict").exits(0);
}

#[test]
fn only_the_default_assets_lose_their_comments() {
    let site = guide("");
    let own = "const text = `\n  // kept\n`;\n";
    site.write("static/assets/own.js", own);
    site.run("build --strict").exits(0);
    let files = site.published();
    let asset = |name: &str| {
        let (_, bytes) = files.iter().find(|it| it.0.starts_with(name)).unwrap();
        String::from_utf8_lossy(bytes)
    };
    assert_eq!(asset("assets/own."), own);
    assert!(asset("assets/style.").starts_with(":root{color-scheme:light dark;"));
}

#[test]
fn an_untranslated_page_shows_each_language_its_own_picture() {
    let site = Site::new(&["en", "de", "fr", "es"]);
    site.write("content/en/a.md", "# A\n\n![A plan](plan.png)\n")
        .write("content/en/plan.png", "en")
        .write("content/es/plan.png", "es");
    site.run("build").exits(0);
    for (language, folder) in [
        ("en", ".."),
        ("de", "../../en"),
        ("fr", "../../en"),
        ("es", ".."),
    ] {
        let page = site.read(&format!("public/{language}/a/index.html"));
        assert_has(&page, &format!("<img src=\"{folder}/plan.png\""));
    }
}

#[test]
fn a_link_that_ones_own_template_writes_only_on_untranslated_pages_is_checked() {
    let site = Site::new(&["en", "de"]);
    site.write("content/en/a.md", "# A\n").write(
        "templates/parts/updated.html",
        "{% if page.state == \"missing\" %}<a href=\"{{ root }}help/\">Help</a>{% endif %}",
    );
    site.run("check")
        .exits(1)
        .says("help/`, which is not in the site");
}
