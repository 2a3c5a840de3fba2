//! Sets or removes one text in TOML or YAML, and leaves the other lines as they are.

use serde_json::{Value, json};
use toml_edit::{DocumentMut, Item, Table, TableLike};

/// Returns `None` if the text is no TOML, or has a value where `key` needs a table.
pub(crate) fn in_toml(toml: &str, key: &[String], text: Option<&str>) -> Option<String> {
    let mut document: DocumentMut = toml.parse().ok()?;
    in_table(document.as_table_mut(), key, text)?;
    Some(document.to_string())
}

fn in_table(table: &mut dyn TableLike, key: &[String], text: Option<&str>) -> Option<()> {
    let (name, rest) = key.split_first()?;
    if !rest.is_empty() {
        let mut section = Table::new();
        section.set_implicit(true);
        let inner = table
            .entry(name)
            .or_insert(Item::Table(section))
            .as_table_like_mut()?;
        in_table(inner, rest, text)?;
        if inner.is_empty() {
            table.remove(name);
        }
        return Some(());
    }
    match (text, table.get_mut(name).and_then(Item::as_value_mut)) {
        (Some(text), Some(value)) => {
            let decor = value.decor().clone();
            *value = text.into();
            *value.decor_mut() = decor;
        }
        (Some(text), None) => drop(table.insert(name, toml_edit::value(text))),
        (None, _) => drop(table.remove(name)),
    }
    Some(())
}

/// Follows `key` by the indentation of the lines. What it writes is JSON, which is YAML too.
pub(super) fn in_yaml(yaml: &str, key: &[String], text: Option<&str>) -> Option<String> {
    let (name, rest) = key.split_first()?;
    let lines: Vec<&str> = yaml.split_inclusive('\n').collect();
    let has_content = |line: &str| !line.trim().is_empty() && !line.trim_start().starts_with('#');
    let depth = |line: &str| line.len() - line.trim_start_matches(' ').len();
    let level = lines
        .iter()
        .find(|line| has_content(line))
        .map_or(0, |line| depth(line));
    let starts_entry = |line: &&str| has_content(line) && depth(line) <= level;
    let is_named = |line: &&str| {
        let written = line
            .split_once(':')
            .map(|(written, _)| written.trim().trim_matches(['"', '\'']));
        starts_entry(line) && written == Some(name)
    };
    let start = lines.iter().position(is_named).unwrap_or(lines.len());
    let inside = lines
        .iter()
        .skip(start + 1)
        .take_while(|line| !starts_entry(line));
    let inside: Vec<&str> = inside.copied().collect();
    let inside = &inside[..inside
        .iter()
        .rposition(|line| has_content(line))
        .map_or(0, |last| last + 1)];
    let end = (start + 1 + inside.len()).min(lines.len());

    let opens_mapping =
        !rest.is_empty() && !inside.is_empty() && lines[start].trim_end().ends_with(':');
    let entry = if opens_mapping {
        let inner = in_yaml(&inside.concat(), rest, text)?;
        inner
            .lines()
            .any(has_content)
            .then(|| format!("{}{inner}", lines[start]))
    } else {
        let mut value = Value::Null;
        if start < end && !rest.is_empty() {
            value = serde_saphyr::from_str::<Value>(&lines[start..end].concat())
                .ok()?
                .get_mut(name)?
                .take();
        }
        let is_plain = name
            .chars()
            .all(|c| c.is_alphanumeric() || "-_".contains(c));
        let name = if is_plain {
            name.clone()
        } else {
            json!(name).to_string()
        };
        in_json(value, rest, text).map(|value| format!("{}{name}: {value}\n", " ".repeat(level)))
    };
    Some(lines[..start].concat() + &entry.unwrap_or_default() + &lines[end..].concat())
}

/// Returns `None` if nothing is left of the value.
fn in_json(value: Value, key: &[String], text: Option<&str>) -> Option<Value> {
    let Some((name, rest)) = key.split_first() else {
        return text.map(Value::from);
    };
    let mut table = value.as_object().cloned().unwrap_or_default();
    match in_json(table.get(name).cloned().unwrap_or_default(), rest, text) {
        Some(inner) => table.insert(name.clone(), inner),
        None => table.shift_remove(name),
    };
    (!table.is_empty()).then(|| table.into())
}
