//! Calls that go to any gateway, and go on until they get an answer.

use std::{
    error::Error,
    sync::{Arc, Mutex},
    time::Duration,
};

use tokio::time::{Instant, sleep, timeout};
use tonic::{
    Code, Status,
    transport::{Channel, Endpoint},
};

use crate::harness::PATIENCE;

pub(super) const CALL_TIMEOUT: Duration = Duration::from_secs(1);

const PAUSE: Duration = Duration::from_millis(20);

/// The message of each passing failure so far.
pub(super) type Failures = Arc<Mutex<Vec<String>>>;

pub(super) struct Clients {
    gateways: Vec<Channel>,
    failures: Failures,
}

impl Clients {
    pub(super) fn new(urls: Vec<String>, failures: Failures) -> Self {
        let connect = |url| Endpoint::from_shared(url).unwrap().connect_lazy();
        Self {
            gateways: urls.into_iter().map(connect).collect(),
            failures,
        }
    }

    /// Repeats a call until it succeeds or is refused for good.
    pub(super) async fn insist<T>(
        &self,
        call: impl AsyncFn(Channel) -> Result<T, Status>,
    ) -> Result<T, Status> {
        let deadline = Instant::now() + PATIENCE;
        let mut pause = Duration::ZERO;
        loop {
            let channel = self.gateways[rand::random_range(..self.gateways.len())].clone();
            let reply = timeout(CALL_TIMEOUT, call(channel)).await;
            match reply.unwrap_or_else(|_| Err(Status::deadline_exceeded("no answer"))) {
                Err(status) if Instant::now() < deadline => {
                    self.bear(status).await?;
                    // Through a long outage, retries must not take the CPU from the restart.
                    sleep(pause).await;
                    pause = (2 * pause + PAUSE).min(CALL_TIMEOUT / 2);
                }
                reply => return reply,
            }
        }
    }

    /// Notes a passing failure and pauses. Any other is handed back.
    pub(super) async fn bear(&self, status: Status) -> Result<(), Status> {
        // tonic gives a broken connection a source. A status that the server sent has none.
        let passing = status.source().is_some()
            || [
                Code::Unavailable,
                Code::DeadlineExceeded,
                Code::ResourceExhausted,
            ]
            .contains(&status.code());
        if !passing {
            return Err(status);
        }
        self.failures
            .lock()
            .unwrap()
            .push(status.message().to_owned());
        sleep(PAUSE).await;
        Ok(())
    }
}
