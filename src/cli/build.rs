//! `build` and `check`.

use std::path::Path;
use std::time::Instant;

use super::console::tally;
use super::{Console, Failure};
use crate::base::diagnostic::{Diagnostic, count};
use crate::output::publish::{Published, Version, check_destination, publish, publish_version};
use crate::pipeline::{Built, Pipeline};

/// Without `out`, nothing is written.
pub(super) fn run(
    site: &Pipeline,
    out: Option<&Path>,
    aliases: &[String],
    console: &Console,
) -> Result<(), Failure> {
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
        .map(|out| write(site, &built, out, aliases, console))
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
            let version = site.version.as_ref().map(|name| format!(" as version {name}"));
            let out = format!("{out}{}", version.unwrap_or_default());
            format!(
                "Checked {checked}.\nPublished to {out}: {} written, {unchanged} unchanged, {removed} removed.",
                count(written, "file")
            )
        }
        None => format!("Checked {checked}."),
    });
    // The program ends here, which frees a large site faster than dropping each page would.
    std::mem::forget(built);
    Ok(())
}

fn write(
    site: &Pipeline,
    built: &Built,
    out: &Path,
    aliases: &[String],
    console: &Console,
) -> Result<Published, Vec<Diagnostic>> {
    let (files, settings) = (&built.output.files, &built.project.settings.publishing);
    let Some(pages) = &built.version_pages else {
        return publish(files, out, &site.layout);
    };
    let current_alias = settings.current_alias.as_deref().unwrap_or("latest");
    let (version, mut warnings) = (
        Version {
            files,
            pages,
            aliases,
            current_alias,
        },
        Vec::new(),
    );
    let published = publish_version(&version, out, &site.layout, &mut warnings)?;
    console.report(&warnings);
    Ok(published)
}
