//! Drawing lots, in a way that never changes.
//!
//! A `random_seed` has to give the same draw in every release, but rand promises nothing about its
//! default generator or its shuffle. So only the ChaCha12 stream, which is a fixed standard, comes
//! from a crate. How a seed becomes its key, and its words a shuffle, is spelled out here.

use rand_chacha::{
    ChaCha12Rng,
    rand_core::{Rng, SeedableRng},
};

pub(crate) struct Lots(ChaCha12Rng);

impl Lots {
    /// Stretches `seed` to a key with the PCG XSH-RR generator.
    pub(crate) fn new(mut seed: u64) -> Self {
        let mut key = [0; 32];
        for word in key.as_chunks_mut().0 {
            seed = (seed.wrapping_mul(0x5851_f42d_4c95_7f2d)).wrapping_add(0xa176_54e4_6fbe_17f3);
            let mixed = (((seed >> 18) ^ seed) >> 27) as u32;
            *word = mixed.rotate_right((seed >> 59) as u32).to_le_bytes();
        }
        Self(ChaCha12Rng::from_seed(key))
    }

    /// Swaps each item with one at or before it. One random word serves as many swaps as it can,
    /// each taking a digit of it in a base that grows by one.
    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        let mut base = 2;
        while base as usize <= items.len() {
            let (mut bound, mut end) = (base, base + 1);
            while let Some(wider) = u32::checked_mul(bound, end) {
                (bound, end) = (wider, end + 1);
            }
            let mut digits = self.below(bound);
            for base in base..end.min(items.len() as u32 + 1) {
                items.swap(base as usize - 1, (digits % base) as usize);
                digits /= base;
            }
            base = end;
        }
    }

    /// Scales a word to `bound`. Where rounding could go either way, a second word decides.
    fn below(&mut self, bound: u32) -> u32 {
        let mut scaled = || u64::from(self.0.next_u32()) * u64::from(bound);
        let mut product = scaled();
        if product as u32 > bound.wrapping_neg() {
            product += scaled() >> 32;
        }
        (product >> 32) as u32
    }
}
