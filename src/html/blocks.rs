//! Writes callouts, tabs, numbered blocks and tasks.

use std::sync::Arc;

use super::assets::Assets;
use super::body::Writer;
use crate::base::text::escape;
use crate::document::{Block, BlockKind, Exhibit, Fold, Kind, Uses};
use crate::project::{Page, Project};
use crate::resolve::{Element, block_name};

/// Returns the assets of this file's markup, each with whether a page needs it.
fn assets(uses: Uses) -> [(&'static str, bool); 8] {
    [
        ("blocks.css", uses.blocks),
        ("callouts.css", uses.callouts),
        ("grids.css", uses.grids),
        ("code.css", uses.code_lines),
        ("code.js", uses.code),
        ("diagram.css", uses.diagrams),
        ("inline.css", uses.inline),
        ("tabs.js", uses.tabs),
    ]
}

/// Returns the URLs of the assets with this ending that a page needs.
pub(super) fn asset_urls(uses: Uses, ending: &str, published: &Assets) -> Vec<String> {
    let needed = assets(uses)
        .into_iter()
        .filter(|(name, is_needed)| *is_needed && name.ends_with(ending));
    needed
        .filter_map(|(name, _)| published.get(name).cloned())
        .collect()
}

pub(super) fn unused_assets(project: &Project, pages: &[Arc<Page>]) -> Vec<&'static str> {
    let mut unused = assets(Uses::default()).map(|(name, _)| name).to_vec();
    for page in pages {
        for language in project.languages.ids() {
            let needs = assets(page.document(language).uses);
            unused.retain(|name| !needs.contains(&(name, true)));
        }
    }
    unused
}

impl Writer<'_> {
    pub(super) fn container(&mut self, block: &Block, children: &[Element<'_>]) {
        self.start_line();
        let is_title = |element: &Element<'_>| matches!(element.node.kind, Kind::Title);
        let (title, content) = match children {
            [title, content @ ..] if is_title(title) => (&*title.children, content),
            [content @ .., title] if is_title(title) => (&*title.children, content),
            _ => (&[][..], children),
        };
        // These attributes follow the block's own class, within its quotes.
        let mut more = String::from_iter(block.classes.iter().map(|it| format!(" {}", escape(it))));
        if let Some(id) = block.id.as_ref().or(block.automatic_id.as_ref()) {
            more += &format!("\" id=\"{}", escape(id));
        }
        let kind = block.kind.name();
        if matches!(block.kind, BlockKind::Figure | BlockKind::Table) {
            write!(self, r#"<figure class="{kind}-frame{more}">"#);
            let is_above = block.label.is_some() && children.first().is_some_and(is_title);
            let (above, below) = content.split_at(if is_above { 0 } else { content.len() });
            self.wrap("", above, "<figcaption>");
            self.caption(block, title, content);
            return self.wrap("</figcaption>", below, "</figure>\n");
        }
        let (tag, title_tag, state) = match block.fold {
            _ if block.kind == BlockKind::Tab => ("div", "p", ""),
            Fold::Never if block.kind.is_callout() => ("div", "p", " role=\"note\""),
            Fold::Never => ("div", "p", ""),
            Fold::Closed => ("details", "summary", ""),
            Fold::Open => ("details", "summary", " open"),
        };
        let class = match block.kind {
            BlockKind::Grid => "grid".to_owned(),
            BlockKind::Cards => "grid cards".to_owned(),
            _ => format!("block block-{kind}"),
        };
        write!(self, r#"<{tag} class="{class}{more}"{state}>"#);
        if !title.is_empty() || block.label.as_deref() != Some("") || tag == "details" {
            write!(self, r#"<{title_tag} class="block-title">"#);
            self.block_title(block, title);
            writeln!(self, "</{title_tag}>");
        }
        self.wrap("", content, &format!("</{tag}>\n"));
    }

    /// A title replaces the name of a callout, and follows that of a theorem or a proof.
    fn block_title(&mut self, block: &Block, title: &[Element<'_>]) {
        let is_plain =
            block.kind.is_grid() || matches!(block.kind, BlockKind::Details | BlockKind::Tab);
        if is_plain && !title.is_empty() {
            return self.wrap("", title, "");
        }
        let label = block.label.clone().filter(|label| !label.is_empty());
        let name = label.unwrap_or_else(|| block_name(self.language, block.kind, block.number));
        let name = escape(&name);
        match (title.is_empty(), block.kind.is_callout()) {
            (true, _) => self.push(&name),
            // The colour alone must not be what tells a warning from a tip.
            (false, true) => self.wrap(
                &format!(r#"<span class="visually-hidden">{name}: </span>"#),
                title,
                "",
            ),
            (false, false) => self.wrap(
                &format!(r#"{name} <span class="block-subject">("#),
                title,
                ")</span>",
            ),
        }
    }

    /// The words of an image are the caption of a figure that has nothing else.
    fn caption(&mut self, block: &Block, title: &[Element<'_>], content: &[Element<'_>]) {
        match block.label.as_deref() {
            None => self.caption_number(block.kind, block.number),
            Some("") => {}
            Some(label) => write!(
                self,
                r#"<span class="caption-number">{}</span> "#,
                escape(label)
            ),
        }
        match title.is_empty() && block.label.is_none() {
            true => self.wrap("", Element::image_words(content), ""),
            false => self.wrap("", title, ""),
        }
    }

    fn caption_number(&mut self, kind: BlockKind, number: Option<u32>) {
        let name = block_name(self.language, kind, number);
        write!(
            self,
            r#"<span class="caption-number">{}</span> "#,
            escape(&name)
        );
    }

    /// Writes what a link needs to land on an exhibit, before the exhibit's drawing.
    pub(super) fn exhibit_anchors(&mut self, exhibit: &Exhibit) {
        for id in &exhibit.ids {
            write!(self, r#"<span id="{}"></span>"#, escape(id));
        }
    }

    pub(super) fn exhibit_number(&mut self, exhibit: &Exhibit) {
        if let Some(kind) = exhibit.block_kind().filter(|_| exhibit.number.is_some()) {
            self.caption_number(kind, exhibit.number);
        }
    }

    pub(super) fn task(&mut self, is_done: bool) {
        let (key, checked) = if is_done {
            ("blocks.done", " checked")
        } else {
            ("blocks.to_do", "")
        };
        let label = self.language.word(key);
        write!(
            self,
            r#"<input class="task" type="checkbox" disabled{checked} aria-label="{}"> "#,
            escape(&label)
        );
    }

    /// The link has no text, so that it is neither copied nor found with its heading. The style sheet draws it.
    pub(super) fn heading_link(&mut self, id: &str) {
        let label = self.language.word("blocks.heading_link");
        write!(
            self,
            r##"<a class="heading-link" href="#{id}" aria-label="{}"></a>"##,
            escape(&label)
        );
    }
}
