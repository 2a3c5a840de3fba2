//! The state of a translation against its source, segment by segment, and its way through PO files.
//!
//! An `Original` is today's source page. It reads a translation's `Stored` files, which are the page and the copy of
//! the source that it was made from, and lines the three texts up in an `Alignment`. Say that the copy is `[A, B]`,
//! the source `[A, N, B']` and the translation `[a1, a2, b]`. Then `A → a1 a2` is translated, `N` is not, and `B' → b`
//! is stale.
//!
//! A file imports only those of its own row and the rows above.
//!
//! | Step | Files |
//! |---|---|
//! | Formats and tools | `po`, `record`, `starting_copy`, `settings_edit`, `inline`, `diff`, `band` |
//! | Read a page as a list of units | `markup`, `token`, `digest`, `outline`, `splice`, `includes` |
//! | Line the texts up, and judge each group | `revision`, `pairing`, `recall`, `alignment`, `regroup`, `status`, `checks` |
//! | Make one page of two | `plan`; then `shown` for readers, and `merge` for a file |
//! | A build, and the commands | `original`, `assess`, `catalog`, `accept`, `export`, `incoming`, `matching`, `import`, `words` |

mod accept;
mod alignment;
mod assess;
mod band;
mod catalog;
mod checks;
pub(crate) mod diff;
mod digest;
pub(crate) mod export;
mod import;
mod includes;
pub(crate) mod incoming;
mod inline;
mod markup;
mod matching;
mod merge;
mod original;
mod outline;
mod pairing;
mod plan;
pub(crate) mod po;
mod recall;
mod record;
mod regroup;
mod revision;
mod settings_edit;
mod shown;
mod splice;
pub(crate) mod starting_copy;
mod status;
#[cfg(test)]
mod tests;
mod token;
pub(crate) mod words;

pub(crate) use accept::Assurances;
pub(crate) use alignment::Work;
pub(crate) use catalog::Catalog;
pub(crate) use original::Original;
pub(crate) use record::Record;
use serde::Serialize;

use crate::base::diagnostic::Diagnostic;
use crate::base::source::Source;
use crate::document::Document;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum State {
    #[default]
    Current,
    Stale,
    Untracked,
    Missing,
}

impl State {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Current => "current",
            Self::Stale => "stale",
            Self::Untracked => "untracked",
            Self::Missing => "missing",
        }
    }
}

/// A page in one language.
#[derive(Default)]
pub(crate) struct Edition {
    pub state: State,
    /// What readers see, which may hold segments of the source. This is absent where they see the source itself.
    pub translation: Option<Box<Document>>,
    /// What a translation that is not missing still needs.
    pub left: Work,
    /// How the source has changed since a stale translation was made.
    pub changes: Vec<Change>,
    pub has_unaccepted_edits: bool,
    /// The paths that its includes read or looked for.
    pub included: Vec<String>,
}

impl Edition {
    pub(crate) fn missing() -> Self {
        Self {
            state: State::Missing,
            ..Self::default()
        }
    }
}

/// A segment of the source before and after an edit. One of the texts may be empty.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Change {
    /// The line in today's source or in a file that it includes, unless the segment is gone.
    pub place: Option<String>,
    /// This is absent if the earlier text is not known.
    pub old: Option<String>,
    pub new: String,
}

/// The files of a translated page.
#[derive(Clone, Default)]
pub(crate) struct Stored {
    pub text: Option<Source>,
    /// The source text that the page was copied from, or last accepted for.
    pub copy: Option<Source>,
}

impl Stored {
    /// Returns an error if the page is a copy that only `upgrade` can give a record.
    fn lacks_record(&self) -> Option<Diagnostic> {
        starting_copy::old_mark(self.text.as_ref().filter(|_| self.copy.is_none())?)
    }
}

/// The files that a command would write for a translated page.
pub(crate) struct Proposal {
    pub text: Source,
    pub copy: Source,
}

impl Proposal {
    /// Tells whether some segments are recorded as untranslated.
    pub(crate) fn is_unfinished(&self) -> bool {
        !Record::split(self.copy.clone()).1.untranslated.is_empty()
    }
}
