//! Server-sent events.

use http_body_util::BodyExt;
use serde_json::Value;
use umpire_gateway::Config;

use crate::harness::{Answer, Match, Running, TENNIS, soon};

fn watch_line(query: &str) -> String {
    format!("GET /events{TENNIS}/WatchScoreboard?{query}")
}

/// Each event's id, which must be the version in its data.
fn ids(stream: &str) -> Vec<u64> {
    let events = stream
        .split("\n\n")
        .filter_map(|it| it.strip_prefix("id: ")?.split_once("\ndata: "));
    let id = |(id, data): (&str, &str)| {
        let version = serde_json::from_str::<Value>(data).unwrap()["version"]
            .as_u64()
            .unwrap();
        assert_eq!(id, version.to_string());
        version
    };
    events.map(id).collect()
}

#[tokio::test]
async fn points_arrive_as_they_are_scored_until_the_server_stops() {
    let gateway = Running::with_tennis(&Config::default()).await;
    let game = Match::on(&gateway).await;
    let mut response = gateway
        .open(&watch_line(&format!("matchId={}", game.id)), &[], "")
        .await;
    assert_eq!(response.headers()["content-type"], "text/event-stream");
    game.score([1, 2]).await;
    let mut stream = String::new();
    while !(stream.contains("Fifteen-All") && stream.ends_with("\n\n")) {
        let chunk = soon(response.frame())
            .await
            .unwrap()
            .unwrap()
            .into_data()
            .unwrap();
        stream += str::from_utf8(&chunk).unwrap();
    }
    assert!(stream.starts_with("retry: "));
    assert_eq!(ids(&stream), [1, 2, 3]);

    let stopped = gateway.stop();
    let rest = soon(response.collect()).await.unwrap().to_bytes();
    assert!(str::from_utf8(&rest).unwrap().contains(": unavailable"));
    stopped.await;
}

#[tokio::test]
async fn the_last_event_id_resumes_and_a_finished_watch_gets_204() {
    let gateway = Running::with_tennis(&Config::default()).await;
    let game = Match::on(&gateway).await;
    game.score([1; 4]).await;
    let line = watch_line(&format!(
        "matchId={}&afterVersion=0&untilFinished=true",
        game.id
    ));
    let resume = async |id| -> Answer { gateway.http(&line, &[("last-event-id", id)], "").await };

    assert_eq!(
        ids(gateway.http(&line, &[], "").await.text()),
        [1, 2, 3, 4, 5]
    );
    assert_eq!(ids(resume("3").await.text()), [4, 5]);
    assert_eq!(resume("5").await.status, 204);
    resume("6").await.assert_refused(400, "out_of_range", "6");
}

#[tokio::test]
async fn a_service_that_is_down_is_a_200_that_asks_for_a_retry() {
    let gateway = Running::before(&[]);
    let answer = gateway.http(&watch_line("matchId=m"), &[], "").await;
    assert_eq!(answer.status, 200);
    assert_eq!(answer.headers["content-type"], "text/event-stream");
    assert!(
        answer
            .text()
            .starts_with("retry: 1000\n\n: unavailable: the tennis service")
    );
}

#[tokio::test]
async fn only_watches_are_events_and_a_token_never_rides_in_the_query() {
    let gateway = Running::with_tennis(&Config::default()).await;
    let get = async |line: &str| gateway.http(line, &[], "").await;
    get(&watch_line("matchId=zzzzzzzzzz"))
        .await
        .assert_refused(404, "not_found", "zzzzzzzzzz");
    get(&watch_line("matchId=m&token=t"))
        .await
        .assert_refused(400, "invalid_argument", "token");
    for method in [
        "umpire.tennis.v1.TennisService/CreateMatch",
        "umpire.coordinator.v1.CoordinatorService/RunKnockout",
        "umpire.tennis.internal.v1.DrawMatchService/WatchDrawMatches",
    ] {
        get(&format!("GET /events/{method}"))
            .await
            .assert_refused(404, "not_found", "Watch");
    }
}
