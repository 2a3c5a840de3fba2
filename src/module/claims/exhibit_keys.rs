//! Lets claims read the keys of the module's figures, tables and cards.
//!
//! A sentence about "the card's tree" is true only while the card shows that tree, so its claim
//! must be able to say `cards.game.tree == 'small'`.

use crate::facts::{Expression, Fact, Facts};
use crate::files::toml_text::TomlText;

const SECTIONS: [&str; 3] = ["figures", "tables", "cards"];

/// Returns `facts` together with the sections of the module file `toml` that `claim` names, or
/// `None` if it names none. A fact or value of the same name comes first.
pub(super) fn with_exhibit_keys(
    facts: &Facts,
    toml: TomlText<'_>,
    claim: &Expression,
) -> Option<Facts> {
    let is_section = |name: &&str| SECTIONS.contains(name) && facts.root(name).is_none();
    let named: Vec<&str> = claim.roots().filter(is_section).collect();
    if named.is_empty() {
        return None;
    }
    let mut roots = facts.to_table();
    // What is wrong with a section is reported when its exhibits are read.
    let mut module = toml.parse().ok()?;
    for name in named {
        if let Some(section) = module.remove(name) {
            let keys: serde_json::Value = toml.read(section).ok()?;
            roots.insert(name.to_owned(), Fact::from_serialize(&keys).ok()?);
        }
    }
    let mut with_keys = Facts::new(Fact::table(roots));
    with_keys.provenance = facts.provenance.clone();
    with_keys.rankings = facts.rankings.clone();
    with_keys.definitions = facts.definitions.clone();
    Some(with_keys)
}
