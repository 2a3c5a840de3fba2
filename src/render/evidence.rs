//! The claims of a module, as its page lists them.

use serde::Serialize;

use super::fill::Filler;
use crate::facts::Fact;
use crate::html::plain_text;
use crate::locale::Language;
use crate::module::{Claim, Outcome};

/// A claim over many spaces reads many values; the JSON has them all.
const READS_SHOWN: usize = 24;
const LONGEST_VALUE: usize = 200;

#[derive(Serialize)]
pub(super) struct Evidence<'a> {
    name: &'a str,
    says: String,
    expression: &'a str,
    /// As in "Checked on 1,331 positions".
    checked: Option<String>,
    reads: Vec<Read>,
    /// How many reads are left out, in words.
    more: Option<String>,
}

#[derive(Serialize)]
struct Read {
    name: String,
    value: String,
}

pub(super) fn list<'a>(outcome: &'a Outcome, filler: &mut Filler<'_>) -> Vec<Evidence<'a>> {
    let (language, document) = (filler.voice(), filler.document);
    let each = outcome.claims.iter().map(
        |(
            name,
            Claim {
                expression,
                reads,
                cases,
            },
        )| {
            let counted: Vec<String> = cases
                .iter()
                .map(|(unit, count)| language.message(unit, &[("count", (*count).into())]))
                .collect();
            let left_out = reads.len().saturating_sub(READS_SHOWN);
            Evidence {
                name,
                says: document
                    .claims
                    .get(name)
                    .map_or_else(|| name.clone(), |words| plain_text(&filler.fill(words))),
                expression,
                checked: (!counted.is_empty()).then(|| {
                    language.message(
                        "evidence.checked",
                        &[("cases", language.locale.list(&counted).into())],
                    )
                }),
                reads: reads
                    .iter()
                    .take(READS_SHOWN)
                    .map(|(path, fact)| Read {
                        name: path.join("."),
                        value: shown(fact, language),
                    })
                    .collect(),
                more: (left_out > 0)
                    .then(|| language.message("evidence.more", &[("count", left_out.into())])),
            }
        },
    );
    each.collect()
}

fn shown(fact: &Fact, language: &Language) -> String {
    let is_short = fact
        .as_list()
        .is_none_or(|items| items.len() <= LONGEST_VALUE);
    let printed = is_short.then(|| language.print(fact).ok()).flatten();
    printed
        .filter(|text| text.chars().count() <= LONGEST_VALUE)
        .unwrap_or_else(|| fact.to_string())
}
