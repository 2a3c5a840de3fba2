//! Spaces that take minutes without optimisation. CI runs these tests on the release build:
//! `PROOFPRESS=target/release/proofpress cargo test --test cli full_size -- --ignored`.

use std::process::Command;

use serde_json::json;

use crate::support::{Run, Site, assert_has};

fn run(site: &Site, arguments: &[&str]) -> Run {
    let program = std::env::var_os("PROOFPRESS");
    let mut command = Command::new(program.unwrap_or(env!("CARGO_BIN_EXE_proofpress").into()));
    command.args(arguments).arg("--site").arg(site.path(""));
    Run::from(command.output().unwrap()).succeeds_cleanly()
}

#[test]
#[ignore = "slow unless PROOFPRESS names a release build"]
fn four_heaps_of_a_byte_have_the_known_counts() {
    let site = Site::new(&["en"]);
    let module = "solver = \"nim\"\ninput.spaces.all = { heaps = 4, max = 255 }\n";
    site.write("content/modules/nim.toml", module);
    assert_eq!(
        run(&site, &["facts", "nim", "--json"]).json()["spaces"]["all"]["normal"]["by_winning_moves"],
        json!([16_777_216, 2_139_095_040, 0, 2_139_095_040, 0])
    );
}

#[test]
#[ignore = "slow unless PROOFPRESS names a release build"]
fn the_catalogue_counts_each_of_its_positions_once() {
    let site = Site::copy_of(".");
    run(&site, &["build", "--strict"]);
    // The other spaces of three heaps lie within the largest, which leaves 1024^3 + 8^4 + 6^5.
    assert_has(
        &site.read("public/en/nim/index.html"),
        "1,073,753,696\u{a0}positions",
    );
}
