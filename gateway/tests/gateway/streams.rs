//! Many streams, stalled streams, and streams at shutdown.

use std::{
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering::Relaxed},
    },
    time::Duration,
};

use futures::{StreamExt, future::join_all, stream};
use tokio::sync::Notify;
use tonic::Code;
use umpire_gateway::Config;
use umpire_kit::{
    net::{Limits, Upstream},
    testing::authorized,
};
use umpire_proto::tennis::v1::GetScoreboardRequest;

use crate::{
    harness::{Running, Tennis, eventually, next_version, open, soon, watch_of},
    scripted::{Scripted, empty_reply, update, updates},
};

fn idle_game() -> Scripted {
    Scripted::new(|_| async {
        Ok(updates(
            stream::iter([update(1, "")]).chain(stream::pending()),
        ))
    })
}

fn unshared(id: &str) -> tonic::Request<umpire_proto::tennis::v1::WatchScoreboardRequest> {
    authorized(watch_of(id, None), "token")
}

#[tokio::test]
async fn one_connection_carries_hundreds_of_streams_and_dropping_them_frees_all() {
    let script = idle_game();
    let (_service, gateway) = script.behind_gateway();
    let client = gateway.tennis();
    let mut watches = join_all((0..300).map(|_| open(&client, unshared("m")))).await;
    for watch in &mut watches {
        assert_eq!(next_version(watch).await, 1);
    }
    assert_eq!(script.in_progress(), 300);
    drop(watches);
    eventually(async || script.in_progress() == 0).await;
}

/// Each message is a small frame of its own, the case in which h2 gives up on a connection.
#[tokio::test]
async fn stalled_watchers_hold_the_service_back_and_delay_nobody_else() {
    const STALLED: usize = 3;
    let produced = Arc::new(AtomicU32::new(0));
    let counter = produced.clone();
    let script = Scripted::new(move |_| {
        let counter = counter.clone();
        let endless = stream::iter(1..).then(move |version| {
            counter.fetch_add(1, Relaxed);
            async move {
                tokio::task::yield_now().await;
                update(version, &"x".repeat(200))
            }
        });
        async { Ok(updates(endless)) }
    });
    let (_service, gateway) = script.behind_gateway();
    let narrow = gateway.endpoint().initial_stream_window_size(1024);
    let narrow = Tennis::new(narrow.connect_lazy());
    let mut stalled = join_all((0..STALLED).map(|_| open(&narrow, unshared("m")))).await;

    eventually(async || {
        let before = produced.load(Relaxed);
        tokio::time::sleep(Duration::from_millis(300)).await;
        produced.load(Relaxed) == before
    })
    .await;
    let held_bytes = produced.load(Relaxed) as usize * 200 / STALLED;
    assert!(held_bytes < 512 * 1024, "{held_bytes}");

    let mut prompt = open(&gateway.tennis(), unshared("m")).await;
    for watch in [&mut prompt, &mut stalled[0]] {
        for version in 1..=2000 {
            assert_eq!(next_version(watch).await, version);
        }
    }
}

#[tokio::test]
async fn shutdown_ends_streams_with_unavailable() {
    for stop_gateway in [true, false] {
        let (service, gateway) = idle_game().behind_gateway();
        let client = gateway.tennis();
        let mut watches = [
            open(&client, unshared("m")).await,
            open(&client, watch_of("m", None)).await,
        ];
        for watch in &mut watches {
            assert_eq!(next_version(watch).await, 1);
        }
        let (stopping, _staying) = if stop_gateway {
            (gateway, service)
        } else {
            (service, gateway)
        };
        let stopped = stopping.stop();
        for watch in &mut watches {
            let status = soon(watch.message()).await.unwrap_err();
            assert_eq!(status.code(), Code::Unavailable);
            assert!(status.message().contains("shutting down"), "{status}");
        }
        stopped.await;
    }
}

#[tokio::test]
async fn shutdown_lets_a_call_finish() {
    let go_on = Arc::new(Notify::new());
    let gate = go_on.clone();
    let script = Scripted::new(move |_| {
        let gate = gate.clone();
        async move {
            gate.notified().await;
            Ok(empty_reply())
        }
    });
    let (service, gateway) = script.behind_gateway();
    let (mut client, address) = (gateway.tennis(), gateway.address);
    let call =
        tokio::spawn(async move { client.get_scoreboard(GetScoreboardRequest::default()).await });
    eventually(async || script.in_progress() == 1).await;

    let stopped = [gateway.stop(), service.stop()];
    eventually(async || tokio::net::TcpStream::connect(address).await.is_err()).await;
    go_on.notify_one();
    soon(call).await.unwrap().unwrap();
    join_all(stopped).await;
}

#[tokio::test]
async fn shutdown_gives_up_on_a_call_that_never_finishes() {
    let script = Scripted::silent();
    let limits = Limits {
        drain: Duration::from_millis(50),
        ..Limits::default()
    };
    let config = Config {
        limits,
        ..Config::default()
    };
    let gateway = Running::gateway(
        &config,
        Upstream::local("tennis", tonic::service::Routes::new(script.clone())),
    );
    let mut client = gateway.tennis();
    let call =
        tokio::spawn(async move { client.get_scoreboard(GetScoreboardRequest::default()).await });
    eventually(async || script.in_progress() == 1).await;

    gateway.stop().await;
    soon(call).await.unwrap().unwrap_err();
    eventually(async || script.in_progress() == 0).await;
}
