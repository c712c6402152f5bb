//! The scheduler against a scripted source, on paused time.

mod script;

use std::{collections::HashSet, num::NonZeroUsize, time::Duration};

use futures::{StreamExt, stream::BoxStream};
use script::{Asked, Script};
use tokio::time::{Instant, sleep};
use tonic::{Code, Status};
use umpire_kit::knockout::Shape;
use umpire_proto::coordinator::v1::{MatchCompleted, run_knockout_response::Event};

use super::run;

const NO_LIMIT: usize = usize::MAX;

fn start(script: &Script, max_in_flight: usize) -> BoxStream<'static, Result<Event, Status>> {
    let shape = Shape::new(script.teams, script.per_match).unwrap();
    run(
        script.clone(),
        shape,
        NonZeroUsize::new(max_in_flight).unwrap(),
    )
    .boxed()
}

/// Plays to the end, checks the order of the events, and returns each result with its time.
async fn play(script: &Script, max_in_flight: usize) -> Vec<(MatchCompleted, Duration)> {
    let (began, mut events) = (Instant::now(), start(script, max_in_flight));
    let mut next = async || events.next().await.map(Result::unwrap);
    let Some(Event::Started(started)) = next().await else {
        panic!("started is not first")
    };
    assert!(
        matches!(next().await, Some(Event::Created(created)) if created.tournament_id == Some(7))
    );

    let (mut results, mut decided) = (Vec::new(), HashSet::new());
    for _ in 0..started.total_matches {
        let Some(Event::MatchCompleted(result)) = next().await else {
            panic!("a result is missing")
        };
        let (round, number) = (result.round(), result.r#match());
        let mut feeders = number * script.per_match..(number + 1) * script.per_match;
        assert!(round == 0 || feeders.all(|feeder| decided.contains(&(round - 1, feeder))));
        assert!(decided.insert((round, number)));
        results.push((result, began.elapsed()));
    }
    let Some(Event::Finished(finished)) = next().await else {
        panic!("finished is not last")
    };
    let (last, _) = results.last().unwrap();
    assert_eq!(
        (last.round() + 1, &last.winner),
        (started.rounds, &finished.winner)
    );
    assert_eq!(
        finished.winner.unwrap().team_id(),
        script.ideal(last.round(), 0).winner
    );
    assert_eq!(next().await, None);
    results
}

async fn failure(mut events: BoxStream<'static, Result<Event, Status>>) -> Status {
    loop {
        if let Err(status) = events
            .next()
            .await
            .expect("the knockout should have failed")
        {
            assert!(events.next().await.is_none());
            return status;
        }
    }
}

#[tokio::test(start_paused = true)]
async fn with_no_limit_every_match_ends_on_its_critical_path() {
    for (teams, per_match) in [(2, 2), (8, 2), (256, 2), (81, 3), (64, 8), (50, 50)] {
        for seed in 0..5 {
            let script = Script::new(teams, per_match, seed);
            for (result, at) in play(&script, NO_LIMIT).await {
                let ideal = script.ideal(result.round(), result.r#match());
                let winner = result.winner.unwrap();
                assert_eq!((winner.team_id(), at), (ideal.winner, ideal.finish));
                assert_eq!(winner.name, format!("Team {}", ideal.winner));
            }
        }
    }
}

#[tokio::test(start_paused = true)]
async fn the_default_limit_does_not_bind_1024_teams() {
    let script = Script::new(1024, 2, 0);
    let results = play(&script, super::DEFAULT_MAX_IN_FLIGHT.get()).await;
    assert_eq!(results.last().unwrap().1, script.ideal(9, 0).finish);
    assert!(
        !results.is_sorted_by_key(|(result, _)| result.round()),
        "no round overtook another"
    );
}

#[tokio::test(start_paused = true)]
async fn any_limit_is_kept_and_each_call_is_made_once() {
    for limit in [1, 2, 7, 40] {
        let script = Script::new(81, 3, 1);
        play(&script, limit).await;
        assert_eq!(script.log.lock().unwrap().most_in_flight, limit);
        let calls = script.calls();
        assert_eq!(calls.len(), 1 + 81 + 40 + 40);
        assert_eq!(calls.iter().collect::<HashSet<_>>().len(), calls.len());
    }
}

#[tokio::test(start_paused = true)]
async fn a_tight_limit_wastes_little_and_gives_results_early() {
    for seed in 0..20 {
        let script = Script::new(64, 2, seed);
        let results = play(&script, 6).await;
        let work: Duration = script.calls()[1..]
            .iter()
            .map(|&call| script.delay(call))
            .sum();
        let bound = script.ideal(5, 0).finish.max(work / 6);
        let (first, last) = (results[0].1, results[62].1);
        assert!(
            last <= bound.mul_f64(1.15),
            "seed {seed}: {last:?} against {bound:?}"
        );
        assert!(
            first <= Duration::from_secs(2),
            "seed {seed}: first result after {first:?}"
        );
    }
}

#[tokio::test(start_paused = true)]
#[ignore = "needs a release build to be quick"]
async fn exhaustive_the_largest_knockout_ends_with_bounded_calls() {
    let mut script = Script::new(262_144, 2, 0);
    script.max_delay_ms = 0;
    assert_eq!(play(&script, 2048).await.len(), 262_143);
    assert!(script.log.lock().unwrap().most_in_flight <= 2048);
}

#[tokio::test(start_paused = true)]
async fn started_comes_before_any_call() {
    let script = Script::new(4, 2, 0);
    let mut events = start(&script, NO_LIMIT);
    assert!(matches!(events.next().await, Some(Ok(Event::Started(_)))));
    sleep(Duration::from_secs(1)).await;
    assert_eq!(script.calls(), []);
}

#[tokio::test(start_paused = true)]
async fn passing_failures_are_retried_within_the_limit() {
    let mut script = Script::new(16, 2, 3);
    script.failures = Some(|_, before| {
        let code = [
            Code::Unavailable,
            Code::ResourceExhausted,
            Code::DeadlineExceeded,
        ]
        .get(before)?;
        Some(Status::new(*code, "not now"))
    });
    play(&script, 5).await;
    assert_eq!(script.calls().len(), 4 * (1 + 16 + 15 + 15));
    assert_eq!(script.log.lock().unwrap().most_in_flight, 5);
}

#[tokio::test(start_paused = true)]
async fn a_lasting_outage_ends_the_stream_with_its_cause_after_backing_off() {
    let mut script = Script::new(8, 2, 0);
    script.max_delay_ms = 0;
    script.failures = Some(|asked, _| {
        (asked == Asked::MatchScore(1, 0)).then(|| Status::unavailable("tournament is down"))
    });
    let status = failure(start(&script, NO_LIMIT)).await;
    assert_eq!(status.code(), Code::Unavailable);
    assert_eq!(
        status.message(),
        "cannot get the score of match 0 in round 1: tournament is down"
    );
    let attempts = script
        .calls()
        .into_iter()
        .filter(|&call| call == Asked::MatchScore(1, 0));
    assert!((10..30).contains(&attempts.count()));
}

#[tokio::test(start_paused = true)]
async fn a_refusal_is_not_retried_and_cancels_the_other_calls() {
    let mut script = Script::new(64, 2, 0);
    script.failures = Some(|asked, before| {
        assert_eq!(before, 0);
        matches!(asked, Asked::Winner(_)).then(|| Status::not_found("it is gone"))
    });
    assert_eq!(
        failure(start(&script, NO_LIMIT)).await.code(),
        Code::NotFound
    );
    sleep(Duration::from_millis(1)).await;
    assert_eq!(script.in_flight(), 0);
}

#[tokio::test(start_paused = true)]
async fn a_source_that_never_answers_is_given_up() {
    let mut script = Script::new(2, 2, 0);
    script.max_delay_ms = 1 << 34;
    assert_eq!(
        failure(start(&script, NO_LIMIT)).await.code(),
        Code::DeadlineExceeded
    );
}

#[tokio::test(start_paused = true)]
async fn a_first_round_of_another_shape_is_refused() {
    for (teams, per_match) in [(16, 2), (4, 2), (8, 8)] {
        let events = run(
            Script::new(teams, per_match, 0),
            Shape::new(8, 2).unwrap(),
            NonZeroUsize::MIN,
        );
        assert!(
            failure(events.boxed())
                .await
                .message()
                .contains("not 8 different teams, 2 to a match")
        );
    }
}

#[tokio::test(start_paused = true)]
async fn a_caller_that_leaves_cancels_all_work() {
    let script = Script::new(256, 2, 0);
    let mut events = start(&script, 50);
    assert_eq!(events.by_ref().take(5).count().await, 5);
    assert_eq!(script.in_flight(), 50);
    drop(events);
    sleep(Duration::from_millis(1)).await;
    let calls = script.calls();
    assert_eq!(script.in_flight(), 0);
    sleep(Duration::from_secs(60)).await;
    assert_eq!(script.calls(), calls);
}

#[tokio::test(start_paused = true)]
async fn a_reader_that_stops_holds_up_the_work_and_is_then_let_go() {
    let mut script = Script::new(2048, 2, 0);
    script.max_delay_ms = 0;
    let mut events = start(&script, 8);
    assert_eq!(events.by_ref().take(2).count().await, 2);
    sleep(Duration::from_secs(61)).await;
    assert!(script.calls().len() < 4200);
    assert_eq!(
        std::sync::Arc::strong_count(&script.log),
        1,
        "the source is still held"
    );
    assert_eq!(failure(events).await.code(), Code::Unavailable);
}
