//! Holds the order of the layers: a top-level module of `src/` names only itself and earlier ones.

use std::fs;
use std::path::Path;

use walkdir::WalkDir;

const LAYERS: [&str; 19] = [
    "base",
    "files",
    "facts",
    "locale",
    "document",
    "figure",
    "solvers",
    "translation",
    "module",
    "site",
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
    let mut faults = Vec::new();
    for name in names_at_root(&tokens(code), modules.len()) {
        let named = exporter_of(name, root).unwrap_or(name);
        let fault = format!("src/{path}: `{layer}` may not name `{named}`");
        if !LAYERS[..=rank].contains(&named) && !faults.contains(&fault) {
            faults.push(fault);
        }
    }
    faults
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

/// Returns the items of the crate's root that a file names. Its module is `depth` levels down.
fn names_at_root<'a>(tokens: &[&'a str], depth: usize) -> Vec<&'a str> {
    let mut names = Vec::new();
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
            ["crate", "::", ..] => follow(&tokens[at + 2..], 0, &mut names),
            ["super", "::", ..] if at == 0 || tokens[at - 1] != "::" => {
                follow(&tokens[at..], depth + inline_module_ends.len(), &mut names);
            }
            _ => {}
        }
        at += 1;
    }
    names
}

/// Follows a path or a group of paths from a module that is `depth` levels below the root.
fn follow<'a>(path: &[&'a str], depth: usize, names: &mut Vec<&'a str>) {
    match *path {
        ["super", "::", ..] => follow(&path[2..], depth.saturating_sub(1), names),
        ["{", ..] => {
            let end = closing_brace(path, 0);
            let mut at = 1;
            while at < end {
                if at == 1 || path[at - 1] == "," {
                    follow(&path[at..], depth, names);
                }
                if path[at] == "{" {
                    at = closing_brace(path, at);
                }
                at += 1;
            }
        }
        [name, ..] if depth == 0 => names.push(name),
        _ => {}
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
