//! Writes callouts, tabs, numbered blocks and tasks.

use std::sync::Arc;

use super::assets::Assets;
use super::body::Writer;
use crate::base::text::escape;
use crate::document::{Block, BlockKind, Exhibit, Fold, Kind, Uses};
use crate::project::{Page, Project};
use crate::resolve::{Element, block_name};

/// Returns the assets of this file's markup, each with whether a page needs it.
fn assets(uses: Uses) -> [(&'static str, bool); 4] {
    [
        ("blocks.css", uses.blocks),
        ("code.css", uses.code_lines),
        ("code.js", uses.code),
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
        let (title, content) = match children {
            [title, content @ ..] if matches!(title.node.kind, Kind::Title) => {
                (&*title.children, content)
            }
            _ => (&[][..], children),
        };
        let id = block
            .id
            .as_ref()
            .map_or(String::new(), |id| format!(" id=\"{}\"", escape(id)));
        if matches!(block.kind, BlockKind::Figure | BlockKind::Table) {
            return self.captioned(block, &id, title, content);
        }
        let (tag, title_tag, more) = match block.fold {
            _ if block.kind == BlockKind::Tab => ("div", "p", ""),
            Fold::Never if block.kind.is_callout() => ("div", "p", " role=\"note\""),
            Fold::Never => ("div", "p", ""),
            Fold::Closed => ("details", "summary", ""),
            Fold::Open => ("details", "summary", " open"),
        };
        let kind = block.kind.name();
        write!(
            self,
            r#"<{tag} class="block block-{kind}"{id}{more}><{title_tag} class="block-title">"#
        );
        self.block_title(block, title);
        writeln!(self, "</{title_tag}>");
        self.wrap("", content, &format!("</{tag}>\n"));
    }

    /// A title replaces the name of a callout, and follows that of a theorem or a proof.
    fn block_title(&mut self, block: &Block, title: &[Element<'_>]) {
        let is_replaced =
            block.kind.is_callout() || matches!(block.kind, BlockKind::Details | BlockKind::Tab);
        if is_replaced && !title.is_empty() {
            // The colour alone must not be what tells a warning from a tip.
            if block.kind.is_callout() {
                let name = block_name(self.language, block.kind, None);
                write!(
                    self,
                    r#"<span class="visually-hidden">{}: </span>"#,
                    escape(&name)
                );
            }
            return self.wrap("", title, "");
        }
        self.text(&block_name(self.language, block.kind, block.number));
        if !title.is_empty() {
            self.wrap(" <span class=\"block-subject\">(", title, ")</span>");
        }
    }

    /// The words of an image are the caption of a figure that has nothing else.
    fn captioned(
        &mut self,
        block: &Block,
        id: &str,
        title: &[Element<'_>],
        content: &[Element<'_>],
    ) {
        write!(self, r#"<figure class="{}-frame"{id}>"#, block.kind.name());
        self.wrap("", content, "<figcaption>");
        let caption = if title.is_empty() {
            Element::image_words(content)
        } else {
            title
        };
        self.caption_number(block.kind, block.number);
        self.wrap("", caption, "</figcaption></figure>\n");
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
