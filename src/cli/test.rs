//! `test`: runs the blocks of a site's pages, or of any Markdown files, and mends their output on request.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Console, Failure, conclude, read_project};
use crate::base::diagnostic::{Code, Diagnostic, Report, count};
use crate::base::ordering::Order as _;
use crate::base::parallel;
use crate::base::source::Source;
use crate::document::{Document, Loader, Options};
use crate::files::toml_text::{Sections, TomlText};
use crate::files::{Edits, Files};
use crate::module::{CodeFacts, Modules, readings};
use crate::output::authoring::{Editor, replace};
use crate::pipeline::{NoCache, Pipeline};
use crate::run::{self, Mend, Script};

/// With one of these faults, a block may be missing or cut short. All others are left to `check`.
const HIDE_BLOCKS: [Code; 7] = [
    Code::Io,
    Code::Encoding,
    Code::Conflict,
    Code::Syntax,
    Code::Limit,
    Code::Include,
    Code::MissingFile,
];

/// The pages to run, and all that they need.
struct Suite<'a> {
    files: &'a Files,
    /// The folder that the blocks know as `PROOFPRESS_SITE`.
    folder: &'a Path,
    settings: &'a run::Settings,
    modules: Modules,
    /// Each has its name in the site, or none.
    pages: Vec<(&'a str, &'a Document)>,
}

pub(super) fn in_site(
    site: &Pipeline,
    named: &[PathBuf],
    update: bool,
    console: &Console,
) -> Result<(), Failure> {
    let (project, mut report) = read_project(site)?;
    let settings = &project.settings;
    let is_settings = |file: &str| {
        settings
            .other_sources
            .iter()
            .chain([&settings.source])
            .any(|it| it.path() == file)
    };
    report.retain(|found| found.is_error() && found.0.file.as_deref().is_some_and(is_settings));
    let (mut found, sources) = (Vec::new(), &project.inventory.source().pages);
    let all = if named.is_empty() {
        project.pages(&mut found)
    } else {
        Vec::new()
    };
    let is_translated =
        |path: &str| matches!(project.storage.locate(path), Some((Some(it), _)) if !it.is_source());
    let mut documents = Vec::new();
    for file in named {
        let path = path_of(file, &site.layout.root)?;
        if is_translated(&path) {
            let error = Diagnostic::error(
                Code::Run,
                "this is a translation, and nothing in a translation runs",
            );
            return Err(Failure::Call(
                error
                    .in_file(path)
                    .hint("name its source page, whose blocks it shows"),
            ));
        }
        let name = sources
            .iter()
            .find(|(_, it)| **it == path)
            .map_or("", |(name, _)| name.as_str());
        let source = Arc::new(project.files.text(&path)?);
        documents.push((
            name,
            Document::parse(source, project.document_options(false), &mut found),
        ));
    }
    if site.layout.is_foreign {
        crate::project::pass_over(&mut found);
    }
    found.retain(|it| {
        HIDE_BLOCKS.contains(&it.0.code) && !it.0.file.as_deref().is_some_and(is_translated)
    });
    report.extend(found.into_iter().filter(Diagnostic::is_error));

    let mut pages = Vec::from_iter(all.iter().map(|page| (page.name.as_str(), &page.source)));
    pages.extend(documents.iter().map(|(name, document)| (*name, document)));
    let blocks = pages.iter().flat_map(|(_, page)| run::blocks(page));
    let cited = Vec::from_iter(blocks.flat_map(|(node, _)| node.facts_in_code()));
    let has_braces = |page: &Document| run::blocks(page).any(|(_, it)| it.code.contains("\\{{"));
    let is_needed = |name: &str| {
        cited
            .iter()
            .any(|(it, _)| readings(it).any(|(module, _)| module == name))
            || pages
                .iter()
                .any(|(own, page)| *own == name && has_braces(page))
    };
    let modules = site.solve(&project, is_needed, &NoCache, &mut report);
    let suite = Suite {
        files: &project.files,
        folder: &site.site_folder(),
        settings: &settings.run,
        modules,
        pages,
    };
    suite.run(update, report, console)
}

/// The current folder stands for the site, and `[run]` is read from a `proofpress.toml` there.
pub(super) fn without_site(
    folder: &Path,
    named: &[PathBuf],
    update: bool,
    console: &Console,
) -> Result<(), Failure> {
    let (mut report, mut found) = (Vec::new(), Vec::new());
    let files = Files::list(folder, &[], &Edits::new(), &mut report);
    let mut settings = run::Settings::default();
    if let Ok(path) = files.beside("", "proofpress.toml") {
        let source = files.text(&path)?;
        let toml = TomlText::whole(&source);
        let table = toml.parse()?;
        settings = run::Settings::read(&mut Sections { toml, table }, &mut report);
    }
    let loader = Beside(&files);
    let options = Options {
        loader: Some(&loader),
        ..Options::default()
    };
    let mut documents = Vec::new();
    for file in named {
        let source = Arc::new(files.text(&path_of(file, folder)?)?);
        documents.push(Document::parse(source, options, &mut found));
    }
    report.extend(
        found
            .into_iter()
            .filter(|it| it.is_error() && HIDE_BLOCKS.contains(&it.0.code)),
    );
    let suite = Suite {
        files: &files,
        folder,
        settings: &settings,
        modules: Modules::new(),
        pages: documents.iter().map(|document| ("", document)).collect(),
    };
    suite.run(update, report, console)
}

struct Beside<'a>(&'a Files);

impl Loader for Beside<'_> {
    fn load(
        &self,
        from: &str,
        path: &str,
        _: &str,
        _: &mut Vec<String>,
    ) -> Result<Source, Diagnostic> {
        self.0.text_as_written(&self.0.beside(from, path)?)
    }
}

/// Returns the path of a named file from `root`, which it may lie outside of.
fn path_of(file: &Path, root: &Path) -> Result<String, Failure> {
    let Some(real) = file.canonicalize().ok().filter(|real| real.is_file()) else {
        let error = Diagnostic::error(
            Code::MissingFile,
            format!("there is no file {}", file.display()),
        );
        return Err(Failure::Call(
            error.hint("name Markdown files, as in `proofpress test README.md`"),
        ));
    };
    let mut above = root.ancestors().enumerate();
    let (up, within) = above
        .find_map(|(up, it)| Some((up, real.strip_prefix(it).ok()?)))
        .unwrap_or((0, &real));
    Ok("../".repeat(up)
        + &within
            .to_string_lossy()
            .replace(std::path::MAIN_SEPARATOR, "/"))
}

impl Suite<'_> {
    fn run(
        &self,
        update: bool,
        mut report: Vec<Diagnostic>,
        console: &Console,
    ) -> Result<(), Failure> {
        if report.has_errors() {
            return conclude(report, console);
        }
        let mut scripts = Vec::new();
        for &(page, document) in &self.pages {
            let facts = CodeFacts {
                modules: &self.modules,
                page,
            };
            scripts.extend(Script::of(document, facts, self.settings, &mut report));
        }
        let failures = parallel::map(&scripts, |it| it.run(self.folder));
        let mut mends = Vec::<&Mend>::new();
        for failure in failures.iter().flatten() {
            match failure.mend.as_ref().filter(|_| update) {
                Some(mend) => mends.push(mend),
                None => report.push(failure.error.clone()),
            }
        }
        mends.order_by_key(|mend| mend.source.path());
        for mends in mends.chunk_by(|left, right| left.source.path() == right.source.path()) {
            let path = mends[0].source.path();
            if report.keep(self.write(path, mends)).is_some() {
                console.result(format!(
                    "{path}: updated {}\n",
                    count(mends.len(), "output")
                ))?;
            }
        }
        conclude(report, console)?;
        console.info(
            &match scripts.iter().map(Script::block_count).sum::<usize>() {
                0 => "No block ran. Write `run` after a fence's language, as in ```console run"
                    .to_owned(),
                blocks => format!(
                    "Ran {} of {}.",
                    count(blocks, "block"),
                    count(scripts.len(), "page")
                ),
            },
        );
        Ok(())
    }

    /// The lock is taken only now, since a block may itself run a command that edits the site.
    fn write(&self, path: &str, mends: &[&Mend]) -> Result<(), Diagnostic> {
        let _editor = Editor::lock(self.folder)?;
        let file = self.files.on_disk(path);
        let saved = fs::read(&file).unwrap_or_default();
        replace(&file, run::mended(saved, mends)?.as_bytes())
    }
}
