//! Holds the manual's lists of commands, flags, settings, message codes and limits against the program, both ways.
//!
//! The program tells its commands in `--help`, and its settings in the message about an unknown key. Its codes and
//! limits are read from the source. The manual names the constant of each limit in a comment that readers do not see:
//! `8 MiB<!--TEXT_BYTES-->`.

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::fs;
use std::path::Path;
use std::process::Command;

use regex::Regex;
use walkdir::WalkDir;

fn read(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

/// Returns the path and the text of each file in a folder of the repository.
fn files(folder: &str, ending: &str) -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let entries = WalkDir::new(root.join(folder)).into_iter();
    let paths = entries.map(|entry| {
        let path = entry.unwrap().into_path();
        let path = path.strip_prefix(root).unwrap().to_string_lossy();
        path.replace('\\', "/")
    });
    let paths = paths.filter(|path| path.ends_with(ending));
    paths.map(|path| (path.clone(), read(&path))).collect()
}

/// Returns the first group of each match.
fn find(pattern: &str, text: &str) -> BTreeSet<String> {
    let pattern = Regex::new(pattern).unwrap();
    let found = pattern.captures_iter(text);
    found.map(|found| found[1].to_owned()).collect()
}

/// Returns the first cell of each row, in all tables of `page` whose first heading is `heading`.
fn first_cells(page: &str, heading: &str) -> Vec<String> {
    let (mut cells, mut is_inside) = (Vec::new(), false);
    for line in read(page).replace("\\|", "/").lines() {
        match line.strip_prefix('|').and_then(|row| row.split('|').next()) {
            None => is_inside = false,
            Some(cell) if is_inside && cell != "---" => cells.push(cell.trim().to_owned()),
            Some(cell) => is_inside |= cell.trim() == heading,
        }
    }
    cells
}

/// Returns the name that opens each piece of code in those cells: `from` of `[from.NAME]`.
fn names(page: &str, heading: &str) -> BTreeSet<String> {
    let cells = first_cells(page, heading).join(" ");
    find(r"`\[?([\w-]+)[^`]*`", &cells)
}

#[track_caller]
fn assert_same<T: Ord + Debug>(what: &str, manual: &BTreeSet<T>, program: &BTreeSet<T>) {
    assert!(!program.is_empty(), "found no {what} in the program");
    let only_manual = Vec::from_iter(manual.difference(program));
    let only_program = Vec::from_iter(program.difference(manual));
    assert!(
        manual == program,
        "{what}\n  only in the manual: {only_manual:?}\n  only in the program: {only_program:?}"
    );
}

/// Returns all that the program prints, in a new folder with these files.
fn run(arguments: &str, files: &[(&str, &str)]) -> String {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let output = Command::new(env!("CARGO_BIN_EXE_proofpress"))
        .args(arguments.split_whitespace())
        .current_dir(&folder)
        .env("NO_COLOR", "1")
        .output()
        .unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

/// Returns the flags or the commands that the help lists under `heading`.
fn in_help(command: &str, heading: &str) -> BTreeSet<String> {
    let help = run(&format!("{command} -h"), &[]);
    let section = help.split("\n\n").find_map(|it| it.strip_prefix(heading));
    let mut names = find(r"(?m)^ {2,6}(?:-\w, )?([\w-]+)", section.unwrap_or(""));
    names.retain(|name| name.trim_start_matches('-') != "help");
    names
}

/// Returns entries such as `new module`, `build` and `build --strict`.
fn commands_and_flags(command: &str) -> BTreeSet<String> {
    let inner = in_help(command, "Commands:");
    let under = |name: &String| format!("{command} {name}").trim().to_owned();
    if inner.is_empty() {
        let flags = in_help(command, "Options:");
        return flags.iter().map(under).chain([command.into()]).collect();
    }
    let inner = inner.iter().map(under);
    inner.flat_map(|it| commands_and_flags(&it)).collect()
}

#[test]
fn commands_and_their_flags() {
    let mut listed = BTreeSet::new();
    for cell in first_cells("docs/commands.md", "Command") {
        for command in find("^`([a-z]+(?: [a-z]+)*)", &cell) {
            let flags = find("(--[a-z-]+)", &cell);
            listed.extend(flags.iter().map(|flag| format!("{command} {flag}")));
            listed.insert(command);
        }
    }
    assert_same("commands", &listed, &commands_and_flags(""));
    assert_same(
        "flags of every command",
        &names("docs/commands.md", "Flag"),
        &in_help("", "Options of every command:"),
    );
}

/// Returns the keys that the program offers in place of the unknown key `qqq` in a site with `file`.
fn keys(file: &str, text: &str) -> BTreeSet<String> {
    let site = "title = 'T'\nbase_url = 'https://example.org/'\nlanguages = ['en']\n";
    let (settings, text) = match file {
        "proofpress.toml" => (("mkdocs.yml", "site_name: T"), text.to_owned()),
        "content/site.toml" => ((file, ""), format!("{site}{text}")),
        _ => (("content/site.toml", site), text.to_owned()),
    };
    let page = match file {
        "proofpress.toml" => ("docs/index.md", "# T"),
        _ => ("content/modules/d.csv", "a,b\n1,2\n"),
    };
    let printed = run(
        "check --message-format json",
        &[settings, page, (file, &text)],
    );
    let line = printed.lines().find(|line| line.contains("`qqq`"));
    let message: serde_json::Value = serde_json::from_str(line.expect(&printed)).unwrap();
    let hint = message["hint"].as_str().unwrap();
    assert!(!hint.contains('…'), "this list is cut short: {hint}");
    find(r"`(\w+)`", hint)
}

#[test]
fn settings() {
    let listed = |heading| names("docs/settings.md", heading);
    let site = |text| keys("content/site.toml", text);
    let module = |text| keys("content/modules/m.toml", &format!("data = 'd.csv'\n{text}"));
    for (what, manual, program) in [
        ("site.toml", listed("Key"), site("qqq = 1")),
        (
            "proofpress.toml",
            &listed("Key") | &listed("Only in `proofpress.toml`"),
            keys("proofpress.toml", "qqq = 1"),
        ),
        (
            "[run]",
            &listed("In `[run]`") | &listed("In `[run.LANGUAGE]`"),
            &site("run.qqq = 1") | &site("run.ruby.qqq = 1"),
        ),
        ("a module", listed("Key of a module"), module("qqq = 1")),
        (
            "[from]",
            listed("In `[from.NAME]`"),
            module("from.f = { data = 'd.csv', qqq = 1 }"),
        ),
        ("[csv]", listed("In `[csv]`"), module("csv.qqq = 1")),
        (
            "a value",
            names("docs/formats.md", "Key"),
            module("values.v.qqq = 1"),
        ),
        (
            "a chart",
            names("docs/charts.md", "Key of a chart"),
            module("figures.f = { kind = 'bars', qqq = 1 }"),
        ),
        (
            "a table",
            names("docs/charts.md", "Key of a table"),
            module("tables.t.qqq = 1"),
        ),
        (
            "front matter",
            listed("Key of a page"),
            keys("content/en/index.md", "+++\nqqq = 1\n+++\n"),
        ),
    ] {
        assert_same(&format!("keys of {what}"), &manual, &program);
    }
}

#[test]
fn message_codes() {
    let codes = find(r#"(?m)^ +\w+ = "(.+)",$"#, &read("src/base/code.rs"));
    assert_same("codes", &names("docs/messages.md", "Code"), &codes);
}

struct Constant {
    file: String,
    name: String,
    expression: String,
}

impl Constant {
    /// Returns the constants in `src/` that are numbers or times.
    fn all() -> Vec<Self> {
        let pattern = r"const (\w+): (?:[uif](?:size|\d+)|Duration) =\s+([^;]+);";
        let pattern = Regex::new(pattern).unwrap();
        let mut all = Vec::new();
        for (file, text) in files("src", ".rs") {
            all.extend(pattern.captures_iter(&text).map(|found| Self {
                file: file.clone(),
                name: found[1].to_owned(),
                expression: found[2].to_owned(),
            }));
        }
        all
    }

    fn is_limit(&self) -> bool {
        self.name.starts_with("MAX_") || self.file == "src/base/limits.rs"
    }

    /// Works out `4_000`, `8 << 20`, `Duration::from_secs(30)` or `4 * OTHER`. The nearest `OTHER` is meant.
    fn value(&self, all: &[Self]) -> Option<u64> {
        let factor = |text: &str| {
            let (base, shift) = text.split_once(" << ").unwrap_or((text, "0"));
            let nearness = |other: &&Self| {
                let parts = other.file.split('/').zip(self.file.split('/'));
                parts.take_while(|(a, b)| a == b).count()
            };
            let base = match all.iter().filter(|it| it.name == base).max_by_key(nearness) {
                Some(other) => other.value(all)?,
                None => base.replace('_', "").parse().ok()?,
            };
            Some(base << shift.parse::<u32>().ok()?)
        };
        let text = self.expression.trim_start_matches("Duration::from_secs(");
        text.trim_end_matches(')')
            .split(" * ")
            .map(factor)
            .product()
    }
}

const MARKED_NUMBER: &str = r"(2\^)?(\d[\d,]*)( KiB| MiB| GiB| million)?<!--(\w+)-->";

/// Returns the name and the value of each constant that the manual gives.
fn marked_numbers() -> BTreeSet<(String, Option<u64>)> {
    let (pattern, mut marked) = (Regex::new(MARKED_NUMBER).unwrap(), BTreeSet::new());
    for (_, page) in files("docs", ".md") {
        for found in pattern.captures_iter(&page) {
            let number: u64 = found[2].replace(',', "").parse().unwrap();
            let value = match found.get(1).or(found.get(3)).map(|it| it.as_str()) {
                Some("2^") => 1 << number,
                Some(" KiB") => number << 10,
                Some(" MiB") => number << 20,
                Some(" GiB") => number << 30,
                Some(_) => number * 1_000_000,
                None => number,
            };
            marked.insert((found[4].to_owned(), Some(value)));
        }
    }
    marked
}

#[test]
fn limits() {
    let (all, marked) = (Constant::all(), marked_numbers());
    // The manual must give every limit, and may give other constants, such as a default.
    let given = all.iter().map(|it| (it, (it.name.clone(), it.value(&all))));
    let given = given.filter(|(it, entry)| it.is_limit() || marked.contains(entry));
    assert_same("limits", &marked, &given.map(|it| it.1).collect());

    let unmarked = Regex::new(&format!("(?s)```.*?```|{MARKED_NUMBER}")).unwrap();
    let typed = find(
        r"(.*\d.*)",
        &unmarked.replace_all(&read("docs/limits.md"), ""),
    );
    assert!(typed.is_empty(), "a number names no constant: {typed:#?}");
}

/// Without this, a limit with another name would never be asked of the manual.
#[test]
fn what_refuses_input_is_named_as_a_limit() {
    let refuses = Regex::new(r"Code::Limit\b|Error::(limit|too_large|TooLarge)\(").unwrap();
    for Constant { file, name, .. } in Constant::all().iter().filter(|it| !it.is_limit()) {
        let text = read(file);
        if refuses.is_match(&text) {
            let compared = find(r"(?: > |limit of \{)([A-Z_]+)\b", &text);
            assert!(
                !compared.contains(name),
                "{file}: {name} must start with MAX_"
            );
        }
    }
}
