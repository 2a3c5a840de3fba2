//! Emoji and icons by name: `:smile:` and `:material-check:`.

use crate::base::diagnostic::Code;
use crate::document::dialect::inlines::{Found, Inlines, NODE, Page, Pass, is_word, replace};
use crate::document::dialect::mkdocs::extensions::Extension;
use crate::document::dialect::{Dialect, icons};
use crate::document::tree::{Icon, Kind, Location, Picture};

/// A hyphen of a name may stand for a folder. This many are tried both ways.
const MOST_FOLDERS: usize = 4;

/// Which names are read.
pub(crate) struct Names {
    pub has_icons: bool,
    /// The folders of the project's own icons, from its root.
    pub folders: Vec<String>,
    /// A name must stand apart from letters and colons, so that `a:b:c` and `std::x::y` stay text.
    pub stand_apart: bool,
}

pub(in super::super) fn emoji(dialect: &mut Dialect, extension: &mut Extension<'_>) {
    let index = extension.options["emoji_index"].as_str();
    let folders = extension.options["options"]["custom_icons"].as_array();
    let folders = folders.into_iter().flatten().filter_map(|it| it.as_str());
    let from_root = |folder| format!("{}{folder}", extension.folder);
    dialect.passes.push(pass(Names {
        has_icons: index.is_some_and(|index| !index.starts_with("pymdownx.")),
        folders: folders.map(from_root).collect(),
        stand_apart: false,
    }));
}

pub(crate) fn pass(names: Names) -> Pass {
    let has_two_colons = |text: &str| memchr::memchr_iter(b':', text.as_bytes()).nth(1).is_some();
    Box::new(move |root, page| replace(root, &has_two_colons, &mut |it| names.find(it, page)))
}

impl Names {
    fn find(&self, inlines: &Inlines<'_>, page: &mut dyn Page) -> Found {
        let (text, mut found, mut read) = (&inlines.text, Found::new(), 0);
        for (start, _) in text.match_indices(':') {
            let rest = &text[start + 1..];
            let after = rest.trim_start_matches(|c| is_word(c) || c == '+' || c == '-');
            let name = &rest[..rest.len() - after.len()];
            let after = after.strip_prefix(':');
            let Some(after) = after.filter(|_| start >= read && !name.is_empty()) else {
                continue;
            };
            let span = start..start + name.len() + 2;
            read = span.end;
            let joins = |c: char| c.is_ascii_alphanumeric();
            let follows_icon = found.last().is_some_and(|(last, _)| last.end == start);
            let before = if follows_icon { "" } else { &text[..start] };
            let is_joined =
                before.ends_with(joins) || before.ends_with(':') || after.starts_with(joins);
            if self.stand_apart && is_joined {
                continue;
            }
            let Some(picture) = self.picture(name, &inlines.locate(span.clone()), page) else {
                continue;
            };
            // An icon that is all of a link or a cell has a meaning of its own.
            let is_alone = text[..start].trim().is_empty()
                && (after.trim().is_empty()
                    || after.starts_with('{') && after.ends_with('}') && !after.contains(NODE));
            let label = is_alone.then(|| icons::label(name));
            let icon = Kind::Icon(Icon { picture, label }.into());
            found.push(inlines.node(span, icon, Vec::new()));
        }
        found
    }

    fn picture(&self, name: &str, location: &Location, page: &mut dyn Page) -> Option<Picture> {
        let emoji = icons::emoji(name);
        if emoji.is_some() || !self.has_icons {
            return emoji;
        }
        let icon = self
            .own_icon(name, location, page)
            .or_else(|| icons::icon(name));
        let has_folder = !self.folders.is_empty() && name.contains('-');
        let is_meant =
            icons::is_of_a_set(name) || has_folder && name.starts_with(char::is_alphabetic);
        if icon.is_none() && is_meant {
            let message = format!("there is no icon `{name}`, so its name is shown");
            page.report(location.warning(Code::Syntax, &message, &icons::remedy(name)));
        }
        icon
    }

    /// `logos-big-cup` may be `logos/big-cup.svg`, `logos/big/cup.svg` and so on.
    fn own_icon(&self, name: &str, location: &Location, page: &mut dyn Page) -> Option<Picture> {
        let mut paths = vec![name.to_owned()];
        for (at, _) in name.match_indices('-').take(MOST_FOLDERS) {
            let in_folder = |path: &String| format!("{}/{}", &path[..at], &path[at + 1..]);
            paths.extend(Vec::from_iter(paths.iter().map(in_folder)));
        }
        let file = self.folders.iter().find_map(|folder| {
            let read = |path| page.file(&format!("{folder}/{path}.svg"), location);
            paths.iter().find_map(read)
        })?;
        let svg = file.text()[file.text().find("<svg")?..].trim_end();
        Some(Picture::Svg(svg.to_owned().into()))
    }
}
