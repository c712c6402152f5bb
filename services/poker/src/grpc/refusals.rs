//! The rules' refusals, as gRPC statuses.

use tonic::{Code, Status};
use umpire_kit::error;

use crate::rules::{misdeal::Misdeal, table::Refusal};

impl From<Misdeal> for Status {
    fn from(misdeal: Misdeal) -> Status {
        error::invalid(&misdeal.field, misdeal.problem)
    }
}

impl From<Refusal> for Status {
    fn from(refusal: Refusal) -> Status {
        let reason = match refusal {
            Refusal::NoSuchSeat { .. } | Refusal::SeatMissing => {
                return error::invalid("seat", refusal);
            }
            Refusal::NameTaken(_) => return error::invalid("name", refusal),
            Refusal::TokenUsed => return error::plain(Code::AlreadyExists, "TOKEN_USED", refusal),
            Refusal::NotYourSeat(_) | Refusal::TokenSpent => return error::denied(refusal),
            Refusal::TooManyTokens | Refusal::TooManyHands => return error::exhausted(refusal),
            Refusal::Closed => "TABLE_CLOSED",
            Refusal::SeatEmpty(_) => "SEAT_EMPTY",
            Refusal::SeatTaken(_) => "SEAT_TAKEN",
            Refusal::Full => "TABLE_FULL",
            Refusal::OtherCommitment => "OTHER_COMMITMENT",
            Refusal::EntropyAddedAlready(_) => "ENTROPY_ADDED",
            Refusal::TooFewPlayers(_) => "TOO_FEW_PLAYERS",
            Refusal::HandInPlay => "HAND_IN_PLAY",
            Refusal::NoHandInPlay => "NO_HAND_IN_PLAY",
            Refusal::NotInHand(_) => "NOT_IN_HAND",
            Refusal::NoStreetLeft => "NO_STREET_LEFT",
            Refusal::StreetToCome(_) => "STREET_TO_COME",
        };
        error::forbidden(reason, refusal)
    }
}
