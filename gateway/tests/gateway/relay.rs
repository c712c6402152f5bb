//! A loopback relay before a service, which a test can cut or freeze.

use std::{
    net::SocketAddr,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use tokio::{
    io::copy_bidirectional,
    net::{TcpListener, TcpStream},
    sync::watch,
};
use tokio_util::task::AbortOnDropHandle;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Line {
    Open,
    /// Connections close, as a killed process's do.
    Cut,
    /// Connections stay, and nothing moves.
    Frozen,
}

pub(crate) struct Relay {
    pub(crate) address: SocketAddr,
    line: watch::Sender<Line>,
    connections: Arc<AtomicUsize>,
    _task: AbortOnDropHandle<()>,
}

impl Relay {
    pub(crate) async fn to(service: SocketAddr) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        let (line, state) = watch::channel(Line::Open);
        let connections = Arc::new(AtomicUsize::new(0));
        let accepted = connections.clone();
        let task = tokio::spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                accepted.fetch_add(1, Relaxed);
                tokio::spawn(carry(client, service, state.clone()));
            }
        });
        Self {
            address,
            line,
            connections,
            _task: AbortOnDropHandle::new(task),
        }
    }

    pub(crate) fn set(&self, line: Line) {
        self.line.send_replace(line);
    }

    pub(crate) fn connections(&self) -> usize {
        self.connections.load(Relaxed)
    }
}

async fn carry(mut client: TcpStream, service: SocketAddr, mut line: watch::Receiver<Line>) {
    let mut service = TcpStream::connect(service).await.unwrap();
    tokio::select! {
        biased;
        _ = line.wait_for(|&line| line != Line::Open) => {}
        _ = copy_bidirectional(&mut client, &mut service) => return,
    }
    let _ = line.wait_for(|&line| line != Line::Frozen).await;
}
