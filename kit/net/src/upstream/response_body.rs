//! The body of a replica's response, read so that a slow reader never blocks the connection.

use std::{
    pin::Pin,
    sync::Arc,
    task::{Context, Poll, ready},
};

use bytes::{Bytes, BytesMut};
use h2::RecvStream;
use http_body::Frame;
use http_body_util::StreamBody;
use tokio::sync::mpsc;
use tokio_stream::wrappers::ReceiverStream;
use tonic::{Status, body::Body};

use super::{connection::Connection, failure::unavailable};

/// The body of a response, which counts as one of its connection's streams until it is dropped.
pub(super) struct ResponseBody {
    pub(super) stream: RecvStream,
    pub(super) service: Arc<str>,
    pub(super) _connection: Arc<Connection>,
}

impl ResponseBody {
    /// The body of a stream, whose reader may stall.
    ///
    /// Unread frames would pin the connection's buffers and in the end make h2 close it, so a task takes
    /// each as it comes. The window opens only as the reader takes them in turn: a stalled reader
    /// holds one window's worth, and the service waits for that stream alone.
    pub(super) fn buffered(self) -> Body {
        let (frames, taken) = mpsc::channel(1);
        tokio::spawn(self.pump(frames));
        Body::new(StreamBody::new(ReceiverStream::new(taken)))
    }

    async fn pump(mut self, frames: mpsc::Sender<Result<Frame<Bytes>, Status>>) {
        let mut held = BytesMut::new();
        let trailers = loop {
            tokio::select! {
                biased;
                chunk = self.stream.data() => match chunk {
                    Some(Ok(chunk)) => held.extend_from_slice(&chunk),
                    Some(Err(_)) => break None,
                    None => break self.stream.trailers().await.ok().flatten(),
                },
                room = frames.reserve(), if !held.is_empty() => {
                    let Ok(room) = room else { return };
                    let _ = self.stream.flow_control().release_capacity(held.len());
                    room.send(Ok(Frame::data(std::mem::take(&mut held).freeze())));
                }
                () = frames.closed() => return,
            }
        };
        let last = trailers.ok_or_else(|| unavailable(&self.service));
        drop(self);
        for frame in [Ok(Frame::data(held.freeze())), last.map(Frame::trailers)] {
            let _ = frames.send(frame).await;
        }
    }
}

/// The body of a unary response, which is read at once.
impl http_body::Body for ResponseBody {
    type Data = Bytes;
    type Error = Status;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Status>>> {
        let frame = match ready!(self.stream.poll_data(cx)) {
            Some(Ok(chunk)) => {
                let _ = self.stream.flow_control().release_capacity(chunk.len());
                Some(Frame::data(chunk))
            }
            Some(Err(_)) => None,
            None => ready!(self.stream.poll_trailers(cx))
                .ok()
                .flatten()
                .map(Frame::trailers),
        };
        Poll::Ready(Some(frame.ok_or_else(|| unavailable(&self.service))))
    }
}
