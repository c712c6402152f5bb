//! The calls that store nothing: Deal, Showdown and GetEquity.

use tonic::Status;
use umpire_kit::Pool;
use umpire_proto::poker::v1::*;

use crate::{
    grpc::{
        fresh_seed,
        requests::{self, DEFAULT_CARDS_PER_HAND},
    },
    rules::{
        equity::{Matchup, Odds},
        showdown::Showdown,
        shuffle::Seed,
        variant::{Layout, Variant},
    },
    view,
};

pub(super) fn deal(request: &DealRequest) -> Result<DealResponse, Status> {
    let players = request.players as usize;
    let cards = request.cards_per_hand.unwrap_or(DEFAULT_CARDS_PER_HAND) as usize;
    let variant = Variant::simple(
        requests::scoring(request.scoring)?,
        cards,
        "players",
        players,
    )?;
    let deck = request
        .seed
        .map_or_else(fresh_seed, Seed::repeatable)
        .shuffle([]);
    let layout = Layout::deal(variant, &deck, players);
    let result = view::showdown(&variant.show_down(&layout.hands, &[]));
    Ok(DealResponse {
        hands: result.hands,
        winners: result.winners,
        tie_break: result.tie_break,
    })
}

pub(super) fn showdown(request: &ShowdownRequest) -> Result<ShowdownResponse, Status> {
    let scoring = requests::scoring(request.scoring)?;
    let (hands, board) = (
        requests::hands(&request.hands)?,
        requests::cards("board", &request.board)?,
    );
    Ok(view::showdown(&Showdown::of(scoring, &hands, &board)?))
}

pub(super) async fn equity(
    pool: &Pool,
    request: &GetEquityRequest,
) -> Result<GetEquityResponse, Status> {
    let matchup = Matchup::new(
        &requests::hands(&request.hands)?,
        &requests::cards("board", &request.board)?,
        &requests::cards("dead", &request.dead)?,
    )?;
    let counted = pool.run(move |cancel| matchup.equities(|| cancel.is_cancelled()));
    let found = counted
        .await?
        .ok_or_else(|| Status::cancelled("the caller left"))?;
    Ok(GetEquityResponse {
        equities: found
            .odds
            .iter()
            .map(|odds| odds.equity(found.boards))
            .collect(),
        wins: found.odds.iter().map(Odds::wins).collect(),
        ties: found.odds.iter().map(Odds::ties).collect(),
        boards: found.boards,
    })
}
