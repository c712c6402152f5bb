//! A simulated tournament: who plays, what they score, and which score wins.

mod generator;
mod words;

use std::ops::Range;

use generator::Generator;
use umpire_core::knockout::Shape;

/// Every team and match of a tournament, in constant space.
#[derive(Clone, Copy)]
pub(crate) struct Tournament {
    shape: Shape,
    generator: Generator,
}

pub(crate) struct Team {
    pub(crate) name: String,
    pub(crate) score: Score,
}

/// A whole number from 0 to 100.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Score(u8);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("there is no team {asked}: team ids run from 0 to {last}")]
    NoSuchTeam { asked: i32, last: usize },
    #[error("there is no round {asked}: rounds run from 0 to {last}")]
    NoSuchRound { asked: i32, last: usize },
    #[error("there is no match {asked} in round {round}: its matches run from 0 to {last}")]
    NoSuchMatch {
        asked: i32,
        round: usize,
        last: usize,
    },
    #[error("a match of this tournament has {wanted} teams: send {wanted} scores, not {sent}")]
    WrongNumberOfScores { wanted: usize, sent: usize },
}

#[derive(Debug, thiserror::Error)]
#[error("scores run from 0 to {max}, not {0}", max = Score::MAX)]
pub(crate) struct BadScore(i32);

impl Tournament {
    pub(crate) fn new(shape: Shape, seed: u64) -> Self {
        Self {
            shape,
            generator: Generator { seed },
        }
    }

    /// The team ids of each first-round match.
    pub(crate) fn first_round(self) -> impl Iterator<Item = Range<usize>> {
        self.shape
            .round(0)
            .map(move |position| self.shape.slots(position))
    }

    pub(crate) fn team(&self, id: i32) -> Result<Team, Refusal> {
        let team = index(id, self.shape.teams())
            .map_err(|last| Refusal::NoSuchTeam { asked: id, last })?;
        Ok(Team {
            name: self.generator.team_name(team),
            score: self.generator.team_score(team),
        })
    }

    pub(crate) fn match_score(&self, round: i32, number: i32) -> Result<Score, Refusal> {
        let round = index(round, self.shape.rounds())
            .map_err(|last| Refusal::NoSuchRound { asked: round, last })?;
        let matches = self.shape.round(round);
        let number = index(number, matches.len()).map_err(|last| Refusal::NoSuchMatch {
            asked: number,
            round,
            last,
        })?;
        Ok(self.generator.match_score(matches.start + number))
    }

    /// The score closest to the match's, and of two equally close the first.
    pub(crate) fn winner(
        &self,
        team_scores: &[Score],
        match_score: Score,
    ) -> Result<Score, Refusal> {
        let (wanted, sent) = (self.shape.teams_per_match(), team_scores.len());
        let closest = team_scores
            .iter()
            .min_by_key(|score| score.0.abs_diff(match_score.0));
        closest
            .copied()
            .filter(|_| sent == wanted)
            .ok_or(Refusal::WrongNumberOfScores { wanted, sent })
    }
}

/// `asked` as an index below `count`, or else the last one that there is.
fn index(asked: i32, count: usize) -> Result<usize, usize> {
    usize::try_from(asked)
        .ok()
        .filter(|&index| index < count)
        .ok_or(count - 1)
}

impl Score {
    const MAX: u8 = 100;

    fn wrapping(number: u64) -> Self {
        Self((number % (u64::from(Self::MAX) + 1)) as u8)
    }
}

impl TryFrom<i32> for Score {
    type Error = BadScore;

    fn try_from(number: i32) -> Result<Self, BadScore> {
        u8::try_from(number)
            .ok()
            .filter(|&score| score <= Self::MAX)
            .map(Self)
            .ok_or(BadScore(number))
    }
}

impl From<Score> for i32 {
    fn from(score: Score) -> Self {
        score.0.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn winner(team_scores: &[u8], match_score: u8) -> u8 {
        let teams = team_scores.len() as i32;
        let tournament = Tournament::new(Shape::new(teams, teams).unwrap(), 0);
        let team_scores: Vec<_> = team_scores.iter().copied().map(Score).collect();
        tournament
            .winner(&team_scores, Score(match_score))
            .unwrap()
            .0
    }

    #[test]
    fn the_closest_score_wins_and_the_first_of_two() {
        for (team_scores, match_score, expected) in [
            (&[8, 9][..], 67, 9),
            (&[40, 60], 50, 40),
            (&[60, 40], 50, 60),
            (&[100, 0], 0, 0),
            (&[7, 7], 100, 7),
            (&[90, 52, 48, 10], 50, 52),
        ] {
            assert_eq!(
                winner(team_scores, match_score),
                expected,
                "{team_scores:?} for {match_score}"
            );
        }
    }

    #[test]
    fn no_score_beats_the_winner() {
        let scores = || (0..=100).step_by(5);
        for (a, b, c) in
            scores().flat_map(|a| scores().flat_map(move |b| scores().map(move |c| (a, b, c))))
        {
            // Widen a circle round the match's score until it takes in a team.
            let within = |reach: u8| {
                [a, b, c]
                    .into_iter()
                    .find(|&score| (50 - reach..=50 + reach).contains(&score))
            };
            assert_eq!(Some(winner(&[a, b, c], 50)), (0..=50).find_map(within));
        }
    }
}
