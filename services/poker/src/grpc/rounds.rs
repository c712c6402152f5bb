//! The calls that store nothing: Deal, Showdown and GetEquity.

use tonic::Status;
use umpire_kit::Pool;
use umpire_proto::poker::v1::*;

use super::fresh_seed;
use crate::{
    rules::{
        equity::{Matchup, Odds},
        showdown::Showdown,
        shuffle::Seed,
        variant::{Layout, Variant},
    },
    wire,
};

pub(super) const DEFAULT_CARDS_PER_HAND: u32 = 5;

pub(super) fn deal(request: &DealRequest) -> Result<DealResponse, Status> {
    let players = request.players as usize;
    let cards = request.cards_per_hand.unwrap_or(DEFAULT_CARDS_PER_HAND) as usize;
    let variant = Variant::simple(wire::scoring(request.scoring)?, cards, "players", players)?;
    let deck = request
        .seed
        .map_or_else(fresh_seed, Seed::repeatable)
        .shuffle([]);
    let layout = Layout::deal(variant, &deck, players);
    let result = result(&variant.show_down(&layout.hands, &[]));
    Ok(DealResponse {
        hands: result.hands,
        winners: result.winners,
        tie_break: result.tie_break,
    })
}

pub(super) fn showdown(request: &ShowdownRequest) -> Result<ShowdownResponse, Status> {
    let scoring = wire::scoring(request.scoring)?;
    let (hands, board) = (
        wire::hands(&request.hands)?,
        wire::cards("board", &request.board)?,
    );
    Ok(result(&Showdown::of(scoring, &hands, &board)?))
}

pub(super) async fn equity(
    pool: &Pool,
    request: &GetEquityRequest,
) -> Result<GetEquityResponse, Status> {
    let matchup = Matchup::new(
        &wire::hands(&request.hands)?,
        &wire::cards("board", &request.board)?,
        &wire::cards("dead", &request.dead)?,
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

fn result(showdown: &Showdown) -> ShowdownResponse {
    let placed = (1..).zip(&showdown.0).zip(showdown.places());
    let hands: Vec<_> = placed
        .map(|((seat, shown), place)| wire::scored_hand(seat, shown, place))
        .collect();
    let winners = hands.iter().filter(|hand| hand.place == 1);
    ShowdownResponse {
        winners: winners.map(|hand| hand.seat).collect(),
        tie_break: showdown.tie_break().map(Into::into),
        hands,
    }
}
