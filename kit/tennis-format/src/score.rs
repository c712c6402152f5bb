//! The one reader and writer of scores such as `6-4 6-7(5) [10-8]`.
//!
//! `tokens` splits the text, and `written` groups its figures into sets. `checked` holds those to a
//! format, or `unchecked` takes them as any game's. A [`Reading`] adds who won, and [`Totals`] what
//! a table counts.

mod checked;
mod points;
mod reading;
mod tokens;
mod totals;
mod unchecked;
mod written;

use std::fmt;

pub use self::{
    points::GamePoints,
    reading::{Reading, ScoreProblem},
    totals::Totals,
};
use crate::{Format, Side, Tally};

/// A set, finished or in play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Set {
    /// A tiebreak counts as a game, also when it is the whole set.
    pub games: Tally,
    /// The points of its tiebreak, once that has begun and if they are known.
    pub tiebreak: Option<Tally>,
    /// The side that won it.
    pub winner: Option<Side>,
    /// Whether the set is a tiebreak alone.
    pub match_tiebreak: bool,
}

/// Why a match ended before its last point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EarlyEnd {
    /// The loser could not go on.
    Retired,
    /// The loser did not start.
    Walkover,
    /// The loser was disqualified.
    Defaulted,
}

/// A part of a score that is written wrongly, or cannot occur.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{part:?} {why}")]
pub struct BadPart {
    /// The first 20 characters of it, as they were typed.
    pub part: String,
    /// The rest of a sentence that begins with the part.
    pub why: &'static str,
}

impl BadPart {
    const NOT_A_SET: &str = "is not a set: write it like 6-4 or 7-6(5)";

    fn new(part: &str, why: &'static str) -> Self {
        let printable = |it: char| if it.is_control() { ' ' } else { it };
        let part = part.trim().chars().take(20).map(printable).collect();
        Self { part, why }
    }
}

impl Format {
    /// Reads the sets so far of a match in this format, from side 1's view. The last may be in play.
    pub fn read_sets(&self, text: &str) -> Result<Vec<Set>, BadPart> {
        let written = written::read(text, Some(self))?;
        match written.early_end {
            Some((_, word)) => Err(BadPart::new(word, "is not a set: it would end the match")),
            None => checked::sets(self, &written.sets),
        }
    }
}

/// Writes a score from side 1's view, leaving out a set in which nothing has been won.
pub fn write_score(
    f: &mut impl fmt::Write,
    sets: &[Set],
    early_end: Option<EarlyEnd>,
) -> fmt::Result {
    let mut gap = "";
    for set in sets {
        match (set.tiebreak, set.winner) {
            (Some(points), _) if set.match_tiebreak && points != Tally::LOVE => {
                write!(f, "{gap}[{points}]")?;
            }
            (Some(points), Some(winner)) => {
                write!(f, "{gap}{}({})", set.games, points[winner.other()])?;
            }
            _ if set.games != Tally::LOVE => write!(f, "{gap}{}", set.games)?,
            _ => continue,
        }
        gap = " ";
    }
    match early_end {
        Some(EarlyEnd::Retired) => write!(f, "{gap}ret."),
        Some(EarlyEnd::Defaulted) => write!(f, "{gap}def."),
        Some(EarlyEnd::Walkover) => write!(f, "{gap}w/o"),
        None => Ok(()),
    }
}

fn sets_won(sets: &[Set]) -> Tally {
    let winners = sets.iter().filter_map(|set| set.winner);
    winners.fold(Tally::LOVE, Tally::plus_one)
}
