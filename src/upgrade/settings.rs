//! `format` in the settings. Earlier releases read a site without that key as format 1.

use toml::Spanned;

use super::{Outcome, Upgrade};
use crate::files::Files;
use crate::files::toml_text::{Sections, TomlText};
use crate::project::native::SETTINGS;
use crate::project::settings::FORMAT;

/// Returns whether the site was in format 1.
pub(super) fn raise_format(files: &Files, upgrade: &mut Upgrade) -> Outcome<bool> {
    let source = files.text(SETTINGS)?;
    let toml = TomlText::whole(&source);
    let (table, mut report) = (toml.parse()?, Vec::new());
    let format: Option<Spanned<i64>> = Sections { toml, table }.take("format", &mut report);
    let mut text = source.text().to_owned();
    match format {
        None if !report.is_empty() => return Err(report),
        None => text.insert_str(0, &format!("format = {FORMAT}\n")),
        Some(format) if *format.get_ref() == 1 => {
            text.replace_range(format.span(), &FORMAT.to_string())
        }
        Some(_) => return Ok(false),
    }
    upgrade.write(SETTINGS, text, format!("set `format = {FORMAT}`"));
    Ok(true)
}
