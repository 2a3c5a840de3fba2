//! The claims that a page lists: those that it links to or words, and the other claims of its own
//! module that are about public facts alone.

mod cases;
mod reads;

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;
use serde::Serialize;

pub(super) use self::cases::CASE_WORDS;
use self::cases::Checked;
use self::reads::Read;
use super::citations::Cited;
use super::resolver::Resolver;
use crate::base::url;
use crate::document::{Citation, Document, Kind, Marking, Node, descendants};
use crate::locale::LanguageId;
use crate::module::Claim;
use crate::project::routes;

#[derive(Serialize)]
pub(crate) struct Evidence<'a> {
    /// The name as the page cites it.
    pub name: &'a str,
    says: String,
    /// The language of `says`, if that is not the text's.
    says_language: Option<SaysLanguage<'a>>,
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
struct SaysLanguage<'a> {
    tag: &'a str,
    dir: &'a str,
}

#[derive(Serialize)]
struct Home<'a> {
    /// The URL from the site's root.
    path: String,
    title: &'a str,
    lang: &'a str,
}

/// Stale words may say the opposite of what was checked, so the source's stand in for them.
pub(super) fn evidence<'a>(resolver: &mut Resolver<'a>, source: &'a Document) -> Vec<Evidence<'a>> {
    let mut claims = IndexMap::new();
    if let Some(module) = resolver.citations.module
        && let Some(outcome) = &module.outcome
    {
        for (name, claim) in &outcome.claims {
            let module_name = &resolver.entry.name;
            let cited = Cited {
                module_name,
                module,
                outcome,
                name,
            };
            claims.insert(cited.name, (cited, claim));
        }
    }
    let document = resolver.document;
    for (name, cited, claim, _) in claim_links(resolver, document) {
        claims.insert(name, (cited, claim));
    }
    if claims.is_empty() {
        return Vec::new();
    }
    let (own_sentences, stale) = (sentences(resolver, document), stale_nodes(document));
    // An expression may spell out private data, so it is published only if the page asks for it.
    claims.retain(|name, (cited, claim)| {
        let is_public = |root: &String| cited.outcome.public.has(root);
        own_sentences.contains_key(name) || claim.roots.iter().all(is_public)
    });
    let in_source = (!stale.is_empty()).then(|| sentences(resolver, source));
    let mut evidence = Vec::new();
    for (name, (cited, claim)) in claims {
        let mut words = own_sentences.get(name).copied();
        let mut language = resolver.written_in;
        match words.and_then(<[Node]>::first) {
            Some(first) if stale.contains(&std::ptr::from_ref(first)) => {
                words = in_source.as_ref().and_then(|all| all.get(name).copied());
                language = LanguageId::SOURCE;
            }
            Some(first) if matches!(first.kind, Kind::Marked(Marking::Untranslated)) => {
                language = LanguageId::SOURCE;
            }
            _ => {}
        }
        let around = std::mem::replace(&mut resolver.written_in, language);
        let says = words.map_or_else(|| name.to_owned(), |words| resolver.plain_text(words));
        let locale = &resolver.text_language().locale;
        resolver.written_in = around;
        evidence.push(Evidence {
            says_language: (language != around).then(|| SaysLanguage {
                tag: locale.tag(),
                dir: locale.direction(),
            }),
            ..evidence_for(resolver, name, says, claim, cited)
        });
    }
    evidence
}

/// Returns each link to a claim, under the name that the evidence lists it by.
fn claim_links<'a>(
    resolver: &Resolver<'a>,
    document: &'a Document,
) -> impl Iterator<Item = (&'a str, Cited<'a>, &'a Claim, &'a Node)> {
    document.nodes().filter_map(|node| {
        let (Citation::Claim, written) = node.citation()? else {
            return None;
        };
        let cited = resolver.citations.find(written)?;
        let claim = cited.outcome.claims.get(cited.name)?;
        let is_own = cited.module_name == resolver.entry.name;
        let name = if is_own { cited.name } else { written };
        Some((name, cited, claim, node))
    })
}

/// A claim is worded by its sentence in the front matter, or else by the first link to it.
fn sentences<'a>(resolver: &Resolver<'a>, document: &'a Document) -> HashMap<&'a str, &'a [Node]> {
    let mut sentences: HashMap<&str, &[Node]> = HashMap::new();
    for (name, words) in &document.phrases.claims {
        sentences.insert(name, words);
    }
    for (name, _, _, link) in claim_links(resolver, document) {
        sentences.entry(name).or_insert(&link.children);
    }
    sentences
}

fn evidence_for<'a>(
    resolver: &mut Resolver<'a>,
    name: &'a str,
    says: String,
    claim: &'a Claim,
    cited: Cited<'a>,
) -> Evidence<'a> {
    let language = resolver.text_language();
    let Checked { summary, limits } = Checked::of(claim, cited, language, &mut resolver.report);
    // Of the private facts that the claim read, only those that the page prints anyway are listed.
    let open = claim.reads.iter().filter(|(path, _)| {
        cited.outcome.public.has(&path[0]) || resolver.shown.has_value(cited.module_name, path)
    });
    let (reads, left_out) = reads::listed(open, language);
    let links_to_facts = left_out > 0 && resolver.lookup.publishes_facts(cited.module_name);
    Evidence {
        name,
        says,
        says_language: None,
        expression: &claim.expression,
        checked: summary,
        limits,
        reads,
        more: (left_out > 0)
            .then(|| language.message("evidence.more", &[("count", left_out.into())])),
        facts_path: links_to_facts.then(|| url::encode(&routes::facts(cited.module_name))),
        home: home(resolver, cited.module_name),
    }
}

fn home<'a>(resolver: &Resolver<'a>, module_name: &str) -> Option<Home<'a>> {
    if module_name == resolver.entry.name {
        return None;
    }
    let scope = resolver.lookup.scope;
    let entry = resolver.lookup.entry(module_name)?;
    let head = &entry.heads[resolver.language];
    entry.module.map(|_| Home {
        path: scope.url(entry, resolver.language),
        title: &head.title.text,
        lang: scope.project.languages[head.title_in].tag(),
    })
}

/// Returns the address of every node in a stale segment.
fn stale_nodes(document: &Document) -> HashSet<*const Node> {
    document
        .nodes()
        .filter(|node| matches!(node.kind, Kind::Marked(Marking::Stale)))
        .flat_map(|segment| descendants(std::slice::from_ref(segment)))
        .map(std::ptr::from_ref)
        .collect()
}
