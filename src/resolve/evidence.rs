//! The claims that a page lists: all of its own module, and those that it cites from others.

mod reads;

use indexmap::IndexMap;
use serde::Serialize;

use super::resolver::Resolver;
use crate::document::Citation;
use crate::facts::Fact;
use crate::locale::Language;
use crate::module::Claim;

/// A claim over many spaces reads many values. The page shows this many, and the JSON has them all.
const READS_SHOWN: usize = 24;

#[derive(Serialize)]
pub(crate) struct Evidence<'a> {
    /// The name as the page cites it.
    name: &'a str,
    says: String,
    expression: &'a str,
    /// A sentence such as "Checked on 1,331 positions".
    checked: Option<String>,
    reads: Vec<Read>,
    /// A phrase that says how many reads are left out.
    more: Option<String>,
}

#[derive(Serialize)]
struct Read {
    name: String,
    value: String,
}

impl<'a> Resolver<'a> {
    /// A claim is worded by its sentence in the front matter, or else by the first link to it.
    pub(super) fn evidence(&mut self) -> Vec<Evidence<'a>> {
        let (document, language) = (self.document, self.text_language());
        let mut links = IndexMap::new();
        let mut claims = IndexMap::new();
        if let Some(outcome) = self.module.and_then(|module| module.outcome.as_ref()) {
            claims.extend(
                outcome
                    .claims
                    .iter()
                    .map(|(name, claim)| (name.as_str(), claim)),
            );
        }
        for node in document.nodes() {
            if let Some((Citation::Claim, written)) = node.citation()
                && let Some(cited) = self.find_cited(written)
                && let Some(claim) = cited.outcome.claims.get(cited.name)
            {
                let is_own = cited.module_name == self.entry.name;
                let name = if is_own { cited.name } else { written };
                claims.insert(name, claim);
                links.entry(name).or_insert(&node.children);
            }
        }
        let mut evidence = Vec::new();
        for (name, claim) in claims {
            let linked_words = || links.get(name).copied();
            let says = match document.phrases.claims.get(name).or_else(linked_words) {
                Some(words) => self.plain_text(words),
                None => name.to_owned(),
            };
            evidence.push(Evidence::new(name, says, claim, language));
        }
        evidence
    }
}

impl<'a> Evidence<'a> {
    fn new(name: &'a str, says: String, claim: &'a Claim, language: &Language) -> Self {
        let read = |(path, fact): (&Vec<String>, &Fact)| Read {
            name: path.join("."),
            value: reads::shown(fact, language),
        };
        let left_out = claim.reads.len().saturating_sub(READS_SHOWN);
        Self {
            name,
            says,
            expression: &claim.expression,
            checked: checked_on(claim, language),
            reads: claim.reads.iter().take(READS_SHOWN).map(read).collect(),
            more: (left_out > 0)
                .then(|| language.message("evidence.more", &[("count", left_out.into())])),
        }
    }
}

fn checked_on(claim: &Claim, language: &Language) -> Option<String> {
    let counted =
        |(unit, count): (&&str, &u64)| language.message(unit, &[("count", (*count).into())]);
    let cases: Vec<String> = claim.cases.iter().map(counted).collect();
    if cases.is_empty() {
        return None;
    }
    Some(language.message(
        "evidence.checked",
        &[("cases", language.locale.list(&cases).into())],
    ))
}
