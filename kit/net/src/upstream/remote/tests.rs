use std::io;

use http::HeaderMap;
use parking_lot::Mutex;
use tokio_util::sync::{CancellationToken, DropGuard};

use super::*;
use crate::{Hosted, Method, Server, Standalone, frame, listen, telemetry::Monitor};

/// A name whose addresses the test sets. With none, it does not resolve.
#[derive(Clone, Default)]
struct Name(Arc<Mutex<Vec<SocketAddr>>>);

#[async_trait::async_trait]
impl Resolve for Name {
    async fn resolve(&self) -> io::Result<Vec<SocketAddr>> {
        let found = Some(self.0.lock().clone()).filter(|found| !found.is_empty());
        found.ok_or_else(|| io::ErrorKind::NotFound.into())
    }
}

fn replica() -> (SocketAddr, DropGuard) {
    let stop = CancellationToken::new();
    let listener = listen(([127, 0, 0, 1], 0).into()).unwrap();
    let address = listener.local_addr().unwrap();
    let service = Standalone::new(
        "tennis",
        Hosted::default(),
        vec![],
        Monitor::default(),
        stop.clone(),
    );
    tokio::spawn(Server::new(listener, stop.clone()).serve(service));
    (address, stop.drop_guard())
}

async fn answers(remote: &Remote) -> bool {
    let call = Call::new(
        Method::at("/grpc.health.v1.Health/Check").unwrap(),
        HeaderMap::new(),
    );
    remote.send(call, &frame::wrap(&[])).await.is_ok()
}

/// Points the name at these addresses, and gives the replicas in use after the next refresh.
async fn repoint(remote: &Remote, name: &Name, addresses: &[SocketAddr]) -> Vec<SocketAddr> {
    *name.0.lock() = addresses.into();
    let mut refreshes = remote.refreshes.subscribe();
    let begun = refreshes.borrow().begun;
    remote.refresh_wanted.notify_one();
    refreshes
        .wait_for(|now| now.finished > begun)
        .await
        .unwrap();
    remote.replicas.read().iter().map(|it| it.address).collect()
}

#[tokio::test]
async fn replicas_follow_their_name_and_outlast_its_failure() {
    let name = Name::default();
    let remote = Remote::start("tennis".into(), vec![name.clone()]);
    assert!(!answers(&remote).await);

    let ((old, running), (new, _running)) = (replica(), replica());
    assert_eq!(repoint(&remote, &name, &[old]).await, [old]);
    assert!(answers(&remote).await);
    assert_eq!(repoint(&remote, &name, &[old, new]).await, [old, new]);

    drop(running);
    assert_eq!(repoint(&remote, &name, &[new]).await, [new]);
    assert_eq!(repoint(&remote, &name, &[]).await, [new]);
    assert!(answers(&remote).await);
}

/// Answers pings until `freeze` is cancelled, and then keeps its connection open in silence.
fn freezing_replica(freeze: CancellationToken) -> SocketAddr {
    let listener = listen(([127, 0, 0, 1], 0).into()).unwrap();
    let address = listener.local_addr().unwrap();
    tokio::spawn(async move {
        let (socket, _) = listener.accept().await.unwrap();
        let mut connection = h2::server::handshake(socket).await.unwrap();
        freeze.run_until_cancelled(connection.accept()).await;
        std::future::pending::<()>().await;
    });
    address
}

#[tokio::test]
async fn calls_take_turns_among_late_replicas_too() {
    let name = Name::default();
    let remote = Remote::start("tennis".into(), vec![name.clone()]);
    let freeze = CancellationToken::new();
    let addresses = [(); 2].map(|()| freezing_replica(freeze.clone()));
    repoint(&remote, &name, &addresses).await;
    freeze.cancel();
    let all_late = || {
        let replicas = remote.replicas.read();
        replicas.iter().all(|it| it.condition() == Condition::Late)
    };
    let wait = async {
        while !all_late() {
            sleep(Duration::from_millis(10)).await;
        }
    };
    timeout(Duration::from_secs(60), wait).await.unwrap();

    let [first, second, third] = [(); 3].map(|()| remote.choose(&[]).unwrap().address);
    assert_ne!(first, second);
    assert_eq!(first, third);
}

#[tokio::test]
async fn a_retry_does_not_use_up_the_next_calls_turn() {
    let name = Name::default();
    let remote = Remote::start("tennis".into(), vec![name.clone()]);
    let ((one, _running), (other, _also_running)) = (replica(), replica());
    repoint(&remote, &name, &[one, other]).await;

    let failing = remote.choose(&[]).unwrap().address;
    assert_ne!(remote.choose(&[failing]).unwrap().address, failing);
    assert_ne!(remote.choose(&[]).unwrap().address, failing);
}
