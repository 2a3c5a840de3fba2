//! Holds the order of the layers: a top-level module of `src/` names only itself and earlier ones.
//! The same holds for the floors inside `document/`.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use walkdir::WalkDir;

const LAYERS: [&str; 21] = [
    "base",
    "files",
    "facts",
    "locale",
    "document",
    "figure",
    "diagram",
    "solvers",
    "translation",
    "module",
    "run",
    "project",
    "resolve",
    "html",
    "search",
    "output",
    "pipeline",
    "upgrade",
    "api",
    "preview",
    "cli",
];

/// The folders on one floor do not name each other.
const FLOORS: [&[&str]; 5] = [
    &["tree"],
    &["source"],
    &["dialect", "math"],
    &["parse"],
    &["passes", "lint", "texts"],
];

#[test]
fn each_layer_names_only_itself_and_earlier_ones() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let root = fs::read_to_string(src.join("lib.rs")).unwrap();
    let mut faults = Vec::new();
    let mut files_read = 0;
    for entry in WalkDir::new(&src).sort_by_file_name() {
        let file = entry.unwrap().into_path();
        let path = file.strip_prefix(&src).unwrap().to_string_lossy();
        if path.ends_with(".rs") {
            let code = fs::read_to_string(&file).unwrap();
            faults.extend(faults_in(&path.replace('\\', "/"), &code, &root));
            files_read += 1;
        }
    }
    assert!(files_read > LAYERS.len());
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn an_import_against_the_order_is_caught() {
    let faults = |path, code| faults_in(path, code, "pub use api::{Error, Site};");
    for code in [
        "use crate::api::Site;",
        "fn f() { crate::api::build(); }",
        "use crate::{base::{text, url}, api::Site};",
        "use crate::Site;",
        "use super::super::api;",
        "use super::{fact, super::api};",
        "mod inner { use super::super::super::api; }",
        "#[cfg(test)] mod tests { const A: char = '{'; } use crate::api;",
        "#[cfg(test)] mod tests; use crate::api;",
        "fn f<'a>(_: &'a str) { g('\"', \"//\", r#\"\"\"#); crate::api::build(); }",
    ] {
        let expected = ["src/facts/a.rs: `facts` may not name `api`"];
        assert_eq!(faults("facts/a.rs", code), expected, "{code}");
    }
    assert_eq!(faults("facts/mod.rs", "use super::api;").len(), 1);
    assert_eq!(faults("facts/a.rs", "use crate::*;").len(), 1);
    assert_eq!(faults("stranger.rs", "").len(), 1);
    for code in [
        "use crate::{base::{site, cli}, facts::Fact}; pub(crate) fn f() {}",
        "use super::api;",
        "mod inner { use super::super::api; }",
        "// crate::api\n/* crate::api */ const A: &str = \"\\\" crate::api\";",
        "#[cfg(test)] mod tests { fn f() {} use crate::api; }",
        "#[cfg(all(test, unix))] pub(crate) mod tests { use crate::api; }",
    ] {
        assert_eq!(faults("facts/a.rs", code), [""; 0], "{code}");
    }
    assert_eq!(faults("facts/tests.rs", "use crate::api;"), [""; 0]);
}

#[test]
fn an_import_against_the_floors_of_document_is_caught() {
    let faults = |path: &str, code| faults_in(&format!("document/{path}"), code, "");
    for (path, code, fault) in [
        (
            "tree/a.rs",
            "use crate::document::parse::Options;",
            "`tree` may not name `parse`",
        ),
        (
            "tree/mod.rs",
            "use super::{source::Spliced};",
            "`tree` may not name `source`",
        ),
        (
            "tree/a.rs",
            "use crate::{base, document::{tree, lint}};",
            "`tree` may not name `lint`",
        ),
        (
            "math/a.rs",
            "use super::super::dialect;",
            "`math` may not name `dialect`",
        ),
        (
            "dialect/own/a.rs",
            "use crate::document::Node;",
            "`dialect` may not name `Node`",
        ),
        ("lint/mod.rs", "use super::*;", "`lint` may not name `*`"),
        (
            "source/a.rs",
            "use crate::document;",
            "`source` may not name `document`",
        ),
        ("helpers.rs", "", "`helpers` is not in the list of floors"),
    ] {
        assert_eq!(
            faults(path, code),
            [format!("src/document/{path}: {fault}")]
        );
    }
    for (path, code) in [
        ("mod.rs", "pub(crate) use crate::document::lint::numerals;"),
        (
            "parse/a.rs",
            "use super::lint; use crate::document::{math, parse, tree::Node};",
        ),
    ] {
        assert_eq!(faults(path, code), [""; 0], "{code}");
    }
}

/// Returns the faults of the file at `path` under `src/`. `root` is the text of `lib.rs`.
fn faults_in(path: &str, code: &str, root: &str) -> Vec<String> {
    let is_test = path.ends_with("tests.rs") || path.contains("/tests/");
    if is_test || ["lib.rs", "main.rs", "testing.rs"].contains(&path) {
        return Vec::new();
    }
    let module_path = path.trim_end_matches(".rs").trim_end_matches("/mod");
    let modules: Vec<&str> = module_path.split('/').collect();
    let layer = modules[0];
    let Some(rank) = LAYERS.iter().position(|known| *known == layer) else {
        return vec![format!(
            "src/{path}: `{layer}` is not in the list of layers"
        )];
    };
    let paths = paths_in(&tokens(code), &modules);
    let mut faults = Vec::new();
    for name in paths.iter().filter_map(|path| path.first()) {
        let named = exporter_of(name, root).unwrap_or(name);
        if !LAYERS[..=rank].contains(&named) {
            faults.push(format!("`{layer}` may not name `{named}`"));
        }
    }
    if let ["document", folder, ..] = modules[..] {
        faults.extend(faults_of_floor(folder, &paths));
    }
    let faults = BTreeSet::from_iter(faults).into_iter();
    faults.map(|fault| format!("src/{path}: {fault}")).collect()
}

/// What `document/mod.rs` exports may come from any floor, so a folder must name the floor itself.
fn faults_of_floor(folder: &str, paths: &[Vec<&str>]) -> Vec<String> {
    let Some(floor) = FLOORS.iter().position(|floor| floor.contains(&folder)) else {
        return vec![format!("`{folder}` is not in the list of floors")];
    };
    let below = FLOORS[..floor].concat();
    let named = paths.iter().filter_map(|path| match path[..] {
        ["document", named, ..] | [named @ "document"] => Some(named),
        _ => None,
    });
    let refused = named.filter(|named| *named != folder && !below.contains(named));
    refused
        .map(|named| format!("`{folder}` may not name `{named}`"))
        .collect()
}

/// Returns the module from which the crate's root re-exports `name`.
fn exporter_of<'a>(name: &str, root: &'a str) -> Option<&'a str> {
    if LAYERS.contains(&name) {
        return None;
    }
    tokens(root).split(|token| *token == ";").find_map(|item| {
        let start = item.iter().position(|token| *token == "use")?;
        let mut path = item[start + 1..].iter().copied();
        let module = path.find(|token| !["crate", "self", "::"].contains(token))?;
        path.any(|token| token == name).then_some(module)
    })
}

/// Returns each path that a file starts with `crate` or `super`, from the crate's root. `modules` lead to the file.
fn paths_in<'a>(tokens: &[&'a str], modules: &[&'a str]) -> Vec<Vec<&'a str>> {
    let mut paths = Vec::new();
    let mut inline_module_ends = Vec::new();
    let mut is_test_only = false;
    let mut at = 0;
    while at < tokens.len() {
        inline_module_ends.retain(|&end| at < end);
        match tokens[at..] {
            ["#", "[", "cfg", "(", "test", ..] | ["#", "[", "cfg", "(", "all", "(", "test", ..] => {
                is_test_only = true;
            }
            ["mod", _, "{", ..] if is_test_only => {
                at = closing_brace(tokens, at + 2);
                is_test_only = false;
            }
            ["mod", _, "{", ..] => inline_module_ends.push(closing_brace(tokens, at + 2)),
            [";" | "{" | "}", ..] => is_test_only = false,
            ["crate", "::", ..] => follow(&tokens[at + 2..], Vec::new(), &mut paths),
            ["super", "::", ..] if at == 0 || tokens[at - 1] != "::" => {
                let inline = inline_module_ends.iter().map(|_| "inline");
                let here = modules.iter().copied().chain(inline).collect();
                follow(&tokens[at..], here, &mut paths);
            }
            _ => {}
        }
        at += 1;
    }
    paths
}

/// Follows a path or a group of paths from the module `here`.
fn follow<'a>(path: &[&'a str], mut here: Vec<&'a str>, paths: &mut Vec<Vec<&'a str>>) {
    match *path {
        ["super", "::", ..] => {
            here.pop();
            follow(&path[2..], here, paths);
        }
        ["{", ..] => {
            let end = closing_brace(path, 0);
            let mut at = 1;
            while at < end {
                if at == 1 || path[at - 1] == "," {
                    follow(&path[at..], here.clone(), paths);
                }
                if path[at] == "{" {
                    at = closing_brace(path, at);
                }
                at += 1;
            }
        }
        [name, "::", ..] => follow(&path[2..], [here, vec![name]].concat(), paths),
        [name, ..] => paths.push([here, vec![name]].concat()),
        [] => {}
    }
}

fn closing_brace(tokens: &[&str], opening: usize) -> usize {
    let mut open = 0;
    let closes = |&at: &usize| {
        open += i32::from(tokens[at] == "{") - i32::from(tokens[at] == "}");
        open == 0
    };
    (opening..tokens.len())
        .find(closes)
        .expect("the braces are balanced")
}

/// Splits Rust code into words and signs, without its comments, strings and characters.
fn tokens(mut code: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = code.chars().next() {
        if let Some(length) = comment_or_literal(code) {
            code = &code[length..];
            continue;
        }
        let length = match code.find(|c: char| !c.is_alphanumeric() && c != '_') {
            Some(0) if code.starts_with("::") => 2,
            Some(0) => first.len_utf8(),
            word_end => word_end.unwrap_or(code.len()),
        };
        if !first.is_whitespace() {
            tokens.push(&code[..length]);
        }
        code = &code[length..];
    }
    tokens
}

/// Returns the length of the comment, string or character that `code` starts with.
fn comment_or_literal(code: &str) -> Option<usize> {
    let past = |end: &str, from: usize| Some(from + code[from..].find(end)? + end.len());
    if let Some(raw) = code.strip_prefix("br").or_else(|| code.strip_prefix('r')) {
        let after_hashes = raw.trim_start_matches('#');
        let content = after_hashes.strip_prefix('"')?;
        let end = format!("\"{}", "#".repeat(raw.len() - after_hashes.len()));
        return past(&end, code.len() - content.len());
    }
    match code.as_bytes() {
        [b'/', b'/', ..] => past("\n", 2).or(Some(code.len())),
        [b'/', b'*', ..] => past("*/", 2),
        [b'\'', b'\\', ..] => past("'", 3),
        // A lifetime starts like a character, but has no closing quote.
        [b'\'', ..] if code.chars().nth(2) == Some('\'') => past("'", 1),
        bytes @ [b'"', ..] => {
            let mut at = 1;
            while bytes[at] != b'"' {
                at += if bytes[at] == b'\\' { 2 } else { 1 };
            }
            Some(at + 1)
        }
        _ => None,
    }
}

#[test]
fn only_the_reader_names_the_content_folder_and_only_routes_a_languages_prefix() {
    // Each reader belongs here. `upgrade` rewrites our own kind of project.
    let may_name_it = ["src/project/native.rs", "src/upgrade/"];
    let repository = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut faults = Vec::new();
    for entry in ["src", "templates"]
        .map(|it| repository.join(it))
        .iter()
        .flat_map(WalkDir::new)
    {
        let file = entry.unwrap().into_path();
        let path = file
            .strip_prefix(repository)
            .unwrap()
            .to_string_lossy()
            .replace('\\', "/");
        let is_code = path.ends_with(".rs") && !path.contains("tests");
        if !(is_code || path.ends_with(".html"))
            || may_name_it.iter().any(|it| path.starts_with(it))
        {
            continue;
        }
        let text = fs::read_to_string(&file).unwrap();
        let lines = text.lines().take_while(|line| *line != "mod tests {");
        for line in lines.filter(|line| !line.trim_start().starts_with("//")) {
            let names = ["content/", "(\"content\")", "tag }}/", "{tag}/"];
            if names.iter().any(|name| line.contains(name)) {
                faults.push(format!("{path}: {}", line.trim()));
            }
        }
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}
