use proptest::prelude::*;

use super::steps::SparseTable;
use super::table::BitTable;
use super::*;
use crate::testing::seeded;

fn cargo(capacity: u64, weights: &[u64], values: &[u64]) -> Cargo {
    Cargo {
        capacity,
        weights: weights.into(),
        values: values.into(),
    }
}

fn best(cargo: &Cargo) -> Load {
    optimal(cargo, |_| {})
}

/// Finds the best load by counting through the subsets in binary. Keeping the first of the best
/// gives the solver's rule for ties.
fn by_subsets(cargo: &Cargo) -> Load {
    let mut best = Load {
        value: 0,
        weight: 0,
        items: Vec::new(),
    };
    for subset in 0..1_u32 << cargo.count() {
        let items: Vec<usize> = (1..=cargo.count())
            .filter(|number| subset >> (number - 1) & 1 == 1)
            .collect();
        let weight = items.iter().map(|number| cargo.weights[number - 1]).sum();
        let value = items.iter().map(|number| cargo.values[number - 1]).sum();
        if weight <= cargo.capacity && value > best.value {
            best = Load {
                value,
                weight,
                items,
            };
        }
    }
    best
}

/// Finds the greedy load by repeated picking instead of sorting. Floats are exact enough for small
/// numbers.
fn by_picking(cargo: &Cargo) -> Vec<usize> {
    let (mut room, mut items) = (cargo.capacity, Vec::new());
    let ratio = |item: usize| match cargo.weights[item] {
        0 => f64::INFINITY,
        weight => cargo.values[item] as f64 / weight as f64,
    };
    while let Some(item) = (0..cargo.count())
        .filter(|item| !items.contains(&(item + 1)) && cargo.weights[*item] <= room)
        .reduce(|best, item| {
            if ratio(item) > ratio(best) {
                item
            } else {
                best
            }
        })
    {
        room -= cargo.weights[item];
        items.push(item + 1);
    }
    items.sort_unstable();
    items
}

fn cargos(items: usize, weight: u64, value: u64) -> impl Strategy<Value = Cargo> {
    (
        0..=3 * weight,
        prop::collection::vec((0..=weight, 0..=value), 0..=items),
    )
        .prop_map(|(capacity, items)| {
            let (weights, values) = items.into_iter().unzip();
            Cargo {
                capacity,
                weights,
                values,
            }
        })
}

#[test]
fn published_cargos_give_the_published_values() {
    let cormen = cargo(50, &[10, 20, 30], &[60, 100, 120]);
    let p02 = cargo(26, &[12, 7, 11, 8, 9], &[24, 13, 23, 15, 16]);
    let p01 = cargo(
        165,
        &[23, 31, 29, 44, 53, 38, 63, 85, 89, 82],
        &[92, 57, 49, 68, 60, 43, 67, 84, 87, 72],
    );
    let values = [&cormen, &p02, &p01].map(|cargo| (best(cargo).value, greedy(cargo).value));
    assert_eq!(values, [(220, 160), (51, 47), (309, 309)]);
    assert_eq!(
        best(&cormen),
        Load {
            value: 220,
            weight: 50,
            items: vec![2, 3]
        }
    );
    assert_eq!(
        greedy(&p02),
        Load {
            value: 47,
            weight: 23,
            items: vec![1, 3]
        }
    );
}

#[test]
fn what_weighs_nothing_fits_in_no_room() {
    let cargo = cargo(0, &[1, 0, 0], &[9, 0, 4]);
    assert_eq!(
        (best(&cargo).items, greedy(&cargo).items),
        (vec![3], vec![2, 3])
    );
    assert_eq!(best_single(&cargo).items, [3]);
}

#[test]
fn ratios_that_floats_cannot_tell_apart_are_ordered() {
    let big = 1 << 60;
    assert_eq!(
        greedy_order(&cargo(0, &[big, big - 1], &[big + 1, big])),
        [1, 0]
    );
}

#[test]
fn values_are_exact_up_to_64_bits() {
    let most = i64::MAX as u64;
    let cargo = cargo(2, &[1, 1, most - 2], &[most - 1, 1, 0]);
    assert_eq!(BitTable::fill(&cargo, |_| {}).best, most);
    assert_eq!(SparseTable::within(&cargo, 100).unwrap().load().value, most);
}

#[test]
fn few_items_need_few_steps_however_wide_the_table() {
    assert_eq!(
        best(&cargo(u32::MAX.into(), &[4_000_000_000], &[7])).items,
        [1]
    );
    assert_eq!(best(&cargo(i64::MAX as u64, &[], &[])).value, 0);
    // Every subset of powers of two is a step, so no cargo of this many items has more.
    let powers: Vec<u64> = (0..24).map(|power| 1 << power).collect();
    let cargo = cargo(0b1010_0000_0000_0000_0000_0011, &powers, &powers);
    assert_eq!(
        SparseTable::within(&cargo, 1 << 14).unwrap().load().items,
        [1, 2, 22, 24]
    );
    assert!(SparseTable::within(&cargo, 1 << 13).is_none());
}

#[test]
fn a_census_counts_what_plain_loops_count() {
    let space = CargoSpace {
        items: 3,
        max_weight: 4,
        max_value: 5,
        capacity: 4,
    };
    let mut work = 0;
    let census = CargoCensus::take(space, |done| work += done);
    assert_eq!(
        (census.cargos, census.disagreements, work),
        (8000, 0, 8000 * (8 + 15))
    );

    let mut shares = [Vec::new(), Vec::new()];
    for code in 0..8000 {
        let items = [code % 20, code / 20 % 20, code / 400];
        let cargo = cargo(
            4,
            &items.map(|item| item / 5 + 1),
            &items.map(|item| item % 5 + 1),
        );
        let greedy: u64 = by_picking(&cargo)
            .iter()
            .map(|number| cargo.values[number - 1])
            .sum();
        let guarded = cargo
            .values
            .iter()
            .fold(greedy, |best, value| best.max(*value));
        for (shares, value) in shares.iter_mut().zip([greedy, guarded]) {
            shares.push(value as f64 / by_subsets(&cargo).value as f64);
        }
    }
    for (score, shares) in [census.greedy, census.guarded].into_iter().zip(shares) {
        let between = |from: f64, to: f64| {
            shares
                .iter()
                .filter(|share| (from..to).contains(share))
                .count() as u64
        };
        assert_eq!(
            score.losses_by_quarter,
            [0.0, 0.25, 0.5, 0.75].map(|from| between(from, from + 0.25))
        );
        assert_eq!(
            (score.losses, score.below_half),
            (between(0.0, 1.0), between(0.0, 0.5))
        );
        let worst = score.worst.unwrap();
        assert_eq!(
            worst.value as f64 / worst.optimal as f64,
            shares.iter().copied().fold(1.0, f64::min)
        );
        assert_eq!(worst.optimal, by_subsets(&worst.cargo).value);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn both_tables_find_the_first_best_subset(cargo in prop_oneof![cargos(8, 4, 3), cargos(9, 150, 1000)]) {
        let expected = by_subsets(&cargo);
        let table = BitTable::fill(&cargo, |_| {});
        prop_assert_eq!(table.best, expected.value);
        prop_assert_eq!(&table.load(), &expected);
        prop_assert_eq!(&SparseTable::within(&cargo, usize::MAX).unwrap().load(), &expected);
    }

    #[test]
    fn the_tables_agree_on_many_items_and_report_every_cell(cargo in cargos(60, 400, 50)) {
        let mut cells = 0;
        prop_assert_eq!(optimal(&cargo, |done| cells += done), SparseTable::within(&cargo, usize::MAX).unwrap().load());
        prop_assert_eq!(cells, cargo.cells());
    }

    #[test]
    fn every_cell_of_a_grid_is_the_answer_to_a_smaller_cargo(whole in cargos(5, 4, 9)) {
        for (count, row) in ValueTable::new(&whole).rows.iter().enumerate() {
            for (room, cell) in row.iter().enumerate() {
                let smaller = cargo(room as u64, &whole.weights[..count], &whole.values[..count]);
                prop_assert_eq!(*cell as u64, by_subsets(&smaller).value);
            }
        }
    }

    #[test]
    fn greedy_picks_by_ratio_and_with_the_best_item_reaches_half(cargo in cargos(40, 6, 6)) {
        prop_assert_eq!(greedy(&cargo).items, by_picking(&cargo));
        prop_assert!(2 * greedy(&cargo).value.max(best_single(&cargo).value) >= best(&cargo).value);
    }
}
