//! Watchers see every version once and in order.

use std::{pin::pin, time::Duration};

use futures::{StreamExt, TryStreamExt, poll};
use tokio::time::timeout;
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

#[tokio::test(start_paused = true)]
async fn a_reader_that_stalls_in_the_queue_for_a_game_holds_nobody_up() {
    let owner = Owner::create(&open(Storage::memory()).await).await;
    let mut watch = owner.watch(Some(1), false).await.unwrap();
    owner.add(1).await.unwrap();
    let reader = owner.clone();
    let mut board = owner.journal.board(move || {
        let reader = reader.clone();
        async move { reader.read().await }
    });

    // Both need the game while a commit has it, and are then left unpolled.
    let mut commit = pin!(owner.add(1));
    assert!(poll!(&mut commit).is_pending());
    assert!(poll!(watch.next()).is_pending() && poll!(board.next()).is_pending());
    commit.await.unwrap();
    let next = timeout(Duration::from_secs(60), owner.add(1)).await;
    assert_eq!(next.expect("the game is free").unwrap(), (4, 3));

    let seen: Vec<_> = watch.take(3).try_collect().await.unwrap();
    assert_eq!(seen, [(2, 1), (3, 2), (4, 3)]);
}

#[tokio::test]
async fn a_deletion_whose_caller_hangs_up_is_finished_and_announced() {
    let folder = tempfile::tempdir().unwrap();
    let owner = Owner::create(&open(Storage::sqlite(folder.path())).await).await;
    let mut changes = owner.journal.changes();
    let checked = tokio::sync::Notify::new();
    let delete = owner.journal.delete(&owner.id, owner.caller(), |_| {
        checked.notify_one();
        Ok(())
    });
    tokio::select! {
        biased;
        () = checked.notified() => {}
        _ = delete => {}
    }
    assert_eq!(code(owner.read().await), Code::NotFound);
    let changed = changes.next().await.unwrap().unwrap();
    assert_eq!(changed, Changed::Game(owner.id.as_str().into()));
}
