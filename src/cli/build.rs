//! `build` and `check`.

use std::path::Path;
use std::time::Instant;

use super::console::tally;
use super::{Console, Failure};
use crate::base::diagnostic::count;
use crate::output::publish::{Published, check_destination, publish};
use crate::pipeline::Pipeline;

/// Without `out`, nothing is written.
pub(super) fn run(site: &Pipeline, out: Option<&Path>, console: &Console) -> Result<(), Failure> {
    let start = Instant::now();
    out.map(|out| check_destination(out, &site.layout))
        .transpose()
        .map_err(Failure::Call)?;
    let mut report = Vec::new();
    let built = match out {
        Some(_) => site.build(&mut report),
        None => site.check(&mut report),
    };
    let Some(built) = built else {
        return Err(Failure::Site(report));
    };
    console.report(&report);
    let published = out
        .map(|out| publish(&built.output.files, out, &site.layout))
        .transpose()
        .map_err(Failure::Site)?;
    let checked = format!(
        "{} in {} and {} in {:.2} s{}",
        count(built.page_count, "page"),
        count(built.project.languages.len(), "language"),
        count(built.claim_count, "claim"),
        start.elapsed().as_secs_f64(),
        if report.is_empty() {
            String::new()
        } else {
            format!(", with {}", tally(&report))
        },
    );
    console.info(&match out.zip(published) {
        Some((out, Published { written, unchanged, removed })) => {
            let here = std::env::current_dir().unwrap_or_default();
            let out = out.strip_prefix(here).unwrap_or(out).display();
            format!(
                "Checked {checked}.\nPublished to {out}: {} written, {unchanged} unchanged, {removed} removed.",
                count(written, "file")
            )
        }
        None => format!("Checked {checked}."),
    });
    Ok(())
}
