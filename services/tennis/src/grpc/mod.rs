//! The gRPC services. They translate; the rules decide, and the journal does the rest.

mod draw_matches;
mod lists;
mod public;
mod requests;

use tonic::{Response, Status};
use umpire_kit::{Game, Journal, Snapshot};
use umpire_proto::tennis::v1::Scoreboard;

pub(crate) use self::{draw_matches::DrawMatches, public::Tennis};
use crate::{
    rules::{Command, Match},
    stored,
};

type Reply<M> = Result<Response<M>, Status>;

/// The message that describes a game's version. It is built once, however many ask.
pub(crate) fn current<G: Game<Update: Clone>>(game: &Snapshot<G>) -> G::Update {
    G::Update::clone(game.update())
}

/// Runs a command on a match. One that could not be read is refused after the token is checked.
async fn run(
    matches: &Journal<Match>,
    envelope: umpire_kit::Command,
    command: Result<Command, Status>,
) -> Result<Option<Scoreboard>, Status> {
    let decide = |game: &Snapshot<Match>| {
        let event = game.decide(command.clone()?).map_err(requests::refused)?;
        Ok(event.map(stored::encode))
    };
    matches
        .command(envelope, decide, |game, _| Some(current(game)))
        .await
}
