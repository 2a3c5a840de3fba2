//! Times the solver `heap-game`: against a plain search, on a long period, and with a rule.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use serde_json::{Value, json};

use super::{run_timed, usage, write_module};

const PROOFPRESS: &str = env!("CARGO_BIN_EXE_proofpress");
const WYTHOFF: &str = "heaps = 2\nmax = 2047\nmoves = [[1, 0], [0, 1], [1, 1]]\nrepeat = true";
const POSITIONS: f64 = 2048.0 * 2048.0;
const RULES: [(&str, &str); 2] = [
    ("one comparison", "heaps[0] == heaps[1]"),
    (
        "Wythoff's formula",
        "[math.least(heaps)].all(a, [math.abs(heaps[0] - heaps[1])].all(n, \
         a * a <= n * (a + n) && (a + 1) * (a + 1) > n * (a + n + 1)))",
    ),
];
const LEAST_RATIO: f64 = 50.0;
const MOST_MEBIBYTES: f64 = 256.0;

struct Measured {
    facts: Value,
    time: Duration,
    peak: Option<f64>,
}

pub(crate) fn print_table(site: &Path, baseline: &Path) {
    println!("| Heap game | proofpress | Peak memory | Result |");
    println!("|---|--:|--:|---|");
    let wythoff = measure(site, WYTHOFF, 5);
    let comparison = against_plain_search(&wythoff, baseline);
    print_row("Wythoff, 2 heaps of 0–2047", &wythoff, &comparison);

    for (name, rule) in RULES {
        let keys = format!("{WYTHOFF}\nrule = '{rule}'");
        let with_rule = measure(site, &keys, 3);
        let mut cost = rule_cost(site, PROOFPRESS, &keys) + " of processor time more a position";
        if let Ok(other) = std::env::var("BASELINE") {
            cost += &format!("; BASELINE {}", rule_cost(site, &other, &keys));
        }
        print_row(
            &format!("the same, with {name} as its rule"),
            &with_rule,
            &cost,
        );
    }

    // Gangolli and Plambeck published this period.
    let octal = measure(site, "octal = '0.127'\nmax = 100000", 2);
    let period = json!([octal.facts["period"], octal.facts["period_from"]]);
    assert_eq!(period, json!([4, 46578]), "the period of 0.127");
    print_row("0.127, 0–100,000", &octal, "period 4 from 46,578, proved");
}

/// Writes the module of a game, and returns the command that solves it.
fn solving(site: &Path, program: &str, keys: &str) -> Command {
    let module = format!("solver = \"heap-game\"\n\n[input.games.big]\n{keys}\n");
    write_module(site, &module);
    let mut command = Command::new(program);
    command.args(["facts", "big", "--json", "--site"]).arg(site);
    command
}

/// Takes the best of three runs of Wythoff's game with its rule, and of three without.
fn rule_cost(site: &Path, program: &str, keys: &str) -> String {
    let [with, without] = [keys, WYTHOFF].map(|keys| {
        let command = solving(site, program, keys);
        let seconds = (0..3).map(|_| usage(&command).expect("GNU time is installed").0);
        seconds.fold(f64::MAX, f64::min)
    });
    format!("{:.0} ns", (with - without) / POSITIONS * 1e9)
}

fn measure(site: &Path, keys: &str, rounds: u32) -> Measured {
    let mut product = solving(site, PROOFPRESS, keys);
    let mut time = Duration::MAX;
    let mut facts = Value::Null;
    for _ in 0..rounds {
        facts = run_timed(&mut product, &mut time)["games"]["big"].take();
    }
    let peak = usage(&product).map(|(_, peak)| peak);
    Measured { facts, time, peak }
}

fn against_plain_search(wythoff: &Measured, baseline: &Path) -> String {
    let mut time = Duration::MAX;
    let mut baseline = Command::new(baseline);
    let expected = run_timed(baseline.args(["queen", "2", "2047"]), &mut time);
    let counts = ["normal", "misere"].map(|play| &wythoff.facts[play]["by_winning_moves"]);
    assert_eq!(json!(counts), expected, "proofpress and `queen` disagree");
    let ratio = time.div_duration_f64(wythoff.time);
    let met = match wythoff.peak {
        _ if ratio < LEAST_RATIO => "no",
        Some(peak) if peak >= MOST_MEBIBYTES => "no",
        Some(_) => "yes",
        None => "memory unknown",
    };
    format!(
        "{ratio:.0}× as fast as `queen`, which takes {:.1} s; \
         {LEAST_RATIO}× under {MOST_MEBIBYTES} MiB met: {met}",
        time.as_secs_f64()
    )
}

fn print_row(game: &str, measured: &Measured, result: &str) {
    let milliseconds = measured.time.as_secs_f64() * 1e3;
    let peak = measured.peak.map(|peak| format!("{peak:.0} MiB"));
    let peak = peak.unwrap_or("needs GNU time".into());
    println!("| {game} | {milliseconds:.1} ms | {peak} | {result} |");
}
