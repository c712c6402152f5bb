use tonic::{Code, Status, Streaming};
use umpire_kit::net::Upstream;
use umpire_proto::coordinator::v1::{
    VenueCourt, WatchVenueRequest, WatchVenueResponse, venue_service_client::VenueServiceClient,
};

use crate::club::{Club, eventually};

async fn watch(club: &Club, draw_id: &str) -> Result<Streaming<WatchVenueResponse>, Status> {
    let mut venues = VenueServiceClient::new(club.coordinator.as_ref().unwrap().channel());
    let draw_id = draw_id.into();
    Ok(venues
        .watch_venue(WatchVenueRequest { draw_id })
        .await?
        .into_inner())
}

/// Reads on until the courts show `expected`, each as "match number: call".
async fn until(
    venue: &mut Streaming<WatchVenueResponse>,
    expected: [&str; 2],
) -> WatchVenueResponse {
    let shown = |court: &VenueCourt| match (&court.r#match, &court.scoreboard) {
        (Some(on), Some(board)) => format!("{}: {}", on.number, board.call),
        (Some(on), None) => on.number.to_string(),
        (None, _) => "free".into(),
    };
    let read = async || {
        let snapshot = venue.message().await.unwrap();
        snapshot.filter(|it| it.courts.iter().map(shown).eq(expected))
    };
    eventually(read).await
}

#[tokio::test]
async fn the_board_follows_every_court_from_match_to_match_and_shows_no_token() {
    let club = Club::open().await;
    let mut venue = watch(&club, &club.id).await.unwrap();
    let (first, second) = (club.live(1).await, club.live(2).await);
    club.score(&first, "1").await;
    let snapshot = until(&mut venue, ["1: Fifteen-Love", "2: Love-All"]).await;
    assert!(!format!("{snapshot:?}").contains(&first.scorer_token));

    club.score(&first, "111").await;
    club.score(&second, "2222").await;
    let snapshot = until(&mut venue, ["3: Love-All", "free"]).await;
    assert_eq!(
        snapshot.courts[1].last_match.as_ref().unwrap().winner_seed,
        3
    );

    club.score(&club.live(3).await, "2222").await;
    assert_eq!(until(&mut venue, ["free", "free"]).await.champion, "Cat");
}

#[tokio::test]
async fn the_board_shows_who_is_on_court_without_the_tennis_service() {
    let mut club = Club::open().await;
    club.live(2).await;
    club.upstreams.tennis = Upstream::absent("tennis");
    club.start_coordinator().await;
    until(&mut watch(&club, &club.id).await.unwrap(), ["1", "2"]).await;
}

#[tokio::test]
async fn a_draw_without_courts_shows_its_live_scores() {
    let club = Club::with_courts(&[]).await;
    let mut venue = watch(&club, &club.id).await.unwrap();
    club.score(&club.live(2).await, "2").await;
    let read = async || {
        let matches = venue.message().await.unwrap()?.courtless_matches;
        let calls = matches
            .into_iter()
            .flat_map(|it| it.scoreboard)
            .map(|it| it.call);
        calls.eq(["Love-All", "Love-Fifteen"]).then_some(())
    };
    eventually(read).await;
}

#[tokio::test]
async fn an_unknown_draw_is_refused_and_shutdown_ends_the_stream() {
    let mut club = Club::open().await;
    assert_eq!(
        watch(&club, "unknown").await.unwrap_err().code(),
        Code::NotFound
    );
    let mut venue = watch(&club, &club.id).await.unwrap();
    club.coordinator = None;
    let end = eventually(async || venue.message().await.err()).await;
    assert_eq!(end.code(), Code::Unavailable);
}
