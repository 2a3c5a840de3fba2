//! One progress bar for all the solving of a run.

use std::sync::Once;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// How long the bar stays hidden, so that it does not flash up for a quick solve.
const DELAY: Duration = Duration::from_millis(200);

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

    /// Returns a bar that draws on standard error, if that is a terminal.
    pub(crate) fn on_terminal() -> Self {
        let style = ProgressStyle::with_template("Solving {wide_bar} {percent:>3}%, {eta} left");
        let bar = ProgressBar::with_draw_target(Some(0), ProgressDrawTarget::hidden());
        Self {
            bar: style.ok().map(|style| bar.with_style(style)),
            shown: Once::new(),
        }
    }

    /// Announces work to come, in steps of about one table cell.
    pub(crate) fn expect(&self, steps: u64) {
        if let Some(bar) = &self.bar {
            bar.inc_length(steps);
        }
    }

    /// Records finished steps. It takes a lock, so call it for batches of them.
    pub(crate) fn advance(&self, steps: u64) {
        let Some(bar) = &self.bar else { return };
        if bar.elapsed() > DELAY {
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
