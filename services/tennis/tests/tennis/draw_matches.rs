use umpire_kit::testing::internal;
use umpire_proto::tennis::internal::v1::{draw_match_service_client::DrawMatchServiceClient, *};

use super::*;

const TOKEN: &str = "the-token-that-the-draw-derived";

struct Coordinator(DrawMatchServiceClient<Channel>);

impl Coordinator {
    fn request(court: &str) -> CreateDrawMatchRequest {
        CreateDrawMatchRequest {
            token: TOKEN.to_owned(),
            players: names(&["Ann", "Bea"]),
            format: "game".to_owned(),
            court: court.to_owned(),
            draw_id: "draw".to_owned(),
            ..Default::default()
        }
    }

    async fn create(&mut self, court: &str) -> Scoreboard {
        let reply = self
            .0
            .create_draw_match(internal(Self::request(court)))
            .await;
        reply.unwrap().into_inner().scoreboard.unwrap()
    }

    async fn void(&mut self, id: &str, version: u32) -> Result<Scoreboard, Status> {
        let request = VoidDrawMatchRequest {
            match_id: id.to_owned(),
            expected_version: Some(version),
            ..Default::default()
        };
        Ok(self
            .0
            .void_draw_match(internal(request))
            .await?
            .into_inner()
            .scoreboard
            .unwrap())
    }
}

async fn start_match() -> (TestServer, Coordinator, Scorer) {
    let (server, client) = start().await;
    let mut coordinator = Coordinator(DrawMatchServiceClient::new(server.channel()));
    let id = coordinator.create("Court 1").await.match_id;
    (
        server,
        coordinator,
        Scorer {
            client,
            id,
            token: TOKEN.to_owned(),
        },
    )
}

#[tokio::test]
async fn creating_needs_the_internal_key_and_is_safe_to_repeat_with_newer_labels() {
    let (_server, mut coordinator, scorer) = start_match().await;
    let board = scorer.point(1).await.unwrap();
    assert_eq!(
        (board.draw_id.as_str(), board.court.as_str()),
        ("draw", "Court 1")
    );
    assert_eq!(coordinator.create("Court 2").await, board);
    let keyless = coordinator
        .0
        .create_draw_match(authorized(Coordinator::request(""), TOKEN));
    assert_refused(keyless.await, Code::Unauthenticated, "");
}

#[tokio::test]
async fn a_match_made_early_with_the_scorers_token_gives_way() {
    let (server, client) = start().await;
    let early = CreateMatchRequest {
        token: TOKEN.to_owned(),
        ..singles("", "1111")
    };
    let scorer = Scorer::of_new(&client, early).await;
    let board = Coordinator(DrawMatchServiceClient::new(server.channel()))
        .create("")
        .await;
    assert_eq!(
        (board.draw_id.as_str(), board.started, &board.match_id),
        ("draw", false, &scorer.id)
    );
}

#[tokio::test]
async fn a_match_is_voided_only_at_its_version_and_then_takes_nothing() {
    let (_server, mut coordinator, scorer) = start_match().await;
    let watch = scorer.watch(None).await;
    scorer.point(1).await.unwrap();
    assert_refused(coordinator.void(&scorer.id, 1).await, Code::Aborted, "");
    let voided = coordinator.void(&scorer.id, 2).await.unwrap();
    assert_eq!(
        (voided.voided, voided.server, voided.can_undo),
        (true, Some(0), false)
    );
    assert_eq!(coordinator.void(&scorer.id, 2).await.unwrap(), voided);
    assert_refused(
        scorer.point(1).await,
        Code::FailedPrecondition,
        "the match was voided",
    );
    assert_refused(
        scorer.undo().await,
        Code::FailedPrecondition,
        "the match was voided",
    );
    assert_eq!(boards_of(watch).await.last(), Some(&voided));
}

#[tokio::test]
async fn the_draw_alone_renames_and_deletes_its_match() {
    let (_server, mut coordinator, scorer) = start_match().await;
    assert_refused(
        scorer.rename("Ann", "Anne").await,
        Code::FailedPrecondition,
        "the names",
    );
    assert_refused(
        scorer.delete().await,
        Code::PermissionDenied,
        "this match belongs to a draw",
    );

    let match_id = || scorer.id.clone();
    for _ in 0..2 {
        let labels = RelabelDrawMatchRequest {
            match_id: match_id(),
            players: names(&["Anne", "Bea"]),
            title: "Final".to_owned(),
            court: String::new(),
        };
        coordinator
            .0
            .relabel_draw_match(internal(labels))
            .await
            .unwrap();
    }
    let ids = GetDrawMatchesRequest {
        match_ids: vec!["gone".to_owned(), match_id()],
    };
    let boards = coordinator
        .0
        .get_draw_matches(internal(ids))
        .await
        .unwrap()
        .into_inner()
        .scoreboards;
    let [board] = boards.as_slice() else {
        panic!("{boards:?}")
    };
    assert_eq!((board.version, board.can_undo), (2, false));
    assert_eq!(
        [&board.players[0], &board.title, &board.court],
        ["Anne", "Final", ""]
    );

    for _ in 0..2 {
        let request = internal(DeleteDrawMatchRequest {
            match_id: match_id(),
        });
        coordinator.0.delete_draw_match(request).await.unwrap();
    }
    assert_refused(scorer.board().await, Code::NotFound, "");
}

#[tokio::test]
async fn one_stream_tells_of_the_draws_matches_and_of_no_others() {
    let (_server, mut coordinator, scorer) = start_match().await;
    let watch = coordinator
        .0
        .watch_draw_matches(internal(WatchDrawMatchesRequest {}))
        .await;
    let mut watch = watch.unwrap().into_inner();
    assert_eq!(watch.message().await.unwrap().unwrap().scoreboard, None);

    Scorer::of_new(&scorer.client, singles("", ""))
        .await
        .point(1)
        .await
        .unwrap();
    let board = scorer.point(2).await.unwrap();
    assert_eq!(
        watch.message().await.unwrap().unwrap().scoreboard,
        Some(board)
    );
}

#[tokio::test]
async fn a_late_repeat_of_a_reissue_does_not_bring_a_revoked_token_back() {
    let (_server, mut coordinator, mut scorer) = start_match().await;
    let token = |reissues| format!("{TOKEN}-{reissues}");
    for reissues in [1, 2, 1] {
        let request = internal(ReissueDrawMatchTokenRequest {
            match_id: scorer.id.clone(),
            token: token(reissues),
            reissues,
        });
        coordinator
            .0
            .reissue_draw_match_token(request)
            .await
            .unwrap();
    }
    for revoked in [TOKEN.to_owned(), token(1)] {
        scorer.token = revoked;
        assert_refused(scorer.point(1).await, Code::PermissionDenied, "");
    }
    scorer.token = token(2);
    assert_eq!(scorer.point(1).await.unwrap().version, 4);
}
