//! A table: who sits where, the hands that were dealt, and the shuffle to come.
//!
//! `decide` turns a command into an [`Event`] or a [`Refusal`], and `apply` turns an event into the
//! next state.

mod apply;
mod decide;
mod hand;
mod refusal;
mod tally;
#[cfg(test)]
mod tests;
mod tokens;

use std::{collections::BTreeMap, fmt};

use umpire_core::{Name, TokenHash};

pub(crate) use self::{
    hand::{Hand, Outcome},
    refusal::Refusal,
    tally::Tally,
    tokens::{Role, Tokens},
};
use super::{
    card::Card,
    shuffle::{Entropy, Seed},
    variant::Variant,
};

pub(crate) struct Table {
    settings: Settings,
    players: BTreeMap<Seat, Player>,
    tokens: Tokens,
    hands: Vec<Hand>,
    /// The shuffle of the hand to come; none once the table is closed.
    next: Option<Shuffle>,
    tally: Tally,
}

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub(crate) name: Option<Name>,
    pub(crate) variant: Variant,
    pub(crate) seat_count: u32,
    pub(crate) reveals_each_hand: bool,
}

/// A seat's number, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Seat(pub(crate) u32);

pub(crate) struct Player {
    pub(crate) name: Name,
    /// None from a reissue until the seat is taken up again.
    pub(crate) token: Option<TokenHash>,
    pub(crate) sitting_out: bool,
}

/// All that decides the order of one deck.
pub(crate) struct Shuffle {
    seed: Seed,
    pub(crate) commitment: String,
    pub(crate) entropy: BTreeMap<Seat, Entropy>,
}

/// Something that happened at a table. It has no `Debug`, so that no log can show a deck.
pub(crate) enum Event {
    Joined {
        seat: Seat,
        name: Name,
        token: TokenHash,
    },
    EntropyAdded(Seat, Entropy),
    Dealt {
        /// In dealing order, so the last has the button.
        seats: Vec<Seat>,
        deck: [Card; 52],
        next_seed: Seed,
    },
    StreetDealt,
    Folded(Seat),
    /// The place of each hand that was still in, in dealing order.
    ShownDown(Vec<u32>),
    SatOut(Seat),
    SatIn(Seat),
    Left(Seat),
    Removed(Seat),
    Reissued(Seat, TokenHash),
    InviteRenewed(TokenHash),
    Closed,
}

impl Table {
    pub(crate) fn open(settings: Settings, invite: TokenHash, seed: Seed) -> Self {
        Table {
            settings,
            players: BTreeMap::new(),
            tokens: Tokens::starting_with(invite),
            hands: Vec::new(),
            next: Some(Shuffle::from(seed)),
            tally: Tally::default(),
        }
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.settings
    }

    pub(crate) fn players(&self) -> &BTreeMap<Seat, Player> {
        &self.players
    }

    pub(crate) fn tokens(&self) -> &Tokens {
        &self.tokens
    }

    /// Oldest first. Only the last can still be in play.
    pub(crate) fn hands(&self) -> &[Hand] {
        &self.hands
    }

    pub(crate) fn next_shuffle(&self) -> Option<&Shuffle> {
        self.next.as_ref()
    }

    pub(crate) fn tally(&self) -> &Tally {
        &self.tally
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.next.is_none()
    }

    /// A hand's seed and deck, once the table has published them. Nothing else gives them out.
    pub(crate) fn published<'a>(&self, hand: &'a Hand) -> Option<(&'a Seed, &'a [Card; 52])> {
        let due = self.is_closed() || self.settings.reveals_each_hand;
        (due && hand.outcome().is_some()).then(|| (&hand.shuffle().seed, hand.deck()))
    }

    fn hand_in_play(&self) -> Option<&Hand> {
        self.hands.last().filter(|hand| hand.outcome().is_none())
    }
}

impl Shuffle {
    fn deck(&self) -> [Card; 52] {
        let entropy = self.entropy.iter();
        self.seed
            .shuffle(entropy.map(|(seat, text)| (seat.0, text)))
    }
}

impl From<Seed> for Shuffle {
    fn from(seed: Seed) -> Self {
        Shuffle {
            seed,
            commitment: seed.commitment(),
            entropy: BTreeMap::new(),
        }
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "seat {}", self.0)
    }
}
