//! Publishing loses nothing: not to an error, a kill, a full disk or another build.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Stdio;

use walkdir::WalkDir;

use crate::support::{Run, Site};

const MANIFEST: &str = "public/.proofpress-manifest.json";

/// Each file with its bytes, and each folder.
type Tree = BTreeMap<String, Option<Vec<u8>>>;

fn tree(folder: &Path) -> Tree {
    let entries = WalkDir::new(folder)
        .min_depth(1)
        .into_iter()
        .map(Result::unwrap);
    let name = |path: &Path| {
        path.strip_prefix(folder)
            .unwrap()
            .to_string_lossy()
            .replace('\\', "/")
    };
    entries
        .map(|entry| (name(entry.path()), fs::read(entry.path()).ok()))
        .collect()
}

#[track_caller]
fn assert_same(found: &Tree, expected: &Tree) {
    let differing: Vec<_> = found
        .keys()
        .chain(expected.keys())
        .filter(|&p| found.get(p) != expected.get(p))
        .collect();
    assert!(differing.is_empty(), "{differing:?}");
}

fn clean_build(site: &Site) -> Tree {
    site.run("build --out clean").exits(0);
    let built = tree(&site.path("clean"));
    fs::remove_dir_all(site.path("clean")).unwrap();
    built
}

fn small_site() -> Site {
    let site = Site::new(&["en"]);
    site.write("content/en/guide/start.md", "# Start\n\nHello.\n");
    site
}

/// Editions differ in every shared file, in which files there are, and in whether `shape` is a folder.
fn edition(number: usize) -> Site {
    let site = small_site();
    for page in 10 * number..10 * number + 30 {
        site.write(
            &format!("content/en/part{}/p{page}.md", page / 10),
            format!("# Page\n\n{}\n", "word ".repeat(number + 1)),
        );
    }
    for file in 0..200 {
        site.write(
            &format!("static/files/{file}.txt"),
            number.to_string().repeat(8000),
        );
    }
    site.write(
        ["static/shape", "static/shape/inner.txt", "static/Shape"][number],
        "shape",
    );
    site
}

fn build_into(site: &Site, out: &Path) -> std::process::Command {
    let mut command = site.command("build --out");
    command
        .arg(out)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

#[test]
fn what_no_build_wrote_is_kept() {
    let site = small_site();
    let foreign = [
        "public/.git/HEAD",
        "public/CNAME",
        "public/en/guide/start/notes.txt",
    ];
    for path in foreign {
        site.write(path, "mine");
    }
    site.run("build").exits(0);
    fs::rename(
        site.path("content/en/guide"),
        site.path("content/en/manual"),
    )
    .unwrap();
    site.run("build").exits(0);
    assert!(!site.has("public/en/guide/start/index.html"));
    assert_eq!(foreign.map(|path| site.read(path)), ["mine"; 3]);
}

#[test]
fn a_foreign_file_in_the_place_of_a_page_is_an_error() {
    let site = small_site();
    site.write("public/en/guide/start/index.html", "mine");
    let before = tree(&site.path("public"));
    site.run("build")
        .exits(1)
        .says("public/en/guide/start/index.html")
        .says("no build wrote this file");
    assert_same(&tree(&site.path("public")), &before);
}

#[test]
fn the_sources_are_refused_as_the_output() {
    let outer = Site::blank();
    outer.write(
        "site/content/site.toml",
        small_site().read("content/site.toml"),
    );
    outer.write("site/content/en/a.md", "# A\n");
    let before = tree(&outer.path(""));
    for out in [
        ".",
        "site",
        "site/content",
        "site/content/en/x",
        "site/templates",
        "site/static/x",
        "new/../site",
    ] {
        outer
            .run(&format!("build --site site --out {out}"))
            .exits(2)
            .says("cannot publish to");
    }
    assert_same(&tree(&outer.path("")), &before);
}

#[test]
fn a_renamed_page_and_a_removed_language_leave_nothing() {
    let site = Site::new(&["en", "de"]);
    site.write("content/en/guide/start.md", "# Start\n")
        .write("content/de/guide/start.md", "# Anfang\n");
    site.run("build").exits(0);
    assert!(site.has("public/de/guide/start/index.html"));
    fs::rename(
        site.path("content/en/guide"),
        site.path("content/en/manual"),
    )
    .unwrap();
    fs::remove_dir_all(site.path("content/de")).unwrap();
    site.edit("content/site.toml", ", \"de\"", "")
        .run("build")
        .exits(0);
    assert!(!site.has("public/de") && !site.has("public/en/guide"));
    assert_same(&tree(&site.path("public")), &clean_build(&site));
}

#[test]
fn a_manifest_cannot_reach_outside_or_into_git() {
    let site = small_site();
    site.write("kept.txt", "mine")
        .write("public/.git/HEAD", "mine")
        .write("public/old.txt", "old");
    let absolute = site.path("kept.txt");
    let files = [
        "../kept.txt",
        "en/../../kept.txt",
        absolute.to_str().unwrap(),
        ".git/HEAD",
        "",
        "old.txt",
    ];
    site.write(
        MANIFEST,
        serde_json::json!({"format": 1, "files": files}).to_string(),
    )
    .run("build")
    .exits(0);
    assert_eq!(
        [site.read("kept.txt"), site.read("public/.git/HEAD")],
        ["mine"; 2]
    );
    assert!(!site.has("public/old.txt") && !site.read(MANIFEST).contains("kept"));
}

#[test]
fn a_damaged_or_newer_manifest_is_an_error() {
    let site = small_site();
    site.write(MANIFEST, "{\"format\": 1, \"fi")
        .run("build")
        .exits(1)
        .says("damaged");
    site.write(MANIFEST, "{\"format\": 3}")
        .run("build")
        .exits(1)
        .says("newer version");
    assert!(!site.has("public/en"));
}

#[test]
fn an_unchanged_or_failing_build_touches_nothing() {
    let site = small_site();
    site.run("build").exits(0);
    let times = || {
        let entries = WalkDir::new(site.path("public"))
            .sort_by_file_name()
            .into_iter()
            .map(Result::unwrap);
        entries
            .map(|entry| {
                (
                    entry.metadata().unwrap().modified().unwrap(),
                    entry.into_path(),
                )
            })
            .collect::<Vec<_>>()
    };
    let before = times();
    site.run("build").exits(0);
    site.write("static/new.txt", "new").edit(
        "content/en/guide/start.md",
        "Hello",
        "[Hello](gone.md)",
    );
    site.run("build").exits(1);
    assert_eq!(times(), before);
}

#[test]
fn builds_at_once_take_turns() {
    let editions = [0, 1, 2].map(edition);
    let clean = editions.each_ref().map(clean_build);
    let out = editions[0].path("public");
    for _ in 0..3 {
        for build in editions
            .each_ref()
            .map(|site| build_into(site, &out).spawn().unwrap())
        {
            Run::from(build.wait_with_output().unwrap()).exits(0);
        }
        assert!(clean.contains(&tree(&out)));
    }
}

#[cfg(unix)]
#[test]
fn a_build_waits_for_the_lock() {
    let site = small_site();
    fs::create_dir(site.path("public")).unwrap();
    let held = fs::File::open(site.path("public")).unwrap();
    held.lock().unwrap();
    let waiting = build_into(&site, &site.path("public")).spawn().unwrap();
    // Time enough for the first build to finish, had it not waited.
    let clean = (0..3).map(|_| clean_build(&site)).next_back().unwrap();
    assert!(!site.has("public/en"));
    held.unlock().unwrap();
    Run::from(waiting.wait_with_output().unwrap()).exits(0);
    assert_same(&tree(&site.path("public")), &clean);
}

#[test]
fn a_killed_build_leaves_whole_files_and_is_mended() {
    let editions = [0, 1, 2].map(edition);
    let clean = editions.each_ref().map(clean_build);
    let out = editions[0].path("public");
    let mut seed = 753_u64;
    let mut random = |below: usize| {
        seed = seed
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (seed >> 33) as usize % below
    };
    let (mut old, mut cut_short) = (None, 0);
    for round in 0..12 {
        let new = old.map_or(0, |old| (old + 1 + random(2)) % 3);
        // The moments are points of progress, so that they fall inside the writing on a machine of any speed.
        let staged = out.join(format!(".proofpress-staging/{}", random(100)));
        let changing = clean[new].iter().filter(|&(path, bytes)| {
            bytes.is_some() && old.is_none_or(|old: usize| clean[old].get(path) != Some(bytes))
        });
        let changing: Vec<_> = changing.collect();
        let (path, bytes) = changing[random(changing.len())];
        let has_come =
            || (round % 3 == 0 && staged.exists()) || fs::read(out.join(path)).ok() == *bytes;
        let mut build = build_into(&editions[new], &out).spawn().unwrap();
        while !has_come() && build.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        build.kill().unwrap();
        build.wait().unwrap();

        let left = tree(&out);
        cut_short += usize::from(left != clean[new]);
        for (path, bytes) in left
            .iter()
            .filter(|(path, _)| !path.starts_with(".proofpress-"))
        {
            assert!(
                old.into_iter()
                    .chain([new])
                    .any(|known| clean[known].get(path) == Some(bytes)),
                "{path}"
            );
        }
        let next = random(3);
        Run::from(build_into(&editions[next], &out).output().unwrap()).exits(0);
        assert_same(&tree(&out), &clean[next]);
        old = Some(next);
    }
    assert!(cut_short > 0, "no kill came in time");
}

/// Runs a script in the site's folder, with the program as `$0`.
#[cfg(unix)]
fn shell(site: &Site, wrapper: &[&str], script: &str) -> Run {
    let mut command = std::process::Command::new("env");
    command
        .args(wrapper)
        .args(["sh", "-c", script, env!("CARGO_BIN_EXE_proofpress")]);
    command.current_dir(site.path("")).output().unwrap().into()
}

#[cfg(unix)]
#[test]
fn a_failed_write_leaves_the_site_as_it_was() {
    const LIMITED: &str = "ulimit -f 512; exec \"$0\" build";
    let site = small_site();
    site.write("static/film.bin", vec![1; 2 << 20]);
    shell(&site, &[], LIMITED)
        .exits(1)
        .says("cannot write")
        .says("film.bin");
    assert!(!site.has("public"));

    site.run("build").exits(0);
    let before = tree(&site.path("public"));
    site.write("static/film.bin", vec![2; 2 << 20]).edit(
        "content/en/guide/start.md",
        "Hello",
        "Goodbye",
    );
    shell(&site, &[], LIMITED).exits(1).says("film.bin");
    assert_same(&tree(&site.path("public")), &before);

    site.run("build").exits(0);
    crate::support::assert_has(&site.read("public/en/guide/start/index.html"), "Goodbye");
    assert_same(&tree(&site.path("public")), &clean_build(&site));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_leaves_the_site_as_it_was() {
    const PRIVATE_MOUNTS: [&str; 3] = ["unshare", "--map-root-user", "--mount"];
    const MOUNT: &str = "mkdir -p disk && mount -t tmpfs -o size=4m none disk";
    let site = small_site();
    if shell(&site, &PRIVATE_MOUNTS, MOUNT).status != Some(0) {
        return eprintln!("skipped: this system does not allow a private tmpfs");
    }
    let before = clean_build(&site);
    site.write("film.bin", vec![1; 2 << 20]);
    let story = format!(
        "set -e; {MOUNT}
        \"$0\" build --out disk/public
        cp film.bin disk/filler; mkdir static; mv film.bin static; echo More. >> content/en/guide/start.md
        \"$0\" build --out disk/public || cp -R disk/public when-full
        rm disk/filler
        \"$0\" build --out disk/public; cp -R disk/public mended"
    );
    shell(&site, &PRIVATE_MOUNTS, &story)
        .exits(0)
        .says("free some space");
    assert_same(&tree(&site.path("when-full")), &before);
    assert_same(&tree(&site.path("mended")), &clean_build(&site));
}
