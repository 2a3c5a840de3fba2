use super::*;

fn counts(moves: &Moves, maxima: &[u64], play: Play) -> (usize, Vec<u64>) {
    let table = LabelTable::solve(moves, maxima, play, &|_| ());
    (table.lost().count(), table.by_winning_moves())
}

fn take_1_3_or_4() -> Moves {
    Moves::new(vec![vec![1], vec![3], vec![4]], false)
}

fn octal_period(digits: &[u8], max: usize) -> Option<(usize, usize)> {
    let values = Octal::new(digits.to_vec()).values(max, &|_| ());
    let candidate = |length, from| Period::of_octal(length, from, digits.len());
    proved_period(&values, candidate).map(|period| (period.length, period.from))
}

#[test]
fn wythoffs_game_has_the_counts_found_by_trying_every_move() {
    let queen = Moves::new(vec![vec![1, 0], vec![0, 1], vec![1, 1]], true);
    let [normal, misere] = [Play::Normal, Play::Misere].map(|play| counts(&queen, &[20, 20], play));
    assert_eq!(normal, (17, vec![17, 324, 72, 28]));
    assert_eq!(misere, (17, vec![18, 321, 75, 27]));
}

#[test]
fn a_subtraction_game_has_its_counts_and_values() {
    let moves = take_1_3_or_4();
    assert_eq!(counts(&moves, &[100], Play::Normal), (30, vec![30, 57, 14]));
    assert_eq!(counts(&moves, &[100], Play::Misere), (29, vec![30, 57, 14]));
    let values = one_heap_values(&moves, 9, &|_| ());
    assert_eq!(values, [0, 1, 0, 1, 2, 3, 2, 0, 1, 0]);
}

#[test]
fn a_subtraction_game_needs_as_many_repeats_as_its_largest_take() {
    let period = |max| {
        let values = one_heap_values(&take_1_3_or_4(), max, &|_| ());
        let found = proved_period(&values, |length, from| {
            Period::of_subtraction(length, from, 4)
        });
        found.map(|period| (period.length, period.from))
    };
    assert_eq!([period(9), period(10)], [None, Some((7, 0))]);
}

#[test]
fn a_position_that_two_moves_reach_counts_once() {
    let twice = Moves::new(vec![vec![1], vec![2], vec![1]], true);
    assert_eq!(counts(&twice, &[10], Play::Normal), (1, vec![1, 10]));
}

#[test]
fn octal_games_have_the_values_of_oeis_a002186_and_a071464() {
    let values = |digits: &[u8], max| Octal::new(digits.to_vec()).values(max, &|_| ());
    let kayles = [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6, 4, 1, 2, 7];
    assert_eq!(values(&[7, 7], 15), kayles);
    let other = [0, 1, 0, 2, 2, 1, 0, 4, 4, 1, 2, 2, 0, 1];
    assert_eq!(values(&[1, 2, 7], 13), other);
}

#[test]
fn the_period_of_kayles_is_proved_at_167_and_no_sooner() {
    assert!((0..167).all(|max| octal_period(&[7, 7], max).is_none()));
    assert_eq!(octal_period(&[7, 7], 167), Some((12, 71)));
    assert_eq!(octal_period(&[7, 7], 2000), Some((12, 71)));
}

#[test]
fn kayles_has_the_exceptions_that_guy_and_smith_list() {
    let values = Octal::new(vec![7, 7]).values(167, &|_| ());
    let published = [0, 3, 6, 9, 11, 15, 18, 21, 22, 28, 34, 39, 57, 70];
    assert_eq!(Period::of_octal(12, 71, 2).exceptions(&values), published);
}

#[test]
fn the_search_of_sums_visits_every_partition_and_notices_a_wrong_value() {
    let kayles = Octal::new(vec![7, 7]);
    let mut values = kayles.values(10, &|_| ());
    let sums = compare_sums(&kayles, 10, &values);
    // OEIS A000070 counts the partitions of up to 10.
    assert_eq!((sums.positions, sums.disagreements), (139, 0));
    values[4] = 4;
    assert!(compare_sums(&kayles, 10, &values).disagreements > 0);
}
