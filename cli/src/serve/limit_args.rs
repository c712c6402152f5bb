//! The flags that say how much a process takes on, in all and from one client.

use std::time::Duration;

use clap::builder::RangedU64ValueParser;
use umpire_kit::net::{ClientLimits, Limits};

/// File descriptors kept back from connections, for stores, upstreams and pages.
const RESERVED_FILES: usize = 256;

/// What 2,000 phones open at most, since a browser keeps six connections to a site.
const CLUB_CONNECTIONS: usize = 12_000;

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub(super) struct LimitArgs {
    /// The most connections to keep open
    #[arg(long, env = "UMPIRE_MAX_CONNECTIONS", value_name = "COUNT", value_parser = count())]
    #[arg(default_value_t = Limits::default().connections)]
    max_connections: usize,

    /// The most connections from one address [default: half of all, but at least 12000]
    #[arg(long, env = "UMPIRE_MAX_CLIENT_CONNECTIONS", value_name = "COUNT")]
    #[arg(value_parser = count())]
    max_client_connections: Option<usize>,

    /// The most streams that one address may have open. It may have half as many calls in progress
    #[arg(long, env = "UMPIRE_MAX_CLIENT_STREAMS", value_name = "COUNT", value_parser = count())]
    #[arg(default_value_t = ClientLimits::default().streams)]
    max_client_streams: usize,

    /// The most MiB of replies that one address may leave unread. Past it, the oldest are dropped
    #[arg(long, env = "UMPIRE_MAX_CLIENT_UNREAD_MIB", value_name = "MIB", value_parser = count())]
    #[arg(default_value_t = ClientLimits::default().unread_bytes >> 20)]
    max_client_unread_mib: usize,

    /// Drop a reply or stream of which the client takes nothing for this long
    #[arg(
        long,
        env = "UMPIRE_STALL_TIMEOUT",
        value_name = "TIME",
        default_value = "60s"
    )]
    #[arg(value_parser = stall_timeout)]
    stall_timeout: Duration,
}

impl LimitArgs {
    /// The process's limits. This raises its open-file limit to fit them.
    pub(super) fn for_process(&self) -> Limits {
        Limits {
            connections: connection_limit(self.max_connections),
            ..Limits::default()
        }
    }

    pub(super) fn for_client(&self, process: &Limits) -> ClientLimits {
        let mut limits = ClientLimits::default();
        limits.connections = (self.max_client_connections)
            .unwrap_or((process.connections / 2).max(CLUB_CONNECTIONS));
        limits.streams = self.max_client_streams;
        limits.calls = self.max_client_streams.div_ceil(2);
        limits.unread_bytes = self.max_client_unread_mib.saturating_mul(1 << 20);
        limits.stall_timeout = self.stall_timeout;
        limits
    }
}

/// Raises the open-file limit to fit `wanted` connections, and gives the number that do fit.
fn connection_limit(wanted: usize) -> usize {
    let needed = wanted.saturating_add(RESERVED_FILES);
    let allowed = rlimit::increase_nofile_limit(needed as u64).map_or(needed, |it| it as usize);
    let room = allowed.saturating_sub(RESERVED_FILES).max(allowed / 2);
    if room < wanted {
        tracing::info!(connections = room, "the open-file limit caps connections");
    }
    room.min(wanted)
}

fn count() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=100_000_000)
}

fn stall_timeout(text: &str) -> Result<Duration, &'static str> {
    let allowed = Duration::from_secs(1)..=Duration::from_hours(24);
    let time = humantime::parse_duration(text).ok();
    time.filter(|time| allowed.contains(time))
        .ok_or("give a time from 1s to 24h with its unit, such as 60s or 5m")
}
