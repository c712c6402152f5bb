//! Plans as the service gives them, checked from its replies alone, and the clock that calls matches.

use std::{
    collections::{BTreeMap, BTreeSet},
    env, fs,
    path::Path,
    time::Duration,
};

use prost_types::Timestamp;
use serde_json::Value;
use umpire_kit::{Storage, testing::TestServer};
use umpire_proto::draw::v1::*;

use crate::organiser::{Organiser, event, from_now, knockout, next, send};

/// Everyone who is in a match, or in one that it waits for.
fn possible_players<'a>(matches: &BTreeMap<u32, &'a Match>, number: u32) -> BTreeSet<&'a str> {
    let of_slot = |slot: &'a Slot| match slot.winner_of.max(slot.loser_of) {
        feeder if feeder > 0 && slot.seed == 0 && !slot.bye => possible_players(matches, feeder),
        _ => slot.players.iter().map(String::as_str).collect(),
    };
    matches[&number].slots.iter().flat_map(of_slot).collect()
}

/// Checks that every match to come has a court and a time that hold whoever wins. Gives the minutes
/// from the draw's start to the end of its last match.
pub(crate) fn checked_length(draw: &Draw) -> i64 {
    let minute =
        |time: Option<Timestamp>| (time.unwrap().seconds - draw.start_time.unwrap().seconds) / 60;
    let matches: BTreeMap<_, _> = draw.matches.iter().map(|it| (it.number, it)).collect();
    let to_play = |it: &&Match| it.state() != MatchState::Done && !it.slots.iter().any(|it| it.bye);
    let booked: Vec<_> = (draw.matches.iter().filter(to_play))
        .map(|it| {
            let event = draw
                .events
                .iter()
                .find(|event| event.number == it.event)
                .unwrap();
            let start = minute(it.planned_time);
            (
                it,
                start,
                start + i64::from(event.match_minutes),
                possible_players(&matches, it.number),
            )
        })
        .collect();
    let rest = i64::from(draw.rest_minutes);
    for (state, start, end, people) in &booked {
        assert!(*start >= 0 && draw.courts.iter().any(|it| it.name == state.planned_court));
        let in_day = |day: &Day| minute(day.start_time) <= *start && *end <= minute(day.end_time);
        assert_eq!(
            draw.days.is_empty() || draw.days.iter().any(in_day),
            !state.past_hours
        );
        for person in draw
            .people
            .iter()
            .filter(|it| people.contains(it.name.as_str()))
        {
            assert!(*start >= minute(person.not_before), "{}", person.name);
        }
        for (other, other_start, other_end, others) in
            booked.iter().filter(|it| it.0.number < state.number)
        {
            let gap = (start - other_end).max(other_start - end);
            assert!(gap >= 0 || state.planned_court != other.planned_court);
            assert!(
                gap >= rest || people.is_disjoint(others),
                "{state:?} {other:?}"
            );
            let is_feeder = state.slots.iter().any(|it| it.winner_of == other.number);
            assert!(!is_feeder || other_end + rest <= *start);
        }
    }
    booked.iter().map(|it| it.2).max().unwrap_or(0)
}

#[tokio::test]
#[ignore = "needs the corpus, in the folder that UMPIRE_CORPUS names"]
async fn order_of_play_matches_the_corpus() {
    let folder = env::var_os("UMPIRE_CORPUS").expect("UMPIRE_CORPUS names the corpus's folder");
    let cases = fs::read_to_string(Path::new(&folder).join("order-of-play.jsonl")).unwrap();
    let mut ratios = Vec::new();
    for line in cases.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let draw = Organiser::create(tournament(&case)).await.draw().await;
        ratios.push(checked_length(&draw) as f64 / case["best_minutes"].as_f64().unwrap());
    }
    let (mean, worst) = (
        ratios.iter().sum::<f64>() / 12.0,
        ratios.iter().copied().fold(0.0, f64::max),
    );
    println!("mean {mean:.4}, worst {worst:.4}");
    assert!(
        ratios.len() == 12 && mean <= 1.015 && worst <= 1.05,
        "{ratios:?}"
    );
}

fn tournament(case: &Value) -> CreateDrawRequest {
    let start = from_now(Duration::from_secs(24 * 3600)).unwrap();
    let number = |value: &Value| value.as_u64().unwrap() as u32;
    let event = |it: &Value| {
        let entrants: Vec<Vec<String>> = serde_json::from_value(it["entrants"].clone()).unwrap();
        let entrants: Vec<_> = entrants.iter().map(|players| players.join(" / ")).collect();
        let format = format!(
            "DRAW_FORMAT_{}",
            it["format"].as_str().unwrap().to_uppercase()
        );
        NewEvent {
            format: DrawFormat::from_str_name(&format).unwrap().into(),
            match_minutes: number(&it["match_minutes"]),
            ..event(it["name"].as_str().unwrap(), &entrants)
        }
    };
    let person = |(name, minutes): (&String, &Value)| Person {
        name: name.clone(),
        not_before: Some(Timestamp {
            seconds: start.seconds + 60 * i64::from(number(minutes)),
            ..start
        }),
        ..Default::default()
    };
    CreateDrawRequest {
        events: case["events"]
            .as_array()
            .unwrap()
            .iter()
            .map(event)
            .collect(),
        courts: (1..=number(&case["courts"]))
            .map(|it| format!("Court {it}"))
            .collect(),
        people: case["not_before"]
            .as_object()
            .unwrap()
            .iter()
            .map(person)
            .collect(),
        start_time: Some(start),
        rest_minutes: number(&case["rest_minutes"]),
        ..Default::default()
    }
}

#[tokio::test]
async fn days_are_read_in_the_draws_time_zone_and_what_does_not_fit_is_said() {
    let day = |date: &str, closes: &str| Day {
        date: date.into(),
        opens: "09:00".into(),
        closes: closes.into(),
        ..Default::default()
    };
    // The clocks go forward in the night between these two.
    let organiser = Organiser::create(CreateDrawRequest {
        days: vec![day("2099-03-29", "10:00"), day("2099-03-28", "11:30")],
        time_zone: "europe/london".into(),
        ..knockout(8)
    })
    .await;
    let draw = organiser.draw().await;
    assert_eq!(
        (draw.time_zone.as_str(), draw.start_time),
        ("Europe/London", draw.days[0].start_time)
    );
    assert_eq!(checked_length(&draw), 23 * 60 + 120);
    let expected = "1 match does not fit in the hours: play closes on Sunday 10:00, but would go on until Sunday 11:00.";
    assert!(
        draw.plan_problem.starts_with(expected),
        "{}",
        draw.plan_problem
    );

    let longer = send!(
        organiser,
        set_schedule,
        SetScheduleRequest {
            days: vec![day("2099-03-28", "13:00")],
            time_zone: draw.time_zone.clone()
        }
    );
    let draw = longer.await.unwrap();
    assert_eq!(
        (checked_length(&draw), draw.plan_problem.as_str()),
        (240, "")
    );
}

#[tokio::test]
async fn play_starts_and_resumes_by_itself_also_after_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    let storage = || Storage::sqlite(folder.path());
    let soon = || from_now(Duration::from_secs(2));
    let request = CreateDrawRequest {
        start_time: soon(),
        ..knockout(4)
    };
    let mut organiser = Organiser::create_in(storage(), request).await;
    organiser.server.stop().await;
    organiser.server = TestServer::start(storage(), umpire_draw::service).await;

    let mut watch = organiser.watch_as("", Some(0)).await.unwrap();
    let on_court = |draw: &Draw| draw.courts.iter().filter(|it| it.r#match > 0).count();
    assert_eq!(on_court(&next(&mut watch).await), 0);
    assert_eq!(on_court(&next(&mut watch).await), 2);

    let suspended = send!(
        organiser,
        suspend_play,
        SuspendPlayRequest {
            until: soon(),
            reason: "Rain".into()
        }
    );
    assert_eq!(suspended.await.unwrap().suspension.unwrap().reason, "Rain");
    assert!(next(&mut watch).await.suspension.is_some());
    assert!(next(&mut watch).await.suspension.is_none());
}
