//! Two journals on one PostgreSQL database behave as one.

use futures::{StreamExt, TryStreamExt, future::join_all, poll};
use tonic::Code;
use umpire_kit::{
    Game, Storage,
    testing::{postgres_execute, postgres_url},
};

use crate::{
    code, open,
    tally::{Owner, Tally},
};

/// One tally, through each of two replicas of the database at `url`.
async fn replicas(url: &str) -> [Owner; 2] {
    let replica = async || open(Storage::postgres(url).unwrap()).await;
    let a = Owner::create(&replica().await).await;
    let b = a.through(&replica().await);
    b.read().await.unwrap();
    [a, b]
}

#[tokio::test]
#[ignore = "needs UMPIRE_TEST_POSTGRES"]
async fn a_stale_cache_never_shows_on_postgres() {
    let [a, b] = replicas(&postgres_url().await).await;
    a.add(1).await.unwrap();
    assert_eq!(b.read().await.unwrap(), (2, 1));
    a.add(1).await.unwrap();
    assert_eq!(b.send(1, "r", Some(3)).await.unwrap(), (4, 3));
    assert_eq!(a.send(1, "r", Some(3)).await.unwrap(), (4, 3));
    a.send(0, "nothing", None).await.unwrap();
    a.add(1).await.unwrap();
    assert_eq!(b.send(0, "nothing", None).await.unwrap(), (4, 3));

    let mut of_deleted = b.watch(Some(5), false).await.unwrap();
    (a.journal.delete(&a.id, a.caller(), |_| Ok(())).await).unwrap();
    (a.journal.create(&a.token, &50, 50, Tally::update).await).unwrap();
    assert_eq!(b.add(1).await.unwrap(), (2, 51));
    assert_eq!(code(of_deleted.next().await.unwrap()), Code::NotFound);
    (b.journal.delete(&b.id, b.caller(), |_| Ok(())).await).unwrap();
    assert_eq!(code(a.add(1).await), Code::NotFound);
}

#[tokio::test]
#[ignore = "needs UMPIRE_TEST_POSTGRES"]
async fn racing_replicas_and_their_watchers_agree_on_postgres() {
    let replicas = replicas(&postgres_url().await).await;
    let watches = join_all(replicas.iter().map(|owner| owner.watch(None, true))).await;
    let ids: Vec<_> = (0..80).map(|n| (n / 2).to_string()).collect();
    let sent = (ids.iter().zip(replicas.iter().cycle())).map(|(id, owner)| owner.send(1, id, None));
    let replies: Vec<_> = join_all(sent)
        .await
        .into_iter()
        .map(Result::unwrap)
        .collect();
    assert!(replies.chunks(2).all(|pair| pair[0] == pair[1]));

    assert_eq!(replicas[0].add(1000).await.unwrap(), (42, 1040));
    let expected: Vec<_> = (0..=40).map(|n| (n + 1, n)).chain([(42, 1040)]).collect();
    for watch in watches {
        let seen: Vec<_> = watch.unwrap().try_collect().await.unwrap();
        assert_eq!(seen, expected);
    }
}

#[tokio::test]
#[ignore = "needs UMPIRE_TEST_POSTGRES"]
async fn a_watcher_does_not_depend_on_postgres_notifications() {
    let url = postgres_url().await;
    let name = format!("deaf{}", rand::random::<u32>());
    let [a, b] = replicas(&format!("{url}&application_name={name}")).await;
    let mut watch = b.watch(Some(1), false).await.unwrap();
    let deafen = format!(
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity
         WHERE application_name = '{name}' AND query LIKE 'LISTEN%'"
    );
    postgres_execute(&url, &deafen).await;
    a.add(1).await.unwrap();
    assert_eq!(watch.next().await.unwrap().unwrap(), (2, 1));
}

#[tokio::test]
#[ignore = "needs UMPIRE_TEST_POSTGRES"]
async fn watchers_that_stall_in_a_replay_keep_no_postgres_connection() {
    let [owner, _] = replicas(&postgres_url().await).await;
    owner.add(1).await.unwrap();
    let mut stalled = Vec::new();
    for _ in 0..16 {
        let mut watch = owner.watch(Some(0), false).await.unwrap();
        assert!(poll!(watch.next()).is_pending());
        stalled.push(watch);
    }
    assert_eq!(owner.add(1).await.unwrap(), (3, 2));
}
