//! The gRPC services. They translate; the rules decide, and the journal does the rest.

mod draw_matches;
mod lists;
mod public;
mod requests;

use tonic::{Response, Status};
use umpire_kit::{Actor, Game, Journal, Snapshot, error};
use umpire_proto::tennis::v1::Scoreboard;

pub(crate) use self::{draw_matches::DrawMatches, public::Tennis};
use crate::{
    rules::{Command, Match},
    stored::{self, SCORER_EVENTS},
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
    let decide = |game: &Snapshot<Match>, role: &Role| {
        let event = game.decide(command.clone()?).map_err(requests::refused)?;
        if *role == Role::Scorer && game.version() >= SCORER_EVENTS {
            return Err(error::exhausted(format_args!(
                "a match takes up to {SCORER_EVENTS} events, and this one is full: start a new one"
            )));
        }
        Ok(event.map(stored::encode))
    };
    matches
        .command_as(envelope, Role::of, decide, |game, _, _| Some(current(game)))
        .await
}

#[derive(PartialEq)]
enum Role {
    Scorer,
    Draw,
}

impl Role {
    fn of(game: &Snapshot<Match>, actor: Actor) -> Option<Self> {
        match (actor, game.reissue()) {
            (Actor::Internal, _) => Some(Self::Draw),
            (Actor::Owner, None) => Some(Self::Scorer),
            (Actor::Guest(token), Some(reissue)) if token == reissue.token => Some(Self::Scorer),
            _ => None,
        }
    }
}
