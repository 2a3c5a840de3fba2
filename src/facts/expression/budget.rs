//! Limits the time and memory of one evaluation. It counts steps and bytes, and reads no clock, so
//! that every machine stops at the same point.

use crate::base::diagnostic::{Code, Diagnostic};

const MAX_STEPS: usize = 100_000_000;
const MAX_BYTES: usize = 384 << 20;
/// About this much text is compared or copied in the time of one step.
const TEXT_BYTES_A_STEP: usize = 16;

/// What a list or table takes, apart from its items.
pub(super) const CONTAINER_BYTES: usize = 96;
pub(super) const ITEM_BYTES: usize = 24;
/// What a table takes for a key and its value.
pub(super) const ENTRY_BYTES: usize = 96;

#[derive(Default)]
pub(super) struct Budget {
    steps: usize,
    /// The bytes of the values that may still be in use.
    pub held: usize,
    /// The bytes of the loop invariants, which outlive the operations that computed them.
    pub cached: usize,
}

impl Budget {
    #[inline]
    pub(super) fn spend(&mut self, steps: usize) -> Result<(), Diagnostic> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > MAX_STEPS {
            let limit = MAX_STEPS / 1_000_000;
            return Err(runaway(&format!(
                "takes more than the limit of {limit} million steps"
            )));
        }
        Ok(())
    }

    pub(super) fn spend_on_text(&mut self, bytes: usize) -> Result<(), Diagnostic> {
        self.spend(1 + bytes / TEXT_BYTES_A_STEP)
    }

    /// Accounts for memory, and for the time of filling it, before it is taken.
    pub(super) fn hold(&mut self, bytes: usize) -> Result<(), Diagnostic> {
        self.held = self.held.saturating_add(bytes);
        if self.is_out_of_memory() {
            let limit = MAX_BYTES >> 20;
            return Err(runaway(&format!(
                "needs more than the limit of {limit} MiB of memory"
            )));
        }
        self.spend(bytes / ITEM_BYTES)
    }

    pub(super) fn hold_list(&mut self, items: usize) -> Result<(), Diagnostic> {
        self.hold(
            items
                .saturating_mul(ITEM_BYTES)
                .saturating_add(CONTAINER_BYTES),
        )
    }

    pub(super) fn hold_text(&mut self, bytes: usize) -> Result<(), Diagnostic> {
        self.hold(bytes.saturating_add(ITEM_BYTES))
    }

    fn is_out_of_memory(&self) -> bool {
        self.held.saturating_add(self.cached) > MAX_BYTES
    }

    pub(super) fn is_spent(&self) -> bool {
        self.steps > MAX_STEPS || self.is_out_of_memory()
    }

    pub(super) fn steps(&self) -> usize {
        self.steps
    }
}

#[cold]
pub(super) fn runaway(what: &str) -> Diagnostic {
    Diagnostic::error(Code::Limit, format!("this expression {what}")).hint(
        "a loop inside a loop multiplies the work: filter first, or look rows up with groupBy",
    )
}
