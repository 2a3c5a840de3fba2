//! The copy of a source page that a translator starts from.

use std::sync::Arc;

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::ordering::Order as _;
use crate::base::source::Source;
use crate::document::{Document, Kind, Node, PageParts};
use crate::locale::Locale;

/// Earlier releases put this comment and a hash into a copy's front matter, and kept no record.
pub(crate) const OLD_MARK: &str = "# untranslated: ";

/// Returns the page for a translator into `locale`. `notes` are comments for its front matter.
pub(crate) fn text(source: &Document, locale: &Locale, notes: &str) -> String {
    let copy = with_forms_of(locale, source);
    match source.front.span.start {
        0 => format!("+++\n{notes}+++\n\n{}", copy.text()),
        start => format!("{}{notes}{}", &copy.text()[..start], &copy.text()[start..]),
    }
}

/// Returns an error at the `OLD_MARK`, if the page has one.
pub(super) fn old_mark(page: &Source) -> Option<Diagnostic> {
    let mark = page.find(OLD_MARK, PageParts::of(page, &mut Vec::new()).front?)?;
    let message = "an earlier release made this copy, so what it was copied from is not recorded";
    let error = Diagnostic::error(Code::TranslationState, message);
    Some(
        error
            .hint("run `proofpress upgrade`; until then, the page counts as missing")
            .at(page, mark),
    )
}

/// Returns the text with as many plural forms as the language has, so that it previews while half translated.
pub(crate) fn with_forms_of(locale: &Locale, source: &Document) -> Source {
    let (text, wanted) = (source.source.text(), locale.plurals.names().len());
    let mut nodes: Vec<&Node> = source.nodes().collect();
    nodes.retain(|node| Arc::ptr_eq(&node.location.source, &source.source));
    nodes.order_by_key(|node| node.location.span().start);
    let (mut copy, mut from) = (String::new(), 0);
    for node in nodes {
        let Kind::Value(placeholder) = &node.kind else {
            continue;
        };
        if placeholder.forms.is_empty() {
            continue;
        }
        // A placeholder that cannot be traced to its own bytes in the file is left as it is.
        let (span, written) = (node.location.span(), node.location.text());
        if span.start < from || !written.starts_with("{{") || !written.ends_with("}}") {
            continue;
        }
        let adapted = placeholder.with_form_count(wanted);
        copy += &format!("{}{adapted}", &text[from..span.start]);
        from = span.end;
    }
    Source::new(source.source.path(), copy + &text[from..])
}

pub(crate) fn plural_comment(locale: &Locale) -> String {
    format!(
        "# Keep the names inside {{{{ }}}} as they are: the site puts the numbers there.\n\
         # Plural forms follow a colon, with / between them, and # in a form places the number.\n\
         # In this language, {}.\n",
        locale.explain_forms()
    )
}
