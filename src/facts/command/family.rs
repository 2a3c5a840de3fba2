//! A program and all that it starts, ended together: when dropped, or when a signal ends us.

use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{self, Child, Command, ExitStatus};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use rustix::process::{Pid, Signal, kill_process_group};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::{emulate_default_handler, signal_name};

#[cfg(target_os = "linux")]
use super::linux;

/// An environment variable by which descendants are known after they leave the process group.
const MARK: &str = "PROOFPRESS_COMMAND";

struct Running {
    families: Vec<Identity>,
    started: u64,
}

#[derive(Clone, PartialEq, Eq)]
struct Identity {
    group: Pid,
    /// `NAME=value`.
    mark: String,
}

impl Identity {
    fn end(&self) {
        kill_process_group(self.group, Signal::KILL).ok();
        #[cfg(target_os = "linux")]
        linux::end_descendants(self.group, &self.mark);
    }
}

fn running() -> MutexGuard<'static, Running> {
    static RUNNING: Mutex<Running> = Mutex::new(Running {
        families: Vec::new(),
        started: 0,
    });
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) struct Family {
    leader: Child,
    identity: Identity,
}

impl Family {
    pub(super) fn spawn(mut command: Command) -> io::Result<Self> {
        // Held while spawning, so that a signal cannot come between the start and the record of it.
        let mut running = running();
        if running.started == 0 {
            #[cfg(target_os = "linux")]
            linux::adopt_orphans();
            watch_signals()?;
        }
        running.started += 1;
        let serial = format!("{}.{}", process::id(), running.started);
        let leader = command.process_group(0).env(MARK, &serial).spawn()?;
        let identity = Identity {
            group: Pid::from_child(&leader),
            mark: format!("{MARK}={serial}"),
        };
        running.families.push(identity.clone());
        Ok(Self { leader, identity })
    }

    pub(super) fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.leader.try_wait()
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        let mut running = running();
        if self.leader.kill().is_ok() {
            self.leader.wait().ok();
        }
        self.identity.end();
        running
            .families
            .retain(|identity| *identity != self.identity);
    }
}

/// A process group of its own does not get the terminal's Ctrl-C, so we must end it.
fn watch_signals() -> io::Result<()> {
    #[cfg(target_os = "linux")]
    let (ignored, handled) = (linux::signal_set("SigIgn:"), linux::signal_set("SigCgt:"));
    #[cfg(not(target_os = "linux"))]
    let (ignored, handled) = (0, 0);
    let is_in = |set: u64, signal: i32| (set >> (signal - 1)) & 1 == 1;
    // `nohup` keeps its effect, and a program that embeds us keeps its own way of shutting down.
    let mut signals = Signals::new(
        [SIGINT, SIGTERM, SIGHUP, SIGQUIT]
            .into_iter()
            .filter(|&s| !is_in(ignored, s)),
    )?;
    let watch = move || {
        for signal in &mut signals {
            let running = running();
            running.families.iter().for_each(Identity::end);
            if !is_in(handled, signal) {
                emulate_default_handler(signal).ok();
            }
        }
    };
    thread::Builder::new().spawn(watch).map(drop)
}

/// Completes a sentence whose subject is the command.
pub(super) fn describe(status: ExitStatus) -> String {
    match status.signal() {
        Some(signal) => format!(
            "was killed by signal {signal} ({})",
            signal_name(signal).unwrap_or("unnamed")
        ),
        None => format!(
            "failed with exit status {}",
            status.code().unwrap_or_default()
        ),
    }
}
