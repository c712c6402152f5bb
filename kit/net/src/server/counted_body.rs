//! A reply's body, counted against its client until it has been sent.

use std::{
    pin::Pin,
    sync::Arc,
    task::{Context, Poll, ready},
};

use http_body::{Frame, SizeHint};
use tonic::{Status, body::Body};

use crate::{
    Client,
    clients::{Chunk, Delivery},
    task::Task,
};

pub(super) struct CountedBody {
    body: Body,
    delivery: Arc<Delivery>,
}

impl CountedBody {
    /// Call it in the task that will write the body.
    pub(super) fn new(body: Body, client: Client) -> Self {
        Self {
            body,
            delivery: Delivery::start(client, Task::current()),
        }
    }
}

/// The body neither goes on nor ends while a large chunk is unsent. That keeps its task alive, so
/// that a stalled HTTP/2 stream can be reset without closing its connection.
impl http_body::Body for CountedBody {
    type Data = Chunk;
    type Error = Status;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Chunk>, Status>>> {
        ready!(self.delivery.poll_drained(cx));
        let frame = ready!(Pin::new(&mut self.body).poll_frame(cx)?);
        Poll::Ready(frame.map(|frame| Ok(frame.map_data(|bytes| self.delivery.chunk(bytes)))))
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream() && !self.delivery.is_backed_up()
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint()
    }
}
