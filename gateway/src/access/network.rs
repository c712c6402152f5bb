//! Ranges of IP addresses.

use std::{
    net::{IpAddr, SocketAddr},
    str::FromStr,
};

use ipnet::{IpNet, Ipv6Net};

/// One IP address, or a range such as `10.0.0.0/8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Network(Ipv6Net);

impl Network {
    /// What counts as one client: an IPv4 address, or the /64 that one IPv6 subscriber gets.
    pub(super) fn of_client(address: IpAddr) -> Self {
        Self::new(match address {
            IpAddr::V4(_) => address.into(),
            IpAddr::V6(_) => IpNet::new_assert(address, 64),
        })
    }

    pub(super) fn contains(self, address: IpAddr) -> bool {
        self.0.contains(&Self::new(address.into()).0)
    }

    /// IPv4 is held in its IPv6 form, so that `10.0.0.1` and `::ffff:10.0.0.1` are one address.
    fn new(range: IpNet) -> Self {
        Self(match range.trunc() {
            IpNet::V4(v4) => Ipv6Net::new_assert(v4.addr().to_ipv6_mapped(), 96 + v4.prefix_len()),
            IpNet::V6(v6) => v6,
        })
    }
}

impl FromStr for Network {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let range = text
            .parse()
            .or_else(|_| text.parse::<IpAddr>().map(IpNet::from));
        range
            .map(Self::new)
            .map_err(|_| "give an IP address, or a range such as 10.0.0.0/8")
    }
}

/// Reads one entry of `X-Forwarded-For`. Some proxies add the port to the address.
pub(super) fn parse_hop(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    let with_port = || hop.parse().ok().as_ref().map(SocketAddr::ip);
    Some(hop.parse().ok().or_else(with_port)?.to_canonical())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_holds_what_shares_its_prefix() {
        for (range, address, inside) in [
            ("10.1.2.3", "10.1.2.3", true),
            ("10.1.2.3", "10.1.2.4", false),
            ("172.16.0.0/12", "172.31.255.255", true),
            ("172.16.0.0/12", "172.32.0.0", false),
            ("0.0.0.0/0", "192.0.2.1", true),
            ("0.0.0.0/0", "2001:db8::1", false),
            ("2001:db8::/32", "2001:db8:1::1", true),
            ("::/0", "2001:db8::1", true),
            ("::ffff:10.0.0.0/104", "10.1.2.3", true),
        ] {
            let network: Network = range.parse().unwrap();
            assert_eq!(
                network.contains(address.parse().unwrap()),
                inside,
                "{range} {address}"
            );
        }
        for bad in [
            "",
            "proxy",
            "10.0.0.0/33",
            "10.0.0.0/",
            "::/129",
            "10.0.0.0/-1",
        ] {
            assert!(bad.parse::<Network>().is_err(), "{bad}");
        }
    }
}
