//! One store is restored from a backup, and the other is not.

use std::path::Path;

use tempfile::TempDir;
use umpire_coordinator::Upstreams;
use umpire_kit::{Storage, TokenHash, net::Upstream};
use umpire_proto::draw::v1::{
    Conflict, Match, MatchState, RevokeCourtTokenRequest, SetEntrantsRequest, SetPausedRequest,
};

use crate::{
    club::{Club, cup, draw_service, tennis_service},
    stores::{StoredClub, copy_of},
};

fn is_ahead(it: &Match) -> bool {
    it.conflict() == Conflict::TennisAhead
}

fn is_behind(it: &Match) -> bool {
    it.conflict() == Conflict::TennisBehind
}

/// With match 1 on the one court: a walkover in match 2, then match 1 and match 3 are played.
async fn lose_a_walkover_and_two_matches() -> StoredClub {
    let mut club = StoredClub::open(cup(8, &["Centre"])).await;
    let first = club.live(1).await;
    let [draws, _] = club.back_up().await;
    club.give(2, 1).await;
    club.score(&first, "1111").await;
    club.score(&club.live(3).await, "2222").await;
    club.live(4).await;
    club.restore_draws(draws).await;
    club
}

/// Match 2 is to be played, the organiser is shown match 3's score, and that goes to match 3.
async fn check_that_the_scores_go_to_their_own_matches(club: &Club) {
    let second = club.live(2).await;
    let board = club.scoreboard(&second).await.unwrap();
    assert_eq!(
        (second.state(), board.started),
        (MatchState::Playing, false)
    );
    assert_eq!(board.players, ["Dee", "Eve"]);

    let mut stray = club.match_when(3, is_ahead).await;
    stray.tennis_match_id = stray.stray_tennis_match_id.clone();
    let board = club.scoreboard(&stray).await.unwrap();
    assert_eq!(
        (board.score(), &board.players[..]),
        ("0-1", &["Bea", "Gus"].map(String::from)[..])
    );

    club.give(2, 1).await;
    let third = club.match_when(3, |it| it.winner_side == 2).await;
    assert_eq!(third.tennis_match_id, stray.tennis_match_id);
    club.live(4).await;
    let settled = |it: &Match| it.conflict() == Conflict::Unspecified;
    assert!(club.draw_when(|_| true).await.matches.iter().all(settled));
}

#[tokio::test]
async fn a_restored_draw_never_takes_one_matchs_score_for_another() {
    let club = lose_a_walkover_and_two_matches().await;
    check_that_the_scores_go_to_their_own_matches(&club).await;
}

/// `tests/restored` holds the two stores that the first release left after the same mishap.
#[tokio::test]
async fn nor_does_one_that_the_first_release_stored() {
    const TOKEN: &str = "the-token-of-the-restored-draw";
    let folder = copy_of(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/restored"));
    let mut club = Club {
        upstreams: Upstreams {
            tournament: Upstream::absent("tournament"),
            tennis: tennis_service(Storage::sqlite(folder.path()), None).await,
            draw: draw_service(Storage::sqlite(folder.path()), None).await,
        },
        coordinator: None,
        id: TokenHash::of(TOKEN.as_bytes()).game_id(),
        token: TOKEN.into(),
    };
    club.start_coordinator().await;
    check_that_the_scores_go_to_their_own_matches(&club).await;
}

#[tokio::test]
async fn the_organisers_result_settles_a_stray_and_voids_it() {
    let club = lose_a_walkover_and_two_matches().await;
    let mut stray = club.match_when(3, is_ahead).await;
    stray.tennis_match_id = stray.stray_tennis_match_id.clone();
    club.give(3, 1).await;
    club.match_when(3, |it| !is_ahead(it)).await;
    club.scoreboard_when(&stray, |board| board.voided).await;
}

#[tokio::test]
async fn a_score_of_other_people_with_the_same_seeds_is_not_taken() {
    let mut request = cup(2, &["Centre"]);
    request.paused = true;
    let mut club = StoredClub::open(request).await;
    let [draws, _] = club.back_up().await;
    let entrants = club.signed(SetEntrantsRequest {
        draw_id: club.id.clone(),
        entrants: vec!["Yan".into(), "Zoe".into()],
        ..Default::default()
    });
    club.draws().set_entrants(entrants).await.unwrap();
    let begin = async |club: &Club| {
        let request = club.signed(SetPausedRequest {
            draw_id: club.id.clone(),
            ..Default::default()
        });
        club.draws().set_paused(request).await.unwrap();
    };
    begin(&club).await;
    club.score(&club.live(1).await, "1111").await;

    // The draw orders its match before any coordinator has looked.
    club.stop_coordinator().await;
    club.upstreams.draw = draw_service(Storage::sqlite(draws.path()), None).await;
    begin(&club).await;
    club.start_coordinator().await;
    let only = club.live(1).await;
    assert!(is_ahead(&only) && only.state() == MatchState::Playing);
    let board = club.scoreboard(&only).await.unwrap();
    assert_eq!((board.started, &board.players[0][..]), (false, "Ann"));
}

#[tokio::test]
async fn decisions_that_a_restored_draw_has_lost_are_conflicts_and_play_goes_on() {
    let mut club = StoredClub::open(cup(8, &["A", "B", "C"])).await;
    let [unplayed, begun, revoked] = [club.live(1).await, club.live(2).await, club.live(3).await];
    club.score(&begun, "11").await;
    let [draws, _] = club.back_up().await;
    let revoke = club.signed(RevokeCourtTokenRequest {
        draw_id: club.id.clone(),
        court: "C".into(),
        ..Default::default()
    });
    club.draws().revoke_court_token(revoke).await.unwrap();
    club.give(1, 2).await;
    club.give(2, 2).await;
    club.scoreboard_when(&unplayed, |it| it.voided).await;
    club.scoreboard_when(&begun, |it| it.overruled).await;
    club.scoreboard_when(&revoked, |it| it.token_reissues == 1)
        .await;

    club.restore_draws(draws).await;
    club.draw_when(|draw| draw.matches[..3].iter().all(is_ahead))
        .await;
    club.scoreboard_when(&begun, |it| !it.overruled).await;
    for (number, points) in [(1, "1111"), (2, "11"), (3, "1111")] {
        club.score(&club.live(number).await, points).await;
        club.match_when(number, |it| it.winner_side == 1 && !is_ahead(it))
            .await;
    }
}

#[tokio::test]
async fn a_result_that_a_restored_tennis_store_has_lost_stands_until_the_organiser_clears_it() {
    let mut club = StoredClub::open(cup(4, &["Centre"])).await;
    let first = club.live(1).await;
    club.score(&first, "11").await;
    let [_, tennis] = club.back_up().await;
    club.score(&first, "11").await;
    let second = club.live(2).await;
    club.score(&second, "22").await;
    club.until_heard_of(2).await;

    club.restore_tennis(tennis).await;
    assert_eq!(club.match_when(1, is_behind).await.winner_side, 1);
    club.scoreboard_when(&first, |board| board.overruled).await;
    let replaced = |it: &Match| !["", &second.tennis_match_id].contains(&&*it.tennis_match_id);
    assert!(is_behind(&club.match_when(2, replaced).await));

    club.clear(1).await;
    club.scoreboard_when(&first, |it| !it.overruled && it.call == "Thirty-Love")
        .await;
    club.match_when(1, |it| !is_behind(it)).await;
}

#[tokio::test]
async fn scoring_on_after_a_restore_does_not_hide_it() {
    let mut club = StoredClub::open(cup(4, &["Centre"])).await;
    let first = club.live(1).await;
    let [_, tennis] = club.back_up().await;
    club.score(&first, "1111").await;
    club.live(2).await;

    club.stop_coordinator().await;
    club.upstreams.tennis = tennis_service(Storage::sqlite(tennis.path()), None).await;
    club.score(&first, "12222").await;
    club.start_coordinator().await;
    assert_eq!(club.match_when(1, is_behind).await.winner_side, 1);
}

#[tokio::test]
async fn a_match_that_comes_back_after_it_was_replaced_is_shown_to_the_organiser() {
    let mut club = StoredClub::open(cup(2, &["Centre"])).await;
    let original = club.live(1).await;
    club.score(&original, "11").await;
    club.until_heard_of(1).await;
    let [_, tennis] = club.back_up().await;
    club.restore_tennis(TempDir::new().unwrap()).await;
    club.match_when(1, |it| is_behind(it) && !it.scorer_token.is_empty())
        .await;

    // The replacement is gone in its turn, so the match takes its own score up again.
    club.restore_tennis(tennis).await;
    club.match_when(1, |it| it.tennis_match_id == original.tennis_match_id)
        .await;
    club.score(&original, "11").await;
    club.draw_when(|draw| draw.champion == "Ann").await;
}
