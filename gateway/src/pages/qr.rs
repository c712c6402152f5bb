//! QR codes for shared links. The text comes in a body, since it may hold a token.

use axum::body::Bytes;
use axum::response::{IntoResponse, Response};
use http::StatusCode;
use http::header::{CACHE_CONTROL, CONTENT_TYPE};
use qrcode::QrCode;
use qrcode::render::svg;

/// Any link fits, and a code of this size is quick enough to draw on an async thread.
const MAX_BYTES: usize = 512;

pub(super) async fn draw(text: Bytes) -> Response {
    let code = (1..=MAX_BYTES)
        .contains(&text.len())
        .then(|| QrCode::new(&text));
    let Some(Ok(code)) = code else {
        let advice = format!("Send the text of the QR code as the body: 1 to {MAX_BYTES} bytes.\n");
        return (StatusCode::BAD_REQUEST, advice).into_response();
    };
    let headers = [(CONTENT_TYPE, "image/svg+xml"), (CACHE_CONTROL, "no-store")];
    (headers, code.render::<svg::Color<'_>>().build()).into_response()
}
