//! The ways in which a call fails to get an answer from a replica.

use tonic::Status;
use tonic_types::StatusExt;
use umpire_core::error;

pub(super) enum Failure {
    /// The service did not see the call.
    Unsent,
    /// The service may have acted on the call.
    Lost,
}

/// What the caller is told when no replica of `service` answers.
pub(super) fn unavailable(service: &str) -> Status {
    error::unavailable(format!(
        "the {service} service is unavailable; try again shortly"
    ))
}

/// Whether a replica refused because a later release wrote the game. It then changed nothing, so
/// any call may go on to another replica.
pub(super) fn is_too_old(status: &Status) -> bool {
    let info = status.get_details_error_info();
    info.is_some_and(|info| info.reason == "NEWER_GAME")
}
