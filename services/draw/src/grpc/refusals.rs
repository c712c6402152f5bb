//! The status that each refusal of the rules becomes.

use tonic::Status;
use umpire_kit::error::{forbidden, invalid, not_found};

use crate::rules::Refusal;

impl From<Refusal> for Status {
    fn from(refusal: Refusal) -> Self {
        match &refusal {
            Refusal::EntrantCount { .. } => invalid("entrants", refusal),
            Refusal::TooManySeeded { .. } => invalid("seeded", refusal),
            Refusal::TooManyCourts => invalid("courts", refusal),
            Refusal::NameTaken { field, .. } => invalid(field, &refusal),
            Refusal::NotInMatch { .. } => invalid("winner_seed", refusal),
            Refusal::NoSuchMatch { number, .. } => not_found("match", number, &refusal),
            Refusal::NoSuchEntrant { seed, .. } => not_found("entrant", seed, &refusal),
            Refusal::NoSuchCourt(name) => not_found("court", name, &refusal),
            Refusal::Waiting(_) => forbidden("MATCH_WAITING", refusal),
            Refusal::Bye(_) => forbidden("MATCH_IS_BYE", refusal),
            Refusal::GivenAway(_) => forbidden("ENTRANT_WITHDRAWN", refusal),
            Refusal::Done(_) => forbidden("MATCH_DONE", refusal),
            Refusal::PlayedSince(_) => forbidden("PLAYED_SINCE", refusal),
            Refusal::EntrantsFixed => forbidden("ENTRANTS_FIXED", refusal),
            Refusal::Paused => forbidden("DRAW_PAUSED", refusal),
            Refusal::CourtClosed(_) => forbidden("COURT_CLOSED", refusal),
            Refusal::EntrantBusy { .. } => forbidden("ENTRANT_BUSY", refusal),
        }
    }
}
