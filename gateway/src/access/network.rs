//! Ranges of IP addresses.

use std::{
    net::{IpAddr, SocketAddr},
    str::FromStr,
};

/// One IP address, or a range such as `10.0.0.0/8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Network {
    /// As IPv6, where IPv4 has a range of its own, with the bits after the prefix cleared.
    bits: u128,
    prefix: u32,
}

impl Network {
    /// What counts as one client: an IPv4 address, or the /64 that one IPv6 subscriber gets.
    pub(super) fn of_client(address: IpAddr) -> Self {
        Self::around(address, if address.is_ipv4() { 128 } else { 64 })
    }

    pub(super) fn contains(self, address: IpAddr) -> bool {
        Self::around(address, self.prefix) == self
    }

    fn around(address: IpAddr, prefix: u32) -> Self {
        let address = match address {
            IpAddr::V4(address) => address.to_ipv6_mapped(),
            IpAddr::V6(address) => address,
        };
        let mask = u128::MAX.unbounded_shl(128 - prefix);
        Self {
            bits: address.to_bits() & mask,
            prefix,
        }
    }
}

impl FromStr for Network {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str = "give an IP address, or a range such as 10.0.0.0/8";
        let (address, prefix) = text.split_once('/').unzip();
        let address: IpAddr = address.unwrap_or(text).parse().map_err(|_| EXPECTED)?;
        let width: u32 = if address.is_ipv4() { 32 } else { 128 };
        let prefix = prefix.map_or(Ok(width), str::parse).map_err(|_| EXPECTED)?;
        let free_bits = width.checked_sub(prefix).ok_or(EXPECTED)?;
        Ok(Self::around(address, 128 - free_bits))
    }
}

/// One entry of `X-Forwarded-For`, to which some proxies add the port.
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
