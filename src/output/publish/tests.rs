use std::fs;

use proptest::prelude::*;
use tempfile::TempDir;

use super::manifest::MANIFEST;
use super::*;

type Tree = BTreeMap<String, Vec<u8>>;

/// Streams every other file, so that each guarantee is tested for both kinds.
fn as_contents(files: &Tree) -> BTreeMap<String, Contents> {
    let mut all = BTreeMap::new();
    for (index, (path, bytes)) in files.clone().into_iter().enumerate() {
        let contents = match index % 2 {
            0 => Contents::generated(move |writer| writer.write_all(&bytes)),
            _ => bytes.into(),
        };
        all.insert(path, contents);
    }
    all
}

struct Site {
    root: PathBuf,
    out: PathBuf,
    _folder: TempDir,
}

impl Site {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap().join("site");
        fs::create_dir_all(root.join("content")).unwrap();
        Self {
            out: root.join("public"),
            root,
            _folder: folder,
        }
    }

    fn layout(&self) -> crate::project::Layout {
        crate::project::open(&self.root).unwrap()
    }

    fn publish(&self, files: &Tree) -> Result<[usize; 3], String> {
        let published = publish(&as_contents(files), &self.out, &self.layout())
            .map_err(|errors| errors[0].to_string())?;
        Ok([published.written, published.unchanged, published.removed])
    }

    /// Stops as a kill would, before step number `stop`. Returns whether steps were left.
    fn publish_until(&self, files: &Tree, stop: usize) -> bool {
        fs::create_dir_all(&self.out).unwrap();
        let folder = Folder {
            path: self.out.clone(),
            shown: &self.out,
        };
        let files = &as_contents(files);
        let manifest = Manifest::read(&folder).unwrap();
        let plan = Plan::new(&folder, files, &manifest).unwrap();
        let moves = moves::in_order(&plan.changes);
        let staging = Staging::write(&folder, &moves, &manifest.updates(files)).unwrap();
        let steps = commit::steps(&plan, &moves, &staging);
        steps
            .iter()
            .take(stop)
            .for_each(|step| step.apply(&folder).unwrap());
        std::mem::forget(staging);
        stop < steps.len()
    }

    fn put(&self, path: &str, text: &str) {
        let path = self.out.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// Returns the files, and the folders with a `/` after their names.
    fn on_disk(&self) -> Tree {
        let entries = walkdir::WalkDir::new(&self.out)
            .min_depth(1)
            .into_iter()
            .map(Result::unwrap);
        let described = entries.map(|entry| {
            let name = entry
                .path()
                .strip_prefix(&self.out)
                .unwrap()
                .to_str()
                .unwrap()
                .replace('\\', "/");
            if entry.path().is_dir() {
                (name + "/", Vec::new())
            } else {
                (name, fs::read(entry.path()).unwrap())
            }
        });
        described
            .filter(|(name, _)| name != lock::LOCK_FILE)
            .collect()
    }
}

/// Makes a tree from words of the form `path=content`.
fn tree(words: &str) -> Tree {
    words
        .split_whitespace()
        .filter_map(|word| word.split_once('='))
        .map(|(a, b)| (a.into(), b.into()))
        .collect()
}

/// Returns what the disk must hold, worked out plainly.
fn clean(files: &Tree) -> Tree {
    let mut all = files.clone();
    for path in files.keys() {
        all.extend(
            path.match_indices('/')
                .map(|(at, _)| (path[..=at].to_owned(), Vec::new())),
        );
    }
    let listing = serde_json::json!({"format": 1, "files": files.keys().collect::<Vec<_>>()});
    all.insert(MANIFEST.into(), format!("{listing:#}\n").into());
    all
}

#[test]
fn only_what_changed_is_written_or_removed() {
    let site = Site::new();
    for (words, counts) in [
        ("a/b/c.html=1 a/d.css=22 e=", [3, 0, 0]),
        ("a/b/c.html=1 a/d.css=22 e=", [0, 3, 0]),
        ("a/b/c.html=11 a/d.css=2 e=", [2, 1, 0]),
        ("a/b=1 a/d.css=2 e/f=3", [2, 1, 2]),
        ("A/b=1 e/F=3", [2, 0, 3]),
        ("", [0, 0, 2]),
    ] {
        assert_eq!(site.publish(&tree(words)), Ok(counts), "{words}");
        assert_eq!(site.on_disk(), clean(&tree(words)));
    }
}

#[test]
fn a_foreign_file_in_the_way_stops_everything() {
    for (foreign, wanted) in [("a", "a=new"), ("a", "a/b=new"), ("old/mine", "old=new")] {
        let site = Site::new();
        site.publish(&tree("old/page=1 z=1")).unwrap();
        site.put(foreign, "mine");
        let before = site.on_disk();
        let error = site.publish(&tree(&format!("{wanted} z=2"))).unwrap_err();
        assert!(
            error.contains(&format!("public/{foreign}: error: no build wrote")),
            "{error}"
        );
        assert_eq!(site.on_disk(), before);
    }
}

#[test]
fn a_foreign_file_with_the_same_bytes_is_adopted() {
    let site = Site::new();
    site.put("CNAME", "x");
    assert_eq!(site.publish(&tree("CNAME=x")), Ok([0, 1, 0]));
    assert_eq!(site.publish(&tree("CNAME=y")), Ok([1, 0, 0]));
}

#[test]
fn an_impossible_site_leaves_no_folder() {
    let site = Site::new();
    let long = format!("a/{}=1", "n".repeat(300));
    for words in [
        "../a=1",
        "/a=1",
        ".git/config=1",
        "a=1 a.b=1 a/b=1",
        ".proofpress-manifest.json=1",
        &long,
    ] {
        assert!(site.publish(&tree(words)).is_err(), "{words}");
        assert!(!site.out.exists() || cfg!(windows));
    }
}

#[test]
fn a_newer_or_damaged_manifest_is_refused() {
    for (text, words) in [
        ("{\"format\": 3}", "newer"),
        ("{\"format\": 1}", "damaged"),
        ("", "damaged"),
    ] {
        let site = Site::new();
        site.put(MANIFEST, text);
        assert!(site.publish(&tree("a=1")).unwrap_err().contains(words));
        assert_eq!(site.on_disk(), Tree::from([(MANIFEST.into(), text.into())]));
    }
}

#[cfg(unix)]
#[test]
fn links_inside_the_output_are_never_followed() {
    let site = Site::new();
    site.publish(&tree("a/page=1 b=1")).unwrap();
    fs::rename(site.out.join("a"), site.root.join("moved")).unwrap();
    fs::remove_file(site.out.join("b")).unwrap();
    for (target, link) in [
        ("../moved", "a"),
        ("../moved/page", "b"),
        ("../moved", stage::STAGING),
    ] {
        std::os::unix::fs::symlink(target, site.out.join(link)).unwrap();
    }
    for words in ["a/page=2", "a/new=2", "b=2"] {
        assert!(
            site.publish(&tree(words))
                .unwrap_err()
                .contains("this link")
        );
    }
    assert_eq!(site.publish(&tree("c=1")), Ok([1, 0, 0]));
    assert_eq!(fs::read(site.out.join("b")).unwrap(), b"1");
    assert_eq!(fs::read_dir(site.root.join("moved")).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_destination_is_judged_by_where_it_leads() {
    let site = Site::new();
    fs::write(site.root.join("file"), "").unwrap();
    fs::create_dir_all(site.root.join("theme/layouts")).unwrap();
    for (target, link) in [
        ("content", "in"),
        ("..", "up"),
        ("gone", "dangling"),
        ("theme/layouts", "templates"),
    ] {
        std::os::unix::fs::symlink(target, site.root.join(link)).unwrap();
    }
    let allows = |out| check_destination(&site.root.join(out), &site.layout()).is_ok();
    let refused = ". .. new/.. new/../in/x static/x up up/site theme theme/layouts/x file file/x dangling .git";
    refused
        .split(' ')
        .for_each(|out| assert!(!allows(out), "{out}"));
    "public a/b/c contents content/../public up/other"
        .split(' ')
        .for_each(|out| assert!(allows(out), "{out}"));
}

/// One site spells `a` in one way, so that it also fits a disk that ignores letter case.
fn any_site() -> impl Strategy<Value = Tree> {
    let files =
        prop::collection::btree_map("([ab]/){0,3}(a|b|p\\.html|q\\.html)", "[12]{1,2}", 0..7);
    (files, "[aA]").prop_map(|(files, spelling)| {
        let is_folder = |path: &str| {
            files
                .keys()
                .any(|other| other.starts_with(&format!("{path}/")))
        };
        let plain = files.iter().filter(|(path, _)| !is_folder(path));
        plain
            .map(|(path, text)| (path.replace('a', &spelling), text.clone().into()))
            .collect()
    })
}

proptest! {
    #![proptest_config(crate::testing::seeded(48))]

    #[test]
    fn a_build_may_stop_at_any_step(old in any_site(), new in any_site(), next in any_site()) {
        for stop in 0.. {
            let site = Site::new();
            site.publish(&old).unwrap();
            let was_cut_short = site.publish_until(&new, stop);
            let disk = site.on_disk();
            for (path, bytes) in disk.iter().filter(|(path, _)| !path.starts_with('.') && !path.ends_with('/')) {
                prop_assert!(old.get(path) == Some(bytes) || new.get(path) == Some(bytes));
            }
            prop_assert!(old.keys().all(|path| !new.contains_key(path) || disk.contains_key(path)));
            let changed = new.iter().filter(|&(path, bytes)| old.get(path) != Some(bytes));
            let (there, to_come): (Vec<_>, Vec<_>) = changed.partition(|&(path, bytes)| disk.get(path) == Some(bytes));
            let shows_a_page = there.iter().any(|(path, _)| path.ends_with(".html"));
            prop_assert!(!shows_a_page || to_come.iter().all(|(path, _)| path.ends_with(".html")));
            site.publish(&next).unwrap();
            prop_assert_eq!(site.on_disk(), clean(&next));
            if !was_cut_short {
                break;
            }
        }
    }
}

#[test]
fn a_large_file_that_changes_during_the_build_leaves_the_old_site_whole() {
    let site = Site::new();
    site.publish(&tree("film=old page=old")).unwrap();
    let before = site.on_disk();

    let source = site.root.join("content/film");
    fs::write(&source, vec![1; 1 << 20]).unwrap();
    let listed = site.layout().files(&Default::default(), &mut Vec::new());
    let mut files = as_contents(&tree("page=new"));
    files.insert("film".into(), listed.contents("content/film").unwrap());
    fs::write(&source, vec![2; 1 << 19]).unwrap();

    let error = publish(&files, &site.out, &site.layout()).unwrap_err()[0].to_string();
    assert!(
        error.contains("content/film changed during the build"),
        "{error}"
    );
    assert_eq!(site.on_disk(), before);
}
