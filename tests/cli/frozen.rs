//! The sites that earlier releases stored, in `tests/frozen/`.
//!
//! `tests/released/` has what release 0.1.0 made of each: every address with its ids, the facts of
//! each module, and the state of each translation. Never edit a frozen site: a new stored form gets a new folder.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::Value;

use crate::support::{Site, assert_has, assert_lacks, files_in};

pub(crate) fn copy_of(name: &str) -> Site {
    let site = Site::blank();
    let frozen = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen");
    for (path, bytes) in files_in(&frozen.join(name)) {
        site.write(&path, bytes);
    }
    site
}

/// Upgrades a site, and sees that a dry run and a second run change nothing.
#[track_caller]
pub(crate) fn upgrade(site: &Site) -> String {
    let before = files_in(&site.path(""));
    let planned = site.run("upgrade --dry-run").exits(0).stdout;
    assert!(files_in(&site.path("")) == before);
    assert_eq!(site.run("upgrade").exits(0).stdout, planned);
    let after = files_in(&site.path(""));
    for path in before.keys().chain(after.keys()) {
        let is_listed = planned.contains(path.as_str());
        assert!(is_listed || before.get(path) == after.get(path), "{path}");
    }
    assert_eq!(site.run("upgrade").exits(0).stdout, "");
    assert!(files_in(&site.path("")) == after);
    planned
}

/// Tells whether `new` has all of `old`. A later release may add facts and fields.
fn has_all(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (_, Value::Object(old)) => old.iter().all(|(key, old)| has_all(&new[key], old)),
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| has_all(new, old))
        }
        _ => new == old,
    }
}

#[track_caller]
fn assert_is_as_released(site: &Site, released: &str) {
    let released: Value = serde_json::from_str(released).unwrap();
    for (address, ids) in released["addresses"].as_object().unwrap() {
        let page = site.read(&format!("public/{address}"));
        let found: BTreeSet<&str> = page
            .split(" id=\"")
            .filter_map(|rest| rest.split('"').next())
            .collect();
        for id in ids.as_array().unwrap() {
            assert!(found.contains(id.as_str().unwrap()), "{address} lacks {id}");
        }
    }
    for (module, facts) in released["facts"].as_object().unwrap() {
        let today = site.run(&format!("facts {module} --json")).json();
        assert!(has_all(&today, facts), "{module}: {today}");
    }
    let states = site.run("status --json").json();
    assert!(has_all(&states, &released["states"]), "{states}");
}

#[test]
fn format_one_stops_until_it_is_upgraded_and_then_builds_over_its_old_output() {
    let site = copy_of("format-1");
    for command in ["build", "status", "facts nim", "accept ru --all"] {
        site.run(command)
            .exits(1)
            .says("site.toml:1:10")
            .says("`proofpress upgrade`");
    }
    upgrade(&site);
    site.run("build").exits(0);
    assert_is_as_released(&site, include_str!("../released/format-1.json"));
    for (path, text) in [
        ("en/nim", "1092\u{a0}positions"),
        ("en/nim", "0.82"),
        ("en/nim", "6-5-3, 7-4-3, and 7-5-2"),
        ("en/nim", "data-card=\"game\""),
        (
            "en/nim",
            "<footer>Frozen|en|nim|current|1092|math|Frozen word</footer>",
        ),
        ("ru/nim", "1092\u{a0}позиции"),
        ("ru/nim", "0,82"),
        ("en/guide/times", "2.9"),
        (
            "en/guide/times",
            "<th scope=\"col\" class=\"number\">Seconds</th>",
        ),
        ("en/textbook", "7 of 9"),
        ("en/code", "224 against 300"),
        ("en/cargo", "220 against 160"),
        ("en/old-times", "guide/times/"),
    ] {
        assert_has(&site.read(&format!("public/{path}/index.html")), text);
    }
    assert!(!site.has("public/en/gone") && site.has("public/CNAME"));
}

#[test]
fn format_two_is_the_same_after_an_upgrade() {
    let site = copy_of("format-2");
    upgrade(&site);
    site.run("build").exits(0);
    assert_is_as_released(&site, include_str!("../released/format-2.json"));
}

#[test]
fn format_two_builds_as_it_is() {
    let site = copy_of("format-2");
    site.run("build")
        .exits(0)
        .says("with 1 warning.")
        .says("1 page stale (speed)");
    let page = |path: &str| site.read(&format!("public/{path}/index.html"));
    for (path, text) in [
        ("en", "It takes 33.3% of the time"),
        ("en", "id=\"claim-@speed.faster\""),
        ("de", "Es braucht 33,3\u{a0}% der Zeit"),
        (
            "en/speed",
            "On September 1, 2026, in 2026, version 3.10 was",
        ),
        (
            "en/speed",
            "3000\u{a0}ms, of 1500\u{a0}runs with Rust 1.95.",
        ),
        ("en/speed", "<output>33.3%</output>"),
        ("en/speed", "https://example.org/edit/content/en/speed.md"),
        ("en/speed", "rel=\"next\" href=\"../../en/guide/\""),
        ("de/speed", "Am 1. September 2026, im Jahr 2026"),
        ("de/speed", "of 1500\u{a0}runs"),
        ("en/guide", "How it works"),
        ("en/guide", "Since 1999."),
        ("en/guide/blocks", "<a href=\"#frozen\">Theorem"),
        (
            "en/guide/blocks",
            "<mi>β</mi><mi>n</mi></msub><mo>=</mo><mn>2026</mn>",
        ),
        ("en/guide/blocks", "<a href=\"#best\">(1)</a>"),
        ("en/guide/blocks", "Another."),
        ("en/guide/blocks", ">main</span>"),
    ] {
        assert_has(&page(path), text);
    }
    assert_lacks(&page("de/speed"), "1.400");
    assert_lacks(&page("en/guide/blocks"), "Left out");
}
