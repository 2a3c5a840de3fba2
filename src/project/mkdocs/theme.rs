//! The colour and the features of a MkDocs theme.

use super::yaml::Node;
use crate::project::frame::Frame;

/// Material's colours by their names.
const COLOURS: &str = "red #ef5552, pink #e92063, purple #ab47bd, deep purple #7e56c2, indigo #4051b5, blue #2094f3, \
    light blue #02a6f2, cyan #00bdd6, teal #009485, green #4cae4f, light green #8bc34b, lime #cbdc38, yellow #ffec3d, \
    amber #ffc105, orange #ffa724, deep orange #ff6e42, brown #795649";
/// These can be the colour of a header, but not of a link.
const GREYS: &str = "grey #757575, blue grey #546d78, black #14151a";
const TABS: &str = "navigation.tabs";
pub(super) const INDEXES: &str = "navigation.indexes";
const FEATURES: [&str; 4] = [TABS, INDEXES, "content.code.annotate", "content.code.copy"];

pub(super) fn read(config: &Node, frame: &mut Frame) {
    frame.has_tabs = features(config).any(|it| it == TABS);
    let theme = config.get("theme");
    let palette = theme.and_then(|it| it.get("palette"));
    // There may be one palette for each scheme. The first that names a colour counts.
    let palettes = palette.map_or(&[][..], |it| it.items().unwrap_or(std::slice::from_ref(it)));
    let name = |key| palettes.iter().find_map(|it| it.get(key)?.text().ok());
    let among = |colours: &str, name: Option<String>| {
        let name = name?.to_lowercase().replace('-', " ");
        let mut named = colours.split(", ").filter_map(|it| it.rsplit_once(' '));
        named.find(|it| it.0 == name)?.1.parse().ok()
    };
    let primary = among(COLOURS, name("primary"));
    frame.accent = primary.or_else(|| among(COLOURS, name("accent")));

    // A logo for Material is drawn for a header of the primary colour, and is often white.
    let is_material = theme
        .and_then(|it| it.get("name"))
        .is_some_and(|it| it.json() == "material");
    let is_indigo = is_material
        && name("primary").is_none()
        && name("scheme").is_none_or(|it| ["default", "slate"].contains(&&*it));
    let indigo = among(COLOURS, is_indigo.then(|| "indigo".into()));
    frame.logo_paper = primary.or_else(|| among(GREYS, name("primary"))).or(indigo);
}

pub(super) fn features(config: &Node) -> impl Iterator<Item = String> {
    let listed = config
        .get("theme")
        .and_then(|it| it.get("features")?.items().ok());
    listed.into_iter().flatten().filter_map(|it| it.text().ok())
}

/// Names what is not carried out of a key of `theme`, such as `theme.font` or `theme.features: toc.follow`.
pub(super) fn left_out(config: &Node, key: &str) -> Option<String> {
    match key {
        "name" | "language" | "locale" | "logo" | "favicon" | "palette" => None,
        "features" => {
            let others = Vec::from_iter(features(config).filter(|it| !FEATURES.contains(&&**it)));
            (!others.is_empty()).then(|| format!("theme.features: {}", others.join(", ")))
        }
        _ => Some(format!("theme.{key}")),
    }
}
