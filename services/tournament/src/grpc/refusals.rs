//! Words the rules' refusals as gRPC statuses.

use tonic::Status;
use umpire_kit::error;

use crate::rules::Refusal;

impl From<Refusal> for Status {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::NoSuchTeam { asked, .. } => error::not_found("team", asked, refusal),
            Refusal::NoSuchRound { asked, .. } => error::not_found("round", asked, refusal),
            Refusal::NoSuchMatch { asked, .. } => error::not_found("match", asked, refusal),
            Refusal::WrongNumberOfScores { .. } => error::invalid("team_scores", refusal),
        }
    }
}
