//! Scores as a form or a program sends them.

use tonic::Code;
use umpire_proto::draw::v1::*;

use crate::organiser::{Organiser, knockout, send, tennis_knockout};

#[tokio::test]
async fn a_score_is_kept_as_typed_and_shown_from_the_first_slots_view() {
    let organiser = Organiser::create(knockout(2)).await;
    let score = || String::from("7/6(5) 36 10-8");
    let request = ReadScoreRequest {
        draw_id: organiser.id.clone(),
        r#match: 1,
        score: score(),
        winner_side: 2,
    };
    let read = organiser
        .client()
        .read_score(request)
        .await
        .unwrap()
        .into_inner();
    assert_eq!(
        (read.standard_score.as_str(), read.winner_side),
        ("6-7(5) 6-3 [8-10]", 2)
    );
    let games: Vec<_> = read.sets.iter().map(|it| &it.games[..]).collect();
    assert_eq!(games, [[6, 7], [6, 3], [8, 10]]);

    let reported = send!(
        organiser,
        report_result,
        ReportResultRequest {
            r#match: 1,
            winner_side: 2,
            score: score()
        }
    );
    let state = reported.await.unwrap().matches.remove(0);
    assert_eq!(
        (state.score, state.winner_seed, state.winner_side),
        (score(), 2, 2)
    );
    assert_eq!(
        (state.standard_score, state.sets),
        (read.standard_score, read.sets)
    );
}

#[tokio::test]
async fn a_score_that_cannot_have_happened_is_refused_only_when_strict() {
    let organiser = Organiser::create(tennis_knockout(2)).await;
    for score in ["banana", "6-4 6-2", "4-1 1-4"] {
        let report = |strict| {
            let organiser = &organiser;
            async move {
                send!(
                    organiser,
                    report_result,
                    ReportResultRequest {
                        r#match: 1,
                        winner_seed: 1,
                        score: score.into(),
                        strict_score: strict
                    }
                )
                .await
            }
        };
        let refusal = report(true).await.unwrap_err();
        let state = report(false).await.unwrap().matches.remove(0);
        assert_eq!((state.score.as_str(), state.sets.len()), (score, 0));
        assert_eq!(refusal.code(), Code::InvalidArgument);
        assert_eq!(refusal.message(), format!("score: {}", state.score_problem));
    }
}

#[tokio::test]
async fn a_plain_list_of_names_is_shown_without_repeating_it() {
    let draw = Organiser::create(tennis_knockout(4)).await.draw().await;
    let [event] = &draw.events[..] else {
        panic!("{:?}", draw.events)
    };
    assert!(event.standings.is_empty() && event.tennis_format_words.contains("sets"));
    let mut slots = draw.matches.iter().flat_map(|it| &it.slots);
    assert!(slots.all(|it| it.players.is_empty() && it.seeding == 0));
}
