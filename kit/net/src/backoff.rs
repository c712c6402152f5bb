//! The one policy for pausing between tries.

use std::time::Duration;

use backon::ExponentialBuilder;

/// Pauses that start at 25 ms and double up to `longest`, without end.
///
/// Each is stretched at random by up to its own length, so that the thousands of callers who
/// failed together do not come back together.
pub fn backoff(longest: Duration) -> ExponentialBuilder {
    ExponentialBuilder::new()
        .with_min_delay(Duration::from_millis(25).min(longest / 2))
        .with_max_delay(longest / 2)
        .with_jitter()
        .without_max_times()
}
