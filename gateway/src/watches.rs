//! One upstream stream for all who watch a game without a token, since they all see the same.
//!
//! A watcher starts on a stream of its own, so that the service checks its request and sends the
//! first message, which is the whole state. It moves to the game's shared [`Feed`] when both are at
//! the same version, and back to a stream of its own if it falls too far behind. It cannot tell:
//! it gets the very messages that the service would have sent it.

mod feed;
mod history;

use async_stream::try_stream;
use bytes::Bytes;
use futures::StreamExt;
use http::{HeaderMap, header};
use prost::Message;
use prost_reflect::DynamicMessage;
use tonic::Status;
use umpire_kit::net::{Call, Messages, Method, Reply, Upstream, frame};

use self::{
    feed::{Feed, Feeds},
    history::Next,
};
use crate::format::{self, Format};

#[derive(Default)]
pub(crate) struct Watches {
    feeds: Feeds,
}

/// What is watched, whichever version a watcher starts from.
#[derive(Clone)]
struct Subject {
    upstream: Upstream,
    method: &'static Method,
    /// Framed, and without `after_version`.
    request: Bytes,
    after_version_field: u32,
    version_field: u32,
}

impl Watches {
    /// Opens any stream, with its messages in `format`.
    pub(crate) async fn open(
        &self,
        upstream: &Upstream,
        call: Call,
        request: Bytes,
        format: Format,
    ) -> Result<Reply, Status> {
        let method = call.method;
        let subject = Subject::of(upstream, &call, &request);
        let reply = upstream.send(call, request).await?;
        Ok(reply.map_stream(|own| match subject {
            Some(subject) => follow(own, self.feeds.subscribe(&subject), subject, format),
            None => own.map(move |it| format.render(method, it?)).boxed(),
        }))
    }
}

/// One watcher's stream.
fn follow(own: Messages, mut feed: Feed, subject: Subject, format: Format) -> Messages {
    let mut own = Some(own);
    // Versions count from 1, so no feed continues from here.
    let mut seen = 0;
    Box::pin(try_stream! {
        loop {
            if own.is_some() && feed.borrow_and_update().continues_from(seen) {
                own = None;
            }
            if let Some(stream) = &mut own {
                let message = tokio::select! {
                    biased;
                    message = stream.next() => message,
                    Ok(()) = feed.changed() => continue,
                };
                let Some(message) = message.transpose()? else { break };
                seen = subject.version(&message);
                yield format.render(subject.method, message)?;
                continue;
            }
            let next = feed.borrow_and_update().after(seen, subject.method, format);
            match next? {
                Next::Update(version, rendered) => {
                    seen = version;
                    yield rendered;
                }
                Next::NotYet if feed.changed().await.is_ok() => {}
                Next::NotYet | Next::Forgotten => own = Some(Box::pin(subject.resume(seen)).await?),
                Next::Finished => break,
            }
        }
    })
}

impl Subject {
    /// The subject of a watch that can be shared.
    fn of(upstream: &Upstream, call: &Call, request: &[u8]) -> Option<Self> {
        if call.metadata.contains_key(header::AUTHORIZATION) {
            return None;
        }
        let input = call.method.descriptor().input();
        let after_version = input.get_field_by_name("after_version")?;
        let mut request = DynamicMessage::decode(input, frame::message(request)).ok()?;
        request.clear_field(&after_version);
        Some(Self {
            upstream: upstream.clone(),
            method: call.method,
            request: frame::wrap(&request.encode_to_vec()),
            after_version_field: after_version.number(),
            version_field: format::version_field(call.method)?,
        })
    }

    /// The updates after `seen`. The stream starts one earlier, since its first message is whole.
    async fn resume(&self, seen: u32) -> Result<Messages, Status> {
        let mut messages = self.open(Some(seen - 1)).await?;
        messages.next().await.transpose()?;
        Ok(messages)
    }

    /// Opens a stream at the service, from its current state or from after a version.
    async fn open(&self, after: Option<u32>) -> Result<Messages, Status> {
        let mut request = frame::message(&self.request).to_vec();
        if let Some(after) = after {
            prost::encoding::uint32::encode(self.after_version_field, &after, &mut request);
        }
        let call = Call::new(self.method, HeaderMap::new());
        let reply = self.upstream.send(call, frame::wrap(&request)).await?;
        Ok(reply.content.into_stream())
    }

    fn version(&self, message: &[u8]) -> u32 {
        frame::number(message, self.version_field).unwrap_or_default()
    }
}
