use std::fs;
use std::os::unix::fs::PermissionsExt;

use super::*;
use crate::base::parallel;

const PATIENT: Duration = Duration::from_secs(60);

fn shell(script: &str, folder: &Path, timeout: Duration) -> Result<String, String> {
    outcome(&["sh", "-c", script], folder, timeout)
}

fn outcome(words: &[&str], folder: &Path, timeout: Duration) -> Result<String, String> {
    let words: Vec<String> = words.iter().map(|&word| word.to_owned()).collect();
    run(&words, folder, timeout, Output::Data)
        .map(|facts| facts.to_string())
        .map_err(|error| error.to_string())
}

#[test]
fn a_program_gets_its_words_as_they_are_and_no_input() {
    let folder = tempfile::tempdir().unwrap();
    let script = folder.path().join("facts");
    fs::write(folder.path().join("here"), "1").unwrap();
    // Written by another process, so that no thread of ours holds it open while it is run.
    let write =
        r#"printf '%s\n' '#!/bin/sh' 'echo "[\"$1\", \"$(cat)\", $(cat here)]"' > facts; echo []"#;
    shell(write, folder.path(), PATIENT).unwrap();
    let run = |program| outcome(&[program, "$HOME; *"], folder.path(), Duration::MAX);
    assert!(run("./facts").unwrap_err().contains("make it executable"));
    fs::set_permissions(script, fs::Permissions::from_mode(0o755)).unwrap();
    assert_eq!(run("./facts").unwrap(), r#"{"rows":["$HOME; *","",1]}"#);
    assert!(run("facts").unwrap_err().contains("write \"./facts\""));
    assert!(run("./other").unwrap_err().contains("was not found"));
    assert!(run("sh facts").unwrap_err().contains("there is no shell"));
    assert!(run("").unwrap_err().contains("names no program"));
}

#[test]
fn each_failure_is_told_with_standard_error() {
    let folder = tempfile::tempdir().unwrap();
    for (script, words) in [
        ("echo {}; exit 3", "exit status 3"),
        ("kill -9 $$", "signal 9 (SIGKILL)"),
        ("true", "printed nothing"),
        ("echo '[1,'; echo ' oops]'", "at line 2, column 2"),
        ("printf '[\"\\351\"]'", "not UTF-8"),
        ("echo [18446744073709551616]", "64 bits"),
        ("yes; sleep 600", "printed more than the limit of 64 MiB"),
    ] {
        let script = format!("printf 'a\\033[31mb\\007c\\r\\n' >&2; {script}");
        let error = shell(&script, folder.path(), PATIENT).unwrap_err();
        assert!(
            error.contains(words) && error.contains("standard error:\n  abc\n"),
            "{error}"
        );
    }
    let error = shell("yes >&2; sleep 600", folder.path(), PATIENT).unwrap_err();
    assert!(
        error.contains("64 MiB to standard error") && error.len() < 500,
        "{error}"
    );
    let error = shell("seq 100000 >&2; false", folder.path(), PATIENT).unwrap_err();
    assert!(
        error.contains("\n  99999\n  100000\n") && !error.contains("99000"),
        "{error}"
    );
}

#[test]
fn no_descendant_outlives_a_command() {
    const START: &str = "sleep 600 & echo $! > a
        setsid sh -c 'sleep 600 & echo $! > b; wait' &
        env -i sleep 600 & echo $! > c
        until [ -s b ]; do sleep 0.01; done";
    for (end, timeout, words) in [
        ("echo {}", 60, "{}"),
        ("exit 1", 60, "status 1"),
        ("wait", 3, "limit of 3 s"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let result = shell(
            &format!("{START}; {end}"),
            folder.path(),
            Duration::from_secs(timeout),
        );
        assert!(result.unwrap_or_else(|error| error).contains(words));
        for name in ["a", "b", "c"] {
            let pid = fs::read_to_string(folder.path().join(name)).unwrap();
            assert!(
                !Path::new("/proc").join(pid.trim()).exists(),
                "{name} after `{end}`"
            );
        }
    }
}

#[test]
fn commands_at_once_leave_each_other_alone() {
    let folder = tempfile::tempdir().unwrap();
    parallel::with_threads(8, || {
        parallel::map(0..32, |n| {
            let facts = shell(
                &format!("sleep 600 & sleep 0.0{}; echo [{n}]", n % 7),
                folder.path(),
                PATIENT,
            );
            assert_eq!(facts, Ok(format!("{{\"rows\":[{n}]}}")));
        });
    });
}
