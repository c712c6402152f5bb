//! Repeats a call through a passing failure.

use std::{fmt::Display, time::Duration};

use tokio::time::{Instant, sleep, timeout};
use tonic::{Code, Status};

/// A call that takes longer is taken for lost. The longest simulated delay is 5 s.
const ATTEMPT_TIMEOUT: Duration = Duration::from_secs(20);
const FIRST_PAUSE: Duration = Duration::from_millis(25);
const LONGEST_PAUSE: Duration = Duration::from_secs(1);

/// Tries until `attempt` works, fails for good, or has been failing for `patience`. An error then
/// keeps its code and details, and its message gains `what` was being done.
pub(super) async fn with_backoff<T, F>(
    patience: Duration,
    what: impl Display,
    attempt: impl Fn() -> F,
) -> Result<T, Status>
where
    F: Future<Output = Result<T, Status>>,
{
    let mut failing_since = None;
    let mut pause = FIRST_PAUSE;
    loop {
        let failure = match timeout(ATTEMPT_TIMEOUT, attempt()).await {
            Ok(Ok(answer)) => return Ok(answer),
            Ok(Err(failure)) => failure,
            Err(_) => Status::deadline_exceeded(format!("no answer in {ATTEMPT_TIMEOUT:?}")),
        };
        let may_pass = matches!(
            failure.code(),
            Code::Unavailable | Code::DeadlineExceeded | Code::ResourceExhausted
        );
        if !may_pass || failing_since.get_or_insert_with(Instant::now).elapsed() >= patience {
            let message = format!("cannot {what}: {}", failure.message());
            return Err(Status::with_details(
                failure.code(),
                message,
                failure.details().to_vec().into(),
            ));
        }
        // Jitter keeps the thousands of calls that failed together from returning together.
        sleep(pause.mul_f64(rand::random_range(0.5..1.0))).await;
        pause = LONGEST_PAUSE.min(pause * 2);
    }
}
