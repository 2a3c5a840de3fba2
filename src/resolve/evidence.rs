//! The claims that a page lists: all of its own module, and those that it cites from others.

mod cases;
mod reads;

use indexmap::IndexMap;
use serde::Serialize;

use self::cases::Checked;
use self::reads::Read;
use super::cited::Cited;
use super::resolver::Resolver;
use crate::base::url;
use crate::document::Citation;
use crate::module::Claim;
use crate::site::inventory::page_folder;

#[derive(Serialize)]
pub(crate) struct Evidence<'a> {
    /// The name as the page cites it.
    pub name: &'a str,
    says: String,
    expression: &'a str,
    /// A sentence such as "Checked on 1,331 positions".
    checked: Option<String>,
    /// Phrases that say which cases those are.
    limits: Vec<String>,
    reads: Vec<Read>,
    /// A phrase that says how many reads are left out.
    more: Option<String>,
    /// The URL of the module's facts from the site's root, if reads are left out.
    facts_path: Option<String>,
    /// The page of the module, if that is not this page.
    home: Option<Home<'a>>,
}

#[derive(Serialize)]
struct Home<'a> {
    /// The URL from the site's root.
    path: String,
    title: &'a str,
    lang: &'a str,
}

impl<'a> Resolver<'a> {
    /// A claim is worded by its sentence in the front matter, or else by the first link to it.
    pub(super) fn evidence(&mut self) -> Vec<Evidence<'a>> {
        let document = self.document;
        let mut links = IndexMap::new();
        let mut claims = IndexMap::new();
        if let Some(module) = self.module
            && let Some(outcome) = &module.outcome
        {
            for (name, claim) in &outcome.claims {
                let module_name = &self.entry.name;
                let cited = Cited {
                    module_name,
                    module,
                    outcome,
                    name,
                };
                claims.insert(cited.name, (cited, claim));
            }
        }
        for node in document.nodes() {
            if let Some((Citation::Claim, written)) = node.citation()
                && let Some(cited) = self.find_cited(written)
                && let Some(claim) = cited.outcome.claims.get(cited.name)
            {
                let is_own = cited.module_name == self.entry.name;
                let name = if is_own { cited.name } else { written };
                claims.insert(name, (cited, claim));
                links.entry(name).or_insert(&node.children);
            }
        }
        let mut evidence = Vec::new();
        for (name, (cited, claim)) in claims {
            let linked_words = || links.get(name).copied();
            let says = match document.phrases.claims.get(name).or_else(linked_words) {
                Some(words) => self.plain_text(words),
                None => name.to_owned(),
            };
            evidence.push(self.evidence_for(name, says, claim, cited));
        }
        evidence
    }

    fn evidence_for(
        &self,
        name: &'a str,
        says: String,
        claim: &'a Claim,
        cited: Cited<'a, 'a>,
    ) -> Evidence<'a> {
        let language = self.text_language();
        let Checked { summary, limits } = Checked::of(claim, cited.outcome, language);
        let (reads, left_out) = reads::listed(&claim.reads, language);
        let links_to_facts = left_out > 0 && self.lookup.publishes_facts(cited.module_name);
        Evidence {
            name,
            says,
            expression: &claim.expression,
            checked: summary,
            limits,
            reads,
            more: (left_out > 0)
                .then(|| language.message("evidence.more", &[("count", left_out.into())])),
            facts_path: links_to_facts
                .then(|| url::encode(&format!("data/{}.json", cited.module_name))),
            home: self.home(cited.module_name),
        }
    }

    fn home(&self, module_name: &str) -> Option<Home<'a>> {
        if module_name == self.entry.name {
            return None;
        }
        let scope = self.lookup.scope;
        let entry = &scope.index.entries[self.lookup.entry_id(&page_folder(module_name))?];
        let head = &entry.heads[self.language];
        entry.module.map(|_| Home {
            path: url::encode(&scope.folder_of(entry, self.language)),
            title: &head.title,
            lang: scope.content.languages[head.written_in].tag(),
        })
    }
}
