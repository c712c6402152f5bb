//! Why the rules say no.

use super::{MAX_HINT_CELLS, Position, Size, grid::MAX_SIDE};

/// A board that cannot be made, or a move that cannot be played.
///
/// A message about a bad value is written to follow its field's name, as in "width must be…".
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message is its variant's description")]
pub enum Refusal {
    #[error("must be 1 to {MAX_SIDE}, not {given}")]
    Side { field: &'static str, given: u32 },
    #[error("must be 0 to {most} on this board, which leaves one cell free, not {given}")]
    TooManyMines { given: u32, most: u32 },
    #[error(
        "must be 0 to {most} to fit around an opening on this board, not {given}: \
         ask for fewer, or for a first move that is only safe"
    )]
    NoRoomForOpening { given: u32, most: u32 },
    #[error("must have 1 to {MAX_SIDE} rows of 1 to {MAX_SIDE} cells")]
    LayoutSize,
    #[error("row {y} must be {width} wide like the first, not {given}")]
    RaggedLayout {
        y: usize,
        given: usize,
        width: usize,
    },
    #[error("has {found:?} at {at}: use '.' for a free cell and '*' for a mine")]
    LayoutSymbol { found: char, at: Position },
    #[error("must have at least one free cell")]
    LayoutFull,
    #[error("must be 0 to {last} on this board, not {given}")]
    OffBoard {
        field: &'static str,
        given: u32,
        last: u32,
    },
    #[error(
        "must hold at least one cell and lie within the board of {} x {}",
        .0.width(), .0.height()
    )]
    AreaOffBoard(Size),
    #[error("must hold at most {MAX_HINT_CELLS} cells, not {0}: ask for a part of the board")]
    AreaTooLarge(u32),
    #[error("the game is over: start a new session")]
    Over,
    #[error("{0} is open: only a covered cell takes a flag")]
    FlagOnOpenCell(Position),
    #[error("{0} is covered: chord on an open number")]
    ChordOnCoveredCell(Position),
    #[error("a chord on the {number} at {at} needs as many flags around it, but it has {flags}")]
    ChordFlags {
        at: Position,
        number: u8,
        flags: usize,
    },
    #[error(
        "found no board that logic can finish from {0} within the effort allowed: \
         open another cell first, or start a session with fewer mines"
    )]
    NoBoardFound(Position),
}
