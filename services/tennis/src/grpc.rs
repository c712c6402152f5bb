//! The gRPC services. They translate; the rules decide, and the journal does the rest.

mod changes;
mod channels;
mod idle;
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
    stored::{SCORER_EVENTS, encode},
};

/// The message that describes a game's version. It is built once, however many ask.
fn current<G: Game<Update: Clone>>(game: &Snapshot<G>) -> G::Update {
    G::Update::clone(game.update())
}

/// Runs a scorer's command: the token is checked, then the request, the version and the rules.
async fn run(
    matches: &Journal<Match>,
    envelope: umpire_kit::Command,
    command: Result<Command, Status>,
) -> Result<Option<Scoreboard>, Status> {
    let admit = |game: &Snapshot<Match>, actor| is_scorer(game, actor).then_some(());
    let command = match command {
        Ok(command) => command,
        Err(bad_request) => {
            let check = |game: &Snapshot<Match>, actor| {
                admit(game, actor).ok_or_else(|| actor.refused(Match::NOUN))
            };
            (matches.read_as(&envelope.id, envelope.caller, check)).await??;
            return Err(bad_request);
        }
    };
    let decide = |game: &Snapshot<Match>, (): &()| {
        let event = game.decide(command.clone()).map_err(refusals::status)?;
        if game.version() >= SCORER_EVENTS {
            return Err(refusals::too_many_events());
        }
        Ok(event.map(encode::event))
    };
    matches
        .command_as(envelope, admit, decide, |game, _, _| Some(current(game)))
        .await
}

fn is_scorer(game: &Match, actor: Actor) -> bool {
    match (actor, game.reissue()) {
        (Actor::Internal, _) | (Actor::Owner, None) => true,
        (Actor::Guest(token), Some(reissue)) => token == reissue.token,
        _ => false,
    }
}
