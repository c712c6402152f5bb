//! Exact hold'em equity, by ranking every hand on every board that can still come.

use std::ops::RangeInclusive;

use super::{
    card::Card,
    evaluator::{Evaluator, Partial, Strength},
    misdeal::{self, Misdeal},
};

const PLAYERS: RangeInclusive<usize> = 2..=10;
const BOARD: usize = 5;

/// Known hole cards and the board so far.
pub struct Matchup {
    hands: Vec<Partial>,
    board: Partial,
    to_come: usize,
    unseen: Vec<Partial>,
}

/// How one hand fares over all the boards.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Odds {
    /// The boards on which the hand takes the whole pot, half of it, a third, and so on.
    pots_shared_by: [u32; *PLAYERS.end()],
}

/// How all the hands fare.
#[derive(Debug)]
pub struct Equities {
    /// How many boards can come.
    pub boards: u32,
    /// In the order of the hands.
    pub odds: Vec<Odds>,
}

impl Matchup {
    /// Checks the cards. `dead` ones are known to be out of play.
    pub fn new(hands: &[Vec<Card>], board: &[Card], dead: &[Card]) -> Result<Self, Misdeal> {
        misdeal::count("hands", hands.len(), PLAYERS, "hands")?;
        for (index, hand) in hands.iter().enumerate() {
            misdeal::count(misdeal::hand_field(index), hand.len(), 2..=2, "cards")?;
        }
        misdeal::count("board", board.len(), 0..=BOARD, "cards")?;
        let spare = 52 - 2 * hands.len() - BOARD;
        misdeal::count("dead", dead.len(), 0..=spare, "cards")?;
        let unseen = misdeal::rest_of_deck(hands, board, dead)?;
        Ok(Matchup {
            hands: hands.iter().map(|hand| Partial::of(hand)).collect(),
            board: Partial::of(board),
            to_come: BOARD - board.len(),
            unseen: unseen.chunks(1).map(Partial::of).collect(),
        })
    }

    /// Plays out every board, or gives `None` soon after `cancelled` turns true.
    pub fn equities(&self, cancelled: impl Fn() -> bool) -> Option<Equities> {
        let by_winners = match self.hands[..] {
            // With the number of hands known, the loop over them is unrolled.
            [first, second] => self.count([first, second], cancelled)?,
            _ => self.count(&self.hands, cancelled)?,
        };
        let mut odds = vec![Odds::default(); self.hands.len()];
        for (winners, boards) in by_winners.iter().enumerate() {
            for (hand, odds) in odds.iter_mut().enumerate() {
                if winners >> hand & 1 == 1 {
                    odds.pots_shared_by[winners.count_ones() as usize - 1] += boards;
                }
            }
        }
        let boards = by_winners.iter().sum();
        Some(Equities { boards, odds })
    }

    /// How many boards each set of [`winners`] takes.
    fn count(
        &self,
        hands: impl AsRef<[Partial]>,
        cancelled: impl Fn() -> bool,
    ) -> Option<Vec<u32>> {
        let evaluator = Evaluator::shared();
        let mut by_winners = vec![0; 1 << hands.as_ref().len()];
        let mut play = |board: Partial, rivers: &[Partial]| {
            for &river in rivers {
                by_winners[winners(evaluator, hands.as_ref(), board + river)] += 1;
            }
        };
        each_turn(
            self.board,
            self.to_come,
            &self.unseen,
            &mut play,
            &cancelled,
        )?;
        Some(by_winners)
    }
}

impl Odds {
    /// The boards on which the hand wins alone.
    pub fn wins(&self) -> u32 {
        self.pots_shared_by[0]
    }

    /// The boards on which it splits the pot.
    pub fn ties(&self) -> u32 {
        self.pots_shared_by[1..].iter().sum()
    }

    /// Its share of the pot, from 0 to 1.
    pub fn equity(&self, boards: u32) -> f64 {
        let pots = self.pots_shared_by.iter().zip(1..);
        let won: f64 = pots
            .map(|(&pots, ways)| f64::from(pots) / f64::from(ways))
            .sum();
        won / f64::from(boards)
    }
}

/// A bit for each hand that is best on this board.
#[inline]
fn winners(evaluator: &Evaluator, hands: &[Partial], board: Partial) -> usize {
    let (mut best, mut winners) = (Strength::default(), 0);
    for (index, &hand) in hands.iter().enumerate() {
        let strength = evaluator.strength_of(board + hand);
        winners = if strength > best { 0 } else { winners };
        winners |= usize::from(strength >= best) << index;
        best = best.max(strength);
    }
    winners
}

/// Plays each board that lacks only its last card, with the cards that can complete it.
fn each_turn(
    board: Partial,
    to_come: usize,
    unseen: &[Partial],
    play: &mut impl FnMut(Partial, &[Partial]),
    cancelled: &impl Fn() -> bool,
) -> Option<()> {
    match to_come {
        0 => play(board, &[Partial::default()]),
        1 => play(board, unseen),
        _ if cancelled() => return None,
        _ => {
            for (index, &card) in unseen.iter().enumerate() {
                let later = &unseen[index + 1..];
                each_turn(board + card, to_come - 1, later, play, cancelled)?;
            }
        }
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::card::cards;

    fn matchup(hands: &[&str], board: &str, dead: &str) -> Matchup {
        let hands: Vec<_> = hands.iter().map(|hand| cards(hand)).collect();
        Matchup::new(&hands, &cards(board), &cards(dead)).unwrap()
    }

    fn check(matchup: Matchup, boards: u32, wins_and_ties: &[(u32, u32)]) {
        let found = matchup.equities(|| false).unwrap();
        let counts: Vec<_> = found.odds.iter().map(|o| (o.wins(), o.ties())).collect();
        assert_eq!((found.boards, &counts[..]), (boards, wins_and_ties));
        let total: f64 = found.odds.iter().map(|odds| odds.equity(boards)).sum();
        assert!((total - 1.0).abs() < 1e-12);
    }

    #[test]
    fn a_draw_wins_with_its_outs() {
        // Seven hearts make the flush without filling up the set.
        let hands = ["Ah Kh", "Qs Qd"];
        check(matchup(&hands, "Qh 7h 2c 3s", ""), 44, &[(7, 0), (37, 0)]);
        check(
            matchup(&hands, "Qh 7h 2c 3s", "4h 9c"),
            42,
            &[(6, 0), (36, 0)],
        );
    }

    #[test]
    fn a_board_that_plays_splits_the_pot() {
        let royal = matchup(&["2c 2d", "3c 3d", "4c 4d"], "Ah Kh Qh Jh Th", "");
        check(royal, 1, &[(0, 1); 3]);
    }

    #[test]
    fn a_caller_that_left_stops_the_count() {
        assert!(
            matchup(&["Ah As", "Kd Kc"], "", "")
                .equities(|| true)
                .is_none()
        );
    }
}
