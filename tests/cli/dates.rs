//! `last_updated`: each page's date, from git.

use std::process::Command;

use crate::support::{Site, assert_has};

#[track_caller]
fn git(site: &Site, time: &str, arguments: &str) {
    let settings = "-c user.name=Test -c user.email=test@example.org -c commit.gpgsign=false";
    let output = Command::new("git")
        .args(settings.split(' ').chain(arguments.split(' ')))
        .current_dir(site.path(""))
        .envs([("GIT_AUTHOR_DATE", time), ("GIT_COMMITTER_DATE", time)])
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
}

fn commit(site: &Site, month: u8) {
    let time = format!("2025-{month:02}-04T12:00:00Z");
    git(site, &time, "add --all");
    git(site, &time, "commit --message Change");
}

fn run(site: &Site, arguments: &str) {
    git(site, "2025-12-04T12:00:00Z", arguments);
}

/// Returns the month of each page's date, or 0 where it has none.
fn months<const N: usize>(site: &Site, folder: &str, pages: [&str; N]) -> [u8; N] {
    pages.map(|page| {
        let html = site.read(&format!("{folder}/{page}/index.html"));
        let date = html.split_once("<time datetime=\"2025-");
        date.map_or(0, |(_, rest)| rest[..2].parse().unwrap())
    })
}

/// Each of its commits is in the month of its number.
fn site_with_history() -> Site {
    let site = Site::new(&["en", "de"]);
    site.edit("content/site.toml", "search", "last_updated = true\nsearch");
    for name in ["still", "moving", "reworded", "side", "é b"] {
        site.write(&format!("content/en/{name}.md"), format!("# {name}\n"));
    }
    site.write(
        "content/en/including.md",
        "# A\n\n```\n{{#include ../../code.txt}}\n```\n",
    )
    .write("code.txt", "one\n");
    run(&site, "init --initial-branch main");
    commit(&site, 1);
    site.write("content/de/still.md", "# Still\n")
        .write("content/en/é b.md", "# B\n");
    commit(&site, 2);
    run(&site, "mv content/en/moving.md content/en/moved.md");
    run(&site, "mv content/en/reworded.md content/en/renamed.md");
    site.write("content/en/renamed.md", "# reworded\n\nMore.\n");
    commit(&site, 3);
    run(&site, "switch --create other");
    site.write("content/en/side.md", "# Side\n");
    commit(&site, 4);
    run(&site, "switch main");
    site.write("code.txt", "two\n");
    commit(&site, 5);
    run(&site, "merge --no-commit other");
    site.write("content/en/merged.md", "# Merged\n");
    commit(&site, 6);
    site
}

const PAGES: [&str; 9] = [
    "en/still",
    "de/still",
    "en/é b",
    "en/moved",
    "de/moved",
    "en/renamed",
    "en/side",
    "en/including",
    "en/merged",
];

#[test]
fn a_page_has_the_day_of_its_last_change_in_its_own_language() {
    let site = site_with_history();
    site.write(
        "content/en/new.md",
        "# New\n\n```\n{{#include ../../code.txt}}\n```\n",
    );
    site.run("build").exits(0).never_says("note");
    assert_eq!(months(&site, "public", PAGES), [1, 2, 2, 1, 1, 3, 4, 5, 6]);
    assert_eq!(months(&site, "public", ["en/new"]), [0]);
    assert_has(
        &site.read("public/en/still/index.html"),
        ">Last updated: January 4, 2025<",
    );
    assert_has(
        &site.read("public/de/moved/index.html"),
        ">Zuletzt geändert: 4. Januar 2025<",
    );
}

#[test]
fn a_shallow_clone_gives_only_the_dates_that_it_knows() {
    let site = site_with_history();
    for (depth, known) in [(1, [0; 9]), (3, [0, 0, 0, 0, 0, 0, 4, 5, 6])] {
        run(
            &site,
            &format!("clone --no-local --depth {depth} . clone{depth}"),
        );
        site.run(&format!("build --site clone{depth}"))
            .exits(0)
            .says("too shallow");
        assert_eq!(months(&site, &format!("clone{depth}/public"), PAGES), known);
    }
}

#[test]
fn the_mkdocs_plugin_switches_dates_on_and_without_git_there_is_a_note() {
    let site = Site::blank();
    let config = "site_name: A\nplugins:\n- git-revision-date-localized:\n    timezone: UTC\n    exclude: [b*]\n";
    site.write("manual/mkdocs.yml", config)
        .write("manual/docs/a.md", "# A\n")
        .write("manual/docs/b.md", "# B\n");
    site.run("build --strict --site manual")
        .exits(0)
        .says("git finds no commit");
    run(&site, "init");
    run(&site, "add manual/docs");
    // It is still May in UTC.
    git(&site, "2025-06-01T01:00:00+02:00", "commit --message Start");
    site.run("build --site manual")
        .succeeds_cleanly()
        .never_says("note");
    assert_eq!(months(&site, "manual/site", ["a", "b"]), [5, 0]);
}

#[test]
fn a_books_chapter_is_as_new_as_what_it_includes() {
    let site = Site::blank();
    site.write("book.toml", "[book]\ntitle = 'A'\n")
        .write("proofpress.toml", "last_updated = true\n")
        .write("src/SUMMARY.md", "- [A](a/index.md)\n")
        .write("src/a/index.md", "# A\n\n{{#include ../../part.txt}}\n")
        .write("part.txt", "One\n");
    run(&site, "init");
    commit(&site, 1);
    commit(site.write("part.txt", "Two\n"), 2);
    site.run("build").succeeds_cleanly();
    assert_eq!(months(&site, "book", ["a"]), [2]);
}
