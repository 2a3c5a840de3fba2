//! The commands and their flags.

use std::path::PathBuf;

use clap::{Parser, Subcommand, ValueEnum};

use crate::output::publish::version_name;
use crate::project::BaseUrl;

/// Builds sites whose numbers are computed and whose claims are checked, in every language.
#[derive(Parser)]
#[command(
    name = "proofpress",
    version,
    after_help = "Exit status: 0 good, 1 the site has errors, 2 the call is wrong."
)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// The site's folder [default: the nearest one, from here upward]
    #[arg(
        long,
        global = true,
        value_name = "DIR",
        help_heading = "Options of every command"
    )]
    pub site: Option<PathBuf>,
    /// Print only results, warnings and errors
    #[arg(long, short, global = true, help_heading = "Options of every command")]
    pub quiet: bool,
    /// Let modules run the programs that they name, and pages their blocks
    #[arg(long, global = true, help_heading = "Options of every command")]
    pub allow_commands: bool,
    /// How to print warnings and errors
    #[arg(
        long,
        global = true,
        value_name = "FORMAT",
        default_value = "human",
        help_heading = "Options of every command"
    )]
    pub message_format: MessageFormat,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum MessageFormat {
    Human,
    Json,
    Github,
}

#[derive(Subcommand)]
pub(super) enum Command {
    #[command(flatten)]
    InSite(SiteCommand),
    /// Start a site, with a working example and a workflow that deploys it
    Init {
        /// The folder for the site; files that are there already are kept
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Print the script that completes these commands in a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Subcommand)]
pub(super) enum SiteCommand {
    /// Solve, check and publish the site
    Build {
        /// Where to publish [default: public/ in the site's folder]
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
        /// The site's address, in place of `base_url` in site.toml
        #[arg(long, value_name = "URL")]
        base_url: Option<BaseUrl>,
        /// Publish as this version, in a folder of its own beside the others
        #[arg(long, value_name = "VERSION", value_parser = version_name)]
        as_version: Option<String>,
        /// Another name that leads to this version, such as `latest`; may be repeated
        #[arg(long, value_name = "NAME", value_parser = version_name, requires = "as_version")]
        alias: Vec<String>,
        /// Treat warnings as errors
        #[arg(long)]
        strict: bool,
    },
    /// Do all that `build` does, but write nothing
    Check {
        /// Treat warnings as errors
        #[arg(long)]
        strict: bool,
    },
    /// Run the blocks marked `run`, of the site or of any Markdown files, and check what they print
    Test {
        /// Markdown files, which need no site [default: the site's pages]
        #[arg(value_name = "FILE")]
        files: Vec<PathBuf>,
        /// Write what was really printed into the files
        #[arg(long)]
        update: bool,
    },
    /// List every name that a module's page may use, with its value
    Facts {
        /// The module's name, such as `nim`
        module: String,
        /// Print the tree of facts and values as JSON
        #[arg(long)]
        json: bool,
        /// Print the values as this language does [default: the source language]
        #[arg(long, value_name = "TAG")]
        lang: Option<String>,
    },
    /// List the values, claims, tables and figures that differ from another checkout of the site
    Diff {
        /// The folder of the earlier site
        #[arg(value_name = "OLD_SITE")]
        old: PathBuf,
        /// Print a list of {module, name, old, new, pages}
        #[arg(long)]
        json: bool,
        /// Print Markdown, for the summary of a pull request
        #[arg(long, conflicts_with = "json")]
        markdown: bool,
    },
    /// Show which translations need work, and what changed in their source
    Status {
        /// Print a list of {language, page, state, segments_left, words_left}
        #[arg(long)]
        json: bool,
        /// Show this language alone
        #[arg(long, value_name = "TAG")]
        lang: Option<String>,
    },
    /// Record that translations are up to date
    Accept {
        /// The translation's language, such as `de`
        #[arg(value_name = "LANG", required_unless_present = "all")]
        language: Option<String>,
        /// The pages, such as `nim`
        #[arg(
            value_name = "PAGE",
            required_unless_present = "all",
            conflicts_with = "all"
        )]
        pages: Vec<String>,
        /// Every translated page, of LANG or of all languages
        #[arg(long)]
        all: bool,
        /// Sentences that are still the source's are meant to stay so
        #[arg(long)]
        complete: bool,
        /// Changes in the source that a translation has not followed need no edit
        #[arg(long)]
        unchanged: bool,
    },
    /// Write a language's pages and interface words as one gettext PO file
    Export {
        /// The translation's language, such as `de`
        #[arg(value_name = "LANG")]
        language: String,
        /// The file to write [default: standard output]
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
    },
    /// Check the translations of a PO file, and write them to their language's pages
    Import {
        /// A file that `export` wrote, and a translator has worked on
        file: PathBuf,
        /// Replace a segment even if it was edited by hand since the export
        #[arg(long)]
        overwrite: bool,
    },
    /// Preview the site on this computer, and reload it on every save
    Serve {
        /// The port to listen on; 0 picks a free one
        #[arg(long, value_name = "N", default_value_t = 8753)]
        port: u16,
        /// Look for saves a few times a second, where the system does not report them, as on a network drive
        #[arg(long)]
        poll: bool,
    },
    /// Rewrite what an earlier release stored, and list each change
    Upgrade {
        /// List the changes, but write nothing
        #[arg(long)]
        dry_run: bool,
    },
    /// Start a module or a translation
    #[command(subcommand)]
    New(New),
    /// Copy a default file into the site, to change it there
    Eject {
        /// Such as `templates/base.html`; leave it out to list them
        path: Option<String>,
    },
}

#[derive(Subcommand)]
pub(super) enum New {
    /// Write a module, its data and its page
    Module {
        /// The name of its files and its address, such as `coin-flips`
        name: String,
    },
    /// Add a language, and write the files to translate
    Language {
        /// Its tag, such as `cs` or `pt-BR`
        tag: String,
    },
}
