//! The state of a translation against its source, segment by segment, and its way through PO files.

mod alignment;
mod comparison;
pub(crate) mod diff;
mod digest;
pub(crate) mod export;
mod import;
pub(crate) mod incoming;
mod inline;
mod merge;
mod original;
mod outline;
mod pairing;
pub(crate) mod po;
mod record;
mod revision;
mod segment_checks;
mod settings_edit;
mod shown;
mod splice;
pub(crate) mod starting_copy;
#[cfg(test)]
mod tests;
mod token;
mod wording;
pub(crate) mod words;

pub(crate) use alignment::Work;
pub(crate) use original::Original;
use serde::Serialize;
pub(crate) use wording::wording;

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
    /// The line in today's source, unless the segment is gone.
    pub line: Option<usize>,
    pub old: String,
    pub new: String,
}

/// The files of a translated page.
#[derive(Default)]
pub(crate) struct Stored {
    pub text: Option<Source>,
    /// The source text that the page was last accepted for.
    pub copy: Option<Source>,
}

/// The files that a command would write for a translated page.
pub(crate) struct Proposal {
    pub text: Source,
    pub copy: Source,
}

impl Proposal {
    /// Tells whether some segments are recorded as untranslated.
    pub(crate) fn is_unfinished(&self) -> bool {
        !record::Record::split(self.copy.clone())
            .1
            .untranslated
            .is_empty()
    }
}
