//! Pairing everybody off at the least cost.

use std::convert::Infallible;

use rustworkx_core::{max_weight_matching::max_weight_matching, petgraph::graph::UnGraph};

/// What a pair costs. Any amount of a later part is worth paying to save one of an earlier.
pub(super) type Cost = [u32; 3];

/// Where each part of a cost starts in a weight. Each has room for its sum over 1,024 pairs.
const SHIFTS: [u32; 3] = [94, 62, 27];
const FREE: i128 = 1 << 110;

/// The cheapest way to pair off `0..count`, in order. `cost` is asked with the lower first, and has
/// no answer for two who cannot be a pair. Each `salt` makes its own choice among equals.
pub(super) fn cheapest(
    count: usize,
    salt: u64,
    cost: impl Fn(usize, usize) -> Option<Cost>,
) -> Vec<[usize; 2]> {
    let mut graph = UnGraph::<(), i128>::default();
    let nodes: Vec<_> = (0..count).map(|_| graph.add_node(())).collect();
    for (one, other) in (0..count).flat_map(|one| (one + 1..count).map(move |it| (one, it))) {
        if let Some(cost) = cost(one, other) {
            let parts = cost.into_iter().zip(SHIFTS);
            let cost: i128 = parts.map(|(part, shift)| i128::from(part) << shift).sum();
            let weight = FREE - cost - i128::from(jitter(salt, one, other));
            graph.add_edge(nodes[one], nodes[other], weight);
        }
    }
    let Ok(pairs) =
        max_weight_matching(&graph, true, |it| Ok::<_, Infallible>(*it.weight()), false);
    let mut pairs: Vec<_> = (pairs.into_iter())
        .map(|(one, other)| [one.min(other), one.max(other)])
        .collect();
    pairs.sort_unstable();
    pairs
}

/// Makes one way the cheapest, so that the answer does not rest on the order of a hash table.
fn jitter(salt: u64, one: usize, other: usize) -> u16 {
    let stir = |state: u64, word: u64| {
        let product = (state ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        product ^ (product >> 29)
    };
    ([salt, one as u64, other as u64, 0]
        .into_iter()
        .fold(1, stir)
        >> 48) as u16
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn among_equals_a_salt_always_makes_the_same_choice_and_other_salts_others() {
        let choice = |salt| cheapest(12, salt, |_, _| Some([0; 3]));
        assert!((0..20).all(|salt| choice(salt) == choice(salt)));
        assert_eq!(BTreeSet::from_iter((0..20).map(choice)).len(), 20);
    }
}
