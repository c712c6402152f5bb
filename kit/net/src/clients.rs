//! What each client holds of a server, so that one of them cannot use it all up.

mod delivery;

use std::{
    collections::HashMap,
    net::IpAddr,
    sync::{
        Arc, Once,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};

use ipnet::IpNet;
use parking_lot::Mutex;

use self::delivery::Deliveries;
pub(crate) use self::delivery::{Chunk, Delivery};
use crate::ClientLimits;

/// Stalled replies are looked for at least this often.
const MAX_SWEEP_INTERVAL: Duration = Duration::from_secs(1);

/// The clients that hold anything at present.
pub(crate) struct Clients {
    limits: ClientLimits,
    /// `None` stands for all proxies and gateways, which call on behalf of others.
    by_address: Mutex<HashMap<Option<IpAddr>, Client>>,
}

/// The sender of a request, as its [`ClientLimits`] count it.
///
/// A [`Server`](crate::Server) puts it in the request's extensions, for the handler to pass to
/// [`Admission`](crate::Admission).
#[derive(Clone)]
pub struct Client(Arc<Holdings>);

struct Holdings {
    address: Option<IpAddr>,
    limits: ClientLimits,
    counts: [AtomicUsize; Resource::COUNT],
    deliveries: Deliveries,
    warned: Once,
}

/// What is counted one by one.
#[derive(Clone, Copy)]
pub(crate) enum Resource {
    Connection,
    Call,
    Stream,
    LargeRequest,
}

/// One of a client's resources, until it is dropped.
pub(crate) struct ClientPermit {
    client: Client,
    resource: Resource,
}

impl Clients {
    pub(crate) fn new(limits: ClientLimits) -> Self {
        Self {
            limits,
            by_address: Mutex::default(),
        }
    }

    pub(crate) fn stall_timeout(&self) -> Duration {
        self.limits.stall_timeout
    }

    /// The client at an address. With `None` it has no limit but the stall timeout.
    pub(crate) fn at(&self, address: Option<IpAddr>) -> Client {
        let address = address.map(subscriber);
        let mut clients = self.by_address.lock();
        let client = clients.entry(address).or_insert_with(|| {
            Client(Arc::new(Holdings {
                address,
                limits: match address {
                    Some(_) => self.limits,
                    None => self.limits.uncapped(),
                },
                counts: Default::default(),
                deliveries: Deliveries::default(),
                warned: Once::new(),
            }))
        });
        client.clone()
    }

    /// Drops stalled replies and forgets the clients that hold nothing, for ever.
    pub(crate) async fn keep_sweeping(&self) {
        let interval = (self.limits.stall_timeout / 4).min(MAX_SWEEP_INTERVAL);
        loop {
            tokio::time::sleep(interval).await;
            for client in self.forget_idle() {
                client.0.deliveries.drop_stalled(self.limits.stall_timeout);
            }
        }
    }

    /// Gives the clients that remain.
    fn forget_idle(&self) -> Vec<Client> {
        let mut clients = self.by_address.lock();
        clients.retain(|_, client| Arc::strong_count(&client.0) > 1);
        let remaining = clients.len();
        clients.shrink_to(2 * remaining);
        clients.values().cloned().collect()
    }
}

impl Client {
    /// Takes one more of a resource, unless the client is at its limit.
    pub(crate) fn take(&self, resource: Resource) -> Option<ClientPermit> {
        let held = self.0.counts[resource as usize].fetch_add(1, Relaxed);
        let permit = ClientPermit {
            client: self.clone(),
            resource,
        };
        if held >= resource.limit(&self.0.limits) {
            self.warn_of_limit(resource.plural());
            return None;
        }
        Some(permit)
    }

    /// Once for each client, since a client at its limit may be refused thousands of times.
    fn warn_of_limit(&self, limit: &str) {
        self.0.warned.call_once(|| {
            tracing::warn!(
                client = self.0.address.map(tracing::field::display),
                limit,
                "one client has reached its limit; if it is a proxy, name it in --trusted-proxy"
            );
        });
    }
}

impl Resource {
    const COUNT: usize = 4;

    pub(crate) fn plural(self) -> &'static str {
        match self {
            Self::Connection => "connections",
            Self::Call => "calls",
            Self::Stream => "streams",
            Self::LargeRequest => "large requests",
        }
    }

    fn limit(self, limits: &ClientLimits) -> usize {
        match self {
            Self::Connection => limits.connections,
            Self::Call => limits.calls,
            Self::Stream => limits.streams,
            Self::LargeRequest => limits.large_requests,
        }
    }
}

impl Drop for ClientPermit {
    fn drop(&mut self) {
        self.client.0.counts[self.resource as usize].fetch_sub(1, Relaxed);
    }
}

/// An IPv6 subscriber gets a whole /64, and may use any address in it.
fn subscriber(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V4(_) => address,
        IpAddr::V6(_) => IpNet::new_assert(address, 64).network(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_one_connection_each() -> Clients {
        Clients::new(ClientLimits {
            connections: 1,
            ..ClientLimits::default()
        })
    }

    fn connect(clients: &Clients, address: &str) -> Option<ClientPermit> {
        clients.at(address.parse().ok()).take(Resource::Connection)
    }

    #[test]
    fn a_client_is_an_ipv4_address_or_an_ipv6_subscriber() {
        for (first, second, both_fit) in [
            ("192.0.2.1", "192.0.2.1", false),
            ("192.0.2.1", "192.0.2.2", true),
            ("2001:db8::1", "2001:db8::2", false),
            ("2001:db8::1", "2001:db8:0:1::1", true),
            ("a proxy", "a proxy", true),
        ] {
            let clients = with_one_connection_each();
            let _held = connect(&clients, first).unwrap();
            assert_eq!(connect(&clients, second).is_some(), both_fit, "{second}");
        }
    }

    #[test]
    fn a_client_is_remembered_only_while_it_holds_something() {
        let clients = with_one_connection_each();
        let held = connect(&clients, "192.0.2.1");
        drop(connect(&clients, "192.0.2.2"));
        assert_eq!(clients.forget_idle().len(), 1);
        assert!(connect(&clients, "192.0.2.1").is_none());
        drop(held);
        assert_eq!(clients.forget_idle().len(), 0);
    }
}
