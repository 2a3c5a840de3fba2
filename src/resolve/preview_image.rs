//! The image that a page's front matter names for link previews.

use super::resolver::Resolver;
use crate::base::diagnostic::{Code, Diagnostic, Report};
use crate::base::url;
use crate::document::Document;
use crate::files::join;

impl Resolver<'_> {
    /// Returns the image's full address. A translation that names none has that of its `source`.
    pub(super) fn preview_image(&mut self, source: &Document) -> Option<String> {
        let (document, written) = [self.document, source]
            .into_iter()
            .find_map(|document| Some((document, document.front.image.as_deref()?)))?;
        let address = self.full_address(written).map_err(|error| {
            let span = document.front.find_key(&document.source, "image");
            error.at(&document.source, span)
        });
        self.report.keep(address)
    }

    fn full_address(&mut self, written: &str) -> Result<String, Diagnostic> {
        match url::scheme(written).as_deref() {
            Some("https" | "http") => return Ok(written.trim().to_owned()),
            Some(_) => {
                return Err(Diagnostic::error(
                    Code::BadValue,
                    "this is not the address of an image",
                )
                .hint("name a file beside this page, or give an address with `https://`"));
            }
            None => {}
        }
        let scope = self.lookup.scope;
        let folder = url::encode(&scope.folder_of(self.entry, self.language));
        let path = join(&folder, &self.link(written)?).unwrap_or_default();
        Ok(format!(
            "{}{path}",
            scope.project.settings.base_url.as_str()
        ))
    }
}
