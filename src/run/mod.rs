//! Runs the code blocks of a page, and holds what they print against what the page says.
//!
//! ````text
//! ```console run        `script` reads the blocks as steps, with their facts filled in
//! $ expr 1 + 2 + 3      `transcript` cuts a session into commands and what they should print
//! 7                     `terminal` runs each step in the page's scratch folder
//! ```                   `compare` finds `- 7` and `+ 6`, and `mend` the lines to write in the file
//! ````

mod compare;
mod mend;
mod script;
mod settings;
mod terminal;
mod transcript;

pub(crate) use mend::{Mend, mended};
pub(crate) use script::{Script, blocks};
pub(crate) use settings::Settings;
pub(crate) use transcript::{Typed, typed};

use crate::base::diagnostic::Diagnostic;

/// A place where a page is not true, or a block that could not run.
pub(crate) struct Failure {
    pub error: Diagnostic,
    /// The change that would make it true, if the page only states the wrong output.
    pub mend: Option<Mend>,
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Self {
        Self { error, mend: None }
    }
}
