//! What a command costs, and the table that the results are printed in.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

pub(crate) const PROOFPRESS: &str = env!("CARGO_BIN_EXE_proofpress");
pub(crate) const ROUNDS: usize = 5;

#[derive(Clone, Copy)]
pub(crate) struct Cost {
    pub wall: f64,
    pub processor: f64,
    pub mebibytes: f64,
}

impl Cost {
    /// The cost of running this and then `next`.
    pub(crate) fn then(self, next: Self) -> Self {
        Self {
            wall: self.wall + next.wall,
            processor: self.processor + next.processor,
            mebibytes: self.mebibytes.max(next.mebibytes),
        }
    }
}

/// The program that the variable of this name in capitals gives, or else the one on PATH.
pub(crate) fn program(name: &str) -> String {
    std::env::var(name.to_uppercase()).unwrap_or_else(|_| name.to_owned())
}

pub(crate) fn write(root: &Path, path: &str, text: &str) {
    let file = root.join(path);
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(file, text).unwrap();
}

pub(crate) fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Runs `round` several times, so that all its commands meet the same moods of the machine, and gives their medians.
pub(crate) fn medians<const N: usize>(round: impl FnMut(usize) -> [Cost; N]) -> [Cost; N] {
    let rounds: Vec<[Cost; N]> = (0..ROUNDS).map(round).collect();
    std::array::from_fn(|at| {
        let of = |part: fn(&Cost) -> f64| median(rounds.iter().map(|all| part(&all[at])).collect());
        Cost {
            wall: of(|cost| cost.wall),
            processor: of(|cost| cost.processor),
            mebibytes: of(|cost| cost.mebibytes),
        }
    })
}

pub(crate) fn measure(site: &Path, words: &[&str]) -> Cost {
    measure_saying(site, words, "")
}

/// The command must succeed and print `expected`.
fn measure_saying(site: &Path, words: &[&str], expected: &str) -> Cost {
    let (cost, succeeded, printed) = attempt(site, words);
    assert!(succeeded && printed.contains(expected), "{printed}");
    cost
}

/// Returns what a command costs, whether it succeeds, and its standard error.
pub(crate) fn attempt(site: &Path, words: &[&str]) -> (Cost, bool, String) {
    // What the last run wrote must not be flushed at this one's expense.
    Command::new("sync").status().unwrap();
    let start = Instant::now();
    let output = Command::new("time")
        .args(["-f", "%U %S %M"])
        .args(words)
        .current_dir(site)
        .output()
        .expect("GNU time is installed");
    let wall = start.elapsed().as_secs_f64();
    let printed = String::from_utf8_lossy(&output.stderr);
    let numbers = printed.lines().last().unwrap().split(' ');
    let numbers: Vec<f64> = numbers.map(|number| number.parse().unwrap()).collect();
    let cost = Cost {
        wall,
        processor: numbers[0] + numbers[1],
        mebibytes: numbers[2] / 1024.0,
    };
    (cost, output.status.success(), printed.into_owned())
}

pub(crate) fn build(site: &Path, out: &str) -> Cost {
    measure(site, &[PROOFPRESS, "build", "--strict", "--out", out])
}

/// Builds into a folder that is up to date.
pub(crate) fn build_again(site: &Path, out: &str) -> Cost {
    let words = [PROOFPRESS, "build", "--strict", "--out", out];
    measure_saying(site, &words, ": 0 files written")
}

pub(crate) fn print_costs(title: &str, rows: &[(&str, Cost)]) {
    println!("\n| {title} | Processor | Wall | Peak memory |\n|---|--:|--:|--:|");
    for (what, cost) in rows {
        println!(
            "| {what} | {:.2} s | {:.2} s | {:.0} MiB |",
            cost.processor, cost.wall, cost.mebibytes
        );
    }
}

pub(crate) fn print_ratios(rows: &[(&str, f64, f64)]) {
    println!("\n| | Measured | Against | Ratio |\n|---|--:|--:|--:|");
    for (what, measured, against) in rows {
        let ratio = measured / against;
        println!("| {what} | {measured:.3} | {against:.3} | {ratio:.2} |");
    }
}
