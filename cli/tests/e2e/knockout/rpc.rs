//! RunKnockout, with the coordinator and the tournament service as processes of their own.

use futures::TryStreamExt;
use tonic::{Code, Status, Streaming};
use umpire_proto::coordinator::v1::{
    RunKnockoutRequest, RunKnockoutResponse, coordinator_service_client::CoordinatorServiceClient,
    run_knockout_response::Event,
};

use crate::harness::{Server, User};

fn coordinator_of(tournament: &str) -> Server {
    Server::start(&[
        "coordinator",
        "--upstream",
        &format!("tournament={tournament}"),
    ])
}

fn knockout(number_of_teams: i32) -> RunKnockoutRequest {
    RunKnockoutRequest {
        number_of_teams,
        teams_per_match: 2,
        seed: Some(1),
        ..Default::default()
    }
}

async fn start(
    server: &Server,
    request: RunKnockoutRequest,
) -> Result<Streaming<RunKnockoutResponse>, Status> {
    Ok(CoordinatorServiceClient::new(server.channel())
        .run_knockout(request)
        .await?
        .into_inner())
}

/// The number of results still to come, and the champion's name.
async fn finish(events: Streaming<RunKnockoutResponse>) -> Result<(usize, String), Status> {
    let mut events: Vec<_> = events
        .try_filter_map(async |message| Ok(message.event))
        .try_collect()
        .await?;
    let Some(Event::Finished(finished)) = events.pop() else {
        panic!("finished is not last")
    };
    events.retain(|event| matches!(event, Event::MatchCompleted(_)));
    Ok((events.len(), finished.winner.unwrap().name))
}

#[tokio::test]
async fn a_knockout_outlasts_a_crash_of_the_tournament_service() {
    let mut tournament = Server::start(&["tournament"]);
    let coordinator = coordinator_of(&tournament.url());
    let undisturbed = finish(start(&coordinator, knockout(32)).await.unwrap())
        .await
        .unwrap();
    assert_eq!(undisturbed.0, 31);

    let slow = RunKnockoutRequest {
        max_delay_ms: 100,
        max_in_flight: 8,
        ..knockout(32)
    };
    let mut events = start(&coordinator, slow).await.unwrap();
    while !matches!(
        events.message().await.unwrap().unwrap().event,
        Some(Event::MatchCompleted(_))
    ) {}
    tournament.restart();
    assert_eq!(finish(events).await.unwrap(), (30, undisturbed.1));
}

#[tokio::test]
async fn a_tournament_service_that_stays_down_is_named_after_started() {
    let nobody = User::new();
    let coordinator = coordinator_of(&format!("http://{}", nobody.vacant_address()));
    let mut events = start(&coordinator, knockout(8)).await.unwrap();
    let Some(Event::Started(started)) = events.message().await.unwrap().unwrap().event else {
        panic!("started is not first")
    };
    assert_eq!((started.total_matches, started.rounds), (7, 3));
    let status = events.message().await.unwrap_err();
    assert_eq!(status.code(), Code::Unavailable);
    assert!(status.message().contains("tournament service"), "{status}");
}

#[tokio::test]
async fn bad_settings_are_refused_before_anything_starts() {
    let server = Server::start(&["--store", "memory"]);
    for (request, text) in [
        (
            knockout(6),
            "number_of_teams: 6 teams cannot play 2 to a match: try 4 or 8",
        ),
        (
            RunKnockoutRequest {
                max_delay_ms: 5001,
                ..knockout(4)
            },
            "max_delay_ms",
        ),
        (
            RunKnockoutRequest {
                max_in_flight: -1,
                ..knockout(4)
            },
            "max_in_flight",
        ),
    ] {
        let status = start(&server, request).await.unwrap_err();
        assert!(
            status.code() == Code::InvalidArgument && status.message().starts_with(text),
            "{status}"
        );
    }
}

#[tokio::test]
async fn too_many_knockouts_are_refused_until_a_caller_leaves() {
    let server = Server::start(&["--store", "memory"]);
    let endless = RunKnockoutRequest {
        max_delay_ms: 5000,
        max_in_flight: 1,
        ..knockout(256)
    };
    let mut client = CoordinatorServiceClient::new(server.channel());
    let mut running = Vec::new();
    for _ in 0..128 {
        running.push(client.run_knockout(endless).await.unwrap());
    }
    assert_eq!(
        start(&server, knockout(4)).await.unwrap_err().code(),
        Code::ResourceExhausted
    );

    running.pop();
    let admitted = async {
        loop {
            match start(&server, knockout(4)).await {
                Ok(events) => break events,
                Err(status) => assert_eq!(status.code(), Code::ResourceExhausted),
            }
        }
    };
    let events = tokio::time::timeout(std::time::Duration::from_secs(60), admitted)
        .await
        .unwrap();
    assert_eq!(finish(events).await.unwrap().0, 3);
}

#[tokio::test]
#[ignore = "needs a release build to be quick"]
async fn exhaustive_the_largest_knockout_runs_to_its_end() {
    let server = Server::start(&["--store", "memory"]);
    let events = start(&server, knockout(262_144)).await.unwrap();
    assert_eq!(finish(events).await.unwrap().0, 262_143);
}
