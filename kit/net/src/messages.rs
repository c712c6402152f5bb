//! Streams of whole messages, and the HTTP bodies that they come from and go to.

use std::{
    pin::{Pin, pin},
    task::{Context, Poll},
};

use async_stream::{stream, try_stream};
use bytes::{Bytes, BytesMut};
use futures::{StreamExt, stream::BoxStream};
use http_body::Frame;
use http_body_util::BodyExt;
use tonic::{Status, body::Body};

use crate::{
    frame::{self, Chunks},
    trailers,
};

/// A stream with one whole message an item, so that it can be ended cleanly between any two.
pub type Messages = BoxStream<'static, Result<Bytes, Status>>;

/// Messages that are ready together leave together, up to about this many bytes.
const BATCH_BYTES: usize = 16 * 1024;

/// A body that sends the messages, and then their final status in the form that `ending` gives it.
pub fn streamed_body(messages: Messages, ending: fn(Status) -> Frame<Bytes>) -> Body {
    Body::new(Batches {
        messages: Some(messages),
        status: None,
        ending,
    })
}

/// Cuts a gRPC response body into its frames.
pub(crate) fn from_body(mut body: Body) -> Messages {
    Box::pin(try_stream! {
        let mut pending = BytesMut::new();
        let trailers = loop {
            match body.frame().await.transpose()?.map(Frame::into_data) {
                Some(Ok(chunk)) if pending.is_empty() && frame::length(&chunk) == Some(chunk.len()) => {
                    yield chunk;
                }
                Some(Ok(chunk)) => pending.extend_from_slice(&chunk),
                Some(Err(last)) => break last.into_trailers().ok(),
                None => break None,
            }
            while let Some(length) = frame::length(&pending).filter(|&it| it <= pending.len()) {
                yield pending.split_to(length).freeze();
            }
        };
        trailers::read(trailers.as_ref())?;
    })
}

/// Ends a stream early with the status that `stop` gives.
pub(crate) fn until(
    mut messages: Messages,
    stop: impl Future<Output = Status> + Send + 'static,
) -> Messages {
    Box::pin(stream! {
        let mut stop = pin!(stop);
        loop {
            let next = tokio::select! {
                biased;
                status = &mut stop => Some(Err(status)),
                next = messages.next() => next,
            };
            let Some(item) = next else { break };
            let failed = item.is_err();
            yield item;
            if failed {
                break;
            }
        }
    })
}

struct Batches {
    messages: Option<Messages>,
    status: Option<Status>,
    ending: fn(Status) -> Frame<Bytes>,
}

impl http_body::Body for Batches {
    type Data = Bytes;
    type Error = Status;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Status>>> {
        let mut batch = Chunks::default();
        while batch.len() < BATCH_BYTES
            && let Some(messages) = &mut self.messages
            && let Poll::Ready(next) = messages.poll_next_unpin(cx)
        {
            match next.unwrap_or_else(|| Err(Status::ok(""))) {
                Ok(message) => batch.push(message),
                Err(status) => (self.messages, self.status) = (None, Some(status)),
            }
        }
        if batch.len() > 0 {
            Poll::Ready(Some(Ok(Frame::data(batch.into_bytes()))))
        } else if self.messages.is_some() {
            Poll::Pending
        } else {
            Poll::Ready(self.status.take().map(self.ending).map(Ok))
        }
    }
}

#[cfg(test)]
mod tests {
    use futures::stream;
    use http_body_util::StreamBody;
    use tonic::Code;

    use super::*;

    #[tokio::test]
    async fn messages_come_out_whole_wherever_the_body_is_cut() {
        let frames = [&b"deuce"[..], b"", b"advantage"].map(frame::wrap);
        for size in 1..30 {
            let bytes = frames.concat();
            let chunks: Vec<_> = bytes.chunks(size).map(Bytes::copy_from_slice).collect();
            let chunks = stream::iter(chunks).map(|chunk| Ok::<_, Status>(Frame::data(chunk)));
            let mut read: Vec<_> = from_body(Body::new(StreamBody::new(chunks)))
                .collect()
                .await;

            let without_trailers = read.pop().unwrap().unwrap_err();
            assert_eq!(without_trailers.code(), Code::Unavailable);
            assert_eq!(read.into_iter().flatten().collect::<Vec<_>>(), frames);
        }
    }
}
