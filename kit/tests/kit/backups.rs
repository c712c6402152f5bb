//! A copy of a store is whole, or is refused.

use futures::future::join_all;
use tokio::sync::Notify;
use tokio_util::sync::CancellationToken;
use umpire_kit::{
    Context, Storage,
    operator::{self, OperatorError},
    testing::postgres_url,
};

use crate::{
    open,
    tally::{Owner, Tally},
};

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

async fn an_interrupted_copy_is_refused_and_can_be_run_again(target: Storage) {
    let folder = tempfile::tempdir().unwrap();
    let source = Storage::sqlite(folder.path());
    let journal = open(source.clone()).await;
    let owners = join_all((0..50).map(|_| Owner::create(&journal))).await;

    let begun = Notify::new();
    tokio::select! {
        biased;
        () = begun.notified() => {}
        _ = operator::copy_with_report(&source, &target, |_| begun.notify_one()) => panic!("it ended"),
    }
    // A copy of another kind of game, which does finish, makes this one no more whole.
    let other = tempfile::tempdir().unwrap();
    operator::copy(&source, &Storage::sqlite(other.path()))
        .await
        .unwrap();
    let [from, to] =
        ["tally", "other"].map(|kind| other.path().join(kind).with_extension("sqlite3"));
    std::fs::rename(from, to).unwrap();
    operator::copy(&Storage::sqlite(other.path()), &target)
        .await
        .unwrap();

    let context = Context::new(target.clone(), CancellationToken::new());
    let served = context.journal::<Tally>().await.err().unwrap();
    assert!(served.to_string().contains("unfinished"), "{served}");
    let copied = operator::copy(&target, &Storage::sqlite(folder.path().join("onward"))).await;
    assert!(copied.unwrap_err().to_string().contains("unfinished"));

    assert_eq!(operator::copy(&source, &target).await.unwrap()[0].1, 50);
    let copy = open(target).await;
    for owner in owners {
        assert_eq!(owner.through(&copy).add(1).await.unwrap(), (2, 1));
    }
}

#[tokio::test]
async fn an_interrupted_copy_to_sqlite() {
    let folder = tempfile::tempdir().unwrap();
    an_interrupted_copy_is_refused_and_can_be_run_again(Storage::sqlite(folder.path())).await;
}

#[tokio::test]
#[ignore = "needs UMPIRE_TEST_POSTGRES"]
async fn an_interrupted_copy_to_postgres() {
    let target = Storage::postgres(&postgres_url().await).unwrap();
    an_interrupted_copy_is_refused_and_can_be_run_again(target).await;
}

#[tokio::test]
#[ignore = "needs UMPIRE_TEST_POSTGRES"]
async fn of_two_copies_to_postgres_at_once_one_is_refused() {
    let target = Storage::postgres(&postgres_url().await).unwrap();
    let copies = join_all([(), ()].map(async |()| {
        let folder = tempfile::tempdir().unwrap();
        Owner::create(&open(Storage::sqlite(folder.path())).await).await;
        operator::copy(&Storage::sqlite(folder.path()), &target).await
    }));
    assert_eq!(copies.await.iter().flatten().count(), 1);
    assert_eq!(
        open(target)
            .await
            .list(None, 9, "")
            .await
            .unwrap()
            .games
            .len(),
        1
    );
}
