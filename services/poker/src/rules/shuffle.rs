//! The shuffle that players can check. `docs/poker.md` publishes it, so it must never change.

use std::{fmt, str::FromStr};

use hmac::{Hmac, KeyInit, Mac};
use sha2::{Digest, Sha256};

use super::card::Card;

/// The secret from which one hand's deck follows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Seed(pub(crate) [u8; 32]);

/// Text that a seat adds to a shuffle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Entropy(String);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("give 1 to {} printable ASCII characters", Entropy::LONGEST)]
pub(crate) struct BadEntropy;

impl Seed {
    /// The seed of a deal that is meant to be repeated.
    pub(crate) fn repeatable(number: u64) -> Seed {
        Seed(Sha256::digest(number.to_be_bytes()).into())
    }

    /// What is published before the hand: the seed's SHA-256, in hex.
    pub(crate) fn commitment(&self) -> String {
        hex::encode(Sha256::digest(self.0))
    }

    /// Shuffles a new deck, given each seat's entropy in seat order.
    pub(crate) fn shuffle<'a>(
        &self,
        entropy: impl IntoIterator<Item = (u32, &'a Entropy)>,
    ) -> [Card; 52] {
        let mut bytes = self.bytes(entropy);
        let mut deck = Card::deck();
        for last in (1..deck.len()).rev() {
            deck.swap(last, below(last + 1, &mut bytes));
        }
        deck
    }

    /// HMAC-SHA256, keyed by the seed, of the entropy and a block counter.
    fn bytes<'a>(
        &self,
        entropy: impl IntoIterator<Item = (u32, &'a Entropy)>,
    ) -> impl Iterator<Item = u8> {
        let mut mac = Hmac::<Sha256>::new_from_slice(&self.0).expect("HMAC takes any key");
        for (seat, Entropy(text)) in entropy {
            mac.update(&seat.to_be_bytes());
            mac.update(&(text.len() as u32).to_be_bytes());
            mac.update(text.as_bytes());
        }
        (0_u32..).flat_map(move |block| {
            let mac = mac.clone().chain_update(block.to_be_bytes());
            mac.finalize().into_bytes()
        })
    }
}

/// A uniform number below `bound`. The bytes that would favour low numbers are passed over.
fn below(bound: usize, bytes: &mut impl Iterator<Item = u8>) -> usize {
    let fair = bytes
        .map(usize::from)
        .find(|&byte| byte < 256 - 256 % bound);
    fair.expect("the bytes never end") % bound
}

/// Keeps the seed out of logs.
impl fmt::Debug for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Seed(..)")
    }
}

impl Entropy {
    const LONGEST: usize = 128;

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Entropy {
    type Err = BadEntropy;

    fn from_str(text: &str) -> Result<Self, BadEntropy> {
        let printable = text.bytes().all(|byte| matches!(byte, b' '..=b'~'));
        let fits = printable && (1..=Self::LONGEST).contains(&text.len());
        fits.then(|| Entropy(text.into())).ok_or(BadEntropy)
    }
}

#[cfg(test)]
mod tests {
    use std::array;

    use super::*;

    /// Whether every card lands everywhere about equally often, by a chi-squared test.
    fn looks_uniform(shuffle: impl Fn(Seed) -> [Card; 52]) -> bool {
        const DECKS: u64 = 10_400;
        let mut seen = [[0.0; 52]; 52];
        for number in 0..DECKS {
            for (position, card) in shuffle(Seed::repeatable(number)).iter().enumerate() {
                seen[position][card.index()] += 1.0;
            }
        }
        let expected = DECKS as f64 / 52.0;
        let squares = seen.as_flattened().iter().map(|n| (n - expected).powi(2));
        // A deck holds each card once, which inflates the statistic by 52/51.
        let statistic = squares.sum::<f64>() / expected * 51.0 / 52.0;
        // The 99.9th percentile for 51 × 51 degrees of freedom.
        statistic < 2829.6
    }

    #[test]
    fn chi_squared_passes_the_shuffle() {
        assert!(looks_uniform(|seed| seed.shuffle([])));
    }

    #[test]
    fn chi_squared_fails_a_naive_shuffle() {
        assert!(!looks_uniform(|seed| {
            let (mut deck, mut bytes) = (Card::deck(), seed.bytes([]));
            (0..52).for_each(|each| deck.swap(each, below(52, &mut bytes)));
            deck
        }));
    }

    #[test]
    fn every_number_has_the_same_share_of_the_bytes() {
        for bound in 2..=52 {
            let mut bytes = (0..=u8::MAX).cycle();
            let mut seen = vec![0; bound];
            (0..256 / bound * bound * 3).for_each(|_| seen[below(bound, &mut bytes)] += 1);
            assert_eq!(seen, vec![256 / bound * 3; bound]);
        }
    }

    #[test]
    fn the_manuals_test_vector_holds() {
        let seed = Seed(array::from_fn(|index| index as u8));
        let (first, third) = ("alice".parse().unwrap(), "4 8 15".parse().unwrap());
        let deck = seed
            .shuffle([(1, &first), (3, &third)])
            .map(|card| card.to_string());

        let manual = include_str!("../../../../docs/poker.md");
        let manual = manual.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(manual.contains(&format!("commitment {}", seed.commitment())));
        assert!(manual.contains(&format!("deck {}", deck.join(" "))));
    }
}
