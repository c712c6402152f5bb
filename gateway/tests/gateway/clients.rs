//! One client cannot use up the server, and a reply that nobody reads is dropped.
//!
//! Linux answers on all of 127.0.0.0/8, which gives these tests more than one client address.

#![cfg(target_os = "linux")]

use std::{future::ready, time::Duration};

use bytes::Bytes;
use futures::stream;
use h2::{RecvStream, client::SendRequest};
use http::{Request, Response};
use prost::Message;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{TcpSocket, TcpStream},
    time::sleep,
};
use tonic::{Code, Status, service::Routes};
use umpire_gateway::Config;
use umpire_kit::net::{ClientLimits, Content, Upstream, frame};
use umpire_proto::tennis::v1::GetScoreboardResponse;

use crate::{
    harness::{Running, TENNIS, eventually, soon},
    scripted::{Scripted, update, updates},
};

const GREEDY: [u8; 4] = [127, 0, 0, 2];
const OTHER: [u8; 4] = [127, 0, 0, 3];
const PROXY: [u8; 4] = [127, 0, 0, 4];

const REPLY_BYTES: usize = 1_000_000;
const STALL_TIMEOUT: Duration = Duration::from_secs(2);

fn limited(upstream: Upstream, change: impl FnOnce(&mut ClientLimits)) -> Running {
    let mut config = Config {
        trusted_proxies: vec!["127.0.0.4".parse().unwrap()],
        ..Config::default()
    };
    config.limits.unsent_reply_bytes = 8 * REPLY_BYTES;
    let mut limits = ClientLimits::default();
    change(&mut limits);
    Running::with_client_limits(&config, limits, upstream)
}

fn local(script: &Scripted) -> Upstream {
    Upstream::local("tennis", Routes::new(script.clone()))
}

fn replying_with(bytes: usize) -> Scripted {
    let scoreboard = update(1, &"x".repeat(bytes)).scoreboard;
    let reply = GetScoreboardResponse { scoreboard };
    let reply = frame::wrap(&reply.encode_to_vec());
    Scripted::new(move |_| ready(Ok(Content::One(reply.clone()))))
}

fn endless() -> Scripted {
    Scripted::new(|_| ready(Ok(updates(stream::repeat(update(1, &"x".repeat(1000)))))))
}

fn quiet() -> Scripted {
    Scripted::new(|_| ready(Ok(updates(stream::pending()))))
}

async fn connect(gateway: &Running, from: [u8; 4]) -> TcpStream {
    let socket = TcpSocket::new_v4().unwrap();
    socket.set_recv_buffer_size(16 * 1024).unwrap();
    socket.bind((from, 0).into()).unwrap();
    socket.connect(gateway.address).await.unwrap()
}

/// Sends an HTTP/1.1 request, and reads none of the answer.
async fn ask(gateway: &Running, from: [u8; 4], request: &str) -> TcpStream {
    let mut socket = connect(gateway, from).await;
    // A refused connection may be closed already.
    let _ = socket.write_all(request.as_bytes()).await;
    socket
}

/// The status of the answer, or nothing if the connection was closed without one.
async fn status(socket: &mut TcpStream) -> String {
    let mut start = [0; 12];
    let read = soon(socket.read_exact(&mut start)).await;
    read.map_or(String::new(), |_| {
        String::from_utf8_lossy(&start[9..]).into()
    })
}

/// How many more bytes come before the connection ends.
async fn rest(mut socket: TcpStream) -> usize {
    let mut rest = Vec::new();
    let _ = soon(socket.read_to_end(&mut rest)).await;
    rest.len()
}

fn post(method: &str, content_type: &str, body: &str) -> String {
    format!(
        "POST {TENNIS}/{method} HTTP/1.1\r\nconnection: close\r\n\
         content-type: {content_type}\r\ncontent-length: {}\r\n\r\n{body}",
        body.len()
    )
}

fn get_scoreboard() -> String {
    post("GetScoreboard", "application/json", "{}")
}

/// With a token, so that it has a stream of its own at the service.
fn events(forwarded_for: &str) -> String {
    format!(
        "GET /events{TENNIS}/WatchScoreboard HTTP/1.1\r\nauthorization: Bearer t\r\n\
         x-forwarded-for: {forwarded_for}\r\n\r\n"
    )
}

/// An HTTP/2 connection that reads its socket and answers pings, but opens no window by itself.
async fn http2(gateway: &Running, window: u32) -> SendRequest<Bytes> {
    let mut settings = h2::client::Builder::new();
    settings.initial_window_size(window);
    settings.initial_connection_window_size(1 << 24);
    let socket = connect(gateway, GREEDY).await;
    let (sender, connection) = settings.handshake(socket).await.unwrap();
    tokio::spawn(connection);
    sender
}

async fn grpc(
    sender: &SendRequest<Bytes>,
    method: &str,
) -> Result<Response<RecvStream>, h2::Error> {
    let request = Request::post(format!("http://localhost{TENNIS}/{method}"))
        .header("content-type", "application/grpc")
        .header("authorization", "Bearer t");
    let (response, mut body) = sender
        .clone()
        .send_request(request.body(()).unwrap(), false)?;
    body.send_data(frame::wrap(&[]), true)?;
    soon(response).await
}

/// Takes what comes, without asking for more, until the stream fails.
async fn failure(mut body: RecvStream) -> h2::Error {
    loop {
        if let Err(error) = soon(body.data()).await.expect("the reply is not whole") {
            return error;
        }
    }
}

#[tokio::test]
async fn replies_that_one_client_never_reads_do_not_shut_out_the_next() {
    let gateway = limited(local(&replying_with(REPLY_BYTES)), |limits| {
        limits.unread_bytes = 4 * REPLY_BYTES;
    });
    let mut unread = Vec::new();
    for _ in 0..12 {
        let mut socket = ask(&gateway, GREEDY, &get_scoreboard()).await;
        assert_eq!(status(&mut socket).await, "200");
        unread.push(socket);
    }
    // The second is another phone behind the same address.
    for from in [OTHER, GREEDY] {
        let mut socket = ask(&gateway, from, &get_scoreboard()).await;
        assert_eq!(status(&mut socket).await, "200");
        assert!(rest(socket).await > REPLY_BYTES);
    }
    assert!(rest(unread.pop().unwrap()).await > REPLY_BYTES);
    assert!(rest(unread.remove(0)).await < REPLY_BYTES);
}

#[tokio::test]
async fn small_replies_count_as_unread_too() {
    let gateway = limited(local(&replying_with(10_000)), |limits| {
        limits.unread_bytes = 100_000;
    });
    let connection = http2(&gateway, 1).await;
    let mut unread = Vec::new();
    while let Ok(reply) = grpc(&connection, "GetScoreboard").await {
        unread.push(reply);
        assert!(unread.len() < 20, "the connection is still open");
    }
    assert!(unread.len() >= 9);
}

#[tokio::test]
async fn an_http1_stream_that_is_not_read_is_closed_on_every_protocol() {
    let script = endless();
    let gateway = limited(local(&script), |it| it.stall_timeout = STALL_TIMEOUT);
    let watch = |content_type, body| {
        post("WatchScoreboard", content_type, body).replacen("\r\n", "\r\nauthorization: t\r\n", 1)
    };
    let mut sockets = Vec::new();
    for request in [
        events(""),
        watch("application/connect+json", "\0\0\0\0\x02{}"),
        watch("application/connect+proto", "\0\0\0\0\0"),
        watch("application/grpc-web", "\0\0\0\0\0"),
    ] {
        // Even a proxy, which has no other limit.
        let mut socket = ask(&gateway, PROXY, &request).await;
        assert_eq!(status(&mut socket).await, "200");
        sockets.push(socket);
    }
    assert_eq!(script.heard().len(), 4);
    eventually(async || script.in_progress() == 0).await;
    for socket in sockets {
        rest(socket).await;
    }
}

#[tokio::test]
async fn an_http2_stream_that_is_not_read_is_reset_and_its_connection_goes_on() {
    for (script, method) in [
        (endless(), "WatchScoreboard"),
        (replying_with(REPLY_BYTES), "GetScoreboard"),
    ] {
        let gateway = limited(local(&script), |it| it.stall_timeout = STALL_TIMEOUT);
        let connection = http2(&gateway, 1000).await;
        let stalled = grpc(&connection, method).await.unwrap().into_body();
        assert!(failure(stalled).await.is_reset(), "{method}");
        assert_eq!(script.in_progress(), 0);
        sleep(STALL_TIMEOUT).await;
        grpc(&connection, method).await.unwrap();
    }
}

#[tokio::test]
async fn an_http2_connection_that_holds_the_end_of_a_reply_is_closed() {
    let gateway = limited(local(&replying_with(100)), |limits| {
        limits.stall_timeout = STALL_TIMEOUT;
    });
    let connection = http2(&gateway, 1).await;
    let stalled = grpc(&connection, "GetScoreboard").await.unwrap();
    assert!(failure(stalled.into_body()).await.is_io());
}

#[tokio::test]
async fn a_slow_reader_and_a_quiet_stream_outlast_the_stall_timeout() {
    let stalling_soon = |script| limited(local(script), |it| it.stall_timeout = STALL_TIMEOUT);
    let (large, quiet) = (replying_with(REPLY_BYTES), quiet());
    let (gateway, quiet_gateway) = (stalling_soon(&large), stalling_soon(&quiet));
    let _watcher = ask(&quiet_gateway, GREEDY, &events("")).await;

    let mut socket = ask(&gateway, GREEDY, &get_scoreboard()).await;
    let mut piece = vec![0; REPLY_BYTES / 50];
    for _ in 0..50 {
        sleep(STALL_TIMEOUT / 20).await;
        socket.read_exact(&mut piece).await.unwrap();
    }
    assert_eq!(quiet.in_progress(), 1);
}

#[tokio::test]
async fn a_client_has_only_so_many_connections_and_a_proxy_any_number() {
    let gateway = limited(local(&quiet()), |limits| limits.connections = 2);
    let probe = async |from| {
        let mut socket = ask(&gateway, from, "GET /healthz HTTP/1.1\r\n\r\n").await;
        (status(&mut socket).await, socket)
    };
    let mut open = Vec::new();
    for from in [GREEDY, GREEDY, PROXY, PROXY, PROXY, OTHER] {
        let (status, socket) = probe(from).await;
        assert_eq!(status, "200");
        open.push(socket);
    }
    assert_eq!(probe(GREEDY).await.0, "");
    open.remove(0);
    eventually(async || probe(GREEDY).await.0 == "200").await;
}

#[tokio::test]
async fn a_client_has_only_so_many_streams_also_behind_a_proxy() {
    let gateway = limited(local(&quiet()), |limits| limits.streams = 1);
    let mut open = Vec::new();
    for (from, forwarded_for, expected) in [
        (GREEDY, "", "200"),
        (GREEDY, "", "429"),
        (GREEDY, "192.0.2.9", "429"),
        (PROXY, "127.0.0.2", "429"),
        (OTHER, "", "200"),
        (PROXY, "192.0.2.1", "200"),
        (PROXY, "192.0.2.1", "429"),
        (PROXY, "192.0.2.2", "200"),
        (PROXY, "", "200"),
        (PROXY, "", "200"),
    ] {
        let mut socket = ask(&gateway, from, &events(forwarded_for)).await;
        assert_eq!(
            status(&mut socket).await,
            expected,
            "{from:?} for {forwarded_for}"
        );
        open.push(socket);
    }

    let refused = grpc(&http2(&gateway, 1000).await, "WatchScoreboard").await;
    let refusal = Status::from_header_map(refused.unwrap().headers()).unwrap();
    assert_eq!(refusal.code(), Code::ResourceExhausted);
    assert!(
        refusal
            .message()
            .starts_with("your address has as many streams")
    );

    open.remove(0);
    eventually(async || status(&mut ask(&gateway, GREEDY, &events("")).await).await == "200").await;
}

#[tokio::test]
async fn a_client_has_only_so_many_calls_in_progress() {
    let script = Scripted::silent();
    let gateway = limited(local(&script), |limits| limits.calls = 1);
    let _waiting = ask(&gateway, GREEDY, &get_scoreboard()).await;
    eventually(async || script.in_progress() == 1).await;
    let mut refused = ask(&gateway, GREEDY, &get_scoreboard()).await;
    assert_eq!(status(&mut refused).await, "429");
    let _other = ask(&gateway, OTHER, &get_scoreboard()).await;
    eventually(async || script.in_progress() == 2).await;
}

#[tokio::test]
async fn a_client_sends_only_so_many_large_requests_at_once() {
    let gateway = limited(local(&Scripted::answering()), |it| it.large_requests = 1);
    let large = post("GetScoreboard", "application/json", &" ".repeat(200_000));
    let answer = async |from| status(&mut ask(&gateway, from, &large).await).await;
    let _unfinished = ask(&gateway, GREEDY, &large[..100_000]).await;
    eventually(async || answer(GREEDY).await == "429").await;
    assert_eq!(answer(OTHER).await, "200");
}

#[tokio::test]
async fn a_service_does_not_limit_its_gateway_as_one_client() {
    let mut limits = ClientLimits::default();
    (limits.connections, limits.streams) = (1, 1);
    let service = Running::alone_with(quiet().service(), limits);
    let gateway = Running::before(&[service.address]);
    let connection = http2(&gateway, 1000).await;
    let mut open = Vec::new();
    for _ in 0..3 {
        let watch = grpc(&connection, "WatchScoreboard").await.unwrap();
        assert!(Status::from_header_map(watch.headers()).is_none());
        open.push(watch);
    }
}
