//! The image that a page's front matter names for link previews.

use super::resolver::Resolver;
use crate::base::diagnostic::{Code, Diagnostic, Report};
use crate::base::url;
use crate::document::Document;

/// Returns the image's full URL. A translation that names none has that of its `source`.
pub(super) fn preview_image(resolver: &mut Resolver<'_>, source: &Document) -> Option<String> {
    let (document, written) = [resolver.document, source]
        .into_iter()
        .find_map(|document| Some((document, document.front.image.as_deref()?)))?;
    let base_url = resolver.lookup.scope.project.settings.base_url.as_str();
    let url = match url::scheme(written).as_deref() {
        Some("https" | "http") => Ok(written.trim().to_owned()),
        Some(_) => Err(
            Diagnostic::error(Code::BadValue, "this is not the address of an image")
                .hint("name a file beside this page, or give an address with `https://`"),
        ),
        None => resolver
            .follow(written)
            .map(|link| format!("{base_url}{}", link.url())),
    };
    let span = || document.front.find_key(&document.source, "image");
    resolver
        .report
        .keep(url.map_err(|error| error.at(&document.source, span())))
}
