//! `upgrade`: rewrites what an earlier release stored, and lists each change.

use super::{Console, Failure};
use crate::base::diagnostic::count;
use crate::output::authoring::Editor;
use crate::pipeline::Pipeline;
use crate::upgrade::Upgrade;

pub(super) fn run(site: &Pipeline, is_dry_run: bool, console: &Console) -> Result<(), Failure> {
    let editor = Editor::lock(&site.layout.root)?;
    let upgrade = Upgrade::plan(site).map_err(Failure::Site)?;
    if !is_dry_run {
        editor.write(&upgrade.edits)?;
    }
    let lines = upgrade
        .changes
        .iter()
        .map(|(path, change)| format!("{path}: {change}\n"));
    console.result(String::from_iter(lines))?;
    console.report(&upgrade.left);
    console.info(&match (upgrade.changes.len(), is_dry_run) {
        (0, _) => "There is nothing to upgrade.".to_owned(),
        (changes, true) => format!(
            "Nothing was written. Without --dry-run, this makes {}.",
            count(changes, "change")
        ),
        (changes, false) => format!("Made {}.", count(changes, "change")),
    });
    if !upgrade.left.is_empty() {
        let places = count(upgrade.left.len(), "place");
        console.info(&format!(
            "Only you can choose what to write in {places}, listed above. Until then, `proofpress check` stops there."
        ));
    }
    Ok(())
}
