//! Tells a reader which segments of a translation are the source's, and which are stale.

use super::body::Writer;
use crate::base::text::escape;
use crate::document::Marking;
use crate::resolve::{Element, Resolution, ResolvedPage};

impl Writer<'_> {
    pub(super) fn marked(&mut self, marking: Marking, element: &Element<'_>) {
        if let Resolution::Language(locale) = element.resolution {
            let (tag, direction) = (locale.tag(), locale.direction());
            write!(
                self,
                r#"<span class="untranslated" lang="{tag}" dir="{direction}">"#
            );
            self.wrap("", &element.children, "</span>");
        } else if marking == Marking::Stale {
            self.wrap(r#"<span class="stale">"#, &element.children, "</span>");
            let (attributes, words) = self.notice_word("notice.changed");
            write!(
                self,
                r#" <small class="stale-note" {attributes}>({words})</small>"#
            );
        }
    }

    pub(super) fn notice_of_untranslated(&mut self, page: &ResolvedPage<'_>) {
        if page.is_translated && page.document.shows_untranslated() {
            let (attributes, words) = self.notice_word("notice.partial");
            writeln!(
                self,
                r#"<p class="notice" role="note" {attributes} data-state="partial">{words}</p>"#
            );
        }
    }

    /// Returns the attributes that name a word's language, since it may be untranslated too, and its HTML.
    fn notice_word(&self, key: &str) -> (String, String) {
        let locale = self.language.locale_of(key);
        let attributes = format!(r#"lang="{}" dir="{}""#, locale.tag(), locale.direction());
        (attributes, escape(&self.language.word(key)).into_owned())
    }
}
