//! Front matter and placeholders as the first release read them.
//!
//! Pages may gain syntax, but the hashes in users' files were made with this, so it never changes.

use indexmap::IndexMap;
use serde::Deserialize;
use toml::Spanned;
use toml::de::DeValue;

use crate::base::limits;
use crate::base::ordering::Order as _;
use crate::base::source::Source;
use crate::files::toml_text::TomlText;

type Texts = IndexMap<String, String>;

#[derive(Default, Deserialize)]
#[serde(default)]
struct FrontMatter {
    title: Option<String>,
    summary: Option<String>,
    claims: Texts,
    figures: IndexMap<String, Texts>,
    tables: IndexMap<String, Texts>,
}

/// Returns the texts of a page's front matter with their dotted keys, and its body.
pub(super) fn split(page: &str) -> (Vec<(String, String)>, &str) {
    let mut lines = page.split_inclusive('\n').scan(0, |end, line| {
        *end += line.len();
        Some((line, *end))
    });
    let opening = lines.find(|(line, _)| !line.trim().is_empty());
    let (is_yaml, start) = match opening.map(|(line, end)| (line.trim(), end)) {
        Some(("+++", start)) => (false, start),
        Some(("---", start)) if starts_like_yaml(&page[start..]) => (true, start),
        _ => return (Vec::new(), page),
    };
    let closes = |(line, _): &(&str, usize)| match line.trim() {
        "+++" => !is_yaml,
        "---" | "..." => is_yaml && !line.starts_with("  "),
        _ => false,
    };
    let Some((closing, end)) = lines.find(closes) else {
        return (Vec::new(), "");
    };
    let front = read(&page[start..end - closing.len()], is_yaml);
    (front.unwrap_or_default().into_texts(), &page[end..])
}

fn starts_like_yaml(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim);
    let Some(first) = lines.find(|line| !line.is_empty() && !line.starts_with('#')) else {
        return false;
    };
    let key = first.split_once([':', '=']).map(|(key, _)| key.trim());
    first == "---" || key.is_some_and(|key| !key.contains(' '))
}

fn read(text: &str, is_yaml: bool) -> Option<FrontMatter> {
    if !is_yaml {
        let source = Source::new("", text);
        let toml = TomlText::whole(&source);
        let table = DeValue::Table(toml.parse().ok()?);
        return toml.read(Spanned::new(0..0, table)).ok();
    }
    let budget = serde_saphyr::budget! { max_depth: limits::NESTING };
    let options = serde_saphyr::options! { with_snippet: false, budget: budget };
    serde_saphyr::from_str_with_options::<Option<FrontMatter>>(text, options).ok()?
}

impl FrontMatter {
    /// The title and the summary come first, and then the other texts sorted by key.
    fn into_texts(self) -> Vec<(String, String)> {
        let mut labels = Vec::new();
        for (name, text) in self.claims {
            labels.push((format!("claims.{name}"), text));
        }
        for (section, exhibits) in [("figures", self.figures), ("tables", self.tables)] {
            for (name, texts) in exhibits {
                for (key, text) in texts {
                    labels.push((format!("{section}.{name}.{key}"), text));
                }
            }
        }
        labels.order();
        let title = self.title.map(|text| ("title".to_owned(), text));
        let summary = self.summary.map(|text| ("summary".to_owned(), text));
        title.into_iter().chain(summary).chain(labels).collect()
    }
}

/// Returns a line with each of its placeholders in one spelling.
pub(super) fn respell_placeholders(line: &str) -> String {
    let (mut respelled, mut copied, mut from) = (String::new(), 0, 0);
    while let Some(start) = line[from..].find("{{").map(|at| from + at) {
        let inside = &line[start + 2..];
        let (project, rest) = inside.split_at(inside.find(['{', '}']).unwrap_or(inside.len()));
        from = start + 1;
        if let Some(placeholder) = respell(project).filter(|_| rest.starts_with("}}")) {
            respelled += &line[copied..start];
            respelled += &placeholder;
            from = start + project.len() + "{{}}".len();
            copied = from;
        }
    }
    respelled + &line[copied..]
}

fn respell(project: &str) -> Option<String> {
    let (name, forms) = match project.split_once([':', '：']) {
        Some((name, forms)) => (name, format!(": {}", respell_forms(forms)?)),
        None => (project, String::new()),
    };
    let is_invisible = |c| matches!(c, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{61c}');
    let name = name.trim_matches(|c: char| c.is_whitespace() || is_invisible(c));
    if name.is_empty() || name.contains(|c: char| c.is_whitespace() || "/|\"'()".contains(c)) {
        return None;
    }
    let name = name.replace('[', ".").replace(']', "");
    Some(format!("{{{{ {name}{forms} }}}}"))
}

fn respell_forms(text: &str) -> Option<String> {
    let text = text.replace('／', " / ");
    let is_spaced = |&at: &usize| {
        text[..at].ends_with(char::is_whitespace) || text[at + 1..].starts_with(char::is_whitespace)
    };
    let mut slashes: Vec<usize> = text.match_indices('/').map(|(at, _)| at).collect();
    if slashes.iter().any(is_spaced) {
        slashes.retain(is_spaced);
    }
    let (mut forms, mut start) = (Vec::new(), 0);
    for end in slashes.into_iter().chain([text.len()]) {
        forms.push(text[start..end].trim());
        start = end + 1;
    }
    (!forms.contains(&"")).then(|| forms.join(" / "))
}
