//! Notes where a page's text cites its claims, so that the evidence can link back to each place.

use std::collections::HashMap;

use serde::Serialize;
use tera::Value;

use crate::base::url;
use crate::resolve::{Evidence, ResolvedPage};

/// Starts the id of each link to a claim. No heading's id has a colon.
pub(crate) const CITATION: &str = "cite:";

/// The links to claims that were written so far.
#[derive(Default)]
pub(super) struct Citations {
    has_claims: bool,
    /// The heading above the text that is being written.
    section: Option<String>,
    count: usize,
    /// The id and section of each link, by the id that it leads to.
    by_claim: HashMap<String, Vec<(String, Option<String>)>>,
}

#[derive(Serialize)]
struct Listed<'a> {
    #[serde(flatten)]
    evidence: &'a Evidence<'a>,
    citations: Vec<Citation<'a>>,
}

#[derive(Serialize)]
struct Citation<'a> {
    id: &'a str,
    /// Tells it from the other citations of its claim.
    label: String,
}

impl Citations {
    pub(super) fn of(page: &ResolvedPage<'_>) -> Self {
        Self {
            has_claims: !page.evidence.is_empty(),
            ..Self::default()
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Starts a section. A page without claims is spared making its name.
    pub(super) fn enter(&mut self, name: impl FnOnce() -> String) {
        self.section = self.has_claims.then(name).filter(|name| !name.is_empty());
    }

    /// Notes a link to the claim at `address`, and returns the id for that link.
    pub(super) fn add(&mut self, address: &str) -> String {
        self.count += 1;
        let id = format!("{CITATION}{}", self.count);
        let claim = url::decode(url::split(address).2).to_string();
        let places = self.by_claim.entry(claim).or_default();
        places.push((id.clone(), self.section.clone()));
        id
    }

    /// Returns the template variable `claims`. `title` names the text above the first heading.
    pub(super) fn claims(&self, evidence: &[Evidence<'_>], title: &str) -> Value {
        let listed = evidence.iter().map(|evidence| Listed {
            citations: self.of_claim(evidence.name, title),
            evidence,
        });
        Value::from_serializable(&Vec::from_iter(listed))
    }

    fn of_claim(&self, name: &str, title: &str) -> Vec<Citation<'_>> {
        let places = self.by_claim.get(&format!("claim-{name}"));
        let mut seen: HashMap<&str, usize> = HashMap::new();
        let mut citations = Vec::new();
        for (id, section) in places.into_iter().flatten() {
            let section = section.as_deref().unwrap_or(title);
            let times = seen.entry(section).or_default();
            *times += 1;
            let label = match times {
                1 => section.to_owned(),
                _ => format!("{section} ({times})"),
            };
            citations.push(Citation { id, label });
        }
        citations
    }
}
