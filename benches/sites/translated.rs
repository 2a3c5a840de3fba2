//! Many short pages in eight languages, each with computed numbers and a claim.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::measure::{
    PROOFPRESS, build, build_again, measure, medians, print_costs, print_ratios, program,
};
use crate::serving::{Edit, Server};
use crate::translated_corpus::{Generator, generate};

pub(crate) fn run(scratch: &Path) {
    let hugo = program("hugo");
    let site = |generator, pages: usize, sections: usize, search: bool| -> PathBuf {
        let root = scratch.join(format!("{generator:?}-{pages}-{sections}-{search}"));
        generate(&root, generator, pages, sections, search);
        if generator == Generator::Proofpress {
            measure(&root, &[PROOFPRESS, "accept", "--all"]);
        }
        root
    };
    let ours = [1000, 10_000].map(|pages| site(Generator::Proofpress, pages, 4, false));
    let theirs = [1000, 10_000].map(|pages| site(Generator::Hugo, pages, 4, false));
    let long = [400, 4000].map(|sections| site(Generator::Proofpress, 8, sections, false));
    let searched = site(Generator::Proofpress, 10_000, 4, true);

    let [
        large,
        peer,
        small,
        copy,
        again,
        with_search,
        short_pages,
        long_pages,
    ] = medians(|round| {
        let out = format!("out-{round}");
        [
            build(&ours[1], &out),
            measure(&theirs[1], &[&hugo, "--quiet", "--destination", &out]),
            build(&ours[0], &out),
            measure(&ours[1], &["cp", "-r", &out, &format!("copy-{round}")]),
            build_again(&ours[1], &out),
            build(&searched, &out),
            build(&long[0], &out),
            build(&long[1], &out),
        ]
    });
    let peer_page = fs::read_to_string(theirs[1].join("out-0/de/page-3/index.html")).unwrap();
    assert!(
        peer_page.contains("1.092") && peer_page.contains("href=\"/de/page-4/\""),
        "Hugo prints the numbers and resolves the links"
    );
    let served = |command: &mut Command, site: &Path| {
        Server::start(command, site, "/en/page-3/")
            .save_to_served("content/en/page-3.md", Edit::Text)
    };
    let saved = served(Command::new(PROOFPRESS).arg("serve"), &ours[0]);
    let peer_saved = served(
        Command::new(&hugo).args(["server", "--renderToMemory"]),
        &theirs[0],
    );

    print_costs(
        "10,000 translated pages",
        &[
            ("proofpress, search off", large),
            ("Hugo", peer),
            ("proofpress, search off, a second build", again),
            ("proofpress, search on", with_search),
            ("`cp -r` of the finished pages", copy),
        ],
    );
    print_ratios(&[
        (
            "Processor time, against Hugo",
            large.processor,
            peer.processor,
        ),
        ("Wall time, against Hugo", large.wall, peer.wall),
        (
            "10,000 pages against 1,000, wall time",
            large.wall,
            small.wall,
        ),
        (
            "Pages of 4,000 sections against 400",
            long_pages.wall,
            short_pages.wall,
        ),
        ("`serve` at 1,000 pages, against Hugo", saved, peer_saved),
    ]);
}
