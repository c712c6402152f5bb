//! One game, from love-all to its last point.

use umpire_tennis_format::Race;

use super::{Side, Sides, Tally};

/// A game in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Game {
    /// Before the first deuce.
    Opening(Sides<Points>),
    /// The `nth` deuce of the game, from 1.
    Deuce {
        nth: u16,
    },
    /// `side` won the point after the `nth` deuce.
    Advantage {
        side: Side,
        nth: u16,
    },
    Tiebreak(Tally),
}

/// A side's points before deuce.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Points {
    Love,
    Fifteen,
    Thirty,
    Forty,
}

impl Game {
    pub(super) const LOVE_ALL: Self = Self::Opening(Sides([Points::Love; 2]));

    /// The game after a point to `winner`, or `None` if that point wins it.
    pub(super) fn after(self, winner: Side, race: Race) -> Option<Self> {
        match self {
            Self::Opening(mut points) => {
                points[winner] = points[winner].next()?;
                Some(Self::opening(points))
            }
            Self::Deuce { .. } if self.points().is_decider(race) => None,
            Self::Deuce { nth } => Some(Self::Advantage { side: winner, nth }),
            Self::Advantage { side, .. } if side == winner => None,
            Self::Advantage { nth, .. } => Some(Self::Deuce { nth: nth + 1 }),
            Self::Tiebreak(points) => {
                let points = points.plus_one(winner);
                points
                    .winner(race)
                    .is_none()
                    .then_some(Self::Tiebreak(points))
            }
        }
    }

    /// The game at these points, where forty-all is deuce.
    pub(super) fn opening(points: Sides<Points>) -> Self {
        match points.0 {
            [Points::Forty, Points::Forty] => Self::Deuce { nth: 1 },
            _ => Self::Opening(points),
        }
    }

    /// How many points each side has won.
    pub(super) fn points(self) -> Tally {
        match self {
            Self::Opening(points) => Sides(points.0.map(|won| won as u16)),
            Self::Deuce { nth } => Sides([nth + 2; 2]),
            Self::Advantage { side, nth } => Sides([nth + 2; 2]).plus_one(side),
            Self::Tiebreak(points) => points,
        }
    }

    /// `side`'s points as a board shows them.
    pub(super) fn figure(self, side: Side) -> String {
        match self {
            Self::Opening(points) => points[side].figure().to_owned(),
            Self::Advantage { side: leader, .. } if leader == side => "AD".to_owned(),
            Self::Deuce { .. } | Self::Advantage { .. } => Points::Forty.figure().to_owned(),
            Self::Tiebreak(points) => points[side].to_string(),
        }
    }
}

impl Points {
    pub(super) const ALL: [Self; 4] = [Self::Love, Self::Fifteen, Self::Thirty, Self::Forty];

    pub(super) fn figure(self) -> &'static str {
        ["0", "15", "30", "40"][self as usize]
    }

    pub(super) fn word(self) -> &'static str {
        ["Love", "Fifteen", "Thirty", "Forty"][self as usize]
    }

    fn next(self) -> Option<Self> {
        Self::ALL.get(self as usize + 1).copied()
    }
}
