//! What Linux adds: descendants that left their process group, as daemons and `timeout` do, can still be found.

use std::fs;

use rustix::io::retry_on_intr;
use rustix::process::{
    Pid, Signal, WaitOptions, getpid, kill_process, set_child_subreaper, waitpid,
};

/// From now on, a descendant whose parent ends becomes our child.
pub(super) fn adopt_orphans() {
    set_child_subreaper(Some(getpid())).ok();
}

/// Ends our children that are in `group` or have `mark` in their environment, then theirs, and waits for each.
pub(super) fn end_descendants(group: Pid, mark: &str) {
    let is_marked = |child: Pid| {
        let environment =
            fs::read(format!("/proc/{}/environ", child.as_raw_pid())).unwrap_or_default();
        environment
            .split(|&byte| byte == 0)
            .any(|entry| entry == mark.as_bytes())
    };
    loop {
        let mut family = children();
        family.retain(|&(child, its_group)| {
            (its_group == group.as_raw_pid() || is_marked(child))
                && kill_process(child, Signal::KILL).is_ok()
        });
        family.retain(|&(child, _)| {
            retry_on_intr(|| waitpid(Some(child), WaitOptions::empty())).is_ok()
        });
        if family.is_empty() {
            return;
        }
    }
}

/// Each child of ours, with its process group.
fn children() -> Vec<(Pid, i32)> {
    let us = getpid().as_raw_pid();
    let child = |entry: fs::DirEntry| {
        let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        let stat = fs::read(entry.path().join("stat")).ok()?;
        // "pid (name) state parent group …", where the name may hold anything.
        let after_name = str::from_utf8(stat.rsplit(|&byte| byte == b')').next()?).ok()?;
        let mut fields = after_name
            .split_whitespace()
            .skip(1)
            .map(|field| field.parse::<i32>().ok());
        let (parent, group) = (fields.next()??, fields.next()??);
        (parent == us).then_some((pid, group))
    };
    fs::read_dir("/proc")
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(child)
        .collect()
}

/// A line of our status such as `SigIgn:`, in which signal 1 is the lowest bit.
pub(super) fn signal_set(label: &str) -> u64 {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    status
        .lines()
        .find_map(|line| u64::from_str_radix(line.strip_prefix(label)?.trim(), 16).ok())
        .unwrap_or(0)
}
