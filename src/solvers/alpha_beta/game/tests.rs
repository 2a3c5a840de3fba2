//! Tests against published values, and against a plain recursive implementation.

use std::cell::Cell;

use proptest::prelude::*;
use serde::Deserialize;

use super::*;
use crate::testing::seeded;

fn written(text: &str) -> NestedTree {
    NestedTree::deserialize(toml::de::ValueDeserializer::parse(text).unwrap()).unwrap()
}

fn visited(tree: &GameTree) -> [usize; 3] {
    Order::ALL.map(|order| tree.alpha_beta(order).visited)
}

/// Returns the value for the player to move. `sign` is 1 for MAX and −1 for MIN.
fn negamax(node: &NestedTree, sign: i128) -> i128 {
    match node {
        NestedTree::Leaf(value) => sign * i128::from(*value),
        NestedTree::Moves(moves) => moves
            .iter()
            .map(|child| -negamax(child, -sign))
            .max()
            .unwrap(),
    }
}

/// Counts the leaves that Knuth and Moore's fail-hard procedure examines.
fn examined(root: &NestedTree, order: Order) -> usize {
    fn search(
        node: &NestedTree,
        sign: i128,
        (mut alpha, beta): (i128, i128),
        order: Order,
        count: &mut usize,
    ) -> i128 {
        let NestedTree::Moves(moves) = node else {
            *count += 1;
            return negamax(node, sign);
        };
        let mut moves: Vec<&NestedTree> = moves.iter().collect();
        match order {
            Order::Given => {}
            Order::Best => moves.sort_by_key(|child| negamax(child, -sign)),
            Order::Worst => moves.sort_by_key(|child| -negamax(child, -sign)),
        }
        for child in moves {
            alpha = alpha.max(-search(child, -sign, (-beta, -alpha), order, count));
            if alpha >= beta {
                break;
            }
        }
        alpha
    }
    let mut count = 0;
    search(root, 1, (-i128::MAX, i128::MAX), order, &mut count);
    count
}

/// Returns the same game under every ordering of its moves.
fn rewritings(node: &NestedTree) -> Vec<NestedTree> {
    fn lists(moves: &[NestedTree]) -> Vec<Vec<NestedTree>> {
        let mut all = if moves.is_empty() {
            vec![Vec::new()]
        } else {
            Vec::new()
        };
        for index in 0..moves.len() {
            let mut rest = moves.to_vec();
            for last in rewritings(&rest.remove(index)) {
                all.extend(
                    lists(&rest)
                        .into_iter()
                        .map(|list| [list, vec![last.clone()]].concat()),
                );
            }
        }
        all
    }
    match node {
        NestedTree::Leaf(_) => vec![node.clone()],
        NestedTree::Moves(moves) => lists(moves).into_iter().map(NestedTree::Moves).collect(),
    }
}

/// Generates uneven trees, with many ties and with the extremes of `i64`.
fn trees(depth: u32, size: u32) -> impl Strategy<Value = NestedTree> {
    let leaf = prop_oneof![8 => -4i64..5, 1 => Just(i64::MIN), 1 => Just(i64::MAX)]
        .prop_map(NestedTree::Leaf);
    leaf.prop_recursive(depth, size, 2, |inner| {
        prop::collection::vec(inner, 1..4).prop_map(NestedTree::Moves)
    })
}

#[test]
fn russell_and_norvigs_tree_is_worth_3_after_7_of_9_leaves() {
    let tree = GameTree::listed(&written("[[3, 12, 8], [2, 4, 6], [14, 5, 2]]"));
    assert_eq!((tree.value(ROOT), tree.leaves(), tree.depth()), (3, 9, 2));
    assert_eq!(
        tree.alpha_beta(Order::Given),
        Outcome {
            value: 3,
            visited: 7
        }
    );
    let bounds = Trace::record(&tree, Method::AlphaBeta).bounds;
    assert_eq!(
        bounds[1..4],
        [
            Some(Bound::Exactly(2)),
            Some(Bound::AtMost(1)),
            Some(Bound::Exactly(1))
        ]
    );
}

#[test]
fn best_first_examines_knuth_and_moores_number_of_leaves() {
    for (branching, deepest) in [(1usize, 100u32), (2, 11), (3, 7), (4, 5), (7, 4), (40, 2)] {
        for depth in 0..=deepest {
            let tree = GameTree::seeded(branching, depth as usize, depth.into());
            let expected = branching.pow(depth.div_ceil(2)) + branching.pow(depth / 2) - 1;
            assert_eq!(
                tree.alpha_beta(Order::Best).visited,
                expected,
                "{branching}^{depth}"
            );
        }
    }
}

#[test]
fn a_tie_cuts_off() {
    assert_eq!(
        visited(&GameTree::listed(&written("[[5, 5], [5, 5]]"))),
        [3, 3, 3]
    );
}

#[test]
fn the_largest_and_smallest_numbers_are_not_infinities() {
    let (least, most) = (i64::MIN, i64::MAX);
    for (text, value, visited) in [
        (format!("[[{most}], [{most}, 1], 0]"), most, 3),
        (format!("[[{least}, 1], [{least}, 1]]"), least, 3),
        (format!("[{most}, {least}]"), most, 2),
        (format!("{least}"), least, 1),
    ] {
        assert_eq!(
            GameTree::listed(&written(&text)).alpha_beta(Order::Given),
            Outcome { value, visited },
            "{text}"
        );
    }
}

#[test]
fn a_seeded_tree_takes_its_leaves_from_left_to_right() {
    assert_eq!(
        GameTree::seeded(3, 2, 7).nested(ROOT, Player::Max, Order::Given),
        written("[[2, 9, 8], [7, 4, 1], [3, 5, 6]]")
    );
}

#[test]
fn the_census_counts_a_wrong_minimax_value_as_a_disagreement() {
    let tree = GameTree::listed(&written("[[1, 2], [3, 4]]"));
    assert_eq!(OrderingCensus::take(&tree, |_| {}).disagreements, 0);
    assert_eq!(
        OrderingCensus::take(&tree.with_root_rank(1), |_| {}).disagreements,
        8
    );
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn listed_trees_agree_with_the_oracle(root in trees(6, 200)) {
        let tree = GameTree::listed(&root);
        let value = negamax(&root, 1) as i64;
        prop_assert_eq!(tree.value(ROOT), value);
        for order in Order::ALL {
            let expected = Outcome { value, visited: examined(&root, order) };
            prop_assert_eq!(tree.alpha_beta(order), expected);
            prop_assert_eq!(Trace::record(&tree.reordered(order), Method::AlphaBeta).outcome, expected);
        }
        prop_assert_eq!(Trace::record(&tree, Method::Minimax).outcome, Outcome { value, visited: tree.leaves() });
    }

    #[test]
    fn seeded_trees_agree_with_the_oracle(branching in 1usize..4, depth in 0usize..5, seed: u64) {
        let tree = GameTree::seeded(branching, depth, seed);
        let root = tree.nested(ROOT, Player::Max, Order::Given);
        prop_assert_eq!(i128::from(tree.value(ROOT)), negamax(&root, 1));
        prop_assert_eq!(visited(&tree), Order::ALL.map(|order| examined(&root, order)));
    }

    #[test]
    fn a_trace_proves_only_what_is_true_and_accounts_for_every_node(root in trees(6, 200)) {
        let tree = GameTree::listed(&root);
        let trace = Trace::record(&tree, Method::AlphaBeta);
        let cut = trace.events.iter().flat_map(|event| match event.action {
            Action::Cut { child } => child + 1..tree.children(event.node).end,
            _ => 0..0,
        });
        let skipped: Vec<Node> = cut.flat_map(|node| tree.subtree(node)).collect();
        for (node, bound) in trace.bounds.iter().enumerate() {
            let holds = match *bound {
                Some(Bound::Exactly(rank)) => tree.rank(node) == rank,
                Some(Bound::AtMost(rank)) => tree.rank(node) <= rank,
                Some(Bound::AtLeast(rank)) => tree.rank(node) >= rank,
                None => true,
            };
            prop_assert!(holds && bound.is_none() == skipped.contains(&node), "{node}: {bound:?}");
        }
    }

    #[test]
    fn the_census_searches_each_ordering_once(root in trees(3, 30)) {
        let tree = GameTree::listed(&root);
        prop_assume!(census_steps(&tree).is_some_and(|steps| steps < 10_000));
        let mut expected = vec![0; tree.leaves() + 1];
        for rewriting in rewritings(&root) {
            expected[examined(&rewriting, Order::Given)] += 1;
        }
        let steps = Cell::new(0);
        let census = OrderingCensus::take(&tree, |done| steps.set(steps.get() + done));
        prop_assert_eq!((census.by_visited, census.disagreements), (expected, 0));
        prop_assert_eq!(Some(steps.get()), census_steps(&tree));
    }
}
