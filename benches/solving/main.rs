//! Times the whole of `proofpress facts` on large Nim spaces, side by side with two plain solvers,
//! and then on heap games.
//!
//! Run it with `cargo bench --bench solving`. It prints Markdown tables, and fails if the answers
//! differ. The cost of a `rule` is also measured for the build of proofpress that BASELINE names, if any.

mod heap_games;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs};

use serde_json::{Value, json};

struct Case {
    heaps: u32,
    max: u64,
    baseline: &'static str,
    least_ratio: f64,
    most_mebibytes: Option<f64>,
    rounds: u32,
}

const CASES: [Case; 3] = [
    Case {
        heaps: 4,
        max: 255,
        baseline: "sweep",
        least_ratio: 4.0,
        most_mebibytes: Some(256.0),
        rounds: 5,
    },
    Case {
        heaps: 6,
        max: 15,
        baseline: "sweep",
        least_ratio: 4.0,
        most_mebibytes: None,
        rounds: 25,
    },
    Case {
        heaps: 10,
        max: 5,
        baseline: "moves",
        least_ratio: 100.0,
        most_mebibytes: None,
        rounds: 3,
    },
];

fn main() {
    // `cargo test --all-targets` runs benchmarks too, unoptimised and without this flag.
    if !env::args().any(|argument| argument == "--bench") {
        return;
    }
    let scratch = tempfile::tempdir().expect("a temporary directory");
    let baseline = compile_baseline(scratch.path());
    println!("| Space | proofpress | Peak memory | Baseline | Its time | Ratio | Target | Met |");
    println!("|---|--:|--:|---|--:|--:|---|---|");
    for case in &CASES {
        write_site(scratch.path(), case);
        println!("{}", measure(case, scratch.path(), &baseline));
    }
    println!();
    heap_games::print_table(scratch.path(), &baseline);
}

/// Compiles the baselines for the current processor. The product is not compiled that way, since
/// one binary has to run everywhere.
fn compile_baseline(directory: &Path) -> PathBuf {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/solving/baseline.rs");
    let binary = directory
        .join("baseline")
        .with_extension(env::consts::EXE_EXTENSION);
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    run(rustc
        .args(["--edition", "2024", "-O", "-C", "target-cpu=native", "-o"])
        .arg(&binary)
        .arg(source));
    binary
}

fn write_site(site: &Path, case: &Case) {
    let module = format!(
        "solver = \"nim\"\n\n[input.spaces.big]\nheaps = {}\nmax = {}\n",
        case.heaps, case.max
    );
    write_module(site, &module);
}

fn write_module(site: &Path, module: &str) {
    let settings =
        "format = 2\ntitle = \"x\"\nbase_url = \"https://example.org/\"\nlanguages = [\"en\"]\n";
    for (name, text) in [
        ("site.toml", settings),
        ("en/big.md", "# Big\n"),
        ("modules/big.toml", module),
    ] {
        let path = site.join("content").join(name);
        fs::create_dir_all(path.parent().expect("a folder"))
            .expect("the site's folders can be made");
        fs::write(path, text).expect("the site can be written");
    }
}

/// Takes the best time of each program over alternating runs, and returns the table's row.
fn measure(case: &Case, site: &Path, baseline: &Path) -> String {
    let mut product = Command::new(env!("CARGO_BIN_EXE_proofpress"));
    product.args(["facts", "big", "--json", "--site"]).arg(site);
    let mut baseline = Command::new(baseline);
    baseline.args([
        case.baseline,
        &case.heaps.to_string(),
        &case.max.to_string(),
    ]);

    let mut product_time = Duration::MAX;
    let mut baseline_time = Duration::MAX;
    for _ in 0..case.rounds {
        let facts = run_timed(&mut product, &mut product_time);
        let expected = run_timed(&mut baseline, &mut baseline_time);
        let counts = json!(
            ["normal", "misere"].map(|play| &facts["spaces"]["big"][play]["by_winning_moves"])
        );
        assert_eq!(
            counts, expected,
            "proofpress and `{}` disagree",
            case.baseline
        );
    }

    let ratio = baseline_time.div_duration_f64(product_time);
    let peak = usage(&product).map(|(_, peak)| peak);
    let met = match (case.most_mebibytes, peak) {
        _ if ratio < case.least_ratio => "no",
        (Some(most), Some(peak)) if peak >= most => "no",
        (Some(_), None) => "memory unknown",
        _ => "yes",
    };
    let milliseconds = |time: Duration| format!("{:.1} ms", time.as_secs_f64() * 1e3);
    let memory_target = case
        .most_mebibytes
        .map(|most| format!(", under {most} MiB"))
        .unwrap_or_default();
    let cells = [
        format!("{} heaps of 0–{}", case.heaps, case.max),
        milliseconds(product_time),
        peak.map_or("needs GNU time".into(), |peak| format!("{peak:.0} MiB")),
        format!("`{}`", case.baseline),
        milliseconds(baseline_time),
        format!("{ratio:.1}×"),
        format!("{}×{memory_target}", case.least_ratio),
        met.into(),
    ];
    format!("| {} |", cells.join(" | "))
}

/// Runs `command`, lowers `best` to its time and returns its JSON.
fn run_timed(command: &mut Command, best: &mut Duration) -> Value {
    let start = Instant::now();
    let output = run(command);
    *best = start.elapsed().min(*best);
    serde_json::from_slice(&output).expect("the output is JSON")
}

fn run(command: &mut Command) -> Vec<u8> {
    let output = command
        .output()
        .unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    assert!(
        output.status.success(),
        "{command:?} failed:\n{}",
        String::from_utf8_lossy(&output.stderr)
    );
    output.stdout
}

/// Returns the processor seconds and the peak MiB of a separate run, so that GNU time's start-up is in no timing.
fn usage(command: &Command) -> Option<(f64, f64)> {
    let output = Command::new("time")
        .args(["-f", "%U %S %M"])
        .arg(command.get_program())
        .args(command.get_args())
        .output();
    let report = String::from_utf8(output.ok()?.stderr).ok()?;
    let mut numbers = report.lines().last()?.split(' ');
    let mut next = || numbers.next()?.parse::<f64>().ok();
    Some((next()? + next()?, next()? / 1024.0))
}
