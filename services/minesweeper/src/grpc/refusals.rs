//! The rules' refusals, as gRPC statuses.

use tonic::Status;
use umpire_kit::error;

use crate::rules::Refusal;

impl From<Refusal> for Status {
    fn from(refusal: Refusal) -> Self {
        use Refusal::*;
        match refusal {
            Side { field, .. } | OffBoard { field, .. } => error::invalid(field, refusal),
            TooManyMines { .. } | NoRoomForOpening { .. } => error::invalid("mines", refusal),
            LayoutSize | RaggedLayout { .. } | LayoutSymbol { .. } | LayoutFull => {
                error::invalid("layout", refusal)
            }
            AreaOffBoard(_) | AreaTooLarge(_) => error::invalid("area", refusal),
            Over => error::forbidden("GAME_OVER", refusal),
            FlagOnOpenCell(_) => error::forbidden("CELL_OPEN", refusal),
            ChordOnCoveredCell(_) => error::forbidden("CELL_COVERED", refusal),
            ChordFlags { .. } => error::forbidden("FLAGS_DO_NOT_MATCH", refusal),
            NoBoardFound(_) => error::exhausted(refusal),
        }
    }
}
