//! The site in `examples/compressors`, and the page of the manual that goes through it.

use std::path::Path;

use serde_json::Value;

use crate::support::{Site, assert_has, files_in};

fn example() -> Site {
    let site = Site::blank();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/compressors");
    for (path, bytes) in files_in(&folder) {
        if !path.starts_with("public/") {
            site.write(&path, bytes);
        }
    }
    site
}

/// Returns each tool with the mean of its runs, the fastest first.
fn ranking(site: &Site) -> Vec<(String, f64)> {
    let export: Value = serde_json::from_str(&site.read("results/quick.json")).unwrap();
    let mut ranking = Vec::new();
    for result in export["results"].as_array().unwrap() {
        let times = result["times"].as_array().unwrap();
        let total: f64 = times.iter().filter_map(Value::as_f64).sum();
        let tool = result["parameters"]["tool"].as_str().unwrap();
        ranking.push((tool.to_owned(), total / times.len() as f64));
    }
    ranking.sort_by(|a, b| a.1.total_cmp(&b.1));
    ranking
}

#[test]
fn it_reports_the_runs_in_both_languages() {
    let site = example();
    site.run("build --strict").succeeds_cleanly();
    let ranking = ranking(&site);
    let [(fastest, best), .., (slowest, worst)] = &ranking[..] else {
        panic!("too few results");
    };
    let lead = format!("{:.1}", worst / best);
    assert_has(
        &site.read("public/en/index.html"),
        &format!("{fastest} is {lead} times as fast as {slowest}</h1>"),
    );
    assert_has(
        &site.read("public/de/index.html"),
        &format!("{fastest} ist {}-mal so schnell", lead.replace('.', ",")),
    );

    let report = site.read("public/en/speed/index.html");
    let rows = ranking.iter().map(|(tool, mean)| {
        let row = format!(r#"{tool}</th><td class="number">{mean:.3}"#);
        report.find(&row).expect(&row)
    });
    assert!(rows.is_sorted());
    // Each tool has two levels, in the drawing for a phone and in that for a desktop.
    assert_eq!(
        report.matches(r#"class="error-bar""#).count(),
        2 * 2 * ranking.len()
    );
    assert_has(&report, &format!("<span data-ratio>{lead}</span>"));
    assert_eq!(
        site.read("public/data/files/results/quick.json"),
        site.read("results/quick.json")
    );
}

#[test]
fn a_typed_number_or_results_that_refute_a_sentence_stop_it() {
    let site = example();
    site.edit("content/en/index.md", "{{ @speed.best_time }}", "38 ms");
    site.run("check").exits(1).says("[typed-number]");
    let site = example();
    site.write("results/thorough.json", site.read("results/quick.json"));
    site.run("check").exits(1).says("`all-slower` is false");
}

#[test]
fn the_manual_quotes_the_example_as_it_is() {
    let site = example();
    let files = site.read("content/modules/speed.toml") + &site.read("content/en/index.md");
    let blocks = include_str!("../../docs/benchmarks.md").split("```");
    let quoted = blocks.filter_map(|block| {
        block
            .strip_prefix("toml\n")
            .or(block.strip_prefix("markdown\n"))
    });
    let quoted: Vec<&str> = quoted.collect();
    assert!(!quoted.is_empty());
    for block in quoted {
        assert_has(&files, block);
    }
}
