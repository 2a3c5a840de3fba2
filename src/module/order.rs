//! The order in which modules that read one another are solved.

use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};

use super::Candidate;
use crate::base::diagnostic::{Code, Diagnostic, suggest};
use crate::base::limits;

/// Puts the wanted modules, and those that they read, into rounds. A module's round is later than
/// that of every module that it reads, so the modules of one round can be solved in parallel.
/// Circles and unknown names are reported.
pub(super) fn rounds<'a>(
    candidates: &[Candidate<'a>],
    is_wanted: impl Fn(&str) -> bool,
    report: &mut Vec<Diagnostic>,
) -> HashMap<&'a str, usize> {
    let mut search = Search {
        candidates: candidates.iter().map(|file| (file.name, file)).collect(),
        rounds: HashMap::new(),
        path: IndexSet::new(),
        report,
    };
    for candidate in candidates.iter().filter(|file| is_wanted(file.name)) {
        search.visit(candidate);
    }
    search.rounds
}

/// A depth-first search through the modules.
struct Search<'a, 'b> {
    candidates: IndexMap<&'a str, &'b Candidate<'a>>,
    rounds: HashMap<&'a str, usize>,
    /// The modules that wait for the one being visited, and then that one.
    path: IndexSet<&'a str>,
    report: &'b mut Vec<Diagnostic>,
}

impl<'a, 'b> Search<'a, 'b> {
    fn visit(&mut self, candidate: &'b Candidate<'a>) -> usize {
        if let Some(round) = self.rounds.get(candidate.name) {
            return *round;
        }
        self.path.insert(candidate.name);
        let mut round = 0;
        if let Some(definition) = &candidate.definition {
            for other in definition.modules_read() {
                match self.round_after(other.get_ref()) {
                    Ok(after) => round = round.max(after),
                    Err(error) => self.report.push(error.at(definition.source, other.span())),
                }
            }
        }
        self.path.pop();
        self.rounds.insert(candidate.name, round);
        round
    }

    fn round_after(&mut self, name: &str) -> Result<usize, Diagnostic> {
        let Some(&other) = self.candidates.get(name) else {
            let error =
                Diagnostic::error(Code::UnknownName, format!("there is no module `{name}`"));
            return Err(error.hint(suggest(name, self.candidates.keys().copied())));
        };
        if let Some(start) = self.path.get_index_of(name) {
            let circle: Vec<&str> = self
                .path
                .iter()
                .skip(start)
                .copied()
                .chain([name])
                .collect();
            let message = format!(
                "modules read one another in a circle: {}",
                circle.join(" → ")
            );
            return Err(Diagnostic::error(Code::BadValue, message)
                .hint("move what they share into a module of its own, and let each read that"));
        }
        let round = (self.path.len() <= limits::NESTING).then(|| self.visit(other) + 1);
        round
            .filter(|round| *round <= limits::NESTING)
            .ok_or_else(|| limits::too_deep("this chain of modules"))
    }
}
