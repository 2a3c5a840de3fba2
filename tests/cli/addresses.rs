//! `source_at_root`, `[redirects]` and aliases.

use crate::crawl::follow_every_link;
use crate::preview::Preview;
use crate::support::{Site, assert_has, assert_lacks};

/// A guide in English and German, whose second heading has another id in each. `more` ends the settings.
fn guide(more: &str) -> Site {
    let site = Site::new(&["en", "de"]);
    let settings = site.read("content/site.toml") + more;
    site.write("content/site.toml", settings)
        .write("content/en/index.md", "# Home\n")
        .write("content/en/contact.md", "# Contact\n")
        .write("content/en/guide/setup.md", "# Setup\n\n## On Linux\n")
        .write("content/de/guide/setup.md", "# Start\n\n## Unter Linux\n");
    site.run("accept de guide/setup").exits(0);
    site
}

#[track_caller]
fn assert_leads(site: &Site, old: &str, to: &str) {
    let page = site.read(&format!("public/{old}"));
    assert_has(&page, &format!("content=\"0; url={to}\""));
}

#[test]
fn the_source_is_at_the_root_and_each_translation_under_its_tag() {
    let site = guide("source_at_root = true\nlinks = [{ label = 'Set', url = 'guide/setup.md' }]");
    assert_eq!(
        Vec::from_iter(follow_every_link(&site)),
        [
            "",
            "contact/",
            "de/",
            "de/contact/",
            "de/guide/",
            "de/guide/setup/",
            "guide/",
            "guide/setup/"
        ]
    );
    assert!(!site.has("public/en"));
    let home = site.read("public/index.html");
    assert_has(&home, "<h1 id=\"home\">Home</h1>");
    assert_has(&home, "class=\"site-name\" href=\"./\"");
    let base = "https://example.org/some/prefix/";
    let german = site.read("public/de/guide/setup/index.html");
    for part in [
        &*format!("rel=\"canonical\" href=\"{base}de/guide/setup/\""),
        &*format!("hreflang=\"en\" href=\"{base}guide/setup/\""),
        &*format!("hreflang=\"x-default\" href=\"{base}guide/setup/\""),
        "href=\"../../../guide/setup/\" lang=\"en\"",
        "href=\"../../../de/guide/setup/\">Set<",
        "href=\"../../../de/contact/\"",
    ] {
        assert_has(&german, part);
    }
    let sitemap = site.read("public/sitemap.xml");
    for address in ["", "guide/setup/", "de/guide/setup/"] {
        assert_has(&sitemap, &format!("<loc>{base}{address}</loc>"));
    }
    let not_found = site.read("public/404.html");
    assert_has(&not_found, "href=\"/some/prefix/\"");
    assert_has(&not_found, "href=\"/some/prefix/de/\"");
}

#[test]
fn a_link_from_the_root_stays_in_its_language_unless_it_names_one() {
    let site = guide("source_at_root = true\n");
    let links = "[a](/guide/setup/) [b](/en/guide/setup/) [c](/de/guide/setup/) ![d](guide/d.svg)";
    site.write("content/en/links.md", links)
        .write("content/en/guide/d.svg", "<svg/>")
        .run("build")
        .exits(0);
    let german = site.read("public/de/links/index.html");
    assert_has(&german, "\"../guide/setup/\">a<");
    assert_has(&german, "\"../../guide/setup/\">b<");
    assert_has(&german, "src=\"../../guide/d.svg\"");
    assert_has(
        &site.read("public/links/index.html"),
        "../de/guide/setup/\">c<",
    );
    assert!(site.has("public/guide/d.svg"));
}

#[test]
fn a_page_under_another_languages_prefix_is_one_error_that_names_its_file() {
    for file in ["de.md", "de/index.md", "de/deep/page.md"] {
        let file = format!("content/en/{file}");
        guide("").write(&file, "# A\n").run("check").exits(0);
        let site = guide("source_at_root = true\n");
        let run = site.write(&file, "# A\n").run("check").exits(1);
        let run = run.says(&file).says("starts with de/");
        assert_eq!(run.stderr.matches("error[").count(), 1, "{}", run.stderr);
    }
}

#[test]
fn pages_share_the_folder_data_with_the_facts_and_only_one_file_twice_is_an_error() {
    let site = guide("source_at_root = true\n");
    site.write("content/modules/m.toml", "data = 'm.json'\n")
        .write("content/modules/m.json", "{\"n\": 5}")
        .write("content/en/data/m.md", "# Data\n\n{{ @m.n }}\n")
        .run("build")
        .exits(0);
    assert!(site.has("public/data/m/index.html") && site.has("public/data/m.json"));
    site.write("content/en/data/m.json", "{}")
        .write("content/en/other.md", "[Mine](data/m.json)\n")
        .run("check")
        .exits(1)
        .says("content/modules/m.toml and content/en/data/m.json");
}

#[test]
fn a_redirect_is_made_in_each_language_and_finds_its_heading_there() {
    let rules = "[redirects]\n'old/path/' = 'guide/setup.md#on-linux'\n'was/README.md' = 'guide/'\n\
                 '/once.html' = 'contact.md'\n'/de/alt/' = 'contact.md'\n\
                 'file' = 'manual.pdf'\n'away' = 'https://example.com/a?b#c'\n";
    for (setting, en, up) in [("", "en/", "../"), ("source_at_root = true\n", "", "")] {
        let site = guide(&format!("{setting}{rules}"));
        site.write("content/en/manual.pdf", "PDF");
        site.run("build").exits(0);
        let setup = format!("{up}../../{en}guide/setup/#on-linux");
        assert_leads(&site, &format!("{en}old/path/index.html"), &setup);
        let german = "../../../de/guide/setup/#unter-linux";
        assert_leads(&site, "de/old/path/index.html", german);
        assert_leads(&site, "de/was/index.html", "../../de/guide/");
        assert_leads(&site, "once.html", &format!("./{en}contact/"));
        assert_leads(&site, "de/alt/index.html", "../../de/contact/");
        assert_leads(
            &site,
            "de/file/index.html",
            &format!("../../{en}manual.pdf"),
        );
        assert_leads(&site, "de/away/index.html", "https://example.com/a?b#c");
        assert!(site.has(&format!("public/{en}manual.pdf")) && !site.has("public/de/once.html"));
        assert_has(
            &site.read("public/de/old/path/index.html"),
            "rel=\"canonical\" href=\"https://example.org/de/guide/setup/\"",
        );
        assert_lacks(&site.read("public/sitemap.xml"), "old/path");
    }
}

#[test]
fn a_faulty_redirect_is_one_error_at_its_line() {
    for (rule, message) in [
        ("old = 'guide/setpu.md'", "did you mean `guide/setup.md`?"),
        ("old = 'guide/setup.md#on-linus'", "has no anchor"),
        ("old = 'draft.md'", "is a draft"),
        ("old = 'javascript:alert(1)'", "there is no page or file"),
        ("old = 5", "does not fit here"),
        ("contact = 'index.md'", "takes an address that is in use"),
        ("older = 'index.md'", "takes an address that is in use"),
        ("guide = 'guide/'", "a redirect leads to this address"),
        ("'../old' = 'index.md'", "cannot be an address"),
        ("'old#part' = 'index.md'", "cannot be an address"),
        ("'/en/*' = 'index.md'", "list each address by itself"),
        (
            "'/x/' = 'https://example.org/x/'",
            "a redirect leads to this address",
        ),
    ] {
        let site = guide(&format!("source_at_root = true\n[redirects]\n{rule}\n"));
        site.write("content/en/draft.md", "+++\ndraft = true\n+++\n")
            .write("content/en/a.md", "+++\naliases = 'older'\n+++\n");
        let run = site.run("check").exits(1).says(message);
        let line = if rule.starts_with("older") {
            "content/en/a.md:2:"
        } else {
            "content/site.toml:8:"
        };
        let run = run.says(line);
        assert_eq!(run.stderr.matches("error[").count(), 1, "{}", run.stderr);
    }
}

#[test]
fn a_page_that_nobody_wrote_gives_way_to_a_redirect_or_a_static_file() {
    let site = guide("source_at_root = true\n[redirects]\n'guide/' = 'guide/setup.md'\n");
    std::fs::remove_file(site.path("content/en/index.md")).unwrap();
    site.write("static/index.html", "Mine")
        .run("build")
        .exits(0);
    assert_eq!(site.read("public/index.html"), "Mine");
    assert_leads(&site, "de/guide/index.html", "../../de/guide/setup/");
    assert_lacks(&site.read("public/sitemap.xml"), "guide/</loc>");
    site.write("content/en/index.md", "# Home\n")
        .run("check")
        .exits(1)
        .says("static/index.html and content/en/index.md");
}

#[test]
fn the_preview_follows_a_change_of_addresses() {
    let site = guide("[redirects]\nold = 'guide/setup.md#on-linux'\n");
    let preview = Preview::start(&site, "");
    preview.shows("/en/guide/", "Setup");
    site.edit("content/site.toml", "[red", "source_at_root = true\n[red");
    preview.shows("/guide/setup/", "On Linux");
    preview.shows("/en/guide/", "HTTP/1.1 404");
    site.edit("content/de/guide/setup.md", "Unter", "Auf");
    preview.shows("/de/old/", "#auf-linux");

    // The folder's list of pages and the page that takes its place have the same name and title.
    site.write("content/en/guide/index.md", "Words\n");
    preview.shows("/guide/", "Words");
}
