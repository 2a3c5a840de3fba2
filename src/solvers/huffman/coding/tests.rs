use proptest::prelude::*;

use super::*;

fn code(words: &str) -> Vec<String> {
    words.split(' ').map(String::from).collect()
}

/// Returns the least cost over all lists of word lengths that Kraft's inequality allows. It builds
/// no tree.
fn least_by_kraft(weights: &[u64]) -> u128 {
    let longest = weights.len() as u64 - 1;
    let lists = (0..longest.pow(weights.len() as u32)).map(|number| {
        (0..weights.len() as u32)
            .map(|place| number / longest.pow(place) % longest + 1)
            .collect::<Vec<_>>()
    });
    let allowed = lists
        .filter(|lengths| lengths.iter().map(|l| 1 << (longest - l)).sum::<u64>() <= 1 << longest);
    allowed
        .map(|lengths| {
            lengths
                .iter()
                .zip(weights)
                .map(|(l, w)| u128::from(l * w))
                .sum()
        })
        .min()
        .unwrap()
}

#[test]
fn the_example_of_cormen_et_al_gives_their_code() {
    let weights = [45, 13, 12, 16, 9, 5];
    let words = CodeTree::new(&weights).words();
    assert_eq!(words, code("0 101 100 111 1101 1100"));
    assert_eq!((cost(&weights, &words), fixed_length(6)), (224, 3));
}

#[test]
fn a_tie_goes_to_symbols_in_their_order_and_then_to_merged_nodes() {
    let tree = CodeTree::new(&[2, 1, 2, 1]);
    assert_eq!(
        [tree.queue(0), tree.queue(1), tree.queue(2)],
        [vec![1, 3, 0, 2], vec![0, 2, 4], vec![4, 5]]
    );
    assert_eq!(tree.words(), code("10 00 11 01"));
    assert_eq!(tree.path(3), [3, 4, 6]);
}

#[test]
fn a_fixed_length_code_is_just_long_enough() {
    assert_eq!(
        [1, 2, 3, 4, 5, 8, 9].map(fixed_length),
        [1, 1, 2, 2, 3, 3, 4]
    );
}

#[test]
fn entropy_is_exact_for_halves_and_ignores_what_never_occurs() {
    assert_eq!(entropy(&[12, 6, 3, 3, 0]), 1.75);
    assert!((entropy(&[1, 1, 1]) - 3_f64.log2()).abs() < 1e-15);
    assert!(entropy(&[7]) == 0.0 && entropy(&[7]).is_sign_positive());
}

#[test]
fn the_kraft_sum_misses_nothing_in_words_past_64_bits() {
    let fibonacci =
        std::iter::successors(Some((1_u64, 1)), |&(a, b)| Some((b, a + b))).map(|(a, _)| a);
    let mut words = CodeTree::new(&fibonacci.take(80).collect::<Vec<_>>()).words();
    assert_eq!(words[0].len(), 79);
    assert!(KraftSum::of(&words).is_one());
    words[0].push('0');
    assert!(!KraftSum::of(&words).is_one());
    words[0].truncate(78);
    assert!(!KraftSum::of(&words).is_one());
    assert_eq!(KraftSum::of(&code("0 1 00 111")).to_f64(), 1.375);
}

#[test]
fn a_word_that_breaks_off_is_not_decoded() {
    let decoded: Vec<_> = CodeTree::new(&[1, 1, 4]).decode("1010".bytes()).collect();
    assert_eq!(decoded, [Some(2), Some(1), None]);
}

#[test]
fn fano_loses_two_bits_on_the_classic_table() {
    let weights = [5, 6, 6, 7, 15];
    assert_eq!(
        (
            fano::cost(&weights),
            cost(&weights, &CodeTree::new(&weights).words())
        ),
        (89, 87)
    );
}

#[test]
fn the_candidates_are_the_ways_to_write_one_as_an_ordered_sum_of_powers_of_a_half() {
    // The expected counts are the sequence OEIS A007178.
    let counts =
        [2, 3, 4, 5, 6, 7].map(|symbols| WeightSpace { symbols, max: 1 }.candidates().len());
    assert_eq!(counts, [1, 3, 13, 75, 525, 4347]);
}

#[test]
fn a_search_visits_every_table_once() {
    let space = WeightSpace { symbols: 5, max: 7 };
    let tally = space.search(&space.candidates(), |_| {});
    assert_eq!(space.size(), Some(462));
    assert_eq!(
        tally,
        CheckCounts {
            tables: 462,
            fano_longer: 3,
            ..CheckCounts::default()
        }
    );
}

#[test]
fn each_check_catches_a_code_that_breaks_it() {
    let candidates = WeightSpace { symbols: 3, max: 1 }.candidates();
    let errors = |words| {
        let tally = CheckCounts::of(&[1, 1, 2], &code(words), &candidates);
        [
            tally.disagreements,
            tally.not_prefix_free,
            tally.incomplete,
            tally.out_of_bounds,
        ]
    };
    assert_eq!(errors("10 11 0"), [0, 0, 0, 0]);
    assert_eq!(errors("0 10 11"), [1, 0, 0, 0]);
    assert_eq!(errors("01 11 0"), [0, 1, 0, 0]);
    assert_eq!(errors("100 101 01"), [1, 0, 1, 1]);
    assert_eq!(errors("0 1 1"), [1, 1, 1, 1]);
}

proptest! {
    #![proptest_config(crate::testing::seeded(96))]

    #[test]
    fn no_prefix_code_is_shorter(weights in prop::collection::vec(0_u64..30, 2..=6)) {
        prop_assert_eq!(cost(&weights, &CodeTree::new(&weights).words()), least_by_kraft(&weights));
    }

    #[test]
    fn the_prefix_check_agrees_with_trying_every_pair(words in prop::collection::vec("[01]{1,4}", 1..6)) {
        let begins_another = |i: usize| (0..words.len()).any(|j| i != j && words[j].starts_with(&words[i]));
        prop_assert_eq!(is_prefix_free(&words), !(0..words.len()).any(begins_another));
    }

    #[test]
    fn any_message_is_decoded(
        weights in prop::collection::vec(0_u64..1000, 1..40),
        picks in prop::collection::vec(any::<prop::sample::Index>(), 0..60),
    ) {
        let tree = CodeTree::new(&weights);
        let (words, message) = (tree.words(), picks.iter().map(|pick| pick.index(weights.len())));
        prop_assert!(tree.decode(message.clone().flat_map(|symbol| words[symbol].bytes())).eq(message.map(Some)));
    }
}
