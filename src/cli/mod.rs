//! The command line: flags in, results and an exit status out.

mod accept;
mod arguments;
mod build;
mod console;
mod diff;
mod export;
mod facts;
mod import;
mod new_language;
mod review;
mod serve;
mod start;
mod status;
mod test;
mod upgrade;
mod words;

use std::path::PathBuf;
use std::process::ExitCode;

use arguments::{Arguments, Command, MessageFormat, New, SiteCommand};
use clap::{CommandFactory, Parser};
use console::Console;

use crate::api::Site;
use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::parallel::in_pool;
use crate::pipeline::{Pipeline, settle};
use crate::project::{self, Project};
use crate::translation::Assurances;

/// Why a command did not succeed.
enum Failure {
    /// The site has errors: exit status 1.
    Site(Vec<Diagnostic>),
    /// The call is wrong: exit status 2.
    Call(Diagnostic),
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Self {
        Self::Site(vec![error])
    }
}

/// Runs the `proofpress` command line on this process's arguments.
///
/// `prepare` gets the site before any command uses it, to [`register`](Site::register) solvers.
pub fn run(prepare: impl FnOnce(Site) -> Site) -> ExitCode {
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(error) => {
            let _ = error.print();
            return ExitCode::from(if error.use_stderr() { 2 } else { 0 });
        }
    };
    let mut console = Console::new(arguments.message_format, arguments.quiet);
    match dispatch(arguments, prepare, &mut console) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Site(report)) => {
            console.report(&report);
            console.info(&format!("Stopped by {}.", console::tally(&report)));
            ExitCode::from(1)
        }
        Err(Failure::Call(error)) => {
            console.report(&[error]);
            ExitCode::from(2)
        }
    }
}

fn dispatch(
    arguments: Arguments,
    prepare: impl FnOnce(Site) -> Site,
    console: &mut Console,
) -> Result<(), Failure> {
    let command = match arguments.command {
        Command::InSite(command) => command,
        Command::Init { folder } => return start::site(&folder, console),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "proofpress", &mut script);
            console.file(&script)?;
            return Ok(());
        }
    };
    if let SiteCommand::Test { files, update } = &command
        && !files.is_empty()
        && arguments.site.is_none()
        && let Ok(here) = std::env::current_dir().and_then(|here| here.canonicalize())
        && !has_site(&here)
    {
        console.enter_site(&here);
        let console = &*console;
        return in_pool(|| test::without_site(&here, files, *update, console));
    }
    let (folder, layout) = open_site(arguments.site).map_err(Failure::Call)?;
    let mut site = prepare(Site::of(Pipeline::new(layout))).into_pipeline();
    site.layout.allow_commands |=
        arguments.allow_commands || matches!(command, SiteCommand::Test { .. });
    site.show_progress = !console.quiet && console.format == MessageFormat::Human;
    console.enter_site(&site.layout.root);
    let console = &*console;
    match command {
        SiteCommand::Build {
            out,
            base_url,
            as_version: version,
            alias,
            strict,
        } => {
            let out = out.unwrap_or_else(|| folder.join(&site.layout.output));
            let site = Pipeline {
                base_url,
                version,
                strict,
                ..site
            };
            in_pool(|| build::run(&site, Some(&out), &alias, console))
        }
        SiteCommand::Check { strict } => {
            build::run(&Pipeline { strict, ..site }, None, &[], console)
        }
        SiteCommand::Test { files, update } => {
            in_pool(|| test::in_site(&site, &files, update, console))
        }
        SiteCommand::Facts { module, json, lang } => {
            in_pool(|| facts::run(&site, &module, json, lang.as_deref(), console))
        }
        SiteCommand::Diff {
            old,
            json,
            markdown,
        } => {
            let style = match (json, markdown) {
                (true, _) => diff::Style::Json,
                (_, true) => diff::Style::Markdown,
                _ => diff::Style::Text,
            };
            in_pool(|| diff::run(&site, &old, style, console))
        }
        SiteCommand::Status { json, lang } => {
            in_pool(|| status::run(&site, json, lang.as_deref(), console))
        }
        SiteCommand::Accept {
            language,
            pages,
            complete,
            unchanged,
            ..
        } => {
            let assured = Assurances {
                complete,
                unchanged,
            };
            in_pool(|| accept::run(&site, language.as_deref(), &pages, assured, console))
        }
        SiteCommand::Export { language, out } => {
            in_pool(|| export::run(&site, &language, out.as_deref(), console))
        }
        SiteCommand::Import { file, overwrite } => {
            in_pool(|| import::run(&site, &file, overwrite, console))
        }
        SiteCommand::Serve { port, poll } => serve::run(site, port, poll, console),
        SiteCommand::Upgrade { dry_run } => in_pool(|| upgrade::run(&site, dry_run, console)),
        SiteCommand::New(New::Module { name }) => start::module(&site, &name, console),
        SiteCommand::New(New::Language { tag }) => {
            in_pool(|| new_language::run(&site, &tag, console))
        }
        SiteCommand::Eject { path } => start::eject(&site, path.as_deref(), console),
    }
}

/// Returns the site, with what was found wrong on the way, for a command that can work beside such faults.
fn read_project(site: &Pipeline) -> Result<(Project, Vec<Diagnostic>), Failure> {
    let mut report = Vec::new();
    match site.layout.read(&site.edits, &mut report) {
        Some(project) => Ok((project, report)),
        None => Err(Failure::Site(report)),
    }
}

/// Like `read_project`, for a command that works on a translation's files.
fn read_to_translate(site: &Pipeline) -> Result<(Project, Vec<Diagnostic>), Failure> {
    let (project, report) = read_project(site)?;
    match project.storage.refusal() {
        Some(error) => Err(Failure::Call(error)),
        None => Ok((project, report)),
    }
}

/// Prints the warnings, or fails with them if there is an error too.
fn conclude(mut report: Vec<Diagnostic>, console: &Console) -> Result<(), Failure> {
    settle(&mut report);
    if report.has_errors() {
        return Err(Failure::Site(report));
    }
    console.report(&report);
    Ok(())
}

/// A folder that only has a name which sites have too, such as `content`, is none.
fn has_site(here: &std::path::Path) -> bool {
    project::nearest(here).is_ok_and(|(_, layout)| !project::lacks_settings(&layout))
}

/// Opens the site in `folder`, or else the nearest one.
fn open_site(folder: Option<PathBuf>) -> Result<(PathBuf, project::Layout), Diagnostic> {
    if let Some(folder) = folder {
        return project::open(&folder).map(|layout| (folder, layout));
    }
    let here = std::env::current_dir().unwrap_or_default();
    project::nearest(&here).map(|(folder, layout)| (folder.into(), layout))
}
