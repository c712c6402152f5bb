//! The journal, as a game uses it.

mod tally;
