//! Runs a program in its own process group, which is killed when dropped or when a signal ends us.

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{self, Child, Command, ExitStatus};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{io, thread};

use rustix::process::{Pid, Signal, kill_process_group};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::{emulate_default_handler, signal_name};

#[cfg(target_os = "linux")]
use super::linux;

/// An environment variable by which descendants are known after they leave the process group.
const MARK: &str = "PROOFPRESS_COMMAND";

/// The groups that a signal must kill, and a count of all that were ever started.
struct Running {
    groups: Vec<Identity>,
    started: u64,
}

/// What a group's processes are recognised by.
#[derive(Clone, PartialEq, Eq)]
struct Identity {
    group: Pid,
    /// The `MARK` entry of the group's environment, as `NAME=value`.
    mark: String,
}

impl Identity {
    fn kill(&self) {
        kill_process_group(self.group, Signal::KILL).ok();
        #[cfg(target_os = "linux")]
        linux::kill_descendants(self.group, &self.mark);
    }
}

fn running() -> MutexGuard<'static, Running> {
    static RUNNING: Mutex<Running> = Mutex::new(Running {
        groups: Vec::new(),
        started: 0,
    });
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) struct ProcessGroup {
    leader: Child,
    identity: Identity,
}

impl ProcessGroup {
    pub(super) fn spawn(mut command: Command) -> io::Result<Self> {
        // The lock is held while spawning, so that a signal cannot miss the new group.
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
        running.groups.push(identity.clone());
        Ok(Self { leader, identity })
    }

    pub(super) fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.leader.try_wait()
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        let mut running = running();
        if self.leader.kill().is_ok() {
            self.leader.wait().ok();
        }
        self.identity.kill();
        running.groups.retain(|identity| *identity != self.identity);
    }
}

/// Kills the running groups on a signal, since the terminal's Ctrl-C does not reach them.
fn watch_signals() -> io::Result<()> {
    #[cfg(target_os = "linux")]
    let (ignored, handled) = (linux::signal_set("SigIgn:"), linux::signal_set("SigCgt:"));
    #[cfg(not(target_os = "linux"))]
    let (ignored, handled) = (0, 0);
    let is_in = |set: u64, signal: i32| (set >> (signal - 1)) & 1 == 1;
    // An ignored signal stays ignored, so that `nohup` keeps its effect.
    let fatal = [SIGINT, SIGTERM, SIGHUP, SIGQUIT].into_iter();
    let mut signals = Signals::new(fatal.filter(|&signal| !is_in(ignored, signal)))?;
    let watch = move || {
        for signal in &mut signals {
            let running = running();
            running.groups.iter().for_each(Identity::kill);
            // A program that embeds us keeps its own way of shutting down.
            if !is_in(handled, signal) {
                emulate_default_handler(signal).ok();
            }
        }
    };
    thread::Builder::new().spawn(watch).map(drop)
}

/// Says how a command failed, in words that follow its name.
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
