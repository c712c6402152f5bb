//! When a game, a tiebreak or a set is won.

use crate::{Race, Side, Sides, Tally};

impl Race {
    /// The least that wins against a side that has `losers`.
    pub(crate) fn needed_against(self, losers: u16) -> u16 {
        let by_two = self.target.max(losers.saturating_add(2));
        self.decider.map_or(by_two, |all| by_two.min(all + 1))
    }
}

impl Tally {
    /// The side that has won `race`, if one has.
    #[inline]
    pub fn winner(self, race: Race) -> Option<Side> {
        let leader = self.leader()?;
        let (most, least) = (self[leader], self[leader.other()]);
        let won = (most >= race.target && most - least >= 2) || race.decider == Some(least);
        won.then_some(leader)
    }

    /// Whether the next one wins `race` for either side.
    #[inline]
    pub fn is_decider(self, race: Race) -> bool {
        race.decider.is_some_and(|all| self == Sides([all, all]))
    }

    /// Whether `race` can stand here, finished or not, without having ended earlier.
    pub fn is_reachable(self, race: Race) -> bool {
        let [one, two] = self.0;
        let (most, least) = (one.max(two), one.min(two));
        (most <= race.target || most - least <= 2)
            && race
                .decider
                .is_none_or(|all| least <= all && most <= all + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exactly_the_tallies_that_play_can_get_to_are_reachable() {
        for target in 1..=7 {
            for decider in [None, Some(target - 1), Some(target), Some(target + 3)] {
                let race = Race { target, decider };
                let mut reached = vec![Tally::LOVE];
                for tally in (0..14).flat_map(|a| (0..14).map(move |b| Sides([a, b]))) {
                    assert_eq!(
                        tally.is_reachable(race),
                        reached.contains(&tally),
                        "{race:?} {tally}"
                    );
                    if reached.contains(&tally) && tally.winner(race).is_none() {
                        reached.extend(Side::BOTH.map(|side| tally.plus_one(side)));
                    }
                }
            }
        }
    }
}
