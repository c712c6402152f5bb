//! WatchDrawMatches: every change to a match that belongs to a draw.

use std::{
    collections::HashSet,
    time::{Duration, Instant},
};

use async_stream::try_stream;
use tonic::Status;
use umpire_kit::{Changed, Journal, Snapshot, Updates, driven};
use umpire_proto::tennis::internal::v1::WatchDrawMatchesResponse;

use super::{current, lists};
use crate::{rules::Match, view};

/// How long a watch remembers that a match is in no draw, to spare reading it after every point.
const SKIP_PERIOD: Duration = Duration::from_secs(1);

pub(super) fn watch(
    matches: Journal<Match>,
    retention: Option<Duration>,
) -> Updates<WatchDrawMatchesResponse> {
    let changes = matches.changes();
    driven(try_stream! {
        yield WatchDrawMatchesResponse::default();
        let (mut in_no_draw, mut since) = (HashSet::new(), Instant::now());
        for await changed in changes {
            let Changed::Game(id) = changed? else {
                yield WatchDrawMatchesResponse::default();
                continue;
            };
            if since.elapsed() > SKIP_PERIOD {
                (in_no_draw, since) = (HashSet::new(), Instant::now());
            }
            if in_no_draw.contains(&id) {
                continue;
            }
            let if_in_draw = |game: &Snapshot<Match>| game.draw_id().map(|_| WatchDrawMatchesResponse {
                scoreboard: Some(current(game)),
                record: Some(view::record(game, retention)),
            });
            match matches.read(&id, if_in_draw).await {
                Ok(None) => {
                    in_no_draw.insert(id);
                }
                Ok(Some(changed)) => yield changed,
                Err(status) if lists::is_gone_or_damaged(&status) => {}
                Err(status) => Err::<(), Status>(status)?,
            }
        }
    })
}
