//! `umpire draw report`: enters, corrects or clears one match's result.

use tonic::Status;
use umpire_kit::Name;
use umpire_proto::draw::v1::{
    ClearResultRequest, Draw, ReportResultRequest, Slot, draw_service_client::DrawServiceClient,
};

use super::{GAME, fetch, text};
use crate::terminal::{Client, Screen, saved_token};

/// Enter, correct or clear a match's result
#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("outcome").required(true),
    override_usage = "umpire draw report [OPTIONS] <ID> <MATCH> <WINNER|--both-absent|--clear>"
)]
pub(super) struct Args {
    /// The draw's id
    id: String,

    /// The match's number, as `show` prints it
    #[arg(value_name = "MATCH")]
    number: u32,

    /// The winner's name or seed
    #[arg(group = "outcome")]
    winner: Option<String>,

    /// The score, the first-named entrant's figure first
    #[arg(long, requires = "winner", conflicts_with_all = ["both_absent", "clear"])]
    score: Option<String>,

    /// The loser did not play
    #[arg(long, conflicts_with_all = ["both_absent", "clear"])]
    walkover: bool,

    /// Neither entrant came, so their next opponent goes through
    #[arg(long, group = "outcome")]
    both_absent: bool,

    /// Take the result away
    #[arg(long, group = "outcome")]
    clear: bool,

    /// Also clear the played matches that depend on the old result
    #[arg(long)]
    cascade: bool,

    /// The draw's token, if it was made somewhere else
    #[arg(long, env = "UMPIRE_TOKEN", hide_env_values = true)]
    token: Option<String>,
}

pub(super) async fn run(args: Args, client: &Client, screen: Screen) -> anyhow::Result<()> {
    let client = client.with_token(&args.token.map_or_else(|| saved_token(GAME, &args.id), Ok)?);
    let before = fetch(&client, &args.id).await?;
    let after = if args.clear {
        let request = ClearResultRequest {
            draw_id: args.id,
            r#match: args.number,
            cascade: args.cascade,
            ..Default::default()
        };
        let reply = client
            .call(DrawServiceClient::clear_result, request)
            .await?;
        screen.json(&reply)?;
        reply.draw
    } else {
        let request = ReportResultRequest {
            draw_id: args.id,
            r#match: args.number,
            winner_seed: args
                .winner
                .map_or(Ok(0), |winner| seed_of(&winner, &before, args.number))?,
            both_absent: args.both_absent,
            walkover: args.walkover,
            score: args.score.unwrap_or_default(),
            cascade: args.cascade,
            ..Default::default()
        };
        let reply = client
            .call(DrawServiceClient::report_result, request)
            .await?;
        screen.json(&reply)?;
        reply.draw
    };

    let mut after = after.unwrap_or_default();
    after.matches.retain(|tie| {
        let old = before.matches.get(tie.number as usize - 1);
        tie.number == args.number || old != Some(tie)
    });
    text::changes(&after).try_for_each(|line| screen.line(line))
}

/// A name comes before a seed, for entrants who go by their bib numbers.
fn seed_of(winner: &str, draw: &Draw, number: u32) -> Result<u32, Status> {
    let tie = draw
        .matches
        .iter()
        .find(|tie| tie.number == number)
        .ok_or_else(|| {
            Status::not_found(format!(
                "there is no match {number}: they run from 1 to {}",
                draw.match_count
            ))
        })?;
    let wanted = Name::new(winner).ok();
    let named = |slot: &&Slot| wanted.is_some() && Name::new(&slot.name).ok() == wanted;
    let seed = tie.slots.iter().find(named).map(|slot| slot.seed);
    seed.or(winner.parse().ok()).ok_or_else(|| {
        Status::invalid_argument(format!(
            "{winner:?} is not in match {number}, which is {}",
            text::pairing(tie)
        ))
    })
}
