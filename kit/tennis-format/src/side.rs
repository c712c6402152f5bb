//! The two sides of the net.

use std::{
    fmt,
    ops::{Index, IndexMut},
};

/// One player, or one pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The side that is named first.
    One,
    /// The side that is named second.
    Two,
}

impl Side {
    /// Both sides, in order.
    pub const BOTH: [Self; 2] = [Self::One, Self::Two];

    /// Side 1 or side 2; any other number is no side.
    pub fn numbered(number: u32) -> Option<Self> {
        match number {
            1 => Some(Self::One),
            2 => Some(Self::Two),
            _ => None,
        }
    }

    /// 1 or 2.
    pub fn number(self) -> u32 {
        self as u32 + 1
    }

    /// The side across the net.
    #[must_use]
    pub fn other(self) -> Self {
        match self {
            Self::One => Self::Two,
            Self::Two => Self::One,
        }
    }

    /// Whose turn it is `turns` after this side's, when the sides alternate.
    #[must_use]
    pub fn after(self, turns: u16) -> Self {
        if turns.is_multiple_of(2) {
            self
        } else {
            self.other()
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "side {}", self.number())
    }
}

/// A value for each side, side 1's first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sides<T>(pub [T; 2]);

impl<T> Sides<T> {
    /// Works out each side's value.
    pub fn from_fn(value: impl FnMut(Side) -> T) -> Self {
        Self(Side::BOTH.map(value))
    }
}

impl<T> Index<Side> for Sides<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self.0[side as usize]
    }
}

impl<T> IndexMut<Side> for Sides<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self.0[side as usize]
    }
}

/// Points, games or sets won by each side.
pub type Tally = Sides<u16>;

impl Tally {
    /// Nothing to either side.
    pub const LOVE: Self = Self([0, 0]);

    /// How many were played.
    pub fn total(self) -> u16 {
        self.0[0] + self.0[1]
    }

    /// The side that has more.
    #[inline]
    pub fn leader(self) -> Option<Side> {
        Side::BOTH
            .into_iter()
            .find(|&side| self[side] > self[side.other()])
    }

    /// The tally with one more to `side`.
    #[must_use]
    pub fn plus_one(mut self, side: Side) -> Self {
        self[side] += 1;
        self
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.0[0], self.0[1])
    }
}
