//! The settings of a simulated knockout, which the tournament service and the coordinator both check.

use std::{iter, ops::Range, time::Duration};

/// The most teams in a knockout.
pub const MAX_TEAMS: usize = 262_144;
/// The most teams in one match.
pub const MAX_TEAMS_PER_MATCH: usize = 1024;
const MAX_DELAY_MS: i32 = 5000;

/// A bracket in which every match is full.
///
/// A match's *position* counts from 0 through all the rounds, and so does a *slot*, which is one
/// team's place in one match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    teams: usize,
    teams_per_match: usize,
}

/// Why there can be no such knockout.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct BadSetting {
    field: &'static str,
    reason: String,
}

impl Shape {
    /// Checks the two numbers, and suggests the nearest that would do.
    pub fn new(number_of_teams: i32, teams_per_match: i32) -> Result<Self, BadSetting> {
        let per_match = usize::try_from(teams_per_match).unwrap_or(0);
        if !(2..=MAX_TEAMS_PER_MATCH).contains(&per_match) {
            let reason = format!("a match has 2 to 1,024 teams, not {teams_per_match}");
            return Err(BadSetting {
                field: "teams_per_match",
                reason,
            });
        }
        let teams = usize::try_from(number_of_teams).unwrap_or(0);
        let sizes = || {
            iter::successors(Some(per_match), |size| Some(size * per_match))
                .take_while(|&size| size <= MAX_TEAMS)
        };
        let advice = match (
            sizes().take_while(|&size| size < teams).last(),
            sizes().find(|&size| size >= teams),
        ) {
            (_, Some(size)) if size == teams => {
                return Ok(Self {
                    teams,
                    teams_per_match: per_match,
                });
            }
            (Some(fewer), Some(more)) => format!("try {fewer} or {more}"),
            (Some(most), None) => format!("the most is {most}"),
            (None, _) => format!("the fewest is {per_match}"),
        };
        let noun = if teams == 1 { "team" } else { "teams" };
        let reason =
            format!("{number_of_teams} {noun} cannot play {per_match} to a match: {advice}");
        Err(BadSetting {
            field: "number_of_teams",
            reason,
        })
    }

    /// How many teams start.
    pub fn teams(self) -> usize {
        self.teams
    }

    /// How many teams meet in each match.
    pub fn teams_per_match(self) -> usize {
        self.teams_per_match
    }

    /// The number of rounds, the final included.
    pub fn rounds(self) -> usize {
        self.teams.ilog(self.teams_per_match) as usize
    }

    /// The number of matches in all rounds.
    pub fn matches(self) -> usize {
        self.matches_to_leave(1)
    }

    /// The positions of a round's matches. `round` is below [`Self::rounds`].
    pub fn round(self, round: usize) -> Range<usize> {
        let teams_left = self.teams / self.teams_per_match.pow(round as u32);
        self.matches_to_leave(teams_left)..self.matches_to_leave(teams_left / self.teams_per_match)
    }

    /// The round of the match at `position`, and its number within that round.
    pub fn locate(self, position: usize) -> (usize, usize) {
        let (mut round, mut number, mut width) = (0, position, self.teams / self.teams_per_match);
        while number >= width && width > 1 {
            (round, number, width) = (round + 1, number - width, width / self.teams_per_match);
        }
        (round, number)
    }

    /// The slots of the match at `position`.
    pub fn slots(self, position: usize) -> Range<usize> {
        position * self.teams_per_match..(position + 1) * self.teams_per_match
    }

    /// The slot that the winner of the match at `position` moves to, unless that was the final.
    pub fn next_slot(self, position: usize) -> Option<usize> {
        (position + 1 < self.matches()).then_some(self.teams + position)
    }

    /// Each match puts out all its teams but one.
    fn matches_to_leave(self, teams_left: usize) -> usize {
        (self.teams - teams_left) / (self.teams_per_match - 1)
    }
}

/// Checks `max_delay_ms`.
pub fn max_delay(milliseconds: i32) -> Result<Duration, BadSetting> {
    if !(0..=MAX_DELAY_MS).contains(&milliseconds) {
        let reason = format!("the delay is 0 to 5,000 ms, not {milliseconds}");
        return Err(BadSetting {
            field: "max_delay_ms",
            reason,
        });
    }
    Ok(Duration::from_millis(milliseconds.unsigned_abs().into()))
}

#[cfg(feature = "tonic")]
impl From<BadSetting> for tonic::Status {
    fn from(bad: BadSetting) -> Self {
        crate::error::invalid(bad.field, bad.reason)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_says_what_would_do() {
        for (teams, per_match, expected) in [
            (6, 2, "6 teams cannot play 2 to a match: try 4 or 8"),
            (10, 3, "10 teams cannot play 3 to a match: try 9 or 27"),
            (1, 2, "1 team cannot play 2 to a match: the fewest is 2"),
            (-4, 2, "-4 teams cannot play 2 to a match: the fewest is 2"),
            (
                524_288,
                2,
                "524288 teams cannot play 2 to a match: the most is 262144",
            ),
            (
                i32::MAX,
                1024,
                "2147483647 teams cannot play 1024 to a match: the most is 1024",
            ),
            (4, 1, "a match has 2 to 1,024 teams, not 1"),
            (1025, 1025, "a match has 2 to 1,024 teams, not 1025"),
            (4, i32::MIN, "a match has 2 to 1,024 teams, not -2147483648"),
        ] {
            assert_eq!(
                Shape::new(teams, per_match).unwrap_err().to_string(),
                expected
            );
        }
    }

    #[test]
    fn winners_move_to_the_match_that_the_contract_names() {
        for (teams, per_match, rounds, matches) in [
            (2, 2, 1, 1),
            (64, 2, 6, 63),
            (243, 3, 5, 121),
            (262_144, 512, 2, 513),
            (1024, 1024, 1, 1),
        ] {
            let shape = Shape::new(teams, per_match).unwrap();
            assert_eq!((shape.rounds(), shape.matches()), (rounds, matches));
            let k = shape.teams_per_match();
            for position in 0..matches {
                let (round, number) = shape.locate(position);
                assert_eq!(shape.round(round).nth(number), Some(position));
                let next = shape
                    .next_slot(position)
                    .map(|slot| (shape.locate(slot / k), slot % k));
                assert_eq!(
                    next,
                    (round + 1 < rounds).then_some(((round + 1, number / k), number % k))
                );
            }
        }
    }
}
