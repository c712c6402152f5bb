//! gRPC's frames, the fields that are read from them without decoding, and `grpc-timeout`.

use bytes::Bytes;
use futures::{StreamExt, executor::block_on, stream};
use http::{HeaderMap, HeaderValue};
use http_body::Frame;
use http_body_util::StreamBody;
use prost::Message;
use tonic::{Status, body::Body};
use umpire_net::{Call, Method};
use umpire_proto::tennis::v1::{ScorePointRequest, WatchScoreboardResponse};

use crate::{frame, messages};

pub(crate) fn check(input: &[u8]) {
    single_frame(input);
    fields(input);
    stream_of_frames(input);
    timeout(input);
}

fn single_frame(input: &[u8]) {
    if let Ok(framed) = frame::single(Bytes::copy_from_slice(input)) {
        assert_eq!(frame::wrap(frame::message(&framed)), input);
    }
}

/// Whatever prost can decode, the short cuts must read in the same way.
fn fields(input: &[u8]) {
    let framed = frame::wrap(input);
    let (version, has_request_id) = (frame::number(&framed, 1), frame::has_text(&framed, 5));
    if let (Ok(update), Some(version)) = (WatchScoreboardResponse::decode(input), version) {
        assert_eq!(version, update.version);
    }
    if let Ok(point) = ScorePointRequest::decode(input) {
        assert_eq!(has_request_id, !point.request_id.is_empty());
    }
}

/// The messages are the same wherever the body is cut.
fn stream_of_frames(input: &[u8]) {
    let Some((&size, body)) = input.split_first() else {
        return;
    };
    let read = |size: usize| -> Vec<Bytes> {
        let chunks: Vec<_> = body.chunks(size).map(Bytes::copy_from_slice).collect();
        let chunks = stream::iter(chunks).map(|chunk| Ok::<_, Status>(Frame::data(chunk)));
        let messages = messages::from_body(Body::new(StreamBody::new(chunks)));
        block_on(messages.filter_map(async |it| it.ok()).collect())
    };
    let whole = read(usize::MAX);
    assert!(body.starts_with(&whole.concat()));
    assert_eq!(read(usize::from(size) + 1), whole);
}

fn timeout(input: &[u8]) {
    if let Ok(value) = HeaderValue::from_bytes(input) {
        let mut headers = HeaderMap::new();
        headers.insert("grpc-timeout", value);
        let call = Call::new(&Method::all()[0], headers);
        assert!(call.deadline.is_none() || b"HMSmun".contains(&input[input.len() - 1]));
    }
}
