//! What a server serves.

use std::net::IpAddr;

use http::{HeaderMap, Request, Response};
use hyper::body::Incoming;
use tonic::body::Body;

/// What a [`Server`](super::Server) serves.
pub trait Handler: Send + Sync + 'static {
    /// Answers one request, which came on a connection from `peer`.
    fn handle(
        &self,
        request: Request<Incoming>,
        peer: IpAddr,
    ) -> impl Future<Output = Response<Body>> + Send;

    /// The address whose [`ClientLimits`](crate::ClientLimits) a request counts against, or `None`
    /// if `peer` calls on behalf of others whom it does not name.
    ///
    /// The server also asks this of each new connection, with no headers.
    fn client(&self, peer: IpAddr, _headers: &HeaderMap) -> Option<IpAddr> {
        Some(peer)
    }
}
