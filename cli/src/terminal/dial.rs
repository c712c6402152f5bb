//! Opens the connection to a server, and makes sure that it is one.

use std::{error::Error, time::Duration};

use anyhow::{anyhow, bail};
use tonic::{
    Code,
    transport::{Channel, ClientTlsConfig, Endpoint, Uri},
};
use tonic_health::pb::{HealthCheckRequest, health_client::HealthClient};

pub(super) const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
/// How soon a server that went silent counts as lost.
const KEEPALIVE: Duration = Duration::from_secs(10);
/// h2 closes a connection that holds too many unread small frames for its window, as it would
/// while a pager holds up the output.
const CONNECTION_WINDOW: u32 = 256 << 20;

/// The channel connects again by itself whenever it is lost.
pub(super) async fn dial(url: &Uri) -> anyhow::Result<Channel> {
    let mut endpoint = Endpoint::from(url.clone())
        .connect_timeout(CONNECT_TIMEOUT)
        .http2_keep_alive_interval(KEEPALIVE)
        .keep_alive_timeout(KEEPALIVE)
        .initial_connection_window_size(CONNECTION_WINDOW);
    if url.scheme_str() == Some("https") {
        endpoint = endpoint.tls_config(ClientTlsConfig::new().with_native_roots())?;
    }
    let channel = endpoint
        .connect()
        .await
        .map_err(|error| anyhow!("cannot reach {url}: {}", anyhow!(error).root_cause()))?;

    // Something else on the port would look like an outage, and be waited for. Any answer in gRPC
    // will do, so this asks about a service that no server has and none spends time on.
    let hello = HealthCheckRequest {
        service: "hello".into(),
    };
    if let Err(status) = HealthClient::new(channel.clone()).check(hello).await
        && (status.source().is_some() || status.code() == Code::Internal)
    {
        bail!("{url} does not answer in gRPC: check the port, and whether it wants https");
    }
    Ok(channel)
}
