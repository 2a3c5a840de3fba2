//! `serve`: builds into memory, again on every save, and shows the result on loopback.

use std::net::{Ipv4Addr, TcpListener};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use super::console::{human, tally};
use super::{Console, Failure};
use crate::base::diagnostic::{Code, Diagnostic, Report};
use crate::pipeline::{Built, Pipeline};
use crate::preview::{Messages, Preview, PreviewCache, Watcher};

pub(super) fn run(site: Pipeline, port: u16, poll: bool, console: &Console) -> Result<(), Failure> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
        .map_err(|error| Failure::Call(cannot_listen(port, &error)))?;
    let address = format!(
        "http://{}/",
        listener
            .local_addr()
            .map_err(|error| cannot_listen(port, &error))?
    );
    let mut cache = PreviewCache::default();
    let site = Pipeline {
        base_url: address.parse().ok(),
        ..site
    };
    let mut watcher = Watcher::new(&site.layout, poll, |warning| console.report(&[warning]));
    let preview = Preview::default();
    let mut last_report = Vec::new();
    let mut rebuild = |watcher: &mut Watcher<'_>| {
        let (start, mut report) = (Instant::now(), Vec::new());
        let built = build(&site, &mut cache, &mut report);
        let text = report
            .iter()
            .filter(|found| found.is_error() || !report.has_errors())
            .map(|found| human(found, false));
        preview.show(
            built,
            Messages {
                are_errors: report.has_errors(),
                headline: tally(&report),
                texts: text.collect(),
            },
        );
        // The same warnings after every save would bury what is new.
        if report.has_errors() || report != last_report {
            console.report(&report);
        }
        console.info(&match report.has_errors() {
            true => format!("Not rebuilt: {}.", tally(&report)),
            false => format!("Built in {} ms.", start.elapsed().as_millis()),
        });
        last_report = report;
        watcher.follow(cache.files_read());
    };
    rebuild(&mut watcher);
    preview
        .listen(listener)
        .map_err(|error| cannot_listen(port, &error))?;
    console.result(format!("Serving at {address} (Ctrl+C stops it)\n"))?;
    loop {
        watcher.wait();
        rebuild(&mut watcher);
    }
}

/// A crash is reported as an error, so that the preview goes on.
fn build(site: &Pipeline, cache: &mut PreviewCache, report: &mut Vec<Diagnostic>) -> Option<Built> {
    let build = AssertUnwindSafe(|| site.build_without_search(cache, report));
    catch_unwind(build).unwrap_or_else(|_| {
        let error = Diagnostic::error(Code::Internal, "this build crashed, as the terminal tells")
            .hint(
                "the next save tries again; unless a solver of your own crashed, please report it",
            );
        report.push(error);
        None
    })
}

fn cannot_listen(port: u16, error: &std::io::Error) -> Diagnostic {
    let message = match error.kind() {
        std::io::ErrorKind::AddrInUse => {
            format!("port {port} is in use, perhaps by another `proofpress serve`")
        }
        _ => format!("cannot listen on port {port}: {error}"),
    };
    Diagnostic::error(Code::Port, message).hint(format!(
        "choose another, as in `proofpress serve --port {}`",
        port.checked_add(1).unwrap_or(8753).max(1024)
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solvers::{Solver, outside};

    struct Divider;

    impl Solver for Divider {
        const NAME: &'static str = "divider";
        type Input = std::collections::HashMap<String, i64>;
        type Output = Self::Input;

        fn solve(
            &self,
            input: Self::Input,
        ) -> Result<Self::Output, Box<dyn std::error::Error + Send + Sync>> {
            Ok([("part".to_owned(), 12 / input["by"])].into())
        }
    }

    #[test]
    fn the_build_after_a_crash_is_whole() {
        let root = tempfile::tempdir().unwrap();
        let write = |path: &str, text: &str| std::fs::write(root.path().join(path), text).unwrap();
        std::fs::create_dir_all(root.path().join("content/modules")).unwrap();
        std::fs::create_dir(root.path().join("content/en")).unwrap();
        write(
            "content/site.toml",
            "title = \"A\"\nbase_url = \"https://example.org/\"\nlanguages = [\"en\"]\nsearch = false\n",
        );
        write("content/en/a.md", "# A\n\n{{ part }}\n");
        let mut site = Pipeline::at(root.path()).unwrap();
        site.solvers.push(outside(Divider));
        let mut cache = PreviewCache::default();
        for (by, expected) in [(0, vec![Code::Internal]), (4, vec![])] {
            write(
                "content/modules/a.toml",
                &format!("solver = \"divider\"\ninput.by = {by}\n"),
            );
            let mut report = Vec::new();
            assert_eq!(build(&site, &mut cache, &mut report).is_some(), by != 0);
            assert_eq!(
                Vec::from_iter(report.iter().map(|found| found.0.code)),
                expected
            );
        }
    }
}
