//! The blocks of one page as steps, and their run.

use std::ops::Range;
use std::path::{Component, Path};

use super::Failure;
use super::compare::{self, Change};
use super::mend::{Mend, NewLine, as_output, stated_status};
use super::settings::{CONSOLE, Settings};
use super::terminal::{Printed, Terminal};
use super::transcript::{self, Exchange};
use crate::base::diagnostic::{Code, Diagnostic, Report};
use crate::base::digest::{Digest, digest};
use crate::document::{CodeBlock, Document, Kind, LineKind, Location, Node};
use crate::module::CodeFacts;

const SESSIONS: [&str; 3] = [CONSOLE, "shell-session", "shellsession"];
/// A message shows this many lines of a diff or of a failed program's output, and this many bytes of each.
const LINES_SHOWN: usize = 40;
const BYTES_SHOWN: usize = 300;
/// A shell gives this status for a command that it cannot find.
const NOT_FOUND: i32 = 127;

/// All that one page runs, in order.
pub(crate) struct Script<'a> {
    settings: &'a Settings,
    steps: Vec<(Listing<'a>, Step)>,
}

enum Step {
    Save(String),
    Session(Vec<Exchange>),
    /// It has the language.
    Program(String),
    /// The block says what the program before it prints.
    Output,
}

/// A block with its facts filled in.
#[derive(Clone)]
struct Listing<'a> {
    location: &'a Location,
    block: &'a CodeBlock,
    /// Each line, with the index of the written line that it came from. A fact may give several.
    lines: Vec<(String, usize)>,
}

/// Returns the blocks that are run or saved, or that state an output.
pub(crate) fn blocks(page: &Document) -> impl Iterator<Item = (&Node, &CodeBlock)> {
    page.nodes().filter_map(|node| match &node.kind {
        Kind::CodeBlock(block) if block.execution.takes_part() => Some((node, &**block)),
        _ => None,
    })
}

impl<'a> Script<'a> {
    /// Returns `None` if the page runs nothing, or if one of its blocks cannot be run, since later ones may need it.
    pub(crate) fn of(
        page: &'a Document,
        facts: CodeFacts<'_>,
        settings: &'a Settings,
        report: &mut Vec<Diagnostic>,
    ) -> Option<Self> {
        let (mut script, mut is_whole) = (
            Self {
                settings,
                steps: Vec::new(),
            },
            true,
        );
        for (node, block) in blocks(page) {
            let listing = Listing::of(&node.location, block, facts, report);
            is_whole &= listing.and_then(|it| report.keep(script.add(it))).is_some();
        }
        (is_whole && script.block_count() > 0).then_some(script)
    }

    fn add(&mut self, listing: Listing<'a>) -> Result<(), Diagnostic> {
        let (block, location) = (listing.block, listing.location);
        let refusal = |message: &str, hint: &str| Err(location.error(Code::Run, message, hint));
        if let Some(name) = &block.execution.save {
            let is_inside =
                |part: Component<'_>| matches!(part, Component::Normal(_) | Component::CurDir);
            if name.is_empty() || !Path::new(name).components().all(is_inside) {
                return refusal(
                    "a block is saved only within the scratch folder",
                    "give a name such as `save=\"data/in.csv\"`",
                );
            }
            self.steps.push((listing.clone(), Step::Save(name.clone())));
        }
        let language = block.language.to_lowercase();
        let step = if block.execution.is_output {
            if matches!(self.steps.last(), Some((_, Step::Session(_)))) {
                return refusal(
                    "a session takes no `output` block",
                    "put what each command prints below that command",
                );
            }
            Step::Output
        } else if !block.execution.is_run {
            return Ok(());
        } else if SESSIONS.contains(&&*language) {
            let exchanges = transcript::exchanges(&listing.texts());
            Step::Session(exchanges.map_err(|(line, message, hint)| {
                listing.locate(line).error(Code::Run, message, hint)
            })?)
        } else if self.settings.commands.contains_key(&language) {
            Step::Program(language)
        } else {
            // A Python session with `>>>` is no program, but Python's own doctest checks it.
            let program = match &*language {
                "pycon" => r#""python3", "-m", "doctest""#,
                _ => r#""PROGRAM""#,
            };
            let hint = format!(
                "add `[run.{language}]` with `command = [{program}, \"{{file}}\"]` to the settings, \
                 or without a site to `proofpress.toml`"
            );
            return refusal(
                &format!("no command is known that runs `{language}`"),
                &hint,
            );
        };
        self.steps.push((listing, step));
        Ok(())
    }

    /// Returns the number of blocks that run.
    pub(crate) fn block_count(&self) -> usize {
        let runs =
            |(_, step): &&(Listing<'_>, Step)| matches!(step, Step::Session(_) | Step::Program(_));
        self.steps.iter().filter(runs).count()
    }

    /// Returns a hash that changes with the blocks and the settings, and not with the prose.
    pub(crate) fn version(&self) -> Digest {
        let blocks = self.steps.iter().map(|(it, _)| (&it.block.info, &it.lines));
        digest((Vec::from_iter(blocks), self.settings))
    }

    /// Returns the error for a build that may not run it.
    pub(crate) fn refusal(&self) -> Diagnostic {
        let message = "this page has blocks that run, and commands are not allowed";
        let hint = "if you trust this site, add --allow-commands";
        self.steps[0].0.location.error(Code::Run, message, hint)
    }

    /// Runs the steps in a fresh folder. Wrong output does not stop them, but a limit or a missing program does.
    pub(crate) fn run(&self, site: &Path) -> Vec<Failure> {
        let mut failures = Vec::new();
        let ended = self.run_steps(site, &mut failures);
        failures.extend(ended.err().map(Failure::from));
        failures
    }

    fn run_steps(&self, site: &Path, failures: &mut Vec<Failure>) -> Result<(), Diagnostic> {
        let first = self.steps[0].0.location;
        let mut terminal = Terminal::open(self.settings, site).map_err(|it| first.mark(it))?;
        let mut of_program = None;
        for (listing, step) in &self.steps {
            terminal.start_block();
            let mark = |error| listing.location.mark(error);
            match step {
                Step::Save(name) => terminal.save(name, &listing.code()).map_err(mark)?,
                Step::Session(exchanges) => {
                    for Exchange {
                        command,
                        first_line,
                        output,
                    } in exchanges
                    {
                        let printed = terminal.type_in(command);
                        let printed = printed.map_err(|it| listing.locate(*first_line).mark(it))?;
                        let subject = format!(
                            "`{}`",
                            shortened(command.lines().next().unwrap_or_default())
                        );
                        failures.extend(listing.compare(output.clone(), &printed, &subject));
                    }
                }
                Step::Program(language) => {
                    let printed = terminal.run(language, &listing.code()).map_err(mark)?;
                    if printed.status != 0 {
                        let mut message =
                            format!("this block failed with exit status {}", printed.status);
                        for line in
                            &printed.lines[printed.lines.len().saturating_sub(LINES_SHOWN)..]
                        {
                            message.extend(["\n", &shortened(line)]);
                        }
                        let hint = "mend it; to show a failure, run it in a `console` block and state its status";
                        failures.push(listing.location.error(Code::Run, &message, hint).into());
                    }
                    of_program = Some(printed).filter(|it| it.status == 0);
                }
                Step::Output => {
                    let all = 0..listing.lines.len();
                    failures.extend(
                        of_program
                            .take()
                            .and_then(|it| listing.compare(all, &it, "the block above")),
                    );
                }
            }
        }
        Ok(())
    }
}

impl<'a> Listing<'a> {
    fn of(
        location: &'a Location,
        block: &'a CodeBlock,
        facts: CodeFacts<'_>,
        report: &mut Vec<Diagnostic>,
    ) -> Option<Self> {
        let mut lines = Vec::new();
        let is_kept = |(index, _): &(usize, &str)| block.kind_of(*index) != LineKind::Removed;
        for (index, written) in block.code.lines().enumerate().filter(is_kept) {
            let filled = facts.fill(written, location, report)?;
            lines.extend(filled.split('\n').map(|line| (line.to_owned(), index)));
        }
        Some(Self {
            location,
            block,
            lines,
        })
    }

    fn texts(&self) -> Vec<&str> {
        self.lines.iter().map(|(text, _)| text.as_str()).collect()
    }

    fn code(&self) -> String {
        self.lines
            .iter()
            .flat_map(|(text, _)| [text.as_str(), "\n"])
            .collect()
    }

    /// Returns the number of the block's first line in its file, counted from 0, and what stands before its fence.
    ///
    /// It is `None` if the lines are not all there, as when they are included.
    fn in_file(&self) -> Option<(usize, String)> {
        let (before, rest) = self
            .location
            .source
            .text()
            .split_at(self.location.span().start);
        let opening = rest.find(['`', '~'])?;
        let indent = before
            .rsplit('\n')
            .next()?
            .chars()
            .chain(rest[..opening].chars());
        let indent = indent
            .map(|c| if matches!(c, '>' | '\t') { c } else { ' ' })
            .collect();
        let mut saved = rest.lines().skip(1);
        let is_there = |line: &str| {
            saved
                .next()
                .is_some_and(|it| it.trim_end().ends_with(line.trim()))
        };
        let is_whole =
            self.block.code.lines().all(is_there) && !self.location.text().contains("{{#");
        is_whole.then(|| (before.matches('\n').count() + 1, indent))
    }

    /// Returns the index of the written line for that of a filled one, or for the end.
    fn written(&self, line: usize) -> usize {
        self.lines
            .get(line)
            .map_or_else(|| self.block.code.lines().count(), |it| it.1)
    }

    fn locate(&self, line: usize) -> Location {
        let source = &self.location.source;
        let Some((first, _)) = self.in_file() else {
            return self.location.clone();
        };
        let above = source
            .text()
            .split_inclusive('\n')
            .take(first + self.written(line));
        Location::new(
            source,
            above.map(str::len).sum::<usize>()..source.text().len(),
        )
    }

    /// Holds what was printed against the lines `output`. Empty lines at their end only set commands apart.
    fn compare(&self, output: Range<usize>, printed: &Printed, subject: &str) -> Option<Failure> {
        let mut stated =
            Vec::from_iter(self.lines[output.clone()].iter().map(|it| it.0.trim_end()));
        while stated.pop_if(|line| line.is_empty()).is_some() {}
        let status = stated.last().copied().and_then(stated_status);
        let mut texts = &stated[..stated.len() - usize::from(status.is_some())];
        let status_at = texts.len();
        while let [rest @ .., ""] = texts {
            texts = rest;
        }
        let lines = Vec::from_iter(printed.lines.iter().map(String::as_str));
        let has_status = status.unwrap_or(0) == printed.status;
        if has_status && compare::matches(texts, &lines) {
            return None;
        }
        let mut changes = compare::changes(texts, &lines);
        changes.extend((texts.len()..status_at).map(Change::Kept));
        changes.extend(status.map(|_| {
            if has_status {
                Change::Kept(status_at)
            } else {
                Change::Removed(status_at)
            }
        }));
        let new_status =
            (!has_status && printed.status != 0).then(|| format!("[exit {}]", printed.status));

        let same = changes
            .iter()
            .take_while(|it| matches!(it, Change::Kept(..)))
            .count();
        let is_removed = matches!(changes.get(same), Some(Change::Removed(_)));
        let line = (output.start + same).saturating_sub(usize::from(!is_removed));
        // Equal lines between two changes show as `...`, or a line that moved would seem to differ from itself.
        const EQUAL: (&str, &str) = (" ", "...");
        let mut diff = Vec::from_iter(changes[same..].iter().map(|change| match *change {
            Change::Kept(..) => EQUAL,
            Change::Removed(at) => ("-", stated[at]),
            Change::Added(line) => ("+", line),
        }));
        diff.dedup_by(|next, last| *next == EQUAL && *last == EQUAL);
        diff.pop_if(|last| *last == EQUAL);
        diff.extend(new_status.as_deref().map(|line| ("+", line)));
        let mut message = format!("{subject} does not print what the page says");
        for (sign, line) in diff.iter().take(LINES_SHOWN) {
            message += &format!("\n{sign} {}", shortened(line));
        }
        if diff.len() > LINES_SHOWN {
            message += &format!("\nand {} more", diff.len() - LINES_SHOWN);
        }
        // `--update` must not record a broken set-up as the right output, or delete an author's comment.
        let ends_in_comment = output.end < self.lines.len()
            && stated.last().is_some_and(|line| line.starts_with("# "))
            && stated.last() != lines.last();
        let doubt = if printed.status == NOT_FOUND && !has_status {
            Some(
                "a program is missing: install it, or add its folder to `path` under `[run]`; \
                 if a line of output starts with `> `, put `[..]` before it",
            )
        } else {
            ends_in_comment.then_some("write a comment as a command, as in `$ # Next`; if that line is old output, delete it")
        };
        let mend = self.mend(
            output.start..output.start + stated.len(),
            &changes,
            new_status,
        );
        let mend = mend.filter(|_| doubt.is_none());
        let hint = doubt.unwrap_or(match mend {
            Some(_) => {
                "`-` is the page and `+` the run; if the run is right, `proofpress test --update` writes it in"
            }
            None => {
                "`-` is the page and `+` the run; these lines come from elsewhere, so mend them there"
            }
        });
        let error = self.locate(line).error(Code::Run, &message, hint);
        Some(Failure { error, mend })
    }

    fn mend(
        &self,
        stated: Range<usize>,
        changes: &[Change<'_>],
        status: Option<String>,
    ) -> Option<Mend> {
        let (first, indent) = self.in_file()?;
        let written = |at: usize| self.written(stated.start + at);
        // A command and its output that come from one fact have no lines of their own.
        if stated.start > 0 && self.written(stated.start - 1) == written(0) {
            return None;
        }
        let text = |line: &str| NewLine::Text(format!("{indent}{line}").trim_end().to_owned());
        let mut lines = Vec::new();
        for (index, change) in changes.iter().enumerate() {
            match *change {
                Change::Kept(at) => {
                    // A fact of several lines stays only if all of them are true, with nothing between them.
                    let (from, to) = (
                        self.first_of(written(at)) - stated.start,
                        self.first_of(written(at) + 1) - stated.start,
                    );
                    let run = index
                        .checked_sub(at - from)
                        .and_then(|start| changes.get(start..start + to.min(stated.len()) - from));
                    let is_true =
                        |run: &[Change<'_>]| run.iter().all(|it| matches!(it, Change::Kept(..)));
                    if !run.is_some_and(is_true) {
                        lines.push(text(&self.lines[stated.start + at].0));
                    } else if at == from {
                        lines.push(NewLine::Kept(first + written(at)));
                    }
                }
                Change::Added(line) => lines.push(text(&as_output(line, lines.is_empty()))),
                Change::Removed(_) => {}
            }
        }
        lines.extend(status.as_deref().map(text));
        let end = stated
            .len()
            .checked_sub(1)
            .map_or(written(0), |last| written(last) + 1);
        Some(Mend {
            source: self.location.source.clone(),
            replaced: first + written(0)..first + end,
            lines,
        })
    }

    /// Returns the index of the first filled line that comes from a written one.
    fn first_of(&self, written: usize) -> usize {
        self.lines.partition_point(|it| it.1 < written)
    }
}

fn shortened(line: &str) -> String {
    let end = line.floor_char_boundary(BYTES_SHOWN);
    format!(
        "{}{}",
        &line[..end],
        if end < line.len() { "…" } else { "" }
    )
}
