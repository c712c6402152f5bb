//! The status that ends a gRPC response, read from its trailers and written as them.

use bytes::Bytes;
use http::{HeaderMap, HeaderName};
use http_body::Frame;
use tonic::{Code, Status};
use umpire_core::error;

pub(crate) const STATUS: HeaderName = HeaderName::from_static("grpc-status");

/// How the call ended. A response with no status was cut short.
pub(crate) fn read(trailers: Option<&HeaderMap>) -> Result<(), Status> {
    if trailers
        .and_then(|it| it.get(STATUS))
        .is_some_and(|code| code == "0")
    {
        return Ok(());
    }
    Err(trailers
        .and_then(Status::from_header_map)
        .unwrap_or_else(|| error::unavailable("the service's answer was cut short; try again")))
}

pub(crate) fn write(status: Status) -> Frame<Bytes> {
    let mut trailers = HeaderMap::new();
    if status.add_header(&mut trailers).is_err() {
        trailers.insert(STATUS, (Code::Unknown as i32).into());
    }
    Frame::trailers(trailers)
}
