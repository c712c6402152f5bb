//! `umpire knockout --http` against a classic server that is not Umpire.

use std::{
    collections::HashMap,
    process::Command,
    sync::{Arc, Mutex},
};

use axum::{
    Json, Router,
    extract::{Query, State},
    http::{StatusCode, Uri},
    response::{IntoResponse, Response},
};
use serde_json::json;
use tokio::{net::TcpListener, runtime::Runtime};

use crate::harness::{Output, Process, User};

/// The first round, out of order. A team's score is its id's last digit.
const MATCH_UPS: [(i32, [i32; 3]); 3] = [(2, [905, 17, 3]), (0, [48, 28, 66]), (1, [72, 11, 54])];

#[derive(Clone, Copy)]
enum Temper {
    Steady,
    /// Fails each request the first time.
    Flaky,
    Cheating,
    Forgetful,
}

struct Mock {
    url: String,
    requests: Requests,
    _runtime: Runtime,
}

type Requests = Arc<Mutex<HashMap<String, usize>>>;

impl Mock {
    fn start(temper: Temper) -> Self {
        let (runtime, requests) = (Runtime::new().unwrap(), Requests::default());
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let url = format!("http://{}/cup/", listener.local_addr().unwrap());
        let routes = Router::new()
            .fallback(answer)
            .with_state((temper, requests.clone()));
        runtime.spawn(axum::serve(listener, routes).into_future());
        Self {
            url,
            requests,
            _runtime: runtime,
        }
    }

    fn args(&self) -> [&str; 7] {
        [
            "knockout",
            "--teams",
            "9",
            "--per-match",
            "3",
            "--http",
            &self.url,
        ]
    }

    fn play(&self) -> Output {
        Process::spawn(&mut User::new().command(&self.args())).finish()
    }
}

async fn answer(
    State((temper, requests)): State<(Temper, Requests)>,
    uri: Uri,
    Query(query): Query<Vec<(String, i32)>>,
    form: String,
) -> Response {
    let times = *requests
        .lock()
        .unwrap()
        .entry(uri.to_string())
        .and_modify(|times| *times += 1)
        .or_insert(1);
    let all = |name| {
        query
            .iter()
            .filter(move |(key, _)| key == name)
            .map(|(_, value)| *value)
    };
    let one = |name| all(name).next().unwrap();
    Json(match (uri.path(), temper) {
        (_, Temper::Flaky) if times == 1 => return StatusCode::SERVICE_UNAVAILABLE.into_response(),
        ("/cup/tournament", _) if form == "numberOfTeams=9&teamsPerMatch=3" => {
            let match_ups = MATCH_UPS.map(|(number, ids)| json!({ "match": number, "teamIds": ids }));
            json!({ "tournamentId": 41, "matchUps": match_ups })
        }
        _ if one("tournamentId") != 41 => return StatusCode::BAD_REQUEST.into_response(),
        ("/cup/team", _) => json!({ "name": format!("\u{1b}[2JTeam {}", one("teamId")), "score": one("teamId") % 10 }),
        ("/cup/match", _) => json!({ "score": one("match") + 2 * one("round") }),
        ("/cup/winner", Temper::Steady | Temper::Flaky) => {
            // Its own rule: the match's score picks a team by its place.
            json!({ "score": all("teamScores").nth(one("matchScore") as usize) })
        }
        ("/cup/winner", Temper::Cheating) => json!({ "score": 99 }),
        _ => return (StatusCode::NOT_FOUND, Json(json!({ "message": "no\u{7} such cup", "error": true }))).into_response(),
    })
    .into_response()
}

fn assert_played_by_the_mocks_rule(output: Output) {
    let stdout = output.succeeded().stdout;
    let mut lines: Vec<_> = stdout.lines().collect();
    assert_eq!(lines.pop(), Some(r"\u001b[2JTeam 3 is the Winner."));
    lines.sort_unstable();
    let expected = [
        // 48 is picked, but 28 has the same score and a lower id.
        r"Round 0, match 0: \u001b[2JTeam 28",
        r"Round 0, match 1: \u001b[2JTeam 11",
        r"Round 0, match 2: \u001b[2JTeam 3",
        r"Round 1, match 0: \u001b[2JTeam 3",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn the_servers_own_bracket_and_rule_are_obeyed_with_each_request_made_once() {
    let mock = Mock::start(Temper::Steady);
    assert_played_by_the_mocks_rule(mock.play());
    let times: Vec<_> = mock.requests.lock().unwrap().values().copied().collect();
    assert_eq!(times, [1; 1 + 9 + 4 + 4]);
}

#[test]
fn passing_failures_are_retried() {
    assert_played_by_the_mocks_rule(Mock::start(Temper::Flaky).play());
}

#[test]
fn calls_in_flight_keep_within_the_open_file_limit() {
    let mock = Mock::start(Temper::Steady);
    let mut limited = Command::new("sh");
    limited
        .args([
            "-c",
            r#"ulimit -n 34 && exec "$@""#,
            "sh",
            env!("CARGO_BIN_EXE_umpire"),
        ])
        .args(mock.args());
    let output = Process::spawn(limited.env_clear()).finish();
    assert!(
        output.stderr.contains("allows 2 calls in flight, not 2048"),
        "{output:?}"
    );
    assert_played_by_the_mocks_rule(output);
}

#[test]
fn a_wrong_answer_ends_the_command_with_its_cause() {
    for (temper, cause) in [
        (Temper::Cheating, "no team in it has that score"),
        (Temper::Forgetful, r"404 Not Found: no\u0007 such cup"),
    ] {
        let output = Mock::start(temper).play();
        assert_eq!((output.code, output.stdout.as_str()), (Some(1), ""));
        assert!(output.stderr.contains(cause), "{output:?}");
    }
}
