//! Remembers which items of a sorted list tie. If two teams share the top score, taking "the first"
//! would name one of them by chance, so that is an error.

use std::collections::HashMap;
use std::sync::Arc;

use super::Fact;
use crate::base::diagnostic::{Code, Diagnostic};

/// The ranks of a list's items. Neighbours of one rank tie.
pub(super) struct Ranking {
    pub ranks: Vec<u32>,
    /// The hint for such an error: how to rewrite the expression that sorted the list.
    pub remedy: Arc<str>,
}

impl Ranking {
    /// Returns the ranking of some of the list's items.
    pub(super) fn with_ranks(&self, ranks: Vec<u32>) -> Arc<Self> {
        let remedy = self.remedy.clone();
        Arc::new(Self { ranks, remedy })
    }

    /// Returns the positions of the other items that have the rank of the one at `position`.
    pub(super) fn rivals(&self, position: usize) -> impl Iterator<Item = usize> {
        let ties = move |other: &usize| self.ranks[*other] == self.ranks[position];
        let after = (position + 1..self.ranks.len()).take_while(ties);
        after.chain((0..position).rev().take_while(ties))
    }

    pub(super) fn tie(&self, taken: &Fact, rival: &Fact) -> Diagnostic {
        let message = format!("this takes one of two that tie: {taken} and {rival}");
        Diagnostic::error(Code::Expression, message).hint(&*self.remedy)
    }
}

/// The rankings of the lists within values, by each list's address in memory. The list is kept
/// alive here, so that no other can get its address.
#[derive(Clone, Default)]
pub(crate) struct Rankings(HashMap<usize, (Fact, Arc<Ranking>)>);

impl Rankings {
    pub(super) fn insert(&mut self, list: &Fact, ranking: Arc<Ranking>) {
        self.0
            .extend(address(list).map(|address| (address, (list.clone(), ranking))));
    }

    pub(super) fn of(&self, list: &Fact) -> Option<&Arc<Ranking>> {
        Some(&self.0.get(&address(list)?)?.1)
    }

    pub(crate) fn extend(&mut self, other: &Self) {
        self.0.extend(other.0.clone());
    }

    /// Gives the lists within `copy` the rankings of those within `original`, which has the same shape.
    pub(crate) fn carry_over(&mut self, original: &Fact, copy: &Fact) {
        if self.0.is_empty() || address(original).is_some_and(|same| address(copy) == Some(same)) {
            return;
        }
        if let Some(ranking) = self.of(original) {
            self.insert(copy, ranking.clone());
        }
        match (original, copy) {
            (Fact::List(items), Fact::List(copies)) => {
                items
                    .iter()
                    .zip(&**copies)
                    .for_each(|(item, copy)| self.carry_over(item, copy));
            }
            (Fact::Table(table), Fact::Table(copies)) => {
                table
                    .values()
                    .zip(copies.values())
                    .for_each(|(entry, copy)| self.carry_over(entry, copy));
            }
            _ => {}
        }
    }

    /// Fails if a path such as `0.team` takes an item that ties with one whose `team` differs.
    pub(super) fn check_path(&self, list: &Fact, path: &str) -> Result<(), Diagnostic> {
        let mut keys = path.split('.');
        let position = keys.next().and_then(|key| key.parse::<usize>().ok());
        let (Some(ranking), Some(items), Some(position)) =
            (self.of(list), list.as_list(), position)
        else {
            return Ok(());
        };
        let end_of = |position: usize| keys.clone().try_fold(items.get(position)?, Fact::child);
        let Some(taken) = end_of(position) else {
            return Ok(());
        };
        let mut rivals = ranking
            .rivals(position)
            .map(|rival| end_of(rival).unwrap_or(&Fact::Null));
        match rivals.find(|rival| *rival != taken) {
            Some(rival) => Err(ranking.tie(taken, rival)),
            None => Ok(()),
        }
    }
}

fn address(list: &Fact) -> Option<usize> {
    Some(list.as_list()?.as_ptr().addr())
}
