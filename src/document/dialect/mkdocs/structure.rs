//! What a project's extensions change about the blocks of its pages, which `parse::python` then reads.

use serde_json::{Map, Value};

use super::blocks::{self, title_case};
use super::slugs::{Slugify, slugify};
use crate::document::dialect::blocks::Opening;
use crate::document::tree::{Block, BlockKind};

const DEFAULT_ADMONITIONS: &str = "note attention caution danger error tip hint warning important";

pub(crate) struct Structure {
    /// The spaces for one level of a list.
    pub list_indent: usize,
    /// Bullets and numbers may stand in one list.
    pub mixes_lists: bool,
    /// Bullets after an empty line go on with the list above.
    pub joins_bullets: bool,
    /// A list starts at the number of its first item, and not at 1.
    pub keeps_numbers: bool,
    /// A heading needs a space after its `#`.
    pub sane_headers: bool,
    pub nested_fences: bool,
    pub md_in_html: bool,
    pub definitions: bool,
    pub footnotes: bool,
    pub abbreviations: bool,
    pub formulas: bool,
    pub tasks: bool,
    pub breaks_lines: bool,
    pub toc_marker: String,
    pub tab_ids: Option<TabIds>,
    /// The first characters of the lines that open an indented block.
    callouts: String,
    slashes: Vec<(String, Slashes)>,
}

/// What the name in `/// name` stands for.
pub(crate) enum Slashes {
    Block(Block),
    Definitions,
    Html,
    Caption(CaptionType),
}

#[derive(Clone)]
pub(crate) struct CaptionType {
    pub name: String,
    /// Such as `Figure {}.`. Without one, a caption has no number.
    pub prefix: String,
    pub classes: String,
    pub is_above: bool,
    pub is_automatic: bool,
    /// The deepest level that is numbered.
    pub deepest: usize,
}

/// How tabs get their ids from their names. Without this they are counted, as in `__tabbed_2_1`.
pub(crate) struct TabIds {
    slugify: Slugify,
    separator: String,
    follows_heading: bool,
}

impl Structure {
    /// `extensions` has the options of each.
    pub(super) fn new(extensions: &Map<String, Value>) -> Self {
        let has = |name: &str| extensions.contains_key(name);
        let options = |name: &str| extensions.get(name).unwrap_or(&Value::Null);
        let (is_truly_sane, truly_sane) =
            (has("mdx_truly_sane_lists"), options("mdx_truly_sane_lists"));
        let nested_indent = truly_sane["nested_indent"]
            .as_u64()
            .unwrap_or(2)
            .clamp(1, 8);
        let callouts = [
            ("admonition", '!'),
            ("pymdownx.details", '?'),
            ("pymdownx.tabbed", '='),
        ];
        let tabs = ["pymdownx.tabbed", "pymdownx.blocks.tab"].map(options);
        Self {
            list_indent: if is_truly_sane {
                nested_indent as usize
            } else {
                4
            },
            mixes_lists: !is_truly_sane && !has("sane_lists"),
            joins_bullets: !is_truly_sane || truly_sane["truly_sane"] == false,
            keeps_numbers: !is_truly_sane && has("sane_lists"),
            sane_headers: has("pymdownx.saneheaders"),
            nested_fences: has("pymdownx.superfences"),
            md_in_html: has("md_in_html"),
            definitions: has("def_list"),
            footnotes: has("footnotes"),
            abbreviations: has("abbr"),
            formulas: has("pymdownx.arithmatex"),
            tasks: has("pymdownx.tasklist"),
            breaks_lines: has("nl2br"),
            toc_marker: options("toc")["marker"]
                .as_str()
                .unwrap_or("[TOC]")
                .to_owned(),
            tab_ids: tabs.into_iter().find_map(TabIds::new),
            callouts: callouts
                .iter()
                .filter(|it| has(it.0))
                .map(|it| it.1)
                .collect(),
            slashes: extensions
                .iter()
                .flat_map(|(name, options)| slashes(name, options))
                .collect(),
        }
    }

    /// Reads a line such as `!!! note "Title"` or `=== "Tab"`.
    pub(crate) fn callout(&self, line: &str) -> Option<Opening> {
        let is_on = line.starts_with(|mark| self.callouts.contains(mark));
        is_on.then(|| blocks::callout(line))?
    }

    /// Reads a line such as `/// note | Title`.
    pub(crate) fn slashes(&self, line: &str) -> Option<(&Slashes, Opening)> {
        let (name, mut opening) = blocks::split_slashes(line)?;
        let (_, kind) = self
            .slashes
            .iter()
            .rfind(|it| it.0.eq_ignore_ascii_case(name))?;
        if let Slashes::Block(block) = kind {
            opening.block = block.clone();
            if line.ends_with('|') && opening.title.is_empty() {
                opening.block.label = Some(String::new());
            }
        }
        Some((kind, opening))
    }

    pub(crate) fn has_slashes(&self) -> bool {
        !self.slashes.is_empty()
    }
}

/// Returns the names that an extension lets follow `///`.
fn slashes(extension: &str, options: &Value) -> Vec<(String, Slashes)> {
    let text = |value: &Value| value.as_str().map(str::to_owned);
    let name_of = |kind: &Value| text(kind).or(text(&kind["name"])).unwrap_or_default();
    let types = |default: Value| options.get("types").unwrap_or(&default).as_array().cloned();
    let callouts = |name: &str, plain: Block, default: Value| {
        let typed = types(default).into_iter().flatten().map(|kind| {
            let (name, mut block) = (name_of(&kind), plain.clone());
            let class = text(&kind["class"]).unwrap_or(name.clone());
            blocks::set_type(
                &mut block,
                &class,
                text(&kind["title"]).unwrap_or(title_case(&class)),
            );
            (name, Slashes::Block(block))
        });
        Vec::from_iter(typed.chain([(name.to_owned(), Slashes::Block(plain.clone()))]))
    };
    let caption = |kind: Value| CaptionType {
        name: name_of(&kind),
        prefix: text(&kind["prefix"]).unwrap_or_default(),
        classes: text(&kind["classes"]).unwrap_or_default(),
        is_above: options["prepend"] == true,
        is_automatic: options["auto"] != false,
        deepest: (options["auto_level"].as_u64().filter(|it| *it > 0))
            .map_or(usize::MAX, |it| it as usize),
    };
    match extension.strip_prefix("pymdownx.blocks.") {
        Some("admonition") => {
            let mut plain = Block::new(BlockKind::Note, None);
            plain.label = Some(String::new());
            callouts(
                "admonition",
                plain,
                DEFAULT_ADMONITIONS.split(' ').collect(),
            )
        }
        Some("details") => callouts("details", Block::new(BlockKind::Details, None), Value::Null),
        Some("tab") => vec![(
            "tab".into(),
            Slashes::Block(Block::new(BlockKind::Tab, None)),
        )],
        Some("definition") => vec![("define".into(), Slashes::Definitions)],
        Some("html") => vec![("html".into(), Slashes::Html)],
        Some("caption") => {
            let default = serde_json::json!([
                "caption",
                { "name": "figure-caption", "prefix": "Figure {}." },
                { "name": "table-caption", "prefix": "Table {}." },
            ]);
            let kinds = types(default).into_iter().flatten().map(caption);
            kinds
                .map(|kind| (kind.name.clone(), Slashes::Caption(kind)))
                .collect()
        }
        _ => Vec::new(),
    }
}

impl TabIds {
    fn new(options: &Value) -> Option<Self> {
        let separator = options["separator"].as_str().unwrap_or("-");
        Some(Self {
            slugify: slugify(options.get("slugify")?, separator)?,
            separator: separator.to_owned(),
            follows_heading: options["combine_header_slug"] == true,
        })
    }

    /// `heading` is the id of the heading above the tab.
    pub(crate) fn of(&self, name: &str, heading: Option<&str>) -> String {
        let slug = (self.slugify)(name);
        match heading.filter(|_| self.follows_heading) {
            Some(heading) => format!("{heading}{}{slug}", self.separator),
            None => slug,
        }
    }
}
