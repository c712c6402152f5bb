//! `umpire poker equity`: each player's share of the pot, for hands or ranges.

mod text;

use anyhow::Context;
use futures::TryStreamExt;
use indicatif::{ProgressBar, ProgressFinish};
use tonic::Status;
use umpire_poker::{Card, Range};
use umpire_proto::poker::v1::{
    GetEquityRequest, GetEquityResponse, HeldCards, StreamEquityRequest, Variant,
    poker_service_client::PokerServiceClient,
};

use super::round::{Game, split};
use crate::terminal::{Client, Screen, loosely, note, safe};

const RANGES: &str = "\
A range is a list like \"QQ+, AK, T9s-65s:0.5\". Its parts may be:
  QQ  22+  99-55     pairs
  AK  AKs  AKo       two ranks: in any suits, suited, or offsuit
  A2s+  A5s-A2s      one high card, with a run of lower cards
  T9s-65s            a run with the same gap
  AhKh               one hand
  random  15%        every hand, or the best so many
  AK:0.5  AK:0       a weight; a later part overrides an earlier one";

/// The steps of the progress bar.
const STEPS: u64 = 100;

/// Work out each hand's or range's share of the pot
#[derive(clap::Args)]
#[command(after_help = RANGES)]
pub(super) struct Args {
    /// Each player's cards, as AhKh or "Ah Kh", or hold'em range, as QQ+,AK
    #[arg(required = true, value_name = "HAND")]
    players: Vec<String>,

    /// The community cards
    #[arg(long, value_name = "CARDS")]
    board: Option<String>,

    /// Cards that are out of play
    #[arg(long, value_name = "CARDS")]
    dead: Option<String>,

    /// The game whose rules apply
    #[arg(long, value_enum, value_parser = loosely::<Game>(), default_value = "holdem")]
    game: Game,

    /// Also show the equity of each starting hand in a range
    #[arg(long)]
    by_hand: bool,

    /// Also show the outs, and the equity after each card that can follow the flop or the turn
    #[arg(long, visible_alias = "outs")]
    by_next_card: bool,

    /// Estimate ranges from so many random deals [default: only if there are too many to count]
    #[arg(long, value_name = "N")]
    samples: Option<u32>,

    /// Choose the random deals
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl Args {
    pub(super) async fn run(self, client: &Client, screen: Screen) -> anyhow::Result<()> {
        let request = self.request()?;
        let reply = if request.ranges.is_empty() {
            let call = client.call(PokerServiceClient::get_equity, request.clone());
            call.await?
        } else {
            with_progress(client, request.clone()).await?
        };
        reply.notes.iter().for_each(|text| note(safe(text)));
        screen.json(&reply)?;
        screen.line(text::equities(&request, &reply))
    }

    /// Sends hands if all are known, and otherwise writes those that are as ranges of one.
    fn request(&self) -> Result<GetEquityRequest, Status> {
        let mut request = GetEquityRequest {
            board: split(self.board.as_deref()),
            dead: split(self.dead.as_deref()),
            variant: Variant::from(self.game).into(),
            samples: self.samples,
            seed: self.seed,
            by_hand: self.by_hand,
            by_next_card: self.by_next_card,
            ..Default::default()
        };
        let players = self.players.iter();
        if self.game == Game::Omaha || players.clone().all(|text| is_cards(text, 2)) {
            let hands = players.map(|text| split(Some(text)));
            request.hands = hands.map(|cards| HeldCards { cards }).collect();
        } else {
            request.ranges = players.map(|text| range(text)).collect::<Result<_, _>>()?;
        }
        Ok(request)
    }
}

fn is_cards(text: &str, count: usize) -> bool {
    let cards = split(Some(text));
    cards.len() == count && cards.iter().all(|card| card.parse::<Card>().is_ok())
}

fn range(text: &str) -> Result<String, Status> {
    if is_cards(text, 2) {
        Ok(split(Some(text)).concat())
    } else if is_cards(text, 4) && text.parse::<Range>().is_err() {
        let problem = format!("{text:?} has four cards: give 2, or add --game omaha");
        Err(Status::invalid_argument(problem))
    } else {
        Ok(text.to_owned())
    }
}

/// The bar is on stderr, and appears only if the work is long.
async fn with_progress(
    client: &Client,
    request: GetEquityRequest,
) -> anyhow::Result<GetEquityResponse> {
    let request = StreamEquityRequest {
        request: Some(request),
    };
    let updates = client.stream(PokerServiceClient::stream_equity, request);
    let mut updates = updates.await?;
    let bar = ProgressBar::new(STEPS).with_finish(ProgressFinish::AndClear);
    loop {
        let update = updates.try_next().await?;
        let update = update.context("the server stopped before it had an answer")?;
        match update.result {
            Some(result) => return Ok(result),
            None => bar.set_position((update.progress * STEPS as f64) as u64),
        }
    }
}
