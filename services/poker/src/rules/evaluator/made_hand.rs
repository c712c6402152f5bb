//! The ranking of poker hands, stated plainly. The evaluator's tables are generated from it.

use std::{cmp::Reverse, fmt};

use crate::rules::card::Rank;

/// The kinds of poker hand, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Category {
    HighCard,
    Pair,
    TwoPair,
    ThreeOfAKind,
    Straight,
    Flush,
    FullHouse,
    FourOfAKind,
    StraightFlush,
}

/// Five cards without their suits. The derived order is poker's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct MadeHand {
    pub(crate) category: Category,
    /// Most significant first: `K K 4 4 A`, or `5 4 3 2 A`.
    pub(crate) ranks: [Rank; 5],
}

/// How many cards of each rank a hand holds, twos first.
pub(super) type Counts = [u8; 13];

impl MadeHand {
    /// The best hand among five to seven cards that hold no flush.
    pub(super) fn unsuited(counts: &Counts) -> Self {
        let count = |rank: &Rank| counts[rank.index()];
        let mut groups: Vec<Rank> = Rank::all().rev().filter(|rank| count(rank) > 0).collect();
        groups.sort_by_key(|rank| Reverse(count(rank)));

        let (first, second) = (groups[0], groups[1]);
        let (category, made): (_, &[Rank]) = match (count(&first), count(&second)) {
            (4, _) => (Category::FourOfAKind, &[first; 4]),
            (3, 2..) => (Category::FullHouse, &[first, first, first, second, second]),
            (3, _) => (Category::ThreeOfAKind, &[first; 3]),
            (2, 2) => (Category::TwoPair, &[first, first, second, second]),
            (2, _) => (Category::Pair, &[first; 2]),
            _ => (Category::HighCard, &[]),
        };
        let kickers = Rank::all()
            .rev()
            .filter(|rank| count(rank) > 0 && !made.contains(rank));
        let mut ranks = [Rank::TWO; 5];
        for (place, rank) in ranks.iter_mut().zip(made.iter().copied().chain(kickers)) {
            *place = rank;
        }

        let grouped = MadeHand { category, ranks };
        Self::straight(counts).map_or(grouped, |straight| straight.max(grouped))
    }

    /// The best hand among five to seven cards of one suit.
    pub(super) fn suited(counts: &Counts) -> Self {
        let MadeHand { category, ranks } = Self::unsuited(counts);
        let category = match category {
            Category::Straight => Category::StraightFlush,
            _ => Category::Flush,
        };
        MadeHand { category, ranks }
    }

    fn straight(counts: &Counts) -> Option<Self> {
        let run_from = |top: Rank| {
            let mut ranks = [top; 5];
            for place in 1..5 {
                ranks[place] = ranks[place - 1].next_down();
            }
            ranks
        };
        let held = |rank: &Rank| counts[rank.index()] > 0;
        let tops = Rank::all()
            .rev()
            .filter(|top| *top >= Rank::FIVE && held(top));
        let ranks = tops.map(run_from).find(|run| run.iter().all(held))?;
        let category = Category::Straight;
        Some(MadeHand { category, ranks })
    }
}

/// As a dealer would call it: "Two pair, kings and fours, ace kicker".
impl fmt::Display for MadeHand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b, c, d, e] = self.ranks.map(name);
        let [firsts, _, thirds, fourths, _] = self.ranks.map(plural);
        match self.category {
            Category::HighCard => write!(f, "High card, {a}, then {b}, {c}, {d} and {e}"),
            Category::Pair => write!(f, "Pair of {firsts}, {c}, {d} and {e} kickers"),
            Category::TwoPair => write!(f, "Two pair, {firsts} and {thirds}, {e} kicker"),
            Category::ThreeOfAKind => write!(f, "Three of a kind, {firsts}, {d} and {e} kickers"),
            Category::Straight => write!(f, "Straight, {a} high"),
            Category::Flush => write!(f, "Flush, {a} high, then {b}, {c}, {d} and {e}"),
            Category::FullHouse => write!(f, "Full house, {firsts} full of {fourths}"),
            Category::FourOfAKind => write!(f, "Four of a kind, {firsts}, {e} kicker"),
            Category::StraightFlush if self.ranks[0] == Rank::ACE => f.write_str("Royal flush"),
            Category::StraightFlush => write!(f, "Straight flush, {a} high"),
        }
    }
}

fn name(rank: Rank) -> &'static str {
    const NAMES: [&str; 13] = [
        "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen",
        "king", "ace",
    ];
    NAMES[rank.index()]
}

fn plural(rank: Rank) -> String {
    let ending = if rank == Rank::SIX { "es" } else { "s" };
    format!("{}{ending}", name(rank))
}
