//! Fano's method, which builds a prefix code from the top down and is not always the shortest.

/// Returns the cost of Fano's code. It splits the ascending `weights` where the two parts are
/// closest in weight, and then each part again. Of two equally good splits it takes the one with
/// fewer symbols in the heavy part.
pub(super) fn cost(weights: &[u64]) -> u64 {
    let total: u64 = weights.iter().sum();
    let imbalance = |&cut: &usize| total.abs_diff(2 * weights[..cut].iter().sum::<u64>());
    match (1..weights.len()).rev().min_by_key(imbalance) {
        Some(cut) => total + cost(&weights[..cut]) + cost(&weights[cut..]),
        None => 0,
    }
}
