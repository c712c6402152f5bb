//! The whole product for one terminal client, when there is no server to talk to.

use std::net::Ipv4Addr;

use tokio_util::sync::{CancellationToken, DropGuard};
use umpire_gateway::{Config, Gateway};
use umpire_kit::{
    Context, Storage,
    net::{self, Server},
};

use super::{internal_key, services::Services};

/// A silent server on a free loopback port. Dropping it shuts it down.
pub(crate) struct InMemory {
    url: String,
    _shutdown: DropGuard,
}

impl InMemory {
    pub(crate) fn url(&self) -> &str {
        &self.url
    }
}

/// Starts every service in this process, with nothing on disk.
pub(crate) async fn in_memory() -> anyhow::Result<InMemory> {
    let (shutdown, key) = (CancellationToken::new(), internal_key::random());
    let context = Context::new(Storage::memory(), shutdown.clone()).with_internal_key(&key);
    let upstreams = Services::new(context, key, &[]).start_all().await?;
    let gateway = Gateway::new(&Config::default(), &upstreams, shutdown.clone())?;
    let listener = net::listen((Ipv4Addr::LOCALHOST, 0).into())?;
    let url = format!("http://{}", listener.local_addr()?);
    tokio::spawn(Server::new(listener, shutdown.clone()).serve(gateway));
    Ok(InMemory {
        url,
        _shutdown: shutdown.drop_guard(),
    })
}
