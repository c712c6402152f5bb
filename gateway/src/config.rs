//! What an operator can set.

use std::path::PathBuf;

use umpire_net::{Limits, telemetry::Monitor};

use crate::{Network, Origin};

/// The gateway's settings. The default is open to all, but to no foreign page.
#[derive(Clone, Default)]
pub struct Config {
    /// What calls that create, list or compute must send as `x-api-key`.
    pub api_key: Option<String>,
    /// A folder whose pages are served in place of the built-in ones.
    pub client_dir: Option<PathBuf>,
    /// The address that shared links carry.
    pub public_url: Option<Origin>,
    /// The sites whose pages may call this server.
    pub allowed_origins: Vec<Origin>,
    /// The names, beside `localhost` and the public URL's, by which browsers may reach it.
    pub allowed_hosts: Vec<String>,
    /// The proxies whose `X-Forwarded-For` is believed.
    pub trusted_proxies: Vec<Network>,
    /// How many games one client may create in a minute, with 0 for any number.
    pub creations_per_minute: u32,
    /// How much the process takes on at once.
    pub limits: Limits,
    /// Where calls are reported.
    pub monitor: Monitor,
}
