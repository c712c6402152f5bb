//! Watches of a game that is restored to an earlier state.

use std::{
    future::ready,
    sync::atomic::{AtomicUsize, Ordering::SeqCst},
};

use futures::{StreamExt, stream};
use http_body_util::BodyExt;
use prost::Message;
use tokio_util::sync::CancellationToken;
use tonic::{Code, Status};
use umpire_kit::{
    error,
    net::{Content, frame},
};

use crate::{
    harness::{TENNIS, eventually, next_version, open, soon, watch_of},
    scripted::{Scripted, update, updates},
};

fn restored() -> Status {
    error::plain(Code::OutOfRange, "RESTORED", "the match was restored")
}

/// A game at version 5, whose streams all end when `restore` is cancelled.
fn restorable(restore: &CancellationToken) -> Scripted {
    let restore = restore.clone();
    Scripted::new(move |_| {
        let whole = frame::wrap(&update(5, "").encode_to_vec());
        let end = stream::once(restore.clone().cancelled_owned()).map(|()| Err(restored()));
        ready(Ok(Content::Many(
            stream::iter([Ok(whole)]).chain(end).boxed(),
        )))
    })
}

#[tokio::test]
async fn all_who_share_a_stream_are_told_and_an_event_source_forgets_its_version() {
    let restore = CancellationToken::new();
    let script = restorable(&restore);
    let (_service, gateway) = script.behind_gateway();
    let mut watches = Vec::new();
    for _ in 0..3 {
        let mut watch = open(&gateway.tennis(), watch_of("m", None)).await;
        assert_eq!(next_version(&mut watch).await, 5);
        watches.push(watch);
    }
    let line = format!("GET /events{TENNIS}/WatchScoreboard?matchId=m");
    let events = gateway.open(&line, &[], "").await;
    eventually(async || script.in_progress() == 1).await;

    restore.cancel();
    for mut watch in watches {
        let status = soon(watch.message()).await.unwrap_err();
        assert_eq!(status.details(), restored().details());
    }
    let events = soon(events.collect()).await.unwrap().to_bytes();
    let events = str::from_utf8(&events).unwrap();
    assert!(events.contains("id: 5\n"), "{events}");
    assert!(
        events.ends_with(": out_of_range: the match was restored\n\nid:\n\n"),
        "{events}"
    );
}

/// The shared stream comes from a replica that has not yet noticed the restore.
#[tokio::test]
async fn a_new_watcher_is_not_given_updates_from_before_the_restore() {
    let streams = AtomicUsize::new(0);
    let script = Scripted::new(move |_| {
        // The first watcher's own stream and the shared one open before the restore.
        let (versions, call) = match streams.fetch_add(1, SeqCst) {
            0 => (1..=1, "undone"),
            1 => (1..=4, "undone"),
            _ => (2..=3, "stands"),
        };
        let messages = stream::iter(versions).map(|version| update(version, call));
        ready(Ok(updates(messages.chain(stream::pending()))))
    });
    let (_service, gateway) = script.behind_gateway();
    let mut early = open(&gateway.tennis(), watch_of("m", None)).await;
    while next_version(&mut early).await < 4 {}

    let mut late = open(&gateway.tennis(), watch_of("m", None)).await;
    for version in 2..=3 {
        let message = soon(late.message()).await.unwrap();
        assert_eq!(message, Some(update(version, "stands")));
    }
}
