//! How much one process takes on.

use std::time::Duration;

/// The size of the largest request message.
pub const MAX_REQUEST_BYTES: usize = 4 * 1024 * 1024;

/// A process that has reached one of these refuses more at once, and queues nothing.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Open connections.
    pub connections: usize,
    /// Unary calls in progress.
    pub calls: usize,
    /// Open streams.
    pub streams: usize,
    /// Bodies over 16 KiB that are arriving.
    pub large_requests: usize,
    /// The bytes of unary replies over 16 KiB that have not yet been sent.
    pub unsent_reply_bytes: usize,
    /// The time to send a request's headers, or to set up a connection.
    pub head_timeout: Duration,
    /// The time to send a request's body.
    pub body_timeout: Duration,
    /// The time that calls get to finish at shutdown.
    pub drain: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            connections: 50_000,
            calls: 32_768,
            streams: 65_536,
            large_requests: 64,
            unsent_reply_bytes: 256 << 20,
            head_timeout: Duration::from_secs(10),
            body_timeout: Duration::from_secs(20),
            // Docker kills a container ten seconds after asking it to stop.
            drain: Duration::from_secs(8),
        }
    }
}
