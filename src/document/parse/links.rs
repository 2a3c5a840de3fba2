//! Links and images, and the claims, figures, tables and cards that are written like them.

use super::Context;
use crate::base::diagnostic::{Code, Diagnostic, Report};
use crate::base::url::scheme;
use crate::document::tree::{Citation, Excerpt, Exhibit, Kind, Location, Node, Syntax, Target};

impl Context<'_> {
    pub(super) fn link(&mut self, url: &str, words: &[Node], location: &Location) -> Kind {
        let target = match citation(url) {
            // Without words, this refers to the exhibit by its number.
            Some((kind @ (Citation::Figure | Citation::Table), name)) if words.is_empty() => {
                Target::Local(format!("#{}", kind.spell(&name)))
            }
            Some((Citation::Claim, name)) => Target::Claim(name),
            Some((kind, name)) => {
                let message = format!("a {} is written like an image", kind.name());
                let url = kind.spell(&name);
                let hint = format!("put `!` in front: `![what it shows]({url})`");
                self.report
                    .push(location.error(Code::Link, &message, &hint));
                Target::External(String::new())
            }
            None => self.target(url, false, location),
        };
        Kind::Link(target.into())
    }

    /// Returns an image or an exhibit. An exhibit is a block, so it needs `allows_blocks`.
    pub(super) fn image(
        &mut self,
        url: &str,
        words: &[Node],
        allows_blocks: bool,
        location: &Location,
    ) -> Option<Kind> {
        let (message, hint) = match citation(url) {
            None => return Some(Kind::Image(self.target(url, true, location).into())),
            Some((Citation::Claim, _)) => (
                "a claim is written like a link".into(),
                "remove the `!` in front, or put a space after it",
            ),
            Some((kind, _)) if !allows_blocks => (
                format!("a {} cannot stand here", kind.name()),
                "give it a paragraph of its own",
            ),
            Some((kind, _)) if words.iter().all(Node::is_blank) => (
                format!("this {} has no caption", kind.name()),
                "say what it shows between the square brackets",
            ),
            Some((kind, name)) => {
                let exhibit = Exhibit {
                    kind,
                    name,
                    ids: Vec::new(),
                    number: None,
                };
                return Some(Kind::Exhibit(exhibit.into()));
            }
        };
        self.report.push(location.error(Code::Link, &message, hint));
        None
    }

    /// Returns the node for the `"title"` of a link or an image.
    pub(super) fn link_title(&mut self, title: &str, location: &Location) -> Node {
        let value = self.phrase(Excerpt::pinned(title, location), Syntax::Plain);
        Node::new(Kind::Attribute("title".into()), location.clone(), value)
    }

    /// Returns where an address leads. One that is refused leads nowhere.
    pub(super) fn target(&mut self, url: &str, is_image: bool, location: &Location) -> Target {
        let url = &*super::code::unmask(url);
        let is_inline_image = is_image && url.trim_start().starts_with("data:image/");
        let target = match scheme(url).as_deref() {
            Some("javascript" | "vbscript" | "data") if !is_inline_image => {
                let message = "this address would run a script";
                Err(Diagnostic::error(Code::ScriptUrl, message).hint("link to a page or a file"))
            }
            Some("file") => {
                let message = "readers cannot open a file on your computer";
                let hint = "copy it beside the page, and link to its name";
                Err(Diagnostic::error(Code::Link, message).hint(hint))
            }
            _ => (self.options.dialect.link)(url),
        };
        let target = self
            .report
            .keep(target.map_err(|error| location.mark(error)));
        target.unwrap_or(Target::External(String::new()))
    }
}

fn citation(url: &str) -> Option<(Citation, String)> {
    let (scheme, name) = url.split_once(':')?;
    let is_it = |kind: &Citation| scheme.eq_ignore_ascii_case(kind.name());
    let kind = Citation::SCHEMES.into_iter().find(is_it)?;
    Some((kind, name.trim().to_owned()))
}
