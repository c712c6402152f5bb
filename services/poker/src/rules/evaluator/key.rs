//! A summary of some cards that grows by one addition a card.

use std::{iter::Sum, ops::Add};

use crate::rules::card::Card;

/// The low 16 bits count each suit in a nibble. The other 48 hash the ranks, whatever their order:
/// they hold the rank counts as a base-5 number, times a constant that scatters them.
#[derive(Clone, Copy, Default)]
pub(super) struct Key(u64);

pub(super) const BUCKETS: usize = 1 << 14;
pub(super) const SLOTS: usize = 1 << 17;

/// Any odd number will do, provided that no two hands get both the same bucket and the same slot.
const SCATTER: u64 = 0x9E37_79B9_7F4A_7C15;

/// By card index. A `u8` cannot overrun 256 entries, so a look-up needs no bounds check.
static KEYS: [Key; 256] = {
    let mut keys = [Key(0); 256];
    let mut index = 0;
    while index < 52 {
        keys[index] = Key(Key::of_rank(index / 4).0 | 1 << (index % 4 * 4));
        index += 1;
    }
    keys
};

impl Key {
    #[inline]
    pub(super) fn of(card: Card) -> Key {
        KEYS[card.index()]
    }

    /// The key of a card of no suit.
    pub(super) const fn of_rank(index: usize) -> Key {
        Key(SCATTER.wrapping_mul(5_u64.pow(index as u32)) << 16)
    }

    /// The suit, as a card's index modulo 4, of which there are five cards or more.
    #[inline]
    pub(super) fn flush_suit(self) -> Option<usize> {
        // Adding 3 carries a count of 5 into its nibble's top bit.
        let flushes = (self.0 as u32).wrapping_add(0x3333) & 0x8888;
        (flushes != 0).then(|| flushes.trailing_zeros() as usize / 4)
    }

    #[inline]
    pub(super) fn bucket(self) -> usize {
        (self.0 >> (u64::BITS - BUCKETS.ilog2())) as usize
    }

    /// Where the key's strength is kept, given the displacement of its bucket.
    #[inline]
    pub(super) fn slot(self, displacement: u16) -> usize {
        ((self.0 >> 32) as usize ^ usize::from(displacement)) % SLOTS
    }
}

impl Add for Key {
    type Output = Key;

    #[inline]
    fn add(self, other: Key) -> Key {
        Key(self.0.wrapping_add(other.0))
    }
}

impl Sum for Key {
    #[inline]
    fn sum<I: Iterator<Item = Key>>(keys: I) -> Key {
        keys.fold(Key::default(), Add::add)
    }
}
