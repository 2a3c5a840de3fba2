//! Numbers equations from one formula to the next, and keeps their labels.

use std::collections::BTreeMap;

use super::latex::{Input, Part, environment, text_of, with_depths};
use super::mathml::StandIns;
use super::rewrite::with_rows;
use super::{Fault, broken, missing_argument};
use crate::document::tree::StandIn;

#[derive(Default)]
pub(super) struct Equations {
    count: u32,
    /// The number or tag of each equation, by its label.
    pub tags: BTreeMap<String, String>,
}

/// What a row says about its number.
#[derive(Default)]
struct RowNumber {
    label: Option<(String, usize)>,
    tag: Option<String>,
    is_unnumbered: bool,
}

impl Equations {
    /// Gives each numbered row of a formula an explicit tag, since the converter starts anew at 1.
    pub(super) fn number(
        &mut self,
        parts: Vec<Part>,
        stand_ins: &mut StandIns,
    ) -> Result<Vec<Part>, Fault> {
        let (mut input, mut output) = (Input(parts.into()), Vec::new());
        while let Some(part) = input.next() {
            match take_numbered_environment(&part, &mut input) {
                Some((name, body)) => output.extend(self.environment(&name, body, stand_ins)?),
                None => output.push(part),
            }
        }
        // A formula outside such an environment gets a number only if it has a label or a tag.
        let (body, wanted) = take_number(output)?;
        let mut body = with_rows(body);
        let Some(tag) = self.tag(wanted, false, stand_ins)? else {
            return Ok(body);
        };
        body.extend(tag);
        Ok(environment("equation*", body))
    }

    fn environment(
        &mut self,
        name: &str,
        body: Vec<Part>,
        stand_ins: &mut StandIns,
    ) -> Result<Vec<Part>, Fault> {
        let kind = name.trim_end_matches('*');
        let is_numbered = kind == name;
        let rows = match kind {
            "align" | "gather" => split_rows(body),
            _ => vec![body],
        };
        let mut output = Vec::new();
        for (index, row) in rows.into_iter().enumerate() {
            let at = row.first().map_or(0, |first| first.at);
            let (row, wanted) = take_number(row)?;
            let is_blank = row.iter().all(Part::is_space);
            output.extend((index > 0).then(|| Part::token("\\\\", at)));
            output.extend(match kind {
                "equation" => with_rows(row),
                _ => row,
            });
            match self.tag(wanted, is_numbered && !is_blank, stand_ins)? {
                Some(tag) => output.extend(tag),
                None => output.extend((kind == "multline").then(|| Part::token("\\notag ", at))),
            }
        }
        // The converter has no `multline*`.
        let star = if kind == "multline" { "" } else { "*" };
        Ok(environment(&format!("{kind}{star}"), output))
    }

    fn tag(
        &mut self,
        wanted: RowNumber,
        is_numbered: bool,
        stand_ins: &mut StandIns,
    ) -> Result<Option<[Part; 2]>, Fault> {
        let text = match wanted.tag {
            Some(tag) => tag,
            None if wanted.label.is_some() || (is_numbered && !wanted.is_unnumbered) => {
                self.count += 1;
                self.count.to_string()
            }
            None => return Ok(None),
        };
        let (label, at) = wanted.label.unzip();
        let at = at.unwrap_or(0);
        if let Some(label) = &label
            && self.tags.insert(label.clone(), text.clone()).is_some()
        {
            let reason = format!("the label `{label}` is used twice");
            return Err(broken(
                &reason,
                "rename one of the two",
                at..at + "\\label".len(),
            ));
        }
        let stand_in = stand_ins.add(StandIn::Tag(text, label), at);
        // The space keeps `take_number` from taking this for a tag of the writer.
        let command = Part::token("\\tag ", at);
        Ok(Some([command, Part::group(vec![stand_in], at)]))
    }
}

/// If `first` begins an environment that numbers its rows, takes it and returns its name and body.
fn take_numbered_environment(first: &Part, input: &mut Input) -> Option<(String, Vec<Part>)> {
    let name_of = |part: Option<&Part>| part.map_or(String::new(), |group| text_of(&group.inside));
    let name = name_of(input.0.front().filter(|_| first.text() == "\\begin"));
    if !["equation", "align", "gather", "multline"].contains(&name.trim_end_matches('*')) {
        return None;
    }
    let is_end =
        |at: &usize| input.0[*at].text() == "\\end" && name_of(input.0.get(at + 1)) == name;
    let end = (1..input.0.len()).find(is_end)?;
    let whole: Vec<Part> = input.0.drain(..end + 2).collect();
    Some((name, whole[1..end].to_vec()))
}

fn split_rows(body: Vec<Part>) -> Vec<Vec<Part>> {
    let mut rows = vec![Vec::new()];
    for (depth, part) in with_depths(&body) {
        match rows.last_mut() {
            Some(row) if depth > 0 || part.text() != "\\\\" => row.push(part.clone()),
            _ => rows.push(Vec::new()),
        }
    }
    rows
}

/// Takes `\label`, `\tag` and `\notag` out of a row, also from an `aligned` or `split` inside it.
fn take_number(row: Vec<Part>) -> Result<(Vec<Part>, RowNumber), Fault> {
    let (mut input, mut rest, mut wanted) = (Input(row.into()), Vec::new(), RowNumber::default());
    while let Some(part) = input.next() {
        let is_second = match part.text() {
            "\\label" => {
                let label = plain_argument(&part, &mut input)?;
                if label.contains(char::is_whitespace) {
                    let hint = "join its words with hyphens";
                    return Err(broken("a label has no spaces", hint, part.span()));
                }
                wanted.label.replace((label, part.at)).is_some()
            }
            "\\tag" => {
                input.take("*");
                let tag = plain_argument(&part, &mut input)?;
                wanted.tag.replace(tag).is_some()
            }
            "\\notag" | "\\nonumber" => {
                wanted.is_unnumbered = true;
                false
            }
            _ => {
                rest.push(part);
                continue;
            }
        };
        if is_second {
            let reason = format!("this equation has a second `{}`", part.text());
            let hint = "to number each row, use the environment `align` or `gather`";
            return Err(broken(&reason, hint, part.span()));
        }
    }
    Ok((rest, wanted))
}

fn plain_argument(command: &Part, input: &mut Input) -> Result<String, Fault> {
    let text = text_of(&input.argument().unwrap_or_default());
    if text.is_empty() {
        return Err(missing_argument(command));
    }
    if text.contains(['\\', '{', '$']) {
        let reason = format!("`{}` takes plain text", command.text());
        let hint = "type the character itself, such as * or †";
        return Err(broken(&reason, hint, command.span()));
    }
    Ok(text)
}
