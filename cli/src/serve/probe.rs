//! `umpire probe`: a health check for images that hold no curl.

use std::{
    io,
    net::{Ipv4Addr, Ipv6Addr, SocketAddr},
    time::Duration,
};

use anyhow::{Context, ensure};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    time::timeout,
};

use super::args::{DEFAULT_LISTEN, ignore_empty_variable, listen_address};

const TIMEOUT: Duration = Duration::from_secs(4);
const MAX_ANSWER_BYTES: u64 = 4096;

const EXAMPLES: &str = "\
Examples:
  umpire probe           Succeeds while the server on this machine answers
  umpire probe --ready   Succeeds while its stores and upstreams answer too";

/// Check on a running `umpire serve`, for a container's health check
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_args = ignore_empty_variable)]
pub(crate) struct ProbeArgs {
    /// The address that the server was given
    #[arg(long, env = "UMPIRE_LISTEN", value_name = "IP:PORT", default_value = DEFAULT_LISTEN)]
    #[arg(value_parser = listen_address)]
    listen: SocketAddr,

    /// Ask /readyz, and not /healthz
    #[arg(long)]
    ready: bool,
}

pub(crate) async fn probe(args: ProbeArgs) -> anyhow::Result<()> {
    let mut address = args.listen;
    match address {
        _ if !address.ip().is_unspecified() => {}
        SocketAddr::V4(_) => address.set_ip(Ipv4Addr::LOCALHOST.into()),
        SocketAddr::V6(_) => address.set_ip(Ipv6Addr::LOCALHOST.into()),
    }
    let path = if args.ready { "/readyz" } else { "/healthz" };
    let answer = timeout(TIMEOUT, get(address, path)).await;
    let answer = answer
        .unwrap_or_else(|_| Err(io::ErrorKind::TimedOut.into()))
        .with_context(|| format!("no answer from {address}"))?;
    let last_line = answer.lines().last().unwrap_or("an empty answer");
    ensure!(answer.split(' ').nth(1) == Some("200"), "{last_line}");
    Ok(())
}

/// Plain HTTP, which a server with TLS still answers for these two paths.
async fn get(address: SocketAddr, path: &str) -> io::Result<String> {
    let mut socket = TcpStream::connect(address).await?;
    socket
        .write_all(format!("GET {path} HTTP/1.0\r\n\r\n").as_bytes())
        .await?;
    let mut answer = String::new();
    socket
        .take(MAX_ANSWER_BYTES)
        .read_to_string(&mut answer)
        .await?;
    Ok(answer)
}
