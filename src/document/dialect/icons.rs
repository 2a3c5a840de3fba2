//! The emoji and the icons that a page can name. `icons/pack.py` makes their packs.

use std::collections::HashMap;
use std::sync::OnceLock;

use crate::base::diagnostic::nearest;
use crate::base::ordering::Order as _;
use crate::document::tree::Picture;

/// A pack is unpacked when a page first asks for one of its names.
struct Pack {
    deflated: &'static [u8],
    text: OnceLock<String>,
    entries: OnceLock<HashMap<&'static str, &'static str>>,
}

macro_rules! pack {
    ($name:literal) => {
        Pack {
            deflated: include_bytes!(concat!("../../../icons/", $name, ".deflate")),
            text: OnceLock::new(),
            entries: OnceLock::new(),
        }
    };
}

static EMOJI: Pack = pack!("emoji");
static SETS: [(&str, Pack); 4] = [
    ("fontawesome-", pack!("fontawesome")),
    ("material-", pack!("material")),
    ("octicons-", pack!("octicons")),
    ("simple-", pack!("simple")),
];

impl Pack {
    fn entries(&'static self) -> &'static HashMap<&'static str, &'static str> {
        let text = self.text.get_or_init(|| {
            let bytes = miniz_oxide::inflate::decompress_to_vec(self.deflated);
            String::from_utf8(bytes.expect("the pack is deflated")).expect("the pack is text")
        });
        let entries = text.lines().filter_map(|line| line.split_once('\t'));
        self.entries.get_or_init(|| entries.collect())
    }
}

pub(super) fn emoji(name: &str) -> Option<Picture> {
    EMOJI.entries().get(name).map(|it| Picture::Emoji(it))
}

/// Returns the prefix of the set that a name such as `material-check` belongs to, and the set.
fn set_of(name: &str) -> Option<&'static (&'static str, Pack)> {
    SETS.iter().find(|(prefix, _)| name.starts_with(prefix))
}

pub(super) fn is_of_a_set(name: &str) -> bool {
    set_of(name).is_some()
}

pub(super) fn icon(name: &str) -> Option<Picture> {
    let (prefix, pack) = set_of(name)?;
    let svg = pack.entries().get(&name[prefix.len()..])?;
    Some(Picture::Svg((*svg).into()))
}

/// Returns the remedy for the name of an icon that its set lacks.
pub(super) fn remedy(name: &str) -> String {
    let meant = set_of(name).and_then(|(prefix, pack)| {
        // `nearest` compares only so many names.
        let (name, names) = (&name[prefix.len()..], pack.entries().keys().copied());
        let mut names = Vec::from_iter(names.filter(|it| it.chars().next() == name.chars().next()));
        names.order();
        let meant = nearest(name, names)?;
        Some(format!("did you mean `{prefix}{meant}`?"))
    });
    meant.unwrap_or("check its name, or use an image".into())
}

/// Returns the words of an icon's name, such as "arrow right" for `material-arrow-right`.
pub(super) fn label(name: &str) -> String {
    let prefix = set_of(name).map_or("", |(prefix, _)| prefix);
    name[prefix.len()..].replace(['-', '_'], " ")
}
