//! Times `proofpress facts` on large knapsack cargos, and reads its peak memory from GNU time.

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

const RUNS: usize = 3;
const SITE: &str =
    "format = 2\ntitle = \"Bench\"\nbase_url = \"https://example.org/\"\nlanguages = [\"en\"]\n";

/// The number of items and the capacity of each cargo.
const SIZES: [(u64, u64); 2] = [(48, 5_000_000), (1000, 10_000)];

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<()> {
    println!(
        "| Items | Capacity | Values | Best value | Time | Peak memory |\n|---|---|---|---|---|---|"
    );
    for (items, capacity) in SIZES {
        let mut state = 753;
        let mut list = |max| {
            (0..items)
                .map(|_| 1 + next_random(&mut state) % max)
                .collect::<Vec<_>>()
        };
        // About half of the items fit.
        let weights = list(4 * capacity / items);
        let random = list(1_000_000);
        // Where values equal weights, no subset outdoes a heavier one, and the whole table must be
        // filled.
        for (label, values) in [("random", &random), ("equal to weights", &weights)] {
            let site = tempfile::tempdir()?;
            write_site(site.path(), capacity, &weights, values)?;
            let mut runs = (0..RUNS)
                .map(|_| run(site.path()))
                .collect::<Outcome<Vec<_>>>()?;
            runs.sort_by(|left, right| left.seconds.total_cmp(&right.seconds));
            let Run {
                best,
                seconds,
                mebibytes,
            } = runs[RUNS / 2];
            println!(
                "| {items} | {capacity} | {label} | {best} | {seconds:.3} s | {mebibytes:.0} MiB |"
            );
        }
    }
    Ok(())
}

/// Steps Knuth's linear congruential generator, and drops its weak low bits.
fn next_random(state: &mut u64) -> u64 {
    *state = state
        .wrapping_mul(6_364_136_223_846_793_005)
        .wrapping_add(1_442_695_040_888_963_407);
    *state >> 33
}

fn write_site(site: &Path, capacity: u64, weights: &[u64], values: &[u64]) -> Outcome<()> {
    fs::create_dir_all(site.join("content/modules"))?;
    fs::create_dir_all(site.join("content/en"))?;
    fs::write(site.join("content/site.toml"), SITE)?;
    fs::write(site.join("content/en/large.md"), "# A large cargo\n")?;
    let cargo = format!("capacity = {capacity}\nweights = {weights:?}\nvalues = {values:?}\n");
    Ok(fs::write(
        site.join("content/modules/large.toml"),
        format!("solver = \"knapsack\"\n[input.cargos.a]\n{cargo}"),
    )?)
}

#[derive(Clone, Copy)]
struct Run {
    best: u64,
    seconds: f64,
    mebibytes: f64,
}

fn run(site: &Path) -> Outcome<Run> {
    let peak = site.join("peak");
    let start = Instant::now();
    let output = Command::new("time")
        .args(["--format=%M", "--output"])
        .arg(&peak)
        .args([
            env!("CARGO_BIN_EXE_proofpress"),
            "facts",
            "large",
            "--json",
            "--site",
        ])
        .arg(site)
        .output()
        .map_err(|error| format!("this benchmark needs GNU time: {error}"))?;
    let seconds = start.elapsed().as_secs_f64();
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    let facts: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    let best = facts["cargos"]["a"]["optimal"]["value"]
        .as_u64()
        .ok_or("the facts have no optimal value")?;
    Ok(Run {
        best,
        seconds,
        mebibytes: fs::read_to_string(peak)?.trim().parse::<f64>()? / 1024.0,
    })
}
