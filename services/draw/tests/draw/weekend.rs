//! A club's weekend, from its entry lists to three champions.

use std::{collections::BTreeSet, time::Duration};

use umpire_kit::{Storage, testing::TestServer};
use umpire_proto::draw::v1::*;

use crate::{
    order_of_play::checked_length,
    organiser::{Organiser, event, from_now, next, send},
};

/// Singles of 23 and 11, and 9 mixed pairs who are in those too, on four courts.
fn weekend() -> CreateDrawRequest {
    let people = |kind: &str, count| (1..=count).map(|it| format!("{kind} {it}")).collect();
    let pairs = (1..=9)
        .map(|it| format!("Man {} / Woman {it}", 2 * it))
        .collect();
    let lists: [(&str, Vec<String>); 3] = [
        ("Men's singles", people("Man", 23)),
        ("Women's singles", people("Woman", 11)),
        ("Mixed doubles", pairs),
    ];
    let drawn = |(name, entrants): (&str, Vec<String>)| NewEvent {
        seeded: Some(4),
        placement: Placement::Itf.into(),
        ..event(name, &entrants)
    };
    CreateDrawRequest {
        name: "Club weekend".into(),
        events: lists.map(drawn).into(),
        courts: (1..=4).map(|it| format!("Court {it}")).collect(),
        tennis_format: "fast4".into(),
        start_time: from_now(Duration::ZERO),
        random_seed: Some(1),
        paused: true,
        ..Default::default()
    }
}

fn in_play(draw: &Draw) -> Vec<&Match> {
    let playing: Vec<_> = draw
        .matches
        .iter()
        .filter(|it| it.state() == MatchState::Playing)
        .collect();
    let mut people = BTreeSet::new();
    let mut players = playing
        .iter()
        .flat_map(|it| &it.slots)
        .flat_map(|it| &it.players);
    assert!(playing.len() <= 4 && players.all(|it| people.insert(it)));
    playing
}

async fn first_side_wins(o: &Organiser, number: u32) -> Draw {
    let request = send!(
        o,
        report_result,
        ReportResultRequest {
            r#match: number,
            score: "4-2 4-1".into(),
            strict_score: true
        }
    );
    request.await.unwrap()
}

#[tokio::test]
async fn a_weekend_with_a_late_entry_a_lucky_loser_and_rain_ends_with_three_champions() {
    let folder = tempfile::tempdir().unwrap();
    let storage = || Storage::sqlite(folder.path());
    let mut o = Organiser::create_in(storage(), weekend()).await;
    let drawn = o.draw().await;
    checked_length(&drawn);
    assert_eq!(drawn.standings, drawn.events[0].standings);

    let late = send!(
        o,
        add_entrant,
        AddEntrantRequest {
            event: 2,
            players: vec!["Late".into()]
        }
    );
    let draw = late.await.unwrap();
    checked_length(&draw);
    let first_rounds = draw
        .matches
        .iter()
        .zip(&drawn.matches)
        .filter(|it| it.0.round == Some(0));
    assert_eq!(
        first_rounds
            .filter(|(new, old)| new.slots != old.slots)
            .count(),
        1
    );

    // Someone who is out of the women's singles takes the place of its top seed.
    let opener = draw
        .matches
        .iter()
        .find(|it| it.event == 2 && it.state() == MatchState::Ready)
        .unwrap();
    first_side_wins(&o, opener.number).await;
    let lucky = send!(
        o,
        replace_entrant,
        ReplaceEntrantRequest {
            event: 2,
            seed: 1,
            lucky_loser: opener.slots[1].seed
        }
    );
    let draw = lucky.await.unwrap();
    checked_length(&draw);
    assert_eq!(
        draw.matches
            .iter()
            .flat_map(|it| &it.slots)
            .filter(|it| it.lucky_loser)
            .count(),
        1
    );

    let draw = send!(o, set_paused, SetPausedRequest { paused: false })
        .await
        .unwrap();
    assert_eq!(in_play(&draw).len(), 4);
    let until = from_now(Duration::from_secs(3600));
    let rain = send!(o, suspend_play, SuspendPlayRequest { until: until })
        .await
        .unwrap();
    let to_come = rain
        .matches
        .iter()
        .filter(|it| it.state() != MatchState::Playing);
    let mut starts = to_come.filter_map(|it| it.planned_time);
    assert!(starts.all(|it| it.seconds >= until.unwrap().seconds));
    send!(
        o,
        post_notice,
        PostNoticeRequest {
            text: "Tea in the clubhouse".into()
        }
    )
    .await
    .unwrap();
    let plan = o.plan().await;
    assert!(plan.suspension.is_some() && plan.notices == ["Tea in the clubhouse"]);

    let mut draw = send!(o, resume_play, ResumePlayRequest {}).await.unwrap();
    while let Some(state) = in_play(&draw).first() {
        let order = o
            .plan()
            .await
            .orders
            .into_iter()
            .find(|it| it.r#match == state.number)
            .unwrap();
        assert_eq!(order.players.len(), if state.event == 3 { 4 } else { 2 });
        draw = first_side_wins(&o, state.number).await;
    }
    assert!(
        draw.finished
            && draw
                .events
                .iter()
                .all(|it| it.champion == it.standings[0].name)
    );

    o.server.stop().await;
    o.server = TestServer::start(storage(), umpire_draw::service).await;
    let (mut watch, mut watched) = (
        o.watch_as(&o.token, Some(0)).await.unwrap(),
        Draw::default(),
    );
    while watched.version < draw.version {
        watched.advance(next(&mut watch).await);
    }
    assert_eq!(watched, draw);

    let export = ExportResultsRequest {
        draw_id: o.id.clone(),
        ..Default::default()
    };
    let file = o
        .client()
        .export_results(export)
        .await
        .unwrap()
        .into_inner()
        .file;
    assert!(String::from_utf8(file).unwrap().contains("Mixed doubles"));
}
