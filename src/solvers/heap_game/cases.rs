//! Counts and names the distinct positions behind a claim.

use indexmap::IndexMap;

use super::facts::GameFacts;
use super::game::Sums;
use super::{HeapGame, Rules, tuple};
use crate::locale::Language;
use crate::solvers::cases::{inputs_read, reads_of};
use crate::solvers::heaps::{every_position, single_positions};
use crate::solvers::{Cases, FactPaths};

/// The facts that only describe a game. Reading one of them checks no position.
const DESCRIPTION: [&str; 6] = [
    "heaps",
    "max",
    "moves",
    "octal",
    "positions",
    "largest_take",
];

/// What a claim read of the games that share one set of rules. The largest of them holds all the
/// positions of the others.
#[derive(Default)]
struct Read<'a> {
    /// The games that were read whole, in the order of their `max`. Only the largest is counted, but each is
    /// named, since a fact such as `period` depends on `max`.
    runs: Vec<&'a GameFacts>,
    /// The largest search of several heaps.
    sums: Option<&'a Sums>,
    /// The single positions, as the module wrote them. The key ignores what makes no difference to
    /// an octal game: empty heaps, and the order of the heaps.
    single: IndexMap<Vec<u64>, Vec<u64>>,
}

pub(super) fn positions_read(solved: &HeapGame, paths: &FactPaths, language: &Language) -> Cases {
    let games = reads_of(paths, "games", &solved.games);
    let positions = inputs_read(paths, "positions", &solved.positions, &["game", "heaps"]);
    let mut counted: Vec<&Rules> = Vec::new();
    let mut reads = Vec::new();
    for (name, GameFacts { rules, .. }) in &solved.games {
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
        reads.push((name, read));
    }
    // The page is taken to be about its first game, so games are named only if a claim reads one
    // with other rules.
    let names_games = reads.iter().skip(1).any(|(_, read)| read.count() > 0);
    let mut limits = Vec::new();
    for (name, read) in &reads {
        let with_game = |limit| {
            if names_games {
                format!("{limit} ({})", language.label(name))
            } else {
                limit
            }
        };
        limits.extend(read.limits(language).map(with_game));
    }
    Cases {
        count: reads.iter().map(|(_, read)| read.count()).sum(),
        unit: "heap-game.cases",
        limits,
    }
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
        self.runs.retain(|known| known.max != game.max);
        let place = self.runs.partition_point(|known| known.max < game.max);
        self.runs.insert(place, game);
    }

    fn largest(&self) -> Option<&'a GameFacts> {
        self.runs.last().copied()
    }

    fn add_sums(&mut self, game: &'a GameFacts) {
        let searches = self.sums.into_iter().chain(&game.sums);
        self.sums = searches.max_by_key(|sums| sums.stones);
    }

    fn add_single(&mut self, written: Vec<u64>, rules: &Rules) {
        let mut heaps = written.clone();
        if matches!(rules, Rules::Octal(_)) {
            heaps.retain(|size| *size > 0);
            heaps.sort_unstable();
        }
        self.single.entry(heaps).or_insert(written);
    }

    /// Returns the single positions that neither the whole game nor the search of sums holds.
    fn others(&self) -> impl Iterator<Item = &Vec<u64>> {
        let is_counted = |heaps: &[u64]| {
            let is_in = |game: &GameFacts| {
                heaps.len() <= game.heaps && heaps.iter().all(|size| *size <= game.max)
            };
            let stones: u64 = heaps.iter().sum();
            self.largest().is_some_and(is_in) || self.sums.is_some_and(|sums| stones <= sums.stones)
        };
        let others = self
            .single
            .iter()
            .filter(move |(heaps, _)| !is_counted(heaps));
        others.map(|(_, written)| written)
    }

    fn limits(&self, language: &Language) -> impl Iterator<Item = String> {
        let runs = self.runs.iter();
        let runs = runs.map(|game| every_position(game.heaps, game.max, language));
        let sums = self
            .sums
            .map(|sums| language.message("evidence.limits.sums", &[("max", sums.stones.into())]));
        let singles = single_positions(self.others().cloned().map(tuple).collect(), language);
        runs.chain(sums).chain(singles)
    }

    fn count(&self) -> u64 {
        // Single heaps of up to `sums.stones` are in both searches, and must be counted once.
        let whole = self.largest();
        let in_both = (whole.zip(self.sums)).map(|(game, sums)| game.max.min(sums.stones) + 1);
        whole.map_or(0, GameFacts::solved_positions)
            + self.sums.map_or(0, |sums| sums.positions)
            + self.others().count() as u64
            - in_both.unwrap_or(0)
    }
}
