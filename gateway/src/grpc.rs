//! gRPC, forwarded as bytes.

use bytes::Bytes;
use http::{Request, Response, Version, header};
use tonic::body::Body;
use umpire_net::{Call, frame, grpc_response};

use crate::{
    calls::{self, Calls},
    format::Format,
    peer::Peer,
};

/// Whether a request is gRPC itself. A foreign page cannot send one: the content type needs a
/// preflight, and browsers speak HTTP/2 only to a server whose certificate fits its name.
pub(crate) fn is_native<B>(request: &Request<B>) -> bool {
    let content_type = request.headers().get(header::CONTENT_TYPE);
    request.version() == Version::HTTP_2
        && request.method() == http::Method::POST
        && content_type.is_some_and(|it| it == "application/grpc" || it == "application/grpc+proto")
}

pub(crate) async fn forward<B>(calls: &Calls, request: Request<B>, peer: &Peer) -> Response<Body>
where
    B: http_body::Body<Data = Bytes> + Send + Unpin + 'static,
    B::Error: Into<tower::BoxError>,
{
    let (head, body) = request.into_parts();
    let call = match calls::method_at(head.uri.path()) {
        Ok(method) => Call::new(method, head.headers),
        Err(status) => return status.into_http(),
    };
    grpc_response(
        calls
            .make(call, peer, body, frame::single, Format::Protobuf)
            .await,
    )
}
