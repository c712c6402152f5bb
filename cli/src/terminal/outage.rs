//! A run of failed attempts to reach the server: it tells the user once, and spaces them out.

use std::time::Duration;

use backon::{BackoffBuilder, ExponentialBackoff};
use tokio::time::{Instant, sleep};
use tonic::Status;

use super::{note, safe};

const LONGEST_PAUSE: Duration = Duration::from_secs(1);

/// When the first attempt failed and the pauses to come, or nothing while all is well.
#[derive(Default)]
pub(super) struct Outage(Option<(Instant, ExponentialBackoff)>);

impl Outage {
    pub(super) async fn wait(&mut self, cause: &Status) {
        let (_, pauses) = self.0.get_or_insert_with(|| {
            note(format_args!("{}; trying again", safe(cause.message())));
            (
                Instant::now(),
                umpire_kit::net::backoff(LONGEST_PAUSE).build(),
            )
        });
        sleep(pauses.next().unwrap_or(LONGEST_PAUSE)).await;
    }

    pub(super) fn end(&mut self) {
        if self.0.take().is_some() {
            note("connected again");
        }
    }

    pub(super) fn length(&self) -> Duration {
        self.0
            .as_ref()
            .map_or(Duration::ZERO, |(since, _)| since.elapsed())
    }
}
