//! A gRPC status as Connect's JSON error and HTTP status.

use axum::{
    Json,
    response::{IntoResponse, Response},
};
use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};
use http::StatusCode;
use prost::Message;
use serde_json::{Value, json};
use tonic::{Code, Status};
use tonic_types::pb;

/// A failed call, as an HTTP response.
pub(crate) struct Refusal(pub(crate) Status);

impl From<Status> for Refusal {
    fn from(status: Status) -> Self {
        Self(status)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (http_status(self.0.code()), Json(to_json(&self.0))).into_response()
    }
}

/// The HTTP status that Connect gives a code.
pub(crate) fn http_status(code: Code) -> StatusCode {
    StatusCode::from_u16(name_and_status(code).1).expect("the table holds HTTP statuses")
}

pub(crate) fn code_name(code: Code) -> &'static str {
    name_and_status(code).0
}

pub(super) fn to_json(status: &Status) -> Value {
    let mut error = json!({ "code": code_name(status.code()), "message": status.message() });
    let details = pb::Status::decode(status.details())
        .unwrap_or_default()
        .details;
    if !details.is_empty() {
        error["details"] = details
            .iter()
            .map(|any| detail(&any.type_url, &any.value))
            .collect();
    }
    error
}

/// Connect's `debug` member spares a page or a shell from decoding protobuf.
fn detail(type_url: &str, value: &[u8]) -> Value {
    let name = type_url.rsplit('/').next().unwrap_or_default();
    let mut detail = json!({ "type": name, "value": STANDARD_NO_PAD.encode(value) });
    if name == "google.rpc.ErrorInfo"
        && let Ok(info) = pb::ErrorInfo::decode(value)
    {
        detail["debug"] =
            json!({ "reason": info.reason, "domain": info.domain, "metadata": info.metadata });
    }
    detail
}

fn name_and_status(code: Code) -> (&'static str, u16) {
    match code {
        Code::Ok => ("ok", 200),
        Code::Cancelled => ("canceled", 499),
        Code::Unknown => ("unknown", 500),
        Code::InvalidArgument => ("invalid_argument", 400),
        Code::DeadlineExceeded => ("deadline_exceeded", 504),
        Code::NotFound => ("not_found", 404),
        Code::AlreadyExists => ("already_exists", 409),
        Code::PermissionDenied => ("permission_denied", 403),
        Code::ResourceExhausted => ("resource_exhausted", 429),
        Code::FailedPrecondition => ("failed_precondition", 400),
        Code::Aborted => ("aborted", 409),
        Code::OutOfRange => ("out_of_range", 400),
        Code::Unimplemented => ("unimplemented", 501),
        Code::Internal => ("internal", 500),
        Code::Unavailable => ("unavailable", 503),
        Code::DataLoss => ("data_loss", 500),
        Code::Unauthenticated => ("unauthenticated", 401),
    }
}
