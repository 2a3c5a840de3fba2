//! Runs a program, and kills it and its descendants when dropped.
//!
//! They share our console, so Ctrl-C reaches them by itself.

use std::io;
use std::process::{Child, Command, ExitStatus};

pub(super) struct ProcessGroup {
    leader: Child,
}

impl ProcessGroup {
    pub(super) fn spawn(mut command: Command) -> io::Result<Self> {
        Ok(Self {
            leader: command.spawn()?,
        })
    }

    pub(super) fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.leader.try_wait()
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // Windows finds the descendants only of a process that still runs.
        if !matches!(self.leader.try_wait(), Ok(Some(_))) {
            Command::new("taskkill")
                .args(["/F", "/T", "/PID", &self.leader.id().to_string()])
                .output()
                .ok();
            self.leader.kill().ok();
            self.leader.wait().ok();
        }
    }
}

/// Says how a command failed, in words that follow its name.
pub(super) fn describe(status: ExitStatus) -> String {
    format!(
        "failed with exit status {}",
        status.code().unwrap_or_default()
    )
}
