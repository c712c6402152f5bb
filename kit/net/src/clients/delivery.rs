//! Replies on their way to a client, and dropping those that it does not read.
//!
//! A reply's bytes count as unread from when hyper takes them until it has written them out. That
//! covers every protocol, and both ways to stall: a full socket, and an HTTP/2 window kept shut.

use std::{
    sync::{
        Arc, Weak,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    task::{Context, Poll, Waker},
    time::Duration,
};

use bytes::{Buf, Bytes};
use parking_lot::Mutex;
use slab::Slab;
use tokio::time::Instant;

use super::Client;
use crate::{limits::LARGE_BYTES, task::Task};

/// The least that a chunk counts for, since its stream takes about this much memory too.
const MIN_CHUNK_COST: usize = 1024;

/// How long a dropped reply gets to free its bytes before its whole connection is closed.
const RESET_TIMEOUT: Duration = Duration::from_secs(1);

/// All of one client's replies that are still being sent.
#[derive(Default)]
pub(super) struct Deliveries {
    open: Mutex<Slab<Weak<Delivery>>>,
    /// The sum over the replies that have not been dropped.
    unread_bytes: AtomicUsize,
}

/// One reply that is being sent. Its body and its chunks keep it alive.
pub(crate) struct Delivery {
    client: Client,
    key: usize,
    writer: Arc<Task>,
    state: Mutex<State>,
}

struct State {
    unread_bytes: usize,
    /// When the client last took a byte, or had none to take, or the reply was dropped.
    since: Instant,
    dropped: bool,
    /// The body, while it waits for a large chunk to be sent.
    waiting: Option<Waker>,
}

/// Some of a reply's bytes, which tell their [`Delivery`] as they are written out.
pub(crate) struct Chunk {
    bytes: Bytes,
    cost: usize,
    delivery: Arc<Delivery>,
}

impl Deliveries {
    pub(super) fn drop_stalled(&self, timeout: Duration) {
        for (since, delivery) in self.with_unread_bytes() {
            let dropped = delivery.state.lock().dropped;
            if !dropped && since.elapsed() >= timeout {
                delivery.drop_reply("stalled");
            } else if dropped && since.elapsed() >= RESET_TIMEOUT {
                delivery.writer.close_connection();
            }
        }
        let mut open = self.open.lock();
        if open.len() < open.capacity() / 4 {
            open.shrink_to_fit();
        }
    }

    /// Drops the replies that have gone unread the longest, until the client is under its limit.
    ///
    /// Refusing the newest reply instead would let one stuck phone shut out all who share its
    /// address.
    fn make_room(&self, limit: usize, newest: &Arc<Delivery>) {
        // Somewhat under the limit, so that the next reply does not sort them all again.
        let target = limit - limit / 8;
        let mut candidates = self.with_unread_bytes();
        candidates.sort_unstable_by_key(|&(since, _)| since);
        for (_, delivery) in candidates {
            if self.unread_bytes.load(Relaxed) > target && !Arc::ptr_eq(&delivery, newest) {
                delivery.drop_reply("over_limit");
            }
        }
    }

    fn with_unread_bytes(&self) -> Vec<(Instant, Arc<Delivery>)> {
        // A delivery takes this lock when it is dropped, so none may be dropped under it.
        let open: Vec<_> = {
            let open = self.open.lock();
            open.iter().filter_map(|(_, it)| it.upgrade()).collect()
        };
        let unread = open.into_iter().filter_map(|delivery| {
            let since = delivery.state.lock().unread_since()?;
            Some((since, delivery))
        });
        unread.collect()
    }
}

impl Delivery {
    /// Starts to count a reply that `writer` sends to `client`.
    pub(crate) fn start(client: Client, writer: Arc<Task>) -> Arc<Self> {
        Arc::new_cyclic(|this| {
            let key = client.0.deliveries.open.lock().insert(this.clone());
            Self {
                client,
                key,
                writer,
                state: Mutex::new(State {
                    unread_bytes: 0,
                    since: Instant::now(),
                    dropped: false,
                    waiting: None,
                }),
            }
        })
    }

    /// Counts `bytes` as unread for as long as the chunk lives.
    pub(crate) fn chunk(self: &Arc<Self>, bytes: Bytes) -> Chunk {
        let cost = bytes.len().max(MIN_CHUNK_COST);
        let (deliveries, limit) = (self.siblings(), self.client.0.limits.unread_bytes);
        let mut state = self.state.lock();
        if state.unread_bytes == 0 {
            state.since = Instant::now();
        }
        state.unread_bytes += cost;
        if !state.dropped && deliveries.unread_bytes.fetch_add(cost, Relaxed) + cost > limit {
            drop(state);
            self.client.warn_of_limit("unread bytes");
            deliveries.make_room(limit, self);
        }
        Chunk {
            bytes,
            cost,
            delivery: self.clone(),
        }
    }

    /// Whether more is unread than a small reply would be.
    pub(crate) fn is_backed_up(&self) -> bool {
        self.state.lock().unread_bytes > LARGE_BYTES
    }

    /// Waits until the delivery is not [backed up](Self::is_backed_up).
    pub(crate) fn poll_drained(&self, cx: &Context<'_>) -> Poll<()> {
        let mut state = self.state.lock();
        if state.unread_bytes <= LARGE_BYTES {
            return Poll::Ready(());
        }
        state.waiting = Some(cx.waker().clone());
        Poll::Pending
    }

    fn drop_reply(&self, reason: &'static str) {
        let mut state = self.state.lock();
        if state.dropped || state.unread_bytes == 0 {
            return;
        }
        (state.dropped, state.since) = (true, Instant::now());
        (self.siblings().unread_bytes).fetch_sub(state.unread_bytes, Relaxed);
        drop(state);
        metrics::counter!("umpire_dropped_replies_total", "reason" => reason).increment(1);
        self.writer.stop();
    }

    fn siblings(&self) -> &Deliveries {
        &self.client.0.deliveries
    }
}

impl Drop for Delivery {
    fn drop(&mut self) {
        self.siblings().open.lock().remove(self.key);
    }
}

impl State {
    fn unread_since(&self) -> Option<Instant> {
        (self.unread_bytes > 0).then_some(self.since)
    }
}

impl Buf for Chunk {
    fn remaining(&self) -> usize {
        self.bytes.len()
    }

    fn chunk(&self) -> &[u8] {
        &self.bytes
    }

    fn advance(&mut self, count: usize) {
        self.bytes.advance(count);
        if count > 0 {
            self.delivery.state.lock().since = Instant::now();
        }
    }
}

impl Drop for Chunk {
    fn drop(&mut self) {
        let mut state = self.delivery.state.lock();
        state.unread_bytes -= self.cost;
        if !state.dropped {
            (self.delivery.siblings().unread_bytes).fetch_sub(self.cost, Relaxed);
        }
        if let Some(body) = state.waiting.take() {
            drop(state);
            body.wake();
        }
    }
}
