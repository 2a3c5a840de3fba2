//! `build --as-version`.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::frozen::copy_of;
use crate::support::{Site, assert_has, assert_lacks, files_in};

fn site() -> Site {
    let site = Site::new(&["en"]);
    site.edit(
        "content/site.toml",
        "search",
        "source_at_root = true\nllms_txt = true\nsearch",
    )
    .write("content/en/index.md", "# Home\n")
    .write("content/en/guide.md", "# Guide\n\nOld.\n");
    site
}

fn folder(site: &Site, name: &str) -> BTreeMap<String, Vec<u8>> {
    let files = files_in(&site.path(&format!("public/{name}")));
    assert!(!files.is_empty(), "{name}");
    files
}

fn listed(site: &Site) -> Value {
    serde_json::from_str(&site.read("public/versions.json")).unwrap()
}

#[track_caller]
fn assert_leads(site: &Site, from: &str, to: &str) {
    let page = site.read(&format!("public/{from}index.html"));
    assert_has(&page, &format!("content=\"0; url={to}\""));
}

fn with_notice(site: &Site) -> Vec<String> {
    let sheet = site.read("public/versions.css");
    sheet
        .split('"')
        .skip(1)
        .step_by(2)
        .map(String::from)
        .collect()
}

#[test]
fn a_new_version_takes_the_root_and_the_alias_and_leaves_the_old_one_alone() {
    let site = site();
    site.write("content/en/gone.md", "# Gone\n");
    site.run("build --as-version 1.9 --alias latest --alias lts")
        .succeeds_cleanly()
        .says("as version 1.9");
    assert!(with_notice(&site).is_empty());
    let old = [folder(&site, "1.9"), folder(&site, "lts")];

    std::fs::remove_file(site.path("content/en/gone.md")).unwrap();
    site.edit("content/en/guide.md", "Old", "New");
    site.run("build --as-version 1.10 --alias latest")
        .succeeds_cleanly();
    assert!(old == [folder(&site, "1.9"), folder(&site, "lts")]);
    let versions = json!([
        {"version": "1.10", "title": "1.10", "aliases": ["latest"]},
        {"version": "1.9", "title": "1.9", "aliases": ["lts"]},
    ]);
    assert_eq!(listed(&site), versions);
    assert_eq!(with_notice(&site), ["1.9"]);
    assert_leads(&site, "", "1.10/");
    assert_leads(&site, "guide/", "../1.10/guide/");
    assert_leads(&site, "latest/guide/", "../../1.10/guide/");
    assert_leads(&site, "lts/gone/", "../../1.9/gone/");
    assert!(!site.has("public/gone") && !site.has("public/latest/gone"));
    for (file, text) in [
        (
            "1.10/guide/index.html",
            "href=\"https://example.org/1.10/guide/\"",
        ),
        (
            "latest/guide/index.html",
            "href=\"https://example.org/1.10/guide/\"",
        ),
        ("robots.txt", "https://example.org/1.10/sitemap.xml"),
        ("llms.txt", "https://example.org/1.10/guide/index.md"),
        ("latest/guide/index.md", "New."),
        ("404.html", "href=\"/1.10/assets/"),
        ("versions.html", "href=\"1.9/\""),
    ] {
        assert_has(&site.read(&format!("public/{file}")), text);
    }

    // Neither a fix to an old version nor a newer one without the alias takes the root.
    let current = [
        folder(&site, "1.10"),
        folder(&site, "latest"),
        folder(&site, "guide"),
    ];
    for version in ["1.9", "dev", "2.0"] {
        site.run(&format!("build --as-version {version}"))
            .succeeds_cleanly();
    }
    assert!(
        current
            == [
                folder(&site, "1.10"),
                folder(&site, "latest"),
                folder(&site, "guide")
            ]
    );
    assert_leads(&site, "", "1.10/");
    assert_eq!(with_notice(&site), ["1.9"]);
    assert!(!site.has("public/lts/gone"));
    site.run("build --as-version 2.0")
        .exits(0)
        .says("0 files written");
    site.write("content/en/guide.md", "+++\ndraft = true\n+++\n");
    site.run("build --as-version 2.0 --alias latest")
        .succeeds_cleanly();
    assert!(!site.has("public/guide"));
}

#[test]
fn a_plain_sites_addresses_lead_into_its_first_version() {
    let site = site();
    site.write("content/en/dev/notes.md", "# Notes\n");
    site.run("build").exits(0);
    site.write("public/CNAME", "mine");
    site.run("build --as-version 1.0").succeeds_cleanly();
    assert_leads(&site, "dev/notes/", "../../1.0/dev/notes/");
    assert!(!site.has("public/assets") && site.has("public/CNAME"));

    // A version's name wins over a page's, and is then left alone.
    site.run("build --as-version dev").succeeds_cleanly();
    assert!(site.has("public/dev/dev/notes") && !site.has("public/dev/notes"));
    let dev = folder(&site, "dev");
    site.run("build --as-version 1.1").succeeds_cleanly();
    assert!(dev == folder(&site, "dev"));
}

#[test]
fn what_is_refused_changes_nothing() {
    let site = site();
    site.run("build --as-version 1.0 --alias latest").exits(0);
    site.write("public/mine/guide/index.html", "Mine")
        .write("public/file", "Mine");
    let before = site.published();
    let long = format!("--as-version {}", "1".repeat(65));
    for (flags, status, words) in [
        ("--as-version ../x", 2, "it names a folder"),
        ("--as-version release/1.2", 2, "it names a folder"),
        ("--as-version .git", 2, "it names a folder"),
        ("--as-version 2. ", 2, "it names a folder"),
        ("--as-version=", 2, "it names a folder"),
        (
            "--as-version 2 --alias versions.json",
            2,
            "ends like a file",
        ),
        (&long, 2, "at most 64"),
        ("--alias latest", 2, "--as-version"),
        (
            "--as-version latest",
            1,
            "`latest` is an alias of version 1.0",
        ),
        ("--as-version 2 --alias 1.0", 1, "`1.0` is a version"),
        ("--as-version 2 --alias 2", 1, "`2` is a version"),
        ("--as-version 2 --alias Latest", 1, "letter case"),
        ("--as-version 2 --alias mine", 1, "no build wrote this file"),
        ("--as-version file", 1, "a file or a link"),
        ("", 1, "holds versions"),
    ] {
        site.run(&format!("build {flags}"))
            .exits(status)
            .says(words);
        assert!(
            site.published() == before && !site.has("public/2"),
            "{flags}"
        );
    }
    for (text, words) in [
        ("[\n{\"version\": 1}]", "versions.json:2"),
        (
            r#"[{"version": "2", "title": "", "aliases": ["../content"]}]"#,
            "no name of a folder",
        ),
    ] {
        site.write("public/versions.json", text);
        site.run("build --as-version 2").exits(1).says(words);
        assert_eq!(site.read("public/versions.json"), text);
    }
}

/// Returns a site whose output is as mike leaves it, with `latest` as a copy of 1.0 and `stable` as redirects.
fn after_mike() -> Site {
    let site = site();
    let list = json!([
        {"version": "dev", "title": "dev", "aliases": [], "properties": {"hidden": true}},
        {"version": "1.0", "title": "1.0 (LTS)", "aliases": ["stable", "latest"]},
    ]);
    site.write(
        "public/versions.json",
        format!("\u{feff}{list:#}\n").replace('\n', "\r\n"),
    )
    .write("public/.nojekyll", "")
    .write("public/index.html", "<a href=\"latest/\">latest/</a>");
    for name in ["dev", "1.0", "latest", "stable"] {
        site.write(&format!("public/{name}/index.html"), "By mike")
            .write(&format!("public/{name}/old/index.html"), "By mike");
    }
    site
}

#[test]
fn mikes_versions_are_kept_and_its_aliases_move() {
    let site = after_mike();
    let kept = ["dev", "1.0", "stable"].map(|name| folder(&site, name));
    site.run("build --as-version 2.0 --alias latest")
        .succeeds_cleanly();
    assert!(kept == ["dev", "1.0", "stable"].map(|name| folder(&site, name)));
    let versions = json!([
        {"version": "dev", "title": "dev", "aliases": [], "properties": {"hidden": true}},
        {"version": "2.0", "title": "2.0", "aliases": ["latest"]},
        {"version": "1.0", "title": "1.0 (LTS)", "aliases": ["stable"]},
    ]);
    assert_eq!(listed(&site), versions);
    assert_leads(&site, "latest/", "../2.0/");
    assert!(!site.has("public/latest/old") && site.has("public/.nojekyll"));
    assert_eq!(
        site.read("public/index.html"),
        "<a href=\"latest/\">latest/</a>"
    );
    assert_lacks(&site.read("public/versions.html"), "dev/");

    site.write("public/index.html", "<a href=\"1.0/\">1.0/</a>");
    site.run("build --as-version dev")
        .exits(0)
        .says("not led to version 2.0");
    assert!(site.has("public/dev/guide") && !site.has("public/dev/old"));
}

#[cfg(unix)]
#[test]
fn an_alias_that_is_a_link_is_turned_and_never_followed() {
    let site = after_mike();
    std::fs::remove_dir_all(site.path("public/latest")).unwrap();
    for name in ["latest", "unlisted"] {
        std::os::unix::fs::symlink("1.0", site.path(&format!("public/{name}"))).unwrap();
    }
    let old = folder(&site, "1.0");
    for flags in ["unlisted", "2.0 --alias unlisted"] {
        site.run(&format!("build --as-version {flags}"))
            .exits(1)
            .says("a file or a link");
    }
    site.run("build --as-version 2.0 --alias latest")
        .succeeds_cleanly();
    let target = std::fs::read_link(site.path("public/latest")).unwrap();
    assert_eq!(target.to_str(), Some("2.0"));
    assert!(old == folder(&site, "1.0"));
}

#[test]
fn versions_that_are_built_at_once_are_all_listed() {
    let site = site();
    let start = |number| {
        site.command(&format!("build -q --as-version {number}"))
            .spawn()
            .unwrap()
    };
    for mut build in [1, 2, 3, 4].map(start) {
        assert!(build.wait().unwrap().success());
    }
    assert_eq!(with_notice(&site), ["3", "2", "1"]);
    assert_leads(&site, "guide/", "../4/guide/");
}

#[test]
fn the_frozen_version_gets_its_notice_from_a_later_build() {
    let site = copy_of("versions-1");
    let old = folder(&site, "1.0");
    site.run("build --as-version 2.0 --alias latest")
        .succeeds_cleanly();
    assert!(old == folder(&site, "1.0"));
    let page = site.read("public/1.0/index.html");
    assert_has(&page, "href=\"./../versions.css\"");
    assert_has(&page, "data-version-notice=\"1.0\" hidden");
    let rule = "[hidden][data-version-notice=\"1.0\"] { display: block !important; }";
    assert_has(&site.read("public/versions.css"), rule);
    assert_leads(&site, "latest/", "../2.0/");
    assert!(!site.has("public/latest/gone") && !site.has("public/gone"));
}

#[test]
fn mkdocs_names_the_alias_of_the_current_version() {
    let site = Site::blank();
    let config = "site_name: A\nplugins:\n- mike:\n    canonical_version: stable\nextra:\n  version:\n    provider: mike\n    default: stable\n";
    site.write("mkdocs.yml", config)
        .write("docs/index.md", "# A\n");
    site.run("build --out public --as-version 1.0 --alias stable")
        .succeeds_cleanly()
        .says("`canonical_version` of mike is not carried out")
        .never_says("extra.version");
    site.run("build --out public --as-version 2.0").exits(0);
    assert_leads(&site, "", "1.0/");
}
