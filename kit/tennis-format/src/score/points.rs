//! The points of one game, as people type them.

use crate::{Side, Sides, Tally};

/// Where a game or a tiebreak stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GamePoints {
    /// As a board shows them: 30-15 is `[30, 15]`.
    Figures(Tally),
    /// The word for 40-40, which a tiebreak does not have.
    Deuce,
    /// This side's advantage.
    Advantage(Side),
}

impl GamePoints {
    /// Reads `30-15`, `30:15`, `15 love`, `30 all`, `deuce` or `A-40`, with side 1 first.
    pub fn read(text: &str) -> Option<Self> {
        let text = text.to_lowercase().replace("all", " all");
        let words = text.split(|it: char| !it.is_alphanumeric());
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        let is_advantage = |word| matches!(word, "a" | "ad" | "adv" | "advantage");
        Some(match words[..] {
            ["deuce"] => Self::Deuce,
            [both, "all"] => Self::Figures(Sides([figure(both)?; 2])),
            [one, two] if is_advantage(one) && figure(two)? == 40 => Self::Advantage(Side::One),
            [one, two] if is_advantage(two) && figure(one)? == 40 => Self::Advantage(Side::Two),
            [one, two] => Self::Figures(Sides([figure(one)?, figure(two)?])),
            _ => return None,
        })
    }
}

fn figure(word: &str) -> Option<u16> {
    match word {
        "love" | "zero" => Some(0),
        "fifteen" => Some(15),
        "thirty" => Some(30),
        "forty" => Some(40),
        _ => word.parse().ok().filter(|&points| points <= 999),
    }
}
