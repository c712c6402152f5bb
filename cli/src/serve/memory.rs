//! Giving freed memory back to the system.

use std::time::Duration;

const INTERVAL: Duration = Duration::from_secs(2);

/// mimalloc returns freed memory only in the course of later allocations. A server that goes quiet
/// after a burst makes few, and so would keep its peak size for good.
pub(super) async fn keep_releasing() {
    loop {
        tokio::time::sleep(INTERVAL).await;
        mimalloc::collect(true);
    }
}
