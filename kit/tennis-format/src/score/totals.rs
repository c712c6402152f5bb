//! The sets and games that a result adds to a table.

use super::{Reading, Set, sets_won, unchecked};
use crate::{Format, Race, Side, Sides, Tally};

/// Each side's sets and games in one match. A match tiebreak is one set and one game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    /// The sets won.
    pub sets: Sides<u32>,
    /// The games won; in other sports, the points or goals.
    pub games: Sides<u32>,
}

impl Totals {
    /// What a walkover counts as, so that nobody is worse off for an opponent who did not come.
    ///
    /// With a `format`, that is every game to `winner`. With none it is 6-0 6-0 if most of the
    /// event's `played` scores look like tennis, and otherwise the largest leads among them.
    pub fn widest_win<'a>(
        winner: Side,
        format: Option<&Format>,
        played: impl IntoIterator<Item = &'a Reading>,
    ) -> Self {
        if format.is_some() {
            return Self::completed(&[], winner, format);
        }
        let (mut widest, mut tennis, mut others) = (Self::default(), 0, 0);
        for reading in played.into_iter().filter(|it| !it.sets().is_empty()) {
            if unchecked::look_like_tennis(reading.sets()) {
                tennis += 1;
            } else {
                others += 1;
            }
            let lead = |Sides([one, two]): Sides<u32>| one.abs_diff(two);
            widest.sets[winner] = widest.sets[winner].max(lead(reading.totals().sets));
            widest.games[winner] = widest.games[winner].max(lead(reading.totals().games));
        }
        if tennis > others {
            Self::completed(&[], winner, None)
        } else {
            widest
        }
    }

    pub(super) fn of(sets: &[Set]) -> Self {
        let games = |side| sets.iter().map(|set| u32::from(set.games[side])).sum();
        Self {
            sets: Sides(sets_won(sets).0.map(u32::from)),
            games: Sides::from_fn(games),
        }
    }

    /// As though `winner` had won every point after `played`.
    pub(super) fn completed(played: &[Set], winner: Side, format: Option<&Format>) -> Self {
        let mut sets = played.to_vec();
        let mut open = sets.pop_if(|set| set.winner.is_none());
        let sets_to_win = format.map_or_else(|| guess_sets_to_win(played), Format::sets_to_win);
        while sets_won(&sets)[winner] < sets_to_win {
            let mut set = open.take().unwrap_or_default();
            let race = match format {
                Some(format) => format.set(sets.len()).games,
                None if set.match_tiebreak => Race::by_one(1),
                None => unchecked::race_for(set.games, &sets),
            };
            let needed = race.needed_against(set.games[winner.other()]);
            set.games[winner] = set.games[winner].max(needed);
            set.winner = Some(winner);
            sets.push(set);
        }
        Self::of(&sets)
    }
}

/// The fewest for which a match with these sets is not over. Tennis is taken to need at least two.
fn guess_sets_to_win(played: &[Set]) -> u16 {
    let won: Tally = sets_won(played);
    let fewest = won.0[0].max(won.0[1]) + 1;
    if played.is_empty() || unchecked::look_like_tennis(played) {
        fewest.max(2)
    } else {
        fewest
    }
}
