//! What happens to games at rest: eviction, retention, damage, copies and new tokens.

use std::{sync::Arc, time::Duration};

use futures::{FutureExt, StreamExt};
use tokio_util::sync::CancellationToken;
use tonic::Code;
use umpire_kit::{
    Context, Storage,
    operator::{self, OperatorError},
    testing::postgres_url,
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
async fn a_damaged_game_fails_alone_and_names_itself() {
    let folder = tempfile::tempdir().unwrap();
    let journal = open(Storage::sqlite(folder.path())).await;
    let mut ids = Vec::new();
    for _ in 0..4 {
        let owner = Owner::create(&journal).await;
        owner.add(1).await.unwrap();
        owner.add(1).await.unwrap();
        ids.push(owner.id);
    }
    drop(journal);
    let file = rusqlite::Connection::open(folder.path().join("tally.sqlite3")).unwrap();
    for (id, damage) in ids.iter().zip([
        "UPDATE entries SET entry = x'2202080700000000' WHERE game = ?1 AND position = 1",
        "DELETE FROM entries WHERE game = ?1 AND position = 1",
        "DELETE FROM entries WHERE game = ?1",
    ]) {
        file.execute(damage, [id]).unwrap();
    }

    let journal = open(Storage::sqlite(folder.path())).await;
    for id in &ids[..3] {
        let refusal = journal.read(id, |_| ()).await.unwrap_err();
        assert_eq!(refusal.code(), Code::DataLoss);
        assert!(
            refusal
                .message()
                .starts_with(&format!("tally {id} is damaged"))
        );
    }
    assert_eq!(journal.read(&ids[3], |tally| tally.0).await.unwrap(), 2);
}

#[tokio::test]
async fn damage_ends_a_watch() {
    let folder = tempfile::tempdir().unwrap();
    let owner = Owner::create(&open(Storage::sqlite(folder.path())).await).await;
    let mut watch = owner.watch(Some(1), false).await.unwrap();
    let file = rusqlite::Connection::open(folder.path().join("tally.sqlite3")).unwrap();
    let damage = "INSERT INTO entries VALUES (?1, 1, 0, x'00')";
    file.execute(damage, [&owner.id]).unwrap();
    assert_eq!(code(owner.add(1).await), Code::DataLoss);
    assert_eq!(code(watch.next().await.unwrap()), Code::DataLoss);
}

async fn a_copy_is_whole(target: Storage) {
    let folder = tempfile::tempdir().unwrap();
    let source = Storage::sqlite(folder.path());
    let journal = open(source.clone()).await;
    let owner = Owner::create(&journal).await;
    owner.send(2, "r", None).await.unwrap();
    owner.add(1000).await.unwrap();
    journal.create_numbered(5).await.unwrap();

    let copied = operator::copy(&source, &target).await.unwrap();
    assert_eq!(copied, [("tally".to_owned(), 2)]);
    let again = operator::copy(&source, &target).await;
    assert!(matches!(again, Err(OperatorError::TargetInUse(_))));

    let back = Storage::sqlite(folder.path().join("back"));
    operator::copy(&target, &back).await.unwrap();
    let copy = open(back).await;
    assert_eq!(owner.through(&copy).read().await.unwrap(), (3, 1002));
    assert_eq!(
        owner.through(&copy).send(2, "r", None).await.unwrap(),
        (2, 2)
    );
    let lists = [&journal, &copy].map(|journal| journal.list(None, 9, ""));
    let lists = futures::future::try_join_all(lists).await.unwrap();
    assert_eq!(lists[0].games, lists[1].games);
    assert_eq!(copy.create_numbered(0).await.unwrap(), 1);
}

#[tokio::test]
async fn a_running_sqlite_store_is_copied_whole() {
    let folder = tempfile::tempdir().unwrap();
    a_copy_is_whole(Storage::sqlite(folder.path())).await;
}

#[tokio::test]
#[ignore = "needs UMPIRE_TEST_POSTGRES"]
async fn games_move_to_postgres_and_back() {
    a_copy_is_whole(Storage::postgres(&postgres_url().await).unwrap()).await;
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
