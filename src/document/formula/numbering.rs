//! Numbers the equations through a page, and keeps their labels.

use std::collections::HashMap;

use super::latex::{Input, Part, environment, text_of, with_depths};
use super::mathml::{StandIn, StandIns};
use super::rewrite::with_rows;
use super::{Fault, broken, missing_argument};

/// The number or tag of each equation, by its label.
pub(super) type Labels = HashMap<String, String>;

#[derive(Default)]
pub(super) struct Numbering {
    count: u32,
    pub labels: Labels,
}

/// What a row says about its number.
#[derive(Default)]
struct Marks {
    label: Option<(String, usize)>,
    tag: Option<String>,
    is_unnumbered: bool,
}

impl Numbering {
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
        let (body, marks) = take_marks(output)?;
        let mut body = with_rows(body);
        let Some(tag) = self.tag(marks, false, stand_ins)? else {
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
        let rows = if matches!(kind, "align" | "gather") {
            split_rows(body)
        } else {
            vec![body]
        };
        let mut output = Vec::new();
        for (index, row) in rows.into_iter().enumerate() {
            let at = row.first().map_or(0, Part::at);
            let (row, marks) = take_marks(row)?;
            let is_blank = row.iter().all(Part::is_space);
            output.extend((index > 0).then(|| Part::token("\\\\", at)));
            output.extend(if kind == "equation" {
                with_rows(row)
            } else {
                row
            });
            match self.tag(marks, is_numbered && !is_blank, stand_ins)? {
                Some(tag) => output.extend(tag),
                None => output.extend((kind == "multline").then(|| Part::token("\\notag ", at))),
            }
        }
        // The converter has no `multline*`.
        let starred = if kind == "multline" {
            kind.to_owned()
        } else {
            format!("{kind}*")
        };
        Ok(environment(&starred, output))
    }

    fn tag(
        &mut self,
        marks: Marks,
        is_numbered: bool,
        stand_ins: &mut StandIns,
    ) -> Result<Option<[Part; 2]>, Fault> {
        let text = match marks.tag {
            Some(tag) => tag,
            None if marks.label.is_some() || (is_numbered && !marks.is_unnumbered) => {
                self.count += 1;
                self.count.to_string()
            }
            None => return Ok(None),
        };
        let (label, at) = marks.label.unzip();
        let at = at.unwrap_or(0);
        if let Some(label) = &label
            && self.labels.insert(label.clone(), text.clone()).is_some()
        {
            let error =
                broken(&format!("the label `{label}` is used twice")).hint("rename one of the two");
            return Err((error, at..at + "\\label".len()));
        }
        let stand_in = stand_ins.add(StandIn::Tag { text, label }, at);
        // The space keeps `take_marks` from taking this for a tag of the writer.
        Ok(Some([
            Part::token("\\tag ", at),
            Part::group(vec![stand_in], at),
        ]))
    }
}

/// If `first` begins an environment that numbers its rows, takes it and returns its name and body.
fn take_numbered_environment(first: &Part, input: &mut Input) -> Option<(String, Vec<Part>)> {
    let name_of = |part: Option<&Part>| match part {
        Some(Part::Group { parts, .. }) => text_of(parts),
        _ => String::new(),
    };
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
fn take_marks(row: Vec<Part>) -> Result<(Vec<Part>, Marks), Fault> {
    let (mut input, mut rest, mut marks) = (Input(row.into()), Vec::new(), Marks::default());
    while let Some(part) = input.next() {
        let span = part.at()..part.at() + part.text().len();
        let is_second = match part.text() {
            "\\label" => {
                let label = plain_argument(&part, &mut input)?;
                if label.contains(char::is_whitespace) {
                    return Err((
                        broken("a label has no spaces").hint("join its words with hyphens"),
                        span,
                    ));
                }
                marks.label.replace((label, part.at())).is_some()
            }
            "\\tag" => {
                input.take("*");
                marks
                    .tag
                    .replace(plain_argument(&part, &mut input)?)
                    .is_some()
            }
            "\\notag" | "\\nonumber" => {
                marks.is_unnumbered = true;
                false
            }
            _ => {
                rest.push(part);
                continue;
            }
        };
        if is_second {
            let error = broken(&format!("this equation has a second `{}`", part.text()));
            return Err((
                error.hint("to number each row, use the environment `align` or `gather`"),
                span,
            ));
        }
    }
    Ok((rest, marks))
}

fn plain_argument(command: &Part, input: &mut Input) -> Result<String, Fault> {
    let text = text_of(&input.argument().unwrap_or_default());
    if text.is_empty() {
        return Err(missing_argument(command));
    }
    if text.contains(['\\', '{', '$']) {
        let error = broken(&format!("`{}` takes plain text", command.text()))
            .hint("type the character itself, such as * or †");
        return Err((error, command.at()..command.at() + command.text().len()));
    }
    Ok(text)
}
