//! The Connect protocol: unary calls as plain POSTs, and server streams in frames.

mod error;

use std::time::Duration;

use axum::{
    body::Body,
    extract::Request,
    response::{IntoResponse, Response},
};
use bytes::Bytes;
use http::{HeaderMap, HeaderValue, StatusCode, header};
use http_body::Frame;
use tonic::{Code, Status};
use umpire_net::{Call, Content, Method, frame, streamed_body};

pub(crate) use self::error::{Refusal, code_name, http_status};
use crate::{format::Format, json, requester::Requester};

/// The flag of the frame that ends a stream.
const END_OF_STREAM: u8 = 0b10;

/// The content types that a method takes: JSON first, then protobuf.
fn content_types(method: &Method) -> [&'static str; 2] {
    if method.streams() {
        ["application/connect+json", "application/connect+proto"]
    } else {
        ["application/json", "application/proto"]
    }
}

pub(crate) async fn answer(
    requester: &Requester,
    method: &'static Method,
    media_type: &str,
    request: Request,
) -> Response {
    let [as_json, as_protobuf] = content_types(method);
    let (format, content_type) = match media_type {
        _ if media_type == as_json => (Format::Json, as_json),
        _ if media_type == as_protobuf => (Format::Protobuf, as_protobuf),
        _ => {
            let problem = format!("must be {as_json}, {as_protobuf} or application/grpc-web");
            let refusal = Refusal(umpire_core::error::invalid("content-type", problem));
            return (StatusCode::UNSUPPORTED_MEDIA_TYPE, refusal).into_response();
        }
    };
    let parse = |body: Bytes| match (method.streams(), format) {
        (false, Format::Protobuf) => Ok(frame::wrap(&body)),
        (false, _) => json::framed(&json::parse(method, &body)?),
        (true, Format::Protobuf) => frame::single(body),
        (true, _) => json::framed(&json::parse(method, frame::message(&frame::single(body)?))?),
    };
    match respond(requester, method, request, parse, format, content_type).await {
        Ok(response) => response,
        // A stream's errors always travel in its last frame.
        Err(status) if method.streams() => {
            ([(header::CONTENT_TYPE, content_type)], last_frame(&status)).into_response()
        }
        Err(status) => Refusal(status).into_response(),
    }
}

/// Makes the call and writes its reply. `parse` turns the body into the framed request.
pub(crate) async fn respond(
    requester: &Requester,
    method: &'static Method,
    request: Request,
    parse: impl FnOnce(Bytes) -> Result<Bytes, Status>,
    format: Format,
    content_type: &'static str,
) -> Result<Response, Status> {
    let (head, body) = request.into_parts();
    let reply = requester
        .make(call(method, head.headers)?, body, parse, format)
        .await?;
    let mut response = Response::new(match (reply.content, format) {
        (Content::One(message), Format::Protobuf) => {
            Body::from(message.slice_ref(frame::message(&message)))
        }
        (Content::One(message), _) => {
            let json = json::write(method, &message)?;
            Body::from(requester.calls().admission.until_sent(json.into())?)
        }
        (Content::Many(messages), _) => Body::new(streamed_body(messages, |status| {
            Frame::data(last_frame(&status))
        })),
    });
    *response.headers_mut() = reply.metadata;
    let content_type = HeaderValue::from_static(content_type);
    response
        .headers_mut()
        .insert(header::CONTENT_TYPE, content_type);
    Ok(response)
}

fn call(method: &'static Method, mut headers: HeaderMap) -> Result<Call, Status> {
    for name in ["content-encoding", "connect-content-encoding"] {
        if headers
            .remove(name)
            .is_some_and(|encoding| encoding != "identity")
        {
            return Err(Status::unimplemented(format!("{name} must be identity")));
        }
    }
    let Some(timeout) = headers.remove("connect-timeout-ms") else {
        return Ok(Call::new(method, headers));
    };
    let millis = timeout
        .to_str()
        .ok()
        .filter(|it| it.len() <= 10)
        .and_then(|it| it.parse().ok());
    let millis = millis.ok_or_else(|| {
        umpire_core::error::invalid("connect-timeout-ms", "must be a number of up to 10 digits")
    })?;
    Ok(Call::new(method, headers).with_timeout(Some(Duration::from_millis(millis))))
}

fn last_frame(status: &Status) -> Bytes {
    let ending = match status.code() {
        Code::Ok => serde_json::json!({}),
        _ => serde_json::json!({ "error": error::to_json(status) }),
    };
    frame::wrap_with_flags(END_OF_STREAM, ending.to_string().as_bytes())
}
