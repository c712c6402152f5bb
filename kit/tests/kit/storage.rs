//! What happens to games at rest: eviction, retention and new tokens.

use std::{sync::Arc, time::Duration};

use futures::{FutureExt, StreamExt};
use tokio_util::sync::CancellationToken;
use tonic::Code;
use umpire_kit::{
    Context, Storage,
    operator::{self, OperatorError},
};

use crate::{code, open, tally::Owner};

#[tokio::test(start_paused = true)]
async fn an_idle_game_leaves_memory_unless_it_is_watched() {
    let owner = Owner::create(&open(Storage::memory()).await).await;
    owner.send(2, "r", None).await.unwrap();
    let cached = owner
        .journal
        .read(&owner.id, |tally| Arc::downgrade(tally.update()));
    let cached = cached.await.unwrap();

    let watch = owner.watch(None, false).await.unwrap();
    tokio::time::sleep(Duration::from_secs(200)).await;
    assert!(cached.upgrade().is_some());
    drop(watch);
    tokio::time::sleep(Duration::from_secs(200)).await;
    assert!(cached.upgrade().is_none());
    assert_eq!(owner.send(2, "r", None).await.unwrap(), (2, 2));
}

#[tokio::test]
async fn a_full_cache_drops_the_least_recently_used() {
    let journal = open(Storage::memory()).await;
    let owner = Owner::create(&journal).await;
    let cached = journal.read(&owner.id, |tally| Arc::downgrade(tally.update()));
    let cached = cached.await.unwrap();
    for _ in 0..17_000 {
        journal.create_numbered(0).await.unwrap();
    }
    assert!(cached.upgrade().is_none());
    assert_eq!(owner.add(1).await.unwrap(), (2, 1));
}

#[tokio::test(start_paused = true)]
async fn retention_deletes_only_games_past_it() {
    for (retention, kept) in [
        (Duration::from_nanos(1), false),
        (Duration::from_secs(900), true),
    ] {
        let context = Context::new(Storage::memory(), CancellationToken::new());
        let journal = context.with_retention(retention).journal().await.unwrap();
        let owner = Owner::create(&journal).await;
        // Only tokio's clock is paused, and retention goes by the real one.
        tokio::time::sleep(Duration::from_secs(100)).await;
        assert_eq!(owner.read().await.is_ok(), kept);
    }
}

#[tokio::test]
async fn a_new_token_replaces_the_old_on_a_running_server() {
    let folder = tempfile::tempdir().unwrap();
    let storage = Storage::sqlite(folder.path());
    let journal = open(storage.clone()).await;
    let old = Owner::create(&journal).await;
    let mut watch = old.watch(Some(1), false).await.unwrap();

    let (_, token) = operator::replace_token(&storage, &old.id).await.unwrap();
    assert_eq!(code(old.add(1).await), Code::PermissionDenied);
    let new = Owner { token, ..old };
    assert_eq!(new.add(1).await.unwrap(), (2, 1));
    // It may have been admitted to secrets under the old token.
    assert_eq!(code(watch.next().await.unwrap()), Code::Unavailable);

    journal.create_numbered(0).await.unwrap();
    let ownerless = operator::replace_token(&storage, "0").await;
    assert!(matches!(ownerless, Err(OperatorError::NoOwner(_))));
    let unknown = operator::replace_token(&storage, "1").await;
    assert!(matches!(unknown, Err(OperatorError::NoGame(_))));
}

#[tokio::test]
async fn a_read_that_is_cancelled_leaves_its_game_in_memory() {
    let folder = tempfile::tempdir().unwrap();
    let owner = Owner::create(&open(Storage::sqlite(folder.path())).await).await;
    let (journal, id) = (&owner.journal, &owner.id);
    let cached = journal.read(id, |tally| Arc::downgrade(tally.update()));
    let cached = cached.await.unwrap();
    // A read with a token asks the store, whose thread now and then answers within the first poll.
    let reads = std::iter::repeat_with(|| journal.read_as(id, owner.caller(), |_, _| ()));
    assert!(reads.take(100).any(|read| read.now_or_never().is_none()));
    assert!(cached.upgrade().is_some());
}
