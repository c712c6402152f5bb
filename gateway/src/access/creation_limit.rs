//! The limit on how fast one client creates games.

use std::{collections::HashMap, net::IpAddr, num::NonZeroU32, time::Duration};

use parking_lot::Mutex;
use tokio::time::Instant;
use tonic::Status;
use umpire_core::error;

use super::Network;

const MINUTE: Duration = Duration::from_secs(60);

/// The most clients that are remembered. One is forgotten once its allowance is full again.
const MAX_CLIENTS: usize = 100_000;

/// Gives each client a minute's allowance, which comes back at a steady rate.
pub(super) struct CreationLimit {
    per_minute: NonZeroU32,
    allowances: Mutex<Allowances>,
}

struct Allowances {
    /// When each client's allowance will be full again.
    full_at: HashMap<Network, Instant>,
    swept: Instant,
}

impl CreationLimit {
    pub(super) fn new(per_minute: NonZeroU32) -> Self {
        let allowances = Allowances {
            full_at: HashMap::new(),
            swept: Instant::now(),
        };
        Self {
            per_minute,
            allowances: Mutex::new(allowances),
        }
    }

    pub(super) fn count(&self, client: IpAddr) -> Result<(), Status> {
        if client.is_loopback() {
            return Ok(());
        }
        let (client, now) = (Network::of_client(client), Instant::now());
        let mut allowances = self.allowances.lock();
        if now - allowances.swept > MINUTE / 6 {
            allowances.full_at.retain(|_, full_at| *full_at > now);
            allowances.swept = now;
        }
        if allowances.full_at.len() >= MAX_CLIENTS && !allowances.full_at.contains_key(&client) {
            return Err(error::exhausted(
                "too many clients are creating games; try again shortly",
            ));
        }
        let full_at = allowances.full_at.entry(client).or_insert(now);
        let after_this = now.max(*full_at) + MINUTE / self.per_minute.get();
        if after_this > now + MINUTE {
            let wait = (after_this - now - MINUTE).as_secs_f32().ceil();
            return Err(error::exhausted(format!(
                "a client may create {} games a minute; try again in {wait} s",
                self.per_minute
            )));
        }
        *full_at = after_this;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn allowed(limit: &CreationLimit, client: &str) -> usize {
        let create = |_: &usize| limit.count(client.parse().unwrap()).is_ok();
        (0..100).filter(create).count()
    }

    #[tokio::test(start_paused = true)]
    async fn the_allowance_comes_back_steadily_up_to_a_minutes_worth() {
        let limit = CreationLimit::new(6.try_into().unwrap());
        assert_eq!(allowed(&limit, "192.0.2.1"), 6);
        tokio::time::advance(Duration::from_secs(25)).await;
        assert_eq!(allowed(&limit, "192.0.2.1"), 2);
        tokio::time::advance(Duration::from_secs(3600)).await;
        assert_eq!(allowed(&limit, "192.0.2.2"), 6);
        assert_eq!(limit.allowances.lock().full_at.len(), 1);
        assert_eq!(allowed(&limit, "192.0.2.1"), 6);
    }

    #[tokio::test(start_paused = true)]
    async fn loopback_is_exempt_and_an_ipv6_subscriber_is_one_client() {
        let limit = CreationLimit::new(6.try_into().unwrap());
        assert_eq!(allowed(&limit, "127.0.0.1"), 100);
        assert_eq!(allowed(&limit, "2001:db8::1"), 6);
        assert_eq!(allowed(&limit, "2001:db8::2"), 0);
        assert_eq!(allowed(&limit, "2001:db8:0:1::1"), 6);
    }
}
