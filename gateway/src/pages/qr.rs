//! QR codes for shared links. The text comes in a body, since it may hold a token.

use axum::body::Bytes;
use axum::response::{IntoResponse, Response};
use http::StatusCode;
use http::header::{CACHE_CONTROL, CONTENT_TYPE};
use qrcode::QrCode;
use qrcode::render::svg;

/// Room for any link, and little enough work for an async thread.
const MOST_BYTES: usize = 512;

pub(super) async fn draw(text: Bytes) -> Response {
    let code = (1..=MOST_BYTES)
        .contains(&text.len())
        .then(|| QrCode::new(&text));
    let Some(Ok(code)) = code else {
        let advice =
            format!("Send the text of the QR code as the body: 1 to {MOST_BYTES} bytes.\n");
        return (StatusCode::BAD_REQUEST, advice).into_response();
    };
    let headers = [(CONTENT_TYPE, "image/svg+xml"), (CACHE_CONTROL, "no-store")];
    (headers, code.render::<svg::Color<'_>>().build()).into_response()
}
