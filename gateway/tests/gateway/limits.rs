//! Past a limit the gateway refuses at once, and recovers by itself.

use std::time::Duration;

use futures::stream;
use http::{Request, Response};
use http_body_util::Full;
use prost::Message;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};
use tonic::{Code, Status, body::Body, service::Routes, transport::Channel};
use tower::ServiceExt;
use umpire_gateway::Config;
use umpire_kit::net::{Content, Limits, MAX_REQUEST_BYTES, Upstream, frame};
use umpire_proto::tennis::v1::GetScoreboardRequest;

use crate::{
    harness::{Running, TENNIS, eventually, open, soon, watch_of},
    scripted::{Scripted, update, updates},
};

fn limited(script: &Scripted, change: impl FnOnce(&mut Limits)) -> Running {
    let mut config = Config::default();
    change(&mut config.limits);
    Running::gateway(
        &config,
        Upstream::local("tennis", Routes::new(script.clone())),
    )
}

async fn send(gateway: &Running, bytes: &str) -> TcpStream {
    let mut socket = TcpStream::connect(gateway.address).await.unwrap();
    socket.write_all(bytes.as_bytes()).await.unwrap();
    socket
}

/// All that comes before the gateway hangs up.
async fn until_closed(mut socket: TcpStream) -> String {
    let mut answer = Vec::new();
    let _ = soon(socket.read_to_end(&mut answer)).await;
    String::from_utf8_lossy(&answer).into_owned()
}

fn post(length: usize) -> String {
    format!(
        "POST {TENNIS}/GetScoreboard HTTP/1.1\r\nconnection: close\r\n\
         content-type: application/json\r\ncontent-length: {length}\r\n\r\n"
    )
}

#[tokio::test]
async fn a_request_may_be_4_mib_and_no_more() {
    let (_service, gateway) = Scripted::answering().behind_gateway();
    // The field's tag and length take five bytes.
    let of_size = |bytes: usize| GetScoreboardRequest {
        match_id: "m".repeat(bytes - 5),
    };
    gateway
        .tennis()
        .get_scoreboard(of_size(MAX_REQUEST_BYTES))
        .await
        .unwrap();
    let status = gateway
        .tennis()
        .get_scoreboard(of_size(MAX_REQUEST_BYTES + 1))
        .await
        .unwrap_err();
    assert_eq!(
        (status.code(), status.message()),
        (Code::InvalidArgument, "request: may be 4 MiB at most")
    );

    let answer = gateway
        .json("GetScoreboard", &[], &" ".repeat(MAX_REQUEST_BYTES + 9))
        .await;
    answer.assert_refused(400, "invalid_argument", "4 MiB");
    let unsent = until_closed(send(&gateway, &post(1 << 40)).await).await;
    assert!(unsent.contains("4 MiB"), "{unsent}");
}

#[tokio::test]
async fn slow_headers_and_bodies_are_cut_off() {
    let gateway = limited(&Scripted::answering(), |limits| {
        limits.head_timeout = Duration::from_millis(200);
        limits.body_timeout = Duration::from_millis(50);
    });
    for start in ["", "PRI * HT", "GET /healthz HTTP/1.1\r\nhost: loc"] {
        let answer = until_closed(send(&gateway, start).await).await;
        assert!(!answer.contains("200"), "{start}: {answer}");
    }
    let answer = until_closed(send(&gateway, &(post(9) + "{")).await).await;
    assert!(answer.contains("must arrive within"), "{answer}");
}

#[tokio::test]
async fn only_so_many_large_requests_arrive_at_once() {
    let gateway = limited(&Scripted::answering(), |limits| limits.large_requests = 1);
    let large = " ".repeat(100_000);
    let status = async |body| gateway.json("GetScoreboard", &[], body).await.status;
    let unfinished = send(&gateway, &(post(200_000) + &large)).await;
    eventually(async || status(&large).await == 429).await;
    assert_eq!(status("{}").await, 200);
    drop(unfinished);
    eventually(async || status(&large).await == 200).await;
}

#[tokio::test]
async fn only_so_many_large_replies_wait_to_be_read() {
    let reply = frame::wrap(&update(1, &"x".repeat(100_000)).encode_to_vec());
    let script = Scripted::new(move |_| std::future::ready(Ok(Content::One(reply.clone()))));
    let gateway = limited(&script, |limits| limits.unsent_reply_bytes = 150_000);
    let call = async |channel| {
        let request = Request::post(format!("{TENNIS}/GetScoreboard"))
            .header("content-type", "application/grpc")
            .body(Body::new(Full::new(frame::wrap(&[]))));
        let response: Response<Body> = Channel::oneshot(channel, request.unwrap()).await.unwrap();
        (
            Status::from_header_map(response.headers()).map(|it| it.code()),
            response,
        )
    };
    let narrow = gateway.endpoint().initial_stream_window_size(1000);
    let narrow = narrow.connect_lazy();
    let (refusal, unread) = call(narrow.clone()).await;
    assert_eq!(refusal, None);
    assert_eq!(call(gateway.channel()).await.0, Some(Code::Unavailable));
    drop(unread);
    eventually(async || call(gateway.channel()).await.0.is_none()).await;
}

#[tokio::test]
async fn calls_past_the_limit_are_shed_and_never_reach_the_service() {
    let script = Scripted::silent();
    let gateway = limited(&script, |limits| limits.calls = 2);
    let client = gateway.tennis();
    let call = async || {
        client
            .clone()
            .get_scoreboard(GetScoreboardRequest::default())
            .await
    };
    let shed = async {
        eventually(async || script.in_progress() == 2).await;
        soon(call()).await.unwrap_err()
    };
    tokio::select! {
        _ = futures::future::join(call(), call()) => panic!("the service never answers"),
        status = shed => assert_eq!(status.code(), Code::ResourceExhausted),
    }
    assert_eq!(script.heard().len(), 2);
}

#[tokio::test]
async fn streams_past_the_limit_are_refused_until_one_ends() {
    let script = Scripted::new(|_| async { Ok(updates(stream::pending())) });
    let gateway = limited(&script, |limits| limits.streams = 1);
    let client = gateway.tennis();
    let another = async || soon(client.clone().watch_scoreboard(watch_of("m", None))).await;
    let only = open(&client, watch_of("m", None)).await;
    assert_eq!(another().await.unwrap_err().code(), Code::ResourceExhausted);
    drop(only);
    eventually(async || another().await.is_ok()).await;
}

#[tokio::test]
async fn connections_past_the_limit_are_closed_until_one_ends() {
    let gateway = limited(&Scripted::answering(), |limits| limits.connections = 1);
    let probe = async || until_closed(send(&gateway, "GET /healthz HTTP/1.0\r\n\r\n").await).await;
    let only = send(&gateway, "").await;
    assert_eq!(probe().await, "");
    drop(only);
    eventually(async || probe().await.contains("200 OK")).await;
}
