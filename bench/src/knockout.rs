//! RunKnockout: how near it comes to the least time that its delays allow, and its speed with none.

mod scheduling;
mod script;
mod throughput;

use anyhow::{Context, Result, ensure};
use tonic::transport::Channel;
use umpire_proto::coordinator::v1::{
    RunKnockoutRequest, coordinator_service_client::CoordinatorServiceClient,
    run_knockout_response::Event,
};

use crate::frame::{Bench, Line};

pub(crate) async fn run(bench: &Bench) -> Result<Vec<Line>> {
    let mut lines = scheduling::run(bench).await?;
    lines.extend(throughput::run(bench).await?);
    Ok(lines)
}

/// A knockout of two teams to a match, as its stream told it.
struct Played {
    tournament_id: Option<i32>,
    /// The id of each match's winner, by round and number.
    winners: Vec<Vec<Option<i32>>>,
}

async fn play(channel: Channel, request: RunKnockoutRequest) -> Result<Played> {
    let teams = request.number_of_teams as usize;
    let mut winners: Vec<_> = (1..=teams.ilog2())
        .map(|round| vec![None; teams >> round])
        .collect();
    let mut events = CoordinatorServiceClient::new(channel)
        .run_knockout(request)
        .await?
        .into_inner();
    loop {
        match events
            .message()
            .await?
            .context("the stream ended early")?
            .event
        {
            Some(Event::MatchCompleted(result)) => {
                let winner = &mut winners[result.round() as usize][result.r#match() as usize];
                ensure!(winner.is_none(), "a match was decided twice");
                *winner = result.winner.and_then(|team| team.team_id);
            }
            Some(Event::Finished(finished)) => {
                ensure!(
                    winners.iter().flatten().all(Option::is_some),
                    "a match was not decided"
                );
                return Ok(Played {
                    tournament_id: finished.tournament_id,
                    winners,
                });
            }
            _ => {}
        }
    }
}
