//! A server process on loopback, Umpire or a peer, that ends when it is dropped.

use std::{
    env,
    fs::{self, File},
    net::{Ipv4Addr, SocketAddr, TcpListener},
    process::Stdio,
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail};
use tempfile::TempDir;
use tokio::{
    net::TcpStream,
    process::{Child, Command},
};
use tonic::transport::{Channel, Endpoint};

use super::usage;

const PATIENCE: Duration = Duration::from_secs(60);

/// A free loopback address and a scratch folder, which lasts as long as any clone.
#[derive(Clone)]
pub(crate) struct Site {
    pub(crate) address: SocketAddr,
    pub(crate) folder: Arc<TempDir>,
}

/// A running server.
pub(crate) struct Server {
    pub(crate) site: Site,
    pub(crate) pid: u32,
    child: Child,
}

impl Site {
    pub(crate) fn new() -> Result<Self> {
        // Not /tmp, which is often in memory, where a sync to disk costs nothing.
        let parent = env::var_os("TMPDIR").unwrap_or_else(|| "/var/tmp".into());
        Ok(Self {
            address: TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?,
            folder: Arc::new(TempDir::with_prefix_in("umpire-bench-", parent)?),
        })
    }
}

impl Server {
    /// Runs `command`, and waits until it listens at the site's address.
    pub(crate) async fn start(site: Site, command: &mut Command) -> Result<Self> {
        let program = command.as_std().get_program().display().to_string();
        let log_path = site.folder.path().join("log");
        let log = File::create(&log_path)?;
        command
            .stdin(Stdio::null())
            .stdout(log.try_clone()?)
            .stderr(log);
        let child = command
            .spawn()
            .with_context(|| format!("cannot run {program}"))?;
        let pid = child
            .id()
            .context("a process that was just started has an id")?;
        let mut server = Self { site, pid, child };

        let deadline = Instant::now() + PATIENCE;
        while TcpStream::connect(server.site.address).await.is_err() {
            if server.child.try_wait()?.is_some() || Instant::now() > deadline {
                bail!("{program} did not start: {}", fs::read_to_string(log_path)?);
            }
            tokio::time::sleep(Duration::from_micros(100)).await;
        }
        Ok(server)
    }

    pub(crate) fn url(&self) -> String {
        format!("http://{}", self.site.address)
    }

    /// Opens a gRPC connection of its own.
    pub(crate) async fn connect(&self) -> Result<Channel> {
        Ok(Endpoint::from_shared(self.url())?.connect().await?)
    }

    /// The CPU time that the server, with any workers, has used so far.
    pub(crate) fn cpu(&self) -> Result<Duration> {
        usage::cpu(self.pid)
    }
}

impl Drop for Server {
    /// Asks first, since a server that is killed outright leaves its workers behind.
    fn drop(&mut self) {
        let deadline = Instant::now() + PATIENCE;
        let mut is_running = || matches!(self.child.try_wait(), Ok(None));
        if is_running() {
            let terminate = format!("kill -TERM {}", self.pid);
            let _ = std::process::Command::new("sh")
                .args(["-c", &terminate])
                .status();
        }
        while is_running() && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(10));
        }
        let _ = self.child.start_kill();
    }
}
