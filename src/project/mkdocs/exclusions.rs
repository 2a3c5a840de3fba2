//! The files that are left out: `exclude_docs`, `draft_docs`, and the plugin `exclude`.

use regex::Regex;

use super::plugins::Plugins;
use super::yaml::Node;
use crate::base::diagnostic::{Code, Diagnostic, Report};

/// Lists of patterns, each with whether it excludes. Within a list, the last that matches decides, as in git.
pub(super) struct Exclusions(Vec<Vec<(Regex, bool)>>);

impl Exclusions {
    /// A pattern that cannot be read is an error, since it may have been meant to keep a file private.
    pub(super) fn read(config: &Node, plugins: &Plugins<'_>, report: &mut Vec<Diagnostic>) -> Self {
        let mut lists = Vec::new();
        for (key, default) in [("exclude_docs", "/templates/"), ("draft_docs", "")] {
            let node = config.get(key);
            let text = node
                .and_then(|it| report.keep(it.text()))
                .unwrap_or_default();
            // MkDocs lets a comment follow a pattern.
            let lines = text
                .lines()
                .filter_map(|line| line.split(" #").next())
                .map(str::trim);
            let lines = [default].into_iter().chain(lines);
            let rules = lines
                .filter(|it| !it.is_empty() && !it.starts_with('#'))
                .filter_map(|line| {
                    let pattern = as_in_git(line.strip_prefix('!').unwrap_or(line));
                    let pattern = report.keep(compile(&pattern, node.unwrap_or(config)))?;
                    Some((pattern, !line.starts_with('!')))
                });
            lists.push(rules.collect());
        }
        for key in ["glob", "regex"] {
            let node = plugins.get("exclude").and_then(|it| it.get(key));
            for item in node
                .iter()
                .flat_map(|it| it.items().unwrap_or(std::slice::from_ref(it)))
            {
                let pattern = match key {
                    "glob" => glob(item),
                    _ => (item.text()).and_then(|text| compile(&format!("^(?:{text})"), item)),
                };
                lists.extend(report.keep(pattern).map(|it| vec![(it, true)]));
            }
        }
        Self(lists)
    }

    /// `path` starts from the folder of the pages.
    pub(super) fn has(&self, path: &str) -> bool {
        self.0.iter().any(|rules| {
            let last = rules.iter().rfind(|(pattern, _)| pattern.is_match(path));
            last.is_some_and(|(_, excludes)| *excludes)
        })
    }
}

/// Reads a pattern for whole paths, in which `*` also stands for `/`.
pub(super) fn glob(node: &Node) -> Result<Regex, Diagnostic> {
    compile(&format!("^{}$", wildcards(&node.text()?, ".")), node)
}

fn compile(pattern: &str, place: &Node) -> Result<Regex, Diagnostic> {
    let error = || Diagnostic::error(Code::BadValue, "this pattern cannot be read");
    let hint = "check its brackets; a regular expression cannot look ahead or behind here";
    Regex::new(pattern).map_err(|_| place.mark(error().hint(hint)))
}

/// Turns a line of a `.gitignore` into a regular expression for the path of a file.
fn as_in_git(line: &str) -> String {
    let (name, end) = line
        .strip_suffix('/')
        .map_or((line, "(/|$)"), |folder| (folder, "/"));
    let start = if name.contains('/') { "^" } else { "(^|/)" };
    let part = |part: &str| match part {
        "**/" => "(.*/)?".to_owned(),
        "**" => ".*".to_owned(),
        _ => wildcards(part, "[^/]"),
    };
    let parts = name.trim_start_matches('/').split_inclusive('/');
    format!("{start}{}{end}", String::from_iter(parts.map(part)))
}

/// Translates `*`, `?` and `[a-z]`. `any` is the expression for one character that they may stand for.
fn wildcards(glob: &str, any: &str) -> String {
    let (mut pattern, mut is_in_class, mut letters) = (String::new(), false, glob.chars());
    while let Some(letter) = letters.next() {
        match letter {
            '\\' => pattern += &regex::escape(&String::from_iter(letters.next())),
            '!' if is_in_class && pattern.ends_with('[') => pattern.push('^'),
            '[' | ']' if is_in_class == (letter == ']') => {
                is_in_class = !is_in_class;
                pattern.push(letter);
            }
            '-' if is_in_class => pattern.push(letter),
            '*' if !is_in_class => pattern += &format!("{any}*"),
            '?' if !is_in_class => pattern += any,
            _ => pattern += &regex::escape(&letter.to_string()),
        }
    }
    pattern
}
