//! The forms in which a stream's messages leave the gateway.

use bytes::{BufMut, Bytes};
use tonic::Status;
use umpire_net::{Method, frame};

use crate::json;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    /// In frames, as the service sent them.
    Protobuf,
    /// As JSON, in frames.
    Json,
    /// As server-sent events, with the version as the id.
    Event,
}

impl Format {
    pub(crate) const COUNT: usize = 3;

    /// Writes one framed message of a method's stream.
    pub(crate) fn render(self, method: &Method, message: Bytes) -> Result<Bytes, Status> {
        match self {
            Self::Protobuf => Ok(message),
            Self::Json => Ok(frame::wrap(&json::write(method, &message)?)),
            Self::Event => {
                let id = version_field(method).and_then(|field| frame::number(&message, field));
                let mut event = id
                    .map(|id| format!("id: {id}\n").into_bytes())
                    .unwrap_or_default();
                // Compact JSON has no line break in it, so it is one line of data.
                for part in [&b"data: "[..], &json::write(method, &message)?, b"\n\n"] {
                    event.put_slice(part);
                }
                Ok(event.into())
            }
        }
    }
}

/// The number of the top-level `version` in a method's replies.
pub(crate) fn version_field(method: &Method) -> Option<u32> {
    let reply = method.descriptor().output();
    Some(reply.get_field_by_name("version")?.number())
}
