//! One checker for each promise, over the history of one match.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, ensure};
use tonic::Code;
use umpire_proto::tennis::v1::Scoreboard;

use super::history::{Move, Record, Session};

type Checker = fn(&Record) -> Result<()>;

pub(super) const PROMISES: [(&str, Checker); 11] = [
    ("guarded", guarded),
    ("lawful", lawful),
    ("durable", durable),
    ("applied once", applied_once),
    ("fresh", fresh),
    ("ordered", ordered),
    ("unique", unique),
    ("complete", complete),
    ("resumable", resumable),
    ("faithful", faithful),
    ("clear", clear),
];

/// Nobody moves without the token.
fn guarded(record: &Record) -> Result<()> {
    for &code in &record.intrusions {
        ensure!(code == Code::PermissionDenied, "a wrong token got {code:?}");
    }
    Ok(())
}

/// No point follows the win, and none is refused before it.
fn lawful(record: &Record) -> Result<()> {
    let last = record.log.len() as u32;
    match record.log.iter().find(|board| board.winner() != 0) {
        Some(won) => ensure!(
            won.version == last,
            "play went on after version {}",
            won.version
        ),
        None => ensure!(!record.refused_as_over, "a legal move was refused"),
    }
    Ok(())
}

/// Every acknowledged move is still there, as it was acknowledged.
fn durable(record: &Record) -> Result<()> {
    ensure!(is_logged(record, &record.created), "the match was lost");
    for Move { request, reply } in &record.moves {
        let side = record.points.get(reply.version as usize - 2);
        let kept = is_logged(record, reply) && side == Some(&request.side);
        ensure!(kept, "the move at version {} was lost", reply.version);
    }
    Ok(())
}

/// A move has one version, however often it was sent, and each version has its move.
fn applied_once(record: &Record) -> Result<()> {
    let mut first_replies = HashMap::new();
    for Move { request, reply } in &record.moves {
        let first = *first_replies.entry(&request.request_id).or_insert(reply);
        ensure!(
            first == reply,
            "a repeat of version {} got another reply",
            first.version
        );
    }
    let versions: HashSet<u32> = first_replies.values().map(|reply| reply.version).collect();
    ensure!(
        versions.len() == first_replies.len(),
        "two moves share a version"
    );
    for board in record.log.iter().skip(1) {
        ensure!(
            versions.contains(&board.version),
            "nobody made version {}",
            board.version
        );
    }
    Ok(())
}

/// A read is never older than a move that was acknowledged before it began.
fn fresh(record: &Record) -> Result<()> {
    for read in &record.reads {
        ensure!(read.version >= read.acknowledged, "{read:?}");
    }
    Ok(())
}

/// A watcher never goes back.
fn ordered(record: &Record) -> Result<()> {
    for versions in watched_versions(record) {
        ensure!(versions.is_sorted(), "a watcher saw {versions:?}");
    }
    Ok(())
}

/// A watcher sees no version twice.
fn unique(record: &Record) -> Result<()> {
    for versions in watched_versions(record) {
        let distinct: HashSet<_> = versions.iter().collect();
        ensure!(
            distinct.len() == versions.len(),
            "a watcher saw {versions:?}"
        );
    }
    Ok(())
}

/// A watcher sees every version from its first to the last that was acknowledged.
fn complete(record: &Record) -> Result<()> {
    for versions in watched_versions(record) {
        let first = versions.iter().min().copied().unwrap_or(1);
        for version in first..=record.last_acknowledged() {
            ensure!(
                versions.contains(&version),
                "a watcher missed version {version}"
            );
        }
    }
    Ok(())
}

/// A stream begins just after the version that it asked to follow.
fn resumable(record: &Record) -> Result<()> {
    for Session { after, seen } in record.watchers.iter().flatten() {
        if let (Some(after), Some(first)) = (after, seen.first()) {
            ensure!(
                first.version == after + 1,
                "{} came after {after}",
                first.version
            );
        }
    }
    Ok(())
}

/// A watcher sees nothing but what was stored.
fn faithful(record: &Record) -> Result<()> {
    for board in record
        .watchers
        .iter()
        .flatten()
        .flat_map(|session| &session.seen)
    {
        ensure!(is_logged(record, board), "a watcher saw {board:?}");
    }
    Ok(())
}

/// A fault shows only as an error that tells the client to try again.
fn clear(record: &Record) -> Result<()> {
    ensure!(record.surprises.is_empty(), "{}", record.surprises[0]);
    Ok(())
}

fn is_logged(record: &Record, board: &Scoreboard) -> bool {
    record.log.get(board.version as usize - 1) == Some(board)
}

fn watched_versions(record: &Record) -> impl Iterator<Item = Vec<u32>> {
    record.watchers.iter().map(|sessions| {
        let boards = sessions.iter().flat_map(|session| &session.seen);
        boards.map(|board| board.version).collect()
    })
}

mod tests {
    use umpire_proto::tennis::v1::ScorePointRequest;

    use super::{super::history::Read, *};

    fn board(version: u32) -> Scoreboard {
        Scoreboard {
            version,
            ..Default::default()
        }
    }

    fn point(request_id: &str, version: u32) -> Move {
        let request = ScorePointRequest {
            request_id: request_id.into(),
            side: 1,
            ..Default::default()
        };
        Move {
            request,
            reply: board(version),
        }
    }

    fn watcher(after: u32, versions: &[u32]) -> Vec<Session> {
        let seen = versions.iter().copied().map(board).collect();
        vec![Session {
            after: Some(after),
            seen,
        }]
    }

    fn broken_by(damage: fn(&mut Record)) -> Vec<&'static str> {
        let mut record = Record {
            created: board(1),
            moves: vec![point("a", 2), point("b", 3), point("a", 2), point("c", 4)],
            watchers: vec![watcher(0, &[1, 2, 3, 4])],
            log: (1..=4).map(board).collect(),
            points: vec![1; 3],
            ..Record::default()
        };
        damage(&mut record);
        let broken = PROMISES.iter().filter(|(_, check)| check(&record).is_err());
        broken.map(|&(promise, _)| promise).collect()
    }

    #[test]
    fn each_checker_alone_catches_its_own_damage() {
        type Damage = fn(&mut Record);
        let cases: [(&str, Damage); 14] = [
            ("guarded", |r| r.intrusions.push(Code::Ok)),
            ("lawful", |r| r.refused_as_over = true),
            ("durable", |r| r.points[1] = 2),
            ("durable", |r| r.moves[3].reply.call = "Deuce".into()),
            ("applied once", |r| r.log.push(board(5))),
            ("applied once", |r| r.moves.push(point("a", 3))),
            ("applied once", |r| r.moves.push(point("d", 3))),
            ("fresh", |r| {
                r.reads.push(Read {
                    acknowledged: 3,
                    version: 2,
                })
            }),
            ("ordered", |r| r.watchers.push(watcher(0, &[1, 3, 2, 4]))),
            ("unique", |r| r.watchers.push(watcher(0, &[1, 2, 2, 3, 4]))),
            ("complete", |r| r.watchers.push(watcher(0, &[1, 2, 4]))),
            ("resumable", |r| r.watchers.push(watcher(1, &[3, 4]))),
            ("faithful", |r| {
                r.watchers[0][0].seen[1].call = "Deuce".into()
            }),
            ("clear", |r| r.surprises.push("INTERNAL".into())),
        ];
        assert_eq!(broken_by(|_| {}), [""; 0]);
        for (promise, damage) in cases {
            assert_eq!(broken_by(damage), [promise]);
        }
    }
}
