//! Finds the descendants that left their process group, as daemons and `timeout` do.

use std::fs;

use rustix::io::retry_on_intr;
use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, WaitOptions, getpid, kill_process, set_child_subreaper,
    waitid, waitpid,
};

/// Makes every descendant whose parent ends a child of ours.
pub(super) fn adopt_orphans() {
    set_child_subreaper(Some(getpid())).ok();
}

/// Kills and reaps our children that are in `group` or have `mark` in their environment. Their own
/// children then become ours, so it repeats until none is left.
pub(super) fn kill_descendants(group: Pid, mark: &str) {
    let is_marked = |child: Pid| {
        let environment =
            fs::read(format!("/proc/{}/environ", child.as_raw_pid())).unwrap_or_default();
        environment
            .split(|&byte| byte == 0)
            .any(|entry| entry == mark.as_bytes())
    };
    loop {
        let mut killed = Vec::new();
        for (child, its_group) in children() {
            let belongs = its_group == group.as_raw_pid() || is_marked(child);
            if belongs && kill_process(child, Signal::KILL).is_ok() {
                killed.push(child);
            }
        }
        let mut any_reaped = false;
        for child in killed {
            any_reaped |= retry_on_intr(|| waitpid(Some(child), WaitOptions::empty())).is_ok();
        }
        if !any_reaped {
            return;
        }
    }
}

/// Returns each child of ours, with its process group.
fn children() -> Vec<(Pid, i32)> {
    let own_pid = getpid().as_raw_pid();
    let child = |entry: fs::DirEntry| {
        let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        // This fails for a stranger, and costs far less than reading its file.
        let only_look = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        waitid(WaitId::Pid(pid), only_look).ok()?;
        let stat = fs::read(entry.path().join("stat")).ok()?;
        // The file reads "pid (name) state parent group …", where the name may hold anything.
        let after_name = str::from_utf8(stat.rsplit(|&byte| byte == b')').next()?).ok()?;
        let mut fields = after_name
            .split_whitespace()
            .skip(1)
            .map(|field| field.parse::<i32>().ok());
        let (parent, group) = (fields.next()??, fields.next()??);
        (parent == own_pid).then_some((pid, group))
    };
    let Ok(processes) = fs::read_dir("/proc") else {
        return Vec::new();
    };
    processes.flatten().filter_map(child).collect()
}

/// Reads a set of signals, such as `SigIgn:`, from our status. Signal 1 is the lowest bit.
pub(super) fn signal_set(label: &str) -> u64 {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    status
        .lines()
        .find_map(|line| u64::from_str_radix(line.strip_prefix(label)?.trim(), 16).ok())
        .unwrap_or(0)
}
