//! Whose turn it is to serve.

use umpire_tennis_format::Race;

use super::{Side, Sides};

/// One of up to four players. In singles both partners of a side are the same person.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Player {
    /// The player's side.
    pub side: Side,
    /// Whether the player is named second in their pair.
    pub second: bool,
}

/// The half of the court that a point is served from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ServiceCourt {
    /// The server's right.
    Deuce,
    /// The server's left.
    Advantage,
    /// A deciding point.
    ReceiversChoice,
}

/// The order of serve, from one turn on. A turn is a game, or a spell within a tiebreak.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rotation {
    side: Side,
    /// For each side, whether its second player takes its next turn.
    second: Sides<bool>,
}

impl Rotation {
    pub(super) fn starting_with(side: Side) -> Self {
        Self {
            side,
            second: Sides::default(),
        }
    }

    pub(super) fn server(self) -> Player {
        Player {
            side: self.side,
            second: self.second[self.side],
        }
    }

    pub(super) fn after(mut self, turns: u16) -> Self {
        // Four turns bring everyone round.
        for _ in 0..turns % 4 {
            self.second[self.side] ^= true;
            self.side = self.side.other();
        }
        self
    }

    pub(super) fn before(self, turns: u16) -> Self {
        self.after(4 - turns % 4)
    }

    /// Gives this turn to `side`, and to a given one of its players if `second` says which.
    pub(super) fn given_to(mut self, side: Side, second: Option<bool>) -> Self {
        self.side = side;
        self.second[side] = second.unwrap_or(self.second[side]);
        self
    }
}

/// Fast4's tiebreak of at most nine points, which has its own order of serve and change of ends.
const NINE_POINT: Race = Race::by_one(5);

/// How many turns have passed after `played` points of a tiebreak.
pub(super) fn tiebreak_turns(tiebreak: Race, played: u16) -> u16 {
    if tiebreak == NINE_POINT {
        (played / 2).min(3)
    } else {
        played.div_ceil(2)
    }
}

/// Whether ends change after `played` points of an unfinished tiebreak.
pub(super) fn tiebreak_changes_ends(tiebreak: Race, played: u16) -> bool {
    if tiebreak == NINE_POINT {
        played == 4
    } else {
        played > 0 && played.is_multiple_of(6)
    }
}
