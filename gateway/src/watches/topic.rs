//! What a watcher follows, and how to ask its service for it.

use bytes::Bytes;
use futures::StreamExt;
use http::{HeaderMap, header};
use prost::Message;
use prost_reflect::DynamicMessage;
use tonic::Status;
use umpire_net::{Call, Messages, Method, Upstream, frame};

use crate::format;

/// What is watched, whichever version a watcher starts from.
#[derive(Clone)]
pub(super) struct Topic {
    upstream: Upstream,
    pub(super) method: &'static Method,
    /// Framed, and without `after_version`.
    pub(super) request: Bytes,
    after_version_field: u32,
    version_field: u32,
}

impl Topic {
    /// The topic of a watch, unless it has a token or no versions, and so cannot be shared.
    pub(super) fn of(upstream: &Upstream, call: &Call, request: &[u8]) -> Option<Self> {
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

    /// The updates after `seen`. A stream's first message is the whole state and not an update, so
    /// this asks from one version earlier and drops that message.
    pub(super) async fn resume(&self, seen: u32) -> Result<Messages, Status> {
        let mut messages = self.open(Some(seen - 1)).await?;
        messages.next().await.transpose()?;
        Ok(messages)
    }

    /// Opens a stream at the service, from its current state or from after a version.
    pub(super) async fn open(&self, after: Option<u32>) -> Result<Messages, Status> {
        let mut request = frame::message(&self.request).to_vec();
        if let Some(after) = after {
            prost::encoding::uint32::encode(self.after_version_field, &after, &mut request);
        }
        let call = Call::new(self.method, HeaderMap::new());
        let reply = self.upstream.send(call, frame::wrap(&request)).await?;
        Ok(reply.content.into_stream())
    }

    pub(super) fn version(&self, message: &[u8]) -> u32 {
        frame::number(message, self.version_field).unwrap_or_default()
    }
}
