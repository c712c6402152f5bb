//! Parses requests into the rules' types.

use tonic::Status;
use umpire_kit::{
    error,
    knockout::{Shape, max_delay},
};
use umpire_proto::tournament::v1::{CreateTournamentRequest, GetWinnerRequest};

use crate::rules::Score;

/// Checks a new tournament's settings, and returns its shape.
pub(super) fn shape(request: &CreateTournamentRequest) -> Result<Shape, Status> {
    let shape = Shape::new(request.number_of_teams, request.teams_per_match)?;
    max_delay(request.max_delay_ms)?;
    Ok(shape)
}

/// The teams' scores, and the match's.
pub(super) fn scores(request: &GetWinnerRequest) -> Result<(Vec<Score>, Score), Status> {
    let match_score = error::required("match_score", request.match_score)?;
    let match_score = score("match_score", match_score)?;
    let team_scores = (request.team_scores.iter()).map(|&number| score("team_scores", number));
    Ok((team_scores.collect::<Result<_, _>>()?, match_score))
}

fn score(field: &str, number: i32) -> Result<Score, Status> {
    Score::try_from(number).map_err(|problem| error::invalid(field, problem))
}
