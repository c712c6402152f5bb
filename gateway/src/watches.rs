//! One upstream stream for all who watch a game without a token, since they all see the same.
//!
//! A watcher starts on a stream of its own, so that the service checks its request and sends the
//! state it asked for. It moves to the game's shared [`Feed`] when both are at the same version,
//! and back to a stream of its own if it falls too far behind. Either way the next message that it
//! gets is the next version.

mod feed;
mod history;

use async_stream::try_stream;
use bytes::Bytes;
use futures::StreamExt;
use http::{HeaderMap, header};
use prost::Message;
use prost_reflect::{DynamicMessage, Value};
use tonic::Status;
use umpire_kit::net::{Call, Content, Messages, Method, Reply, Upstream, frame};

use self::{
    feed::{Feed, Feeds},
    history::Next,
};
use crate::format::{self, Format};

const AFTER_VERSION: &str = "after_version";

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
        let Some((subject, after)) = Subject::of(upstream, &call, &request) else {
            let reply = upstream.send(call, request).await?;
            return Ok(reply.map_stream(|it| it.map(move |it| format.render(method, it?)).boxed()));
        };
        if let Some(feed) = self.feeds.find(&subject)
            && feed.borrow().continues_from(after)
        {
            return Ok(Reply {
                metadata: HeaderMap::new(),
                content: Content::Many(follow(subject, feed, None, after, format)),
            });
        }
        let reply = upstream.send(call, request).await?;
        let feed = self.feeds.find_or_start(&subject);
        Ok(reply.map_stream(|own| follow(subject, feed, Some(own), after, format)))
    }
}

/// One watcher's stream. `seen` is the last version that it has.
fn follow(
    subject: Subject,
    mut feed: Feed,
    mut own: Option<Messages>,
    mut seen: Option<u32>,
    format: Format,
) -> Messages {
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
                    seen = Some(version);
                    yield rendered;
                }
                Next::NotYet if feed.changed().await.is_ok() => {}
                Next::NotYet | Next::Forgotten => own = Some(Box::pin(subject.open(seen)).await?),
                Next::Finished => break,
            }
        }
    })
}

impl Subject {
    /// The subject of a watch that can be shared, and the version that the watcher starts after.
    fn of(upstream: &Upstream, call: &Call, request: &[u8]) -> Option<(Self, Option<u32>)> {
        if call.metadata.contains_key(header::AUTHORIZATION) {
            return None;
        }
        let input = call.method.descriptor().input();
        let field = input.get_field_by_name(AFTER_VERSION)?;
        let mut request = DynamicMessage::decode(input, frame::message(request)).ok()?;
        let after = request.take_field(&field).as_ref().and_then(Value::as_u32);
        let subject = Self {
            upstream: upstream.clone(),
            method: call.method,
            request: frame::wrap(&request.encode_to_vec()),
            after_version_field: field.number(),
            version_field: format::version_field(call.method)?,
        };
        Some((subject, after))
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

    fn version(&self, message: &[u8]) -> Option<u32> {
        frame::number(message, self.version_field)
    }
}
