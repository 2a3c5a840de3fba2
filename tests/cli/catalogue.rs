//! Our own site, the frozen one, and the one in the manual.

use crate::crawl::follow_every_link;
use crate::support::{Site, assert_has, assert_lacks, catalogue, files_in};

const LANGUAGES: [&str; 8] = ["en", "de", "ru", "uk", "fr", "es", "it", "pl"];
const MODULES: [&str; 6] = [
    "nim",
    "alpha-beta",
    "huffman",
    "knapsack",
    "wythoff",
    "kayles",
];

#[test]
fn six_modules_are_published_in_eight_languages_with_every_link_whole() {
    let site = catalogue();
    site.run("check --strict").succeeds_cleanly();
    let reached = follow_every_link(&site);
    assert_eq!(reached.len(), 1 + LANGUAGES.len() * (MODULES.len() + 2));
    for (language, module) in LANGUAGES
        .iter()
        .flat_map(|language| MODULES.map(|module| (language, module)))
    {
        let page = site.read(&format!("public/{language}/{module}/index.html"));
        for part in [
            "data-card=",
            "id=\"what-happens\"",
            "id=\"equations\"",
            "<math",
            "role=\"img\"",
            "id=\"evidence\"",
            "hreflang=\"pl\"",
        ] {
            assert_has(&page, part);
        }
        let settings: toml::Table = site
            .read(&format!("content/modules/{module}.toml"))
            .parse()
            .unwrap();
        let related = settings["related"].as_array().unwrap();
        assert_eq!(page.matches("class=\"tile\"").count(), related.len());
        assert!(
            module == "nim" || related.contains(&"nim".into()),
            "{module}"
        );
        assert_lacks(&page, " style=");
    }
    // The other spaces of three heaps lie within the largest, which leaves 128^3 + 8^4 + 6^5.
    assert_has(
        &site.read("public/en/nim/index.html"),
        "Checked on 2,109,024\u{a0}positions",
    );
    let states = site.run("status --json").json();
    assert!(
        states
            .as_array()
            .is_some_and(|rows| rows.len() == 7 * (MODULES.len() + 2)
                && rows.iter().all(|row| row["state"] == "current"))
    );
}

#[test]
fn the_bytes_are_the_same_at_any_thread_count_and_a_second_build_writes_nothing() {
    let site = catalogue();
    for (threads, out) in [("1", "public"), ("5", "other")] {
        assert!(
            site.command(&format!("build --quiet --out {out}"))
                .env("RAYON_NUM_THREADS", threads)
                .status()
                .unwrap()
                .success()
        );
    }
    assert!(site.published() == files_in(&site.path("other")));
    site.run("build")
        .succeeds_cleanly()
        .says(": 0 files written");
}

#[test]
fn numbers_plurals_and_charts_follow_the_module_in_every_language() {
    let site = catalogue();
    site.edit(
        "content/site.toml",
        "format = 2",
        "format = 2\nsearch = false",
    );
    // The positions with one winning move, as CLDR spells them, and the Russian form that goes with the count.
    for (max, spelled, form) in [(10, ["1092"; 8], "позиции"), (8, ["549"; 8], "позиций")]
    {
        site.edit(
            "content/modules/nim.toml",
            "max = 10\n",
            &format!("max = {max}\n"),
        )
        .run("build")
        .succeeds_cleanly();
        for (language, number) in LANGUAGES.iter().zip(spelled) {
            let page = site.read(&format!("public/{language}/nim/index.html"));
            assert_has(&page, &format!(">{number}</text>"));
            assert!(
                page.lines()
                    .any(|line| line.starts_with("<li>") && line.contains(number)),
                "{language}"
            );
            assert_eq!(
                page.contains(&format!(">{}</text>", spelled[0].replace("549", "1092"))),
                max == 10
            );
        }
        assert_has(
            &site.read("public/ru/nim/index.html"),
            &format!("{}\u{a0}{form}", spelled[2]),
        );
    }
    // A million positions need one more plural form in three of the languages, and the pages have it.
    site.edit(
        "content/modules/nim.toml",
        "three_heaps]\nheaps = 3\nmax = 8",
        "three_heaps]\nheaps = 3\nmax = 99",
    );
    site.run("build").succeeds_cleanly();
    for (language, million) in [
        ("fr", "1\u{202f}000\u{202f}000\u{a0}de positions"),
        ("es", "1.000.000\u{a0}de posiciones"),
        ("it", "1.000.000\u{a0}di posizioni"),
    ] {
        assert_has(
            &site.read(&format!("public/{language}/nim/index.html")),
            million,
        );
    }
}

#[test]
fn the_manuals_first_module_builds_and_fails_as_it_says() {
    let site = Site::blank();
    site.run("init .").exits(0);
    let manual = include_str!("../../docs/getting-started.md");
    let blocks: Vec<&str> = manual.split("```").collect();
    for pair in blocks.chunks_exact(2) {
        if let Some(path) = pair[0]
            .trim_end()
            .strip_suffix("`:")
            .and_then(|text| text.rsplit('`').next())
        {
            site.write(path, pair[1].split_once('\n').unwrap().1);
        }
    }
    site.run("build --strict").succeeds_cleanly();
    assert_has(&site.read("public/speed/index.html"), "3.4 times as fast");
    site.edit("content/modules/timings.csv", "1.2", "3.5")
        .run("build")
        .exits(1)
        .says("`newest-is-fastest` is false");
}
