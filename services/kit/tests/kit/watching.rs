//! Watchers see every version once and in order.

use futures::{StreamExt, TryStreamExt};
use tokio_util::sync::CancellationToken;
use tonic::Code;
use umpire_kit::{Changed, Context, Game, Storage, Updates, Watch};

use crate::{
    code, open,
    tally::{Owner, Seen, Tally},
};

async fn versions(watch: Updates<Seen>) -> Vec<u32> {
    let versions = watch.map_ok(|(version, _)| version);
    versions.try_collect().await.unwrap()
}

#[tokio::test]
async fn a_watch_starts_where_it_is_asked_to() {
    let owner = Owner::create(&open(Storage::memory()).await).await;
    owner.add(1).await.unwrap();
    owner.add(1).await.unwrap();
    let mut watches = Vec::new();
    for (after, first) in [
        (None, 3),
        (Some(0), 1),
        (Some(1), 2),
        (Some(2), 3),
        (Some(3), 4),
    ] {
        watches.push((owner.watch(after, true).await.unwrap(), first));
    }
    let refusal = owner.watch(Some(4), true).await.err().unwrap();
    assert_eq!(refusal.code(), Code::OutOfRange);

    owner.add(1).await.unwrap();
    owner.add(1000).await.unwrap();
    for (watch, first) in watches {
        assert_eq!(versions(watch).await, Vec::from_iter(first..=5));
    }
    assert!(
        versions(owner.watch(Some(5), true).await.unwrap())
            .await
            .is_empty()
    );
}

#[tokio::test]
async fn only_the_first_message_is_whole() {
    let owner = Owner::create(&open(Storage::memory()).await).await;
    let watch = Watch {
        id: owner.id.clone(),
        after_version: Some(1),
        until_finished: true,
    };
    let watch = owner.journal.watch(watch, |_| "whole", |_| "change");
    let watch = watch.await.unwrap();
    for amount in [1, 1, 1000] {
        owner.add(amount).await.unwrap();
    }
    let messages: Vec<_> = watch.try_collect().await.unwrap();
    assert_eq!(messages, ["whole", "change", "change"]);
}

#[tokio::test]
async fn watchers_of_every_speed_miss_nothing() {
    let owner = Owner::create(&open(Storage::memory()).await).await;
    let mut watchers = Vec::new();
    for dawdle in [0, 3, 200] {
        let watch = owner.watch(None, true).await.unwrap();
        let slow = watch.then(move |seen| async move {
            for _ in 0..dawdle {
                tokio::task::yield_now().await;
            }
            seen
        });
        watchers.push(tokio::spawn(slow.try_collect::<Vec<_>>()));
    }
    let mut acknowledged = vec![(1, 0)];
    for amount in [1; 600].into_iter().chain([1000]) {
        acknowledged.push(owner.add(amount).await.unwrap());
    }
    for watcher in watchers {
        assert_eq!(watcher.await.unwrap().unwrap(), acknowledged);
    }
}

#[tokio::test]
async fn shutdown_and_deletion_end_a_watch_with_their_codes() {
    let shutdown = CancellationToken::new();
    let context = Context::new(Storage::memory(), shutdown.clone());
    let journal = context.journal().await.unwrap();
    let (kept, deleted) = (Owner::create(&journal).await, Owner::create(&journal).await);
    let mut of_kept = kept.watch(Some(1), false).await.unwrap();
    let mut of_deleted = deleted.watch(Some(1), false).await.unwrap();

    let delete = async |by: &Owner| journal.delete(&deleted.id, by.caller(), |_| Ok(())).await;
    assert_eq!(code(delete(&kept).await), Code::PermissionDenied);
    delete(&deleted).await.unwrap();
    assert_eq!(code(of_deleted.next().await.unwrap()), Code::NotFound);
    assert_eq!(code(deleted.add(1).await), Code::NotFound);

    shutdown.cancel();
    assert_eq!(code(of_kept.next().await.unwrap()), Code::Unavailable);
    assert!(of_kept.next().await.is_none());
}

#[tokio::test(start_paused = true)]
async fn a_board_follows_every_game() {
    let journal = open(Storage::memory()).await;
    let owner = Owner::create(&journal).await;
    let mut changes = journal.changes();
    let (reader, id) = (journal.clone(), owner.id.clone());
    let mut board = journal.board(move || {
        let (reader, id) = (reader.clone(), id.clone());
        async move { reader.read(&id, Tally::update).await }
    });
    assert_eq!(board.next().await.unwrap().unwrap(), (1, 0));
    owner.add(1).await.unwrap();
    owner.add(1).await.unwrap();
    assert_eq!(board.next().await.unwrap().unwrap(), (3, 2));
    let changed = changes.next().await.unwrap().unwrap();
    assert_eq!(changed, Changed::Game(owner.id.as_str().into()));
}
