//! Holds the constants in a claim's words against its expression, so that "below 420" is not checked as `< 430`.

use crate::base::diagnostic::{Code, Diagnostic};
use crate::document::{Citation, Document, Node, descendants};
use crate::facts::Fact;
use crate::locale::Placeholder;
use crate::locale::placeholder::Constant;
use crate::module::Claim;
use crate::resolve::citations::Citations;

/// A translation has the constants of its source, so only that needs this.
pub(super) fn check(citations: Citations<'_>, document: &Document, report: &mut Vec<Diagnostic>) {
    let links = document.nodes().filter_map(|node| match node.citation()? {
        (Citation::Claim, name) => Some((name, &node.children)),
        _ => None,
    });
    let sentences = document
        .phrases
        .claims
        .iter()
        .map(|(name, words)| (name.as_str(), words));
    for (name, words) in links.chain(sentences) {
        let claim = citations
            .find(name)
            .and_then(|cited| cited.outcome.claims.get(cited.name));
        // One without an expression has an error of its own.
        let Some(claim) = claim.filter(|claim| !claim.expression.is_empty()) else {
            continue;
        };
        let nodes: Vec<&Node> = descendants(words).collect();
        for (position, node) in nodes.iter().enumerate() {
            let is_percent = nodes
                .get(position + 1)
                .is_some_and(|next| next.text().trim_start().starts_with('%'));
            if let Some(placeholder) = node.placeholder()
                && let Some(constant) = declared(citations, placeholder)
                && !is_checked(&constant, is_percent, claim)
            {
                let error = not_checked(placeholder, &constant, name, claim);
                report.push(node.location.mark(error));
            }
        }
    }
}

/// Returns what a placeholder prints, if that is a constant, or a value that reads no fact.
fn declared(citations: Citations<'_>, placeholder: &Placeholder) -> Option<Fact> {
    match citations.constant(placeholder) {
        Some(Constant::Text(text)) => Some(text.into()),
        Some(Constant::Number(number)) => number.to_string().parse().ok().map(Fact::Float),
        None => {
            let cited = citations.find(&placeholder.name)?;
            let facts = &cited.outcome.facts;
            let is_constant = facts.provenance.get(cited.name)?.is_constant;
            facts.root(cited.name).filter(|_| is_constant).cloned()
        }
    }
}

/// The sign may be in the words, as in "fell by 5", and 5% may be checked as 0.05.
fn is_checked(constant: &Fact, is_percent: bool, claim: &Claim) -> bool {
    let (spelled, number) = match (constant.plain(), constant.as_f64()) {
        (Fact::Text(text), _) if text.contains(char::is_numeric) => {
            (text.to_string(), text.parse().ok())
        }
        (_, Some(number)) => (number.abs().to_string(), Some(number)),
        _ => return true,
    };
    let share = format!("{spelled}e-2").parse().ok().filter(|_| is_percent);
    claim.constants.iter().any(|known| match known {
        Fact::Text(text) => text.match_indices(&spelled).any(|(at, _)| {
            !text[..at].ends_with(char::is_numeric)
                && !text[at + spelled.len()..].starts_with(char::is_numeric)
        }),
        _ => known
            .as_f64()
            .is_some_and(|known| [number.map(f64::abs), share].contains(&Some(known.abs()))),
    })
}

fn not_checked(
    placeholder: &Placeholder,
    constant: &Fact,
    name: &str,
    claim: &Claim,
) -> Diagnostic {
    let expression = Vec::from_iter(claim.expression.split_whitespace()).join(" ");
    let written = &placeholder.name;
    let message =
        format!("these words say {written}, which the claim `{name}` does not check: {expression}");
    let otherwise = "if the claim is not about this number, move it out of the claim's words";
    let hint = match (placeholder.constant(), constant) {
        (None, _) => format!("use `{written}` in the claim's expression too; {otherwise}"),
        (_, constant) => {
            let value = match constant {
                Fact::Text(text) => format!("'{text}'"),
                _ => written.replace('−', "-"),
            };
            format!(
                "{otherwise}; else name it once, and use that name in both:\n    \
                 in the module    [values] limit = \"{value}\", and `limit` in the claim\n    \
                 in the page      {{{{ limit }}}}"
            )
        }
    };
    Diagnostic::error(Code::Expression, message).hint(hint)
}
