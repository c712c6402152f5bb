//! The simple game: face values, bonuses, and the tie-break by suit.

use std::fmt;

use super::card::{Card, Suit};

/// The order in which suits break a tie.
const SUITS: [Suit; 4] = [Suit::Hearts, Suit::Spades, Suit::Diamonds, Suit::Clubs];

/// Cards that earn a bonus together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Combination {
    pub(crate) kind: Bonus,
    pub(crate) cards: Vec<Card>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bonus {
    Pair,
    ThreeOfAKind,
    Straight,
}

/// What a hand holds of each suit, Hearts first. Of two hands that tie, the greater wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SuitHoldings([Holding; 4]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Holding {
    cards: usize,
    highest: Option<u32>,
}

/// What settled a tie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TieBreak {
    More(Suit),
    Highest(Suit),
}

/// How many cards of each face value, aces first.
type Counts = [usize; 13];

impl Bonus {
    pub(crate) fn points(self) -> u32 {
        match self {
            Bonus::Pair => 10,
            Bonus::ThreeOfAKind => 20,
            Bonus::Straight => 40,
        }
    }
}

pub(crate) fn face_value(cards: &[Card]) -> u32 {
    cards.iter().map(|card| card.rank().face_value()).sum()
}

/// The split that earns the most, with each card in one combination at most.
pub(crate) fn best_combinations(cards: &[Card]) -> Vec<Combination> {
    let mut by_value: [Vec<Card>; 13] = Default::default();
    for &card in cards {
        by_value[card.rank().face_value() as usize - 1].push(card);
    }

    let mut combinations = Vec::new();
    let (_, straights) = best_straights(by_value.each_ref().map(Vec::len), 0);
    for lowest in straights {
        let run = by_value[lowest..lowest + 5].iter_mut().rev();
        let cards = run.filter_map(Vec::pop).collect();
        let kind = Bonus::Straight;
        combinations.push(Combination { kind, cards });
    }
    for alike in by_value.iter().rev() {
        let (kind, size) = grouping(alike.len());
        let groups = alike.chunks_exact(size).map(Vec::from);
        combinations.extend(groups.map(|cards| Combination { kind, cards }));
    }
    combinations
}

/// How cards of one value are best grouped. Four make two pairs.
fn grouping(alike: usize) -> (Bonus, usize) {
    match alike {
        3 => (Bonus::ThreeOfAKind, 3),
        _ => (Bonus::Pair, 2),
    }
}

/// The best bonus, and where its straights start, trying every set of straights from `first` up.
fn best_straights(counts: Counts, first: usize) -> (u32, Vec<usize>) {
    let grouped = counts.iter().map(|&alike| {
        let (kind, size) = grouping(alike);
        kind.points() * (alike / size) as u32
    });
    let mut best = (grouped.sum(), Vec::new());
    for lowest in first..=counts.len() - 5 {
        let mut rest = counts;
        let run = &mut rest[lowest..lowest + 5];
        if run.contains(&0) {
            continue;
        }
        run.iter_mut().for_each(|count| *count -= 1);
        let (points, mut straights) = best_straights(rest, lowest);
        let points = points + Bonus::Straight.points();
        if points > best.0 {
            straights.push(lowest);
            best = (points, straights);
        }
    }
    best
}

impl SuitHoldings {
    pub(crate) fn of(cards: &[Card]) -> Self {
        SuitHoldings(SUITS.map(|suit| {
            let held = cards.iter().filter(|card| card.suit() == suit);
            Holding {
                cards: held.clone().count(),
                highest: held.map(|card| card.rank().face_value()).max(),
            }
        }))
    }

    /// The first difference between two hands. Hands from one deck always have one.
    pub(crate) fn tie_break(&self, other: &Self) -> Option<TieBreak> {
        let mut suits = SUITS.into_iter().zip(self.0.iter().zip(&other.0));
        let (suit, (ours, theirs)) = suits.find(|(_, (ours, theirs))| ours != theirs)?;
        Some(if ours.cards == theirs.cards {
            TieBreak::Highest(suit)
        } else {
            TieBreak::More(suit)
        })
    }
}

impl fmt::Display for TieBreak {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            TieBreak::More(suit) => write!(f, "The tie goes to the hand with more {suit:?}"),
            TieBreak::Highest(suit) => write!(f, "The tie goes to the highest card in {suit:?}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;
    use crate::rules::card::cards;

    fn bonus(cards: &[Card]) -> u32 {
        let combinations = best_combinations(cards);
        combinations.iter().map(|found| found.kind.points()).sum()
    }

    /// The rule without cleverness: the lowest card joins no combination, or any that it can.
    fn bonus_by_trying_everything(values: &[u32]) -> u32 {
        let Some(&low) = values.first() else { return 0 };
        let straight: Vec<_> = (low..low + 5).collect();
        let choices = [
            (0, vec![low]),
            (10, vec![low; 2]),
            (20, vec![low; 3]),
            (40, straight),
        ];
        let outcomes = choices.into_iter().filter_map(|(points, taken)| {
            let mut rest = values.to_vec();
            for value in taken {
                rest.remove(rest.iter().position(|&held| held == value)?);
            }
            Some(points + bonus_by_trying_everything(&rest))
        });
        outcomes.max().unwrap()
    }

    #[test]
    fn hands_score_their_sum_and_their_best_split() {
        for (hand, sum, extra) in [
            ("5h 4h 5s Qd 4c", 30, 20),
            ("9h 9s 9d 9c 2h", 38, 20),
            ("9h 9s 9d 2c 2h", 31, 30),
            ("Ah 2s 3d 4c 5h", 15, 40),
            ("9h Ts Jd Qc Kh", 55, 40),
            ("Th Js Qd Kc Ah", 47, 0),
            ("2h 2s 3d 4c 5h 6h 7h", 29, 50),
            ("2h 2s 2d 3h 3s 3d 4h 4s 5h 5s 6h", 39, 60),
        ] {
            let hand = cards(hand);
            assert_eq!((face_value(&hand), bonus(&hand)), (sum, extra), "{hand:?}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), cases: 256, ..ProptestConfig::default() })]

        #[test]
        fn no_split_earns_more(hand in prop::sample::subsequence(cards(
            "Ah As Ad 2h 2s 2d 2c 3h 3s 3d 4h 4s 4d 5h 5s 5d 5c 6h 6s 7h 8h 9h Th Jh Qh Kh"
        ), 1..=14)) {
            let values: Vec<_> = hand.iter().map(|card| card.rank().face_value()).collect();
            prop_assert_eq!(bonus(&hand), bonus_by_trying_everything(&values));

            let used: Vec<_> = best_combinations(&hand).into_iter().flat_map(|c| c.cards).collect();
            prop_assert_eq!(used.iter().collect::<BTreeSet<_>>().len(), used.len());
        }
    }
}
