//! Where a request comes from.

use std::net::IpAddr;

use umpire_net::Client;

#[derive(Clone)]
pub(crate) struct Peer {
    /// The other end of the connection, which may be a proxy.
    pub(crate) address: IpAddr,
    /// Whose limits the request counts against. A trusted proxy's own requests have none.
    pub(crate) client: Option<Client>,
}
