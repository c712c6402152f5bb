//! What passes through to a service and back, and what does not.

use std::time::Duration;

use futures::{StreamExt, stream};
use http::Request;
use http_body_util::{BodyExt, Full};
use hyper_util::{client::legacy::Client, rt::TokioExecutor};
use prost::Message;
use tonic::{Code, Status, body::Body};
use tonic_types::StatusExt;
use tower::ServiceExt;
use umpire_gateway::Config;
use umpire_kit::{
    net::{Content, frame},
    testing,
};
use umpire_proto::tennis::{
    internal::v1::{CreateDrawMatchRequest, draw_match_service_client::DrawMatchServiceClient},
    v1::{GetScoreboardRequest, GetScoreboardResponse},
};

use crate::{
    harness::{Match, Running, TENNIS, eventually, next_version, open, soon, tennis, watch_of},
    scripted::{Scripted, update, updates},
};

/// The status of a call made without tonic's client, which keeps a deadline's clock itself.
async fn raw_call(server: &Running, method: &str, timeout: &str, message: &[u8]) -> Status {
    let client = Client::builder(TokioExecutor::new())
        .http2_only(true)
        .build_http();
    let request = Request::post(format!("http://{}{TENNIS}/{method}", server.address))
        .header("content-type", "application/grpc")
        .header("grpc-timeout", timeout)
        .body(Body::new(Full::new(frame::wrap(message))));
    let (head, body) = soon(client.oneshot(request.unwrap()))
        .await
        .unwrap()
        .into_parts();
    let body = soon(body.collect()).await.unwrap();
    Status::from_header_map(body.trailers().unwrap_or(&head.headers)).unwrap()
}

#[tokio::test]
async fn a_match_plays_alike_in_one_process_and_in_two() {
    let service = Running::alone(tennis().await);
    for gateway in [
        Running::with_tennis(&Config::default()).await,
        Running::before(&[service.address]),
    ] {
        let game = Match::on(&gateway).await;
        let mut request = watch_of(&game.id, None);
        request.until_finished = true;
        let watch = open(&gateway.tennis(), request).await;
        game.score([2, 1, 2, 2, 2]).await;
        let calls = watch.map(|it| it.unwrap().scoreboard.unwrap().call);
        assert_eq!(
            soon(calls.collect::<Vec<_>>()).await.join(", "),
            "Love-All, Love-Fifteen, Fifteen-All, Fifteen-Thirty, Fifteen-Forty, Win for Alice"
        );
    }
}

#[tokio::test]
async fn metadata_passes_both_ways_but_keys_do_not() {
    let script = Scripted::answering();
    let (_service, gateway) = script.behind_gateway();
    let mut request = testing::internal(GetScoreboardRequest::default());
    request
        .metadata_mut()
        .insert("x-umpire", "chair".parse().unwrap());
    request
        .metadata_mut()
        .insert("x-api-key", "key".parse().unwrap());
    let reply = gateway.tennis().get_scoreboard(request).await.unwrap();

    assert_eq!(reply.metadata().get("x-court").unwrap(), "centre");
    let heard = &script.heard()[0];
    assert_eq!(heard["x-umpire"], "chair");
    assert!(!heard.contains_key("x-umpire-internal-key") && !heard.contains_key("x-api-key"));
}

#[tokio::test]
async fn an_error_keeps_its_message_and_details() {
    let script = Scripted::new(|_| async { Err(umpire_kit::error::invalid("side", "50% é")) });
    let (_service, gateway) = script.behind_gateway();
    let status = gateway
        .tennis()
        .get_scoreboard(GetScoreboardRequest::default())
        .await
        .unwrap_err();
    assert_eq!(
        (status.code(), status.message()),
        (Code::InvalidArgument, "side: 50% é")
    );
    assert_eq!(
        status.get_details_bad_request().unwrap().field_violations[0].field,
        "side"
    );
}

#[tokio::test]
async fn internal_services_cannot_be_reached_even_with_their_key() {
    let gateway = Running::with_tennis(&Config::default()).await;
    let mut client = DrawMatchServiceClient::new(gateway.channel());
    let request = testing::internal(CreateDrawMatchRequest::default());
    assert_eq!(
        client.create_draw_match(request).await.unwrap_err().code(),
        Code::Unimplemented
    );

    let line = "POST /umpire.tennis.internal.v1.DrawMatchService/CreateDrawMatch";
    let answer = gateway
        .http(line, &[("content-type", "application/json")], "{}")
        .await;
    answer.assert_refused(404, "unimplemented", "no method");
}

#[tokio::test]
async fn a_message_that_is_not_protobuf_is_the_callers_fault() {
    let service = Running::alone(tennis().await);
    for server in [&service, &Running::before(&[service.address])] {
        let status = raw_call(server, "GetScoreboard", "1H", &[0x0a, 1, 0xff]).await;
        assert_eq!(status.code(), Code::InvalidArgument, "{status}");
    }
}

#[tokio::test]
async fn the_service_gets_what_is_left_of_the_deadline() {
    let script = Scripted::answering();
    let (_service, gateway) = script.behind_gateway();
    assert_eq!(
        raw_call(&gateway, "GetScoreboard", "90S", &[]).await.code(),
        Code::Ok
    );
    let left = script.heard()[0]["grpc-timeout"]
        .to_str()
        .unwrap()
        .to_owned();
    let left = Duration::from_micros(left.strip_suffix('u').unwrap().parse().unwrap());
    assert!(
        !left.is_zero() && left < Duration::from_secs(90),
        "{left:?}"
    );
}

#[tokio::test]
async fn a_passed_deadline_is_reported_as_one_and_ends_the_work() {
    let endless = Scripted::new(|_| async { Ok(updates(stream::pending())) });
    for (script, method) in [
        (Scripted::silent(), "GetScoreboard"),
        (endless, "WatchScoreboard"),
    ] {
        let (service, gateway) = script.behind_gateway();
        for server in [&service, &gateway] {
            let status = raw_call(server, method, "50m", &[]).await;
            assert_eq!(status.code(), Code::DeadlineExceeded, "{method}: {status}");
            eventually(async || script.in_progress() == 0).await;
        }
    }
}

#[tokio::test]
async fn callers_who_leave_together_end_their_work_and_nobody_elses() {
    let script = Scripted::new(|request| async move {
        if request.is_empty() {
            std::future::pending::<()>().await;
        }
        Ok(updates(
            stream::iter([update(1, "")]).chain(stream::pending()),
        ))
    });
    let (_service, gateway) = script.behind_gateway();
    let client = gateway.tennis();
    let mut bystander = open(&client, testing::authorized(watch_of("m", None), "token")).await;

    let calls =
        (0..300).map(|_| async { client.clone().watch_scoreboard(watch_of("", None)).await });
    tokio::select! {
        _ = futures::future::join_all(calls) => panic!("the service never answers these"),
        () = eventually(async || script.in_progress() == 301) => {}
    }
    eventually(async || script.in_progress() == 1).await;
    assert_eq!(next_version(&mut bystander).await, 1);
}

#[tokio::test]
async fn a_reply_of_nearly_4_mib_arrives_whole() {
    let large = update(1, &"x".repeat(4_000_000));
    let reply = GetScoreboardResponse {
        scoreboard: large.scoreboard.clone(),
    };
    let (framed, streamed) = (frame::wrap(&reply.encode_to_vec()), large.clone());
    let script = Scripted::new(move |request| {
        let content = match request.is_empty() {
            true => Content::One(framed.clone()),
            false => updates(stream::iter([streamed.clone()])),
        };
        async { Ok(content) }
    });
    let (_service, gateway) = script.behind_gateway();
    let got = gateway
        .tennis()
        .get_scoreboard(GetScoreboardRequest::default())
        .await;
    assert!(got.unwrap().into_inner() == reply);
    let mut watch = open(&gateway.tennis(), watch_of("m", None)).await;
    assert!(soon(watch.message()).await.unwrap() == Some(large));
}
