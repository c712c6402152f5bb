//! The solver, which sees only what the player sees.
//!
//! [`logic`] decides the cells that one or two numbers settle. [`frontier`] splits the rest into
//! independent parts, [`tally`] counts the arrangements of each, and [`odds`] joins those counts
//! under the mine total. Then [`proof`] explains a safe cell, or [`guess`] picks the best risk.

mod arrangements;
mod endgame;
mod frontier;
mod guess;
mod hint;
mod logic;
mod odds;
mod proof;
mod tally;
mod weight;

#[cfg(test)]
pub(super) use hint::hint_within;
pub use hint::{Hint, MAX_HINT_CELLS, Reason, hint};
pub(super) use logic::{Logic, Status};
