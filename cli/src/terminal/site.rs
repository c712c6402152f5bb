//! The address that a server wants in shared links.

use std::time::Duration;

use http_body_util::{BodyExt, Limited};
use tokio::time::timeout;
use tonic::{body::Body, transport::Channel};
use tower::ServiceExt;

const TIMEOUT: Duration = Duration::from_secs(2);
const MAX_ANSWER_BYTES: usize = 4096;

/// The gateway's `--public-url` or `--lan` address. A lone service has none, nor any pages.
pub(super) async fn public_url(server: Channel) -> Option<String> {
    let ask = async {
        let request = http::Request::get("/site.json").body(Body::empty()).ok()?;
        let body = server.oneshot(request).await.ok()?.into_body();
        let body = Limited::new(body, MAX_ANSWER_BYTES).collect().await.ok()?;
        let site: serde_json::Value = serde_json::from_slice(&body.to_bytes()).ok()?;
        Some(super::safe(site["publicUrl"].as_str()?).to_string())
    };
    timeout(TIMEOUT, ask).await.ok().flatten()
}
