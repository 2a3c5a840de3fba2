//! Says what a diagram shows, one arrow to a line, for readers who cannot see it and for search.
//!
//! It reads merman's model, which is Mermaid's own JSON. The signs belong to no language: `Start → End: yes`.

use std::collections::HashMap;

use merman::entities::decode_mermaid_entities_to_unicode;
use pulldown_cmark::{Event, Parser};
use serde_json::Value;

use super::Line;
use super::masks::{after_line_break, unmasked};

/// The words of each box, by its id.
type Names<'a> = HashMap<&'a str, String>;

pub(super) fn of(model: &Value, kind: &str) -> Vec<Line> {
    match kind {
        "sequence" => sequence(model),
        "state" => states(model),
        "class" => classes(model),
        "er" => entities(model),
        _ => flowchart(model),
    }
}

/// Returns a label as it is drawn, on one line.
pub(super) fn words(label: &Value) -> String {
    if let Some(lines) = label.as_array() {
        return Vec::from_iter(lines.iter().map(words)).join(" ");
    }
    let mut pieces = text(label).split('<');
    let mut line = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        line.extend(after_line_break(piece).map_or(["<", piece], |rest| [" ", rest]));
    }
    let line = unmasked(&decode_mermaid_entities_to_unicode(&line));
    Vec::from_iter(line.split_whitespace()).join(" ")
}

/// Returns the words of a flowchart's part, without the stars of a Markdown string.
fn label(part: &Value, key: &str) -> String {
    if part["labelType"] != "markdown" {
        return words(&part[key]);
    }
    let pieces = Parser::new(text(&part[key])).map(|event| match event {
        Event::Text(text) | Event::Code(text) => text.into_string(),
        Event::Start(_) | Event::End(_) => String::new(),
        _ => " ".into(),
    });
    words(&String::from_iter(pieces).into())
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// Returns the items of a list, or the values of a table.
fn all(value: &Value) -> impl Iterator<Item = &Value> + Clone {
    let in_table = value.as_object().into_iter().flat_map(|it| it.values());
    value.as_array().into_iter().flatten().chain(in_table)
}

fn name(names: &Names<'_>, id: &Value) -> String {
    names.get(text(id)).cloned().unwrap_or_else(|| words(id))
}

/// Returns "Alice → Bob: Hello" for the parts "Alice", "→" and "Bob".
fn line(parts: &[&str], label: &str) -> Line {
    let mut parts = parts.to_vec();
    parts.retain(|it| !it.is_empty());
    let text = match (parts.join(" "), label) {
        (subject, "") => subject,
        (subject, _) if subject.is_empty() => label.to_owned(),
        (subject, _) => format!("{subject}: {label}"),
    };
    let under = Vec::new();
    Line { text, under }
}

fn list(heading: &str, items: impl Iterator<Item = String>) -> Line {
    Line {
        text: heading.to_owned(),
        under: items.map(|it| line(&[], &it)).collect(),
    }
}

/// Returns the boxes that no arrow touches.
fn lone<'a>(
    boxes: impl Iterator<Item = &'a Value>,
    ends: impl Iterator<Item = &'a Value>,
    names: &Names<'_>,
) -> Vec<Line> {
    let ends = std::collections::HashSet::<&str>::from_iter(ends.map(text));
    let lone = boxes.filter(|it| !ends.contains(text(&it["id"])));
    lone.map(|it| line(&[], &name(names, &it["id"]))).collect()
}

fn flowchart(model: &Value) -> Vec<Line> {
    let (nodes, groups) = (all(&model["nodes"]), all(&model["subgraphs"]));
    let mut names = Names::from_iter(
        nodes
            .clone()
            .map(|it| (text(&it["id"]), label(it, "label"))),
    );
    names.extend(
        groups
            .clone()
            .map(|it| (text(&it["id"]), label(it, "title"))),
    );
    let edges = all(&model["edges"]).filter(|it| it["stroke"] != "invisible");
    let mut lines = Vec::from_iter(edges.clone().map(|edge| {
        let sign = match text(&edge["type"]) {
            "arrow_open" => "—",
            both if both.starts_with("double") => "↔",
            _ => "→",
        };
        let [from, to] = ["from", "to"].map(|end| name(&names, &edge[end]));
        line(&[&from, sign, &to], &label(edge, "label"))
    }));
    let grouped = groups
        .clone()
        .flat_map(|it| all(&it["nodes"]).chain([&it["id"]]));
    let ends = edges.flat_map(|it| [&it["from"], &it["to"]]);
    lines.extend(lone(nodes, ends.chain(grouped), &names));
    lines.extend(groups.map(|group| {
        let members = all(&group["nodes"]).map(|id| name(&names, id));
        list(&name(&names, &group["id"]), members)
    }));
    lines
}

fn states(model: &Value) -> Vec<Line> {
    let is_state = |it: &&Value| !matches!(text(&it["shape"]), "divider" | "noteGroup");
    let (states, edges) = (all(&model["nodes"]).filter(is_state), all(&model["edges"]));
    let names = Names::from_iter(states.clone().map(|state| {
        let name = match text(&state["shape"]) {
            "stateStart" => "●".to_owned(),
            "stateEnd" => "◉".to_owned(),
            _ => line(&[&words(&state["label"])], &words(&state["description"])).text,
        };
        (text(&state["id"]), name)
    }));
    let mut lines = Vec::from_iter(edges.clone().map(|edge| {
        let sign = if edge["arrowhead"] == "none" {
            "—"
        } else {
            "→"
        };
        let [from, to] = ["start", "end"].map(|end| name(&names, &edge[end]));
        line(&[&from, sign, &to], &words(&edge["label"]))
    }));
    let ends = edges.flat_map(|it| [&it["start"], &it["end"]]);
    lines.extend(lone(states, ends, &names));
    lines
}

fn sequence(model: &Value) -> Vec<Line> {
    let actors = all(&model["actors"]);
    let names = Names::from_iter(actors.map(|it| (text(&it["name"]), words(&it["description"]))));
    // The first has the whole diagram, and each other one a block such as `loop` that has not ended.
    let mut open = vec![line(&[], "")];
    for message in all(&model["messages"]) {
        let [from, to] = ["from", "to"].map(|end| name(&names, &message[end]));
        let said = words(&message["message"]);
        // The numbers are Mermaid's `LINETYPE`s.
        let number = message["type"].as_u64().unwrap_or_default();
        if matches!(number, 11 | 13 | 14 | 16 | 20 | 21 | 28 | 29 | 31) && open.len() > 1 {
            let block = open.pop();
            open.last_mut()
                .into_iter()
                .zip(block)
                .for_each(|(outer, block)| outer.under.push(block));
        }
        let keyword = match number {
            10 => "loop",
            12 => "alt",
            13 => "else",
            15 => "opt",
            19 | 32 => "par",
            20 => "and",
            27 => "critical",
            28 => "option",
            30 => "break",
            _ => "",
        };
        let parts: &[&str] = match number {
            _ if !keyword.is_empty() => {
                open.push(line(&[keyword], &said));
                continue;
            }
            _ if from.is_empty() || to.is_empty() => continue,
            2 if from == to => &[&from],
            2 => &[&from, "&", &to],
            33 | 34 => &[&from, "↔", &to],
            45..=48 | 55..=58 => &[&from, "←", &to],
            _ => &[&from, "→", &to],
        };
        if let Some(block) = open.last_mut() {
            block.under.push(line(parts, &said));
        }
    }
    open.swap_remove(0).under
}

fn classes(model: &Value) -> Vec<Line> {
    let (classes, interfaces) = (all(&model["classes"]), all(&model["interfaces"]));
    let mut names = Names::from_iter(
        classes
            .clone()
            .map(|it| (text(&it["id"]), words(&it["text"]))),
    );
    names.extend(interfaces.map(|it| (text(&it["id"]), words(&it["label"]))));
    let mut lines = Vec::from_iter(classes.map(|class| {
        let kinds = all(&class["annotations"]).map(|it| format!("«{}»", words(it)));
        let members = all(&class["members"]).chain(all(&class["methods"]));
        let members = members.map(|it| words(&it["displayText"]));
        list(&name(&names, &class["id"]), kinds.chain(members))
    }));
    lines.extend(all(&model["relations"]).map(|relation| {
        // Aggregation, inheritance, composition, dependency and a provided interface, as UML draws them.
        let signs = [["◇", "◁", "◆", "←", "○"], ["◇", "▷", "◆", "→", "○"]];
        let [[from, from_count, tail], [to, to_count, head]] = [1, 2].map(|end| {
            let sign = relation["relation"][format!("type{end}")].as_u64();
            let sign = sign.and_then(|it| signs[end - 1].get(it as usize));
            let count = match &*words(&relation[format!("relationTitle{end}")]) {
                "" | "none" => String::new(),
                count => format!("({count})"),
            };
            let name = name(&names, &relation[format!("id{end}")]);
            [name, count, sign.copied().unwrap_or_default().to_owned()]
        });
        let sign = format!("{tail}—{head}")
            .replace("←—", "←")
            .replace("—→", "→");
        line(
            &[&from, &from_count, &sign, &to_count, &to],
            &words(&relation["title"]),
        )
    }));
    let note = |it: &Value| line(&[&name(&names, &it["class"])], &words(&it["text"]));
    lines.extend(all(&model["notes"]).map(note));
    lines
}

fn entities(model: &Value) -> Vec<Line> {
    let shown = |it: &Value| {
        words(
            &it[if text(&it["alias"]).is_empty() {
                "label"
            } else {
                "alias"
            }],
        )
    };
    let names = Names::from_iter(all(&model["entities"]).map(|it| (text(&it["id"]), shown(it))));
    let mut lines = Vec::from_iter(all(&model["entities"]).map(|entity| {
        let attributes = all(&entity["attributes"]).map(|it| {
            let [kind, name, keys] = ["type", "name", "keys"].map(|key| words(&it[key]));
            line(&[&kind, &name, &keys], &words(&it["comment"])).text
        });
        list(&shown(entity), attributes)
    }));
    lines.extend(all(&model["relationships"]).map(|relation| {
        let [from, to] = ["entityA", "entityB"].map(|end| name(&names, &relation[end]));
        // Mermaid keeps each count under the other end's letter.
        let [from_count, to_count] =
            ["cardB", "cardA"].map(|end| match text(&relation["relSpec"][end]) {
                "ZERO_OR_ONE" => "(0..1)",
                "ZERO_OR_MORE" => "(0..*)",
                "ONE_OR_MORE" => "(1..*)",
                _ => "(1)",
            });
        line(
            &[&from, from_count, "—", to_count, &to],
            &words(&relation["roleA"]),
        )
    }));
    lines
}
