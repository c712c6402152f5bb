//! One checker for each promise, over the record of one game of any kind.

use std::collections::{HashMap, HashSet};

use anyhow::{Context, Result, ensure};
use tonic::Code;

use super::{
    game::Game,
    record::{Move, Record, Session},
};

/// Each promise that the record breaks, with the first case of it.
pub(super) fn broken<G: Game>(record: &Record<G>) -> Vec<(&'static str, String)> {
    let verdicts = [
        ("guarded", guarded(record)),
        ("lawful", lawful(record)),
        ("sound", sound(record)),
        ("durable", durable(record)),
        ("applied once", applied_once(record)),
        ("fresh", fresh(record)),
        ("ordered", ordered(record)),
        ("unique", unique(record)),
        ("complete", complete(record)),
        ("resumable", resumable(record)),
        ("faithful", faithful(record)),
        ("clear", clear(record)),
    ];
    let case =
        |(promise, verdict): (_, Result<()>)| Some((promise, format!("{:#}", verdict.err()?)));
    verdicts.into_iter().filter_map(case).collect()
}

/// Nobody moves without the token.
fn guarded(record: &Record<impl Game>) -> Result<()> {
    for &code in &record.intrusions {
        ensure!(code == Code::PermissionDenied, "a wrong token got {code:?}");
    }
    Ok(())
}

/// No move follows the end of the game, and none is refused as too late before it.
fn lawful(record: &Record<impl Game>) -> Result<()> {
    match record.log.iter().find(|game| game.is_over()) {
        Some(end) => ensure!(
            record.last_acknowledged() <= end.version(),
            "play went on after version {}",
            end.version()
        ),
        None => ensure!(
            record.refused_as_over.is_empty(),
            "a legal move was refused"
        ),
    }
    Ok(())
}

/// Every version passes its game's own check, such as that a result belongs to its players.
fn sound(record: &Record<impl Game>) -> Result<()> {
    for game in &record.log {
        game.check()
            .with_context(|| format!("at version {}", game.version()))?;
    }
    Ok(())
}

/// Every acknowledged move is still there, as it was acknowledged.
fn durable(record: &Record<impl Game>) -> Result<()> {
    if let Some(created) = &record.created {
        is_logged(record, &created.game).context("the game was lost")?;
    }
    for Move { effect, reply, .. } in &record.moves {
        let lost = || format!("the move at version {} was lost", reply.version());
        is_logged(record, reply).with_context(lost)?;
        let listed = record.effects.get(reply.version() as usize - 2);
        ensure!(effect.is_none() || effect.as_ref() == listed, lost());
    }
    Ok(())
}

/// A move has one version, however often it was sent, and each version has its move.
fn applied_once<G: Game>(record: &Record<G>) -> Result<()> {
    let mut first_replies = HashMap::new();
    for Move {
        request_id, reply, ..
    } in &record.moves
    {
        let first = *first_replies.entry(request_id).or_insert(reply);
        ensure!(
            first == reply,
            "a repeat of version {} got another reply",
            first.version()
        );
    }
    let versions: HashSet<u32> = first_replies.values().map(|it| it.version()).collect();
    ensure!(
        versions.len() == first_replies.len(),
        "two moves share a version"
    );
    let logged = record.log.iter().skip(1).map(G::version);
    let unclaimed: Vec<_> = logged.filter(|it| !versions.contains(it)).collect();
    ensure!(
        unclaimed.len() <= record.unclaimed_versions,
        "nobody made versions {unclaimed:?}"
    );
    Ok(())
}

/// A read is never older than a move that was acknowledged before it began.
fn fresh(record: &Record<impl Game>) -> Result<()> {
    for read in &record.reads {
        for earlier in record
            .moves
            .iter()
            .filter(|it| it.span.end < read.span.start)
        {
            let (read, acknowledged) = (read.game.version(), earlier.reply.version());
            ensure!(read >= acknowledged, "{read} was read after {acknowledged}");
        }
    }
    Ok(())
}

/// A watcher never goes back.
fn ordered(record: &Record<impl Game>) -> Result<()> {
    for versions in watched_versions(record) {
        ensure!(versions.is_sorted(), "a watcher saw {versions:?}");
    }
    Ok(())
}

/// A watcher sees no version twice.
fn unique(record: &Record<impl Game>) -> Result<()> {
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
fn complete(record: &Record<impl Game>) -> Result<()> {
    for (watcher, versions) in record.watchers.iter().zip(watched_versions(record)) {
        let first = versions.iter().min().copied().unwrap_or(1);
        let mut last = versions.iter().max().copied().unwrap_or(0);
        if !watcher.cut_short {
            last = last.max(record.last_acknowledged());
        }
        for version in first..=last {
            ensure!(
                versions.contains(&version),
                "a watcher missed version {version}"
            );
        }
    }
    Ok(())
}

/// A stream begins just after the version that it asked to follow.
fn resumable(record: &Record<impl Game>) -> Result<()> {
    for Session { after, seen } in record.watchers.iter().flat_map(|it| &it.sessions) {
        if let (Some(after), Some(first)) = (after, seen.first()) {
            let first = first.game.version();
            ensure!(first == after + 1, "{first} came after {after}");
        }
    }
    Ok(())
}

/// Watchers and readers see nothing but what was stored.
fn faithful(record: &Record<impl Game>) -> Result<()> {
    for game in record.watchers.iter().flat_map(|it| it.seen()) {
        is_logged(record, game).context("a watcher was misled")?;
    }
    for read in &record.reads {
        is_logged(record, &read.game).context("a reader was misled")?;
    }
    Ok(())
}

/// A fault shows only as an error that tells the client to try again.
fn clear(record: &Record<impl Game>) -> Result<()> {
    ensure!(record.surprises.is_empty(), "{}", record.surprises[0].text);
    Ok(())
}

fn is_logged<G: Game>(record: &Record<G>, game: &G) -> Result<()> {
    let logged = record.log.get(game.version() as usize - 1);
    ensure!(logged == Some(game), "it was {game:?}, and is {logged:?}");
    Ok(())
}

fn watched_versions<G: Game>(record: &Record<G>) -> impl Iterator<Item = Vec<u32>> {
    (record.watchers.iter()).map(|watcher| watcher.seen().map(G::version).collect())
}

mod tests;
