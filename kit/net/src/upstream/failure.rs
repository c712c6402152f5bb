//! The ways in which a call fails to get an answer from a replica.

use tonic::Status;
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
