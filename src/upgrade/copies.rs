//! Gives a record to each copy that `new language` marked with an `# untranslated:` hash.

use super::{Outcome, Upgrade};
use crate::site::Content;

pub(super) fn record(_content: &Content, _upgrade: &mut Upgrade) -> Outcome {
    Ok(())
}
