//! Fewer, larger writes on a busy connection.

use std::{pin::Pin, task::Poll};

use futures::{pending, poll};

/// Drives a connection, but on each wake-up lets the other ready tasks run first.
///
/// tokio runs a woken task next, so each call would otherwise get a write of its own, and the
/// system call costs more than the rest of forwarding it. An idle runtime adds no wait.
pub(super) async fn batched<C: Future>(mut connection: Pin<&mut C>) -> C::Output {
    loop {
        if let Poll::Ready(closed) = poll!(connection.as_mut()) {
            return closed;
        }
        pending!();
        tokio::task::yield_now().await;
    }
}
