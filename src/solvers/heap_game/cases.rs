//! Counts the distinct positions behind a claim.

use std::collections::BTreeSet;

use super::facts::{GameFacts, SumFacts};
use super::{HeapGame, Rules};
use crate::solvers::FactPaths;
use crate::solvers::cases::{inputs_read, reads_of};

/// The facts that describe a game, and say nothing of its positions.
const DESCRIPTION: [&str; 5] = ["heaps", "max", "octal", "positions", "largest_take"];

/// What was read of all the games with the same rules. Their positions are nested.
#[derive(Default)]
struct Read<'a> {
    /// The largest game that was read whole.
    whole: Option<&'a GameFacts>,
    /// The largest search of several heaps.
    sums: Option<&'a SumFacts>,
    single: BTreeSet<Vec<u64>>,
}

pub(super) fn positions_read(solved: &HeapGame, paths: &FactPaths) -> u64 {
    let games = reads_of(paths, "games", &solved.games);
    let positions = inputs_read(paths, "positions", &solved.positions, &["game", "heaps"]);
    let mut counted: Vec<&Rules> = Vec::new();
    let mut count = 0;
    for rules in solved.games.values().map(|game| &game.rules) {
        if counted.contains(&rules) {
            continue;
        }
        counted.push(rules);
        let mut read = Read::default();
        for (game, path) in games.iter().filter(|(game, _)| game.rules == *rules) {
            read.add_game(game, path);
        }
        for position in &positions {
            if solved.game_of(position).rules == *rules {
                read.add_single(position.sizes().to_vec(), rules);
            }
        }
        count += read.count();
    }
    count
}

impl<'a> Read<'a> {
    fn add_game(&mut self, game: &'a GameFacts, path: &[String]) {
        let keys: Vec<&str> = path.iter().map(String::as_str).collect();
        match keys[..] {
            [key, ..] if DESCRIPTION.contains(&key) => {}
            ["grundy", "size()"] | ["sums", "stones" | "positions"] => {}
            ["grundy", size] => self.add_single(Vec::from_iter(size.parse().ok()), &game.rules),
            ["sums", ..] => self.add_sums(game),
            [] => {
                self.add_sums(game);
                self.add_whole(game);
            }
            _ => self.add_whole(game),
        }
    }

    fn add_whole(&mut self, game: &'a GameFacts) {
        let games = self.whole.into_iter().chain([game]);
        self.whole = games.max_by_key(|game| game.max);
    }

    fn add_sums(&mut self, game: &'a GameFacts) {
        let searches = self.sums.into_iter().chain(&game.sums);
        self.sums = searches.max_by_key(|sums| sums.stones);
    }

    fn add_single(&mut self, mut heaps: Vec<u64>, rules: &Rules) {
        if matches!(rules, Rules::Octal(_)) {
            heaps.retain(|size| *size > 0);
            heaps.sort_unstable();
        }
        self.single.insert(heaps);
    }

    fn count(&self) -> u64 {
        let is_counted = |heaps: &[u64]| {
            let is_in = |game: &GameFacts| {
                heaps.len() <= game.heaps && heaps.iter().all(|size| *size <= game.max)
            };
            let stones: u64 = heaps.iter().sum();
            self.whole.is_some_and(is_in) || self.sums.is_some_and(|sums| stones <= sums.stones)
        };
        let others = self.single.iter().filter(|heaps| !is_counted(heaps));
        // The search of sums holds the single heaps up to its number of stones.
        let in_both = (self.whole.zip(self.sums)).map(|(game, sums)| game.max.min(sums.stones) + 1);
        self.whole.map_or(0, GameFacts::solved_positions)
            + self.sums.map_or(0, |sums| sums.positions)
            + others.count() as u64
            - in_both.unwrap_or(0)
    }
}
