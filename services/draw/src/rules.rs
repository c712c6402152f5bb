//! The rules of a draw.
//!
//! A [`Layout`] says which matches there are and what feeds each. A [`Command`] is worked out on a
//! draft laid over the [`Draw`], and what the draft changed becomes the [`Event`]. So a result costs
//! only the matches that it affects, and a stored draw does not depend on how courts are allotted.

mod command;
mod draft;
mod draw;
mod event;
mod layout;
mod lineup;
mod lots;
mod matches;
#[cfg_attr(not(test), expect(dead_code, unused_imports))]
pub(crate) mod planner;
mod refusal;
mod standings;
#[cfg(test)]
mod tests;
mod tokens;

pub(crate) use self::{
    command::{Command, Report},
    draft::Instruction,
    draw::{Court, Draw, Entrant, Proposal},
    event::{Change, Event, Touched},
    layout::{Format, Layout, Source, Stage},
    lineup::{MAX_COURTS, draw_lots},
    lots::Lots,
    matches::{
        Conflict, Correction, Decision, Live, Match, Outcome, Progress, Slot, Status, TennisUpdate,
    },
    refusal::Refusal,
    standings::Standing,
};

macro_rules! counted_from_one {
    ($(#[$doc:meta] $name:ident),+) => {$(
        #[$doc]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) struct $name(pub u32);

        impl $name {
            pub(crate) fn at(index: usize) -> Self {
                Self(index as u32 + 1)
            }

            /// Its place in a list. Zero falls outside every list.
            pub(crate) fn index(self) -> usize {
                (self.0 as usize).wrapping_sub(1)
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.fmt(f)
            }
        }
    )+};
}

counted_from_one! {
    /// An entrant's place in the list of entrants.
    Seed,
    /// A match's place in bracket order. Its feeders have lower numbers.
    Number,
    /// A court's place in the list of courts.
    CourtId
}

/// Counts the tennis matches that a draw has asked for. None is ever used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Attempt(pub u32);

/// One of a match's two slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    One,
    Two,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::One, Self::Two];

    /// Side 1 or 2, as the wire has it.
    pub(crate) fn numbered(number: u32) -> Option<Self> {
        Self::BOTH.into_iter().find(|side| side.number() == number)
    }

    pub(crate) fn number(self) -> u32 {
        self as u32 + 1
    }

    pub(crate) fn other(self) -> Self {
        match self {
            Self::One => Self::Two,
            Self::Two => Self::One,
        }
    }
}
