//! Makes the bracket's calls to the source, for one tournament.

use std::{fmt, time::Duration};

use tonic::Status;
use umpire_kit::knockout::Shape;

use super::{
    Source,
    bracket::{Answer, Call, Entrant},
    retry::with_backoff,
};

/// How long a call may keep failing: enough for the tournament service to be restarted.
const RETRY_PERIOD: Duration = Duration::from_secs(10);

pub(super) struct Client<S> {
    pub(super) source: S,
    pub(super) shape: Shape,
    pub(super) tournament: i32,
}

impl<S: Source> Client<S> {
    pub(super) async fn make(&self, call: Call) -> Result<Answer, Status> {
        let what = fmt::from_fn(|f| self.describe(&call, f));
        with_backoff(RETRY_PERIOD, what, || self.attempt(&call)).await
    }

    async fn attempt(&self, call: &Call) -> Result<Answer, Status> {
        let Self {
            source,
            shape,
            tournament,
        } = self;
        Ok(match *call {
            Call::Team { slot, id } => {
                let team = source.team(*tournament, id).await?;
                Answer::Team {
                    slot,
                    entrant: Entrant { id, team },
                }
            }
            Call::MatchScore { position } => {
                let (round, number) = shape.locate(position);
                let score = source
                    .match_score(*tournament, round as i32, number as i32)
                    .await?;
                Answer::MatchScore { position, score }
            }
            Call::Winner {
                position,
                ref team_scores,
                match_score,
            } => {
                let score = source.winner(*tournament, team_scores, match_score).await?;
                Answer::Winner { position, score }
            }
        })
    }

    fn describe(&self, call: &Call, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (wanted, position) = match *call {
            Call::Team { id, .. } => return write!(f, "get team {id}"),
            Call::MatchScore { position } => ("score", position),
            Call::Winner { position, .. } => ("winner", position),
        };
        let (round, number) = self.shape.locate(position);
        write!(f, "get the {wanted} of match {number} in round {round}")
    }
}
