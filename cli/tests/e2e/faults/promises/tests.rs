//! Each checker catches its own kind of damage, and a restore excuses only what it undid.

use std::{sync::LazyLock, time::Duration};

use tokio::time::Instant;
use tonic::Code;
use umpire_proto::{
    draw::v1::{Decision, Draw, Match, Slot},
    tennis::v1::Scoreboard,
};

use super::broken;
use crate::faults::record::{Move, Record, Restore, Session, Span, Told, Watcher};

type Change = fn(&mut Record<Scoreboard>);

fn at(second: u64) -> Instant {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    *START + Duration::from_secs(second)
}

fn span(second: u64) -> Span {
    Span {
        start: at(second),
        end: at(second),
    }
}

fn board(version: u32) -> Scoreboard {
    Scoreboard {
        version,
        ..Default::default()
    }
}

fn told(version: u32, second: u64) -> Told<Scoreboard> {
    Told {
        game: board(version),
        span: span(second),
    }
}

fn point(request_id: &str, version: u32) -> Move<Scoreboard> {
    Move {
        request_id: request_id.into(),
        effect: Some(1),
        reply: board(version),
        span: span(1),
    }
}

/// A point that is not the one in the log.
fn lost_point(version: u32, second: u64) -> Move<Scoreboard> {
    let mut point = point("lost", version);
    (point.reply.call, point.span) = ("Deuce".into(), span(second));
    point
}

fn watcher(after: u32, versions: &[u32]) -> Watcher<Scoreboard> {
    let seen = versions.iter().map(|&version| told(version, 1)).collect();
    Watcher {
        sessions: vec![Session {
            after: Some(after),
            seen,
        }],
        cut_short: false,
    }
}

fn broken_by(change: impl FnOnce(&mut Record<Scoreboard>)) -> Vec<&'static str> {
    let mut record = Record {
        created: Some(told(1, 0)),
        moves: vec![point("a", 2), point("b", 3), point("a", 2), point("c", 4)],
        watchers: vec![watcher(0, &[1, 2, 3, 4])],
        log: (1..=4).map(board).collect(),
        effects: vec![1; 3],
        ..Record::of("m")
    };
    change(&mut record);
    broken(&record).into_iter().map(|it| it.0).collect()
}

#[test]
fn each_checker_alone_catches_its_own_damage() {
    let cases: [(&str, Change); _] = [
        ("guarded", |r| r.intrusions.push(Code::Ok)),
        ("lawful", |r| r.refused_as_over.push(span(2))),
        ("lawful", |r| {
            (r.log[0].winner, r.created) = (Some(1), None);
            r.watchers.clear();
        }),
        ("durable", |r| r.effects[1] = 2),
        ("durable", |r| r.moves[3].reply.call = "Deuce".into()),
        ("applied once", |r| r.log.push(board(5))),
        ("applied once", |r| r.moves.push(point("a", 3))),
        ("applied once", |r| r.moves.push(point("d", 3))),
        ("fresh", |r| r.reads.push(told(2, 2))),
        ("ordered", |r| r.watchers.push(watcher(0, &[1, 3, 2, 4]))),
        ("unique", |r| r.watchers.push(watcher(0, &[1, 2, 2, 3, 4]))),
        ("complete", |r| r.watchers.push(watcher(0, &[1, 2, 4]))),
        ("complete", |r| r.watchers.push(watcher(0, &[1, 2, 3]))),
        ("resumable", |r| r.watchers.push(watcher(1, &[3, 4]))),
        ("faithful", |r| {
            r.watchers[0].sessions[0].seen[1].game.call = "Deuce".into()
        }),
        ("faithful", |r| r.reads.push(told(5, 2))),
        ("clear", |r| r.fail(&"INTERNAL")),
    ];
    assert_eq!(broken_by(|_| {}), [""; 0]);
    for (promise, damage) in cases {
        assert_eq!(broken_by(damage), [promise]);
    }
}

#[test]
fn a_restore_excuses_only_what_came_between_its_backup_and_itself() {
    let cases: [(&str, Change, bool); _] = [
        ("tennis", |r| r.moves.push(lost_point(5, 15)), true),
        ("tennis", |r| r.moves.push(lost_point(5, 5)), false),
        ("tennis", |r| r.moves.push(lost_point(5, 25)), false),
        ("draw", |r| r.moves.push(lost_point(5, 15)), false),
        ("tennis", |r| r.reads.push(told(9, 25)), true),
        ("tennis", |r| r.reads.push(told(9, 35)), false),
        (
            "tennis",
            |r| r.watchers[0].sessions[0].seen.push(told(5, 15)),
            true,
        ),
        (
            "tennis",
            |r| r.watchers[0].sessions[0].seen.push(told(5, 35)),
            false,
        ),
        ("tennis", |r| r.fail(&"DATA_LOSS"), false),
    ];
    for (index, (service, change, excused)) in cases.into_iter().enumerate() {
        let restore = Restore {
            service,
            backup_began: at(10),
            replaced: at(20),
            noticed: at(30),
        };
        let broken = broken_by(|record| {
            change(record);
            record.forget_what_was_undone(&restore);
        });
        assert_eq!(broken.is_empty(), excused, "case {index}: {broken:?}");
    }
}

#[test]
fn a_result_that_belongs_to_other_players_is_caught() {
    for (names, is_sound) in [(["P1", "P2"], true), (["P1", "P3"], false)] {
        let slots = (1..).zip(names).map(|(seed, name)| Slot {
            seed,
            name: name.into(),
            ..Default::default()
        });
        let fixture = Match {
            slots: slots.collect(),
            decision: Decision::Played.into(),
            winner_seed: 1,
            score: "[5-3]".into(),
            ..Default::default()
        };
        let draw = Draw {
            version: 1,
            matches: vec![fixture],
            ..Default::default()
        };
        let record = Record {
            log: vec![draw],
            ..Record::of("d")
        };
        let broken: Vec<_> = broken(&record).into_iter().map(|it| it.0).collect();
        assert_eq!(broken, if is_sound { vec![] } else { vec!["sound"] });
    }
}
