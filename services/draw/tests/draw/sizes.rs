//! The largest draw fits what a client accepts by default.

use std::time::Duration;

use prost::Message;
use tonic::Code;
use umpire_proto::draw::{
    internal::v1::{Phase, TennisState},
    v1::*,
};

use crate::organiser::{Organiser, entrants, event, from_now, phase, send};

const DEFAULT_LIMIT: usize = 4 << 20;

#[tokio::test]
async fn the_largest_draw_fits_four_mebibytes_with_every_text_at_its_longest() {
    let longest = |count| (0..count).map(|index| format!("{index:0200}")).collect();
    let organiser = Organiser::create(CreateDrawRequest {
        name: "x".repeat(200),
        entrants: longest(2048),
        courts: longest(64),
        format: DrawFormat::DoubleElimination.into(),
        tennis_format: "grand-slam".into(),
        ..Default::default()
    })
    .await;
    let won = TennisState {
        winner: 2,
        score: "x".repeat(100),
        ..phase(Phase::Over)
    };
    // 64 at a time, and then the long tail of the losers' bracket.
    for _ in 0..4095 / 64 + 20 {
        organiser
            .sight(|order| order.known.is_none(), won.clone())
            .await;
    }

    let mut draw = organiser.draw().await;
    assert!(draw.finished && draw.matches.len() == 4095);
    for state in &mut draw.matches {
        assert_eq!((state.court.len(), state.scorer_token.len()), (200, 22));
        state.set_conflict(Conflict::ResultUndone);
        (state.conflict_with, state.correction_pending) = (vec![4095; 8], true);
    }
    let sizes = [draw.encoded_len(), organiser.plan().await.encoded_len()];
    assert!(
        sizes.iter().all(|&size| size < DEFAULT_LIMIT - 1024),
        "{sizes:?}"
    );
}

/// The most sets that fit a score, written so that the usual notation is longer still.
fn most_sets() -> String {
    "9/1 ".repeat(25).trim().into()
}

#[tokio::test]
async fn the_largest_draw_of_events_that_is_accepted_fits_too_and_cannot_grow() {
    let of = |events: usize| {
        let event = |index: usize| {
            let pairs: Vec<_> = (0..16)
                .map(|it| format!("{it:098} / {:098}", it + 16))
                .collect();
            NewEvent {
                format: DrawFormat::RoundRobin.into(),
                ..event(&format!("{index:0200}"), &pairs)
            }
        };
        CreateDrawRequest {
            events: (0..events).map(event).collect(),
            courts: (0..64).map(|index| format!("{index:0200}")).collect(),
            tennis_format: "best-of-5".into(),
            ..Default::default()
        }
    };
    let organiser = Organiser::create(of(18)).await;
    let one_more = of(19).events.pop();
    let grown = send!(organiser, add_event, AddEventRequest { event: one_more }).await;
    let made = organiser.client().create_draw(of(19)).await;
    for refusal in [grown.unwrap_err(), made.unwrap_err()] {
        assert_eq!(refusal.code(), Code::InvalidArgument);
        assert!(refusal.message().contains("4 MiB"), "{refusal:?}");
    }

    // Every match is given the most that any can come to hold.
    let by_hand = Organiser::create(CreateDrawRequest {
        entrants: entrants(2),
        ..Default::default()
    })
    .await;
    let reported = send!(
        by_hand,
        report_result,
        ReportResultRequest {
            r#match: 1,
            score: most_sets()
        }
    );
    let longest = reported.await.unwrap().matches.remove(0);
    assert_eq!(longest.sets.len(), 25);
    let mut draw = organiser.draw().await;
    for state in &mut draw.matches {
        (state.score, state.standard_score) = (most_sets(), longest.standard_score.clone());
        (state.sets, state.court) = (longest.sets.clone(), "x".repeat(200));
        (state.tennis_match_id, state.scorer_token) = ("x".repeat(22), "x".repeat(22));
        (state.stray_tennis_match_id, state.conflict_with) = ("x".repeat(22), vec![4095; 8]);
        let time = from_now(Duration::ZERO);
        (state.planned_time, state.planned_end_time, state.not_before) = (time, time, time);
    }
    assert!(
        draw.encoded_len() < DEFAULT_LIMIT - 1024,
        "{}",
        draw.encoded_len()
    );
}

#[tokio::test]
async fn a_draw_takes_64_events_and_2048_people_and_no_more() {
    let people = entrants(2049);
    let of = |size: usize, count: usize| CreateDrawRequest {
        events: people[..count]
            .chunks(size)
            .map(|it| event(&it[0], it))
            .collect(),
        ..Default::default()
    };
    let organiser = Organiser::create(of(32, 2048)).await;
    assert_eq!(organiser.draw().await.events.len(), 64);
    for (request, words) in [
        (of(31, 2015), "up to 64 events"),
        (of(683, 2049), "2048 people"),
    ] {
        let refusal = organiser.client().create_draw(request).await.unwrap_err();
        assert!(refusal.message().contains(words), "{refusal:?}");
    }
}
