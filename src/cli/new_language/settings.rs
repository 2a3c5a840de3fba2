//! Lists a language in the file that lists the others.

use toml_edit::{DocumentMut, Item};

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Source;
use crate::locale::Locale;
use crate::project::{Layout, Project};

/// Returns the path of that file, and its new text. A project with no such list gets one in `proofpress.toml`.
pub(super) fn with_language(
    layout: &Layout,
    project: &Project,
    locale: &Locale,
) -> Result<(String, String), Diagnostic> {
    let settings = &project.settings.source;
    if !layout.is_foreign {
        return Ok((layout.settings.clone(), in_list(settings, locale.tag())?));
    }
    let path = layout.own_settings();
    let own = project
        .settings
        .other_sources
        .iter()
        .find(|it| it.path() == path);
    let lists = |own: &&_| {
        Source::text(own)
            .parse::<DocumentMut>()
            .is_ok_and(|it| it.contains_key("languages"))
    };
    if let Some(own) = own.map(|it| &**it).filter(lists) {
        return Ok((path, in_list(own, locale.tag())?));
    }
    if let Some(text) = in_plugin(settings.text(), locale) {
        return Ok((layout.settings.clone(), text));
    }
    let tags = project
        .settings
        .locales
        .values()
        .map(|it| it.tag())
        .chain([locale.tag()]);
    let rest = own.map_or("", |it| it.text());
    Ok((
        path,
        format!("languages = {}\n{rest}", toml_edit::Array::from_iter(tags)),
    ))
}

/// Adds an entry below the last `- locale:` of MkDocs's plugin i18n.
fn in_plugin(yaml: &str, locale: &Locale) -> Option<String> {
    let mut lines = Vec::from_iter(yaml.split_inclusive('\n'));
    let indent = |line: &str| line.len() - line.trim_start().len();
    let last = lines
        .iter()
        .rposition(|it| it.trim_start().starts_with("- locale:"))?;
    let width = indent(lines[last]);
    let is_blank =
        |at: &usize| lines[*at].trim().is_empty() || lines[*at].trim_start().starts_with('#');
    let own = (last + 1..lines.len())
        .filter(|at| !is_blank(at))
        .take_while(|at| indent(lines[*at]) > width);
    let end = own.last().unwrap_or(last) + 1;
    let entry = format!(
        "{0:width$}- locale: \"{1}\"\n{0:width$}  name: {2}\n",
        "",
        locale.tag(),
        locale.own_name()
    );
    lines.insert(end, &entry);
    Some(lines.concat())
}

fn in_list(settings: &Source, tag: &str) -> Result<String, Diagnostic> {
    let unusable = || {
        Diagnostic::error(Code::Syntax, "`languages` cannot be extended")
            .in_file(settings.path())
            .hint("add the tag by hand")
    };
    let mut document: DocumentMut = settings.text().parse().map_err(|_| unusable())?;
    let languages = document
        .get_mut("languages")
        .and_then(Item::as_array_mut)
        .ok_or_else(unusable)?;
    // A list with one tag on each line stays so, and a comment stays with the tag before it.
    let indent = languages
        .iter()
        .last()
        .and_then(|last| last.decor().prefix()?.as_str()?.rsplit_once('\n'))
        .map(|(_, indent)| indent.to_owned());
    let mut added = toml_edit::Value::from(tag).decorated(" ", "");
    if let Some((indent, trailing)) = indent
        .zip(languages.trailing().as_str())
        .filter(|_| languages.trailing_comma())
    {
        added = added.decorated(format!("{}\n{indent}", trailing.trim_end()), "");
        languages.set_trailing("\n");
    }
    languages.push_formatted(added);
    Ok(document.to_string())
}
