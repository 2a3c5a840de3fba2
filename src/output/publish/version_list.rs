//! `versions.json`, in the format of mike, whose switcher and Material's read the same file.
//!
//! ```json
//! [{ "version": "1.2", "title": "1.2", "aliases": ["latest"] }]
//! ```

use std::cmp::Reverse;
use std::fs;
use std::io::ErrorKind;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::Folder;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::ordering::Order as _;
use crate::base::url;
use crate::files::decode;

pub(super) const LIST: &str = "versions.json";
const MAX_NAME: usize = 64;

/// The versions, newest first.
#[derive(Clone, Default)]
pub(super) struct VersionList(Vec<Version>);

#[derive(Clone, Deserialize, Serialize)]
struct Version {
    version: String,
    title: String,
    aliases: Vec<String>,
    /// What else is written, such as mike's `properties`, is kept.
    #[serde(flatten)]
    other: Map<String, Value>,
}

/// Checks the name of a version or an alias, which becomes a folder and a part of every address.
pub(crate) fn version_name(name: &str) -> Result<String, String> {
    let is_plain = |c: char| c.is_ascii_alphanumeric();
    let ending = name.rsplit_once('.').map(|it| it.1.to_ascii_lowercase());
    if !name.starts_with(is_plain)
        || !name.ends_with(is_plain)
        || !name.chars().all(|c| is_plain(c) || ".-_+".contains(c))
    {
        Err("it names a folder: use letters and digits, with `.`, `-`, `_` or `+` between them, as in 1.2 or latest".into())
    } else if name.len() > MAX_NAME {
        Err(format!("use at most {MAX_NAME} characters"))
    } else if matches!(
        ending.as_deref(),
        Some("html" | "htm" | "json" | "css" | "txt" | "xml" | "md")
    ) {
        Err("it ends like a file of the site: choose a name such as 1.2 or latest".into())
    } else {
        Ok(name.to_owned())
    }
}

impl VersionList {
    pub(super) fn read(folder: &Folder<'_>) -> Result<Self, Diagnostic> {
        let bytes = match fs::read(folder.path.join(LIST)) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Self::default()),
            read => read.map_err(|error| folder.failure("read", LIST, &error))?,
        };
        let source = decode(&folder.show(LIST), bytes)?;
        serde_json::from_str(source.text()).map(Self).map_err(|error| {
            let lines = source.text().split_inclusive('\n');
            let start = lines.take(error.line().saturating_sub(1)).map(str::len).sum();
            Diagnostic::error(Code::Manifest, format!("this is no list of versions: {error}"))
                .hint(r#"restore it, or write it like [{"version": "1.2", "title": "1.2", "aliases": []}]"#)
                .at(&source, start..start)
        })
    }

    /// Lists a version, and gives it the `aliases`, which other versions lose. It keeps those that it has.
    pub(super) fn add(&mut self, version: &str, aliases: &[String]) -> Result<(), String> {
        let names = aliases.iter().map(String::as_str).chain([version]);
        for name in names.clone() {
            let mut all = self.names().chain(names.clone());
            if let Some(other) = all.find(|it| *it != name && it.eq_ignore_ascii_case(name)) {
                return Err(format!("`{name}` and `{other}` differ only in letter case"));
            }
        }
        if let Some(owner) = self.0.iter().find(|it| it.has_alias(version)) {
            return Err(format!(
                "`{version}` is an alias of version {}",
                owner.version
            ));
        }
        if self.find(version).is_none() {
            self.0.push(Version {
                version: version.to_owned(),
                title: version.to_owned(),
                aliases: Vec::new(),
                other: Map::new(),
            });
        }
        for alias in aliases {
            if self.find(alias).is_some() {
                return Err(format!("`{alias}` is a version, so it cannot be an alias"));
            }
            for listed in &mut self.0 {
                if listed.version != version {
                    listed.aliases.retain(|it| it != alias);
                } else if !listed.has_alias(alias) {
                    listed.aliases.push(alias.clone());
                }
            }
        }
        self.0.order_by_key(|it| Reverse(age(&it.version)));
        Ok(())
    }

    fn find(&self, version: &str) -> Option<&Version> {
        self.0.iter().find(|it| it.version == version)
    }

    /// Returns the names of all versions and aliases.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        let names = self
            .0
            .iter()
            .flat_map(|it| it.aliases.iter().chain([&it.version]));
        names.map(String::as_str)
    }

    pub(super) fn aliases_of(&self, version: &str) -> &[String] {
        self.find(version).map_or(&[], |it| &it.aliases)
    }

    /// Returns the version that is called `alias`, or else the highest that is only numbers, or else the newest.
    pub(super) fn current(&self, alias: &str) -> &str {
        let is_release = |it: &&Version| {
            let mut letters = it.version.trim_start_matches('v').chars();
            letters.all(|c| c.is_ascii_digit() || c == '.')
        };
        let named = self
            .0
            .iter()
            .find(|it| it.version == alias || it.has_alias(alias));
        let current = named.or(self.0.iter().find(is_release)).or(self.0.first());
        current.map_or("", |it| &it.version)
    }

    /// Returns the versions before this one that proofpress can have built.
    pub(super) fn older_than<'a>(&'a self, version: &'a str) -> impl Iterator<Item = &'a str> {
        let names = self.0.iter().map(|it| &*it.version);
        let older = names.skip_while(move |it| *it != version).skip(1);
        older.filter(|it| version_name(it).is_ok())
    }

    pub(super) fn to_json(&self) -> String {
        format!("{:#}\n", json!(self.0))
    }

    /// Returns the template variable `versions`, without those that mike's property `hidden` marks.
    pub(super) fn shown(&self) -> Value {
        let is_hidden = |it: &Version| {
            it.other
                .get("properties")
                .is_some_and(|it| it["hidden"] == true)
        };
        let shown = self.0.iter().filter(|it| !is_hidden(it)).map(|it| {
            json!({ "title": it.title, "aliases": it.aliases, "path": url::encode(&it.version) + "/" })
        });
        shown.collect()
    }
}

impl Version {
    fn has_alias(&self, name: &str) -> bool {
        self.aliases.iter().any(|alias| alias == name)
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Word(String),
    Number(u128),
}

/// Orders versions as mike does: 1.9, 1.10, 2.0.dev1, 2.0rc1, 2.0, 2.0.post1, and last those without a number, as `dev`.
fn age(version: &str) -> (bool, Vec<Part>) {
    let name = version.to_lowercase();
    let number = name.strip_prefix('v').unwrap_or(&name);
    let is_numbered = number.starts_with(|c: char| c.is_ascii_digit());
    let letters = Vec::from_iter(if is_numbered { number } else { &name }.chars());
    let runs = letters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let runs = runs.map(|run| String::from_iter(run.iter().filter(|c| c.is_alphanumeric())));
    let mut parts = Vec::new();
    for run in runs.filter(|run| !run.is_empty()).chain(["final".into()]) {
        let part = match &*run {
            "dev" => Part::Word(String::new()),
            "rc" | "pre" | "preview" => Part::Word("c".into()),
            _ => run.parse().map_or(Part::Word(run), Part::Number),
        };
        // 2.0 and 2.0.0 are of one age.
        while matches!(
            (&part, parts.last()),
            (Part::Word(_), Some(Part::Number(0)))
        ) {
            parts.pop();
        }
        parts.push(part);
    }
    (!is_numbered, parts)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_are_in_the_order_that_mike_gives_them() {
        let order = "nightly main dev 11.0rc1 10.0 2.0.1 2.0.post1 2.0 2.0-rc10 2.0rc1 2.0-beta.2 2.0a1 2.0.dev1 1.10.1 1.10 1.9 0.9";
        let mut names = Vec::from_iter(order.split(' '));
        names.sort_unstable();
        let mut list = VersionList::default();
        names.iter().for_each(|name| list.add(name, &[]).unwrap());
        assert_eq!(Vec::from_iter(list.names()).join(" "), order);
        assert_eq!(list.current("latest"), "10.0");
    }
}
