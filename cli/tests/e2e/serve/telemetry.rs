//! What a server tells its operator: traces, logs and metrics.

use std::sync::{Arc, Mutex};

use opentelemetry_proto::tonic::{
    collector::trace::v1::{
        ExportTraceServiceRequest, ExportTraceServiceResponse,
        trace_service_server::{TraceService, TraceServiceServer},
    },
    common::v1::any_value,
    trace::v1::Span,
};
use serde_json::{Value, json};
use tokio::runtime::Runtime;
use tonic::{
    Request, Response, Status,
    transport::{self, server::TcpIncoming},
};
use umpire_proto::coordinator::v1::{
    RunKnockoutRequest, coordinator_service_client::CoordinatorServiceClient,
};

use super::{channel, listening, players};
use crate::{
    harness::{Server, User, block_on},
    reflective::call,
};

const TRACEPARENT: &str = "00-11111111111111111111111111111111-2222222222222222-01";

/// Keeps each span with the name of the process that sent it.
#[derive(Clone, Default)]
struct Collector(Arc<Mutex<Vec<(String, Span)>>>);

#[tonic::async_trait]
impl TraceService for Collector {
    async fn export(
        &self,
        request: Request<ExportTraceServiceRequest>,
    ) -> Result<Response<ExportTraceServiceResponse>, Status> {
        for batch in request.into_inner().resource_spans {
            let mut attributes = batch.resource.unwrap().attributes.into_iter();
            let name = attributes
                .find(|it| it.key == "service.name")
                .and_then(|it| it.value?.value);
            let Some(any_value::Value::StringValue(name)) = name else {
                return Err(Status::invalid_argument("no service.name"));
            };
            let spans = batch.scope_spans.into_iter().flat_map(|scope| scope.spans);
            self.0
                .lock()
                .unwrap()
                .extend(spans.map(|span| (name.clone(), span)));
        }
        Ok(Response::new(ExportTraceServiceResponse::default()))
    }
}

/// Runs a knockout of four through three processes, and gives the spans of those that export.
fn traced_knockout(exporting: &[&str]) -> Vec<(String, Span)> {
    let (runtime, collector, user) = (Runtime::new().unwrap(), Collector::default(), User::new());
    let listener = runtime
        .block_on(tokio::net::TcpListener::bind("127.0.0.1:0"))
        .unwrap();
    let endpoint = format!("http://{}", listener.local_addr().unwrap());
    let service = TraceServiceServer::new(collector.clone());
    runtime.spawn(
        transport::Server::builder().serve_with_incoming(service, TcpIncoming::from(listener)),
    );

    let (mut processes, mut upstream, mut front) = (Vec::new(), String::new(), String::new());
    for part in ["tournament", "coordinator", "gateway"] {
        let mut command = user.command(&["serve", part, "--store", "memory"]);
        if exporting.contains(&part) {
            command.env("OTEL_EXPORTER_OTLP_ENDPOINT", &endpoint);
        }
        let (process, url) = listening(command.env("UMPIRE_UPSTREAM", &upstream));
        (upstream, front) = (format!("{part}={url}"), url);
        processes.push(process);
    }
    block_on(async {
        let mut request = Request::new(RunKnockoutRequest {
            number_of_teams: 4,
            teams_per_match: 2,
            ..Default::default()
        });
        request
            .metadata_mut()
            .insert("traceparent", TRACEPARENT.parse().unwrap());
        let run = CoordinatorServiceClient::new(channel(&front))
            .run_knockout(request)
            .await;
        let mut run = run.unwrap().into_inner();
        while run.message().await.unwrap().is_some() {}
    });
    // Shutting down sends the spans that are waiting.
    for process in processes.iter_mut().rev() {
        process.signal("TERM");
        process.finish().succeeded();
    }
    let spans = collector.0.lock().unwrap().clone();
    assert!(spans.iter().all(|(_, span)| span.trace_id == [0x11; 16]));
    spans
}

/// One to create, and one for each of four teams, three matches and three winners.
const TOURNAMENT_CALLS: usize = 11;

#[test]
fn a_trace_arrives_whole() {
    let spans = traced_knockout(&["gateway", "coordinator", "tournament"]);
    let mut parent = vec![0x22; 8];
    for (part, count) in [
        ("gateway", 1),
        ("coordinator", 1),
        ("tournament", TOURNAMENT_CALLS),
    ] {
        let of_part = spans
            .iter()
            .filter(|(name, _)| *name == format!("umpire-{part}"));
        let of_part: Vec<_> = of_part.map(|(_, span)| span).collect();
        assert_eq!(of_part.len(), count, "{part}: {spans:#?}");
        assert!(
            of_part.iter().all(|span| span.parent_span_id == parent),
            "{part}: {spans:#?}"
        );
        parent.clone_from(&of_part[0].span_id);
    }
    let named =
        |(_, span): &(_, Span)| span.name == "umpire.tournament.v1.TournamentService/GetWinner";
    assert!(spans.iter().any(named));
}

#[test]
fn processes_that_export_nothing_still_carry_the_trace() {
    let spans = traced_knockout(&["tournament"]);
    assert_eq!(spans.len(), TOURNAMENT_CALLS);
    assert!(
        spans
            .iter()
            .all(|(_, span)| span.parent_span_id == [0x22; 8])
    );
}

#[test]
fn calls_are_counted_and_logged_as_json_and_no_log_level_shows_a_token() {
    let mut server = Server::start(&["--log", "trace", "--log-format", "json"]);
    let token = block_on(async {
        let channel = server.channel();
        let created = call(&channel, "CreateMatch", "", players()).await.unwrap();
        let token = created["token"].as_str().unwrap();
        let point = json!({ "matchId": created["scoreboard"]["matchId"], "side": 1 });
        call(&channel, "ScorePoint", token, point.clone())
            .await
            .unwrap();
        call(&channel, "ScorePoint", &format!("{token}x"), point)
            .await
            .unwrap_err();
        token.to_owned()
    });
    let (metrics, method) = (
        server.get("/metrics"),
        "/umpire.tennis.v1.TennisService/ScorePoint",
    );
    for line in [
        format!(r#"umpire_calls_total{{method="{method}",code="Ok"}} 1"#),
        format!(r#"umpire_calls_total{{method="{method}",code="PermissionDenied"}} 1"#),
        format!(r#"umpire_call_seconds_bucket{{method="{method}",le="+Inf"}} 2"#),
        r#"umpire_commit_seconds_count{kind="tennis"} 2"#.into(),
    ] {
        assert!(
            metrics.lines().any(|it| it == line),
            "{line} is not in {metrics}"
        );
    }

    server.process.signal("TERM");
    let log = server.process.finish().succeeded().stderr;
    assert!(!log.contains(&token));
    let lines: Vec<Value> = log
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let ends = lines
        .iter()
        .filter(|it| it["message"] == "call ended" && it["span"]["method"] == method);
    assert_eq!(
        ends.map(|it| it["code"].as_str().unwrap())
            .collect::<Vec<_>>(),
        ["Ok", "PermissionDenied"]
    );
}
