//! `--retain`: a draw and its tennis matches go together, and only once all of them are idle.

use std::time::Duration;

use tokio::time::sleep;
use tonic::Code;
use umpire_kit::Storage;
use umpire_proto::{
    draw::v1::{GetDrawRequest, Match},
    tennis::v1::CreateMatchRequest,
};

use crate::club::{Club, cup, draw_service, eventually};

const RETENTION: Duration = Duration::from_secs(4);

async fn open() -> Club {
    let request = cup(4, &["Centre"]);
    Club::start(
        Storage::memory(),
        Storage::memory(),
        Some(RETENTION),
        request,
    )
    .await
}

/// Creates a match in no draw, and waits until `--retain` has deleted it, doing something
/// `meanwhile`. Whatever was idle before this call has then been idle for long enough to go too.
async fn outlast_retention(club: &Club, meanwhile: impl AsyncFn()) {
    let request = CreateMatchRequest {
        players: vec!["Yan".into(), "Zoe".into()],
        ..Default::default()
    };
    let created = club.tennis().create_match(request).await.unwrap();
    let alone = Match {
        tennis_match_id: created.into_inner().scoreboard.unwrap().match_id,
        ..Default::default()
    };
    eventually(async || {
        meanwhile().await;
        sleep(RETENTION / 20).await;
        club.scoreboard(&alone).await.err()
    })
    .await;
}

async fn until_gone(club: &Club, matches: &[&Match]) {
    for live in matches {
        let refusal = eventually(async || club.scoreboard(live).await.err()).await;
        assert_eq!(refusal.code(), Code::NotFound);
    }
    let draw_id = club.id.clone();
    let refusal = club.draws().get_draw(GetDrawRequest { draw_id }).await;
    assert_eq!(refusal.unwrap_err().code(), Code::NotFound);
}

#[tokio::test]
async fn points_keep_a_draw_and_its_finished_matches_and_then_all_go_together() {
    let club = open().await;
    let first = club.live(1).await;
    club.score(&first, "1111").await;
    let second = club.live(2).await;
    club.score(&second, "111222").await;
    club.until_heard_of(2).await;
    let version = club.draw_when(|_| true).await.version;

    outlast_retention(&club, async || club.score(&second, "12").await).await;
    assert_eq!(club.draw_when(|_| true).await.version, version);
    club.scoreboard(&first).await.unwrap();
    until_gone(&club, &[&first, &second]).await;
}

#[tokio::test]
async fn with_no_coordinator_they_are_kept() {
    let mut club = open().await;
    let first = club.live(1).await;
    club.stop_coordinator().await;
    outlast_retention(&club, async || ()).await;
    assert_eq!(club.live(1).await, first);
    club.scoreboard(&first).await.unwrap();

    club.start_coordinator().await;
    until_gone(&club, &[&first]).await;
}

#[tokio::test]
async fn the_matches_of_a_draw_that_is_lost_expire_alone() {
    let mut club = open().await;
    let first = club.live(1).await;
    club.stop_coordinator().await;
    club.upstreams.draw = draw_service(Storage::memory(), Some(RETENTION)).await;
    club.start_coordinator().await;
    until_gone(&club, &[&first]).await;
}
