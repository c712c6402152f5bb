//! The limit on how fast one client creates games.

use std::{collections::HashMap, net::IpAddr, num::NonZeroU32, time::Duration};

use parking_lot::Mutex;
use tokio::time::Instant;
use tonic::Status;
use umpire_kit::error;

use super::Network;

const MINUTE: Duration = Duration::from_secs(60);

/// The most clients that are remembered. One is forgotten once its allowance is whole again.
const MAX_CLIENTS: usize = 100_000;

/// Gives each client a minute's allowance, which comes back at a steady rate.
pub(super) struct Creations {
    per_minute: NonZeroU32,
    ledger: Mutex<Ledger>,
}

struct Ledger {
    /// When each client's allowance will be whole again.
    whole_at: HashMap<Network, Instant>,
    swept: Instant,
}

impl Creations {
    pub(super) fn new(per_minute: NonZeroU32) -> Self {
        let ledger = Ledger {
            whole_at: HashMap::new(),
            swept: Instant::now(),
        };
        Self {
            per_minute,
            ledger: Mutex::new(ledger),
        }
    }

    pub(super) fn count(&self, client: IpAddr) -> Result<(), Status> {
        if client.is_loopback() {
            return Ok(());
        }
        let (client, now) = (Network::of_client(client), Instant::now());
        let mut ledger = self.ledger.lock();
        if now - ledger.swept > MINUTE / 6 {
            ledger.whole_at.retain(|_, whole_at| *whole_at > now);
            ledger.swept = now;
        }
        if ledger.whole_at.len() >= MAX_CLIENTS && !ledger.whole_at.contains_key(&client) {
            return Err(error::exhausted(
                "too many clients are creating games; try again shortly",
            ));
        }
        let whole_at = ledger.whole_at.entry(client).or_insert(now);
        let after_this = now.max(*whole_at) + MINUTE / self.per_minute.get();
        if after_this > now + MINUTE {
            let wait = (after_this - now - MINUTE).as_secs_f32().ceil();
            return Err(error::exhausted(format!(
                "a client may create {} games a minute; try again in {wait} s",
                self.per_minute
            )));
        }
        *whole_at = after_this;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn allowed(creations: &Creations, client: &str) -> usize {
        let create = |_: &usize| creations.count(client.parse().unwrap()).is_ok();
        (0..100).filter(create).count()
    }

    #[tokio::test(start_paused = true)]
    async fn the_allowance_comes_back_steadily_up_to_a_minutes_worth() {
        let creations = Creations::new(6.try_into().unwrap());
        assert_eq!(allowed(&creations, "192.0.2.1"), 6);
        tokio::time::advance(Duration::from_secs(25)).await;
        assert_eq!(allowed(&creations, "192.0.2.1"), 2);
        tokio::time::advance(Duration::from_secs(3600)).await;
        assert_eq!(allowed(&creations, "192.0.2.2"), 6);
        assert_eq!(creations.ledger.lock().whole_at.len(), 1);
        assert_eq!(allowed(&creations, "192.0.2.1"), 6);
    }

    #[tokio::test(start_paused = true)]
    async fn loopback_is_exempt_and_an_ipv6_subscriber_is_one_client() {
        let creations = Creations::new(6.try_into().unwrap());
        assert_eq!(allowed(&creations, "127.0.0.1"), 100);
        assert_eq!(allowed(&creations, "2001:db8::1"), 6);
        assert_eq!(allowed(&creations, "2001:db8::2"), 0);
        assert_eq!(allowed(&creations, "2001:db8:0:1::1"), 6);
    }
}
