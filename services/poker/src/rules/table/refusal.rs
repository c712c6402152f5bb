//! Why a table refuses a command. No refusal names a card.

use umpire_core::Name;

use super::{Seat, decide::MOST_HANDS, tokens::MOST_TOKENS};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("the table is closed: open a new one")]
    Closed,
    #[error("this table has seats 1 to {last}, and no {seat}")]
    NoSuchSeat { seat: Seat, last: u32 },
    #[error("is missing: the dealer has to say which seat")]
    SeatMissing,
    #[error("nobody is in {0}")]
    SeatEmpty(Seat),
    #[error("{0} is taken: choose another, or leave the choice to the table")]
    SeatTaken(Seat),
    #[error("every seat is taken: wait until someone leaves")]
    Full,
    #[error("{:?} is at the table already: choose another name", .0.as_str())]
    NameTaken(Name),
    #[error("this token is known to the table already: bring a new one")]
    TokenUsed,
    #[error("this token holds {0}, and acts for no other")]
    NotYourSeat(Seat),
    #[error("this token is no longer good at this table: ask the dealer for an invite")]
    TokenSpent,
    #[error("a table gives out up to {MOST_TOKENS} invites and seat tokens: open a new one")]
    TooManyTokens,
    #[error("a table deals up to {MOST_HANDS} hands: close this one, and open a new one")]
    TooManyHands,
    #[error("that is not the next hand's commitment: read the table again, and send new entropy")]
    OtherCommitment,
    #[error("{0} has added its entropy to the next hand already")]
    EntropyAddedAlready(Seat),
    #[error("a hand needs two players who are not sitting out, and there are {0}")]
    TooFewPlayers(usize),
    #[error("a hand is in play: first finish it, with a showdown or with folds")]
    HandInPlay,
    #[error("no hand is in play: deal one first")]
    NoHandInPlay,
    #[error("{0} is not in this hand: it has folded, or was not dealt in")]
    NotInHand(Seat),
    #[error("every street has been dealt: show the hands")]
    NoStreetLeft,
    #[error("the {0} is still to come: deal it before the showdown")]
    StreetToCome(&'static str),
}
