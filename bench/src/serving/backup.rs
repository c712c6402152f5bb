//! `umpire store copy` of a running server's store, from and to each kind of store.

use std::time::Instant;

use anyhow::{Result, ensure};
use futures::{StreamExt, TryStreamExt, stream};
use tempfile::TempDir;

use super::{client::Client, durable::start_postgres};
use crate::frame::{Bench, Goal, Line, peers};

/// About as many as a best-of-three match has.
const EVENTS_A_MATCH: usize = 150;

pub(crate) async fn run(bench: &Bench) -> Result<Vec<Line>> {
    peers::debian(&["postgresql"]).await?;
    let matches = bench.size(2000, 4);
    let server = bench.serve(&[]).await?;
    let client = Client::connect(server.site.address).await?;
    let play = async || {
        let mut game = client.create_match().await?;
        for _ in 1..EVENTS_A_MATCH {
            client.score_point(&mut game).await?;
        }
        anyhow::Ok(())
    };
    let played = stream::repeat_with(play)
        .take(matches)
        .buffer_unordered(256);
    played.try_collect::<()>().await?;

    let store = async |arguments: &[&str], done: &str| {
        let began = Instant::now();
        let printed = peers::output(bench.umpire()?.arg("store").args(arguments)).await?;
        let rate = (matches * EVENTS_A_MATCH) as f64 / began.elapsed().as_secs_f64();
        ensure!(
            printed.contains(&format!("tennis: {matches} {done}")),
            "{printed}"
        );
        Ok(rate)
    };
    let live = server.site.folder.path().display().to_string();
    let figures = bench.alternate([()], async |()| {
        let ((_postgres, url), folder) = (start_postgres().await?, TempDir::new()?);
        let [backup, back] =
            ["backup", "back"].map(|name| folder.path().join(name).display().to_string());
        Ok([
            store(&["copy", &live, &backup], "copied").await?,
            store(&["copy", &backup, &url], "copied").await?,
            store(&["copy", &url, &back], "copied").await?,
            store(&["check", &back], "whole").await?,
        ])
    });
    let [figures] = figures.await?;
    let works = [
        "Copy, SQLite to SQLite",
        "Copy, SQLite to PostgreSQL",
        "Copy, PostgreSQL to SQLite",
        "Check, SQLite",
    ];
    let line = |(work, figure)| {
        Line::new(format!("{work}, {matches} matches"), "events/s", figure)
            .must(Goal::AtLeast(100_000.0))
    };
    Ok(works.into_iter().zip(figures).map(line).collect())
}
