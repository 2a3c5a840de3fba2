//! Modules whose facts come from a JSON, TOML or CSV file.

use serde_json::json;

use crate::support::{Site, assert_has};

const CSV: &str = "city,runs,seconds\nZürich,1200,0.5\nKraków,30,2.25\n";

fn site_with(name: &str, bytes: impl AsRef<[u8]>) -> Site {
    let site = Site::new(&["en"]);
    site.write(&format!("content/modules/{name}"), bytes);
    site.write("content/modules/m.toml", format!("data = \"{name}\"\n"));
    site.write(
        "content/en/m.md",
        "# Runs\n\n{{ rows.0.city }} had {{ rows.0.runs }}.\n",
    );
    site
}

#[test]
fn every_format_and_way_of_saving_gives_the_same_rows() {
    let rows = json!([{"city": "Zürich", "runs": 1200, "seconds": 0.5}, {"city": "Kraków", "runs": 30, "seconds": 2.25}]);
    let toml = "[[rows]]\ncity = 'Zürich'\nruns = 1_200\nseconds = 0.5\n[[rows]]\ncity = 'Kraków'\nruns = 30\nseconds = 2.25\n";
    let german = "Läufe;;;\n;;;\ncity;runs;seconds;\nZürich;1.200;0,5;\nKraków;30;2,25;\n;;;\n";
    for (name, text) in [
        ("a.json", format!("{rows:#}")),
        ("../../data/a.toml", toml.to_owned()),
        ("a.CSV", CSV.to_owned()),
        ("a.tsv", CSV.replace(',', "\t")),
        ("a.csv", german.to_owned()),
    ] {
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let old_mac = text.trim_end().replace('\n', "\r").replace('ü', "u\u{308}");
        for bytes in [
            text.into_bytes(),
            windows.into_bytes(),
            utf16,
            old_mac.into_bytes(),
        ] {
            assert_eq!(
                site_with(name, bytes)
                    .run("facts m --json")
                    .succeeds_cleanly()
                    .json()["rows"],
                rows,
                "{name}"
            );
        }
    }
}

#[test]
fn a_claim_about_a_table_stops_the_build_when_the_table_changes() {
    let site = site_with("a.csv", CSV);
    let rules = "[values]\ntotal = 'sum(columns.runs)'\n[claims]\nquick = 'rows.all(row, row.seconds < 3.0)'\n";
    site.write("content/modules/m.toml", format!("data = 'a.csv'\n{rules}"));
    site.write(
        "content/en/m.md",
        "# Runs\n\nAll {{ total }} were [quick](claim:quick).\n",
    )
    .run("build")
    .exits(0);
    assert_has(&site.read("public/en/m/index.html"), "All 1230 were");
    site.edit("content/modules/a.csv", "2.25", "3")
        .run("build")
        .exits(1)
        .says("quick");
}

#[test]
fn a_fault_is_shown_at_its_line_and_nothing_else_is_reported() {
    let cases: [(&str, &[u8], &str, &str); 7] = [
        ("a.csv", b"city;runs\nBern;1.200\n", ":2:6", "1200"),
        (
            "a.csv",
            b"city,runs\nBern,1\nGenf,many\n",
            ":3:6",
            "not a number",
        ),
        ("a.csv", b"city,runs\nZ\xfcrich,1\n", ":2:2", "not UTF-8"),
        (
            "a.csv",
            b"city,runs\n<<<<<<< HEAD\nBern,1\n",
            ":2:1",
            "conflict",
        ),
        ("a.json", b"[\n 9223372036854775808]", ":2:2", "64 bits"),
        (
            "../../a.toml",
            b"\nrows = nan",
            ":2:8",
            "not a finite number",
        ),
        ("a.xls", b"text", "", ".csv"),
    ];
    for (name, bytes, place, words) in cases {
        let site = site_with(name, bytes);
        let place = format!("{}{place}", name.trim_start_matches("../"));
        site.run("build")
            .exits(1)
            .says(&place)
            .says(words)
            .never_says("m.md");
        assert!(!site.has("public"));
    }
}

#[test]
fn the_limits_are_named() {
    let site = site_with("a.json", "[".repeat(10_000));
    site.run("check").exits(1).says("limit of 100");
    let file = std::fs::File::create(site.path("content/modules/a.json")).unwrap();
    file.set_len((64 << 20) + 1).unwrap();
    site.run("check").exits(1).says("limit of 64 MiB");
}

#[test]
fn the_deepest_data_that_is_allowed_builds() {
    let deep = format!("{}{}", "[".repeat(99), "]".repeat(99));
    let site = site_with(
        "a.json",
        format!("[{{\"city\": \"<Bern>\", \"runs\": 9223372036854775807}}, {deep}]"),
    );
    site.run("build").succeeds_cleanly();
    assert_has(
        &site.read("public/en/m/index.html"),
        "&lt;Bern&gt; had 9,223,372,036,854,775,807.",
    );
}
