//! Start-up, and the first call on an old match, with a store ten times the size of another.

use std::time::Instant;

use anyhow::Result;
use futures::{StreamExt, TryStreamExt, stream};
use umpire_proto::tennis::v1::{ListFormatsRequest, ListFormatsResponse, Scoreboard};

use super::client::Client;
use crate::frame::{Bench, Goal, Line, Site};

/// One start is over too soon to time well, and one slow sync to disk would swamp a mean, so a
/// run is the median of several.
const STARTS: u32 = 21;

pub(crate) async fn run(bench: &Bench) -> Result<Vec<Line>> {
    let few = bench.size(10_000, 20);
    let many = 10 * few;
    let stores = [fill(bench, many).await?, fill(bench, few).await?];
    let [[start, call], [few_start, few_call]] = bench
        .alternate(stores, async |(site, oldest)| {
            restart(bench, site, oldest).await
        })
        .await?;

    let line = |work: &str, ours, theirs| {
        Line::new(format!("{work}, {many} stored matches"), "ms", ours)
            .beside(format!("{few} stored"), theirs)
            .must(Goal::AtMost(1.5))
            .aim(Goal::AtMost(1.1))
    };
    Ok(vec![
        line("Start-up", start, few_start),
        line("First call on an old match", call, few_call),
    ])
}

/// Returns a data folder with that many matches, and the oldest one's scoreboard.
async fn fill(bench: &Bench, matches: usize) -> Result<(Site, Scoreboard)> {
    let server = bench.serve(&[]).await?;
    let client = Client::connect(server.site.address).await?;
    let mut oldest = client.create_match().await?;
    for _ in 0..100 {
        client.score_point(&mut oldest).await?;
    }
    stream::repeat_with(|| client.create_match())
        .take(matches - 1)
        .buffer_unordered(128)
        .try_for_each(async |_| Ok(()))
        .await?;
    Ok((server.site.clone(), oldest.scoreboard))
}

async fn restart(bench: &Bench, site: &Site, oldest: &Scoreboard) -> Result<[f64; 2]> {
    let (mut starting, mut calling) = (Vec::new(), Vec::new());
    for _ in 0..STARTS {
        let began = Instant::now();
        let server = bench.serve_at(site.clone(), &[]).await?;
        let client = Client::connect(server.site.address).await?;
        // A server may listen before it answers.
        let _: ListFormatsResponse = client
            .call("ListFormats", "", &ListFormatsRequest {})
            .await?;
        starting.push(began.elapsed());

        let began = Instant::now();
        client.check(oldest).await?;
        calling.push(began.elapsed());
    }
    Ok([starting, calling].map(|mut times| {
        times.sort();
        times[times.len() / 2].as_secs_f64() * 1e3
    }))
}
