//! Bad input to a draw of several events, its mends and its order of play.

use prost_types::Timestamp;
use tonic::Code::*;
use umpire_proto::draw::v1::*;

use crate::{
    organiser::{Organiser, entrants, event, send},
    refusals::check,
};

fn two_events() -> CreateDrawRequest {
    CreateDrawRequest {
        events: vec![
            event("Singles", &["Ann", "Bo", "Cy"]),
            event("Doubles", &["Ann / Bo", "Cy / Di"]),
        ],
        courts: vec!["Centre".into()],
        time_zone: "Europe/London".into(),
        days: vec![Day {
            date: "2099-06-13".into(),
            opens: "9:00".into(),
            closes: "18:00".into(),
            ..Default::default()
        }],
        ..Default::default()
    }
}

#[tokio::test]
async fn a_bad_tournament_names_its_field() {
    type Spoil = fn(&mut CreateDrawRequest);
    fn person(name: &str) -> Person {
        Person {
            name: name.into(),
            ..Default::default()
        }
    }
    let cases: [(Spoil, &str); 18] = [
        (
            |it| it.entrants = entrants(2),
            "entrants: is for a draw without `events`",
        ),
        (
            |it| it.events[1].entrants.truncate(1),
            "events[1].entrants: a draw of this format takes 2",
        ),
        (
            |it| it.events[1].entrants[1].players[1] = "ANN".into(),
            "events[1].entrants: \"Ann\" would be in this event twice",
        ),
        (
            |it| it.events[1].entrants[0].players.clear(),
            "events[1].entrants[0].players: is missing",
        ),
        (
            |it| it.events[1].entrants[0].players[0] = "x".repeat(200),
            "events[1].entrants[0].name: ",
        ),
        (
            |it| it.events[1].name = "singles".into(),
            "events[1].name: \"singles\"",
        ),
        (
            |it| it.events[0].name.clear(),
            "events[0].name: each event needs a name",
        ),
        (
            |it| it.events[0].match_minutes = 1441,
            "events[0].match_minutes: must be 1 to 1440",
        ),
        (
            |it| it.events[0].tie_breaks = vec![1],
            "events[0].tie_breaks: are for a round robin",
        ),
        (
            |it| {
                it.events[0].round_formats = vec![RoundFormat {
                    round_name: "Round 9".into(),
                    ..Default::default()
                }]
            },
            "it has Semi-final and Final",
        ),
        (
            |it| it.people = vec![person("Anne")],
            "people: \"Anne\" is not entered",
        ),
        (
            |it| it.people = vec![person("Ann"), person("ann")],
            "people: \"ann\" would be",
        ),
        (
            |it| it.time_zone = "London".into(),
            "time_zone: \"London\" is not a time zone",
        ),
        (|it| it.time_zone.clear(), "time_zone: is needed"),
        (
            |it| it.days[0].date = "13/06/2099".into(),
            "days[0].date: must be a date",
        ),
        (
            |it| it.days[0].closes = "6pm".into(),
            "days[0].closes: must be a time of day",
        ),
        (
            |it| it.days.push(it.days[0].clone()),
            "days: two of them overlap",
        ),
        (
            |it| {
                it.start_time = Some(Timestamp {
                    seconds: i64::MAX,
                    nanos: 0,
                })
            },
            "start_time: must be a time between",
        ),
    ];
    let organiser = Organiser::create(two_events()).await;
    for (spoil, words) in cases {
        let mut request = two_events();
        spoil(&mut request);
        check(
            organiser.client().create_draw(request).await,
            InvalidArgument,
            words,
        );
    }
}

#[tokio::test]
async fn a_refused_mend_or_move_changes_nothing() {
    let o = Organiser::create(two_events()).await;
    let before = o.draw().await;
    let late = || vec![String::from("Ed")];
    let past = Some(Timestamp {
        seconds: 1,
        nanos: 0,
    });
    check(
        send!(
            o,
            add_entrant,
            AddEntrantRequest {
                event: 3,
                players: late()
            }
        )
        .await,
        NotFound,
        "numbers are 1 and 2",
    );
    check(
        send!(
            o,
            add_entrant,
            AddEntrantRequest {
                event: 2,
                players: late()
            }
        )
        .await,
        FailedPrecondition,
        "no bye left",
    );
    check(
        send!(
            o,
            add_entrant,
            AddEntrantRequest {
                players: vec!["ann".into()]
            }
        )
        .await,
        InvalidArgument,
        "twice",
    );
    check(
        send!(
            o,
            remove_entrant,
            RemoveEntrantRequest { event: 2, seed: 1 }
        )
        .await,
        InvalidArgument,
        "not 1",
    );
    check(
        send!(
            o,
            replace_entrant,
            ReplaceEntrantRequest {
                seed: 1,
                lucky_loser: 2
            }
        )
        .await,
        FailedPrecondition,
        "cannot be a lucky loser",
    );
    check(
        send!(
            o,
            swap_entrants,
            SwapEntrantsRequest {
                seed: 1,
                other_seed: 9
            }
        )
        .await,
        NotFound,
        "seeds 1 to 3",
    );
    check(
        send!(o, remove_event, RemoveEventRequest {}).await,
        InvalidArgument,
        "event: is missing",
    );
    check(
        send!(o, settle_tie, SettleTieRequest { seeds: vec![1, 2] }).await,
        FailedPrecondition,
        "round robin",
    );
    check(
        send!(
            o,
            set_availability,
            SetAvailabilityRequest {
                person: "Ed".into()
            }
        )
        .await,
        NotFound,
        "nobody called \"Ed\"",
    );
    check(
        send!(o, call_match, CallMatchRequest { r#match: 2 }).await,
        FailedPrecondition,
        "play does not start until Saturday 09:00",
    );
    check(
        send!(
            o,
            schedule_match,
            ScheduleMatchRequest {
                r#match: 2,
                time: past
            }
        )
        .await,
        InvalidArgument,
        "time: that time has passed",
    );
    check(
        send!(o, suspend_play, SuspendPlayRequest { until: past }).await,
        InvalidArgument,
        "until: that time has passed",
    );
    check(
        send!(
            o,
            post_notice,
            PostNoticeRequest {
                text: "a\nb".into()
            }
        )
        .await,
        InvalidArgument,
        "text: ",
    );
    check(
        send!(o, remove_notice, RemoveNoticeRequest { notice: 1 }).await,
        NotFound,
        "no notice 1",
    );
    let replan = ReplanRequest {
        draw_id: o.id.clone(),
        ..Default::default()
    };
    check(o.client().replan(replan).await, Unauthenticated, "token");
    assert_eq!(o.draw().await, before);
}
