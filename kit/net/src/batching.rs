//! Fewer, larger writes on a busy connection.

use std::{pin::Pin, task::Poll};

use futures::{pending, poll};

/// Drives a connection, but on each wake-up lets the other ready tasks run first.
///
/// tokio runs a woken task before any other. The connection would therefore write each reply as
/// soon as it was queued, and that system call costs more than the rest of forwarding a call.
/// Yielding first lets more replies gather. When no other task is ready, nothing waits.
pub(super) async fn batched<C: Future>(mut connection: Pin<&mut C>) -> C::Output {
    loop {
        if let Poll::Ready(closed) = poll!(connection.as_mut()) {
            return closed;
        }
        pending!();
        tokio::task::yield_now().await;
    }
}
