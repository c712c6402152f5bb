//! WatchIdleDrawMatches: the draws' matches that `--retain` would delete if they had no draw.

use std::{
    collections::BTreeMap,
    time::{Duration, SystemTime},
};

use async_stream::try_stream;
use tokio::time::sleep;
use tonic::Status;
use umpire_kit::{Journal, Snapshot, Updates, driven};
use umpire_proto::tennis::internal::v1::WatchIdleDrawMatchesResponse;

use super::lists;
use crate::{rules::Match, view};

const PAGE_SIZE: usize = 1000;
const SHORTEST_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_secs(3600);

pub(super) fn watch(
    matches: Journal<Match>,
    retention: Duration,
) -> Updates<WatchIdleDrawMatchesResponse> {
    driven(try_stream! {
        let mut page_token = String::new();
        loop {
            let page = matches.list(None, PAGE_SIZE, &page_token).await?;
            let old = (page.games.into_iter())
                .filter(|listed| listed.created().elapsed().is_ok_and(|age| age >= retention));
            let ids = old.map(|listed| listed.id).collect();
            for (draw_id, match_ids) in idle_by_draw(&matches, ids, retention).await? {
                yield WatchIdleDrawMatchesResponse { draw_id, match_ids };
            }
            page_token = page.next_page_token;
            if page_token.is_empty() {
                sleep((retention / 10).clamp(SHORTEST_PAUSE, LONGEST_PAUSE)).await;
            }
        }
    })
}

async fn idle_by_draw(
    matches: &Journal<Match>,
    ids: Vec<String>,
    retention: Duration,
) -> Result<BTreeMap<String, Vec<String>>, Status> {
    let now = SystemTime::now();
    let if_idle = |game: &Snapshot<Match>| {
        view::expire_time(game, retention).filter(|&time| time <= now)?;
        Some((game.draw_id()?.to_owned(), game.id().to_owned()))
    };
    let (idle, _) = lists::read_each(matches, ids, if_idle).await?;
    let mut by_draw = BTreeMap::<_, Vec<_>>::new();
    for (draw_id, match_id) in idle.into_iter().flatten() {
        by_draw.entry(draw_id).or_default().push(match_id);
    }
    Ok(by_draw)
}
