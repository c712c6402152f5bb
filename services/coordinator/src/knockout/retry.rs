//! Repeats a call through a passing failure.

use std::{fmt::Display, time::Duration};

use backon::Retryable;
use tokio::time::{Instant, timeout};
use tonic::{Code, Status};
use umpire_kit::net::backoff;

/// A call that takes longer is taken for lost. The longest simulated delay is 5 s.
const ATTEMPT_TIMEOUT: Duration = Duration::from_secs(20);
const LONGEST_PAUSE: Duration = Duration::from_secs(1);

/// Tries until `attempt` works, fails for good, or has been failing for `period`. An error then
/// keeps its code and details, and its message gains `what` was being done.
pub(super) async fn with_backoff<T, F>(
    period: Duration,
    what: impl Display,
    attempt: impl Fn() -> F,
) -> Result<T, Status>
where
    F: Future<Output = Result<T, Status>>,
{
    let in_time = || async {
        let late = |_| Status::deadline_exceeded(format!("no answer in {ATTEMPT_TIMEOUT:?}"));
        timeout(ATTEMPT_TIMEOUT, attempt()).await.map_err(late)?
    };
    let mut failing_since = None;
    let is_worth_repeating = |failure: &Status| {
        let may_pass = matches!(
            failure.code(),
            Code::Unavailable | Code::DeadlineExceeded | Code::ResourceExhausted
        );
        may_pass && failing_since.get_or_insert_with(Instant::now).elapsed() < period
    };
    let tries = in_time.retry(backoff(LONGEST_PAUSE));
    tries.when(is_worth_repeating).await.map_err(|failure| {
        let message = format!("cannot {what}: {}", failure.message());
        Status::with_details(failure.code(), message, failure.details().to_vec().into())
    })
}
