//! A service's answer, read from gRPC and written as gRPC.

use std::{
    pin::Pin,
    task::{Context, Poll},
};

use bytes::Bytes;
use futures::{StreamExt, stream};
use http::{HeaderMap, HeaderValue, Response, header};
use http_body::Frame;
use http_body_util::BodyExt;
use tonic::{Status, body::Body, metadata::GRPC_CONTENT_TYPE};

use crate::{
    Messages, Method,
    frame::Chunks,
    messages, streamed_body,
    trailers::{self, STATUS},
};

/// The answer to a call that has not failed so far.
pub struct Reply {
    /// What the service sent before its first message.
    pub metadata: HeaderMap,
    /// The messages, each in its frame.
    pub content: Content,
}

/// The messages of a [`Reply`].
pub enum Content {
    /// The whole answer of a unary method.
    One(Bytes),
    /// The answer of a streaming method, which may yet fail.
    Many(Messages),
}

/// Writes the outcome of a call as a gRPC response.
pub fn grpc_response(outcome: Result<Reply, Status>) -> Response<Body> {
    let reply = match outcome {
        Ok(reply) => reply,
        Err(status) => return status.into_http(),
    };
    let mut response = Response::new(match reply.content {
        Content::One(message) => Body::new(Unary::Message(message)),
        Content::Many(messages) => streamed_body(messages, trailers::write),
    });
    *response.headers_mut() = reply.metadata;
    response
        .headers_mut()
        .insert(header::CONTENT_TYPE, GRPC_CONTENT_TYPE);
    response
}

impl Reply {
    /// Changes the stream of a streaming reply.
    pub fn map_stream(mut self, change: impl FnOnce(Messages) -> Messages) -> Self {
        if let Content::Many(messages) = self.content {
            self.content = Content::Many(change(messages));
        }
        self
    }

    /// Reads a gRPC response. A unary one is read to its end here, so that it can be retried if it
    /// is cut short.
    pub(crate) async fn read(method: &Method, response: Response<Body>) -> Result<Self, Status> {
        let (head, mut body) = response.into_parts();
        let mut metadata = head.headers;
        metadata.remove(header::CONTENT_LENGTH);
        let content = if metadata.contains_key(STATUS) {
            trailers::read(Some(&metadata))?;
            metadata.remove(STATUS);
            Content::Many(stream::empty().boxed())
        } else if method.streams() {
            Content::Many(messages::from_body(body))
        } else {
            let mut message = Chunks::default();
            let trailers = loop {
                match body.frame().await.transpose()?.map(Frame::into_data) {
                    Some(Ok(chunk)) => message.push(chunk),
                    Some(Err(last)) => break last.into_trailers().ok(),
                    None => break None,
                }
            };
            trailers::read(trailers.as_ref())?;
            Content::One(message.into_bytes())
        };
        Ok(Self { metadata, content })
    }
}

impl Content {
    /// The messages as a stream, however many they are.
    pub fn into_stream(self) -> Messages {
        match self {
            Self::One(message) => stream::iter([Ok(message)]).boxed(),
            Self::Many(messages) => messages,
        }
    }
}

/// What is still to send of a successful unary response.
enum Unary {
    Message(Bytes),
    Trailers,
    Nothing,
}

impl http_body::Body for Unary {
    type Data = Bytes;
    type Error = Status;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        _: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Status>>> {
        Poll::Ready(match std::mem::replace(&mut *self, Self::Nothing) {
            Self::Message(message) => {
                *self = Self::Trailers;
                Some(Ok(Frame::data(message)))
            }
            Self::Trailers => {
                let ok = [(STATUS, const { HeaderValue::from_static("0") })];
                Some(Ok(Frame::trailers(HeaderMap::from_iter(ok))))
            }
            Self::Nothing => None,
        })
    }
}
