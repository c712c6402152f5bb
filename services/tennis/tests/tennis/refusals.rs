use futures::{StreamExt, stream};

use umpire_kit::testing::internal;
use umpire_proto::tennis::internal::v1::{
    VoidDrawMatchRequest, draw_match_service_client::DrawMatchServiceClient,
};

use super::*;

#[tokio::test]
async fn a_bad_create_names_its_field_and_creates_nothing() {
    let (_server, mut client) = start().await;
    let good = || singles("", "");
    let players = |players| CreateMatchRequest {
        players: names(players),
        ..good()
    };
    for (request, message) in [
        (
            players(&[]),
            "players: give two names for singles or four for doubles, not 0",
        ),
        (players(&["A", "B", "C"]), "players: give two names"),
        (
            players(&["Zoë", "ZOE\u{308}"]),
            "players: two players would be called",
        ),
        (players(&["A", " "]), "players[1]: a name cannot be empty"),
        (
            singles("SET3-S:6/XB7", ""),
            "format: \"S:6/XB7\" is not understood",
        ),
        (singles("", "113"), "points: point 3 is '3'"),
        (singles("", "11111"), "points: point 5 comes after the end"),
        (
            singles("", &"12".repeat(10_001)),
            "points: takes up to 20000",
        ),
        (
            CreateMatchRequest {
                first_server: 3,
                ..good()
            },
            "first_server: must be 1 or 2",
        ),
        (
            CreateMatchRequest {
                call_style: 9,
                ..good()
            },
            "call_style: must be",
        ),
        (
            CreateMatchRequest {
                title: "x".repeat(201),
                ..good()
            },
            "title: ",
        ),
        (
            CreateMatchRequest {
                court: "a\nb".to_owned(),
                ..good()
            },
            "court: ",
        ),
        (
            CreateMatchRequest {
                serve_chances: vec![0.6],
                ..good()
            },
            "serve_chances: give one",
        ),
        (
            CreateMatchRequest {
                serve_chances: vec![0.6, 1.0],
                ..good()
            },
            "serve_chances: give one",
        ),
        (
            CreateMatchRequest {
                token: "short".to_owned(),
                ..good()
            },
            "token: ",
        ),
    ] {
        assert_refused(
            client.create_match(request).await,
            Code::InvalidArgument,
            message,
        );
    }
    let listed = client
        .list_matches(ListMatchesRequest::default())
        .await
        .unwrap();
    assert_eq!(listed.into_inner().matches, []);
}

#[tokio::test]
async fn a_bad_command_says_what_would_be_right_and_changes_nothing() {
    use Code::{FailedPrecondition as Forbidden, InvalidArgument as Invalid};
    let (_server, client) = start().await;
    let scorer = Scorer::of_new(&client, singles("best-of-3", "1")).await;
    let before = scorer.board().await.unwrap();
    let point = |player: &str, side, kind| {
        scorer.score(ScorePointRequest {
            player: player.to_owned(),
            side,
            kind,
            ..Default::default()
        })
    };

    let unknown = "player: \"Carol\" is not in this match: its players are Alice and Bob";
    assert_refused(point("Carol", 0, 0).await, Invalid, unknown);
    assert_refused(point("", 0, 0).await, Invalid, "player: is missing");
    assert_refused(point("", 3, 0).await, Invalid, "side: must be 1 or 2");
    assert_refused(
        point("Bob", 1, 0).await,
        Invalid,
        "side: give `player` or `side`",
    );
    assert_refused(point("Bob", 0, 99).await, Invalid, "kind: must be");
    assert_refused(
        point("Bob", 0, PointKind::Ace.into()).await,
        Forbidden,
        "side 1 is serving",
    );
    assert_refused(
        scorer.end(0, EndReason::Retired).await,
        Invalid,
        "winner: must be 1 or 2",
    );
    assert_refused(
        scorer.end(1, EndReason::Unspecified).await,
        Invalid,
        "reason: must be",
    );
    assert_refused(
        scorer.end(1, EndReason::Walkover).await,
        Forbidden,
        "play has begun",
    );
    assert_refused(
        scorer.set_score("9-0", "").await,
        Invalid,
        "score: \"9-0\" cannot be reached",
    );
    assert_refused(
        scorer.set_score("", "1-0").await,
        Invalid,
        "game: \"1-0\" is not",
    );
    assert_refused(
        scorer.set_score(&" ".repeat(201), "").await,
        Invalid,
        "score: takes up to",
    );
    assert_refused(
        scorer.rename("Bob", "alice").await,
        Invalid,
        "name: two players",
    );
    assert_refused(
        scorer.points(0, "x".to_owned()).await,
        Invalid,
        "page_token: must be",
    );
    assert_eq!(scorer.board().await.unwrap(), before);
}

#[tokio::test]
async fn the_token_is_checked_first_then_the_version_then_the_rules() {
    let (_server, mut client) = start().await;
    let scorer = Scorer::of_new(&client, singles("", "1111")).await;
    let stale = ScorePointRequest {
        match_id: scorer.id.clone(),
        side: 1,
        expected_version: Some(7),
        ..Default::default()
    };
    assert_refused(
        client.score_point(stale.clone()).await,
        Code::Unauthenticated,
        "",
    );
    assert_refused(
        client.score_point(authorized(stale.clone(), "wrong")).await,
        Code::PermissionDenied,
        "",
    );
    assert_refused(scorer.score(stale).await, Code::Aborted, "");
    assert_refused(
        scorer.point(1).await,
        Code::FailedPrecondition,
        "the match is over",
    );
}

#[tokio::test]
#[ignore = "needs time for 20,000 calls"]
async fn a_match_takes_twenty_thousand_events_and_then_refuses() {
    let (server, client) = start().await;
    let scorer = Scorer::of_new(&client, singles("SET1-S:6", "")).await;
    // Setting the server can be repeated for ever, in any order.
    let events = stream::iter(1..20_000).map(|_| async {
        let request = scorer.ask(|match_id| SetServerRequest {
            match_id,
            side: 2,
            ..Default::default()
        });
        client.clone().set_server(request).await.unwrap();
    });
    events.buffer_unordered(64).collect::<()>().await;
    assert_refused(
        scorer.point(1).await,
        Code::ResourceExhausted,
        "a match takes up to 20000 events",
    );
    assert_eq!(scorer.board().await.unwrap().version, 20_000);

    let void = internal(VoidDrawMatchRequest {
        match_id: scorer.id.clone(),
        expected_version: None,
        ..Default::default()
    });
    let mut coordinator = DrawMatchServiceClient::new(server.channel());
    coordinator.void_draw_match(void).await.unwrap();
    assert!(scorer.board().await.unwrap().voided);
}
