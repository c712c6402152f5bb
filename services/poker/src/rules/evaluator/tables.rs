//! Generates the evaluator's tables from the plain statement of the ranking.

use std::{cmp::Reverse, iter};

use super::{
    Evaluator, Strength,
    key::{BUCKETS, Key, SLOTS},
    made_hand::{Counts, MadeHand},
};

/// No hand has this strength, so it marks a free slot.
const FREE: Strength = Strength(0);

pub(super) fn generate() -> Evaluator {
    let mut hands = Vec::new();
    each_holding(&mut [0; 13], 0, 0, &mut hands);
    let unsuited: Vec<_> = hands
        .iter()
        .map(|counts| (key(counts), MadeHand::unsuited(counts)))
        .collect();
    let suited: Vec<_> = hands
        .iter()
        .filter(|counts| counts.iter().all(|&count| count <= 1))
        .map(|counts| (rank_bits(counts), MadeHand::suited(counts)))
        .collect();

    let mut ladder: Vec<_> = unsuited.iter().map(|(_, hand)| *hand).collect();
    ladder.extend(suited.iter().map(|(_, hand)| *hand));
    ladder.sort_unstable();
    ladder.dedup();
    let strength = |hand: MadeHand| Strength(ladder.partition_point(|rung| *rung <= hand) as u16);

    let mut flushes = filled(FREE);
    for (bits, hand) in suited {
        flushes[bits] = strength(hand);
    }
    let entries = unsuited
        .into_iter()
        .map(|(key, hand)| (key, strength(hand)));
    let (displacements, strengths) = perfect_hash(entries);
    Evaluator {
        displacements,
        strengths,
        flushes,
        ladder: ladder.into(),
    }
}

/// Collects every way to hold five to seven cards, suits aside, given the ranks below `rank`.
fn each_holding(counts: &mut Counts, rank: usize, held: u8, found: &mut Vec<Counts>) {
    if rank == counts.len() {
        found.extend((held >= 5).then_some(*counts));
        return;
    }
    for count in 0..=4.min(7 - held) {
        counts[rank] = count;
        each_holding(counts, rank + 1, held + count, found);
    }
}

fn key(counts: &Counts) -> Key {
    let ranks = counts.iter().enumerate();
    ranks
        .flat_map(|(rank, &count)| iter::repeat_n(Key::of_rank(rank), count.into()))
        .sum()
}

fn rank_bits(counts: &Counts) -> usize {
    let ranks = counts.iter().enumerate();
    ranks.map(|(rank, &count)| usize::from(count) << rank).sum()
}

/// Hash and displace: each bucket, fullest first, is moved until all its keys fall on free slots.
fn perfect_hash(
    entries: impl Iterator<Item = (Key, Strength)>,
) -> (Box<[u16; BUCKETS]>, Box<[Strength; SLOTS]>) {
    let mut buckets = vec![Vec::new(); BUCKETS];
    for (key, strength) in entries {
        buckets[key.bucket()].push((key, strength));
    }
    buckets.sort_by_key(|bucket| Reverse(bucket.len()));

    let (mut displacements, mut strengths) = (filled(0), filled(FREE));
    for bucket in buckets {
        let fits = |&by: &u16| {
            bucket
                .iter()
                .all(|(key, _)| strengths[key.slot(by)] == FREE)
        };
        let displacement = (0..=u16::MAX).find(fits).expect("half the slots are free");
        for (key, strength) in bucket {
            displacements[key.bucket()] = displacement;
            let slot = &mut strengths[key.slot(displacement)];
            assert_eq!(*slot, FREE, "two hands collide: choose another SCATTER");
            *slot = strength;
        }
    }
    (displacements, strengths)
}

/// An array made on the heap, as it is large for a stack.
fn filled<T: Copy, const N: usize>(value: T) -> Box<[T; N]> {
    let array = vec![value; N].try_into().ok();
    array.expect("the vector has the array's length")
}
