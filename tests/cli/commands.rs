//! Modules whose facts come from a program.
#![cfg(unix)]

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{Run, Site, assert_has};

const BUILD: &str = "build --allow-commands";
/// Starts a grandchild that holds the pipes open, and records both processes.
const DESCENDANTS: &str = "sleep 600 &\necho $$ $! > pids.new; mv pids.new pids";

fn site_with(script: &str) -> Site {
    let site = Site::new(&["en"]);
    site.write(
        "content/modules/m.toml",
        "# Counted.\ncommand = [\"sh\", \"m.sh\"]\n",
    );
    site.write("content/modules/m.sh", script)
        .write("content/en/m.md", "# Count\n\nIt is {{ count }}.\n");
    site
}

fn eventually(what: &str, holds: impl Fn() -> bool) {
    let came = (0..6000).any(|_| {
        sleep(Duration::from_millis(10));
        holds()
    });
    assert!(came, "{what}");
}

fn assert_processes_are_gone(site: &Site) {
    for pid in site.read("content/modules/pids").split_whitespace() {
        let pid = Pid::from_raw(pid.parse().unwrap()).unwrap();
        eventually("a process was left behind", || {
            rustix::process::test_kill_process(pid).is_err()
        });
    }
}

fn started(site: &Site, mut command: Command) -> Child {
    let build = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    eventually("the command did not start", || {
        site.has("content/modules/pids")
    });
    build
}

#[test]
fn a_command_runs_only_when_allowed() {
    let site = site_with("touch ran; echo chatter >&2; echo '{\"count\": 1092}'");
    site.run("build").exits(1).says("--allow-commands");
    assert!(!site.has("content/modules/ran"));
    site.run(BUILD).succeeds_cleanly().never_says("chatter");
    assert_has(&site.read("public/en/m/index.html"), "It is 1092.");
}

#[test]
fn a_command_does_not_get_our_input() {
    let site = site_with("echo \"{\\\"count\\\": $(wc -c)}\"");
    let input = fs::File::open(site.path("content/site.toml")).unwrap();
    let run = Run::from(
        site.command("facts m --json --allow-commands")
            .stdin(input)
            .output()
            .unwrap(),
    );
    assert_eq!(run.exits(0).json()["count"], 0);
}

#[test]
fn a_failure_shows_standard_error_at_the_line_of_the_command() {
    for (end, words) in [
        ("exit 3", "exit status 3"),
        ("kill -TERM $$", "SIGTERM"),
        ("echo '{\"count\":'; echo ' NaN}'", "line 2, column 2"),
        ("yes", "limit of 64 MiB"),
    ] {
        let site = site_with(&format!(
            "{DESCENDANTS}\nprintf 'the \\033[2J%s\\n' reason >&2\n{end}"
        ));
        site.run(BUILD)
            .exits(1)
            .says("content/modules/m.toml:2:")
            .says(words)
            .says("the reason")
            .never_says("\x1b");
        assert!(!site.has("public"));
        assert_processes_are_gone(&site);
    }
}

#[test]
fn a_missing_program_is_named() {
    let site = site_with("");
    site.edit("content/modules/m.toml", "\"sh\"", "\"./absent\"")
        .run(BUILD)
        .exits(1)
        .says("`./absent` was not found");
}

#[test]
fn a_command_is_stopped_at_its_timeout() {
    let site = site_with(&format!(
        "trap '' TERM\n{DESCENDANTS}\necho thinking >&2; wait"
    ));
    site.edit("content/modules/m.toml", "# Counted.", "timeout = 2");
    site.run(BUILD)
        .exits(1)
        .says("limit of 2 s")
        .says("thinking");
    assert_processes_are_gone(&site);
}

#[test]
fn success_leaves_no_process_either() {
    let site = site_with(&format!("{DESCENDANTS}\necho '{{\"count\": 1}}'"));
    site.run(BUILD).succeeds_cleanly();
    assert_processes_are_gone(&site);
}

#[test]
fn a_signal_ends_the_command_with_us() {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        // Tests run in the background or under `nohup` hand down an ignored signal; a caught one is reset instead.
        let flag = std::sync::Arc::new(std::sync::atomic::AtomicBool::new(true));
        signal_hook::flag::register_conditional_default(signal.as_raw(), flag).unwrap();
        let site = site_with(&format!("{DESCENDANTS}\nwait"));
        let mut build = started(&site, site.command(BUILD));
        kill_process(Pid::from_child(&build), signal).unwrap();
        assert_eq!(build.wait().unwrap().signal(), Some(signal.as_raw()));
        assert_processes_are_gone(&site);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn nohup_keeps_its_effect() {
    let site = site_with(&format!(
        "{DESCENDANTS}\nuntil [ -e go ]; do sleep 0.05; done; echo '{{\"count\": 1}}'"
    ));
    let mut command = Command::new("nohup");
    command
        .arg(env!("CARGO_BIN_EXE_proofpress"))
        .args(BUILD.split(' '))
        .current_dir(site.path(""));
    let build = started(&site, command);
    kill_process(Pid::from_child(&build), Signal::HUP).unwrap();
    site.write("content/modules/go", "");
    Run::from(build.wait_with_output().unwrap()).exits(0);
}
