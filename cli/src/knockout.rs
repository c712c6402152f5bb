//! `umpire knockout`.

mod classic;
mod progress;

use std::{num::NonZeroUsize, pin::pin};

use anyhow::{Context, bail};
use futures::{Stream, TryStreamExt};
use tonic::{Status, transport::Uri};
use umpire_coordinator::knockout::{self, DEFAULT_MAX_IN_FLIGHT};
use umpire_kit::knockout::{MAX_TEAMS_PER_MATCH, Shape};
use umpire_proto::coordinator::v1::{
    RunKnockoutRequest, RunKnockoutResponse, coordinator_service_client::CoordinatorServiceClient,
    run_knockout_response::Event,
};

use self::{classic::ClassicServer, progress::Progress};
use crate::terminal::{self, Prompt, Screen, safe};

const EXAMPLES: &str = "\
Examples:
  umpire knockout --teams 64 --per-match 2 --max-delay-ms 1000
  umpire knockout --teams 81 --per-match 3 --seed 7 --json
  umpire knockout --teams 1024 --per-match 4 --http http://localhost:8765";

/// Play a simulated knockout, and show its matches as they end.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// How many teams start: a power of --per-match, up to 262,144
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    teams: Option<i32>,

    /// How many teams meet in each match: 2 to 1,024
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    per_match: Option<i32>,

    /// The most calls to have going at once [default: 2048]
    #[arg(long, value_name = "M")]
    max_in_flight: Option<NonZeroUsize>,

    /// The same seed gives the same teams and results
    #[arg(long, conflicts_with = "http")]
    seed: Option<u64>,

    /// Delay each of the server's answers by a random time up to this, at most 5,000
    #[arg(long, value_name = "MS", default_value_t = 0, conflicts_with = "http")]
    max_delay_ms: i32,

    /// Coordinate from here, against any server of the classic HTTP routes, in place of --server
    #[arg(long, value_name = "URL", value_parser = terminal::server_url)]
    http: Option<Uri>,

    #[command(flatten)]
    terminal: terminal::Options,
}

pub(crate) async fn run(args: Args) -> anyhow::Result<()> {
    let screen = args.terminal.screen();
    let shape = ask_for_shape(args.teams, args.per_match).await?;

    if let Some(url) = &args.http {
        let server = ClassicServer::new(url, args.terminal.api_key(), shape)?;
        let max_in_flight =
            classic::within_open_file_limit(args.max_in_flight.unwrap_or(DEFAULT_MAX_IN_FLIGHT));
        return show(screen, shape, knockout::run(server, shape, max_in_flight)).await;
    }

    let client = args.terminal.connect().await?;
    let request = RunKnockoutRequest {
        number_of_teams: shape.teams() as i32,
        teams_per_match: shape.teams_per_match() as i32,
        seed: args.seed,
        max_delay_ms: args.max_delay_ms,
        max_in_flight: args
            .max_in_flight
            .map_or(0, |most| most.get().try_into().unwrap_or(i32::MAX)),
    };
    let events = client
        .stream(CoordinatorServiceClient::run_knockout, request)
        .await?
        .try_filter_map(async |message: RunKnockoutResponse| Ok(message.event));
    show(screen, shape, events).await
}

async fn ask_for_shape(teams: Option<i32>, per_match: Option<i32>) -> anyhow::Result<Shape> {
    let number = |answer: &str| answer.parse::<i32>().context("give a whole number");
    // The size of a match is asked first. Unless --teams was given, it is checked as if the
    // knockout had only one match.
    let shape = |per_match| Shape::new(teams.unwrap_or(per_match), per_match);
    let mut prompt = Prompt::default();
    let so_far = match per_match {
        None if (2..=MAX_TEAMS_PER_MATCH as i32).any(|size| shape(size).is_ok()) => {
            prompt
                .ask("Teams per match", |answer| {
                    anyhow::Ok(shape(number(answer)?)?)
                })
                .await?
        }
        // If no size of match fits --teams, there is nothing to ask: give the error for pairs.
        _ => shape(per_match.unwrap_or(2)).map_err(Status::from)?,
    };
    let per_match = so_far.teams_per_match() as i32;
    let whole = |answer: &str| anyhow::Ok(Shape::new(number(answer)?, per_match)?);
    prompt
        .given_or_ask(teams.and(Some(so_far)), "Number of teams", whole)
        .await
}

async fn show(
    screen: Screen,
    shape: Shape,
    events: impl Stream<Item = Result<Event, Status>>,
) -> anyhow::Result<()> {
    let mut events = pin!(events);
    let mut progress = Progress::new(screen, shape);
    while let Some(event) = events.try_next().await? {
        if screen.is_json() {
            screen.json(&RunKnockoutResponse {
                event: Some(event.clone()),
            })?;
        }
        match event {
            Event::Started(_) | Event::Created(_) => {}
            Event::MatchCompleted(result) => progress.record(&result)?,
            Event::Finished(finished) => {
                progress.finish()?;
                let name = safe(&finished.winner.unwrap_or_default().name);
                return screen.line(format_args!("{name} is the Winner."));
            }
        }
    }
    bail!("the server ended the knockout before its final")
}
