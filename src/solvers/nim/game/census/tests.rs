use std::sync::Mutex;

use proptest::prelude::*;

use super::super::oracle;
use super::*;
use crate::base::parallel;

fn census_of(heaps: u64, max: u64) -> Census {
    census(Space::new(heaps, max).unwrap(), &|_| {})
}

/// Returns the portable fallback, and every set of vector instructions that the processor has.
fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let lesser = [
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_avx2().map(Level::Avx2),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let lesser = [None];
    [Level::fallback(), Level::baseline(), best]
        .into_iter()
        .chain(lesser.into_iter().flatten())
        .collect()
}

fn assert_every_level_gives(space: Space, play: Play, expected: &Tally) {
    for level in levels() {
        assert_eq!(
            &tally(space, play, level, &|_| {}),
            expected,
            "{space:?} in {play:?} with {level:?}"
        );
    }
}

fn assert_matches_oracle(heaps: u64, max: u64) {
    for play in [Play::Normal, Play::Misere] {
        assert_every_level_gives(
            Space::new(heaps, max).unwrap(),
            play,
            &oracle::tally(heaps as usize, max, play),
        );
    }
}

#[test]
fn gives_the_counts_found_by_enumerating_moves() {
    let check = |heaps, max, normal: &[u64], misere: &[u64]| {
        let census = census_of(heaps, max);
        assert_eq!(census.normal.by_winning_moves, normal);
        assert_eq!(census.misere.by_winning_moves, misere);
        assert_eq!(
            (census.normal.lost, census.misere.lost),
            (normal[0], normal[0])
        );
        assert_eq!(
            (census.normal.disagreements, census.misere.disagreements),
            (0, 1 << heaps)
        );
    };
    check(3, 8, &[67, 549, 0, 113], &[68, 546, 3, 112]);
    check(3, 12, &[139, 1773, 0, 285], &[140, 1770, 3, 284]);
    check(4, 7, &[512, 1792, 0, 1792, 0], &[513, 1788, 6, 1788, 1]);
    check(
        5,
        5,
        &[976, 4145, 0, 2530, 0, 125],
        &[977, 4140, 10, 2520, 5, 124],
    );
    check(3, 10, &[91, 1092, 0, 148], &[92, 1089, 3, 147]);
    check(3, 7, &[64, 336, 0, 112], &[65, 333, 3, 111]);
}

#[test]
fn gives_the_known_counts_of_a_large_space() {
    assert_eq!(
        census_of(3, 255).normal.by_winning_moves,
        [65_536, 12_533_760, 0, 4_177_920]
    );
}

#[test]
fn three_heaps_follow_oeis_a236305() {
    let lost: Vec<u64> = (0..16).map(|max| census_of(3, max).normal.lost).collect();
    assert_eq!(
        lost,
        [
            1, 4, 7, 16, 19, 28, 43, 64, 67, 76, 91, 112, 139, 172, 211, 256
        ]
    );
}

#[test]
fn each_rule_fails_in_the_other_game() {
    let Census { normal, misere } = census_of(5, 20);
    let counters = |tally: Tally| {
        [
            tally.disagreements,
            tally.single_stone_disagreements,
            tally.misere_rule_disagreements,
        ]
    };
    assert_eq!(counters(normal), [0, 0, 32]);
    assert_eq!(counters(misere), [32, 32, 0]);
}

#[test]
fn a_wrong_label_anywhere_is_a_disagreement() {
    for (heaps, max) in [(5, 11), (3, 70)] {
        let layout = Space::new(heaps, max).unwrap().layout();
        let mut comparison = Comparison::new(&layout);
        sweep(&layout, Play::Normal, Level::new(), |tile| {
            let mut lost = tile.lost.to_vec();
            lost[layout.words - 1] ^= 1;
            comparison.add(Level::new(), &tile.with_labels(&lost));
        });
        let (found, wrong) = (comparison.disagreements, layout.tiles as u64);
        assert_eq!([found.with_plain_rule, found.on_single_stones], [wrong, 0]);
        assert_eq!(found.with_misere_rule, wrong + (1 << heaps));
    }
}

#[test]
fn matches_the_oracle_on_extreme_shapes() {
    for (heaps, max) in [
        (1, 0),
        (64, 0),
        (1, 1),
        (1, 63),
        (1, 64),
        (1, 511),
        (1, 512),
        (2, 192),
        (14, 1),
        (4, 16),
    ] {
        assert_matches_oracle(heaps, max);
    }
}

#[test]
fn a_lone_heap_is_won_across_tiles() {
    let Census { normal, misere } = census_of(1, 200_000);
    assert_eq!(
        (normal.by_winning_moves, normal.disagreements),
        (vec![1, 200_000], 0)
    );
    assert_eq!(
        (misere.by_winning_moves, misere.disagreements),
        (vec![2, 199_999], 2)
    );
}

/// Where a space is too large for the oracle, Bouton's theorem is the check: it fixes each label,
/// and the parity of each count.
fn census_that_obeys_the_theorem(heaps: u64, max: u64) -> Census {
    let space = Space::new(heaps, max).unwrap();
    let census = census_of(heaps, max);
    let Census { normal, misere } = &census;
    assert_eq!(
        (normal.disagreements, misere.misere_rule_disagreements),
        (0, 0),
        "{space:?}"
    );
    let odd: u64 = normal.by_winning_moves.iter().skip(1).step_by(2).sum();
    assert_eq!(normal.lost + odd, space.positions(), "{space:?}");
    census
}

#[test]
fn spaces_with_far_heaps_obey_the_theorem() {
    for (heaps, max) in [
        (20, 1),
        (13, 2),
        (11, 3),
        (8, 5),
        (5, 32),
        (4, 64),
        (2, 1100),
    ] {
        census_that_obeys_the_theorem(heaps, max);
    }
}

#[test]
fn spaces_with_far_heaps_give_the_same_counts_at_every_level() {
    for (heaps, max) in [(18, 1), (12, 2), (10, 3), (6, 10), (4, 32), (3, 130)] {
        let space = Space::new(heaps, max).unwrap();
        let Census { normal, misere } = census_that_obeys_the_theorem(heaps, max);
        assert_every_level_gives(space, Play::Normal, &normal);
        assert_every_level_gives(space, Play::Misere, &misere);
    }
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let on = |threads| parallel::with_threads(threads, || census_of(5, 17));
    assert_eq!(on(1), on(5));
}

#[test]
fn progress_comes_in_a_few_steps_that_cover_both_games() {
    let (space, steps) = (Space::new(3, 500).unwrap(), Mutex::new(Vec::new()));
    census(space, &|positions| steps.lock().unwrap().push(positions));
    let steps = steps.into_inner().unwrap();
    assert_eq!(steps.iter().sum::<u64>(), 2 * space.positions());
    assert!((3..10).contains(&steps.len()), "{steps:?}");
}

proptest! {
    #![proptest_config(crate::testing::seeded(40))]

    #[test]
    fn matches_the_oracle(heaps in 1..10u32, max in prop_oneof![1..12u64, oracle::edge_max()]) {
        let most_heaps = 40_000u64.ilog(max + 1);
        assert_matches_oracle(heaps.min(most_heaps).into(), max);
    }
}
