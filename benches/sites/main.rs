//! Builds generated sites with proofpress and with Hugo, side by side: `cargo bench --bench sites`.
//!
//! Needs GNU time, and `hugo` on PATH or in HUGO. The sites go to the temporary folder, which TMPDIR sets.

mod corpus;
mod serving;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use corpus::{Generator, generate};

const PROOFPRESS: &str = env!("CARGO_BIN_EXE_proofpress");
const ROUNDS: usize = 5;

#[derive(Clone, Copy)]
struct Cost {
    wall: f64,
    processor: f64,
    mebibytes: f64,
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn typical(costs: &[Cost]) -> Cost {
    let of = |part: fn(&Cost) -> f64| median(costs.iter().map(part).collect());
    Cost {
        wall: of(|cost| cost.wall),
        processor: of(|cost| cost.processor),
        mebibytes: of(|cost| cost.mebibytes),
    }
}

/// Also gives what the program printed.
fn measure(site: &Path, words: &[&str]) -> (Cost, String) {
    // What the last run wrote must not be flushed at this one's expense.
    Command::new("sync").status().unwrap();
    let start = Instant::now();
    let output = Command::new("time")
        .args(["-f", "%U %S %M"])
        .args(words)
        .current_dir(site)
        .output()
        .expect("GNU time is installed");
    let (wall, printed) = (
        start.elapsed().as_secs_f64(),
        String::from_utf8_lossy(&output.stderr).into_owned(),
    );
    assert!(output.status.success(), "{printed}");
    let numbers: Vec<f64> = printed
        .lines()
        .last()
        .unwrap()
        .split(' ')
        .map(|number| number.parse().unwrap())
        .collect();
    (
        Cost {
            wall,
            processor: numbers[0] + numbers[1],
            mebibytes: numbers[2] / 1024.0,
        },
        printed,
    )
}

fn main() {
    let hugo = std::env::var("HUGO").unwrap_or_else(|_| "hugo".into());
    let scratch = tempfile::tempdir().unwrap();
    let site = |name: &str, generator, pages, sections, search| -> PathBuf {
        let root = scratch.path().join(name);
        generate(&root, generator, pages, sections, search);
        if generator == Generator::Proofpress {
            measure(&root, &[PROOFPRESS, "accept", "--all"]);
        }
        root
    };
    let ours = [1000, 10_000].map(|pages| {
        site(
            &format!("ours-{pages}"),
            Generator::Proofpress,
            pages,
            4,
            false,
        )
    });
    let theirs = [1000, 10_000]
        .map(|pages| site(&format!("hugo-{pages}"), Generator::Hugo, pages, 4, false));
    let long = [400, 4000].map(|sections| {
        site(
            &format!("long-{sections}"),
            Generator::Proofpress,
            8,
            sections,
            false,
        )
    });
    let build = |site: &Path, round: usize| {
        measure(
            site,
            &[
                PROOFPRESS,
                "build",
                "--strict",
                "--out",
                &format!("out-{round}"),
            ],
        )
    };

    let mut rounds: [Vec<Cost>; 7] = Default::default();
    for round in 0..ROUNDS {
        let out = format!("out-{round}");
        let costs = [
            build(&ours[1], round).0,
            measure(&theirs[1], &[&hugo, "--quiet", "--destination", &out]).0,
            build(&ours[0], round).0,
            measure(&ours[1], &["cp", "-r", &out, &format!("copy-{round}")]).0,
            Some(build(&ours[1], round))
                .filter(|(_, printed)| printed.contains(": 0 files written"))
                .expect("nothing is rewritten")
                .0,
            build(&long[0], round).0,
            build(&long[1], round).0,
        ];
        rounds
            .iter_mut()
            .zip(costs)
            .for_each(|(all, cost)| all.push(cost));
    }
    let [large, peer, small, copy, again, short_pages, long_pages] =
        rounds.map(|costs| typical(&costs));
    let peer_page = std::fs::read_to_string(theirs[1].join("out-0/de/page-3/index.html")).unwrap();
    assert!(
        peer_page.contains("1.092") && peer_page.contains("href=\"/de/page-4/\""),
        "Hugo prints the numbers and resolves the links"
    );
    let served = serving::save_to_served(Command::new(PROOFPRESS).arg("serve"), &ours[0]);
    let peer_served = serving::save_to_served(
        Command::new(&hugo).args(["server", "--renderToMemory"]),
        &theirs[0],
    );
    let searchable = [1000, 10_000].map(|pages| {
        build(
            &site(
                &format!("search-{pages}"),
                Generator::Proofpress,
                pages,
                4,
                true,
            ),
            0,
        )
        .0
    });

    println!(
        "{}",
        String::from_utf8_lossy(&Command::new(&hugo).arg("version").output().unwrap().stdout)
    );
    println!("| | Measured | Against | Ratio | Target |\n|---|---|---|---|---|");
    let row = |what: &str, measured: f64, against: f64, unit: &str, target: &str| {
        println!(
            "| {what} | {measured:.3} {unit} | {against:.3} {unit} | {:.2} | {target} |",
            measured / against
        );
    };
    row(
        "10,000 pages, processor time, against Hugo",
        large.processor,
        peer.processor,
        "s",
        "0.25",
    );
    row(
        "10,000 pages, wall time, against Hugo",
        large.wall,
        peer.wall,
        "s",
        "0.30",
    );
    row(
        "10,000 pages, peak memory, against Hugo",
        large.mebibytes,
        peer.mebibytes,
        "MiB",
        "190 MiB",
    );
    row(
        "10,000 pages against 1,000, wall time",
        large.wall,
        small.wall,
        "s",
        "11",
    );
    row(
        "`serve` at 1,000 pages, from saving to served, against Hugo",
        served,
        peer_served,
        "s",
        "0.3",
    );
    row(
        "Copying the finished files, against Hugo",
        copy.wall,
        peer.wall,
        "s",
        "",
    );
    row(
        "A second build, against the first",
        again.wall,
        large.wall,
        "s",
        "",
    );
    row(
        "Pages of 4,000 sections against 400",
        long_pages.wall,
        short_pages.wall,
        "s",
        "about 10",
    );
    for (pages, with, without) in [
        ("1,000", searchable[0], small),
        ("10,000", searchable[1], large),
    ] {
        row(
            &format!("{pages} pages with search against without, wall time"),
            with.wall,
            without.wall,
            "s",
            "",
        );
        row(
            &format!("{pages} pages with search against without, peak memory"),
            with.mebibytes,
            without.mebibytes,
            "MiB",
            "",
        );
    }
}
