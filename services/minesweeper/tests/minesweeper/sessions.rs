//! Playing, and being refused.

use tonic::Code;
use umpire_proto::minesweeper::v1::*;

use crate::player::{Player, given, random, server};

#[tokio::test]
async fn a_win_comes_with_its_figures() {
    let server = server().await;
    let player = Player::start(&server, given("*.. ... ..*")).await.unwrap();
    assert_eq!(
        player.reveal(1, 0).await.unwrap().rows,
        ["#1#", "###", "###"]
    );
    assert_eq!(player.flag(0, 0, true).await.unwrap().flags, Some(1));
    assert_eq!(
        player.chord(1, 0).await.unwrap().rows,
        ["F10", "121", "###"]
    );
    tokio::time::sleep(std::time::Duration::from_millis(2)).await;

    let (hints, won) = player.follow_hints().await;
    assert_eq!(
        (won.state(), won.rows),
        (State::Won, ["*10", "121", "01*"].map(String::from).to_vec())
    );
    assert_eq!(
        (won.moves, won.hints_used),
        (Some(3 + hints.len() as u32), Some(hints.len() as u32))
    );
    assert_eq!((won.three_bv, won.three_bv_cleared), (Some(2), Some(2)));
    assert_eq!(
        won.three_bv_per_second,
        Some(2_000.0 / f64::from(won.elapsed_ms.unwrap()))
    );
}

#[tokio::test]
async fn a_wrong_flag_loses_a_chord_and_ends_all_play() {
    let server = server().await;
    let player = Player::start(&server, given("*.. ...")).await.unwrap();
    player.reveal(1, 0).await.unwrap();
    assert_eq!(
        player.chord(1, 0).await.unwrap_err().code(),
        Code::FailedPrecondition
    );
    player.flag(0, 1, true).await.unwrap();

    let lost = player.chord(1, 0).await.unwrap();
    assert_eq!(
        (lost.state(), lost.exploded),
        (
            State::Lost,
            Some(Cell {
                x: Some(0),
                y: Some(0)
            })
        )
    );
    assert_eq!(lost.rows, ["*10", "F10"]);
    for refusal in [
        player.reveal(0, 1).await.unwrap_err(),
        player.flag(0, 1, false).await.unwrap_err(),
        player.hint(GetHintRequest::default()).await.unwrap_err(),
    ] {
        assert_eq!(refusal.code(), Code::FailedPrecondition);
    }
}

#[tokio::test]
async fn changes_say_only_what_this_move_changed() {
    let server = server().await;
    let player = Player::start(&server, given("*.*. .... ...."))
        .await
        .unwrap();
    player.reveal(1, 1).await.unwrap();

    let request = RevealRequest {
        changes_only: true,
        ..player.cell(0, 2)
    };
    let reply = player.send(request.clone()).await.unwrap();
    let changes = reply.changes.unwrap();
    assert_eq!(
        (changes.x, changes.y, changes.rows.join(" ")),
        (Some(0), Some(1), "1.11 0000".into())
    );
    assert!(reply.session.unwrap().rows.is_empty());

    let again = player.send(request).await.unwrap();
    assert_eq!((again.changes, again.session.unwrap().version), (None, 3));
}

#[tokio::test]
async fn the_edge_cases_of_size_can_be_won() {
    let server = server().await;
    for request in [
        random(1, 1, 0, FirstMove::NoGuess),
        random(1, 12, 3, FirstMove::NoGuess),
        random(7, 5, 0, FirstMove::Unprotected),
        random(7, 5, 34, FirstMove::Unspecified),
        CreateSessionRequest {
            preset: Preset::Beginner.into(),
            mines: None,
            ..random(0, 0, 0, FirstMove::NoGuess)
        },
    ] {
        let player = Player::start(&server, request).await.unwrap();
        let (hints, session) = player.follow_hints().await;
        assert!(hints.iter().all(|hint| hint.safe() && hint.exact()));
        assert_eq!(session.state(), State::Won);
    }
}

#[tokio::test]
async fn the_seed_shown_at_the_end_gives_the_same_board_again() {
    let server = server().await;
    let request = random(8, 8, 12, FirstMove::NoGuess);
    let (_, first) = Player::start(&server, request.clone())
        .await
        .unwrap()
        .follow_hints()
        .await;
    let again = Player::start(
        &server,
        CreateSessionRequest {
            seed: first.seed,
            ..request
        },
    )
    .await;
    assert_eq!(again.unwrap().follow_hints().await.1.rows, first.rows);
}

#[tokio::test]
async fn a_first_move_past_the_effort_leaves_the_session_playable() {
    let server = server().await;
    // In two rows, no number can tell which cell of a column holds a lone mine.
    let player = Player::start(&server, random(4, 2, 1, FirstMove::NoGuess))
        .await
        .unwrap();
    let refusal = player.reveal(0, 0).await.unwrap_err();
    assert_eq!(refusal.code(), Code::ResourceExhausted);
    assert!(
        refusal.message().contains("open another cell first"),
        "{refusal}"
    );
    assert_eq!(player.flag(0, 0, true).await.unwrap().version, 2);
    assert_eq!(player.reveal(0, 0).await.unwrap().rows, ["F###", "####"]);
}

#[tokio::test]
async fn a_bad_board_is_refused_with_what_would_be_right() {
    let server = server().await;
    let safe = |width, height, mines| random(width, height, mines, FirstMove::Safe);
    let expert = Preset::Expert.into();
    for (request, message) in [
        (safe(0, 9, 1), "width: must be 1 to 1000, not 0"),
        (safe(9, u32::MAX, 1), "height: must be 1 to 1000"),
        (safe(9, 9, 81), "mines: must be 0 to 80"),
        (
            random(9, 9, 73, FirstMove::NoGuess),
            "mines: must be 0 to 72 to fit around an opening",
        ),
        (
            CreateSessionRequest {
                mines: None,
                ..safe(9, 9, 0)
            },
            "mines: is missing",
        ),
        (
            CreateSessionRequest {
                first_move: 9,
                ..safe(9, 9, 1)
            },
            "first_move: must be FIRST_MOVE_SAFE",
        ),
        (
            CreateSessionRequest {
                preset: 9,
                ..safe(9, 9, 1)
            },
            "preset: must be PRESET_BEGINNER",
        ),
        (
            CreateSessionRequest {
                preset: expert,
                ..safe(30, 9, 99)
            },
            "height: is 9, but the preset has 16",
        ),
        (
            CreateSessionRequest {
                preset: expert,
                ..given(".*")
            },
            "preset: cannot go with a layout",
        ),
        (
            CreateSessionRequest {
                mines: Some(0),
                ..given(".*")
            },
            "mines: is 0, but the layout has 1",
        ),
        (given(".* .x"), "layout: has 'x' at (1, 1)"),
    ] {
        let refusal = Player::start(&server, request).await.err().unwrap();
        assert_eq!(refusal.code(), Code::InvalidArgument);
        assert!(refusal.message().starts_with(message), "{refusal}");
    }
}

#[tokio::test]
async fn a_bad_move_or_area_changes_nothing() {
    let server = server().await;
    let player = Player::start(&server, random(501, 500, 9, FirstMove::Safe))
        .await
        .unwrap();
    let hint = |x, width| {
        let area = Some(Area {
            x,
            y: Some(0),
            width,
            height: 1,
        });
        player.hint(GetHintRequest {
            area,
            ..Default::default()
        })
    };
    for (refusal, message) in [
        (
            player.reveal(501, 0).await.unwrap_err(),
            "x: must be 0 to 500",
        ),
        (
            player
                .send(RevealRequest {
                    y: None,
                    ..player.cell(0, 0)
                })
                .await
                .unwrap_err(),
            "y: is missing",
        ),
        (
            player.hint(GetHintRequest::default()).await.unwrap_err(),
            "area: must hold at most 250000",
        ),
        (hint(None, 1).await.unwrap_err(), "area.x: is missing"),
        (
            hint(Some(500), 2).await.unwrap_err(),
            "area: must hold at least one cell and lie within",
        ),
    ] {
        assert_eq!(refusal.code(), Code::InvalidArgument);
        assert!(refusal.message().starts_with(message), "{refusal}");
    }
    assert_eq!(player.session().await.unwrap().version, 1);
    assert_eq!(hint(Some(499), 2).await.unwrap().probabilities.len(), 2);
}
