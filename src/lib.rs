//! A static site generator for explanations whose numbers are computed and whose claims are checked, in every language.
//!
//! Most sites need only the `proofpress` program. This library is for a site whose facts come from Rust code:
//! implement [`Solver`], then either build with [`Site`] or hand the command line to [`run`].
//!
//! ```no_run
//! use proofpress::Solver;
//!
//! struct Squares;
//!
//! #[derive(serde::Deserialize)]
//! struct Input {
//!     up_to: i32,
//! }
//!
//! #[derive(serde::Serialize)]
//! struct Facts {
//!     squares: Vec<i64>,
//! }
//!
//! impl Solver for Squares {
//!     const NAME: &'static str = "squares";
//!     type Input = Input;
//!     type Output = Facts;
//!
//!     fn solve(&self, input: Input) -> Result<Facts, Box<dyn std::error::Error + Send + Sync>> {
//!         Ok(Facts { squares: (1..=i64::from(input.up_to)).map(|n| n * n).collect() })
//!     }
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     proofpress::run(|site| site.register(Squares))
//! }
//! ```

mod api;
mod base;
mod cli;
mod diagram;
mod document;
mod facts;
mod figure;
mod files;
mod html;
mod locale;
mod module;
mod output;
mod pipeline;
mod preview;
mod project;
mod resolve;
mod run;
mod search;
mod solvers;
#[cfg(test)]
mod testing;
mod translation;
mod upgrade;

pub use api::{Error, Output, Site};
pub use base::diagnostic::Diagnostic;
pub use cli::run;
pub use solvers::Solver;
