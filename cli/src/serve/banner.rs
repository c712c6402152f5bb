//! What a server tells whoever started it.

use std::{
    io::{self, Write},
    net::{IpAddr, Ipv4Addr, SocketAddr},
};

use qrcode::{QrCode, render::unicode::Dense1x2};
use umpire_gateway::Origin;

use super::gateway_args::GatewayArgs;

/// How the names of interfaces for containers, virtual machines and tunnels begin, in lower case.
/// No phone is on those.
const VIRTUAL_INTERFACES: [&str; 12] = [
    "docker",
    "br-",
    "bridge",
    "veth",
    "virbr",
    "virtualbox",
    "vmnet",
    "vmware",
    "vbox",
    "tun",
    "utun",
    "wg",
];

pub(super) struct Banner {
    address: SocketAddr,
    scheme: &'static str,
    with_qr_code: bool,
    pub(super) storage: Option<String>,
    pub(super) public_url: Option<Origin>,
}

impl Banner {
    pub(super) fn new(address: SocketAddr) -> Self {
        Self {
            address,
            scheme: "http",
            with_qr_code: false,
            storage: None,
            public_url: None,
        }
    }

    /// Works out the public address, and warns of a port that is open to strangers.
    pub(super) fn describe_gateway(&mut self, args: &GatewayArgs, tls: bool) {
        self.scheme = if tls { "https" } else { "http" };
        self.with_qr_code = args.lan;
        self.public_url = args
            .public_url
            .clone()
            .or_else(|| args.lan.then(|| self.lan_url())?);
        if !self.address.ip().is_loopback() && args.api_key.is_none() {
            tracing::warn!(
                "listening beyond loopback with no --api-key: whoever can reach {} can create games",
                self.address
            );
        }
    }

    /// Scripts read the address from the end of the first line.
    pub(super) fn print(&self) {
        let mut lines = vec![format!(
            "Umpire is listening on {}://{}",
            self.scheme, self.address
        )];
        lines.extend(
            self.storage
                .iter()
                .map(|it| format!("Games are kept in {it}")),
        );
        if let Some(url) = &self.public_url {
            lines.push(format!("Phones and shared links use {url}"));
            lines.extend(self.with_qr_code.then(|| qr_code(url)).flatten());
        }
        // A server whose output nobody reads should serve all the same.
        let _ = writeln!(io::stdout(), "{}", lines.join("\n"));
    }

    /// Where a browser on this machine finds the server. A certificate is for its public name.
    pub(super) fn home_page(&self) -> String {
        match (&self.public_url, self.address) {
            (Some(url), _) if self.scheme == "https" => url.to_string(),
            (_, address) if address.ip().is_unspecified() => {
                format!("{}://localhost:{}", self.scheme, address.port())
            }
            (_, address) => format!("{}://{address}", self.scheme),
        }
    }

    pub(super) fn lan_url(&self) -> Option<Origin> {
        let mut address = self.address;
        if address.ip().is_unspecified() {
            let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
            // Windows also lists adapters that are unplugged, with their last address.
            let in_use = interfaces
                .iter()
                .filter(|it| !cfg!(windows) || it.is_oper_up());
            let named = in_use.filter_map(|it| match it.ip() {
                IpAddr::V4(ip) => Some((it.name.as_str(), ip)),
                IpAddr::V6(_) => None,
            });
            let Some(ip) = likeliest_for_phones(named) else {
                tracing::warn!("found no network for phones: give its address with --public-url");
                return None;
            };
            address.set_ip(ip.into());
        }
        format!("{}://{address}", self.scheme).parse().ok()
    }
}

fn likeliest_for_phones<'a>(
    interfaces: impl Iterator<Item = (&'a str, Ipv4Addr)>,
) -> Option<Ipv4Addr> {
    let usable = interfaces.filter(|(_, ip)| !ip.is_loopback() && !ip.is_link_local());
    let best = usable.min_by_key(|(name, ip)| {
        let is_virtual = VIRTUAL_INTERFACES
            .iter()
            .any(|prefix| name.to_lowercase().starts_with(prefix));
        // A machine that is its network's first address has usually made that network itself.
        let [first, .., last] = ip.octets();
        (is_virtual, !ip.is_private(), last == 1, first != 192)
    });
    best.map(|(_, ip)| ip)
}

/// Draws the code's light modules as white blocks on black, so that it scans in any colour scheme.
fn qr_code(url: &Origin) -> Option<String> {
    let code = QrCode::new(url.as_str()).ok()?;
    let blocks = code
        .render()
        .dark_color(Dense1x2::Light)
        .light_color(Dense1x2::Dark)
        .build();
    let rows = blocks
        .lines()
        .map(|row| console::style(row).white().on_black().to_string());
    Some(rows.collect::<Vec<_>>().join("\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn phones_get_the_address_of_a_real_private_network() {
        let interfaces = [
            ("lo", [127, 0, 0, 1]),
            ("eth1", [169, 254, 0, 9]),
            ("virbr0", [192, 168, 122, 1]),
            ("eth0", [203, 0, 113, 5]),
            ("wlan0", [10, 0, 0, 7]),
        ];
        let among = |count| {
            let named = interfaces[..count]
                .iter()
                .map(|&(name, ip)| (name, ip.into()));
            likeliest_for_phones(named).map(|ip| ip.octets()[0])
        };
        assert_eq!(
            [2, 3, 4, 5].map(among),
            [None, Some(192), Some(203), Some(10)]
        );
    }

    #[test]
    fn the_virtual_networks_of_windows_and_macos_are_passed_over() {
        let wifi = ("Wi-Fi", Ipv4Addr::new(10, 0, 0, 7));
        for (name, ip) in [
            ("vEthernet (WSL)", [192, 168, 64, 9]),
            ("VMware Network Adapter VMnet8", [192, 168, 80, 9]),
            ("VirtualBox Host-Only Network", [192, 168, 56, 9]),
            ("bridge100", [192, 168, 64, 9]),
            ("Ethernet 2", [192, 168, 56, 1]),
        ] {
            let interfaces = [(name, ip.into()), wifi];
            assert_eq!(
                likeliest_for_phones(interfaces.into_iter()),
                Some(wifi.1),
                "{name}"
            );
        }
    }
}
