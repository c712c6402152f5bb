//! What callers are told when the journal cannot serve a game.

use std::fmt::Display;

use tonic::{Code, Status};
use umpire_core::error;
use umpire_store::Error;

use crate::{Game, entry::Unreadable};

pub(crate) fn not_found<G: Game>(id: &str) -> Status {
    let noun = G::NOUN;
    error::not_found(noun, id, format_args!("there is no {noun} {id:?}"))
}

/// The store failed at something that concerns no one game.
pub(crate) fn failed<G: Game>(cause: &Error) -> Status {
    let kind = G::KIND;
    if let Error::Full(_) = cause {
        return error::exhausted(cause);
    }
    tracing::warn!(kind, %cause, "the store failed");
    metrics::counter!("umpire_store_failures_total", "kind" => kind).increment(1);
    if let Error::Damaged(_) = cause {
        let message =
            format_args!("the {kind} store is damaged ({cause}): see `umpire store check`");
        return error::plain(Code::DataLoss, "DAMAGED", message);
    }
    error::unavailable(format_args!("the {kind} store failed: {cause}"))
}

/// The store failed at the game `id`.
pub(crate) fn failed_at<G: Game>(id: &str, cause: &Error) -> Status {
    match cause {
        Error::Damaged(_) => damaged::<G>(id, format_args!("({cause})")),
        _ => failed::<G>(cause),
    }
}

pub(crate) fn unreadable<G: Game>(id: &str, position: u32, cause: &Unreadable) -> Status {
    let Unreadable::Newer = cause else {
        return damaged::<G>(id, format_args!("at entry {position} ({cause})"));
    };
    tracing::warn!(kind = G::KIND, id, position, "a game needs a later release");
    // This code makes a gateway try another replica, which may have been upgraded.
    let noun = G::NOUN;
    let message =
        format_args!("{noun} {id} was written by a later release of Umpire: upgrade this server");
    error::plain(Code::Unavailable, "NEWER_GAME", message)
}

fn damaged<G: Game>(id: &str, how: impl Display) -> Status {
    tracing::error!(kind = G::KIND, id, %how, "a game is damaged");
    let noun = G::NOUN;
    let message = format_args!("{noun} {id} is damaged {how}: restore it from a backup");
    error::plain(Code::DataLoss, "DAMAGED", message)
}

/// Resuming would join two different histories, so this has the code that a watcher gets for
/// resuming past the end.
pub(crate) fn restored<G: Game>(id: &str) -> Status {
    let noun = G::NOUN;
    let message = format_args!(
        "{noun} {id} has been restored to an earlier state: watch it again, with no after_version"
    );
    error::plain(Code::OutOfRange, "RESTORED", message)
}

pub(crate) fn contended<G: Game>(id: &str) -> Status {
    let noun = G::NOUN;
    error::unavailable(format_args!(
        "other servers keep changing {noun} {id} first: try again"
    ))
}
