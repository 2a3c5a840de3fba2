//! One progress bar for all the solving of a run.

use std::sync::Once;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// Quick solves finish before a bar could be read.
const PATIENCE: Duration = Duration::from_millis(200);

pub(crate) struct Progress {
    bar: Option<ProgressBar>,
    shown: Once,
}

impl Progress {
    pub(crate) fn hidden() -> Self {
        Self {
            bar: None,
            shown: Once::new(),
        }
    }

    /// Draws on standard error, if that is a terminal.
    pub(crate) fn on_terminal() -> Self {
        let style = ProgressStyle::with_template("Solving {wide_bar} {percent:>3}%, {eta} left");
        let bar = ProgressBar::with_draw_target(Some(0), ProgressDrawTarget::hidden());
        Self {
            bar: style.ok().map(|style| bar.with_style(style)),
            shown: Once::new(),
        }
    }

    /// Announces work to come, in steps of about one position or table cell.
    pub(crate) fn expect(&self, steps: u64) {
        if let Some(bar) = &self.bar {
            bar.inc_length(steps);
        }
    }

    /// Takes a lock, so call it for batches of steps.
    pub(crate) fn advance(&self, steps: u64) {
        let Some(bar) = &self.bar else { return };
        if bar.elapsed() > PATIENCE {
            self.shown
                .call_once(|| bar.set_draw_target(ProgressDrawTarget::stderr()));
        }
        bar.inc(steps);
    }

    pub(crate) fn finish(&self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }
}
