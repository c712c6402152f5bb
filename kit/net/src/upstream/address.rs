//! Where a service listens.

use std::{fmt, io, net::SocketAddr, str::FromStr};

use async_trait::async_trait;
use http::{Uri, uri::Authority};

/// `http://HOST:PORT`. Each address that the host resolves to is a replica.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address(Authority);

/// The text is not an [`Address`].
#[derive(Debug, thiserror::Error)]
#[error("a service's address is http://HOST:PORT")]
pub struct AddressError;

/// Says where a service's replicas are at this moment.
#[async_trait]
pub(super) trait Resolve: Send + Sync + 'static {
    async fn resolve(&self) -> io::Result<Vec<SocketAddr>>;
}

#[async_trait]
impl Resolve for Address {
    async fn resolve(&self) -> io::Result<Vec<SocketAddr>> {
        Ok(tokio::net::lookup_host(self.0.as_str()).await?.collect())
    }
}

impl FromStr for Address {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        let uri: Uri = text.parse().map_err(|_| AddressError)?;
        let plain = uri.scheme_str() == Some("http") && uri.path() == "/" && uri.query().is_none();
        uri.authority()
            .filter(|it| plain && it.port().is_some() && !it.host().is_empty())
            .filter(|it| !it.as_str().contains('@'))
            .map(|authority| Self(authority.clone()))
            .ok_or(AddressError)
    }
}

impl From<SocketAddr> for Address {
    fn from(address: SocketAddr) -> Self {
        Self(authority(address))
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "http://{}", self.0)
    }
}

pub(super) fn authority(address: SocketAddr) -> Authority {
    let unscoped = SocketAddr::new(address.ip(), address.port());
    Authority::try_from(unscoped.to_string()).expect("an IP address and a port")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_plain_host_and_port_will_do() {
        for good in [
            "http://tennis:8765",
            "http://127.0.0.1:1/",
            "http://[::1]:8765",
        ] {
            assert_eq!(
                good.parse::<Address>().unwrap().to_string(),
                good.trim_end_matches('/')
            );
        }
        for bad in [
            "",
            "tennis:1",
            "http://tennis",
            "https://t:1",
            "http://t:1/x",
            "http://u@t:1",
        ] {
            assert!(bad.parse::<Address>().is_err(), "{bad}");
        }
    }
}
