//! Words the rules' refusals as gRPC statuses.

use tonic::Status;
use umpire_kit::error;

use crate::{
    rules::{BadScore, Refusal},
    stored::SCORER_EVENTS,
};

pub(super) fn status(refusal: Refusal) -> Status {
    let forbidden = |reason| error::forbidden(reason, &refusal);
    match &refusal {
        Refusal::Over => forbidden("MATCH_OVER"),
        Refusal::Voided => forbidden("MATCH_VOIDED"),
        Refusal::Overruled => forbidden("MATCH_OVERRULED"),
        Refusal::NothingToUndo => forbidden("NOTHING_TO_UNDO"),
        Refusal::AceByReceiver { .. } | Refusal::DoubleFaultByReceiver { .. } => {
            forbidden("WRONG_SERVER")
        }
        Refusal::WalkoverAfterStart => forbidden("MATCH_STARTED"),
        Refusal::NamedByDraw => forbidden("NAMED_BY_DRAW"),
        Refusal::UnknownPlayer { .. } => error::invalid("player", refusal),
        Refusal::Lineup(_) => error::invalid("name", refusal),
        Refusal::Score(BadScore::Set(..)) => error::invalid("score", refusal),
        Refusal::Score(BadScore::Game(..)) => error::invalid("game", refusal),
    }
}

pub(super) fn too_many_events() -> Status {
    error::exhausted(format_args!(
        "a match takes up to {SCORER_EVENTS} events, and this one is full: start a new one"
    ))
}
