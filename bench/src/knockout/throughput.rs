//! Knockouts with no delay, on `umpire serve`.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use tonic::transport::Channel;
use umpire_proto::{
    coordinator::v1::RunKnockoutRequest,
    tournament::v1::{
        GetMatchRequest, GetTeamRequest, tournament_service_client::TournamentServiceClient,
    },
};

use super::{Played, play};
use crate::frame::{Bench, Goal, Line, usage};

/// How many matches of each round are decided again here.
const CHECKED: usize = 8;

pub(super) async fn run(bench: &Bench) -> Result<Vec<Line>> {
    let sizes = bench.size([16_384, 262_144], [256, 1024]);
    let [[small, ..], [large, rate, cpu, memory]] = bench
        .alternate(sizes, async |&number_of_teams| {
            let server = bench.serve(&[]).await?;
            let channel = server.connect().await?;
            let request = RunKnockoutRequest {
                number_of_teams,
                teams_per_match: 2,
                ..Default::default()
            };
            let (began, cpu_before) = (Instant::now(), server.cpu()?);
            let played = play(channel.clone(), request).await?;
            let [time, cpu] = [began.elapsed(), server.cpu()? - cpu_before]
                .map(|time| time.as_secs_f64() / f64::from(number_of_teams - 1));
            check(channel, &played).await?;
            Ok([
                time * 1e6,
                time.recip(),
                cpu * 1e6,
                usage::peak_memory(server.pid)? / 1e6,
            ])
        })
        .await?;

    let work = format!("RunKnockout, {} teams, no delay", sizes[1]);
    Ok(vec![
        Line::new(&work, "µs a match", large)
            .beside(format!("{} teams", sizes[0]), small)
            .must(Goal::AtMost(1.3)),
        Line::new(&work, "matches/s", rate).aim(Goal::AtLeast(100_000.0)),
        Line::new(&work, "server CPU µs a match", cpu),
        Line::new(&work, "MB at the peak", memory).must(Goal::AtMost(300.0)),
    ])
}

async fn check(
    channel: Channel,
    Played {
        tournament_id,
        winners,
    }: &Played,
) -> Result<()> {
    let (mut client, tournament_id) = (TournamentServiceClient::new(channel), *tournament_id);
    for (round, results) in winners.iter().enumerate() {
        for number in (0..results.len()).step_by(results.len().div_ceil(CHECKED)) {
            let request = GetMatchRequest {
                tournament_id,
                round: Some(round as i32),
                r#match: Some(number as i32),
            };
            let target = client.get_match(request).await?.get_ref().score();
            let mut distances = Vec::new();
            for slot in [2 * number, 2 * number + 1] {
                let team_id = if round == 0 {
                    Some(slot as i32)
                } else {
                    winners[round - 1][slot]
                };
                let team = client
                    .get_team(GetTeamRequest {
                        tournament_id,
                        team_id,
                    })
                    .await?;
                distances.push((team.get_ref().score().abs_diff(target), team_id));
            }
            let (_, closest) = distances.into_iter().min().context("a match has teams")?;
            ensure!(
                results[number] == closest,
                "the wrong team won match {number} of round {round}"
            );
        }
    }
    Ok(())
}
