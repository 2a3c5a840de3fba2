//! The order of the pages, the sidebar, the header's settings, and links as other tools write them.

use crate::support::{Site, assert_has, assert_lacks, small_site};

const SUMMARY: &str = "# Summary

[Welcome](README.md)
[Preface](preface.md)

# Basics

- [Setting up](guide/setup.md)
    - [Deeper](zebra.md)
    - [Unwritten]()
- Recipes
    - [Soup & bread](guide/my%20soup.md)

<!-- - [Gone](gone.md) -->

---

[Thanks](about.md)
";

/// A book whose nesting and order are not those of its folders and titles.
fn book(languages: &[&str]) -> Site {
    let site = Site::new(languages);
    site.write("content/en/SUMMARY.md", SUMMARY);
    for (file, text) in [
        ("README", "# Home"),
        ("preface", "No heading."),
        ("guide/setup", "# Setup"),
        ("guide/my soup", "# Soup"),
        ("zebra", "# Zebra"),
        ("about", "# About"),
    ] {
        site.write(&format!("content/en/{file}.md"), format!("{text}\n"));
    }
    site
}

fn page(site: &Site, address: &str) -> String {
    site.read(&format!("public/{}index.html", address.replace("%20", " ")))
}

#[track_caller]
fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    assert_has(text, start);
    let (_, rest) = text.split_once(start).unwrap();
    rest.split_once(end).unwrap().0
}

/// Follows the links of one `rel` as a reader would, and returns the addresses that were seen.
fn follow(site: &Site, rel: &str, start: &str) -> Vec<String> {
    let opening = format!("<a rel=\"{rel}\" href=\"");
    let step = |address: &String| {
        let html = page(site, address);
        let href = html
            .contains(&opening)
            .then(|| between(&html, &opening, "\""))?;
        Some(href.trim_start_matches("../").to_owned())
    };
    std::iter::successors(Some(start.to_owned()), step)
        .take(500)
        .collect()
}

fn sidebar(site: &Site, address: &str) -> String {
    between(&page(site, address), "class=\"sidebar-panel\"", "</nav>").to_owned()
}

/// Returns the sidebar's words, with brackets for its nesting and a star on the reader's page.
fn outline(site: &Site, address: &str) -> String {
    let html = sidebar(site, address);
    let mut outline = String::new();
    let mut is_hidden = false;
    for piece in html[html.find("<ul>").unwrap()..].split('<').skip(1) {
        let (tag, text) = piece.split_once('>').unwrap();
        outline += match tag {
            "ul" => "[",
            "/ul" => "]",
            "/li" => "|",
            _ if tag.contains("aria-current") => "*",
            _ if tag.contains("separator") => "-",
            _ => "",
        };
        is_hidden = tag.contains("visually-hidden") || (is_hidden && tag != "/summary");
        outline += if is_hidden { "" } else { text.trim() };
    }
    outline.replace("|]", "]")
}

#[test]
fn a_summary_gives_the_sidebar_and_leads_through_the_whole_book() {
    let site = book(&["en"]);
    site.run("build --strict").exits(0);
    assert_eq!(
        outline(&site, "en/zebra/"),
        "[Welcome|Preface|Basics|Setting up[*Deeper|Unwritten]|Recipes[Soup &amp; bread]|-|Thanks]"
    );
    let mut order = [
        "en/",
        "en/preface/",
        "en/guide/setup/",
        "en/zebra/",
        "en/guide/my%20soup/",
        "en/about/",
    ];
    assert_eq!(follow(&site, "next", "en/"), order);
    order.reverse();
    assert_eq!(follow(&site, "prev", "en/about/"), order);

    let zebra = page(&site, "en/zebra/");
    assert_has(
        between(&zebra, "class=\"breadcrumbs\"", "</nav>"),
        "guide/setup/",
    );
    assert_eq!(zebra.matches("<details open>").count(), 1);
    assert_has(&page(&site, "en/preface/"), "<h1>Preface</h1>");
    assert_has(
        between(&page(&site, "en/guide/"), "class=\"children\"", "</nav>"),
        "Soup",
    );
    assert!(!site.has("public/en/SUMMARY"));
}

#[test]
fn a_summary_reads_alike_however_it_is_saved() {
    let site = book(&["en"]);
    site.run("build --strict").exits(0);
    let clean = site.published();
    for saved in [
        format!("\u{feff}{}", SUMMARY.replace('\n', "\r\n")),
        format!("---\nsearch: false\n---\n{SUMMARY}"),
        SUMMARY
            .replace("    - ", "\t* ")
            .replace("(guide/", "(./guide/"),
        SUMMARY
            .replace("    - ", "\n  - ")
            .replace("# Basics", "## Basics"),
        SUMMARY.replace("(guide/my%20soup.md)", "(<guide/my soup.md>)"),
    ] {
        site.write("content/en/SUMMARY.md", &saved);
        site.run("build --strict").exits(0);
        assert!(site.published() == clean, "{saved}");
    }
}

#[test]
fn each_slip_in_a_summary_is_reported_at_its_line() {
    for (old, new, status, place, message) in [
        (
            "(zebra.md)",
            "(zebre.md)",
            1,
            "SUMMARY.md:9:",
            "did you mean `zebra.md`?",
        ),
        (
            "(zebra.md)",
            "(../zebra.md)",
            1,
            "SUMMARY.md:9:",
            "there is no page",
        ),
        (
            "(zebra.md)",
            "(zebra.md#a)",
            0,
            "SUMMARY.md:9:",
            "remove `#a`",
        ),
        (
            "[Unwritten]()",
            "[Again](zebra.md)",
            0,
            "SUMMARY.md:10:",
            "listed twice",
        ),
        (
            "my%20soup",
            "my soup",
            0,
            "SUMMARY.md:12:",
            "%20 for a space",
        ),
        (
            "- Recipes",
            "- {{ n }} recipes",
            0,
            "SUMMARY.md:11:",
            "a placeholder does not work",
        ),
        (
            "[Thanks](about.md)",
            "",
            0,
            "content/en/about.md",
            "add the line `- [About](about.md)`",
        ),
    ] {
        let site = book(&["en"]);
        site.edit("content/en/SUMMARY.md", old, new);
        site.run("check").exits(status).says(place).says(message);
        site.run("check --strict").exits(1);
    }
}

#[test]
fn a_draft_page_stays_out_of_the_sidebar() {
    let site = book(&["en"]);
    site.write("content/en/zebra.md", "+++\ndraft = true\n+++\n# Zebra\n");
    site.run("build --strict").exits(0);
    assert_lacks(&sidebar(&site, "en/"), "Deeper");
}

#[test]
fn a_translation_has_the_order_of_the_summary_with_its_own_words() {
    let site = book(&["en", "de"]);
    site.write("content/de/zebra.md", "# Steppenzebra\n").write(
        "content/de/ui.toml",
        "[navigation]\nBasics = \"Grundlagen\"\n",
    );
    site.run("build").exits(0).never_says("unknown-word");
    assert_eq!(
        outline(&site, "de/zebra/"),
        "[Welcome|Preface|Grundlagen|Setting up[*Steppenzebra|Unwritten]|Recipes[Soup &amp; bread]|-|Thanks]"
    );
    assert_has(
        &sidebar(&site, "de/"),
        "<span lang=\"en\" dir=\"ltr\">Recipes</span>",
    );

    let translated = SUMMARY
        .replace("Recipes", "Rezepte")
        .replace("Deeper", "Tiefer");
    site.write("content/de/SUMMARY.md", translated);
    site.run("build").exits(0).never_says("orphan");
    assert_has(&outline(&site, "de/zebra/"), "[*Tiefer|Unwritten]|Rezepte[");
    site.edit("content/de/SUMMARY.md", "# Basics", "");
    site.run("build")
        .says("has 2 titles without a page")
        .says("de/SUMMARY.md");
    assert_has(&outline(&site, "de/zebra/"), "|Grundlagen|");
}

#[test]
fn without_a_summary_weight_then_numbers_then_titles_give_one_order_to_all_languages() {
    let site = Site::new(&["en", "de"]);
    for (file, text) in [
        ("en/z", "+++\nweight = 1\n+++\n# Weighed"),
        ("en/10-ten", "# A ten"),
        ("en/02-first-steps/_index", "# Two"),
        ("en/02-first-steps/inner", "# Inner"),
        ("en/9-extras/leaf", "# Leaf"),
        ("en/b", "# Apple"),
        ("en/a", "# Pear"),
        ("de/b", "# Zierapfel"),
        ("de/a", "# Birne"),
        ("de/02-first-steps/_index", "# Zwei"),
    ] {
        site.write(&format!("content/{file}.md"), format!("{text}\n"));
    }
    site.write("content/de/ui.toml", "[navigation]\nExtras = \"Zugaben\"\n");
    site.run("build").exits(0);
    assert_eq!(
        outline(&site, "en/"),
        "[*Test|Weighed|Two[Inner]|Extras[Leaf]|A ten|Apple|Pear]"
    );
    assert_eq!(
        outline(&site, "de/a/"),
        "[Test|Weighed|Zwei[Inner]|Zugaben[Leaf]|A ten|Zierapfel|*Birne]"
    );
    assert_eq!(
        follow(&site, "next", "de/z/")[1..4],
        [
            "de/02-first-steps/",
            "de/02-first-steps/inner/",
            "de/9-extras/"
        ]
    );
}

#[test]
fn the_catalogue_and_its_modules_have_no_sidebar() {
    let site = small_site();
    site.write("content/en/guide/setup.md", "# Setup\n")
        .run("build")
        .exits(0);
    assert_lacks(&page(&site, "en/"), "sidebar");
    assert_lacks(&page(&site, "en/nim/"), "sidebar");
    assert_eq!(outline(&site, "en/guide/setup/"), "[Test|Guide[*Setup]]");
}

#[test]
fn the_sidebar_does_not_grow_with_the_site() {
    let site = Site::new(&["en"]);
    let grow_to = |pages: usize| {
        for number in 0..pages {
            site.write(
                &format!("content/en/many/{number:03}.md"),
                format!("# P{number:03}\n"),
            );
        }
        site.write("content/en/other/leaf.md", "# Leaf\n")
            .run("build --strict")
            .exits(0);
        sidebar(&site, "en/many/120/")
    };
    assert_eq!(grow_to(210), grow_to(420));
    let middle = outline(&site, "en/many/120/");
    assert_has(&middle, "[Test|Many[More pages|P095|");
    assert_has(&middle, "|P119|*P120|P121|");
    assert_has(&middle, "|P144|More pages]|Other]");
    assert_has(&outline(&site, "en/many/419/"), "|P418|*P419]");
    assert_has(&sidebar(&site, "en/many/120/"), "href=\"../\">More pages");
    assert_has(&page(&site, "en/many/"), "P419");
    assert_eq!(follow(&site, "next", "en/").len(), 424);
}

fn with_settings(settings: &str) -> Site {
    let site = book(&["en", "pt-BR"]);
    let path = "content/site.toml";
    site.write(path, site.read(path) + settings)
        .write("static/assets/logo.svg", "<svg/>");
    site
}

#[test]
fn the_settings_fill_the_header_and_the_link_previews() {
    let site = with_settings(
        "logo = \"assets/logo.svg\"\nimage = \"card.png\"\nrepository = \"https://example.org/repo\"\n\
         edit_url = \"https://example.org/edit/{path}?page={page}\"\n\
         links = [{ label = \"Thanks\", url = \"about.md\" }, { label = \"Q&A\", url = \"https://example.org/ask\" }]\n\
         [extra]\nsince = 2020-05-01\n",
    );
    site.write("static/card.png", "png")
        .write("content/en/guide/own.png", "png")
        .write("content/en/guide/setup.md", "---\nimage: own.png\n---\n# Setup\n")
        .write("content/pt-BR/guide/setup.md", "# Instalação\n")
        .write("content/pt-BR/ui.toml", "[navigation]\nThanks = \"Obrigado\"\n")
        .write("templates/base.html", "{% extends \"default/base.html\" %}{% block footer %}Since {{ site.extra.since }}{% endblock %}");
    site.run("build").exits(0);
    let soup = page(&site, "en/guide/my%20soup/");
    for part in [
        "<img src=\"../../../assets/logo.",
        " href=\"https://example.org/repo\">Source code</a>",
        " href=\"https://example.org/ask\">Q&amp;A</a>",
        "https://example.org/edit/content/en/guide/my%20soup.md?page=guide/my%20soup.md\">Edit this page",
        "og:image\" content=\"https://example.org/card.png\"",
        "og:locale\" content=\"en_US\"",
        "Since 2020-05-01",
    ] {
        assert_has(&soup, part);
    }
    let setup = page(&site, "pt-BR/guide/setup/");
    for part in [
        "pt-BR/about/\">Obrigado</a>",
        "edit/content/pt-BR/guide/setup.md",
        "og:image\" content=\"https://example.org/en/guide/own.png\"",
        "og:locale\" content=\"pt_BR\"",
    ] {
        assert_has(&setup, part);
    }
    assert!(site.has("public/en/guide/own.png"));
    assert_lacks(&page(&site, "en/guide/"), "Edit this page");

    site.edit("content/en/guide/setup.md", "own.png", "owm.png");
    site.run("check")
        .exits(1)
        .says("setup.md:2:")
        .says("did you mean `own.png`?");
}

#[test]
fn a_setting_that_leads_nowhere_is_an_error_at_its_line() {
    for (setting, remedy) in [
        (
            "logo = \"assets/lgo.svg\"",
            "did you mean `assets/logo.svg`?",
        ),
        ("image = \"data:image/png,\"", "write the full address"),
        (
            "repository = \"javascript:void(0)\"",
            "write the full address",
        ),
        ("edit_url = \"https://example.org/edit/\"", "write `{path}`"),
        (
            "links = [{ label = \"A\", url = \"nowhere.md\" }]",
            "no page or file `nowhere.md`",
        ),
        (
            "links = [{ label = \"A\", url = \"javascript:void(0)\" }]",
            "give a full address",
        ),
        ("links = [{ lable = \"A\", url = \"about.md\" }]", "`label`"),
    ] {
        with_settings(setting)
            .run("check")
            .exits(1)
            .says("site.toml:6:")
            .says(remedy);
    }
}

#[test]
fn links_from_a_pages_address_and_to_githubs_ids_lead_there() {
    let site = Site::new(&["en"]);
    site.write(
        "content/en/guide/b.md",
        "# B\n## Cats & dogs\n## `--flag`\n",
    )
    .write(
        "content/en/guide/a.md",
        "[1](../b/) [2](../b/#cats--dogs) [3](b.md#--flag)\n",
    );
    site.run("build --strict").exits(0);
    assert_has(
        &page(&site, "en/guide/a/"),
        "<a href=\"../b/\">1</a> <a href=\"../b/#cats-dogs\">2</a> <a href=\"../b/#flag\">3</a>",
    );
    site.write(
        "content/en/guide/a.md",
        "[1](../b.md) [2](b.md#cats--mice)\n",
    );
    site.run("check")
        .exits(1)
        .says("no page or file `../b.md`")
        .says("no anchor `#cats--mice`");
}

#[test]
fn an_alias_that_takes_an_address_in_use_is_one_error_at_its_line() {
    for alias in [
        "/pt-br/",
        "/PT-BR/old/",
        "about",
        "/EN/About/",
        "/robots.txt/old/",
    ] {
        let site = book(&["en", "pt-BR"]);
        site.write(
            "content/en/zebra.md",
            format!("+++\ntitle = \"Z\"\naliases = [\"{alias}\"]\n+++\n"),
        );
        let run = site.run("check").exits(1).says("content/en/zebra.md:3:");
        assert_eq!(run.stderr.matches("error[").count(), 1, "{}", run.stderr);
    }
}

#[test]
fn a_position_stays_on_one_line_and_is_bare_text_in_an_attribute() {
    let site = Site::new(&["en"]);
    let value = "{{ \"7-5-3\" }}";
    site.write(
        "content/en/a.md",
        format!("# A\nFrom {value} [on](a.md '{value}') ![{value}](x.png)\n"),
    )
    .write("content/en/x.png", "png");
    site.run("build").exits(0);
    let html = page(&site, "en/a/");
    assert_has(&html, "From <span class=\"unbroken\">7-5-3</span> ");
    assert_has(&html, "title=\"7-5-3\"");
    assert_has(&html, "alt=\"7-5-3\"");
}

#[cfg(unix)]
#[test]
fn mdx_and_names_that_windows_cannot_hold_are_warned_of() {
    for (file, message) in [
        ("intro.mdx", "rename it to end in .md"),
        ("con.md", "`con` is the name of a device"),
        ("LPT1/a.md", "`LPT1` is the name of a device"),
        ("a:b.md", "rename it without ':'"),
        ("etc./a.md", "does not end in a dot"),
    ] {
        let site = Site::new(&["en"]);
        site.write(&format!("content/en/{file}"), "# A\n")
            .write("content/en/console.md", "# B\n");
        site.run("check")
            .exits(0)
            .says(message)
            .never_says("console");
        site.run("check --strict").exits(1).says(file);
    }
}

#[test]
fn an_omitted_404_page_is_told_how_the_error_page_is_made() {
    let site = Site::new(&["en"]);
    site.write("content/en/SUMMARY.md", "- [A](a.md)\n")
        .write("content/en/a.md", "# A\n")
        .write("content/en/404.md", "# Lost\n");
    site.run("check")
        .says("`[not_found]` in ui.toml")
        .never_says("add the line");
}
