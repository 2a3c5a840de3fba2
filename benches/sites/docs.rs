//! Documentation with code, a large vocabulary, a sidebar and search.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::docs_corpus::{Generator, generate};
use crate::measure::{
    PROOFPRESS, build, build_again, measure, medians, print_costs, print_ratios, program,
};
use crate::serving::{Edit, Server};

const PAGE: &str = "part0/chapter0/page3";

pub(crate) fn run(scratch: &Path) {
    let [hugo, pagefind, zensical] = ["hugo", "pagefind", "zensical"].map(program);
    let site = |generator, pages: usize| -> PathBuf {
        let root = scratch.join(format!("{generator:?}-{pages}"));
        generate(&root, generator, pages);
        root
    };
    let plain = site(Generator::ProofpressWithoutSearch, 1000);
    let [ours, large] = [1000, 10_000].map(|pages| site(Generator::Proofpress, pages));
    let [for_hugo, for_zensical] =
        [Generator::Hugo, Generator::Zensical].map(|peer| site(peer, 1000));

    let [
        off,
        on,
        again,
        checked,
        by_hugo,
        by_pagefind,
        by_zensical,
        on_large,
    ] = medians(|round| {
        let out = format!("out-{round}");
        [
            build(&plain, &out),
            build(&ours, &out),
            build_again(&ours, &out),
            measure(&ours, &[PROOFPRESS, "check", "--strict"]),
            measure(&for_hugo, &[&hugo, "--quiet", "--destination", &out]),
            measure(&for_hugo, &[&pagefind, "--silent", "--site", &out]),
            measure(&for_zensical, &[&zensical, "build", "--clean"]),
            build(&large, &out),
        ]
    });
    let read = |file: PathBuf| fs::read_to_string(file.join(PAGE).join("index.html")).unwrap();
    let page = read(ours.join("out-0/en"));
    assert!(page.contains("hl-comment") && page.contains("with-sidebar"));
    assert!(read(for_hugo.join("out-0")).contains("class=\"chroma\""));
    assert!(read(for_zensical.join("site")).contains("class=\"language-"));

    let both = by_hugo.then(by_pagefind);
    print_costs(
        "1,000 pages of documentation",
        &[
            ("proofpress", on),
            ("Hugo, then Pagefind", both),
            ("Zensical", by_zensical),
            ("proofpress, search off", off),
            ("Hugo alone", by_hugo),
            ("proofpress, a second build", again),
            ("`proofpress check`", checked),
            ("proofpress, 10,000 pages", on_large),
        ],
    );

    let served = |command: &mut Command, site: &Path, language: &str| {
        let server = Server::start(command, site, &format!("{language}/{PAGE}/"));
        let file = format!("content{language}/{PAGE}.md");
        [Edit::Text, Edit::Title].map(|edit| server.save_to_served(&file, edit))
    };
    let saved = served(Command::new(PROOFPRESS).arg("serve"), &ours, "/en");
    let peer_saved = served(
        Command::new(&hugo).args(["server", "--renderToMemory"]),
        &for_hugo,
        "",
    );
    print_ratios(&[
        (
            "Search off, processor time, against Hugo",
            off.processor,
            by_hugo.processor,
        ),
        (
            "Processor time, against Hugo and Pagefind",
            on.processor,
            both.processor,
        ),
        ("Wall time, against Hugo and Pagefind", on.wall, both.wall),
        (
            "Peak memory, against the larger of theirs",
            on.mebibytes,
            both.mebibytes,
        ),
        (
            "10,000 pages against 1,000, wall time",
            on_large.wall,
            on.wall,
        ),
        (
            "10,000 pages against 1,000, processor time",
            on_large.processor,
            on.processor,
        ),
        (
            "`serve`, a change of text, against Hugo",
            saved[0],
            peer_saved[0],
        ),
        (
            "`serve`, a change of title, against Hugo",
            saved[1],
            peer_saved[1],
        ),
    ]);
}
