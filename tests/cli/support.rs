//! A site in a temporary folder, for tests that read as a story: write, run, look, edit, run again.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use tempfile::TempDir;
use walkdir::WalkDir;

pub(crate) struct Site {
    folder: TempDir,
}

impl Site {
    /// An empty folder.
    pub(crate) fn blank() -> Self {
        Self {
            folder: TempDir::new().unwrap(),
        }
    }

    /// Settings alone, with search off.
    pub(crate) fn new(languages: &[&str]) -> Self {
        let site = Self::blank();
        let settings =
            "format = 2\ntitle = \"Test\"\nbase_url = \"https://example.org/\"\nsearch = false";
        site.write(
            "content/site.toml",
            format!("{settings}\nlanguages = {languages:?}\n"),
        );
        site
    }

    /// A copy of the `content/` folder in a folder of this repository.
    pub(crate) fn copy_of(folder: &str) -> Self {
        let site = Self::blank();
        for (path, bytes) in files_in(
            &Path::new(env!("CARGO_MANIFEST_DIR"))
                .join(folder)
                .join("content"),
        ) {
            site.write(&format!("content/{path}"), bytes);
        }
        site
    }

    pub(crate) fn path(&self, path: &str) -> PathBuf {
        self.folder.path().join(path)
    }

    pub(crate) fn write(&self, path: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), bytes).unwrap();
        self
    }

    /// Replaces the first `old` in a file, which must have it. It saves by rename, so a preview never sees half a file.
    #[track_caller]
    pub(crate) fn edit(&self, path: &str, old: &str, new: &str) -> &Self {
        let text = self.read(path);
        assert!(text.contains(old), "{path} does not have {old:?}");
        self.write(".edited", text.replacen(old, new, 1));
        fs::rename(self.path(".edited"), self.path(path)).unwrap();
        self
    }

    #[track_caller]
    pub(crate) fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    pub(crate) fn has(&self, path: &str) -> bool {
        self.path(path).exists()
    }

    /// Every file under `public/`.
    pub(crate) fn published(&self) -> BTreeMap<String, Vec<u8>> {
        files_in(&self.path("public"))
    }

    /// The program, ready to run in the site's folder. `arguments` are split at spaces.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_proofpress"));
        command
            .args(arguments.split_whitespace())
            .current_dir(self.folder.path());
        command.env("NO_COLOR", "1").env_remove("GITHUB_WORKSPACE");
        command
    }

    #[track_caller]
    pub(crate) fn run(&self, arguments: &str) -> Run {
        self.command(arguments).output().unwrap().into()
    }
}

pub(crate) fn files_in(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let files = WalkDir::new(folder)
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file());
    let name = |path: &Path| {
        path.strip_prefix(folder)
            .unwrap()
            .to_string_lossy()
            .replace('\\', "/")
    };
    files
        .map(|entry| (name(entry.path()), fs::read(entry.path()).unwrap()))
        .collect()
}

pub(crate) struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Run {
    /// Fails on a crash, so that no test can pass merely because the program said nothing.
    #[track_caller]
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        let stderr = text(&output.stderr);
        let status = output.status.code();
        let has_crashed = !matches!(status, Some(0..=2)) || stderr.contains("panicked at");
        assert!(
            !has_crashed,
            "the program crashed ({}):\n{stderr}",
            output.status
        );
        Self {
            status,
            stdout: text(&output.stdout),
            stderr,
        }
    }
}

impl Run {
    #[track_caller]
    pub(crate) fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}", self.stderr);
        self
    }

    /// Exit status 0 and no warning.
    #[track_caller]
    pub(crate) fn succeeds_cleanly(self) -> Self {
        self.exits(0).never_says("warning")
    }

    /// Standard error has this text.
    #[track_caller]
    pub(crate) fn says(self, text: &str) -> Self {
        assert_has(&self.stderr, text);
        self
    }

    #[track_caller]
    pub(crate) fn never_says(self, text: &str) -> Self {
        assert_lacks(&self.stderr, text);
        self
    }

    #[track_caller]
    pub(crate) fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|error| panic!("{error}: {}{}", self.stdout, self.stderr))
    }
}

#[track_caller]
pub(crate) fn assert_has(text: &str, part: &str) {
    assert!(
        text.contains(part),
        "{part:?} is not in:\n{}",
        &text[..text.floor_char_boundary(6000)]
    );
}

#[track_caller]
pub(crate) fn assert_lacks(text: &str, part: &str) {
    assert!(
        !text.contains(part),
        "{part:?} is in:\n{}",
        &text[..text.floor_char_boundary(6000)]
    );
}

/// A page in English and Russian over a data file, with a value, a claim and a chart. The translation is accepted.
pub(crate) fn small_site() -> Site {
    let site = Site::new(&["en", "ru"]);
    site.write(
        "content/modules/counts.json",
        "{\"moves\": [91, 1092, 0, 148]}\n",
    );
    site.write(
        "content/modules/nim.toml",
        "data = \"counts.json\"\n\n[values]\nsingle = \"moves[1]\"\n\n[claims]\nnever-two = \"moves[2] == 0\"\n\n\
         [figures.moves]\nkind = \"bars\"\ny = \"moves\"\n",
    );
    site.write(
        "content/en/nim.md",
        "+++\ntitle = \"Nim\"\n[figures.moves]\nx = \"Winning moves\"\n+++\n\n## The rule {#rule}\n\n\
         There is one good move in {{ single: position / positions }},\nand [never two](claim:never-two).\n\n![The counts](figure:moves)\n",
    );
    site.write(
        "content/ru/nim.md",
        "+++\ntitle = \"Ним\"\n[figures.moves]\nx = \"Выигрышные ходы\"\n+++\n\n## Правило {#rule}\n\n\
         Один хороший ход имеют {{ single: позиция / позиции / позиций }},\nа [двух не бывает](claim:never-two).\n\n![Подсчёт](figure:moves)\n",
    );
    site.run("accept ru nim").exits(0);
    site
}

/// Our own site with its largest spaces cut down, which would take minutes without optimisation.
pub(crate) fn catalogue() -> Site {
    let site = Site::copy_of(".");
    site.edit("content/modules/nim.toml", "max = 1023", "max = 127")
        .edit("content/modules/alpha-beta.toml", "depth = 14", "depth = 6")
        .edit("content/modules/wythoff.toml", "max = 500", "max = 100")
        .edit("content/modules/kayles.toml", "sums = 30", "sums = 16");
    site
}
