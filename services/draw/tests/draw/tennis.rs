//! Changes that wait for the coordinator, whose part these tests play.

use tonic::{Code, Status};
use umpire_proto::draw::{internal::v1::Phase, v1::*};

use crate::organiser::{Organiser, entrants, next, phase, send, tennis_knockout};

/// Sends `command`, and once it is pending, says that every unplayed tennis match is in `then`.
async fn answered(
    organiser: &Organiser,
    command: impl Future<Output = Result<Draw, Status>>,
    then: Phase,
) -> Result<Draw, Status> {
    let mut watch = organiser.watch_as("", None).await.unwrap();
    let coordinate = async {
        while !next(&mut watch).await.change_pending {}
        organiser
            .sight(|order| order.void_if_unplayed, phase(then))
            .await;
    };
    tokio::join!(command, coordinate).0
}

async fn with_the_final_open() -> Organiser {
    let organiser = Organiser::create(tennis_knockout(4)).await;
    organiser.sight(|_| true, phase(Phase::Over)).await;
    organiser
        .sight(|order| order.r#match == 3, phase(Phase::Unplayed))
        .await;
    organiser
}

async fn correct(organiser: &Organiser) -> Result<Draw, Status> {
    send!(
        organiser,
        report_result,
        ReportResultRequest {
            r#match: 1,
            winner_seed: 4,
            request_id: "fix".into()
        }
    )
    .await
}

#[tokio::test]
async fn a_correction_is_answered_once_the_later_tennis_match_is_void() {
    let organiser = with_the_final_open().await;
    let reply = answered(&organiser, correct(&organiser), Phase::Void)
        .await
        .unwrap();
    assert_eq!(
        (reply.matches[2].slots[0].seed, reply.change_pending),
        (4, false)
    );
    assert_eq!(reply, organiser.draw().await);

    organiser.report(3, 2).await.unwrap();
    assert_eq!(correct(&organiser).await.unwrap(), reply);
}

#[tokio::test]
async fn a_correction_is_refused_if_a_point_was_scored_meanwhile() {
    let organiser = with_the_final_open().await;
    let first = answered(&organiser, correct(&organiser), Phase::Underway).await;
    for refusal in [first.unwrap_err(), correct(&organiser).await.unwrap_err()] {
        assert_eq!(refusal.code(), Code::FailedPrecondition);
        assert!(refusal.message().contains("(3)"), "{refusal:?}");
    }
    let first = organiser.draw().await.matches.remove(0);
    assert_eq!(
        (first.winner_seed, first.conflict()),
        (1, Conflict::CorrectionRefused)
    );
}

#[tokio::test]
async fn new_entrants_are_answered_once_the_tennis_matches_are_void_or_have_a_point() {
    for (then, expected) in [
        (Phase::Void, Ok(5)),
        (Phase::Underway, Err(Code::FailedPrecondition)),
    ] {
        let organiser = Organiser::create(tennis_knockout(4)).await;
        organiser.sight(|_| true, phase(Phase::Unplayed)).await;
        let command = send!(
            organiser,
            set_entrants,
            SetEntrantsRequest {
                entrants: entrants(5)
            }
        );
        let reply = answered(&organiser, command, then).await;
        assert_eq!(
            reply.map(|it| it.standings.len()).map_err(|it| it.code()),
            expected
        );
    }
}

#[tokio::test]
async fn without_a_coordinator_a_correction_stays_pending_and_cascade_forces_it() {
    let organiser = with_the_final_open().await;
    let reply = correct(&organiser).await.unwrap();
    assert!(reply.change_pending && reply.matches[0].correction_pending);
    assert_eq!(reply.matches[0].winner_seed, 1);

    let forced = send!(
        organiser,
        report_result,
        ReportResultRequest {
            r#match: 1,
            winner_seed: 4,
            cascade: true
        }
    );
    let forced = forced.await.unwrap();
    assert_eq!(
        (forced.matches[0].winner_seed, forced.change_pending),
        (4, false)
    );
    assert_eq!(organiser.plan().await.discarded.len(), 1);
}
