//! The gRPC services. They translate; the rules decide, and the journal does the rest.

mod channels;
mod internal;
mod lists;
mod public;
mod refusals;
mod requests;

use tonic::Status;
use umpire_kit::{Actor, Game, Journal, Snapshot};
use umpire_proto::tennis::v1::Scoreboard;

pub(crate) use self::{internal::DrawMatches, public::Tennis};
use crate::{
    rules::{Command, Match},
    stored::{self, SCORER_EVENTS},
};

/// The message that describes a game's version. It is built once, however many ask.
fn current<G: Game<Update: Clone>>(game: &Snapshot<G>) -> G::Update {
    G::Update::clone(game.update())
}

/// Runs a command on a match: the token is checked, then the request, the version and the rules.
async fn run(
    matches: &Journal<Match>,
    envelope: umpire_kit::Command,
    command: Result<Command, Status>,
) -> Result<Option<Scoreboard>, Status> {
    let command = match command {
        Ok(command) => command,
        Err(bad_request) => {
            let admit = |game: &Snapshot<Match>, actor| {
                Role::of(game, actor).ok_or_else(|| actor.refused(Match::NOUN))
            };
            (matches.read_as(&envelope.id, envelope.caller, admit)).await??;
            return Err(bad_request);
        }
    };
    let decide = |game: &Snapshot<Match>, role: &Role| {
        let event = game.decide(command.clone()).map_err(refusals::status)?;
        if *role == Role::Scorer && game.version() >= SCORER_EVENTS {
            return Err(refusals::too_many_events());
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
