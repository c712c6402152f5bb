//! Where a knockout's teams, scores and winners come from.

use tonic::Status;

/// The four calls of a tournament server. Teams' ids and scores mean nothing to the caller.
///
/// `UNAVAILABLE`, `DEADLINE_EXCEEDED` and `RESOURCE_EXHAUSTED` count as passing failures, and are
/// retried. Any other ends the knockout.
pub trait Source: Send + Sync + 'static {
    /// Makes the tournament that the source was set up for.
    fn create(&self) -> impl Future<Output = Result<Tournament, Status>> + Send;

    /// Fetches a team.
    fn team(&self, tournament: i32, id: i32) -> impl Future<Output = Result<Team, Status>> + Send;

    /// Fetches the score of a round's match.
    fn match_score(
        &self,
        tournament: i32,
        round: i32,
        number: i32,
    ) -> impl Future<Output = Result<i32, Status>> + Send;

    /// Asks which of `team_scores`, given in bracket order, wins.
    fn winner(
        &self,
        tournament: i32,
        team_scores: &[i32],
        match_score: i32,
    ) -> impl Future<Output = Result<i32, Status>> + Send;
}

/// A tournament that a source has made.
#[derive(Clone, Debug)]
pub struct Tournament {
    /// What the source knows it by.
    pub id: i32,
    /// The team ids of each first-round match, in bracket order.
    pub first_round: Vec<Vec<i32>>,
}

/// A team, as a source gives it.
#[derive(Clone, Debug)]
pub struct Team {
    /// Its name.
    pub name: String,
    /// What it brings to every match.
    pub score: i32,
}
