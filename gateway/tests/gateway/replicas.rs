//! Services that are down, replicated or frozen.

use std::sync::Arc;

use futures::{StreamExt, stream};
use tokio::net::TcpListener;
use tonic::{
    Code, Status,
    transport::{Server, server::TcpIncoming},
};
use umpire_kit::{error, testing::authorized};
use umpire_proto::{
    poker::v1::{DealRequest, poker_service_client::PokerServiceClient},
    tennis::v1::{GetScoreboardRequest, ScorePointRequest},
};

use crate::{
    harness::{Running, Tennis, eventually, next_version, open, soon, watch_of},
    relay::{Line, Relay},
    scripted::{Scripted, empty_reply, update, updates},
};

async fn read(client: &Tennis) -> Result<(), Status> {
    soon(
        client
            .clone()
            .get_scoreboard(GetScoreboardRequest::default()),
    )
    .await
    .map(drop)
}

async fn point(client: &Tennis, request_id: &str) -> Result<(), Status> {
    let point = ScorePointRequest {
        request_id: request_id.into(),
        ..Default::default()
    };
    soon(client.clone().score_point(point)).await.map(drop)
}

/// Reads until each replica has had a call.
async fn reach_all(client: &Tennis, replicas: &[&Scripted]) {
    eventually(async || {
        read(client).await.is_ok() && replicas.iter().all(|it| !it.heard().is_empty())
    })
    .await;
}

#[track_caller]
fn assert_unavailable(status: &Status, name: &str) {
    assert_eq!(status.code(), Code::Unavailable, "{status}");
    assert!(status.message().contains(name), "{status}");
}

#[tokio::test]
async fn a_service_that_is_down_fails_by_name_and_is_used_again_when_it_returns() {
    let service = Scripted::answering().serve();
    let relay = Relay::to(service.address).await;
    relay.set(Line::Cut);
    let gateway = Running::before(&[relay.address]);
    let client = gateway.tennis();
    for _ in 0..2 {
        assert_unavailable(&read(&client).await.unwrap_err(), "tennis");
        relay.set(Line::Open);
        eventually(async || read(&client).await.is_ok()).await;
        relay.set(Line::Cut);
    }
}

#[tokio::test]
async fn a_service_with_no_upstream_is_unavailable_while_the_others_work() {
    let (_service, gateway) = Scripted::answering().behind_gateway();
    let deal = PokerServiceClient::new(gateway.channel())
        .deal(DealRequest::default())
        .await;
    assert_unavailable(&deal.unwrap_err(), "poker");
    read(&gateway.tennis()).await.unwrap();
}

#[tokio::test]
async fn replicas_take_turns_and_one_that_stops_costs_no_call() {
    let scripts = [Scripted::answering(), Scripted::answering()];
    let [first, second] = scripts.each_ref().map(Scripted::serve);
    let gateway = Running::before(&[first.address, second.address]);
    let client = gateway.tennis();
    reach_all(&client, &scripts.each_ref()).await;

    let before = scripts.each_ref().map(|it| it.heard().len());
    for _ in 0..10 {
        point(&client, "").await.unwrap();
    }
    assert_eq!(
        scripts.each_ref().map(|it| it.heard().len()),
        before.map(|it| it + 5)
    );

    let stopped = first.stop();
    for _ in 0..10 {
        point(&client, "").await.unwrap();
    }
    stopped.await;
}

#[tokio::test]
async fn a_call_lost_with_its_replica_is_repeated_only_if_that_is_safe() {
    for (request_id, repeated) in [("tap-1", true), ("", false)] {
        let relay = Arc::new(tokio::sync::OnceCell::<Relay>::new());
        let line = relay.clone();
        // It dies on the first command that it hears, and answers only reads.
        let doomed = Scripted::new(move |request| {
            let line = line.clone();
            async move {
                if !request.is_empty() {
                    line.get().unwrap().set(Line::Cut);
                    std::future::pending::<()>().await;
                }
                Ok(empty_reply())
            }
        });
        let sound = Scripted::answering();
        let services = [doomed.serve(), sound.serve()];
        let relay = relay.get_or_init(|| Relay::to(services[0].address)).await;
        let gateway = Running::before(&[relay.address, services[1].address]);
        let mut client = gateway.tennis();
        reach_all(&client, &[&doomed, &sound]).await;

        let (doomed_before, sound_before) = (doomed.heard().len(), sound.heard().len());
        let mut outcomes = Vec::new();
        while doomed.heard().len() == doomed_before {
            let point = ScorePointRequest {
                side: 1,
                request_id: request_id.into(),
                ..Default::default()
            };
            outcomes.push(soon(client.score_point(point)).await);
        }
        let answered = outcomes.iter().flatten().count();
        assert_eq!(sound.heard().len() - sound_before, answered);
        match outcomes.pop().unwrap() {
            Ok(_) => assert!(repeated),
            Err(status) => assert!(!repeated && status.code() == Code::Unavailable, "{status}"),
        }
    }
}

#[tokio::test]
async fn a_replica_whose_store_is_down_hands_safe_calls_to_another() {
    let failing = Scripted::new(|_| async { Err(Status::unavailable("the store is down")) });
    let sound = Scripted::answering();
    let services = [failing.serve(), sound.serve()];
    let gateway = Running::before(&services.each_ref().map(|it| it.address));
    let client = gateway.tennis();
    reach_all(&client, &[&failing, &sound]).await;
    for _ in 0..4 {
        point(&client, "tap").await.unwrap();
    }
    let unsafe_calls = [point(&client, "").await, point(&client, "").await];
    assert_eq!(unsafe_calls.iter().flatten().count(), 1);
}

#[tokio::test]
async fn a_frozen_replica_ends_its_streams_and_is_skipped() {
    let script = || {
        Scripted::new(|request| async move {
            Ok(match request.is_empty() {
                true => empty_reply(),
                false => updates(stream::iter([update(1, "")]).chain(stream::pending())),
            })
        })
    };
    let scripts = [script(), script()];
    let services = scripts.each_ref().map(Scripted::serve);
    let relay = Relay::to(services[0].address).await;
    let gateway = Running::before(&[relay.address, services[1].address]);
    let client = gateway.tennis();
    reach_all(&client, &scripts.each_ref()).await;
    let mut watches = Vec::new();
    while scripts[0].in_progress() == 0 {
        watches.push(open(&client, authorized(watch_of("m", None), "token")).await);
    }
    let mut watch = watches.pop().unwrap();
    assert_eq!(next_version(&mut watch).await, 1);

    relay.set(Line::Frozen);
    let (first, second, ended) = tokio::join!(read(&client), read(&client), soon(watch.message()));
    first.and(second).unwrap();
    assert_unavailable(&ended.unwrap_err(), "tennis");
    for _ in 0..4 {
        point(&client, "").await.unwrap();
    }
}

#[tokio::test]
async fn watches_keep_off_the_commands_connection_and_open_more_as_they_need() {
    let script = Scripted::new(|request| async move {
        Ok(match request.is_empty() {
            true => empty_reply(),
            false => updates(stream::pending()),
        })
    });
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let relay = Relay::to(listener.local_addr().unwrap()).await;
    let cramped = Server::builder().max_concurrent_streams(4);
    tokio::spawn(cramped.serve_with_incoming(script, TcpIncoming::from(listener)));
    let gateway = Running::before(&[relay.address]);
    let client = gateway.tennis();

    let mut watches = Vec::new();
    for _ in 0..10 {
        watches.push(open(&client, authorized(watch_of("m", None), "token")).await);
    }
    read(&client).await.unwrap();
    assert_eq!(relay.connections(), 1 + 3);
}

#[tokio::test]
async fn a_replica_that_is_too_old_for_a_game_costs_no_command() {
    let old = Scripted::new(|_| async {
        Err(error::plain(Code::Unavailable, "NEWER_GAME", "upgrade me"))
    });
    let new = Scripted::answering();
    let services = [old.serve(), new.serve()];
    let gateway = Running::before(&services.each_ref().map(|it| it.address));
    let client = gateway.tennis();
    reach_all(&client, &[&old, &new]).await;

    let asked = old.heard().len();
    for _ in 0..4 {
        point(&client, "").await.unwrap();
    }
    assert_eq!(old.heard().len(), asked + 2);
}
